"""Columns that are assigned by hand, and headers that suit another kind."""

import pytest

from kampfrunde.core.base.errors import InputError
from support.imports import entries, imported, problems

AXE = [{"name": "Axt", "ak": 4, "pk": "B", "damage": "1W8"}]


def test_unknown_headers():
    content = "Waffe;Tempo;PK;Wucht\nAxt;4;B;1W8"
    assert len(problems(imported(content))) == 2
    assert entries(content, assigned={1: "ak", 3: "damage", 9: "ha"}) == AXE


@pytest.mark.parametrize("header", ["", "Meine Liste\n", "Ding;Tempo;Klasse;Wucht\n"])
def test_no_known_header_at_all(header):
    content = header + "Axt;4;B;1W8"
    (problem,) = problems(imported(content))
    assert problem.startswith("no header was found")
    assert entries(content, assigned={1: "ak", 2: "pk", 3: "damage"}) == AXE


def test_an_assignment_outranks_a_header():
    content = "Waffe;AK;PK;Schaden;Neu;HA\nAxt;4;B;1W4;1W8;kaputt"
    assert entries(content, assigned={4: "damage", 5: ""}) == AXE
    (problem,) = problems(imported(content, assigned={3: "damage", 4: "damage"}))
    assert "means the same as the column 'Schaden'" in problem


def test_a_header_becomes_the_name_of_a_skill():
    (ada,) = entries("Name;LP;Reiten\nAda;9;W8", "ennya characters", assigned={2: "skills.Reiten"})
    assert ada["skills"] == {"Reiten": "W8"}


@pytest.mark.parametrize("meaning", ["rs", "ak.x", ".x"])
def test_a_meaning_that_the_kind_lacks(meaning):
    with pytest.raises(InputError):
        imported("Waffe;Tempo\nAxt;4", assigned={1: meaning})


@pytest.mark.parametrize(
    ("content", "kind", "better"),
    [
        ("Rüstung;RS;HA\nFell;1;3", "weapons", ["armours"]),
        ("Schild;PK;HA\nBrett;A;3", "weapons", ["shields"]),
        ("Name;AK;PK;Schaden\nAxt;4;B;1W8", "shields", ["weapons"]),
        ("Name;LP;Stufe\nOrk;9;W8", "weapons", ["characters", "opponents"]),
        ("1-50;a\n51-00;b", "weapons", ["tables", "critical_table", "fumble_table"]),
        ("Waffe;AK;PK;Schaden\nAxt;4;B;1W8", "fumble_table", ["weapons"]),
        ("Name;LP\nOrk;9", "opponents", []),
        ("Name;AK;PK;Wucht\nAxt;4;B;1W8", "weapons", []),
    ],
)
def test_another_kind_is_suggested(content, kind, better):
    assert imported(content, f"ennya {kind}").better_kinds == better


def test_the_preview_shows_an_unknown_word_whole():
    result = imported("Name;LP;Taktik\nOrk;9;wild, feige", "ennya opponents")
    assert result.preview == [(2, ["Ork", "9", "wild, feige"])]
