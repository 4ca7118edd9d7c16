"""A description as a kind of input."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from random import Random
from typing import Self, cast

from gridproof.core.errors import InputError, Undecided
from gridproof.core.inputs import ENDLESS, Extent, Listing, Shrinker, Simplicity, Source
from gridproof.core.words import counted
from gridproof.inputs.described import composites, draws, sizes, small
from gridproof.inputs.described.changes import changed
from gridproof.inputs.described.description import MOST_DRAWN, Description, Freedom, Solvability
from gridproof.inputs.described.draws import Drawing, Scale
from gridproof.inputs.described.grids import draws as board_draws
from gridproof.inputs.described.grids import listing as board_listing
from gridproof.inputs.described.grids.space import MODEL_CELLS, BoardSpace
from gridproof.inputs.described.grids.view import (
    AlternatingShrinker,
    GridView,
    grid_layout,
    view_of_boards,
    view_of_grid,
)
from gridproof.inputs.described.kinds.kind import Cells, Kind, Recorded
from gridproof.inputs.described.kinds.words import Symbolic
from gridproof.inputs.described.maker import Maker
from gridproof.inputs.described.reader import Stopped
from gridproof.inputs.described.reuse import CALLS
from gridproof.inputs.described.shrink import TestShrinker
from gridproof.inputs.described.style import Style
from gridproof.inputs.described.tests import BoardTest, Test, is_integer

# From a generator and a size, the tests of an input that the user's own code made.
Family = Callable[[Random, int], Sequence[Test]]

_NAMED_SIZES = 3
_ROOM_TO_GROW = 400  # For a test whose size a solution compares with something.
_MOST_WINDOW_SYMBOLS = 4  # With more, nearly every window of a grid is new, and so says nothing.
# One test at the limits can take seconds, in which most faults would have shown on small ones. Every other strategy
# gets the delay for each of its portions, so the wait is several times this.
_DELAY = 0.6
_LARGE_PORTION = 4  # Twice that of boards, which are far quicker to make.


@dataclass(frozen=True)
class Described:
    description: Description
    solvability: Solvability | None = None
    families: Mapping[str, Family] = field(default_factory=dict)
    caps: tuple[int, int] = (ENDLESS, ENDLESS)  # On the first size, and on the others.
    exhaustive_tests: int = 5000  # How many small tests a cross-check can afford.

    @cached_property
    def board(self) -> BoardSpace | None:
        """The boards, if a test is one board and nothing else. They are listed by area, and drawn from families."""
        return self.description.board

    @property
    def noun(self) -> str:
        return "board" if self.board else "input"

    @cached_property
    def _grid(self) -> GridView | None:
        if self.board:
            return view_of_boards(self.board)
        layout = grid_layout(self._probes)
        return layout and view_of_grid(layout, self._highest, self._with_plain_filler)

    def _grid_in_turn(self, rng: Random) -> GridView | None:
        """Half of the changes to a test with a grid treat that as a picture. For a board, all do."""
        return self._grid if self.board or (self._grid and rng.random() < 0.5) else None

    @cached_property
    def _probes(self) -> list[Test]:
        tests, stopped = sizes.probes(self.description)
        if stopped and not tests:
            raise InputError(f"read() allows no small input: {stopped.name} {stopped.cause}")
        return tests

    @property
    def has_spaces(self) -> bool:
        return any(
            isinstance(each.kind, Symbolic) and " " in each.kind.symbols
            for test in self._probes
            for each in test.fields
        )

    @cached_property
    def size_names(self) -> list[str]:
        return ["rows", "columns"] if self.board else sizes.size_names(self.description, self._probes)

    @property
    def integer_names(self) -> set[str]:
        return {name for test in self._probes for name in test.lengths}

    @cached_property
    def _maker(self) -> Maker:
        caps = {name: self.caps[number > 0] for number, name in enumerate(self.size_names)}
        return Maker(self.description, caps, self.solvability)

    @cached_property
    def medium_size(self) -> int:
        if self.board:
            return MODEL_CELLS
        sized = Scale(lambda _rng, low, _high, _first: max(draws.MEDIUM, low + 2))
        for seed in range(8):
            with suppress(Stopped):
                return self.description.run(Drawing(self._maker.sizes, sized, Random(seed)), promising=False).size
        return max(test.size for test in self._probes)

    def size(self, test: Test) -> int:
        return test.size

    def simplicity(self, test: Test) -> Simplicity:
        return test.simplicity

    def extent(self, test: Test | None) -> Extent:
        lengths = test.lengths if test else self._highest
        return tuple([lengths.get(name, 0) for name in self._named_sizes])

    @cached_property
    def _named_sizes(self) -> list[str]:
        """Those within the calls on an object differ from call to call, and so say nothing of a test."""
        names = self.size_names[:_NAMED_SIZES]
        return names[: names.index(CALLS) + 1] if CALLS in names else names

    @cached_property
    def _highest(self) -> dict[str, int]:
        """Each size at its bound, given that those before it are."""
        supplier = _Highest(self._maker.sizes, self._named_sizes)
        with suppress(Stopped, _Enough):
            self.description.run(supplier, promising=False)
        return supplier.found

    def extent_name(self, extent: Extent) -> str:
        if self.board:
            return "×".join(map(str, extent))
        return ", ".join(f"{name} = {value:,}" for name, value in zip(self.size_names, extent, strict=False))

    def objection(self, test: Test) -> str | None:
        """Reading has checked the bounds and the description's own promises, except those of a board."""
        if self.board:
            return self.board.objection(cast(BoardTest, test))
        for name, cap in self._maker.sizes.items() if self.caps[0] < ENDLESS else ():
            if test.lengths.get(name, 0) > cap:
                return f"{name} is {test.lengths[name]:,}, but the largest size is {cap:,}"
        with suppress(Undecided):
            if self.solvability and self.solvability.promised and not self.solvability.has_answer(test):
                return "it has no answer, but one is promised"
        return None

    def small(self, group_size: int, level: int | None) -> Listing[Test]:
        if self.board:
            cells = None if level is None else max(level, self.board.exhaustive_cells)
            return board_listing.small_boards(self.board, group_size, cells)
        if level is None:
            return small.endless_listing(self._maker, group_size)
        return small.finite_listing(self._maker, group_size, level, self.exhaustive_tests)

    def level_name(self, level: int) -> str:
        if self.board:
            return f"of up to {counted(level, 'cell')}"
        kinds = [each.kind for test in self._probes for each in test.fields]
        numbers = "whole numbers" if any(kind.step > 1 for kind in kinds) else "numbers"
        negative = any(low < 0 for kind in kinds for low, _ in kind.bounds)
        name = f"with {numbers} {f'from -{level} to {level} ' * negative}and lengths up to {level}"
        if any(isinstance(kind, Symbolic) and len(kind.symbols) > level + 1 for kind in kinds):
            return f"{name}, over the first {level + 1} symbols"
        return name

    def sources(self) -> Sequence[Source[Test]]:
        if self.board:
            return board_draws.sources(self.board)
        extreme = partial(self._drawn, "extreme", draws.extreme)
        medium = Source("medium", partial(self._drawn, "medium", draws.medium), draws.LAP, rare=extreme)
        large = Source("large", self._largest, draws.HARD_CASES, delay=_DELAY, portion=_LARGE_PORTION)
        if max(self.extent(None), default=0) <= 2 * draws.LADDER[0]:
            return [medium, large]
        return [
            medium,
            Source("larger", partial(self._drawn, "larger", draws.larger), 3 * len(draws.LADDER), delay=_DELAY / 4),
            large,
        ]

    def _largest(self, seed: str, number: int) -> tuple[str, Test] | None:
        if not (attack := draws.attack_numbered(number)):
            return self._drawn("large", draws.largest, seed, number)
        rng, drawn = Random(f"{seed} large {number}"), None
        for scale in (draws.rehearsal, draws.largest):
            drawn = self._maker.drawn(rng, partial(scale, rng, number))
            if not drawn or drawn[0] != attack:
                return None
        return drawn

    def _drawn(
        self, kind: str, scale: Callable[[Random, int, int], Scale], seed: str, number: int
    ) -> tuple[str, Test] | None:
        rng = Random(f"{seed} {kind} {number}")
        if self.families and number % 3 == 1:
            name, family = list(self.families.items())[number // 3 % len(self.families)]
            most = max(min((*self.extent(None), MOST_DRAWN)[0], MOST_DRAWN), 1)
            tests = family(rng, min(max(scale(rng, number // 3, 0).size(rng, 1, most, True), 1), most))
            if tests and not self.objection(test := rng.choice(tests)):
                return name, test
        feasible = self.solvability is not None and kind == "medium" and number % 2 == 0
        return self._maker.drawn(rng, partial(scale, rng, number), feasible)

    def refitted(self, test: Test) -> Test | None:
        """A test of another description with the same names, changed as far as this one needs."""
        return self._maker.replayed(test.record, None)

    def features(self, test: Test) -> Iterable[Hashable]:
        if self._grid and self.board:
            return self._grid.windows(test)
        if self._grid and len(self._grid.space.symbols) <= _MOST_WINDOW_SYMBOLS:
            return [*composites.features(test), *self._grid.windows(test)]
        return composites.features(test)

    def neighbour(self, rng: Random, test: Test) -> Test | None:
        if grid := self._grid_in_turn(rng):
            return grid.neighbour(rng, test)
        filler = self._filler(rng, test.size)
        return self._replayed(changed(rng, test, self._maker.sizes, filler.style), filler) if test.fields else None

    def combined(self, rng: Random, first: Test, second: Test) -> Test | None:
        if grid := self._grid_in_turn(rng):
            return grid.combined(rng, first, second)
        compose = composites.joined if first is second or rng.random() < 0.5 else composites.spliced
        filler = self._filler(rng, first.size + second.size)
        return self._replayed(compose(rng, first, second, self._maker.sizes), filler) if first.fields else None

    def with_number(self, rng: Random, test: Test, number: int, most_size: int) -> Test | None:
        if grid := self._grid_in_turn(rng):
            return grid.with_number(rng, test, number, most_size)
        if 0 < number <= min(max(self.extent(None), default=0), most_size) and rng.random() < 0.6:
            drawn = self._maker.drawn(rng, partial(draws.exactly, number, 4 * most_size))
            return drawn and drawn[1]
        record = composites.with_value(rng, test, number, self._maker.sizes)
        return self._replayed(record, self._filler(rng, test.size)) if record else None

    def with_operand(self, rng: Random, test: Test, old: int, new: int) -> Test | None:
        if self.board:  # Its only numbers are its sides, and counts of its cells.
            return self.with_number(rng, test, new, 2 * test.size + 100) if 0 < new < MODEL_CELLS else None
        record = composites.with_operand(rng, test, old, new, self._maker.sizes)
        return self._replayed(record, self._filler(rng, test.size + _ROOM_TO_GROW)) if record else None

    def _filler(self, rng: Random, size: int) -> Drawing:
        return Drawing(self._maker.sizes, draws.up_to(3, min(4 * size + 100, MOST_DRAWN)), rng)

    def _replayed(self, record: Sequence[Recorded], filler: Drawing) -> Test | None:
        """Now and then the solver may restore a promise."""
        rng = filler.style.rng
        test = self._maker.replayed(record, Freedom(self._maker.sizes, rng) if rng.random() < 0.05 else None, filler)
        return None if test is None or (self.caps[0] < ENDLESS and self.objection(test)) else test

    def _with_plain_filler(self, record: Sequence[Recorded]) -> Test | None:
        test = self._maker.replayed(record, None)
        return None if test is None or (self.caps[0] < ENDLESS and self.objection(test)) else test

    def shrinker(self, test: Test, fails: Callable[[Test], bool], deadline: float, feasible: bool) -> Shrinker:
        of_values = partial(TestShrinker, self._maker, deadline=deadline, feasible=feasible)
        if self._grid is None:
            return of_values(test, fails)
        of_grid = partial(self._grid.shrinker, deadline=deadline, feasible=feasible)
        if self.board and (whole := of_grid(test, fails)):
            return whole
        return AlternatingShrinker(of_grid, of_values, test, fails, self.simplicity)

    def all_simpler(self, test: Test, level: int, most: float) -> Iterable[Test] | None:
        if self.board:
            return board_listing.all_simpler(self.board, cast(BoardTest, test), level + 1, most)
        if test.size > self.medium_size:
            return None
        simpler = small.simpler_than(self._maker, test, most)
        return simpler and [each for each in simpler if self.caps[0] == ENDLESS or not self.objection(each)]

    def resized(self, largest: tuple[int, int]) -> Self:
        if self.board:
            return replace(self.with_board(self.board.resized(largest)), caps=largest)
        if min(largest) < 1:
            raise InputError("the largest size must be at least 1")
        return replace(self, caps=largest)

    def with_board(self, board: BoardSpace) -> Self:
        return replace(self, description=self.description.with_board(board))


class _Enough(BaseException):
    pass


class _Highest:
    most_size, exact = MOST_DRAWN, False

    def __init__(self, caps: Mapping[str, int], wanted: Sequence[str]) -> None:
        self._caps, self._wanted, self._style = caps, wanted, Style(Random(0), plain=True)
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
