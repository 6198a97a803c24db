"""Finds the library's synchronisation by pattern, and puts each way to weaken it behind a run-time switch."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

COMMENT_OR_STRING = re.compile(r'//[^\n]*|/\*.*?\*/|"(?:\\.|[^"\\\n])*"', re.DOTALL)
QUALIFIER = r"(?<![\w:.>])(?:\w+::)*"
ORDER_AND_SCOPE = r"<\s*(?P<order>[\w:]+),\s*(?P<scope>[\w:]+)\s*>"
DEFINITION = re.compile(r"LANEWISE_DEVICE \w+ $")

# Each call of one of these must be a site, so that a new spelling cannot slip past the patterns.
SYNCHRONISATION = re.compile(r"\b(\w*(?<!A)sync\w*|\w*barrier|\w*fence\w*|_*(hip_)?atomic(?!_word)\w+|claim_tile)\s*[(<]")

WEAKER_ORDERS: dict[str, list[str]] = {"memory_order::relaxed": [], "memory_order::acq_rel": ["acquire", "release"]}
WEAKER_SCOPES: dict[str, list[str]] = {"memory_scope::block": [], "memory_scope::system": ["device"]}
PLAIN_ACCESS = {
    "load": "[](auto* word) { return *word; }",
    "store": "[](auto* word, auto value) { *word = value; }",
    "add": "[](auto* word, auto value) { auto old = *word; *word += value; return old; }",
    "or": "[](auto* word, auto value) { auto old = *word; *word |= value; return old; }",
    "min": "[](auto* word, auto value) { auto old = *word; *word = old < value ? old : value; return old; }",
    "max": "[](auto* word, auto value) { auto old = *word; *word = old < value ? value : old; return old; }",
    "compare_and_swap": "[](auto* word, auto was, auto is) { auto old = *word; if (old == decltype(old)(was)) *word = is; return old; }",
}


@dataclass(frozen=True)
class Mutant:
    number: int
    header: str
    line: int
    change: str

    def __str__(self) -> str:
        return f"{self.header}:{self.line}: {self.change}"


class UnknownSite(Exception):
    pass


# Each way to weaken a call: its name, and the code to put in the call's place.
Changes = Iterator[tuple[str, str]]
Weakener = Callable[[re.Match[str], str], Changes]


def weaker_orderings(head: re.Match[str], arguments: str) -> Changes:
    """A template parameter is weakened as far as it goes."""
    order, scope = head["order"], head["scope"]
    for weaker in WEAKER_ORDERS.get(order, ["relaxed"]):
        yield f"{weaker} order", f"{head['name']}<memory_order::{weaker}, {scope}>{arguments}"
    for weaker in WEAKER_SCOPES.get(scope, ["block"]):
        yield f"{weaker} scope", f"{head['name']}<{order}, memory_scope::{weaker}>{arguments}"


def barrier_mutants(_head: re.Match[str], _arguments: str) -> Changes:
    yield "no barrier", "void()"


def fence_mutants(head: re.Match[str], arguments: str) -> Changes:
    yield "no fence", "void()"
    # A relaxed fence is no fence.
    yield from (each for each in weaker_orderings(head, arguments) if each[0] != "relaxed order")


def atomic_mutants(head: re.Match[str], arguments: str) -> Changes:
    yield from weaker_orderings(head, arguments)
    if head["scope"] == "memory_scope::block":
        yield "plain access", PLAIN_ACCESS[head["operation"]] + arguments


def ticket_mutants(head: re.Match[str], arguments: str) -> Changes:
    # The claim stays, so that its barrier does.
    yield "block index for ticket", f"({head[0]}{arguments}, unsigned(this->first_tile + backend::block_x()))"


# Each pattern ends where its call's arguments begin.
PATTERNS: list[tuple[re.Pattern[str], Weakener]] = [
    (re.compile(pattern + r"(?=\()"), mutants)
    for pattern, mutants in [
        (r"(?<![\w:.>])(?:\w+(?:\(\)|\{\})?(?:\.|->))+sync", barrier_mutants),
        (QUALIFIER + r"(?:block_barrier|wave_barrier<\w+>)", barrier_mutants),
        (rf"(?P<name>{QUALIFIER}fence){ORDER_AND_SCOPE}", fence_mutants),
        (rf"(?P<name>{QUALIFIER}atomic_(?P<operation>{'|'.join(PLAIN_ACCESS)})){ORDER_AND_SCOPE}", atomic_mutants),
        (QUALIFIER + "claim_tile", ticket_mutants),
    ]
]


def end_of_arguments(code: str, start: int) -> int:
    depth = 0
    for at in range(start, len(code)):
        depth += {"(": 1, ")": -1}.get(code[at], 0)
        if depth == 0:
            return at + 1
    return len(code)


def mutate(header: str, text: str, first_number: int) -> tuple[str, list[Mutant]]:
    """Returns the rewritten text, whose lines keep their numbers, and its mutants."""
    code = COMMENT_OR_STRING.sub(lambda found: re.sub(r"[^\n]", " ", found[0]), text)

    def line_at(offset: int) -> int:
        return code.count("\n", 0, offset) + 1

    def is_call(found: re.Match[str]) -> bool:
        return not DEFINITION.search(code, 0, found.start())

    heads = [(head, mutants) for pattern, mutants in PATTERNS for head in filter(is_call, pattern.finditer(code))]
    for use in filter(is_call, SYNCHRONISATION.finditer(code)):
        if not any(head.start() <= use.start() < head.end() for head, _ in heads):
            raise UnknownSite(f"{header}:{line_at(use.start())}: no pattern in sites.py knows this use of {use[1]}")

    rewritten, copied = "", 0
    found: list[Mutant] = []
    for head, mutants in sorted(heads, key=lambda each: each[0].start()):
        if head.start() < copied:
            raise UnknownSite(f"{header}:{line_at(head.start())}: one site lies in another's arguments")
        end = end_of_arguments(code, head.end())
        rewritten += text[copied : head.start()] + "("
        for change, replacement in mutants(head, code[head.end() : end]):
            found.append(Mutant(first_number + len(found), header, line_at(head.start()), change))
            rewritten += f"lanewise_is_mutant({found[-1].number}) ? {' '.join(replacement.split())} : "
        rewritten += text[head.start() : end] + ")"
        copied = end
    return rewritten + text[copied:], found
