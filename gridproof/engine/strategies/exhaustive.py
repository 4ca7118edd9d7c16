"""Every small test, smallest first. It is the one strategy whose pass covers a whole range of inputs."""

from gridproof.core.inputs import Group, Lane, T
from gridproof.engine.strategies.strategy import Strategy


class Exhaustive(Strategy[T]):
    name = "exhaustive"
    is_cheap = True

    def __init__(self, listing: Lane[T]) -> None:
        self._listing = listing
        self.kind, self.groups, self.delay = listing.kind, listing.groups, listing.delay

    def group(self, number: int) -> Group[T] | None:
        return self._listing.group(number)
