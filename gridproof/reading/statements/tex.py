"""TeX as text: a whole document, and the commands within one line."""

import re
from collections.abc import Iterable
from functools import cache
from typing import Any

from pylatexenc import latex2text, latexwalker
from pylatexenc.macrospec import MacroSpec

_MACROS = {
    "≤": "le leq leqq leqslant",
    "≥": "ge geq geqq geqslant",
    "<": "lt",
    ">": "gt",
    "≠": "ne neq",
    "*": "times cdot ast",
    " mod ": "bmod mod",
    "…": "dots ldots cdots dotsc dotsb ddots",
    "⋮": "vdots",
    "|": "lvert rvert vert",
    " \u2223 ": "mid",
    "{": "lbrace",
    "}": "rbrace",
    " ": "quad qquad ; : > enspace space newline",
    "\u2009": ", thinspace",
    "l": "ell",
    "": "! left right big Big bigl bigr Bigl Bigr displaystyle limits rm it bf tt noindent small centering maketitle",
    "- ": "item",
    **{f" {name}": name for name in ("min", "max", "gcd", "log")},
}
_WITH_ARGUMENTS = {
    "(%s)/(%s)": "frac dfrac tfrac",
    "%s": "mathrm textrm text textit mathit textbf mathbf emph operatorname mbox textsf mathsf underline textnormal",
    "\ue001%s\ue001": "texttt mathtt t",
    " ": "hspace vspace label",
    "%s\n": "problemname",
}
_HEADINGS = ("section", "subsection", "subsubsection", "paragraph")
_SECTIONS = ("Input", "Output", "Interaction", "Scoring", "Constraints", "Note", "Notes")
_PICTURES = ("figure", "figure*", "wrapfigure", "tikzpicture")
_DROPPED = {"illustration": "{{{", "includegraphics": "[{", "caption": "{", "footnote": "{", "problemname": "{"}
_DEFINING = {"newcommand": "*{[[{", "renewcommand": "*{[[{", "providecommand": "*{[[{", "def": "{{"}
_MOST_CHARACTERS = 2000  # Of a macro's text. Each may hold many of an earlier one.


def tex_text(source: str) -> str:
    """Return a document with a line for each heading, its own macros expanded, and no formula broken over lines."""
    context = latexwalker.get_default_latex_context_db()
    macros = [MacroSpec(name, arguments) for name, arguments in (_DROPPED | _DEFINING).items()]
    context.add_context_category("statements", macros=macros, prepend=True)
    nodes = latexwalker.LatexWalker(source, latex_context=context).get_latex_nodes()[0]
    return _Writer().written(nodes)


class _Writer:
    def __init__(self) -> None:
        self._macros: dict[str, str] = {}  # Those with no arguments that the document defines.

    def written(self, nodes: Iterable[Any]) -> str:
        return "".join(self._node(node) for node in nodes if node)

    def _node(self, node: Any) -> str:
        match node:
            case latexwalker.LatexCommentNode():
                return ""
            case latexwalker.LatexMathNode():
                return f"${' '.join(self.written(node.nodelist).split())}$"
            case latexwalker.LatexGroupNode():
                return str(node.delimiters[0] + self.written(node.nodelist) + node.delimiters[1])
            case latexwalker.LatexEnvironmentNode():
                return self._environment(node)
            case latexwalker.LatexMacroNode():
                return self._macro(node)
        return str(node.latex_verbatim())

    def _environment(self, node: Any) -> str:
        name = node.environmentname
        if name in _PICTURES:
            return ""
        if name in ("verbatim", "lstlisting"):
            return f"\n{node.latex_verbatim()}\n"
        body = self.written(node.nodelist)
        return f"\n{name}\n{body}\n" if name in _SECTIONS else f"\n{body}\n"

    def _macro(self, node: Any) -> str:
        name = node.macroname
        arguments = [each for each in (node.nodeargd.argnlist if node.nodeargd else ()) if each]
        if name in _DEFINING and len(arguments) == 2:
            defined = arguments[0].latex_verbatim().strip("{}\\ ")
            self._macros[defined] = self._inside(arguments[1])[:_MOST_CHARACTERS]
        if name in _DEFINING or name in _DROPPED:
            return ""
        if name in self._macros:
            return f"{self._macros[name]}{node.macro_post_space}"
        if name in _HEADINGS and arguments:
            return f"\n{self._inside(arguments[-1])}\n"
        if name == "item":
            return "\n- "
        if name == "verb" or not arguments:
            return str(node.latex_verbatim())
        return f"\\{name}{node.macro_post_space}{self.written(arguments)}"

    def _inside(self, group: Any) -> str:
        return re.sub(r"^\{|\}$", "", self._node(group))


class _Converter(latex2text.LatexNodes2Text):  # type: ignore[misc]
    def macro_node_to_text(self, node: Any) -> str:
        """Convert one command. An unknown one stays, so that its formula is reported and not misread."""
        if node.macroname == "verb":
            return f"`{node.nodeargd.verbatim_text}`" if node.nodeargd else ""
        known = self.latex_context.get_macro_spec(node.macroname)
        return str(super().macro_node_to_text(node)) if known else f"\\{node.macroname} "


@cache
def _tex() -> tuple[Any, _Converter]:
    parsing, writing = latexwalker.get_default_latex_context_db(), latex2text.get_default_latex_context_db()
    arguments = [
        MacroSpec(name, "{" * max(text.count("%s"), 1))
        for text, names in _WITH_ARGUMENTS.items()
        for name in names.split()
    ]
    parsing.add_context_category("statements", macros=arguments, prepend=True)
    spellings = [
        latex2text.MacroTextSpec(name, simplify_repl=text)
        for text, names in (_MACROS | _WITH_ARGUMENTS).items()
        for name in names.split()
    ]
    writing.add_context_category("statements", macros=spellings, prepend=True)
    return parsing, _Converter(writing, keep_braced_groups=True, keep_braced_groups_minlen=1, strict_latex_spaces=True)


def without_commands(line: str) -> str:
    """Replace a line's commands with plain signs. U+E001 stands at both ends of typewriter type."""
    parsing, converter = _tex()
    # Sites run commands into what follows, and use these signs outside TeX as well.
    source = re.sub(r"(\\(?:[lcv]?dots|times))(?=[A-Za-z][_^])", r"\1{}", re.sub(r"(?<!\\)([%&])", r"\\\1", line))
    try:
        return str(converter.latex_to_text(source.replace("`", "\ue000"), latex_context=parsing)).replace("\ue000", "`")
    except (RecursionError, latexwalker.LatexWalkerError, AttributeError, IndexError, TypeError):
        return line.replace("$", "")  # It was not TeX after all.
