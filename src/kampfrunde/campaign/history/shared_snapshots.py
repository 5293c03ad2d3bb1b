"""Steps that share a snapshot.

A snapshot costs as much as there are fighters, and a round has as many steps. So in a crowd, steps
that do not wait keep an earlier one's snapshot, and their own is worked out if it is ever wanted.
"""

from contextlib import suppress
from dataclasses import replace
from itertools import groupby, takewhile

from kampfrunde.campaign.history.recorded_steps import run_again, uses_any_of
from kampfrunde.campaign.history.steps import Step
from kampfrunde.core.base.errors import KampfrundeError, StaleQuestion
from kampfrunde.core.hosts.asking import Waiting
from kampfrunde.core.live.fight import LiveFight
from kampfrunde.core.model.answers import Answer
from kampfrunde.core.model.snapshot import Snapshot, with_tactics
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
                recorded = _first_release_choices(system, fight.snapshot())
            run_again(fight, recorded)
        fits = fight.step_name() == step.name
    except (Waiting, KampfrundeError):
        fits = False
    if not fits:  # The steps were played by a release with other rules.
        raise StaleQuestion("error.roll_gone")
    return replace(step, start=fight.snapshot(), behind=0)


def with_first_release_tactics(snapshot: Snapshot) -> Snapshot:
    """What release 0.1.0 calls `balanced` is now `ruthless`."""
    renamed = {each.id: "ruthless" for each in snapshot.fighters if each.tactics == "balanced"}
    return with_tactics(snapshot, renamed)


def with_tactics_recorded(system: System, step: Step, following: Step) -> Step:
    """Format 1 has no record of what tactics declared, so that is worked out again.

    They declared for one fighter after another, until a person was asked in the `following` step.
    """
    if step.events and not step.answers and system.restore.shares_answers(step.name):
        with suppress(Waiting, KampfrundeError):
            start = with_own_start(system, step).start
            end = following.overrides[0].met_at[1] if following.overrides else following.name
            fight, answers = system.restore(start), list[Answer]()
            choices = _first_release_choices(system, start)
            for _, of_one in groupby(choices, lambda each: each.key.fighter):
                if fight.step_name() == end:
                    break
                answers += (own := list(of_one))
                uses_any_of(fight, own)
            return replace(step, answers=tuple(answers))
    return step


def _first_release_choices(system: System, start: Snapshot) -> tuple[Answer, ...]:
    """For everyone who is still to declare."""
    return run_again(system.restore(with_first_release_tactics(start)), ())
