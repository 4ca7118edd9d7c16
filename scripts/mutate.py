"""Change one operator or constant of fast/ at a time, and see that `gridproof prove` notices.

A mutant that `prove` does not fail is compared with the original on other boards. The exit status
is 1 if one of those gives a different answer.
"""

import argparse
import ast
import copy
import json
import random
import resource
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from gridproof.catalogue import load_problem
from gridproof.engine.workers import usable_cores

FAST = Path(__file__).resolve().parent.parent / "fast"
PROBLEMS = {"one_four.py": ["one-four"], "flip.py": ["flip"], "regions.py": ["regions"]}
PROBLEMS["rows.py"] = ["regions", "flip", "one-four"]

SWAPS: dict[type[ast.AST], list[type[ast.AST]]] = {
    ast.BitAnd: [ast.BitOr, ast.BitXor],
    ast.BitOr: [ast.BitAnd, ast.BitXor],
    ast.BitXor: [ast.BitAnd, ast.BitOr],
    ast.LShift: [ast.RShift],
    ast.RShift: [ast.LShift],
    ast.Add: [ast.Sub],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Add],
    ast.Eq: [ast.NotEq],
    ast.NotEq: [ast.Eq],
    ast.Gt: [ast.LtE],
    ast.In: [ast.NotIn],
    ast.And: [ast.Or],
    ast.Or: [ast.And],
}

ANSWERS = """
import json, sys
from fast import flip, one_four, regions
solvers = {"one-four": [one_four.fill], "flip": [flip.winner, flip.moves], "regions": [regions.capture]}
for problem, board in json.load(sys.stdin):
    print([solve(board) for solve in solvers[problem]])
"""


class Mutant(NamedTuple):
    file: str
    change: str
    source: str


def variants(node: ast.AST) -> Iterator[ast.AST]:
    def changed(**fields: object) -> ast.AST:
        variant = copy.copy(node)
        vars(variant).update(fields)
        return variant

    if isinstance(node, ast.BinOp | ast.AugAssign | ast.BoolOp):
        yield from (changed(op=other()) for other in SWAPS.get(type(node.op), []))
    elif isinstance(node, ast.Compare):
        yield from (changed(ops=[other()]) for other in SWAPS.get(type(node.ops[0]), []))
    elif isinstance(node, ast.UnaryOp):
        yield node.operand
    elif isinstance(node, ast.Constant):
        value = node.value
        if isinstance(value, bool):
            yield changed(value=not value)
        elif isinstance(value, int):
            yield from (changed(value=other) for other in (value + 1, value - 1) if other >= 0)
        elif isinstance(value, str) and value and " " not in value:  # Prose is left alone.
            yield changed(value=chr(ord(value[0]) + 1) + value[1:])
        elif isinstance(value, bytes):
            yield changed(value=bytes([value[0] + 1]) + value[1:])


def places(tree: ast.AST) -> Iterator[tuple[Any, Any]]:
    """Each container and key that holds a part of the code. Return annotations are never run."""
    for parent in list(ast.walk(tree)):
        for name, field in ast.iter_fields(parent):
            if isinstance(field, list):
                yield from ((field, index) for index in range(len(field)))
            elif name != "returns":
                yield vars(parent), name


def mutants() -> Iterator[Mutant]:
    for file in PROBLEMS:
        tree = ast.parse((FAST / file).read_text("utf-8"))
        for container, key in places(tree):
            node = container[key]
            for variant in variants(node):
                container[key] = variant
                change = f"line {node.lineno}: {ast.unparse(node)} -> {ast.unparse(variant)}"
                yield Mutant(file, change, ast.unparse(tree))
            container[key] = node


@cache
def other_boards(problem: str) -> str:
    """A seed that `prove` does not use."""
    sources = zip(load_problem(problem).inputs.sources(), (300, 30), strict=True)
    drawn = [source.draw(f"{problem} 99", number) for source, count in sources for number in range(count)]
    return json.dumps([(problem, each[1]) for each in drawn if each])


def python(folder: Path, *arguments: str, stdin: str = "") -> tuple[int, str]:
    """Runs with `folder` first on the path, so its fast/ is the one imported."""
    done = subprocess.run([sys.executable, "-B", *arguments], cwd=folder, input=stdin, capture_output=True, text=True)
    return done.returncode, done.stdout


@cache
def original_answers(problem: str) -> tuple[int, str]:
    return python(FAST.parent, "-c", ANSWERS, stdin=other_boards(problem))


def fate(mutant: Mutant) -> str:
    with tempfile.TemporaryDirectory() as name:
        folder, problems = Path(name), PROBLEMS[mutant.file]
        shutil.copytree(FAST, folder / "fast", ignore=shutil.ignore_patterns("__pycache__"))
        (folder / "fast" / mutant.file).write_text(mutant.source, "utf-8")
        for problem in problems:
            code, report = python(folder, "-m", "gridproof", "prove", problem, "--jobs=1", "--solver-time=20")
            if code == 1 and "FAILED" in report:
                return "caught, with a board" if "Replayed" in report else "caught"
        same = (python(folder, "-c", ANSWERS, stdin=other_boards(p)) == original_answers(p) for p in problems)
        return "same answers" if all(same) else "MISSED"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sample", type=int, help="try this many mutants, always the same ones")
    parser.add_argument("--jobs", type=int, default=usable_cores())
    options = parser.parse_args()
    resource.setrlimit(resource.RLIMIT_DATA, (4 * 2**30, resource.RLIM_INFINITY))  # A mutant may ask for anything.
    chosen = list(mutants())
    if options.sample:
        chosen = random.Random(0).sample(chosen, options.sample)
    fates: Counter[str] = Counter()
    with ThreadPoolExecutor(options.jobs) as pool:
        for mutant, outcome in zip(chosen, pool.map(fate, chosen), strict=True):
            fates[outcome] += 1
            print(f"{outcome:<21} {mutant.file} {mutant.change}", flush=True)
    print(f"{len(chosen)} mutants: " + "; ".join(f"{count} {outcome}" for outcome, count in fates.most_common()))
    return 1 if fates["MISSED"] else 0


if __name__ == "__main__":
    sys.exit(main())
