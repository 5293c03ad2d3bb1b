"""What a fighter does with a turn."""

from __future__ import annotations

from enum import StrEnum
from typing import final

from mypy_extensions import mypyc_attr

from kampfrunde.core.live.combatant import NEVER
from kampfrunde.ennya.live.fighter import Fighter
from kampfrunde.ennya.live.gear import Part, Weapon
from kampfrunde.ennya.model.sheets import TimedAction


class Deed(StrEnum):
    ATTACK = "attack"
    HOLD = "hold"
    WATCH = "watch"  # hold until an enemy shows, or the GM changes something
    DRAW = "draw"
    FLEE = "flee"
    YIELD = "yield"
    ACTION = "action"
    CARRY_ON = "carry_on"


@final
@mypyc_attr(acyclic=True)
class Order:
    def __init__(self, deed: Deed) -> None:
        self.deed = deed
        self.target: Fighter | None = None
        self.aim: Part | None = None
        self.weapon: Weapon | None = None
        self.until = NEVER
        self.action: TimedAction | None = None


def attack_on(target: Fighter, aim: Part | None = None) -> Order:
    order = Order(Deed.ATTACK)
    order.target = target
    order.aim = aim
    return order


def drawing(weapon: Weapon) -> Order:
    order = Order(Deed.DRAW)
    order.weapon = weapon
    return order


def holding(until: int) -> Order:
    order = Order(Deed.HOLD)
    order.until = until
    return order
