"""E18 and E19: rolling on the critical and fumble tables, and what their rows do."""

from __future__ import annotations

from typing import TYPE_CHECKING

from kampfrunde.core.base.records import Label
from kampfrunde.core.dice.notation import Dice
from kampfrunde.core.live.combatant import NEVER, Modifier
from kampfrunde.core.live.host import Host
from kampfrunde.ennya.dialogue import attack_questions
from kampfrunde.ennya.live.fighter import Fighter
from kampfrunde.ennya.live.gear import Part, Piece
from kampfrunde.ennya.live.result_tables import Effect, Kind, Pending, Row
from kampfrunde.ennya.model import events
from kampfrunde.ennya.model.result_tables import TABLE_DIE
from kampfrunde.ennya.rules import event_builders, wear, wounds

if TYPE_CHECKING:
    from kampfrunde.ennya.live.fight import EnnyaFight


def roll_on_table(fight: EnnyaFight, host: Host, pending: Pending) -> None:
    # E19: a fumbled parry counts even if the blow that it let through was a knockout.
    if not pending.roller.is_present() or not pending.opponent.is_present():
        return
    table = fight.critical_table if pending.critical else fight.fumble_table
    face = host.roll(pending.roller, pending.table_name(), 1, TABLE_DIE)
    row = table.row(face)
    fits = all(_condition_holds(fight, pending, condition) for condition in row.conditions)
    if host.listening:
        fight.tell(host, event_builders.table_roll(pending, face, row))
    effects = row.effects if fits else None
    if fits and not row.effects and row.source == "house":
        return  # Nothing to confirm. A row of the group's own may mean more than its effects say.
    # A fumble that does not fit is the GM's cue to invent a mishap, whatever the switch says.
    if host.asking and (fight.rules.confirms_results or not (fits or pending.critical)):
        effects = attack_questions.ask_result(fight, host, pending, row, fits)
    if effects is None:
        if host.listening:
            fight.tell(host, event_builders.result_dropped(pending, fits))
        return
    for effect in effects:
        _apply(fight, host, pending, row, effect)


def _condition_holds(fight: EnnyaFight, pending: Pending, condition: str) -> bool:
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


def _apply(fight: EnnyaFight, host: Host, pending: Pending, row: Row, effect: Effect) -> None:
    kind, roller, subject = effect.kind, pending.roller, pending.befalls(effect)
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
            amount = NEVER if kind is Kind.BREAK else effect.amount
            wear.wear_down(fight, host, subject, piece, amount, pending.rule())
    elif not subject.active:
        return
    elif kind is Kind.DROP_WEAPON:
        wear.drop_weapon(fight, host, subject)
    elif kind is Kind.LOSE_ROUNDS:
        _lose_rounds(fight, host, subject, effect.rounds)
    else:
        _hamper(fight, host, subject, effect, row.text)


def _worsen_wound(fight: EnnyaFight, host: Host, pending: Pending, dice: Dice | None) -> None:
    """The critical blow does what `dice` show on top, or without dice passes the armour by."""
    part = pending.part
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
        fight.tell(
            host, event_builders.worsened(pending.opponent, part, dice, faces, absorbed, damage)
        )
    # E13 wears the armour once for the whole blow.
    wounds.wound(
        fight, host, pending.roller, pending.opponent, part, damage, not pending.armour_worn
    )
    pending.armour_worn = pending.armour_worn or damage > 0


def _stray_blow(
    fight: EnnyaFight, host: Host, roller: Fighter, victim: Fighter, dice: Dice | None
) -> None:
    if dice is None:
        wounds.strike(fight, host, roller, victim, None, None)
    else:
        wounds.hit(fight, host, roller, victim, None, dice, 0, True)


def _piece(host: Host, pending: Pending, owner: Fighter, item: str) -> Piece | None:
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


def _hamper(fight: EnnyaFight, host: Host, fighter: Fighter, effect: Effect, note: Label) -> None:
    until = fight.round + effect.rounds
    if effect.kind is Kind.PRONE:
        fighter.prone_until = max(fighter.prone_until, until)
        if host.listening:
            fight.tell(host, events.Prone(fighter=fighter.id, until=until))
    if effect.value:
        fight.add_modifier(host, fighter, Modifier(effect.value, "all", until, note))
