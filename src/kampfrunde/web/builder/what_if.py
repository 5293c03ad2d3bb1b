"""A draft with some things changed, against the draft as it is. Nothing is stored."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Annotated, Any

from pydantic import Field

from kampfrunde.analysis.comparison import Comparison, compare
from kampfrunde.analysis.variation import varied
from kampfrunde.campaign.drafts import Draft
from kampfrunde.campaign.library.library import Library
from kampfrunde.core.base.errors import InputError
from kampfrunde.core.base.names import quoted
from kampfrunde.core.base.records import Record, message
from kampfrunde.core.content.encounter import Encounter
from kampfrunde.core.content.kinds import over_definitions
from kampfrunde.reports.comparison import comparison_report
from kampfrunde.reports.page import charts
from kampfrunde.web.builder import difficulty
from kampfrunde.web.builder.available_fighters import AvailableFighters
from kampfrunde.web.builder.draft_to_encounter import encounter_of
from kampfrunde.web.builder.settings import Settings
from kampfrunde.web.session.simulation_worker import Forecaster, SimulationJob

MOST_CHANGES = 12


class Change(Record):
    key: str
    value: Annotated[str, Field(max_length=200)]


class WhatIf:
    """It reads the campaign only when it is made, so any thread may ask it afterwards."""

    def __init__(self, draft: Draft, available: AvailableFighters, library: Library) -> None:
        self._draft, self._available, self._words = draft, available, available.words
        self._catalogue = library.reader.contents().catalogue
        self._gear = {
            kind: [each.record.name for each in library.items(kind)]
            for kind in available.sheet_builder.gear()
        }

    def offers(self) -> dict[str, Any]:
        settings = Settings(encounter_of(self._draft, self._available), self._gear, self._words)
        return {"subjects": [*map(asdict, settings.subjects)], "lists": settings.lists}

    async def figures(
        self, forecaster: Forecaster, changes: Sequence[Change], look: difficulty.Look
    ) -> dict[str, Any]:
        def work(job: SimulationJob) -> Comparison:
            before = encounter_of(self._draft, self._available)
            after = self._changed(before, changes)
            play = difficulty.SameFights(job, difficulty.BUDGETS[look])
            return compare(play(before.start), play(after.start), self._available.party_side)

        comparison = await forecaster.in_spare_time(work, 2 * difficulty.LOOK_SECONDS)
        report = comparison_report(self._words, comparison)
        rearmed = any(each.key.endswith(".weapon") for each in changes)
        return {
            "verdict": report.headline[0],
            "charts": charts(report.sections),
            "remark": self._words.say("report.skill_carries_over") if rearmed else "",
        }

    def _changed(self, encounter: Encounter, changes: Sequence[Change]) -> Encounter:
        if len(changes) > MOST_CHANGES:
            raise InputError("error.too_many", limit=MOST_CHANGES)
        subjects = Settings(encounter, self._gear, self._words).subjects
        offered = {it.key: (each, it) for each in subjects for it in each.settings}
        for change in changes:
            if change.key not in offered:
                raise InputError("error.not_in_the_draft", name=quoted(change.key))

        def order(change: Change) -> tuple[bool, bool]:
            """A side gives way to its fighters, and a new weapon takes over the changed skill."""
            subject, setting = offered[change.key]
            return setting.kind == "weapon", change.key.startswith(f"{subject.label}.")

        done = set()
        for change in sorted(changes, key=order):
            subject, setting = offered[change.key]
            try:
                if change.key in done:
                    raise InputError("error.changed_twice")
                done.add(change.key)
                encounter = self._knowing(encounter, setting.choices, change.value)
                encounter = varied(encounter, change.key, change.value.strip())
            except InputError as error:
                error.places = [message("what_if.place", who=subject.label, what=setting.label)]
                raise
        return encounter

    def _knowing(self, encounter: Encounter, kind: str | None, name: str) -> Encounter:
        """A draft has only the gear that its fighters need, since a large catalogue is slow."""
        known = encounter.sheet_builder.gear().get(kind or "")
        if known is None or known.get(name) or not self._catalogue.has(kind or "", name):
            return encounter
        file = over_definitions(encounter.file, self._catalogue.definitions)
        return encounter.with_keys(
            **{key: getattr(file, key) for key in self._catalogue.definitions}
        )
