"""Writes CUDA kernels of shuffles, votes and atomics whose results do not depend on the order of threads.

Every statement is written for `mask`, the name of a variable that holds exactly the lanes that run it together.
"""

from collections.abc import Iterable
from pathlib import Path
from typing import TypeVar

Choice = TypeVar("Choice")

FULL = "0xffffffffu"
BLOCKS = [(32, 1, 1), (64, 1, 1), (128, 1, 1), (8, 4, 2), (16, 6, 1), (2, 2, 8), (1, 1, 1), (7, 1, 1), (33, 1, 1),
          (63, 1, 1), (100, 1, 1), (5, 9, 1), (3, 5, 7), (17, 3, 2)]
LARGE_BLOCKS = [(1024, 1, 1), (31, 11, 3), (256, 1, 1)]
GRIDS = [(1, 1, 1), (2, 1, 1), (3, 1, 1), (1, 2, 1), (2, 1, 2)]
NUMBERS = ["i32", "u32", "i64", "u64", "f32", "f64"]
ATOMIC_TYPES = {
    "Add": ["i32", "u32", "u64", "f32", "f64"],
    "Sub": ["i32", "u32"],
    "Min": ["i32", "u32", "i64", "u64"],
    "Max": ["i32", "u32", "i64", "u64"],
    "And": ["i32", "u32", "u64"],
    "Or": ["i32", "u32", "u64"],
    "Xor": ["i32", "u32", "u64"],
    "Inc": ["u32"],
    "Dec": ["u32"],
    "Exch": ["i32", "u32", "u64", "f32"],
    "CAS": ["u16", "i32", "u32", "u64"],
}
# The bits of 2.5, to which exact() can be added without rounding.
FLOAT_START = {"f32": 0x40200000, "f64": 0x4004000000000000}
DEEPEST = 3


class Dice:
    """A linear congruential generator, because the random module may change its choices between versions."""

    def __init__(self, seed: int, stream: int) -> None:
        self.state = seed
        self.state = self.word() + stream

    def below(self, bound: int) -> int:
        self.state = (self.state * 6364136223846793005 + 1442695040888963407) % 2**64
        return (self.state >> 32) * bound >> 32

    def word(self) -> int:
        return self.below(2**32) << 32 | self.below(2**32)

    def pick(self, *choices: Choice) -> Choice:
        return choices[self.below(len(choices))]


def braced(head: str, lines: list[str]) -> list[str]:
    return [f"{head} {{".lstrip(), *(f"  {line}" for line in lines), "}"]


def is_float(kind: str) -> bool:
    return kind in FLOAT_START


class Kernel:
    def __init__(self, seed: int, index: int, in_lockstep: bool) -> None:
        self.in_lockstep = in_lockstep
        self.name = f"k{index}"
        self.dice = Dice(seed, index)
        self.block = self.dice.pick(*(LARGE_BLOCKS if self.dice.below(25) == 0 else BLOCKS))
        self.block_size = self.block[0] * self.block[1] * self.block[2]
        self.grid = self.dice.pick(*GRIDS) if self.block_size <= 128 else (1, 1, 1)
        self.names = 0
        self.steps = 0
        self.cells: list[int] = []
        self.own_global: list[str] = []
        self.shared: dict[str, str] = {}
        self.prologue: list[str] = []
        self.epilogue: list[str] = []
        self.may_have_exited = False
        self.source = self.write()

    def write(self) -> str:
        mask = FULL if self.block_size % 32 == 0 else "present"
        body = [] if mask == FULL else [f"const unsigned present = __ballot_sync({FULL}, 1);"]
        for _ in range(3 + self.dice.below(3)):
            body += self.block_statement(mask)
        body += ["__syncthreads();", *self.epilogue]
        if self.dice.below(3) == 0:
            body += self.early_return(mask)
        start = [f"__shared__ {declaration};" for declaration in self.shared.values()]
        start += [f"actor t({self.dice.word():#x}, traces);", *self.prologue, "__syncthreads();"]
        head = f"__global__ void __launch_bounds__({self.block_size}) {self.name}(u64* traces, u64* cells, u64* own)"
        return "\n".join(braced(head, start + body))

    def launch(self) -> str:
        cells = ", ".join(f"{cell:#x}" for cell in self.cells)
        return (f'{{"{self.name}", {self.name}, dim3{self.grid}, dim3{self.block}, {self.steps}, '
                f"{len(self.own_global)}, {{{cells}}}}},")

    # Expressions

    def fresh(self, stem: str) -> str:
        self.names += 1
        return f"{stem}{self.names}"

    def bits(self) -> str:
        return f"t.bits({self.dice.below(10000)})"

    def note(self, value: str) -> str:
        self.steps += 1
        return f"t.note({self.steps - 1}, {value});"

    def condition(self) -> str:
        return self.dice.pick(
            f"{self.bits()} % 2 == 0", f"{self.bits()} % 3 != 0", f"{self.bits()} % 40 == 0",
            f"{self.bits()} % 40 != 0", f"t.lane < {1 + self.dice.below(31)}", "t.thread / 32 % 2 == t.block % 2",
            f"({self.dice.below(2**32):#x}u >> t.lane & 1) != 0", f"threadIdx.{self.dice.pick(*'xy')} % 2 == 0")

    def vote(self) -> str:
        """Any value but 0 is an aye."""
        return self.dice.pick(self.condition(), f"({self.condition()}) * {self.dice.pick(-1, 2, 256, 65536)}")

    # Warp functions

    def shuffle_call(self, mask: str, form: str, kind: str, width: int) -> str:
        beyond = self.dice.pick(32, 33, 37, 63, 64, 1000, -1, -7, -32)
        selector = self.dice.pick(self.dice.below(width), self.dice.below(32), self.dice.below(32), beyond,
                                  f"static_cast<int>({self.bits()} % 96) - 32")
        if mask != FULL:
            source, own = {
                "": (f"(t.lane & ~{width - 1}u) | (({selector}) & {width - 1})", "t.lane"),
                "_up": (f"t.lane - (({selector}) & 31)", 0),
                "_down": (f"t.lane + (({selector}) & 31)", 0),
                "_xor": (f"t.lane ^ (({selector}) & 31)", 0),
            }[form]
            selector = f"unless_absent({mask}, {source}, {selector}, {own})"
        if form in ("_up", "_down"):
            selector = f"static_cast<unsigned>({selector})"
        last = self.dice.pick("", ", 32") if width == 32 else f", {width}"
        return f"__shfl{form}_sync({mask}, edgy<{kind}>({self.bits()}), {selector}{last})"

    def shuffle_shape(self) -> tuple[str, str, int]:
        return (self.dice.pick("", "_up", "_down", "_xor"), self.dice.pick(*NUMBERS),
                self.dice.pick(1, 2, 4, 8, 16, 32, 32, 32))

    def shuffle(self, mask: str) -> list[str]:
        return [self.note(self.shuffle_call(mask, *self.shuffle_shape()))]

    def shuffle_from_member(self, mask: str) -> list[str]:
        value = f"edgy<{self.dice.pick(*NUMBERS)}>({self.bits()})"
        return [self.note(f"__shfl_sync({mask}, {value}, member({mask}, {self.bits()}))")]

    def shuffle_across_branches(self, mask: str) -> list[str]:
        """Since sm_70, calls with one mask meet wherever they are."""
        if self.in_lockstep:
            return self.shuffle(mask)
        shape = self.shuffle_shape()
        return (braced(f"if ({self.condition()})", [self.note(self.shuffle_call(mask, *shape))]) +
                braced("else", [self.note(self.shuffle_call(mask, *shape))]))

    def warp_vote(self, mask: str) -> list[str]:
        call = self.dice.pick("__ballot_sync({}, {})", "__any_sync({}, {}) != 0", "__all_sync({}, {}) != 0")
        return [self.note(call.format(mask, self.vote()))]

    def match(self, mask: str) -> list[str]:
        kind = self.dice.pick(*NUMBERS)
        # The keys may differ in one bit alone, such as the sign of a zero or of a NaN.
        top = 31 if kind.endswith("32") else 63
        start = self.dice.pick("0ull", "~0ull", f"{self.dice.word():#x}ull")
        change = self.dice.pick(f"u64{{{self.condition()}}} << {self.dice.pick(0, top)}", f"{self.bits()} % 5")
        key = f"from_bits<{kind}>({start} ^ ({change}))"
        if self.dice.below(2) == 0:
            return [self.note(f"__match_any_sync({mask}, {key})")]
        return braced("", ["int same = -1;", self.note(f"__match_all_sync({mask}, {key}, &same)"),
                           self.note("same != 0")])

    def reduce(self, mask: str) -> list[str]:
        operation = self.dice.pick("add", "min", "max", "and", "or", "xor")
        kind = self.dice.pick("i32", "u32") if operation in ("add", "min", "max") else "u32"
        return [self.note(f"__reduce_{operation}_sync({mask}, {self.commuting_operand(operation, kind)})")]

    def exchange(self, barrier: str, source: str) -> list[str]:
        self.shared["stage"] = f"u64 stage[{self.block_size}]"
        return [f"stage[t.thread] = {self.bits()};", barrier, self.note(f"stage[{source}]"), barrier]

    def warp_exchange(self, mask: str) -> list[str]:
        barrier = "__syncwarp();" if mask == FULL else f"__syncwarp({mask});"
        return self.exchange(barrier, f"t.thread - t.lane + member({mask}, {self.bits()})")

    # Atomics

    def atomic_shape(self) -> tuple[str, str, bool, str]:
        operation = self.dice.pick("Add", "Add", *ATOMIC_TYPES)
        kind = self.dice.pick(*ATOMIC_TYPES[operation])
        in_shared = self.dice.below(2) == 0 and not self.may_have_exited
        scope = "" if kind == "u16" else self.dice.pick("", "", "_block" if in_shared else "_system")
        return operation, kind, in_shared, f"atomic{operation}{scope}"

    def commuting_operand(self, operation: str, kind: str) -> str:
        if is_float(kind):
            return f"exact<{kind}>({self.bits()})"
        # Many random words would leave nothing but zeros, or nothing but ones.
        one_bit = f"(1ull << {self.bits()} % 64)"
        sparse = {"and": f"~{one_bit}", "or": one_bit}.get(operation.lower())
        if sparse:
            return f"from_bits<{kind}>({sparse})"
        return f"{self.dice.pick('edgy', 'from_bits')}<{kind}>({self.bits()})"

    def own_atomic(self, _mask: str) -> list[str]:
        """One thread to an address, so that any operands and the returned value can be compared."""
        operation, kind, in_shared, function = self.atomic_shape()
        if in_shared:
            self.shared[kind] = f"{kind} own_{kind}[{self.block_size}]"
            cell = f"&own_{kind}[t.thread]"
        else:
            if kind not in self.own_global:
                self.own_global.append(kind)
            cell = f"reinterpret_cast<{kind}*>(own + {self.own_global.index(kind)} * t.threads) + t.id"
        rounds = operation == "Add" and is_float(kind)
        make = f"{'addend' if rounds else 'edgy'}<{kind}>"
        start, operand = f"{make}({self.bits()})", f"{make}({self.bits()})"
        if operation == "CAS":
            flipped = f"u64{{{self.condition()}}} << {self.bits()} % (8 * sizeof({kind}))"
            operand = f"from_bits<{kind}>(to_bits({start}) ^ ({flipped})), {operand}"
        seen = "without_nan({})" if rounds else "{}"
        return braced("", [f"{kind}* cell = {cell};", f"*cell = {start};",
                           self.note(seen.format(f"{function}(cell, {operand})")), self.note(seen.format("*cell"))])

    def contended_cell(self, kind: str, in_shared: bool, start: int) -> str:
        """Makes a few cells that only one statement changes, and gives the address of one of them."""
        count = self.dice.pick(1, 2, 5, 16)
        index = f"{self.bits()} % {count}"
        if not in_shared:
            self.cells += [start] * count
            return f"reinterpret_cast<{kind}*>(cells + {len(self.cells) - count} + {index})"
        table = self.fresh("table")
        self.shared[table] = f"{kind} {table}[{count}]"
        self.prologue.append(f"for (unsigned i = t.thread; i < {count}; i += {self.block_size}) "
                             f"{table}[i] = from_bits<{kind}>({start:#x});")
        self.epilogue.append(self.note(f"{table}[t.thread % {count}]"))
        return f"&{table}[{index}]"

    def contended_atomic(self, _mask: str) -> list[str]:
        operation, kind, in_shared, function = self.atomic_shape()
        start = self.dice.pick(0, 3, 2**31 - 9, 2**32 - 9, 2**64 - 9, self.dice.word())
        start = FLOAT_START.get(kind, {"And": 2**64 - 1, "Or": 0}.get(operation, start))
        cell = self.contended_cell(kind, in_shared, start)
        if operation == "CAS":
            return braced("", [
                f"{kind}* cell = {cell};", f"{kind} guess = 0, found;",
                f"while ((found = {function}(cell, guess, from_bits<{kind}>(to_bits(guess) + {self.bits()}))) != guess)"
                " guess = found;"])
        if operation not in ("Inc", "Dec", "Exch") and self.dice.below(3) != 0:
            return [f"{function}({cell}, {self.commuting_operand(operation, kind)});"]
        # With one operand for all, the values that come back are the same ones in any order.
        constant = self.dice.pick(0, 1, 6, 100, 2**64 - 1, self.dice.word())
        operand = f"{'exact' if is_float(kind) else 'from_bits'}<{kind}>({constant:#x})"
        self.cells.append(0)
        return [f"atomicAdd(cells + {len(self.cells) - 1}, scramble(to_bits({function}({cell}, {operand}))));"]

    # Control flow

    def statements(self, mask: str, depth: int) -> list[str]:
        return [line for _ in range(1 + self.dice.below(2)) for line in self.warp_statement(mask, depth)]

    def warp_statement(self, mask: str, depth: int) -> list[str]:
        if self.dice.below(2 * DEEPEST) >= DEEPEST + depth:
            return self.dice.pick(self.branch, self.branch, self.loop, self.switch)(mask, depth + 1)
        return self.dice.pick(self.shuffle, self.shuffle, self.shuffle, self.shuffle_from_member,
                              self.shuffle_across_branches, self.warp_vote, self.warp_vote, self.match, self.reduce,
                              self.warp_exchange, self.own_atomic, self.own_atomic, self.contended_atomic,
                              self.contended_atomic)(mask)

    def split(self, mask: str, condition: str) -> tuple[str, str, list[str]]:
        taken, ayes = self.fresh("taken"), self.fresh("mask")
        return taken, ayes, [f"const bool {taken} = {condition};",
                             f"[[maybe_unused]] const unsigned {ayes} = __ballot_sync({mask}, {taken});"]

    def branch(self, mask: str, depth: int) -> list[str]:
        taken, ayes, lines = self.split(mask, self.condition())
        lines += braced(f"if ({taken})", self.statements(ayes, depth))
        if self.dice.below(2) == 0:
            lines += braced("else", self.statements(f"({mask} & ~{ayes})", depth))
        return lines

    def loop(self, mask: str, depth: int) -> list[str]:
        """Lanes leave in different rounds, and some may skip the rest of a round."""
        left, inside = self.fresh("left"), self.fresh("mask")
        body = [f"{inside} = __ballot_sync({inside}, {left} != 0);", f"if ({left} == 0) break;"]
        body += self.statements(inside, depth)
        if self.dice.below(2) == 0:
            taken, ayes, lines = self.split(inside, self.condition())
            body += [*lines, f"if (!{taken}) continue;", *self.warp_statement(ayes, depth)]
        return braced(f"for (unsigned {left} = {self.bits()} % 4, {inside} = {mask};; --{left})", body)

    def switch(self, mask: str, depth: int) -> list[str]:
        """Several groups, each with its own mask, share the default case."""
        key, group = self.fresh("key"), self.fresh("mask")
        cases = [line for label in ("case 0:", "default:")
                 for line in braced(label, [*self.warp_statement(group, depth), "break;"])]
        return [f"const unsigned {key} = {self.bits()} % 4;",
                f"[[maybe_unused]] const unsigned {group} = __match_any_sync({mask}, {key});",
                *braced(f"switch ({key})", cases)]

    def block_statement(self, mask: str) -> list[str]:
        choice = self.dice.below(12)
        if choice < 2:
            call = self.dice.pick("__syncthreads_count({})", "__syncthreads_and({}) != 0", "__syncthreads_or({}) != 0")
            return [self.note(call.format(self.vote()))]
        if choice == 2:
            return self.exchange("__syncthreads();", f"{self.bits()} % {self.block_size}")
        if choice == 3:
            rounds = self.fresh("round")
            head = self.dice.pick(
                f"if (__syncthreads_count({self.vote()}) % 3 != 0)",
                f"for (unsigned {rounds} = 0; __syncthreads_or({rounds} < {self.bits()} % 3); ++{rounds})")
            return braced(head, self.block_statement(mask))
        return self.warp_statement(mask, 0)

    def early_return(self, mask: str) -> list[str]:
        """A mask may name lanes that have exited."""
        self.may_have_exited = True
        return [f"if ({self.condition()}) return;", f"const unsigned remaining = __ballot_sync({mask}, 1);",
                self.note("remaining"), *self.statements("remaining", 1)]


def kernels(seed: int, indices: Iterable[int], print_values: bool = False, in_lockstep: bool = False) -> str:
    """The kernels and `main`. Each kernel depends only on the seed and its own index.

    With `in_lockstep`, they also suit a GPU whose lanes cannot meet across branches.
    """
    written = [Kernel(seed, index, in_lockstep) for index in indices]
    main = braced("int main()", ["run_all({", *(f"  {kernel.launch()}" for kernel in written),
                                 f"}}, {str(print_values).lower()});"])
    return "\n\n".join([*(kernel.source for kernel in written), "\n".join(main)]) + "\n"


def whole_source(kernels_text: str) -> str:
    return Path(__file__).with_name("harness.cuh").read_text(encoding="utf-8") + "\n" + kernels_text
