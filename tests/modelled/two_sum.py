"""Print two different positions whose values add up to x, or IMPOSSIBLE."""

from z3 import And, If, Sum

from gridproof import Numbers, Rule, YesNo

ANSWER = YesNo(Numbers(2, 1, 200_000), yes="", no="IMPOSSIBLE")


def read(inp):
    n = inp.int("n", 1, 200_000)
    x = inp.int("x", 1, 10**9)
    inp.newline()
    return x, inp.ints("a", n, 1, 10**9)


def fast(x, a):
    order = sorted(range(len(a)), key=lambda i: a[i])
    left, right = 0, len(a) - 1
    while left < right:
        total = a[order[left]] + a[order[right]]
        if total == x:
            return [order[left] + 1, order[right] + 1]
        if total < x:
            left += 1
        else:
            right -= 1
    return None


def rules(x, a, answer):
    def value_at(position):
        return Sum([If(position == i + 1, value, 0) for i, value in enumerate(a)])

    first, second = answer
    yield Rule("both positions are in the array", And(first <= len(a), second <= len(a)))
    yield Rule("the positions differ", first != second)
    yield Rule("the values add up to x", value_at(first) + value_at(second) == x)
