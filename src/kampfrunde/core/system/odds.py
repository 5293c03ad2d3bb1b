"""The exact odds of one attack, and what a system provides to work them out."""

from collections import defaultdict
from collections.abc import Hashable, Iterable
from fractions import Fraction
from typing import Any, Protocol, TypeVar

from kampfrunde.core.base.records import Label, Message, Record

Key = TypeVar("Key", bound=Hashable)
Chances = dict[str, Fraction]
DEFENDING_PIECE = "defence"  # the key of `Odds.wear` for what the defender parries or blocks with


class Odds(Record):
    """Every chance is per attack made, and without the results of W100 tables.

    `damage` is after armour, and its 0 includes the misses. `parts` is where the attack lands,
    `disable` which part it brings to 0, and `wear` what loses a point of durability.
    """

    defence: str
    aim: str | None = None
    hit: Fraction
    critical: Fraction
    fumble: Fraction
    damage: dict[int, Fraction]
    mean_damage: Fraction
    knock_out: Fraction
    parts: Chances = {}
    disable: Chances = {}
    wear: Chances = {}


class AttackStudy(Protocol):
    """One fighter's attack on another with the weapon in hand, taken to be ready and in reach."""

    weapon: Label
    defences: dict[str, Message | None]  # each with the reason against it, if there is one
    usual_defence: str  # what the defender's tactics choose
    aims: dict[str, Label]
    remarks: list[Message]
    unused_house_rules: tuple[str, ...]  # by their keys: a fight rests on them, the odds do not

    def odds(self, defence: str, aim: str | None) -> Odds: ...

    def hit_and_knock_out(self, defence: str, aim: str | None) -> tuple[Fraction, Fraction]:
        """Two of the odds, quickly enough to label many buttons."""

    def chance_to_stop(self, defence: str, prompt: dict[str, Any]) -> Fraction:
        """`prompt` holds the values of the open defence question, with any roll already seen."""

    def further_chances(self) -> dict[str, Chances]:
        """Whatever else the system can say about the pair, by topic."""


def summed(chances: Iterable[tuple[Key, Fraction]]) -> dict[Key, Fraction]:
    sums: defaultdict[Key, Fraction] = defaultdict(Fraction)
    for key, chance in chances:
        sums[key] += chance
    return dict(sums)


def damage_figures(hits: Iterable[tuple[int, Fraction]]) -> dict[str, object]:
    """`damage` and `mean_damage`, from the damage of the attacks that hit."""
    damage = summed(hits)
    damage[0] = 1 - sum((chance for points, chance in damage.items() if points), Fraction(0))
    mean = sum((points * chance for points, chance in damage.items()), Fraction(0))
    return {
        "damage": {points: damage[points] for points in sorted(damage) if damage[points]},
        "mean_damage": mean,
    }
