"""One value that both a fight and something else may have changed.

The character had `own` when the fight had `base`, and the fight has `now`. None is no value.
"""

from collections.abc import Callable
from typing import Any

from kampfrunde.core.base import limits
from kampfrunde.core.base.records import Data
from kampfrunde.core.content.carry_over import without_nothing
from kampfrunde.core.content.lasting_values import STATUS, Sort

_FROM_BEST_TO_WORST = (None, "down", "dead")


def merged(sort: Sort, own: Any, base: Any, now: Any) -> Any:
    if now == base:
        return own
    return now if own == base else _RULES[sort](own, base, now)


def _setting(own: Any, base: Any, now: Any) -> Any:
    return own


def _amount(own: int | None, base: int | None, now: int | None, most: int = limits.NUMBER) -> int:
    return max(0, min(most, (own or 0) + (now or 0) - (base or 0)))


def _list(own: list[Any] | None, base: list[Any] | None, now: list[Any] | None) -> list[Any] | None:
    kept = _without(own, _without(base, now))
    return [*kept, *_without(now, base)][: limits.KEYS] or None


def _without(items: list[Any] | None, others: list[Any] | None) -> list[Any]:
    left = list(items or ())
    for each in others or ():
        if each in left:
            left.remove(each)
    return left


def _stack(own: Data | None, base: Data | None, now: Data | None) -> Data | None:
    """Their numbers add up. A clock that was set outside the fight stays as it was set."""
    mine, was, has = (list(each["clocks"] if each else ()) for each in (own, base, now))
    most = (own or now or {}).get("most", 0)
    count = _amount(len(mine), len(was), len(has), most)
    clocks = [*has[len(_without(was, mine)) :], *_without(mine, was)]
    return {"most": most, "clocks": clocks[-count:]} if count else None


def _piece(own: Data | None, base: Data | None, now: Data | None) -> Data | None:
    if own is None or base is None:
        return own
    if now is None or now["name"] != base["name"]:
        return now
    piece = dict(own)
    if "ha" in own and "ha" in base and now.get("ha", base["ha"]) != base["ha"]:
        # What the fight has destroyed is destroyed, however much it was mended.
        piece["ha"] = now["ha"] and _amount(own["ha"], base["ha"], now["ha"], own["max_ha"])
    shots = [each.get("ammunition") for each in (own, base, now)]
    piece["ammunition"] = merged(Sort.SETTING if None in shots else Sort.AMOUNT, *shots)
    return without_nothing(piece)


def _status(own: Data, base: Data, now: Data) -> Data:
    """A death clock belongs to its status, so values are mixed only within the same one."""
    mine, was, has = (_FROM_BEST_TO_WORST.index(each.get(STATUS)) for each in (own, base, now))
    if mine == was == has:
        changed = (key for key in base | now if base.get(key) != now.get(key))
        return without_nothing(own | {key: _clock(own, base, now, key) for key in changed})
    return now if has < was or has > max(was, mine) else own


def _clock(own: Data, base: Data, now: Data, key: str) -> int | None:
    """Time that passed on either side has passed. A clock that has been stopped stays so."""
    if key not in base or key not in now:
        return now.get(key)
    return max(1, _amount(own[key], base[key], now[key])) if key in own else None


_RULES: dict[Sort, Callable[[Any, Any, Any], Any]] = {
    Sort.SETTING: _setting,
    Sort.AMOUNT: _amount,
    Sort.LIST: _list,
    Sort.STACK: _stack,
    Sort.PIECE: _piece,
    Sort.STATUS: _status,
}
