"""The methods that a source file defines, as it writes them."""

import ast
import re
from collections.abc import Iterator
from typing import NamedTuple

_HEAD = re.compile(r"([\w<>\[\],.:*&\s]*?[\s*&>\]])(\w+)\s*\(([^()]*)\)\s*(?:const|noexcept|throws[\w\s,.]+)?\s*$")
_PARAMETER = re.compile(r"(.*?[\s*&>\]])(\w+)((?:\s*\[\d*\])*)\s*(?:=.*)?", re.DOTALL)
_SCRIPT_FUNCTION = re.compile(
    r"\b(?:var|let|const)\s+(\w+)\s*=\s*(?:function\s*\w*\s*\(([^()]*)\)|\(([^()]*)\)\s*=>|(\w+)\s*=>)"
    r"|\bfunction\s+(\w+)\s*\(([^()]*)\)"
)
_ACCESS = re.compile(r"\b(public|private|protected)\b\s*:?")


class Method(NamedTuple):
    name: str
    parameters: list[tuple[str, str]]  # Names and types. A type that is not given is empty.
    returns: str
    body: str
    hidden: bool = False  # It is private, or by the language's custom not the one that LeetCode calls.


def of_python(text: str) -> list[Method]:
    classes = [node for node in ast.parse(text).body if isinstance(node, ast.ClassDef) and node.name == "Solution"]
    methods = []
    for node in classes[-1].body if classes else []:
        if isinstance(node, ast.FunctionDef):
            notes = dict(re.findall(r":(?:type +(?=\w))?(\w+): *(.*)", ast.get_docstring(node) or ""))
            arguments = [each for each in node.args.args if each.arg not in ("self", "cls")]
            required = arguments[: len(arguments) - len(node.args.defaults)]
            parameters = [
                (a.arg, ast.unparse(a.annotation) if a.annotation else notes.get(a.arg, "")) for a in required
            ]
            returns = ast.unparse(node.returns) if node.returns else notes.get("rtype", "").partition(" ")[0]
            body = "\n".join(map(ast.unparse, node.body))
            methods.append(Method(node.name, parameters, returns, body, node.name.startswith("_")))
    return methods


def of_script(text: str, code: str) -> list[Method]:
    """`code` is `text` with its comments and strings blanked. The types are in the comment above a function."""
    heads = [match for match in _SCRIPT_FUNCTION.finditer(code) if _depth(code, match.start()) == 0]
    methods = []
    for match, end in zip(heads, [*(head.start() for head in heads[1:]), len(code)], strict=False):
        above = text[len(code[: match.start()].rstrip()) : match.start()]
        types = {name: written for written, name in re.findall(r"@param\s*\{([^}]*)\}\s*(\w+)", above)}
        written = (match[2] or match[3] or match[4] or match[6] or "").split(",")
        names = [name.strip() for name in written if name.strip() and "=" not in name]
        returns = re.search(r"@returns?\s*\{([^}]*)\}", above)
        body = next((code[start:stop] for _, start, stop in _blocks(code, match.end(), end)), code[match.end() : end])
        parameters = [(name, types.get(name, "")) for name in names]
        methods.append(Method(match[1] or match[5], parameters, returns[1] if returns else "", body, not types))
    return methods


def of_class(code: str, java: bool) -> list[Method]:
    opening = re.search(r"\b(class|struct)\s+Solution\b[^{;]*", code)
    block = next(_blocks(code, opening.end(), len(code)), None) if opening else None
    if not opening or not block:
        return []
    return list(_defined(code, block[1], block[2], hidden=java or opening[1] == "class", sticky=not java))


def of_c(code: str) -> list[Method]:
    code = re.sub(r"(?m)^[ \t]*#(?:.*\\\n)*.*", lambda match: " " * len(match[0]), code)
    return [method for method in _defined(code, 0, len(code), hidden=False, sticky=False) if method.name != "main"]


def _defined(code: str, start: int, end: int, hidden: bool, sticky: bool) -> Iterator[Method]:
    """With `sticky`, an access word holds until the next one, as in C++."""
    default = hidden
    for before, opened, closed in _blocks(code, start, end):
        access = _ACCESS.findall(before if sticky else before.rpartition(";")[2])
        hidden = access[-1] != "public" if access else hidden if sticky else default
        head = re.sub(r"@\w+|(?m:^[ \t]*#.*)", " ", _ACCESS.sub(" ", before.rpartition(";")[2]))
        if match := _HEAD.match(f" {' '.join(head.split())[-2000:]}"):
            parameters = [_PARAMETER.fullmatch(f" {part.strip()}") for part in _split(match[3])]
            required = [(p[2], (p[1] + p[3]).strip()) for p in parameters if p and "=" not in p[0] and p[2] != "void"]
            yield Method(match[2], required, match[1].strip(), code[opened:closed], hidden)


def _blocks(code: str, start: int, end: int) -> Iterator[tuple[str, int, int]]:
    """The outermost braces: the text before each, and where its inside starts and ends."""
    depth, opened = 0, start
    for brace in re.compile(r"[{}]").finditer(code, start, end):
        depth += 1 if brace[0] == "{" else -1
        if depth == 1 and brace[0] == "{":
            opened = brace.end()
        elif depth == 0:
            yield code[start : opened - 1], opened, brace.start()
            start = brace.end()


def _depth(code: str, at: int) -> int:
    return code.count("{", 0, at) - code.count("}", 0, at)


def _split(parameters: str) -> list[str]:
    parts = [""]
    for piece in parameters.split(","):
        if parts[-1].count("<") > parts[-1].count(">"):
            parts[-1] += f",{piece}"
        else:
            parts.append(piece)
    return [part for part in parts if part.strip()]
