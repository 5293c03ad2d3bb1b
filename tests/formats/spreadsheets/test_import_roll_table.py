import json

import pytest

from kampfrunde.core.base.errors import InputError
from kampfrunde.formats.spreadsheets.importing import read_roll_table
from support.fights import WORDS
from support.imports import entries, imported, notes, problems

FUMBLES = "ennya fumble_table"
FILLER = {"de": "Nichts Besonderes geschieht.", "en": "Nothing special happens."}


def rows(content, **options):
    (table,) = entries(content, FUMBLES, **options)
    return [(*row["range"], row["text"]) for row in table["rows"]]


@pytest.mark.parametrize(
    "content",
    [
        "W100;Text\n01-05;Au\n06-95;Oh\n96-00;Weh",
        "Patzer (W100)\nRoll,Result\n1–5,Au\n6 to 95,Oh\n96 - 100,Weh",
        "Wurf\tPatzer\n1 bis 5\tAu\n6 BIS 95\tOh\n96 bis 00\tWeh",
        "von;bis;Wirkung\n1;5,0;Au\n6;95;Oh\n96;0;Weh",
        "Ergebnis;Beschreibung\n1-5;Au\n6-95;Oh\n96-00;Weh",
        "01-05\tAu\n06-95\tOh\n96-00\tWeh",
        "Patzer\n1;5;Au\n6;95;Oh\n96;00;Weh",
        "01-05 Au\n06-95 Oh\n96-00: Weh",
        "| d% | Text |\n|---|---|\n| 1-5 | Au |\n| 6-95 | Oh |\n| 96-00 | Weh |",
    ],
)
def test_ranges_and_headers(content):
    assert rows(content) == [(1, 5, "Au"), (6, 95, "Oh"), (96, 100, "Weh")]


@pytest.mark.parametrize(
    "date", ["01. Mai", "5-Jan", "01.05.2024", "1/5/24", "2024-05-01", "Jun 14", "45413", "01.05."]
)
@pytest.mark.parametrize("header", ["Wurf;Text\n", ""])
def test_a_range_that_became_a_date(date, header):
    (problem,) = problems(imported(f"{header}{date};Au\n6-00;Oh", FUMBLES))
    place = "row 2, column 'Wurf'" if header else "row 1, column 'Roll'"
    assert problem.startswith(f"{place}: '{date}' is a date")


def test_conditions_and_effects():
    content = (
        "Wurf;Text;Bedingung;Effekt\n1-100;Au;Nahkampf, held;"
        "Aussetzen 2 Runden, Bruch Waffe, Modifikator -1 (4 Runden, Gegner), wound self: 1d4"
    )
    (row,) = entries(content, FUMBLES)[0]["rows"]
    assert row["when"] == ["melee", "held"]
    assert row["effects"] == [
        {"kind": "lose_rounds", "rounds": 2},
        {"kind": "break", "item": "weapon"},
        {"kind": "modifier", "value": -1, "rounds": 4, "who": "opponent"},
        {"kind": "wound_self", "dice": "1W4"},
    ]


@pytest.mark.parametrize(
    ("effect", "cause"), [("Ausetzen", "Aussetzen"), ("Zusatzschaden 1W6", "extra_damage")]
)
def test_effects_that_do_not_fit(effect, cause):
    (problem,) = problems(imported(f"Wurf;Text;Wirkung\n1-100;Au;{effect}", FUMBLES))
    assert problem.startswith("row 2, column 'Wirkung'")
    assert cause in problem


def test_gaps_and_overlaps_are_named_and_mended():
    content = "Wurf;Text\n1-10;a\n8-40;b\n35-45;c\n51-95;d"
    result = imported(content, FUMBLES)
    assert [text.replace(", column 'Wurf'", "") for text in problems(result)] == [
        "row 3: overlap: row 2 covers 8-10 too",
        "row 4: overlap: row 3 covers 35-40 too",
        "row 5: gap: no row covers 46-50, which 1W100 can roll",
        "row 5: gap: no row covers 96-100, which 1W100 can roll",
    ]
    assert WORDS["en"].message(result.fix) == (
        "Fill 46-50, 96-100 with 'Nothing special happens'."
        " Leave 8-10, 35-40 to the row that begins first."
    )
    assert rows(content, mend=True) == [
        *((1, 10, "a"), (11, 40, "b"), (41, 45, "c")),
        *((46, 50, FILLER), (51, 95, "d"), (96, 100, FILLER)),
    ]
    assert imported(content, FUMBLES, mend=True).preview == [
        *((2, ["1–10", "a"]), (3, ["11–40", "b"]), (4, ["41–45", "c"])),
        *(("+", ["46–50", FILLER["de"]]), (5, ["51–95", "d"]), ("+", ["96–100", FILLER["de"]])),
    ]


@pytest.mark.parametrize(
    "content",
    [
        "Wurf;Text\n1-10;\n20-100;b",
        "Wurf;Text\n10-1;a\n11-100;b",
        "Wurf;Text\n1-10;a\n11-101;b",
        "Wurf;Text\n1-40;a\n20-30;b\n41-100;c",
        "W66;Text\n11-36;a\n41-66;b",
        "W200;Text\n1;a\n2-200;b",
    ],
)
def test_no_fix_is_offered_where_it_would_be_a_guess(content):
    result = imported(content, FUMBLES, mend=True)
    assert (result.fix, result.entries, bool(result.problems)) == (None, [], True)


def test_a_smaller_die_is_stretched_on_request():
    content = "Wurf;Text\n1;a\n2-20;b"
    assert "is for 1W20" in problems(imported(content, FUMBLES))[0]
    assert rows(content, mend=True) == [(1, 5, "a"), (6, 100, "b")]
    assert rows("W3;Text\n1;a\n2;b\n3;c", mend=True) == [
        (1, 33, "a"),
        (34, 66, "b"),
        (67, 100, "c"),
    ]


@pytest.mark.parametrize(
    ("content", "die"), [("2d6,Text\n2-7,a\n8-12,b", "2W6"), ("1,a\n2-7,b", "1W7")]
)
def test_a_plain_table_takes_any_die(content, die):
    result = read_roll_table(content.encode())
    assert (result.problems, result.die) == ([], die)


@pytest.mark.parametrize(
    "result",
    [
        {"type": 0, "text": "<p>Sturz: <b>[[/r 1d4]]</b></p><p>Runden &amp; mehr</p>"},
        {"type": "text", "text": "@UUID[Item.x]{Sturz}: [[1d4]] Runden & mehr<script>x</script>"},
        {"type": "text", "name": "Sturz", "description": "<p>[[/r 1d4 # x]]{1d4 Runden} & mehr"},
    ],
)
def test_foundry_of_any_version(result):
    table = {"formula": "", "results": [result | {"range": [1, 100], "weight": 3}]}
    assert rows(json.dumps(table)) == [(1, 100, "Sturz: 1d4 Runden & mehr")]


def test_foundry_text_that_only_looks_like_markup_is_kept():
    table = {"results": [{"range": [1, 100], "text": "LP < 3 <!-- x -->oder <mehr"}]}
    assert rows(json.dumps(table)) == [(1, 100, "LP < 3 oder <mehr")]


def test_foundrys_gaps_and_links_are_told():
    table = {"formula": "1d4", "results": [{"type": 1, "text": "Mehr", "range": [1, 3]}]}
    result = read_roll_table(json.dumps(table).encode())
    assert "no row covers 4" in problems(result)[0]
    assert "only its name was taken: row 1" in notes(result)[0]


@pytest.mark.parametrize(
    ("content", "cause"),
    [('{"results": [', "cut short"), ('{"name": 1}', "no list"), ('{"a":' * 900_000, "too deeply")],
    ids=range(3),
)
def test_other_json_is_refused(content, cause):
    with pytest.raises(InputError, match=cause):
        imported(content, FUMBLES)
