"""Prints the table of docs/amd.md: counts.py FOLDER, which holds compared_calls.cpp built as `lanewise` and `rocPRIM`.

It leaves each case's launches in FOLDER. It fails if the two libraries' outputs differ, or if one of lanewise's kernels
finds work in no case.
"""

import csv
import os
import re
import subprocess
import sys
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple


class Case(NamedTuple):
    call: str
    size: int = 1 << 20
    length_bound: int = 2048
    variant: str = ""

    @property
    def title(self) -> str:
        return f"{self.call}, {self.variant}" if self.variant else self.call


# A sort of fewer than 2^21 items would merge tiles in rocPRIM. Sizes of 2^18 are for calls that are slow to interpret.
SHARED_CASES = [
    *map(Case, ["scan", "reduce", "transform", "select", "unique", "partition"]),
    Case("sort", 1 << 21), Case("sort", 1 << 15, variant="small"), Case("sort pairs", 1 << 21),
    Case("sort of 64 bits", 1 << 21),
    *map(Case, ["scan by key", "reduce by key", "run lengths"]),
    Case("segmented reduce"), Case("segmented reduce", 1 << 20, 128, "short"),
    Case("segmented scan"), Case("segmented scan", 1 << 20, 128, "short"),
    Case("segmented sort", 1 << 18), Case("segmented sort", 1 << 18, 512, "short"),
    Case("segmented sort", 1 << 18, 1 << 16, "long"),
    *map(Case, ["histogram", "histogram of bytes", "merge"]), Case("merge sort", 1 << 18),
    Case("merge sort", 1 << 21, variant="large"),
    Case("adjacent difference"), Case("difference in place"), Case("binary search", 1 << 18)]
OWN_CASES = [Case("top-k", 1 << 22), Case("segmented top-k", 1 << 18, 512),
             *map(Case, ["nth element", "batch copy", "for each", "find"])]
COLUMNS = {"Scalar": ["scalar"], "Vector": ["vector"], "LDS": ["lds"], "Memory": ["memory"],
           "Transactions": ["loads", "stores", "atomics"], "Bank conflicts": ["bank_conflicts"]}
Launch = dict[str, str]


def run(program: Path, case: Case, table: Path) -> bytes:
    """Returns the hash of the call's output."""
    table.unlink(missing_ok=True)
    return subprocess.check_output([program, case.call, str(case.size), str(case.length_bound)],
                                   env={**os.environ, "LANEWISE_COUNTS": str(table)})


def launches_by_kernel(table: Path) -> dict[str, list[Launch]]:
    kernels = defaultdict(list)
    for launch in csv.DictReader(table.read_text(encoding="utf-8").splitlines(), delimiter="\t"):
        name = re.sub(r"\w+::", "", launch["kernel"]).removeprefix("run_kernel<")
        kernels[re.split(r"\W", name)[0].removesuffix("_kernel")].append(launch)
    return kernels


def library_kernels() -> set[str]:
    """Leaves out those that are only the bases of others."""
    source = "".join(header.read_text(encoding="utf-8") for header in Path("include/lanewise/device").rglob("*.hpp"))
    return set(re.findall(r"^struct (\w+)_kernel\b", source, re.MULTILINE)) - set(re.findall(r" : (\w+)_kernel<", source))


def finds_work(launch: Launch) -> bool:
    """An idle wave may load one word, to learn that it is idle."""
    return int(launch["stores"]) + int(launch["atomics"]) > 0 or int(launch["loads"]) > int(launch["waves"])


def cells(launches: list[Launch], items: int) -> list[str]:
    def total(*fields: str) -> int:
        return sum(int(launch[field]) for launch in launches for field in fields)

    def most(field: str) -> int:
        return max(int(launch[field]) for launch in launches)

    return [*(f"{total(*fields) * 1024 / items:.0f}" for fields in COLUMNS.values()),
            f"{total('round_trips') / total('waves'):.1f}", str(most("vgprs")), f"{most('lds_bytes') / 1024:.1f}"]


def print_row(*row: str) -> None:
    print("| " + " | ".join(row) + " |")


def main(folder: str) -> None:
    titles = ["Call", "Library", "Kernel", *COLUMNS, "Round trips", "VGPRs", "KiB of LDS"]
    print_row(*titles)
    print("|---" * len(titles) + "|")
    faults, unseen = [], library_kernels()
    for case in SHARED_CASES + OWN_CASES:
        title, outputs = case.title, set()
        for library in ["lanewise"] if case in OWN_CASES else ["lanewise", "rocPRIM"]:
            table = Path(folder, f"{library} {case.title}.tsv")
            outputs.add(run(Path(folder, library), case, table))
            for kernel, launches in launches_by_kernel(table).items():
                row = cells(launches, case.size)
                is_new = library == "lanewise" and kernel in unseen and any(map(finds_work, launches))
                if is_new:
                    unseen.remove(kernel)
                if is_new or any(cell != "0" for cell in row[:len(COLUMNS)]):
                    print_row(title, library, f"`{kernel}`", *row)
                    title = ""
        if len(outputs) > 1:
            faults.append(f"the libraries' outputs differ for {case.title}")
    faults += [f"no case gives work to {kernel}_kernel" for kernel in sorted(unseen)]
    if faults:
        sys.exit("\n".join(f"counts.py: {fault}" for fault in faults))


if __name__ == "__main__":
    main(*sys.argv[1:])
