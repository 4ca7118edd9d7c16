import heapq
from collections import deque
from random import Random

import pytest

from gridproof.inputs.kinds import attacks, graphs
from gridproof.inputs.validity import strictly_valid_tests
from gridproof.problems import load_problem
from tests.helpers import problem_from

COUNT = 3000
ROADS = """
def read(inp):
    n = inp.int("n", 2, 600)
    m = inp.int("m", n - 1, 1200)
    roads = inp.graph("roads", n, m, connected=True, weights=(1, 10**9))
    return n, roads, inp.int("start", 1, n), inp.int("end", 1, n)
"""
ARRAY = "def read(inp):\n    n = inp.int('n', 1, 3000)\n    return inp.ints('a', n, 1, {})"


def hard_cases(code):
    problem = problem_from(code)
    source = problem.inputs.sources()[-1]
    cases = dict(filter(None, (source.draw("1", number) for number in range(source.lap))))
    assert all(strictly_valid_tests(problem, problem.notation.write([test])) == [test] for test in cases.values())
    return {name: test.arguments for name, test in cases.items()}


def test_an_input_gets_the_attacks_that_it_has_room_for():
    assert set(hard_cases(ARRAY.format(10**9))) & set(attacks.NAMES) == set(attacks.ON_VALUES)
    assert not set(hard_cases(ARRAY.format(9))) & set(attacks.NAMES)


def test_a_hard_case_that_would_repeat_another_is_left_out():
    tree = hard_cases("def read(inp):\n    return inp.tree('edges', inp.int('n', 1, 200))")
    source = load_problem("p.py").inputs.sources()[-1]
    assert set(tree) == {*graphs.TREE_SHAPES, "far-ends"}
    assert sum(bool(source.draw("1", number)) for number in range(source.lap)) == len(tree)


def test_a_later_size_is_halved_in_one_case():
    cases = hard_cases("def read(inp):\n    return inp.string('s', (1, 300)), inp.string('t', (1, 300))")
    assert cases["half-as-long"] == ("z" * 300, "z" * 150)


def test_queries_come_in_turn_and_mostly_of_one_type():
    cases = hard_cases("def read(inp):\n    return [inp.choice('type', 'abc') for _ in range(inp.int('q', 1, 300))]")
    assert cases["types-in-turn"] == (list("abc" * 100),)
    assert 290 < cases["mostly-the-last-type"][0].count("c") < 300


def test_most_keys_share_one_of_gcc_s_buckets():
    keys = attacks.ON_VALUES["gcc-hash-collisions"](200_000, 1, 10**9)
    assert len(keys) == 200_000 and 10273 < len(set(keys)) <= 42043 and 1 <= min(keys) <= max(keys) <= 10**9
    buckets = 20753 if len(set(keys)) <= 20753 else 42043
    assert sum(key % buckets == 0 for key in set(keys)) > 20_000


@pytest.mark.parametrize("name", ["dict", "set"])
def test_the_repeated_key_is_last_in_cpython_s_order_of_slots(name):
    keys = attacks.ON_VALUES[f"python-{name}-collisions"](COUNT, 1, 10**9)
    taken, slot, probes = {key % 2048 for key in keys if key != 1}, 1, 0
    while (run := set(range(slot, slot + (10 if name == "set" and slot + 10 <= 2048 else 1)))) <= taken:
        slot, probes = (5 * slot + 1) % 2048, probes + len(run)
    assert probes > 1000 and keys.count(1) > 1000


@pytest.mark.parametrize(
    ("name", "pivot_of"),
    [
        ("middle-pivot-killer", lambda a, low, high: a[(low + high) // 2]),
        ("median-of-three-killer", lambda a, low, high: sorted([a[low], a[(low + high + 1) // 2], a[high]])[1]),
    ],
)
def test_a_quicksort_takes_quadratic_time(name, pivot_of):
    values, steps = attacks.ON_VALUES[name](400, 1, 10**9), 0
    assert sorted(values) == list(range(1, 401))
    parts = [(0, 399)]
    for low, high in parts:
        pivot, left, right = pivot_of(values, low, high), low, high
        steps += high - low
        while left <= right:
            left = next(k for k in range(left, high + 1) if values[k] >= pivot)
            right = next(k for k in range(right, low - 1, -1) if values[k] <= pivot)
            if left <= right:
                values[left], values[right], left, right = values[right], values[left], left + 1, right - 1
        parts += [part for part in ((low, right), (left, high)) if part[0] < part[1]]
    assert values == sorted(values) and steps > 400**2 / 10


def neighbours(n, roads):
    near = [[] for _ in range(n + 1)]
    for u, v, weight in roads:
        near[u].append((v, weight))
        near[v].append((u, weight))
    return near


def dijkstra_without_its_check(n, roads, *_):
    near, best, waiting, steps = neighbours(n, roads), {1: 0}, [(0, 1)], 0
    while waiting:
        _, u = heapq.heappop(waiting)
        steps += len(near[u])
        for v, weight in near[u]:
            if v not in best or best[u] + weight < best[v]:
                best[v] = best[u] + weight
                heapq.heappush(waiting, (best[v], v))
    return steps


def spfa(n, roads, *_):
    near, best, waiting, steps = neighbours(n, roads), {1: 0}, deque([1]), 0
    while waiting:
        u = waiting.popleft()
        steps += len(near[u])
        for v, weight in near[u]:
            if v not in best or best[u] + weight < best[v]:
                best[v] = best[u] + weight
                waiting += [v] * (v not in waiting)
    return steps


def test_graphs_hurt_the_methods_that_they_are_named_after():
    cases = hard_cases(ROADS)
    assert dijkstra_without_its_check(*cases["dijkstra-killer"]) > 20 * dijkstra_without_its_check(*cases["random"])
    assert spfa(*cases["spfa-killer"]) > 3 * spfa(*cases["random"])
    n, roads, start, end = cases["far-ends"]
    assert (start, end) == (1, n) and max(abs(u - v) for u, v, _ in roads) <= 3


def test_detours_are_exponential_for_a_heap_that_is_the_wrong_way_up():
    roads = attacks.ON_SHORTEST_PATHS["wrong-heap-killer"](Random(0), 30, 60, (1, 10**9))
    near, best, waiting, pops = neighbours(30, roads), {0: 0}, [(0, 0)], 0
    while waiting:
        distance, u = heapq.heappop(waiting)
        pops += 1
        for v, weight in near[u] if -distance == best[u] else ():
            if v not in best or best[u] + weight < best[v]:
                best[v] = best[u] + weight
                heapq.heappush(waiting, (-best[v], v))
    assert pops > 2**14


def test_a_sparse_graph_has_no_room_for_a_grid():
    assert attacks.ON_SHORTEST_PATHS["spfa-killer"](Random(0), 100, 99, (1, 100)) is None


def test_a_range_with_both_signs_has_a_case_of_zeros():
    cases = hard_cases("def read(inp):\n    return inp.ints('a', inp.int('n', 1, 300), -10**9, 10**9)")
    assert cases["all-equal"] == ([0] * 300,)
