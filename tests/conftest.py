import compileall
import os
import signal
from unittest.mock import patch

import pytest
from hypothesis import HealthCheck, settings

from gridproof.running import sandbox
from tests.collection import ROOT
from tests.command_server import fixed_seed

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, max_examples=60, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")
collect_ignore = ["races", "solutions", "stored"]
# A shell starts a background job with SIGINT ignored, and the tests of Ctrl-C would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_configure(config):
    # With PYTHONDONTWRITEBYTECODE set, each of the hundreds of commands that the tests run would compile these anew.
    is_worker = hasattr(config, "workerinput")
    if not is_worker:
        for package in ("csp", "fast", "gridproof"):
            compileall.compile_dir(ROOT / package, quiet=2)
    # On one core a command starts one worker. More would only compete with the other tests.
    if is_worker and hasattr(os, "sched_setaffinity"):
        cores = sorted(os.sched_getaffinity(0))
        number = int(config.workerinput["workerid"].removeprefix("gw"))
        os.sched_setaffinity(0, {cores[number % len(cores)]})


@pytest.fixture(scope="session", autouse=True)
def own_cache(tmp_path_factory):
    """The tests share builds with each other, and leave the user's cache alone."""
    with patch.dict(os.environ, XDG_CACHE_HOME=str(tmp_path_factory.mktemp("cache"))):
        yield


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(ROOT))


@pytest.fixture(autouse=True)
def seeded(monkeypatch):
    monkeypatch.setattr("gridproof.search.verify.random_seed", fixed_seed)


@pytest.fixture
def no_sandbox():
    """For a program that tells the test what it did through a file of the test's."""
    with sandbox.wanted(False):
        yield


@pytest.fixture
def write(tmp_path):
    def written(name, text):
        (tmp_path / name).write_text(text, "utf-8")
        return tmp_path / name

    return written
