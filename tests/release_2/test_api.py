"""What release 2 added to the Python API. Add to these tests, but never loosen one."""

import inspect

import pytest

import gridproof
from tests.collection import ROOT
from tests.helpers import described

STORED = ROOT / "tests" / "stored" / "release_2"
EMPTY = inspect.Parameter.empty
# For each callable: its positional parameters in order, then its keywords, each with its default.
SIGNATURES = {
    "AnyValid": ({"construction": EMPTY}, {}),
    "Lines": ({"count": 1}, {}),
    "Words": ({"count": 1}, {}),
    "Numbers": ({"count": EMPTY, "low": 0, "high": 10**9}, {}),
    "YesNo": ({"construction": EMPTY}, {"yes": "YES", "no": "NO"}),
}
# Calls of `inp` with every argument named, a text that each reads, and what it returns.
READINGS = [
    ("int(name='a', low=1, high=9, such_that=bool)", "7", 7),
    ("decimal(name='a', low=0, high=9, places=1, such_that=None)", "1.5", 1.5),
    ("choice(name='a', options='+-')", "-", "-"),
    ("string(name='a', length=(1, 3), symbols='xy', such_that=None)", "xy", "xy"),
    ("ints(name='a', count=2, low=1, high=9, distinct=True, order='descending', column=True)", "5\n2", [5, 2]),
    ("decimals(name='a', count=2, low=0, high=9, places=1, such_that=None)", "0.5 2.0", [0.5, 2.0]),
    ("permutation(name='a', count=2, first=0, such_that=None)", "1 0", [1, 0]),
    ("rows('a', 1, l=(1, 9), r=(1, 9), ordered='l < r', distinct=True, such_that=None)", "1 2", [(1, 2)]),
    ("intervals(name='a', count=1, low=1, high=9, strict=True, such_that=None)", "1 2", [(1, 2)]),
    ("grid(name='a', rows=1, columns=2, symbols='.S', spaced=True, once='S', such_that=None)", ". S", [".S"]),
    ("int_grid(name='a', rows=1, columns=2, low=0, high=9, such_that=None)", "3 4", [[3, 4]]),
    ("tree(name='a', n=2, weights=(1, 9), first=0, ordered=True, such_that=None)", "0 1 5", [(0, 1, 5)]),
    ("parents(name='a', n=3, first=0, such_that=None)", "0 1", [0, 1]),
    ("binary_tree(name='a', n=1, low=1, high=9, search=True, distinct=True, such_that=None)", "4", [4]),
    ("graph(name='a', n=2, m=1, weights=None, first=1, connected=True, ordered=True, loops=False)", "1 2", [(1, 2)]),
    ("graph('a', 2, 1, parallel=True, directed=True, acyclic=True, such_that=None)", "2 1", [(2, 1)]),
]


@pytest.mark.parametrize("name", SIGNATURES)
def test_arguments_keep_their_names_places_and_defaults(name):
    positional, keywords = SIGNATURES[name]
    defaults = {key: each.default for key, each in inspect.signature(getattr(gridproof, name)).parameters.items()}
    assert list(defaults.items())[: len(positional)] == list(positional.items())
    assert keywords.items() <= defaults.items() and name in gridproof.__all__


@pytest.mark.parametrize(("call", "text", "value"), READINGS, ids=[call.partition("(")[0] for call, _, _ in READINGS])
def test_each_method_of_inp_reads_the_same_value(call, text, value):
    [test] = described(f"inp.{call}").notation.read(text)
    assert test.arguments == (value,)


def test_line_ends_and_promises_are_written_as_before():
    lines = "n = inp.int('n', 1, 9)", "inp.blank_line()", "m = inp.int('m', 1, 9)", "inp.require(n < m, promise='less')"
    notation = described(*lines, "n, m").notation
    assert notation.write(notation.read("1 2")) == "1\n\n2\n"
    with pytest.raises(gridproof.InputError, match="less"):
        notation.read("2 1")


def test_a_finding_on_a_described_input():
    finding = gridproof.hunt(STORED / "doubling.py", lambda n: n * n, seed=0, jobs=1).finding
    assert (finding.verdict, finding.input, finding.oracle, finding.tests) == ("WA", "1\n", "brute", (finding.test,))
    assert (finding.test.values, finding.test.arguments) == ({"n": 1}, (1,))


def test_oracles_that_disagree_raise_an_error_of_their_own(write):
    path = write("p.py", (STORED / "doubling.py").read_text() + "def fast(n): return 0")
    with pytest.raises(gridproof.Disagreement) as raised:
        gridproof.hunt(path, lambda n: 0, jobs=1)
    assert isinstance(raised.value, gridproof.GridproofError)


def test_a_conflict_in_a_described_input_is_explained():
    explanation = gridproof.explain(STORED / "halves.py", "7")
    assert explanation.feasible is False and "the answer is n" in explanation.steps[0].text
