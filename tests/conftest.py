import io

import pytest
from hypothesis import settings

from kampfrunde.cli.main import run

settings.register_profile("repeatable", deadline=None, derandomize=True)
settings.load_profile("repeatable")


@pytest.fixture(autouse=True)
def _english_locale(monkeypatch):
    monkeypatch.setenv("LANGUAGE", "en")


@pytest.fixture
def command(capsys, monkeypatch):
    """Runs `kampfrunde`, and gives its exit status, standard output and standard error."""

    def run_command(*arguments, typed=()):
        monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{line}\n" for line in typed)))
        status = run([str(argument) for argument in arguments])
        return status, *capsys.readouterr()

    return run_command
