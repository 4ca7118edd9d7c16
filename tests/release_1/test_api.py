"""Release 1's Python API, as its docs/api.md listed it. Add to these tests, but never loosen one."""

import dataclasses
import inspect

import pytest

import gridproof
from fast import flip, one_four, regions
from tests.collection import ROOT

EMPTY = inspect.Parameter.empty
SEARCH = {"seed": None, "jobs": None}
LIMITS = {"max_size": None, "time_limit": None}
# For each callable: its positional parameters in order, then its keywords, each with its default.
SIGNATURES = {
    "crosscheck": ({"problem": EMPTY}, {"n": 200, **SEARCH}),
    "hunt": ({"problem": EMPTY, "solution": EMPTY}, {"seconds": 20, **SEARCH, **LIMITS, "shrink_seconds": 20}),
    "assert_passes": ({"problem": EMPTY, "solution": EMPTY}, {"seconds": 2, "seed": 0, "jobs": None, **LIMITS}),
    "explain": ({"problem": EMPTY, "board": EMPTY}, {"seconds": 20, "repair": True, "cell": None}),
    "cells": ({"board": EMPTY, "symbols": None}, {}),
    "neighbours": ({"board": EMPTY, "cell": EMPTY, "diagonal": False}, {}),
    "count": ({"conditions": EMPTY}, {}),
    "SymbolGrid": ({"symbols": EMPTY}, {}),
    "NumberGrid": ({"low": EMPTY, "high": EMPTY}, {}),
    "Number": ({"low": 0, "high": 10**9}, {"best": None}),
    "YesNo": ({"construction": EMPTY}, {}),
}


@pytest.mark.parametrize("name", SIGNATURES)
def test_arguments_keep_their_names_places_and_defaults(name):
    positional, keywords = SIGNATURES[name]
    defaults = {key: each.default for key, each in inspect.signature(getattr(gridproof, name)).parameters.items()}
    assert list(defaults.items())[: len(positional)] == list(positional.items())
    assert keywords.items() <= defaults.items()
    assert EMPTY not in [defaults[key] for key in defaults.keys() - positional.keys()]


def test_a_star_import_gives_every_name():
    names = {}
    exec("from gridproof import *", names)
    classes = "Explanation Finding GridproofError InputError Repair Result Rule Undecided Word"
    assert {*SIGNATURES, *classes.split()} <= names.keys()


def test_the_functions_are_not_hidden_by_packages_of_the_same_name():
    gridproof.explain("flip", ["B"])
    assert all(inspect.isfunction(getattr(gridproof, name)) for name in ("explain", "hunt", "crosscheck"))


def is_frozen(value):
    return dataclasses.is_dataclass(value) and value.__dataclass_params__.frozen


def test_a_result_and_its_finding():
    result = gridproof.hunt("regions", lambda rows: rows, seed=3, max_size=(4, 5))
    finding, ring = result.finding, ("XXX", "XOX", "XXX")
    assert isinstance(result, gridproof.Result) and isinstance(finding, gridproof.Finding)
    assert is_frozen(result) and is_frozen(finding)
    assert (result.verdict, f"{result.verdict}", result.seed, result.undecided) == ("WA", "WA", 3, 0)
    assert (finding.verdict, finding.who, finding.cells) == ("WA", "the function", ((1, 1),))
    assert (finding.board, finding.boards, finding.answer, finding.expected) == (ring, (ring,), ring, (("XXX",) * 3,))
    assert (finding.smallest, finding.flaky, finding.leaks_state) == (True, False, False)
    assert finding.reason.startswith("(2,2) stays O")


def test_a_result_that_passed():
    result = gridproof.crosscheck(ROOT / "tests" / "stored" / "pairs.py", n=4, seed=0, jobs=1)
    assert (result.verdict, result.finding, result.exhausted_cells, result.largest) == ("passed", None, 6, (2, 3))
    assert (result.passed, result.sampled, result.undecided) == (3 + 7 + 15 + 63 + 4, 4, 0) and result.seconds > 0


@pytest.mark.parametrize(
    ("problem", "solution"),
    [
        ("one-four", one_four.fill),
        ("flip", flip.winner),
        ("regions", regions.capture),
        ("regions", lambda rows: [list(row) for row in regions.capture(rows)]),
        ("regions", lambda rows: "\n".join(regions.capture(rows))),
    ],
    ids=range(5),
)
def test_each_way_to_return_an_answer(problem, solution):
    def takes_a_list(rows):
        assert type(rows) is list
        return solution(rows)

    assert gridproof.assert_passes(problem, takes_a_list, seconds=0.1, max_size=6, jobs=1).verdict == "passed"


def test_an_explanation_and_its_repair():
    explanation = gridproof.explain("one-four", "1X1")
    repair = explanation.repair
    assert isinstance(explanation, gridproof.Explanation) and isinstance(repair, gridproof.Repair)
    assert is_frozen(explanation) and is_frozen(repair)
    assert (explanation.feasible, explanation.answer, explanation.minimal, explanation.shortest) == (False, None, 1, 1)
    assert explanation.conflicts == (explanation.core,) == (((0, 0), (0, 1), (0, 2)),)
    assert explanation.summary.startswith("Infeasible") and explanation.steps[0].text == "(1,1) is pinned to 1."
    assert (repair.edits, repair.board, repair.answer) in [
        ({(0, 0): "."}, (".X1",), [[4, 5, 1]]),
        ({(0, 2): "."}, ("1X.",), [[1, 5, 4]]),
    ]
    assert (repair.fewest, repair.lower_bound) == (True, 1)
    assert gridproof.explain("one-four", ["1X."], repair=False).answer == [[1, 5, 4]]


def test_errors():
    assert issubclass(gridproof.InputError, gridproof.GridproofError)
    assert issubclass(gridproof.Undecided, gridproof.GridproofError)
    with pytest.raises(gridproof.InputError):
        gridproof.explain("chess", ["."])
    with pytest.raises(AssertionError):
        gridproof.assert_passes("flip", lambda _: "L")


def test_the_helpers_of_problem_files():
    assert gridproof.cells(["ab", "ba"]) == [(0, 0), (0, 1), (1, 0), (1, 1)]
    assert gridproof.cells(["ab", "ba"], "b") == gridproof.neighbours(["ab", "ba"], (0, 0)) == [(0, 1), (1, 0)]
    assert gridproof.neighbours(["ab", "ba"], (0, 0), diagonal=True) == [(0, 1), (1, 0), (1, 1)]
    rule = gridproof.Rule(text="a rule", cell=(0, 1), holds=True)
    assert (rule.text, rule.cell, rule.holds) == ("a rule", (0, 1), True)


def test_the_fast_solvers():
    assert one_four.fill(["...", ".X.", "..."])[1][1] == 10 and one_four.fill(["....", ".XX.", "...."]) is None
    assert (flip.winner(["WB"]), flip.moves(["WB"])) == ("M", [(0, 1), (0, 0)])
    assert regions.capture(["XXX", "XOX", "XXO"]) == ["XXX", "XXX", "XXO"]
    for solve in (one_four.fill, flip.winner, flip.moves, regions.capture):
        with pytest.raises(ValueError):
            solve(["?"])
