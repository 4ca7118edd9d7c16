"""One made-up problem as each site presents it. All must give the same guess."""

import pytest

from gridproof.core.errors import InputError
from gridproof.reading.statements.statement import read_statement
from tests.guessing import found, source

Z = "\u200b"
PAGES = {
    "codeforces-copy": """Enter | Register\nC. Gaps\ntime limit per test2 seconds\nmemory limit per test256 megabytes
inputstandard input\noutputstandard output\nFind the widest gap.\n\nInput\nThe first line contains two integers n\n and k
 (1≤k≤n≤2⋅105\n).\n\nThe second line contains n\n integers a1,a2,…,an\n (0≤ai≤109\n).\n\nOutput\nPrint the gap.\n\nExample
InputCopy\n3 2\n5 90 90\nOutputCopy\n85\nNote\nThe gap is 85.\n\nCodeforces (c) Copyright""",
    "doubled": """Time limit: 2 s\nMemory limit: 256 MB\nInput\nThe first line contains two integers nn and kk \
(1≤k≤n≤2⋅1051≤k≤n≤2⋅105).\nThen come nn integers a1,a2,…,ana1,a2,…,an (0≤ai≤1090≤ai≤109).\nOutput\nThe gap.
Sample Input\n3 2\n5 90 90\nSample Output\n85\n""",
    "italics": """Time limit: 2 s\nMemory limit: 256 MB\nInput\nThe first line contains two integers 𝑛 and 𝑘 \
(1≤𝑘≤𝑛≤2⋅10⁵).\nThen come 𝑛 integers 𝑎₁,𝑎₂,…,𝑎ₙ (0≤𝑎ᵢ≤10⁹).\nOutput\nThe gap.\nSample Input\n3 2\n5 90 90\nSample Output\n85""",
    "codeforces-html": r"""<html><head><script>var a = 1 < 2;</script></head><body><div class="problem-statement">
<div class="time-limit"><div class="property-title">time limit per test</div>2 seconds</div>
<div class="memory-limit"><div class="property-title">memory limit per test</div>256 megabytes</div>
<div class="input-file"><div class="property-title">input</div>standard input</div><div><p>Find the gap.</p></div>
<div class="input-specification"><div class="section-title">Input</div><p>The first line contains two integers $$$n$$$ and
$$$k$$$ ($$$1 \le k \le n \le 2 \cdot 10^5$$$).</p><p>The second line contains $$$n$$$ integers $$$a_1, a_2, \dots, a_n$$$
($$$0 \le a_i \le 10^9$$$).</p></div><div><div class="section-title">Output</div><p>Print it.</p></div>
<div class="sample-tests"><div class="section-title">Example</div><div class="input"><div class="title">Input</div><pre>
<div class="test-example-line">3 2</div><div class="test-example-line">5 90 90</div></pre></div><div class="output">
<div class="title">Output</div><pre>85<br /></pre></div></div></div></body></html>""",
    "atcoder-copy": f"""B - Gaps\nTime Limit: 2 sec / Memory Limit: 256 MB\n\nProblem Statement\nFind the gap among \nn numbers.

Constraints\n1≤k≤n≤2×10 \n5\n \n0≤a \ni\n{Z}\n ≤10 \n9\n \nAll input values are integers.\nInput
The input is given from Standard Input in the following format:\n\nn \nk\n""".replace("n \nk", "n k")
    + f"a \n1\n{Z}\n  … a \nn\n{Z}\n \nOutput\nPrint it.\n\nSample Input 1\nCopy\n3 2\n5 90 90\nSample Output 1\nCopy\n85\n"
    + "The gap is between 5 and 90.\n",
    "atcoder-html": r"""<html><body><p>Time Limit: 2 sec / Memory Limit: 256 MB</p><span class="lang-ja"><h3>制約</h3>
<ul><li><var>n = 7</var></li></ul></span><span class="lang-en"><section><h3>Constraints</h3><ul>
<li><var>1 \leq k \leq n \leq 2\times 10^5</var></li><li><var>0 \leq a_i \leq 10^9</var></li></ul></section><h3>Input</h3>
<p>The input is given in the following format:</p><pre><var>n</var> <var>k</var>
<var>a_1</var> <var>\ldots</var> <var>a_n</var>
</pre><h3>Output</h3><p>Print it.</p><h3>Sample Input 1 <span class="btn-copy">Copy</span></h3><pre>3 2
5 90 90
</pre><h3>Sample Output 1</h3><pre>85
</pre><p>That is the gap.</p></span></body></html>""",
    "cses": r"""Gaps
Time limit: 2.00 s
Memory limit: 256 MB
Input
The first line has two integers n and k.
The second line has n integers a_1,a_2,\dots,a_n.
Output
Print the gap.
Constraints

1 \le k \le n \le 2 \cdot 10^5
0 \le a_i \le 10^9

Example
Input:
3 2
5 90 90

Output:
85

Sorting and Searching""",
    "kattis-html": r"""<html><body><p>CPU Time limit 2 seconds</p><p>Memory limit 256 MB</p><h2>Input</h2><p>The first line
holds integers $n$ and $k$ ($1 \le k \le n \le 200\, 000$). The second holds $n$ integers $a_i$ ($0 \le a_i \le 10^9$).</p>
<h2>Output</h2><p>The gap.</p><table class="sample"><tr><th>Sample Input 1</th><th>Sample Output 1</th></tr><tr><td><pre>
3 2
5 90 90
</pre></td><td><pre>
85
</pre></td></tr></table></body></html>""",
    "tex-and-table": r"""\problemname{Gaps} % n \le 5
Time limit: 2 seconds. Memory limit: 256 MB.
\section*{Input}
The first line contains two integers $n$~($1 \leq n \leq 200{,}000$) and
$k$~($1 \leq k \leq n$). The next line contains $n$ integers $a_1, \ldots, a_n$, each between $0$ and $10^9$.
\section*{Output}
Display the gap.
Sample Input 1     Sample Output 1
3 2                85
5 90 90""",
    "usaco": """Problem 1. Gaps\nTime limit: 2 seconds\nMemory limit: 256 MB\nThere are n (1≤n≤200,000) posts.
INPUT FORMAT (input arrives from the terminal / stdin):\nThe first line holds n and k (1≤k≤n).
The next line holds n integers ai (0≤ai≤109).\nOUTPUT FORMAT (print output to the terminal / stdout):\nThe gap.
SAMPLE INPUT:\n3 2\n5 90 90\nSAMPLE OUTPUT:\n85\nThe widest gap is after the first post.\nSCORING:\nInputs 2-4 have n≤10.""",
    "markdown": """# Gaps\n**Time limit:** 2 s, **memory limit:** 256 MB\n## Constraints\n- $1 \\leq k \\leq n \\leq 2 \\times 10^{5}$
- `0 <= a_i <= 10**9`\n## Input\n~~~\n$n$ $k$\n$a_0$ $a_1$ ... $a_{n - 1}$\n~~~\n## Sample Input\n```\n3 2\n5 90 90\n```
## Sample Output\n```\n85\n```""",
}


@pytest.mark.parametrize("name", PAGES)
@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_each_site_s_page_gives_the_same_guess(name, ending):
    page = PAGES[name].replace("\n", ending)
    statement, written = read_statement(page), source(statement=page)
    assert [(each.text.split(), each.answer.split()) for each in statement.examples] == [
        ("3 2 5 90 90".split(), ["85"])
    ]
    assert (statement.settings.seconds, statement.settings.megabytes) == (2, 256)
    assert all(part in written for part in ("(n, 1, 200_000)", "(k, 1, n)", "(a, n, 0, 10**9)")), written
    assert found(statement=page).guess.doubts == []


@pytest.mark.parametrize(
    ("text", "setting", "value"),
    [
        ("Its absolute or relative error must be at most $10^{-6}$.", "tolerance", 1e-6),
        ("Answers within 0.001 of the right one are accepted.", "tolerance", 1e-3),
        ("INPUT FORMAT (file gaps.in):\nn\nOUTPUT FORMAT (file gaps.out):", "files", ("gaps.in", "gaps.out")),
        ("Time limit: 500 ms", "seconds", 0.5),
        ("Return the pairs in any order.", "any_order", True),
        ("This is an interactive problem.", "interactive", True),
    ],
)
def test_settings(text, setting, value):
    assert getattr(read_statement(f"{text}\nConstraints\n1 <= n <= 5").settings, setting) == value


def test_leetcode_s_page_with_its_own_names(write):
    page = """<p>Given <code>fares</code> and <code>k</code>, return the sum.</p><p><strong>Example 1:</strong></p><pre>
<strong>Input:</strong> fares = [6,3], k = 2\n<strong>Output:</strong> [[9],\n [1]]\n<strong>Explanation:</strong> 6 + 3</pre>
<p><strong>Constraints:</strong></p><ul><li><code>n == fares.length</code></li><li><code>1 &lt;= k &lt;= n &lt;=
10<sup>4</sup></code></li><li><code>-2<sup>31</sup> &lt;= fares[i] &lt; 2<sup>31</sup></code></li></ul>"""
    program = write("a.py", "class Solution:\n    def f(self, v: List[int], k: int) -> int: ...")
    written = source(statement=page, programs=[program])
    assert read_statement(page).examples[0].answer == "[[9], [1]]\n"
    parts = "(v.length, 1, 10_000)", "(k, 1, v_length)", "-2_147_483_648, 2_147_483_647"
    assert all(part in written for part in parts), written


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("int main() { return 0; }", "does not look like a statement"),
        ("x" * (2 * 2**20 + 1), "limit of 2 MB"),
        ("Constraints\n" + "n " * 20_000, "longer than 20,000"),
    ],
    ids=range(3),
)
def test_what_is_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        found(statement=text)


@pytest.mark.parametrize(
    "line", ["n ≤ (10^200)^30", "n" * 19_000, "n ≤ " + "(" * 5000, "n ≤ $a$ $" + "{" * 2000, "1 ≤ n ≤ 1/0"]
)
def test_absurd_limits_are_read_or_doubted(line):
    guess = found("3/1 9 9", limits=line).guess
    assert guess.doubts or guess.values[0].high.wide == 10**100


def test_a_page_s_footer_is_no_constraint():
    footer = "Seen this question in a real interview before?\n1/5\nYes\nNo\nAccepted\n3,512,345/8.1M\nTopics"
    assert read_statement(f"Constraints:\n1 <= n <= 50\n{footer}").sentences == ["1 <= n <= 50"]


@pytest.mark.parametrize("sign", ["\n\ue020\n=", "\n\n=", "\n≠", "≠"])
def test_a_copied_sign_for_unequal_keeps_both_its_sides(sign):
    statement = read_statement(f"Constraints\na \ni\n\u200b\n {sign}b \ni\n\u200b\n (1≤i≤M)\n")
    assert [each.replace(" ", "") for each in statement.sentences] == ["a_{i}!=b_{i}(1<=i<=M)"]


def test_a_limit_that_a_sample_breaks_is_a_doubt():
    doubts = found(statement="Constraints\n1 ≤ N ≤ 3\nInput\nN\nSample Input\n4").guess.doubts
    assert any("1 <= N <= 3" in doubt for doubt in doubts)
