"""X1: what each kind of effect does in TRAUMA, and when a table's row fits.

T10: unless the occasion is `at_once`, an effect counts from the end of the phase. Its dice are
rolled straight away.
"""

from collections.abc import Callable
from typing import Any, Final, cast

from kampfrunde.core.effects import conditions, shared_kinds
from kampfrunde.core.live.combatant import Status
from kampfrunde.core.live.definitions import Effect
from kampfrunde.core.live.host import Host
from kampfrunde.core.live.occasion import Occasion
from kampfrunde.trauma.live.abilities import Coming
from kampfrunde.trauma.live.declared import Deed
from kampfrunde.trauma.live.fight import TraumaFight
from kampfrunde.trauma.live.fighter import Fighter
from kampfrunde.trauma.model import events
from kampfrunde.trauma.model.effects import TraumaEffect
from kampfrunde.trauma.rules import wounds


def ruled(kind: str, **keys: Any) -> Effect:
    return Effect(TraumaEffect.model_construct(kind=kind, **keys), ruled=True)


def _subject(effect: Effect, occasion: Occasion) -> Fighter:
    return cast(Fighter, occasion.affected_by(effect))


def _waits(effect: Effect, occasion: Occasion, faces: int = 0) -> bool:
    """True if it has been put off to the end of the phase."""
    if not occasion.at_once:
        subject = _subject(effect, occasion)
        coming = Coming(effect, faces, occasion.cause.index, occasion.source)
        subject.coming_effects = [*subject.coming_effects, coming]
    return not occasion.at_once


def _damage(fight: TraumaFight, host: Host, effect: Effect, occasion: Occasion) -> None:
    victim, cause = _subject(effect, occasion), cast(Fighter, occasion.cause)
    if not (effect.ruled or victim.is_present()):
        return
    armour = victim.armour if effect.armour else 0
    damage = shared_kinds.roll_damage(fight, host, effect, occasion, armour)
    wounds.inflict(cause, victim, damage)
    if occasion.at_once and damage:
        victim.coming_damage -= damage
        wounds.lose_life(fight, host, victim, damage, occasion.rule)


def _heal(fight: TraumaFight, host: Host, effect: Effect, occasion: Occasion) -> None:
    """It also ends being ruled down. T16: by the book, whatever life points are left."""
    patient = _subject(effect, occasion)
    amount = shared_kinds.roll_healing(host, effect, occasion)
    if _waits(effect, occasion, amount - effect.dice.bonus) or not patient.is_alive_here():
        return
    patient.life = min(patient.max_life, patient.life + amount)
    patient.healing_rolled += amount
    patient.status_ruled = patient.status_ruled and patient.status is not Status.DOWN
    if host.listening:
        if not effect.ruled:
            fight.tell(host, events.Regained(fighter=patient.id, amount=amount))
        wounds.tell_life(fight, host, patient, occasion.rule)
    if fight.gm_resolves and host.attended and patient.status is Status.DOWN:
        fight.set_status(host, patient, Status.FIGHTING, occasion.rule)
    conditions.end_by(fight, host, patient, "heal")
    wounds.update_status(fight, host, patient)


def _set_status(fight: TraumaFight, host: Host, effect: Effect, occasion: Occasion) -> None:
    fighter = _subject(effect, occasion)
    status = Status.DEAD if effect.record.to == "dead" else Status.DOWN
    if occasion.at_once:
        wounds.rule_out(fight, host, fighter, status, "X1")
    elif fighter.coming_status is not Status.DEAD:
        fighter.coming_status = status


def _modify(fight: TraumaFight, host: Host, effect: Effect, occasion: Occasion) -> None:
    """T16: the modifier that a GM rules for a hit stands for a wound."""
    if effect.ruled and not occasion.at_once:
        subject = _subject(effect, occasion)
        modifier = shared_kinds.modifier_of(fight, effect, occasion)
        subject.coming_modifiers = [*subject.coming_modifiers, modifier]
    elif not _waits(effect, occasion):
        shared_kinds.modify(fight, host, effect, occasion)


def _drop_weapon(fight: TraumaFight, host: Host, effect: Effect, occasion: Occasion) -> None:
    """It leaves the fists. Drawing the weapon again takes a round."""
    fighter = _subject(effect, occasion)
    weapon, fists = fighter.weapon, [each for each in fighter.weapons if each.natural]
    if _waits(effect, occasion) or not fighter.active or weapon.natural or not fists:
        return
    fighter.dropped, fighter.weapon = weapon.number, fists[0]
    declaration = fighter.declaration
    if declaration and declaration.deed is Deed.ATTACK and declaration.weapon == weapon.number:
        fighter.cancel_deed()
    if host.listening:
        fight.tell(host, events.Disarmed(fighter=fighter.id, weapon=weapon.name))


def _from_the_end_of_the_phase(
    fight: TraumaFight, host: Host, effect: Effect, occasion: Occasion
) -> None:
    if not _waits(effect, occasion):
        shared_kinds.SHARED[effect.kind](fight, host, effect, occasion)


# The engine adds `ask`, which needs a question.
KINDS: Final[shared_kinds.EffectFunctions] = {
    "damage": _damage,
    "heal": _heal,
    "status": _set_status,
    "modifier": _modify,
    "drop_weapon": _drop_weapon,
    "condition": _from_the_end_of_the_phase,
    "end": _from_the_end_of_the_phase,
    "pool": _from_the_end_of_the_phase,
    "table": shared_kinds.SHARED["table"],
}


def _has_an_ally(fight: TraumaFight, occasion: Occasion) -> bool:
    cause = occasion.cause
    return any(
        it.active and it.side == cause.side and it is not cause and fight.is_next_to(cause, it)
        for it in fight.fighters
    )


WHEN: Final[dict[str, Callable[[TraumaFight, Occasion], bool]]] = {
    "melee": lambda _, occasion: not cast(Fighter, occasion.cause).weapon.missile,
    "missile": lambda _, occasion: cast(Fighter, occasion.cause).weapon.missile,
    "armoured": lambda _, occasion: cast(Fighter, occasion.subject).is_armoured,
    "held": lambda _, occasion: not cast(Fighter, occasion.subject).weapon.natural,
    "ally_near": _has_an_ally,
}
