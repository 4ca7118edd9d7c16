"""A length, as a formula in earlier values."""

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from itertools import combinations
from typing import Any, NamedTuple

# Each formula, with how much more surprising it is than a plain variable.
_ONE: dict[str, tuple[float, Callable[[int], int]]] = {
    "{}": (0, lambda n: n),
    "{} - 1": (0.6, lambda n: n - 1),
    "2 * {}": (1.2, lambda n: 2 * n),
    "{} + 1": (1.8, lambda n: n + 1),
    "2 * {} - 1": (2.8, lambda n: 2 * n - 1),
    "3 * {}": (2.8, lambda n: 3 * n),
    "2 ** {}": (2.9, lambda n: 2 ** min(n, 40)),
    "{0} * {0}": (3, lambda n: n * n),
    "{} - 2": (3.2, lambda n: n - 2),
    "4 * {}": (3.4, lambda n: 4 * n),
    "2 * {} + 1": (3.4, lambda n: 2 * n + 1),
    "2 * {} - 2": (3.5, lambda n: 2 * n - 2),
    "4 * {} - 1": (3.6, lambda n: 4 * n - 1),
    "{0} * ({0} - 1) // 2": (3.7, lambda n: n * (n - 1) // 2),
}
_TWO: dict[str, tuple[float, Callable[[int, int], int]]] = {
    "{} * {}": (2.2, lambda n, m: n * m),
    "{} + {}": (2.6, lambda n, m: n + m),
}
_FORMULAS: dict[str, tuple[float, Callable[..., int]]] = {**_ONE, **_TWO}


class Count(NamedTuple):
    formula: str  # With no variables, a number.
    variables: tuple[Any, ...] = ()

    @property
    def surprise(self) -> float:
        return _FORMULAS[self.formula][0] if self.variables else 4

    def of(self, known: Mapping[Any, int]) -> int:
        """Negative if a variable is not a natural number here."""
        if not self.variables:
            return int(self.formula)
        values = [known.get(variable, -1) for variable in self.variables]
        return -1 if min(values) < 0 else _FORMULAS[self.formula][1](*values)

    def written(self, name: Callable[[Any], str]) -> str:
        return self.formula.format(*map(name, self.variables))


def counts(variables: Sequence[Hashable]) -> Iterator[Count]:
    """The least surprising first, near enough."""
    yield from (Count(formula, (variable,)) for formula in _ONE for variable in variables)
    yield from (Count(formula, pair) for formula in _TWO for pair in combinations(variables, 2))
