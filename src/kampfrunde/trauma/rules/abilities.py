"""X6: preparing an ability in TRAUMA, whom it reaches, and its check."""

from typing import cast

from kampfrunde.core.effects import abilities, ranges
from kampfrunde.core.live import foes
from kampfrunde.core.live.combatant import Combatant
from kampfrunde.core.live.definitions import Ability
from kampfrunde.core.live.holdings import Use
from kampfrunde.core.live.host import Host
from kampfrunde.core.model.effect_events import AbilityResult
from kampfrunde.trauma.live import grades
from kampfrunde.trauma.live.abilities import OwnAbility
from kampfrunde.trauma.live.fight import TraumaFight
from kampfrunde.trauma.live.fighter import Fighter
from kampfrunde.trauma.model import events
from kampfrunde.trauma.rules import checks


def can_declare(fight: TraumaFight, own: OwnAbility) -> bool:
    return own.known.begun or abilities.can_begin(own.known, fight.round)


def begin_declared(fight: TraumaFight, host: Host) -> None:
    """Once the declarations stand. One that was begun in an earlier round is paid for."""
    for fighter in fight.fighters:
        own = fighter.declared_ability()
        if own is not None and fighter.active and not own.known.begun:
            abilities.begin(fight, host, fighter, own.known)
            own.known.begun = True


def prepare(fight: TraumaFight, host: Host, user: Fighter, own: OwnAbility) -> None:
    """As with loading (T11), a round spent on something else does not undo it."""
    own.known.prepared += 1
    if host.listening:
        prepared = events.Preparing(
            fighter=user.id,
            name=own.ability.name,
            rounds=own.known.prepared,
            needed=own.ability.rounds,
        )
        fight.tell(host, prepared)


def likely_targets(fight: TraumaFight, user: Fighter, ability: Ability) -> list[Combatant]:
    return abilities.likely_targets(fight, user, ability, ranges.range_test(fight, user, ability))


def targets_now(fight: TraumaFight, user: Fighter, use: Use) -> list[Combatant]:
    """Those around its cell, or else those of the named who are still there and in range."""
    if use.cell is not None:
        return ranges.in_the_area(fight, user, use)
    ability = user.abilities[use.ability].ability
    left = [
        it
        for it in map(fight.by_id.__getitem__, use.targets)
        if not abilities.has_gone(ability, it)
    ]
    return [each for each in left if ranges.reaches(fight, user, ability, each)]


def take_effect(
    fight: TraumaFight,
    host: Host,
    user: Fighter,
    own: OwnAbility,
    targets: list[Combatant],
    *,
    on_a_cell: bool = False,
) -> None:
    """An empty area is checked for too, or a check would tell of someone hidden in it."""
    abilities.announce(fight, host, user, own.known)
    abilities.finish(fight, own.known)
    if own.ability.at_enemies:
        foes.note_ability(fight, user, targets)
    if targets or on_a_cell:
        abilities.apply(fight, host, user, own.ability, check(fight, host, user, own, targets))
        if not targets:
            abilities.tell_of_an_empty_area(fight, host, user, own.known)
    else:
        abilities.lose(fight, host, user, own.known, "no_target")


def check(
    fight: TraumaFight, host: Host, user: Fighter, own: OwnAbility, targets: list[Combatant]
) -> list[Combatant]:
    """Those for whom it works."""
    grade = own_grade(fight, host, user, own)
    affected: list[Combatant] = []
    for each in targets:
        target = cast(Fighter, each)
        works = works_on(fight, host, own, target, grade)
        if works:
            affected.append(target)
        if host.listening and not (works and own.ability.at_self):
            result = AbilityResult(
                fighter=user.id, target=target.id, outcome="works" if works else "fails"
            )
            fight.tell(host, result)
    return affected


def own_grade(fight: TraumaFight, host: Host, user: Fighter, own: OwnAbility) -> int:
    if own.skill is None:
        return grades.SUCCESS
    return checks.check(fight, host, user, "ability", own.skill, scope="attack")


def works_on(fight: TraumaFight, host: Host, own: OwnAbility, target: Fighter, grade: int) -> bool:
    """A target resists by reaching the grade of the check."""
    if grades.succeeds(grade) and own.against and target.can_resist():
        value = target.rating(own.against)
        return checks.check(fight, host, target, "resist", value, scope="defence") < grade
    return grades.succeeds(grade)
