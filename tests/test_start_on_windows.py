"""Windows has no `exec`, so there the launcher stays beside the command."""

import subprocess
import sys
from pathlib import Path

import pytest

from support.web import PATIENCE

pytestmark = pytest.mark.skipif(sys.platform != "win32", reason="Elsewhere it uses exec.")
LAUNCHER = "import sys, tether; sys.exit(tether.call_on_windows(sys.argv[1:]))"


def launched(code):
    command = [sys.executable, "-c", LAUNCHER, sys.executable, "-c", code]
    scripts = Path(__file__).parent.parent / "scripts"
    return subprocess.Popen(command, cwd=scripts, stdout=subprocess.PIPE, text=True)


def test_the_command_ends_with_a_killed_launcher():
    code = f"import time; print('up', flush=True); time.sleep({PATIENCE}); print('still up')"
    with launched(code) as launcher:
        assert launcher.stdout.readline() == "up\n"
        launcher.kill()
        assert launcher.stdout.read() == ""


def test_the_launcher_gives_the_commands_status():
    with launched("raise SystemExit(7)") as launcher:
        assert launcher.wait() == 7
