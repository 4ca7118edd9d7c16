"""The number of edges on a longest path in a tree."""


def read(inp):
    n = inp.int("n", 1, 200_000)
    return n, inp.tree("edges", n)


def brute(n, edges):
    def depth(vertex, parent):
        onward = [u + v - vertex for u, v in edges if vertex in (u, v) and parent not in (u, v)]
        return max((1 + depth(child, vertex) for child in onward), default=0)

    return max(depth(vertex, 0) for vertex in range(1, n + 1))
