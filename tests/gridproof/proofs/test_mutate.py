"""How scripts/mutate.py sorts mutants. The whole run is a benchmark."""

import json

import pytest

from gridproof.proofs.prove import fast_folder
from scripts import mutate


def mutant(file, kind, function, change=""):
    chosen = (each for each in mutate.mutants(fast_folder() / file) if (each.kind, each.function) == (kind, function))
    return next(each for each in chosen if change in each.change)


@pytest.fixture(autouse=True)
def one_board(monkeypatch):
    monkeypatch.setattr(mutate, "large_boards", lambda problem: json.dumps([(problem, ["WB"])]))


@pytest.mark.parametrize(
    ("which", "outcome"),
    [
        (("one_four.py", "cap", "running_parity"), mutate.REFUTED),
        (("rows.py", "special", "doubling_strides"), mutate.REFUTED),
        (("flip.py", "drop", "picks"), mutate.REFUSED),
        (("rows.py", "token", "flags"), mutate.PINNED),
        (("flip.py", "mask", "corner"), mutate.HARMLESS),
    ],
    ids=str,
)
def test_each_kind_of_mutant_meets_its_fate(which, outcome):
    assert mutate.fate(mutant(*which), 60)[0] == outcome


def test_running_out_of_time_is_no_kill():
    assert mutate.by_proof("flip", fast_folder(), "corner", 0) == mutate.TOO_SLOW


def test_a_survivor_needs_a_reason_and_a_board_never_counts_as_a_kill(monkeypatch):
    monkeypatch.setattr(mutate, "by_proof", lambda *_: None)
    assert mutate.fate(mutant("flip.py", "token", "corner", "top | 1"), 60)[0] == mutate.UNSOUND
    assert mutate.fate(mutant("flip.py", "mask", "picks"), 60)[0] == mutate.UNEXPLAINED
