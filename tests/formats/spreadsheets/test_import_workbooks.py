import datetime

import pytest

from kampfrunde.core.base.errors import InputError
from support.imports import Raw, entries, imported, notes, ods, problems, xlsx, zipped

ARMOURS = "ennya armours"
HEADER = ["Rüstung", "RS", "HA"]
both_formats = pytest.mark.parametrize("workbook", [xlsx, ods])


@both_formats
def test_the_fitting_sheet_is_read_and_rows_keep_their_numbers(workbook):
    content = workbook(
        {
            "Notizen": [["Einkaufen", "Würfel"]],
            "Schutz": [[], [], [None, *HEADER], [None, "Kettenhemd", 3.0, 10]],
            "Mehr": [HEADER, ["Fell", 1]],
        }
    )
    result = imported(content, ARMOURS)
    assert result.entries == [{"name": "Kettenhemd", "rs": 3, "ha": 10}]
    assert (result.sheets, result.preview[0][0]) == (["Notizen", "Schutz", "Mehr"], 4)
    assert notes(result) == ["The sheet 'Schutz' was read, and not: Notizen, Mehr."]
    assert entries(content, ARMOURS, sheet="mehr") == [{"name": "Fell", "rs": 1}]
    with pytest.raises(InputError, match="unknown sheet"):
        imported(content, ARMOURS, sheet="x")


@both_formats
def test_a_date_is_named(workbook):
    content = workbook({"A": [["Wurf", "Text"], [datetime.date(2024, 5, 1), "a"], ["6-00", "b"]]})
    (problem,) = problems(imported(content, "ennya fumble_table"))
    assert problem.startswith("row 2, column 'Wurf': '2024-05-01' is a date")


@pytest.mark.parametrize("cell", ['t="e"><f>1/0</f><v>#DIV/0!</v>', "><f>1+1</f>"])
def test_a_formula_without_a_result_is_not_an_empty_cell(cell):
    content = xlsx({"A": [HEADER, ["Fell", 1, Raw(f'<c r="C2" {cell}</c>')]]})
    assert "column 'HA': the cell holds a formula" in problems(imported(content, ARMOURS))[0]


def test_nor_is_it_in_ods():
    cell = '<table:table-cell xmlns:c="urn:calcext" office:string-value="" c:value-type="error"/>'
    content = ods({"A": [HEADER, ["Fell", 1, Raw(cell)]]})
    assert "column 'HA': the cell holds a formula" in problems(imported(content, ARMOURS))[0]


def test_a_merged_cell_holds_for_its_rows():
    content = xlsx({"A": [HEADER, ["Fell", 1, 5], ["Leder", 2]]}, merged="C2:C3")
    assert [each["ha"] for each in entries(content, ARMOURS)] == [5, 5]


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: xlsx({"A": [HEADER, [Raw('<c r="XFD1048576"><v>1</v></c>')]]}), "filled area"),
        (lambda: ods({"A": [HEADER]}, repeated=1_000_000), "filled area"),
        (lambda: xlsx({"A": [[Raw('<c t="s"><v>0</v></c>')] * 30]}, shared="x" * 10**6), "20 MB"),
        (lambda: zipped({"content.xml": " " * 21_000_000}), "20 MB"),
        (lambda: zipped({"word/document.xml": "<a/>"}), "no xlsx or ods"),
        (lambda: xlsx({"A": [HEADER]})[:300], "damaged"),
        (lambda: xlsx({"A": [[Raw("<c>")]]}), "damaged"),
        (lambda: b"\xd0\xcf\x11\xe0" + bytes(600), "save it as xlsx"),
    ],
)
def test_refusals(make, cause):
    with pytest.raises(InputError, match=cause):
        imported(make(), ARMOURS)
