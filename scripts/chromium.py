"""Finds a Chromium or Chrome for the browser tests. As a script, it installs one if need be."""

import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from playwright.sync_api import Browser, Playwright, sync_playwright

SETTING = "KAMPFRUNDE_CHROMIUM"
ADVICE = (
    "The browser tests need Chromium or Chrome. Install one (on Debian: apt-get install chromium), "
    f"run `python -m playwright install chromium`, or set {SETTING} to the program's path."
)
# The headless shell builds no windows, so the tests take a third less time with it.
COMMANDS = (
    *("chromium-headless-shell", "chromium", "chromium-browser"),
    *("google-chrome", "google-chrome-stable", "chrome"),
)
OFFLINE_FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
]


def usual_places() -> list[Path]:
    mac = [
        Path(folder, f"{name}.app", "Contents", "MacOS", name)
        for folder in ("/Applications", os.path.expanduser("~/Applications"))
        for name in ("Chromium", "Google Chrome")
    ]
    windows = [
        Path(os.environ[folder], name, "Application", "chrome.exe")
        for folder in ("PROGRAMFILES", "PROGRAMFILES(X86)", "LOCALAPPDATA")
        if folder in os.environ
        for name in ("Chromium", "Google/Chrome")
    ]
    return mac + windows


def find(playwright: Playwright) -> str | None:
    """A setting that leads nowhere is a LookupError, not a reason to take another browser."""
    if chosen := os.environ.get(SETTING):
        if found := shutil.which(chosen):
            return found
        raise LookupError(f"{SETTING} is {chosen}, which is not a program")
    candidates = (*COMMANDS, *map(str, usual_places()), playwright.chromium.executable_path)
    return next(filter(None, map(shutil.which, candidates)), None)


@contextmanager
def launched() -> Iterator[Browser]:
    """A LookupError says why there is none."""
    with ExitStack() as stack:
        try:
            playwright = stack.enter_context(sync_playwright())
            program = find(playwright)
            browser = program and playwright.chromium.launch(
                executable_path=program, args=OFFLINE_FLAGS
            )
        except Exception as error:  # A bare one, if Playwright's driver lacks a system library.
            raise LookupError(f"No browser starts ({error}). {ADVICE}") from None
        if not browser:
            raise LookupError(ADVICE)
        yield stack.enter_context(browser)


def obstacle() -> str | None:
    try:
        with launched():
            return None
    except LookupError as error:
        return str(error)


def main() -> str | None:
    if (found := obstacle()) != ADVICE:
        return found
    print("No Chromium or Chrome was found. Installing Playwright's.", file=sys.stderr)
    subprocess.call([sys.executable, "-m", "playwright", "install", "chromium"])
    return obstacle()


if __name__ == "__main__":
    sys.exit(main())
