"""CrossHair's `diffbehavior` on the pairs that `prove` is measured on.

It takes functions, so each program becomes a function of the input's values, for one size at a time. It is spared some
of our work: the hunt, turning numbers into text and back, and all but one shape of each size.
"""

import math
import re
import subprocess
import sys
import textwrap
import time
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from gridproof.core.problem import Problem
from gridproof.inputs.described import Described
from gridproof.inputs.kinds.rows import Rows
from gridproof.inputs.kinds.words import Symbolic
from gridproof.inputs.unknowns import words_of_field
from gridproof.problems import load_problem
from gridproof.running.harness import leetcode
from gridproof.symbolic import terms
from gridproof.symbolic.integers import Int
from gridproof.symbolic.paths import Explorer, Unfinished
from gridproof.symbolic.strings import Str
from gridproof.tasks.prove.premises import Extent, InputSet, Layer, case_in
from scripts.benchmarks.equivalence import MANY, SECONDS
from scripts.benchmarks.measurement import Row, Setting
from tests.pairs import PAIRS, Pair

_MOST_SIZE = 20
_READING = """
class Line:
    def __init__(self, words): self.words = words
    def split(self): return list(self.words)
class Console:
    def __init__(self, lines): self.lines, self.buffer, self.printed = lines, self, []
    def readline(self):
        words = self.lines.pop(0)
        return words[0] if len(words) == 1 and isinstance(words[0], str) else Line(words)
    def read(self): return Line([word for line in self.lines for word in line])
    def print(self, *values): self.printed += values
def number(word): return word.words[0] if isinstance(word, Line) else word
"""
# What a user would edit by hand, to have numbers go in and come out.
_EDITS = {
    r"sys\.stdin|open\(0\)": "console",
    r"\bint(?=[(,])": "number",
    r"sys\.stdout\.write\(.*": "print(*out)",
    r'print\(" "\.join\((?:str\(x\) for x in )?(.*)\)\)': r"print(*\1)",
    r'f"\{(\w+)\}"': r"\1",
    r"\bexit\(\)": "return console.printed",
    r'__name__ == "__main__"': "True",
}
_DRIVER = """
import sys, time
from crosshair.main import unwalled_main
import io
end = time.monotonic() + float(sys.argv[1])
for module in sys.argv[2:]:
    limit = f"--per_condition_timeout={end - time.monotonic()}"
    said = sys.stdout = io.StringIO()
    unwalled_main(["diffbehavior", module + ".first", module + ".second", limit])
    is_proved = "All paths exhausted" in said.getvalue() and time.monotonic() < end
    print(module if is_proved else said.getvalue()[:200], file=sys.__stdout__, flush=True)
    if not is_proved:
        break
"""


class _OneShape(Layer):
    def sizes(self, name: str, low: int, high: int) -> range:
        return super().sizes(name, low, high)[-1:]


class _Source:
    """Python source for the values of a case, in terms of one parameter for each unknown."""

    def __init__(self, case: InputSet) -> None:
        self._code: dict[terms.Term, str] = {}
        self.parameters: list[str] = []
        self.guards, self.inputs_log10 = ["True"], 0.0
        for field in case.fields:
            cells: list[Any] = [cell for cell in field.cells if isinstance(cell, Int)]
            for cell in cells:
                self._code[cell.term], (low, high) = f"v{len(self.parameters)}", terms.interval(cell.term)
                self.parameters.append(f"{self.of(cell)}: int")
                self.guards.append(f"{low} <= {self.of(cell)} <= {high}")
                self.inputs_log10 += math.log10(high - low + 1)
            if isinstance(kind := field.kind, Symbolic):
                is_run = ord(kind.symbols[-1]) - ord(kind.symbols[0]) == len(kind.symbols) - 1
                form = f"chr({ord(kind.symbols[0])} + {{}})" if is_run else f"{kind.symbols!r}[{{}}]"
                codes = [code for word in words_of_field(field) for code in word.pieces]
                self._code |= {code.term: form.format(self.of(c)) for code, c in zip(codes, cells, strict=True)}
            if isinstance(kind, Rows) and kind.ordered:
                ends = ([self.of(row[k]) for k in kind.ordered] for row in kind.value(field.cells))
                self.guards += [f"{start} + {kind.gap} <= {end}" for start, end in ends]

    def of(self, value: Any) -> str:
        if isinstance(value, list | tuple):
            return f"[{', '.join(map(self.of, value))}]"
        if isinstance(value, Str):
            return " + ".join(map(self.of, value.pieces if value.number() is None else [value.number()]))
        if isinstance(value, Int):
            return self._code[value.term]
        return value if isinstance(value, str) and value.isdigit() else repr(value)


def _module(pair: Pair, problem: Problem[Any], case: InputSet, source: _Source) -> str:
    signature, words = problem.signature, iter([w for field in case.fields for w in words_of_field(field)])
    text = Path(leetcode.__file__).read_text("utf-8") + "\nglobals().update(SCOPE, __name__=__name__)\n"
    text = text if signature else _READING
    for name, program in (("first", pair.first), ("second", pair.second)):
        if signature:
            text += f"{program.replace('class Solution', f'class {name.title()}')}\n"
            values = zip(case.arguments, signature.types, strict=True)
            body = f"values = [{', '.join(f'built({source.of(v)}, {kind!r}, SCOPE)' for v, kind in values)}]\n"
            body += f"result = {name.title()}().{signature.method}(*values)\n"
            body += "return result" if signature.changed is None else "return values[0]"
        else:
            if name == "first":
                lines = [[next(words) for _ in line.split()] for line in case.test.text.splitlines()]
                given = source.of([["1"], *lines] if problem.notation.most_tests > 1 else lines)
            for pattern, replacement in _EDITS.items():
                program = re.sub(pattern, replacement, program)
            body = f"console = Console({given})\ninput, print = console.readline, console.print\n"
            body += f"{program}\nreturn console.printed"
        guard = f"if not ({' and '.join(source.guards)}):\n    return None\n"
        text += f"def {name}({', '.join(source.parameters)}):\n{textwrap.indent(guard + body, '    ')}\n"
    return text


def _sizes(pair: Pair, folder: Path) -> dict[str, float]:
    """Writes a module for each size. Their names, each with the logarithm of its number of inputs."""
    pair.written_to(folder)
    problem, found = load_problem(str(folder / "problem.py")), {}
    inputs = problem.inputs
    assert isinstance(inputs, Described)
    is_graph = "graph(" in pair.read  # A first legal one takes long to come to.
    for size in range(1, 1 + (1 if not inputs.size_names else 3 if is_graph else _MOST_SIZE)):
        cases = Explorer(time.monotonic() + 5).explore(
            partial(case_in, _OneShape(inputs, None, Extent(size, size), inputs.size_names), is_listing=False)
        )
        with suppress(Unfinished):
            if case := next(cases, None):
                (folder / f"size{size}.py").write_text(_module(pair, problem, case, source := _Source(case)))
                found[f"size{size}"] = source.inputs_log10
    return found


def crosshair(setting: Setting) -> Iterator[Row]:
    subprocess.run([sys.executable, "-m", "venv", home := setting.folder / "crosshair-venv"], check=True)
    subprocess.run([home / "bin" / "pip", "install", "-q", "crosshair-tool"], check=True, capture_output=True)
    reached = []
    for name, pair in PAIRS.items():
        sizes = _sizes(pair, folder := setting.folder / "crosshair" / name)
        command = [str(home / "bin" / "python"), "-c", _DRIVER, str(SECONDS), *sizes]
        try:
            said = subprocess.run(command, cwd=folder, capture_output=True, timeout=SECONDS + 3).stdout
        except subprocess.TimeoutExpired as late:
            said = late.stdout or b""
        proved = [line for line in said.decode().splitlines() if line in sizes]
        reached += [sizes[proved[-1]]] if proved else []
        yield Row(name, f"{proved[-1]}, 10^{reached[-1]:.0f} inputs" if proved else f"nothing: {said.decode()[:80]!r}")
    yield Row("CrossHair, all paths exhausted at some size", f"{len(reached)} of {len(PAIRS)}")
    yield Row(f"CrossHair, over 10^{MANY} inputs", f"{sum(each > MANY for each in reached)} of {len(PAIRS)}")
