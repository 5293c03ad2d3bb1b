"""A group's own tables: any name, any dice and any ranges."""

import json

import pytest

from kampfrunde.core.schema.roll_tables import OPEN_END
from kampfrunde.formats.spreadsheets.importing import TableChoices
from support.imports import entries, imported, notes, problems, xlsx

KIND = "trauma tables"
ZONES = [(2, 4, "Bein"), (5, 10, "Rumpf"), (11, 12, "Kopf")]
FOUNDRY = [{"range": [first, last], "text": text} for first, last, text in ZONES]


def tables(content, **options):
    return [
        (each["name"], each.get("dice"), [(*row["range"], row["text"]) for row in each["rows"]])
        for each in entries(content, KIND, **options)
    ]


@pytest.mark.parametrize(
    "content",
    [
        "Zonen\n2W6\tTrefferzone\n2-4\tBein\n5-10\tRumpf\n11-12\tKopf",
        "Zonen (2W6)\nWurf;Zone\n2-4;Bein\n5-10;Rumpf\n11-12;Kopf",
        "Zonen\n2W6 Zone\n2–4 Bein\n5–10 Rumpf\n11–12 Kopf",
        "Zonen\n2-4 Bein\n5-10 Rumpf\n11-12 Kopf",
        "## Zonen\nVon vorn\n\n| 2d6 | Location |\n|-|-|\n|2-4|Bein|\n|5-10|Rumpf|\n|11-12|Kopf|",
        "== Zonen ==\n^ 2W6 ^ Zone ^\n| bis 4 | Bein |\n| 5-10 | Rumpf |\n| 11-12 | Kopf |",
        "Tabelle;Würfel der Tabelle;von;bis;Text\nZonen;2W6;2;4;Bein\n;;5;10;Rumpf\n;;11;12;Kopf",
        json.dumps({"name": "Zonen", "formula": "2d6", "results": FOUNDRY}),
        xlsx({"Zonen": [["von", "bis", "Zone"], *ZONES], "Leer": []}),
    ],
)
def test_every_format_gives_name_dice_and_rows(content):
    assert tables(content) == [("Zonen", "2W6", ZONES)]


@pytest.mark.parametrize("last", ["15+", "15 +", "ab 15", "15 oder mehr", "> 14", "≥15"])
def test_an_open_range_stays_open(last):
    content = f"Kopf\nSchaden;Wunde\nbis 14;Beule\n{last};Bruch"
    assert tables(content) == [("Kopf", None, [(1, 14, "Beule"), (15, OPEN_END, "Bruch")])]
    assert imported(content, KIND).preview[-1] == (4, ["15+", "Bruch"])


def test_an_open_range_is_shown_open_while_another_row_is_faulty():
    found = imported("Schaden;Wunde;Effekte\nbis 4;a;tot\n5-11;b;Blutnug\n12+;c;tot", KIND)
    assert [each.row for each in found.problems] == [3]
    assert [cells[0] for _, cells in found.preview] == ["bis 4", "5-11", "12+"]


@pytest.mark.parametrize(
    ("content", "choices", "dice"),
    [
        ("1-6 a\n7-12 b", TableChoices(), "1W12"),
        ("1-6 a\n7-12 b", TableChoices(looked_up=True), None),
        ("1-6 a\n7-12 b", TableChoices(dice=""), None),
        ("1-6 a\n7-12 b", TableChoices(dice="d6 + 2"), "1W6+2"),
        ("1-6 a\n7-13 b", TableChoices(), None),
        ("Schaden;Wunde\n1-6;a\n7-12;b", TableChoices(), None),
        ("Schaden Wunde\n1-6 a\n7-12 b", TableChoices(), None),
        ("Schaden + 1W6;Wunde\n2-6;a\n7+;b", TableChoices(), "1W6"),
    ],
)
def test_the_dice(content, choices, dice):
    assert tables(content, table=choices)[0][:2] == ("Neue Tabelle", dice)


def test_foundrys_1d101_is_a_w100_unless_the_gm_says_otherwise():
    rows = [{"range": [1, 99], "text": "a"}, {"range": [100, 100], "text": "b"}]
    content = json.dumps({"name": "Funde", "formula": "1d101", "results": rows})
    assert tables(content)[0][1] == "1W100"
    assert "1W101" in str(notes(imported(content, KIND)))
    assert tables(content, table=TableChoices(dice="1W101"))[0][1] == "1W101"


@pytest.mark.parametrize(
    ("content", "ranges"),
    [
        ("W10;Text\n1-9;a\n0;b", [(1, 9), (10, 10)]),
        ("W10;Text\n1-7;a\n8-0;b", [(1, 7), (8, 10)]),
        ("W100;Text\n01-50;a\n51-00;b", [(1, 50), (51, 100)]),
        ("W100;Text\n00-49;a\n50-99;b", [(1, 50), (51, 100)]),
        ("Schaden;Text\n0;a\n1-9;b", [(0, 0), (1, 9)]),
    ],
)
def test_a_zero(content, ranges):
    assert [row[:2] for row in tables(content)[0][2]] == ranges


@pytest.mark.parametrize(
    "content",
    [
        "Kopf\nSchaden;Wunde\n1-4;Beule\n5+;Bruch\n\nArm (+ 1W6)\nSchaden;Wunde\n1+;Kratzer",
        "Kopf\n1-4 Beule\n5+ Bruch\nArm (1W6)\n1+ Kratzer",
        "Kopf\nSchaden Wunde\n1-4 Beule\n5+ Bruch\nArm (1W6)\nSchaden Wunde\n1+ Kratzer",
        "# Kopf\n|Schaden|Wunde|\n|-|-|\n|1-4|Beule|\n|5+|Bruch|\n\n"
        "# Arm, 1W6\n|Schaden|Wunde|\n|-|-|\n|1+|Kratzer|",
    ],
)
def test_a_heading_begins_the_next_table(content):
    assert tables(content) == [
        ("Kopf", None, [(1, 4, "Beule"), (5, OPEN_END, "Bruch")]),
        ("Arm", "1W6", [(1, OPEN_END, "Kratzer")]),
    ]


def test_a_subheading_does_not():
    content = "Kopf\nSchaden;Wunde\n1-4;Beule\nSchwere Wunden\n5+;Bruch"
    assert [name for name, _, _ in tables(content, table=TableChoices("Haupt"))] == ["Haupt"]


@pytest.mark.parametrize(
    ("content", "choices", "problem"),
    [
        ("1-4;a\n7+;b", None, "Row 2, column 'Roll': no row covers 5-6"),
        ("1-4;a\n4+;b", None, "row 1 covers 4 too"),
        ("1+;a\n5-9;b", None, "row 1 covers 5-9 too"),
        ("1-4;a\n9-5;b", None, "9 to 5"),
        ("Wurf;Text;Effekte\n1;a;Schadn 1W6\n2;b;tot", None, "'Schadn 1W6'"),
        ("Wurf;Text;Effekte\n1;a;Aussetzen 2", None, "'Aussetzen 2'"),
        ("1-4;a\n5+;b", TableChoices(dice="1W"), "1W"),
        ("1-4;a\n5+;b", TableChoices(name="x" * 101), "100"),
        ("Tabelle;Wurf;Text\nA;1;a\nB;1;b\nA;2;c", None, "'A' is in row 2 already"),
        ("".join(f"{n};a\n" for n in range(1, 1002)), None, "1000"),
    ],
    ids=range(10),
)
def test_what_is_refused(content, choices, problem):
    result = imported(content, KIND, table=choices)
    assert problem.lower() in " ".join(problems(result)).lower()
    assert result.entries == []


def test_a_gap_can_be_mended_or_corrected():
    content = "1-4;a\n7+;b"
    assert [row[:2] for row in tables(content, mend=True)[0][2]] == [(1, 4), (5, 6), (7, OPEN_END)]
    assert tables(content, corrections={2: ["5+", "b"]})[0][2][1] == (5, OPEN_END, "b")


def test_dice_that_roll_beyond_the_rows_are_noted():
    assert "the nearest row" in notes(imported("W20;Zone\n1-9;a\n10-12;b", KIND))[0]
