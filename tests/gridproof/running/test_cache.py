"""A kept build saves compiling, and is never the wrong one."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from gridproof.running import cache, compiler, precompiled
from tests.helpers import failure_of, needs

pytestmark = needs("g++")
PRINTS = '#include <stdio.h>\n#include "symbol.h"\nint main() { puts(SYMBOL); }'


@pytest.fixture
def compiled(tmp_path, monkeypatch):
    """The commands that have compiled the solution. The cache starts empty."""
    commands, compiling = [], compiler.compiling

    def noted(command, *arguments, **settings):
        commands.extend([command] if "-iquote" in command else [])
        return compiling(command, *arguments, **settings)

    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.setattr(compiler, "compiling", noted)
    return commands


def test_a_build_is_reused_until_a_source_or_a_flag_changes(write, compiled):
    write("symbol.h", '#define SYMBOL "X"')
    source = write("a.c", PRINTS)
    assert [failure_of(source), failure_of(source)] == [None, None] and len(compiled) == 1
    assert failure_of(source, flags=["-O1"]) is None and len(compiled) == 2
    write("symbol.h", '#define SYMBOL "O"')
    assert failure_of(source).verdict == "WA"


def test_a_build_leaves_alone_the_files_of_another_beside_it(tmp_path):
    (tmp_path / "a.c").write_text("int main() {}")
    other = tmp_path / "other.lock"
    other.touch(0o600)
    assert compiler.complaints_of([shutil.which("gcc"), "a.c", "-o", str(tmp_path / "a")], tmp_path) is None
    assert os.access(tmp_path / "a", os.X_OK) and not os.access(other, os.X_OK)


def test_a_change_to_a_library_elsewhere_is_noticed(write, compiled, tmp_path, monkeypatch):
    Path("my library").mkdir()
    monkeypatch.setenv("C_INCLUDE_PATH", str(tmp_path / "my library"))
    write("my library/symbol.h", '#define SYMBOL "X"')
    source = write("a.c", PRINTS)
    assert [failure_of(source), failure_of(source)] == [None, None] and len(compiled) == 1
    write("my library/symbol.h", '#define SYMBOL "O"\n')
    assert failure_of(source).verdict == "WA"


@pytest.mark.parametrize("damage", [lambda data: data[:99], lambda data: data[:4000] + bytes(4000) + data[8000:]])
def test_a_damaged_build_costs_only_time(write, compiled, damage):
    write("symbol.h", '#define SYMBOL "X"')
    source = write("a.c", PRINTS)
    assert failure_of(source) is None
    for entry in cache.cache_folder("builds").iterdir():
        entry.write_bytes(damage(entry.read_bytes()))
    assert failure_of(source) is None


def test_a_cache_that_cannot_be_made_costs_only_time(write, compiled):
    write("cache", "a file in the way")
    write("symbol.h", '#define SYMBOL "X"')
    assert failure_of(write("a.c", PRINTS)) is None


def test_a_program_cannot_write_in_the_cache(write, compiled):
    planted = cache.cache_folder("builds") / "planted"
    assert failure_of(write("a.py", f"open({str(planted)!r}, 'w')")) and not planted.exists()


def test_the_files_used_longest_ago_go_first(write, tmp_path):
    for age, name in enumerate("cab"):
        os.utime(write(name, "12345"), (0, 100 - age))
    cache.prune(tmp_path, 10)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a", "c"]


@pytest.mark.evidence
def test_the_header_is_made_later_then_used_and_dropped_if_damaged(write, compiled, monkeypatch):
    orders = []
    monkeypatch.setattr(precompiled, "_order", lambda *words: orders.append(words))
    text = '// Mine.\n#include <bits/stdc++.h>\nint main() { std::cout << "X"; }\n'
    assert failure_of(write("a.cpp", text)) is None
    # At its own low priority, it would never finish on a busy machine.
    making = f"import os, runpy; os.nice = int; runpy.run_module({precompiled.__name__!r}, run_name='__main__')"
    subprocess.run([sys.executable, "-c", making, *orders[0]], check=True)
    folder = orders[0][0]
    assert failure_of(write("a.cpp", f"{text}\n")) is None and f"-I{folder}" in compiled[-1]
    assert failure_of(write("a.cpp", f"#define NDEBUG\n{text}")) is None and f"-I{folder}" not in compiled[-1]
    [header] = folder.rglob("*.gch")
    os.truncate(header, 2**20)
    assert failure_of(write("a.cpp", f"{text}\n\n")) is None and not header.exists()
