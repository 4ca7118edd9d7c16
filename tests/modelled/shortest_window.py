"""Find the length of the shortest subarray of positive numbers whose sum is at least the target, or 0."""

from gridproof import Number

ANSWER = Number(0, 100_000)
IF_IMPOSSIBLE = 0


def read(inp):
    n = inp.int("n", 1, 100_000)
    target = inp.int("target", 1, 10**9)
    inp.newline()
    return target, inp.ints("a", n, 1, 10_000)


def fast(target, a):
    best = len(a) + 1
    left = total = 0
    for right, x in enumerate(a):
        total += x
        while total >= target:
            best = min(best, right - left + 1)
            total -= a[left]
            left += 1
    return best if best <= len(a) else 0


def cpsat(target, a, answer, model):
    n = len(a)
    prefix = [0]
    for x in a:
        prefix.append(prefix[-1] + x)
    start = model.new_int_var(0, n, "start")
    end = model.new_int_var(0, n, "end")
    before = model.new_int_var(0, prefix[-1], "before")
    through = model.new_int_var(0, prefix[-1], "through")
    model.add_element(start, prefix, before)
    model.add_element(end, prefix, through)
    model.add(through - before >= target)
    model.add(answer == end - start)
    model.minimize(answer)
