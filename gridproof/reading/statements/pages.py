"""A saved web page as text, with its formulas in TeX and its samples between fences, as in Markdown."""

import re
from collections.abc import Iterator

from bs4 import BeautifulSoup, Tag

_BLOCKS = "p, div, li, tr, h1, h2, h3, h4, h5, h6, section, ul, ol, dt, dd, center"
# AtCoder's Japanese half, the copy buttons, and what MathJax draws beside a formula's source.
_UNSEEN = (
    "head, style, nav, footer, button, .lang-ja, .btn-copy, .div-btn-copy, .input-output-copier, "
    ".header .input-file, .header .output-file, .MathJax, .MathJax_Preview, .MathJax_Display, "
    ".MathJax_CHTML, .MathJax_SVG"
)
_WRAPPED = {"sup": "^{{{}}}", "sub": "_{{{}}}", "code": "`{}`", "tt": "`{}`"}


def page_text(html: str) -> str:
    """Return the text that a page shows."""
    page = BeautifulSoup(html, "html.parser")
    for tag in page.select(_UNSEEN):
        tag.extract()
    for tag in page.select("script"):
        tag.replace_with(f"${tag.string}$" if "math/tex" in str(tag.get("type")) else "")
    for tag in page.select(".katex"):
        source = tag.select_one("annotation")
        tag.replace_with(f"${(source or tag).get_text()}$")
    for table in page.select("table:has(th):has(pre)"):
        _unfold(table)
    for text in page.find_all(string=True):
        if not text.find_parent("pre") and "\n" in text:
            text.replace_with(re.sub(r"\s*\n\s*", " ", text))
    for tag in page.select("br"):
        tag.replace_with("\n")
    for tag in reversed(page.select(f"{', '.join(_WRAPPED)}, .tex-font-style-tt")):
        if tag.get_text().strip("\u200b ") and not (tag.name == "code" and tag.find_parent("pre")):
            tag.replace_with(_WRAPPED.get(tag.name, "`{}`").format(tag.get_text()))
    for tag in page.select(_BLOCKS):
        tag.insert_before("" if tag.find_parent("pre") else "\n")
        tag.insert_after("\n")
    for tag in page.select("pre"):
        tag.replace_with(f"\n```\n{tag.get_text().strip(chr(10))}\n```\n")
    return "\n".join(_unindented(page.get_text().split("\n")))


def _unindented(lines: list[str]) -> Iterator[str]:
    """Drop the white space that stood between tags. That of a sample stays."""
    is_fenced = False
    for line in lines:
        is_fenced ^= line == "```"
        yield line if is_fenced else line.strip()


def _unfold(table: Tag) -> None:
    """Put each cell of a table after its heading, since Kattis has a sample's input and output side by side."""
    pairs = zip(table.select("th"), table.select("pre"), strict=False)
    table.replace_with(*(part for heading, cell in pairs for part in (f"\x1e{heading.get_text().strip()}\x1e", cell)))
