"""The ways in which users install the project, each outside the checkout."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.packaging

ROOT = Path(__file__).parent.parent
CLEAN = {
    name: value
    for name, value in os.environ.items()
    if name not in ("PYTHONPATH", "KAMPFRUNDE_COMPILE")
} | {"PIP_COMPILE": "false"}  # Bytecode for every dependency would take longer than the rest.
PLAY_EXAMPLES = """
from kampfrunde.cli.main import run
from kampfrunde.formats.encounters import examples
for name in examples().spellings():
    for seed, language in enumerate(["de", "en", "en"]):
        assert run(["play", name, "--auto", "--seed", str(seed), "--json", "--lang", language]) == 0
"""
WHERE = "import kampfrunde.core.chance as module; print(module.__file__)"


def output(*command, cwd, **environment):
    finished = subprocess.run(
        [str(part) for part in command], cwd=cwd, env=CLEAN | environment, capture_output=True
    )
    assert finished.returncode == 0, finished.stderr.decode(errors="replace")
    return finished.stdout.decode()


@pytest.fixture
def checkout(tmp_path):
    """A repository with what a clone would have, and nothing that git ignores."""
    copy = tmp_path / "checkout"
    shutil.copytree(ROOT / "src", copy / "src")
    for name in ("pyproject.toml", "setup.py", "README.md", ".gitignore"):
        shutil.copy(ROOT / name, copy)
    identity = "-c", "user.name=Test", "-c", "user.email=test@example.org"
    for step in (["init"], ["add", "."], [*identity, "commit", "-m", "Test"], ["clean", "-fdX"]):
        output("git", *step, cwd=copy)
    return copy


def install_and_play(requirement, folder):
    output(sys.executable, "-m", "venv", "--without-pip", folder / "venv", cwd=folder)
    programs = folder / "venv" / ("Scripts" if os.name == "nt" else "bin")
    pip = sys.executable, "-m", "pip", "--python", shutil.which("python", path=programs)
    output(*pip, "install", "-c", ROOT / "constraints.txt", requirement, cwd=folder)
    for example in ("ennya-orks", "trauma-hinterhalt"):
        log = output(programs / "kampfrunde", "play", example, "--auto", "--json", cwd=folder)
        assert json.loads(log.splitlines()[-1])["rounds"] > 0
    return output(programs / "python", "-c", WHERE, cwd=folder).strip()


def test_a_wheel_built_from_a_git_url_without_a_c_compiler_plays_interpreted(checkout, tmp_path):
    """Installing from a URL is building this wheel and installing it, so one build tests both."""
    build = sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", tmp_path
    output(*build, f"git+{checkout.as_uri()}", cwd=tmp_path, CC=str(tmp_path / "no-such-compiler"))
    (wheel,) = tmp_path.glob("*.whl")
    module = install_and_play(wheel, tmp_path)
    assert Path(module).is_relative_to(tmp_path / "venv")
    assert module.endswith(".py") or os.name == "nt"  # Windows pays no heed to CC.


def test_the_installed_build_and_the_interpreted_source_play_alike(tmp_path):
    source = {"PYTHONPATH": str(ROOT / "src"), "PYTHONUTF8": "1"}
    if os.environ.get("KAMPFRUNDE_COMPILE") == "always":
        assert not output(sys.executable, "-c", WHERE, cwd=tmp_path).strip().endswith(".py")
    assert output(sys.executable, "-c", WHERE, cwd=tmp_path, **source).strip().endswith(".py")
    installed = output(sys.executable, "-c", PLAY_EXAMPLES, cwd=tmp_path, PYTHONUTF8="1")
    assert installed.count('"kind": "ended"') >= 18
    assert installed == output(sys.executable, "-c", PLAY_EXAMPLES, cwd=tmp_path, **source)
