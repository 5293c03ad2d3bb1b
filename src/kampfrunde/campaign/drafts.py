"""What the GM chooses in the encounter builder, and the drafts that a campaign keeps."""

import json
from dataclasses import dataclass, replace
from typing import Annotated, Literal

from pydantic import Field

from kampfrunde.campaign.campaign import Campaign
from kampfrunde.campaign.storage import schema
from kampfrunde.campaign.storage.entry_table import Row
from kampfrunde.core.base.errors import InputError, NotFound
from kampfrunde.core.base.names import fold
from kampfrunde.core.base.records import updated
from kampfrunde.core.battlemap.model import Position
from kampfrunde.core.schema.field_types import WHOLE, Arrival, Count, Flag, Name, Positive, Text
from kampfrunde.core.schema.validation import Entry, read

MOST_OF_A_KIND = 50
MOST_GROUPS = 20
LONGEST_EDGE = 200
_Cells = Annotated[int, Field(ge=1, le=LONGEST_EDGE), WHOLE]
_Places = Annotated[dict[Positive, Position], Field(max_length=MOST_OF_A_KIND)]


class Pick(Entry):
    """A character is found by name, or after a change of name by id.

    `start` has values for this fight alone, under keys tagged IF_AMBUSHED or ON_MAP.
    `places` is as a Troop's.
    """

    id: int
    name: Name
    chosen: Flag = True
    start: dict[Name, Count] = {}
    places: _Places = {}


class Troop(Entry):
    """So many of one of the catalogue's fighters. What is left out stays as it is there.

    `start` is as a Pick's. For a flag it says how many of them have it. `places` has the cells
    to which the GM has dragged some of them, by their number.
    """

    name: Name
    count: Annotated[int, Field(ge=1, le=MOST_OF_A_KIND), WHOLE] = 1
    hidden: Flag | None = None
    alias: Name | None = None
    tactics: Name | None = None
    start: dict[Name, Count] = {}
    places: _Places = {}


class Group(Troop):
    """A further troop: a wave, or one of a third side."""

    side: Literal["enemies", "party", "third"] = "enemies"
    arrives: Arrival | None = None


class Draft(Entry):
    """A character who is not listed takes part. `ambush` names the side that lies in wait.

    `opener` is the character or troop of that side who strikes if nobody notices; in an
    `assassination` nobody can. A `scene`, by its id, takes the place of the blank `grid`.
    """

    title: Text = ""
    characters: tuple[Pick, ...] = ()
    allies: tuple[Troop, ...] = ()
    opponents: tuple[Troop, ...] = ()
    groups: Annotated[tuple[Group, ...], Field(max_length=MOST_GROUPS)] = ()
    third_side: Name | None = None
    ambush: Literal["none", "party", "enemies"] = "none"
    opener: Name | None = None
    assassination: Flag = False
    grid: Literal["none", "hex", "square"] = "none"
    width: _Cells = 24
    height: _Cells = 14
    distance: _Cells = 10
    scene: int | None = None
    map_rules: Flag = True  # whether a map turns on the system's house rules for it

    def on_scene(self, scene: int) -> "Draft":
        """It is another fight: the title goes, and nobody keeps a place from another map."""
        if scene == self.scene:
            return self
        values: dict[str, object] = {"scene": scene, "grid": "none", "title": ""}
        for key in ("characters", "allies", "opponents", "groups"):
            values[key] = tuple(updated(each, {"places": {}}) for each in getattr(self, key))
        return updated(self, values)

    def essentials(self) -> "Draft":
        """Without the characters of whom it says nothing special."""
        picks = tuple(
            each for each in self.characters if each.start or each.places or not each.chosen
        )
        return self.model_copy(update={"characters": picks})


@dataclass(frozen=True)
class Saved:
    id: int
    draft: Draft


class Drafts:
    """The drafts of one system. The library's undo does not cover them."""

    def __init__(self, campaign: Campaign, system: str) -> None:
        self._campaign = campaign
        self._system = system
        self._entry_table = campaign.library(system).entry_table
        self._setting = schema.CURRENT_DRAFT.format(system=system)

    def current(self) -> Draft:
        try:
            return read(Draft, json.loads(self._campaign.setting(self._setting) or "{}"))
        except ValueError:
            return Draft()  # A damaged draft must not lock the GM out of the builder.

    def keep(self, draft: Draft) -> None:
        self._campaign.store_setting(self._setting, draft.model_dump_json())

    def count_in(self, character: int) -> None:
        """A character who joined a fight late is chosen for the next one too."""
        draft = self.current()
        picks = [
            updated(it, {"chosen": it.chosen or it.id == character}) for it in draft.characters
        ]
        self.keep(updated(draft, {"characters": tuple(picks)}))

    def saved(self) -> list[Saved]:
        return sorted(map(_saved, self._rows()), key=lambda each: fold(each.draft.title))

    def deleted(self) -> list[Saved]:
        """The latest first."""
        rows = sorted(self._rows(deleted=True), key=lambda row: (row.deleted, row.id), reverse=True)
        return [_saved(row) for row in rows]

    def save(self, draft: Draft) -> Saved | None:
        """Gives the one of the same title that it replaces, which can be brought back."""
        if any(each.draft.essentials() == draft.essentials() for each in self.saved()):
            return None
        return self._store(self._as_row(draft))

    def find(self, saved_id: int) -> Saved:
        """Also a deleted one."""
        return _saved(self._row(saved_id))

    def set_aside(self, draft: Draft) -> Saved | None:
        """Lists a draft among the deleted ones, unless it is empty or saved."""
        wanted = draft.essentials()
        if wanted in (Draft(), *(each.draft.essentials() for each in self.saved())):
            return None
        known = next((each.id for each in self.deleted() if each.draft == draft), None)
        row = replace(self._as_row(draft), id=known).as_deleted()
        return Saved(self._entry_table.write([row], None)[0], draft)

    def delete(self, saved_id: int) -> None:
        self._entry_table.write([self._row(saved_id).as_deleted()], None)

    def restore(self, saved_id: int) -> Saved | None:
        """Gives the one of the same title that it replaces."""
        return self._store(replace(self._row(saved_id), deleted=None))

    def _store(self, row: Row) -> Saved | None:
        title = fold(_saved(row).draft.title)
        others = (each for each in self._rows() if each != row)
        rivals = [each for each in others if fold(_saved(each).draft.title) == title]
        self._entry_table.write([*(each.as_deleted() for each in rivals), row], None)
        return _saved(rivals[0]) if rivals else None

    def _as_row(self, draft: Draft) -> Row:
        return Row(
            self._system, schema.SAVED_DRAFTS, draft.model_dump(mode="json", exclude_none=True)
        )

    def _rows(self, deleted: bool = False) -> list[Row]:
        return [
            row
            for row in self._entry_table.rows(self._system, deleted)
            if row.kind == schema.SAVED_DRAFTS
        ]

    def _row(self, saved_id: int) -> Row:
        row = self._entry_table.row(saved_id)
        if (row.system, row.kind) != (self._system, schema.SAVED_DRAFTS):
            raise NotFound("error.no_such_entry")
        return row


def _saved(row: Row) -> Saved:
    """A damaged one is still listed, so that it can be deleted."""
    try:
        return Saved(row.id or 0, read(Draft, row.data))
    except InputError:
        return Saved(row.id or 0, Draft(title=f"#{row.id}"))
