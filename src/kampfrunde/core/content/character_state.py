"""How a character's values follow the fight that counts for them, through edits and care.

Each of the fight's values has an anchor: what the character had when the fight had so much. What
the character has now is worked out from there, so undo and redo in the fight are exact. An edit
moves only the anchors of the values that it changes.
"""

from dataclasses import dataclass, replace
from itertools import takewhile
from operator import eq
from typing import Any, NamedTuple

from kampfrunde.core.base.names import fold
from kampfrunde.core.base.records import Data, Record, updated
from kampfrunde.core.content import piece_ids
from kampfrunde.core.content.carry_over import on_leaving
from kampfrunde.core.content.gained import Gained, with_definition
from kampfrunde.core.content.kinds import ABILITIES, CONDITIONS
from kampfrunde.core.content.lasting_values import (
    WOUNDS,
    Sort,
    Values,
    catalogue_kind,
    changed_entry,
    definition_of,
    key_of,
    shape_at,
    sort_at,
    values_of,
)
from kampfrunde.core.content.piece_ids import Ids
from kampfrunde.core.content.three_way import merged
from kampfrunde.core.model.snapshot import Sheet, Snapshot
from kampfrunde.core.schema.field_tags import ByPartOf, Tag, tagged
from kampfrunde.core.schema.validation import as_written
from kampfrunde.core.system.contract import System


class Anchor(NamedTuple):
    """`target` is the character's path for the value, or the id of their piece."""

    target: str
    own: Any
    base: Any


Anchors = dict[str, Anchor]  # by the fight's paths


class NewName(NamedTuple):
    """Of an entry of the catalogue, in German."""

    kind: str
    old: str
    new: str
    names_a_skill: bool

    def keys_in(self, model: type[Record]) -> tuple[str, ...]:
        """Those of a fighter's entry that hold a value for each such name."""
        if self.names_a_skill:
            return tagged(model, Tag.BY_SKILL)
        return {ABILITIES: ("used",), CONDITIONS: (CONDITIONS,)}.get(self.kind, ())


class Pause(Record):
    """How things stood when a fight stopped counting, or before it began to."""

    anchors: Anchors
    now: Values
    new_names: tuple[NewName, ...]  # those that had reached the character by then


class Participant(Record):
    """A character as one fight has them, whether it counts or not."""

    fighter: str
    start: Values
    now: Values
    late: bool = False
    present: bool = True  # not while a latecomer's arrival is undone
    gained: Gained = {}  # what the catalogue may come to lack, by kind and name
    pauses: tuple[Pause, ...] = ()  # It only grows, since the library's undo may need any.
    first_pause: int = 0

    def showing(self, system: System, sheet: Sheet | None, snapshot: Snapshot) -> "Participant":
        if sheet is None or not sheet.has_arrived():
            return updated(self, {"now": self.start, "present": sheet is not None})
        now, gained = {}, self.gained
        for each in sheet.conditions:
            may_last = each.definition.lasting or f"{CONDITIONS}/{each.name.de}" in self.start
            if may_last and each.name.de not in gained.get(CONDITIONS, {}):
                gained = with_definition(gained, CONDITIONS, as_written(each.definition), snapshot)
        for path, value in values_of(system, on_leaving(sheet, snapshot.round)).items():
            is_piece, form = sort_at(system, path) is Sort.PIECE, shape_at(system, path).form
            first = self.start.get(path)
            if not is_piece or (first and first["name"] == value["name"]):
                now[path] = value
            elif first and form != "mapping":
                now[path] = value | {"name": first["name"]}  # It is only called otherwise.
            else:
                # After an undo, another weapon may be gained in the same place.
                now[f"{path}/{value['name']}" if form == "list" else path] = value
                kind = catalogue_kind(system, path)
                if value["name"] not in gained.get(kind, {}):
                    definition = definition_of(system, sheet, path)
                    gained = with_definition(gained, kind, definition, snapshot)
        # A shield that is put aside is not lost.
        aside = (path for path in self.start if shape_at(system, path).form == "record")
        now |= {path: self.now[path] for path in aside if path not in now}
        return updated(self, {"now": now, "present": True, "gained": gained})


class Tracking(Record):
    """The character as of the last change from outside a fight: their `entry`, and its `values`."""

    entry: Data
    values: Values
    ids: Ids
    anchors: Anchors = {}
    fights: tuple[int, ...] = ()  # those that were made to count, the latest last
    pauses: dict[int, int] = {}  # by fight, which of its participant's pauses it is in
    new_names: tuple[NewName, ...] = ()


@dataclass(frozen=True)
class CharacterState:
    """`now` has the values of the `fight` that counts, if there is one."""

    system: System
    tracking: Tracking
    fight: int | None
    now: Values

    @staticmethod
    def first(system: System, entry: Data, sheet: Sheet) -> "CharacterState":
        values = values_of(system, sheet)
        tracking = Tracking(entry=entry, values=values, ids=piece_ids.first_ids(system, values))
        return CharacterState(system, tracking, None, {})

    def entry(self) -> Data:
        own = self.tracking
        return changed_entry(self.system, own.entry, own.values, self._current()[0])

    def overruled(self, start: Values) -> list[str]:
        """The keys in which a change by the fight gives way to an edit."""
        keys = [
            key_of(path)
            for path, (_, own, base) in self._anchors().items()
            if own != base
            and sort_at(self.system, path) is Sort.SETTING
            and self.now.get(path) not in (own, base, start.get(path))
        ]
        return list(dict.fromkeys(keys))

    def edited(
        self, entry: Data, sheet: Sheet, repairs: bool, name: NewName | None = None
    ) -> "CharacterState":
        """`sheet` is the entry's. With `name`, the edit passes on that new name."""
        (before, ids), values = self._current(), values_of(self.system, sheet)
        anchors, new_names = self._anchors(), self.tracking.new_names
        if name:
            before = {path: self._renamed_piece(path, it, name) for path, it in before.items()}
            anchors, new_names = self._with_new_name(anchors, name), (*new_names, name)
        ids = piece_ids.passed_on(self.system, ids, before, values, repairs)
        state = self._with(entry=entry, values=values, ids=ids, new_names=new_names)
        return state._with(anchors=state._moved(anchors, self.now))

    def first_pause(self, start: Values) -> Pause:
        """For a fight that begins with the character as they were last `edited`."""
        own, anchors = self.tracking, {}
        same = piece_ids.same_pieces(self.system, own.values, start, repairs=True)
        for path, value in start.items():
            if sort_at(self.system, path) is not Sort.PIECE:
                anchors[path] = Anchor(path, own.values.get(path), value)
            elif path in same:
                anchors[path] = Anchor(own.ids[same[path]], own.values[same[path]], value)
            else:
                anchors[path] = Anchor("", None, value)
        return Pause(anchors=anchors, now=start, new_names=own.new_names)

    def pause(self) -> Pause:
        return Pause(anchors=self._anchors(), now=self.now, new_names=self.tracking.new_names)

    def counting(self, fight: int, participant: Participant) -> "CharacterState":
        """Adds what happened there since its pause. The character must just have been `edited`."""
        pause = participant.pauses[self.tracking.pauses.get(fight, participant.first_pause)]
        anchors = pause.anchors
        for name in _since(pause.new_names, self.tracking.new_names):
            anchors = self._with_new_name(anchors, name)
        state = self._with(anchors=self._moved(anchors, pause.now))
        return replace(state, fight=fight, now=participant.now)

    def with_pause(self, fight: int, number: int) -> "CharacterState":
        return self._with(pauses=self.tracking.pauses | {fight: number})

    def with_latest(self, fight: int) -> "CharacterState":
        return self._with(fights=(*(it for it in self.tracking.fights if it != fight), fight))

    def _with(self, **values: Any) -> "CharacterState":
        return replace(self, tracking=self.tracking.model_copy(update=values))

    def _anchors(self) -> Anchors:
        """With one for each value that has come up in the fight."""
        anchors = dict(self.tracking.anchors)
        for path in (each for each in self.now if each not in anchors):
            if sort_at(self.system, path) is Sort.PIECE:
                anchors[path] = Anchor(f"{self.fight}/{path}", None, None)
            else:
                anchors[path] = Anchor(path, self.tracking.values.get(path), None)
        return anchors

    def _moved(self, anchors: Anchors, now: Values) -> Anchors:
        """So that they give the tracked values for as long as the fight has `now`."""
        values, moved = self.tracking.values, {}
        pieces = {piece: values[path] for path, piece in self.tracking.ids.items()}
        for path, anchor in anchors.items():
            sort = sort_at(self.system, path)
            wanted = (pieces if sort is Sort.PIECE else values).get(anchor.target)
            given = merged(sort, anchor.own, anchor.base, now.get(path))
            is_same = (given or 0) == (wanted or 0) if sort is Sort.AMOUNT else given == wanted
            moved[path] = anchor if is_same else Anchor(anchor.target, wanted, now.get(path))
        return moved

    def _current(self) -> tuple[Values, Ids]:
        values, ids = dict(self.tracking.values), dict(self.tracking.ids)
        paths = {piece: path for path, piece in ids.items()}
        for path, (target, own, base) in self._anchors().items():
            sort = sort_at(self.system, path)
            value = merged(sort, own, base, self.now.get(path))
            if sort is not Sort.PIECE:
                values[target] = (value or 0) if key_of(path) == WOUNDS else value
            elif target in paths:
                values[paths[target]] = value
            elif value:
                is_listed = shape_at(self.system, path).form == "list"
                place = f"{key_of(path)}/{target}" if is_listed else path
                if not values.get(place):
                    values[place], ids[place] = value, target
        return self._on_this_body(values), ids

    def _on_this_body(self, values: Values) -> Values:
        """An edit may have changed the anatomy, and care may have healed what is bandaged."""
        tracked, fitting = self.tracking.values, {}
        for path, value in values.items():
            sort, part = sort_at(self.system, path), path.partition("/")[2]
            if value is None or (self._is_by_part(path) and f"{WOUNDS}/{part}" not in tracked):
                continue
            if sort is Sort.LIST and value != tracked.get(path) and isinstance(value[0], str):
                value = [each for each in dict.fromkeys(value) if values.get(f"{WOUNDS}/{each}")]
            if value or path in tracked or sort in (Sort.SETTING, Sort.STATUS):
                fitting[path] = value
        return fitting

    def _is_by_part(self, path: str) -> bool:
        shape = shape_at(self.system, path)
        return shape.form == "mapping" and (key_of(path) == WOUNDS or bool(shape.tag(ByPartOf)))

    def _renamed_piece(self, path: str, value: Any, name: NewName) -> Any:
        is_piece = sort_at(self.system, path) is Sort.PIECE
        if is_piece and (catalogue_kind(self.system, path), value["name"]) == (name.kind, name.old):
            return value | {"name": name.new}
        return value

    def _with_new_name(self, anchors: Anchors, name: NewName) -> Anchors:
        """The fight goes on using the old name, also for experience that is still to come."""
        for key in name.keys_in(self.system.fighter_model):
            old, new = f"{key}/{name.old}", f"{key}/{name.new}"
            if all(fold(each.target) != fold(old) for each in anchors.values()):
                anchors = {old: Anchor(old, None, None)} | anchors
            anchors = {
                path: each._replace(target=new) if fold(each.target) == fold(old) else each
                for path, each in anchors.items()
            }
        return anchors


def _since(then: tuple[NewName, ...], now: tuple[NewName, ...]) -> list[NewName]:
    """What leads from the one to the other. Some of the earlier may have been undone."""
    shared = len(list(takewhile(bool, map(eq, then, now))))
    undone = [each._replace(old=each.new, new=each.old) for each in reversed(then[shared:])]
    return [*undone, *now[shared:]]
