from dataclasses import replace

import pytest

import gridproof
from gridproof.core.answers import Text
from gridproof.core.errors import OutOfReach
from gridproof.oracles.comparison import WordByWord
from gridproof.oracles.jury import Jury
from gridproof.problems import load_problem
from gridproof.search.results import Share
from gridproof.search.verify import Options, crosscheck
from gridproof.tasks.views.coverage import hunt_lines
from tests.helpers import Run, fault_in, few_tests, hunt_in, needs, problem_from

READ = """
from gridproof import *
def read(inp):
    n = inp.int("n", 1, 40)
    inp.newline()
    return inp.ints("a", n, 1, 50)
"""
BRUTE = "def brute(a): return max(a)\n"
RULES = """
import z3
ANSWER = Number()
def rules(a, answer):
    yield Rule("it is one of them", z3.Or([answer == value for value in a]))
    yield Rule("none is greater", z3.And([answer >= value for value in a]))
"""
KNAPSACK = """
ANSWER = AnyValid(Numbers("n", 0, 1))
def cpsat(a, taken, model):
    total = sum(value * take for value, take in zip(a, taken))
    model.add(total <= 10)
    model.maximize(total)
"""
MAXIMUM = "input()\nprint(max(map(int, input().split())))"


def one_test(problem, text):
    return problem.notation.read(text)[0]


def hunt(text, solution, **settings):
    problem_from(text)
    return gridproof.hunt("p.py", solution, **{"seconds": 0.5, "seed": 0, "jobs": 1} | settings)


@pytest.mark.parametrize("oracle", [BRUTE, RULES, "REFERENCE = 'slow.py'"], ids=["function", "rules", "program"])
def test_each_oracle_alone_passes_the_right_and_finds_the_wrong(write, oracle):
    write("slow.py", MAXIMUM)
    assert hunt(READ + oracle, max).verdict == "passed"
    finding = hunt(READ + oracle, lambda a: a[0], seconds=30, shrink_seconds=60).finding
    assert (finding.verdict, finding.input, finding.test.values) == ("WA", "2\n1 2\n", {"n": 2, "a": [1, 2]})


def test_a_model_with_an_objective_accepts_every_best_construction_and_no_other():
    problem = problem_from(READ + KNAPSACK)
    test = one_test(problem, "3  4 6 10")
    assert fault_in(problem, test, [1, 1, 0]) is None and fault_in(problem, test, [0, 0, 1]) is None
    assert fault_in(problem, test, [0, 1, 0]).message == "The answer's objective is 6, but the best is 10."
    assert "breaks a constraint" in fault_in(problem, test, [1, 1, 1]).message
    assert "Number 2 of the answer is 2" in fault_in(problem, test, [0, 2, 0]).message


@pytest.mark.parametrize(
    "check",
    [
        "def check(a, answer): return a[int(answer[0])] == max(a) or 'it is not a greatest'",
        "def check(a, answer, expected): return a[int(answer[0])] == a[int(expected[0])]",
        "CHECKER = 'checker.py'",
    ],
    ids=["alone", "with-expected", "testlib"],
)
def test_a_checker_accepts_any_right_answer(write, check):
    files = "import sys\na, mine, right = (list(map(int, open(path).read().split())) for path in sys.argv[1:])\n"
    write("checker.py", files + "sys.exit(a[mine[0] + 1] != a[right[0] + 1])")
    problem = problem_from(READ + f"def brute(a): return a.index(max(a))\n{check}")
    test = one_test(problem, "3  7 1 7")
    assert [fault_in(problem, test, f"{place}\n") is None for place in range(3)] == [True, False, True]


@pytest.mark.parametrize(
    ("answer", "right", "tolerance", "said"),
    [
        ("yes\n1  2", "YES 1 2", 0, None),
        ("1.0000005 2000000001", "1 2e9", 1e-6, None),
        ("1.00001", "1", 1e-6, "Its answer is 1.00001, but it gives 1."),
        ("nan", "1", 1e-6, "Its answer is 'nan', but it gives 1."),
        ("alice", "Alice", 0, "Its answer is 'alice', but it gives 'Alice'."),
        ("1 2\n3 5", "1 2\n3 4", 0, "The answers first differ at line 2, word 2: it has 5, but it gives 4."),
        ("1", "1 2", 0, "The output ends too soon: it goes on with 2."),
        ("YE\u017f", "YES", 0, "Its answer is 'YE\u017f', but it gives 'YES'."),
    ],
)
def test_comparing_word_by_word(answer, right, tolerance, said):
    fault = WordByWord(Text(), tolerance)([None], answer, right, "it")
    assert (fault and fault.message) == said


def test_a_float_needs_a_tolerance():
    mean = READ + "def brute(a): return sum(a) / len(a)\n"
    assert hunt(mean + "TOLERANCE = 1e-4", lambda a: f"{sum(a) / len(a):.5f}").verdict == "passed"
    with pytest.raises(gridproof.InputError, match="set TOLERANCE"):
        hunt(mean, lambda a: sum(a) / len(a))


@pytest.mark.parametrize("loop", ["while True: pass", "sum(range(10**15))"], ids=["python", "c"])
def test_a_slow_oracle_is_passed_over_and_the_next_decides(loop):
    problem = problem_from(READ + f"def brute(a):\n    if len(a) > 2:\n        {loop}\n    return max(a)\nfast = max")
    tests = [one_test(problem, f"{n} " + "5 " * n) for n in (2, 3, 1)]
    assert [ruling.oracle for ruling in Jury(problem).judge(tests, ["5"] * 3)] == ["brute", "fast", "brute"]


def test_an_oracle_s_reach_is_learnt(tmp_path):
    brute = "def brute(a):\n    open('calls', 'a').write('x')\n    while len(a) > 2: pass\n    return 0"
    problem = problem_from(READ + brute)
    judgements = Jury(problem).judge([one_test(problem, f"{n} " + "5 " * n) for n in range(3, 40)], ["0"] * 37)
    assert all(isinstance(each, OutOfReach) and "p.py, line 9" in str(each) for each in judgements)
    assert (tmp_path / "calls").read_text() == "x"


def test_past_the_oracle_a_solution_still_runs_for_crashes():
    slow = READ + "def brute(a):\n    if len(a) > 12: raise RecursionError\n    return max(a)"
    with few_tests(2000):
        result = hunt(slow, max, seconds=60)
    assert result.verdict == "passed" and result.undecided and result.largest <= (12,) < result.largest_run
    finding = hunt(slow, lambda a: max(a) // (len(a) < 30), seconds=30).finding
    assert (finding.verdict, finding.input, finding.expected) == ("RE", "30\n" + "1 " * 29 + "1\n", ())


def test_a_mostly_undecided_hunt_says_so_first_and_exits_3(write):
    problem_from(READ + "def brute(a):\n    if a != [1]: raise RecursionError\n    return 1")
    run = Run("hunt", "p.py", write("sol.py", MAXIMUM), tests=300)
    assert run.status == 3 and run.out.splitlines()[1].startswith("Undecided: most answers were not checked")
    assert run.out.splitlines()[1].endswith("p.py, line 8: RecursionError.")


@pytest.mark.parametrize(
    ("category", "headline"),
    [("small", "most answers were not checked (50 of 51)"), ("saved", "no answer was checked beyond the given inputs")],
)
def test_only_given_inputs_are_called_given(category, headline, write):
    problem = problem_from(READ + "def brute(a): raise RecursionError")
    shares = {category: Share(1, 0, (), {}, {"brute": 1}), "medium": Share(0, 50, (), {}, {})}
    result = replace(hunt_in("p.py", write("sol.py", MAXIMUM), tests=50), shares=shares)
    assert hunt_lines(problem, result, verbose=False)[0].startswith(f"Undecided: {headline}")


def test_an_oracle_that_crashes_is_blamed_with_its_line_and_the_simplest_input():
    with pytest.raises(gridproof.InputError, match=r"p.py, line 7: ZeroDivisionError.*\non this input:\n  1\n  3$"):
        hunt(READ + "def brute(a): return max(a) + 0 // (max(a) < 3)", max, seconds=30)


def test_a_reference_that_crashes_is_not_the_solution_s_fault(write):
    problem_from(READ)
    hunting = "hunt", "p.py", write("sol.py", MAXIMUM), "--against"
    partly = Run(
        *hunting, write("part.py", MAXIMUM.replace("input()\n", "assert int(input()) < 20\n")), "--json", tests=1000
    )
    assert partly.status == 0 and partly.json["undecided_because"].startswith("part.py crashed")
    always = Run(*hunting, write("never.py", "raise SystemExit(7)"), tests=300)
    assert always.status == 2 and "never.py has crashed on every input" in always.err


def test_a_checker_that_crashes_is_not_a_wrong_answer(write):
    problem_from(READ + BRUTE)
    run = Run("hunt", "p.py", write("sol.py", MAXIMUM), "--checker", write("checker.py", "1 / 0"))
    assert run.status == 2 and "the checker checker.py crashed" in run.err


def test_two_oracles_that_disagree_accuse_nobody(write):
    problem_from(READ + RULES + "def brute(a): return a[0]")
    run = Run("hunt", "p.py", write("sol.py", MAXIMUM))
    assert run.status == 3 and "brute and Z3 disagree" in run.err and "WA" not in run.out


def test_a_wrong_fast_solver_does_not_acquit_its_twin():
    assert hunt(READ + BRUTE + "fast = min", lambda a: max(a) + 1).verdict == "WA"
    with pytest.raises(gridproof.Disagreement):
        hunt(READ + BRUTE + "fast = min", min, seconds=30)


def test_the_brute_force_checks_the_model_and_the_model_checks_the_fast_solver():
    brute = "def brute(a):\n    if len(a) > 12: raise RecursionError\n    return max(a)\n"
    problem_from(READ + RULES.replace("for value in a]))\n    yield", "for value in a[:2]]))\n    yield") + brute)
    with pytest.raises(gridproof.InputError, match="the rules allow no answer"):
        gridproof.crosscheck("p.py", n=5, seed=0)
    problem_from(READ + RULES.replace("Number()", "Number(best='min')").replace("a]))", "a[:2]]))") + brute)
    finding = gridproof.crosscheck("p.py", n=5, seed=0).finding
    assert (finding.who, finding.oracle, finding.input) == ("Z3", "brute", "3\n1 1 2\n")
    problem_from(READ + RULES + brute + "def fast(a): return max(a[:12])")
    finding = crosscheck(load_problem("p.py"), 5, Options.of(0, 1, shrink_seconds=0)).finding
    assert (finding.who, finding.oracle) == ("fast", "Z3")


def test_a_test_that_only_one_oracle_answers_is_not_counted_as_compared():
    problem_from(READ + "def brute(a):\n    if len(a) > 12: raise RecursionError\n    return max(a)\nfast = max")
    result = gridproof.crosscheck("p.py", n=20, seed=0)
    assert result.verdict == "passed" and result.largest <= (12,) and result.shares["large"].undecided


@needs("g++")
def test_a_compiled_reference_and_many_tests_shrink_to_the_one_that_fails(write):
    body = "int t, n, x, m; cin >> t; while (t--) { cin >> n; m = 0; "
    body += "while (n--) cin >> x, m = max(m, x); cout << m << endl; }"
    write("slow.cpp", f"#include <iostream>\nusing namespace std;\nint main() {{ {body} }}")
    problem_from(READ + "TESTS = 1000\nREFERENCE = 'slow.cpp'")
    wrong = write("sol.py", "for _ in range(int(input())):\n    input()\n    print(max(input().split()))")
    finding = hunt_in("p.py", wrong, shrink_seconds=60).finding
    assert finding.input in ("1\n2\n2 10\n", "1\n2\n10 2\n") and not finding.leaks_state


def test_check_trusts_the_jury_only_where_no_oracle_finishes(write):
    problem_from(READ + "def brute(a):\n    if len(a) > 1: raise RecursionError\n    return max(a)")
    small, large, five, six = write("s", "1\n5\n"), write("l", "2\n5 5\n"), write("five", "5\n"), write("six", "6\n")
    calls = [(small, five, six), (large, six, six), (large, five, six), (large, five)]
    runs = [Run("check", "p.py", *files) for files in calls]
    assert [run.status for run in runs] == [3, 0, 1, 3] and "no oracle could check" in runs[1].err


def modelled(solver, answer, condition):
    body = {
        "z3": f"def rules(a, answer):\n    yield Rule('it fits', {condition})\n",
        "cpsat": f"def cpsat(a, answer, model):\n    model.add({condition})\n",
    }
    return problem_from(f"{READ}{answer}\n{body[solver]}")


@pytest.mark.parametrize("solver", ["z3", "cpsat"])
@pytest.mark.parametrize(
    ("answer", "condition", "right"),
    [
        ("ANSWER = Number(0, 5)", "answer == 3", [3]),
        ("ANSWER = Number(0, 5, best='max')", "answer <= 3", [3]),
        ("ANSWER = AnyValid(Number(0, 5))", "answer >= 4", [4, 5]),
        ("ANSWER = Number(0, 5)\nIF_IMPOSSIBLE = -1", "answer >= 6", [-1]),
        ("ANSWER = Number(0, 5)\nIF_IMPOSSIBLE = 2", "answer >= 6", [2]),
        ("ANSWER = YesNo(Number(0, 5))", "answer >= 6", []),
    ],
)
def test_both_solvers_accept_the_same_answers(solver, answer, condition, right):
    problem = modelled(solver, answer, condition)
    test = one_test(problem, "1 1")
    assert [number for number in range(-1, 7) if not fault_in(problem, test, number)] == right
    if problem.answer.may_be_no:
        assert fault_in(problem, test, None) is None


@pytest.mark.parametrize("solver", ["z3", "cpsat"])
def test_a_model_that_allows_two_answers_is_blamed(solver):
    problem = modelled(solver, "ANSWER = Number(0, 5)", "answer >= 4")
    with pytest.raises(gridproof.InputError, match="two answers"):
        for number in (4, 5):
            fault_in(problem, one_test(problem, "1 1"), number)
