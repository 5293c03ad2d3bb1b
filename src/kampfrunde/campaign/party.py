"""The characters between fights. Care is the fight's own overrides, applied in a camp."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from kampfrunde.campaign.library import Item, Library
from kampfrunde.core.chance import Chance
from kampfrunde.core.encounter import Encounter
from kampfrunde.core.errors import IllegalAnswer
from kampfrunde.core.events import Event
from kampfrunde.core.host import AutomaticHost
from kampfrunde.core.kinds import CHARACTERS, over_definitions
from kampfrunde.core.overrides import apply_override
from kampfrunde.core.questions import Choice
from kampfrunde.core.reading import read
from kampfrunde.core.records import Label, Language, message
from kampfrunde.core.snapshot import Sheet, Snapshot
from kampfrunde.core.writing import as_written

_SIDE = Label.plain("party")


@dataclass(frozen=True)
class Member:
    item: Item
    sheet: Sheet
    glance: dict[str, Any]


class Party:
    """As it stands now. Make a new one after each change."""

    def __init__(self, library: Library, language: Language) -> None:
        self._library = library
        self._language = language
        self.faults = library.faults()
        unfit = {fault.row.id for fault in self.faults}
        self._items = [item for item in library.items(CHARACTERS) if item.id not in unfit]
        self._outfitter = library.outfitter()

    def entry(self, item_id: int) -> dict[str, Any]:
        """For an encounter's list of fighters. It lacks only a `side`."""
        item = next(each for each in self._items if each.id == item_id)
        written: dict[str, Any] = as_written(self._outfitter.fitted(item.record))
        return written | {"player": True, "count": 1}

    def send_into(self, fight_id: int, fighters: Mapping[int, str]) -> None:
        """From now on that fight's wounds are theirs. `fighters` gives each one's id in it."""
        rows = [
            replace(
                self._library.shelves.row(item.id or 0),
                data=as_written(self._outfitter.fitted(item.record)),
                fight=fight_id,
                fighter=fighters[item.id or 0],
            )
            for item in self._items
            if item.id in fighters
        ]
        self._library.write(rows, message("change.sent"))

    def state(self) -> Snapshot:
        _, state = self._camp()
        return state.model_copy(update={"fighters": state.fighters[: len(self._items)]})

    def members(self) -> list[Member]:
        state = self.state()
        live = self._library.system.restore(state)
        return [
            Member(item, sheet, live.at_a_glance(live.by_id[sheet.id]))
            for item, sheet in zip(self._items, state.fighters, strict=False)
        ]

    def care(self, given: Choice) -> tuple[list[Event], dict[str, str]]:
        """Whoever it changes leaves their last fight, once it is over. Gives events, and names."""
        system = self._library.system
        if given.verb not in system.care or not self._items:
            raise IllegalAnswer("error.not_between_fights")
        if given.verb == "set" and not given.details.get("fighter"):
            raise IllegalAnswer("error.not_between_fights")
        camp, before = self._camp()
        after, events = apply_override(camp, before, given, mid_step=False)
        rows = [
            replace(
                self._library.shelves.row(item.id or 0),
                data=as_written(read(item.kind.model, system.after_fight(item.record, old, new))),
                fight=None,
                fighter=None,
            )
            for item, old, new in zip(self._items, before.fighters, after.fighters, strict=False)
            if old != new
        ]
        for row in rows:
            if journal := self._library.holdings.running_fight(
                self._library.shelves.row(row.id or 0)
            ):
                title = journal.moment.state.title
                raise IllegalAnswer("error.still_fighting", name=row.data["name"], title=title)
        names = {sheet.id: sheet.name for sheet in after.fighters}
        patient = names.get(events[0].fighter or "") if events else None
        self._library.write(rows, message("change.care", verb=given.verb, name=patient))
        return events, names

    def revision(self) -> str:
        written = json.dumps([[item.id, as_written(item.record)] for item in self._items])
        return hashlib.sha256(written.encode()).hexdigest()[:16]

    def _camp(self) -> tuple[Encounter, Snapshot]:
        """A fight that is over. Its last fighters are nobodies, since a fight needs two sides."""
        system = self._library.system
        characters = [
            self.entry(item.id or 0) | {"side": _SIDE, "id": f"c{item.id}"} for item in self._items
        ]
        nobodies = [
            system.arenas()[0].fighter | {"name": f"({each})", "side": each} for each in "AB"
        ]
        file = read(
            system.file_model, {"system": system.name, "fighters": [*characters, *nobodies]}
        )
        file = over_definitions(file, self._library.definitions())
        camp = Encounter(system, file, "camp", self._language)
        live = system.restore(camp.start.model_copy(update={"begun": True, "over": True}))
        live.reconcile(AutomaticHost(Chance(0)))
        return camp, live.snapshot()
