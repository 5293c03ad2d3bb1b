"""A field that no `spellings.toml` lists is imported and exported under its label."""

from dataclasses import replace

from brawl.records import BrawlEntry
from brawl.system import BRAWL
from kampfrunde.formats.spreadsheets.exporting import export_csv
from kampfrunde.formats.spreadsheets.importing import read_import
from kampfrunde.wording.catalogues import catalogue


def test_the_label_heads_the_column(monkeypatch):
    monkeypatch.setitem(catalogue("de"), "field.guard", "Deckung")
    monkeypatch.setitem(catalogue("en"), "field.guard", "Guard value")
    system = replace(BRAWL)  # Column names are cached for each system.
    exported = export_csv(system, "characters", [BrawlEntry(name="Ada", life=9, guard=5)], "de")
    assert exported.decode("utf-8-sig").split() == ["Name;LP;Deckung", "Ada;9;5"]
    imported = read_import(b"Name;Life;Guard value\nAda;9;5", system, "characters")
    assert imported.entries == [{"name": "Ada", "life": 9, "guard": 5}]
