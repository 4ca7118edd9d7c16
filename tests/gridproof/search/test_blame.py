"""Blame needs a witness, and a pass needs evidence."""

from pathlib import Path

import pytest

from gridproof.oracles.jury import Jury
from gridproof.oracles.programs import Reference
from gridproof.problems.guessed.problem import Clues, guessed_problem
from gridproof.reading.samples import Sample
from tests.helpers import Run, problem_from, slow

READ = "n = int(input())\na = list(map(int, input().split()))\n"
SUM = READ + "print(sum(a))"
HUNT = "hunt", "sol.py", "--against", "ref.py", "--seed", 1, "--shrink-time", 1, "--trust-guess"
SAMPLES = "--sample", "1.in", "--sample", "2.in"


@pytest.fixture
def hunt(write):
    def hunted(solution, reference, *flags):
        for name, text in {
            "sol.py": solution,
            "ref.py": reference,
            "1.in": "4\n6 2 9 2\n",
            "2.in": "3\n15 4 11\n",
        }.items():
            write(name, text)
        return Run(*HUNT, *flags)

    return hunted


@pytest.mark.parametrize(
    ("solution", "reference"),
    [
        ("a[1]", "a[1]"),
        ("while n == 1: pass", "a[1]"),
        ("a[1]", "def down(): return n > 1 or down()\nimport sys; sys.setrecursionlimit(99); down()"),
    ],
    ids=["both crash", "it loops", "endless recursion"],
)
def test_an_input_on_which_the_reference_fails_too_is_no_counterexample(hunt, write, solution, reference):
    flags = (
        *SAMPLES,
        "--limits",
        write("limits", "1 <= n <= 5\n1 <= a_i <= 20"),
        "--time",
        1,
        "--time-limit",
        0.2,
        "--json",
    )
    report = hunt(f"{READ}{solution}\nprint(sum(a))", f"{READ}{reference}\nprint(sum(a))", *flags).json
    assert report["finding"] is None and report["illegal"] and report["inputs"] > 2


def test_shrinking_stays_on_inputs_that_the_reference_answers(hunt):
    solution, reference = f"{READ}a[1]\nassert max(a) < 50\nprint(sum(a))", f"{READ}a[1]\nprint(sum(a))"
    report = hunt(solution, reference, *SAMPLES, "--json").json
    assert report["verdict"] == "RE" and report["finding"]["values"]["n"] > 1 and report["finding"]["expected"]


@pytest.mark.parametrize(
    "limit", ["while n > 20: pass", "if n > 20: raise MemoryError", "if n > 20: raise RecursionError"]
)
def test_a_reference_that_reaches_a_limit_on_a_large_input_excuses_nothing(hunt, write, limit):
    large = write("large.in", f"30\n{'5 ' * 30}\n")
    run = hunt(f"{READ}assert n <= 20\nprint(sum(a))", f"{READ}{limit}\nprint(sum(a))", *SAMPLES, "--replay", large)
    assert run.status == 1 and run.out.startswith("RE")


def test_one_illegal_test_does_not_hide_a_fault_in_the_others_of_its_input(hunt, write):
    each = "for _ in range(int(input())):\n n = int(input()); a = list(map(int, input().split())); a[1]\n "
    sample = write("many.in", "3\n2\n6 2\n4\n1 9 3 3\n3\n15 4 11\n")
    report = hunt(each + "print(sum(a[:6]))", each + "print(sum(a))", "--sample", sample, "--json").json
    assert report["verdict"] == "WA" and report["finding"]["values"]["n"] > 6


def test_a_reference_that_dies_in_a_thread_has_given_no_answer(hunt, write):
    reference = f"import threading\n{READ}threading.Thread(target=lambda: print(sum(a) + 0 * a[3])).start()"
    run = hunt(SUM, reference, *SAMPLES, "--replay", "2.in")
    assert run.status == 3 and "ref.py crashed. One of its threads died, after IndexError" in run.out


@pytest.mark.parametrize(
    ("program", "flags", "cause"),
    [
        slow(SUM, (*SAMPLES, "--validator", "tool.py"), "since the validator or the promises rejected"),
        slow(SUM, ("--generator", "tool.py"), "the search judged only 1 different input, since the generator prints"),
        slow(f"import time; time.sleep(0.7)\n{SUM}", (*SAMPLES, "--jobs", 1), "the runs were too slow"),
        (READ, SAMPLES, "every output was empty"),
    ],
    ids=["validator", "generator", "slow", "empty"],
)
def test_a_hunt_that_judged_next_to_nothing_says_why_and_exits_3(hunt, write, program, flags, cause):
    write(
        "tool.py",
        "import sys\nprint('1\\n7')\nsys.exit(not sys.argv[1:] and input() + input() not in '46 2 9 2 315 4 11')",
    )
    run = hunt(program, READ if program == READ else SUM, *flags, "--time", 2 if "tool.py" in flags else 0.5)
    headline = run.out.partition("with seed 1.\n")[2].splitlines()[0]
    assert run.status == 3 and headline.startswith("Undecided: ") and cause in headline


def test_a_problem_with_few_inputs_passes_on_those(write):
    problem_from("def read(inp): return inp.int('n', 1000, 1002)\ndef brute(n): return n")
    assert Run("hunt", "p.py", write("sol.py", "print(input())"), tests=300).status == 0


@pytest.mark.parametrize(("more", "status"), [("", 3), ("def check(n, answer): return answer == [str(n)]", 0)])
def test_a_lone_solver_is_cross_checked_only_by_a_checker(more, status):
    problem_from(f"def read(inp): return inp.int('n', 1, 9)\ndef fast(n): return n\n{more}")
    run = Run("crosscheck", "p.py", "--n", 5)
    assert (run.status, "Undecided: nothing was compared" in run.out) == (status, status == 3)


def test_an_input_that_is_shrunk_beyond_its_generator_is_shown_beside_the_generator_s_own(hunt, write):
    write("gen.py", "import sys\nn = int(sys.argv[1]) % 5 + 3\nprint(2 * n)\nprint('(' * n + ')' * n)")
    report = hunt(
        "print(0)", "input(); print(input().count(')'))", "--generator", "gen.py", "--shrink-time", 20, "--json"
    ).json
    own = report["finding"]["generated"]
    brackets = own.split()[1]
    assert brackets == "(" * (len(brackets) // 2) + ")" * (len(brackets) // 2) and own != report["input"]
    assert Path(report["saved"]).read_text() == report["input"]
    assert Path(report["saved"].replace("-shrunk", "")).read_text() == own
    said = Run(*HUNT, "--generator", "gen.py", "--shrink-time", 20).out
    assert "no longer one of the generator's own" in said and brackets in said


def test_a_pass_shows_an_input_on_which_only_the_reference_fails(hunt):
    run = hunt(SUM, f"{READ}a[1]\nprint(sum(a))", *SAMPLES, "--time", 1)
    assert "The reference fails on this input, which may be illegal:\n  1\n" in run.out and "--assume" in run.out


def test_a_reference_is_asked_beyond_its_reach_before_a_crash_on_a_doubtful_input_counts(write):
    sample = Sample("1.in", "4\n6 2 9 2\n")
    problem = guessed_problem(Clues(programs=[], samples=[sample], max_size=(1000, 1000)))[0]
    reference = Reference(problem, Path(write("ref.py", f"{READ}assert n < 500\nprint(sum(a))"))).oracle()
    jury = Jury(problem._replace(oracles=[reference], solvers={reference.role: reference}))
    jury.answer(problem.notation.read(sample.text)[0])
    jury.note_strain()
    large = problem.notation.read("900\n" + "5 " * 900)
    assert jury.objection(large, is_doubtful=False) is None
    assert "ref.py crashed" in str(jury.objection(large, is_doubtful=True))
