"""What a socket is sent: only what differs from the view that it had."""

from typing import Any


def changes(old: dict[str, Any], new: dict[str, Any], by_token: bool) -> dict[str, Any]:
    """With `by_token`, a map with the same figures as before has only the `changed` ones."""
    found = {name: part for name, part in new.items() if old.get(name, ...) != part}
    before, now = old.get("map"), found.get("map")
    if by_token and before and now and _handles(before) == _handles(now):
        pairs = enumerate(zip(before["figures"], now["figures"], strict=True))
        changed = {place: token for place, (was, token) in pairs if was != token}
        rest = {name: part for name, part in now.items() if name != "figures"}
        found["map"] = rest | {"changed": changed}
    return found


def _handles(scene: dict[str, Any]) -> list[str]:
    return [each["handle"] for each in scene["figures"]]
