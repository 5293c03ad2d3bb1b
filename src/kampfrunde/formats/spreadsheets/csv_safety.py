"""Writing CSV that German Excel opens properly, without making text a formula or a date."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

from kampfrunde.core.base.records import Language

_FORMULA = re.compile(r"\s*[=+\-@]|[\t\r]")
_WHOLE_NUMBER = re.compile(r"-?[0-9]+")
_PLAIN_NUMBER = re.compile(r"0|-?[1-9][0-9]{0,10}")
_MONTH = r"(?:j[aä]n|feb|m[aä]r|mrz|apr|ma[iy]|ju[nl]|aug|sep|o[ck]t|nov|de[cz])[a-z]{0,6}"
_DATE = re.compile(
    rf"(?:[0-9]{{1,4}}[-./ ]{{0,2}})?{_MONTH}[-./, 0-9]*(?<=[0-9])"
    rf"|[0-9]{{1,4}}[-./ ]{{0,2}}{_MONTH}\.?"
    r"|[0-9]{1,4}([-./])[0-9]{1,2}\1(?:[0-9]{1,4}(?:[ T][0-9:]+)?)?",
    re.IGNORECASE,
)
_CONVERTED = re.compile(
    r"(?=.*[0-9])[-+0-9.,:/%()€$£e ]+(?:[ap]m?)?|true|false|wahr|falsch|#.*", re.IGNORECASE
)


def looks_like_date(text: str) -> bool:
    return _DATE.fullmatch(text) is not None


def kept_as_text(text: str) -> str:
    """With an apostrophe, if a spreadsheet would make a formula, a date or a number of it."""
    return f"'{text}" if _is_at_risk(text) else text


def without_apostrophe(cell: str) -> str:
    """The reverse of `kept_as_text`."""
    return cell[1:] if cell.startswith("'") and _is_at_risk(cell[1:]) else cell


def _is_at_risk(text: str) -> bool:
    bare = text.lstrip("'")
    changed = _FORMULA.match(bare) or _CONVERTED.fullmatch(bare) or looks_like_date(bare)
    return bool(changed) and not _PLAIN_NUMBER.fullmatch(text)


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
