"""Release 1's flags and JSON keys. Add to these tests, but never loosen one."""

import pytest

from gridproof.cli.parser import parse
from tests.collection import ROOT
from tests.helpers import Run

SEARCH = "--seed 1 --jobs 2 --shrink-time 0 --out d --replay f --json"
RUNNING = "--flags -O1 --style stdin --time-limit 1.5 --memory-limit 1G --stack 512K --output-limit 8 --max-size 3x4"
COMMAND_LINES = [
    f"crosscheck one-four flip --n 5 --exhaustive 9 --solver-time 2s {SEARCH}",
    *(f"solve flip f --with {engine} --solver-time 1" for engine in ("fast", "cpsat", "z3")),
    f"hunt flip sol.py --time 1 --svg f {SEARCH} {RUNNING}",
    "hunt regions --cmd x --style leetcode --max-size 7",
    "hunt --style auto regions --seed -1 sol.py",
    "explain regions f --all --unfold --cell 2,3 --time 1 --no-repair --svg f --json",
    "prove flip regions --smt2 d --solver-time 1 --jobs 1 --json",
    "check flip in out ans",
    "check --kattis flip in ans feedback extra",
    f"gen flip --out d --layout kattis --seed 1 --force --kill a b --time 1 --jobs 1 {RUNNING}",
    "gen flip --out d --layout oj",
]


def keys(**types):
    return types


OPTIONAL_TEXT = str | None
RESULT = keys(problem=str, verdict=str, input=OPTIONAL_TEXT, finding=dict | None, seed=int, exhausted_cells=int)
RESULT |= keys(sampled=int, undecided=int, boards=dict, largest=list, runs=int, slowest_run=float | int)
RESULT |= keys(peak_megabytes=float | int, seconds=float, interrupted=bool, notes=list)
FINDING = keys(who=str, reason=str, board=list, test=int, cells=list, expected=str, stderr=str)
FINDING |= keys(smallest=bool, flaky=bool, leaks_state=bool)
EXPLANATION = keys(problem=str, feasible=bool, summary=str, answer=str, core=list, conflicts=list, steps=list)
EXPLANATION |= keys(minimal=bool, shortest=bool, solvers=list, repair=list, repair_status=OPTIONAL_TEXT)
EXPLANATION |= keys(repair_lower_bound=int | None, repaired_board=list | None, repaired_answer=OPTIONAL_TEXT)


def lacking(value, types):
    return [key for key, kind in types.items() if key not in value or not isinstance(value[key], kind)]


@pytest.mark.parametrize("line", COMMAND_LINES, ids=lambda line: line[:20])
def test_every_flag_is_still_taken(line):
    assert parse(line.split()).command == line.split()[0]


def test_the_version_flag():
    assert Run("--version").out.startswith("gridproof ")


def test_the_keys_of_a_hunt_with_a_finding(write):
    found = Run("hunt", "flip", write("sol.py", "for _ in range(int(input())): print('M')"), "--json").json
    assert not lacking(found, RESULT | keys(saved=str, replay=str)) and not lacking(found["finding"], FINDING)
    assert (found["verdict"], found["input"], found["saved"]) == ("WA", "1\n1 1\nB\n", "gridproof-failures/flip-001.in")
    assert [found["finding"][key] for key in ("who", "board", "test", "expected")] == ["the program", ["B"], 1, "L\n"]


def test_the_keys_of_a_hunt_that_passes():
    passed = Run("hunt", "flip", ROOT / "tests/solutions/flip/corner.py", "--time", 0.2, "--json").json
    assert not lacking(passed, RESULT) and (passed["verdict"], passed["largest"]) == ("passed", [500, 500])
    for kind in ("small", "medium", "derived", "large"):
        assert not lacking(passed["boards"][kind], keys(passed=int, undecided=int, engines=list, mix=dict))


def test_the_keys_of_a_compile_error(write):
    refused = Run("hunt", "flip", write("sol.py", "("), "--json").json
    assert not lacking(refused, keys(problem=str, verdict=str, input=type(None), message=str))


def test_the_keys_of_a_crosscheck():
    checked = Run("crosscheck", ROOT / "tests/stored/pairs.py", "--n", 2, "--seed", 5, "--json").json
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
    # Release 2 added these. A proof is too slow to make twice.
    assert {each["status"] for each in proof["functions"]} == {"proved", "trusted"}
    assert all({"problem", "file", "name", "lines"} <= each.keys() for each in proof["functions"])
