"""The flags and JSON keys that the manual shows."""

from pathlib import Path

import pytest

from gridproof.cli.parser import parse
from tests.collection import ROOT
from tests.helpers import Run

STORED = ROOT / "tests" / "stored" / "release_2"
SEARCH = "--seed 1 --jobs 2 --shrink-time 0 --out d --replay f --json"
RUNNING = "--flags -O1 --style stdin --time-limit 1.5 --memory-limit 1G --stack 512K --output-limit 8 --max-size 3x4"
RUNNING += " --judge kattis --python pypy3 --no-sanitizers"
ORACLES = "--against r --checker c --tolerance 1e-6 --any-order --any-order-inside"
GUESSING = "--sample a --sample b --limits f --max-value 1e9 --method m --statement s --assume x"
SUITE = f"--out d --force --seed 1 --accepted a b --kill c d --time 1 --jobs 1 {RUNNING}"
COMMAND_LINES = [
    f"crosscheck one-four flip --n 5 --exhaustive 9 --solver-time 2s {SEARCH}",
    *(f"solve flip f --with {engine} --solver-time 1" for engine in ("fast", "cpsat", "z3")),
    f"hunt flip sol.py --time 1 --svg f {SEARCH} {RUNNING}",
    "hunt regions --cmd x --style leetcode --max-size 7",
    "hunt --style auto regions --seed -1 sol.py",
    "explain regions f --all --unfold --cell 2,3 --time 1 --no-repair --svg f --json",
    "prove flip regions --smt2 d --solver-time 1 --jobs 1 --json",
    "prove p sol.py --lower k=10 --lower a=1e3",
    "vet p --statement s --sample a --sample b --against r --json",
    *(f"{command} sol.py --statement s --ask c" for command in ("hunt", "init", "grade", "prove")),
    "check flip in out ans",
    "check --kattis flip in ans feedback extra",
    f"gen flip --out d --layout kattis --seed 1 --force --kill a b --time 1 --jobs 1 {RUNNING}",
    "gen flip --out d --layout oj",
    f"hunt sol.py {ORACLES} {GUESSING} --generator g --validator v {RUNNING}",
    *(f"hunt p sol.py --judge {judge} --max-size 2e5" for judge in ("atcoder", "codeforces", "cses", "LeetCode")),
    f"init sol.py --out f --style leetcode --max-size 9 {ORACLES} {GUESSING}",
    f"grade p a b --csv f --time 1 --shrink-time 0 --seed 1 --out d --jobs 1 --json {ORACLES} {RUNNING}",
    f"gen p {SUITE}",
    *(f"package p --format {version} --sample f {SUITE}" for version in ("legacy", "2025-09")),
    "validate p a b --max-size 3x4 --testset t --group g",
    "validate --kattis p --any flags",
    "check p in out ans report -appes --max-size 3 --testset t --group g",
    "crosscheck --all",
    *(f"solve p --with {engine}" for engine in ("brute", "reference")),
    "problems --json",
    "hunt sol.py --interactor judge.py --sample 1.in",
    f"prove sol.py {ORACLES} {GUESSING} {SEARCH} {RUNNING}",
]


def keys(**types):
    return types


OPTIONAL_TEXT = str | None
RESULT = keys(problem=str, verdict=str, input=OPTIONAL_TEXT, finding=dict | None, seed=int, exhausted_cells=int)
RESULT |= keys(sampled=int, undecided=int, boards=dict, largest=list, runs=int, slowest_run=float | int)
RESULT |= keys(peak_megabytes=float | int, seconds=float, interrupted=bool, notes=list)
FINDING = keys(who=str, reason=str, board=list | None, test=int, cells=list, expected=str, stderr=str)
FINDING |= keys(smallest=bool, flaky=bool, leaks_state=bool)
EXPLANATION = keys(problem=str, feasible=bool, summary=str, answer=str, core=list, conflicts=list, steps=list)
EXPLANATION |= keys(minimal=bool, shortest=bool, solvers=list, repair=list, repair_status=OPTIONAL_TEXT)
EXPLANATION |= keys(repair_lower_bound=int | None, repaired_board=list | None, repaired_answer=OPTIONAL_TEXT)
RESULT |= keys(inputs=int, undecided_because=OPTIONAL_TEXT, excused=int, assumed=list, warm=int)
RESULT |= keys(sanitized=int, traced=int, unreached_lines=list | None, run_with=OPTIONAL_TEXT)
FINDING |= keys(
    values=dict | None, oracle=str, beyond=list, hint=OPTIONAL_TEXT, sanitized=bool, fails_on_every_input=bool
)
GRADE = keys(solution=str, verdict=str, input=OPTIONAL_TEXT, expected=OPTIONAL_TEXT, message=OPTIONAL_TEXT)
GRADE |= keys(group=int | None, inputs=int, seconds=float, megabytes=float, saved=OPTIONAL_TEXT)
PROBLEMS = """one-four flip regions islands islands-leetcode binary-path labyrinth oranges min-path-sum word-search
coin-change book-shop movie-festival building-teams"""


def lacking(value, types):
    return [key for key, kind in types.items() if key not in value or not isinstance(value[key], kind)]


@pytest.mark.parametrize("line", COMMAND_LINES, ids=lambda line: line[:20])
def test_every_flag_is_still_taken(line):
    assert parse(line.split()).command == line.split()[0]


def test_the_version_flag():
    assert Run("--version").out.startswith("gridproof ")


def test_the_keys_of_a_hunt_with_a_finding(write):
    found = Run("hunt", "flip", write("sol.py", "for _ in range(int(input())): print('M')"), "--json").json
    assert not lacking(found, RESULT | keys(guess=list, saved=str, replay=str)) and not lacking(
        found["finding"], FINDING
    )
    assert (found["verdict"], found["input"], found["saved"]) == ("WA", "1\n1 1\nB\n", "gridproof-failures/flip-001.in")
    assert [found["finding"][key] for key in ("who", "board", "test", "expected")] == ["the program", ["B"], 1, "L\n"]


def test_the_keys_of_a_hunt_that_passes():
    passed = Run("hunt", "flip", ROOT / "tests/solutions/flip/corner.py", "--json", tests=300).json
    assert not lacking(passed, RESULT) and (passed["verdict"], passed["largest"]) == ("passed", [500, 500])
    for kind in ("small", "medium", "derived", "large"):
        assert not lacking(passed["boards"][kind], keys(passed=int, undecided=int, engines=list, mix=dict))


def test_the_keys_of_a_compile_error(write):
    refused = Run("hunt", "flip", write("sol.py", "("), "--json").json
    assert not lacking(refused, keys(problem=str, verdict=str, input=type(None), message=str))


def test_the_keys_of_a_crosscheck():
    checked = Run("crosscheck", ROOT / "tests/stored/release_1/pairs.py", "--n", 2, "--seed", 5, "--json").json
    assert (checked["verdict"], checked["seed"]) == ("passed", 5) and not lacking(checked["problems"][0], RESULT)
    assert checked["problems"][0]["boards"]["small"]["engines"] == ["fast", "CP-SAT", "Z3"]


@pytest.mark.parametrize(
    ("problem", "board", "more"),
    [
        ("one-four", "1X1", {}),
        ("flip", "WB", keys(winner=str, moves=list)),
        ("regions", "XO", keys(captured=list, path=type(None))),
    ],
)
def test_the_keys_of_an_explanation(problem, board, more):
    explained = Run("explain", problem, "--json", stdin=board).json
    assert not lacking(explained, EXPLANATION | more)
    assert not any(lacking(step, keys(text=str, depth=int)) for step in explained["steps"])
    assert not any(lacking(edit, keys(row=int, col=int, to=str)) for edit in explained["repair"])


def test_the_keys_of_a_proof():
    proof = Run("prove", "flip", "--json").json
    assert not lacking(proof, keys(verdict=str, obligations=list, counterexamples=list, trusted=list))
    obligation = keys(problem=str, name=str, claim=str, scope=str, result=str, detail=str, seconds=float | int)
    assert proof["obligations"] and not any(lacking(each, obligation) for each in proof["obligations"])
    assert {each["status"] for each in proof["functions"]} == {"proved", "trusted"}
    assert all({"problem", "file", "name", "lines"} <= each.keys() for each in proof["functions"])


def test_the_keys_of_a_guessed_hunt():
    task = STORED / "task"
    programs = task / "wrong.py", "--against", task / "right.py"
    found = Run("hunt", *programs, "--sample", task, "--shrink-time", 0, "--trust-guess", "--json")
    assert (found.status, found.json["verdict"], found.json["finding"]["oracle"]) == (1, "WA", "right.py")
    assert not lacking(found.json, RESULT) and not lacking(found.json["finding"], FINDING)
    assert found.json["boards"]["saved"]["oracles"] == {"right.py": 2}


def test_the_keys_and_columns_of_a_grade(write):
    graded = Run("grade", STORED / "doubling.py", write("a.py", "print(2)"), "--csv", "marks.csv", "--json").json
    assert not lacking(graded, keys(problem=str, seed=int, interrupted=bool, notes=list, results=list))
    [result] = graded["results"]
    assert not lacking(result, GRADE) and (result["verdict"], result["input"], result["expected"]) == (
        "WA",
        "2\n",
        "4\n",
    )
    columns = "solution,verdict,group,seconds,megabytes,inputs,input,saved,message"
    assert Path("marks.csv").read_text("utf-8-sig").startswith(columns)


def test_the_built_in_problems_and_their_keys():
    problems = Run("problems", "--json").json["problems"]
    assert {each["name"] for each in problems} >= set(PROBLEMS.split())
    wanted = keys(source=str, title=str, limits=str, method=OPTIONAL_TEXT, evidence=str)
    assert not any(lacking(each, wanted) for each in problems)
