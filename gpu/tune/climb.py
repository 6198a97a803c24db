"""The search: from a row, move to its fastest neighbour until none is clearly faster."""

from collections.abc import Callable
from dataclasses import asdict, dataclass, replace

THREADS = [64, 128, 192, 256, 384, 512, 768, 1024]
PREFETCH_TILES = [0, 16, 24, 32, 48, 64, 96, 128, 192, 256]
WINDOWS = [1, 2, 3, 4, 6, 8, 16]
LARGEST_TILE = 65535
WIDEST_ACCESS = 16
# Two timings of one kernel differ by less than this.
CLEAR_GAIN = 1.005


@dataclass(frozen=True)
class Tuning:
    """The fields of detail::tuning that rows set, in its order and with its defaults."""

    threads: int
    items: int
    resident_blocks: int = 1
    prefetch_tiles: int = 0
    window: int = 64
    slices: int = 1
    blocks: int = 2048

    def __str__(self) -> str:
        plain = asdict(Tuning(0, 0))
        return "{" + ", ".join(f".{name} = {value}" for name, value in asdict(self).items() if value != plain[name]) + "}"


@dataclass(frozen=True)
class Freedom:
    """What makes a difference to a table's kernel on a target."""

    item_step: int
    prefetch: bool = False
    window_and_slices: bool = False


@dataclass(frozen=True)
class Result:
    microseconds: float
    of_copy: float


def either_side(steps: list[int], value: int) -> list[int]:
    return [step for step in steps if step < value][-1:] + [step for step in steps if step > value][:1]


def neighbours(row: Tuning, freedom: Freedom) -> list[Tuning]:
    def with_threads(threads: int, items: int) -> Tuning:
        # As many threads as before stay on a multiprocessor.
        resident = max(1, row.resident_blocks * row.threads // threads)
        return replace(row, threads=threads, items=items, resident_blocks=resident)

    def whole_steps(items: int) -> int:
        return max(freedom.item_step, items // freedom.item_step * freedom.item_step)

    nudge = whole_steps(row.items // 4 if freedom.item_step > 1 else row.items // 7)
    sizes = [row.items // 2, row.items - nudge, row.items + nudge, row.items * 2]
    found = [replace(row, items=whole_steps(items)) for items in sizes]
    for threads in either_side(THREADS, row.threads):
        found += [with_threads(threads, row.items), with_threads(threads, whole_steps(row.items * row.threads // threads))]
    found += [replace(row, resident_blocks=row.resident_blocks + step) for step in (-1, 1)]
    if freedom.prefetch:
        found += [replace(row, prefetch_tiles=tiles) for tiles in either_side(PREFETCH_TILES, row.prefetch_tiles)]
    if freedom.window_and_slices:
        found += [replace(row, window=window) for window in either_side(WINDOWS, row.window)]
        found += [replace(row, slices=row.slices - 1), replace(row, slices=row.slices + 1)]
    return [
        each
        for each in dict.fromkeys(found)
        if each != row and each.resident_blocks > 0 and each.slices > 0 and each.threads * each.items <= LARGEST_TILE
    ]


def climb(
    start: Tuning, freedom: Freedom, race: Callable[[list[Tuning]], dict[Tuning, Result]], rounds: int
) -> tuple[Tuning, Result]:
    """Returns the best row and its result. `race(rows)` gives a result for each row that ran."""
    best, tried = start, {start}
    if rounds == 0:
        return best, race([best])[best]
    for _ in range(rounds):
        rivals = [each for each in neighbours(best, freedom) if each not in tried]
        tried.update(rivals)
        # The best so far runs again, since only times from one race compare.
        results = race([best, *rivals])
        fastest = min(results, key=lambda each: results[each].microseconds)
        if results[fastest].microseconds * CLEAR_GAIN >= results[best].microseconds:
            break
        best = fastest
    return best, results[best]
