"""Small contest tasks, for hunts with nothing but two programs and the samples.

Each has a brute force, a right solution, a wrong one made from that by `fault`, samples that do not show the
fault, and a validator that knows nothing of gridproof. All of it is model-written.
"""

import subprocess
import sys
import tomllib
from dataclasses import dataclass
from pathlib import Path

_READING = "import sys, itertools as it, math, bisect, heapq\ndef ints(): return list(map(int, input().split()))\n"
_VALIDATING = """import sys, re, json
lines = iter(sys.stdin.read().split("\\n")[:-1])
def ints(count, low, high):
    line = next(lines)
    values = list(map(int, line.split()))
    assert len(values) == count and " ".join(map(str, values)) == line and all(low <= v <= high for v in values)
    return values
def text(pattern):
    assert re.fullmatch(pattern, line := next(lines))
    return line
def value(): return json.loads(next(lines))
def connected(n, edges):
    seen = {1}
    for _ in range(n):
        seen |= {v for e in edges if seen & set(e[:2]) for v in e[:2]}
    return len(seen) == n
"""


@dataclass(frozen=True)
class Task:
    name: str
    samples: list[str]
    brute: str
    right: str
    fault: list[str]
    validator: str
    language: str = "py"
    limits: str = ""  # The statement's constraints, for a fault that only they can show.
    checker: str = ""
    flags: tuple[str, ...] = ()
    leetcode: bool = False

    def __str__(self) -> str:
        return self.name

    def written_to(self, folder: Path) -> list[str]:
        """The arguments of `hunt` that follow the solution, which is right.EXT or wrong.EXT."""
        if self.right.count(self.fault[0]) != 1:
            raise ValueError(f"{self}: {self.fault[0]!r} must occur exactly once")
        head = {"py": _READING, "cpp": "#include <bits/stdc++.h>\nusing namespace std;\n"}
        head = dict.fromkeys(("py", self.language), "") if self.leetcode else head
        files = {
            "brute.py": head["py"] + self.brute,
            f"right.{self.language}": head[self.language] + self.right,
            f"wrong.{self.language}": head[self.language] + self.right.replace(*self.fault),
            "validator.py": f"{_VALIDATING}{self.validator}\nassert next(lines, None) is None\n",
            **{f"test/{number}.in": f"{text}\n" for number, text in enumerate(self.samples, 1)},
            **({"limits.txt": self.limits} if self.limits else {}),
            **({"checker.py": self.checker} if self.checker else {}),
        }
        (folder / "test").mkdir(parents=True, exist_ok=True)
        for name, text in files.items():
            (folder / name).write_text(text, "utf-8")
        for sample in folder.glob("test/*.in") if not self.leetcode else ():
            sample.with_suffix(".out").write_text(_python(folder / "brute.py", sample.read_text()).stdout)
        given = [
            *(["--limits", "limits.txt"] if self.limits else []),
            *(["--checker", "checker.py"] if self.checker else []),
        ]
        return ["--against", "brute.py", *given, *self.flags]

    def is_valid(self, folder: Path, text: str) -> bool:
        return _python(folder / "validator.py", text).returncode == 0


def _python(path: Path, text: str) -> subprocess.CompletedProcess[str]:
    return subprocess.run([sys.executable, "-S", path], input=text, capture_output=True, text=True)


TASKS = {
    name: Task(name, **task)
    for path in sorted(Path(__file__).parent.glob("*.toml"))
    for name, task in tomllib.loads(path.read_text("utf-8")).items()
}
