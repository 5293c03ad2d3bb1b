"""X3: conditions go on while minutes or days pass."""

from kampfrunde.core.base import limits
from kampfrunde.core.base.errors import IllegalAnswer
from kampfrunde.core.dice.rng import Rng
from kampfrunde.core.effects import conditions
from kampfrunde.core.live.combatant import Combatant, Status
from kampfrunde.core.live.definitions import NEVER, Effect
from kampfrunde.core.live.fight import LiveFight
from kampfrunde.core.live.holdings import Borne
from kampfrunde.core.live.host import Host
from kampfrunde.core.model import effect_events as events
from kampfrunde.core.model.events import Event, StatusChanged

_SEEDS = 65_536
_WORTH_A_LINE = (events.ConditionEnded, events.LeftToTheGm, StatusChanged)
_MOST_LINES = 100


class _QuietHost(Host):
    """A day has too many ticks to record each die and line. It keeps the lasting changes."""

    def __init__(self, table: Host) -> None:
        super().__init__(False, True, table.attended)
        self._rng = Rng(table.lot(_SEEDS))
        self.kept: list[Event] = []

    def roll(self, who: Combatant, purpose: str, count: int, sides: int) -> int:
        return sum([self._rng.roll(sides) for _ in range(count)])

    def lot(self, choices: int) -> int:
        return self._rng.roll(choices) - 1

    def tell(self, event: Event) -> None:
        gained = isinstance(event, events.ConditionGained) and event.outcome == "gained"
        is_news = gained or isinstance(event, _WORTH_A_LINE)
        if is_news and len(self.kept) < _MOST_LINES and event not in self.kept:
            self.kept.append(event)


class Falls:
    """Who falls or dies of a condition while time passes."""

    def __init__(self, fight: LiveFight) -> None:
        self.after_minutes: dict[str, int] = {}  # by id
        self._first: dict[str, object] = {}
        self._living = [each for each in fight.combatants if each.is_alive_here()]

    def add(self, bearer: Combatant, borne: Borne, seconds: int) -> None:
        self.after_minutes.setdefault(bearer.id, seconds // 60)
        if not self._first:
            self._first = {
                "name": bearer.name,
                "condition": borne.condition.name,
                "status": bearer.status.value,
                "minutes": seconds // 60,
                "seconds": seconds % 60,
            }
            self._living = [it for it in self._living if it is not bearer or it.is_alive_here()]

    def refuse_any(self) -> None:
        """Once the time has passed: whoever confirms a fall must know of the deaths besides."""
        if self._first:
            dead = [each.name for each in self._living if each.status is Status.DEAD]
            raise IllegalAnswer("error.would_fall", **self._first, dead=dead)


def pass_time(fight: LiveFight, host: Host, minutes: int, round_seconds: float) -> Falls:
    falls = Falls(fight)
    if fight.over:
        for bearer in (each for each in fight.combatants if not each.arrives):
            fight.set_conditions(bearer, [it for it in bearer.conditions if it.condition.lasting])
    if not any(bearer.conditions for bearer in fight.combatants):
        return falls
    lives = [each.life for each in fight.combatants]
    quiet = _QuietHost(host)
    ticks: dict[tuple[str, str], int] = {}
    rounds = left = round(minutes * 60 / round_seconds)
    while True:
        is_tick = fight.next_tick <= fight.next_end
        wait = max(0, min(fight.next_tick, fight.next_end) - fight.round)
        if wait > left:
            break
        _bring_nearer(fight, wait)
        left -= wait
        bearer, borne = conditions.due_tick(fight) if is_tick else conditions.due_end(fight)
        key = bearer.id, borne.condition.key
        ticks[key] = ticks.get(key, 0) + 1
        status = bearer.status
        if not is_tick:
            conditions.end_next(fight, quiet)
        elif ticks[key] <= limits.TICKS_AT_REST and not _is_spent(fight, bearer, borne):
            conditions.tick_next(fight, quiet)
        else:
            _skip_ticks(fight, bearer, borne, left)
        if bearer.status is not status and bearer.status in (Status.DOWN, Status.DEAD):
            falls.add(bearer, borne, round((rounds - left) * round_seconds))
    _bring_nearer(fight, left)
    for event in quiet.kept:
        host.tell(event)
    for each in fight.combatants:
        if each.life != lives[each.index]:
            fight.tell(
                host, events.LifeNow(fighter=each.id, life=each.life, max_life=each.max_life)
            )
    return falls


def _is_spent(fight: LiveFight, bearer: Combatant, borne: Borne) -> bool:
    """Whether its ticks only take life from someone who can lose no more, and will gain none."""
    if bearer.can_lose_life() or not _only_wound_the_bearer(borne.condition.on_tick):
        return False
    return all(
        _only_wound_the_bearer(it.condition.on_tick + it.condition.on_end)
        for each in fight.combatants
        for it in each.conditions
        if each is bearer or it.cause == bearer.id
    )


def _only_wound_the_bearer(effects: list[Effect]) -> bool:
    return all(it.kind == "damage" and not it.on_self for it in effects)


def _skip_ticks(fight: LiveFight, bearer: Combatant, borne: Borne, rounds: int) -> None:
    every = borne.condition.every
    tick_in = fight.round + (rounds // every + 1) * every
    later = Borne(borne.condition, borne.until, tick_in, borne.cause)
    fight.set_conditions(bearer, [later if each is borne else each for each in bearer.conditions])


def _bring_nearer(fight: LiveFight, rounds: int) -> None:
    """The fight's own clock stands still, so those of the conditions are set back."""
    for bearer in fight.combatants if rounds else ():
        if bearer.conditions and not bearer.arrives:
            fight.set_conditions(bearer, [_earlier(each, rounds) for each in bearer.conditions])


def _earlier(borne: Borne, rounds: int) -> Borne:
    until, tick_in = (
        it if it >= NEVER else max(0, it - rounds) for it in (borne.until, borne.tick_in)
    )
    return Borne(borne.condition, until, tick_in, borne.cause)
