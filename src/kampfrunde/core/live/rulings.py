"""Rulings that the game master gives in every system: on a flight, a danger and a stuck fight."""

from typing import Final

from kampfrunde.core.base import limits
from kampfrunde.core.live import question_builders
from kampfrunde.core.live.combatant import Combatant, Status
from kampfrunde.core.live.definitions import NEVER
from kampfrunde.core.live.fight import LiveFight
from kampfrunde.core.live.host import Host
from kampfrunde.core.model import events
from kampfrunde.core.model.questions import Choice, Option

_PATIENCE_ROUNDS: Final = 200
_PASS: Final = Choice(verb="pass")


def attempt_flight(fight: LiveFight, host: Host, fugitive: Combatant, rule: str) -> bool:
    if not host.asking or question_builders.ask_ruling(
        host, fugitive, "flight", "escapes", "caught"
    ):
        fight.set_status(host, fugitive, Status.FLED, rule)
        return True
    fight.tell(host, events.FlightFailed(fighter=fugitive.id, rule=rule))
    return False


def ask_about_danger(
    fight: LiveFight,
    host: Host,
    walker: Combatant,
    position: tuple[int, int],
    rule: str,
    harm: list[Option],
) -> Choice:
    """T14: `pass`, `stop`, or one of the system's kinds of harm. Without a GM it is `pass`."""
    if host.listening:
        fight.tell(host, events.Danger(fighter=walker.id, position=position, rule=rule))
    if not host.asking:
        return _PASS
    options = [Option(verb="pass"), Option(verb="stop"), *harm]
    asked = question_builders.decision(
        walker, "danger", "ruling", options, _PASS, position=position
    )
    return host.decide(asked, lambda given: given)


def end_if_stuck(fight: LiveFight, host: Host) -> bool:
    """End a fight that cannot be decided as a draw, unless the GM wants it to go on."""
    if fight.round < fight.patient_until:
        return False
    if fight.round >= limits.ROUNDS:
        cause = "too_long"
    elif fight.next_arrival == NEVER and not fight.anyone_can_be_hurt(host):
        cause = "harmless"
    else:
        return False
    if offer_draw(fight, host, cause):
        return True
    fight.patient_until = fight.round + _PATIENCE_ROUNDS
    return False


def offer_draw(fight: LiveFight, host: Host, cause: str) -> bool:
    if host.asking and not question_builders.ask_ruling(host, None, cause, "end", "continue"):
        return False
    fight.end(host, None, cause)
    return True
