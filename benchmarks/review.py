"""The review of a fight with 200 answers: the time to its facts, and to all of it with the curve.

scripts/benchmark review [FRACTION OF THE USUAL SECONDS AND FIGHTS]
"""

import asyncio
import platform
import sys
import time
from functools import partial

from kampfrunde.analysis.counting.totals import COMPILED
from kampfrunde.api import Fight, start_journal
from kampfrunde.campaign.history.journal import Journal
from kampfrunde.campaign.visibility.fighters import SHARED_SCREEN
from kampfrunde.formats.encounter.reading import build_encounter
from kampfrunde.review.course import course_of
from kampfrunde.review.curve import FIGHTS, SECONDS, curve
from kampfrunde.review.facts import facts
from kampfrunde.review.moments import moments
from kampfrunde.review.turning import turning_moments
from kampfrunde.web.session.simulation_worker import Forecaster
from speed import ENNYA, SWORDS, TRAUMA

SYSTEMS = {"ennya": ENNYA, "trauma": TRAUMA}
ANSWERS = 200
LONGEST_SECONDS = 120


def played(system: str) -> tuple[Journal, int]:
    """Four against four, answered by a person: the first fight that is long enough."""
    keys = SYSTEMS[system] | {"count": 4}
    fighters = [
        keys | {"name": side, "side": side, "player": side == "Red"} for side in ("Red", "Blue")
    ]
    data = {"system": system, "fighters": fighters, "weapons": [SWORDS[system]]}
    encounter, seed = build_encounter(data, "Benchmark", "en"), 0
    while True:
        seed += 1
        journal, answers = start_journal(encounter, seed, "typed", "person"), 0
        fight = Fight(journal)
        while not fight.over:
            fight.answer()
            answers += 1
        if answers >= ANSWERS:
            return journal, answers


async def measure(system: str, fraction: float) -> None:
    """The worker is a new one, so its start is in the time."""
    journal, answers = played(system)
    forecaster, started = Forecaster(), time.perf_counter()
    course = course_of(journal)
    story = moments(course)
    facts(story)
    to_facts = time.perf_counter() - started
    work = partial(curve, story, seconds=SECONDS * fraction, fights=max(1, int(FIGHTS * fraction)))
    try:
        found = await forecaster.in_spare_time(work, LONGEST_SECONDS)
    finally:
        forecaster.close()
    turns = turning_moments(story, found)
    whole = time.perf_counter() - started
    for_players = moments(course, SHARED_SCREEN)
    facts(for_players)
    assert all(each.knowledge.figures for each in for_players.moments)
    players = time.perf_counter() - started - whole
    print(
        f"{system}: {answers} answers, {len(story.moments)} moments; "
        f"facts {to_facts * 1000:.0f} ms, "
        f"whole review {whole:.2f} s ({len(found.points)} points of {found.fights} fights, "
        f"{len(turns)} turning moments); the players' facts and moments {players * 1000:.0f} ms"
    )


if __name__ == "__main__":
    print(f"Python {platform.python_version()}, {'compiled' if COMPILED else 'interpreted'}")
    for each in SYSTEMS:
        asyncio.run(measure(each, float(sys.argv[1]) if sys.argv[1:] else 1))
