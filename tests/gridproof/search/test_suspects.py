"""A failure gets a verdict only if it is certain. Each doubt makes a suspect, and each remedy settles it."""

from pathlib import Path

import pytest

import gridproof
from tests.helpers import Run

STATEMENT = """Double it
Time limit: 1 second
Memory limit: 256 megabytes

Input
The only line contains one integer n (1 <= n <= 100). {rule}

Output
Print twice n. {answers}

Sample Input
4

Sample Output
8
"""
RIGHT = "print(2 * int(input()))"
WRONG_ON_7 = "n = int(input())\nprint(0 if n == 7 else 2 * n)"
DOUBLE = "def read(inp):\n    return inp.int('n', 1, 9)\ndef brute(n):\n    return 2 * n\n"
RULE = "It is guaranteed that n is a wholesome number."


@pytest.fixture
def hunt(write):
    def hunted(solution, *flags, rule="", answers="", command="hunt"):
        write("s.txt", STATEMENT.format(rule=rule, answers=answers))
        files = write("a.py", solution), "--against", write("b.py", RIGHT), "--statement", "s.txt"
        return Run(command, *files, *flags, tests=300)

    return hunted


def test_a_statement_without_doubts_gives_a_verdict(hunt):
    run = hunt(WRONG_ON_7, "--json")
    assert (run.status, run.json["verdict"], run.json["input"], run.json["finding"]["doubts"]) == (1, "WA", "7\n", [])


def test_a_rule_that_was_not_understood_makes_a_suspect_and_is_listed_once(hunt):
    run = hunt(WRONG_ON_7, rule=RULE)
    assert run.status == 3 and "The programs differ on this input" in run.out
    assert run.out.count("wholesome") == 1 and "--assume" in run.out and "The right answer" not in run.out
    assert [path.read_text() for path in Path("gridproof-failures").glob("*.in")] == ["7\n"]


def test_trusting_the_guess_gives_the_verdict(hunt):
    run = hunt(WRONG_ON_7, "--trust-guess", "--json", rule=RULE)
    assert (run.status, run.json["verdict"]) == (1, "WA")


def test_a_failure_on_a_sample_is_certain_whatever_the_doubts(hunt):
    run = hunt("print(0)", "--json", "--shrink-time", 0, rule=RULE)
    assert (run.status, run.json["verdict"], run.json["input"]) == (1, "WA", "4\n")


def test_shrinking_does_not_turn_a_certain_failure_into_a_suspect(hunt):
    run = hunt("print(0)", "--json", rule=RULE)
    assert (run.status, run.json["input"]) == (1, "4\n")


def test_several_right_answers_need_a_checker(hunt):
    run = hunt(WRONG_ON_7, answers="If there are several answers, print any of them.")
    assert run.status == 3 and "Give a --checker" in run.out


def test_trusting_the_guess_does_not_blame_one_of_several_right_answers(hunt):
    run = hunt(WRONG_ON_7, "--trust-guess", answers="If there are several answers, print any of them.")
    assert run.status == 3 and "Give a --checker" in run.out and "--trust-guess gives" not in run.out


def test_the_search_goes_on_from_a_suspect_to_a_certain_failure(hunt):
    source = "n = int(input())\nassert n != 90\nprint(2 * n if n == 4 else 0)"
    run = hunt(source, "--json", answers="If there are several answers, print any of them.")
    assert (run.status, run.json["verdict"], run.json["input"]) == (1, "RE", "90\n")


def test_samples_vouch_for_no_other_input(write):
    write("1.in", "9\n")
    files = write("a.py", WRONG_ON_7), "--against", write("b.py", RIGHT), "--sample", "1.in", "--json"
    run = Run("hunt", *files, tests=300)
    assert (run.status, run.json["verdict"], run.json["finding"]["verdict"]) == (3, "suspect", "WA")
    assert Run("hunt", *files, "--validator", write("v.py", "input()"), tests=300).json["verdict"] == "WA"


def test_a_generator_vouches_for_its_inputs(write):
    generator = write("g.py", "import sys\nprint(int(sys.argv[1]) % 9 + 1)")
    files = write("a.py", WRONG_ON_7), "--against", write("b.py", RIGHT), "--generator", generator
    assert Run("hunt", *files, "--json", tests=300).json["verdict"] == "WA"


def test_a_limit_must_be_stated_to_be_broken(write):
    files = write("p.py", DOUBLE), write("a.py", "x = b'a' * 2**29\n" + RIGHT), "--json", "--shrink-time", 0
    assumed = Run("hunt", *files, "--time", 1)
    assert (assumed.status, assumed.json["verdict"], assumed.json["finding"]["verdict"]) == (3, "suspect", "MLE")
    assert Run("hunt", *files, "--memory-limit", 256).json["verdict"] == "MLE"


def test_a_suspect_is_no_mark_against_a_student(hunt):
    run = hunt(WRONG_ON_7, "--csv", "marks.csv", rule=RULE, command="grade")
    row = Path("marks.csv").read_text("utf-8-sig").splitlines()[1]
    assert run.status == 3 and ",suspect," in row and "wholesome" in row


def test_prove_does_not_refute_on_a_doubtful_input(hunt):
    run = hunt(WRONG_ON_7, "--json", rule=RULE, command="prove")
    assert (run.status, run.json["verdict"], run.json["input"]) == (3, "suspect", "7\n")


def test_the_api_leaves_a_suspect_undecided(write):
    problem, greedy = write("p.py", DOUBLE), write("a.py", "x = b'a' * 2**29\n" + RIGHT)
    result = gridproof.hunt(problem, greedy, seconds=0.5, shrink_seconds=0, jobs=1)
    assert (result.verdict, result.finding.verdict) == ("suspect", "MLE")
    with pytest.raises(gridproof.Undecided, match="memory limit"):
        gridproof.assert_passes(problem, greedy, seconds=0.5, jobs=1)


def test_a_check_that_rejects_the_reference_s_answer_too_blames_nobody(write):
    problem = write("p.py", "def read(inp):\n    return inp.int('n', 1, 9)\ndef check(n, out):\n    return False\n")
    run = Run("hunt", problem, write("a.py", RIGHT), "--against", write("b.py", RIGHT), tests=50)
    assert run.status == 3 and "b.py" in run.out + run.err


def test_an_error_in_shrinking_does_not_lose_the_finding(write, monkeypatch):
    monkeypatch.setattr("gridproof.inputs.shrink.TestShrinker.descend", lambda *_: 1 / 0)
    result = gridproof.hunt(write("p.py", DOUBLE), lambda n: 0 if n == 7 else 2 * n, seed=0, jobs=1)
    assert (result.verdict, result.finding.input) == ("WA", "7\n")


def test_a_solution_s_names_do_not_make_it_something_else(write):
    write("1.in", "9\n")
    helper = write("a.py", "def rules(n):\n    return 2 * n\nprint(rules(int(input())))")
    assert Run("hunt", helper, "--against", write("b.py", RIGHT), "--sample", "1.in", tests=100).status == 0
    method = "class Solution:\n    def solve(self, A: list[int]) -> int:\n        return sum(A)\n"
    assert Run("hunt", write("c.py", method), "--against", write("d.py", method), tests=100).status == 0
