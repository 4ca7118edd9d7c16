"""Make all sticks the same length at the least cost. Changing a length by d costs |d|."""

from gridproof import Number

ANSWER = Number(0, 2 * 10**14)


def read(inp):
    n = inp.int("n", 1, 200_000)
    inp.newline()
    return inp.ints("sticks", n, 1, 10**9)


def fast(sticks):
    median = sorted(sticks)[len(sticks) // 2]
    return sum(abs(stick - median) for stick in sticks)


def cpsat(sticks, answer, model):
    length = model.new_int_var(min(sticks), max(sticks), "length")
    costs = []
    for i, stick in enumerate(sticks):
        cost = model.new_int_var(0, 10**9, f"cost_{i}")
        model.add_abs_equality(cost, length - stick)
        costs.append(cost)
    model.add(answer == sum(costs))
    model.minimize(answer)
