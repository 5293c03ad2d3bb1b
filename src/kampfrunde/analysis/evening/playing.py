"""Playing evenings and counting what happens. Whole numbers only, so order cannot matter."""

import time
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from kampfrunde.analysis.evening.plan import MOST_FIGHTS, Plan
from kampfrunde.analysis.evening.supplies import levels_of
from kampfrunde.core.base import limits
from kampfrunde.core.content.carry_over import on_leaving
from kampfrunde.core.content.kinds import CHARACTERS, kinds_of
from kampfrunde.core.content.lone_sheet import lone_sheet
from kampfrunde.core.dice.rng import Rng
from kampfrunde.core.hosts.automatic import AutomaticHost
from kampfrunde.core.model.file_model import FighterEntry
from kampfrunde.core.model.snapshot import Sheet, Snapshot, party_side
from kampfrunde.core.overrides.care import ended_fight, ended_with
from kampfrunde.core.schema.validation import read

# By the fight's place: (place, "won" or "draw"), and (place, character, a status or a level's key).
Counts = Counter[tuple[Any, ...]]
Party = list[FighterEntry]


def seed_of_fight(seed: int, evening: int, place: int) -> int:
    """Each fight has dice of its own, so that other care before it does not shift them."""
    return (seed * (limits.FIGHTS + 1) + evening) * MOST_FIGHTS + place


class Evenings:
    """A plan, made ready to be played."""

    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        self.encounters = plan.encounters()
        self.system = self.encounters[0].system
        keys = [key for key in kinds_of(self.system) if key != CHARACTERS]
        definitions = ({key: getattr(each.file, key) for key in keys} for each in self.encounters)
        self._camps = [ended_fight(self.system, (), it, plan.language)[0] for it in definitions]
        self.sheets = self._sheets(0, plan.party)
        self._opening = self._start(0, plan.party, self.sheets)

    def count(self, seed: int, evening: int, counts: Counts) -> None:
        party, sheets = list(self._plan.party), self.sheets
        for place, stage in enumerate(self._plan.stages):
            start = self._start(place, party, sheets) if place else self._opening
            if start is None:
                return
            dice = seed_of_fight(seed, evening, place)
            fight = self.system.restore(start)
            fight.play_out(AutomaticHost(Rng(dice)))
            if fight.winner != party_side(start.fighters):
                counts[place, "draw"] += fight.winner is None
                return
            counts[place, "won"] += 1
            party = list(self._after(place, party, sheets, start, fight.snapshot()))
            sheets = self._sheets(place, party)
            for character, sheet in enumerate(sheets):
                counts[place, character, sheet.status] += 1
                for key, level in levels_of(self.system, sheet).items():
                    counts[place, character, key] += level.left
            if stage.care.verbs():
                party, sheets = self._cared_for(place, party, sheets, Rng(dice, 1))

    def _sheets(self, place: int, party: Sequence[FighterEntry]) -> list[Sheet]:
        builder = self.encounters[place].sheet_builder
        return [lone_sheet(builder, builder.fitted(each), self._plan.language) for each in party]

    def _start(
        self, place: int, party: Sequence[FighterEntry], sheets: list[Sheet]
    ) -> Snapshot | None:
        """Without those who are down or dead. None if that leaves nobody."""
        stage, encounter = self._plan.stages[place], self.encounters[place]
        able = {
            each: encounter.sheet_builder.fitted(party[each])
            for each in stage.characters()
            if sheets[each].status == "fighting"
        }
        if not able:
            return None
        keys = stage.keys_with(able)
        if encounter.file.lurking_side():  # An ambush is read along with the file's fighters.
            return encounter.with_keys(**keys).start
        return encounter.start_with(keys["fighters"])

    def _after(
        self, place: int, party: Party, sheets: list[Sheet], start: Snapshot, end: Snapshot
    ) -> Iterator[FighterEntry]:
        builder = self.encounters[place].sheet_builder
        pairs = zip(start.fighters, end.fighters, strict=False)
        fought = {new.name: (old, new) for old, new in pairs if new.player and new.has_arrived()}
        for entry, sheet in zip(party, sheets, strict=True):
            if sheet.name in fought:
                old, new = fought[sheet.name]
                yield self._changed(builder.fitted(entry), old, on_leaving(new, end.round))
            else:
                yield entry

    def _cared_for(
        self, place: int, party: Party, sheets: list[Sheet], rng: Rng
    ) -> tuple[Party, list[Sheet]]:
        camp = self._camps[place]
        fight = ended_with(camp, sheets)
        before = fight.snapshot().fighters[: len(party)]
        self._plan.stages[place].care.give(camp, fight, [each.id for each in before], rng)
        after = list(fight.snapshot().fighters[: len(party)])
        changes = zip(party, before, after, strict=True)
        return [
            it if old == new else self._changed(it, old, new) for it, old, new in changes
        ], after

    def _changed(self, entry: FighterEntry, before: Sheet, after: Sheet) -> FighterEntry:
        return read(type(entry), self.system.after_fight(entry, before, after))


def play_batch(plan: Plan, seed: int, numbers: range) -> tuple[Counts, float]:
    """Also gives the seconds that the evenings took, without making the plan ready."""
    counts: Counts = Counter()
    evenings, started = Evenings(plan), time.perf_counter()
    for number in numbers:
        evenings.count(seed, number, counts)
    return counts, time.perf_counter() - started
