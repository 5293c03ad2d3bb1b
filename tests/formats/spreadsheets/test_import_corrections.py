"""Settling rows in the preview: corrections, and the readings that are offered for a doubt."""

import pytest

from support.fights import WORDS
from support.imports import entries, imported, notes, ods, problems, xlsx

TRAUMA, FUMBLES = "trauma weapons", "ennya fumble_table"


def readings(result):
    (problem,) = result.problems
    return {WORDS["en"].message(each.label): each for each in problem.readings}


def settled(content, kind, label, **options):
    reading = readings(imported(content, kind))[label]
    return entries(content, kind, corrections=reading.rows, assigned=reading.columns, **options)


def texts(tables):
    return [row["text"] for row in sorted(tables[0]["rows"], key=lambda row: row["range"])]


AXES = [["Waffe", "Schaden"], ["Axt", "viel"], ["Beil", "1W4"], ["Hippe", "?"]]


@pytest.mark.parametrize(
    "content",
    ["\n".join(map(";".join, AXES)), xlsx({"a": AXES}), ods({"a": AXES})],
    ids=list("abc"),
)
def test_a_row_is_corrected_and_another_left_out(content):
    assert imported(content, TRAUMA).written[2] == ["Axt", "viel"]
    result = imported(content, TRAUMA, corrections={2: ["Axt", " 1W8 "], 4: []})
    assert result.entries == [{"name": "Axt", "damage": "1W8"}, {"name": "Beil", "damage": "1W4"}]
    assert notes(result) == ["Row 4 is not imported as an entry of its own: 'Hippe ?'"]


def test_a_corrected_row_is_checked_and_never_taken_for_a_heading():
    result = imported("Waffe;TP;RA%\nAxt;x;5\nBeil;W4;5", TRAUMA, corrections={2: ["Axt", "", ""]})
    assert problems(result) == ["row 2, column 'TP': this cell needs a value"]


def test_leaving_out_every_row_is_a_problem():
    result = imported("Waffe;TP\nAxt;x", TRAUMA, corrections={2: []})
    assert problems(result) == ["all rows are left out"]


def test_a_wrapped_line_goes_with_its_row():
    content = "1-40\tOh je\n41-00\tDu rutschst\naus.\n41-00\tAch"
    assert imported(content, FUMBLES).written[2] == ["41-00", "Du rutschst aus."]
    assert texts(entries(content, FUMBLES, corrections={2: []})) == ["Oh je", "Ach"]
    typed = {2: ["41-50", "Du rutschst aus"], 4: ["51-00", "Ach"]}
    assert texts(entries(content, FUMBLES, corrections=typed))[1] == "Du rutschst aus"


BESIDE = [["W4", "Text", None, "W4", "Text"], [1, "a", None, 3, "c"], [2, "b", None, 4, "d"]]


@pytest.mark.parametrize(
    ("content", "label", "expected"),
    [
        ("1 a 3 c\n2 b 4 d", "Split into separate rows", "a|b|c|d"),
        ("1 a 3 c 5 e\n2 b 4 d 6 f", "Split into separate rows", "a|b|c|d|e|f"),
        ("1\ta\t3\tc\n2\tb\t4\td", "Split into separate rows", "a|b|c|d"),
        pytest.param(xlsx({"a": BESIDE}), "Split into separate rows", "a|b|c|d", id="xlsx"),
        ("1 Lauf 3 m\n2 Lauf 4 m", "It is part of the text", "Lauf 3 m|Lauf 4 m"),
        ("1-50,Au, oh\n51-00,Lauf 1,5 m", "It is part of the text", "Au, oh|Lauf 1,5 m"),
        ("1-50,Au\n51-00,Weh, ach", "It is part of the text", "Au|Weh, ach"),
        ("1-50,Au,S. 1\n51-00,Weh,S. 2", "Drop what follows the text", "Au|Weh"),
        ("1-3 Au\n4 Du zahlst\n20 Taler.", "It ends the text above", "Au|Du zahlst 20 Taler."),
        ("1-50 Du zahlst\n12\nin Gold.\n51-00 Oh", "It is a page number", "Du zahlst in Gold.|Oh"),
        ("1-50 Zahle\n12\nin Gold.\n51-00 Oh", "It is part of the text", "Zahle 12 in Gold.|Oh"),
    ],
)
def test_a_reading_settles_a_roll_table(content, label, expected):
    assert texts(settled(content, FUMBLES, label, mend=True)) == expected.split("|")


def test_correcting_one_of_the_rows_side_by_side_leaves_the_others_in_doubt():
    content, typed = "1 a 3 c\n2 b 4 d", {1: ["1", "a"]}
    result = imported(content, FUMBLES, corrections=typed, mend=True)
    assert problems(result)[0].startswith("row 2: '4' may begin")
    assert 1 not in readings(result)["Split into separate rows"].rows


def test_no_reading_overwrites_a_correction():
    result = imported("1-3 Au\n4 Du zahlst\n20 Taler.", FUMBLES, corrections={2: ["4", "Oh"]})
    assert list(readings(result)) == ["It is a row of its own"]


@pytest.mark.parametrize(
    ("content", "label", "values"),
    [
        ("Waffe;TP;RW\nBogen;W6;12/40/90", "Read as 40", {"range": 40}),
        ("Waffe;TP;RW (cm)\nBogen;W6;10 / 20 m", "Read as 10 m", {"range": 10}),
        ("Waffe;Schaden (W6)\nAxt;2", "Read as 2W6", {"damage": "2W6"}),
        ("Waffe;Schaden (W6)\nAxt;+2", "Read as W6+2", {"damage": "1W6+2"}),
        ("Waffe;TP\nAxt;W6;selten", "Drop 'selten'", {"name": "Axt"}),
        ("Waffe TP RA%\nAxt W3 W6 -10", "The name is 'Axt W3'", {"name": "Axt W3", "delay": 10}),
        ("Waffe;TP;Länge (Ork)\nAxt;W6;2", "The numbers are metres", {"reach": 2}),
    ],
)
def test_a_reading_settles_an_entry(content, label, values):
    (entry,) = settled(content, TRAUMA, label)
    assert values.items() <= entry.items()


@pytest.mark.parametrize(
    ("name", "cell", "metres"),
    [
        ("Wurfmesser", "4,5", 5),
        ("Ding", "450 cm", 5),
        ("Wurflanze", "4", 4),
    ],
)
def test_a_length_that_may_be_a_reach_or_a_range_is_asked_about(name, cell, metres):
    content = f"Waffe;Schaden;Reichweite\nSichel;1W4;0,5 m\n{name};1W4;{cell}"
    assert problems(imported(content, TRAUMA))[0].startswith(
        f"row 3, column 'Reichweite': '{cell}' may be meant as 'Reach' or as 'Range'"
    )
    for key in ("reach", "range"):
        found = settled(content, TRAUMA, f"Read as {key.title()}")[1]
        assert found == {"name": name, "damage": "1W4", key: metres}


def test_no_reading_overwrites_the_column_of_reaches():
    (problem,) = imported("Waffe;TP;Länge;Reichweite\nWurfmesser;W4;1;4,5", TRAUMA).problems
    assert not problem.readings


def test_readings_take_the_place_of_advice_on_the_file():
    (problem,) = imported("1 a 3 c\n2 b 4 d", FUMBLES).problems
    cause = "row 1: '3' may begin another row that was printed beside this one"
    assert WORDS["en"].error(problem.beside_readings()) == cause
    assert WORDS["en"].error(problem.error).startswith(f"{cause}; give each row")


def test_the_notes_say_what_became_of_each_length():
    result = imported("Waffe;TP;Reichweite\nPike;1W8;4,5\nNetz;1W4;4", TRAUMA)
    assert [(each.get("reach"), each.get("range")) for each in result.entries] == [
        (5, None),
        (None, 4),
    ]
    assert notes(result) == [
        "Row 2, column 'Reichweite': read as 'Reach'.",
        "Row 2, column 'Reichweite': the game counts whole metres, so 4,5 m was rounded to 5 m.",
        "Row 3, column 'Reichweite': read as the range of a missile weapon.",
    ]


@pytest.mark.parametrize(
    ("remark", "cell", "noted"),
    [("Hausregel", "2", False), ("S. 12", "2", False), ("Ork", "2 m", True), ("m, Ork", "2", True)],
)
def test_a_remark_above_a_length_that_is_no_unit(remark, cell, noted):
    result = imported(f"Waffe;TP;Länge ({remark})\nAxt;W6;{cell}", TRAUMA)
    assert result.entries[0]["reach"] == 2
    assert any("not taken for a unit" in each for each in notes(result)) == noted


@pytest.mark.parametrize("page", ["47", "212", "Seite 47", "- 47 -", "47 / 120", "Page 3 of 9"])
def test_a_page_number_is_skipped(page):
    for content in (
        f"1-50 Du fällst.\n{page}\n51-00 Oh\n{page}",
        f"1-50;Du fällst.\n{page}\n51-00;Oh",
    ):
        result = imported(content, FUMBLES)
        assert texts(result.entries) == ["Du fällst.", "Oh"]
        assert f"Row 2 was taken for a page number and skipped: '{page}'" in notes(result)
    found = entries(f"{page}\nWaffe Schaden\nAxt 1W8\n{page}\nBeil 1W4", TRAUMA)
    assert [each["name"] for each in found] == ["Axt", "Beil"]


def test_a_word_goes_on_after_a_page_number():
    assert texts(entries("1-00 Deine Hand-\n47\nlung endet.", FUMBLES)) == ["Deine Handlung endet."]


@pytest.mark.parametrize(
    "content", ["1 Au\n2\n3 Oh\n4 Ach", "1 Au\n2 Oh\n3\n4", "1;2;Au\n3\n4;6;Oh"]
)
def test_a_number_that_the_table_has_a_place_for_is_no_page_number(content):
    result = imported(content, FUMBLES, mend=True)
    assert any("needs a value" in each for each in problems(result))
    assert not any("page number" in each for each in notes(result))


def test_a_column_without_a_header_is_named_by_its_number():
    assert notes(imported("1-100\tAu\tselten", FUMBLES)) == [
        "Column 1 has no header, and was taken for 'Roll'.",
        "Column 2 has no header, and was taken for 'Text'.",
        "Column 3 has no header, and is not used.",
    ]
