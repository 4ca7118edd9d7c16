import re
import shlex
import shutil

import pytest

from tests.collection import ROOT
from tests.helpers import Run


def section(page, heading):
    """The part of a page of the manual under one heading."""
    text = (ROOT / "docs" / f"{page}.md").read_text("utf-8")
    return text.split(f"# {heading}\n", 1)[1].split("\n## ", 1)[0]


def assert_commands_print_what_is_shown(page, least):
    commands = re.findall(r"^\$ gridproof (.*)\n((?:[^$`].*\n)*)", page, re.MULTILINE)
    assert len(commands) >= least
    for command, shown in commands:
        run = Run(*shlex.split(command))
        pattern = ".*".join(re.escape(part.strip()) for part in shown.split("..."))
        assert run.status in (0, 1) and re.match(pattern, run.out + run.err, re.DOTALL), run.out + run.err


def test_the_readme_s_commands_print_what_it_shows():
    shutil.copytree(ROOT / "examples" / "first-hunt", ".", dirs_exist_ok=True)
    shutil.copytree(ROOT / "examples" / "first-model", "examples/first-model")
    page = (ROOT / "README.md").read_text("utf-8")
    assert_commands_print_what_is_shown(page.replace("statement.txt\n", "statement.txt --seed 1\n"), 2)
    shown, _checker = re.findall(r"```python\n(.*?)```", page, re.DOTALL)
    assert shown in (ROOT / "examples" / "first-model" / "problem.py").read_text("utf-8")


@pytest.mark.evidence
@pytest.mark.parametrize(
    ("page", "heading", "folder"),
    [
        ("hunt", "Find my bug", "examples/first-hunt"),
        ("grade", "Mark a class", "examples/first-hunt"),
        ("built-in", "explain", "examples"),
    ],
)
def test_a_guide_opens_with_a_command_and_what_it_prints(page, heading, folder):
    shutil.copytree(ROOT / folder, "examples" if folder == "examples" else ".", dirs_exist_ok=True)
    assert_commands_print_what_is_shown(section(page, heading), 1)


@pytest.mark.evidence
def test_the_tutorial_s_commands_print_what_it_shows(write):
    shutil.copytree(ROOT / "examples" / "first-proof", ".", dirs_exist_ok=True)
    page = (ROOT / "docs" / "tutorial.md").read_text("utf-8")
    for name, text in re.findall(r"as `([\w.]+)`:\n\n```\w+\n(.*?)```", page, re.DOTALL):
        write(name, text)
    assert_commands_print_what_is_shown(page, 6)


@pytest.mark.parametrize("page", [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))], ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for path, anchor in re.findall(r"\]\(([\w./-]*)(?:#([\w-]+))?\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), f"{page.name}: {path}"
        headings = re.findall(r"(?m)^#+ (.*)", target.read_text("utf-8")) if anchor else [""]
        anchors = [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]
        assert anchor in anchors, f"{page.name}: {path}#{anchor}"
