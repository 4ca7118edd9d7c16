"""What a compiled or running program is given: the files that it may reach, and its environment.

confinement.py has the kernel enforce it. docs/running.md says what users can rely on.
"""

import gc
import os
import shutil
import subprocess
import sys
import threading
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from glob import glob
from pathlib import Path
from typing import Any

from gridproof.running import confinement
from gridproof.running.confinement import Access

OUR_PACKAGES = Path(__file__).resolve().parents[2]  # The folder that holds gridproof, fast and csp.
_SYSTEM = (
    "/proc", "/sys/devices/system", "/sys/fs/cgroup", "/sys/kernel/mm", "/dev/zero", "/dev/random", "/dev/urandom",
    "/etc/ld.so.*", "/etc/localtime", "/etc/timezone", "/etc/passwd", "/etc/group", "/etc/nsswitch.conf",
    "/etc/os-release", "/etc/ssl/openssl.cnf", "/etc/crypto-policies", "/etc/java*", "/etc/python*", "/etc/pypy*",
    "/etc/perl", "/etc/clang*", "/usr/share", "/usr/local/share", "/nix/store", "/gnu/store",
)  # fmt: skip
# The folders in which a system, conda, pyenv, asdf and their like keep toolchains. The others may hold a user's data.
_TOOLCHAIN_PARTS = (
    "bin", "sbin", "lib", "lib32", "lib64", "libexec", "include", "conf", "pyvenv.cfg", "*-linux-*",
    "shims", "version", "versions", "plugins", "pyenv.d", "installs",
)  # fmt: skip
# Variables that say where a toolchain is. The folders that they name may be read.
_TOOLCHAIN_FOLDERS = (
    "LD_LIBRARY_PATH", "LIBRARY_PATH", "CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH", "JAVA_HOME", "GOROOT",
    "NODE_PATH", "RUSTUP_HOME", "GRIDPROOF",
)  # fmt: skip
_TOOLCHAIN_SETTINGS = ("PATH", "HOME", "PYENV_ROOT", "PYENV_VERSION", "RUSTUP_TOOLCHAIN", "CARGO_HOME", "SDKROOT")

LACKING = "this system has no sandbox, which needs Linux with Landlock and libseccomp"
WAY_OUT = "If you trust every program in this command, --no-sandbox allows that."

_STARTING = threading.Lock()
_is_wanted = True


@contextmanager
def wanted(value: bool) -> Iterator[None]:
    """Turn the sandbox on or off for the programs that are built and started in the block."""
    global _is_wanted
    before, _is_wanted = _is_wanted, value
    try:
        yield
    finally:
        _is_wanted = before


def is_on() -> bool:
    return _is_wanted and confinement.landlock_version() > 0


def is_lacking() -> bool:
    """Tell whether programs should be confined, and this system cannot do it."""
    return _is_wanted and not is_on()


def access(readable: Iterable[Path | str], writable: Iterable[Path | str]) -> Access | None:
    """Return the access of a program that may reach these paths and the toolchains. None means no sandbox."""
    if not is_on():
        return None
    own = [Path(path) for path in readable]
    # An import or a `javac` looks through the folder of a source for its neighbours.
    folders = {path.parent for path in own if path.is_file()} | {OUR_PACKAGES}
    return Access(
        readable=[*_toolchains(os.environ.get("PATH", "")), *_named_toolchains(), *map(str, own)],
        writable=[os.devnull, *map(str, writable)],
        listable=[str(folder) for folder in folders],
        landlock=confinement.landlock_version(),
    )


def visible_in(folder: Path) -> list[Path]:
    """Return what may be read of a folder that the user works in. Of a home folder, that is only its visible files."""
    if Path.home().is_relative_to(folder):
        return [path for path in folder.iterdir() if path.is_file() and not path.name.startswith(".")]
    return [folder]


def environment(temporary: Path) -> dict[str, str]:
    """Return a program's environment. Of the user's own it has only what says where the toolchains are."""
    kept = {name: os.environ[name] for name in (*_TOOLCHAIN_SETTINGS, *_TOOLCHAIN_FOLDERS) if name in os.environ}
    return {**kept, "LANG": "C.UTF-8", "TMPDIR": str(temporary), "GOCACHE": str(temporary)}


def start(command: Sequence[str], allowed: Access | None, **settings: Any) -> "subprocess.Popen[bytes]":
    """Start a process as Popen does, but confined. The thread that gives up its rights to do so ends at once."""

    outcomes: list[subprocess.Popen[bytes] | Exception] = []

    def confined() -> None:
        try:
            if allowed:
                confinement.confine_this_thread(allowed)
            outcomes.append(subprocess.Popen(command, **settings))
        except Exception as error:
            outcomes.append(error)

    # A collection in that thread would run finalizers, such as those that remove our folders, without their rights.
    with _STARTING:
        was_collecting = gc.isenabled()
        gc.disable()
        try:
            thread = threading.Thread(target=confined)
            thread.start()
            thread.join()
        finally:
            if was_collecting:
                gc.enable()
    if isinstance(outcomes[0], Exception):
        raise outcomes[0]
    return outcomes[0]


def toolchain_of(tool: str) -> list[str]:
    """Return the paths that a compiler or an interpreter needs: the whole installation that it is in."""
    paths = []
    for place in (Path(tool), Path(tool).resolve()):  # A virtual environment's Python is a link to another.
        paths.append(str(place))
        if place.parent.name in ("bin", "shims"):
            paths += installation(place.parent.parent)
    return paths


def installation(prefix: Path) -> list[str]:
    """Return the folder in which a toolchain is installed, or only its usual parts if it may hold more than that."""
    shared = (Path.cwd(), Path.home() / ".local", Path.home() / ".cargo", Path("/usr/local"), Path("/var"))
    if any(folder.is_relative_to(prefix) for folder in shared):
        return _toolchain_parts(prefix)
    return [str(prefix)]


def _toolchain_parts(prefix: Path) -> list[str]:
    return [str(path) for part in _TOOLCHAIN_PARTS for path in prefix.glob(part)]


@cache
def _toolchains(search_path: str) -> list[str]:
    """Return the system's files, the toolchains on the PATH, and gridproof's own Python, which helpers may call."""
    prefixes = {Path("/"), Path("/usr"), Path("/usr/local"), Path(sys.prefix), Path(sys.base_prefix)}
    folders = [Path(folder) for folder in search_path.split(os.pathsep) if os.path.isabs(folder)]
    prefixes |= {folder.parent for folder in folders if folder.name in ("bin", "sbin", "shims")}
    paths = [path for pattern in _SYSTEM for path in glob(pattern)]
    paths += [path for prefix in prefixes for path in _toolchain_parts(prefix)]
    paths += [folder for folder in sys.path if folder.endswith("-packages")]
    paths += [str(OUR_PACKAGES / package) for package in ("gridproof", "fast", "csp")]
    if shutil.which("rustup"):
        paths.append(str(Path.home() / ".rustup"))
    return list(dict.fromkeys(paths))


def _named_toolchains() -> list[str]:
    values = [os.environ.get(name, "") for name in _TOOLCHAIN_FOLDERS]
    return [path for value in values for path in value.split(os.pathsep) if os.path.isabs(path)]
