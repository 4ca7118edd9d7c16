"""A mistake in a problem file is named, and not left to give wrong verdicts."""

import pytest

from gridproof.core.errors import InputError
from gridproof.oracles.jury import Jury
from tests.helpers import Run, problem_from

ECHO = "def read(inp): return inp.int('n', 1, 20)\ndef brute(n): return n\n"


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("TOLERENCE", "TOLERANCE"), ("TIME_LIMT", "TIME_LIMIT"), ("TEST", "TESTS"), ("Reference", "REFERENCE")],
)
def test_a_misspelt_setting_is_refused_unless_the_file_uses_the_name(typed, meant):
    with pytest.raises(InputError, match=f"line 3: {typed} is not used; did you mean {meant}"):
        problem_from(f"{ECHO}{typed} = 2")
    assert problem_from(f"{ECHO}{typed} = 2\nMOD = 7\nTIME_LIMIT = {typed} + 1").limits.seconds == 3


def test_many_right_answers_need_something_to_judge_them(write):
    with pytest.raises(InputError, match=r"line 4: .* define check\(\)"):
        problem_from(f"{ECHO}from gridproof import AnyValid, Lines\nANSWER = AnyValid(Lines(1))")
    flags = "--checker", write("checker.py", "exit(0)"), "--replay", write("in", "5")
    assert Run("hunt", "p.py", write("sol.py", "print(1)"), *flags).status == 0


@pytest.mark.parametrize("high", ["10**18", "10**19"])
def test_cp_sat_s_limit_on_domains_is_named_at_the_line_of_the_answer(high):
    problem = problem_from(f"""
        from gridproof import Numbers
        ANSWER = Numbers("n", 0, {high})
        def read(inp): return inp.int("n", 1, 20)
        def cpsat(n, answer, model): model.add(answer[0] == 1)
    """)
    with pytest.raises(InputError, match=r"line 3: the model passes a limit of CP-SAT.*sum of the domains"):
        Jury(problem).answer(problem.notation.read("20")[0])
