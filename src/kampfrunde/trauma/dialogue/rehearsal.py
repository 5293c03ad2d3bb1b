"""T7: a player's declarations, asked ahead of their turn on a copy that holds what they know."""

from collections.abc import Callable, Iterator

from kampfrunde.core.base.records import updated
from kampfrunde.core.battlemap.reach_preview import InView
from kampfrunde.core.hosts.asking import AskingHost
from kampfrunde.core.live.host import Meaning
from kampfrunde.core.model.questions import Choice, Decision
from kampfrunde.trauma.dialogue.move_questions import ask_move
from kampfrunde.trauma.dialogue.questions import ask_declaration
from kampfrunde.trauma.live.declared import WAITING, Declaration, Deed, Move
from kampfrunde.trauma.live.fight import TraumaFight
from kampfrunde.trauma.model.sheets import TraumaSheet, TraumaSnapshot
from kampfrunde.trauma.movement.reach_preview import as_known


class _RehearsalHost(AskingHost):
    def __init__(self, fight: TraumaFight, choose: Callable[[Decision], Choice]) -> None:
        super().__init__(fight)
        self._choose = choose

    def decide(self, decision: Decision, interpret: Callable[[Choice], Meaning]) -> Meaning:
        return self.accept(decision, self._choose(decision), interpret)[1]


def has_yet_to_declare(sheet: TraumaSheet) -> bool:
    """By the sheet alone, since the stage would tell of an ambush."""
    is_done = sheet.this_round.declaration or sheet.this_round.opened
    return sheet.status == "fighting" and not (sheet.surprised or is_done)


def rehearse(
    snapshot: TraumaSnapshot, known: InView, fighter_id: str, choose: Callable[[Decision], Choice]
) -> Iterator[TraumaSnapshot]:
    """Once a move is chosen, it gives `snapshot` with that move declared. No tactics are run."""
    fight = TraumaFight(as_known(snapshot, known))
    fighter, board, host = fight.fighter(fighter_id), fight.board, _RehearsalHost(fight, choose)
    own = next(each for each in snapshot.fighters if each.id == fighter_id)
    if board is not None and fighter.move is None and not fighter.cannot_move:
        fighter.move = ask_move(fight, host, board, fighter, Move(0, [], fighter.heading))
        declared = updated(own.this_round, {"move": fighter.move.record(board.grid)})
        moving = updated(own, {"this_round": declared})
        sheets = tuple(moving if each is own else each for each in snapshot.fighters)
        yield updated(snapshot, {"fighters": sheets})
    if not fighter.cannot_act:
        fighter.last_declaration = _last_declaration(snapshot, own, fight)
        ask_declaration(fight, host, fighter, WAITING)


def _last_declaration(
    snapshot: TraumaSnapshot, own: TraumaSheet, copy: TraumaFight
) -> Declaration | None:
    """With its target's index in the copy. None if it names anyone who is not in that."""
    last = Declaration.restore(own.last_declaration)
    if last is None or last.deed is not Deed.ATTACK:
        return None if last and last.use and set(last.use.targets) - set(copy.by_id) else last
    target = copy.by_id.get(snapshot.fighters[last.target].id)
    return Declaration(last.deed, last.weapon, target.index, last.manner) if target else None
