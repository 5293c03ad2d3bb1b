"""Steps that share a snapshot.

A snapshot costs as much as there are fighters, and a round has as many steps. So in a crowd, steps
that do not wait keep an earlier one's snapshot, and their own is worked out if it is ever wanted.
"""

from dataclasses import replace
from itertools import takewhile

from kampfrunde.campaign.history import Step
from kampfrunde.core.asking import Waiting
from kampfrunde.core.chance import Chance
from kampfrunde.core.combatant import Combatant
from kampfrunde.core.errors import KampfrundeError, StaleQuestion
from kampfrunde.core.state import State
from kampfrunde.core.system import System
from kampfrunde.core.table import ASKED_EVERYTHING, TableHost, deciders

SHEETS_PER_STEP = 8  # that are looked at for snapshots, on average


class _ReplayHost(TableHost):
    def asks_for_actions(self, who: Combatant) -> bool:
        """As it was when these steps ran, whatever the seats are by now."""
        return who.id in deciders([*self.used, *self.unused.values()])


def can_pass_on_start(step: Step, state: State) -> bool:
    """To the next step, once this one has led to `state`."""
    same_round = state.round == step.start.round and not state.over
    return same_round and step.behind + 1 < len(state.combatants) // SHEETS_PER_STEP


def with_own_start(system: System, step: Step) -> Step:
    if not step.behind:
        return step
    first = step.number - step.behind
    between = takewhile(lambda each: each.number >= first, step.backwards())
    answers = {each.number: each.answers for each in between}
    state = system.restore(step.start)
    seats, unused = dict.fromkeys(state.by_id, ASKED_EVERYTHING), Chance(0)
    try:
        for number in range(first, step.number):
            state.step(_ReplayHost(state, answers.get(number, ()), seats, unused))
        fits = state.step_name() == step.name
    except (Waiting, KampfrundeError):
        fits = False
    if not fits:  # The steps were played by a release with other rules.
        raise StaleQuestion("error.roll_gone")
    return replace(step, start=state.snapshot(), behind=0)
