"""The ways in which users install the project, each outside the checkout."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from kampfrunde.systems import SYSTEMS
from support.web import body, running_server

pytestmark = pytest.mark.packaging

ROOT = Path(__file__).parent.parent
PACKAGE = ROOT / "src" / "kampfrunde"
LEFTOVERS = ("__pycache__", "*.egg-info")
WORKSHOP = ("party", "library", "builder", "import", "scenes", "evening")
CLEAN = {
    name: value
    for name, value in os.environ.items()
    if name not in ("PYTHONPATH", "KAMPFRUNDE_COMPILE")
} | {"PIP_COMPILE": "false"}  # Bytecode for every dependency would take longer than the rest.
PLAY_EXAMPLES = """
from kampfrunde.cli.main import run
from kampfrunde.formats.encounter.reading import example_with_picture, examples
for name in ("ennya-schlucht", "trauma-lagerhalle"):
    assert "[map.image]" in example_with_picture(name)
for name in examples().spellings():
    for seed, language in enumerate(["de", "en", "en"]):
        assert run(["play", name, "--auto", "--seed", str(seed), "--json", "--lang", language]) == 0
"""
WHERE = "import kampfrunde.core.dice.rng as module; print(module.__file__)"


def output(*command, cwd, **environment):
    finished = subprocess.run(
        [str(part) for part in command], cwd=cwd, env=CLEAN | environment, capture_output=True
    )
    assert finished.returncode == 0, finished.stderr.decode(errors="replace")
    return finished.stdout.decode()


@pytest.fixture
def source(tmp_path):
    """The URL of a repository with what a clone would have; without git, a plain folder."""
    copy = tmp_path / "checkout"
    shutil.copytree(ROOT / "src", copy / "src", ignore=shutil.ignore_patterns(*LEFTOVERS))
    for name in ("pyproject.toml", "setup.py", "README.md", ".gitignore"):
        shutil.copy(ROOT / name, copy)
    if not shutil.which("git"):
        return copy
    identity = "-c", "user.name=Test", "-c", "user.email=test@example.org"
    for step in (["init"], ["add", "."], [*identity, "commit", "-m", "Test"]):
        output("git", *step, cwd=copy)
    return f"git+{copy.as_uri()}"


def install(requirement, folder):
    """Into a new environment, which has only the dependencies that the project declares."""
    output(sys.executable, "-m", "venv", "--without-pip", folder / "venv", cwd=folder)
    programs = folder / "venv" / ("Scripts" if os.name == "nt" else "bin")
    pip = sys.executable, "-m", "pip", "--python", shutil.which("python", path=programs)
    output(*pip, "install", "-c", ROOT / "constraints.txt", requirement, cwd=folder)
    return programs


def files_in(package):
    paths = (path for path in package.rglob("*") if "__pycache__" not in path.parts)
    return {path.relative_to(package) for path in paths if path.is_file()}


def visit_every_page(client):
    names = body(client.get("/api/v1/examples"))
    assert len(names) == len(list((PACKAGE / "examples").glob("*.toml")))
    fights = [body(client.post("/api/v1/fights", json={"example": name}), 201) for name in names]
    pages = ["/", "/campaigns", "/play", "/screen", *(f"/fights/{each['id']}" for each in fights)]
    pages += [f"/{section}/{system.name}" for section in WORKSHOP for system in SYSTEMS]
    scene = body(client.post("/scenes", json={}))
    pages += [f"/scenes/ennya/{scene}", "/import/trauma/hits", "/party/ennya/sheets"]
    pages += ["/library/ennya/weapons", "/library/trauma/characters/new"]
    for fight in fights:
        played = body(client.post(f"/api/v1/fights/{fight['id']}/commands", json={"do": "play"}))
        assert played["fight"]["over"]
    for fight in (fights[0], fights[-1]):  # one of each game
        pages += [f"/fights/{fight['id']}/{page}" for page in ("review", "sheets")]
    assets = set()
    for page in pages:
        german, english = (client.get(f"{page}?lang={each}").text for each in ("de", "en"))
        assert ('<html lang="de"' in german, '<html lang="en"' in english) == (True, True), page
        assert client.get(page).status_code == 200, page
        assets.update(re.findall(r'"(/static/[^"]+)"', german))
    assert "Kämpfer" in client.get(f"/fights/{fights[0]['id']}?lang=de").text
    assert {client.get(asset).status_code for asset in assets} == {200}


def test_a_wheel_from_a_git_url_without_a_c_compiler_serves_the_table(source, tmp_path):
    """Installing from a URL is building this wheel and installing it, so one build tests both."""
    build = sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", tmp_path
    output(*build, source, cwd=tmp_path, CC=str(tmp_path / "no-such-compiler"))
    (wheel,) = tmp_path.glob("*.whl")
    programs = install(wheel, tmp_path)
    module = Path(output(programs / "python", "-c", WHERE, cwd=tmp_path).strip())
    assert module.is_relative_to(tmp_path / "venv")
    assert module.suffix == ".py" or os.name == "nt"  # Windows pays no heed to CC.
    assert files_in(PACKAGE) <= files_in(module.parents[2])
    serve = [programs / "kampfrunde", "serve"]
    with running_server(tmp_path / "data", command=serve, cwd=tmp_path, env=CLEAN) as server:
        visit_every_page(server.client)


def test_the_installed_build_and_the_interpreted_source_play_alike(tmp_path):
    source = {"PYTHONPATH": str(ROOT / "src"), "PYTHONUTF8": "1"}
    if os.environ.get("KAMPFRUNDE_COMPILE") == "always":
        assert not output(sys.executable, "-c", WHERE, cwd=tmp_path).strip().endswith(".py")
    assert output(sys.executable, "-c", WHERE, cwd=tmp_path, **source).strip().endswith(".py")
    installed = output(sys.executable, "-c", PLAY_EXAMPLES, cwd=tmp_path, PYTHONUTF8="1")
    assert installed.count('"kind": "ended"') >= 18
    assert installed == output(sys.executable, "-c", PLAY_EXAMPLES, cwd=tmp_path, **source)
