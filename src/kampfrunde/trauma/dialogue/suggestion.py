"""Corrects the suggested deed for reach, since habit and tactics ignore the path just chosen."""

from kampfrunde.core.battlemap.reach_preview import InView
from kampfrunde.core.geometry.board import Board
from kampfrunde.core.model.questions import Choice, choice
from kampfrunde.trauma.live.fight import TraumaFight
from kampfrunde.trauma.live.fighter import Fighter
from kampfrunde.trauma.live.gear import Weapon
from kampfrunde.trauma.movement import paths, reach
from kampfrunde.trauma.movement.reach_preview import as_known, dry_run


def within_reach(
    fight: TraumaFight, fighter: Fighter, likely: Choice, by_tactics: Choice
) -> Choice:
    """`likely`, unless it wastes the round while an enemy can be reached."""
    board, weapon = fight.board, fighter.weapon
    if board is None:
        return likely
    in_thirds = fight.moves_in_thirds()
    under_way = in_thirds and bool(fighter.move and fighter.move.path)
    if likely.verb == "attack":
        weapon = fighter.weapons[int(likely.details["weapon"]) - 1]
        target = fight.fighter(likely.details["target"])
        stay_put = not in_thirds or not (under_way or target.speed)
        if stay_put and reach.is_within(fight, fighter, weapon, target):
            return likely
    elif likely.verb != "wait" or weapon.missile or not under_way:
        return likely
    reached = _enemies_reached(fight, board, fighter, weapon)
    if not reached:
        # With movement in thirds, the target may yet come closer than anyone expects.
        return likely if in_thirds else by_tactics
    wanted = likely.details.get("target"), by_tactics.details.get("target"), reached[0]
    best = next(each for each in wanted if each in reached)
    return choice("attack", **likely.details | {"target": best})


def _enemies_reached(
    fight: TraumaFight, board: Board, fighter: Fighter, weapon: Weapon
) -> list[str]:
    """Going by what the fighter's side knows. Whoever is in reach in the most phases is first."""
    radius = weapon.reach + (fighter.move.speed if fighter.move else 0)
    near = [
        each
        for each in fight.fighters
        if (each.side == fighter.side or not each.hidden)
        and board.grid.distance(fighter.cell, each.cell) <= radius + paths.fastest(each)
    ]
    enemies = [each.id for each in near if fighter.sees_as_enemy(each)]
    if not enemies:
        return []
    known = InView(
        [each.id for each in near], {each.id for each in near if each.side == fighter.side}
    )
    copy = TraumaFight(as_known(fight.snapshot(), known))
    attacker = copy.fighter(fighter.id)
    attacker.weapon = attacker.weapons[weapon.number]
    phases = {
        enemy: len(outlook.phases_in_reach())
        for enemy, outlook in dry_run(copy, fighter.id, enemies).items()
    }
    return sorted((each for each in enemies if phases[each]), key=lambda each: -phases[each])
