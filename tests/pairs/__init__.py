"""Contest tasks with two right Python programs each, of different methods, for measuring what `prove` can prove.

All of it is model-written, by the author of the subset, so it is not a blind sample of what contestants write.
"""

import textwrap
import time
import tomllib
from dataclasses import dataclass
from pathlib import Path

from gridproof.problems import load_problem
from gridproof.symbolic.limits import Unsupported
from gridproof.tasks.prove.comparison import Comparison
from gridproof.tasks.prove.contenders import program_in
from gridproof.tasks.prove.proof import Proof, ProofObserver, explored, refused

_PROGRAMS = ("first.py", "second.py")


@dataclass(frozen=True)
class Pair:
    read: str  # The body of the problem file's `read`.
    first: str
    second: str
    more: str = ""  # The rest of the problem file.

    def written_to(self, folder: Path) -> list[str]:
        """The arguments with which `prove`, in that folder, compares the two."""
        folder.mkdir(parents=True, exist_ok=True)
        problem = f"{self.more}\ndef read(inp):\n{textwrap.indent(self.read, '    ')}"
        for name, text in {"problem.py": problem, "first.py": self.first, "second.py": self.second}.items():
            (folder / name).write_text(text + "\n", "utf-8")
        return ["problem.py", "first.py", "--against", "second.py"]


def searched(folder: Path, seconds: float, max_size: int | None = None) -> Proof:
    """The symbolic search alone on the pair that is written there, with no hunt before it and no confirming after."""
    problem = load_problem(str(folder / "problem.py"))
    problem = problem.resized((max_size, max_size)) if max_size else problem
    try:
        first, second = (program_in(str(folder / name), bool(problem.signature)) for name in _PROGRAMS)
    except Unsupported as unsupported:
        return refused(unsupported)
    return explored(Comparison(problem, first, second), time.monotonic() + seconds, ProofObserver())


PAIRS = {
    name: Pair(**pair)
    for path in sorted(Path(__file__).parent.glob("*.toml"))
    for name, pair in tomllib.loads(path.read_text("utf-8")).items()
}
