"""Each kind of value, against a check of its own that shares no code with the product."""

from itertools import pairwise
from random import Random

import pytest

from gridproof.inputs.draws import HARD_CASES
from gridproof.inputs.tests import BulkTest
from gridproof.inputs.validity import strictly_valid_tests
from tests.helpers import described, drawn

N, LINE = 'n = inp.int("n", 1, 300)', "inp.newline()"
NM = 'n, m = inp.int("n", 2, 40), inp.int("m", 1, 60)'


def within(values, low, high):
    return all(type(value) is int and low <= value <= high for value in values)


def pieces(n, edges, first=1):
    groups = [{vertex} for vertex in range(first, first + n)]
    for u, v, *_ in edges:
        joined = [group for group in groups if {u, v} & group]
        groups = [group for group in groups if group not in joined] + [set().union(*joined)]
    return len(groups)


def is_simple(n, edges):
    return len({frozenset(e[:2]) for e in edges if e[0] != e[1] and within(e[:2], 1, n)}) == len(edges)


def is_acyclic(edges):
    while edges:
        before, edges = edges, [edge for edge in edges if edge[0] in {v for _, v in edges}]
        if edges == before:
            return False
    return True


def are_queries(n, queries):
    return all(1 <= q[1] <= q[2] <= n if q[0] == "?" else q[0] == "+" and 1 <= q[1] <= n for q in queries)


KINDS = {
    "huge": (['inp.int("x", -10**30, 10**30)'], lambda x: abs(x) <= 10**30),
    "decimal": (['inp.decimal("x", -0.5, 2.25, 3)'], lambda x: -0.5 <= x <= 2.25 and round(x, 3) == x),
    "decimals": ([N, 'inp.decimals("x", n, 0, 1, 2)'], lambda x: all(0 <= v <= 1 and round(v, 2) == v for v in x)),
    "dependent": ([N, 'n, inp.int("k", n, 2 * n)'], lambda n, k: n <= k <= 2 * n),
    "string": (['inp.string("s", (1, 300), "abc")'], lambda s: 1 <= len(s) <= 300 and set(s) <= set("abc")),
    "counted-string": ([N, LINE, 'n, inp.string("s", n)'], lambda n, s: len(s) == n and s.islower()),
    "empty-array": (['n = inp.int("n", 0, 300)', LINE, 'inp.ints("a", n, -5, 5)'], lambda a: within(a, -5, 5)),
    "odd-length": (
        [N, LINE, 'n, inp.ints("a", 4 * n - 1, 1, n)'],
        lambda n, a: len(a) == 4 * n - 1 and within(a, 1, n),
    ),
    "column": ([N, 'inp.ints("a", n, 1, 9, column=True)'], lambda a: within(a, 1, 9)),
    "permutation": ([N, LINE, 'inp.permutation("p", n)'], lambda p: sorted(p) == list(range(1, len(p) + 1))),
    "distinct": ([N, LINE, 'inp.ints("a", n, 1, 400, distinct=True)'], lambda a: len(set(a)) == len(a)),
    "sorted": ([N, LINE, 'inp.ints("a", n, 0, 10**18, order="descending")'], lambda a: a[::-1] == sorted(a)),
    "strictly-sorted": (
        [N, LINE, 'inp.ints("a", n, -10**9, 10**9, order="ascending", distinct=True)'],
        lambda a: all(x < y for x, y in pairwise(a)),
    ),
    "rows": (
        [N, 'inp.rows("r", n, w=(1, 30), v=(-20, 20), distinct=True)'],
        lambda rows: len(set(rows)) == len(rows) and all(1 <= w <= 30 and abs(v) <= 20 for w, v in rows),
    ),
    "intervals": (
        [N, 'inp.intervals("i", n, 1, 10**9, strict=True)'],
        lambda i: all(1 <= a < b <= 10**9 for a, b in i),
    ),
    "grid": (
        [NM, 'inp.grid("g", n, m, ".#", once="AB")'],
        lambda g: sorted("".join(g).replace(".", "").replace("#", "")) == ["A", "B"] and len(set(map(len, g))) == 1,
    ),
    "spaced-grid": ([NM, 'inp.grid("g", n, m, "abcd", spaced=True)'], lambda g: set("".join(g)) <= set("abcd")),
    "int-grid": (
        [NM, 'n, inp.int_grid("g", n, m, 0, 200)'],
        lambda n, g: len(g) == n and all(within(r, 0, 200) for r in g),
    ),
    "tree": (
        [N, 'n, inp.tree("e", n, first=0, weights=(1, 9))'],
        lambda n, e: len(e) == n - 1 and pieces(n, e, 0) == 1,
    ),
    "parents": ([N, LINE, 'inp.parents("p", n)'], lambda p: all(1 <= up < v for v, up in enumerate(p, 2))),
    "graph": ([NM, 'n, inp.graph("e", n, m, ordered=True)'], lambda n, e: is_simple(n, e) and all(u < v for u, v in e)),
    "connected": ([NM, 'n, inp.graph("e", n, m, connected=True)'], lambda n, e: is_simple(n, e) and pieces(n, e) == 1),
    "acyclic": ([NM, 'n, inp.graph("e", n, m, acyclic=True)'], lambda n, e: is_simple(n, e) and is_acyclic(e)),
    "multigraph": (
        [NM, 'n, inp.graph("e", n, m, loops=True, parallel=True, weights=(-3, 3))'],
        lambda n, edges: all(within(e[:2], 1, n) and abs(e[2]) <= 3 for e in edges),
    ),
    "queries": (
        [
            'n, q, queries = inp.int("n", 1, 10**9), inp.int("q", 1, 300), []',
            "for _ in range(q):",
            "    inp.newline()",
            '    kind, i = inp.choice("kind", "+?"), inp.int("i", 1, n)',
            '    queries.append((kind, i, inp.int("j", i, n)) if kind == "?" else (kind, i))',
            "n, queries",
        ],
        are_queries,
    ),
    "ragged": (
        ['n = inp.int("n", 1, 30)', '[inp.newline() or inp.ints("a", inp.int("k", 0, 20), 1, 9) for _ in range(n)]'],
        lambda rows: all(len(row) <= 20 and within(row, 1, 9) for row in rows),
    ),
}


@pytest.mark.parametrize("name", KINDS)
def test_all_that_is_made_is_valid_repeatable_and_read_back(name):
    lines, holds = KINDS[name]
    problem, rng = described(*lines), Random(0)
    inputs = problem.inputs
    medium, large = drawn(problem, 0, 60), drawn(problem, -1, HARD_CASES + 6)
    small = [test for number in range(4) if (group := inputs.small(16, None).group(number)) for test in group.tests]
    neighbours = [other for test in medium for _ in range(3) if (other := inputs.mutator.neighbour(rng, test))]
    assert len(medium) == 60 and len(large) >= 8  # A hard case may have no room.
    assert small and len(set(neighbours) - set(medium)) > 10
    assert medium == drawn(problem, 0, 60) != drawn(problem, 0, 60, "another seed")
    assert inputs.extent(None)[:1] in [inputs.extent(test)[:1] for test in large]
    for test in {*small, *medium, *large, *neighbours}:
        assert holds(*test.arguments), test.text
        assert strictly_valid_tests(problem, test.text) == [test]


@pytest.mark.parametrize("name", KINDS)
def test_shrinking_offers_only_valid_tests_and_reaches_the_least_size(name):
    lines, holds = KINDS[name]
    problem = described(*lines)
    inputs, offered = problem.inputs, []
    for start in drawn(problem, 0, 6):
        inputs.shrinker(
            start, lambda test: offered.append(test) or len(offered) % 3 == 0, float("inf"), False
        ).descend()
    assert all(holds(*test.arguments) and strictly_valid_tests(problem, test.text) for test in offered)
    inputs.shrinker(drawn(problem, -1, 1)[0], lambda test: not offered.append(test), float("inf"), False).descend()
    smallest = next(tests[0] for number in range(9) if (tests := inputs.small(16, None).group(number).tests))
    assert offered[-1].size == smallest.size


def test_sizes_are_told_from_values_and_from_the_types_of_queries():
    assert described(*KINDS["queries"][0]).inputs.size_names == ["q"]
    assert described(*KINDS["ragged"][0]).inputs.size_names == ["n", "k"]
    assert described(*KINDS["graph"][0]).inputs.size_names == ["n", "m"]
    assert described(*KINDS["dependent"][0]).inputs.size_names == []


def test_an_array_s_hard_cases_occur_at_the_largest_size():
    arrays = [test.arguments[0] for test in drawn(described(N, 'inp.ints("a", n, -10**9, 10**9)'), -1, 19)]
    arrays = [a for a in arrays if len(a) == 300]
    assert [10**9] * 300 in arrays and [-(10**9)] * 300 in arrays
    assert any(1 < len(set(a)) <= 4 for a in arrays)
    assert any(len(set(a)) == 300 and a == sorted(a) for a in arrays)
    assert any(len(set(a)) == 300 and a[::-1] == sorted(a) for a in arrays)


def test_paths_stars_and_caterpillars_occur_at_the_largest_size():
    trees = [test.arguments[0] for test in drawn(described(N, 'inp.tree("e", n)'), -1, 19)]
    ends = [[vertex for edge in tree for vertex in edge] for tree in trees if len(tree) == 299]
    degrees = [sorted(map(each.count, set(each))) for each in ends]
    assert {2, 299} <= {each[-1] for each in degrees} and any(
        each[-1] == 3 and each.count(1) >= 150 for each in degrees
    )


def test_mazes_and_spirals_occur_at_the_largest_size():
    draw = described(*KINDS["grid"][0]).inputs.sources()[-1].draw
    assert {"maze", "spiral", "snake"} <= {
        label for label, test in filter(None, (draw("s", k) for k in range(28))) if test.size > 2400
    }


@pytest.mark.parametrize(
    ("lines", "level", "count"),
    [
        ([N, 'inp.ints("a", n, 1, 10**9)'], 3, 3 + 9 + 27),
        ([N, 'inp.permutation("p", n)'], 4, 1 + 2 + 6 + 24),
        ([N, 'inp.tree("e", n)'], 3, 1 + 2 + 3 * 2 * 4),
        (['inp.int("x", -9, 9)'], 2, 5),
    ],
)
def test_a_level_holds_every_small_test_once(lines, level, count):
    listing, tests = described(*lines).inputs.small(7, None), []
    for group in map(listing.group, range(100)):
        tests += group.tests
        if group.completes == level:
            break
    assert len(set(tests)) == len(tests) == count


def test_queries_that_are_drawn_in_bulk_read_back_as_the_same_values():
    forms = "{1: {'l': (1, n), 'r': ('l', n), 'x': (-5, 5)}, 'ask': {'i': (1, n)}, '%': {}}"
    problem = described(f"inp.queries('type', 3000, (lambda n: {forms})(inp.int('n', 1, 500)))")
    source = problem.inputs.sources()[-1]
    tests = [drawn[1] for number in range(source.lap + 2) if (drawn := source.draw("0", number))]
    assert len(tests) > 10 and all(isinstance(test, BulkTest) for test in tests)
    for test in tests[::3]:
        [again] = problem.notation.read(test.text)
        assert (again.text, again.arguments, again.record) == (test.text, test.arguments, test.record)
        assert again.size == test.size
