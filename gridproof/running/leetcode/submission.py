"""Whether a file is a LeetCode submission, and which of its methods LeetCode would call."""

import re
from pathlib import Path
from typing import NamedTuple

from gridproof.core.errors import CompileError, InputError
from gridproof.core.files import read_text
from gridproof.core.signature import UNKNOWN, VOID, Signature
from gridproof.core.words import listed
from gridproof.running import java, sources
from gridproof.running.languages import Language, language_of
from gridproof.running.leetcode import methods
from gridproof.running.leetcode.methods import Method
from gridproof.running.leetcode.types import c_type, type_of

_SUPPORTED = "Python, Java, C++, JavaScript and C"
_OTHER_LANGUAGES = {".rs": "Rust", ".go": "Go", ".kt": "Kotlin", ".ts": "TypeScript", ".cs": "C#", ".swift": "Swift"}
_OTHER_LANGUAGES |= {".rb": "Ruby", ".scala": "Scala", ".php": "PHP", ".dart": "Dart"}
_IS_PROGRAM = {
    "Python": r"\b(?:print|stdout|exec|eval|os|__main__)\b|^[^\s#@]+\(",
    "JavaScript": r"\bconsole\b|\bprocess\b|\brequire\b",
}
_DESIGN = {"Python": r"(?m)^class\s+\w+", "JavaScript": r"\.prototype\.\w+\s*=|\bclass\s+\w+", "C": r"\w+Create\s*\("}


class Submission(NamedTuple):
    signature: Signature
    declared: Method  # In its own language's words.


def submission_in(path: Path, wanted: str = "", forced: bool = False, doubtful: bool = False) -> Submission | None:
    """None for a program that reads its input. `wanted` is the method's name, if that is known.

    If a submission is `doubtful`, a file that could be a whole program is taken for one.
    """
    if not path.is_file():
        return None
    language = language_of(path)
    if path.suffix in _OTHER_LANGUAGES and not (language and language.harness):
        text = read_text(str(path), errors="replace")
        if forced or not re.search(r"(?i)\bmain\b|\bstdin\b|^#!", text):
            name = _OTHER_LANGUAGES[path.suffix]
            raise InputError(f"{path.name} looks like a LeetCode submission in {name}. Those run in {_SUPPORTED} only")
    if not language or not language.harness:
        return None
    text = read_text(str(path), errors="replace")
    code = sources.code_only(language, text)
    if not forced and sources.reads_input(language, text):
        return None
    is_program = _is_program(language, text, code)
    if is_program and doubtful and not forced:
        return None
    found = _methods(language, path, text, code)
    named = [method for method in found if method.name == wanted]
    if language.name in ("C", "JavaScript") and is_program and not (named or forced or _has_types(language, found)):
        return None
    if _is_design(language, code, found) and not named and (found or not is_program):
        raise InputError(f"{path.name} has no single method to call. LeetCode's design problems are not supported")
    if not found:
        if forced:
            raise InputError(f"{path.name} has no method for LeetCode to call")
        return None
    if wanted and not named:
        raise InputError(f"{path.name} has no method {wanted}, only {listed([method.name for method in found])}")
    return _parsed(language, path, min(named, key=_unlikeliness) if named else _entry(path, found))


def parse_signature(text: str) -> Signature:
    """From Java's way of writing it. Raises ValueError."""
    found = methods.of_c(f"{text.strip().rstrip(';')} {{}}")
    types = [type_of(written) for method in found for written in (*(t for _, t in method.parameters), method.returns)]
    if len(found) != 1 or not all(types) or UNKNOWN in types[:-1] or not found[0].parameters:
        raise ValueError(text)
    *parameters, returns = map(str, types)
    return Signature(found[0].name, tuple(name for name, _ in found[0].parameters), tuple(parameters), returns)


def _is_program(language: Language, text: str, code: str) -> bool:
    if language.name == "Java":
        return bool(java.outline(text).mains)
    return bool(re.search(_IS_PROGRAM.get(language.name, r"\bmain\s*\("), code, re.MULTILINE))


def _methods(language: Language, path: Path, text: str, code: str) -> list[Method]:
    if language.name == "Python":
        try:
            return methods.of_python(text)
        except (SyntaxError, ValueError) as error:
            if "Solution" in code:
                raise CompileError(
                    f"{path.name} does not compile as Python:\n{type(error).__name__}: {error}"
                ) from None
            return []
    if language.name == "JavaScript":
        return methods.of_script(text, code)
    return methods.of_c(code) if language.name == "C" else methods.of_class(code, language.name == "Java")


def _has_types(language: Language, found: list[Method]) -> bool:
    return language.name == "JavaScript" and not all(method.hidden for method in found)


def _is_design(language: Language, code: str, found: list[Method]) -> bool:
    if any(method.name in ("__init__", "Solution") and method.parameters for method in found):
        return True
    if language.name == "JavaScript":
        return bool(
            re.search(r"\.prototype\.\w+\s*=", code) and re.search(r"\b(?:var|let|const) +[A-Z]\w+ *= *func", code)
        )
    if language.name == "C":
        return bool(re.search(_DESIGN["C"], code) and re.search(r"\w+Free\s*\(", code))
    return not found and bool(re.search(_DESIGN.get(language.name, r"\bclass\s+\w+"), code))


def _unlikeliness(method: Method) -> tuple[bool, bool, int]:
    return method.hidden, not all(written for _, written in method.parameters), len(method.parameters)


def _entry(path: Path, found: list[Method]) -> Method:
    """The one that no other uses."""

    def is_used(method: Method) -> bool:
        return any(re.search(rf"\b{method.name}\b", other.body) for other in found if other.name != method.name)

    found = [method for method in found if method.name not in ("main", "Solution", "__init__")] or found
    unused = [method for method in found if method.parameters and not is_used(method)] or found
    best = min(_unlikeliness(method)[:2] for method in unused)
    likely = {m.name: m for m in sorted(unused, key=_unlikeliness, reverse=True) if _unlikeliness(m)[:2] == best}
    if len(likely) > 1:
        raise InputError(f"{path.name} has the methods {listed(sorted(likely))}; name LeetCode's with --method")
    return next(iter(likely.values()))


def _parsed(language: Language, path: Path, method: Method) -> Submission:
    if language.name == "C":
        parameters, returns = _c_types(method)
    else:
        parameters, returns = {name: type_of(written) for name, written in method.parameters}, type_of(method.returns)
    if returns == UNKNOWN and not re.search(r"\breturn[ \t]*[^\s;}]", method.body) and "=>" not in method.body[:3]:
        returns = VOID
    written = dict(method.parameters)
    for name, kind in [*parameters.items(), ("", returns)]:
        if kind is None:
            what = f"takes {name} as {written[name]}" if name else f"returns {method.returns}"
            known = "numbers, booleans, characters, strings, lists of these, ListNode and TreeNode"
            raise InputError(f"{method.name} in {path.name} {what}, but only {known} are supported")
    signature = Signature(
        method.name,
        tuple(parameters),
        tuple(map(str, parameters.values())),
        str(returns),
        tells_characters=language.name != "Python",
        tells_integers=language.name != "JavaScript",
    )
    if not parameters or signature.result == VOID:
        raise InputError(f"{method.name} in {path.name} must take an argument, and return an answer or change a list")
    return Submission(signature, method)


def _c_types(method: Method) -> tuple[dict[str, str | None], str | None]:
    """`int* nums, int numsSize` is one argument, and `returnSize` belongs to the result."""
    own: dict[str, list[str]] = {}
    result_lengths = 0
    for name, written in method.parameters:
        last = next(reversed(own.values()), [""])
        if name.startswith("return"):
            result_lengths += 1
        elif re.search(r"Sizes?$", name) and len(last) <= last[0].count("*") + last[0].count("[") - ("Node" in last[0]):
            last.append(written)
        else:
            own[name] = [written]
    types = {name: c_type(parts[0], len(parts) - 1) for name, parts in own.items()}
    return types, c_type(method.returns, result_lengths)
