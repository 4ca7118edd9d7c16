"""`--checker` with only a Python function, and what is compared with no checker."""

import pytest

from tests.helpers import Run

STATEMENT = """Input
The first line has t (1 ≤ t ≤ 100), the number of tests. Each test is one integer n (1 ≤ n ≤ 1000).
Output
Print two different positive integers whose sum is n. If there are several answers, print any of them.
If there is no answer, print -1.
Sample Input
2
2
7
Sample Output
-1
3 4
"""
CHECK = "def check(n, answer):\n    a, b = map(int, answer)\n    return 0 < min(a, b) and a != b and a + b == n\n"


def program(answer):
    return f"for _ in range(int(input())):\n    n = int(input())\n    print({answer})\n"


def verdict(write, answer, *flags):
    write("s.txt", STATEMENT), write("check.py", CHECK), write("a.py", program(answer))
    write("ref.py", program("f'1 {n - 1}' if n > 2 else -1"))
    arguments = "a.py", "--statement", "s.txt", "--seed", 0, "--shrink-time", 0, "--json"
    return Run("hunt", *arguments, *flags, tests=150).json["verdict"]


@pytest.mark.parametrize("reference", [(), ("--against", "ref.py")])
def test_a_function_judges_each_test(write, reference):
    flags = "--checker", "check.py", *reference
    assert verdict(write, "f'{n - 1} 1' if n > 2 else -1", *flags) == "passed"
    assert verdict(write, "f'{n // 2} {n - n // 2}' if n > 2 else -1", *flags) == "WA"


@pytest.mark.parametrize("checker", [(), ("--checker", "check.py")])
def test_a_false_claim_that_there_is_no_answer_is_caught(write, checker):
    assert verdict(write, "f'{n - 1} 1' if n > 3 else -1", "--against", "ref.py", *checker) == "WA"


def test_with_no_checker_another_answer_is_not_blamed(write):
    assert verdict(write, "f'{n - 1} 1' if n > 2 else -1", "--against", "ref.py") != "WA"


@pytest.mark.parametrize("source", ["", CHECK.replace("answer", "words"), CHECK.replace("check", "judge")])
def test_a_checker_that_could_never_reject_is_refused(write, source):
    write("s.txt", STATEMENT), write("check.py", source), write("a.py", program("-1"))
    run = Run("hunt", "a.py", "--against", "a.py", "--statement", "s.txt", "--checker", "check.py")
    assert run.status == 2 and "checks nothing" in run.err


def test_a_pass_says_that_claims_of_no_answer_were_not_checked(write):
    write("s.txt", STATEMENT)
    write("check.py", CHECK)
    write("a.py", program("f'1 {n - 1}' if n % 4 != 2 and n > 2 else -1"))
    run = Run("hunt", "a.py", "--statement", "s.txt", "--checker", "check.py", "--seed", 0, tests=150)
    assert "more were not checked." in run.out and "only a reference can confirm that there is no answer" in run.out
