"""Wrong solutions to problems of many shapes, each a mistake that random tests seldom show. All are model-written.

The authors of seen.toml and blind.toml saw neither gridproof's code nor its search. Neither set is held out any longer:
see docs/benchmarks.md. Each fault in planted.toml was written to need one of the search's strategies.
"""

import textwrap
import tomllib
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Task:
    read: str  # The body of the problem file's `read`.
    brute: str
    faults: dict[str, dict[str, str]]  # Each has its `language`, `source`, `why` it fails, and perhaps a `witness`.
    fast: str = ""  # A right solution, as the problem file's `fast`.

    def written_to(self, folder: Path, with_fast: bool = False) -> tuple[Path, list[Path]]:
        """The problem file, and the wrong solutions."""
        folder.mkdir(parents=True, exist_ok=True)
        texts = {f"{name}.{fault['language']}": fault["source"] for name, fault in self.faults.items()}
        for name, text in texts.items():
            (folder / name).write_text(text + "\n", "utf-8")
        parts = [f"def read(inp):\n{textwrap.indent(self.read, '    ')}", self.brute, self.fast if with_fast else ""]
        (problem := folder / "problem.py").write_text("\n\n\n".join(filter(None, parts)) + "\n", "utf-8")
        return problem, [folder / name for name in texts]


def tasks(name: str) -> dict[str, Task]:
    entries = tomllib.loads(Path(__file__).with_name(f"{name}.toml").read_text("utf-8"))
    return {name: Task(**task) for name, task in entries.items()}
