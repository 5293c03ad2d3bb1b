"""Setting one value of a record by its path, such as `parts.head.life`."""

import tomllib
from typing import Any

from kampfrunde.core.base.errors import InputError, located
from kampfrunde.core.base.names import Directory, fold, quoted
from kampfrunde.core.base.records import Label, Record
from kampfrunde.core.schema.field_tags import Tag, shapes_of
from kampfrunde.core.schema.validation import Entry, read

NOTHING = {"none", "null", "nichts", "keine", "keiner", "kein"}


def patched(record: Entry, path: str, value: object) -> tuple[Any, Any, Any]:
    """The changed and validated record, and the value before and after."""
    parts = [part.strip() for part in path.split(".")]
    changed = _replace(record, parts, typed(value))
    return changed, _follow(record, parts), _follow(changed, parts, value)


def typed(value: object) -> object:
    """A prompt gives only text: read "none", lists and tables as a file would have them."""
    if not isinstance(value, str):
        return value
    if fold(value) in NOTHING:
        return None
    if value.lstrip().startswith(("[", "{")):
        try:
            return tomllib.loads(f"value = {value}")["value"]
        except (ValueError, RecursionError):
            raise InputError("error.not_a_list_or_table", found=quoted(value)) from None
    return value


def _replace(container: Any, parts: list[str], value: object) -> Any:
    key = _key(container, parts[0])
    tags = shapes_of(type(container))[key].tags if isinstance(container, Entry) else ()
    if Tag.FIXED in tags or (Tag.FIXED_LIST in tags and len(parts) == 1):
        raise InputError("error.fixed_key", name=key)
    if Tag.CASED_KEYS in tags and len(parts) == 2:
        value = _item(container, key) | {parts[1]: value}
    elif len(parts) > 1:
        with located("place.key", name=quoted(parts[0])):
            value = _replace(_item(container, key), parts[1:], value)
    if isinstance(container, Entry):
        return read(type(container), container.with_value(key, value))
    if isinstance(container, tuple):
        return (*container[:key], value, *container[key + 1 :])
    return dict(container) | {key: value}


def _follow(container: Any, parts: list[str], if_moved: object = None) -> Any:
    """`if_moved` stands in where the change has put the value under another name."""
    try:
        for part in parts:
            is_exact = isinstance(container, dict) and part in container
            key = part if is_exact else _key(container, part)
            if isinstance(container, dict) and key not in container:
                return if_moved
            container = _item(container, key)
    except InputError:
        return if_moved
    return container


def _item(container: Any, key: Any) -> Any:
    if isinstance(container, Record):
        return getattr(container, key)
    return container.get(key) if isinstance(container, dict) else container[key]


def _key(container: Any, name: str) -> Any:
    keys: Directory[Any] = Directory("what.key")
    if isinstance(container, tuple):
        for index, item in reversed(list(enumerate(container))):
            keys.add([str(index + 1)], index)
            if isinstance(label := getattr(item, "name", None), Label):
                keys.add([*label.spellings(), getattr(item, "key", label.de)], index)
            elif isinstance(label, str):
                keys.add([label], index)
    elif isinstance(container, Record | dict):
        for key in dict(container):
            keys.add([key], key)
        if isinstance(container, dict):
            return keys.get(name) or name
    else:
        raise InputError("error.no_keys_inside", name=quoted(name))
    return keys.find(name)
