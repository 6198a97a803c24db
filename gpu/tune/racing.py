"""Builds and runs the program of race.hpp."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, fields
from pathlib import Path

import children
from climb import Tuning

ROOT = Path(__file__).resolve().parents[2]


class Failure(Exception):
    pass


@dataclass(frozen=True)
class Result:
    microseconds: float
    of_copy: float


def run(command):
    try:
        return children.run(command)
    except OSError as error:
        raise Failure(f"cannot run {command[0]}: {error.strerror}") from error


def output_of(command):
    done = run(command)
    if done.returncode != 0:
        raise Failure(f"{Path(command[0]).name} exited with {done.returncode}:\n{done.stderr.strip()}")
    return done.stdout


class Compiler:
    """nvcc, lanewise-hipcc or AMD's hipcc, by the program's name."""

    def __init__(self, command, folder, jobs):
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
        self.built = {}

    def objects(self, texts):
        """For each source text, its object, or the Failure to build it."""

        def build(number, text):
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

    def output(self, objects):
        """Links the objects and runs the program."""
        for each in objects:
            if isinstance(each, Failure):
                raise each
        program = self.folder / "race"
        output_of([*self.linker, *objects, "-o", program])
        return output_of([program])


class Track:
    """Races for one workload. `workload` is its C++ type."""

    def __init__(self, compiler, workload, size, log):
        self.compiler, self.workload, self.log = compiler, workload, log
        self.numbers = {}
        self.shared = [
            '#include "gpu/bench/measure.cpp"\n',
            '#include "gpu/tune/race.cpp"\n',
            self.source(f"int main() {{ return race_main<{workload}>({size}); }}"),
        ]

    @staticmethod
    def source(line):
        return f'#include "gpu/tune/workloads.hpp"\nusing namespace lanewise::tune;\n{line}\n'

    def describe(self):
        """The GPU's name, its target and that target's row."""
        lines = self.compiler.output(self.compiler.objects(self.shared)).splitlines()
        said = dict(line.partition(" ")[::2] for line in lines)
        return said["name"], said["target"], Tuning(*(int(said[field.name]) for field in fields(Tuning)))

    def race(self, rows):
        """A result for each row that builds and launches. The first must."""
        numbers = [self.numbers.setdefault(row, len(self.numbers)) for row in rows]
        entries = [
            self.source(f"static const bool entered = enter<{self.workload}, tuning{row}>({number});")
            for row, number in zip(rows, numbers)
        ]
        first, *others = self.compiler.objects(entries)
        for row, built in zip(rows[1:], others):
            if isinstance(built, Failure):
                self.log(f"  {row}: does not compile")
        entered = [first, *(built for built in others if not isinstance(built, Failure))]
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
