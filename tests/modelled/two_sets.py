"""Put each of 1..n in set 0 or set 1 so that the sets have equal sums, or print NO."""

from gridproof import Numbers, YesNo

ANSWER = YesNo(Numbers("n", 0, 1))


def read(inp):
    return inp.int("n", 1, 10**6)


def fast(n):
    total = n * (n + 1) // 2
    if total % 2 == 1:
        return None
    missing = total // 2
    side = [0] * n
    for x in range(n, 0, -1):
        if x <= missing:
            side[x - 1] = 1
            missing -= x
    return side


def cpsat(n, answer, model):
    second = sum((i + 1) * side for i, side in enumerate(answer))
    yield "set 1 has half the sum", [], model.add(2 * second == n * (n + 1) // 2)
