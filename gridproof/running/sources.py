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
_SOLUTION_CLASS = re.compile(r"\b(?:class|struct)\s+Solution\b")
_SOLVE_FUNCTION = re.compile(r"\b(?:var|let|const)\s+solve\s*=|\bfunction\s+solve\s*\(")
_READS_INPUT = {
    "C++": r"\bcin\s*(?:>>|\.\s*(?:get|read))|\b(?:scanf|getline|getchar\w*)\s*\(|\bstdin\b|\bread\s*\(\s*0",
    "Java": r"\bSystem\s*\.\s*in\b",
    "Python": r"\binput\s*\(|=\s*input\s*(?:;|$)|\b(?:stdin|fileinput)\b|\b(?:open|read)\s*\(\s*0",
    "JavaScript": r"\b(?:readFileSync|readSync|createInterface|stdin)\b",
}
_JAVA_PACKAGE = re.compile(r"\bpackage\s+([\w.]+)\s*;")
_JAVA_IMPORTS = "import java.util.*; import java.util.function.*; import java.util.stream.*; "
_JAVAFX_IMPORT = re.compile(r"\bimport +javafx\.util\.(?:Pair|\*) *;")
_JAVA_PAIR = "class Pair<K, V> extends AbstractMap.SimpleImmutableEntry<K, V> { Pair(K k, V v) { super(k, v); } }"
_JAVA_HARNESS_CLASS = "GridproofRegions"


def _code_only(language: Language, text: str) -> str:
    """`text` with comments and strings blanked, so that positions are kept."""
    pattern = _NOT_CODE.get(language.name, _C_COMMENT_OR_STRING)
    return re.sub(pattern, lambda match: " " * len(match[0]), text, flags=re.DOTALL)


def is_leetcode_submission(language: Language, text: str) -> bool:
    """It has what LeetCode asks for and reads no input, so any `main` beside it is a demonstration."""
    code = _code_only(language, text)
    entry = _SOLVE_FUNCTION if language.name == "JavaScript" else _SOLUTION_CLASS
    return bool(language.harness and entry.search(code) and not re.search(_READS_INPUT[language.name], code, re.M))


def prepared(language: Language, path: Path, text: str, folder: Path, harnessed: bool) -> Path:
    """The file to compile: the user's own, or one written in `folder`. Line numbers stay the user's."""
    harness = (HARNESS_FOLDER / language.harness).read_text("utf-8") if harnessed else ""
    if language.name == "Java":
        code = _code_only(language, text)
        if harnessed:
            start = package.end() if (package := _JAVA_PACKAGE.search(code)) else 0
            text = f"{text[:start]}{_JAVA_IMPORTS}{_JAVAFX_IMPORT.sub('', text[start:])}\n{harness}"
            if not re.search(r"\b(?:class|record|interface)\s+Pair\b", code):
                text += _JAVA_PAIR  # Submissions use JavaFX's, which a JDK lacks.
        name = f"{_public_class(code)}.java"
    elif harnessed and language.name == "C++":
        shown = re.sub(r'["\\\n]', "_", path.name)
        text, name = harness.replace("// SUBMISSION", f'#line 1 "{shown}"\n{text}\n'), "submission.cpp"
    else:
        return path
    (folder / name).write_text(text, "utf-8")
    return folder / name


def _public_class(code: str) -> str:
    """The top-level public type, after which Java wants the file named."""
    for match in re.finditer(r"\bpublic\s+(?:\w+\s+)*?(?:class|interface|enum|record)\s+([\w$]+)", code):
        if code.count("{", 0, match.start()) == code.count("}", 0, match.start()):
            return match[1]
    return "Main"


def java_main_class(folder: Path, source: Path, harnessed: bool) -> str:
    def has_main(path: Path) -> bool:
        constants = path.read_bytes()
        return b"\x00\x04main" in constants and b"([Ljava/lang/String;)V" in constants

    wanted = _JAVA_HARNESS_CLASS if harnessed else source.stem
    mains = sorted(filter(has_main, folder.rglob("*.class")), key=lambda path: (path.stem != wanted, path))
    if not mains:
        raise CompileError("the Java program has no class with a main method")
    return ".".join(mains[0].relative_to(folder).with_suffix("").parts)
