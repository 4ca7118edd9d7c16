"""From what was observed of a value to a `Read`, with every invariant that all the samples keep."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby, pairwise
from typing import Any

from gridproof.inputs.described.kinds.graphs import Graph, Traits
from gridproof.inputs.described.kinds.kind import Impossible
from gridproof.inputs.guessing.counts import Count, counts
from gridproof.inputs.guessing.parts import Read
from gridproof.inputs.guessing.values import End, Observed, Value


def length_of(observed: Sequence[tuple[Observed, int]], earlier: Sequence[Value], most_surprise: float) -> Count | None:
    """A formula that gives each of these lengths. A variable that is not yet a size is preferred."""
    variables = sorted((value for value in earlier if value.is_integer), key=lambda value: value.is_size)
    fitting = (each for each in counts(variables) if each.surprise <= most_surprise)
    return (
        next((each for each in fitting if all(each.of(seen.known) == n for seen, n in observed)), None)
        if observed
        else None
    )


def sized(*lengths: Count) -> Sequence[Count]:
    for value in (value for length in lengths for value in length.variables):
        value.as_size()
    return lengths


def word_length(value: Value, earlier: Sequence[Value]) -> Count | None:
    lengths = [(each, len(word)) for each in value.observed for word in each.words]
    longest = max((length for _, length in lengths), default=0)
    if value.looks_numeric():  # A number's digits often match a small value by chance.
        return length_of(lengths, earlier, 0) if longest > 2 or (longest == 2 and len(lengths) > 3) else None
    return length_of(lengths, earlier, 1.2 if len({n for _, n in lengths}) > 1 else 0) if longest > 1 else None


def scalar(value: Value, earlier: Sequence[Value], beside: Value | None = None) -> Read:
    """`beside` is the value before it on its line."""
    length, distinct = word_length(value, earlier), sorted(set(value.words))
    if length is None and value.looks_numeric():
        number(value, earlier, beside)
        return Read("decimal" if value.places else "int", value)
    if length is None and max(map(len, distinct)) > 1 and 4 <= 2 * len(distinct) <= min(len(value.words), 8):
        value.options = distinct
        return Read("choice", value)
    return word(value, length)


def word(value: Value, length: Count | None, default_symbols: str = "abc") -> Read:
    value.as_word(default_symbols)
    lengths = [len(each) for each in value.words]
    if length is None and len(set(lengths)) == 1 and (lengths[0] == 1 or len(lengths) > 3):
        length = Count(str(lengths[0]))
    if length is None:
        value.length = size([each._replace(words=[str(len(w)) for w in each.words]) for each in value.observed])
    return Read("string", value, sized(length) if length else ())


def size(observed: list[Observed]) -> Value:
    value = Value(observed, alone=True, high=End(5, 5))
    value.as_number()
    value.as_size()
    return value


def number(value: Value, earlier: Sequence[Value], beside: Value | None = None) -> None:
    value.as_number()
    if value.places or not value.words:
        return
    ceilings, floors = [], []
    for other in (other for other in earlier if other.is_integer):
        pairs = [(number, known[other]) for known, number in value.numbers() if other in known]
        if len(pairs) < len(value.words) or value.high.seen == value.high.wide <= 3:
            continue
        gaps = [number - bound for number, bound in pairs]
        if not other.is_size and (len(gaps) < 2 or not any(gaps)):
            continue  # Of any two numbers, one is the greater.
        # Any small number is below any large one, so only a size or a close neighbour counts as a bound.
        close = any(0 < abs(number) <= 2 * bound <= 4 * abs(number) for number, bound in pairs)
        pair = other is beside and not (other.is_size or value.is_size)
        if (
            max(gaps) <= 0
            and value.low.seen >= 0
            and ((other.is_size and not value.is_size) or (close and not pair and len(pairs) > 2))
        ):
            ceilings.append((max(gaps), other.is_size, other))
        elif max(gaps) <= 0 and pair and (len(pairs) > 2 or close):
            ceilings.append((max(gaps), False, other))
        elif (
            min(gaps) >= 0
            and value.alone == other.alone
            and (pair or (value.is_size and not other.is_size and other is beside))
        ):
            floors.append((-min(gaps), other))
    if ceilings:
        gap, _, value.high.tie = max(ceilings, key=lambda each: (each[1], each[0]))
        value.high.offset = max(gap, -1)
        keeps_gap = value.low.seen == 0 or (not value.high.tie.is_size and len(value.words) > 2)
        value.high.wide_offset = value.high.offset if keeps_gap else 0
    if floors:
        gap, value.low.tie = max(floors, key=lambda each: each[0])
        value.low.offset = min(-gap, 1)
        value.low.wide_offset = 0 if value.is_size else value.low.offset
        value.high.wide = max(value.high.wide, 0 if value.is_size else value.low.tie.high.wide)


def array(value: Value, length: Count, earlier: Sequence[Value], column: bool = False) -> Read:
    sized(length)
    number(value, earlier)
    if value.places:
        return Read("decimals", value, [length])
    read = Read("ints", value, [length], options={"column": True} if column else {})
    rows = [list(map(int, each.words)) for each in value.observed]
    longest = max(map(len, rows), default=0)
    are_parents = all(1 <= parent <= child for row in rows for child, parent in enumerate(row, 1))
    if are_parents and length.formula == "{} - 1" and longest > 2 and not column and value.high.seen > 1:
        return Read("parents", value, [Count("{}", length.variables)])
    if longest > 1 and sum(map(len, rows)) > 2 and all(len(set(row)) == len(row) for row in rows):
        read.invariants["distinct"] = True
        value.high.wide = max(value.high.wide, value.high.seen) if value.high.wide < 100 else max(value.high.wide, 1000)
    steps = [after - before for row in rows for before, after in pairwise(row) if after != before]
    if len(steps) > 1 and (min(steps) > 0 or max(steps) < 0):
        read.invariants["order"] = "ascending" if steps[0] > 0 else "descending"
    if len(read.invariants) == 2 and all(not row or max(row) - min(row) == len(row) - 1 for row in rows):
        value.high.tie = None  # 1 2 3 4 5 is the usual example of any array, and would be the only one left.
    return read


def grid(value: Value, rows: Count, columns: Count, spaced: bool = False, default_symbols: str = "abc") -> Read:
    value.as_word(default_symbols)
    read = Read("grid", value, sized(rows, columns), options={"spaced": True} if spaced else {})
    tests = [
        Counter("".join(w for each in group for w in each.words))
        for _, group in groupby(value.observed, lambda o: o.test)
    ]
    once = "".join(
        symbol for symbol in value.symbols if all(test[symbol] == 1 for test in tests) and symbol not in ".#01"
    )
    if once and tests and len(once) < len(value.symbols) <= 6 and not value.more_symbols:
        read.options["once"] = once
    return read


def int_grid(value: Value, rows: Count, columns: Count) -> Read:
    number(value, [])
    return Read("int_grid", value, sized(rows, columns))


def table(
    subject: Value, columns: Sequence[Value], length: Count, earlier: Sequence[Value], listed: set[Value]
) -> Read:
    """Rows of integers. `listed` are the sizes of earlier arrays, whose positions are not vertices."""
    sized(length)
    groups = [[list(group) for _, group in groupby(column.observed, lambda each: each.test)] for column in columns]
    tests = [
        (parts[0][0].known, [tuple(int(each.words[0]) for each in row) for row in zip(*parts, strict=True)])
        for parts in zip(*groups, strict=True)
    ]
    rows = [row for _, some in tests for row in some]
    in_order = all(row[0] <= row[1] for row in rows) if len(columns) > 1 else False
    for vertices in (value for value in earlier if value.is_integer and rows and len(columns) in (2, 3)):
        is_tree = length == Count("{} - 1", (vertices,))
        if not is_tree and (vertices in length.variables or (in_order and vertices in listed)):
            continue
        if read := _graph(
            subject, columns, length, vertices, [(known.get(vertices, 0), some) for known, some in tests]
        ):
            return read
    for column in columns:
        number(
            column, [value for value in earlier if value not in length.variables or value in listed or len(rows) > 4]
        )
    read = Read("rows", subject, [length], columns)
    for index in range(len(columns) - 1 if len(rows) > 1 else 0):
        gaps = [row[index + 1] - row[index] for row in rows]
        first, second = columns[index : index + 2]
        if min(gaps) >= 0 and first.high.seen >= min(second.low.seen, 3) and first.high.wide > 3:
            read.invariants["ordered"] = (first, "<" if min(gaps) else "<=", second)
            first.high.wide = second.high.wide
            break
    if len(rows) > 2 and all(len(set(some)) == len(some) for _, some in tests):
        read.invariants["distinct"] = True
    return read


def _graph(
    subject: Value,
    columns: Sequence[Value],
    length: Count,
    vertices: Value,
    tests: Sequence[tuple[int, list[tuple[int, ...]]]],
) -> Read | None:
    first = int(all(min(edge[:2]) > 0 for _, edges in tests for edge in edges))

    def holds(**traits: Any) -> bool:
        try:
            graphs = [(Graph(n, len(edges), Traits(first)._replace(**traits)), edges) for n, edges in tests]
        except Impossible:
            return False
        return not any(graph.objection(tuple(v for edge in edges for v in edge[:2])) for graph, edges in graphs)

    used = max(max(edge[:2]) for _, edges in tests for edge in edges)
    if max(n for n, _ in tests) > max(3 * used, 10) or not holds(parallel=True):
        return None
    vertices.as_size()
    for column in columns:
        number(column, [])
    options: dict[str, object] = {} if first else {"first": 0}
    ordered: dict[str, object] = {"ordered": True} if holds(parallel=True, ordered=True) else {}
    size_of = Count("{}", (vertices,))
    if length == Count("{} - 1", (vertices,)) and holds(connected=True):
        return Read("tree", subject, [size_of], columns, options, ordered)
    if not holds():
        options["directed" if holds(directed=True) else "parallel"] = True
    read = Read("graph", subject, [size_of, length], columns, options, ordered)
    if not ordered and holds(parallel=True, directed=True, acyclic=True):
        read.invariants["acyclic"] = True
    if holds(parallel=True, connected=True) and len(tests) == len({each.test for each in vertices.observed}):
        read.invariants["connected"] = True
    for count in length.variables:  # The graph itself says how many edges it can have.
        count.low.tie = count.high.tie = None
    return read
