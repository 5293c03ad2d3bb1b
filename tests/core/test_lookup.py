import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kampfrunde.core.base.errors import InputError
from kampfrunde.core.schema.roll_tables import Range, check_ranges, rows_by_face
from kampfrunde.core.schema.validation import Entry, read
from support.fights import WORDS


class Row(Entry):
    range: Range


@pytest.mark.parametrize(
    ("written", "ends"),
    [
        *((each, (1, 5)) for each in ([1, 5], "01-05", "1 \u2013 5", "1 Bis 5", "1 to 5")),
        *((each, (7, 7)) for each in (7, "07", [7])),
        ("96-00", (96, 100)),
        ("00", (100, 100)),
    ],
)
def test_ranges(written, ends):
    assert read(Row, {"range": written}).range == ends


@pytest.mark.parametrize("written", ["", "1-", "-5", "1-2-3", "1..5", [], [1, 2, 3], 1.5, True])
def test_what_is_no_range(written):
    with pytest.raises(InputError) as refused:
        read(Row, {"range": written})
    assert "is not a range; write it like [1, 5]" in WORDS["en"].error(refused.value)


@pytest.mark.parametrize(
    ("ranges", "words"),
    [
        ([], "no row covers 1-20"),
        ([(2, 20)], "no row covers 1;"),
        ([(1, 5), (9, 20)], "no row covers 6-8"),
        ([(1, 19)], "no row covers 20;"),
        ([(1, 10), (10, 20)], "two rows cover 10;"),
        ([(1, 20), (3, 4)], "two rows cover 3-4"),
        ([(20, 1)], "20-1 must run upwards"),
        ([(0, 20)], "within 1-20"),
        ([(1, 21)], "within 1-20"),
    ],
)
def test_every_face_needs_exactly_one_row(ranges, words):
    with pytest.raises(InputError) as refused:
        check_ranges(ranges, 20)
    assert words in WORDS["en"].error(refused.value)


@settings(max_examples=50, deadline=None)
@given(st.sets(st.integers(1, 99)), st.randoms())
def test_each_face_finds_its_row_in_any_order(cuts, random):
    lasts = [*sorted(cuts), 100]
    ranges = [(before + 1, last) for before, last in zip([0, *lasts], lasts, strict=False)]
    random.shuffle(ranges)
    check_ranges(ranges, 100)
    rows = rows_by_face(tuple(ranges))
    assert len(rows) == 100
    assert all(ranges[row][0] <= face <= ranges[row][1] for face, row in enumerate(rows, 1))
