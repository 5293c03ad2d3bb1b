"""Lists of weapons as people bring them: from wikis, from PDFs, and with units."""

import pytest

from kampfrunde.core.base.errors import InputError
from kampfrunde.core.schema.validation import read
from kampfrunde.formats.spreadsheets.columns import model_of
from kampfrunde.formats.spreadsheets.importing import export_csv
from kampfrunde.systems import SYSTEMS
from support.imports import entries, imported, notes, problems

TRAUMA = "trauma weapons"
MARKDOWN = "| Waffe | Schaden |\n|---|---|\n"
DOKUWIKI = "^ Waffe ^ Schaden ^\n"
TWO = [
    {"name": "Kleine Sichel", "delay": 5, "damage": "1W4"},
    {"name": "Flegel", "delay": 20, "damage": "1W8"},
]


@pytest.mark.parametrize(
    "content",
    [
        "| Waffe | Schaden | RA% |\n|:--|:-:|--:|\n|Kleine Sichel|1W4|-5|\n|Flegel|1W8|-20|",
        "Waffe | Schaden | RA%\n:-|-|-:\nKleine Sichel | 1W4 | -5\n\nFlegel | 1W8 | -20",
        "> | Waffe | TP | RA% |\n> |-|-|-|\n> | Kleine Sichel | 1W4 | -5 |\n> | Flegel | W8 | 20 |",
        "# Waffen\n|**Waffe**|TP|RA%|\n|-|-|-|\n|Kleine<br>Sichel|`1W4`|-5|\n|Flegel|*W8*|20|\nSo",
        "|Hieb|TP|RA%|\n|-|-|-|\n|Kleine Sichel|W4|-5|\n\n|Wucht|TP|RA%|\n|-|-|-|\n|Flegel|W8|20|",
        "Klingen;TP;RA%\nKleine Sichel;1W4;-5\nKeulen;TP;RA%\nFlegel;1W8;-20",
        "^ Waffe ^ Schaden ^ RA% ^\n| Kleine Sichel | 1W4 | -5 |\n| Flegel | 1W8 | -20 |",
        "== Waffen ==\n^Waffe^TP^RA%^\n^Kleine\\\\ Sichel|**1W4**|-5|\n^Keulen^^^\n^Flegel|W8|20|",
        "^Klingen^TP^RA%^\n|Kleine Sichel|1W4|-5|\n\nText\n^Keulen^TP^RA%^\n|Flegel|1W8|20|",
    ],
)
def test_wiki_tables_and_sections(content):
    assert entries(content, TRAUMA) == TWO


def test_a_section_with_other_columns_is_refused():
    content = "|Waffe|RW|TP|\n|-|-|-|\n|Axt|1|2|\n\n|Keulen|TP|RW|\n|-|-|-|\n|Flegel|3|2|"
    assert problems(imported(content, TRAUMA))[0].startswith("row 5")


@pytest.mark.parametrize("head", [MARKDOWN, DOKUWIKI])
def test_a_surplus_cell_is_not_dropped(head):
    assert "'+1' is left over" in problems(imported(f"{head}| Axt | 1W6 | +1 |", TRAUMA))[0]


@pytest.mark.parametrize("head", [MARKDOWN, DOKUWIKI])
@pytest.mark.parametrize("damage", ["1W6<sup>1</sup>", "1W6*2+1W4*2", "~~1~~2", "<del>1</del>2"])
def test_markup_never_runs_digits_together(head, damage):
    assert "column 'Schaden'" in problems(imported(f"{head}| Axt | {damage} |", TRAUMA))[0]


def test_too_much_markup_is_refused():
    with pytest.raises(InputError, match="more marks of Markdown"):
        imported(MARKDOWN + f"| {'*a [b ' * 100} | 1 |\n" * 300, TRAUMA)


def test_dokuwikis_merged_cells_and_footnotes():
    result = imported(f"{DOKUWIKI}| Axt((nur a|b)) | 1W6 |\n| Beil | ::: |", TRAUMA)
    assert result.entries == [{"name": name, "damage": "1W6"} for name in ("Axt", "Beil")]
    assert notes(result) == ["Row 2: the footnote 'nur a|b' is not used."]


@pytest.mark.parametrize(
    "content",
    [
        *(
            f"{MARKDOWN}| {name} | 1W6 |"
            for name in (
                *("**Axt**", "_Axt_", "[[Axt]]", "[[Waffen\\|Axt]]", "[Axt](axt.md)", "<b>Axt</b>"),
                *("Axt*", "Axt\\*", "Axt¹", "Axt[^1]", "Axt<sup>2</sup>", "**Axt**†"),
            )
        ),
        *(
            f"{DOKUWIKI}| {name} | 1W6 |"
            for name in ("//**Axt**//", "[[waffen:beil|Axt]]", "[[waffen:Axt]]", "{{a.png}} Axt")
        ),
        *(f"Waffe;Schaden\n{name};1W6" for name in ("Axt **", "**Axt**", "Axt²⁾", "Axt [3]")),
    ],
)
def test_marks_are_no_part_of_a_name(content):
    result = imported(content, TRAUMA)
    assert result.entries == [{"name": "Axt", "damage": "1W6"}]
    assert result.preview[0][1] == ["Axt", "1W6"]


def test_a_mark_that_is_meant_stays():
    both = entries("Waffe;Schaden\nAxt;1W6\nAxt*;1W8", TRAUMA)
    assert [each["name"] for each in both] == ["Axt", "Axt*"]
    system = SYSTEMS.find("trauma")
    exported = export_csv(system, "weapons", [read(model_of(system, "weapons"), both[1])], "de")
    assert entries(exported, TRAUMA)[0]["name"] == "Axt*"


@pytest.mark.parametrize(
    ("content", "name", "damage"),
    [
        ("Waffe Schaden RA%\nSense 1W8 +1 -10", "Sense", "1W8+1"),
        ("Waffe Schaden RA%\nKleine Sichel 1W6 -1 -10", "Kleine Sichel", "1W6-1"),
        ("Waffe Schaden RA%\nSichel 1W6 - 1 -10", "Sichel", "1W6-1"),
        ("Waffe RA% Schaden\nAlte Sense -10 1W8 +2", "Alte Sense", "1W8+2"),
        ("Waffe Schaden RA%\nGroße alte Sense 1W8 -10", "Große alte Sense", "1W8"),
        ("Waffe Schaden RA%\nSchwert +1 1W8 -10", "Schwert +1", "1W8"),
    ],
)
def test_a_bonus_after_a_space(content, name, damage):
    assert entries(content, TRAUMA) == [{"name": name, "delay": 10, "damage": damage}]


def test_a_surplus_value_does_not_push_dice_into_the_name():
    (problem,) = problems(imported("Waffe Schaden RA%\nSense 1W8 2 -10", TRAUMA))
    assert problem.startswith("row 2: the row has more values than there are headers, so '1W8'")


@pytest.mark.parametrize(
    ("header", "cell", "key", "metres", "noted"),
    [
        ("Länge (cm)", "40", "reach", 1, True),
        ("Länge in Zentimetern", "260", "reach", 3, True),
        ("Länge\uff08cm\uff09", "160", "reach", 2, True),
        ("Reichweite", "3,00E+00", "reach", 3, False),
        ("Reichweite", "4.50E+00", "reach", 5, True),
        ("Länge", "5,00E-01", "reach", 1, True),
        ("Länge (1-4)", "2", "reach", 2, False),
        ("Reach [mm]", "1800", "reach", 2, True),
        ("Länge", "180 cm", "reach", 2, True),
        ("Länge (cm)", "2 m", "reach", 2, False),
        ("Schussweite (km)", "0,2", "range", 200, True),
        ("Reichweite (cm)", "450", "reach", 5, True),
        ("Reichweite", "0,5 m", "reach", 1, True),
        ("Reichweite", "4,5 m", "reach", 5, True),
        ("Reichweite", "1.25", "reach", 1, True),
        ("Reichweite", "22,5", "range", 23, True),
        ("Reichweite (in m)", "4", "reach", 4, False),
        ("Schussweite", "4", "range", 4, False),
        ("Reichweite (max. m)", "60", "range", 60, False),
        ("Reichweite (RW)", "60", "range", 60, False),
    ],
)
def test_lengths_become_whole_metres(header, cell, key, metres, noted):
    result = imported(f"Waffe;Schaden;{header}\nPike;1W4;{cell}", TRAUMA)
    assert result.entries == [{"name": "Pike", "damage": "1W4", key: metres}]
    assert result.preview == [(2, ["Pike", "1W4", str(metres)])]
    assert any(f" {metres} m." in each for each in notes(result)) == noted


@pytest.mark.parametrize(
    ("content", "kind", "cause"),
    [
        ("Waffe;TP;Range (ft)\nBogen;W6;60", TRAUMA, "in m, and the header says 'ft'"),
        ("Waffe;TP;RW in Feldern\nBogen;W6;6", TRAUMA, "says 'Feldern'"),
        ("Waffe;TP;Reach (in)\nAxt;W6;30", TRAUMA, "says 'in'"),
        ("Waffe;TP;Länge (Spann)\nAxt;W6;6", TRAUMA, "says 'Spann'"),
        ("Waffe;TP;RW;Ladezeit (Sek.)\nBogen;W6;60;6", TRAUMA, "in rounds, and the header says"),
        ("Name;LP;Tempo (km/h)\nWolf;9;40", "trauma opponents", "says 'km/h'"),
        ("Name;LP;Tempo (m/s)\nWolf;9;4", "trauma opponents", "says 'm/s'"),
        ("Waffe;Schaden (W6)\nAxt;2", TRAUMA, "'2' may be a number of dice"),
        ("Waffe;TP;Länge\nAxt;W6;4 ft", TRAUMA, "expected metres, found '4 ft'"),
        ("Waffe;TP;RW\nBogen;W6;1.000", TRAUMA, "found '1.000'"),
        *(
            (f"Waffe;TP;RW\nBogen;W6;{bands}", TRAUMA, f"'{bands}' has several numbers")
            for bands in ("12/40/90", "80/320", "10 / 20 / 30 m")
        ),
    ],
)
def test_other_units_and_several_numbers_are_refused(content, kind, cause):
    (problem,) = problems(imported(content, kind))
    assert cause in problem


def test_a_column_that_is_assigned_by_hand_keeps_its_unit():
    def with_header(header):
        return imported(f"Waffe;TP;{header}\nAxt;W6;200", TRAUMA, assigned={2: "reach"})

    assert with_header("Größe cm").entries[0]["reach"] == 2
    assert with_header("Länge (Hausregel)").entries[0]["reach"] == 200
    assert "says 'Zoll'" in problems(with_header("Größe (Zoll)"))[0]


@pytest.mark.parametrize("remark", ["Tempo", "einhändig", "S. 12"])
def test_a_remark_in_a_header_is_no_unit(remark):
    (axe,) = entries(f"Waffe;AK ({remark});PK;Schaden\nAxt;4;B;1W8")
    assert axe["ak"] == 4


def test_marks_stay_where_they_tell_rows_apart():
    found = entries("Waffe;Schaden\nAxt*;1W6\nAxt**;1W8", TRAUMA)
    assert [each["name"] for each in found] == ["Axt*", "Axt**"]


def test_a_flat_damage_beside_dice_is_no_number_of_dice():
    found = entries("Waffe;Schaden (z.B. 1W6)\nAxt;1W8\nNadel;2", TRAUMA)
    assert [each["damage"] for each in found] == ["1W8", "2"]


def test_text_from_a_pdf_may_have_titles_sections_and_footnotes():
    result = imported(
        "Tabelle 3: Waffen und Schaden\nLeichte Klingen\nWaffe Schaden RA%\nKleine Sichel 1W4 –5%\n"
        "92\nSchwere Keulen\nWaffe Schaden RA%\nFlegel* 1W8 –20%\n* nur mit 2 Händen zu führen",
        TRAUMA,
    )
    assert (problems(result), result.entries) == ([], TWO)
    for skipped in ("Waffen und Schaden", "Leichte Klingen", "Schwere Keulen", "mit 2 Händen"):
        assert skipped in " ".join(notes(result))


@pytest.mark.parametrize("line", ["Waffe Schaden Reichweite", "Alter Flegel 8", "Flegel - -"])
def test_a_short_line_from_a_pdf_with_values_or_other_headers_is_not_skipped(line):
    result = imported(f"Klingen\nWaffe Schaden RA% Parade\nSichel 1W4 -5 +5\n{line}", TRAUMA)
    assert problems(result)[0].startswith("row 4")


def test_a_problem_names_columns_and_not_the_keys_of_a_file():
    (problem,) = problems(imported("Waffe;Schaden;RA%\nKurzbogen;1W8;(1) -15%", TRAUMA))
    assert problem.endswith(
        "'Load time' is for missile weapons, and Kurzbogen is none, as it lacks 'Range'"
    )
    (problem,) = problems(imported("Wurf;Text;Effekte\n1+;Riss;Modifikator -10", "trauma tables"))
    assert problem.endswith("column 'Effekte': a value for 'rounds' is missing here")


def test_a_wound_table_may_call_death_by_its_name():
    (table,) = entries("Schaden;Wunde;Effekte\n1+;Genickbruch;Tod", "trauma tables")
    assert table["rows"][0]["effects"] == [{"kind": "status", "to": "dead"}]
