from gridproof import Numbers, YesNo

ANSWER = YesNo(Numbers(1, 1, 5), yes="", no="NONE")
ANSWER_EXISTS = True


def read(inp):
    n = inp.int("n", 1, 5)
    inp.newline()
    return inp.ints("a", n, 0, 1)


def brute(a):
    return [a.index(1) + 1] if 1 in a else None


def check(a, answer):
    return answer[0] <= len(a) and a[answer[0] - 1] == 1 or "that place holds no 1"
