"""Each language's names for the types of a signature."""

import re

from gridproof.core.signature import NODES, UNKNOWN, VOID

_BASES = {
    "int": "int Integer short unsigned uint32_t int32_t size_t number integer",
    "long": "long Long longlong int64_t uint64_t ll unsignedlong unsignedlonglong longlongint longint",
    "double": "double Double float Float",
    "bool": "bool boolean Boolean",
    "char": "char Character character",
    "string": "string String str",
    VOID: "void None",
    **{node: node for node in NODES},
}
_BY_NAME = {name: base for base, names in _BASES.items() for name in names.split()} | {"unsignedint": "long"}
_NOISE = re.compile(
    r"\b(?:const|final|struct|static|inline|virtual|constexpr)\b|\b(?:std::|typing\.|java\.util\.)|[&\s'\"]"
)
_LIST = re.compile(r"(?:vector|List|list|ArrayList|Array|Sequence)[<\[](.*)[>\]]|(.*)\[\]")
_OPTIONAL = re.compile(r"Optional\[(.*)\]|(.*)\|(?:None|null)")


def type_of(written: str) -> str | None:
    """gridproof's name for a type in any language. None if LeetCode's own types cannot express it."""
    text = _NOISE.sub("", written)
    if not text:
        return UNKNOWN
    if optional := _OPTIONAL.fullmatch(text):
        return type_of(optional[1] or optional[2])
    if listed := _LIST.fullmatch(text):
        item = type_of(listed[1] or listed[2] or "")
        return item if item in (None, UNKNOWN) else f"{item}[]"
    if text in ("list", "List", "Object"):
        return UNKNOWN
    return _BY_NAME.get(text[:-1] if text[:-1] in NODES and text[-1] == "*" else text)


def c_type(written: str, lengths: int) -> str | None:
    """gridproof's name for a C type. A list is a pointer, followed by `lengths` arguments that say how long it is."""
    stars, base = written.count("*") + written.count("["), type_of(re.sub(r"\*|\[\d*\]", "", written))
    if base in NODES:
        stars -= 1
    elif base == "char" and stars > lengths:
        base, stars = "string", stars - 1
    return f"{base}{'[]' * stars}" if base and 0 <= stars == lengths else None
