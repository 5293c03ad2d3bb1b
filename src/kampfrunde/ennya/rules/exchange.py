"""E6 to E10, E14: one attack, from its declaration to the wear that it causes."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from mypy_extensions import mypyc_attr

from kampfrunde.core.live.host import Host
from kampfrunde.ennya.dialogue import attack_questions
from kampfrunde.ennya.live.fighter import Fighter
from kampfrunde.ennya.live.gear import Part
from kampfrunde.ennya.live.result_tables import Pending
from kampfrunde.ennya.model import events
from kampfrunde.ennya.rules import event_builders, experience, wear, wounds
from kampfrunde.ennya.rules.defences import Defence, can_defend, defence_skill
from kampfrunde.ennya.rules.verdict import NO_ROLL, Verdict, aim_holds, defender_rolls, judge
from kampfrunde.ennya.tactics import fixed

if TYPE_CHECKING:
    from kampfrunde.ennya.live.fight import EnnyaFight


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
        return self.attacker.weapon.skill.bonus + self.attacker.modifier("attack")

    def defence_bonus(self) -> int:
        return defence_skill(self.defender, self.defence).bonus + self.defender.modifier("defence")

    def thrown_attack(self) -> events.Thrown | None:
        sides = self.attacker.weapon.skill.sides
        return event_builders.thrown(sides, self.attack_face, self.attack_bonus())

    def thrown_defence(self) -> events.Thrown | None:
        sides = defence_skill(self.defender, self.defence).sides
        return event_builders.thrown(sides, self.defence_face, self.defence_bonus())

    def lands(self) -> bool:
        return self.verdict is Verdict.HIT or self.verdict is Verdict.CRITICAL

    def met_a_critical(self) -> bool:
        return self.attack_face == self.attacker.weapon.skill.sides

    def blocks(self) -> bool:
        """Whether the defender's weapon or shield came into play."""
        blocking = self.defence is Defence.PARRY or self.defence is Defence.SHIELD
        return blocking and self.verdict is not Verdict.FUMBLE

    def fumbled(self) -> bool:
        """E14, E19: that wears the attacker's weapon, and calls for a W100."""
        return self.verdict is Verdict.FUMBLE

    def wears_defence(self) -> bool:
        """E14: never more than 1 in one exchange."""
        return self.blocks() and (self.defence_face == 1 or self.met_a_critical())


def attack(
    fight: EnnyaFight, host: Host, attacker: Fighter, defender: Fighter, aim: Part | None
) -> None:
    fight.attacks_made += 1
    fight.reveal(host, attacker)
    blow = Blow(attacker, defender, aim)
    if host.listening:
        fight.tell(host, event_builders.attack(blow))
    if fight.rules.defence_after_roll:
        roll_attack(host, blow)
        if blow.attack_face != 1:
            _choose_defence(fight, host, blow)
    else:
        _choose_defence(fight, host, blow)
        roll_attack(host, blow)
    roll_defence(fight, host, blow)
    if host.listening:
        fight.tell(host, event_builders.contest(blow))
    # The skill is noted now, since the wound may disarm the defender.
    defending_skill = defence_skill(defender, blow.defence)
    if blow.lands():
        part = aim if blow.aim_held else None
        critical = blow.verdict is Verdict.CRITICAL and fight.rules.rolls_on_tables
        pending = Pending(True, attacker, defender, False) if critical else None
        wounds.strike(fight, host, attacker, defender, part, pending)
        if pending is not None:
            fight.pending.append(pending)
    experience.learn(fight, host, attacker, attacker.weapon.skill, blow.attack_face)
    experience.learn(fight, host, defender, defending_skill, blow.defence_face)
    _spend(fight, host, blow)


def _choose_defence(fight: EnnyaFight, host: Host, blow: Blow) -> None:
    if can_defend(blow.defender):
        blow.defence = fixed.choose_defence(fight, blow)
        if host.asking:
            blow.defence = attack_questions.ask_defence(fight, host, blow)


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


def _spend(fight: EnnyaFight, host: Host, blow: Blow) -> None:
    """E3, E10, E14, E19: timers, ammunition, wear and the fumble table."""
    attacker, defender = blow.attacker, blow.defender
    attacker.ready_in = fight.round + attacker.weapon.ak
    defender.rouse()
    if attacker.weapon.ammunition > 0:
        wear.spend_ammunition(fight, host, attacker)
    if blow.fumbled():
        wear.wear_down(fight, host, attacker, attacker.weapon, 1, "E14")
        if fight.rules.rolls_on_tables:
            fight.pending.append(Pending(False, attacker, defender, False))
    if not blow.blocks():
        return
    with_shield = blow.defence is Defence.SHIELD
    if not with_shield:
        defender.ready_in = fight.round + defender.weapon.ak
    if blow.wears_defence():
        wear.wear_down(fight, host, defender, wear.used_piece(defender, with_shield), 1, "E14")
    if blow.defence_face == 1 and fight.rules.rolls_on_tables:
        fight.pending.append(Pending(False, defender, attacker, with_shield))
