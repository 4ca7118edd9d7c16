import pytest

from gridproof.core.errors import InputError
from gridproof.problems.guessed.inputs import Stages
from gridproof.problems.guessed.problem import staged_problem
from tests.guessing import found, source


@pytest.mark.parametrize(
    ("samples", "parts"),
    [
        (["3/2/5 5/1/70/4/9 1 9 2"], ["TESTS = 50", "n = inp.int(n, 1, 100)", "ints(a, n, 1, 100)"]),
        (["4 2/-7 0 3 3", "3 3/5 1 1"], ["int(k, 1, n)", "ints(a, n, -100, 100)"]),
        (["4/3 1 4 2", "3/1 3 2"], ["ints(a, n, 1, n, distinct=True)"]),
        (["5/0 4 4 90 1000"], ["ints(a, n, 0, 1000, order=ascending)"]),
        (["3/-9 -2 -9"], ["ints(a, n, -100, -1)"]),
        (["2/7 1 7 8/x", "1/9 9/yz"], ["ints(a, 2 * n, "]),
        (["3/12 40/1 1/25 90", "2/4 8/4 8"], ["TESTS"]),
        (["4/1 2/3 2/2 4"], ["tree(edges, n)"]),
        (["5 3/0 1 7/4 2 70/1 4 9"], ["graph(edges, n, m, weights=(1, 100), first=0"]),
        (["6/1 1 2 2 5"], ["parents(parents, n)"]),
        (["2 3/S.#/..G", "1 4/G#.S"], ["grid(grid, n, m, .#GS, once=GS)"]),
        (["2 3/0 1 1/1 0 0"], ["int_grid(grid, n, m, 0, 1)"]),
        (["2 3/a b b/b a a"], ["grid(grid, n, m, ab, spaced=True)"]),
        (["4/0110", "3/111"], ["string(s, n, 01)"]),
        (["stressed", "desk"], ["string(s, (1, 100), dekrstabcfghijlmnopquvwxyz)"]),
        (["4 3/5 5 9 1/1 4/2 2/2 3"], ["l=(1, n), r=(1, n), ordered=l <= r"]),
        (["4/push 7/pop/push 20/pop"], ["queries(kind, n, {pop: {}, push: {k: (1, 100)}})"]),
        (["2//1/5//3/4 4 1"], ["blank_line()"]),
        (["2/0.5 12.25", "1/3"], ["decimals(a, n, 0, 100, 2)"]),
    ],
    ids=range(19),
)
def test_the_layout_ranges_and_invariants(samples, parts):
    written = source(*samples) if parts != ["TESTS"] else source(samples[0])
    assert all(part in written for part in parts), written


def test_two_layouts_that_fit_equally_are_both_kept():
    assert len(found("3 3/1 20 20").rivals) == 1
    assert not found("3 3/1 20 20", "2 9/4 4").rivals and not found("3 3/#../.../.##").rivals


@pytest.mark.parametrize("samples", [["to be or not", "that is", "the question of all"], ["2/1 2", "2/1 2/1 2 3/4"]])
def test_free_text_has_no_layout(samples):
    with pytest.raises(InputError, match=r"no layout .* --generator"):
        found(*samples)


def test_the_first_stage_keeps_to_the_samples_and_the_second_to_their_sign():
    stages = Stages(found("3/5 9 9", "4/7 6 6 20").guess, is_validated=False)
    inputs = staged_problem("task", stages, None).inputs
    first, *later = ([each[1] for k in range(60) if (each := source.draw("s", k))] for source in inputs.sources())
    assert all(not stages.beyond([test]) and test.lengths["n"] in (3, 4) for test in first)
    values = [value for tests in later for test in tests for value in test.arguments[1]]
    assert (min(values), max(values)) == (1, 100)
    beyond = {line for tests in later for test in tests for line in stages.beyond([test])}
    assert beyond == {"n is at least 3", "n is at most 4", "a is at least 5", "a is at most 20"}


@pytest.mark.parametrize(
    ("samples", "limits", "parts"),
    [
        (
            ["3 2/5 90 90"],
            "1 ≤ K ≤ N ≤ 2×10^5\n-10^9 ≤ A_i ≤ 10^9",
            ["int(N, 1, 200_000)", "int(K, 1, N)", "-(10**9), 10**9"],
        ),
        (
            ["3 2/5 90 90"],
            r"$1 \le n \le 2 \cdot 10^{5}$, $0 \le k \le 10^{18}$",
            ["int(n, 1, 200_000)", "int(k, 0, 10**18)"],
        ),
        (["3/1 9 9"], "1 <= n <= 100,000\n|a_i| ≤ 10⁹ (1 ≤ i ≤ n)", ["int(n, 1, 100_000)", "-(10**9), 10**9)"]),
        (["3/1 9 4"], "0 ≤ a_i < 2^{30}", ["ints(a, n, 0, 1_073_741_823)"]),
        (["3/1 9 4"], "0 ≤ a_i ≤ 50\nAll a_i are distinct.", ["0, 50, distinct=True"]),
        (["3/1 4 9"], r"1 \le x_1 < x_2 < \dots < x_n \le 500", ["1, 500, distinct=True, order=ascending"]),
        (
            ["2/1/7/3/4 4 1"],
            "It has t (1≤t≤104).\n(1≤n≤2⋅105)\nThe sum of n over all test cases does not exceed 3⋅10^5.",
            ["TESTS = 10_000", "TOTAL = {n: 300_000}", "int(n, 1, 200_000)"],
        ),
        (
            ["abba", "b"],
            "1 ≤ |S| ≤ 5000\nS consists of lowercase English letters.",
            ["(1, 5000), abcdefghijklmnopqrstuvwxyz"],
        ),
        (["2 3/.../..#"], "1 ≤ H, W ≤ 1000\nH × W ≤ 10^5", ["int(H, 1, 1000)", "int(W, 1, min(1000, 100_000 // H))"]),
        (
            ["4 2/1 2/3 2"],
            "2 ≤ N ≤ 10^5\n0 ≤ M ≤ min(N(N-1)/2, 10^5)\n1 ≤ u_i, v_i ≤ N",
            ["int(M, 0, min(100_000, N * (N - 1) // 2))"],
        ),
        (["4 2/1 2/3 2"], "2 ≤ N ≤ 100\n0 ≤ M ≤ N(N-1)/2\nThe given graph is simple.", ["int(M, 0, N * (N - 1) // 2)"]),
        (
            ["2/1 1/7/3 2/4 4 1"],
            "A test contains two integers n and k (1≤k≤n≤2⋅105).\nThe sum of n over all tests does not exceed 2⋅105.",
            ["TOTAL = {n: 200_000}", "int(n, 1, 200_000)"],
        ),
    ],
    ids=range(12),
)
def test_limits_as_they_are_pasted(samples, limits, parts):
    written = source(*samples, limits=limits)
    assert all(part in written for part in parts), written
    assert found(*samples, limits=limits).guess.doubts == []


def test_a_line_that_is_not_understood_or_contradicts_the_samples_is_listed():
    lines = ["The answer is unique.", "1 <= a_i <= gcd(n, 7)", "__import__('os') < 5"]
    assert found("3/1 9 9", limits="\n".join([*lines, "1 ≤ n ≤ 5 (1 ≤ q ≤ 2)"])).guess.doubts == [
        *lines,
        "1 <= n <= 5 (1 <= q <= 2)",
    ]


def test_the_largest_size_and_value():
    written = source("3 2/5 -90 9", "4 1/1 1 1 1", max_size=(5000, 5000), max_value=10**9)
    assert "int(n, 1, 5000)" in written and "int(k, 1, n)" in written and "-(10**9), 10**9" in written


def test_a_method_s_signature_and_its_constraints(write):
    code = (
        "class Solution:\n    def f(self, nums: List[int], words: List[str], grid: List[List[str]], k: int) -> int: ..."
    )
    limits = """- 1 <= nums.length <= 104
        -2^31 <= nums[i] <= 2^31 - 1
        1 <= k <= nums.length
        m == grid.length
        n == grid[i].length
        1 <= m, n <= 300
        grid[i][j] is '0' or '1'.
        0 <= words[i].length <= 30
        words[i] consists of lowercase English letters."""
    stated = {"programs": [write("a.py", code)], "limits": limits}
    assert found(**stated).notes == ["In the limits, read 104 as 10^4."]
    parts = ["char[][] grid", "(nums.length, 1, 10_000)", "-2_147_483_648, 2_147_483_647", "(k, 1, nums_length)"]
    parts += ["(grid[0].length, 1, 300)", "grid_0_length, 01)", "(words[i], (0, 30), abc", "xyz)"]
    assert [part for part in parts if part not in source(**stated)] == [], source(**stated)
