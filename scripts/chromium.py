"""Finds a Chromium or Chrome for the browser tests. As a script, it installs one if need be."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import Playwright, sync_playwright

SETTING = "KAMPFRUNDE_CHROMIUM"
ADVICE = (
    "The browser tests need Chromium or Chrome. Install one (on Debian: apt-get install chromium), "
    f"run `python -m playwright install chromium`, or set {SETTING} to the program's path."
)
COMMANDS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")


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
        raise LookupError(f"{SETTING} is {chosen}, which is not a program. {ADVICE}")
    candidates = (*COMMANDS, *map(str, usual_places()), playwright.chromium.executable_path)
    return next(filter(None, map(shutil.which, candidates)), None)


def main() -> str | None:
    with sync_playwright() as playwright:
        try:
            if find(playwright):
                return None
        except LookupError as error:
            return str(error)
    print("No Chromium or Chrome was found. Installing Playwright's.", file=sys.stderr)
    failed = subprocess.call([sys.executable, "-m", "playwright", "install", "chromium"])
    return ADVICE if failed else None


if __name__ == "__main__":
    sys.exit(main())
