"""Whether a file is a LeetCode submission, and which of its methods LeetCode would call."""

import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from gridproof.core.errors import CompileError, InputError
from gridproof.core.files import read_source
from gridproof.core.signature import UNKNOWN, VOID, Signature
from gridproof.core.words import error_text, listed
from gridproof.running import sources
from gridproof.running.languages import Harness, Language, language_of
from gridproof.running.leetcode.methods import (
    GO_CONSTRUCTOR,
    Method,
    c_type,
    classes_in,
    functions_in,
    members_of,
    type_in,
    type_of,
)
from gridproof.running.syntax import parse

_SUPPORTED = "Python, Java, C++, C, JavaScript, Rust and Go"
_OTHER_LANGUAGES = {".kt": "Kotlin", ".ts": "TypeScript", ".cs": "C#", ".swift": "Swift"}
_OTHER_LANGUAGES |= {".rb": "Ruby", ".scala": "Scala", ".php": "PHP", ".dart": "Dart"}


class Submission(NamedTuple):
    """The method or class that LeetCode would call in a file."""

    signature: Signature
    declared: Method  # The method as its source declares it. For a class, the constructor.
    members: Sequence[Method] = ()  # For a class, the declarations of `signature.methods`.


def submission_in(path: Path, wanted: str = "", forced: bool = False, doubtful: bool = False) -> Submission | None:
    """Return the file as a submission, or None if it is a program. `wanted` names the method or class, if known.

    A `forced` file is never taken for a program. If a submission is `doubtful`, any file that could be one is.
    """
    if not path.is_file():
        return None
    language = language_of(path)
    if not language and path.suffix not in _OTHER_LANGUAGES:
        return None
    text = read_source(path)
    if not language or not language.harness:
        if path.suffix in _OTHER_LANGUAGES and (forced or not _may_be_program(language, text)):
            name = _OTHER_LANGUAGES[path.suffix]
            raise InputError(f"{path.name} looks like a LeetCode submission in {name}. Those run in {_SUPPORTED} only")
        return None
    if not forced and sources.reads_input(language, text):
        return None
    is_program = sources.runs_by_itself(language, text)
    if is_program and doubtful and not forced:
        return None
    found = _methods(language, path, text)
    if language.harness.has_snake_case:
        found = [each._replace(name=wanted) if _is_same_word(each.name, wanted) else each for each in found]
    named = [method for method in found if method.name == wanted]
    wants_class = wanted[:1].isupper() and language.harness.has_classes
    if wants_class and (submission := _class(language, path, text, wanted)):
        return submission
    # A whole program has plain functions too, so one of them is LeetCode's only if something else says so.
    if language.harness.calls_function and is_program and not (named or forced or _has_type_comments(language, found)):
        return None
    if _is_design(language, text, found) and not named and (found or not is_program):
        return _only_class(language, path, text, wanted)
    if not found:
        if forced:
            raise InputError(f"{path.name} has no method for LeetCode to call")
        return None
    if wanted and not named:
        raise InputError(f"{path.name} has no method {wanted}, only {listed([method.name for method in found])}")
    return _parsed(language, path, min(named, key=_unlikeliness) if named else _entry(path, found))


def method_in(paths: Sequence[Path], wanted: str = "") -> str:
    """Return the name of the method to look for in programs that are compared, or nothing to leave it to the first.

    Rust's `is_valid_bst` does not show that the others call it `isValidBST`, so its name is taken from one of them.
    """
    languages = {path: language_of(path) for path in paths}
    in_snake_case = [path for path, each in languages.items() if each and each.harness and each.harness.has_snake_case]
    if not paths or paths[0] not in in_snake_case or not (first := submission_in(paths[0], wanted)):
        return wanted
    for path, language in languages.items():
        if language and language.harness and path not in in_snake_case and path.is_file():
            for method in _methods(language, path, read_source(path)):
                if _is_same_word(method.name, first.signature.method):
                    return method.name
    return wanted


def _is_same_word(one: str, other: str) -> bool:
    return one.replace("_", "").lower() == other.replace("_", "").lower()


def parse_signature(text: str) -> Signature:
    """Return the signature of a method's heading or of a class, as Java writes them. Raises ValueError."""
    if text.lstrip().startswith("class "):
        return _parse_class(text.replace(";", " {}"))
    source = f"class Solution {{ {text.strip().rstrip(';')} {{}} }}"
    found = [] if parse("java", source).has_error else members_of("java", source, "Solution")
    if len(found) != 1 or not found[0].parameters:
        raise ValueError(text)
    return _stated_signature(found[0])


def _parse_class(source: str) -> Signature:
    names = [] if parse("java", source).has_error else list(classes_in("java", source))
    if len(names) != 1:
        raise ValueError(source)
    [name] = names
    signatures = {method.name: _stated_signature(method) for method in members_of("java", source, name)}
    constructor = signatures.pop(name, Signature(name, (), (), UNKNOWN))
    if not signatures:
        raise ValueError(source)
    return constructor._replace(methods=tuple(signatures.values()))


def _stated_signature(method: Method) -> Signature:
    """Return the signature of a method in a SIGNATURE. Raises ValueError unless LeetCode has all its types."""
    types = [type_of(written) for _, written in method.parameters]
    returns = type_of(method.returns)
    if not (all(types) and returns) or UNKNOWN in types:
        raise ValueError(method.name)
    return Signature(method.name, tuple(name for name, _ in method.parameters), tuple(map(str, types)), returns)


def _only_class(language: Language, path: Path, text: str, wanted: str) -> Submission:
    """Return the class that LeetCode makes an object of: the one `wanted`, or else the one that no other uses."""
    if not _harness(language).has_classes:
        raise InputError(
            f"{path.name} has no single method to call. In {language.name}, design problems are not supported"
        )
    classes = {name: uses for name, uses in classes_in(language.grammar, text).items() if "main" not in uses}
    if wanted and classes and wanted not in classes:
        raise InputError(f"{path.name} has no class or method {wanted} to call, only {listed(list(classes))}")
    unused = [name for name in classes if not any(name in classes[other] for other in classes if other != name)]
    candidates = [wanted] if wanted else reversed(unused or classes)
    for name in candidates:
        if submission := _class(language, path, text, name):
            return submission
    raise InputError(f"{path.name} has no single method to call, and no class with public methods")


def _class(language: Language, path: Path, text: str, name: str) -> Submission | None:
    """Return the class of this name as a submission, if there is one. Methods with odd types count as helpers."""
    found = [each for each in members_of(language.grammar, text, name) if each.name != "main"]
    constructors = [each for each in found if each.name == name]
    others = [each for each in found if each.name != name]
    members: dict[str, tuple[Signature, Method]] = {}
    for method in [each for each in others if not each.hidden] or others:
        with suppress(InputError):
            if method.name not in members or len(method.parameters) < len(members[method.name][1].parameters):
                members[method.name] = _signature(language, path, method), method
    if not members:
        return None
    constructor = min(constructors, key=_unlikeliness, default=Method(name, [], "", set(), hidden=False))
    signature = _signature(language, path, constructor._replace(returns="", returns_value=True))
    methods, declared = zip(*members.values(), strict=True)
    return Submission(signature._replace(methods=methods), constructor, declared)


def _may_be_program(language: Language | None, text: str) -> bool:
    """Return whether a file in a language that has no harness may be a whole program."""
    if language:
        return not language.needs_main or sources.mentions(language, text, ["main"])
    return bool(re.search(r"(?i)\bmain\b|\bstdin\b|^#!", text))


def _methods(language: Language, path: Path, text: str) -> list[Method]:
    if _harness(language).calls_function:
        return functions_in(language.grammar, text)
    try:
        return members_of(language.grammar, text, "Solution")
    except (SyntaxError, ValueError) as error:
        if sources.mentions(language, text, ["Solution"]):
            raise CompileError(f"{path.name} does not compile as Python:\n{error_text(error)}") from None
        return []


def _harness(language: Language) -> Harness:
    assert language.harness
    return language.harness


def _has_type_comments(language: Language, found: list[Method]) -> bool:
    """Return whether a JavaScript function has the comment that LeetCode's template puts above it."""
    return language.grammar == "javascript" and not all(method.hidden for method in found)


def _is_design(language: Language, text: str, found: list[Method]) -> bool:
    """Return whether it answers a design problem, in which LeetCode makes an object and calls many methods."""
    if any(method.name == "Solution" and method.parameters for method in found):
        return True
    names = [method.name for method in found]
    if language.grammar == "javascript":
        constructors = [name for name in names if name[0].isupper()]
        has_entry = any(method.name not in constructors and not method.hidden for method in found)
        return not has_entry and sources.mentions(language, text, [f"{name} . prototype ." for name in constructors])
    if language.grammar == "go":
        return GO_CONSTRUCTOR in names
    if not _harness(language).has_classes:  # Then LeetCode's template has a pair such as stackCreate and stackFree.
        unused = [method.name for method in found if not _is_used(method, found)]
        return all(any(name.endswith(ending) for name in unused) for ending in ("Create", "Free"))
    return not found and sources.mentions(language, text, ["impl" if language.grammar == "rust" else "class"])


def _is_used(method: Method, found: list[Method]) -> bool:
    return any(method.name in other.uses for other in found if other.name != method.name)


def _unlikeliness(method: Method) -> tuple[bool, bool, int]:
    """Return a key by which LeetCode's method sorts first: public, fully typed, with few parameters."""
    return method.hidden, not all(written for _, written in method.parameters), len(method.parameters)


def _entry(path: Path, found: list[Method]) -> Method:
    """Return the method that LeetCode calls, which is the one that no other uses."""
    found = [method for method in found if method.name not in ("main", "Solution")] or found
    unused = [method for method in found if method.parameters and not _is_used(method, found)] or found
    best = min(_unlikeliness(method)[:2] for method in unused)
    likely = {m.name: m for m in sorted(unused, key=_unlikeliness, reverse=True) if _unlikeliness(m)[:2] == best}
    if len(likely) > 1:
        raise InputError(f"{path.name} has the methods {listed(sorted(likely))}; name LeetCode's with --method")
    return next(iter(likely.values()))


def _parsed(language: Language, path: Path, method: Method) -> Submission:
    signature = _signature(language, path, method)
    if not signature.names or signature.result == VOID:
        raise InputError(f"{method.name} in {path.name} must take an argument, and return an answer or change a list")
    return Submission(signature, method)


def _signature(language: Language, path: Path, method: Method) -> Signature:
    harness = _harness(language)
    if harness.passes_lengths:
        parameters, returns = _c_types(method)
    else:
        parameters = {name: type_in(language.grammar, written) for name, written in method.parameters}
        returns = type_in(language.grammar, method.returns)
    if returns == UNKNOWN and not method.returns_value:
        returns = VOID
    written = dict(method.parameters)
    for name, kind in [*parameters.items(), ("", returns)]:
        if kind is None:
            what = f"takes {name} as {written[name]}" if name else f"returns {method.returns}"
            known = "numbers, booleans, characters, strings, lists of these, ListNode and TreeNode"
            raise InputError(f"{method.name} in {path.name} {what}, but only {known} are supported")
    return Signature(
        method.name,
        tuple(parameters),
        tuple(map(str, parameters.values())),
        str(returns),
        tells_characters=harness.has_characters,
        tells_integers=harness.has_integers,
    )


def _c_types(method: Method) -> tuple[dict[str, str | None], str | None]:
    """Return a C function's types. `int* nums, int numsSize` is one argument, and `returnSize` is the result's."""
    arguments: dict[str, list[str]] = {}  # For each, its own type and then the types of its lengths.
    result_lengths = 0
    for name, written in method.parameters:
        last = next(reversed(arguments.values()), [""])
        if name.startswith("return"):
            result_lengths += 1
        elif re.search(r"Sizes?$", name) and len(last) <= _most_lengths(last[0]):
            last.append(written)
        else:
            arguments[name] = [written]
    types = {name: c_type(parts[0], len(parts) - 1) for name, parts in arguments.items()}
    return types, c_type(method.returns, result_lengths)


def _most_lengths(written: str) -> int:
    """Return how many lengths can follow an argument of this C type. A node's own star needs none."""
    stars = written.count("*") + written.count("[")
    return stars - 1 if "Node" in written else stars
