"""E18 and E19: when a row of the critical or fumble table fits, and what its effects do."""

from kampfrunde.core.base.records import Label
from kampfrunde.core.dice.notation import Dice
from kampfrunde.core.live.combatant import Modifier
from kampfrunde.core.live.host import Host
from kampfrunde.ennya.live.fight import EnnyaFight
from kampfrunde.ennya.live.fighter import Fighter
from kampfrunde.ennya.live.gear import Part, Piece
from kampfrunde.ennya.live.result_tables import Effect, Kind, PendingRoll, Row
from kampfrunde.ennya.model import events
from kampfrunde.ennya.rules import wear, wounds


def fits(fight: EnnyaFight, pending: PendingRoll, row: Row) -> bool:
    return all(_condition_holds(fight, pending, condition) for condition in row.conditions)


def _condition_holds(fight: EnnyaFight, pending: PendingRoll, condition: str) -> bool:
    subject = pending.subject()
    shot = pending.roller.weapon.missile and not pending.with_shield
    if condition == "melee":
        return not shot
    if condition == "missile":
        return shot
    if condition == "armoured":
        if pending.part is not None:
            return pending.stopped_by_armour + pending.armour_to_spare > 0
        return any(part.rs() > 0 for part in subject.parts)
    if condition == "held":
        return _holds_a_weapon(subject) and not pending.with_shield
    if condition == "shield":
        return subject.shield is not None and subject.shield.ha != 0
    return len(_companions(fight, pending.roller)) > 0  # "ally_near"


def _holds_a_weapon(fighter: Fighter) -> bool:
    """A bow that has just shot its last arrow is still in the hand."""
    weapon = fighter.weapon
    emptied = weapon.ammunition == 0 and weapon.ha != 0 and not fighter.dropped
    return weapon.held and (fighter.armed or emptied)


def _companions(fight: EnnyaFight, fighter: Fighter) -> list[Fighter]:
    """Ennya has no distances, so every ally in the fight is near."""
    return [
        other
        for other in fight.fighters
        if other.active and other.side == fighter.side and other is not fighter
    ]


def apply(fight: EnnyaFight, host: Host, pending: PendingRoll, row: Row, effect: Effect) -> None:
    kind, roller, subject = effect.kind, pending.roller, pending.affected_by(effect)
    if kind is Kind.EXTRA_DAMAGE or kind is Kind.IGNORE_ARMOUR:
        _worsen_wound(fight, host, pending, effect.dice)
    elif kind is Kind.WOUND_SELF:
        _stray_blow(fight, host, roller, roller, effect.dice)
    elif kind is Kind.HIT_COMPANION:
        companions = _companions(fight, roller)
        if companions:
            unlucky = companions[host.lot(len(companions)) if len(companions) > 1 else 0]
            _stray_blow(fight, host, roller, unlucky, effect.dice)
    elif kind is Kind.WEAR or kind is Kind.BREAK:
        piece = _piece(host, pending, subject, effect.item)
        if piece is not None:
            amount = piece.ha if kind is Kind.BREAK else effect.amount
            wear.wear_down(fight, host, subject, piece, amount, pending.rule())
    elif not subject.active:
        return
    elif kind is Kind.DROP_WEAPON:
        wear.drop_weapon(fight, host, subject)
    elif kind is Kind.LOSE_ROUNDS:
        _lose_rounds(fight, host, subject, effect.rounds)
    else:
        _apply_lasting(fight, host, subject, effect, row.text)


def _worsen_wound(fight: EnnyaFight, host: Host, pending: PendingRoll, dice: Dice | None) -> None:
    """The critical blow does `dice` of extra damage or, without dice, ignores the armour."""
    victim, part = pending.opponent, pending.part
    assert part is not None
    faces = 0
    if dice is None:
        damage = pending.stopped_by_armour
        pending.stopped_by_armour = pending.armour_to_spare = 0
        pending.armour_worn = True
        absorbed = 0
    else:
        faces = host.roll_faces(pending.roller, "extra_damage", dice)
        force = max(0, faces + dice.bonus)
        absorbed = min(force, pending.armour_to_spare)
        pending.armour_to_spare -= absorbed
        pending.stopped_by_armour += absorbed
        damage = force - absorbed
    if host.listening:
        worsened = events.Worsened(
            fighter=victim.id,
            part=part.name,
            effect="extra_damage" if dice else "ignore_armour",
            **wounds.dice_fields(dice, faces),
            rs=absorbed,
            damage=damage,
        )
        fight.tell(host, worsened)
    # E13 wears the armour once for the whole blow.
    wears = not pending.armour_worn
    wounds.wound(fight, host, pending.roller, victim, part, damage, wears_armour=wears)
    pending.armour_worn = pending.armour_worn or damage > 0


def _stray_blow(
    fight: EnnyaFight, host: Host, roller: Fighter, victim: Fighter, dice: Dice | None
) -> None:
    if dice is None:
        wounds.strike(fight, host, roller, victim, None)
    else:
        wounds.hit(fight, host, roller, victim, None, dice)


def _piece(host: Host, pending: PendingRoll, owner: Fighter, item: str) -> Piece | None:
    if item == "weapon":
        return wear.used_piece(owner, pending.with_shield and owner is pending.roller)
    if item == "shield":
        return owner.shield
    part: Part | None = pending.part if owner is pending.opponent else None
    if part is None:
        part = owner.part_at(wounds.roll_location(host, pending.roller))
    return part.armour


def _lose_rounds(fight: EnnyaFight, host: Host, fighter: Fighter, rounds: int) -> None:
    fighter.ready_in = max(fighter.ready_in, fight.round) + rounds
    fighter.paused_until = max(fighter.paused_until, fight.round) + rounds
    action = fighter.action
    if action is not None:
        fighter.action = action.model_copy(update={"done_in": action.done_in + rounds})
    if host.listening:
        fight.tell(host, events.LostRounds(fighter=fighter.id, rounds=rounds))


def _apply_lasting(
    fight: EnnyaFight, host: Host, fighter: Fighter, effect: Effect, note: Label
) -> None:
    until = fight.round + effect.rounds
    if effect.kind is Kind.PRONE:
        fighter.prone_until = max(fighter.prone_until, until)
        if host.listening:
            fight.tell(host, events.Prone(fighter=fighter.id, until=until))
    if effect.value:
        fight.add_modifier(host, fighter, Modifier(effect.value, "all", until, note))
