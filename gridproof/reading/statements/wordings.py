"""How statements word the promises of inputs/promises.py. A wording that denies something holds its own negation."""

import re
from collections.abc import Iterator

_IS = r"(?:is|are|be) (?:always |all )?(?:an? )?"
_EDGE = r"(?:[\w-]+ )?\w+"  # Roads, flights, two-way streets.
_NO = (
    r"(?:there (?:is|are|will be) )?(?:\bno|\bneither|\bwithout|(?:do(?:es)?|will)(?: not"
    r"|n't) (?:contain|have))(?: any)?"
)
_NOR = r"(?:,? (?:or|and|nor)(?: no)?|,(?: no)?)"
_LOOPS = r"(?:self[- ]?(?:loops?|edges)|loops)"
_REPEATS = r"(?:multiple|parallel|duplicated?|repeated|multi-?) ?(?:edges|roads|connections|arcs|links|pairs)"
_MEANS = r"(?: (?:one|\w+))?(?: (?:using|by|via|along|through|moving along) (?:the |these |those )?(?:given )?\w+)?"
_FROM_ANY = (
    r"(?:from )?(?:any|every|each)(?: other)?(?: (?!to |from )\w+)?(?: (?:to|from) (?:any|every"
    rf"|each)(?: other)?)?{_MEANS}"
)
_FROM_FIRST = rf"from (?:\w+ ){{0,2}}[01]\b{_MEANS}"
_WAY = r"(?:sorted |ordered )?(?:in )?(?:an? )?(?:strictly )?(?:non-? ?)?"

# For each key of PROMISES, and a few that say several things at once: words without which it is not worth compiling
# the pattern, and the pattern. An earlier one takes its words from a later one.
_WORDINGS = {
    "plain_graph": ("loop", rf"{_NO} (?:{_LOOPS}{_NOR} {_REPEATS}|{_REPEATS}{_NOR} {_LOOPS})"),
    "simple": ("simple", rf"{_IS}simple\b|\bsimple(?=,? (?:\w+,? ){{0,3}}graph)"),
    "no_loops": (
        "loop self",
        rf"{_NO} {_LOOPS}|\bno {_EDGE} (?:connects?|joins?|links?|leads? from) an? \w+ (?:to|with) itself",
    ),
    "no_repeats": (
        "multi parallel duplicate repeated one",
        rf"{_NO} {_REPEATS}|(?:there (?:is|will be) )?(?:at most|no more than) one {_EDGE} (?:directly )?"
        r"(?:between|connecting) (?:any|each|every) (?:pair of|two) \w+"
        rf"|(?:any |each |every )(?:pair of|two) \w+ (?:is|are) (?:connected|joined) by at most one {_EDGE}",
    ),
    "reachable": (
        "reach travel get",
        rf"(?:all|every|each|any) (?:other )?\w+ (?:can be reached|(?:is|are) reachable) {_FROM_FIRST}"
        rf"|(?:possible to|can) (?:reach|travel to|get to) (?:all|every|each|any) (?:other )?\w+ {_FROM_FIRST}"
        rf"|(?:possible to|(?:one |you )?can) (?:travel|get|go) {_FROM_FIRST} to (?:all|every|each|any) (?:other )?\w+",
    ),
    "connected": (
        "connected any every each",
        rf"(?:{_IS}|and )connected\b(?! (?:by|to|with|if|comp))|\bconnected(?=,? (?:\w+,? ){{0,3}}graph)"
        r"|(?:possible to|(?:one |you )?can|able to) (?:travel|reach|get|go|move|walk) (?=.* (?:to"
        rf"|from) (?:any|every|each)){_FROM_ANY}"
        rf"|(?:there is )?an? (?:route|path|way) between (?:any|every|each) (?:two|pair of) \w+"
        rf"|(?:any|every|each) \w+ (?:is reachable|can be reached|can reach) {_FROM_ANY}",
    ),
    "acyclic": ("cycl dag", rf"\bacyclic\b|\bDAG\b|{_NO} (?:directed )?cycles?"),
    "search": ("search bst", r"binary search tree|\bBST\b"),
    "tree": ("tree", r"(?<!binary )(?<!spanning )(?<!search )\btrees?\b"),
    "permutation": (
        "permutation",
        r"\bpermutations?\b(?: of (?:all )?(?:the )?(?:(?:integers|numbers) )?(?:in the range |from |between )?"
        r"[\[({]?[01](?:(?:, ?\d)*,? ?…,? ?| to | and | through |, ?)\w+(?: ?- ?1)?[\])}]?)?",
    ),
    "same_length": ("length", r"(?:the same|equal) length|lengths? are equal"),
    "prime": ("prime", rf"{_IS}prime\b(?: numbers?)?|\ba prime(?: number)?\b|\bprime(?= numbers?| integers?)"),
    "even": ("even", rf"{_IS}even\b|\beven(?= (?:integer|number))"),
    "odd": ("odd", rf"{_IS}odd\b|\bodd(?= (?:integer|number))"),
    "power_of_two": ("power", r"powers? of (?:two|2)\b"),
    "neighbours_differ": (
        "adjacent consecutive neighbo",
        r"\bno two (?:adjacent|consecutive|neighbou?ring) \w+ are (?:the same|equal)"
        r"|(?:adjacent|consecutive|neighbou?ring) \w+(?= (?:of|in) \w+ are (?:different|distinct))"
        r"|(?:adjacent|consecutive|neighbou?ring) \w+ (?:are (?:different|distinct)|differ)",
    ),
    "distinct": (
        "distinct unique different duplicate repe two once twice",
        rf"(?:pairwise |mutually )?(?:distinct|unique|different)\b|{_NO} (?:duplicates?|repeats|repetitions?)\b"
        r"|\bno two \w+ (?:(?:are|will be) (?:the same|equal|identical)|coincide"
        r"|(?:will )?(?:have|share|are at) the same (?:position|location|coordinates?|value))"
        r"|(?:occurs?|appears?) at most once|\bno \w+ (?:occurs|appears) (?:more than once|twice)",
    ),
    "order": ("creasing scending sorted", rf"{_WAY}(?:(?:in|de)creasing|(?:a|de)scending)(?: order)?|\bsorted\b"),
    "rotated": ("rotated", r"\brotated\b"),
    "convex": ("convex", rf"{_IS}convex"),
    "concave": ("concave", rf"{_IS}concave"),
    "mountain": ("mountain", r"\bmountain(?= array)"),
    "palindrome": ("palindrom", rf"{_IS}palindrom(?:e|ic)\b|\bpalindromic(?= string)"),
    "balanced": (
        "bracket parenthes balanced",
        rf"(?:{_IS})?(?:balanced|regular|correct|valid|well-formed) (?:bracket|parenthes[ei]s)(?: sequence| string)?s?"
        rf"|{_IS}balanced\b|(?:brackets|parentheses) are (?:well-formed|valid)",
    ),
    "no_leading_zero": (
        "leading",
        rf"{_NO} leading (?:zeroe?s?|0'?s?)(?:,? except (?:for )?(?:the )?(?:number )?(?:zero|0)(?: itself)?)?",
    ),
    "single_spaced": (
        "space",
        rf"words? (?:\w+ ){{0,3}}separated by (?:a |exactly one |one )?single spaces?|{_NO} leading (?:or"
        r"|and|nor) trailing spaces?",
    ),
    "symmetric": ("symmetric", r"(?<!-)\bsymmetric"),
    "diagonal": (
        "diagonal",
        r"diagonal (?:\w+ )?(?:is|are) (?:zero(?:e?s)?|0)\b|zero(?:e?s)? (?:on (?:the|its) (?:main )?)?diagonal",
    ),
    "real": ("real float decimal", r"\b(?:real|floating[- ]point|decimal)(?= (?:numbers?|values?))"),
}


def worded_in(text: str) -> Iterator[tuple[str, re.Match[str]]]:
    """Yield each promise that the text words, with where it does. No two share a word."""
    lower = text.lower()
    for key, (cues, pattern) in _WORDINGS.items():
        if any(cue in lower for cue in cues.split()):
            for match in re.finditer(f"(?i){pattern}", text):
                text = text[: match.start()] + " " * len(match[0]) + text[match.end() :]
                yield key, match
