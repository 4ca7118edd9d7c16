"""Applying --assume, a rule that the user writes in Python, to a guess."""

import ast
import builtins
from collections.abc import Iterator
from itertools import product

from gridproof.core.errors import InputError
from gridproof.core.words import listed
from gridproof.inputs.promises import holds
from gridproof.reading.guessing.guess import MATHEMATICS, Guess
from gridproof.reading.guessing.parts import Alternatives, Calls, Loop, Precondition, kept_in_a_turn, subjects
from gridproof.reading.guessing.places import GuessPlaces, Place
from gridproof.reading.guessing.rules import FUNCTIONS
from gridproof.reading.guessing.values import Code, Value

_LONGEST_EXPRESSION = 2000
_TAKE_A_LIST = ("len", "sum", "prod", "min", "max", "any", "all", "sorted", "reversed", "list", "tuple", "set")


def assume(guess: Guess, expression: str) -> None:
    """Apply one --assume.

    A rule on lone numbers, or on those of one row, becomes a `where` on the last of them. Any other becomes a
    requirement that the search must meet.
    """
    places = GuessPlaces(guess)
    text = " ".join(expression.split())
    try:
        if len(text) > _LONGEST_EXPRESSION:
            raise ValueError("the expression is too long")
        tree = ast.parse(text, mode="eval")
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        raise InputError(f"--assume {text[:200]!r} is not a Python expression, such as 'n % 2 == 0'") from None
    own = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)}
    own |= {node.arg for node in ast.walk(tree) if isinstance(node, ast.arg)}
    known = _by_name(guess, places)
    used = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)} - own
    if guess.calls and _as_precondition(tree, used, guess, guess.calls):
        guess.requirements.append(Code("", text))
        return
    if unknown := used - set(known) - set(dir(builtins)) - set(MATHEMATICS):
        raise InputError(f"--assume {text!r} names {min(unknown)}, but the guess has only {listed(sorted(known))}")
    named = {name: known[name] for name in sorted(used & set(known))}
    if not named or [places.tests] in named.values():
        raise InputError(f"--assume {text!r} must name a value of one test: {listed(sorted(known), 'or')}")
    lists = _used_as_lists(tree)
    is_on_whole = any(
        value not in places.of or (name in lists and _is_one_in_each_turn(places.of[value]))
        for name, (value, *_) in named.items()
    )
    if is_on_whole:
        guess.requirements.append(Code(_required(_on_whole_test(tree, named, places, text), text), text))
        return
    meanings = list(_read_together(named, places))
    if not meanings:
        raise InputError(f"--assume {text!r} names values that are never read together")
    line = ""
    for values, last in meanings:
        if _as_rule(tree, values, places, last):
            continue
        required = _required(_python(tree, _spellings(places, values)), text)
        if last.scope:
            last.read.afterwards.append(required)
        else:
            line = required
    guess.requirements.append(Code(line, text))


def _required(python: str, text: str) -> str:
    return f"inp.require(lambda: {python}, {text!r})"


def _by_name(guess: Guess, places: GuessPlaces) -> dict[str, list[Value]]:
    """Return the values that each name stands for. There are several if several types of line have that name."""
    known: dict[str, list[Value]] = {}
    for value, place in places.of.items():
        namesakes = known.setdefault(value.name, [])
        if not namesakes or (place.loops and place.loops == places.of[namesakes[0]].loops):
            namesakes.append(value)
    known |= {value.name: [value] for value in subjects(guess.parts)}
    return {name: values for name, values in known.items() if name.isidentifier()}


def _read_together(named: dict[str, list[Value]], places: GuessPlaces) -> Iterator[tuple[dict[str, Value], Place]]:
    """Yield each choice of a value for each name that `read` has all at once, with the place of the last."""
    for values in product(*named.values()):
        found = [places.of[value] for value in values]
        last = max(found, key=lambda place: place.order)
        if all(map(last.sees, found)):
            yield dict(zip(named, values, strict=True)), last


def _is_one_in_each_turn(place: Place) -> bool:
    """Tell whether a value is a lone number, choice or symbol in a loop, so that only all its turns make a list."""
    is_symbol = place.read.method == "string" and [each.as_formula() for each in place.read.lengths] == [1]
    return bool(place.loops) and (is_symbol or not place.dimensions)


def _used_as_lists(tree: ast.Expression) -> set[str]:
    found: list[ast.expr] = []
    for node in ast.walk(tree):
        match node:
            case ast.Subscript(value) | ast.comprehension(iter=value) | ast.Starred(value):
                found.append(value)
            case ast.Attribute(value, "count" | "index" | "length") | ast.Compare(_, [ast.In() | ast.NotIn()], [value]):
                found.append(value)
            case ast.Call(ast.Name("zip" | "enumerate" | "map" | "filter"), arguments):
                found += arguments
            case ast.Call(ast.Name(function), [value]) if function in _TAKE_A_LIST:
                found.append(value)
    return {node.id for node in found if isinstance(node, ast.Name)}


def _on_whole_test(tree: ast.Expression, named: dict[str, list[Value]], places: GuessPlaces, text: str) -> str:
    """Return the expression as code for the end of `read`, where a name in a loop is the list of its values."""
    spellings = {}
    for name, values in named.items():
        place = places.of.get(values[0])
        spellings[name] = _collected(place.loops[0], values) if place and place.loops else _as_list(places, values[0])
        if not spellings[name]:
            raise InputError(f"--assume {text!r} cannot use {name} as a list; edit the file that `init` writes")
    return f"(lambda {', '.join(spellings)}: {_python(tree, {})})({', '.join(spellings.values())})"


def _collected(loop: Loop, values: list[Value]) -> str:
    """Return the code for the list of these values in all turns of a loop, or "" if its turns do not hold them."""
    turns = loop.subject.variable
    for part in loop.body:
        if isinstance(part, Alternatives):
            if values == [part.choice.subject]:
                return f"[line[0] for line in {turns}]"
            lines = {option: subjects(body) for option, body in part.bodies.items()}
            at = {option: 1 + line.index(each) for option, line in lines.items() for each in values if each in line}
            return f"[line[{at!r}[line[0]]] for line in {turns} if line[0] in {tuple(at)!r}]" if at else ""
    kept = kept_in_a_turn(loop.body)
    if values[0] not in kept:
        return ""
    return turns if len(kept) == 1 else f"[turn[{kept.index(values[0])}] for turn in {turns}]"


def _as_precondition(tree: ast.Expression, used: set[str], guess: Guess, calls: Calls) -> bool:
    """Put the expression as a guard on each method that has all the arguments it names, and return whether any has.

    In it, `calls` means the calls that came before.
    """
    outer = {value.name: value.variable for value in subjects(guess.parts)} | {"method": "method"}
    guards = {}
    for method in calls.bodies:
        own = {name: value.variable for name, value in calls.arguments(method).items()}
        others = {name for names in calls.parameters.values() for name in names} - own.keys() - outer.keys()
        is_known = used - others <= {*outer, *own, *dir(builtins), *MATHEMATICS}
        if is_known and not used & others and used & {*own, "method", calls.subject.name}:
            guards[method] = _python(tree, outer | own)
    if guards:
        calls.preconditions.append(Precondition("", guards))
    return bool(guards)


def _as_rule(tree: ast.Expression, values: dict[str, Value], places: GuessPlaces, last: Place) -> bool:
    """Put the expression as a `where` on the value that is read last, and return whether that was possible."""
    read, spellings = last.read, _spellings(places, values)
    if read.method == "int":
        read.rules.append(Code(f"lambda {read.subject.variable}: {_python(tree, spellings)}", ""))
        return True
    if last.column is None or read.vertices or read.subject in values.values():
        return False
    spellings |= {
        name: f"rows[at][{read.columns.index(value)}]" for name, value in values.items() if value in read.columns
    }
    rule = f"lambda rows, at: {_python(tree, spellings)}"
    try:  # A column's name stands for its number in each row, unless it is used as a list.
        for variables in places.turns(last):
            function = eval(rule, FUNCTIONS | variables)
            holds(function, variables[read.subject.variable], 0)
    except (TypeError, AttributeError, ValueError):
        return False
    read.rules.append(Code(rule, ""))
    return True


def _spellings(places: GuessPlaces, values: dict[str, Value]) -> dict[str, str]:
    return {name: _as_list(places, value) for name, value in values.items()}


def _as_list(places: GuessPlaces, value: Value) -> str:
    """Return the code for a value, which for a column is the list of its numbers."""
    place = places.of.get(value)
    if place is None or place.column is None:
        return value.variable
    return f"[row[{place.column}] for row in {place.read.subject.variable}]"


def _python(tree: ast.Expression, spellings: dict[str, str]) -> str:
    """Return the expression as code for a `read` function, with each name spelled as given."""

    class Renamer(ast.NodeTransformer):
        def visit_Name(self, node: ast.Name) -> ast.AST:
            return ast.parse(spellings[node.id], mode="eval").body if node.id in spellings else node

        def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
            """Turn LeetCode's `nums.length`, which the printed guess uses, into `len(nums)`."""
            self.generic_visit(node)
            return ast.Call(ast.Name("len"), [node.value], []) if node.attr == "length" else node

    return ast.unparse(Renamer().visit(ast.parse(ast.unparse(tree), mode="eval")))
