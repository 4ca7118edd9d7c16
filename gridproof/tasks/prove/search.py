"""Going through the sizes, smallest first, until the time is up or something stands in the way."""

import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from gridproof.inputs.described import Described
from gridproof.symbolic.limits import TooLarge, Unsupported
from gridproof.symbolic.paths import Explorer, Path, Unfinished
from gridproof.symbolic.programs import Crash
from gridproof.tasks.prove.comparison import Comparison, Differ
from gridproof.tasks.prove.premises import Census, Extent, InputSet, Layer, TooMany, case_in, listing_steps, with_values
from gridproof.tasks.prove.replies import Prediction

OUT_OF_TIME = "the time ran out"
_ALWAYS_LISTED = 300  # So few inputs are run before Z3 would have got going.
_PROGRESS_SECONDS = 0.1


class Coverage(NamedTuple):
    """All that is proved so far."""

    size: int = 0  # How far the greatest of the sizes goes.
    first_size: int | None = None  # The greatest value that the first size has in them.
    inputs: int | None = 0  # How many those are. None if promises tie their values, so that it is not known.
    paths: int = 0
    is_listed: bool = True  # Each input was run.
    is_complete: bool = False  # There is no larger input.
    bounds: Mapping[str, int] = {}  # How far each size goes, which for some may be less than `size`.
    claim: str = ""  # What holds for those inputs, if it is not that two programs agree.


class Progress(NamedTuple):
    size: int
    paths: int
    bounds: Mapping[str, int] = {}  # How far each size goes in this attempt.


class Obstacle(NamedTuple):
    """Why a size is not proved."""

    size: int
    reason: str
    is_limit: bool  # Only time or room was lacking, so it casts no doubt on the programs.
    text: str = ""  # The input on which it arose, which may be a counterexample.


class Predictions(NamedTuple):
    """Outputs that real runs must bear out, before any later Coverage is believed."""

    size: int
    predictions: Sequence[Prediction]


Event = Coverage | Progress | Obstacle | Predictions


class Search:
    """Proves one size after another, and tells of each."""

    def __init__(self, comparison: Comparison, inputs: Described, end: float, tell: Callable[[Event], None]) -> None:
        """`end` is a time on the monotonic clock. An Obstacle that is told stands until a Coverage follows it."""
        self._comparison = comparison
        self._inputs = inputs
        self._end = end
        self._tell = tell
        self._coverage = Coverage()
        self._last_input = ""
        self._predictions: list[Prediction] = []  # Those that have not been told yet.
        self._told = 0.0  # When progress was last told.

    def run(self) -> None:
        layer: Layer | None = Layer(self._inputs, None, Extent(1, 1), self._size_names(), self._comparison.lowered)
        with suppress(Differ):
            while layer and self._is_proved(layer):
                is_cut = layer.is_capped or layer.lowered
                layer = layer.next()
                self._tell(self._coverage._replace(is_complete=not (layer or is_cut)))

    def _size_names(self) -> list[str]:
        """Return the input's sizes. Where an answer is read, the number that gives its length is one too."""
        comparison, names = self._comparison, self._inputs.size_names
        length = getattr(comparison.problem.answer.body, "count", None)
        is_size = (comparison.model or comparison.check) and isinstance(length, str) and length not in names
        return [*names, str(length)] if is_size else names

    def _is_proved(self, layer: Layer) -> bool:
        """Try to prove one size.

        If its inputs can be listed in time, the solver gets only half as long as that would take.
        """
        self._tell(Progress(layer.size, 0, layer.bounds))
        now, steps = time.monotonic(), listing_steps(layer)
        seconds = min(steps, 10**18) / self._comparison.listed_per_second
        if now + seconds > self._end:
            return self._attempt(layer, self._end, is_listing=False)
        if steps > _ALWAYS_LISTED and self._attempt(layer, now + seconds / 2, is_listing=False):
            return True
        try:
            return self._attempt(layer, self._end, is_listing=True)
        except TooMany:
            return self._attempt(layer, self._end, is_listing=False)

    def _attempt(self, layer: Layer, end: float, is_listing: bool) -> bool:
        obstacle = partial(Obstacle, layer.size)
        try:
            self._coverage = self._explored(layer, end, is_listing)
        except Differ as differ:
            self._tell(obstacle(str(differ), False, self._last_input))
            raise
        except Unfinished as unfinished:
            why = OUT_OF_TIME if time.monotonic() > end - 0.05 else "Z3 gave up"
            self._tell(obstacle(f"{why}, at a decision in {unfinished}" if str(unfinished) else why, True))
        except (Crash, Unsupported) as error:
            is_limit = isinstance(error, TooLarge) or isinstance(error.__cause__, RecursionError | MemoryError)
            self._tell(obstacle(str(error), is_limit, self._last_input))
        else:
            return True
        return False

    def _explored(self, layer: Layer, end: float, is_listing: bool) -> Coverage:
        before = self._coverage
        # The reference may find that an input has no answer, and so is not legal, whatever its ranges.
        census = Census(None if self._comparison.answer_is_promised and not is_listing else before.inputs)
        paths = 0
        first_name = next(iter(layer.size_names), None)
        first_sizes = set() if before.first_size is None else {before.first_size}
        try:
            for case in Explorer(end).explore(partial(self._run, layer, is_listing, end)):
                census.add(case)
                paths += 1
                first_sizes.update(field.cells[0] for field in case.fields if field.name == first_name)
                if time.monotonic() > self._told + _PROGRESS_SECONDS:
                    self._tell_predictions(layer)
                    self._tell(Progress(layer.size, paths, layer.bounds))
                    self._told = time.monotonic()
        finally:
            self._tell_predictions(layer)
        return Coverage(
            layer.size,
            max(first_sizes, default=None),
            census.total,
            before.paths + paths,
            before.is_listed and is_listing,
            bounds=layer.bounds,
            claim=self._comparison.claim,
        )

    def _tell_predictions(self, layer: Layer) -> None:
        if self._predictions:
            self._tell(Predictions(layer.size, self._predictions))
            self._predictions = []

    def _run(self, layer: Layer, is_listing: bool, end: float, path: Path) -> InputSet:
        self._last_input = ""
        case = case_in(layer, path, is_listing)
        write = self._comparison.problem.notation.write
        self._last_input = write([case.test])
        try:
            self._comparison.judge(case, self._last_input, self._predictions.append, end)
        except Differ as differ:
            self._last_input = write([with_values(case, differ.values, self._inputs.description)])
            raise
        return case
