import json

import pytest


@pytest.fixture
def check(command, tmp_path):
    def run(content, kind, *options):
        (tmp_path / "liste.csv").write_text(content, encoding="cp1252")
        return command("check", tmp_path / "liste.csv", "--as", kind, *options)

    return run


@pytest.mark.parametrize(
    ("kind", "content", "expected"),
    [
        ("ennya-weapons", "Waffe;AK;PK;Schaden\nSäbel;4,0;b;d8", {"ak": 4, "damage": "1W8"}),
        ("ennya-armours", "Rüstung;RS\nSäbel;2", {"rs": 2, "ha": None, "source": "own"}),
        ("trauma-weapons", "Waffe;RA%;Schaden;RW\nSäbel;(2) -20%;W6;9", {"load": 2, "delay": 20}),
        ("trauma-opponents", "Name;LP;RA\nSäbel;9;50", {"attributes": {"RA": 50}}),
    ],
)
def test_json_holds_the_entries_normalised(check, kind, content, expected):
    status, out, _ = check(content, kind, "--json")
    (entry,) = json.loads(out)[kind.split("-")[1]]
    assert (status, entry["name"]) == (0, "Säbel")
    assert {key: entry[key] for key in expected} == expected


def test_a_table_for_any_die_with_notes_apart_from_the_json(check):
    status, out, err = check("Wetter\nW6;Text\n1-5;Regen\n6;Sonne", "table", "--json")
    rows = [{"range": [1, 5], "text": "Regen"}, {"range": [6, 6], "text": "Sonne"}]
    assert (status, json.loads(out)) == (0, {"die": "1W6", "rows": rows})
    assert "'Wetter'" in err


def test_without_json_it_shows_what_was_understood(check):
    status, out, _ = check("Schild;PK\n[b]Buckler;a", "ennya-shields")
    assert (status, out.splitlines()[-1].split()) == (0, ["2", "[b]Buckler", "A"])


def test_one_message_names_file_row_column_and_cause(check):
    status, out, err = check("Wurf;Text\n01. Mai;a\nx;b", "table", "--json", "--lang", "de")
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert "liste.csv: Zeile 2, Spalte „Wurf“: „01. Mai“ ist ein Datum" in err
    assert "weitere Fehler: 1" in err


def test_the_fix_is_offered_and_made(check):
    content = "W100;Text\n1-90;a"
    status, _, err = check(content, "ennya-fumble-table")
    assert (status, "--mend" in err, "91-100" in err) == (2, True, True)
    status, out, _ = check(content, "ennya-fumble-table", "--mend", "--json")
    assert (status, [row["range"] for row in json.loads(out)["rows"]]) == (0, [[1, 90], [91, 100]])


def test_an_unknown_kind(check):
    status, _, err = check("", "ennya-armors")
    assert (status, "did you mean 'ennya-armours'" in err) == (2, True)
