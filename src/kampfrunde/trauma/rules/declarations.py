"""T7 and T8: who declares when."""

from __future__ import annotations

from typing import TYPE_CHECKING

from kampfrunde.core.live.host import Host
from kampfrunde.trauma.dialogue import move_questions, questions
from kampfrunde.trauma.live.declared import NONE
from kampfrunde.trauma.live.fighter import Fighter
from kampfrunde.trauma.live.stages import Stage
from kampfrunde.trauma.model import events
from kampfrunde.trauma.movement import paths
from kampfrunde.trauma.rules import event_builders
from kampfrunde.trauma.tactics import balanced, fixed, steering

if TYPE_CHECKING:
    from kampfrunde.trauma.live.fight import TraumaFight


def default_order(fighters: list[Fighter]) -> list[Fighter]:
    """T7: the GM's characters, then the players from the least overview to the most."""
    players = sorted([each for each in fighters if each.player], key=lambda each: each.overview)
    return [each for each in fighters if not each.player] + players


def begin(fight: TraumaFight, host: Host) -> None:
    if host.listening:
        seconds = (fight.round - 1) * fight.round_seconds
        fight.tell(host, events.RoundBegan(seconds=round(seconds, 2)))
    separately = fight.declares_separately and fight.board is not None
    _line_up(fight, Stage.DECLARE_MOVES if separately else Stage.DECLARE)


def _line_up(fight: TraumaFight, stage: Stage) -> None:
    fight.enter(stage)
    recall(fight)
    for fighter in fight.declaration_order:
        undeclared = fighter.declaration is None if stage is Stage.DECLARE else fighter.move is None
        if undeclared and fighter.declares():
            if fighter is fight.called:
                fight.queue.insert(0, fighter)
            else:
                fight.queue.append(fighter)


def recall(fight: TraumaFight) -> None:
    """Bring what tactics remember up to date."""
    fight.weakest_enemy_of = NONE
    fight.crowd = None
    if fight.anyone_weighs:
        fight.claims.clear()
        for fighter in fight.fighters:
            balanced.note_claim(fight, fighter)


def line_up_again(fight: TraumaFight) -> None:
    """After the GM has changed an overview, added a fighter or called on someone."""
    if fight.stage is Stage.DECLARE or fight.stage is Stage.DECLARE_MOVES:
        _line_up(fight, fight.stage)


def declare_next(fight: TraumaFight, host: Host) -> None:
    if fight.turn == len(fight.queue):
        if fight.stage is Stage.DECLARE_MOVES:
            _line_up(fight, Stage.DECLARE)
        else:
            _keep_going(fight)
            fight.enter(Stage.INITIATIVE)
        return
    by_tactics = host.asking and not host.asks_for_actions(fight.queue[fight.turn])
    _declare(fight, host, fight.queue[fight.turn])
    # Nobody comes back to the middle of a crowd's declarations, so they are one step.
    while (
        by_tactics
        and fight.turn < len(fight.queue)
        and not host.asks_for_actions(fight.queue[fight.turn])
    ):
        _declare(fight, host, fight.queue[fight.turn])


def _declare(fight: TraumaFight, host: Host, fighter: Fighter) -> None:
    fight.turn += 1
    fight.called = None
    if fight.board is not None and fighter.move is None:
        _declare_move(fight, host, fighter)
    if fight.stage is Stage.DECLARE:
        declaration = fixed.declare(fight, fighter)
        if host.asking and host.asks_for_actions(fighter):
            declaration = questions.ask_declaration(fight, host, fighter, declaration)
        fighter.declaration = declaration
        if fight.anyone_weighs:
            balanced.note_claim(fight, fighter)
        if host.listening:
            fight.tell(host, event_builders.declared(fight, fighter, declaration))


def _declare_move(fight: TraumaFight, host: Host, fighter: Fighter) -> None:
    board = fight.board
    assert board is not None
    move = steering.choose_move(fight, board, fighter)
    if host.asking and host.asks_for_actions(fighter):
        move = move_questions.ask_move(fight, host, board, fighter, move)
    fighter.move = move
    if fight.crowd is not None:
        fight.crowd.note_lane(fighter)
    if host.listening and (move.speed or fighter.speed or move.facing != fighter.heading):
        fight.tell(host, event_builders.move_declared(board, fighter, move))


def _keep_going(fight: TraumaFight) -> None:
    """T4: whoever declares nothing keeps their speed and heading."""
    board = fight.board
    if board is not None:
        for fighter in fight.fighters:
            if fighter.active and fighter.move is None:
                fighter.move = paths.straight_on(board.grid, fighter.heading, fighter.speed)
