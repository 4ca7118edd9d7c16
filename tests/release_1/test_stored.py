"""Files as users stored them with release 1. Add to tests/stored/, but never change what is there."""

import shutil

import pytest

from tests.collection import ROOT
from tests.helpers import Run

STORED = ROOT / "tests" / "stored"


@pytest.mark.parametrize(
    ("problem", "right", "boards"),
    [
        ("one-four", "examples/solutions/one_four_scan.py", 1),
        ("flip", "tests/solutions/flip/corner.py", 2),
        ("regions", "tests/solutions/regions/leetcode.py", 2),
    ],
)
def test_saved_counterexamples_are_tried_whole(problem, right, boards):
    shutil.copytree(STORED / "failures", "gridproof-failures")
    hunted = Run("hunt", problem, ROOT / right, "--time", 0.01, "--max-size", 9, "--json")
    assert (hunted.json["boards"]["saved"]["passed"], hunted.err) == (boards, "")
    saved = STORED / "failures" / f"{problem}-001"
    assert Run("check", problem, f"{saved}.in", f"{saved}.ans").status == 0


@pytest.mark.parametrize(
    ("problem", "folder", "suffix"),
    [
        (STORED / "pairs.py", "suite", ".out"),
        (STORED / "dominoes.py", "domino-suite", ".out"),
        ("flip", "kattis/data/secret", ".ans"),
    ],
    ids=["pairs", "dominoes", "flip"],
)
def test_a_suite_s_answers_are_still_right(problem, folder, suffix):
    statuses = [Run("check", problem, test, test.with_suffix(suffix)).status for test in (STORED / folder).glob("*.in")]
    assert set(statuses) == {0}


@pytest.mark.parametrize(
    ("name", "board", "answer"),
    [
        ("pairs", "##\n#.", "2\n"),
        ("namesakes", "##\n#.", "3\n"),
        ("dominoes", "..", "YES\nLR\n"),
        ("minesweeper", "2.", "NO\n"),
    ],
)
def test_a_problem_file_gives_the_same_answers(name, board, answer):
    assert Run("solve", STORED / f"{name}.py", stdin=board).out == answer


def test_a_file_s_own_helpers_are_not_taken_for_oracles(write):
    assert Run("crosscheck", STORED / "namesakes.py", "--n", 4).status == 0
    assert Run("check", STORED / "namesakes.py", write("in", "2 2\n##\n#.\n"), write("out", "4\n")).status == 1
