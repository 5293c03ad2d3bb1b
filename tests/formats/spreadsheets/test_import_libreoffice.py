"""Files as LibreOffice 7.4 saved them in a German locale, with formulas and formats."""

from pathlib import Path

import pytest

from support.imports import entries

SAVED = Path(__file__).parent / "libreoffice"


@pytest.mark.parametrize("ending", ["xlsx", "ods"])
def test_weapons_with_a_title_a_comment_a_merged_cell_and_a_sum(ending):
    assert entries((SAVED / f"waffen.{ending}").read_bytes()) == [
        {"name": "Säbel", "ak": 3, "pk": "B", "damage": "1W8+1", "ha": 9},
        {"name": "Große Axt", "ak": 5, "pk": "B", "damage": "2W6+3"},
        {"name": "Schleuder", "ak": 6, "pk": "A", "damage": "3", "missile": True},
    ]


@pytest.mark.parametrize("ending", ["xlsx", "ods", "csv"])
def test_percentages_below_at_and_above_100(ending):
    (kim,) = entries((SAVED / f"gegner.{ending}").read_bytes(), "trauma opponents")
    assert (kim["attributes"], kim["skills"]) == ({"RA": 55, "SE": 100}, {"Schwert": 110})


@pytest.mark.parametrize("ending", ["xlsx", "ods", "csv"])
def test_a_w100_table(ending):
    (table,) = entries((SAVED / f"patzer.{ending}").read_bytes(), "ennya fumble_table")
    assert [(*row["range"], row["text"]) for row in table["rows"]] == [
        (1, 5, "Stolpert; fällt"),
        (6, 6, 'Ruft "Au!" und flucht'),
        (7, 99, "Nichts"),
        (100, 100, "Waffe bricht"),
    ]
