"""The flags and JSON keys that release 2 added. Add to these tests, but never loosen one."""

from pathlib import Path

import pytest

from gridproof.cli.parser import parse
from tests.collection import ROOT
from tests.helpers import Run
from tests.release_1.test_commands import OPTIONAL_TEXT, RUNNING, keys, lacking

STORED = ROOT / "tests" / "stored" / "release_2"
RUNNING += " --judge kattis --python pypy3 --no-sanitizers"
ORACLES = "--against r --checker c --tolerance 1e-6 --any-order --any-order-inside"
GUESSING = "--sample a --sample b --limits f --max-value 1e9 --method m"
SUITE = f"--out d --force --seed 1 --accepted a b --kill c d --time 1 --jobs 1 {RUNNING}"
COMMAND_LINES = [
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
]
RESULT = keys(inputs=int, undecided_because=OPTIONAL_TEXT, excused=int, assumed=list, guess=list, warm=int)
RESULT |= keys(sanitized=int, traced=int, unreached_lines=list | None, run_with=OPTIONAL_TEXT)
FINDING = keys(values=dict, oracle=str, beyond=list, hint=OPTIONAL_TEXT, sanitized=bool, fails_on_every_input=bool)
GRADE = keys(solution=str, verdict=str, input=OPTIONAL_TEXT, expected=OPTIONAL_TEXT, message=OPTIONAL_TEXT)
GRADE |= keys(group=int | None, inputs=int, seconds=float, megabytes=float, saved=OPTIONAL_TEXT)
PROBLEMS = """one-four flip regions islands islands-leetcode binary-path labyrinth oranges min-path-sum word-search
coin-change book-shop movie-festival building-teams"""


@pytest.mark.parametrize("line", COMMAND_LINES, ids=lambda line: line[:20])
def test_every_flag_is_still_taken(line):
    assert parse(line.split()).command == line.split()[0]


def test_the_keys_of_a_guessed_hunt():
    task = STORED / "task"
    found = Run(
        "hunt", task / "wrong.py", "--against", task / "right.py", "--sample", task, "--shrink-time", 0, "--json"
    )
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
