"""Makes the longer events from live state, so that the rules need one line to tell them."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Literal

from kampfrunde.ennya.live.fighter import NOT_DYING
from kampfrunde.ennya.model import events
from kampfrunde.ennya.rules.verdict import Verdict

if TYPE_CHECKING:
    from kampfrunde.core.dice.notation import Dice
    from kampfrunde.ennya.live.fighter import Fighter
    from kampfrunde.ennya.live.gear import Part, Piece
    from kampfrunde.ennya.live.result_tables import Pending, Row
    from kampfrunde.ennya.rules.exchange import Blow


def thrown(sides: int, face: int, bonus: int) -> events.Thrown | None:
    """None for a die that was not rolled."""
    return events.Thrown(sides=sides, face=face, bonus=bonus, total=face + bonus) if face else None


def attack(blow: Blow) -> events.Attack:
    weapon = blow.attacker.weapon
    return events.Attack(
        fighter=blow.attacker.id,
        target=blow.defender.id,
        rule="E9" if blow.aim else "E10" if weapon.missile else "E6",
        weapon=weapon.name,
        aim=blow.aim.name if blow.aim else None,
    )


def contest(blow: Blow) -> events.Contest:
    attack, defence = blow.thrown_attack(), blow.thrown_defence()
    assert attack is not None
    tested = blow.aim if blow.lands() or blow.verdict is Verdict.WIDE else None
    compared = tested if defence and blow.verdict is not Verdict.CRITICAL else None
    return events.Contest(
        fighter=blow.attacker.id,
        target=blow.defender.id,
        attack=attack,
        defence=defence,
        defended_by=blow.defence.value,
        outcome=blow.verdict.value,
        defence_outcome=_defence_outcome(attack, defence, blow.verdict) if defence else None,
        aim_outcome=("held" if blow.aim_held else "failed") if tested else None,
        aim_penalty=compared.aim_penalty if compared else None,
    )


def _defence_outcome(
    attack: events.Thrown, defence: events.Thrown, verdict: Verdict
) -> Literal["fumble", "critical"] | None:
    """The defender's top face is worth a word only where the totals would not have sufficed."""
    if defence.face == 1:
        return "fumble"
    overturned = attack.total > defence.total or attack.face == attack.sides
    return "critical" if verdict is Verdict.STOPPED and overturned else None


def hit(
    roller: Fighter,
    victim: Fighter,
    part: Part,
    location: int,
    dice: Dice,
    faces: int,
    bonus: int,
    rs: int,
    damage: int,
) -> events.Hit:
    return events.Hit(
        fighter=victim.id,
        rolled_by=roller.id,
        part=part.name,
        location_face=location or None,
        **_damage_dice(dice, faces),
        damage_bonus=bonus,
        rs=rs,
        damage=damage,
    )


def worsened(
    victim: Fighter, part: Part, dice: Dice | None, faces: int, rs: int, damage: int
) -> events.Worsened:
    return events.Worsened(
        fighter=victim.id,
        part=part.name,
        effect="extra_damage" if dice else "ignore_armour",
        **_damage_dice(dice, faces),
        rs=rs,
        damage=damage,
    )


def _damage_dice(dice: Dice | None, faces: int) -> dict[str, Any]:
    """A fixed amount stands in for the faces."""
    if dice and dice.terms:
        return {"dice": dice.faces_notation(), "faces": faces, "dice_bonus": dice.bonus}
    return {"dice": None, "faces": dice.bonus if dice else 0, "dice_bonus": 0}


def life_left(victim: Fighter, part: Part) -> events.LifeLeft:
    return events.LifeLeft(
        fighter=victim.id,
        life=victim.life,
        max_life=victim.max_life,
        part=part.name,
        part_life=part.life,
        part_max_life=part.max_life,
    )


def durability(
    owner: Fighter, piece: Piece, rule: str, repaired: bool = False
) -> events.Durability:
    return events.Durability(
        fighter=owner.id,
        rule=rule,
        item=piece.name,
        part=next((part.name for part in owner.parts if part.armour is piece), None),
        outcome="repaired" if repaired else "worn" if piece.ha else "destroyed",
        ha=piece.ha,
        max_ha=piece.max_ha,
    )


def death_clock(patient: Fighter) -> events.DeathClock:
    safe, aided = patient.minutes_to_live == NOT_DYING, patient.first_aid_minutes > 0
    return events.DeathClock(
        fighter=patient.id,
        outcome="out_of_danger" if safe else "first_aid" if aided else "dying",
        minutes_to_live=None if safe else patient.minutes_to_live,
        first_aid_minutes=patient.first_aid_minutes,
    )


def drawn(fighter: Fighter) -> events.WeaponDrawn:
    weapon = fighter.weapon
    return events.WeaponDrawn(
        fighter=fighter.id,
        weapon=weapon.name,
        outcome="other_hand" if fighter.changed_hands else "drawn" if weapon.held else "natural",
        ready_in=fighter.ready_in,
    )


def table_roll(pending: Pending, face: int, row: Row) -> events.TableRoll:
    return events.TableRoll(
        fighter=pending.roller.id,
        target=pending.opponent.id,
        rule=pending.rule(),
        table=pending.table_name(),
        face=face,
        result=row.text,
        source=row.source,
    )


def result_dropped(pending: Pending, fits: bool) -> events.ResultDropped:
    return events.ResultDropped(
        fighter=pending.roller.id, target=pending.opponent.id, rule=pending.rule(), fits=fits
    )
