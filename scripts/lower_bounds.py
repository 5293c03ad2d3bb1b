"""Runs the tests that touch dependencies at the lower bounds of `pyproject.toml`, interpreted.

Run it with the Python of `.venv`. Its arguments go to pytest in place of the usual tests.
"""

import os
import re
import subprocess
import sys
import tomllib
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv" / "lower-bounds"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
TEST_TOOLS = ("httpx", "hypothesis", "pytest", "pytest-xdist", "zxing-cpp")
TESTS = (
    *("analysis/test_reports.py", "campaign/test_campaigns.py", "campaign/test_fixtures.py"),
    *("cli/test_check.py", "cli/test_commands.py", "formats", "test_wording.py"),
    *("web/http", "web/session/test_guard.py", "web/session/test_win_chance.py"),
    *("web/battlemap/test_uploads.py", "web/library/test_import_page.py"),
    *("web/players/test_phones.py", "web/test_api_v1.py", "web/test_campaigns.py"),
    "web/test_serving.py",
)


def name_of(requirement: str) -> str:
    return re.split(r"[^\w.-]", requirement)[0].lower().replace("_", "-")


def requirements() -> tuple[list[str], list[str]]:
    """The dependencies at their lower bounds, and the usual pins for everything else."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    lowest = [re.sub(r">=([^,;]+)[^;]*", r"==\1", each) for each in project["dependencies"]]
    decided = {*map(name_of, lowest), "pydantic-core"}  # pydantic pins its core exactly.
    usual = (ROOT / "constraints.txt").read_text(encoding="utf-8").splitlines()
    return lowest, [each for each in usual if name_of(each) not in decided]


def main(arguments: list[str]) -> int:
    lowest, others = requirements()
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", VENV], check=True)
    (pins := VENV / "constraints.txt").write_text("\n".join(others), encoding="utf-8")
    pip = [sys.executable, "-m", "pip", "--python", PYTHON, "install", "-q", "--no-compile"]
    if subprocess.call([*pip, "-c", pins, *lowest, *TEST_TOOLS]):
        return 1
    print("The dependencies at their lower bounds:", flush=True)
    usual = ["-n", "auto", "--dist=worksteal", *(f"tests/{each}" for each in TESTS)]
    source = os.environ | {"PYTHONPATH": str(ROOT / "src")}
    command = [PYTHON, "-m", "pytest", "-q", *(arguments or usual)]
    return subprocess.call(command, cwd=ROOT, env=source)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
