"""Prints the table of docs/amd.md: counts.py FOLDER, which holds compared_calls.cpp built as `lanewise` and `rocPRIM`."""

import csv
import os
import re
import subprocess
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

# A sort of fewer items would merge tiles, in both libraries.
CALLS = {"scan": 1 << 20, "reduce": 1 << 20, "transform": 1 << 20, "select": 1 << 20, "unique": 1 << 20,
         "partition": 1 << 20, "sort": 1 << 21}
COLUMNS = {"Scalar": ["scalar"], "Vector": ["vector"], "LDS": ["lds"], "Memory": ["memory"],
           "Transactions": ["loads", "stores", "atomics"], "Bank conflicts": ["bank_conflicts"]}
Launch = dict[str, str]


def launches_by_kernel(program: Path, call: str) -> dict[str, list[Launch]]:
    with tempfile.NamedTemporaryFile("r", encoding="utf-8") as table:
        subprocess.run([program, call, str(CALLS[call])], env={**os.environ, "LANEWISE_COUNTS": table.name}, check=True)
        kernels = defaultdict(list)
        for launch in csv.DictReader(table, delimiter="\t"):
            name = re.sub(r"\w+::", "", launch["kernel"]).removeprefix("run_kernel<")
            kernels[re.split(r"\W", name)[0].removesuffix("_kernel")].append(launch)
    return kernels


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
    for call, items in CALLS.items():
        title = call
        for library in "lanewise", "rocPRIM":
            for kernel, launches in launches_by_kernel(Path(folder, library), call).items():
                row = cells(launches, items)
                if any(cell != "0" for cell in row[:len(COLUMNS)]):
                    print_row(title, library, f"`{kernel}`", *row)
                    title = ""


if __name__ == "__main__":
    main(*sys.argv[1:])
