"""Promises that drawing would almost never meet."""

import pytest

from gridproof.catalogue import load_problem
from tests.helpers import EXAMPLES, described, drawn, shrunk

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


def test_a_promise_is_met_at_the_largest_size():
    a, k = drawn(described(*SUM), -1, 1)[0].arguments
    assert len(a) > 100_000 and sum(a) == k


def test_the_solver_keeps_an_array_sorted_and_distinct():
    line = 'inp.ints("a", n, 1, 10**9, order="ascending", distinct=True, such_that=lambda a: sum(a) == k), k'
    tests = [test.arguments for test in drawn(described(*START, line), 0, 15)]
    assert len(tests) == 15 and all(a == sorted(set(a)) and sum(a) == k for a, k in tests)


def test_a_promise_about_sizes():
    lines = ['n, m = inp.int("n", 1, 900), inp.int("m", 1, 900)', "inp.require(n * m <= 1000 and n % 7 == 3)"]
    tests = drawn(described(*lines, 'inp.grid("g", n, m, "ab")'), -1, 6)
    assert len(tests) == 6 and all(t.size <= 1002 and t.lengths["n"] % 7 == 3 for t in tests)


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
