"""Makes events of the live fight, whose cells, headings, grades and fighters are numbers."""

from typing import TYPE_CHECKING, cast

from kampfrunde.core.dice.notation import Dice
from kampfrunde.core.geometry.board import Board
from kampfrunde.trauma.live import grades
from kampfrunde.trauma.live.declared import NONE, Declaration, Move
from kampfrunde.trauma.live.fighter import Fighter
from kampfrunde.trauma.live.gear import Weapon
from kampfrunde.trauma.model import events
from kampfrunde.trauma.model.sheets import PHASES
from kampfrunde.trauma.movement import paths

if TYPE_CHECKING:
    from kampfrunde.trauma.live.fight import TraumaFight


def ambush_laid(search_grade: int, sight_grade: int) -> events.AmbushLaid:
    return events.AmbushLaid(
        search_grade=grades.NAMES[search_grade], sight_grade=grades.NAMES[sight_grade]
    )


def ambush_sprung(victims: list[Fighter]) -> events.AmbushSprung:
    spotters = tuple(each.id for each in victims if each.spotter)
    surprised = tuple(each.id for each in victims if each.surprised)
    outcome: events.Spotted = "unnoticed" if not spotters else "some" if surprised else "all"
    return events.AmbushSprung(outcome=outcome, spotters=spotters, surprised=surprised)


def move_declared(board: Board, fighter: Fighter, move: Move) -> events.MoveDeclared:
    headings, cells = board.grid.headings, paths.cells_along(board, fighter.cell, move.path)
    return events.MoveDeclared(
        fighter=fighter.id,
        secret=not fighter.player,
        speed=move.speed,
        path=tuple(headings[step] for step in move.path),
        to=board.grid.position(cells[-1] if cells else fighter.cell),
        obstructed=len(cells) < len(move.path),
        heading=headings[move.facing],
    )


def declared(fight: "TraumaFight", fighter: Fighter, declaration: Declaration) -> events.Declared:
    return events.Declared(
        fighter=fighter.id,
        target=None if declaration.target == NONE else fight.fighters[declaration.target].id,
        secret=not fighter.player,
        deed=declaration.deed.value,
        weapon=None if declaration.weapon == NONE else fighter.weapons[declaration.weapon].name,
        manner=declaration.manner or None,
        modifier=declaration.modifier,
    )


def attack_order(rolled: list[Fighter]) -> events.AttackOrder:
    return events.AttackOrder(
        phases=tuple(tuple(each.id for each in rolled if each.acts_in(phase)) for phase in PHASES),
        left_out=tuple(each.id for each in rolled if not each.phases),
    )


def strike(
    attacker: Fighter, weapon: Weapon, target: Fighter, declaration: Declaration, situation: int
) -> events.Strike:
    return events.Strike(
        fighter=attacker.id,
        target=target.id,
        weapon=weapon.name,
        manner=declaration.manner or None,
        position_modifier=situation,
    )


def damage(
    roller: Fighter, target: Fighter, dice: Dice, faces: int, bonus: int, doubled: bool, rest: int
) -> events.Damage:
    return events.Damage(
        fighter=target.id,
        rolled_by=roller.id,
        dice=dice.faces_notation() or None,
        faces=faces,
        bonus=bonus,
        doubled=doubled,
        armour=target.armour,
        damage=rest,
    )


def life_changed(fighter: Fighter, penalty: int, rule: str) -> events.LifeChanged:
    return events.LifeChanged(
        fighter=fighter.id,
        rule=rule,
        life=fighter.life,
        max_life=fighter.max_life,
        penalty=penalty if fighter.life > 0 else 0,
    )


def loading(fighter: Fighter) -> events.Loading:
    weapon = fighter.weapon
    return events.Loading(
        fighter=fighter.id,
        weapon=weapon.name,
        loaded=weapon.loaded,
        rounds=weapon.load if weapon.loaded else weapon.rounds_loading,
        needed=weapon.load,
    )


def moved(board: Board, fighter: Fighter, stopped_by: str) -> events.Moved:
    return events.Moved(
        fighter=fighter.id,
        to=board.grid.position(fighter.cell),
        heading=board.grid.headings[fighter.heading],
        speed=fighter.speed,
        stopped_by=cast(events.Obstruction, stopped_by) or None,
    )
