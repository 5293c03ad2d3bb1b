"""Which silhouette fits an anatomy. templates/ennya/body.html has the shapes."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from kampfrunde.core.base.names import fold

_HEAD = {"head": ("Kopf",)}
_CHEST = {"chest": ("Brust", "Rumpf", "Oberkörper", "torso", "body")}
# Each shape, with what else a group may call that part.
_SHAPES = {
    "human": {
        **_HEAD,
        **_CHEST,
        "right_arm": ("rechter Arm",),
        "left_arm": ("linker Arm",),
        "right_leg": ("rechtes Bein",),
        "left_leg": ("linkes Bein",),
    },
    "beast": {
        **_HEAD,
        **_CHEST,
        "flank": ("Flanke", "Hinterleib"),
        "right_foreleg": ("rechter Vorderlauf", "rechtes Vorderbein", "right front leg"),
        "left_foreleg": ("linker Vorderlauf", "linkes Vorderbein", "left front leg"),
        "right_hind_leg": ("rechter Hinterlauf", "rechtes Hinterbein"),
        "left_hind_leg": ("linker Hinterlauf", "linkes Hinterbein"),
    },
}


class Silhouette(NamedTuple):
    """`shapes` has one for each part, in the parts' order."""

    kind: str
    shapes: tuple[str, ...]


def silhouette(parts: Sequence[Any]) -> Silhouette | None:
    """One fits if it has exactly these parts, going by their keys or else their names."""
    return _fitting(tuple((part.key, *part.name.spellings()) for part in parts))


@lru_cache(maxsize=256)
def _fitting(parts: tuple[tuple[str, ...], ...]) -> Silhouette | None:
    for kind, shapes in _SHAPES.items():
        known = {_plain(name): shape for shape, names in shapes.items() for name in (shape, *names)}
        found = [next(filter(None, map(known.get, map(_plain, names))), "") for names in parts]
        if sorted(found) == sorted(shapes):
            return Silhouette(kind, tuple(found))
    return None


def _plain(name: str) -> str:
    return fold(name.replace("_", " ").replace("-", " "))
