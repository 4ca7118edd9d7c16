"""A hunt opens with plain random tests, goes on to the limits, and asks a slow reference only what it can answer."""

from itertools import count
from pathlib import Path
from random import Random
from types import SimpleNamespace

import pytest

from gridproof.inputs.kinds.sequences import PATTERNS
from gridproof.reading.statements.settings import settings_in
from gridproof.running.function import Function
from gridproof.search.strategies import for_hunt
from gridproof.search.strategies.hard_cases import HardCases
from gridproof.search.strategies.rising import SIZES, Pace, RisingTests
from tests.helpers import REGIONS, Run, described, shrunk

ARRAY = "inp.ints('a', inp.int('n', 1, 2000), 1, 10**9)"


def rising(problem, seed="0"):
    return RisingTests(problem.inputs.sources()[0].plain, seed, 100, Pace())


def test_the_steps_go_from_plain_tests_to_the_limits():
    problem = described(ARRAY, more="def brute(a): return len(a)")
    _, steps = for_hunt(problem, Function(problem, len, 5), "0")
    names = [step.strategy.name for step in steps]
    assert names == ["exhaustive", "rising tests", "rare tests", "rising tests", "mutation", "edge cases", "hard cases"]


def test_a_few_hard_cases_come_early_where_a_fast_solver_judges():
    _, steps = for_hunt(REGIONS, Function(REGIONS, len, 5), "0")
    assert [step.strategy.name for step in steps[:4]] == ["exhaustive", "rising tests", "hard cases", "rising tests"]
    early, rest = (step for step in steps if step.strategy.name == "hard cases")
    assert early.strategy is rest.strategy and early.tests < early.strategy.groups < rest.tests


def test_the_seed_fixes_the_first_tests_which_are_small_and_rise():
    problem = described(ARRAY, more="def brute(a): return len(a)")
    laps = [[each.group(k).tests for k in range(len(SIZES))] for each in map(rising, [problem] * 3, "001")]
    assert laps[0] == laps[1] != laps[2]
    for most, tests in zip(SIZES, laps[0], strict=True):
        assert all(len(test.arguments[0]) <= most and max(test.arguments[0]) < 100 for test in tests)


def test_sizes_stop_rising_where_the_reference_is_slow_and_the_jury_is_told():
    strategy, told, reached = rising(described(ARRAY, more="def brute(a): return len(a)")), [], set()
    for number in range(3 * len(SIZES)):
        if tests := strategy.group(number).tests:
            size = SIZES[number % len(SIZES)]
            reached.add(size)
            seconds = 1 + len(tests) * (0.1 if size >= 8 else 0)  # A slow start is not held against any size.
            warm, jury = [SimpleNamespace(warm=True)], SimpleNamespace(note_strain=lambda: told.append(1))
            strategy.hear(SimpleNamespace(tests=tests, replies=warm, undecided={}, judging_seconds=seconds, jury=jury))
    assert 8 <= max(reached) <= 10 and told


def test_a_problem_with_few_tests_ends_the_rising_ones():
    strategy = rising(described("inp.int('n', 1, 3)", more="def brute(n): return n"))
    assert next(number for number in count() if strategy.group(number) is None) < 20


@pytest.mark.parametrize(("language", "attacks"), [("C++", {"gcc"}), ("Python", {"python"}), ("Java", set())])
def test_a_hash_attack_is_made_only_on_its_own_language(language, attacks):
    cases = HardCases(described(ARRAY, more="def brute(a): return 0").inputs.sources()[-1], "0", language)
    names = [cases.group(number).name for number in range(cases.groups)]
    assert {name.split("-")[0] for name in names if name.endswith("collisions")} == attacks


def test_a_lone_number_shrinks_to_the_least_that_fails():
    problem = described("inp.int('n', 1, 10**9)", more="def brute(n): return n")
    assert shrunk(problem, "999900\n", lambda n: n in (6, 999_900)) == "6\n"


@pytest.mark.parametrize(
    ("sentence", "modulus"),
    [
        ("Print the number of ways modulo 998244353.", 998244353),
        ("Since it may be large, output it modulo 10^9 + 7.", 10**9 + 7),
        ("Print the length and the number of ways modulo 1000.", None),
        ("Print the XOR of each f(i) modulo 1000.", None),
        ("All sums are modulo 1000. Print the total.", None),
    ],
)
def test_a_modulus_is_read_only_where_it_bounds_the_whole_answer(sentence, modulus):
    assert settings_in(sentence).modulus == modulus


def test_an_answer_beyond_the_modulus_is_wrong_with_no_reference(write):
    page = "Input\nOne integer n (1 <= n <= 60).\nOutput\nPrint 2^n modulo 1000.\nSample Input\n3\nSample Output\n8\n"
    given = "--statement", write("s.txt", page), "--json"
    wrong = Run("hunt", write("a.py", "print(2 ** int(input()))"), *given, tests=100)
    assert (wrong.status, wrong.json["input"]) == (1, "10\n")
    assert Run("hunt", write("b.py", "print(pow(2, int(input()), 1000))"), *given, tests=100).json["input"] is None


def test_a_checker_that_runs_warm_still_rejects(write):
    write("check.py", "import sys\nsys.exit(open(sys.argv[2]).read().split() == ['0'])")
    described("inp.int('n', 1, 60)", more="def brute(n): return n\nCHECKER = 'check.py'")
    run = Run("hunt", "p.py", write("a.py", "print(int(input()) - 47)"), "--json", tests=300)
    assert (run.status, run.json["input"]) == (1, "47\n")


def test_a_cross_check_of_a_file_goes_on_to_edge_cases():
    described(ARRAY, more="def brute(a): return len(a)\ndef fast(a): return len(a) + (len(a) == 256)")
    run = Run("crosscheck", Path("p.py"), "--json", "--shrink-time", 0, tests=20_000)
    assert run.status == 1 and run.json["problems"][0]["input"].startswith("256 ")


def test_a_hunt_that_a_slow_line_starved_names_it_and_is_no_pass(write):
    lines = ["import time", "def read(inp):", "    n = inp.int('n', 1, 10**6)", "    time.sleep(0.03)", "    return n"]
    problem = write("p.py", "\n".join([*lines, "def brute(n): return n"]))
    run = Run("hunt", problem.name, write("a.py", "print(input())"), "--json", "--time", 2)
    assert run.status == 3 and run.json["undecided_because"].endswith("slow at p.py, line 4")


def test_a_staircase_repeats_each_value_equally():
    values = PATTERNS["staircase"](Random(0), 12, 0, 99)
    assert values in [[index // times for index in range(12)] for times in (2, 3, 4)]
