"""From saved drafts to an evening's forecast."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Literal

from kampfrunde.analysis.doors import needs_open_doors
from kampfrunde.analysis.evening.forecast import EveningForecast, forecast
from kampfrunde.analysis.evening.plan import Plan, plan_of
from kampfrunde.analysis.simulation import Run
from kampfrunde.campaign.drafts import Draft, Pick
from kampfrunde.campaign.library.party import Member
from kampfrunde.core.base.errors import InputError, located
from kampfrunde.core.content.encounter import Encounter
from kampfrunde.core.overrides.care import Care
from kampfrunde.reports import evening as report
from kampfrunde.reports.page import charts
from kampfrunde.reports.pieces import choice_name
from kampfrunde.web.builder.available_fighters import AvailableFighters, title_of
from kampfrunde.web.builder.draft_to_encounter import encounter_of
from kampfrunde.web.http.rendering import render
from kampfrunde.web.session.simulation_worker import Budget, Forecaster, SimulationJob

Look = Literal["first", "closer", "last"]
BUDGETS: dict[Look, Budget] = {
    "first": Budget(fights=100, seconds=0.7, fewest=10),
    "closer": Budget(fights=500, seconds=4, fewest=30),
    "last": Budget(fights=2000, seconds=20, fewest=30),
}
_SPARE_SECONDS = 8  # beyond the budget, for its `fewest`


class LivingFighters(AvailableFighters):
    """Someone who is down now gets a place too, since care may get them up for a later fight."""

    def chosen(self, draft: Draft) -> list[tuple[Member, Pick]]:
        picks = self.picks(draft)
        return [(it, pick) for it, pick in picks if pick.chosen and it.sheet.status != "dead"]


def plan_for(
    available: LivingFighters, drafts: Sequence[Draft], care: Sequence[Care], tactics: str | None
) -> Plan:
    encounters, doors_opened = [], False
    for draft in drafts:
        encounter = _encounter(available, draft)
        if encounter.file.map and needs_open_doors(encounter.start):
            encounter = encounter.with_keys(map=encounter.file.map.with_doors(closed=False))
            doors_opened = True
        encounters.append(encounter)
    plan = plan_of(encounters, care, tactics, newcomers=bool(available.members))
    return replace(plan, doors_opened=doors_opened)


def _encounter(available: LivingFighters, draft: Draft) -> Encounter:
    with located("place.fight", name=title_of(draft, available.words)):
        if available.members and not available.chosen(draft):
            raise InputError("error.evening_no_characters")
        return encounter_of(draft, available)


async def figures(
    forecaster: Forecaster,
    available: LivingFighters,
    drafts: Sequence[Draft],
    care: Sequence[Care],
    tactics: str | None,
    look: Look,
) -> dict[str, Any]:
    def work(job: SimulationJob) -> tuple[Plan, EveningForecast]:
        plan = plan_for(available, drafts, care, tactics)
        progress, stop = job.within(BUDGETS[look])
        run = Run(BUDGETS[look].fights, 1, job.pool, lambda done, _: progress(done), stop)
        return plan, forecast(plan, run, job.around_batch)

    plan, result = await forecaster.in_spare_time(work, BUDGETS[look].seconds + _SPARE_SECONDS)
    words = available.words
    played = dict.fromkeys(choice_name(words, "tactics", each.tactics) for each in plan.party)
    html = render(
        "evening/figures.html",
        words,
        result=result,
        report=report,
        charts=charts,
        tactics=list(played),
    )
    return {"html": html, "verdict": report.verdict(words, result)}
