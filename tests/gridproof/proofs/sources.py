"""Copies of fast/ to edit, and what the verifier makes of them."""

import shutil
import tempfile
import textwrap
from pathlib import Path

from gridproof.proofs.prove import parts_of
from gridproof.proofs.verifier.decisions import decide
from gridproof.proofs.verifier.source import read
from tests.collection import ROOT


def copied(parent="."):
    """In the current folder, it is the one that `python -m gridproof` imports."""
    folder = Path(parent, "fast").resolve()
    return shutil.copytree(ROOT / "fast", folder, ignore=shutil.ignore_patterns("__pycache__"))


def edited(file, old, new):
    path = copied() / file
    source = path.read_text("utf-8")
    assert source.count(old) == 1
    path.write_text(source.replace(old, new), "utf-8")
    return path.parent


def gaps(problem, folder):
    return [part.gap for part in parts_of(problem, folder)[1] if part.gap]


def results(obligation):
    return {decide(case, 30).result for case in obligation.cases}


def toy(source):
    """A module's functions as the verifier reads them, and as Python runs them."""
    folder, source, real = Path(tempfile.mkdtemp(dir=".")).resolve(), "Row = int\n" + textwrap.dedent(source), {}
    for name, text in {"__init__": "", "rows": "", "toy": source}.items():
        (folder / f"{name}.py").write_text(text, "utf-8")
    exec(source, real)
    return read(folder, "toy"), real
