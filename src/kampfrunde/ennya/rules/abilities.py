"""X6: when an Ennya fighter can begin an ability, and the check when it takes effect."""

from typing import cast

from kampfrunde.core.base.records import message
from kampfrunde.core.effects import abilities, ranges
from kampfrunde.core.effects.shared_kinds import change_pool
from kampfrunde.core.live import foes
from kampfrunde.core.live.combatant import Combatant
from kampfrunde.core.live.definitions import NEVER
from kampfrunde.core.live.holdings import ROLLED
from kampfrunde.core.live.host import Host
from kampfrunde.core.model.effect_events import AbilityResult
from kampfrunde.core.model.questions import Roll
from kampfrunde.ennya.live.abilities import OwnAbility
from kampfrunde.ennya.live.fight import EnnyaFight
from kampfrunde.ennya.live.fighter import Fighter
from kampfrunde.ennya.live.gear import Skill
from kampfrunde.ennya.model import events
from kampfrunde.ennya.rules import experience, reach
from kampfrunde.ennya.rules.defences import can_defend
from kampfrunde.ennya.rules.exchange import defence_outcome, secret_in_contest, thrown
from kampfrunde.ennya.rules.verdict import NO_ROLL, Verdict, defender_rolls, judge


def lacks_part(own: OwnAbility) -> bool:
    return own.needs is not None and own.needs.life == 0


def can_swing(fight: EnnyaFight, user: Fighter) -> bool:
    return user.armed and user.ready_in <= fight.round


def can_begin(fight: EnnyaFight, user: Fighter, own: OwnAbility) -> bool:
    if lacks_part(own) or (own.swing and not can_swing(fight, user)):
        return False
    if own.ability.rounds and user.walked_in == fight.round:
        return False  # S3: nobody prepares one in a round in which they walk.
    return user.paused_until <= fight.round and abilities.can_begin(own.known, fight.round)


def range_test(fight: EnnyaFight, user: Fighter, own: OwnAbility) -> abilities.InRange | None:
    """S2: a swing without a range of its own has the weapon's reach."""
    if fight.ground is not None and own.swing and own.ability.range == NEVER:
        return lambda it: reach.reaches(fight, user, cast(Fighter, it))
    return ranges.range_test(fight, user, own.ability)


def begin(fight: EnnyaFight, host: Host, user: Fighter, own: OwnAbility) -> None:
    fight.reveal(host, user)
    if not own.ability.rounds:
        abilities.announce(fight, host, user, own.known)
    abilities.begin(fight, host, user, own.known)
    if own.swing:
        user.ready_in = fight.round + user.weapon.ak


def turn_goes_on(fight: EnnyaFight, user: Fighter, used: OwnAbility) -> bool:
    """After an ability that takes no time, if anything is left to choose.

    After a swing, as after an attack, nobody is asked only for the sake of a potion.
    """
    if can_swing(fight, user):
        return True
    for own in user.own_abilities:
        if (own.ability.at_enemies or not used.swing) and can_begin(fight, user, own):
            return True
    return False


def next_recharge(fight: EnnyaFight, user: Fighter) -> int:
    """The next round in which one with a `recharge` is ready again."""
    earliest = NEVER
    for known in user.abilities:
        if known.ability.recharge and known.left != 0 and known.ready_in > fight.round:
            earliest = min(earliest, known.ready_in)
    return earliest


def take_effect(
    fight: EnnyaFight,
    host: Host,
    user: Fighter,
    own: OwnAbility,
    targets: list[Combatant],
    on_a_cell: bool = False,
) -> None:
    """An empty area is checked for too, or a check would tell of someone hidden in it."""
    abilities.finish(fight, own.known)
    if not targets and not on_a_cell:
        abilities.lose(fight, host, user, own.known, "no_target")
        return
    affected = check(fight, host, user, own, targets)
    if not targets:
        abilities.tell_of_an_empty_area(fight, host, user, own.known)
    if own.ability.at_enemies:
        foes.note_ability(fight, user, targets)
        for target in targets:
            cast(Fighter, target).notice_attack()
    abilities.apply(fight, host, user, own.ability, affected)


def check(
    fight: EnnyaFight, host: Host, user: Fighter, own: OwnAbility, targets: list[Combatant]
) -> list[Combatant]:
    """Those for whom it works. Each pair is judged by E8, without W100 or wear."""
    skill, level = own.skill, own.level
    if skill is None:
        for target in targets if host.listening and not own.ability.at_self else ():
            fight.tell(host, AbilityResult(fighter=user.id, target=target.id, outcome="works"))
        return targets
    face = _roll(host, user, "ability", own, skill)
    is_answered = defender_rolls(fight.rules, face, skill.sides)
    gm_face = NO_ROLL
    if level is not None and (is_answered or own.has_rolled_cost):
        gm_face = _roll(host, user, "difficulty", own, level)
    bonus = skill.bonus + user.modifier("attack")
    affected: list[Combatant] = []
    for each in targets:
        target = cast(Fighter, each)
        against, answer, other_bonus = level, gm_face, 0 if level is None else level.bonus
        if own.against and is_answered and can_defend(target):
            against = target.resisting_skill(own.against)
            answer = host.roll(target, "resist", 1, against.sides)
            other_bonus = against.bonus + target.modifier("defence")
            experience.learn(fight, host, target, against, answer)
        sides, counted = 0 if against is None else against.sides, answer if is_answered else NO_ROLL
        lead = face + bonus - counted - other_bonus
        verdict = judge(fight.rules, face, skill.sides, counted, sides, lead)
        works = verdict is Verdict.HIT or verdict is Verdict.CRITICAL
        if works:
            affected.append(target)
        if host.listening:
            attack = thrown(skill.sides, face, bonus)
            other = thrown(sides, answer, other_bonus) if answer else None
            checked = events.AbilityCheck(
                fighter=user.id,
                target=target.id,
                attack=attack,
                defence=other if level is None else None,
                difficulty=other if level else None,
                outcome="works" if works else "fails",
                defence_outcome=defence_outcome(attack, other, verdict)
                if other and is_answered
                else None,
                secret_shares=secret_in_contest(user, target),
            )
            fight.tell(host, checked)
    experience.learn(fight, host, user, skill, face)
    return affected if not own.has_rolled_cost or _pay(fight, host, user, own, gm_face) else []


def _roll(host: Host, user: Fighter, purpose: str, own: OwnAbility, skill: Skill) -> int:
    """The GM's die goes by the user's seat. Its prompt names no `name`, so no phone gets it."""
    if not host.asking:
        return host.roll(user, purpose, 1, skill.sides)
    about = {"name" if purpose == "ability" else "for_the_gm": own.ability.name}
    prompt = message(f"roll.{purpose}_of", **about)
    return host.ask_roll(
        Roll(fighter=user.id, purpose=purpose, prompt=prompt, sides=skill.sides)
    ).total


def _pay(fight: EnnyaFight, host: Host, user: Fighter, own: OwnAbility, gm_face: int) -> bool:
    """A shortfall empties the pool, and the ability fails."""
    suffices = True
    for cost in own.known.costs:
        if cost.amount == ROLLED:
            suffices = suffices and cost.pool.left >= gm_face
            change_pool(fight, host, user, cost.pool, -gm_face)
    if not suffices:
        abilities.lose(fight, host, user, own.known, "shortfall")
    return suffices
