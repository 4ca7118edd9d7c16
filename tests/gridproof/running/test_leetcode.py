"""Submissions as they are pasted from LeetCode, in each language and with each type."""

import pytest

from gridproof.core.errors import InputError, InvalidInput
from gridproof.oracles.comparison import SameValue
from gridproof.running.leetcode.submission import submission_in
from gridproof.running.program import built
from tests.helpers import drawn, needs, problem_from

TOOLS = {"py": "python3", "js": "node", "java": "javac", "cpp": "g++", "c": "gcc"}

# It changes nothing but the nodes, and its answer shows that every argument arrived.
MIXED = """
SIGNATURE = "List<String> mix(int[][] g, String[] w, char[][] b, long x, double d, boolean f, char c, ListNode l, TreeNode t)"
def read(inp):
    g = [inp.ints("g[i]", inp.int("g[i].length", 0, 3), -9, 9) for _ in range(inp.int("g.length", 0, 3))]
    w = [inp.string("w[i]", (0, 3), 'a "\\\\') for _ in range(inp.int("w.length", 0, 3))]
    b = inp.grid("b", inp.int("b.length", 1, 3), inp.int("b[0].length", 1, 3), "XO")
    x, d = inp.int("x", -10**15, 10**15), inp.decimal("d", 0, 9, 1)
    f, c = inp.choice("f", [False, True]), inp.choice("c", "pq")
    return g, w, b, x, d, f, c, inp.ints("l", inp.int("l.length", 0, 3), 0, 9), inp.binary_tree("t", inp.int("t.length", 0, 4), 0, 9)
def brute(g, w, b, x, d, f, c, l, t):
    total = sum(map(sum, g)) + x + int(d * 2) + f + sum(l) + (t[2] or 0 if t[2:] else 0)
    return [*w, str(total), b[-1][-1] + c]
"""
MIXES = {
    "py": """class Solution:
    def mix(self, g: List[List[int]], w: List[str], b: List[List[str]], x: int, d: float, f: bool, c: str,
            l: Optional[ListNode], t: Optional[TreeNode]) -> List[str]:
        print("debugging")
        return w + [str(sum(map(sum, g)) + x + int(d * 2) + f + self.add(l) + (t.right.val if t and t.right else 0)), b[-1].pop() + c]
    def add(self, l): return l.val + self.add(l.next) if l else 0""",
    "js": """const add = (l) => (l ? l.val + add(l.next) : 0);
/**
 * @param {number[][]} g
 * @return {string[]}
 */
var mix = function (g, w, b, x, d, f, c, l, t) {
  process.stdout.write("debugging");
  const total = g.flat().reduce((a, v) => a + v, 0) + x + Math.floor(d * 2) + f + add(l) + (t?.right?.val ?? 0);
  return [...w, `${total}`, b.at(-1).pop() + c];
};""",
    "java": """/** public class ListNode { int val; } */
class Solution {
    private int add(ListNode l) { return l == null ? 0 : l.val + add(l.next); }
    public List<String> mix(int[][] g, String[] w, char[][] b, long x, double d, boolean f, char c, ListNode l, TreeNode t) {
        for (int[] row : g) for (int v : row) x += v;
        List<String> out = new ArrayList<>(Arrays.asList(w));
        out.add("" + (x + (int) (d * 2) + (f ? 1 : 0) + add(l) + (t != null && t.right != null ? t.right.val : 0)));
        out.add("" + b[b.length - 1][b[0].length - 1] + c);
        return out;
    }
}""",
    "cpp": """class Solution {
    int add(ListNode* l) { return l ? l->val + add(l->next) : 0; }
public:
    vector<string> mix(vector<vector<int>>& g, vector<string> w, const vector<vector<char>> &b, long long x, double d,
                       bool f, char c, ListNode* l, TreeNode *t) {
        for (auto& row : g) for (int v : row) x += v;
        w.push_back(to_string(x + int(d * 2) + f + add(l) + (t && t->right ? t->right->val : 0)));
        w.push_back(string{b.back().back(), c});
        return w;
    }
};""",
    "c": """#define TWICE(x) ((x) * 2)
int add(struct ListNode* l) { return l ? l->val + add(l->next) : 0; }
char** mix(int** g, int gSize, int* gColSize, char** w, int wSize, char** b, int bSize, int* bColSize, long long x,
           double d, bool f, char c, struct ListNode* l, struct TreeNode* t, int* returnSize) {
    char** out = malloc((*returnSize = wSize + 2) * sizeof *out);
    for (int i = 0; i < gSize; i++) for (int j = 0; j < gColSize[i]; j++) x += g[i][j];
    for (int i = 0; i < wSize; i++) out[i] = w[i];
    sprintf(out[wSize] = malloc(30), "%lld", x + (int)TWICE(d) + f + add(l) + (t && t->right ? t->right->val : 0));
    sprintf(out[wSize + 1] = malloc(3), "%c%c", b[bSize - 1][bColSize[0] - 1], c);
    return out;
}""",
}
# Each gives back what it was given.
TREE = """
SIGNATURE = "TreeNode same(TreeNode root)"
def read(inp): return inp.binary_tree("root", inp.int("root.length", 0, 9), -9, 9)
def brute(root): return root
"""
IN_PLACE = """
SIGNATURE = "void same(int[][] rows)"
def read(inp): return inp.int_grid("rows", inp.int("rows.length", 1, 3), inp.int("rows[0].length", 1, 3), -9, 9)
def brute(rows): return rows
"""
LIST = """
SIGNATURE = "ListNode same(ListNode head)"
def read(inp): return inp.ints("head", inp.int("head.length", 0, 9), -9, 9)
def brute(head): return head
"""
SAME = [
    (TREE, "py", "class Solution:\n    def same(self, root): return root"),
    (TREE, "js", "function same(root) { return root; }"),
    (TREE, "java", "class Solution { public TreeNode same(TreeNode root) { return root; } }"),
    (TREE, "c", "struct TreeNode* same(struct TreeNode* root) { return root; }"),
    (TREE, "cpp", "struct Solution { TreeNode* same(TreeNode* root) { return root; } };"),
    (LIST, "py", "class Solution:\n    def same(self, head: ListNode | None) -> ListNode | None: return head"),
    (
        LIST,
        "c",
        "struct ListNode { int val; struct ListNode *next; };\nstruct ListNode* same(struct ListNode* h) { return h; }",
    ),
    (IN_PLACE, "c", "void same(int** rows, int rowsSize, int* rowsColSize) {}"),
    (IN_PLACE, "js", "var same = function (rows) {};"),
]


@pytest.mark.parametrize(
    ("text", "suffix", "code"),
    [
        pytest.param(text, suffix, code, marks=needs(TOOLS[suffix]), id=f"{text.split()[2][1:]}-{suffix}")
        for text, suffix, code in [*((MIXED, *each) for each in MIXES.items()), *SAME]
    ],
)
def test_arguments_arrive_and_the_answer_returns(write, text, suffix, code):
    problem = problem_from(text)
    tests = drawn(problem, 0, 60)
    assert problem.notation.write(problem.notation.read(written := problem.notation.write(tests))) == written
    with built(problem, write(f"sol.{suffix}", code)) as program:
        [reply] = program.run(tests)
    assert not reply.crash, reply.stderr
    assert reply.answers == problem.oracles[0].solve(tests, 10)


@pytest.mark.parametrize(
    ("name", "code", "signature"),
    [
        (
            "a.py",
            'class Solution(object):\n    def f(self, s):\n        """\n        :type s: str\n        :rtype: bool\n        """',
            "boolean f(String s)",
        ),
        (
            "a.py",
            "class Solution:\n    def go(self, i): ...\n    def f(self, a: list[int]) -> None: self.go(0)",
            "void f(int[] a)",
        ),
        (
            "a.java",
            "class Solution { int[] memo = {1}; public List<List<Integer>> f(int a[]) { return null; } }",
            "int[][] f(int[] a)",
        ),
        ("a.c", "int** f(char* s, int* returnSize, int** returnColumnSizes) { return 0; }", "int[][] f(String s)"),
        ("a.c", "int f(int* a, int aSize, int maxSize) { return 0; }", "int f(int[] a, int maxSize)"),
        (
            "a.cpp",
            "class Solution { public: int f(int n) { return g(n, 1); } int g(int a, int b) { return 0; } };",
            "int f(int n)",
        ),
    ],
    ids=range(6),
)
def test_the_signature_is_read_from_the_source(write, name, code, signature):
    assert str(submission_in(write(name, code)).signature) == signature


@pytest.mark.parametrize(
    ("name", "code", "said"),
    [
        ("a.rs", "impl Solution { pub fn f(n: i32) -> i32 { n } }", "in Rust. Those run in Python, Java"),
        ("a.go", "func twoSum(nums []int, target int) []int { return nil }", "in Go"),
        ("a.java", "public class Empty {}", "no single method to call"),
        ("a.c", "Stack* stackCreate() { return 0; }\nvoid stackFree(Stack* s) {}", "In C, design problems"),
        ("a.py", "class Solution:\n    def clone(self, node: 'Node') -> 'Node': ...", "takes node as 'Node'"),
        ("a.py", "class Solution:\n    def a(self, x: int): return 1\n    def b(self, x: int): return 1", "--method"),
    ],
    ids=range(6),
)
def test_what_is_not_supported_gets_a_message(write, name, code, said):
    with pytest.raises(InputError, match=said):
        submission_in(write(name, code))


def test_arguments_are_read_as_a_statement_shows_them():
    notation = problem_from(TREE).notation
    texts = ["[1,null,2,3]", "Example 1:\nInput: root = [1, null, 2, 3, null]\nOutput: [1]\r\n"]
    assert [notation.write(notation.read(text)) for text in texts] == ["[1,null,2,3]\n"] * 2
    for text, said in [
        ("\n[1,null,20]", "line 2: root's value is 20"),
        ("[1,", "not written as JSON"),
        ("5", "TreeNode"),
    ]:
        with pytest.raises(InvalidInput, match=said):
            notation.read(text)


def test_order_is_ignored_only_as_deep_as_was_asked():
    right, outer, inner = "[[1,2],[3,4]]", "[[3,4],[1,2]]", "[[4,3],[1,2]]"
    faults = [[SameValue(unordered=levels)([], each, right, "it") for each in (outer, inner)] for levels in range(3)]
    assert [[fault is None for fault in row] for row in faults] == [[False, False], [True, False], [True, True]]
    assert faults[0][0].hint.endswith("--any-order.") and faults[0][1].hint.endswith("--any-order-inside.")
    assert SameValue()([], "0.3333333", "0.33333333333", "it") is None and SameValue()([], "1000001", "1000000", "it")
