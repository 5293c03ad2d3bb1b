import re
from pathlib import Path

import pytest

import kampfrunde
from kampfrunde.cli.main import run

ROOT = Path(__file__).parent.parent


def test_the_python_example_plays_a_whole_fight(capsys):
    (example,) = re.findall(
        r"```python\n(.*?)```", (ROOT / "README.md").read_text("utf-8"), re.DOTALL
    )
    exec(example, {})
    lines = capsys.readouterr().out.splitlines()
    assert lines[0] == "Jorin (Foil): what now?"
    assert lines[2] == "Jorin attacks Orc 2 (Foil, aiming: head)."
    assert lines[3].startswith("W20: 7 against")
    assert lines[-2].startswith(f"Victory for {lines[-1]} in round")


def test_the_manual_describes_every_public_name():
    page = (ROOT / "docs" / "python-api.md").read_text("utf-8")
    members = [name for name in vars(kampfrunde.Fight) if not name.startswith("_")]
    assert [
        name for name in kampfrunde.__all__ + members if not re.search(rf"\b{name}\b", page)
    ] == []


@pytest.mark.parametrize(("game", "kind"), [("Ennya", "critical-table"), ("TRAUMA", "tables")])
def test_the_effects_on_the_import_page_are_read(game, kind, tmp_path, capsys):
    page = (ROOT / "docs" / "import.md").read_text("utf-8")
    rows = re.findall(rf"(?m)^\| Effekte(?:, Bei Treffer| in {game}) \|(.*)", page)
    cells = re.findall(r"`(.*?)`", "".join(rows))
    lines = [f"{number};Text;{cell}" for number, cell in enumerate(cells, 1)]
    file = tmp_path / "table.csv"
    file.write_text(
        "\n".join(["W100;Text;Effekte", *lines, f"{len(cells) + 1}-100;Rest;"]), "utf-8"
    )
    assert run(["check", str(file), "--as", f"{game.lower()}-{kind}", "--json"]) == 0
    assert len(rows) == 2
    assert capsys.readouterr().out.count('"kind"') == len(cells)


def anchors_of(page):
    """As GitHub makes them from the headings."""
    headings = re.findall(r"^#+ (.*)$", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings}


def links():
    for page in [*ROOT.glob("*.md"), *(ROOT / "docs").glob("*.md")]:
        for path, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)", page.read_text("utf-8")):
            yield page, (page.parent / path).resolve() if path else page, anchor


def test_links_between_pages_lead_somewhere():
    for page, target, anchor in links():
        assert target.exists(), (page.name, target)
        assert not anchor or anchor in anchors_of(target), (page.name, target.name, anchor)


def test_every_page_and_picture_is_linked():
    files = [ROOT / "CHANGELOG.md", *ROOT.glob("docs/*.md"), *ROOT.glob("docs/pictures/*.webp")]
    linked = {target for page, target, _ in links() if target != page}
    assert {each.resolve() for each in files} - linked == set()
