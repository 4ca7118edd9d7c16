"""Promises that drawing would almost never meet."""

import math
from contextlib import nullcontext
from random import Random

import pytest

from gridproof.core.errors import InvalidInput
from gridproof.inputs.amendments import Room
from gridproof.inputs.described import Described
from gridproof.inputs.description import Description, Replay
from gridproof.inputs.draws import Drawing, up_to
from gridproof.inputs.notation import DescribedNotation
from gridproof.inputs.promises import PROMISES
from gridproof.problems import load_problem
from tests.helpers import EXAMPLES, described, drawn, problem_from, shrunk

START = ['n, k = inp.int("n", 2, 200_000), inp.int("k", 10**6, 10**9)', "inp.newline()"]
SUM = [*START, 'inp.ints("a", n, 1, 10**9, such_that=lambda a: sum(a) == k), k']


@pytest.mark.parametrize(
    "promise",
    [
        "sum(a) == k",
        "sum(a) % 999_983 == 7",
        "any(a[i] + a[j] == k for i in range(len(a)) for j in range(i))",
        "a[0] > 5 and max(a) - min(a) == 123_456",
        "a[0] * a[1] == k",
    ],
)
def test_plain_python_is_solved_for(promise):
    problem = described(*START, f'inp.ints("a", n, 1, 10**9, such_that=lambda a: {promise}), k')
    tests = drawn(problem, 0, 20)
    assert len(set(tests)) >= 18 and max(test.size for test in tests) > 7
    assert all(eval(promise, dict(zip("ak", test.arguments, strict=True))) for test in tests)
    assert tests[:5] == drawn(problem, 0, 5)


def test_a_list_that_fills_its_range_still_avoids_a_value():
    items = [*range(-50, 51)] * 3
    mended = PROMISES["avoiding"].mend(items, Room(-50, 50, {0, 7}))
    assert set(mended) == set(items) - {0, 7} and sum(old != new for old, new in zip(items, mended, strict=True)) == 6


def test_a_promise_is_met_at_the_largest_size():
    a, k = drawn(described(*SUM), -1, 1)[0].arguments
    assert len(a) > 100_000 and sum(a) == k


def test_the_solver_keeps_an_array_sorted_and_distinct():
    line = 'inp.ints("a", n, 1, 10**9, order="ascending", distinct=True, such_that=lambda a: sum(a) == k), k'
    tests = [test.arguments for test in drawn(described(*START, line), 0, 15)]
    assert len(tests) == 15 and all(a == sorted(set(a)) and sum(a) == k for a, k in tests)


def test_a_promise_about_sizes():
    lines = ['n, m = inp.int("n", 1, 900), inp.int("m", 1, 900)', "inp.require(n * m <= 1000 and n % 7 == 3)"]
    tests = drawn(described(*lines, 'inp.grid("g", n, m, "ab")'), -1, 14)
    assert len(tests) >= 4 and all(t.size <= 1002 and t.lengths["n"] % 7 == 3 for t in tests)


def test_shrinking_keeps_the_promise():
    problem = described('n, k = inp.int("n", 1, 99), inp.int("k", 1, 10**9)', *SUM[1:])
    assert shrunk(problem, "4 7000021  7 7000000 5 9", lambda a, k: len(a) > 1 and max(a) >= 50) in (
        "2 51\n50 1\n",
        "2 51\n1 50\n",
    )


def test_the_rules_make_inputs_that_have_an_answer():
    tests = [test.arguments for test in drawn(load_problem(str(EXAMPLES / "subset" / "problem.py")), 0, 30)]
    for a, k in tests:
        assert k in {sum(value for place, value in enumerate(a) if bits >> place & 1) for bits in range(2 ** len(a))}
    assert len(tests) == 30 and any(k > 10**6 and k not in a for a, k in tests)


def test_a_promise_that_cannot_be_met_gives_no_test():
    assert drawn(described('inp.int("x", 1, 10**9, such_that=lambda x: x < 0)'), 0, 2) == []


MENDED = {
    "ints": {
        **dict.fromkeys(["prime", "even", "odd", "power_of_two", "rotated", "neighbours_differ", "palindrome"], True),
        **dict.fromkeys(["convex", "concave", "mountain", "parent_array", "no_leading_zero"], True),
        **{"multiple_of": 7, "among": [3, 8], "avoiding": [0, 1, 5], "sum_at_most": 40, "sum_is": 40},
        **{"fixed": {2: 9}, "unlike": {0: 0}, "once": [4], "contains": [4, 6], "permutation_of": [7, 1, 1, 5, 9, 2]},
    },
    "int_grid": {"symmetric": True, "diagonal": 0, "distinct": True, "order": "ascending"},
    "string": {"balanced": True, "single_spaced": True, "new_word": {"(((((("}},
}


@pytest.mark.parametrize(("method", "key"), [(method, key) for method in MENDED for key in MENDED[method]])
def test_every_promise_in_the_table_is_made_without_a_solver_and_refused_when_broken(method, key):
    shape = {"ints": (6, -1, 60), "int_grid": (4, 4, 0, 60), "string": (6, "()" + " " * (key == "single_spaced"))}[
        method
    ]
    promised = Description(lambda inp: getattr(inp, method)("a", *shape, **{key: MENDED[method][key]}), nullcontext)
    free = Description(lambda inp: getattr(inp, method)("a", *shape), nullcontext)
    tests = [free.run(Drawing({}, up_to(5), Random(seed))) for seed in range(300)]
    mended = [promised.run(Replay(test.record)) for test in tests]
    assert mended != tests and all(promised.run(Replay(test.record)) == test for test in mended)
    broken = next(test for test, kept in zip(tests, mended, strict=True) if test != kept)
    with pytest.raises(
        InvalidInput, match="breaks the promise" if " " not in broken.text or method != "string" else "a"
    ):
        DescribedNotation(promised).read(broken.text)


def test_the_table_has_no_promise_that_is_not_tried():
    assert {key for key, each in PROMISES.items() if each.mend} - {key for keys in MENDED.values() for key in keys} == {
        "reachable"  # test_statements.py draws such graphs.
    }


@pytest.mark.parametrize(("end", "text"), [("0 0", "3 4\n0 1\n0 0\n"), ("", "3 4\n0 1\n")])
def test_a_loop_with_an_end_is_read_written_and_shrunk(end, text):
    description = Description(
        lambda inp: [(inp.int("a", 0, 4), inp.int("b", 0, 4)) for _ in inp.until("pairs", 1, 9, end)], nullcontext
    )
    notation, inputs, failing = DescribedNotation(description), Described(description), []
    [test] = notation.read(text)
    assert (test.arguments, test.text) == (([(3, 4), (0, 1)],), text)
    made = [inputs.sources()[0].draw("seed", number)[1] for number in range(100)]
    assert all(notation.read(each.text) == [each] for each in made)
    shrinker = inputs.shrinker(test, lambda each: "4" in each.text and not failing.append(each), math.inf, False)
    shrinker.descend()
    assert failing[-1].arguments == ([(0, 4)],)


def test_the_solver_keeps_a_promise_about_bits():
    line = 'inp.ints("a", 3, 0, 2**30, such_that=lambda a: a[0] ^ a[1] ^ a[2] == 0x2BAD_CAFE)'
    tests = [test.arguments[0] for test in drawn(described(line), 0, 4)]
    assert len(tests) == 4 and all(x ^ y ^ z == 0x2BAD_CAFE for x, y, z in tests)


def test_the_solver_keeps_a_promise_about_a_string():
    line = 'inp.string("s", 12, such_that=lambda s: "needle" in s and s.count("z") == 3)'
    tests = [test.arguments[0] for test in drawn(described(line), 0, 6)]
    assert len(tests) == 6 and all("needle" in s and s.count("z") == 3 for s in tests)


def test_numbers_are_mended_beside_a_string_that_the_solver_cannot_follow():
    lines = ['s = inp.string("s", 5)', 'vowels = sum(c in "aeiou" for c in s)']
    tests = drawn(described(*lines, 's, inp.int("x", 0, 10**9, such_that=lambda x: x % 99991 == 70 + vowels)'), 0, 6)
    assert len(tests) == 6 and all(
        x % 99991 == 70 + sum(map(s.count, "aeiou")) for s, x in (t.arguments for t in tests)
    )


@pytest.mark.parametrize(("method", "key"), [(method, key) for method in MENDED for key in MENDED[method]])
def test_a_value_with_any_named_promise_is_shrunk_beside_a_promise_that_needs_the_solver(method, key):
    shape = {"ints": (6, -1, 6000), "int_grid": (4, 4, 0, 60), "string": (6, "()")}
    value = f"inp.{method}('a', *{shape[method]}, {key}={MENDED[method][key]!r})"
    problem = described(f"{value}, inp.ints('b', 2, 0, 99, such_that=lambda b: b[0] > b[1])")
    start = drawn(problem, 0, 1)[0].text.rsplit(maxsplit=2)[0]
    assert shrunk(problem, f"{start} 90 40", lambda a, b: True).split()[-2:] == ["1", "0"]


def test_different_primes_are_shrunk():
    lines = "p, q = (inp.int(name, 2, 10**9, prime=True) for name in 'pq')", "inp.require(p > q)", "p, q"
    assert shrunk(described(*lines), "999999937 104729", lambda p, q: q > 50) == "59 53\n"


@pytest.mark.parametrize(
    ("promise", "legal"),
    [("among=[3, 40, 700]", "(3, 40, 700)"), ("even=True", "range(0, 999, 2)"), ("multiple_of=7", "range(0, 999, 7)")],
)
def test_read_never_gets_a_number_that_breaks_a_named_promise(promise, legal):
    lines = f"n = inp.int('n', 1, 998, {promise})", f"if n not in {legal}: raise KeyboardInterrupt", "inp.newline()"
    problem = described(*lines, "[inp.int('x', 0, 9) for _ in range(n)]")
    assert problem.inputs.size_names == ["n"] and drawn(problem, 0, 20) and drawn(problem, -1, 2)
    least = min(n for n in eval(legal) if n)
    start = next(test for test in drawn(problem, -1, 9) if test.size > 30 and "9" in test.text.split()[1:])
    assert sorted(shrunk(problem, start.text, lambda a: 9 in a).split()[1:]) == ["0"] * (least - 1) + ["9"]


def test_read_may_rely_on_a_promise_of_its_own():
    problem = described("d = inp.int('d', 0, 9, such_that=lambda d: d != 0)", "inp.int('x', 0, 100 // d), d")
    assert len(drawn(problem, 0, 20)) == 20


def test_a_family_is_given_only_legal_sizes():
    family = "FAMILIES = {'ones': lambda rng, n: f'{n} ' + '1 ' * n}"  # An illegal test would be an error.
    problem = described("inp.ints('a', inp.int('n', 20, 5000, even=True), 1, 9)", more=family)
    made = [source.draw("seed", number) for source in problem.inputs.sources() for number in range(1, 60, 3)]
    sizes = {test.lengths["n"] for label, test in filter(None, made) if label == "ones"}
    assert (min(sizes), max(sizes)) == (20, 5000)


def test_a_family_of_boards_is_given_only_legal_shapes():
    problem = problem_from(
        """
        SYMBOLS, MAX_SIZE, MIN_SIZE = ".#", (40, 30), (11, 12)
        def blank(rng, rows, columns):
            assert 11 <= rows <= 40 and 12 <= columns <= 30
            return ["." * columns] * rows
        FAMILIES = {"blank": blank}
        fast = len
        """
    )
    assert all(drawn(problem, source, 60) for source in range(len(problem.inputs.sources())))


ASKS_FOR_EARLIER = """
class Counting(list):
    passes = 0
    def __iter__(self):
        Counting.passes += len(self) > 300
        return super().__iter__()
    def __contains__(self, value):
        return any(each == value for each in self)

def read(inp):
    added, asked = Counting(), []
    for _ in range(inp.int("q", 1000, 1000)):
        added.append(inp.int("x", 1, 10**9) // 2 * 2 + 2)
        asked.append(inp.int("y", 1, 10**9 + 2, among=added))
    return added[:], asked, Counting.passes
"""


def test_a_long_list_of_options_is_not_gone_through_on_every_turn():
    problem = problem_from(ASKS_FOR_EARLIER)
    first, test = drawn(problem, source=-1, count=2)
    added, asked, passes = problem.notation.read(test.text)[0].arguments
    assert all(value in added[: turn + 1] for turn, value in enumerate(asked))
    assert passes == first.arguments[2] and len(set(first.arguments[1])) > 200
    with pytest.raises(InvalidInput, match="is among"):
        problem.notation.read(test.text.rsplit(maxsplit=1)[0] + " 7")
