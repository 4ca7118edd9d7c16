import os
import shlex
import signal
import subprocess
import sys
import time

import psutil
import pytest

from gridproof.core.errors import CompileError
from gridproof.engine.trial import Trial
from gridproof.oracles.jury import Jury
from gridproof.running.languages import RunLimits
from gridproof.running.program import built
from tests.collection import SOLUTIONS
from tests.helpers import REGIONS, Run, failure_of, hunt_in, needs


@pytest.mark.parametrize(
    ("code", "verdict", "reason"),
    [
        ("while True: pass", "TLE", "time limit"),
        ("import time; time.sleep(60)", "TLE", "time limit"),
        ("while True: print('X' * 9999)", "OLE", "output limit"),
        ("import sys\nwhile True: sys.stderr.write('X' * 9999)", "OLE", "output limit"),
        ("hoard = []\nwhile True: hoard.append('x' * 2**20)", "MLE", "memory limit"),
        ("print('X'); raise SystemExit(3)", "RE", "exit status 3"),
        ("import os; os.abort()", "RE", "signal 6"),
        ("import os; os.write(1, bytes(range(128, 256)))", "WA", "Expected row 1"),
        ("", "WA", "ends too soon"),
        ("print('X X')", "WA", "goes on after the answer"),
        ("import os, time\nany(os.fork() == 0 for _ in range(80))\ntime.sleep(60)", "RE", "more than 64 processes"),
    ],
    ids=range(11),
)
def test_a_misbehaving_program_gets_a_verdict(write, code, verdict, reason):
    limits = {"seconds": 0.5 if verdict == "TLE" else 20, "megabytes": 100 if verdict == "MLE" else 4096}
    failure = failure_of(write("sol.py", code), output_megabytes=1, stack_megabytes=8, **limits)
    assert failure.verdict == verdict and reason in failure.reason


def test_each_run_starts_in_an_empty_scratch_folder(write, tmp_path):
    path = write("sol.py", "import os\nprint('O' if os.listdir() else 'X')\nopen('litter', 'w')")
    with built(REGIONS, path, RunLimits.of(REGIONS.limits)) as program:
        assert [Trial(Jury(REGIONS), program, [("X",)]).failure for _ in range(2)] == [None, None]
    assert os.listdir(tmp_path) == ["sol.py"]


ESCAPING = """import os, time
if os.fork() == 0:
    os.setsid()
    with open({pids!r}, "a") as file: print(os.getpid(), file=file)
    time.sleep(100)
while not os.path.exists({pids!r}) or not os.path.getsize({pids!r}): time.sleep(0.01)
time.sleep({pause})
print("X")
"""
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="needs a subreaper")


def survivors(pids):
    return [pid for pid in map(int, pids.read_text().split()) if psutil.pid_exists(pid)]


@on_linux
def test_a_child_that_leaves_its_session_does_not_outlive_the_run(write, tmp_path):
    pids = tmp_path / "pids"
    assert failure_of(write("sol.py", ESCAPING.format(pids=str(pids), pause=0)), seconds=20) is None
    assert survivors(pids) == []


@on_linux
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_nothing_outlives_an_interrupted_hunt(write, tmp_path, number):
    pids = tmp_path / "pids"
    path = write("sol.py", ESCAPING.format(pids=str(pids), pause=100))
    command = [sys.executable, "-m", "gridproof", "hunt", "regions", path, "--time-limit", "100"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, start_new_session=True) as hunting:
        while not pids.exists() or not pids.read_text():
            assert hunting.poll() is None
            time.sleep(0.05)
        os.killpg(hunting.pid, number)
        assert "Interrupted" in hunting.communicate()[0]
    assert hunting.returncode == 130 and survivors(pids) == []


@needs("g++")
def test_flags_reach_the_compiler_and_odd_file_names_stay_text(write):
    path = write("a b;$(touch x) {source}.cpp", "#include <cstdio>\nint main() { puts(CELL); }")
    assert failure_of(path, ['-DCELL="X"']) is None
    with pytest.raises(CompileError, match="CELL"):
        failure_of(path)


def test_a_missing_compiler_is_named(write, monkeypatch):
    monkeypatch.setenv("PATH", "")
    with pytest.raises(CompileError, match="`rustc`, which is not on the PATH"):
        failure_of(write("sol.rs", "fn main() {}"))


@needs("javac")
def test_deep_recursion_fails_with_a_small_stack():
    finding = hunt_in("regions", SOLUTIONS / "regions" / "leetcode.java", stack_megabytes=1).finding
    assert finding.verdict == "RE" and "StackOverflowError" in finding.reason and "Solution.keep" in finding.stderr


def test_a_crash_that_needs_an_earlier_test_is_put_down_to_the_later_one(write):
    code = "import sys\nwords = sys.stdin.read().split()\nassert words[0] == '1'\nprint('ML'[words[3][0] == 'B'])"
    finding = hunt_in("flip", write("sol.py", code), shrink_seconds=5).finding
    assert (finding.verdict, len(finding.boards), finding.index, finding.leaks_state) == ("RE", 2, 1, True)


@pytest.mark.parametrize(
    ("name", "code", "said"),
    [
        pytest.param("a.js", "\n[][0].x", ["TypeError: Cannot read", "a.js:2"], marks=needs("node")),
        pytest.param("b.js", "var solve = b => new Queue()", ["Queue is not defined", "b.js:1"], marks=needs("node")),
    ],
)
def test_an_error_above_a_long_trace_is_quoted_with_its_line(write, name, code, said):
    reason = failure_of(write(name, code)).reason
    assert all(words in reason for words in said), reason


def test_a_command_that_names_a_missing_source_is_refused():
    run = Run("hunt", "flip", "--cmd", shlex.join([sys.executable, "typo.py"]))
    assert run.status == 2 and "typo.py, but there is no such file" in run.err


@pytest.mark.parametrize(
    "code",
    [
        "import sys\nsys.stdin.buffer.readline()\nsys.stdout.buffer.write(sys.stdin.buffer.read())",
        "import os\nout = open(1, 'w')\nout.write(os.read(0, os.fstat(0).st_size).decode()[4:])",
        "import threading\ninput()\nthreading.Thread(target=lambda: print(input())).start()",
        "import atexit\natexit.register(print, open(0).read()[4:-1])\nexit()",
    ],
    ids=range(4),
)
def test_a_forked_python_answers_as_a_fresh_one_does(write, code):
    with built(REGIONS, write("sol.py", code)) as program:
        replies = [subject.run([(row,)])[0] for subject in (program.warmed(), program) for row in "XO"]
    assert [(reply.crash, reply.output) for reply in replies] == [(None, "X\n"), (None, "O\n")] * 2


def test_a_program_that_fails_only_when_forked_is_not_accused(write):
    code = "import sys\nassert 'psutil' not in sys.modules\n" + (SOLUTIONS / "flip" / "corner.py").read_text()
    assert hunt_in("flip", write("sol.py", code), seconds=0.3).verdict == "passed"
