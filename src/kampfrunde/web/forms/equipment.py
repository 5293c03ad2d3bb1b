"""The fields of a fighter's equipment. A piece keeps its wear until it is exchanged or renewed."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from kampfrunde.core.base.names import Directory
from kampfrunde.core.base.records import Data
from kampfrunde.web.forms.fields import WAS, Flat, Group, Input, below, key_in
from kampfrunde.web.forms.rows import Rows

# Before a piece's path: the box that asks for a new one of the same kind.
RENEW = "renew"


@dataclass(frozen=True)
class Wear:
    """How a carried piece differs from a new one. With no value, some part of a suit does."""

    ha: int | None = None
    max_ha: int | None = None
    ammunition: int | None = None


@dataclass(kw_only=True)
class Equipment(ABC):
    """A field that holds pieces of this `catalogue`."""

    catalogue: Directory[Any]

    @abstractmethod
    def wear(self, value: Any, path: str) -> dict[str, Wear]:
        """By the path of the control that picks the piece."""

    @abstractmethod
    def renewed(self, value: Any, form: Flat, path: str) -> Any:
        """The value without the wear of the pieces that the form asks new ones for."""

    def _wear_at(self, path: str, piece: Data | None) -> dict[str, Wear]:
        new = piece and self.catalogue.get(piece["name"])
        if not (piece and new):
            return {}
        worn = {key: it for key, it in piece.items() if key != "name" and it != getattr(new, key)}
        return {path: Wear(**worn, max_ha=getattr(new, "ha", None))} if worn else {}


@dataclass(kw_only=True)
class Piece(Equipment, Input):
    """One piece, picked by name."""

    def shown(self, value: Any) -> str:
        return super().shown(value and value["name"])

    def wear(self, value: Any, path: str) -> dict[str, Wear]:
        return self._wear_at(path, value)

    def renewed(self, value: Any, form: Flat, path: str) -> Any:
        return _new(value) if value and _is_asked(form, path) else value


@dataclass(kw_only=True)
class Weapons(Equipment, Rows):
    """Wear follows a weapon that is picked in another row, unless its own row was removed."""

    def wear(self, value: Any, path: str) -> dict[str, Wear]:
        found: dict[str, Wear] = {}
        for number, piece in enumerate(value or ()):
            found |= self._wear_at(f"{path}.{number}.name", piece)
        return found

    def renewed(self, value: Any, form: Flat, path: str) -> Any:
        typed = {(row[WAS], row["name"]) for row in self.typed(form, path) if row["name"]}
        before = [(row[WAS], row["name"]) for row in self.shown(value)]
        staying = {number for number, _ in typed}
        picked_anew = {name for _, name in typed.difference(before)}
        return value and [
            _new(piece)
            if _is_asked(form, f"{path}.{number}.name")
            or (number not in staying and name in picked_anew)
            else piece
            for piece, (number, name) in zip(value, before, strict=True)
        ]


@dataclass(kw_only=True)
class Suit(Equipment, Group):
    """Armour: the first field covers the whole body, and the others name the exceptions.

    `body_key` is the entry's key for its body.
    """

    body_key: str

    def shown(self, value: Any) -> dict[str, Any]:
        names, whole = super().shown(value), self._whole
        return {key: it if key == whole or it != names[whole] else "" for key, it in names.items()}

    def written(self, raw: dict[str, Any], old: Any) -> Any:
        before, data = old or {}, dict[str, Data]()
        for each in self.fields:
            key, wanted = key_in(before, each), raw[each.key] or raw[self._whole]
            had: Any = before.get(key) or before.get(self._whole)
            piece = had if each.shown(had) == wanted else {"name": wanted}
            whole = data.get(self._whole)
            alike = whole and each.shown(whole) == wanted and piece | _new(whole) == whole
            if wanted and not alike:
                data[key] = piece
        return data or None

    def gathered(self, value: Any, body: str) -> Any:
        """A fight lists the armour part by part. If it covers all, the commonest is the suit."""
        given = value or {}
        pieces = [(each, given.get(key_in(given, each))) for each in self._parts(body)]
        if not pieces or not all(piece for _, piece in pieces):
            return value
        ((commonest, _),) = Counter(each.shown(piece) for each, piece in pieces).most_common(1)
        return given | {self._whole: {"name": commonest}}

    def fitted(self, value: Any, body: str) -> Any:
        """Without the pieces of parts that this body lacks."""
        keys = {self._whole, *(key_in(value, each) for each in self._parts(body))}
        return {key: piece for key, piece in value.items() if key in keys}

    def wear(self, value: Any, path: str) -> dict[str, Wear]:
        given, found = value or {}, dict[str, Wear]()
        for each in self.fields[1:]:
            own = given.get(key_in(given, each))
            wear = self._wear_at(below(path, each.key), own or given.get(self._whole))
            found |= wear
            if wear and self._is_of_the_suit(own, given):
                found[below(path, self._whole)] = Wear()
        return found

    def renewed(self, value: Any, form: Flat, path: str) -> Any:
        pieces, whole_suit = dict(value or {}), _is_asked(form, below(path, self._whole))
        for each in self.fields:
            own = pieces.get(key := key_in(pieces, each))
            piece = own or pieces.get(self._whole)
            with_the_suit = whole_suit and own and self._is_of_the_suit(own, pieces)
            if piece and (with_the_suit or _is_asked(form, below(path, each.key))):
                pieces[key] = _new(piece)
        return pieces or value

    @property
    def _whole(self) -> str:
        return self.fields[0].key

    def _parts(self, body: str) -> Iterator[Any]:
        return (each for each in self.fields if each.when and body in each.when[1])

    def _is_of_the_suit(self, own: Data | None, value: Data) -> bool:
        name = self.fields[0].shown
        return own is None or bool(name(own) == name(value.get(self._whole)))


def _is_asked(form: Flat, path: str) -> bool:
    return bool(form.get(below(RENEW, path)))


def _new(piece: Data) -> Data:
    return {"name": piece["name"]}
