"""Whether `prove` notices faults in fast/: two that no sample meets, as whole runs, and then every mutant."""

import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path

from gridproof.proofs.prove import fast_folder
from scripts.benchmarks.measurement import Row, Setting

MUTATE = Path(__file__).resolve().parent.parent / "mutate.py"
EDITS = {
    "regions capped at 1,000 sweeps": ("while waiting:", "for _ in range(1000):"),
    "regions' sides masked to 256 bits": ("full ^ (full >> 1) | 1", "(full ^ (full >> 1) | 1) & ((1 << 256) - 1)"),
}


def proving(setting: Setting) -> Iterator[Row]:
    for number, (what, (old, new)) in enumerate(EDITS.items()):
        folder = setting.folder / f"edit-{number}"
        path = Path(shutil.copytree(fast_folder(), folder / "fast"), "regions.py")
        path.write_text(path.read_text("utf-8").replace(old, new), "utf-8")
        run, seconds = _python(folder, "-m", "gridproof", "prove", "regions")  # With -m, this folder's fast/ is used.
        board = "with" if "Replayed on the real solver" in run.stdout else "without"
        yield Row(what, f"exit {run.returncode} {board} a board, {seconds:.1f} s", "exit 1", run.returncode == 1)

    run, seconds = _python(setting.folder, str(MUTATE))
    for line in run.stdout.partition("\n\n")[2].splitlines():
        kind, _, counts = line.partition(": ")
        yield Row(kind, counts)
    measured = f"exit {run.returncode}, {seconds:.0f} s"
    yield Row("scripts/mutate.py", measured, "each mutant stopped or explained", run.returncode == 0)


def _python(folder: Path, *arguments: str) -> tuple[subprocess.CompletedProcess[str], float]:
    started = time.perf_counter()
    run = subprocess.run([sys.executable, *arguments], cwd=folder, stdout=subprocess.PIPE, encoding="utf-8")
    return run, time.perf_counter() - started
