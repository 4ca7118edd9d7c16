"""Lines with spaces, lists of words, short decimals and hidden answers."""

import pytest

from gridproof.core.errors import InvalidInput
from gridproof.inputs.validity import strictly_valid_tests
from tests.helpers import described, drawn, shrunk

HIDDEN = (
    "a = inp.ints('a', 6, 1, 10**9)",
    "with inp.hidden():",
    "    taken = inp.ints('taken', 6, 0, 1)",
    "inp.plant(sum(value for value, bit in zip(a, taken) if bit))",
    "a, inp.int('target', 0, 10**10)",
)


def values(problem):
    tests = [test for source in (0, 1) for test in drawn(problem, source, 60)]
    assert len(tests) > 40
    for test in tests:
        assert strictly_valid_tests(problem, test.text)[0].arguments == test.arguments
    return [test.arguments for test in tests]


def test_a_line_has_single_spaces():
    problem = described("inp.line('s', (1, 30), 'ab ', single_spaced=True)")
    lines = [line for (line,) in values(problem)]
    assert all(line == " ".join(line.split()) for line in lines) and any(" " in line for line in lines)
    assert shrunk(problem, "abba bab a\n", lambda line: " " in line) == "a a\n"


def test_words_keep_their_total_length():
    problem = described("inp.words('w', inp.int('n', 1, 9), (1, 8), 'abc', total=12, distinct=True)")
    assert all(len("".join(words)) <= 12 and len(set(words)) == len(words) for (words,) in values(problem))
    with pytest.raises(InvalidInput):
        problem.notation.read("2 aaaaaaaa bbbbbbbb")


def test_a_decimal_has_at_most_its_places():
    problem = described("inp.decimal('x', 0, 5, 3, at_most=True)")
    assert values(problem) and strictly_valid_tests(problem, "2.5\n")
    with pytest.raises(InvalidInput):
        strictly_valid_tests(problem, "2.5001\n")


def test_an_input_is_built_from_a_hidden_answer_and_keeps_it_when_shrunk():
    def is_reached(a, target):
        return target in {sum(a[i] for i in range(6) if mask >> i & 1) for mask in range(64)}

    problem = described(*HIDDEN)
    assert all(is_reached(*arguments) for arguments in values(problem))
    *a, target = map(int, shrunk(problem, "10 20 40 80 160 320 70\n", lambda a, target: target > 5).split())
    assert is_reached(a, target)


def test_a_hidden_size_is_the_extent_of_a_test():
    problem = described(
        "with inp.hidden():", "    w = inp.string('w', (4, 900))", "inp.plant(w)", "inp.string('s', (4, 900))"
    )
    assert all(problem.inputs.extent(test)[0] == len(test.arguments[0]) for test in drawn(problem, 1, 10))


def test_a_query_s_bound_may_be_just_above_an_earlier_number():
    problem = described("inp.queries('type', inp.int('q', 1, 5000), {1: {'l': (0, 4), 'r': ('l + 1', 5)}})")
    queries = [query for source in (0, -1) for test in drawn(problem, source, 8) for query in test.arguments[0]]
    assert len(queries) > 5000 and min(right - left for _, left, right in queries) == 1
