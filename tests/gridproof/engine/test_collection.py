from functools import cache

import pytest

from gridproof.catalogue import load_problem
from gridproof.core.geometry import shape_of
from gridproof.engine import suite
from gridproof.engine.trial import Trial
from gridproof.oracles.jury import Jury
from gridproof.running.languages import RunLimits
from gridproof.running.program import built
from tests.collection import FAULTY, RIGHT, faulty
from tests.helpers import RING, hunt_in


def written(solution, folder):
    if not solution.can_run:
        pytest.skip(f"no tools for {solution.source.suffix}")
    return solution.written_to(folder)


@cache
def default_suite(name):
    return [boards for _, boards in suite.candidates(load_problem(name), 0)]


@pytest.mark.parametrize("solution", FAULTY, ids=str)
def test_each_fault_is_found(solution, tmp_path):
    assert hunt_in(solution.problem, written(solution, tmp_path)).verdict in solution.verdicts


@pytest.mark.parametrize("solution", RIGHT, ids=str)
def test_no_right_solution_is_accused(solution, tmp_path):
    result = hunt_in(solution.problem, written(solution, tmp_path), seconds=1)
    assert result.verdict == "passed"
    assert all(share.passed for share in result.shares.values()) and result.largest == result.max_size


@pytest.mark.parametrize("solution", [each for each in FAULTY if "WA" in each.verdicts], ids=str)
def test_the_default_suite_catches_each_wrong_answer(solution, tmp_path):
    problem, inputs = load_problem(solution.problem), default_suite(solution.problem)
    with built(problem, written(solution, tmp_path), RunLimits.of(problem.limits)) as program:
        if program.harnessed:  # LeetCode runs all its tests in one process.
            inputs = [[board for boards in inputs for board in boards]]
        failures = (Trial(Jury(problem), program, boards).failure for boards in inputs)
        assert next(filter(None, failures)).verdict in solution.verdicts


def test_ignoring_rings_shrinks_to_one_ring(tmp_path):
    finding = hunt_in("one-four", written(faulty("ignores-rings"), tmp_path), shrink_seconds=120).finding
    assert finding.board == RING and finding.smallest


def test_rings_within_rings_shrinks_to_the_known_minimum_without_claiming_so(tmp_path, monkeypatch):
    monkeypatch.setattr(
        "gridproof.inputs.boards.shrink._PATIENCE_SECONDS", 60
    )  # Count moves, on a machine of any speed.
    finding = hunt_in("one-four", written(faulty("rings-within-rings"), tmp_path), shrink_seconds=120).finding
    assert (shape_of(finding.board), "".join(finding.board).count("X")) == ((9, 9), 28)
    assert not finding.smallest


@pytest.mark.parametrize("name", ["state-not-reset", "static-state"])
def test_leaking_state_is_reported_with_the_shortest_sequence(name, tmp_path):
    solution = faulty(name)
    finding = hunt_in(solution.problem, written(solution, tmp_path), shrink_seconds=20).finding
    assert finding.leaks_state and len(finding.boards) == 2 and finding.index == 1
