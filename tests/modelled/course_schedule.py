"""Give each course a different term from 1 to n so that u comes before v for every requirement, or print NO."""

from collections import deque

from gridproof import Numbers, YesNo

ANSWER = YesNo(Numbers("n", 1, 100_000))


def read(inp):
    n = inp.int("n", 1, 100_000)
    m = inp.int("m", 0, min(200_000, n * (n - 1)))
    inp.newline()
    return n, inp.graph("requirements", n, m, directed=True)


def fast(n, requirements):
    unlocks = [[] for _ in range(n)]
    waiting = [0] * n
    for u, v in requirements:
        unlocks[u - 1].append(v - 1)
        waiting[v - 1] += 1
    ready = deque(course for course in range(n) if waiting[course] == 0)
    term = [0] * n
    taken = 0
    while ready:
        u = ready.popleft()
        taken += 1
        term[u] = taken
        for v in unlocks[u]:
            waiting[v] -= 1
            if waiting[v] == 0:
                ready.append(v)
    return term if taken == n else None


def cpsat(n, requirements, answer, model):
    yield "terms go up to n", [], [model.add(term <= n) for term in answer]
    yield "terms differ", [], model.add_all_different(answer)
    for u, v in requirements:
        yield f"course {u} comes before course {v}", [], model.add(answer[u - 1] < answer[v - 1])
