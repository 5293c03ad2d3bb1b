"""Ennya's reach, range and pace, whose columns release 0.1.0 ignored."""

import pytest

from support.imports import entries, imported, notes

WEAPON = "Waffe;AK;PK;Schaden;Fernkampf"


def test_one_column_gives_a_spears_reach_and_a_bows_range():
    content = f"{WEAPON};Reichweite\nSpeer;4;B;1W8;;2 m\nBogen;5;A;2W6;ja;60"
    spear, bow = entries(content, "ennya weapons")
    assert (spear["reach"], bow["range"]) == (2, 60)


@pytest.mark.parametrize("header", ["Reichweite", "RW", "Range", "Reach", "Länge", "Schussweite"])
@pytest.mark.parametrize("missile", ["", "ja"])
@pytest.mark.parametrize("cell", ["kurz", "2", "30", "0", "4,5", "10/20/40", "90 cm"])
def test_no_such_column_keeps_a_weapon_from_being_imported(header, missile, cell):
    content = f"{WEAPON};{header}\nDing;4;B;1W8;{missile};{cell}"
    (weapon,) = entries(content, "ennya weapons")
    told = any(f"'{header}'" in each for each in notes(imported(content, "ennya weapons")))
    assert told or weapon.keys() & {"reach", "range"}


@pytest.mark.parametrize(("cell", "pace"), [("4", 4), ("4 m", 4), ("flink", None), ("999", None)])
def test_a_pace_is_taken_if_it_can_be_read(cell, pace):
    (wolf,) = entries(f"Name;LP;Schritt\nWolf;18;{cell}", "ennya opponents")
    assert wolf.get("pace") == pace
