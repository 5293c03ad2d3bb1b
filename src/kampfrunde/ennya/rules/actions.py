"""E2, E3, E21: what a turn can be used for besides an attack, timed actions included."""

from typing import Literal

from kampfrunde.core.live import rulings
from kampfrunde.core.live.combatant import Status
from kampfrunde.core.live.definitions import NEVER
from kampfrunde.core.live.host import Host
from kampfrunde.ennya.live.abilities import Action
from kampfrunde.ennya.live.fight import EnnyaFight
from kampfrunde.ennya.live.fighter import Fighter
from kampfrunde.ennya.live.gear import Skill, Weapon
from kampfrunde.ennya.model import events
from kampfrunde.ennya.rules import experience
from kampfrunde.ennya.rules.exchange import secret_in_contest, thrown
from kampfrunde.ennya.rules.verdict import NO_ROLL, Verdict, defender_rolls, judge


def hold(fight: EnnyaFight, host: Host, fighter: Fighter, until: int, *, watching: bool) -> None:
    """E3: nobody has to act as soon as they can, but waiting earns no extra attacks."""
    fighter.holding_until = until
    fighter.watching = watching
    # S3: on a map tactics wait and look again so often that each time would bury the log.
    if host.listening and not (watching and fight.ground is not None):
        fight.tell(host, events.Held(fighter=fighter.id, until=None if until >= NEVER else until))


def draw(fight: EnnyaFight, host: Host, fighter: Fighter, weapon: Weapon) -> None:
    """E3: a weapon drawn in round r is ready in round r + AK. E16: so is one that changes hands."""
    fighter.weapon = weapon
    fighter.dropped = False
    fighter.changed_hands = weapon.needs_arm and fighter.must_change_hands()
    fighter.armed = fighter.can_use_weapon()
    fighter.ready_in = fight.round + weapon.ak
    if host.listening:
        drawn = events.WeaponDrawn(
            fighter=fighter.id,
            weapon=weapon.name,
            outcome=_how_drawn(fighter),
            ready_in=fighter.ready_in,
        )
        fight.tell(host, drawn)


def _how_drawn(fighter: Fighter) -> Literal["other_hand", "drawn", "natural"]:
    return "other_hand" if fighter.changed_hands else "drawn" if fighter.weapon.held else "natural"


def can_flee(fight: EnnyaFight, fighter: Fighter) -> bool:
    """E16: a fighter who cannot stand cannot flee."""
    return not fighter.is_on_ground(fight.round) and not fighter.cannot_move


def flee(fight: EnnyaFight, host: Host, fighter: Fighter) -> None:
    if not rulings.attempt_flight(fight, host, fighter, "E2"):
        fighter.paused_until = max(fighter.paused_until, fight.round + 1)


def surrender(fight: EnnyaFight, host: Host, fighter: Fighter) -> None:
    fight.reveal(host, fighter)
    fight.set_status(host, fighter, Status.YIELDED, "E2")


def begin_timed(fight: EnnyaFight, host: Host, fighter: Fighter, action: Action) -> None:
    fight.reveal(host, fighter)
    fighter.action = action
    begun = events.ActionBegun(
        fighter=fighter.id, target=action.target, name=action.name, done_in=action.done_in
    )
    fight.tell(host, begun)


def oppose(
    fight: EnnyaFight, host: Host, fighter: Fighter, own: Skill, target: Fighter, other: Skill
) -> None:
    """E21: an opposed roll is judged like an exchange (E8), without tables or wear."""
    face, answer = host.roll(fighter, "opposed", 1, own.sides), NO_ROLL
    if defender_rolls(fight.rules, face, own.sides):
        answer = host.roll(target, "resist", 1, other.sides)
    bonus = own.bonus + fighter.modifier("attack")
    other_bonus = other.bonus + target.modifier("defence")
    lead = face + bonus - answer - other_bonus
    verdict = judge(fight.rules, face, own.sides, answer, other.sides, lead)
    opposed = events.Opposed(
        fighter=fighter.id,
        target=target.id,
        attack=thrown(own.sides, face, bonus),
        defence=None if answer == NO_ROLL else thrown(other.sides, answer, other_bonus),
        outcome="won" if verdict in (Verdict.HIT, Verdict.CRITICAL) else "lost",
        secret_shares=secret_in_contest(fighter, target),
    )
    fight.tell(host, opposed)
    for roller, skill, rolled in ((fighter, own, face), (target, other, answer)):
        if skill in roller.skills:
            experience.learn(fight, host, roller, skill, rolled)
