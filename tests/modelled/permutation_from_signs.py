"""Print any permutation of 1..n whose neighbours compare as a string of n - 1 signs, < or >, says."""

from gridproof import AnyValid, Numbers

ANSWER = AnyValid(Numbers("n", 1, 200_000))


def read(inp):
    n = inp.int("n", 2, 200_000)
    inp.newline()
    return n, inp.string("signs", n - 1, symbols="<>")


def fast(n, signs):
    low, high = 1, n
    result = []
    for sign in signs:
        if sign == "<":
            result.append(low)
            low += 1
        else:
            result.append(high)
            high -= 1
    result.append(low)
    return result


def cpsat(n, signs, answer, model):
    for value in answer:
        model.add(value <= n)
    model.add_all_different(answer)
    for i, sign in enumerate(signs):
        if sign == "<":
            model.add(answer[i] < answer[i + 1])
        else:
            model.add(answer[i] > answer[i + 1])
