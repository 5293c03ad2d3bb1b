"""What a fighter does with a turn."""

from enum import StrEnum
from typing import final

from mypy_extensions import mypyc_attr

from kampfrunde.core.live.definitions import NEVER
from kampfrunde.core.live.holdings import Use
from kampfrunde.ennya.live.abilities import Action
from kampfrunde.ennya.live.fighter import Fighter
from kampfrunde.ennya.live.gear import Part, Weapon
from kampfrunde.ennya.live.walks import Walk


class OrderKind(StrEnum):
    ATTACK = "attack"
    HOLD = "hold"
    WATCH = "watch"  # hold until an enemy shows, or the GM changes something
    DRAW = "draw"
    FLEE = "flee"
    YIELD = "yield"
    ACTION = "action"
    USE = "use"
    WALK = "walk"  # to a cell
    STRIKE = "strike"  # an attack that the GM allows, out of reach or before its time
    CARRY_ON = "carry_on"  # pass up a turn that the GM has given, or one for abilities


@final
@mypyc_attr(acyclic=True)
class Order:
    def __init__(
        self,
        kind: OrderKind,
        *,
        target: Fighter | None = None,
        aim: Part | None = None,
        weapon: Weapon | None = None,
        until: int = NEVER,
        action: Action | None = None,
        use: Use | None = None,
        walk: Walk | None = None,
    ) -> None:
        self.kind = kind
        self.target = target
        self.aim = aim
        self.weapon = weapon
        self.until = until
        self.action = action
        self.use = use
        self.walk = walk
