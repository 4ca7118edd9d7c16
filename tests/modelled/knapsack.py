"""Choose items of total weight at most the capacity, with the greatest total value."""

from gridproof import Number

ANSWER = Number(0, 10**11)


def read(inp):
    n = inp.int("n", 1, 100)
    capacity = inp.int("capacity", 1, 10_000)
    inp.newline()
    return capacity, inp.rows("items", n, w=(1, capacity), v=(1, 10**9))


def fast(capacity, items):
    best = [0] * (capacity + 1)
    for weight, value in items:
        for room in range(capacity, weight - 1, -1):
            best[room] = max(best[room], best[room - weight] + value)
    return best[capacity]


def cpsat(capacity, items, answer, model):
    take = [model.new_bool_var(f"take_{i}") for i in range(len(items))]
    model.add(sum(weight * take[i] for i, (weight, _) in enumerate(items)) <= capacity)
    model.add(answer == sum(value * take[i] for i, (_, value) in enumerate(items)))
    model.maximize(answer)
