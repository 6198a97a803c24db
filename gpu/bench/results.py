"""Reads the JSON that `lanewise-bench-gpu --benchmark_out=FILE` writes."""

import json
import math
import re
from dataclasses import dataclass
from pathlib import Path

LARGEST_POWER = 28
POWERS = range(12, LARGEST_POWER + 1)
SORT_POWERS = range(8, LARGEST_POWER + 1)
NAME = re.compile(r"(.+)/log2:(\d+)(/.*)?")
NO_PEER = "the peer has no such call"
MICROSECONDS = {"ns": 1e-3, "us": 1, "ms": 1e3, "s": 1e6}


class BadResults(Exception):
    pass


@dataclass
class Measurement:
    """One benchmark at 2^power items."""

    power: int
    title: str
    entry: dict[str, object]

    def __getitem__(self, counter: str) -> float:
        value = self.entry.get(counter)
        if not isinstance(value, (int, float)) or not math.isfinite(value):
            raise BadResults(f"{self.title} has no number for {counter}")
        return value

    def positive(self, counter: str) -> float:
        if self[counter] <= 0:
            raise BadResults(f"{self.title} has {self[counter]} for {counter}")
        return self[counter]

    @property
    def microseconds(self) -> float:
        unit = MICROSECONDS.get(str(self.entry.get("time_unit")))
        if unit is None:
            raise BadResults(f"{self.title} has no known time_unit")
        return self.positive("real_time") * unit

    @property
    def vs_peer(self) -> float:
        return self.positive("vs_peer")

    @property
    def of_copy(self) -> float:
        return self.positive("of_copy")

    @property
    def gigabytes_per_second(self) -> float:
        return self.positive("bytes_moved") / self.microseconds / 1e3


def load(path: Path) -> object:
    try:
        return json.loads(path.read_bytes())
    except OSError as error:
        raise BadResults(f"cannot be read: {error.strerror}") from error
    except ValueError as error:
        raise BadResults(f"is not JSON, or was cut short: {error}") from error


class Results:
    def __init__(self, path: Path) -> None:
        match load(path):
            case {"context": {"gpu": str(gpu), "peer": str(peer)}, "benchmarks": list(entries)}:
                self.gpu, self.peer = gpu, peer
            case _:
                raise BadResults("is not from lanewise-bench-gpu: it needs benchmarks, and a context with gpu and peer")
        self.measurements: dict[tuple[str, int], Measurement] = {}
        for entry in entries:
            self.add(entry)

    def add(self, entry: object) -> None:
        name = isinstance(entry, dict) and NAME.fullmatch(str(entry.get("name")))
        if not name or not isinstance(entry, dict):
            raise BadResults(f"has a benchmark that is not named CALL/log2:N: {entry!r:.80}")
        call, power = name[1], int(name[2])
        title = f"{call} at 2^{power}"
        if entry.get("error_message") == NO_PEER:
            return
        if entry.get("error_occurred"):
            raise BadResults(f"{title} failed: {entry.get('error_message')}")
        # With --benchmark_repetitions, the median follows the repetitions and replaces them.
        if entry.get("aggregate_name", "median") == "median":
            self.measurements[call, power] = Measurement(power, title, entry)

    def take_faster_peer(self, other: "Results") -> None:
        """Keeps, of each benchmark's two runs, the one with the lower ratio."""
        if other.gpu != self.gpu:
            raise BadResults(f"is from {other.gpu}, and the first file from {self.gpu}")
        self.peer += " or " + other.peer
        for key, theirs in other.measurements.items():
            self.measurements[key] = min(self.measurements.get(key, theirs), theirs, key=lambda each: each.vs_peer)

    def at(self, call: str, power: int = LARGEST_POWER) -> Measurement:
        if (call, power) not in self.measurements:
            raise BadResults(f"lacks {call} at 2^{power}: run the benchmark without --benchmark_filter")
        return self.measurements[call, power]

    def series(self, call: str, powers: range) -> list[Measurement]:
        return [self.at(call, power) for power in powers]
