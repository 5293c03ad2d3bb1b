"""A small command starts quickly because of what it does not import."""

import ast
import subprocess
import sys
from pathlib import Path

import pytest

import kampfrunde

PROGRAM = """
import sys
from kampfrunde.cli.main import run
assert run(sys.argv[1:]) == 0
print(*sys.modules, file=sys.stderr)
"""
SLOW = ["fastapi", "uvicorn", "jinja2", "PIL", "chardet", "multiprocessing"]
SLOW += [f"kampfrunde.{each}" for each in ("ennya", "trauma", "formats", "campaign", "core.model")]


@pytest.mark.parametrize(
    ("arguments", "also_unneeded"), [("roll 2W6 --lang de", ["rich", "babel"]), ("--help", [])]
)
def test_a_small_command_imports_no_game_and_no_server(arguments, also_unneeded):
    command = [sys.executable, "-c", PROGRAM, *arguments.split()]
    imported = subprocess.run(command, capture_output=True, check=True).stderr.decode().split()
    assert "typer" in imported
    assert set(imported).intersection(SLOW + also_unneeded) == set()


def test_help_reads_one_catalogue(command, monkeypatch):
    monkeypatch.delattr("kampfrunde.wording.words.catalogue")
    status, out, _ = command("--help", "--lang", "de")
    assert (status, "Zeigt, was eine Änderung bewirkt" in out) == (0, True)


def test_a_type_checker_sees_the_same_public_names_as_a_program():
    source = ast.parse(Path(kampfrunde.__file__).read_text(encoding="utf-8"))
    for_checkers = next(each for each in source.body if isinstance(each, ast.If))
    seen, imported = {}, {}
    exec(ast.unparse(for_checkers.body), {}, seen)
    exec("from kampfrunde import *", {}, imported)
    assert seen == imported
    assert set(seen) <= set(dir(kampfrunde))
    assert not hasattr(kampfrunde, "misspelt")
