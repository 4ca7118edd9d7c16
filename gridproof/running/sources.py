"""Recognise what a source file is, and adapt it to be run without changing what it does."""

import re
from pathlib import Path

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


def reads_input(language: Language, code: str) -> bool:
    """If it does not, any `main` beside a LeetCode submission is a demonstration."""
    return bool(re.search(_READS_INPUT["C++" if language.name == "C" else language.name], code, re.MULTILINE))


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


def java_main_class(folder: Path, wanted: str) -> str:
    def has_main(path: Path) -> bool:
        constants = path.read_bytes()
        return b"\x00\x04main" in constants and b"([Ljava/lang/String;)V" in constants

    mains = sorted(filter(has_main, folder.rglob("*.class")), key=lambda path: (path.stem != wanted, path))
    if not mains:
        raise CompileError("the Java program has no class with a main method")
    return ".".join(mains[0].relative_to(folder).with_suffix("").parts)
