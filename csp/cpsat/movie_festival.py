"""Movie Festival: watch each film or not, and at no moment two. Films that overlap do so when the later one starts."""

from collections.abc import Sequence

from csp.cpsat.named import Model, Variable


def constrain(films: Sequence[tuple[int, int]], total: Variable, model: Model) -> None:
    watched = [model.new_bool_var("") for _ in films]
    for moment, _ in films:
        model.add_at_most_one(
            watch for watch, (start, end) in zip(watched, films, strict=True) if start <= moment < end
        )
    model.add(total == sum(watched))
    model.maximize(total)
