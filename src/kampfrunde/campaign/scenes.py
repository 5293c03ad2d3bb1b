"""The places that a GM has prepared. A scene serves any number of fights, of any game."""

from collections import defaultdict, deque
from dataclasses import dataclass, field, replace
from typing import Any

from kampfrunde.campaign.campaign import Campaign
from kampfrunde.campaign.storage.entry_table import Row
from kampfrunde.campaign.storage.schema import SCENES
from kampfrunde.core.base import limits
from kampfrunde.core.base.errors import InputError, NotFound
from kampfrunde.core.base.names import fold
from kampfrunde.core.base.records import Label, updated
from kampfrunde.core.battlemap.model import Map
from kampfrunde.core.model.questions import Choice, read_choice
from kampfrunde.core.model.snapshot import Snapshot
from kampfrunde.core.overrides import map_edits
from kampfrunde.core.schema.field_types import Lines, Name
from kampfrunde.core.schema.validation import Entry, as_written, read

BLANK_MAP = Map(grid="square", width=24, height=16)
_EDITS_KEPT = 200


class Scene(Entry):
    name: Name
    notes: Lines = ""  # for the GM alone
    map: Map = BLANK_MAP


@dataclass
class _Edits:
    """The maps that undo and redo lead to, the next one last."""

    undo: deque[Map] = field(default_factory=lambda: deque(maxlen=_EDITS_KEPT))
    redo: deque[Map] = field(default_factory=deque)


def without_fighters(battle_map: Map) -> Snapshot:
    """What the edits and views of a fight's map can work on."""
    return Snapshot(system="", title=Label.plain(SCENES), map=battle_map, fighters=())


class Scenes:
    """Undo covers the drawing that was done since the campaign was opened."""

    def __init__(self, campaign: Campaign) -> None:
        self._entry_table = campaign.entry_table
        self._read: dict[int, tuple[Row, Scene]] = {}
        self._edits: defaultdict[int, _Edits] = defaultdict(_Edits)

    def all(self, deleted: bool = False) -> dict[int, Scene]:
        """By id, in the order of their names."""
        ids = (row.id or 0 for row in self._entry_table.rows(SCENES, deleted))
        found = {each: self.find(each) for each in ids}
        return dict(sorted(found.items(), key=lambda each: fold(each[1].name)))

    def find(self, scene_id: int) -> Scene:
        """Also a deleted one, which a saved fight may still use."""
        row = self._row(scene_id)
        if scene_id not in self._read or self._read[scene_id][0] is not row:
            try:
                scene = read(Scene, row.data)
            except InputError:  # A damaged one is still listed, so that it can be deleted.
                scene = Scene(name=f"#{scene_id}")
            self._read[scene_id] = row, scene
        return self._read[scene_id][1]

    def add(self, scene: Scene) -> int:
        named = updated(scene, {"name": self.free_name(scene.name)})
        return self._store(Row(SCENES, SCENES, {}), named)

    def free_name(self, name: str) -> str:
        """A name that is taken gets a number."""
        taken = {fold(each.name) for each in self.all().values()}
        stem = name[: limits.NAME_CHARACTERS - 6]
        names = name, *(f"{stem} {number}" for number in range(2, len(taken) + 2))
        return next(each for each in names if fold(each) not in taken)

    def describe(self, scene_id: int, name: str, notes: str) -> None:
        given = read(Scene, {"name": name, "notes": notes})
        self._change(scene_id, name=given.name, notes=given.notes)

    def set_deleted(self, scene_id: int, deleted: bool) -> None:
        row = self._row(scene_id)
        self._entry_table.write([row.as_deleted() if deleted else replace(row, deleted=None)], None)

    def edit(self, scene_id: int, verb: str, details: dict[str, Any]) -> None:
        """With one of the overrides that draw in a fight. A removed map leaves a blank one."""
        before = self.find(scene_id).map
        stroke, _ = read_choice(map_edits.OPTIONS, Choice(verb=verb, details=details))
        changed, _ = map_edits.edited(without_fighters(before), stroke.verb, stroke.details)
        self._change(scene_id, map=changed.map or BLANK_MAP)
        self._edits[scene_id].undo.append(before)
        self._edits[scene_id].redo.clear()

    def can_reverse(self, scene_id: int) -> dict[str, bool]:
        edits = self._edits[scene_id]
        return {"undo": bool(edits.undo), "redo": bool(edits.redo)}

    def reverse(self, scene_id: int, redo: bool) -> None:
        now, edits = self.find(scene_id).map, self._edits[scene_id]
        source, target = (edits.redo, edits.undo) if redo else (edits.undo, edits.redo)
        if not source:
            raise InputError("error.nothing_to_redo" if redo else "error.nothing_to_undo")
        self._change(scene_id, map=source[-1])
        source.pop()
        target.append(now)

    def _change(self, scene_id: int, **values: object) -> None:
        self._store(self._row(scene_id), updated(self.find(scene_id), values))

    def _store(self, row: Row, scene: Scene) -> int:
        (scene_id,) = self._entry_table.write([replace(row, data=as_written(scene))], None)
        self._read[scene_id] = self._row(scene_id), scene
        return scene_id

    def _row(self, scene_id: int) -> Row:
        row = self._entry_table.row(scene_id)
        if row.system != SCENES:
            raise NotFound("error.no_such_entry")
        return row
