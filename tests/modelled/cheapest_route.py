"""Find the cost of the cheapest route from city 1 to city n along one-way flights, or -1."""

from heapq import heappop, heappush

from gridproof import Number

ANSWER = Number(0, 10**14)
IF_IMPOSSIBLE = -1


def read(inp):
    n = inp.int("n", 2, 100_000)
    m = inp.int("m", 1, min(200_000, n * (n - 1)))
    inp.newline()
    return n, inp.graph("flights", n, m, directed=True, weights=(1, 10**9))


def fast(n, flights):
    leaving = [[] for _ in range(n + 1)]
    for u, v, price in flights:
        leaving[u].append((v, price))
    done = [False] * (n + 1)
    heap = [(0, 1)]
    while heap:
        cost, u = heappop(heap)
        if u == n:
            return cost
        if done[u]:
            continue
        done[u] = True
        for v, price in leaving[u]:
            if not done[v]:
                heappush(heap, (cost + price, v))
    return -1


def cpsat(n, flights, answer, model):
    outflow = [[] for _ in range(n + 1)]
    costs = []
    for u, v, price in flights:
        used = model.new_bool_var(f"use_{u}_{v}")
        outflow[u].append(used)
        outflow[v].append(-used)
        costs.append(price * used)
    for city in range(1, n + 1):
        supply = 1 if city == 1 else -1 if city == n else 0
        model.add(sum(outflow[city]) == supply)
    model.add(answer == sum(costs))
    model.minimize(answer)
