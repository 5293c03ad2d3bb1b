"""`scripts/start` in a clone whose pip and whose package are stand-ins, so nothing is compiled."""

import os
import re
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from environment import opens_the_table
from locks import locked
from lower_bounds import TESTS, requirements

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="The stand-ins need POSIX.")

ROOT = Path(__file__).parent.parent
# Every process of a build holds the file `building` locked, which shows when the last has ended.
PIP = """
import fcntl, os, shutil, subprocess, sys
from pathlib import Path
step = "build" if "--target" in sys.argv else "libraries"
with open("steps", "a") as steps:
    print(step, file=steps)
if step == "build":
    shutil.copytree(Path(sys.argv[-1], "src"), sys.argv[-2])
if os.environ.get("FAIL") == step:
    sys.exit("It went wrong.")
if os.environ.get("HANG") == step:
    held = open("building", "w")
    fcntl.flock(held, fcntl.LOCK_EX)
    compiler = subprocess.Popen(["sleep", "600"], pass_fds=[held.fileno()])
    Path("priority").write_text(str(os.nice(0)))
    Path("hanging").touch()
    compiler.wait()
"""
PACKAGE = """
import sys
print("compiled" if ".venv" in __file__ else "source", flush=True)
sys.stdin.read()
"""


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


class Clone:
    def __init__(self, root):
        self.root, self.builds = root, root / ".venv" / "compiled"
        shutil.copytree(ROOT / "scripts", root / "scripts")
        for name in ("pyproject.toml", "setup.py", "README.md", "constraints.txt"):
            shutil.copy(ROOT / name, root)
        files = {"pip.py": PIP, ".venv/bin/pip": "", ".venv/pyvenv.cfg": "", "steps": ""}
        files |= {"src/kampfrunde/__init__.py": "", "src/kampfrunde/__main__.py": PACKAGE}
        files[".venv/bin/python"] = f'#!/bin/sh\nexec "{sys.executable}" -S "$@"\n'
        for name, text in files.items():
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            (root / name).write_text(text)
        (root / ".venv/bin/python").chmod(0o755)

    def open(self, *arguments, **settings):
        usual = {"PATH": os.environ["PATH"], "PYTHON": sys.executable, "CC": "true"}
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        command = [self.root / "scripts" / "start", *arguments]
        return subprocess.Popen(command, cwd=self.root, env=usual | settings, text=True, **pipes)

    def run(self, *arguments, **settings):
        with self.open(*arguments, **settings) as command:
            output, errors = command.communicate()
        return command.returncode, output.strip(), errors

    def steps(self):
        return (self.root / "steps").read_text().split()

    def finished_builds(self):
        return [each.parent for each in self.builds.glob("*/kampfrunde")]


@pytest.fixture
def clone(tmp_path):
    return Clone(tmp_path / "mein Kämpfchen")


def test_a_command_installs_the_libraries_once_and_compiles_nothing(clone):
    status, output, errors = clone.run("roll", "W6")
    assert (status, output, "Installing the libraries" in errors) == (0, "source", True)
    assert clone.run("roll", "W6") == (0, "source", "")
    assert clone.steps() == ["libraries"]


def test_the_open_table_compiles_for_later_commands_until_the_source_changes(clone):
    with clone.open() as table:
        assert table.stdout.readline()
        wait_until(clone.finished_builds)
    assert clone.run() == (0, "compiled", "")
    assert clone.run(KAMPFRUNDE_COMPILE="never") == (0, "source", "")
    assert clone.steps() == ["libraries", "build"]
    (clone.root / "src/kampfrunde/__init__.py").write_text("CHANGED = True")
    assert clone.run("roll") == (0, "source", "")


@pytest.mark.parametrize("step", ["libraries", "build"])
@pytest.mark.parametrize("ending", ["SIGINT", "SIGTERM", "SIGKILL"])
def test_nothing_outlives_the_command_and_the_next_start_recovers(clone, step, ending):
    with clone.open(HANG=step) as table:
        wait_until((clone.root / "hanging").exists)
        if step == "build":
            assert table.stdout.readline() == "source\n"
            assert (clone.root / "priority").read_text() in ("19", "20")
        table.send_signal(getattr(signal, ending))
        table.wait()
    with locked(clone.root / "building"):
        assert clone.finished_builds() == []
    assert clone.run("roll")[:2] == (0, "source")
    assert clone.run("roll", KAMPFRUNDE_COMPILE="always")[:2] == (0, "compiled")
    assert not (clone.builds / "work").exists()


def test_a_failed_build_is_repeated_only_on_request(clone):
    with clone.open(FAIL="build"):
        wait_until(lambda: list(clone.builds.glob("*.log")))
    status, output, errors = clone.run()
    assert (status, output) == (0, "source")
    assert ("--compile" in errors, "background" in errors) == (True, False)
    status, output, errors = clone.run("roll", FAIL="build", KAMPFRUNDE_COMPILE="always")
    (log,) = clone.builds.glob("*.log")
    assert (status, output, str(log) in errors) == (1, "", True)
    assert log.read_text() == "It went wrong.\n"
    assert clone.run("--compile")[0] == 0
    assert clone.run() == (0, "compiled", "")


@pytest.mark.skipif(sys.platform == "darwin", reason="There `xcode-select` is asked.")
def test_without_a_compiler_no_build_is_tried(clone):
    status, output, errors = clone.run(CC="no-such-compiler")
    assert (status, output, "background" in errors) == (0, "source", False)


def test_a_failed_install_shows_the_cause_and_is_tried_again(clone):
    status, _, errors = clone.run("roll", FAIL="libraries")
    assert (status, "It went wrong." in errors) == (1, True)
    assert clone.run("roll")[:2] == (0, "source")


def test_only_the_two_newest_builds_are_kept(clone):
    for number in range(3):
        (clone.root / "src/kampfrunde/__init__.py").write_text(str(number))
        assert clone.run("--compile")[0] == 0
    kept = [(each / "kampfrunde/__init__.py").read_text() for each in clone.finished_builds()]
    assert sorted(kept) == ["1", "2"]


def test_only_the_table_runs_long_enough_for_a_build():
    tables = ["", "serve --lan", "--lang de", "--lang=de serve"]
    others = ["roll W6", "--lang de play serve", "serve --help", "--version"]
    assert [each for each in tables + others if opens_the_table(each.split())] == tables


def test_every_dependency_has_a_lower_bound_to_test():
    lowest, _ = requirements()
    assert [each for each in lowest if not re.fullmatch(r"[\w-]+==[0-9.]+", each)] == []
    assert [each for each in TESTS if not (ROOT / "tests" / each).exists()] == []
