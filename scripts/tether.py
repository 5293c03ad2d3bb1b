"""Runs a command that ends, with all that it has started, as soon as its caller does.

As a script, this is the process between the two. Its input ends with the caller, even a killed one.
"""

import ctypes
import os
import signal
import subprocess
import sys
import threading
from collections.abc import Sequence
from typing import Any

# From winnt.h.
_EXTENDED_LIMITS = 9  # JOBOBJECT_EXTENDED_LIMIT_INFORMATION, whose fifth word holds the flags
_KILL_ON_JOB_CLOSE, _SILENT_BREAKAWAY_OK = 0x2000, 0x1000
_QUOTA_AND_END = 0x0101  # PROCESS_SET_QUOTA | PROCESS_TERMINATE


def start(command: Sequence[str], idle: bool = False, **options: Any) -> subprocess.Popen[bytes]:
    """The command runs while the result's `stdin` is open. `idle` gives it the lowest priority."""
    if sys.platform == "win32":
        priority = subprocess.IDLE_PRIORITY_CLASS if idle else 0
        options["creationflags"] = subprocess.CREATE_NEW_PROCESS_GROUP | priority
    else:
        options["process_group"] = 0  # A new session would get its own share of the processor.
    between = [sys.executable, "-I", "-S", __file__, "idle" if idle else "normal"]
    return subprocess.Popen([*between, *command], stdin=subprocess.PIPE, **options)


def call_on_windows(command: Sequence[str], **options: Any) -> int:
    """Stands in for `exec`: the command shares the console, and ends if the caller is killed.

    What the command starts, such as the browser, is left alone.
    """
    assert sys.platform == "win32"
    # These reach the command too, which must get the time to close its campaign.
    for each in (signal.SIGINT, signal.SIGBREAK):
        signal.signal(each, lambda *_: None)
    kernel = ctypes.windll.kernel32
    job = kernel.CreateJobObjectW(None, None)  # Windows closes it when this process ends.
    limits = (ctypes.c_uint32 * (36 if sys.maxsize > 2**32 else 28))()
    limits[4] = _KILL_ON_JOB_CLOSE | _SILENT_BREAKAWAY_OK
    kernel.SetInformationJobObject(job, _EXTENDED_LIMITS, limits, ctypes.sizeof(limits))
    with subprocess.Popen(command, **options) as child:
        kernel.AssignProcessToJobObject(job, kernel.OpenProcess(_QUOTA_AND_END, False, child.pid))
        return child.wait()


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
