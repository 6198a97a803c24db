"""Writes files to FOLDER that check each header under the ROOTS as if it were alone: chains.py FOLDER ROOT...

Each file includes a chain of headers, of which each begins by including all those before it, directly or not. So the
compiler meets each header with just the declarations that it would have alone, and parses far less.
"""

import re
import sys
from functools import cache
from pathlib import Path

REFUSALS = {"nvrtc.h"}  # Its only job is an #error.
PREAMBLE = re.compile(r"(?:\s+|//.*|#pragma once|#include.*)*")


def includes_before_code(roots: list[Path]) -> dict[str, list[str]]:
    """Maps each header to the headers under `roots` that are in place before its first line of code."""
    paths = {str(path.relative_to(root)): path for root in roots for path in sorted(root.rglob("*"))
             if path.is_file() and path.name not in REFUSALS}

    @cache
    def reached(header: str) -> set[str]:
        preamble = PREAMBLE.findall(paths[header].read_text(encoding="utf-8"))[0]
        direct = paths.keys() & re.findall(r"^#include <(.*?)>", preamble, re.MULTILINE)
        return direct.union(*map(reached, direct))

    return {header: sorted(reached(header)) for header in paths}


def fewest_chains(below: dict[str, list[str]]) -> list[list[str]]:
    """Dilworth's construction: match as many headers as possible with one that they include."""
    successor: dict[str, str] = {}

    def find_predecessor(header: str, tried: set[str]) -> bool:
        for earlier in below[header]:
            if earlier not in tried:
                tried.add(earlier)
                if earlier not in successor or find_predecessor(successor[earlier], tried):
                    successor[earlier] = header
                    return True
        return False

    chains = [[header] for header in below if not find_predecessor(header, set())]
    for chain in chains:
        while chain[-1] in successor:
            chain.append(successor[chain[-1]])
    return chains


def main(folder: str, *roots: str) -> None:
    Path(folder).mkdir(parents=True)
    for chain in fewest_chains(includes_before_code([Path(root) for root in roots])):
        file = Path(folder, chain[-1].replace("/", "-") + ".cpp")
        file.write_text("".join(f"#include <{header}>\n" for header in chain), encoding="utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])
