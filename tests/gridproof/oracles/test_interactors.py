import shutil
import subprocess
from contextlib import suppress
from pathlib import Path

import psutil
import pytest

from gridproof.core.errors import InputError
from gridproof.core.verdicts import Verdict
from gridproof.oracles.interactors import ProgramInteractor, with_interactor
from gridproof.oracles.jury import Jury
from gridproof.problems import load_problem
from gridproof.running.build import build
from gridproof.running.launcher_client import nursery
from gridproof.running.limits import TOOL_LIMITS, RunLimits
from gridproof.running.program import built
from gridproof.search.trial import Trial
from tests.helpers import EXAMPLES, GRIDPROOF, Run, problem_from
from tests.test_docs import assert_commands_print_what_is_shown, section

GUESS = EXAMPLES / "guess"
WRONG = (GUESS / "solutions" / "wrong.py").read_text("utf-8")
RIGHT = WRONG.replace("middle - 1", "middle")
TESTLIB = (GUESS / "judge.py").read_text("utf-8")
KATTIS = (
    "import os, sys\nopen(os.path.join(sys.argv[3], 'judgemessage.txt'), 'w').write('no good')\n"
    + TESTLIB.replace("sys.exit(", "leave(").replace(
        "n, hidden =", "leave = lambda said: sys.exit(43 if said else 42)\nn, hidden ="
    )
)


def living_descendants():
    """A launcher that has been dismissed may take a moment to vanish, but it then has no open files."""
    living = set()
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            living |= {process} if process.num_fds() else set()
    return living


def trial(solution, interactor=None, problem=None, hidden="1000 500"):
    problem = problem or load_problem(str(GUESS / "problem.py"))
    Path("solution.py").write_text(solution)
    nursery()  # It outlasts every run.
    before, judge = living_descendants(), None
    if interactor:
        Path("judge.py").write_text(interactor)
        judge = build(Path("judge.py"), TOOL_LIMITS, style="stdin")
        problem = with_interactor(problem, ProgramInteractor(problem.notation, judge, "judge.py"), "judge.py")
    try:
        with built(problem, Path("solution.py"), RunLimits.of(problem.limits, 0.5), style="stdin") as program:
            return Trial(Jury(problem), program, problem.notation.read(hidden))
    finally:
        if judge:
            judge.remove()
        assert living_descendants() <= before


@pytest.mark.parametrize("interactor", [None, TESTLIB, KATTIS], ids=["function", "testlib", "kattis"])
def test_each_kind_of_interactor_tells_right_from_wrong(interactor):
    assert trial(RIGHT, interactor).passed
    failure = trial(WRONG, interactor).failure
    assert failure.verdict == Verdict.WA and failure.output.startswith("<1000\n>? 500\n<equal\n")
    assert ("no good" if interactor is KATTIS else "the number was 500") in failure.reason


@pytest.mark.parametrize(
    ("solution", "verdict", "reason"),
    [
        ("while True: print('? 1', flush=True)", Verdict.WA, "limit of 10 queries"),
        ("print('? 1001', flush=True)\nwhile True: pass", Verdict.WA, "from 1 to 1000, but it sent '1001'"),
        ("input()", Verdict.WA, "ended without sending '?' or '!'"),
        (RIGHT + "print('! 0')", Verdict.WA, "goes on after the last answer, with '!'"),
        ("print('! 500 7')", Verdict.WA, "goes on after the last answer, with '7'"),
        ("1 / 0", Verdict.RE, "ZeroDivisionError"),
        (RIGHT + "1 / 0", Verdict.RE, "ZeroDivisionError"),
        ("while True: pass", Verdict.TLE, "time limit"),
    ],
)
def test_how_a_dialogue_goes_wrong(solution, verdict, reason):
    failure = trial(solution).failure
    assert failure.verdict == verdict and reason in failure.reason


@pytest.mark.parametrize("interactor", [None, TESTLIB], ids=["function", "program"])
def test_a_missing_flush_is_named(interactor):
    unflushed = "import sys\nout = open(1, 'w')\nout.write('? 1\\n')\nsys.stdin.readline()\nsys.stdin.readline()"
    assert "flush" in trial(unflushed, interactor).failure.reason


def test_a_solution_may_read_to_the_end_of_its_input():
    assert trial(RIGHT + "import sys\nsys.stdout.flush()\nsys.stdin.read()\nprint()").passed


UNFLUSHED = "out = open(1, 'w')\nout.write('? 1\\n')\ninput()\ninput()"


def test_a_missing_flush_is_found_where_every_process_seems_to_run(monkeypatch):
    monkeypatch.setattr("gridproof.running.talker._TELLS_SLEEP", False)
    monkeypatch.setattr(psutil.Process, "status", lambda _: psutil.STATUS_RUNNING)
    assert "flush" in trial(UNFLUSHED).failure.reason


def test_an_interactor_s_parting_rejection_does_not_excuse_a_missing_flush():
    judge = "import sys\nprint(9, flush=True)\nsys.stdin.readline()\nprint(-1)\nsys.exit(43 or 42)"
    assert "flush" in trial(UNFLUSHED, judge).failure.reason


@pytest.mark.parametrize(
    ("steps", "said"),
    [
        ("out = open(1, 'w')\nout.write('9\\n')\nsys.stdin.readline()\nout.close()", "does not flush"),
        ("time.sleep(60)", "asleep"),
        ("while True:\n time.sleep(0.4)\n print(9, flush=True)\n if not sys.stdin.readline(): break", "slow to reply"),
    ],
    ids=["flush", "sleep", "naps"],
)
def test_an_interactor_that_keeps_the_solution_waiting_is_named(steps, said):
    with pytest.raises(InputError, match=rf"(?s)interactor judge\.py .*{said}.*not blamed"):
        trial("while True: print(input(), flush=True)", f"import sys, time\n{steps}\nsys.exit(43 or 42)")


def test_a_crash_of_the_interactor_is_not_the_solution_s():
    with pytest.raises(InputError, match=r"(?s)judge\.py crashed.*not blamed"):
        trial(RIGHT, "print(5, flush=True)\ninput()\n1 / 0")
    broken = problem_from("def read(inp): return inp.int('n', 1, 9)\ndef interact(n, talk):\n    1 / 0")
    with pytest.raises(InputError, match="line 3: ZeroDivisionError"):
        trial(RIGHT, problem=broken, hidden="3")


def test_an_adaptive_interactor_repeats_itself():
    problem = problem_from(
        "def read(inp): return inp.int('n', 1, 9)\n"
        "def interact(n, talk):\n    talk.send(talk.random.random())\n    return talk.word() == 'no'"
    )
    first, again, other = (trial("print(input())", problem=problem, hidden=n).failure.output for n in "334")
    assert first == again != other


def test_an_interactive_statement_needs_an_interactor(write):
    write("statement.txt", "This is an interactive problem.\n\nInput\nOne integer n (1 <= n <= 9).\n")
    run = Run("hunt", GUESS / "solutions" / "wrong.py", "--statement", "statement.txt")
    assert run.status == 2 and "--interactor" in run.err


def test_check_is_a_kattis_interactor(write):
    arguments = "check", "--kattis", GUESS / "problem.py", write("in", "3 2\n"), write("ans", ""), "."
    run = Run(*arguments, stdin="? 2\n! 2\n")
    assert (run.status, run.out) == (42, "3\nequal\n")
    assert Run(*arguments, stdin="! 1\n").status == 43
    assert Run(*arguments, stdin="! 2\n! 2\n").status == 43


def test_check_ends_though_the_solution_waits_for_the_end_of_its_input(write):
    command = *GRIDPROOF, "check", "--kattis", GUESS / "problem.py", write("in", "3 2\n"), write("ans", ""), "."
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL, bufsize=0) as judge:
        judge.stdin.write(b"! 2\n")
        assert judge.wait(60) == 42


@pytest.mark.evidence
def test_the_page_s_commands_print_what_it_shows():
    shutil.copytree(GUESS, ".", dirs_exist_ok=True)
    assert_commands_print_what_is_shown(section("hunt", "Interactive problems"), 2)
