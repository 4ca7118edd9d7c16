import compileall
import os
import signal

import pytest
from hypothesis import HealthCheck, settings

from tests.collection import ROOT

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, max_examples=60, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")
collect_ignore = ["solutions", "stored"]
# A shell starts a background job with SIGINT ignored, and the tests of Ctrl-C would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_configure(config):
    # With PYTHONDONTWRITEBYTECODE set, each of the hundreds of commands that the tests run would compile these anew.
    for package in () if hasattr(config, "workerinput") else ("csp", "fast", "gridproof"):
        compileall.compile_dir(ROOT / package, quiet=2)
    # On one core a command starts one worker. More would only compete with the other tests.
    if hasattr(config, "workerinput") and hasattr(os, "sched_setaffinity"):
        cores, number = sorted(os.sched_getaffinity(0)), int(config.workerinput["workerid"].removeprefix("gw"))
        os.sched_setaffinity(0, {cores[number % len(cores)]})


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(ROOT))


@pytest.fixture
def write(tmp_path):
    def written(name, text):
        (tmp_path / name).write_text(text, "utf-8")
        return tmp_path / name

    return written
