"""Roll tables as people bring them: from PDFs, wikis and Foundry, and for other dice."""

import json

import pytest

from kampfrunde.formats.spreadsheets.importing import read_roll_table
from support.imports import entries, imported, notes, problems

FUMBLES = "ennya fumble_table"


def rows(content, **options):
    (table,) = entries(content, FUMBLES, **options)
    return [(*row["range"], row["text"]) for row in table["rows"]]


def foundry(formula, *ranges):
    results = [{"range": each, "text": "a"} for each in ranges]
    return json.dumps({"formula": formula, "results": results})


@pytest.mark.parametrize(
    ("lines", "text"),
    [
        (
            "Du rutschst aus und\nverlierst die Handlung.",
            "Du rutschst aus und verlierst die Handlung.",
        ),
        ("Du verlierst deine\nWaffe", "Du verlierst deine Waffe"),
        ("Du fällst.\nDas tut weh.", "Du fällst. Das tut weh."),
        ("Deine Hand-\nlung, Hieb-\nund Stich", "Deine Handlung, Hieb- und Stich"),
        ("Du liegst\n2 Runden am Boden.", "Du liegst 2 Runden am Boden."),
        ("Du liegst\n1-3 Runden lang\nam Boden.", "Du liegst 1-3 Runden lang am Boden."),
        ("Du verlierst\n41 Taler.", "Du verlierst 41 Taler."),
        ("Du verlierst\n200 Taler.", "Du verlierst 200 Taler."),
        ("Du fliegst\nbis 3 Meter weit.", "Du fliegst bis 3 Meter weit."),
    ],
)
def test_a_wrapped_line_continues_the_row_above(lines, text):
    content = f"01-40 {lines}\n41-00 Daneben."
    assert rows(content) == [(1, 40, text), (41, 100, "Daneben.")]
    assert "joined to the text of the row above" in notes(imported(content, FUMBLES))[0]


def test_a_wrapped_line_between_cells():
    assert rows("1-40\tDu rutschst\naus.\n41-00\tOh") == [
        (1, 40, "Du rutschst aus."),
        (41, 100, "Oh"),
    ]


@pytest.mark.parametrize(
    "between", ["Schwere Patzer", "* nur im Nahkampf", "Quelle: Buch, S. 12.", "W100 Ergebnis"]
)
def test_headings_and_footnotes_continue_nothing(between):
    content = f"W100 Ergebnis\n01-40 Du fällst.\n{between}\n41-00 Oh"
    assert rows(content) == [(1, 40, "Du fällst."), (41, 100, "Oh")]


def test_a_number_in_the_text_of_a_whole_table_begins_no_row():
    assert rows("01-50 Au\n51-00 Zahle 101 Taler.")[1] == (51, 100, "Zahle 101 Taler.")


def test_rows_in_another_order_stay_rows():
    result = read_roll_table(b"1 Au\n3 Es tut weh.\n2 Oh\n4 Du liegst 5 Runden.")
    assert sorted(row["range"][0] for row in result.entries[0]["rows"]) == [1, 2, 3, 4]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("1 Daneben 4 Sturz\n2 Riemen reißt 5 Waffe fällt\n3 Staub 6 Au", "row 1: '4' may begin"),
        ("1 Daneben 2 Sturz\n3 Staub 4 Au", "row 1: '2' may begin"),
        ("01-25 Au 51-75 Oh\n26-50 Weh 76-00 Ach", "row 1: '51-75' may begin"),
        ("1\tAu\t3\tOh\n2\tWeh\t4\tAch", "row 1, column 3: '3' may begin"),
        (
            "01-50,Du stolperst, fluchst und fällst.\n51-00,Au",
            "'fluchst und fällst.' is left over",
        ),
        ("01-50,Au, oh\n51-00,Weh, ach", "'oh' is left over"),
        ("01-50;Au; oh\n51-00;Weh", "'oh' is left over"),
        ("W100,Text,\n01-50,Au,\n51-00,Weh, ach", "row 3, column 3: 'ach' is left over"),
        ("01-40 Du fällst.\n2 Runden liegst du.\n41-00 Au", "row 2, column 'Roll': overlap"),
        ("1 Au\n2 Oh\n2 Weh\n3 Ach", "row 3, column 'Roll': overlap"),
        ("1-3 Au\n4 Du verlierst\n20 Taler.", "row 3: '20 Taler.' may be a row"),
        ("1-10;Au\n11-15;Oh\n16+;Weh", "row 3, column 'Roll': this range has no end"),
        ("W100;Text\n1-100;Au\n101+;Weh", "row 3, column 'W100': the range 101-"),
    ],
)
def test_what_reads_two_ways_is_refused_without_a_mend(content, cause):
    result = imported(content, FUMBLES, mend=True)
    assert (result.fix, result.entries) == (None, [])
    assert any(cause in each for each in problems(result)), problems(result)


def test_a_row_in_doubt_is_the_only_problem():
    (problem,) = problems(imported("1 Au 3 Oh\n2 Weh 4 Ach", FUMBLES))
    assert problem.startswith("row 1: '3' may begin")


def test_a_column_without_a_header_can_be_left_unused():
    assert rows("1-100,Au,S. 12", assigned={2: ""}) == [(1, 100, "Au")]


@pytest.mark.parametrize(
    ("content", "ends"),
    [
        ("2W6 Ergebnis\n2 a\n3-5 b\n6-8 c\n9-11 d\n12 e", [3, 28, 72, 97, 100]),
        ("2-7;a\n8-12;b", [58, 100]),
        ("3d6;Text\n3;a\n4-10;b\n11-17;c\n18;d", [1, 50, 99, 100]),
        ("Patzer (1W8+1W12)\n2-10 a\n11-20 b", [46, 100]),
        ("2W6+1;Text\n3-8;a\n9-13;b", [58, 100]),
        ("2W6;Text\n2-9;a\n10+;b", [83, 100]),
    ],
)
def test_a_sum_of_dice_is_spread_by_its_chances(content, ends):
    assert "this table is for" in problems(imported(content, FUMBLES))[0]
    assert [last for _, last, _ in rows(content, mend=True)] == ends
    assert "the chances shift a little" in notes(imported(content, FUMBLES, mend=True))[0]


def test_a_die_in_a_title_that_does_not_suit_the_rows_is_ignored():
    assert rows("Bei einer 1 auf W20\n1-50 a\n51-00 b") == [(1, 50, "a"), (51, 100, "b")]


@pytest.mark.parametrize(
    ("content", "note"),
    [
        ("W100;Text\n01-50;a\n51+;b", "read as 51-100"),
        ("W100;Text\n50 oder weniger;a\n51 oder mehr;b", "read as 1-50"),
        ("≤50 a\n>50 b", "read as 51-100"),
        ("bis 50;a\nab 51;b", "read as 51-100"),
        ("W100;Text\n00-49;a\n50-99;b", "counts from 0"),
        ("0-49 a\n50-99 b", "counts from 0"),
        ("von;bis;Text\n00;49;a\n50;99;b", "counts from 0"),
    ],
)
def test_open_ends_and_counting_from_zero(content, note):
    assert rows(content) == [(1, 50, "a"), (51, 100, "b")]
    assert any(note in each for each in notes(imported(content, FUMBLES)))


def test_a_lone_double_zero_stays_a_hundred():
    assert rows("00;a\n01-99;b") == [(100, 100, "a"), (1, 99, "b")]


@pytest.mark.parametrize(
    ("content", "die", "ranges"),
    [
        (foundry("1d101", [1, 50], [51, 100]), "1W100", [[1, 50], [51, 100]]),
        (foundry("1d21", [1, 20]), "1W20", [[1, 20]]),
        (f"```json\n{foundry('1d6', [1, 6])}\n```\n", "1W6", [[1, 6]]),
        (foundry("1d7", [1, 7]), "1W7", [[1, 7]]),
        (foundry("1d10-1", [0, 9]), "1W10-1", [[0, 9]]),
        ("W10;Text\n0-4;a\n5-9;b", "1W10", [[1, 5], [6, 10]]),
    ],
)
def test_the_die_that_the_rows_are_for(content, die, ranges):
    result = read_roll_table(content.encode())
    assert (result.die, [row["range"] for row in result.entries[0]["rows"]]) == (die, ranges)


@pytest.mark.parametrize(
    ("first", "second", "texts", "effects"),
    [
        (
            "Du fällst hin.",
            "Sie steckt, bis du sie löst.",
            ["Au: Du fällst hin.", "Oh! Sie steckt, bis du sie löst."],
            0,
        ),
        ("Waffe fällt zu Boden.", "Blind", ["Au: Waffe fällt zu Boden.", "Oh! Blind"], 0),
        (
            "Aussetzen 2",
            "Du siehst eine Runde nichts",
            ["Au", "Oh! Du siehst eine Runde nichts"],
            1,
        ),
    ],
)
def test_prose_among_the_effects_joins_the_text(first, second, texts, effects):
    result = imported(f"W100;Text;Auswirkung\n1-50;Au;{first}\n51-00;Oh!;{second}", FUMBLES)
    found = result.entries[0]["rows"]
    assert [row["text"] for row in found] == texts
    assert sum("effects" in row for row in found) == effects
    assert "joined to the text" in notes(result)[-1]


@pytest.mark.parametrize(
    ("content", "text"),
    [
        (
            "| W100 | Text |\n|-|-|\n| 1-100 | **Au**: a \\| b, 2*3*4 <Name> |",
            "Au: a | b, 2*3*4 <Name>",
        ),
        ("| 1-100 | Au &amp; weh |\n|-|-|", "Au & weh"),
        ("^ W100 ^ Text ^\n| 1-100 | //Au//((sehr)) %%a|**b**%% |", "Au (sehr) a|**b**"),
    ],
)
def test_wiki_texts_lose_only_their_markup(content, text):
    assert rows(content) == [(1, 100, text)]


@pytest.mark.parametrize(
    ("name", "description", "text"),
    [
        ("Eis", "<h3>Eis</h3><p>Du fällst.</p>", "Eis: Du fällst."),
        ("Eis", "<p><b>Eis.</b> Du fällst.</p>", "Eis: Du fällst."),
        ("Eis", "<p>Eis</p>", "Eis"),
        ("Eis", "Eisregen fällt.", "Eis: Eisregen fällt."),
        (
            "",
            "[[/save dex dc=12]], [[/check ability=str 15]]",
            "dex save (DC 12), str check (DC 15)",
        ),
        ("", "[[/r 1d6[fire]]], [[/damage 1d4 + 2 type=cold]]", "1d6 fire, 1d4 + 2 cold"),
        (
            "",
            "&amp;Reference[prone apply=false] @Check[reflex|dc:15]",
            "prone reflex check (DC 15)",
        ),
        ("", "@Damage[2d6[acid]] @Template[type:cone|distance:15]", "2d6 acid cone (distance 15)"),
        ("", "@UUID[Compendium.world.x.Item.abcdEFGH12345678]", "[…]"),
        ("", "@Compendium[world.x.Alter Dolch] @Item[Axt]", "Alter Dolch Axt"),
    ],
)
def test_foundrys_enrichers_become_words(name, description, text):
    result = {"range": [1, 100], "name": name, "description": description}
    assert rows(json.dumps({"results": [result]})) == [(1, 100, text)]


@pytest.mark.parametrize(
    ("content", "texts"),
    [
        ("1 Ein Wolf\n2 Ein Bär\nIm Gebirge\n3 Ein Adler", ["Ein Wolf", "Ein Bär", "Ein Adler"]),
        ("Wurf;Text\n1-3;Ein Bär\nwald;\n4-6;Ein Wolf", ["Ein Bär", "Ein Wolf"]),
        ("1-3;Wolf;2;Wald\n4-6;Bär;1;Berg", ["Wolf", "Bär"]),
        ("1-3 Du findest 7 Münzen\n4-6 Nichts", ["Du findest 7 Münzen", "Nichts"]),
    ],
)
def test_subheadings_and_numbers_in_a_row_are_not_mistaken(content, texts):
    result = read_roll_table(content.encode())
    assert result.problems == []
    assert [row["text"] for row in result.entries[0]["rows"]] == texts
