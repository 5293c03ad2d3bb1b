"""E6 to E10, E14: the rolls of one attack, and what follows from them."""

from typing import Final, Literal, final

from mypy_extensions import mypyc_attr

from kampfrunde.core.base.records import SecretShares, secret_shares
from kampfrunde.core.live.host import Host
from kampfrunde.ennya.live.fight import EnnyaFight
from kampfrunde.ennya.live.fighter import Fighter
from kampfrunde.ennya.live.gear import Part
from kampfrunde.ennya.live.result_tables import AfterBlow, PendingRoll
from kampfrunde.ennya.model import events
from kampfrunde.ennya.rules import experience, wear, wounds
from kampfrunde.ennya.rules.defences import Defence, defence_skill
from kampfrunde.ennya.rules.verdict import NO_ROLL, Verdict, aim_holds, defender_rolls, judge


@final
@mypyc_attr(acyclic=True)
class Blow:
    """One attack, filled in as its dice fall."""

    def __init__(self, attacker: Fighter, defender: Fighter, aim: Part | None) -> None:
        self.attacker: Final = attacker
        self.defender: Final = defender
        self.aim: Final = aim
        self.defence = Defence.NONE
        self.attack_face = NO_ROLL
        self.defence_face = NO_ROLL
        self.verdict = Verdict.FUMBLE
        self.aim_held = False

    def attack_bonus(self) -> int:
        """E5: bonuses and modifiers count in the comparison only."""
        weapon = self.attacker.weapon
        bonus = weapon.skill.bonus + self.attacker.modifier("attack")
        return bonus - self.defender.shelter() if weapon.missile else bonus

    def defence_bonus(self) -> int:
        return defence_skill(self.defender, self.defence).bonus + self.defender.modifier("defence")

    def thrown_attack(self) -> events.Thrown | None:
        if self.attack_face == NO_ROLL:
            return None
        return thrown(self.attacker.weapon.skill.sides, self.attack_face, self.attack_bonus())

    def thrown_defence(self) -> events.Thrown | None:
        if self.defence_face == NO_ROLL:
            return None
        sides = defence_skill(self.defender, self.defence).sides
        return thrown(sides, self.defence_face, self.defence_bonus())

    def lands(self) -> bool:
        return self.verdict is Verdict.HIT or self.verdict is Verdict.CRITICAL

    def blocks(self) -> bool:
        """Whether the defender's weapon or shield came into play."""
        blocking = self.defence is Defence.PARRY or self.defence is Defence.SHIELD
        return blocking and self.verdict is not Verdict.FUMBLE

    def fumbled(self) -> bool:
        """E14, E19: a fumble wears the attacker's weapon, and calls for a W100."""
        return self.verdict is Verdict.FUMBLE

    def wears_defence(self) -> bool:
        """E14: never more than 1 in one exchange."""
        top_face = self.attacker.weapon.skill.sides
        return self.blocks() and (self.defence_face == 1 or self.attack_face == top_face)


def roll_attack(host: Host, blow: Blow) -> None:
    blow.attack_face = host.roll(blow.attacker, "attack", 1, blow.attacker.weapon.skill.sides)


def roll_defence(fight: EnnyaFight, host: Host, blow: Blow) -> None:
    """Roll the declared defence if E8 calls for it, and reach the verdict. Changes no fighter."""
    attack_sides = blow.attacker.weapon.skill.sides
    defence_sides = defence_skill(blow.defender, blow.defence).sides
    blow.defence_face = NO_ROLL
    if blow.defence is not Defence.NONE and defender_rolls(
        fight.rules, blow.attack_face, attack_sides
    ):
        blow.defence_face = host.roll(blow.defender, "defence", 1, defence_sides)
    lead = blow.attack_face + blow.attack_bonus() - blow.defence_face - blow.defence_bonus()
    blow.verdict = judge(
        fight.rules, blow.attack_face, attack_sides, blow.defence_face, defence_sides, lead
    )
    blow.aim_held = False
    if blow.aim is not None and blow.lands():
        blow.aim_held = aim_holds(blow.verdict, blow.defence_face, lead, blow.aim.aim_penalty)
        if not blow.aim_held and fight.rules.failed_aim_misses:
            blow.verdict = Verdict.WIDE


def apply_outcome(fight: EnnyaFight, host: Host, blow: Blow) -> None:
    attacker, defender = blow.attacker, blow.defender
    # The skill is noted now, since the wound may disarm the defender.
    defending_skill = defence_skill(defender, blow.defence)
    if blow.lands():
        part = blow.aim if blow.aim_held else None
        critical = blow.verdict is Verdict.CRITICAL and fight.rules.rolls_on_tables
        if critical or attacker.weapon.on_hit:
            pending = PendingRoll(attacker, defender, critical=True)
            strike_with_effects(fight, host, pending, part)
            if critical:
                fight.pending.append(pending)
        else:
            wounds.strike(fight, host, attacker, defender, part)
    experience.learn(fight, host, attacker, attacker.weapon.skill, blow.attack_face)
    experience.learn(fight, host, defender, defending_skill, blow.defence_face)
    _pay_costs(fight, host, blow)


def strike_with_effects(fight: EnnyaFight, host: Host, blow: PendingRoll, part: Part | None) -> int:
    """X4: a weapon's effects follow a hit that does damage. `blow` notes where it landed."""
    weapon = blow.roller.weapon
    damage = wounds.strike(fight, host, blow.roller, blow.opponent, part, critical=blow)
    if damage and weapon.on_hit:
        fight.apply_all(host, weapon.on_hit, AfterBlow(blow, weapon.name, "X4"))
    return damage


def _pay_costs(fight: EnnyaFight, host: Host, blow: Blow) -> None:
    """E3, E10, E14, E19: timers, ammunition, wear and the fumble table."""
    attacker, defender = blow.attacker, blow.defender
    attacker.ready_in = fight.round + attacker.weapon.ak
    defender.notice_attack()
    if attacker.weapon.ammunition > 0:
        wear.spend_ammunition(fight, host, attacker)
    if blow.fumbled():
        wear.wear_down(fight, host, attacker, attacker.weapon, 1, "E14")
        if fight.rules.rolls_on_tables:
            fight.pending.append(PendingRoll(attacker, defender, critical=False))
    if not blow.blocks():
        return
    with_shield = blow.defence is Defence.SHIELD
    if not with_shield:
        defender.ready_in = fight.round + defender.weapon.ak
    if blow.wears_defence():
        wear.wear_down(fight, host, defender, wear.used_piece(defender, with_shield), 1, "E14")
    if blow.defence_face == 1 and fight.rules.rolls_on_tables:
        fight.pending.append(
            PendingRoll(defender, attacker, critical=False, with_shield=with_shield)
        )


def thrown(sides: int, face: int, bonus: int) -> events.Thrown:
    return events.Thrown(sides=sides, face=face, bonus=bonus, total=face + bonus)


def secret_in_contest(attacker: Fighter, defender: Fighter) -> SecretShares:
    return secret_shares(
        attack=attacker.secret_modifier("attack"), defence=defender.secret_modifier("defence")
    )


def attack_event(blow: Blow) -> events.Attack:
    weapon = blow.attacker.weapon
    return events.Attack(
        fighter=blow.attacker.id,
        target=blow.defender.id,
        rule="E9" if blow.aim else "E10" if weapon.missile else "E6",
        weapon=weapon.name,
        aim=blow.aim.name if blow.aim else None,
    )


def contest_event(blow: Blow) -> events.Contest:
    attack, defence = blow.thrown_attack(), blow.thrown_defence()
    assert attack is not None
    tested = blow.aim if blow.lands() or blow.verdict is Verdict.WIDE else None
    compared = tested if defence and blow.verdict is not Verdict.CRITICAL else None
    return events.Contest(
        fighter=blow.attacker.id,
        target=blow.defender.id,
        attack=attack,
        defence=defence,
        secret_shares=secret_in_contest(blow.attacker, blow.defender),
        defended_by=blow.defence.value,
        outcome=blow.verdict.value,
        defence_outcome=defence_outcome(attack, defence, blow.verdict) if defence else None,
        aim_outcome=("held" if blow.aim_held else "failed") if tested else None,
        aim_penalty=compared.aim_penalty if compared else None,
    )


def defence_outcome(
    attack: events.Thrown, defence: events.Thrown, verdict: Verdict
) -> Literal["fumble", "critical"] | None:
    """The defender's top face is reported only where the totals alone would mean a hit."""
    if defence.face == 1:
        return "fumble"
    overturned = attack.total > defence.total or attack.face == attack.sides
    return "critical" if verdict is Verdict.STOPPED and overturned else None
