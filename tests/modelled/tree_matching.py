"""Choose the most edges of a tree so that no two share a vertex."""

from gridproof import Number

ANSWER = Number(0, 100_000)


def read(inp):
    n = inp.int("n", 1, 200_000)
    inp.newline()
    return n, inp.tree("edges", n)


def fast(n, edges):
    adjacent = [[] for _ in range(n + 1)]
    for u, v in edges:
        adjacent[u].append(v)
        adjacent[v].append(u)
    parent = [0] * (n + 1)
    order = [1]
    for u in order:
        for v in adjacent[u]:
            if v != parent[u]:
                parent[v] = u
                order.append(v)
    matched = [False] * (n + 1)
    pairs = 0
    for v in reversed(order[1:]):
        if not matched[v] and not matched[parent[v]]:
            matched[v] = matched[parent[v]] = True
            pairs += 1
    return pairs


def cpsat(n, edges, answer, model):
    chosen = [model.new_bool_var(f"edge_{i}") for i in range(len(edges))]
    touching = [[] for _ in range(n + 1)]
    for (u, v), edge in zip(edges, chosen, strict=True):
        touching[u].append(edge)
        touching[v].append(edge)
    for v in range(1, n + 1):
        model.add_at_most_one(touching[v])
    model.add(answer == sum(chosen))
    model.maximize(answer)
