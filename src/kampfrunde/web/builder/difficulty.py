"""How a draft would end, and how many opponents would make it easy, even or deadly."""

import time
from dataclasses import replace
from typing import Any, Literal

from markupsafe import Markup

from kampfrunde.analysis.balancing import nearest_count
from kampfrunde.analysis.comparison import Played
from kampfrunde.analysis.doors import needs_open_doors, with_a_way_through
from kampfrunde.analysis.outlook import Outlook, outlook_of, playing
from kampfrunde.analysis.results import Simulation
from kampfrunde.analysis.simulation import Situation
from kampfrunde.campaign.drafts import MOST_OF_A_KIND, Draft, Troop
from kampfrunde.core.base.errors import InputError
from kampfrunde.core.base.names import fold
from kampfrunde.core.model.snapshot import Snapshot
from kampfrunde.reports.balancing import FAR_FROM_WANTED
from kampfrunde.reports.model import Bar, Bars
from kampfrunde.reports.outlook import chances, sentence, span
from kampfrunde.reports.page import charts
from kampfrunde.reports.pieces import share_bar
from kampfrunde.reports.simulation import simulation_report
from kampfrunde.web.builder.available_fighters import AvailableFighters
from kampfrunde.web.builder.draft_to_encounter import encounter_of
from kampfrunde.web.http.rendering import render
from kampfrunde.web.session.simulation_worker import Budget, Forecaster, SimulationJob
from kampfrunde.wording.words import Words

Difficulty = Literal["easy", "even", "deadly"]
Look = Literal["first", "closer"]
# The party's chance to win if it plays plainly.
CHANCES: dict[Difficulty, float] = {"easy": 0.9, "even": 0.5, "deadly": 0.25}
BUDGETS: dict[Look, Budget] = {
    "first": Budget(fights=200, seconds=0.5, fewest=20),
    "closer": Budget(fights=2000, seconds=4, fewest=200),
}
BUDGET_PER_COUNT = Budget(fights=400, seconds=1, fewest=60)
LOOK_SECONDS = 10  # for each run
SEARCH_SECONDS = 25


def _exactly(fights: int) -> Budget:
    return Budget(fights, LOOK_SECONDS, fights)


class SameFights:
    """Plays the first start within the budget, and as many fights of each one after it."""

    def __init__(self, job: SimulationJob, budget: Budget) -> None:
        self._job, self._budget = job, budget

    def __call__(self, start: Snapshot) -> Played:
        # Each has its own time, or a slow first one would leave the others a single fight.
        job = replace(self._job, end=time.monotonic() + LOOK_SECONDS)
        played = job.play(_situation(start), self._budget)
        self._budget = _exactly(played.result.fights)
        return played


async def figures(
    forecaster: Forecaster, available: AvailableFighters, draft: Draft, budget: Budget
) -> dict[str, Any]:
    def simulate(job: SimulationJob) -> Outlook:
        start, play = encounter_of(draft, available).start, SameFights(job, budget)
        return outlook_of(
            start,
            available.party_side,
            lambda each: play(each).result,
            job.cancelled.is_set,
            needs_open_doors(start),
        )

    return _figures(await forecaster.in_spare_time(simulate, LOOK_SECONDS), available.words)


def _situation(start: Snapshot) -> Situation:
    return with_a_way_through(Situation(start))


def _figures(outlook: Outlook, words: Words) -> dict[str, Any]:
    result = outlook.as_set
    scale = [Bar(words.say(f"builder.{name}"), chance, "") for name, chance in CHANCES.items()]
    picture = span(words, outlook, scale)
    risks = render(
        "builder/risks.html",
        words,
        outlook=outlook,
        sentence=sentence(words, outlook),
        picture=Markup(charts([replace(picture, note="")])),
        error=picture.note,
        party=[each for each in result.fighters.values() if each.side == outlook.side],
    )
    wins, *others = simulation_report(words, "", result, (), replays=False).sections
    sections = [replace(wins, title=words.say("report.wins_as_set")), *others]
    return {"chance": chances(outlook), "risks": risks, "charts": charts(sections)}


async def suggestion(
    forecaster: Forecaster,
    available: AvailableFighters,
    draft: Draft,
    difficulty: Difficulty,
    opponent: str,
) -> dict[str, Any]:
    """`count` is None if the time ran out. Else `figures` has its bar for the plain play."""
    side, words, wanted = available.party_side, available.words, CHANCES[difficulty]

    def search(job: SimulationJob) -> tuple[dict[int, Simulation], int | None]:
        def try_out(count: int, budget: Budget = BUDGET_PER_COUNT) -> Simulation | None:
            try:
                encounter = encounter_of(_with_count(draft, opponent, count), available)
            except InputError:
                if count == 1:
                    raise
                return None  # There is no room for so many.
            return job.play(_situation(playing(encounter.start, side, "plain")), budget).result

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
    shown = None
    if best:
        found_draft, budget = _with_count(draft, opponent, best), _exactly(results[best].fights)
        shown = await figures(forecaster, available, found_draft, budget)
    return {"suggestion": charts([chart]), "count": best, "figures": shown}


def _with_count(draft: Draft, name: str, count: int) -> Draft:
    troops = {fold(each.name): each for each in draft.opponents}
    troop = troops.get(fold(name), Troop(name=name))
    troops[fold(name)] = troop.model_copy(update={"count": count})
    return draft.model_copy(update={"opponents": tuple(troops.values())})
