import pytest

from kampfrunde.core.base.errors import InputError
from kampfrunde.core.schema.field_types import minutes


@pytest.mark.parametrize(
    "span", [90, "90 min", "1,5 Std", "1.5h", "1 Std. 30 Min.", "1h30", "1:30", "1:30 h"]
)
def test_an_hour_and_a_half(span):
    assert minutes(span) == 90


def test_days():
    assert [minutes(each) for each in ("1 Tag", "0,5 Tage", "2d 1h")] == [1440, 720, 2940]


@pytest.mark.parametrize(
    "span", ["", "h", "-5", "1,5", "1.500 h", "1 30", "1 Tag 2", "5 min 1 h", "1h 1h", "2 Wochen"]
)
def test_no_span(span):
    with pytest.raises(InputError, match="not a span of time"):
        minutes(span)
