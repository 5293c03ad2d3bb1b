"""How a draft would end, and how many opponents would make it easy, even or deadly."""

from typing import Any, Literal

from kampfrunde.analysis.balancing import nearest_count
from kampfrunde.analysis.doors import with_a_way_through
from kampfrunde.analysis.results import Simulation
from kampfrunde.analysis.simulation import Situation
from kampfrunde.campaign.drafts import MOST_OF_A_KIND, Draft, Troop
from kampfrunde.core.base.errors import InputError
from kampfrunde.core.base.names import fold
from kampfrunde.core.model.snapshot import Snapshot
from kampfrunde.reports.balancing import FAR_FROM_WANTED
from kampfrunde.reports.model import Bars
from kampfrunde.reports.page import charts
from kampfrunde.reports.pieces import share_bar
from kampfrunde.reports.simulation import simulation_report
from kampfrunde.web.builder.available_fighters import AvailableFighters
from kampfrunde.web.builder.draft_to_encounter import encounter_of
from kampfrunde.web.http.rendering import render
from kampfrunde.web.session.win_chance import Budget, Forecaster, SimulationJob

Difficulty = Literal["easy", "even", "deadly"]
Look = Literal["first", "closer"]
# The party's chance to win.
CHANCES: dict[Difficulty, float] = {"easy": 0.9, "even": 0.5, "deadly": 0.25}
BUDGETS: dict[Look, Budget] = {
    "first": Budget(fights=200, seconds=0.5, fewest=20),
    "closer": Budget(fights=2000, seconds=4, fewest=200),
}
BUDGET_PER_COUNT = Budget(fights=400, seconds=1, fewest=60)
_LOOK_SECONDS = 10
SEARCH_SECONDS = 25


async def figures(
    forecaster: Forecaster, available: AvailableFighters, draft: Draft, look: Look
) -> dict[str, Any]:
    def simulate(job: SimulationJob) -> Simulation:
        return job.simulate(_situation(encounter_of(draft, available).start), BUDGETS[look])

    return _figures(await forecaster.in_spare_time(simulate, _LOOK_SECONDS), available)


def _situation(start: Snapshot) -> Situation:
    return with_a_way_through(Situation(start))


def _figures(result: Simulation, available: AvailableFighters) -> dict[str, Any]:
    side, words = available.party_side, available.words
    party = [each for each in result.fighters.values() if each.side == side]
    report = simulation_report(words, "", result, (), replays=False)
    return {
        "chance": words.percent(result.sides[side].chance),
        "risks": render("builder/risks.html", words, result=result, side=side, party=party),
        "charts": charts(report.sections),
    }


async def suggestion(
    forecaster: Forecaster,
    available: AvailableFighters,
    draft: Draft,
    difficulty: Difficulty,
    opponent: str,
) -> dict[str, Any]:
    """`count` is None if the time ran out. Else its `figures` are those of its bar in the chart."""
    side, words, wanted = available.party_side, available.words, CHANCES[difficulty]

    def search(job: SimulationJob) -> tuple[dict[int, Simulation], int | None]:
        def try_out(count: int, budget: Budget = BUDGET_PER_COUNT) -> Simulation | None:
            try:
                encounter = encounter_of(_with_count(draft, opponent, count), available)
            except InputError:
                if count == 1:
                    raise
                return None  # There is no room for so many.
            return job.simulate(_situation(encounter.start), budget)

        results, best = nearest_count(try_out, MOST_OF_A_KIND, wanted, side, job.is_over)
        if job.is_over():
            return results, None
        closer = try_out(best, BUDGETS["closer"])
        if closer and closer.fights > results[best].fights:
            results[best] = closer
        return results, best

    results, best = await forecaster.in_spare_time(search, SEARCH_SECONDS)
    names = {"name": opponent, "wanted": f"{wanted * 100:.0f} %"}
    if best is None:
        lines = [words.say("report.search_unfinished", **names)]
    else:
        chance = results[best].sides[side].chance
        found = {"count": best, "side": side, "chance": words.percent(chance)}
        lines = [words.say("report.match", **found, **names)]
        if abs(chance - wanted) > FAR_FROM_WANTED:
            lines.append(words.say("report.far_off", **names))
    bars = [
        share_bar(words, f"{count} ×", results[count].sides[side], count == best)
        for count in sorted(results)
    ]
    chart = Bars(words.say("builder.by_number", name=opponent), bars, " ".join(lines))
    shown = best and _figures(results[best], available)
    return {"suggestion": charts([chart]), "count": best, "figures": shown}


def _with_count(draft: Draft, name: str, count: int) -> Draft:
    troops = {fold(each.name): each for each in draft.opponents}
    troop = troops.get(fold(name), Troop(name=name))
    troops[fold(name)] = troop.model_copy(update={"count": count})
    return draft.model_copy(update={"opponents": tuple(troops.values())})
