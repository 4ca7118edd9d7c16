import pytest

from gridproof.search.evidence import ENOUGH_TESTS, Evidence
from tests.helpers import Run, described


@pytest.mark.parametrize(
    ("evidence", "has_generator", "cause"),
    [
        (Evidence({1}, True, draws=90, rejected=89), False, "the promises rejected 89 of 90 random inputs"),
        (Evidence({1}, True, draws=90), True, "the generator prints the same few inputs"),
        (Evidence({1, 2}, True, draws=2), False, "only 2 different inputs, since the runs were too slow"),
        (Evidence(set(range(ENOUGH_TESTS)), False), False, "every output was empty"),
    ],
)
def test_too_little_evidence_has_its_cause(evidence, has_generator, cause):
    assert cause in evidence.shortfall("", has_generator, 12)


def test_enough_tests_or_all_that_there_are_make_a_pass():
    assert not Evidence(set(range(ENOUGH_TESTS)), True).shortfall("", False, 12)
    assert not Evidence({1, 2, 3}, True, draws=90).shortfall("", False, 12)


@pytest.mark.parametrize(("low", "high"), [(1, 3), (-2, 0)])
def test_the_headline_counts_an_input_once_however_often_it_is_drawn(write, low, high):
    write("p.py", f"def read(inp): return inp.ints('a', 3, {low}, {high})\ndef brute(a): return max(a)")
    run = Run("hunt", "p.py", write("sol.py", "print(max(map(int, input().split())))"), "--jobs", 2, tests=600)
    assert "No counterexample in 27 inputs" in run.out and " repeats)" in run.out


def test_tests_whose_numbers_python_hashes_alike_are_not_taken_for_repeats():
    notation = described("inp.int('x', -2, 2**62)").notation
    assert len({hash(notation.read(str(x))[0]) for x in (-1, -2, 1, 2**61)}) == 4
