"""Can each ? be replaced with a bracket so that the string is balanced?"""

from z3 import Int, Or

from gridproof import Rule, Word

ANSWER = Word("YES", "NO")
IF_IMPOSSIBLE = "NO"


def read(inp):
    return inp.string("s", (1, 200_000), symbols="()?")


def fast(s):
    low = high = 0
    for symbol in s:
        low += 1 if symbol == "(" else -1
        high += -1 if symbol == ")" else 1
        if high < 0:
            return False
        if low < 0:
            low += 2
    return low == 0


def rules(s, answer):
    depth = [Int(f"depth_{i}") for i in range(len(s) + 1)]
    yield Rule("nothing is open at the start", depth[0] == 0)
    for i, symbol in enumerate(s):
        step = depth[i + 1] - depth[i]
        if symbol == "(":
            yield Rule("( opens", step == 1)
        elif symbol == ")":
            yield Rule(") closes", step == -1)
        else:
            yield Rule("? opens or closes", Or(step == 1, step == -1))
        yield Rule("only an open bracket is closed", depth[i + 1] >= 0)
    yield Rule("nothing is open at the end", depth[-1] == 0)
    yield Rule("a balanced string means YES", answer["YES"])
