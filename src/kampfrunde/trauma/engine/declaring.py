"""T7, T8 and T12: taking each fighter's declaration of a move and a deed."""

from kampfrunde.core.live import foes
from kampfrunde.core.live.host import Host
from kampfrunde.trauma.dialogue import move_questions, questions
from kampfrunde.trauma.live.declared import NONE, WAITING, Move
from kampfrunde.trauma.live.fight import Stage, TraumaFight
from kampfrunde.trauma.live.fighter import Fighter
from kampfrunde.trauma.model import events
from kampfrunde.trauma.movement import paths, simultaneous
from kampfrunde.trauma.tactics import balanced, choices, steering


def begin(fight: TraumaFight, host: Host) -> None:
    if host.listening:
        seconds = (fight.round - 1) * fight.round_seconds
        fight.tell(host, events.RoundBegan(seconds=round(seconds, 2)))
    separately = fight.declares_separately and fight.board is not None
    begin_stage(fight, Stage.DECLARE_MOVES if separately else Stage.DECLARE)


def begin_stage(fight: TraumaFight, stage: Stage) -> None:
    _queue_up(fight, stage)
    choices.reset_caches(fight)


def declare_next(fight: TraumaFight, host: Host) -> None:
    if fight.turn == len(fight.queue):
        if fight.stage is Stage.DECLARE_MOVES:
            begin_stage(fight, Stage.DECLARE)
        else:
            simultaneous.keep_going(fight)
            fight.enter(Stage.INITIATIVE)
        return
    by_tactics = host.asking and not host.asks_for_actions(fight.queue[fight.turn])
    _declare(fight, host, fight.queue[fight.turn])
    # Declarations by tactics ask nobody, so a run of them is one step of the history.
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
    if fight.stage is Stage.DECLARE and fighter.cannot_act:
        fighter.declaration = WAITING
    elif fight.stage is Stage.DECLARE:
        declaration = choices.declare(fight, fighter)
        if host.asking:
            declaration = questions.ask_declaration(fight, host, fighter, declaration)
        fighter.declaration = declaration
        if fight.remembers_foes and declaration.target != NONE:
            foes.take_on(fight, fighter, fight.fighters[declaration.target])
        if fight.any_clever:
            balanced.note_attack(fight, fighter)
        if host.listening:
            weapon, target, own = declaration.weapon, declaration.target, fighter.declared_ability()
            held = None if weapon == NONE else fighter.weapons[weapon].name
            declared = events.Declared(
                fighter=fighter.id,
                target=None if target == NONE else fight.fighters[target].id,
                secret=not fighter.player,
                deed=declaration.deed.value,
                weapon=held if own is None else own.ability.name,
                manner=declaration.manner or None,
                modifier=declaration.modifier,
            )
            fight.tell(host, declared)


def _declare_move(fight: TraumaFight, host: Host, fighter: Fighter) -> None:
    board = fight.board
    assert board is not None
    if fighter.cannot_move:
        fighter.move = Move(0, [], fighter.heading)
        return
    move = steering.choose_move(fight, board, fighter)
    if host.asking:
        move = move_questions.ask_move(fight, host, board, fighter, move)
    fighter.move = move
    if fight.spatial_index is not None:
        fight.spatial_index.note_cells_ahead(fighter)
    if host.listening and (move.speed or fighter.speed or move.facing != fighter.heading):
        headings, cells = board.grid.headings, paths.cells_along(board, fighter.cell, move.path)
        declared = events.MoveDeclared(
            fighter=fighter.id,
            secret=not fighter.player,
            speed=move.speed,
            path=tuple([headings[step] for step in move.path]),
            to=board.grid.position(cells[-1] if cells else fighter.cell),
            concealed=fight.leads_into_fog(fighter.cell, move.path),
            obstructed=len(cells) < len(move.path),
            heading=headings[move.facing],
        )
        fight.tell(host, declared)


def default_order(fighters: list[Fighter]) -> list[Fighter]:
    """T7: the GM's characters, then the players from the least overview to the most."""
    players = sorted([each for each in fighters if each.player], key=lambda each: each.overview)
    return [each for each in fighters if not each.player] + players


def _queue_up(fight: TraumaFight, stage: Stage) -> None:
    """Enter a stage of declaring. Whoever the GM has called on goes first."""
    fight.enter(stage)
    for fighter in fight.declaration_order:
        undeclared = fighter.declaration is None if stage is Stage.DECLARE else fighter.move is None
        if undeclared and fighter.declares():
            if fighter is fight.called:
                fight.queue.insert(0, fighter)
            else:
                fight.queue.append(fighter)
