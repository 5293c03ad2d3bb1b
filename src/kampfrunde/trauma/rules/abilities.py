"""X6: preparing an ability in TRAUMA, whom it reaches, and its check."""

from typing import cast

from kampfrunde.core.effects import abilities
from kampfrunde.core.geometry.board import Board
from kampfrunde.core.geometry.grid import bulk_of
from kampfrunde.core.live.combatant import Combatant
from kampfrunde.core.live.definitions import Ability
from kampfrunde.core.live.holdings import Use
from kampfrunde.core.live.host import Host
from kampfrunde.core.model.effect_events import AbilityResult
from kampfrunde.trauma.live import grades
from kampfrunde.trauma.live.abilities import OwnAbility
from kampfrunde.trauma.live.fight import TraumaFight
from kampfrunde.trauma.live.fighter import Fighter
from kampfrunde.trauma.model import events
from kampfrunde.trauma.rules import checks


def can_declare(fight: TraumaFight, own: OwnAbility) -> bool:
    return own.known.begun or abilities.can_begin(own.known, fight.round)


def begin_declared(fight: TraumaFight, host: Host) -> None:
    """Once the declarations stand. One that was begun in an earlier round is paid for."""
    for fighter in fight.fighters:
        own = fighter.declared_ability()
        if own is not None and fighter.active and not own.known.begun:
            abilities.begin(fight, host, fighter, own.known)
            own.known.begun = True


def prepare(fight: TraumaFight, host: Host, user: Fighter, own: OwnAbility) -> None:
    """As with loading (T11), a round spent on something else does not undo it."""
    own.known.prepared += 1
    if host.listening:
        prepared = events.Preparing(
            fighter=user.id,
            name=own.ability.name,
            rounds=own.known.prepared,
            needed=own.ability.rounds,
        )
        fight.tell(host, prepared)


def reaches(fight: TraumaFight, user: Combatant, ability: Ability, cell: int, size: int) -> bool:
    """`size` is that of the figure on the cell, or 1 for the cell itself."""
    board = fight.board
    if board is None or cell == user.cell:
        return True
    gap = board.grid.distance(user.cell, cell) - bulk_of(user.size, size)
    return gap <= ability.range and board.in_sight(user.cell, cell)


def range_test(fight: TraumaFight, user: Fighter, ability: Ability) -> abilities.InRange | None:
    return (
        None if fight.board is None else lambda it: reaches(fight, user, ability, it.cell, it.size)
    )


def likely_targets(fight: TraumaFight, user: Fighter, ability: Ability) -> list[Combatant]:
    return abilities.likely_targets(fight, user, ability, range_test(fight, user, ability))


def targets_now(fight: TraumaFight, user: Fighter, use: Use) -> list[Combatant]:
    """Those who are still there and in range. Around a cell, everyone within its sight."""
    ability, board = user.abilities[use.ability].ability, fight.board
    if use.cell is None or board is None:
        named = [fight.by_id[each] for each in use.targets]
        left = [each for each in named if not abilities.has_gone(ability, each)]
        return [each for each in left if reaches(fight, user, ability, each.cell, each.size)]
    centre = board.grid.cell(use.cell[0], use.cell[1])
    if not reaches_its_cell(fight, user, use):
        return []
    there = [
        each
        for each in fight.combatants
        if each.is_alive_here() and is_in_area(board, ability, centre, each.cell, each.size)
    ]
    # The dice are rolled for the first, and those for a hidden one are the GM's.
    return sorted(there, key=lambda each: each.hidden)


def reaches_its_cell(fight: TraumaFight, user: Fighter, use: Use) -> bool:
    if use.cell is None or fight.board is None:
        return False
    centre = fight.board.grid.cell(use.cell[0], use.cell[1])
    return centre >= 0 and reaches(fight, user, user.abilities[use.ability].ability, centre, 1)


def is_in_area(board: Board, ability: Ability, centre: int, cell: int, size: int) -> bool:
    gap = board.grid.distance(centre, cell) - bulk_of(size, 1)
    return gap <= ability.radius and board.in_sight(centre, cell)


def take_effect(
    fight: TraumaFight,
    host: Host,
    user: Fighter,
    own: OwnAbility,
    targets: list[Combatant],
    *,
    on_a_cell: bool = False,
) -> None:
    """An empty area is checked for too, or a check would tell of someone hidden in it."""
    abilities.announce(fight, host, user, own.known)
    abilities.finish(fight, own.known)
    if targets or on_a_cell:
        abilities.apply(fight, host, user, own.ability, check(fight, host, user, own, targets))
    else:
        abilities.lose(fight, host, user, own.known, "no_target")


def check(
    fight: TraumaFight, host: Host, user: Fighter, own: OwnAbility, targets: list[Combatant]
) -> list[Combatant]:
    """Those for whom it works."""
    grade = own_grade(fight, host, user, own)
    affected: list[Combatant] = []
    for each in targets:
        target = cast(Fighter, each)
        works = works_on(fight, host, own, target, grade)
        if works:
            affected.append(target)
        if host.listening and not (works and own.ability.at_self):
            result = AbilityResult(
                fighter=user.id, target=target.id, outcome="works" if works else "fails"
            )
            fight.tell(host, result)
    return affected


def own_grade(fight: TraumaFight, host: Host, user: Fighter, own: OwnAbility) -> int:
    if own.skill is None:
        return grades.SUCCESS
    return checks.check(fight, host, user, "ability", own.skill, scope="attack")


def works_on(fight: TraumaFight, host: Host, own: OwnAbility, target: Fighter, grade: int) -> bool:
    """A target resists by reaching the grade of the check."""
    if grades.succeeds(grade) and own.against and target.can_resist():
        value = target.rating(own.against)
        return checks.check(fight, host, target, "resist", value, scope="defence") < grade
    return grades.succeeds(grade)
