"""Put each pupil in team 1 or 2 so that no two friends share a team, or print NO."""

from collections import deque

from gridproof import Numbers, Rule, YesNo

ANSWER = YesNo(Numbers("n", 1, 2))


def read(inp):
    n = inp.int("n", 1, 100_000)
    m = inp.int("m", 0, min(200_000, n * (n - 1) // 2))
    inp.newline()
    return n, inp.graph("friends", n, m)


def fast(n, friends):
    adjacent = [[] for _ in range(n + 1)]
    for u, v in friends:
        adjacent[u].append(v)
        adjacent[v].append(u)
    team = [0] * (n + 1)
    for start in range(1, n + 1):
        if team[start]:
            continue
        team[start] = 1
        queue = deque([start])
        while queue:
            u = queue.popleft()
            for v in adjacent[u]:
                if team[v] == team[u]:
                    return None
                if team[v] == 0:
                    team[v] = 3 - team[u]
                    queue.append(v)
    return team[1:]


def rules(n, friends, answer):
    for u, v in friends:
        yield Rule(f"friends {u} and {v} are in different teams", answer[u - 1] != answer[v - 1])
