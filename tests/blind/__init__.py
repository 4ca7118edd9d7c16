"""Programs that a model wrote without seeing gridproof's code, its search, or the subset of Python that it proves."""

import textwrap
import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from tests.pairs import Pair


@dataclass(frozen=True)
class Task:
    read: str  # The body of the problem file's `read`.
    brute: str
    faults: dict[str, dict[str, str]]  # Each with its `language`, its `source`, and `why` it fails.

    def written_to(self, folder: Path) -> tuple[Path, list[Path]]:
        """The problem file, and the wrong solutions."""
        folder.mkdir(parents=True, exist_ok=True)
        texts = {f"{name}.{fault['language']}": fault["source"] for name, fault in self.faults.items()}
        for name, text in texts.items():
            (folder / name).write_text(text + "\n", "utf-8")
        problem = folder / "problem.py"
        problem.write_text(f"def read(inp):\n{textwrap.indent(self.read, '    ')}\n\n\n{self.brute}\n", "utf-8")
        return problem, [folder / name for name in texts]


def _entries(name: str) -> dict[str, dict[str, Any]]:
    return tomllib.loads(Path(__file__).with_name(name).read_text("utf-8"))


BLIND_PAIRS = {name: Pair(**pair) for name, pair in _entries("pairs.toml").items()}
BLIND_TASKS = {name: Task(**task) for name, task in _entries("faults.toml").items()}
