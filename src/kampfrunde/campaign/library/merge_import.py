"""An imported row over the entry that it replaces: what the file has no column for stays."""

from collections.abc import Collection
from typing import Any

from kampfrunde.core.base.names import fold
from kampfrunde.core.model.file_model import FighterEntry
from kampfrunde.core.schema.provenance import MARK_KEYS, marked, marks
from kampfrunde.core.schema.validation import Sourced, as_written, read


def laid_over(old: Sourced, imported: dict[str, Any], columns: Collection[str]) -> dict[str, Any]:
    """`columns` are the file's keys. An empty cell in one of them does clear its value."""
    before = as_written(old)
    kept = {key: value for key, value in before.items() if key not in (*columns, *MARK_KEYS)}
    worn = before if isinstance(old, FighterEntry) else {}
    data = kept | {key: _with_wear(value, worn.get(key)) for key, value in imported.items()}
    data["name"] = _with_other_language(data["name"], before["name"])
    record = read(type(old), data)
    if "source" in columns:
        # An export that was edited still calls the changed values house values.
        edited = record.source == old.source == "house" and set(record.own) == set(old.own)
        return marked(old, record, confirmed=False) if edited else data
    whose, given = marks(old), {*columns, *imported}
    own = [path for path in marks(record) if path.split(".")[0] in given or whose[path] == "own"]
    left = [path for path in marks(record) if path not in own]
    published = [key for key in before.get("published", ()) if key in left]
    data |= {"published": published} if published else {}
    return data | {"source": "house", "own": own} if set(left) - set(published) else data


def _with_other_language(new: Any, old: Any) -> Any:
    """A name in one language leaves the entry's name in the other as it is."""
    if not isinstance(new, str) or not isinstance(old, dict):
        return new
    return {language: new if fold(each) == fold(new) else each for language, each in old.items()}


def _with_wear(new: Any, old: Any) -> Any:
    """A piece that a character keeps also keeps its wear and ammunition, unless they are given."""
    if isinstance(new, list) and isinstance(old, list):
        unclaimed = list(old)
        pieces = []
        for piece in new:
            same = next((each for each in unclaimed if _name(each) == _name(piece) != ""), None)
            pieces.append(unclaimed.pop(unclaimed.index(same)) | piece if same else piece)
        return pieces
    if _name(new):
        return old | new if _name(old) == _name(new) else new
    if isinstance(new, dict) and isinstance(old, dict) and all(map(_name, new.values())):
        suit = new.get("all", {})
        worn = {part: each for part, each in old.items() if _name(each) == _name(suit) != ""}
        return worn | {part: _with_wear(each, old.get(part)) for part, each in new.items()}
    return new


def _name(piece: Any) -> str:
    name = piece.get("name") if isinstance(piece, dict) else None
    return fold(name) if isinstance(name, str) else ""
