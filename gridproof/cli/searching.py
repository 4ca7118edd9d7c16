"""What the commands that search share: options, progress, and reporting a counterexample."""

import os
import shlex
import shutil
import signal
import sys
import time
from argparse import Namespace
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from gridproof.cli import terminal
from gridproof.core.geometry import shape_name, shape_of
from gridproof.core.interrupts import interrupt_on
from gridproof.core.problem import Problem
from gridproof.engine import store
from gridproof.engine.results import Failure, Finding
from gridproof.engine.verify import Observer, Options
from gridproof.report.findings import finding_lines, headline


def search_options(problem: Problem, options: Namespace) -> Options:
    search = Options.of(options.seed, options.jobs, options.shrink_time)
    if options.replay:
        return replace(search, inputs=[store.read_valid_input(problem, options.replay)], replay=True)
    return search


def stop_cleanly_when_terminated() -> None:
    interrupt_on(signal.SIGTERM, signal.SIGHUP)


class Narrator(Observer):
    def __init__(self, bar: terminal.ProgressBar, name: str, search: Options, quiet: bool) -> None:
        self.bar, self.name, self.search, self.quiet = bar, name, search, quiet
        self.started = time.monotonic()
        bar.update(name, 0)

    def searching(self, fraction: float, boards: int) -> None:
        self.bar.update(f"{self.name}: {boards:,} boards", fraction)

    def found(self, failure: Failure) -> None:
        self.bar.hide()
        if self.search.shrink_seconds and not self.search.replay:
            if not self.quiet:
                when = f"Found in {time.monotonic() - self.started:.1f} s. Shrinking..."
                terminal.say([headline(failure), failure.reason, when, ""])
            self.started = time.monotonic()
            self.shrunk(failure)

    def shrunk(self, failure: Failure) -> None:
        fraction = (time.monotonic() - self.started) / self.search.shrink_seconds
        self.bar.update(f"shrinking: {shape_name(shape_of(failure.board))}", fraction)


def conclude(problem: Problem, finding: Finding, options: Namespace, arguments: Sequence[str]) -> dict[str, str]:
    """Show and save a finding. `arguments` are those that the replay command needs."""
    if not options.json:
        terminal.say(finding_lines(problem, finding, terminal.width()))
    try:
        path = options.replay or str(store.save(problem, finding, Path(options.out)))
    except OSError as error:
        terminal.warn(f"cannot save the counterexample in {options.out}: {error.strerror}")
        if not options.json:
            terminal.say(["The input:", *problem.write_input(finding.boards).splitlines()])
        return {}
    replay = shlex.join([*_invocation(options.command), *arguments, "--replay", path])
    if not options.json and not options.replay:
        terminal.say([f"Saved:  {path}{' and .ans' * bool(finding.expected)}", f"Replay: {replay}"])
    return {"saved": path, "replay": replay}


def _invocation(command: str) -> list[str]:
    """The command as the user typed it, since `gridproof` may not be on their PATH."""
    program = sys.argv[0]
    if os.path.basename(program) == "gridproof":
        return ["gridproof" if shutil.which("gridproof") == program else program, command]
    if os.path.basename(program) == f"{command}.py":
        return [sys.orig_argv[0], program]
    return [sys.executable, "-m", "gridproof", command]
