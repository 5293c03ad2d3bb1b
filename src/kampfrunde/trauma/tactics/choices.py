"""What tactics choose. Without a map `aggressive` is specified exactly, so it can be checked."""

from typing import Final

from kampfrunde.trauma.live.declared import NONE, WAITING, Declaration, Deed
from kampfrunde.trauma.live.fight import TraumaFight
from kampfrunde.trauma.live.fighter import Fighter
from kampfrunde.trauma.live.gear import Weapon
from kampfrunde.trauma.movement import reach
from kampfrunde.trauma.rules.hit_and_defence import Defence, bar_to_parry
from kampfrunde.trauma.tactics import abilities, balanced, targets

_LOADING: Final = Declaration(Deed.LOAD)


def reset_caches(fight: TraumaFight) -> None:
    fight.weakest_enemy_of = NONE
    fight.spatial_index = None
    if fight.any_clever:
        fight.expected_damage.clear()
        for fighter in fight.fighters:
            balanced.note_attack(fight, fighter)


def declare(fight: TraumaFight, fighter: Fighter) -> Declaration:
    if fighter.abilities:
        use = abilities.choose(fight, fighter)
        if use is not None:
            return Declaration(Deed.USE, use=use)
    if fighter.dropped != NONE:
        return Declaration(Deed.DRAW, fighter.dropped)
    target = targets.choose_target(fight, fighter)
    if fighter.is_clever and target is not None:
        declaration = balanced.instead_of_attacking(fight, fighter, target)
        if declaration is not None:
            return declaration
    weapon = fighter.weapon
    if weapon.can_be_loaded():
        return _LOADING
    if weapon.ammunition == 0:
        for other in fighter.weapons:
            if other.ammunition != 0:
                return Declaration(Deed.DRAW, other.number)
    if target is None or not weapon.is_ready() or not _may_come_in_reach(fight, fighter, target):
        return WAITING
    return Declaration(Deed.ATTACK, weapon.number, target.index)


def _may_come_in_reach(fight: TraumaFight, fighter: Fighter, target: Fighter) -> bool:
    board, move, bulk = fight.board, fighter.move, fighter.bulk_with(target)
    if board is None or reach.reaches(board, fighter.weapon, fighter.cell, target.cell, bulk):
        return True
    if not fight.moves_in_thirds() or move is None:
        return False
    closing = move.speed + target.speed
    gap = reach.gap(board, fighter, target) - fighter.weapon.reach
    return closing > 0 and gap <= closing + target.accelerate


def strikes_early(fight: TraumaFight, fighter: Fighter) -> bool:
    """On EE: both attacks, or phase 0 with only one, provided that the target is in reach then."""
    declaration = fighter.declaration
    if declaration is None or declaration.deed is not Deed.ATTACK:
        return True
    weapon, target = fighter.weapons[declaration.weapon], fight.fighters[declaration.target]
    return fighter.attacks_left == 1 and reach.is_within(fight, fighter, weapon, target)


def choose_defence(target: Fighter, against: Weapon) -> Defence:
    parries = bar_to_parry(target, against) is None and target.weapon.parry >= target.dodge
    return Defence.PARRY if parries else Defence.DODGE
