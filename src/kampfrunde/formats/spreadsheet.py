"""CSV that German Excel opens properly."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

from kampfrunde.core.records import Language

_FORMULA = re.compile(r"\s*[=+\-@]|[\t\r]")
_WHOLE_NUMBER = re.compile(r"-?[0-9]+")


def csv_bytes(rows: Iterable[Sequence[str | int | float | None]], language: Language) -> bytes:
    """Semicolons and UTF-8 with a byte order mark; in German also decimal commas."""
    text = io.StringIO()
    writer = csv.writer(text, delimiter=";")
    writer.writerows([_cell(value, language) for value in row] for row in rows)
    return text.getvalue().encode("utf-8-sig")


def _cell(value: str | int | float | None, language: Language) -> str | int | None:
    if isinstance(value, float):
        return f"{value:.6f}".replace(".", "," if language == "de" else ".")
    # The apostrophe keeps a spreadsheet from running a name as a formula.
    if isinstance(value, str) and _FORMULA.match(value) and not _WHOLE_NUMBER.fullmatch(value):
        return f"'{value}"
    return value
