"""What is drawn from a statement keeps to it, by a check that knows nothing of gridproof, and reaches its limits."""

from itertools import pairwise
from math import isqrt

import pytest

from gridproof.core.errors import InputError
from tests.guessing import drawn, found, source


def page(constraints, block):
    return f"Constraints\n{constraints.replace('; ', chr(10))}\nInput\n{block.replace('/', chr(10))}\n"


def is_prime(number):
    return number > 1 and all(number % d for d in range(2, isqrt(number) + 1))


def reached(edges, both_ways):
    seen = {1}
    for _ in edges:
        seen |= {v for u, v, *_ in edges if u in seen} | {u for u, v, *_ in edges if both_ways and v in seen}
    return len(seen)


def is_balanced(word):
    return word == "" or ("()" in word and is_balanced(word.replace("()", "")))


ARRAY, EDGES, SQUARE = "N/A_1 … A_N", "N M/u_1 v_1/⋮/u_M v_M", "N/A_{1,1} … A_{1,N}/⋮/A_{N,1} … A_{N,N}"
RANGE, GRAPH = "1 ≤ N ≤ 40; 0 ≤ A_i ≤ 999; ", "2 ≤ N ≤ 30; 1 ≤ M ≤ 60; 1 ≤ u_i, v_i ≤ N; "
RULES = {
    "pairs": ("1 ≤ n ≤ 9; 0 ≤ k ≤ n(n-1)/2", "n k", "4 5", lambda t: t[0][1] <= t[0][0] * (t[0][0] - 1) // 2),
    "half": ("1 ≤ n ≤ 99; 1 ≤ k < n/2", "n k", "9 4", lambda t: 2 * t[0][1] < t[0][0]),
    "earlier": ("1 ≤ 2k ≤ n ≤ 99; 1 ≤ k", "k n", "2 9", lambda t: 2 * t[0][0] <= t[0][1] <= 99),
    "least": ("1 ≤ n, m ≤ 50; 1 ≤ k ≤ min(n, m, 7)", "n m k", "4 5 2", lambda t: t[0][2] <= min(*t[0][:2], 7)),
    "power": (
        "0 ≤ N ≤ 5; 0 ≤ A_i < 2^N",
        "N/A_0 … A_{2^N-1}",
        "1/0 1",
        lambda t: len(t[1]) == 2 ** t[0][0] > max(t[1]),
    ),
    "odd": ("1 ≤ N ≤ 75, N is odd; 0 ≤ A_i ≤ 9", ARRAY, "3/1 9 9", lambda t: t[0][0] % 2),
    "multiple": ("1 ≤ k ≤ 9; 1 ≤ n ≤ 999; n is divisible by k", "k n", "3 9", lambda t: t[0][1] % t[0][0] == 0),
    "prime": ("2 ≤ P ≤ 10^6; P is a prime", "P", "7", lambda t: is_prime(t[0][0])),
    "primes": (RANGE + "All A_i are prime.", ARRAY, "2/2 7", lambda t: all(map(is_prime, t[1]))),
    "sum": (RANGE + r"\sum A_i \le 100", ARRAY, "2/2 7", lambda t: sum(t[1]) <= 100),
    "exact-sum": (RANGE + "The sum of A_i is equal to 50.", ARRAY, "2/20 30", lambda t: sum(t[1]) == 50),
    "chain": ("1 ≤ N ≤ 40; 0 < A_1 < A_2 < … < A_N ≤ 99", ARRAY, "2/2 7", lambda t: t[1] == sorted({*t[1]} - {0})),
    "neighbours": (RANGE + "A_i ≠ A_{i+1}", ARRAY, "2/2 7", lambda t: all(a != b for a, b in pairwise(t[1]))),
    "steps": (RANGE + "|A_i - A_{i+1}| ≤ 5", ARRAY, "2/2 7", lambda t: all(abs(a - b) <= 5 for a, b in pairwise(t[1]))),
    "ends": (RANGE + "A_1 = 4; A_N ≠ 0", ARRAY, "2/4 7", lambda t: t[1][0] == 4 and t[1][-1]),
    "index": ("1 ≤ N ≤ 40; 0 ≤ A_i < i", ARRAY, "3/0 1 0", lambda t: all(a <= k for k, a in enumerate(t[1]))),
    "set": (r"1 ≤ N ≤ 40; A_i \in \{-1, 1\}", ARRAY, "2/1 1", lambda t: {*t[1]} <= {-1, 1}),
    "permutation": (
        "1 ≤ N ≤ 40; A is a permutation of (1, 2, …, N).",
        ARRAY,
        "2/1 2",
        lambda t: sorted(t[1]) == [*range(1, t[0][0] + 1)],
    ),
    "two-arrays": (
        RANGE + "0 ≤ B_i ≤ 999; All A_i, B_i are distinct.",
        ARRAY + "/B_1 … B_N",
        "2/1 2/7 4",
        lambda t: len({*t[1], *t[2]}) == 2 * t[0][0],
    ),
    "in-step": (RANGE + "A_i < B_i ≤ 999", ARRAY + "/B_1 … B_N", "2/1 2/7 4", lambda t: all(map(int.__lt__, *t[1:]))),
    "column": (
        "1 ≤ N ≤ 40; 1 ≤ x_i, y_i ≤ 50; x_i ≠ x_j (i ≠ j)",
        "N/x_1 y_1/⋮/x_N y_N",
        "2/1 5/3 5",
        lambda t: len({x for x, _ in t[1:]}) == t[0][0],
    ),
    "rectangles": (
        "1 ≤ N ≤ 40; 0 ≤ l_i < r_i ≤ 9; 0 ≤ d_i < u_i ≤ 9",
        "N/l_1 d_1 r_1 u_1/⋮/l_N d_N r_N u_N",
        "1/0 1 2 3",
        lambda t: all(left < right and down < up for left, down, right, up in t[1:]),
    ),
    "symmetric": (
        "1 ≤ N ≤ 9; 0 ≤ A_{i,j} ≤ 9; A_{i,j} = A_{j,i}; A_{i,i} = 0",
        SQUARE,
        "2/0 4/4 0",
        lambda t: [*map(list, zip(*t[1:], strict=True))] == t[1:] and not any(row[k] for k, row in enumerate(t[1:])),
    ),
    "simple": (
        GRAPH + "The graph is simple and connected.",
        EDGES,
        "3 2/1 2/3 2",
        lambda t: len({frozenset(e) for e in t[1:] if e[0] != e[1]}) == t[0][1] and reached(t[1:], True) == t[0][0],
    ),
    "reachable": (
        GRAPH + "Every vertex is reachable from vertex 1.",
        EDGES,
        "3 2/1 2/2 3",
        lambda t: reached(t[1:], False) == t[0][0],
    ),
    "brackets": ("2 ≤ |S| ≤ 60; S is a balanced bracket sequence.", "S", "(())", lambda t: is_balanced(t[0][0])),
    "once": (
        "1 ≤ H, W ≤ 9; Each S_{i,j} is '.', '#' or 'S'; There is exactly one 'S'.",
        "H W/S_{1,1}…S_{1,W}/⋮/S_{H,1}…S_{H,W}",
        "1 2/S.",
        lambda t: "".join(row[0] for row in t[1:]).count("S") == 1,
    ),
    "all-lengths": (
        r"1 ≤ N ≤ 20; 1 ≤ |S_i| ≤ 30; \sum |S_i| \le 30; S_i consists of lowercase letters.; All S_i are distinct.",
        "N/S_1/⋮/S_N",
        "2/ab/c",
        lambda t: sum(len(w) for [w] in t[1:]) <= 30 and len({w for [w] in t[1:]}) == t[0][0],
    ),
}


@pytest.mark.parametrize("name", RULES)
def test_a_stated_rule_is_kept(name):
    constraints, block, sample, is_legal = RULES[name]
    inputs = drawn(sample, statement=page(constraints, block))
    assert found(sample, statement=page(constraints, block)).guess.doubts == []
    assert len({str(each) for each in inputs}) > 8
    assert [each for each in inputs if not is_legal(each)] == []


def test_both_ends_of_each_range_are_reached_and_the_samples_accidents_are_dropped():
    statement = page("2 ≤ H, W ≤ 30; -7 ≤ A_{i,j} ≤ 10^9", "H W/A_{1,1} … A_{1,W}/⋮/A_{H,1} … A_{H,W}")
    inputs = drawn("3 3/1 2 3/4 5 6/7 8 9", statement=statement, kinds=("medium", "large"), count=80)
    sizes, values = [each[0] for each in inputs], [v for each in inputs for row in each[1:] for v in row]
    assert (min(map(min, sizes)), max(sizes), min(values), max(values)) == (2, [30, 30], -7, 10**9)
    assert any(height != width for height, width in sizes)


@pytest.mark.parametrize(
    ("prose", "sample", "parts"),
    [
        (
            "First come integers n and m. Then come m lines, each with three integers a, b and c (1 ≤ a, b ≤ n).",
            "3 4/1 3 9/1 2 4/2 3 2/3 1 5",
            ["graph(edges, n, m, weights="],
        ),
        (
            "The first line has integers m and n (1 ≤ m ≤ 9, 1 ≤ n ≤ 50). The second has n integers.",
            "3 3/1 20 20",
            ["m = inp.int(m, 1, 9)\n    n = inp.int(n, 1, 50)", "ints(a, n, "],
        ),
        (
            'The first line has an integer q. Each of the next q lines is "1 x" or "2 l r" (1 ≤ x ≤ 7, 1 ≤ l ≤ r ≤ 9).',
            "2/1 5/1 6",
            ["{1: {x: (1, 7)}, 2: {l: (1, 9), r: (l, 9)}}"],
        ),
        (
            "Each line up to the end of the file has integers a and b (0 ≤ a, b ≤ 9).",
            "1 2/3 4",
            ["until(tests, 1, 50)"],
        ),
        (
            "Each case is an integer n (1 ≤ n ≤ 9) and a line of n integers. The input ends with a line that holds 0.",
            "2/5 7/1/4/0",
            ["until(tests, 1, 50, end=0)", "ints(a, n, "],
        ),
    ],
    ids=range(5),
)
def test_the_prose_chooses_the_layout(prose, sample, parts):
    written = source(sample, statement=f"Input\n{prose}")
    assert all(part in written for part in parts), written


@pytest.mark.parametrize(
    ("block", "sample", "parts"),
    [
        (
            "N M/C_1 A_{1,1} … A_{1,C_1} R_1/⋮/C_M A_{M,1} … A_{M,C_M} R_M",
            "5 2/2 4 5 o/1 3 x",
            ["ints(A, C, ", "(R, 1"],
        ),
        ("T/case_1/⋮/case_T/Each case is in this format:/N/A_1 … A_N", "2/1/5/2/6 7", ["TESTS", "ints(A, N, "]),
        ("T/N/x_0 y_0/:/x_{N-1} y_{N-1}/N/x_0 y_0/:/x_{N-1} y_{N-1}/⋮", "1/2/5 9/6 7", ["TESTS", "rows(rows, N, x="]),
        ("N/p_2 p_3 … p_N", "3/7 9", ["ints(p, N - 1, "]),
        ("H W/s_{11} … s_{1W}/⋮/s_{H1} … s_{HW}", "1 3/101", ["grid(s, H, W, 01)"]),
        ("N/a1 b1/.../aN bN", "1/7 9", ["rows(rows, N, a="]),
    ],
    ids=range(6),
)
def test_a_format_block_is_read_exactly(block, sample, parts):
    written = source(sample, statement=page("", block))
    assert all(part in written for part in parts), written


@pytest.mark.parametrize(
    ("sentence", "is_doubt"),
    [
        ("1 ≤ N ≤ 40 million", True),
        ("N ≤ 5!", True),
        (r"1 \le N \le \ackermann 3", True),
        ("If N = 1, then A_1 ≤ 5.", True),
        ("There is no edge between the vertices.", True),
        ("The answer is unique.", True),
        ("The values are not necessarily sorted.", False),
        ("All values in the input are integers.", False),
        ("The answer fits in a signed 32-bit integer.", False),
    ],
)
def test_what_restricts_and_is_not_applied_is_a_doubt(sentence, is_doubt):
    assert len(found("3/1 9 9", statement=page(RANGE + sentence, ARRAY)).guess.doubts) == is_doubt


def test_descriptive_prose_is_no_doubt_and_a_missing_limit_is_one():
    prose = "Input\nThe only line has integers n (1 ≤ n ≤ 9), which is the number of tickets, and k."
    assert found("3 50", statement=prose).guess.doubts == ["No limit was found for k."]


def test_a_promise_is_seen_where_none_is_stated():
    assert all(is_balanced(each[0][0]) for each in drawn("(()())", "()"))
    assert "symmetric=True" in source("4/0 3 5 7/3 0 2 9/5 2 0 4/7 9 4 0")


@pytest.mark.parametrize(
    ("sample", "rule", "is_legal"),
    [
        ("4/1 9 9 2", "n % 4 == 0", lambda t: t[0][0] % 4 == 0),
        ("3/11 90 9", "sum(a) == 11 * a[0] - 11", lambda t: sum(t[1]) == 11 * t[1][0] - 11),
        ("abcba", "s.count('a') == s.count('b') > 1", lambda t: t[0][0].count("a") == t[0][0].count("b") > 1),
        ("3 7/40 20/90 30/70 10", "x % y == 0", lambda t: all(x % y == 0 for x, y in t[1:])),
    ],
    ids=range(4),
)
def test_an_assumption_is_met_where_drawing_seldom_would(sample, rule, is_legal):
    inputs = drawn(sample, assumptions=[rule], kinds=["medium"], count=12)
    assert len({str(each) for each in inputs}) > 8 and all(map(is_legal, inputs))


QUERIES = "9/+ 8/+ 9/+ 11/? 3/- 8/? 3/- 9/? 8/+ 2"
LINES = "Input\nThe first line has q (1 ≤ q ≤ 20). Each of the next q lines has a character and x (1 ≤ x ≤ 99)."
TYPES = 'There are three types of queries:\n"+ x" adds x.\n"- x" erases x.\n"? x" asks about x.\n'
LAYOUTS = [(LINES, "s"), (TYPES + LINES, "kind")]  # With the name that the first word of a line gets.


@pytest.mark.parametrize(("statement", "name"), LAYOUTS, ids=["symbols", "types"])
@pytest.mark.parametrize(
    ("rule", "is_legal"),
    [
        ("x < 12", lambda lines: all(x < 12 for _, x in lines)),
        ("{} != '-' or x > 7", lambda lines: all(x > 7 for kind, x in lines if kind == "-")),
        ("{}[0] == '+'", lambda lines: lines[0][0] == "+"),
        ("x[-1] <= x[0] and '?' in {}", lambda lines: lines[-1][1] <= lines[0][1] and "?" in dict(lines)),
    ],
    ids=range(4),
)
def test_an_assumption_holds_for_every_type_of_line_and_may_use_a_name_as_a_list(statement, name, rule, is_legal):
    inputs = drawn(QUERIES, statement=statement, assumptions=[rule.format(name)], kinds=["medium"], count=40)
    assert {kind for each in inputs for kind, _ in each[1:]} == set("+-?")
    assert all(is_legal(each[1:]) for each in inputs)


@pytest.mark.parametrize(("statement", "name"), LAYOUTS, ids=["symbols", "types"])
@pytest.mark.parametrize("rule", ["{} != '-'", "{}[0] == 0", "{} != '?' or x > 3"])
def test_an_assumption_about_a_type_of_line_is_checked_on_the_samples(statement, name, rule):
    with pytest.raises(InputError, match="is not true of sample"):
        found(QUERIES, statement=statement, assumptions=[rule.format(name)])


@pytest.mark.parametrize(
    ("rule", "cause"),
    [("n > 3", "is not true of sample"), ("m > 0", "names m, but"), ("n >", "not a Python"), ("a > 0", "worked out")],
)
def test_a_bad_assumption_is_refused(rule, cause):
    with pytest.raises(InputError, match=cause):
        found("3/1 9 9", assumptions=[rule])


def test_a_stated_count_of_lines_beats_a_value_that_equals_it_by_chance():
    statement = r"""\section*{Input} The first line has two integers $n$ and $m$ ($1 \le n, m \le 250$).
The second line has two integers $k$ and $r$ ($1 \le k, r \le 99$).
The next $n$ lines each contain an integer $x$ ($1 \le x \le 99$).
The next $n-1$ lines each contain two integers $s$ and $c$ ($-9 \le s, c \le 9$). \section*{Output} One integer."""
    assert "inp.rows(rows, n - 1, s=" in source("4 3/5 2/10/10/10/10/4 -1/4 -1/4 1", statement=statement)


def test_a_stated_count_of_lines_is_taken_twice_only_if_it_must_be():
    cases = """Input\nA case has integers n and m (1 <= n, m <= 50). Each of the next m lines has two integers i and j.
The last case is followed by a line with two zeros."""
    # The second case is as long as the first one's block, so it could be read as a second block.
    assert source("5 3/1 2/2 3/2 5/4 2/1 3/2 4/0 0", statement=cases).count("inp.graph(") == 1
    tables = "Input\nThe first line has an integer n (1 <= n <= 50). Two tables follow, each of n lines of n integers."
    assert source("3/7 1 9/4 4 8/6 2 5/9 9 1/3 8 2/7 5 6", statement=tables).count(", n, n, ") == 2


def test_a_small_stated_limit_on_vertices_is_kept():
    statement = """Colour a graph.\nConstraints\n1 <= N <= 20\n0 <= M <= 50\n0 <= u_i, v_i < N
Input\nN M\nu_0 v_0\n:\nu_{M-1} v_{M-1}"""
    assert "inp.int(N, 1, 20)" in source("3 3/0 1/1 1/0 1", statement=statement)


def test_a_rooted_tree_s_directed_edges_lead_from_its_root():
    statement = """The roads form a tree that is rooted at city 1.
Input\nThe first line has an integer n (2 <= n <= 50).
Each of the next n-1 lines has two integers a and b (1 <= a < b <= n), a directed road from a to b."""
    trees = drawn("5/1 2/4 5/1 4/2 3", statement=statement, kinds=["medium"])
    assert len(trees) > 10 and all(sorted(b for _, b in t[1:]) == list(range(2, t[0][0] + 1)) for t in trees)


def test_a_position_with_no_stated_limits_counts_from_zero_as_the_others_do():
    statement = "Constraints\n1 <= N, Q <= 50\n0 <= l_i < N\nInput\nN Q\nl_0 w_0\n:\nl_{Q-1} w_{Q-1}"
    assert "w=(0, N - 1)" in source("6 4/4 2/0 5/5 1/3 3", statement=statement)


def test_a_name_from_the_story_does_not_displace_one_that_the_input_section_brings_in():
    statement = "Rows have a stones (a > 1).\nInput\nThe line has two integers n and k (1 ≤ n ≤ 1000, 1 ≤ k ≤ 26).\n"
    assert "inp.int(n, 1, 1000)" in source("7 4", "4 7", statement=statement)


def test_a_list_of_names_with_subscripts_is_brought_in_whole():
    statement = (
        "Input\nThere are integers v_{p}, v_{d}, t, f and c, one per line (1 ≤ v_{p}, v_{d}, t, f ≤ 9, 1 ≤ c ≤ 500)."
    )
    assert "inp.int(c, 1, 500)" in source("1/2/1/1/10", "1/2/1/1/8", statement=statement)


def test_the_range_of_a_list_that_may_be_empty_does_not_raise_the_least_size():
    statement = page("1 ≤ n ≤ 9; 0 ≤ d_i ≤ n - 2", "n/d_1 … d_{n-1}")
    assert min(lines[0][0] for lines in drawn("4/1 2 0", "2/0", statement=statement, count=80)) == 1


def test_limits_that_are_listed_under_a_partial_score_narrow_nothing():
    statement = "Constraints\n1 ≤ n ≤ 900\nFor getting 30 points:\n1 ≤ n ≤ 50\nInput\nn\n"
    assert "inp.int(n, 1, 900)" in source("7", statement=statement)


def test_a_leetcode_statement_with_no_submission_is_refused():
    with pytest.raises(InputError, match="name a submission"):
        found(statement="Example 1:\nInput: nums = [1,2]\nOutput: 3\nConstraints:\n1 <= nums.length <= 9\n")


def test_rows_that_look_like_edges_keep_a_stated_range_that_no_vertex_has():
    statement = page("1 ≤ N ≤ 50; 1 ≤ K ≤ 10; 1 ≤ w_i ≤ 9000", "N K/p_1 w_1/⋮/p_K w_K")
    weights = [w for lines in drawn("5 2/0 1/2 1", "4 1/0 3", statement=statement) for _, w in lines[1:]]
    assert min(weights) == 1 and max(weights) > 50


def test_bars_around_a_number_in_another_base_are_not_its_length():
    statement = page("0 ≤ |A|, |B| < 16^{50}", "A B")
    assert all(len(lines[0]) == 2 for lines in drawn("4F FF", "A0 1C", statement=statement, count=80))
