"""Makes large tests for a subtask that random tests do not fit, such as "the values are 1, 2, ..., n".

Each pattern of the hard cases is tried at a small size. Those that fit are then grown for as long as they still do.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import product
from random import Random
from typing import NamedTuple

from gridproof.core.errors import InputError
from gridproof.inputs.description import Description
from gridproof.inputs.draws import PATTERN_COUNT
from gridproof.inputs.kinds.graphs import Graph
from gridproof.inputs.kinds.kind import Cells, Kind
from gridproof.inputs.kinds.numbers import Array, ranks
from gridproof.inputs.reader import MOST_DRAWN, Stopped
from gridproof.inputs.style import Style
from gridproof.inputs.tests import Test, is_integer

Sizes = Mapping[str, int]

_TRIAL_SIZES = (32, 256)  # Recipes are compared at each of these in turn.
_MOST_RECIPES = 16

# The parent of each vertex, counted from 0, in the trees that subtasks ask for by their numbering.
_NUMBERED_TREES: dict[str, Callable[[int], int]] = {
    "path": lambda vertex: vertex - 1,
    "star": lambda vertex: 0,
    "binary": lambda vertex: (vertex - 1) // 2,
}


class Recipe(NamedTuple):
    """A way to fill a test of any size."""

    description: Description
    case: int | None  # The hard pattern, or None for the plainest values.
    ranked_from: int | None = None  # If set, a list holds consecutive numbers from this one, in the pattern's order.
    tree: str = ""  # If set, the key in _NUMBERED_TREES of the edges of any tree.


class _Filling:
    """A supplier that follows a recipe, at given sizes or as near to them as their bounds allow."""

    most_size, exact = MOST_DRAWN, False

    def __init__(self, recipe: Recipe, sizes: Sizes, seed: str) -> None:
        self._recipe, self._sizes = recipe, sizes
        self.style = Style(Random(seed), recipe.case, plain=recipe.case is None)

    def cells(self, name: str, kind: Kind, starts_line: bool) -> Cells:
        if name in self._sizes and is_integer(kind):
            return kind.clamped((self._sizes[name],))
        cells = kind.draw(self.style)
        changed = self._renumbered(kind, cells)
        return cells if changed is cells or kind.objection(changed) else changed

    def _renumbered(self, kind: Kind, cells: Cells) -> Cells:
        _, _, ranked_from, tree = self._recipe
        if isinstance(kind, Array) and ranked_from is not None:
            first = max(ranked_from, kind.bounds[0][0])
            return tuple([first + rank for rank in ranks(cells)])
        if isinstance(kind, Graph) and tree and kind.shape[1] == kind.shape[0] - 1:
            first, children, edges = kind.traits.first, range(1, kind.shape[0]), list(cells)
            edges[:: kind.width] = [first + _NUMBERED_TREES[tree](child) for child in children]
            edges[1 :: kind.width] = [first + child for child in children]
            return tuple(edges)
        return cells


class Grown(NamedTuple):
    """The largest test of one recipe that was found to fit."""

    recipe: Recipe
    sizes: Sizes
    size: int  # How many values it holds.


class Growth:
    """Finds the recipes whose tests fit a subtask, and how large those can be."""

    def __init__(
        self, descriptions: Sequence[Description], fits: Callable[[Test], object], base: Test, names: Sequence[str]
    ) -> None:
        """`descriptions` differ in the ranges of their values. `base` is a test that fits, with the sizes `names`."""
        self._descriptions, self._fits, self._base = descriptions, fits, base
        self.start: Sizes = {name: base.lengths.get(name, 1) for name in names}
        # Sizes may have to stay equal, or one apart, so they are first raised together.
        self._directions = list(dict.fromkeys([tuple(names), *((name,) for name in names)]))

    @cached_property
    def _recipes(self) -> list[Recipe]:
        kinds = [field.kind for field in self._base.fields]
        firsts = [None, 1, 0] if any(isinstance(kind, Array) for kind in kinds) else [None]
        trees = ["", *_NUMBERED_TREES] if any(isinstance(kind, Graph) for kind in kinds) else [""]
        forms = [*((first, "") for first in firsts), *((None, tree) for tree in trees[1:])]
        cases = [*range(PATTERN_COUNT), None]
        return [Recipe(each, case, *form) for each, form, case in product(self._descriptions, forms, cases)]

    def made(self, recipe: Recipe, sizes: Sizes, seed: str = "") -> tuple[str, Test] | None:
        """Return the recipe's test at these sizes and its label, or None if it does not fit."""
        supplier = _Filling(recipe, sizes, seed)
        try:
            test = recipe.description.run(supplier)
        except (Stopped, InputError):
            return None
        return (recipe.tree or supplier.style.label, test) if self._fits(test) else None

    def can_pass(self, name: str, limit: int) -> bool:
        """Tell whether some recipe fits with the size `name` just above `limit`."""
        directions = [each for each in self._directions if name in each]
        for recipe, direction, step in product(self._recipes, directions, (1, 2)):
            made = self.made(recipe, _raised(self.start, direction, limit + step - self.start[name]))
            if made and made[1].lengths.get(name, 0) > limit:
                return True
        return False

    def best_recipes(self, most: Sizes) -> list[Recipe]:
        """Return the recipes that grow furthest towards the sizes `most`. No two give the same test."""
        recipes = self._recipes
        for trial_size in _TRIAL_SIZES:
            ceiling = {name: min(size, self.start[name] + trial_size) for name, size in most.items()}
            found = [each for recipe in recipes if (each := self.grown(recipe, ceiling, exactly=False))]
            greatest = max((each.size for each in found), default=0)
            by_test: dict[Test, Recipe] = {}
            for each in sorted(found, key=lambda each: -each.size):
                if 2 * each.size > greatest and (made := self.made(each.recipe, each.sizes)):
                    by_test.setdefault(made[1], each.recipe)
            recipes = list(by_test.values())[: 2 * _MOST_RECIPES]
        return recipes[:_MOST_RECIPES]

    def grown(self, recipe: Recipe, most: Sizes, exactly: bool = True) -> Grown | None:
        """Return the largest sizes up to `most` at which the recipe fits. Unless `exactly`, they may be a quarter."""
        if made := self.made(recipe, most):
            return self._result(recipe, made[1])
        best = None
        for direction in self._directions:
            sizes = best.sizes if best else self.start
            room = min(most[name] - sizes[name] for name in direction)
            good, bad = 0, room + 1
            for step in _steps(room):
                if not (made := self.made(recipe, _raised(sizes, direction, step))):
                    bad = step
                    break
                good, best = step, self._result(recipe, made[1])
            while exactly and bad - good > 1:
                step = (good + bad) // 2
                if made := self.made(recipe, _raised(sizes, direction, step)):
                    good, best = step, self._result(recipe, made[1])
                else:
                    bad = step
        return best

    def _result(self, recipe: Recipe, test: Test) -> Grown:
        return Grown(recipe, {name: test.lengths.get(name, size) for name, size in self.start.items()}, test.size)


def _raised(sizes: Sizes, names: Sequence[str], step: int) -> Sizes:
    return {name: size + step if name in names else size for name, size in sizes.items()}


def _steps(room: int) -> Iterator[int]:
    """Yield ever longer steps, up to `room`. All but that are even, since a subtask may take only even sizes."""
    step = 2
    while step < room:
        yield step
        step *= 4
    if room > 0:
        yield room
