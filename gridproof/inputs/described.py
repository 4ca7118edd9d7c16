"""A `read` function as the search sees it: something that draws, lists, changes and shrinks legal tests."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from random import Random
from typing import Self

from gridproof.core.errors import InputError, Undecided
from gridproof.core.inputs import ENDLESS, Extent, Listing, Mutator, Shrinker, Source
from gridproof.inputs import draws, sizes, small
from gridproof.inputs.description import Description, Solvability
from gridproof.inputs.draws import Drawing, Scale
from gridproof.inputs.grids.view import GridView, grid_layout, view_of_grid
from gridproof.inputs.kinds import attacks
from gridproof.inputs.kinds.kind import Cells, Impossible, Kind, Recorded
from gridproof.inputs.kinds.words import Symbolic, TextLine
from gridproof.inputs.maker import Maker
from gridproof.inputs.mutators import GridAndValueMutator, ValueMutator
from gridproof.inputs.profile import slowest_line
from gridproof.inputs.reader import MOST_DRAWN, Broken, Stopped
from gridproof.inputs.reuse import CALLS
from gridproof.inputs.shrink import TestShrinker
from gridproof.inputs.style import HIGHEST, Style
from gridproof.inputs.tests import Test, is_integer

# One of a problem file's FAMILIES. It takes a source of randomness and a size, and returns the tests that it made.
Family = Callable[[Random, int], Sequence[Test]]

_NAMED_SIZES = 3  # A report names a test by at most so many sizes.


@dataclass(frozen=True)
class Described:
    """The legal tests of a problem with a `read` function. `core.inputs.Inputs` explains most of the methods."""

    description: Description
    solvability: Solvability | None = None
    families: Mapping[str, Family] = field(default_factory=dict)
    caps: tuple[int, int] = (ENDLESS, ENDLESS)  # What --max-size allows for the first size, and for the others.
    exhaustive_tests: int = 5000  # How many small tests a cross-check can afford.

    noun = "input"

    @cached_property
    def _grid(self) -> GridView | None:
        layout = grid_layout(self._probes)
        return view_of_grid(layout, self._highest, self._replayed) if layout else None

    @cached_property
    def _probes(self) -> list[Test]:
        """A few tiny tests, from which the layout of the input is learnt."""
        tests, stopped = sizes.probes(self.description)
        if stopped and not tests:
            raise InputError(f"read() allows no small input: {stopped.name} {stopped.cause}")
        return tests

    @property
    def has_spaces(self) -> bool:
        """Whether a space is one of the symbols of some string or grid."""
        return any(
            isinstance(each.kind, Symbolic) and " " in each.kind.symbols and not isinstance(each.kind, TextLine)
            for test in self._probes
            for each in test.fields
        )

    @cached_property
    def size_names(self) -> list[str]:
        return sizes.size_names(self.description, self._probes)

    @property
    def value_names(self) -> set[str]:
        return {field.name for test in self._probes for field in test.fields}

    @property
    def integer_names(self) -> set[str]:
        return {name for test in self._probes for name in test.lengths}

    @cached_property
    def caps_by_name(self) -> dict[str, int]:
        """The greatest value that --max-size allows for each size."""
        first_cap, other_cap = self.caps
        return {name: other_cap if number else first_cap for number, name in enumerate(self.size_names)}

    @cached_property
    def _maker(self) -> Maker:
        return Maker(self.description, self.caps_by_name, self.solvability)

    @cached_property
    def medium_size(self) -> int:
        sized = Scale(lambda _rng, low, _high, _first: max(draws.MEDIUM, low + 2))
        for seed in range(8):
            with suppress(Stopped):
                return self.description.run(Drawing(self._maker.sizes, sized, Random(seed)), promising=False).size
        return max(test.size for test in self._probes)

    def extent(self, test: Test | None) -> Extent:
        lengths = test.lengths if test else self._highest
        return tuple([lengths.get(name, 0) for name in self._named_sizes])

    @cached_property
    def _named_sizes(self) -> list[str]:
        """The sizes that describe a test. Those within the calls on an object differ from call to call."""
        names = self.size_names[:_NAMED_SIZES]
        return names[: names.index(CALLS) + 1] if CALLS in names else names

    @cached_property
    def _highest(self) -> dict[str, int]:
        return self._highest_in(self.description)

    def _highest_in(self, description: Description) -> dict[str, int]:
        """Return the greatest value of each named size, given that those before it are at theirs."""
        supplier = _Highest(self._maker.sizes, self._named_sizes)
        with suppress(Stopped, _Enough):
            description.run(supplier, promising=False)
        return supplier.found

    def extent_name(self, extent: Extent) -> str:
        return ", ".join(f"{name} = {value:,}" for name, value in zip(self.size_names, extent, strict=False))

    def objection(self, test: Test) -> str | None:
        """Say why the test is not legal. Reading it has already checked the bounds and the promises in `read`."""
        if self.caps[0] < ENDLESS:
            for name, cap in self.caps_by_name.items():
                if test.lengths.get(name, 0) > cap:
                    return f"{name} is {test.lengths[name]:,}, but the largest size is {cap:,}"
        with suppress(Undecided):
            if self.solvability and self.solvability.promised and not self.solvability.has_answer(test):
                return "it has no answer, but one is promised"
        return None

    def small(self, group_size: int, level: int | None) -> Listing[Test]:
        if level is None:
            return small.endless_listing(self._maker, group_size)
        return small.finite_listing(self._maker, group_size, level, self.exhaustive_tests)

    def level_name(self, level: int) -> str:
        kinds = [each.kind for test in self._probes for each in test.fields]
        numbers = "whole numbers" if any(kind.step > 1 for kind in kinds) else "numbers"
        if any(low < 0 for kind in kinds for low, _ in kind.bounds):
            numbers += f" from -{level} to {level}"
        name = f"with {numbers} and lengths up to {level}"
        if any(isinstance(kind, Symbolic) and len(kind.symbols) > level + 1 for kind in kinds):
            return f"{name}, over the first {level + 1} symbols"
        return name

    def sources(self) -> Sequence[Source[Test]]:
        extreme = partial(self._drawn, "extreme", draws.extreme)
        varied = partial(self._drawn, "medium", draws.medium)
        medium = Source("medium", varied, draws.PATTERN_COUNT, rare=extreme, plain=self._plain)
        languages = draws.languages_of_hard_cases()
        large = Source("large", self._largest, draws.HARD_CASES, causes=attacks.CAUSES, languages=languages)
        if max(self.extent(None), default=0) <= 2 * draws.LADDER[0]:
            return [medium, large]
        return [
            medium,
            Source("larger", partial(self._drawn, "larger", draws.larger), 3 * len(draws.LADDER)),
            large,
        ]

    def _plain(self, rng: Random, most: int, span: int) -> Test | None:
        scale = draws.up_to(most)._replace(span=span)
        drawn = self._maker.drawn(rng, lambda _: scale)
        return drawn and drawn[1]

    def _largest(self, seed: str, number: int) -> tuple[str, Test] | None:
        """Draw a test at the limits. Return None for a hard case that does not apply, or repeats an earlier one."""
        case, attack = draws.hard_case(number)
        always_applies = not attack and (case <= HIGHEST or bool(self.families))
        if number >= draws.HARD_CASES or always_applies:
            return self._drawn("large", draws.largest, seed, number)
        rng = Random(f"{seed} large {number}")
        # A small test of the same case shows cheaply, by its label, whether the input has any room for it.
        trial = self._maker.drawn(rng, partial(draws.small_hard_case, rng, number))
        if trial is None:
            return None
        applies = trial[0] == attack if attack else trial[0] != "random"
        if not applies:
            return None
        drawn = self._maker.drawn(rng, partial(draws.largest, rng, number))
        if drawn and attack and drawn[0] != attack:
            return None
        return drawn

    def _drawn(
        self, category: str, scale: Callable[[Random, int, int], Scale], seed: str, number: int
    ) -> tuple[str, Test] | None:
        """Draw a test and its label. Every third comes from the problem's own families, if it has any."""
        rng = Random(f"{seed} {category} {number}")
        if self.families and number % 3 == 1:
            name, family = list(self.families.items())[number // 3 % len(self.families)]
            size = self._size_for_family(rng, scale(rng, number // 3, 0))
            tests = [] if size is None else family(rng, size)
            if tests and not self.objection(test := rng.choice(tests)):
                return name, test
        feasible = self.solvability is not None and category == "medium" and number % 2 == 0
        return self._maker.drawn(rng, partial(scale, rng, number), feasible)

    def _size_for_family(self, rng: Random, scale: Scale) -> int | None:
        """Pick a legal value of the first size. Return None if the one that was picked breaks a promise."""
        if not self.size_names:
            return max(1, min(scale.length(rng, 1, MOST_DRAWN, True), MOST_DRAWN))
        name = self.size_names[0]
        # If other values come before it, they are not the family's own, and so may be what breaks a promise.
        is_first = self._probes[0].fields[0].name == name
        try:
            supplier = _FirstSize(name, min(self.extent(None)[0], MOST_DRAWN), scale, rng)
            fields = self.description.run(supplier, promising=is_first).fields
        except Broken:
            return None
        except Stopped as stopped:
            fields = stopped.fields
        return next((field.cells[0] for field in fields if field.name == name), None)

    @cached_property
    def largest_drawn(self) -> list[Extent]:
        """The sizes of the first tests at the limits. Unlike `extent(None)`, they keep every promise."""
        drawn = (self.sources()[-1].draw("limits", number) for number in range(draws.PLAIN_CASES))
        return [self.extent(test) for _, test in filter(None, drawn)]

    def refitted(self, test: Test) -> Test | None:
        """Return a test of another description with the same names, changed as far as this one needs."""
        return self._maker.replayed(test.record, None)

    @cached_property
    def mutator(self) -> Mutator[Test]:
        values = ValueMutator(self._maker, max(self.extent(None), default=0), self._within_caps)
        return GridAndValueMutator(self._grid, values) if self._grid else values

    def _replayed(self, record: Sequence[Recorded]) -> Test | None:
        return self._within_caps(self._maker.replayed(record, None))

    def _within_caps(self, test: Test | None) -> Test | None:
        """Return the test unless it is above --max-size, of which `read` knows nothing."""
        return None if test is None or (self.caps[0] < ENDLESS and self.objection(test)) else test

    def shrinker(self, test: Test, fails: Callable[[Test], bool], deadline: float, feasible: bool) -> Shrinker:
        return TestShrinker(test, fails, deadline, feasible, self._maker, self._grid)

    def all_simpler(self, test: Test, level: int, most: float) -> Iterable[Test] | None:
        if test.size > self.medium_size:
            return None
        simpler = small.simpler_than(self._maker, test, most)
        return None if simpler is None else list(filter(self._within_caps, simpler))

    def slowest_place(self) -> str:
        path = getattr(getattr(self.description.read, "__code__", None), "co_filename", "")
        line = path.endswith(".py") and slowest_line(path, partial(self.sources()[0].draw, "profile"))
        return f"{path}, line {line}" if line else ""

    def resized(self, largest: tuple[int, int]) -> Self:
        if min(largest) < 1:
            raise InputError("the largest size must be at least 1")
        return replace(self, caps=largest)


class _FirstSize:
    """A supplier that draws the first size, and then ends the run."""

    most_size, exact = MOST_DRAWN, False

    def __init__(self, name: str, most: int, scale: Scale, rng: Random) -> None:
        self._name, self._most, self._scale, self._rng = name, most, scale, rng
        self._is_drawn = False

    def cells(self, name: str, kind: Kind, starts_line: bool) -> Cells:
        if self._is_drawn:
            raise Impossible("is not needed")
        if name != self._name or not is_integer(kind):
            return kind.draw(Style(self._rng, plain=True))
        self._is_drawn = True
        low, high = kind.bounds[0]
        low = min(max(low, 1), high)
        high = max(low, min(high, self._most))
        return (max(low, min(self._scale.length(self._rng, low, high, True), high)),)


class _Enough(BaseException):
    """Stops a run of `read` once all that was wanted from it is known."""


class _Highest:
    """A supplier that sets each wanted size to its greatest value, and notes it."""

    most_size, exact = MOST_DRAWN, False

    def __init__(self, caps: Mapping[str, int], wanted: Sequence[str]) -> None:
        self._caps = caps
        self._wanted = wanted
        self._style = Style(Random(0), plain=True)
        self.found: dict[str, int] = {}

    def cells(self, name: str, kind: Kind, starts_line: bool) -> Cells:
        if name in self._wanted and name not in self.found and is_integer(kind):
            self.found[name] = max(kind.bounds[0][0], min(kind.bounds[0][1], self._caps[name]))
            cells: Cells = (self.found[name],)
        else:
            cells = kind.draw(self._style)
        if len(self.found) == len(self._wanted):
            raise _Enough
        return cells
