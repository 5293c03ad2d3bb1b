"""Whether a stored fight's open step still fits the rules, which may have changed since."""

from dataclasses import replace

from kampfrunde.campaign.history import Moment, with_ids
from kampfrunde.campaign.runner import Runner
from kampfrunde.core.chance import Chance
from kampfrunde.core.encounter import Encounter
from kampfrunde.core.errors import KampfrundeError
from kampfrunde.core.table import ASKED_EVERYTHING


def refitted(encounter: Encounter, old: Moment, chance: Chance) -> Moment | None:
    """The same moment, or one with its questions as they are put today. None if it cannot go on."""
    if not old.questions:
        return old
    # Whatever the seats are by now, nothing may be answered here that was left open.
    seats = {sheet.id: ASKED_EVERYTHING for sheet in old.state.fighters}
    runner = Runner(encounter, seats, chance)
    try:
        step, questions = runner.rehearse(old.step)
    except KampfrundeError:
        return None
    if questions.keys() != old.questions.keys() or runner.dropped:
        return None
    moment = with_ids(replace(old, questions=questions), old)
    return old if moment.questions == old.questions else replace(moment, step=step)
