"""An undirected graph that is given as a list of each vertex's neighbours, as on LeetCode."""

import re

from gridproof.reading.guessing.guess import Guess
from gridproof.reading.guessing.parts import Loop, Read
from gridproof.reading.statements.statement import Statement

_MUTUAL = re.compile(r"If (\w+)\[(\w)\] contains (\w), then \1\[\3\] contains \2\.")
_MOST_EDGES = 100_000


def apply_adjacency(guess: Guess, statement: Statement) -> None:
    """Where the statement says that such lists agree with each other, build them from a hidden graph."""
    is_connected = any(claim.force and claim.text.endswith(" is connected.") for claim in statement.claims)
    for claim in statement.claims:
        said = _MUTUAL.fullmatch(claim.text)
        for loop in guess.parts:
            if said and isinstance(loop, Loop) and loop.subject.name == said[1] and _holds_vertices(loop):
                _plant_graph(guess, loop, is_connected)
                guess.doubts = [doubt for doubt in guess.doubts if doubt != claim.text]


def _holds_vertices(loop: Loop) -> bool:
    return [part.method for part in loop.body if isinstance(part, Read)] == ["int", "ints"]


def _plant_graph(guess: Guess, loop: Loop, is_connected: bool) -> None:
    guess.name_values()
    lists, n = loop.subject.variable, loop.count.written(lambda each: each.variable)
    fewest = f"{n} - 1" if is_connected else "0"
    loop.before += [
        "with inp.hidden():",
        f"    link_count = inp.int('links', {fewest}, min({n} * ({n} - 1) // 2, {_MOST_EDGES}))",
        f"    links = inp.graph('link', {n}, link_count, first=0, connected={is_connected})",
        f"linked = [[] for _ in range({n})]",
        "for one, other in links:",
        "    linked[one].append(other)",
        "    linked[other].append(one)",
        "inp.plant([[len(row), row] for row in linked])",
    ]
    mutual = f"all(u in {lists}[v] for u, row in enumerate({lists}) for v in row)"
    guess.parts.append(f"inp.require({mutual}, 'each link is listed at both its ends')")
    guess.gaps.append(f"{loop.subject.name} is a {'connected ' if is_connected else ''}graph with no loops or repeats")
