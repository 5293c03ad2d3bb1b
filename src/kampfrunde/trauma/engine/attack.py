"""T10, T16 and T17: the course of an attack, from the target to the damage."""

from kampfrunde.core.effects import ability_questions, ranges
from kampfrunde.core.live import foes
from kampfrunde.core.live.holdings import Use
from kampfrunde.core.live.host import Host
from kampfrunde.core.live.occasion import Occasion
from kampfrunde.trauma.dialogue import gm_rulings, questions
from kampfrunde.trauma.live import grades
from kampfrunde.trauma.live.declared import Declaration, Deed
from kampfrunde.trauma.live.fight import TraumaFight
from kampfrunde.trauma.live.fighter import Fighter
from kampfrunde.trauma.live.gear import Mode, Weapon
from kampfrunde.trauma.model import events
from kampfrunde.trauma.movement import reach
from kampfrunde.trauma.rules import abilities, table_hits, wounds
from kampfrunde.trauma.rules.hit_and_defence import Defence, can_defend, defence_works, hit_roll
from kampfrunde.trauma.tactics import choices


def act(fight: TraumaFight, host: Host, fighter: Fighter) -> None:
    declaration = fighter.declaration
    assert declaration is not None
    if declaration.deed is Deed.OTHER:
        fighter.attacks_left = 0
        fight.reveal(host, fighter)
        gm_rulings.settle_action(fight, host, fighter, declaration)
    elif declaration.use is not None:
        fighter.attacks_left = 0
        _use_ability(fight, host, fighter, declaration.use)
    elif attempt(fight, host, fighter, declaration):
        fighter.attacks_left -= 1


def _use_ability(fight: TraumaFight, host: Host, user: Fighter, use: Use) -> None:
    """X6: as with an attack (T10), tactics let it lapse for a target that has gone."""
    own, targets = user.own_abilities[use.ability], abilities.targets_now(fight, user, use)
    if host.asking and len(targets) < len(use.targets):
        others = abilities.likely_targets(fight, user, own.ability)
        if any(each not in targets for each in others):
            named = ability_questions.ask_new_targets(fight, host, user, own.known, targets)
            targets = abilities.targets_now(
                fight, user, Use(use.ability, [it.id for it in named], None)
            )
    on_a_cell = ranges.reaches_its_cell(fight, user, use)
    abilities.take_effect(fight, host, user, own, targets, on_a_cell=on_a_cell)


def attempt(fight: TraumaFight, host: Host, attacker: Fighter, declaration: Declaration) -> bool:
    """T10: False if the attack lapses, which leaves a shot loaded."""
    weapon, target = attacker.weapons[declaration.weapon], fight.fighters[declaration.target]
    situation = reach.best_moment(fight, attacker, weapon, target)
    if not target.active or situation is None:
        cause: events.Lapse = "out_of_reach" if target.active else "target_gone"
        other = (
            gm_rulings.ask_new_target(fight, host, attacker, weapon, cause) if host.asking else None
        )
        if other is None:
            if host.listening:
                lapsed = events.Lapsed(fighter=attacker.id, target=target.id, outcome=cause)
                fight.tell(host, lapsed)
            return False
        target = other
        # The GM may allow a target that is out of reach.
        situation = reach.best_moment(fight, attacker, weapon, target) or 0
    fight.attacks_made += 1
    fight.reveal(host, attacker)
    if fight.remembers_foes:  # Not before, since a declaration may be secret.
        foes.note_attack(fight, attacker, target)
    if host.listening:
        struck = events.Strike(
            fighter=attacker.id,
            target=target.id,
            weapon=weapon.name,
            manner=declaration.manner or None,
            position_modifier=situation,
        )
        fight.tell(host, struck)
    mode = weapon.mode_for(declaration.manner)
    _strike(fight, host, attacker, weapon, mode, target, situation + declaration.modifier)
    if weapon.missile:
        weapon.shoot()
    return True


def _strike(
    fight: TraumaFight,
    host: Host,
    attacker: Fighter,
    weapon: Weapon,
    mode: Mode,
    target: Fighter,
    situation: int,
) -> None:
    """T16: the hit roll, and what follows if it succeeds."""
    grade = hit_roll(fight, host, attacker, weapon, situation)
    if not grades.succeeds(grade):
        outcome: events.Miss = "missed"
    elif not fight.uses_house_rules(host) and not fight.by_tables:
        gm_rulings.resolve_hit(fight, host, attacker, weapon, target, grade)
        return
    elif _wards_off(fight, host, attacker, weapon, target, grade):
        outcome = "warded_off"
    else:
        wound(fight, host, attacker, weapon, mode, target, grade)
        return
    if host.listening:
        fight.tell(host, events.NoHit(fighter=attacker.id, target=target.id, outcome=outcome))


def wound(
    fight: TraumaFight,
    host: Host,
    attacker: Fighter,
    weapon: Weapon,
    mode: Mode,
    target: Fighter,
    grade: int,
) -> int:
    """T18 or X8, and then the weapon's effects (X4). Returns the damage."""
    if fight.by_tables:
        damage = table_hits.resolve(fight, host, attacker, mode, target, grade)
    else:
        damage = wounds.roll_damage(fight, host, attacker, mode, target, grade)
    if damage and weapon.on_hit:
        fight.apply_all(host, weapon.on_hit, Occasion(attacker, target, weapon.name, "X4"))
    return damage


def _wards_off(
    fight: TraumaFight, host: Host, attacker: Fighter, weapon: Weapon, target: Fighter, grade: int
) -> bool:
    if fight.by_tables and fight.hits.defence == "gm" and host.attended and host.asking:
        return gm_rulings.ask_warded(host, attacker, weapon, target, grade)
    if not can_defend(target) or (fight.by_tables and fight.hits.defence == "none"):
        return False
    defence = choices.choose_defence(target, weapon)
    if host.asking:
        defence = questions.ask_defence(fight, host, attacker, weapon, target, grade, defence)
    target.defended = defence is not Defence.NONE
    return defence_works(fight, host, target, defence, grade)
