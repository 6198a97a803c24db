"""Builds and runs the program of race.hpp."""

import subprocess
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, fields
from pathlib import Path

import children
from climb import Result, Tuning

ROOT = Path(__file__).resolve().parents[2]
COMMON_SOURCES = ['#include "gpu/workloads/measure.cpp"\n', '#include "gpu/tune/race.cpp"\n']


class Failure(Exception):
    pass


def run(command: Sequence[str | Path]) -> subprocess.CompletedProcess[str]:
    try:
        return children.run(command)
    except OSError as error:
        raise Failure(f"cannot run {command[0]}: {error.strerror}") from error


def output_of(command: Sequence[str | Path]) -> str:
    done = run(command)
    if done.returncode != 0:
        raise Failure(f"{Path(command[0]).name} exited with {done.returncode}:\n{done.stderr.strip()}")
    return done.stdout


class Compiler:
    """nvcc, lanewise-hipcc or AMD's hipcc, by the program's name."""

    def __init__(self, command: list[str], folder: Path, jobs: int) -> None:
        self.folder, self.jobs = folder, jobs
        name = Path(command[0]).name
        if name == "nvcc":
            target, backend = ["-arch=native"], ["-x", "cu", "--expt-relaxed-constexpr", f"-I{ROOT}/gpu/nvidia/include"]
        elif name == "lanewise-hipcc":
            target, backend = [], []
        else:
            target, backend = ["--offload-arch=native"], ["-x", "hip", f"-I{ROOT}/gpu/amd/include"]
        names_target = any(flag.startswith(("-arch", "--offload-arch")) for flag in command)
        self.linker = command if names_target else command + target
        self.compiler = self.linker + ["-std=c++20", "-O3", f"-I{ROOT}", f"-I{ROOT}/include", *backend]
        self.built: dict[str, Path | Failure] = {}

    def objects(self, texts: list[str]) -> list[Path | Failure]:
        """For each source text, its object, or the Failure to build it."""

        def build(number: int, text: str) -> Path | Failure:
            source, built = self.folder / f"{number}.cpp", self.folder / f"{number}.o"
            source.write_text(text)
            try:
                output_of([*self.compiler, "-c", source, "-o", built])
            except Failure as failure:
                return failure
            return built

        new = [text for text in dict.fromkeys(texts) if text not in self.built]
        with ThreadPoolExecutor(self.jobs) as pool:
            self.built.update(zip(new, list(pool.map(build, range(len(self.built), len(self.built) + len(new)), new))))
        return [self.built[text] for text in texts]

    def output(self, objects: list[Path | Failure]) -> str:
        """Links the objects and runs the program."""
        for each in objects:
            if isinstance(each, Failure):
                raise each
        program = self.folder / "race"
        output_of([*self.linker, *map(str, objects), "-o", program])
        return output_of([program])


def source(line: str) -> str:
    return f'#include "gpu/tune/race.hpp"\nusing namespace lanewise::tune;\n{line}\n'


@dataclass(frozen=True)
class Track:
    """A table and an item size to tune it for: a bench::tuning_track, and its place in the list of jobs."""

    number: int
    table: str
    item_bytes: int
    log2: int
    sorts: bool
    prefetches: bool
    sweeps: bool

    @property
    def name(self) -> str:
        return f"{self.table}/{self.item_bytes}"


def list_tracks(compiler: Compiler) -> list[Track]:
    lines = compiler.output(compiler.objects([*COMMON_SOURCES, source("int main() { return list_tracks(); }")]))
    return [
        Track(number, table, int(item_bytes), int(log2), *(flag == "1" for flag in flags))
        for number, (table, item_bytes, log2, *flags) in enumerate(map(str.split, lines.splitlines()))
    ]


class Races:
    """On one track. It first asks for the GPU's name, its target and that target's row."""

    def __init__(self, compiler: Compiler, track: Track, size: int, log: Callable[[str], None]) -> None:
        self.compiler, self.track, self.log = compiler, track, log
        self.numbers: dict[Tuning, int] = {}
        self.shared = [*COMMON_SOURCES, source(f"int main() {{ return race_main<{track.number}>({size}); }}")]
        said = dict(line.partition(" ")[::2] for line in compiler.output(compiler.objects(self.shared)).splitlines())
        self.gpu, self.target = said["name"], said["target"]
        self.start = Tuning(*(int(said[field.name]) for field in fields(Tuning)))

    def row_text(self, row: Tuning) -> str:
        return (f"lanewise::tuned_row<lanewise::tables::{self.track.table}, "
                f"lanewise::tuning_row{{lanewise::target::{self.target}, {self.track.item_bytes}, {row}}}>")

    def race(self, rows: list[Tuning]) -> dict[Tuning, Result]:
        """A result for each row that builds and launches. The first must."""
        numbers = [self.numbers.setdefault(row, len(self.numbers)) for row in rows]
        entries = [
            source(f"static const bool entered = enter<{self.track.number}, {self.row_text(row)}>({number});")
            for row, number in zip(rows, numbers)
        ]
        first, *others = self.compiler.objects(entries)
        for row, built in zip(rows[1:], others):
            if isinstance(built, Failure):
                self.log(f"  {row}: does not compile")
        entered: list[Path | Failure] = [first, *(built for built in others if not isinstance(built, Failure))]
        row_of = dict(zip(numbers, rows))
        results = {}
        for line in self.compiler.output(self.compiler.objects(self.shared) + entered).splitlines():
            number, verdict = line.split(" ", 1)
            row = row_of[int(number)]
            if not verdict.startswith("refused"):
                results[row] = Result(*map(float, verdict.split()))
                verdict = f"{results[row].microseconds:.1f} us"
            self.log(f"  {row}: {verdict}")
        return results
