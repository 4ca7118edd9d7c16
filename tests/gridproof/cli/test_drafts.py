"""`vet`, and `--ask` with a scripted command in place of a language model."""

import csv
import json
import shlex
import sys
from pathlib import Path

import pytest

from gridproof.core.errors import InputError
from gridproof.problems.drafted import load_draft
from gridproof.reading import asking
from tests.helpers import Run, needs

STATEMENT = """Each lamp is listed once. Print the greatest height of a lamp.
Input
The first line has n (1 ≤ n ≤ 1000). The second has the heights (1 ≤ h ≤ 10^6).
Sample Input
3
2 5 9
Sample Output
9
"""
READ = """def read(inp):
    n = inp.int("n", 1, 1000)
    inp.newline()
    return inp.ints("h", n, 1, 10**6, distinct=True)
"""
BRUTE = "def brute(h):\n    return max(h)\n"
RIGHT = "input()\nprint(max(map(int, input().split())))  # secret remark"
WRONG = "input()\nprint(input().split()[-1])  # secret remark"
MODEL = """import json, sys
from pathlib import Path
asked = len(list(Path().glob("prompt-*")))
Path(f"prompt-{asked}").write_text(sys.stdin.read())
replies = json.loads(Path("replies.json").read_text())
print(replies[min(asked, len(replies) - 1)])
"""


@pytest.fixture(autouse=True)
def files(write):
    for name, text in {"s.txt": STATEMENT, "right.py": RIGHT, "wrong.py": WRONG, "model.py": MODEL}.items():
        write(name, text)


def asked(*sources):
    """The flags for a model that replies with these drafts in turn."""
    replies = [f"Here it is.\n```python\n{each}```\n" if "def " in each else each for each in sources]
    Path("replies.json").write_text(json.dumps(replies))
    return "--statement", "s.txt", "--ask", shlex.join([sys.executable, "model.py"])


def prompts():
    return [path.read_text() for path in sorted(Path().glob("prompt-*"))]


def hunt(*arguments):
    return Run("hunt", *arguments, "--seed", 0, "--shrink-time", 0, "--json", tests=200)


def test_a_good_file_is_vetted_and_shows_inputs(write):
    report = Run("vet", write("p.py", READ + BRUTE), "--statement", "s.txt", "--against", "right.py", "--json").json
    assert report["verdict"] == "passed" and report["inputs"]
    assert any("agree on" in line for line in report["checked"])


@pytest.mark.parametrize(
    ("source", "said"),
    [
        (READ.replace("1, 10**6", "3, 10**6") + BRUTE, "p.py, line 4"),
        (READ + BRUTE.replace("max", "min"), "p.py, line 5: brute disagrees"),
        (READ + BRUTE.replace("max(h)", "h[-1]"), "fails"),
        (READ + "def check(h, answer):\n    return True\n", "accepts nonsense"),
        (READ.replace("    inp.newline()", "    inp.require(n == 3, 'three')\n    inp.newline()"), "drawing"),
        ("def read(inp):\n    return (\n", "line 2"),
    ],
    ids=range(6),
)
def test_the_gate_names_the_fault(write, source, said):
    write("p.py", source)
    run = Run("vet", "p.py", "--statement", "s.txt", "--against", "right.py")
    assert run.status == 1 and said in run.out, run.out


def test_a_draft_is_repaired_confirmed_and_reused():
    flags = asked("I cannot.", READ.replace("1, 10**6", "3, 10**6"), READ)
    report = hunt("wrong.py", "--against", "right.py", *flags).json
    assert report["verdict"] == "WA"
    first, _, repair, _ = prompts()
    assert "Each lamp is listed once." in first and "inp.hidden()" in first and "line 4" in repair
    assert not any("secret" in prompt or "right.py" in prompt for prompt in prompts())
    assert hunt("right.py", "--against", "right.py", *flags).status == 0
    assert len(prompts()) == 4


def test_an_input_that_the_second_draft_rejects_is_a_suspect():
    second = READ.replace("True", "True, order='ascending'")
    report = hunt("wrong.py", "--against", "right.py", *asked(READ, second)).json
    assert report["verdict"] == "suspect" and "second draft rejects" in report["finding"]["doubts"][0]


def test_a_drafted_brute_force_gives_a_verdict_only_once_its_file_is_named():
    assert hunt("wrong.py", *asked(READ + BRUTE, READ)).json["verdict"] == "suspect"
    [draft] = Path().rglob("draft-*.py")
    assert hunt(draft, "wrong.py").json["verdict"] == "WA"


def test_the_rules_take_over_from_a_model_that_talks_nonsense():
    run = hunt("wrong.py", "--against", "right.py", *asked("Bananas."))
    assert run.json["verdict"] == "suspect" and "rules take over" in run.err and len(prompts()) == 4


@needs("gcc")
def test_a_compiled_solution_that_was_built_before_the_sandbox_began_gets_its_verdict(write):
    write("wrong.c", '#include <stdio.h>\nint main(void) { puts("1"); }')
    run = hunt("wrong.c", "--against", "right.py", *asked(READ))
    assert (run.status, run.json["verdict"]) == (1, "WA")


def test_init_saves_the_draft():
    assert Run("init", "--out", "problem.py", *asked(READ + BRUTE)).status == 0
    assert hunt("problem.py", "wrong.py").json["verdict"] == "WA"


def test_a_class_is_marked_with_a_draft(write):
    Path("class").mkdir()
    write("class/ann.py", RIGHT), write("class/bo.py", WRONG)
    Run("grade", "class", "--against", "right.py", "--csv", "marks.csv", *asked(READ), tests=100)
    with open("marks.csv", encoding="utf-8-sig") as marks:
        assert [row["verdict"] for row in csv.DictReader(marks)] == ["passed", "WA"]


@pytest.mark.parametrize(
    ("command", "said"),
    [
        (["no-such-command"], "cannot run"),
        ([sys.executable, "-c", "import sys; sys.exit('no key')"], "status 1: no key"),
        ([sys.executable, "-c", "import time; time.sleep(99)"], "no reply within"),
    ],
)
def test_a_command_that_fails_is_named(monkeypatch, command, said):
    monkeypatch.setattr(asking, "MOST_SECONDS", 2)
    with pytest.raises(asking.NoDraft, match=said):
        asking.reply_to(command, "prompt", lambda seconds: None)


@pytest.mark.parametrize(
    "line",
    ["import os", "open('x', 'w')", "().__class__", "from fractions import sys", "eval('1')", "REFERENCE = 'right.py'"],
)
def test_a_draft_is_only_plain_python(line):
    with pytest.raises(InputError, match="line 1"):
        load_draft("d.py", f"{line}\n{READ}")
