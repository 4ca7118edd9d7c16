import shutil
import subprocess

import pytest

from gridproof.core.errors import CompileError
from gridproof.running import java
from gridproof.running.leetcode.submission import submission_in
from gridproof.running.program import built
from tests.helpers import ONE_O, ONE_X, REGIONS, needs

METHOD = "public int twice(int n) { return 2 * n; }"
MODERN = {
    "instance": "class A { void main() { var in = new java.util.Scanner(System.in); in.nextLine(); System.out.print(in.next()); } }",  # noqa: E501
    "compact": "record Pair(int a) {}\nvoid main() { IO.readln(); IO.println(IO.readln()); }",
}


@pytest.mark.parametrize(
    ("body", "is_program"),
    [
        ("new FileInputStream(FileDescriptor.in);", True),
        ('new BufferedReader(new FileReader("sum.in"));', True),
        ("IO.readln();", True),
        ("System . in.read();", True),
        ('new Solution().twice(3); String note = "System.in"; // Scanner', False),
    ],
)
def test_a_solution_class_is_a_program_if_its_main_is_no_mere_demonstration(write, body, is_program):
    path = write("a.java", f"public class Solution {{ {METHOD} public static void main(String[] a) {{ {body}\n}} }}")
    assert (submission_in(path) is None) == is_program


@pytest.mark.parametrize(
    ("text", "owner", "is_classic"),
    [
        ("class A { static public void main(final String a[]) {} }", "A", True),
        ("class A { static class B { public static void main(String... a) {} } void main(int n) {} }", "A$B", True),
        ("interface A { static void main(java.lang.String [] a) {} }", "A", True),
        (MODERN["instance"], "A", False),
        (f"import module java.base;\n{MODERN['compact']}", "", False),
    ],
    ids=range(5),
)
def test_each_form_of_main_is_found(text, owner, is_classic):
    [main] = java.outline(text).mains
    assert (main.owner, main.is_classic) == (owner, is_classic)


@needs("javac")
@pytest.mark.parametrize("code", MODERN.values(), ids=MODERN)
def test_java_25_s_main_runs_or_the_older_compiler_is_named_as_the_cause(write, code):
    version = subprocess.run([shutil.which("javac"), "--version"], capture_output=True, text=True).stdout.split()[1]
    if int(version.partition(".")[0]) < 25:
        with pytest.raises(CompileError, match="Before Java 25"):
            built(REGIONS, write("sol.java", code))
        return
    with built(REGIONS, write("sol.java", code)) as cold:
        assert cold.run([ONE_X])[0].answers == [("X",)]
        assert cold.warmed().run([ONE_X, ONE_O])[0].answers == [("X",), ("O",)]
