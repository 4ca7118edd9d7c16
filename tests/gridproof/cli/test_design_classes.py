import json
import re
import shutil
from pathlib import Path

import pytest

from gridproof.core.errors import InputError, InvalidInput
from gridproof.problems import load_problem
from gridproof.problems.guessed.problem import Clues, guessed_problem
from gridproof.reading.samples import Sample
from gridproof.reading.statements.statement import read_statement
from gridproof.running.program import built
from tests.helpers import EXAMPLES, Run, drawn, needs
from tests.test_docs import assert_commands_print_what_is_shown, section

STATEMENT = """Implement the Log class.
Log(int[] first) Starts with these numbers.
void push(String name, int time) Adds an entry.
String pop() Removes the newest entry and returns its name.
List<Integer> times() Returns the first numbers, and then the time of each entry.

Example:
Input
["Log", "push", "push", "times", "pop", "times"]
[[[7, 8]], ["ab", 3], ["c", 5], [], [], []]
Output
[null, null, null, [7, 8, 3, 5], "c", [7, 8, 3]]

Constraints:
0 <= first.length <= 5
1 <= first[i] <= 9
1 <= name.length <= 4
name consists of lowercase English letters.
1 <= time <= 10^9
pop is never called on an empty log.
The values of time across all calls are strictly increasing.
At most 100 calls will be made to push and pop.
At most 3 calls will be made to times.
No name is a palindrome of a secret.
"""
LOGS = {
    "log.py": """
class Entry:
    def __init__(self, name, time): self.name, self.time = name, time
class Log:
    def __init__(self, first: List[int]): self.all, self.entries = first, []
    def push(self, s: str, t: int) -> None:
        self.keep(Entry(s, t))
    def keep(self, entry):
        self.entries.append(entry)
        self.all.append(entry.time)
    def pop(self) -> str:
        self.all.pop()
        return self.entries.pop().name
    def times(self) -> List[int]: return self.all
""",
    "log.java": """
class ListNode { String name; ListNode below; }
public class Log {
    List<Integer> all = new ArrayList<>();
    ListNode top;
    public Log(int[] first) { for (int x : first) all.add(x); }
    public void push(String name, int time) {
        ListNode node = new ListNode();
        node.name = name; node.below = top; top = node; all.add(time);
    }
    public String pop() { all.remove(all.size() - 1); String name = top.name; top = top.below; return name; }
    public List<Integer> times() { return all; }
}
""",
    "log.cpp": """
class Log {
    vector<int>& all;
    vector<string> names;
public:
    Log(vector<int>& first) : all(first) {}
    void push(const string& name, int time) { names.push_back(name); all.push_back(time); }
    string pop() { string name = names.back(); names.pop_back(); all.pop_back(); return name; }
    vector<int> times() { return all; }
};
""",
    "prototype.js": """
/** @param {number[]} first */
var Log = function (first) { this.all = first; this.names = []; };
/** @param {string} name
 * @param {number} time
 * @return {void} */
Log.prototype.push = function (name, time) { this.names.push(name); return this.all.push(time); };
Log.prototype.pop = function () { this.all.pop(); return this.names.pop(); };
Log.prototype.times = function () { return this.all; };
""",
    "class.js": """
class Log {
  constructor(first) { this.all = first; this.names = []; }
  push(name, time) { this.names.push(name); this.all.push(time); }
  pop() { this.all.pop(); return this.names.pop(); }
  times() { return this.all; }
}
""",
}
TOOLS = {"log.java": "javac", "log.cpp": "g++", "prototype.js": "node", "class.js": "node"}


def guessed(write, *assumptions, text=STATEMENT):
    statement = read_statement(text, ["first", "s", "t"])
    samples = [Sample("the sample", each.text) for each in statement.examples]
    programs = [write("log.py", LOGS["log.py"])]
    return guessed_problem(Clues(programs=programs, samples=samples, statement=statement, assumptions=assumptions))


@pytest.mark.parametrize("name", ["log.py", *(pytest.param(name, marks=needs(tool)) for name, tool in TOOLS.items())])
def test_a_pasted_class_answers_each_sequence_on_a_new_object(write, name):
    problem, _ = guessed(write)
    tests = problem.notation.read('["Log","times"]\n[[[]],[]]') + problem.assumptions.samples
    with built(problem, write(name, LOGS[name]), sanitize=False) as program:
        [reply] = program.run(tests)
    assert reply.answers == ["[null,[]]", '[null,null,null,[7,8,3,5],"c",[7,8,3]]'], reply


def test_drawn_calls_keep_the_stated_rules_and_reuse_arguments(write):
    problem, found = guessed(write, "name != 'a'")
    assert found.guess.doubts == ["pop is never called on an empty log.", "No name is a palindrome of a secret."]
    sequences = [test.arguments[-1] for test in drawn(problem, source=1, count=100)]
    repeats = 0
    for calls in sequences:
        methods, pushed = [call[0] for call in calls], [call[1:] for call in calls if call[0] == "push"]
        assert [time for _, time in pushed] == sorted({time for _, time in pushed})
        assert methods.count("times") <= 3 and "a" not in dict(pushed)
        repeats += len(dict(pushed)) < len(pushed)
    assert repeats > 10 and sum(("pop",) in calls for calls in sequences) > 20


def test_a_sequence_is_measured_by_its_calls_and_not_by_one_call_s_arguments(write):
    inputs = guessed(write)[0].inputs
    assert inputs.extent_name(inputs.extent(None)) == "first.length = 5, calls = 100"


def test_time_may_be_said_to_rise_in_other_words(write):
    said = "The values of time across all calls are strictly increasing."
    _, found = guessed(write, text=STATEMENT.replace(said, "Each call has a strictly larger time than the previous."))
    assert "time rises from one call of push to the next (stated)" in found.guess.plain_lines()


def test_a_rule_that_a_sample_breaks_stays_a_doubt(write):
    _, found = guessed(write, text=STATEMENT.replace('["c", 5]', '["c", 3]'))
    assert "The values of time across all calls are strictly increasing." in found.guess.doubts


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ('["Log","push","push"]\n[[[]],["a",2],["a",2]]', "time is 2.*in call 2"),
        ('["Log","peek"]\n[[[]],[]]', "call 1 is 'peek', but must be push, pop or times"),
        ('["Log","push"]\n[[[]],["a"]]', "push takes 2 arguments, but is given 1"),
        ('["Log","push"]\n[[[]],["a",0]]', "time is 0.*in call 1"),
        ('["Log","push"]\n[[[]],[5,5]]', "name"),
        ('["Log","times"]\n[[[]]]', "2 names, but 1 list of arguments"),
        ("5\n6", "are written like"),
    ],
    ids=range(7),
)
def test_calls_that_are_illegal_or_badly_written_are_refused(write, text, said):
    with pytest.raises(InvalidInput, match=said):
        guessed(write)[0].notation.read(text)


def test_a_class_that_lacks_a_method_is_told_which(write):
    programs = [write("log.py", LOGS["log.py"]), write("less.py", LOGS["log.py"].replace("def times", "def other"))]
    with pytest.raises(InputError, match="the reference's Log has no public method times"):
        guessed_problem(Clues(programs=programs, samples=[], statement=read_statement(STATEMENT)))


@pytest.mark.evidence
def test_the_page_s_hunt_prints_what_it_shows():
    shutil.copytree(EXAMPLES / "lru-cache", ".", dirs_exist_ok=True)
    page = section("statements", "Design classes")
    # The keys depend on the first failure, and so on the machine's speed. Some keep a `get` that cannot be cut.
    calls = r"(?s)5 calls\.\n.*?(<- should be 0\n\nInput, for LeetCode's test box:).*?\]\]"
    assert_commands_print_what_is_shown(re.sub(calls, r"...\1", page, count=1), 1)
    [saved] = Path().rglob("LRUCache-*.in")
    assert len(json.loads(saved.read_text().splitlines()[0])) in (6, 7)


def test_init_writes_a_file_that_tells_a_right_class_from_a_wrong_one(write):
    write("statement.txt", STATEMENT), write("log.py", LOGS["log.py"])
    assert Run("init", "--against", "log.py", "--statement", "statement.txt", "--out", "problem.py").status == 0
    with pytest.raises(InvalidInput, match="time is 2"):
        load_problem("problem.py").notation.read('["Log","push","push"]\n[[[]],["a",2],["a",2]]')
    write("wrong.py", LOGS["log.py"].replace("self.entries.pop()", "self.entries.pop(0)"))
    write("calls.in", '["Log","push","push","pop"]\n[[[]],["a",1],["b",2],[]]\n')
    assert Run("hunt", "problem.py", "log.py", "--replay", "calls.in").status == 0
    assert 'Call 3, pop(), returns "a"' in Run("hunt", "problem.py", "wrong.py", "--replay", "calls.in").out
