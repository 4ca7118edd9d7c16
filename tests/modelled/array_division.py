"""Cut the array into at most k contiguous parts so that the greatest sum of a part is least."""

from gridproof import Number

ANSWER = Number(0, 2 * 10**14)


def read(inp):
    n = inp.int("n", 1, 200_000)
    k = inp.int("k", 1, n)
    inp.newline()
    return k, inp.ints("a", n, 1, 10**9)


def fast(k, a):
    low, high = max(a), sum(a)
    while low < high:
        limit = (low + high) // 2
        parts, total = 1, 0
        for x in a:
            if total + x > limit:
                parts += 1
                total = 0
            total += x
        if parts <= k:
            high = limit
        else:
            low = limit + 1
    return low


def cpsat(k, a, answer, model):
    total = sum(a)
    running = [model.new_int_var(0, total, f"running_{i}") for i in range(len(a))]
    model.add(running[0] == a[0])
    cuts = []
    for i in range(1, len(a)):
        cut = model.new_bool_var(f"cut_{i}")
        model.add(running[i] == a[i]).only_enforce_if(cut)
        model.add(running[i] == running[i - 1] + a[i]).only_enforce_if(~cut)
        cuts.append(cut)
    model.add(sum(cuts) <= k - 1)
    model.add_max_equality(answer, running)
    model.minimize(answer)
