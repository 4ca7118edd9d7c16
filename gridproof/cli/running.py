"""The flags that say how a solution is run."""

import shlex
from argparse import Namespace
from collections.abc import Sequence
from contextlib import AbstractContextManager
from pathlib import Path

from gridproof.catalogue import load_problem
from gridproof.core.problem import Problem
from gridproof.running.build import built, split_words
from gridproof.running.languages import Limits
from gridproof.running.program import Program


def sized_problem(options: Namespace) -> Problem:
    problem = load_problem(options.problem)
    if options.max_size:
        problem.resize(options.max_size)
    return problem


def program(problem: Problem, solution: Path | Sequence[str], options: Namespace) -> AbstractContextManager[Program]:
    limits = Limits.of(problem, options.time_limit, options.memory_limit, options.stack, options.output_limit)
    return built(problem, solution, limits, split_words(options.flags, "--flags"), options.style)


def repeated_flags(options: Namespace) -> list[str]:
    """The same flags again, for a replay command."""
    words = [f"--flags={shlex.join(split_words(options.flags, '--flags'))}"] if options.flags else []
    words += ["--style", options.style] if options.style != "auto" else []
    for flag in ("time-limit", "memory-limit", "stack", "output-limit"):
        if value := getattr(options, flag.replace("-", "_")):
            words += [f"--{flag}", f"{value:f}".rstrip("0").rstrip(".")]
    return words + (["--max-size", "{}x{}".format(*options.max_size)] if options.max_size else [])
