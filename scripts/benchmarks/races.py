"""gridproof against a contestant's shell loop, as whole processes, from the command to the first counterexample."""

import os
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from statistics import geometric_mean, median

from scripts.benchmarks.measurement import GRIDPROOF, Row, Setting, median_times
from tests.collection import ROOT

_MOST_SECONDS = 20  # A side that finds nothing is counted as taking this long.
_LONG_SECONDS, _BEHIND_SECONDS = 5, 0.5
_LOOP = """
{build}
for ((i = $1; SECONDS < {seconds}; i++)); do
    "$PYTHON" gen.py $i > in
    {run} < in > out || exit 1
    "$PYTHON" brute.py < in > ans
    {compare} || exit 1
done
"""
_BUILD_AND_RUN = {
    ".cpp": ("g++ -O2 -o wrong wrong.cpp", "./wrong"),
    ".java": ("javac wrong.java", "java wrong"),
    ".py": ("", '"$PYTHON" wrong.py'),
}


def _seconds(command: Sequence[object], folder: Path, statuses: Sequence[int]) -> float:
    """Return how long the command took to end with one of the statuses that mean a counterexample."""
    started = time.monotonic()
    environment = {**os.environ, "PYTHON": sys.executable}
    done = subprocess.run(list(map(str, command)), cwd=folder, capture_output=True, env=environment)
    has_found = done.returncode in statuses and (command[0] == "bash" or b"Saved:" in done.stdout)
    return time.monotonic() - started if has_found else _MOST_SECONDS


def _race(task: Path, folder: Path, seed: int) -> tuple[float, float]:
    """Return the loop's seconds and ours, in a new folder. The source is edited, so no build of it has been kept."""
    shutil.copytree(task, folder)
    [wrong] = folder.glob("wrong.*")
    comment = "#" if wrong.suffix == ".py" else "//"
    wrong.write_text(f"{wrong.read_text()}\n{comment} {time.time()}\n")
    checker = ["--checker", "check.py"] if (folder / "check.py").exists() else []
    build, run = _BUILD_AND_RUN[wrong.suffix]
    compare = '"$PYTHON" check.py in out ans' if checker else "diff -w out ans"
    loop = _LOOP.format(build=build, run=run, compare=compare, seconds=_MOST_SECONDS)
    hunt = [GRIDPROOF, "hunt", wrong.name, "--against", "brute.py", "--statement", "statement.txt", *checker]
    ours = _seconds([*hunt, "--seed", seed, "--shrink-time", 0], folder, (1, 3))
    return _seconds(["bash", "-c", loop, "loop", seed * 100_000], folder, (1,)), ours


def races(setting: Setting) -> Iterator[Row]:
    times = []
    for task in sorted((ROOT / "tests" / "races").iterdir()):
        if setting.wants(task.name):
            runs = [_race(task, setting.folder / f"race-{task.name}-{seed}", seed) for seed in range(setting.seeds)]
            loop, ours = map(median, zip(*runs, strict=True))
            times.append((loop, ours))
            yield Row(task.name, f"the loop {loop:.2f} s, gridproof {ours:.2f} s")
    for what, least, target in (("all tasks", 0, 3), (f"where it needs over {_LONG_SECONDS} s", _LONG_SECONDS, 10)):
        if ratios := [loop / ours for loop, ours in times if loop > least]:
            mean = geometric_mean(ratios)
            yield Row(
                f"the loop's time over ours, {what}", f"{mean:.1f}, of {len(ratios)}", str(target), mean >= target
            )
    behind = sum(ours > loop + _BEHIND_SECONDS for loop, ours in times)
    yield Row(f"tasks on which we are over {_BEHIND_SECONDS} s behind", f"{behind} of {len(times)}", "none", not behind)


def starting(setting: Setting) -> Iterator[Row]:
    """How soon a hunt ends when the solution fails on the sample. The C++ is edited before each run."""
    folder = setting.folder / "starting"
    shutil.copytree(ROOT / "tests" / "races" / "two-pickers", folder)
    (folder / "zero.py").write_text("print(-1)\n")
    source = (folder / "wrong.cpp").read_text()

    def run(*command: object) -> None:
        edited = f'{source}\nint early = printf("-1 "); // {time.time()}\n'
        (folder / "early.cpp").write_text(edited)
        subprocess.run(list(map(str, command)), cwd=folder, capture_output=True)

    hunt = GRIDPROOF, "hunt", "--against", "brute.py", "--statement", "statement.txt", "--shrink-time", 0
    commands = (*hunt, "zero.py"), (*hunt, "early.cpp"), ("g++", "-O2", "early.cpp")
    python, cpp, compiler = median_times([partial(run, *command) for command in commands], 7)
    yield Row("Python", f"{python:.2f} s")
    yield Row(
        "C++ after an edit, over `g++ -O2`", f"{cpp / compiler:.2f}, in {cpp:.2f} s", "0.7", cpp <= 0.7 * compiler
    )
