"""S2 and S3: what a turn offers where distances count, and the ruling on a dangerous spot."""

from kampfrunde.core.base.errors import IllegalAnswer
from kampfrunde.core.base.records import Message, message, updated
from kampfrunde.core.geometry.board import Board
from kampfrunde.core.geometry.grid import NOWHERE
from kampfrunde.core.live import question_builders, rulings
from kampfrunde.core.live.host import Host
from kampfrunde.core.live.occasion import Occasion
from kampfrunde.core.model.questions import Candidate, Choice, Field, Option
from kampfrunde.ennya.live.fight import EnnyaFight
from kampfrunde.ennya.live.fighter import Fighter
from kampfrunde.ennya.live.walks import Walk
from kampfrunde.ennya.rules import effects, reach, walking

_DAMAGE = Option(
    verb="damage",
    fields=(
        Field(name="amount", kind="dice", required=True),
        Field(name="armour", kind="flag", default=True),
    ),
)


def with_reach(fight: EnnyaFight, board: Board, fighter: Fighter, target: Candidate) -> Candidate:
    """One who is out of reach is walked up to, so it is forbidden only to those who cannot walk."""
    other = fight.fighter(target.value)
    if target.forbidden or reach.reaches(fight, fighter, other):
        return target
    metres = board.grid.gap(fighter.cell, fighter.size, other.cell, other.size)
    note = message("note.out_of_reach", metres=metres)
    too_far = (
        None if walking.pace(fight, fighter) else message("reason.out_of_reach", name=other.name)
    )
    return updated(target, {"note": note, "forbidden": too_far})


def options(
    fight: EnnyaFight, fighter: Fighter, attack: Option, not_ready: Message | None
) -> list[Option]:
    """`strike` is the attack from where the fighter stands, for the GM to allow."""
    stuck = (
        None if walking.pace(fight, fighter) else message("reason.cannot_move", name=fighter.name)
    )
    walk = Option(
        verb="walk",
        fields=(Field(name="to", kind="cell", required=True),),
        forbidden=stuck,
        allowable=False,
    )
    target, *others = attack.fields
    far = [
        each
        for each in target.candidates
        if each.note and fighter.sees_as_enemy(fight.by_id[each.value])
    ]
    shot = message("reason.has_walked") if reach.has_walked_instead(fight, fighter) else None
    why = not_ready or shot or (message("reason.out_of_reach", name=far[0].label) if far else None)
    if why is None or not fighter.armed:
        return [walk]
    anyone = updated(target, {"candidates": tuple(question_builders.targets(fight, fighter))})
    return [walk, Option(verb="strike", fields=(anyone, *others), forbidden=why)]


def walk_to(board: Board, given: Choice) -> Walk:
    column, row = map(int, given.details["to"].split(","))
    if board.grid.cell(column, row) == NOWHERE:
        raise IllegalAnswer("error.cell_off_the_map", position=(column, row))
    return Walk(None, None, (column, row), False)


def rule_on_danger(
    fight: EnnyaFight, host: Host, walker: Fighter, position: tuple[int, int]
) -> bool:
    """Whether the figure stops."""
    ruling = rulings.ask_about_danger(fight, host, walker, position, "S3", [_DAMAGE])
    if ruling.verb == "damage":
        effect = effects.ruled("damage", ruling.details["amount"], None, ruling.details["armour"])
        fight.apply_effect(host, effect, Occasion(walker, walker, None, "S3"))
    return ruling.verb != "pass"
