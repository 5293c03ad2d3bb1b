"""Whether a stored fight's open step still fits the rules, which may have changed since."""

from dataclasses import replace

from kampfrunde.campaign.history.runner import Runner
from kampfrunde.campaign.history.steps import Checkpoint, with_ids
from kampfrunde.core.base.errors import KampfrundeError
from kampfrunde.core.content.encounter import Encounter
from kampfrunde.core.dice.rng import Rng
from kampfrunde.core.model.answers import ASKED_EVERYTHING


def refitted(encounter: Encounter, old: Checkpoint, rng: Rng) -> Checkpoint | None:
    """The same moment, or one with its questions as they are put today. None if it cannot go on."""
    if not old.questions:
        return old
    # Whatever the seats are by now, nothing may be answered here that was left open.
    seats = {sheet.id: ASKED_EVERYTHING for sheet in old.snapshot.fighters}
    runner = Runner(encounter, seats, rng)
    try:
        step, questions = runner.rehearse(old.step)
    except KampfrundeError:
        return None
    if questions.keys() != old.questions.keys() or runner.dropped:
        return None
    checkpoint = with_ids(replace(old, questions=questions), old)
    return old if checkpoint.questions == old.questions else replace(checkpoint, step=step)
