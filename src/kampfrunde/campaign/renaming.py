"""Entries refer to each other by name, so a new name has to be passed on."""

from typing import Any

from kampfrunde.core.names import fold

_RATINGS = ("skills", "experience")
_OWN_TEXTS = ("name", "alias", "side", "modifiers")


def with_new_name(fighter: dict[str, Any], old_names: set[str], entry: Any) -> dict[str, Any]:
    """A weapon without a skill of its own gives its name to the skill too."""

    def renamed(value: Any) -> Any:
        if isinstance(value, dict):
            return {key: renamed(each) for key, each in value.items()}
        if isinstance(value, list):
            return [renamed(each) for each in value]
        return entry.name.de if isinstance(value, str) and fold(value) in old_names else value

    data = {key: each if key in _OWN_TEXTS else renamed(each) for key, each in fighter.items()}
    if getattr(entry, "skill", True) is None:
        for key in (each for each in _RATINGS if each in data):
            data[key] = {renamed(name): rating for name, rating in data[key].items()}
    return data
