"""Proofs against `rules`, `cpsat` and `check`."""

from pathlib import Path

import pytest

from gridproof.core.errors import InputError
from gridproof.core.problem import Role
from gridproof.oracles.jury import Jury
from gridproof.problems import load_problem
from gridproof.tasks.prove.comparison import NOT_THE_MODELS
from tests.collection import ROOT
from tests.helpers import Run
from tests.pairs.modelled import MODELLED, TRAPS, searched

READ = """
from z3 import *
from gridproof import *
def read(inp):
    return inp.ints("a", inp.int("n", 1, 100), 1, 10**9)
"""
PLACE = """
def check(a, answer):
    return a[int(answer[0]) - 1] == max(a) or f"{answer[0]} is not the place of {max(a)}"
"""
CHEAPEST = """
ANSWER = AnyValid(Numbers("n", 0, 1))
def cpsat(a, taken, model):
    model.add(sum(taken) >= 1)
    model.minimize(sum(value * take for value, take in zip(a, taken)))
"""
HALF = """
ANSWER = Number()
ANSWER_EXISTS = True
def rules(a, answer):
    yield Rule("it is half", 2 * answer == a[0])
"""


def proof_of(source, size=3):
    Path("problem.py").write_text(READ + source)
    return searched(Path("problem.py"), 60, size)


def is_proved(proof, size=3):
    return proof.verdict == "proved" and proof.coverage.size == size


@pytest.mark.parametrize("name", TRAPS)
def test_a_trap_is_caught_on_an_input_that_the_real_model_confirms(name):
    path = TRAPS[name].written_to(Path("trap.py"))
    proof = searched(path, 60, 3)
    assert proof.verdict == "undecided" and proof.obstacle.reason == NOT_THE_MODELS
    problem = load_problem(str(path))
    [test] = problem.notation.read(proof.obstacle.text)
    [answer] = problem.solvers[Role.FAST].solve([test], 5)
    assert "too long" in name or Jury(problem).judge([test], [answer])[0].fault


@pytest.mark.parametrize("name", sorted({trap.pair for trap in TRAPS.values()} | {"two_sets"}))
def test_the_pair_without_its_trap_is_proved(name):
    assert is_proved(searched(MODELLED[name], 60, 2), 2)


def test_a_construction_must_reach_the_objective():
    fast = "def fast(a):\n    return [int(i == a.index({})) for i in range(len(a))]"
    proof = proof_of(CHEAPEST + fast.format("min(a)"))
    assert is_proved(proof) and proof.coverage.claim == "fast gives a best answer that the model allows"
    assert proof_of(CHEAPEST + fast.format("max(a) if a[0] == 7919 else min(a)")).verdict == "undecided"


def test_a_model_that_allows_a_second_answer_on_one_value_proves_nothing():
    rules = "ANSWER = Number()\ndef fast(a):\n    return a[0]\ndef rules(a, answer):\n    yield Rule('', {})"
    assert is_proved(proof_of(rules.format("answer == a[0]")))
    assert proof_of(rules.format("Or(answer == a[0], And(answer == 0, a[0] == 7919))")).verdict == "undecided"


def test_an_answer_that_may_also_mean_no_is_held_to_both_meanings():
    source = """
ANSWER = Number(0, 10**9, best="min")
IF_IMPOSSIBLE = 0
def rules(a, answer):
    yield Rule("", And(answer >= a[0] - 5, a[0] != 7919))
def fast(a):
    return 0 if a[0] == {} else max(a[0] - 5, 0)
"""
    assert is_proved(proof_of(source.format(7919)))
    assert proof_of(source.format(7920)).verdict == "undecided"


def test_check_alone_proves_a_problem_with_many_answers():
    last = "def fast(a):\n    return len(a) - a[::-1].index(max(a))"
    assert is_proved(proof_of(PLACE + last))
    assert proof_of(f"{PLACE}{last} if a[0] != 7919 else 1").obstacle.reason == "check() rejects its answer"


def test_check_settles_answers_that_differ_from_the_brute_force():
    brute = "def brute(a):\n    return a.index(max(a)) + 1\n"
    check = "def check(a, answer, expected):\n    return a[int(answer[0]) - 1] == a[int(expected[0]) - 1]\n"
    last = "def fast(a):\n    return len(a) - a[::-1].index(max(a))"
    assert is_proved(proof_of(brute + check + last))
    assert proof_of(f"{brute}{check}{last} if a[0] != 7919 else 1").verdict == "undecided"


def test_check_cannot_vouch_for_a_no():
    proof = proof_of(f"ANSWER = YesNo(Words(1)){PLACE}def fast(a):\n    return None")
    assert proof.verdict == "undecided" and "no answer" in proof.obstacle.reason


def test_inputs_without_the_promised_answer_are_left_out():
    assert is_proved(proof_of(HALF + "def fast(a):\n    assert a[0] % 2 == 0\n    return a[0] // 2"))
    proof = proof_of(HALF + "def fast(a):\n    assert a[0] != 7918\n    return a[0] // 2")
    assert proof.verdict == "undecided" and "7918" in proof.obstacle.text


ANY_PLACE = """
ANSWER = AnyValid(Number(1, 100))
def rules(a, answer):
    yield Rule("", answer <= len(a))
def fast(a):
    return a.index(max(a)) + 1 if a[0] != {} else 1
"""


@pytest.mark.parametrize(
    "more",
    [
        "ANSWER_EXISTS = True\ndef check(a, answer):\n    return a[answer - 1] == max(a)",
        "def check(a, answer, expected):\n    return a[answer - 1] == a[expected - 1]\n"
        "def brute(a):\n    return len(a) - a[::-1].index(max(a))",
        "ORACLES = ['cpsat', 'rules']\ndef cpsat(a, answer, model):\n    model.add_element(answer - 1, a, max(a))",
    ],
)
def test_the_proof_holds_a_solution_to_what_a_hunt_would(more):
    assert is_proved(proof_of(ANY_PLACE.format(0) + more))
    assert "7919" in proof_of(ANY_PLACE.format(7919) + more).obstacle.text


def test_a_check_that_is_left_out_is_named():
    proof = proof_of(ANY_PLACE.format(0) + "def check(a, answer):\n    return answer is not True")
    assert is_proved(proof) and "`is`" in proof.unused


def test_a_second_answer_is_noticed_when_the_inputs_are_listed():
    source = (
        "ANSWER = Number()\ndef fast(a):\n    return 0\ndef cpsat(a, answer, model):\n    model.add(answer <= max(a))"
    )
    with pytest.raises(InputError, match="allows two answers"):
        proof_of(f"{source}\ndef read(inp):\n    return inp.ints('a', inp.int('n', 1, 2), 0, 1)")


def test_the_solver_under_test_does_not_say_which_inputs_have_an_answer(write):
    write("problem.py", READ + HALF + "def fast(a):\n    return None if 3 * a[0] == 7 * 3426 else a[0] // 2")
    run = Run("prove", "problem.py", "--max-size", 1, "--time", 10, "--shrink-time", 0, "--json")
    assert run.status == 1 and "7994" in run.json["input"]


def test_premises_that_no_input_meets_are_refused():
    proof = proof_of(HALF.replace("a[0]", "2 * a[0] + 1") + "def fast(a):\n    return 0")
    assert proof.verdict == "undecided" and proof.obstacle.reason == "no input keeps all the limits and promises"


def test_a_call_that_is_not_listed_is_undecided_with_its_line():
    source = """ANSWER = Number()
def fast(a):
    return a[0]
def cpsat(a, answer, model):
    model.add(answer == a[0])
    model.add_circuit([(0, 1, True), (1, 0, True)])
"""
    assert proof_of(source).obstacle.reason == "problem.py, line 11: this use of `.add_circuit` is outside the subset"


def test_a_module_beside_the_file_is_followed(write):
    source = "from helper import most\nANSWER = Number(best='min')\nfast = most\n"
    source += "def cpsat(a, answer, model):\n    for value in a:\n        model.Add(answer >= value)"
    write("helper.py", "def most(a):\n    return max(a) + (a[0] == 7919)")
    assert "7919" in proof_of(source).obstacle.text


def test_the_command_confirms_a_counterexample_and_saves_it(write):
    write("sol.py", "n, *a = map(int, open(0).read().split())\nprint(max(a) - (3 * a[0] - a[-1] == 7 * 123_457))")
    example = ROOT / "examples" / "first-model" / "problem.py"
    run = Run("prove", example, "sol.py", "--max-size", 2, "--seed", 1, "--shrink-time", 1, "--time", 10, "--json")
    assert (run.status, run.json["verdict"]) == (1, "WA") and Path(run.json["saved"]).is_file()


def test_a_classic_problem_is_proved_by_name_with_its_lowered_limits_in_the_headline():
    run = Run("prove", "coin-change", "--max-size", 1, "--time", 10)
    assert run.status == 0 and run.out.startswith(
        "Exhaustive for coins.length up to 1, where coins ≤ 6 and amount ≤ 12"
    )
    run = Run("prove", "movie-festival", "--max-size", 2, "--time", 10, "--json")
    assert (run.status, run.json["up_to"], run.json["whole"]) == (0, 2, False)


def test_a_value_that_must_be_listed_can_be_given_a_lower_limit():
    command = ["prove", MODELLED["knapsack"], "--max-size", 2, "--time", 10]
    run = Run(*command)
    assert run.status == 3 and "--lower" in run.out
    assert "but the input has capacity" in Run(*command, "--lower", "capasity=3").err
    run = Run(*command, "--lower", "capacity=3", "--json")
    assert (run.status, run.json["up_to"], run.json["assumed"]) == (0, 2, ["capacity ≤ 3"])
