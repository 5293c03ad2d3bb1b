"""Steps that share a snapshot.

A snapshot costs as much as there are fighters, and a round has as many steps. So in a crowd, steps
that do not wait keep an earlier one's snapshot, and their own is worked out if it is ever wanted.
"""

from dataclasses import replace
from itertools import takewhile

from kampfrunde.campaign.history.first_release_tactics import all_declarations
from kampfrunde.campaign.history.recorded_steps import run_again
from kampfrunde.campaign.history.steps import Step
from kampfrunde.core.base.errors import KampfrundeError, StaleQuestion
from kampfrunde.core.hosts.asking import Waiting
from kampfrunde.core.live.fight import LiveFight
from kampfrunde.core.system.contract import System

SHEETS_PER_STEP = 8  # that are looked at for snapshots, on average


def can_pass_on_start(step: Step, fight: LiveFight) -> bool:
    """To the next step, once this one has led to `fight`."""
    same_round = fight.round == step.start.round and not fight.over
    return same_round and step.behind + 1 < len(fight.combatants) // SHEETS_PER_STEP


def with_own_start(system: System, step: Step) -> Step:
    if not step.behind:
        return step
    first = step.number - step.behind
    between = takewhile(lambda each: each.number >= first, step.backwards())
    answers = {each.number: each.answers for each in between}
    fight = system.restore(step.start)
    try:
        for number in range(first, step.number):
            recorded = answers.get(number, ())
            if not recorded and fight.shares_answers(fight.step_name()):
                recorded = all_declarations(system, fight.snapshot())
            run_again(fight, recorded)
        fits = fight.step_name() == step.name
    except (Waiting, KampfrundeError):
        fits = False
    if not fits:  # The steps were played by a release with other rules.
        raise StaleQuestion("error.roll_gone")
    return replace(step, start=fight.snapshot(), behind=0)
