"""X1, E18 and E19: what each kind of effect does in Ennya, and when a table's row fits."""

from collections.abc import Callable
from typing import Final, cast

from kampfrunde.core.dice.notation import Dice
from kampfrunde.core.effects import shared_kinds
from kampfrunde.core.live.combatant import Status
from kampfrunde.core.live.definitions import Effect
from kampfrunde.core.live.host import Host
from kampfrunde.core.live.occasion import Occasion
from kampfrunde.ennya.live.abilities import Action
from kampfrunde.ennya.live.fight import EnnyaFight
from kampfrunde.ennya.live.fighter import Fighter
from kampfrunde.ennya.live.gear import Part, Piece
from kampfrunde.ennya.live.result_tables import AfterBlow, PendingRoll
from kampfrunde.ennya.model import events
from kampfrunde.ennya.model.effects import HIT_PART, NO_PART, ROLLED_PART, EnnyaEffect
from kampfrunde.ennya.rules import dying, reach, wear, wounds


def ruled(kind: str, dice: str, part: Part | None = None, armour: bool | None = None) -> Effect:
    """Damage, healing or a mishap by the GM's word. Damage always lands on a part."""
    key = part.key if part else ROLLED_PART if kind == "damage" else None
    record = EnnyaEffect.model_construct(kind=kind, dice=dice, part=key, armour=armour)
    return Effect(record, ruled=True)


def _subject(effect: Effect, occasion: Occasion) -> Fighter:
    return cast(Fighter, occasion.affected_by(effect))


def _blow(occasion: Occasion) -> PendingRoll | None:
    return occasion.blow if isinstance(occasion, AfterBlow) else None


def _part_hit(occasion: Occasion, owner: Fighter) -> Part | None:
    blow = _blow(occasion)
    return blow.part if blow is not None and owner is blow.opponent else None


def _part(effect: Effect, occasion: Occasion, owner: Fighter) -> Part | None:
    """None also for a part that this body does not have."""
    if effect.part == HIT_PART and not effect.ruled:
        return _part_hit(occasion, owner)
    return owner.part_called(effect.part)


def _damage(fight: EnnyaFight, host: Host, effect: Effect, occasion: Occasion) -> None:
    victim, cause = _subject(effect, occasion), cast(Fighter, occasion.cause)
    if not (effect.ruled or victim.is_present()):
        return
    if not effect.part or (effect.part == NO_PART and not effect.ruled):
        damage = shared_kinds.roll_damage(fight, host, effect, occasion, 0)
        wounds.wound_total(fight, host, cause, victim, damage)
        return
    part, location = _part(effect, occasion, victim), 0
    if part is None:
        location = wounds.roll_location(host, occasion.roller)
        part = victim.part_at(location)
    faces = occasion.roll(host, effect, effect.dice, "damage", part.name if effect.ruled else None)
    rs = part.rs() if effect.armour else 0
    damage = max(0, faces + effect.dice.bonus - rs)
    if host.listening:
        roll = shared_kinds.dice_fields(effect.dice, faces)
        wounds.tell_hit(fight, host, occasion.roller, victim, part, location, roll, 0, rs, damage)
    wounds.wound(fight, host, cause, victim, part, damage, wears_armour=effect.armour)


def _heal(fight: EnnyaFight, host: Host, effect: Effect, occasion: Occasion) -> None:
    patient = _subject(effect, occasion)
    if effect.ruled or patient.is_alive_here():
        amount = shared_kinds.roll_healing(host, effect, occasion)
        dying.heal(fight, host, patient, amount, _part(effect, occasion, patient))
        wounds.update_condition(fight, host, patient)


def _set_status(fight: EnnyaFight, host: Host, effect: Effect, occasion: Occasion) -> None:
    """Being down by itself starts no death clock, and any healing ends it."""
    fighter = _subject(effect, occasion)
    if not fighter.is_alive_here():
        return
    fighter.status_ruled = True
    if effect.record.to == "dead":
        dying.declare_dead(fight, host, fighter)
    else:
        fighter.action = None
        fight.set_status(host, fighter, Status.DOWN, "X1")


def _extra_damage(fight: EnnyaFight, host: Host, effect: Effect, occasion: Occasion) -> None:
    blow = cast(AfterBlow, occasion).blow
    faces = host.roll_faces(blow.roller, "extra_damage", effect.dice)
    force = max(0, faces + effect.dice.bonus)
    absorbed = min(force, blow.armour_to_spare)
    blow.armour_to_spare -= absorbed
    blow.stopped_by_armour += absorbed
    _worsen_wound(fight, host, blow, effect.dice, faces, absorbed, force - absorbed)


def _ignore_armour(fight: EnnyaFight, host: Host, effect: Effect, occasion: Occasion) -> None:
    blow = cast(AfterBlow, occasion).blow
    damage = blow.stopped_by_armour
    blow.stopped_by_armour = blow.armour_to_spare = 0
    blow.armour_worn = True
    _worsen_wound(fight, host, blow, None, 0, 0, damage)


def _worsen_wound(
    fight: EnnyaFight,
    host: Host,
    blow: PendingRoll,
    dice: Dice | None,
    faces: int,
    absorbed: int,
    damage: int,
) -> None:
    victim, part = blow.opponent, blow.part
    assert part is not None
    if host.listening:
        worsened = events.Worsened(
            fighter=victim.id,
            part=part.name,
            effect="extra_damage" if dice else "ignore_armour",
            **shared_kinds.dice_fields(dice, faces),
            rs=absorbed,
            damage=damage,
        )
        fight.tell(host, worsened)
    # E13 wears the armour once for the whole blow.
    wounds.wound(fight, host, blow.roller, victim, part, damage, wears_armour=not blow.armour_worn)
    blow.armour_worn = blow.armour_worn or damage > 0


def _wound_self(fight: EnnyaFight, host: Host, effect: Effect, occasion: Occasion) -> None:
    roller = cast(Fighter, occasion.cause)
    _stray_blow(fight, host, roller, roller, effect)


def _hit_companion(fight: EnnyaFight, host: Host, effect: Effect, occasion: Occasion) -> None:
    companions = _companions(fight, occasion)
    if companions:
        unlucky = companions[host.lot(len(companions)) if len(companions) > 1 else 0]
        _stray_blow(fight, host, cast(Fighter, occasion.cause), unlucky, effect)


def _stray_blow(
    fight: EnnyaFight, host: Host, roller: Fighter, victim: Fighter, effect: Effect
) -> None:
    if effect.has_dice:
        wounds.hit(fight, host, roller, victim, None, effect.dice)
    else:
        wounds.strike(fight, host, roller, victim, None)


def _companions(fight: EnnyaFight, occasion: Occasion) -> list[Fighter]:
    """S2: those in reach, or for a shot those next to its target. Without distances, all."""
    cause = cast(Fighter, occasion.cause)
    allies = [
        it for it in fight.fighters if it.active and it.side == cause.side and it is not cause
    ]
    if _is_shot(fight, occasion):
        return [each for each in allies if fight.is_next_to(occasion.opponent, each)]
    if cause.weapon.missile:  # It was the shield.
        return [each for each in allies if fight.is_next_to(cause, each)]
    return [each for each in allies if reach.reaches(fight, cause, each)]


def _wear_or_break(fight: EnnyaFight, host: Host, effect: Effect, occasion: Occasion) -> None:
    owner = _subject(effect, occasion)
    piece = _piece(host, occasion, owner, cast(EnnyaEffect, effect.record).item)
    if piece is not None:
        amount = piece.ha if effect.kind == "break" else effect.amount
        wear.wear_down(fight, host, owner, piece, amount, occasion.rule)


def _piece(host: Host, occasion: Occasion, owner: Fighter, item: str | None) -> Piece | None:
    if item == "weapon":
        return wear.used_piece(owner, _with_shield(occasion) and owner is occasion.cause)
    if item == "shield":
        return owner.shield
    part = _part_hit(occasion, owner) or owner.part_at(wounds.roll_location(host, occasion.roller))
    return part.armour


def _with_shield(occasion: Occasion) -> bool:
    blow = _blow(occasion)
    return blow is not None and blow.with_shield


def _drop_weapon(fight: EnnyaFight, host: Host, effect: Effect, occasion: Occasion) -> None:
    fighter = _subject(effect, occasion)
    if fighter.active:
        wear.drop_weapon(fight, host, fighter)


def _lose_rounds(fight: EnnyaFight, host: Host, effect: Effect, occasion: Occasion) -> None:
    fighter, rounds = _subject(effect, occasion), effect.rounds
    if not fighter.active:
        return
    fighter.ready_in = max(fighter.ready_in, fight.round) + rounds
    fighter.paused_until = max(fighter.paused_until, fight.round) + rounds
    action = fighter.action
    if action is not None:
        fighter.action = Action(action.name, action.done_in + rounds, action.target, action.use)
    if host.listening:
        fight.tell(host, events.LostRounds(fighter=fighter.id, rounds=rounds))


def _knock_prone(fight: EnnyaFight, host: Host, effect: Effect, occasion: Occasion) -> None:
    fighter, until = _subject(effect, occasion), fight.round + effect.rounds
    if fighter.active:
        fighter.prone_until = max(fighter.prone_until, until)
        if host.listening:
            fight.tell(host, events.Prone(fighter=fighter.id, until=until))
        shared_kinds.modify(fight, host, effect, occasion)


# The engine adds `ask`, which needs a question.
KINDS: Final[shared_kinds.EffectFunctions] = shared_kinds.SHARED | {
    "damage": _damage,
    "heal": _heal,
    "status": _set_status,
    "extra_damage": _extra_damage,
    "ignore_armour": _ignore_armour,
    "wound_self": _wound_self,
    "hit_companion": _hit_companion,
    "wear": _wear_or_break,
    "break": _wear_or_break,
    "drop_weapon": _drop_weapon,
    "lose_rounds": _lose_rounds,
    "prone": _knock_prone,
}


def _is_shot(fight: EnnyaFight, occasion: Occasion) -> bool:
    return cast(Fighter, occasion.cause).weapon.missile and not _with_shield(occasion)


def _is_armoured(fight: EnnyaFight, occasion: Occasion) -> bool:
    blow, subject = _blow(occasion), cast(Fighter, occasion.subject)
    if blow is not None and _part_hit(occasion, subject) is not None:
        return blow.stopped_by_armour + blow.armour_to_spare > 0
    return any(part.rs() > 0 for part in subject.parts)


def _holds_a_weapon(fight: EnnyaFight, occasion: Occasion) -> bool:
    """A bow that has just shot its last arrow is still in the hand."""
    fighter = cast(Fighter, occasion.subject)
    weapon = fighter.weapon
    emptied = weapon.ammunition == 0 and weapon.ha != 0 and not fighter.dropped
    return weapon.held and (fighter.armed or emptied) and not _with_shield(occasion)


def _has_a_shield(fight: EnnyaFight, occasion: Occasion) -> bool:
    shield = cast(Fighter, occasion.subject).shield
    return shield is not None and shield.ha != 0


WHEN: Final[dict[str, Callable[[EnnyaFight, Occasion], bool]]] = {
    "melee": lambda fight, occasion: not _is_shot(fight, occasion),
    "missile": _is_shot,
    "armoured": _is_armoured,
    "held": _holds_a_weapon,
    "shield": _has_a_shield,
    "ally_near": lambda fight, occasion: len(_companions(fight, occasion)) > 0,
}
