"""A fresh clone's first start beside a bare install, and a command's start beside bare imports."""

import os
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
import tomllib
import urllib.request
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
CLONED = ("src", "scripts", "pyproject.toml", "setup.py", "README.md", "constraints.txt")
ROUNDS = 11
# `import pydantic` and `import rich` alone load next to nothing of what a program uses.
IMPORTS = "import typer; from pydantic import BaseModel; from rich.console import Console"
UNSET = ("PYTHONPATH", "PYTHONDONTWRITEBYTECODE", "KAMPFRUNDE_COMPILE", "MYPYC_OPT_LEVEL")
USUAL = {name: value for name, value in os.environ.items() if name not in UNSET}


def seconds_of(*command: str | Path, **settings: str) -> float:
    started = time.perf_counter()
    subprocess.run(command, env=USUAL | settings, check=True, capture_output=True)
    return time.perf_counter() - started


def bare_install(venv: Path) -> float:
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    pip = venv / "bin" / "pip", "install", "-c", ROOT / "constraints.txt"
    made = seconds_of(sys.executable, "-m", "venv", venv)
    return made + seconds_of(*pip, *project["dependencies"])


def first_start(clone: Path) -> float:
    """Until the start page has arrived."""
    clone.mkdir()
    for name in CLONED:
        if (ROOT / name).is_dir():
            shutil.copytree(ROOT / name, clone / name, ignore=shutil.ignore_patterns("__pycache__"))
        else:
            shutil.copy(ROOT / name, clone)
    serve = ["serve", "--no-browser", "--port", "0", "--data", clone / "data"]
    started = time.perf_counter()
    with subprocess.Popen(
        [clone / "scripts" / "start", *serve], env=USUAL, stdout=subprocess.PIPE, text=True
    ) as table:
        try:
            address = next(filter(None, map(re.compile(r"http://\S+").search, table.stdout)))[0]
            opener = urllib.request.build_opener(
                urllib.request.ProxyHandler({}), urllib.request.HTTPCookieProcessor()
            )
            opener.open(address).read()
            return time.perf_counter() - started
        finally:
            table.terminate()


def command_starts(clone: Path) -> None:
    python = clone / ".venv" / "bin" / "python"
    commands = {
        "Typer, BaseModel and Console": (python, "-c", IMPORTS),
        "import typer, pydantic, rich": (python, "-c", "import typer, pydantic, rich"),
        "kampfrunde roll 2W6": (python, "-m", "kampfrunde", "roll", "2W6"),
        "kampfrunde --help": (python, "-m", "kampfrunde", "--help"),
        "scripts/start roll 2W6": (clone / "scripts" / "start", "roll", "2W6"),
    }
    # In turns, so that a busy moment slows all of them.
    rounds = [
        [seconds_of(*command, PYTHONPATH=str(clone / "src")) for command in commands.values()]
        for _ in range(ROUNDS)
    ]
    medians = [statistics.median(each) for each in zip(*rounds, strict=True)]
    for name, seconds in zip(commands, medians, strict=True):
        print(f"{name:30} {seconds * 1000:5.0f} ms  {seconds / medians[0]:.2f} times the first")


def main() -> None:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as name:
        folder = Path(name)
        # One bare install on either side, since the first also fills pip's cache.
        before = bare_install(folder / "before")
        start = first_start(folder / "clone")
        after = bare_install(folder / "after")
        print(f"Bare install: {before:.1f} s before, {after:.1f} s after.")
        ratio = start / min(before, after)
        print(f"First start: {start:.1f} s, {ratio:.2f} times the faster one (at most 1.5).")
        command_starts(folder / "clone")


if __name__ == "__main__":
    main()
