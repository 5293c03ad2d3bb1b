"""Runs a command that ends, with all that it has started, as soon as its caller does.

As a script, this is the process between the two. Its input ends with the caller, even a killed one.
"""

import os
import signal
import subprocess
import sys
import threading
from collections.abc import Sequence
from typing import Any


def start(command: Sequence[str], idle: bool = False, **options: Any) -> subprocess.Popen[bytes]:
    """The command runs while the result's `stdin` is open. `idle` gives it the lowest priority."""
    if sys.platform == "win32":
        priority = subprocess.IDLE_PRIORITY_CLASS if idle else 0
        options["creationflags"] = subprocess.CREATE_NEW_PROCESS_GROUP | priority
    else:
        options["process_group"] = 0  # A new session would get its own share of the processor.
    between = [sys.executable, "-I", "-S", __file__, "idle" if idle else "normal"]
    return subprocess.Popen([*between, *command], stdin=subprocess.PIPE, **options)


def _end_all_with_the_caller() -> None:
    os.read(sys.stdin.fileno(), 1)
    if sys.platform == "win32":
        subprocess.call(["taskkill", "/F", "/T", "/PID", str(os.getpid())])
    else:
        os.killpg(os.getpid(), signal.SIGKILL)


def main(priority: str, *command: str) -> int:
    if priority == "idle" and sys.platform != "win32":
        os.nice(19)
    child = subprocess.Popen(command, stdin=subprocess.DEVNULL)
    threading.Thread(target=_end_all_with_the_caller, daemon=True).start()
    return child.wait()


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
