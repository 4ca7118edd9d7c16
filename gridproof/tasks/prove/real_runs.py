"""Checking the model of Python against the programs as they were written, each in a process of its own.

Warm runs are enough for most inputs, since a program in the subset leaves nothing to run at exit and changes nothing
that a later run could see. A few inputs are run cold as well, and only a cold run can contradict the model.
"""

import json
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from gridproof.core.problem import Problem
from gridproof.running.build import build
from gridproof.running.endings import Run
from gridproof.running.executable import Executable
from gridproof.running.limits import TOOL_LIMITS, RunLimits
from gridproof.symbolic.limits import Unsupported
from gridproof.tasks.prove.replies import UNFAITHFUL, Prediction, returned_line, unordered_levels
from gridproof.tasks.prove.search import Obstacle, Predictions

_WARM_SECONDS = 3


class RealRuns:
    """Runs the programs on the inputs for which the model has predicted their output. Close it afterwards."""

    def __init__(self, problem: Problem[Any]) -> None:
        self._problem = problem
        self._limits = replace(TOOL_LIMITS, judge=RunLimits.of(problem.limits).judge)
        self._executables: dict[str, Executable] = {}
        self._batches = 0

    def close(self) -> None:
        for executable in self._executables.values():
            executable.remove()

    def objection(self, batch: Predictions) -> Obstacle | None:
        """Return the first prediction that a real run contradicts, as an obstacle."""
        self._batches += 1
        for path in dict.fromkeys(each.path for each in batch.predictions):
            predictions = [each for each in batch.predictions if each.path == path]
            executable = self._executable(path)
            for prediction in self._to_run_cold(executable, predictions):
                run = executable.run(prediction.given)
                if not self._agrees(run, [prediction]):
                    reason = "a real run fails, which the model of Python does not show" if run.crash else UNFAITHFUL
                    return Obstacle(batch.size, f"{path}: {reason}", False, prediction.text)
        return None

    def _executable(self, path: str) -> Executable:
        if path not in self._executables:
            signature = self._problem.signature
            style = "auto" if signature else "stdin"
            self._executables[path] = build(Path(path), self._limits, style=style, signature=signature)
        return self._executables[path]

    def _to_run_cold(self, executable: Executable, predictions: Sequence[Prediction]) -> Iterator[Prediction]:
        """Yield the predictions that warm runs do not bear out, and one from batches 1, 2, 4, 8 and so on."""
        if self._batches.bit_count() == 1:
            yield predictions[-1]
        if self._problem.signature:  # LeetCode makes many calls in one process, and that is far quicker.
            [run] = executable.run_warm(["".join(each.given for each in predictions)], _WARM_SECONDS)
            if self._agrees(run, predictions):
                return
        while predictions:
            runs = executable.run_warm([each.given for each in predictions], _WARM_SECONDS)
            yield from (each for each, run in zip(predictions, runs, strict=False) if not self._agrees(run, [each]))
            predictions = predictions[len(runs) :]

    def _agrees(self, run: Run, predictions: Sequence[Prediction]) -> bool:
        output = run.output
        if self._problem.signature:
            levels = unordered_levels(self._problem)
            with suppress(ValueError, Unsupported):
                output = "".join(returned_line(json.loads(line), levels) for line in output.splitlines())
        return not run.crash and output == "".join(each.output for each in predictions)
