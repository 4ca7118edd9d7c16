"""Recognise what a source file is, and adapt it to be run without changing what it does."""

import re
from collections.abc import Callable
from decimal import Decimal
from operator import add, lshift, mul, sub
from pathlib import Path
from zipfile import ZipFile

from gridproof.core.errors import CompileError
from gridproof.running import java
from gridproof.running.languages import Language

HARNESS_FOLDER = Path(__file__).parent / "harness"
NEEDS_JAVA_25 = "Before Java 25, a program needs a class with `public static void main(String[] args)`."
_JAVA_25_CLASS_VERSION = 69

_STRING = r'"(?:\\.|[^"\\\n])*"'
_C_COMMENT_OR_STRING = rf"//[^\n]*|/\*.*?\*/|{_STRING}|'(?:\\.|[^'\\\n])'"
_SINGLE_QUOTED = _STRING.replace('"', "'")
_NOT_CODE = {
    "Python": rf"""#[^\n]*|"{{3}}.*?"{{3}}|'{{3}}.*?'{{3}}|{_STRING}|{_SINGLE_QUOTED}""",
    "JavaScript": rf"{_C_COMMENT_OR_STRING}|{_SINGLE_QUOTED}|`[^`]*`",
}
_NUMBER = r"(0[xX][0-9a-fA-F]{1,16}|\d{1,20}(?:\.\d{1,9})?(?:[eE]\d\d?)?)[uUlLn]{0,3}\b"
_OPERATORS: dict[str, Callable[[int, int], int]] = {"<<": lshift, "**": pow, "*": mul, "+": add, "-": sub}
_READS_INPUT = {
    "C++": r"\bcin\s*(?:>>|\.\s*(?:get|read))|\b(?:scanf|getline|getchar\w*)\s*\("
    r"|\b(?:stdin|ifstream)\b|\bread\s*\(\s*0",
    "Python": r"\binput\s*\(|=\s*input\s*(?:;|$)|\b(?:stdin|fileinput)\b|\b(?:open|read)\s*\(\s*0"
    r"|\bopen\([^,()]*\)",
    "JavaScript": r"\b(?:readFileSync|readSync|createInterface|stdin)\b",
}


def code_only(language: Language, text: str) -> str:
    """`text` with comments and strings blanked, so that positions are kept."""
    pattern = _NOT_CODE.get(language.name, _C_COMMENT_OR_STRING)
    return re.sub(pattern, lambda match: " " * len(match[0]), text, flags=re.DOTALL)


def reads_input(language: Language, text: str) -> bool:
    """If it does not, any `main` beside a LeetCode submission is a demonstration."""
    if language.name == "Java":
        return java.outline(text).reads_input
    return bool(
        re.search(
            _READS_INPUT["C++" if language.name == "C" else language.name], code_only(language, text), re.MULTILINE
        )
    )


def written_as_java(text: str, folder: Path) -> Path:
    found = java.outline(text)
    has_class = all(main.owner for main in found.mains)
    path = folder / f"{found.public_type if has_class and found.public_type else 'Main'}.java"
    path.write_text(text, "utf-8")
    return path


def java_main_class(source: Path, classes: Path, wanted: str) -> str:
    """Of several with a main method: the one that is `wanted`, or else one that reads, or that no other uses."""
    found = java.outline(source.read_text("utf-8"))
    if not found.mains:
        raise CompileError("the Java program has no class with a main method")
    main = min(found.mains, key=lambda m: (not m.is_classic, m.owner != wanted, not m.reads_input, m.is_used, m.owner))
    compiled = next(classes.rglob("*.class")).read_bytes()
    if not main.is_classic and int.from_bytes(compiled[6:8]) < _JAVA_25_CLASS_VERSION:
        raise CompileError(NEEDS_JAVA_25)
    return ".".join(filter(None, [found.package, main.owner or source.stem]))


def kotlin_main_class(jar: Path) -> str:
    with ZipFile(jar) as archive:
        named = re.search(r"Main-Class: (\S+)", archive.read("META-INF/MANIFEST.MF").decode())
    if not named:
        raise CompileError("the Kotlin program has no main function")
    return named[1]


def numbers_in(code: str) -> list[int]:
    """The whole numbers that are written, with sums such as 1e9 + 7 and powers such as 1 << 16 worked out."""
    code = re.sub(r"(?<=[0-9a-fA-F])['_](?=[0-9a-fA-F])", "", code)
    numbers = set()
    for written in re.finditer(rf"(?<![\w.]){_NUMBER}(?=(?:\s*(<<|\*\*|[*+-])\s*{_NUMBER})?)", code):
        first, operator, second = written.groups()
        numbers.add(a := _value(first))
        if operator and ((b := _value(second)) < 64 or operator not in ("<<", "**")):
            numbers.add(_OPERATORS[operator](a, b))
    return sorted(number for number in numbers if 0 <= number < 2**64)


def _value(number: str) -> int:
    return int(number, 16) if number[1:2] in ("x", "X") else int(Decimal(number))
