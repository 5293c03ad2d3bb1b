"""Runs one step from recorded answers alone, whatever the seats are by now."""

from collections.abc import Iterable
from contextlib import suppress

from kampfrunde.core.dice.rng import Rng
from kampfrunde.core.hosts.asking import Waiting
from kampfrunde.core.hosts.interactive import InteractiveHost
from kampfrunde.core.live.fight import LiveFight
from kampfrunde.core.model.answers import ASKED_EVERYTHING, Answer, Seat
from kampfrunde.core.model.events import Event

# No die is missing, and tactics chose what no person did.
_AS_RECORDED = Seat(dice="typed", actions="tactics")


def run_again(fight: LiveFight, answers: Iterable[Answer]) -> tuple[Answer, ...]:
    """For a finished step. Gives its answers, with what tactics chose."""
    host = _host(fight, answers, _AS_RECORDED)
    fight.step(host)
    return tuple(host.used)


def tell_again(fight: LiveFight, answers: Iterable[Answer]) -> list[Event]:
    """For a finished step. Gives its events."""
    host = _host(fight, answers, _AS_RECORDED)
    fight.step(host)
    return host.events


def uses_any_of(fight: LiveFight, answers: Iterable[Answer]) -> bool:
    """Whether the next step takes one of them before it needs another."""
    host = _host(fight, answers, ASKED_EVERYTHING)
    with suppress(Waiting):
        fight.step(host)
    return bool(host.used)


def _host(fight: LiveFight, answers: Iterable[Answer], seat: Seat) -> InteractiveHost:
    host = InteractiveHost(fight, answers, {}, Rng(0))
    host.usual_seat = seat
    return host
