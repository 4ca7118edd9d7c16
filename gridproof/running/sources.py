"""Recognise what a source file is, and adapt it to be run without changing what it does."""

import re
from collections.abc import Callable
from decimal import Decimal
from operator import add, lshift, mul, sub
from pathlib import Path
from zipfile import ZipFile

from gridproof.core.errors import CompileError
from gridproof.running.languages import Language

HARNESS_FOLDER = Path(__file__).parent / "harness"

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
    "C++": r"\bcin\s*(?:>>|\.\s*(?:get|read))|\b(?:scanf|getline|getchar\w*)\s*\(|\bstdin\b|\bread\s*\(\s*0",
    "Java": r"\bSystem\s*\.\s*in\b",
    "Python": r"\binput\s*\(|=\s*input\s*(?:;|$)|\b(?:stdin|fileinput)\b|\b(?:open|read)\s*\(\s*0",
    "JavaScript": r"\b(?:readFileSync|readSync|createInterface|stdin)\b",
}


def code_only(language: Language, text: str) -> str:
    """`text` with comments and strings blanked, so that positions are kept."""
    pattern = _NOT_CODE.get(language.name, _C_COMMENT_OR_STRING)
    return re.sub(pattern, lambda match: " " * len(match[0]), text, flags=re.DOTALL)


def reads_input(language: Language, text: str) -> bool:
    """If it does not, any `main` beside a LeetCode submission is a demonstration."""
    return bool(
        re.search(
            _READS_INPUT["C++" if language.name == "C" else language.name], code_only(language, text), re.MULTILINE
        )
    )


def written_as_java(text: str, code: str, folder: Path) -> Path:
    path = folder / f"{_public_class(code)}.java"
    path.write_text(text, "utf-8")
    return path


def _public_class(code: str) -> str:
    """The top-level public type, after which Java wants the file named."""
    for match in re.finditer(r"\bpublic\s+(?:\w+\s+)*?(?:class|interface|enum|record)\s+([\w$]+)", code):
        if code.count("{", 0, match.start()) == code.count("}", 0, match.start()):
            return match[1]
    return "Main"


def main_class(classes: Path, wanted: str) -> str:
    """Of several with a main method: the one named like the file, or else one that reads, or that no other uses."""
    if classes.suffix == ".jar":
        with ZipFile(classes) as jar:
            named = re.search(r"Main-Class: (\S+)", jar.read("META-INF/MANIFEST.MF").decode())
        if not named:
            raise CompileError("the Kotlin program has no main function")
        return named[1]
    contents = {path.relative_to(classes).with_suffix(""): path.read_bytes() for path in classes.rglob("*.class")}

    def doubts(name: Path) -> tuple[bool, bool, bool, Path]:
        constant = len(encoded := name.as_posix().encode()).to_bytes(2) + encoded
        others = (code for other, code in contents.items() if other.name.partition("$")[0] != name.name)
        return (
            name.name != wanted,
            b"java/io/InputStream" not in contents[name],
            any(constant in c for c in others),
            name,
        )

    mains = [name for name, code in contents.items() if b"\x00\x04main" in code and b"([Ljava/lang/String;)V" in code]
    if not mains:
        raise CompileError("the Java program has no class with a main method")
    return ".".join(min(mains, key=doubts).parts)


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
