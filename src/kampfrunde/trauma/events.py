"""What happens in a TRAUMA fight, with its arithmetic."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from kampfrunde.core.events import Event, Knowledge
from kampfrunde.core.records import Label
from kampfrunde.trauma.plans import NONE

if TYPE_CHECKING:
    from kampfrunde.core.dice import Dice
    from kampfrunde.core.host import Host
    from kampfrunde.trauma.fight import Fight
    from kampfrunde.trauma.fighter import Fighter
    from kampfrunde.trauma.gear import Weapon
    from kampfrunde.trauma.plans import Declaration


class Check(Event):
    """`outcome` is what the check was for. `roll` is missing where a grade was given."""

    OUTCOME = ("outcome",)
    NEEDS = "rolls"
    DETAILS = {
        "rolls": ("roll", "grade"),
        "wounds": ("skill", "condition", "situation", "value", "modified"),
    }
    INDENT = 2
    kind: str = "check"
    rule: str | None = "T1"
    outcome: str
    skill: int
    condition: int
    situation: int
    value: int
    modified: bool
    roll: int | None
    grade: str
    secret: bool

    def is_public(self) -> bool:
        return not self.secret


class Hidden(Event):
    """The grades that it takes to spot the ambush."""

    kind: str = "hidden"
    rule: str | None = "T3"
    search: str
    sight: str


class Ambush(Event):
    kind: str = "ambush"
    rule: str | None = "T4"
    outcome: str
    spotters: tuple[str, ...]
    surprised: tuple[str, ...]


class RoundBegan(Event):
    OUTCOME = ("seconds",)
    INDENT = 0
    kind: str = "round_began"
    rule: str | None = "T2"
    seconds: float


class Announcement(Event):
    """T7: the GM's declarations are secret until they are carried out."""

    secret: bool

    def is_public(self) -> bool:
        return not self.secret


class Declared(Announcement):
    OUTCOME = ("outcome", "weapon", "manner", "modifier")
    kind: str = "declared"
    rule: str | None = "T8"
    outcome: str
    weapon: Label | None
    manner: str | None
    modifier: int


def declared(fight: Fight, fighter: Fighter, declaration: Declaration) -> Declared:
    return Declared(
        fighter=fighter.id,
        target=None if declaration.target == NONE else fight.fighters[declaration.target].id,
        secret=not fighter.player,
        outcome=declaration.deed.value,
        weapon=None if declaration.weapon == NONE else fighter.weapons[declaration.weapon].name,
        manner=declaration.manner or None,
        modifier=declaration.modifier,
    )


class MoveDeclared(Announcement):
    OUTCOME = ("speed", "to", "heading")
    kind: str = "move_declared"
    rule: str | None = "T12"
    speed: int
    to: tuple[int, int]
    heading: str


class Order(Event):
    """The names of those who act in each of the phases 0 to 3, and of those who cannot."""

    kind: str = "order"
    rule: str | None = "T9"
    phases: tuple[tuple[str, ...], ...]
    never: tuple[str, ...]


def tell_order(fight: Fight, host: Host) -> None:
    rolled = [each for each in fight.fighters if each.active and each.initiative != NONE]
    if rolled:
        phases = tuple(
            tuple(each.name for each in rolled if each.acts_in(phase)) for phase in range(4)
        )
        never = tuple(each.name for each in rolled if not each.phases)
        fight.tell(host, Order(phases=phases, never=never))


class PhaseBegan(Event):
    INDENT = 0
    kind: str = "phase_began"
    rule: str | None = "T10"
    phase: int


class Attack(Event):
    OUTCOME = ("weapon", "manner", "position_modifier")
    kind: str = "strike"
    rule: str | None = "T16"
    weapon: Label
    manner: str | None
    position_modifier: int


def attack(
    attacker: Fighter, weapon: Weapon, target: Fighter, declaration: Declaration, situation: int
) -> Attack:
    return Attack(
        fighter=attacker.id,
        target=target.id,
        weapon=weapon.name,
        manner=declaration.manner or None,
        position_modifier=situation,
    )


class Lapsed(Event):
    NEEDS = "plans"
    DETAILS = {"plans": ("outcome",)}
    kind: str = "lapsed"
    rule: str | None = "T10"
    outcome: str


class NoHit(Event):
    OUTCOME = ("outcome",)
    INDENT = 2
    kind: str = "no_hit"
    outcome: str


class Damage(Event):
    OUTCOME = ()
    DETAILS = {
        "wounds": ("damage",),
        "other_rolls": ("dice", "faces", "bonus"),
        "open_rolls": ("dice", "faces", "bonus", "doubled", "armour", "damage"),
    }
    INDENT = 2
    kind: str = "damage"
    rule: str | None = "T18"
    rolled_by: str
    dice: str | None
    faces: int
    bonus: int
    doubled: bool
    armour: int
    damage: int

    def other_roller(self) -> str | None:
        return self.rolled_by


def damage(
    roller: Fighter, target: Fighter, dice: Dice, faces: int, bonus: int, doubled: bool, rest: int
) -> Damage:
    return Damage(
        fighter=target.id,
        rolled_by=roller.id,
        dice=dice.faces_notation() or None,
        faces=faces if dice.terms else bonus,
        bonus=bonus if dice.terms else 0,
        doubled=doubled,
        armour=target.armour,
        damage=rest,
    )


class Wounded(Event):
    NEEDS = "wounds"
    DETAILS = {"wounds": ("life", "max_life", "penalty")}
    kind: str = "wounded"
    rule: str | None = "T18"
    life: int
    max_life: int
    penalty: int


def life_left(fighter: Fighter, penalty: int) -> Wounded:
    return Wounded(
        fighter=fighter.id, life=fighter.life, max_life=fighter.max_life, penalty=penalty
    )


class Ruled(Event):
    OUTCOME = ("outcome",)
    DETAILS = {"wounds": ("note", "modifier", "damage")}
    INDENT = 2
    kind: str = "ruled"
    rule: str | None = "T16"
    outcome: str
    note: str | None
    modifier: int | None
    damage: int | None


class Acted(Event):
    OUTCOME = ("text",)
    kind: str = "acted"
    rule: str | None = "T8"
    text: str


class Drawn(Event):
    OUTCOME = ("weapon",)
    kind: str = "readied"
    rule: str | None = "T8"
    weapon: Label


class Loading(Event):
    OUTCOME = ("weapon", "outcome")
    DETAILS = {"plans": ("rounds", "needed")}
    kind: str = "loading"
    rule: str | None = "T11"
    weapon: Label
    outcome: str
    rounds: int
    needed: int


def loading(fighter: Fighter) -> Loading:
    weapon = fighter.weapon
    return Loading(
        fighter=fighter.id,
        weapon=weapon.name,
        outcome="done" if weapon.loaded else "going",
        rounds=weapon.load if weapon.loaded else weapon.rounds_loading,
        needed=weapon.load,
    )


class Moved(Event):
    OUTCOME = ("to", "heading", "speed", "outcome")
    kind: str = "moved"
    rule: str | None = "T13"
    to: tuple[int, int]
    heading: str
    speed: int
    outcome: str  # "free", or what stopped the figure

    def is_told(self, knows: Callable[[Knowledge], bool]) -> bool:
        """The map shows an ordinary move, and a line for each would bury the attacks."""
        return self.outcome != "free"


class Danger(Event):
    OUTCOME = ("position",)
    kind: str = "danger"
    rule: str | None = "T14"
    position: tuple[int, int]


class Fell(Event):
    OUTCOME = ("mount",)
    INDENT = 2
    kind: str = "fell"
    rule: str | None = "T13"
    mount: Label
