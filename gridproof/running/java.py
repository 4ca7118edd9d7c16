"""What a Java source file declares, and whether it is a whole program."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import tree_sitter_java
from tree_sitter import Language, Node, Parser

_TYPES = ("class_declaration", "interface_declaration", "enum_declaration", "record_declaration")
_STRING_ARRAYS = ("String[]", "String...", "java.lang.String[]", "java.lang.String...")
_READERS = ("Scanner", "Reader", "InputStream", "FileDescriptor", "Files", "RandomAccessFile", "console", "readln")


class Main(NamedTuple):
    """A method with which a program can start."""

    owner: str  # Its class, as `java` wants it named, but for the package. Empty if the file has no class around it.
    is_classic: bool  # Public and static, with an array of arguments. The others need Java 25.
    reads_input: bool  # Somewhere in its class.
    is_used: bool  # Another class mentions its class.


class Outline(NamedTuple):
    package: str
    public_type: str  # Java wants the file named after it.
    mains: list[Main]
    reads_input: bool


@lru_cache(maxsize=8)
def outline(text: str) -> Outline:
    root = Parser(Language(tree_sitter_java.language())).parse(text.encode()).root_node
    packages = (_text(each.named_children[-1]) for each in root.children if each.type == "package_declaration")
    public = (_name(each) for each in root.children if each.type in _TYPES and "public" in _modifiers(each))
    nodes = list(_below(root))
    readers = [node for node in nodes if node.type in ("identifier", "type_identifier") and _is_reader(node)]
    mains = [_main(node, nodes, readers) for node in nodes if node.type == "method_declaration" and _is_main(node)]
    reads_input = any(mains or _text(node) == "in" for node in readers)
    return Outline("".join(next(packages, "").split()), next(public, ""), mains, reads_input)


def _main(method: Node, nodes: list[Node], readers: list[Node]) -> Main:
    owners = [each for each in _above(method) if each.type in _TYPES][::-1]
    home = owners[0] if owners else list(_above(method))[-1]

    def is_at_home(node: Node) -> bool:
        return home.start_byte <= node.start_byte < home.end_byte

    outside = (node for node in nodes if node.type in ("identifier", "type_identifier") and not is_at_home(node))
    is_static = "static" in (modifiers := _modifiers(method))
    is_public = "public" in modifiers or (bool(owners) and owners[-1].type == "interface_declaration")
    return Main(
        "$".join(map(_name, owners)),
        is_static and is_public and bool(_parameters(method)),
        any(map(is_at_home, readers)),
        _name(home) in map(_text, outside),
    )


def _is_main(method: Node) -> bool:
    if (
        _name(method) != "main"
        or _text(method.child_by_field_name("type")) != "void"
        or "private" in _modifiers(method)
    ):
        return False
    return _parameters(method) in ([], *([kind] for kind in _STRING_ARRAYS))


def _is_reader(name: Node) -> bool:
    """The `in` of System.in, or the name of something that reads a stream or a file."""
    if _text(name) == "in":
        return "".join(_text(name.parent).split()).endswith("System.in")
    return _text(name).endswith(_READERS)


def _parameters(method: Node) -> list[str]:
    """Their types. Brackets count the same before or after the name."""
    listed = method.child_by_field_name("parameters")
    parameters = [each for each in listed.named_children if each.type.endswith("_parameter")] if listed else []
    nameless = ("modifiers", "identifier", "variable_declarator")
    kinds = ("".join(_text(part) for part in each.children if part.type not in nameless) for each in parameters)
    return ["".join(kind.split()) for kind in kinds]


def _modifiers(declaration: Node) -> list[str]:
    return [word.type for each in declaration.children if each.type == "modifiers" for word in each.children]


def _name(declaration: Node) -> str:
    return _text(declaration.child_by_field_name("name"))


def _text(node: Node | None) -> str:
    return node.text.decode() if node and node.text else ""


def _above(node: Node) -> Iterator[Node]:
    while node.parent:
        yield (node := node.parent)


def _below(root: Node) -> Iterator[Node]:
    waiting = [root]
    while waiting:
        yield (node := waiting.pop())
        waiting += reversed(node.named_children)
