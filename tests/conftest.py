import gc
import io
import signal
from pathlib import Path

import pytest
from hypothesis import settings

from kampfrunde.campaign.campaign import Campaign
from kampfrunde.cli.main import run

settings.register_profile("repeatable", deadline=None, derandomize=True)
settings.load_profile("repeatable")

# A run in the background or under nohup ignores these, and so would the programs that tests end.
signal.signal(signal.SIGINT, signal.default_int_handler)
if hasattr(signal, "SIGHUP"):
    signal.signal(signal.SIGHUP, signal.SIG_DFL)

RULES = {"core", "ennya", "trauma", "history", "test_conformance.py", "test_tactics.py"}
RULES |= {"test_agreement.py", "test_ennya_odds.py", "test_trauma_odds.py"}


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """The slowest go first, so that no worker is left alone with one at the end."""
    items.sort(key=lambda item: not item.get_closest_marker("packaging"))
    for item in items:
        if RULES.intersection(item.path.relative_to(Path(__file__).parent).parts):
            item.add_marker("rules")


def pytest_collection_finish():
    """The collector would spend a seventh of the time going through the tests and their imports."""
    gc.freeze()
    gc.set_threshold(10_000, 10, 20)


@pytest.fixture(autouse=True)
def _english_locale(monkeypatch):
    monkeypatch.setenv("LANGUAGE", "en")


@pytest.fixture
def campaign(tmp_path):
    with Campaign(tmp_path / "campaign.sqlite3", durable=False) as campaign:
        yield campaign


@pytest.fixture
def command(capsys, monkeypatch):
    """Runs `kampfrunde`, and gives its exit status, standard output and standard error."""

    def run_command(*arguments, typed=()):
        monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{line}\n" for line in typed)))
        status = run([str(argument) for argument in arguments])
        return status, *capsys.readouterr()

    return run_command
