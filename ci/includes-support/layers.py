"""Checks the shape of the include graph in the current folder: the layers, and circles in TREES."""

import os
import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter
from pathlib import Path
from typing import NamedTuple

# From the lowest up. Folders of one rank may not include each other. The public headers lie beneath all layers.
LAYERS = ["include", "base", "events", "debuginfo", "order", "schedules", "engine", "checks search", "report",
          "runtime", "frontend machine_code", "tools", "bench"]
RANKS = {folder: rank for rank, folders in enumerate(LAYERS) for folder in folders.split()}
# The folders of include/lanewise, from the lowest up. The files beside them lie above them all.
LIBRARY = ["core", "lane", "warp", "block", "grid", "device", "cub"]
BACK_ENDS = ("gpu/amd/", "gpu/nvidia/", "sim/")
TREES = ("include", "sim", "gpu", "oracle", "properties")
SUFFIXES = (".cpp", ".hpp", ".h", ".cuh", ".cu", ".hip", ".in")
ROOTS = [*map(Path, ("include", "sim", "sim/include", "properties/include", ".")), *sorted(Path("sim").glob("*/include"))]
# Other folders have headers of the same names, so only the files within one of these look in it.
OWN_ROOTS = [Path(root) for root in ("gpu/amd/include", "gpu/nvidia/include", "gpu/drop-in")]

INCLUDE = re.compile(r'^[ \t]*#[ \t]*include[ \t]*([<"])([^>"]+)', re.MULTILINE)
# A function outside any class, which clang-format starts in the first column, up to its ";" or "{".
FUNCTION = re.compile(r"^(?!using |static_assert|template )[\w\[][^(){};=\n]*?[ *&:](\w+)\([^;{]*\)[\w ]*([;{])",
                      re.MULTILINE)


class Include(NamedTuple):
    file: Path
    line: int
    header: Path

    def __str__(self) -> str:
        return f"{self.file}:{self.line}: includes {self.header}"


def line_of(match: re.Match[str]) -> int:
    return match.string.count("\n", 0, match.start()) + 1


def layer_of(file: Path) -> str | None:
    return file.parts[1] if file.parts[0] == "sim" else None


def library_rank(file: Path) -> int | None:
    if file.parts[0] != "include":
        return None
    return LIBRARY.index(file.parts[2]) if len(file.parts) > 3 and file.parts[2] in LIBRARY else len(LIBRARY)


def find_includes(sources: dict[Path, str]) -> Iterator[Include]:
    by_name = {str(file): file for file in sources}
    for file, text in sources.items():
        roots = [*filter(file.is_relative_to, OWN_ROOTS), *ROOTS]
        for match in INCLUDE.finditer(text):
            folders = [file.parent, *roots] if match[1] == '"' else roots
            headers = (by_name.get(os.path.normpath(f"{folder}/{match[2]}")) for folder in folders)
            header = next(filter(None, headers), None)
            # Each back end has its own copy of the headers through which the library reaches it.
            if header and not (layer_of(file) is None and layer_of(header) == "include"):
                yield Include(file, line_of(match), header)


def files_outside_layers(sources: dict[Path, str]) -> Iterator[str]:
    for file in sources:
        if layer_of(file) not in (None, *RANKS):
            yield f"{file}:1: is in none of the simulator's layers"
        if library_rank(file) == len(LIBRARY) and len(file.parts) > 3:
            yield f"{file}:1: is in none of the library's layers"


def includes_against_layers(includes: list[Include]) -> Iterator[str]:
    for each in includes:
        own, other = layer_of(each.file), layer_of(each.header)
        if own in RANKS and other in RANKS and own != other and RANKS[other] >= RANKS[own]:
            yield f"{each}\n  {own}/ may include only the layers beneath it"


def includes_against_library_layers(includes: list[Include]) -> Iterator[str]:
    for each in includes:
        own, other = library_rank(each.file), library_rank(each.header)
        if own is not None and other is None:
            yield f"{each}\n  the library may include only itself and <lanewise/backend.hpp>"
        elif own is not None and other is not None and other > own:
            yield f"{each}\n  {LIBRARY[own]}/ may not include a layer above it"
        elif other and each.file.as_posix().startswith(BACK_ENDS) and layer_of(each.file) != "bench":
            yield f"{each}\n  of the library, a back end may include only core/"


def includes_of_private_headers(includes: list[Include]) -> Iterator[str]:
    for each in includes:
        if each.file.parts[0] == "properties" and each.file.parts[1] != "runner" and layer_of(each.header):
            yield f"{each}\n  only properties/runner/ may include this"


def definitions_above_declarations(sources: dict[Path, str]) -> Iterator[str]:
    """Such a function is an arrow that no include shows. Public headers are exempt: any layer may implement them."""
    functions = [(file, RANKS[layer], match) for file, text in sources.items()
                 if (layer := layer_of(file)) in RANKS and layer != "include" for match in FUNCTION.finditer(text)]
    definitions = defaultdict(list)
    for file, rank, match in functions:
        if match[2] == "{":
            definitions[match[1]].append((rank, file))
    for file, rank, match in functions:
        if match[2] == ";" and match[1] in definitions:
            lowest_rank, lowest_file = min(definitions[match[1]])
            if lowest_rank > rank:
                yield f"{file}:{line_of(match)}: declares {match[1]}, which {lowest_file} defines in a higher layer"


def path_in_graph(file: Path) -> tuple[str, ...]:
    """A source counts with its header, and what a detail/ folder holds counts as lying beside its public headers."""
    name = file.with_suffix(".hpp") if file.suffix == ".cpp" else file
    if layer_of(file) == "include":  # Vendors' names decide its folders, so only its files are compared.
        return ("sim", "include", "/".join(name.parts[2:]))
    return tuple(part.replace("|", "/") for part in name.as_posix().replace("/detail/", "/detail|").split("/"))


def circles(includes: list[Include]) -> Iterator[str]:
    """Among the files and subfolders of each folder, where a subfolder stands for all that it holds."""
    arrows: dict[tuple[str, ...], dict[tuple[str, ...], Include]] = defaultdict(dict)
    for each in includes:
        start, end = path_in_graph(each.file), path_in_graph(each.header)
        if start != end:
            depth = next(depth for depth, (a, b) in enumerate(zip(start, end), 1) if a != b)
            arrows[start[:depth]].setdefault(end[:depth], each)
    while True:
        try:
            TopologicalSorter(arrows).prepare()
            return
        except CycleError as error:
            circle = error.args[1][::-1]
            steps = [str(arrows[start].pop(end)) for start, end in zip(circle, circle[1:])]
            yield "\n".join([*steps, "  these form a circle: " + " -> ".join("/".join(each) for each in circle)])


def main() -> int:
    sources = {file: file.read_text() for root in TREES for file in sorted(Path(root).rglob("*"))
               if file.suffix in SUFFIXES}
    includes = list(find_includes(sources))
    faults = [*files_outside_layers(sources), *includes_against_layers(includes),
              *includes_against_library_layers(includes), *includes_of_private_headers(includes),
              *definitions_above_declarations(sources), *circles(includes)]
    for fault in faults:
        print(fault)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
