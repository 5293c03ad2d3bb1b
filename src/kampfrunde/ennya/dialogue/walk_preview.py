"""S3: where the walkers will go, and when an attack would come.

The rules play the movement ahead on a copy of the fight that holds only what the viewer knows.
"""

from collections.abc import Collection

from kampfrunde.core.battlemap.reach_preview import InView, Outlook, Plan
from kampfrunde.core.live.host import Host
from kampfrunde.ennya.live.fight import EnnyaFight
from kampfrunde.ennya.live.fighter import Fighter
from kampfrunde.ennya.live.walks import Walk
from kampfrunde.ennya.model.sheets import EnnyaSnapshot
from kampfrunde.ennya.rules import reach, walking

_MOST_ROUNDS = 40
_MOST_MOVES = 400  # Each takes a search, so a crowd is followed for fewer rounds.


def plans(snapshot: EnnyaSnapshot, known: InView) -> dict[str, Plan]:
    if not any(sheet.walk for sheet in snapshot.fighters):
        return {}
    return _played_ahead(_as_known(snapshot, known), _MOST_MOVES)


def outlooks(
    snapshot: EnnyaSnapshot, known: InView, attacker_id: str, targets: Collection[str]
) -> dict[str, Outlook]:
    """Of the others, only the target is taken to walk on."""
    start, fight, found = _as_known(snapshot, known), _as_known(snapshot, known), {}
    attacker = fight.fighter(attacker_id)
    for target in map(fight.fighter, targets):
        fight.rewind(start)
        for each in fight.fighters:
            each.walk = each.walk if each is target else None
        attacker.walk = Walk(target.id, None, None, reach.reaches(fight, attacker, target))
        weapon, plan = attacker.weapon, None
        if not reach.can_attack_now(fight, attacker, target):
            plan = _played_ahead(fight, _MOST_MOVES // len(targets)).get(attacker_id)
        cover = start.fighter(target.id).shelter() if weapon.missile else 0
        metres = None if weapon.missile and weapon.record().range is None else weapon.reach
        found[target.id] = Outlook(metres, weapon.missile, {}, [], plan, cover)
    return found


def _as_known(snapshot: EnnyaSnapshot, known: InView) -> EnnyaFight:
    """Without the unseen fighters. That shifts the indexes, so whatever holds one is dropped."""
    seen = set(known.seen)
    sheets = tuple(each for each in snapshot.fighters if each.id in seen)
    fight = EnnyaFight(snapshot.model_copy(update={"fighters": sheets, "queue": (), "pending": ()}))
    for each in fight.fighters:
        target = each.walk and each.walk.target
        if each.id not in known.plans or not each.active or (target and target not in seen):
            each.walk = None
    return fight


def _played_ahead(fight: EnnyaFight, most_moves: int) -> dict[str, Plan]:
    """A walker is followed until they attack or are asked again."""
    board, host = fight.ground, Host(asking=False, listening=False, attended=False)
    assert board is not None
    orders = {each: each.walk for each in fight.fighters if each.walk is not None}
    cells: dict[Fighter, list[tuple[int, int]]] = {each: [] for each in orders}
    ends: dict[Fighter, tuple[int, bool]] = {}
    first = fight.round - fight.walks_next
    for number in range(first, first + _MOST_ROUNDS + 1):
        fight.round = number
        under_way = [each for each in orders if each not in ends]
        if fight.round > first:
            if not under_way or most_moves <= 0:
                break
            most_moves -= len(under_way)
            walking.move_everyone(fight, host, lambda *_: False)
        elif fight.walks_next:
            continue
        for walker in under_way:
            order = orders[walker]
            if walker.walked_in == fight.round > first:
                cells[walker] += map(board.grid.position, walker.trail[1:])
            if walker.walk is None:
                ends[walker] = fight.round, order.to != board.grid.position(walker.cell)
            elif order.target and reach.can_attack_now(fight, walker, fight.fighter(order.target)):
                ends[walker], walker.walk = (fight.round, False), None
    steps = {each: [(*cell, each.walked_in) for cell in cells[each]] for each in orders}
    return {
        each.id: Plan(steps[each], order.target, *ends.get(each, (None, False)))
        for each, order in orders.items()
    }
