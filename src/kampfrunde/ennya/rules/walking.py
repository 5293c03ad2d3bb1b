"""S3: walking, which runs beside the weapon's timer."""

from collections.abc import Callable
from typing import Final

from kampfrunde.core.geometry.board import Board
from kampfrunde.core.geometry.grid import NOWHERE
from kampfrunde.core.live.free_ways import Figures, Goal, Way
from kampfrunde.core.live.host import Host
from kampfrunde.ennya.live.fight import EnnyaFight
from kampfrunde.ennya.live.fighter import Fighter
from kampfrunde.ennya.live.walks import Walk
from kampfrunde.ennya.model import events
from kampfrunde.ennya.rules import reach

# Whether a figure stops on the dangerous cell that it has just entered.
DangerRuling = Callable[[EnnyaFight, Host, Fighter, tuple[int, int]], bool]

_METRES_NOTICED: Final = 2  # Someone who waits for room looks again if a figure so near moves.


def pace(fight: EnnyaFight, fighter: Fighter) -> int:
    """Someone who cannot stand has none."""
    return 0 if fighter.cannot_move or fighter.is_on_ground(fight.round) else fighter.pace


def set_out(fight: EnnyaFight, host: Host, walker: Fighter, walk: Walk) -> None:
    before, walker.walk = walker.walk, walk
    is_new = before is None or (before.target, before.to) != (walk.target, walk.to)
    if host.listening and is_new and not walk.in_reach:
        fight.tell(host, events.SetOut(fighter=walker.id, target=walk.target, to=walk.to))


def give_turn_if_alone(fight: EnnyaFight, fighter: Fighter) -> None:
    """With no enemy in reach, they can walk while the weapon gets ready."""
    if fighter.active and fighter.pace and not reach.enemies_in_reach(fight, fighter):
        fighter.extra_turn_in = min(fighter.extra_turn_in, fight.round + 1)


def anyone_walks(fight: EnnyaFight) -> bool:
    for fighter in fight.fighters:
        if fighter.walk is not None:
            return True
    return False


def move_everyone(fight: EnnyaFight, host: Host, stops_in_danger: DangerRuling) -> None:
    """In the order of the file. Whoever found no room tries again once the others have moved."""
    board = fight.ground
    assert board is not None
    figures = Figures(board, fight.combatants)
    waiting = [each for each in fight.fighters if _goes_on(fight, host, each)]
    walkers = list(waiting)
    for _ in range(2):
        before = len(waiting)
        waiting = [it for it in waiting if not _advance(fight, host, figures, it, stops_in_danger)]
        if len(waiting) == before:
            break
    for walker in walkers:
        _look_around(fight, host, walker, walker in waiting)
    moved = [each for each in walkers if each.walked_in == fight.round]
    if moved:
        fight.stirred_in = fight.round
        _end_holds(fight, board, moved)


def _goes_on(fight: EnnyaFight, host: Host, walker: Fighter) -> bool:
    walk = walker.walk
    if walk is None:
        return False
    if not walker.active or walker.cannot_act:
        walker.walk = None
    elif walk.target is not None and is_gone(walker, fight.fighter(walk.target)):
        _stop(fight, host, walker, "target_gone")
    return walker.walk is not None


def is_gone(walker: Fighter, target: Fighter) -> bool:
    """Someone who is down is attacked only from where one stands."""
    return not target.active or (target.hidden and target.side != walker.side)


def way_of(fight: EnnyaFight, figures: Figures, walker: Fighter, metres: int) -> Way | None:
    walk = walker.walk
    assert walk is not None
    if walk.target is not None:
        target = fight.fighter(walk.target)
        return figures.way_for(walker, [Goal(target.cell, reach.metres(walker, target))], metres)
    cell = NOWHERE if walk.to is None else figures.board.grid.cell(walk.to[0], walk.to[1])
    return None if cell == NOWHERE else figures.way_for(walker, [Goal(cell, 0)], metres)


def steps_in_a_round(figures: Figures, walker: Fighter, way: Way, metres: int) -> int:
    """How far along its way a figure gets, as far as its side knows."""
    board, cell = figures.board, walker.cell
    steps = diagonals = 0
    for number in range(len(way.headings)):
        heading = way.headings[number]
        metres -= board.grid.step_metres(heading, diagonals)
        diagonals += 1 if board.grid.is_diagonal(heading) else 0
        cell = board.step(cell, heading)
        if metres < 0 or figures.bars(walker, cell):
            break
        if figures.has_room(walker, cell):
            steps = number + 1
    return steps


def _advance(
    fight: EnnyaFight, host: Host, figures: Figures, walker: Fighter, stops_in_danger: DangerRuling
) -> bool:
    """False if there is a way to go, but no step of it could be taken."""
    walk, board = walker.walk, figures.board
    assert walk is not None
    if walk.target is not None:
        target = fight.fighter(walk.target)
        if board.reaches(walker.cell, target.cell, reach.metres(walker, target)):
            return True
    metres = pace(fight, walker)
    if walker.paused_until > fight.round or (metres == 0 and walker.prone_until >= fight.round):
        return True  # The order stands until they are up again.
    way = way_of(fight, figures, walker, metres) if metres else None
    steps = 0 if way is None else steps_in_a_round(figures, walker, way, metres)
    if way is None or steps == 0:
        return way is not None and not way.headings
    _take_steps(fight, host, figures, walker, way.headings[:steps], stops_in_danger)
    return True


def _take_steps(
    fight: EnnyaFight,
    host: Host,
    figures: Figures,
    walker: Fighter,
    headings: list[int],
    stops_in_danger: DangerRuling,
) -> None:
    board, cell, trail = figures.board, walker.cell, [walker.cell]
    for heading in headings:
        cell = board.step(cell, heading)
        hidden = figures.hidden_in_the_way(walker, cell)
        # S4: only a figure's middle bars the way, but no move ends inside its body.
        if hidden is not None and (hidden.cell == cell or len(trail) == len(headings)):
            fight.reveal(host, walker)
            fight.reveal(host, hidden)
            _stop(fight, host, walker, "blocked")
            return
        trail.append(cell)
        if hidden is None and figures.has_room(walker, cell):
            figures.move(walker, cell)
            walker.heading, walker.walked_in, walker.trail = heading, fight.round, list(trail)
        if board.danger[cell] and stops_in_danger(fight, host, walker, board.grid.position(cell)):
            _stop(fight, host, walker, "danger")
            return


def _look_around(fight: EnnyaFight, host: Host, walker: Fighter, is_stuck: bool) -> None:
    walk, board = walker.walk, fight.ground
    if walk is None or board is None:
        return
    if walk.target is not None and reach.reaches(fight, walker, fight.fighter(walk.target)):
        if not walk.in_reach:
            walker.walk = Walk(walk.target, walk.aim, None, True)
            _tell(fight, host, walker, "arrived")
    elif walk.to == board.grid.position(walker.cell):
        _stop(fight, host, walker, "arrived")
    elif is_stuck:
        _stop(fight, host, walker, "blocked")
    elif walk.in_reach:
        walker.walk = Walk(walk.target, walk.aim, None, False)


def _stop(fight: EnnyaFight, host: Host, walker: Fighter, outcome: events.WalkEnd) -> None:
    """The fighter is asked again in this round."""
    walker.walk = None
    walker.extra_turn_in = fight.round
    _tell(fight, host, walker, outcome)


def _tell(fight: EnnyaFight, host: Host, walker: Fighter, outcome: events.WalkEnd) -> None:
    if host.listening and fight.ground is not None:
        at = fight.ground.grid.position(walker.cell)
        fight.tell(host, events.Walked(fighter=walker.id, to=at, outcome=outcome))


def _end_holds(fight: EnnyaFight, board: Board, moved: list[Fighter]) -> None:
    """For whom an enemy has walked into striking distance, or who waits for room near a walker."""
    for fighter in fight.fighters:
        for walker in moved if fighter.active and fighter.holding_until else ():
            comes = fighter.sees_as_enemy(walker) and (
                fighter.watching or not fighter.weapon.missile
            )
            metres = _METRES_NOTICED + fighter.bulk_with(walker)
            if (comes and reach.reaches(fight, fighter, walker)) or (
                fighter.watching and board.grid.is_within(fighter.cell, walker.trail[0], metres)
            ):
                fighter.stop_holding()
