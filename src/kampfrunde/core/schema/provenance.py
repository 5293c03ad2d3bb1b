"""Which values are our stand-ins: for figures that rest on them, and as a group replaces them."""

from collections.abc import Iterable, Sequence
from typing import Any

from kampfrunde.core.base.records import Label, Message, message
from kampfrunde.core.schema.validation import Definition, Entry, Sourced, as_written

MARK_KEYS = ("source", "own", "published")


def house_values(definitions: Iterable[Definition | None]) -> list[Message]:
    """An entry is a house entry until its last house value is replaced."""
    names = dict.fromkeys(each.name for each in definitions if each and each.source == "house")
    return [message("house.values", names=list(names))] if names else []


def house_effects(definitions: Sequence[Definition]) -> list[Message]:
    """Of a fight's abilities, conditions and tables. How they work is a house rule in any case."""
    ours = [
        each.name
        for each in definitions
        if any(it.source == "house" for it in (each, *getattr(each, "rows", ())))
    ]
    found = [message("house.effects")] if definitions else []
    return [*found, message("house.effect_values", names=ours)] if ours else found


def marks(record: Any) -> dict[str, str]:
    """Whose each given value is, by its path. A table's row counts as one value."""
    if isinstance(record, Sourced):
        return {path: record.mark(path) for path in _values(record)}
    rows = enumerate(getattr(record, "rows", ()))
    return {f"rows.{number}": row.source or record.source for number, row in rows}


def marked(before: Any, after: Entry, confirmed: bool) -> Any:
    """The data of `after`, in which only what differs from `before` has become the group's.

    `confirmed` makes the house values that are left the group's too. What is published of an
    entry is not published of one with another name.
    """
    data = {key: value for key, value in as_written(after).items() if key not in MARK_KEYS}
    if not isinstance(after, Sourced):
        return _marked_rows(before, after, confirmed) if "rows" in data else data
    old, new = _values(before), _values(after)
    changed = [path for path in old | new if old.get(path) != new.get(path)]
    same_name = before.name == dict(after)["name"]
    published = [
        key for key in dict(before).get("published", ()) if same_name and key not in changed
    ]
    own = list(dict.fromkeys((*before.own, *changed)))
    data |= {"published": published} if published else {}
    left = [path for path in new if before.mark(path) != "own" and path not in (*own, *published)]
    if confirmed or not left or before.source != "house":
        return data
    return data | {"source": "house"} | ({"own": own} if own else {})


def goes_by_keys(value: object) -> bool:
    """Whether this is a list whose items have a `key` each, as body parts do."""
    return isinstance(value, list) and all(isinstance(e, dict) and "key" in e for e in value)


def _values(record: Entry) -> dict[str, Any]:
    """The given values by their paths, without the names and the portrait."""
    values: dict[str, Any] = {}
    for key, value in as_written(record).items():
        if goes_by_keys(value):
            for part in value:
                inner = {each: part[each] for each in part if each not in ("key", "name")}
                values |= {f"{key}.{part['key']}.{each}": inner[each] for each in inner}
        elif isinstance(getattr(record, key), dict):
            values |= {f"{key}.{name}": each for name, each in value.items()}
        elif key not in ("name", "portrait", *MARK_KEYS):
            values[key] = value
    return values


def _marked_rows(before: Any, after: Any, confirmed: bool) -> dict[str, Any]:
    """A house row stays one while it has our text."""
    ours = {row.text for row in before.rows if (row.source or before.source) == "house"}
    kept = [row.text in ours and not confirmed for row in after.rows]
    rows = []
    for row, is_ours in zip(after.rows, kept, strict=True):
        data = {key: value for key, value in as_written(row).items() if key != "source"}
        if row.text not in ours:
            data["text"] = as_written(_without_our_translation(row.text, ours))
        rows.append(data | {"source": "own"} if any(kept) and not is_ours else data)
    return {"source": "house", "rows": rows} if any(kept) else {"rows": rows}


def _without_our_translation(text: Label, ours: set[Label]) -> Label:
    """Once one language has the book's text, ours in the other would tell a different result."""
    if any(text.en == each.en for each in ours):
        return Label.plain(text.de)
    return Label.plain(text.en) if any(text.de == each.de for each in ours) else text
