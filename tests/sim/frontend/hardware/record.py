#!/usr/bin/env python3
"""Turns the output of instructions.cu into a record: one entry for each of its lines that has results.

To record a GPU again:  nvcc -arch=sm_90 instructions.cu && ./a.out | ./record.py > record.txt
"""

import hashlib
import itertools
import math
import re
import struct
import sys
from pathlib import Path

SOURCE = Path(__file__).with_name("instructions.cu")
APPROXIMATE = re.compile(r"APPROXIMATE\(([^,]+), ([^,]+),")


def summarise(output: str) -> dict[str, str]:
    """From a line's code to a hash of its results, or for an approximation to the results themselves."""
    source = SOURCE.read_text().splitlines()
    entries = {}
    for number, rows in itertools.groupby((row.split(" ", 1) for row in output.splitlines()), lambda row: row[0]):
        code = source[int(number) - 1].strip()
        values = " ".join(row[1] for row in rows)
        entries[code] = values if APPROXIMATE.match(code) else hashlib.sha256(values.encode()).hexdigest()[:16]
    return entries


def read(text: str) -> dict[str, str]:
    return {code: results for results, code in (line.split("\t", 1) for line in text.splitlines())}


def agree(code: str, recorded: str, simulated: str) -> bool:
    bounds = APPROXIMATE.match(code)
    if not bounds:
        return recorded == simulated
    tolerance, least = map(float, bounds.groups())

    def floats(values: str) -> list[float]:
        return [struct.unpack(">f", bytes.fromhex(bits.zfill(8)))[0] for bits in values.split()]

    return all((math.isnan(a) and math.isnan(b)) or math.isclose(a, b, rel_tol=tolerance, abs_tol=tolerance * least)
               for a, b in zip(floats(recorded), floats(simulated), strict=True))


if __name__ == "__main__":
    for line, summary in summarise(sys.stdin.read()).items():
        print(summary, line, sep="\t")
