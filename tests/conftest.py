import importlib
import os
import runpy
import signal
from pathlib import Path
from types import SimpleNamespace

import pytest
from local_discord import LocalDiscord

pytest_plugins = ["bot_fixtures"]

LUCK = Path(__file__).parent / "luck"
runpy.run_path(LUCK / "sitecustomize.py")
os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, (str(LUCK), os.environ.get("PYTHONPATH"))))
os.environ.pop("FRACAS_DISCORD_TOKEN", None)  # no test may start a real bot
os.environ["FRACAS_WAIT_FOR_FAST"] = "1"  # or the engine that plays would depend on what was compiled before
# A shell ignores Ctrl-C in what it runs with &, and so would the programs that tests stop that way.
signal.signal(signal.SIGINT, signal.default_int_handler)
importlib.import_module("programs")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test ever touches the user's own fights."""
    monkeypatch.setenv("FRACAS_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture
def clock(monkeypatch):
    """Starts on Monday 5 January 2026 at 09:00 UTC, and moves when a test adds to `now`."""
    fake = SimpleNamespace(now=1_767_603_600)
    monkeypatch.setattr("fracas.model.clock.now", lambda: fake.now)
    return fake


@pytest.fixture
def discord():
    with LocalDiscord() as server:
        yield server
