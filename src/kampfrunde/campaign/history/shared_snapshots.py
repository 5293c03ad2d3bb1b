"""Steps that share a snapshot.

A snapshot costs as much as there are fighters, and a round has as many steps. So in a crowd, steps
that do not wait keep an earlier one's snapshot, and their own is worked out if it is ever wanted.
"""

from dataclasses import replace
from itertools import takewhile

from kampfrunde.campaign.history.steps import Step
from kampfrunde.core.base.errors import KampfrundeError, StaleQuestion
from kampfrunde.core.dice.rng import Rng
from kampfrunde.core.hosts.asking import Waiting
from kampfrunde.core.hosts.interactive import InteractiveHost, deciders
from kampfrunde.core.live.combatant import Combatant
from kampfrunde.core.live.fight import LiveFight
from kampfrunde.core.model.answers import ASKED_EVERYTHING
from kampfrunde.core.system.contract import System

SHEETS_PER_STEP = 8  # that are looked at for snapshots, on average


class _ReplayHost(InteractiveHost):
    def asks_for_actions(self, who: Combatant) -> bool:
        """As it was when these steps ran, whatever the seats are by now."""
        return who.id in deciders([*self.used, *self.unused.values()])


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
    seats, unused = dict.fromkeys(fight.by_id, ASKED_EVERYTHING), Rng(0)
    try:
        for number in range(first, step.number):
            fight.step(_ReplayHost(fight, answers.get(number, ()), seats, unused))
        fits = fight.step_name() == step.name
    except (Waiting, KampfrundeError):
        fits = False
    if not fits:  # The steps were played by a release with other rules.
        raise StaleQuestion("error.roll_gone")
    return replace(step, start=fight.snapshot(), behind=0)
