"""Building Teams: friends are in different teams."""

from collections.abc import Sequence

from csp.cpsat.named import Model, NamedRules, Variable


def constrain(friendships: Sequence[tuple[int, int]], team: Sequence[Variable], model: Model) -> NamedRules:
    for a, b in friendships:
        yield f"friends {a} and {b} must be in different teams", [], model.add(team[a - 1] != team[b - 1])
