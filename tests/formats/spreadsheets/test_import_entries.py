import pytest

from kampfrunde.core.base.errors import InputError
from kampfrunde.formats.spreadsheets.importing import importable
from kampfrunde.systems import SYSTEMS
from support.imports import entries, imported, notes, problems

CLEAN = "Waffe;AK;PK;Schaden;HA\nDolch;2;A;1W4;8\nSäbel;4;B;1W8+1;\n"
WEAPONS = [
    {"name": "Dolch", "ak": 2, "pk": "A", "damage": "1W4", "ha": 8},
    {"name": "Säbel", "ak": 4, "pk": "B", "damage": "1W8+1"},
]


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        *(CLEAN.replace(";", each) for each in (",", "\t", " | ", " ; ")),
        *(CLEAN.encode(each) for each in ("utf-8-sig", "utf-16", "utf-16-be", "cp1252")),
        "Waffe AK PK Schaden HA\nDolch   2 A 1W4 8\nSäbel 4 B 1W8 + 1 -\n",
        CLEAN.replace("\n", "\r\n"),
        "sep=;\n" + CLEAN + ";;;;\n;;;;\n",
        "Waffen, Stand 2024, ohne Gewähr\n\n" + CLEAN,
        ";" + CLEAN.replace(";", ";;").replace("\n", "\n\n;"),
        CLEAN.replace(";4;", ";4,0;").replace("1W8+1;", "1d8 + 1;–").replace(";A;", ";a;"),
        CLEAN + "Summe;6;;;8\n",
        CLEAN.replace(";8", ";8,00E+00"),
        CLEAN.replace("Dolch;", '"Dolch" ;'),
        CLEAN.replace("Säbel", "Klingen\nWaffe;AK;PK;Schaden;HA\nSäbel"),
        *(
            CLEAN.replace("Waffe;AK;PK;Schaden;HA", header)
            for header in (
                "NAME;angriffsklasse;Paradeklasse (PK);schaden:;Haltbarkeit",
                "Weapon;Attack class;parry_class;Damage;Durability",
                "Gerät;AK;PK;Schaden;HA",
            )
        ),
    ],
)
def test_ordinary_files_read_like_a_clean_one(content):
    assert entries(content) == WEAPONS


def test_the_kinds():
    assert {system.name: importable(system) for system in SYSTEMS} == {
        "ennya": [
            *("characters", "opponents", "weapons", "armours", "shields"),
            *("conditions", "abilities", "tables", "critical_table", "fumble_table"),
        ],
        "trauma": [
            "characters",
            "opponents",
            "weapons",
            "mounts",
            "conditions",
            "abilities",
            "tables",
        ],
    }


def test_the_preview_and_the_notes_tell_what_became_of_everything():
    result = imported("Meine Waffen\nWaffe;AK;PK;Schaden;Haltbarkeid\n\nDolch;2,0;a;d4;8\nKeulen\n")
    assert [key for _, key in result.columns] == ["name", "ak", "pk", "damage", None]
    assert result.preview == [(4, ["Dolch", "2", "A", "1W4", "8"])]
    assert notes(result) == [
        "Row 1 is no entry and was skipped: 'Meine Waffen'",
        "The column 'Haltbarkeid' is not used. Did you mean 'Haltbarkeit'?",
        "There is no column 'Fernkampf', so each new weapon is a melee weapon. Add one with an x"
        " for the missile weapons, or mark them in the catalogue afterwards.",
        "Row 5 is no entry and was skipped: 'Keulen'",
    ]


def test_every_problem_names_row_column_and_cause_and_bars_the_import():
    result = imported(CLEAN + "Axt;4,5;BB;;3\nDOLCH;2;A;1W4\nSpeer;1;A;02. Mai;#REF!\nX;1;A;1;2;3")
    assert result.entries == []
    expected = [
        (4, "AK", "whole number, found '4,5'"),
        (4, "PK", "'BB'"),
        (4, "Schaden", "needs a value"),
        (5, "Waffe", "in row 2 already"),
        (6, "Schaden", "'02. Mai' is a date"),
        (6, "HA", "formula without a result"),
        (7, 6, "'3' is left over, since the row has more cells"),
    ]
    assert [each.column for each in result.problems] == [1, 2, 3, 0, 3, 4, 5]
    for text, (row, column, cause) in zip(problems(result), expected, strict=True):
        assert text.startswith(f"row {row}, column {column!r}: ")
        assert cause in text


@pytest.mark.parametrize(
    ("content", "kind", "expected"),
    [
        ("Waffe;AK;Schaden\nDolch;2;1W4", "ennya weapons", "row 1: the column 'PK' is missing"),
        ("Name;RS;Schutz\nFell;1;2", "ennya armours", "the same as the column 'RS'"),
        ("Rüstung;RS\nFell;", "ennya armours", "row 2, column 'RS': this cell needs a value"),
        ("Name;Stufe\nOrk;W6\nElf;W8", "ennya opponents", "row 1: the column 'LP' is missing"),
        ("Waffe;Schaden;Reichweite\nBogen;1W6;60 ft", "trauma weapons", "found '60 ft'"),
        ("Waffe;Schaden\nAxt;2–12", "trauma weapons", "'2–12' looks like a span"),
        ("Waffe;Schaden;RA%\nAxt;W6;+10%", "trauma weapons", "'+10%' would be a bonus"),
        ("Name;LP;Waffen\nOrk;9;Axt (HA 3", "ennya opponents", "brackets"),
        ("Name;LP;Waffen\nOrk;9;Axt (rostig)", "ennya opponents", "'rostig'"),
        ("Name;LP;Fertigkeiten\nOrk;9;Axt", "ennya opponents", "needs a name and a value"),
        ("Name;LP;Wunden\nOrk;9;Kopf: 2,5", "ennya opponents", "whole number"),
        ("Name;LP;Axt;Fertigkeiten\nOrk;9;W6;Axt W8", "ennya opponents", "given twice"),
        ("Waffe;RA%;Schaden\nBogen;(2) -20%;1W6", "trauma weapons", "for missile weapons"),
    ],
)
def test_problems(content, kind, expected):
    (problem,) = problems(imported(content, kind))
    assert expected in problem


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (" \n;;\n", "nothing in it"),
        ("Dolch\nAxt", "no header was found"),
        ("Waffe;AK;PK;Schaden\n", "no row below it"),
        (CLEAN + '"Axt;4;B;1W6\nSpeer;4;B;1W6\n', "row 4: a quotation mark"),
        (b"\x89PNG\r\n\x1a\n\0\0", "not a text file"),
        (CLEAN + "a;1;A;1\n" * 5000, "limit of 5000"),
        (b"x" * 5_000_001, "5 MB"),
        ('{"results": []}', "only be imported as a lookup table"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_what_is_no_table_is_refused(content, expected):
    with pytest.raises(InputError, match=expected):
        imported(content)


def test_a_wider_table_further_down_does_not_hide_the_first():
    result = imported(CLEAN + "Waffe;AK;PK;Schaden;HA;Munition\nBogen;6;A;1W6;5;12")
    assert ([row for row, _ in result.preview], result.problems[0].row) == ([2, 3, 4, 5], 4)


def test_problems_are_capped():
    assert len(imported(CLEAN + "a;x;A;1\n" * 200).problems) == 50


def test_pasted_cells_keep_their_quotation_marks():
    assert entries('Rüstung\tRS\n"Alte" Kette\t3', "ennya armours")[0]["name"] == '"Alte" Kette'


def test_a_number_may_have_its_unit():
    table = "Waffe;Schaden;Reichweite;Ladezeit\nAxt;1W8;2 m;\nBogen;1W6;60m;2 Runden"
    axe, bow = entries(table, "trauma weapons")
    assert (axe["reach"], bow["range"], bow["load"]) == (2, 60, 2)


def test_a_fighters_speed_is_the_top_speed_and_their_number_is_left_to_the_fight():
    assert entries("Name;LP;Tempo;Anzahl\nWolf;9;8 m;3", "trauma opponents") == [
        {"name": "Wolf", "life": 9, "top_speed": 8}
    ]


def test_a_dash_is_the_lowest_parry_class():
    result = imported("Waffe;AK;PK;Schaden;Fernkampf\nBogen;5;-;1W6;x\nSchleuder;5;–;1W4;x")
    assert [each["pk"] for each in result.entries] == ["A", "A"]
    assert notes(result)[0].startswith("Rows 2, 3, column 'PK': the dash was read as A")


def test_a_table_from_a_pdf_has_only_spaces():
    table = "Waffe RA% Schaden Reichweite\nLanger Bogen (2) -20 % 2W6 60 m"
    assert entries(table, "trauma weapons") == [
        {"name": "Langer Bogen", "delay": 20, "load": 2, "damage": "2W6", "range": 60}
    ]


def test_traumas_delay():
    content = "Waffe,RA %,Schaden,Reichweite (m)\nBogen,(2) –20%,2W6,60\nAxt,-30%,2W8,\n"
    assert entries(content, "trauma weapons") == [
        {"name": "Bogen", "delay": 20, "load": 2, "damage": "2W6", "range": 60},
        {"name": "Axt", "delay": 30, "damage": "2W8"},
    ]


def test_an_ennya_fighter_as_a_gm_writes_one():
    content = (
        "Figur;LP;Stufe;Fertigkeiten;Dolch;Waffe 1;Waffe 2;"
        "Rüstung;Rüstung Kopf;Wunden;Taktik;Linkshänder\n"
        "Hedda;30;gut;Axt W10 + 1, Bogen (W6);W8;Axt (HA 5);"
        "Bogen (12 Munition);Leder;Kette;4;Vorsichtig;x"
    )
    assert entries(content, "ennya characters") == [
        {
            "name": "Hedda",
            "life": 30,
            "level": "W12",
            "skills": {"Axt": "W10+1", "Bogen": "W6", "Dolch": "W8"},
            "weapons": [{"name": "Axt", "ha": 5}, {"name": "Bogen", "ammunition": 12}],
            "armour": {"all": {"name": "Leder"}, "Kopf": {"name": "Kette"}},
            "wounds": {"total": 4},
            "tactics": "guarded",
            "left_handed": True,
        }
    ]


def test_a_trauma_fighter_as_a_gm_writes_one():
    content = "Fighter,2024\n"
    content += "Name,HP,RA,SE,Skill: Reiten,Sword,Armor,Weapons\nKim,14,55%,60,40,65 %,2,Sword; Bow"
    assert entries(content, "trauma opponents") == [
        {
            "name": "Kim",
            "life": 14,
            "attributes": {"RA": 55, "SE": 60},
            "skills": {"Reiten": 40, "Sword": 65},
            "armour": 2,
            "weapons": [{"name": "Sword"}, {"name": "Bow"}],
        }
    ]
