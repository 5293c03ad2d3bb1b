"""What a report is made of, whatever it is shown on. Every text is in its language already."""

from collections.abc import Sequence
from dataclasses import dataclass, field

CsvRow = Sequence[str | int | float | None]


@dataclass(frozen=True)
class Bar:
    """`low` and `high` bound an interval around the value."""

    label: str
    value: float
    text: str
    low: float | None = None
    high: float | None = None
    marked: bool = False


@dataclass(frozen=True)
class Bars:
    """Chances, on a scale from 0 to 1."""

    title: str
    bars: list[Bar]
    note: str = ""


@dataclass(frozen=True)
class Span:
    """The stretch between two chances, with an `other` to compare, and names on its `scale`."""

    title: str
    low: Bar
    high: Bar
    other: Bar | None = None
    scale: Sequence[Bar] = ()
    note: str = ""


@dataclass(frozen=True)
class Histogram:
    title: str
    bars: list[Bar]
    note: str = ""


@dataclass(frozen=True)
class Listing:
    """Rows and columns. The first column holds words, the others numbers."""

    title: str
    columns: list[str]
    rows: list[list[str]]
    note: str = ""


@dataclass(frozen=True)
class Matrix:
    """The chance of each row against each column. Too large for a terminal."""

    title: str
    labels: list[str]
    chances: list[list[float | None]]
    note: str = ""


@dataclass(frozen=True)
class Notes:
    title: str
    lines: list[str]
    note: str = ""


Section = Bars | Span | Histogram | Listing | Matrix | Notes


@dataclass(frozen=True)
class Report:
    title: str
    headline: list[str]
    sections: list[Section]
    csv: list[CsvRow] = field(default_factory=list)
