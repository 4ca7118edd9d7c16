"""One plain way to write a formula, from TeX and from each way in which a browser copies one.

The result has `_` and `^` for what is lowered and raised, braces for grouping, and `<=`, `!=`, `*` and `…`.
"""

import re
import unicodedata

_SYMBOLS = str.maketrans(
    {
        **dict.fromkeys("≤≦⩽", "<="),
        **dict.fromkeys("≥≧⩾", ">="),
        **dict.fromkeys("\u00d7\u00b7\u22c5\u2217", "*"),
        **dict.fromkeys("\u2212\u2013\u2010\u2011", "-"),
        **dict.fromkeys("\u2018\u2019", "'"),
        **dict.fromkeys("\u201c\u201d", '"'),
        **dict.fromkeys("\u200b\u2060\u2061\u2062\ufeff", ""),
        "≠": "!=",
        "Σ": "∑",
    }
)
_RAISED, _LOWERED = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻ⁿ", "₀₁₂₃₄₅₆₇₈₉ᵢⱼₖₙₘ₊₋"
_SPELLINGS = [
    (r"[ \t]+", " "),
    (r"(?<=[(;,]) ?- (?=\d[^a-z]*[<>])", " -"),
    (r"\( -", "(-"),
    (r"(?<=[\d}]) ?\(= ?[\d,]+\)", ""),  # As in 2^17 (= 131072).
    (r"\.{2,}|(?:\. ){2,}\.|[⋯…・]+", "…"),
    (r"(?<=\d) ?x ?(?=10\b)", "*"),
    (r"(?<=[\d)]) ?\*\* ?(?=[\w(-])", "^"),
    (r"(?<=[\w}]) +_ +(?=[\w{])", "_"),
    (r"(?<=[A-Za-z])_(\w)_(\w\b|\{(?:[^{}]|\{[^{}]*\})*\})", r"_{\1,\2}"),
    (r"(?<=\d)\{,\}(?=\d)", ","),
    (r"\[(-?\d+),(\d+)\]", r"[\1, \2]"),
    (r"(?<![\w^])[-+]?\d{1,3}(?:,\d{3})+(?!\d)|(?<![\w^])\d{1,3}(?:[ ']\d{3})+(?!\d)", None),
    (
        r"(?<![\w^.])\d{1,3}(?:\.000)+(?![\d.])",
        r"\g<0>?",
    ),  # In some countries that is a thousand, so it is left unread.
    (r"([∑∏]) ?(?:[_^] ?(?:\{(?:[^{}]|\{[^{}]*\})*\}|\w) ?){1,2}", r"\1"),
    (r"\b([A-Za-z])\(([ijk](?:, ?[ijk])?)\)", r"\1_{\2}"),
    (r"\^\{?(?:th|st|nd|rd)\}?", "-th"),
    (r"(?<=[\w)|}\]]) ?([<>!=]=|[<>]) ?(?=[\w(|∑-])", r" \1 "),
    (r"[ \t]+", " "),
]
_LONGEST_LINE = 3000


def plain(line: str) -> str:
    """Rewrite one line, which is no sample, in the plain notation."""
    if re.fullmatch(r"\s*(?:```|~~~)\w*\s*", line):
        return "```"
    if len(line) > _LONGEST_LINE:
        line = line[:_LONGEST_LINE] + " …"
    line = re.sub(r"\${2,}", "$", line)
    line = re.sub(r"``(.*?)''", r'"\1"', re.sub(r"(?<![\w`])`(.)'(?!`)", r"'\1'", line))
    if "\\" in line or line.count("$") > 1:
        from gridproof.reading.statements.tex import without_commands  # Slow to import.

        line = without_commands(line)
    # U+E001 marks typewriter type. One character of it is a symbol, and gets quotes unless it has them.
    line = re.sub("(?<=['\"])\ue001(.)\ue001", r"\1", line)
    line = re.sub("(?<!['\"])\ue001(.)\ue001", r"'\1'", line).replace("\ue001", "`")
    line = re.sub(f"[{_RAISED}]+", r"^{\g<0>}", re.sub(f"[{_LOWERED}]+", r"_{\g<0>}", line))
    line = unicodedata.normalize("NFKC", line.replace("\u0338=", "≠").replace("\ue020=", "≠")).translate(_SYMBOLS)
    for pattern, replacement in _SPELLINGS:
        line = re.sub(pattern, replacement or (lambda number: re.sub("[, ']", "", number[0])), line)
    return re.sub(r"`([^`]*)`", _unquoted, line).replace("**", "").replace("\n", " ")


def _unquoted(code: re.Match[str]) -> str:
    """Rewrite text in backquotes. A name or a formula loses them, and a symbol or a query's form gets quotes."""
    text = code[1].strip()
    is_quoted = code.string[code.start() - 1 : code.start()] in ("'", '"') or text[:1] in ("'", '"')
    if is_quoted or re.search(r"[<>=]", text[1:]) or (" " not in text and re.search(r"[^\W_]", text)):
        return text
    return f'"{text}"' if re.match(r"\W+$|\w+ (?![-+*/] |x \w$)", text) else text


def rejoined(text: str) -> str:
    """Put back on their lines the subscripts and exponents that a copy of AtCoder's page gives lines of their own."""
    # KaTeX draws ≠ as a stroke on a line of its own, which a copy may lose, and then =.
    text = re.sub(r"\n[\ue020\u0338]\n?=|(?<=\u200b\n )\n\n=|\n≠", "≠", text)
    for _ in range(2):  # For a subscript's subscript.
        text = re.sub(r"([∑∏]) ?\n[^\n]+\n(?:[^\n\u200b]+\n)?\u200b\n ?", r"\1", text)
        text = re.sub(r"(?<=[^\W\d_]) ?\n([^\n\u200b]+)\n\u200b(?:\n |\n(?=\S.)|(?=\n))", _lowered, text)
    text = re.sub(r"(?<=[≤<=(,]) ?\n([^\n]+)\n([^\n]+)\n\u200b\n ?", r"(\2)/(\1)", text)
    text = re.sub(r"(?<=\d) \n(\u2212?[^\W_]{1,4}(?:[+\u2212]\d)?)\n ", r"^{\1}", text)
    return re.sub(r"([≤<×]-?−?(?:10|2))\n(\d{1,2})(?=\n|$)", r"\1^{\2}", text)  # noqa: RUF001


def _lowered(subscript: re.Match[str]) -> str:
    return f"_{{{subscript[1].strip()}}}"


def undoubled(lines: list[str]) -> list[str]:
    """Remove the repeats from pages that copy each formula two or three times: as drawn, as TeX, and as read aloud."""
    repeated = re.compile(r"([^\s(]*[≤<][^\s]*?)(?:[^\n≤]{0,200}?\\[^\n≤]{0,200}?\1|\1{1,2})(?![\d≤])")
    if not any(repeated.search(line[:300]) for line in lines if "≤" in line):
        return lines
    word = re.compile(r"(?<![^\s(])(?!too\b|[A-Za-z]{6})(\S{1,40}?)(?:\S{0,6}_\S{1,6}?\1|\1{1,2})(?=[,.:;)]*(?:\s|$))")
    return [word.sub(r"\1", repeated.sub(r"\1", line)) if len(line) < 1000 else line for line in lines]
