"""Files as users stored them with release 2. Add to tests/stored/release_2/, but never change what is there."""

import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.collection import ROOT
from tests.helpers import Run, slow

STORED = ROOT / "tests" / "stored" / "release_2"


@pytest.fixture(autouse=True)
def stored_files(in_scratch_folder):
    shutil.copytree(STORED, ".", dirs_exist_ok=True)


@pytest.mark.parametrize(
    ("problem", "text", "right", "wrong"),
    [
        ("totals.py", "2\n2\n1 2\n1\n7\n", "3\n7\n", "3\n8\n"),
        ("halves.py", "7\n", "-1\n", "3\n"),
        ("places.py", "3\n0 1 1\n", "3\n", "1\n"),
        ("means.py", "[1,4]\n", "[2.0001,0.5]\n", "[0.5,2.1]\n"),
        ("divisors.py", "6\n", "3\n", "4\n"),
        ("task/problem.py", "3\n4 5 6\n", "15\n", "14\n"),
    ],
    ids=lambda each: each if each.endswith(".py") else "",
)
def test_a_problem_file_judges_as_before(write, problem, text, right, wrong):
    assert Run("validate", problem, write("in", text)).status == 0
    assert [Run("check", problem, "in", write("out", output)).status for output in (right, wrong)] == [0, 1]


@pytest.mark.parametrize(
    ("arguments", "saved"),
    [
        ("totals.py totals_wrong.py", "totals-001"),
        ("coin-change zero.py", "coin-change-001"),
        ("task/wrong.py --against task/right.py --sample task/1.in --sample task/2.in", "task-def97942-001"),
        ("task/wrong.py --against task/right.py --generator task/generator.py", "task-7a3983f8-001"),
        ("method/wrong.py --against method/right.py --sample method/1.in", "total-cd44a804-001"),
    ],
    ids=["problem file", "built in", "samples", "generator", "method"],
)
def test_a_saved_counterexample_is_found_by_its_name_and_tried_first(write, arguments, saved):
    write("zero.py", "print(0)")
    found = Run("hunt", *arguments.split(), "--out", "failures", "--shrink-time", 0, "--json").json
    assert (found["verdict"], found["saved"], found["sampled"]) == ("WA", f"failures/{saved}.in", 0)
    assert found["finding"]["expected"] == Path(f"failures/{saved}.ans").read_text()


@pytest.mark.parametrize(
    ("folder", "version", "checker"),
    [
        ("legacy", "legacy", "output_validators/gridproof"),
        slow("modern", "2025-09", "output_validator"),
    ],
)
def test_a_package_s_validators_work_and_it_can_be_updated(write, monkeypatch, folder, version, checker):
    command = write("our-gridproof", f'#!/bin/sh\nexec {shlex.quote(sys.executable)} -m gridproof "$@"\n')
    command.chmod(0o755)
    monkeypatch.setenv("GRIDPROOF", str(command))

    def status(program, *arguments, stdin):
        return subprocess.run(["sh", f"{folder}/{program}/run", *arguments], input=stdin, text=True).returncode

    assert [status("input_validators/gridproof", stdin=text) for text in ("3\n", "4\n")] == [42, 43]
    sample = f"{folder}/data/sample/1.in", f"{folder}/data/sample/1.ans", os.curdir
    assert [status(checker, *sample, stdin=text) for text in (Path(sample[1]).read_text(), "7")] == [42, 43]

    [uuid] = (line for line in Path(folder, "problem.yaml").read_text().splitlines() if line.startswith("uuid"))
    flags = "--format", version, "--force", "--accepted", "doubling_right.py", "--python", sys.executable
    updated = Run("package", "doubling.py", "--out", folder, *flags)
    assert updated.status == 0 and "Kept your" not in updated.out
    assert uuid in Path(folder, "problem.yaml").read_text()
