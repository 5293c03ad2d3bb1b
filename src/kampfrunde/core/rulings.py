"""Rulings that the game master gives in every system: on a flight, and on a fight that is stuck."""

from typing import Final

from kampfrunde.core import events, limits, offers
from kampfrunde.core.combatant import Combatant, Status
from kampfrunde.core.host import Host
from kampfrunde.core.state import State

_PATIENCE_ROUNDS: Final = 200


def attempt_flight(state: State, host: Host, fugitive: Combatant, rule: str) -> bool:
    if not host.asking or offers.ask_ruling(host, fugitive, "flight", "escapes", "caught"):
        state.set_status(host, fugitive, Status.FLED, rule)
        return True
    state.tell(host, events.FlightFailed(fighter=fugitive.id, rule=rule))
    return False


def end_if_stuck(state: State, host: Host) -> bool:
    """End a fight that cannot be decided as a draw, unless the GM wants it to go on."""
    if state.round < state.patient_until:
        return False
    if state.round >= limits.ROUNDS:
        cause = "too_long"
    elif not state.anyone_can_be_hurt(host):
        cause = "harmless"
    else:
        return False
    if offer_draw(state, host, cause):
        return True
    state.patient_until = state.round + _PATIENCE_ROUNDS
    return False


def offer_draw(state: State, host: Host, cause: str) -> bool:
    if host.asking and not offers.ask_ruling(host, None, cause, "end", "continue"):
        return False
    state.end(host, None, cause)
    return True
