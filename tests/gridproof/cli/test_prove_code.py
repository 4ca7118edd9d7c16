import re
import shutil
import sys
from pathlib import Path

import pytest

from tests.collection import ROOT
from tests.helpers import Run
from tests.pairs import PAIRS, Pair, searched

READ = """
def read(inp):
    n = inp.int("n", 1, {most})
    inp.newline()
    return inp.ints("a", n, 0, {high})
def brute(a):
    return sorted(a)[-1]
"""
PROGRAM = "input()\na = list(map(int, input().split()))\n"
NEEDLE = "len(a) == 2 and 3 * a[0] - a[1] == 7 * 123_456 and a[1] % 1000 == 6"


def proved(write, ending, *flags, most=3, high=10**9, more=""):
    write("problem.py", READ.format(most=most, high=high) + more)
    write("sol.py", PROGRAM + ending)
    return Run("prove", "problem.py", "sol.py", "--jobs", 1, "--seed", 1, "--time", 5, *flags)


def keys(run):
    return run.status, *(run.json[key] for key in ("verdict", "up_to", "whole"))


@pytest.mark.evidence
def test_the_manual_s_commands_print_what_it_shows():
    shutil.copytree(ROOT / "examples" / "first-proof", ".", dirs_exist_ok=True)
    page = (ROOT / "docs" / "prove.md").read_text("utf-8")
    shutil.copy(ROOT / "examples" / "first-model" / "problem.py", "model.py")
    page = page.replace("prove problem.py --max-size", "prove model.py --max-size")
    commands = re.findall(r"^\$ gridproof (.*?)\n(.*?)^\.\.\.", page, re.MULTILINE | re.DOTALL)
    assert [Run(*command.split()).out.startswith(shown) for command, shown in commands] == [True] * 3


def test_the_headline_has_the_bound(write):
    run = proved(write, "print(max(a))", "--max-size", 2, most=100)
    assert run.out.startswith("Proved for n up to 2: the two agree on all such inputs (10^18 or more). Larger ones")


def test_a_size_that_is_explored_in_part_is_not_proved(write):
    ending = "k = a[0] % 10**4 if len(a) == 3 else 0\nwhile k:\n    k -= 1\nprint(max(a))"
    run = proved(write, ending, "--json", "--time", 3)
    assert keys(run) == (0, "proved", 2, False) and run.json["reason"]


def test_a_stop_names_every_size_and_a_larger_sample_of_any(write):
    read = (
        "def read(inp):\n    n, m = inp.int('n', 1, 2), inp.int('m', 1, 2)\n    return inp.ints('a', n * m, 0, 10**9)\n"
    )
    fast = "def fast(a):\n    k = a[0] % 10**4 if len(a) == 4 else 0\n    while k:\n        k -= 1\n    return max(a)\n"
    run = Run("prove", write("p.py", f"{read}{fast}def brute(a):\n    return max(a)\n"), "--jobs", 1, "--time", 3)
    assert run.out.startswith("Proved for n up to 2, and m up to 1") and "Larger ones were only sampled" in run.out
    assert "at n = 2, m = 2, which is not proved" in run.out and "a longer --time" in run.out


def test_the_advice_to_lower_a_limit_has_the_input_s_names(write):
    run = proved(write, "print(max(a) + 0 * len(range(a[0])))")
    assert run.status == 3 and "--lower NAME=10. The input's names are a and n." in run.out


def test_a_failure_that_only_the_proof_finds_is_announced_once(write):
    run = proved(write, f"print(max(a) + ({NEEDLE}))")
    assert run.status == 1 and run.out.count("Found a failing input") == 1


def test_a_model_with_no_read_is_told_so(write):
    run = Run("prove", write("p.py", "def fast(a):\n    return 1\ndef cpsat(a, answer, model):\n    pass\n"))
    assert run.status == 2 and "it must define read()" in run.err


def test_a_model_with_other_parameters_is_told_what_it_is_given(write):
    head = "from gridproof import Number\nANSWER = Number(0, 9)\ndef read(inp):\n    return inp.int('n', 1, 9)\n"
    run = Run("prove", write("p.py", head + "def fast(n):\n    return n\ndef rules(n, answer, solver):\n    pass\n"))
    assert run.status == 2 and "It is called as rules(values..., answer)" in run.err


def test_few_inputs_are_listed_even_through_floats(write):
    run = proved(write, "print(int(max(a) / 1))", high=2)
    assert run.out.startswith("Exhaustive for every legal input (n up to 3): the two agree on all 39 such inputs.")


def test_a_crash_is_confirmed_and_saved(write):
    run = proved(write, f"if {NEEDLE}:\n    a = []\nprint(max(a))", "--json", "--shrink-time", 1)
    assert keys(run) == (1, "RE", None, False)
    assert eval(NEEDLE, {"a": list(map(int, run.json["input"].split()[1:]))})
    assert Run(*run.json["replay"].split()[3:]).status == 1


def test_a_counterexample_from_the_solver_is_shrunk(write):
    ending = "print(max(a) + (len(a) == 3 and a[0] * 7 == 864_197_523 and a[1] + a[2] > 10))"
    values = list(map(int, proved(write, ending, "--json").json["input"].split()))
    assert values[:2] == [3, 123_456_789] and sum(values[2:]) == 11


def test_code_outside_the_subset_is_undecided_with_its_line(write):
    run = proved(write, "print(max(a) if len(a) < 2 or type(a) == list else 0)")
    assert run.status == 3 and run.out.startswith("Undecided: sol.py, line 3: `type` is outside the subset.")
    assert "the two agree for n up to 1" in run.out


def test_a_crash_of_the_reference_is_not_blamed_on_the_solution(write):
    write("ref.py", f"{PROGRAM}assert not ({NEEDLE})\nprint(max(a))")
    run = proved(write, "print(max(a))", "--against", "ref.py", "--json")
    assert keys(run) == (3, "undecided", None, False) and "ref.py, line 3: AssertionError" in run.json["reason"]


def test_memory_is_limited():
    Pair('return inp.int("x", 1, 10**9)', "if int(input()) == 7**10:\n    [0] * 2**28", "").written_to(Path())
    assert "MemoryError" in searched(Path(), 60).obstacle.reason


def test_another_language_is_sent_to_hunt(write):
    write("sol.cpp", "int main() {}")
    write("brute.py", "print(1)")
    run = Run("prove", "sol.cpp", "--against", "brute.py")
    assert run.status == 3 and "C++" in run.out and "`gridproof hunt`" in run.out


@pytest.mark.parametrize(("answer", "verdict"), [("max(a)", "proved"), (f"max(a) + ({NEEDLE})", "WA")])
def test_a_problem_file_s_fast_is_compared_with_its_brute(write, answer, verdict):
    others = "import random\nfrom gridproof import Number\nANSWER = Number()\n"
    others += "if __name__ == '__main__':\n    max = min\ndef unused():\n    return random is unused\n"
    write("problem.py", f"{others}{READ.format(most=3, high=10**9)}def fast(a):\n    return {answer}\n")
    run = Run("prove", "problem.py", "--jobs", 1, "--shrink-time", 0, "--time", 5, "--json")
    assert keys(run) == ((0, "proved", 3, True) if verdict == "proved" else (1, "WA", None, False))


def test_leetcode_classes_with_a_guessed_format(write):
    PAIRS["move-zeroes"].written_to(Path())
    write("1.in", "[0,4,0,-3]\n")
    run = Run(
        "prove", "first.py", "--against", "second.py", "--sample", "1.in", "--max-size", 4, "--jobs", 1, "--time", 5
    )
    [headline] = [line for line in run.out.splitlines() if line.startswith("Proved")]
    assert run.status == 0 and "guess" in headline and "assuming" in headline


def test_an_input_of_many_tests_is_proved_for_one(write):
    run = Run("prove", *PAIRS["coin-piles"].written_to(Path()), "--jobs", 1, "--time", 5)
    assert run.out.startswith("Proved for every legal test, with one test an input:")


def test_a_built_in_problem_s_boards_are_listed():
    scan = ROOT / "examples" / "solutions" / "one_four_scan.py"
    run = Run("prove", "one-four", scan, "--against", scan, "--max-size", 3, "--jobs", 1, "--time", 5, "--json")
    assert keys(run)[:3] == (0, "proved", 3) and run.json["exhaustive"]


def test_a_lone_solution_is_bad_usage(write):
    write("sol.py", "print(1)")
    run = Run("prove", "sol.py")
    assert run.status == 2 and "--against" in run.err


SUMS = """Input
The first line contains an integer n (1 <= n <= 1000).
The second line contains n integers a1, a2, ..., an (-100000 <= ai <= 100000).

Output
Print their sum.

Example
Input
2
4 -1
Output
3
"""


def on_sums(write, ending, *flags, command="prove"):
    write("statement.txt", SUMS)
    write("sol.py", PROGRAM + ending)
    write("brute.py", PROGRAM + "print(sum(a))")
    arguments = ["sol.py", "--against", "brute.py", "--statement", "statement.txt", "--jobs", 1, "--seed", 1]
    return Run(command, *arguments, *flags, tests=100)


def test_a_limit_from_a_flag_is_not_called_stated(write):
    limit = "n is at most 3 (your --max-size, though the statement allows more)"
    run = on_sums(write, "print(sum(a[:3]))", "--max-size", 3, "--json")
    assert keys(run) == (0, "proved", 3, False) and run.json["assumed"] == [limit]
    assert "  n: 1 to 3 (limited by your --max-size)" in run.json["guess"]
    assert on_sums(write, "print(sum(a[:3]))", "--max-size", 3, "--json", command="hunt").json["assumed"] == [limit]


def test_max_value_narrows_a_stated_range(write):
    run = on_sums(write, "print(sum(range(-4, 5)[x + 4] for x in a))", "--max-size", 2, "--max-value", 4, "--json")
    assert keys(run) == (0, "proved", 2, False) and run.json["inputs_log10"] == 1.95  # 9 + 81 inputs.
    assert [line.split(" (your --max-value")[0] for line in run.json["assumed"][1:]] == [
        "a is at least -4",
        "a is at most 4",
    ]


def test_a_flag_that_allows_all_that_is_stated_changes_nothing(write):
    run = on_sums(write, "print(sum(a))", "--max-size", 1000, "--max-value", 10**6, "--json", command="hunt")
    assert run.json["assumed"] == []


def test_another_python_is_hunted_with_but_not_proved(write):
    write("other", f'#!/bin/sh\nexec {sys.executable} "$@"\n')
    Path("other").chmod(0o755)
    run = proved(write, "print(max(a))", "--python", "./other", "--json")
    assert keys(run) == (3, "undecided", None, False) and "--python ./other" in run.json["reason"]


def test_flags_for_python_are_hunted_with_but_not_proved(write):
    assert proved(write, "print(max(a))", "--flags=-O").status == 3
    assert proved(write, "assert a.sort() is None\nprint(a[-1])", "--flags=-O", "--shrink-time", 0).status == 1


def test_a_leetcode_method_is_proved_for_one_call(write):
    write("statement.txt", "Example 1:\n\nInput: x = 3\nOutput: 3\n\nConstraints:\n\n1 <= x <= 10^9\n")
    write("sol.py", "class Solution:\n    def same(self, x: int) -> int:\n        return x\n")
    arguments = ["prove", "sol.py", "--against", "sol.py", "--statement", "statement.txt", "--jobs", 1]
    assert "Proved for every test that fits the guess, with one test an input:" in Run(*arguments, tests=100).out
    assert keys(Run(*arguments, "--json", tests=100)) == (0, "proved", None, False)


@pytest.mark.parametrize(
    ("read", "amount"),
    [
        ("a = inp.int('a', 1, 10**6)\n    return inp.int('b', 1, 10**9) if a == 1 else 0", "all such inputs."),
        ("return inp.int('a', 1, 10**18 - 1)", "all such inputs (10^17 or more)."),
    ],
)
def test_the_count_of_inputs_is_never_overstated(write, read, amount):
    write("problem.py", f"def read(inp):\n    {read}\ndef brute(a):\n    return a\ndef fast(a):\n    return a\n")
    assert f"the two agree on {amount}" in Run("prove", "problem.py", "--jobs", 1, tests=100).out


def test_each_size_has_its_own_bound(write):
    read = "n, m = inp.int('n', 1, 9), inp.int('m', 1, 9)\nreturn inp.int_grid('a', n, m, 1, 10**9)"
    arguments = Pair(read, "print(1)", "print(1)").written_to(Path())
    run = Run("prove", *arguments, "--max-size", "4x2", "--jobs", 1, "--json", tests=100)
    assert run.json["sizes"] == {"n": 4, "m": 2}


def test_a_counterexample_is_saved_beside_a_package(write, monkeypatch):
    files = {
        "problem.yaml": "name: Same\n",
        "input_validators/validate.py": "import sys\nsys.exit(42 if 1 <= int(input()) <= 100 else 43)",
        "submissions/accepted/a.py": "print(input())",
        "data/sample/1.in": "5\n",
        "data/sample/1.ans": "5\n",
        "wrong.py": "print(0)",
    }
    for name, text in files.items():
        Path("same", name).parent.mkdir(parents=True, exist_ok=True)
        write(f"same/{name}", text)
    monkeypatch.chdir("same")
    run = Run("prove", ".", "wrong.py", "--against", "submissions/accepted/a.py", "--jobs", 1, "--shrink-time", 0)
    assert run.status == 1 and Path("../gridproof-failures").is_dir() and not Path("gridproof-failures").exists()
