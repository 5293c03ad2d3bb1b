"""What a TRAUMA GM can do at any moment, beyond the overrides of every system."""

from typing import get_args

from kampfrunde.core import offers
from kampfrunde.core.errors import IllegalAnswer
from kampfrunde.core.events import ValueSet
from kampfrunde.core.questions import Option, pick
from kampfrunde.core.system import Command, Occasion
from kampfrunde.trauma.fight import Fight
from kampfrunde.trauma.sheets import MovementWord
from kampfrunde.trauma.stages import Stage


def commands(fight: Fight) -> list[Command]:
    standing = pick("fighter", offers.named(each for each in fight.fighters if each.active))
    mode = pick("mode", offers.words("movement", get_args(MovementWord)))
    return [
        Command(Option(verb="call", fields=(standing,)), _call),
        Command(Option(verb="movement", fields=(mode,)), _change_movement),
    ]


def _call(fight: Fight, occasion: Occasion) -> None:
    """T7: take this fighter's declaration next."""
    fighter = fight.fighter(occasion.details["fighter"])
    declaring = fight.stage in (Stage.DECLARE, Stage.DECLARE_MOVES)
    if not declaring or fighter not in fight.queue[fight.turn :]:
        raise IllegalAnswer("error.nothing_to_declare", name=fighter.name)
    fight.called = fighter


def _change_movement(fight: Fight, occasion: Occasion) -> None:
    """T13: for this round only."""
    before = "thirds" if fight.moves_in_thirds() else "end"
    fight.movement_now = occasion.details["mode"]
    changed = ValueSet(rule="T13", key="movement", before=before, after=fight.movement_now)
    fight.tell(occasion.host, changed)
