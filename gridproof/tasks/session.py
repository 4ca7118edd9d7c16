"""What the tasks that search have in common: their options, their progress, and showing a counterexample."""

import os
import shlex
import time
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from gridproof.core import status
from gridproof.core.errors import InputError
from gridproof.core.inputs import T
from gridproof.core.problem import Problem
from gridproof.core.verdicts import Verdict
from gridproof.inputs.validity import read_valid_input
from gridproof.running import sandbox
from gridproof.running.build import split_words
from gridproof.search import store
from gridproof.search.results import Failure, Finding
from gridproof.search.verify import Observer, Options
from gridproof.tasks.request import Request, flag_of
from gridproof.tasks.screen import Screen
from gridproof.tasks.views.findings import finding_lines

# The flags that a replay needs, and whose values are written back as they are.
_PLAIN_FLAGS = (
    "against", "checker", "interactor", "tolerance", "limits", "statement", "max_value", "generator", "validator",
    "method", "judge", "python", "ask",
)  # fmt: skip
_SWITCHES = ("no_sanitizers", "no_sandbox", "trust_guess")
_LIMIT_FLAGS = ("time_limit", "memory_limit", "stack", "output_limit")


def search_options(problem: Problem[T], request: Request) -> Options[T]:
    options: Options[T] = Options.of(request.seed, request.jobs, request.shrink_time)
    if request.replay:
        return replace(options, given=[read_valid_input(problem, request.replay)], replay=True)
    return options


def hunting_options(
    problem: Problem[T], samples: Sequence[Sequence[T]], request: Request, screen: Screen
) -> Options[T]:
    """Return the options of a search that tries the samples and the saved counterexamples first."""
    if sandbox.is_lacking():
        screen.warn(f"{sandbox.LACKING}; programs run with your rights")
    options = search_options(problem, request)
    if options.replay:
        return options
    saved = []
    for path in store.saved_paths(problem.name, Path(request.out)):
        try:
            saved.append(read_valid_input(problem, str(path)))
        except InputError as error:
            screen.warn(f"skipping {error}")
    return replace(options, given=[*samples, *saved], given_are_timed=True)


class Narrator(Observer):
    """Shows the progress of a search. Unless it is `quiet`, it announces a failure before that is shrunk."""

    def __init__(
        self, screen: Screen, problem: Problem[Any], title: str, options: Options[Any], quiet: bool = False
    ) -> None:
        self.screen = screen
        self._problem = problem
        self._title = title
        self._options = options
        self._quiet = quiet
        self._started = time.monotonic()
        screen.progress(title, 0)

    def searching(self, fraction: float, tests: int) -> None:
        self.screen.progress(f"{self._title}: {tests:,} {self._problem.inputs.noun}s", fraction)

    def suspected(self) -> None:
        if not (self._quiet or self._options.replay):
            self.screen.say(["Met a suspect. The search goes on for a certain failure; Ctrl-C shows the suspect."])

    def found(self, failure: Failure[Any]) -> None:
        if not self._options.shrink_seconds or self._options.replay:
            return
        if not self._quiet:
            self.screen.say([f"Found a failing input in {time.monotonic() - self._started:.1f} s. Shrinking...", ""])
        self._started = time.monotonic()
        self.shrunk(failure)

    def shrunk(self, failure: Failure[Any]) -> None:
        fraction = (time.monotonic() - self._started) / self._options.shrink_seconds
        inputs = self._problem.inputs
        self.screen.progress(f"shrinking: {inputs.extent_name(inputs.extent(failure.test))}", fraction)


def save(problem: Problem[T], finding: Finding[T], request: Request, screen: Screen) -> str | None:
    """Save a counterexample, and return its path. If that fails it only warns, since the finding still stands."""
    try:
        return str(store.save(problem, finding, Path(request.out)))
    except OSError as error:
        screen.warn(f"cannot save the counterexample in {request.out}: {error.strerror}")
        return None


def conclude(problem: Problem[T], finding: Finding[T], request: Request, screen: Screen) -> dict[str, str]:
    """Save and show a finding. Return the JSON keys that say where it is and how to replay it."""
    path = request.replay or save(problem, finding, request, screen)
    screen.say(finding_lines(problem, finding, screen.width))
    if not path:
        screen.say(["The input:", *finding.input.splitlines()])
        return {}
    replay = _replay_command(request, path)
    if not request.replay:
        with_answer = " and .ans" if Path(path).with_suffix(".ans").exists() else ""
        screen.say([f"Saved:  {path}{with_answer}", f"Replay: {replay}"])
    return {"saved": path, "replay": replay}


def status_of(verdict: Verdict) -> int:
    """Return the exit status for a search's verdict. A suspect is not refuted."""
    if verdict.is_open:
        return status.UNDECIDED
    return status.HOLDS if verdict == Verdict.PASSED else status.REFUTED


def _replay_command(request: Request, path: str) -> str:
    words = [*request.names, *_repeated_flags(request), "--replay", path]
    # A file whose name starts with a dash would be taken for a flag.
    words = [f"./{word}" if word.startswith("-") and os.path.exists(word) else word for word in words]
    return shlex.join([*request.invocation, *words])


def _repeated_flags(request: Request) -> list[str]:
    """Return the flags of the request that decide a verdict, as words."""
    words = []
    if request.cmd is not None:
        words += ["--cmd", request.cmd]
    if request.flags:
        words.append(f"--flags={shlex.join(split_words(request.flags, '--flags'))}")
    if request.style != "auto":
        words += ["--style", request.style]
    for field in _PLAIN_FLAGS:
        if value := getattr(request, field):
            words += [flag_of(field), str(value)]
    words += [flag_of(field) for field in _SWITCHES if getattr(request, field)]
    for sample in request.sample:
        words += ["--sample", sample]
    words += [f"--assume={expression}" for expression in request.assume]
    if request.any_order:
        words.append("--any-order-inside" if request.any_order > 1 else "--any-order")
    for field in _LIMIT_FLAGS:
        if value := getattr(request, field):
            words += [flag_of(field), f"{value:f}".rstrip("0").rstrip(".")]
    if request.max_size:
        first, other = request.max_size
        words += ["--max-size", str(first) if first == other else f"{first}x{other}"]
    return words
