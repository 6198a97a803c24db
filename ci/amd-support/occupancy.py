"""Prints the table of docs/amd.md from the assembly of compared_calls.cpp: FOLDER/LIBRARY-BITS.s for each of BITS."""

import re
import subprocess
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

SIMDS = 4  # In a compute unit, or in RDNA's pair of them.

# What each row is called, and the patterns of lanewise's and rocPRIM's kernels. T is any unsigned integer.
ROWS = [
    ("inclusive scan", r"scan_job<false.*no_prefix", r"lookback_scan_kernel<false"),
    ("exclusive scan", r"scan_job<false(?!.*no_prefix)", r"lookback_scan_kernel<true"),
    ("deterministic scan", r"scan_job<true", r"lookback_scan_kernel<false"),
    ("reduce", r"reduce_kernel", r"block_reduce_kernel"),
    ("transform", r"transform_kernel.*halve", r"transform_kernel.*halve"),
    ("select", r"<is_odd>, no_values, T\*, T\*>", r"\(select_method\)1, true"),
    ("unique", r"by_run_heads.*no_values", r"\(select_method\)2, true, \w+<\w+, T, empty_type>"),
    ("unique by key", r"by_run_heads.*carried_values", r"\(select_method\)2, true, \w+<\w+, T, T>"),
    ("partition", r"<is_odd>.*reverse_iterator", r"\(select_method\)1, false(?!.*tuple).*is_odd"),
    ("three-way partition", r"<is_odd, is_odd>", r"\(select_method\)1, false.*is_odd, is_odd"),
    ("sort: count digits", r"histogram_kernel", r"fill_digit_counts_kernel"),
    ("sort: pass, keys", r"onesweep_kernel.*no_value", r"sort_and_scatter_kernel.*empty_type"),
    ("sort: pass, pairs", r"onesweep_kernel(?!.*no_value)", r"sort_and_scatter_kernel(?!.*empty_type)"),
    ("sort: tiles to merge", r"tile_sort_kernel", r"sort_single_kernel<1024u"),
    ("sort: merge", r"merge_kernel", r"radix_block_merge_kernel"),
    ("segmented sort", r"segment_sort_kernel", r"segmented_sort_(large_)?kernel"),
]


@dataclass
class Kernel:
    name: str
    vgprs: int
    sgprs: int
    lds_bytes: int
    occupancy: float

    def __str__(self) -> str:
        return f"{self.vgprs}, {self.sgprs}, {self.lds_bytes / 1024:.1f}, **{self.occupancy:g}**"


def read_kernels(path: Path) -> list[Kernel]:
    text = path.read_text(encoding="utf-8")
    if "@rel32@lo" in text:
        sys.exit(f"{path} calls a function, so its register counts are only the compiler's guesses")
    shapes = {
        symbol: (int(threads), int(wave))
        for threads, symbol, wave in re.findall(
            r"\.max_flat_workgroup_size: +(\d+)\n +\.name: +(\S+).*?\.wavefront_size: +(\d+)", text, re.DOTALL)
    }
    blocks = dict(re.findall(r"\.amdhsa_kernel (\S+).*?; Kernel info:(.*?; Occupancy: \d+)", text, re.DOTALL))
    names = subprocess.run(["llvm-cxxfilt-19"], input="\n".join(blocks), text=True, capture_output=True, check=True)
    kernels = []
    for (symbol, block), name in zip(blocks.items(), names.stdout.splitlines()):
        figures = {key: int(value) for key, value in re.findall(r"; (\w+): (\d+)", block)}
        vgprs = figures.get("TotalNumVgprs", figures["NumVgprs"])
        if vgprs == 0:  # A kernel for the other wave size, which only traps.
            continue
        threads, wave = shapes[symbol]
        waves = -(-threads // wave)
        # The compiler counts waves that would fit, but they come in whole blocks.
        occupancy = figures["Occupancy"] * SIMDS // waves * waves / SIMDS
        name = re.sub(r"unsigned \w+", "T", re.sub(r"\w+::", "", name))
        kernels.append(Kernel(name, vgprs, figures["NumSgprs"], figures["LDSByteSize"], occupancy))
    return kernels


def pick(choose: Callable[..., Kernel], kernels: list[Kernel], pattern: str) -> Kernel:
    matches = [kernel for kernel in kernels if re.search(pattern, kernel.name)]
    if not matches:
        sys.exit(f"no kernel matches {pattern}")
    return choose(matches, key=lambda kernel: kernel.occupancy)


def print_row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |")


def main(folder: str, *widths: str) -> None:
    ours, theirs = ([read_kernels(Path(folder, f"{library}-{bits}.s")) for bits in widths]
                    for library in ("lanewise", "rocprim"))
    print_row("Kernel", "Library", *(f"u{bits}" for bits in widths))
    print("|---" * (len(widths) + 2) + "|")
    for title, our_pattern, their_pattern in ROWS:
        our_worst = [pick(min, kernels, our_pattern) for kernels in ours]
        their_best = [pick(max, kernels, their_pattern) for kernels in theirs]
        print_row(title, "lanewise",
                  *(f"{a} (lower)" if a.occupancy < b.occupancy else a for a, b in zip(our_worst, their_best)))
        print_row("", "rocPRIM", *their_best)


if __name__ == "__main__":
    main(*sys.argv[1:])
