"""Deciding whether rows of integers are the edges of a graph, and what the samples show of that graph."""

from collections.abc import Iterator, Sequence

from gridproof.inputs.amendments import Room
from gridproof.inputs.promises import PROMISES
from gridproof.reading.guessing.layout import Count
from gridproof.reading.guessing.parts import Read
from gridproof.reading.guessing.values import Held, Value
from gridproof.reading.statements.formulas import Formula, Operation, call, names_in, offset, operators_in, plus

_MOST_VERTICES = 5_000_000


def _graphs(read: Read, vertices: Count) -> Iterator[tuple[int, list[int]]]:
    """Yield, for each sample, the number of vertices and the two ends of each edge."""
    known = {each.turn[:-1]: each.known for each in read.columns[0].observed}
    for turn, rows in read.samples().items():
        yield vertices.of(known[turn]), [end for row in rows for end in row[:2]]


def holds(read: Read, key: str, argument: object = True) -> bool:
    """Return whether every sample's graph keeps the promise."""
    assert read.vertices
    rooms = ((ends, Room(read.first, read.first + n - 1, argument, 2)) for n, ends in _graphs(read, read.vertices))
    return all(PROMISES[key].holds(*each) for each in rooms)


def is_tree(read: Read) -> bool:
    """Return whether the graph is a tree in every sample."""
    graphs = list(_graphs(read, read.vertices)) if read.vertices else []
    return bool(graphs) and all(len(ends) == 2 * n - 2 for n, ends in graphs) and holds(read, "connected")


def likely_vertices(read: Read, earlier: Sequence[Value], listed: set[Value]) -> tuple[Count, int] | None:
    """If the samples make the rows look like edges, return the number of vertices and the first vertex.

    The positions of the arrays whose sizes are `listed` are not vertices.
    """
    length = read.lengths[0]
    rows = [row for some in read.samples().values() for row in some]
    if not rows or len(read.columns) not in (2, 3) or any(row[0] == row[1] for row in rows):
        return None
    first = 1 if all(min(row[:2]) > 0 for row in rows) else 0
    used = max(max(row[:2]) for row in rows)
    for value in (value for value in earlier if value.is_integer):
        is_short = length == Count("{} - 1", (value,))
        if not is_short and (value in length.variables or (value in listed and all(r[0] < r[1] for r in rows))):
            continue
        graphs = list(_graphs(read, Count("{}", (value,))))
        fits = all(first <= min(ends) and max(ends) < first + n for n, ends in graphs)
        if fits and max(n for n, _ in graphs) <= max(3 * used, 10):
            return Count("{}", (value,)), first
    return None


def make_graph(read: Read, vertices: Count, first: int, is_directed: bool = False) -> None:
    """Turn a table into a graph. What was stated of its rows then holds of its edges."""
    read.vertices, read.first = vertices, first
    promises = read.subject.promises
    stated = {key: held for key, held in promises.items() if held.stated}
    promises.clear()
    for value in vertices.variables:
        value.as_size()
    for value in read.lengths[0].variables:  # The graph itself says how many edges it can have.
        value.low.tie = value.high.tie = None
    rows = [row for some in read.samples().values() for row in some]
    if "ordered" in stated or (rows and all(row[0] <= row[1] for row in rows)):
        promises["ordered"] = Held(stated="ordered" in stated)
    if holds(read, "no_loops"):
        is_strict = "ordered" in stated and "<" in stated["ordered"].argument  # type: ignore[operator]
        promises["no_loops"] = Held(stated=is_strict or "no_loops" in stated)
    ways = ["directed"] if is_directed and "no_repeats" not in stated else ["undirected", "directed"]
    if way := next((each for each in ways if holds(read, "no_repeats", each)), None):
        promises["no_repeats"] = Held(way, stated="distinct" in stated)
    if "ordered" not in promises and not is_tree(read) and holds(read, "acyclic"):
        promises["acyclic"] = Held()
    has_no_empty = all(word != "0" for value in read.lengths[0].variables for word in value.words)
    if holds(read, "connected") and (has_no_empty or is_tree(read)):
        promises["connected"] = Held(firm=is_tree(read))


def set_aside(read: Read) -> Count | None:
    """Turn a graph into plain rows while a statement's limits are applied, and return the vertices that it had."""
    vertices, read.vertices = read.vertices, None
    if vertices:
        read.subject.promises.clear()
    return vertices


def review(read: Read, former: Count | None, is_spoken_of: bool, is_directed: bool) -> None:
    """Decide again whether the rows are edges. Where the statement gives the range of both ends, that decides."""
    ends = read.columns[:2]
    promises = read.subject.promises
    if len(ends) < 2 or not (ends[0].low.stated and ends[1].high.is_known):
        is_ruled_out = any(each.promises or (each.high.stated and not each.high.formulas) for each in ends)
        if former and not read.rules and not is_ruled_out:
            make_graph(read, former, read.first, is_directed)
        return
    first = ends[0].low.wide
    lasts = ends[1].high.formulas
    vertices = plus(lasts[0], 1 - int(first)) if lasts and first in (0, 1) else 0
    stated = {key: held.argument for key, held in promises.items() if held.stated}
    is_plain = (
        not read.rules
        and not any(each.promises for each in ends)
        and stated.get("ordered", ends) in ((ends[0], "<", ends[1]), (ends[0], "<=", ends[1]), ends)
        and stated.get("distinct", True) in (tuple(ends), True)
        and ends[1].low.wide <= first + 1
        and any(offset(each)[0] == offset(vertices)[0] for each in ends[0].high.formulas)
    )
    is_small = all(name.value.high.wide <= _MOST_VERTICES for name in names_in(vertices))
    if is_plain and is_small and operators_in(vertices) <= {"+", "-"} and (is_spoken_of or former):
        make_graph(read, Count.of_formula(vertices), int(first), is_directed)
    else:
        promises.pop("no_repeats", None)


def keep_rooted(read: Read) -> None:
    """Promise that a tree's edges lead away from its first vertex, if they do in every sample."""
    if is_tree(read) and holds(read, "reachable"):
        read.subject.promises.setdefault("reachable", Held(firm=True))


def bound_edges(read: Read) -> None:
    """Bound the number of edges: a connected graph has at least a tree's, and a simple one at most one a pair."""
    if not read.vertices:
        return
    length, promises = read.lengths[0], read.subject.promises
    if length.formula != "{}" or length.variables[0] in read.vertices.variables:
        return
    edges, vertices = length.variables[0], read.vertices.as_formula()
    if not all(value in each.known for each in edges.observed for value in read.vertices.variables):
        return
    fewest = plus(vertices, -1)
    stated = {key for key, held in promises.items() if held.stated}
    if "connected" in stated and edges.low.is_known and fewest not in edges.low.formulas:
        edges.low.formulas.append(fewest)
    if edges.high.stated and {"no_loops", "no_repeats"} <= stated:
        pairs: Formula = call("*", vertices, fewest)
        if promises["no_repeats"].argument != "directed":
            pairs = Operation("//", (pairs, 2))
        if pairs not in edges.high.formulas:
            edges.high.formulas.append(pairs)
