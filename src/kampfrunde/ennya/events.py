"""What happens in an Ennya fight, with its arithmetic."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from kampfrunde.core.events import Event, Knowledge
from kampfrunde.core.records import Label, Record

if TYPE_CHECKING:
    from kampfrunde.core.dice import Dice
    from kampfrunde.ennya.exchange import Blow
    from kampfrunde.ennya.fighter import Fighter
    from kampfrunde.ennya.gear import Part, Piece
    from kampfrunde.ennya.live_tables import Pending, Row

_DAMAGE_SUM = ("dice", "faces", "weapon_bonus", "rs", "damage")


class Thrown(Record):
    sides: int
    face: int
    bonus: int
    total: int


def thrown(sides: int, face: int, bonus: int) -> Thrown | None:
    return Thrown(sides=sides, face=face, bonus=bonus, total=face + bonus) if face else None


class Attack(Event):
    OUTCOME = ("weapon", "aim")
    kind: str = "attack"
    rule: str | None = "E6"
    weapon: Label
    aim: Label | None


def declared(blow: Blow) -> Attack:
    return Attack(
        fighter=blow.attacker.id,
        target=blow.defender.id,
        weapon=blow.attacker.weapon.name,
        aim=blow.aim.name if blow.aim else None,
    )


class Contest(Event):
    OUTCOME = ("outcome", "defended_by", "aim")
    DETAILS = {"rolls": ("attack",), "other_rolls": ("defence",), "open_rolls": ("natural",)}
    INDENT = 2
    kind: str = "contest"
    rule: str | None = "E8"
    attack: Thrown | None
    defence: Thrown | None
    defended_by: str
    outcome: str
    natural: str | None  # "fumble" or "critical", where the defender's face decided
    aim: str | None  # "held" or "failed", once an aimed blow has got through
    aim_penalty: int | None


def contest(blow: Blow, attack: Thrown | None, defence: Thrown | None) -> Contest:
    tested = blow.aim if blow.lands() or blow.verdict.value == "wide" else None
    return Contest(
        fighter=blow.attacker.id,
        target=blow.defender.id,
        attack=attack,
        defence=defence,
        defended_by=blow.defence.value,
        outcome=blow.verdict.value,
        natural=_natural(attack, defence, blow.verdict.value),
        aim=("held" if blow.aim_held else "failed") if tested else None,
        aim_penalty=tested.aim_penalty
        if tested and blow.verdict.value != "critical" and defence
        else None,
    )


def _natural(attack: Thrown | None, defence: Thrown | None, verdict: str) -> str | None:
    if attack is None or defence is None:
        return None
    if defence.face == 1:
        return "fumble"
    overturned = attack.total > defence.total or attack.face == attack.sides
    return "critical" if verdict == "stopped" and overturned else None


class Hit(Event):
    OUTCOME = ("part",)
    DETAILS = {
        "wounds": ("damage",),
        "other_rolls": ("location_roll", "dice", "faces", "weapon_bonus", "damage_bonus"),
        "open_rolls": ("location_roll", *_DAMAGE_SUM, "damage_bonus"),
    }
    INDENT = 2
    kind: str = "hit"
    rule: str | None = "E12"
    rolled_by: str
    part: Label
    location_roll: int | None
    dice: str | None
    faces: int
    weapon_bonus: int
    damage_bonus: int
    rs: int
    damage: int

    def other_roller(self) -> str | None:
        return self.rolled_by


def hit(
    roller: Fighter,
    victim: Fighter,
    part: Part,
    location: int,
    dice: Dice,
    faces: int,
    bonus: int,
    rs: int,
    damage: int,
) -> Hit:
    return Hit(
        fighter=victim.id,
        rolled_by=roller.id,
        part=part.name,
        location_roll=location or None,
        dice=dice.faces_notation() or None,
        faces=faces if dice.terms else dice.bonus,
        weapon_bonus=dice.bonus if dice.terms else 0,
        damage_bonus=bonus,
        rs=rs,
        damage=damage,
    )


class Worsened(Event):
    """A critical's result adds to the wound."""

    NEEDS = "wounds"
    DETAILS = {"wounds": ("part", "outcome", "damage"), "open_rolls": _DAMAGE_SUM}
    INDENT = 2
    kind: str = "worsened"
    rule: str | None = "E18"
    part: Label
    outcome: str
    dice: str | None
    faces: int
    weapon_bonus: int
    rs: int
    damage: int


def worsened(
    victim: Fighter, part: Part, dice: Dice | None, faces: int, rs: int, damage: int
) -> Worsened:
    return Worsened(
        fighter=victim.id,
        part=part.name,
        outcome="extra_damage" if dice else "ignore_armour",
        dice=dice.faces_notation() or None if dice else None,
        faces=faces,
        weapon_bonus=dice.bonus if dice else 0,
        rs=rs,
        damage=damage,
    )


class LifeLeft(Event):
    NEEDS = "wounds"
    DETAILS = {"wounds": ("life", "max_life", "part", "part_life", "part_max_life")}
    INDENT = 2
    kind: str = "life_left"
    rule: str | None = "E12"
    life: int
    max_life: int
    part: Label
    part_life: int
    part_max_life: int


def life_left(victim: Fighter, part: Part) -> LifeLeft:
    return LifeLeft(
        fighter=victim.id,
        life=victim.life,
        max_life=victim.max_life,
        part=part.name,
        part_life=part.life,
        part_max_life=part.max_life,
    )


class Disabled(Event):
    OUTCOME = ("part", "outcome")
    INDENT = 2
    kind: str = "disabled"
    rule: str | None = "E16"
    part: Label
    outcome: str  # the part's role


class Durability(Event):
    OUTCOME = ("item", "part", "outcome")
    DETAILS = {"sheet": ("ha", "max_ha")}
    INDENT = 2
    kind: str = "durability"
    item: Label
    part: Label | None
    outcome: str
    ha: int
    max_ha: int

    def is_public(self) -> bool:
        return self.outcome == "destroyed"

    def is_told(self, knows: Callable[[Knowledge], bool]) -> bool:
        return self.is_public() or knows("sheet")


def durability(owner: Fighter, piece: Piece, outcome: str, rule: str) -> Durability:
    return Durability(
        fighter=owner.id,
        rule=rule,
        item=piece.name,
        part=next((part.name for part in owner.parts if part.armour is piece), None),
        outcome=outcome,
        ha=piece.ha,
        max_ha=piece.max_ha,
    )


class TableRoll(Event):
    OUTCOME = ("outcome", "text", "source")
    DETAILS = {"rolls": ("face",)}
    INDENT = 2
    kind: str = "table_roll"
    outcome: str  # the table
    face: int
    text: Label
    source: str


def table_roll(pending: Pending, face: int, row: Row) -> TableRoll:
    return TableRoll(
        fighter=pending.roller.id,
        target=pending.opponent.id,
        rule="E18" if pending.critical else "E19",
        outcome=pending.table_name(),
        face=face,
        text=row.text,
        source=row.source,
    )


class ResultDropped(Event):
    OUTCOME = ("outcome",)
    INDENT = 2
    kind: str = "result_dropped"
    outcome: str


class Mishap(Event):
    OUTCOME = ("text",)
    INDENT = 2
    kind: str = "mishap"
    rule: str | None = "E19"
    text: str | None


class Held(Event):
    NEEDS = "plans"
    DETAILS = {"plans": ("until",)}
    kind: str = "held"
    rule: str | None = "E3"
    until: int | None


class Drawn(Event):
    OUTCOME = ("weapon", "outcome")
    DETAILS = {"plans": ("ready_in",)}
    kind: str = "drawn"
    rule: str | None = "E3"
    weapon: Label
    ready_in: int
    outcome: str


class Dropped(Event):
    OUTCOME = ("weapon",)
    INDENT = 2
    kind: str = "dropped"
    weapon: Label


class Ammunition(Event):
    NEEDS = "sheet"
    DETAILS = {"sheet": ("weapon", "left")}
    INDENT = 2
    kind: str = "ammunition"
    rule: str | None = "E10"
    weapon: Label
    left: int


class LostRounds(Event):
    NEEDS = "plans"
    DETAILS = {"plans": ("rounds",)}
    INDENT = 2
    kind: str = "lost_rounds"
    rounds: int


class Prone(Event):
    OUTCOME = ()
    DETAILS = {"plans": ("until",)}
    INDENT = 2
    kind: str = "prone"
    until: int


class Care(Event):
    NEEDS = "wounds"
    DETAILS = {"wounds": ("outcome", "minutes", "first_aid_minutes")}
    INDENT = 2
    kind: str = "care"
    rule: str | None = "E17"
    outcome: str
    minutes: int
    first_aid_minutes: int


class Healed(Event):
    OUTCOME = ("part",)
    DETAILS = {"wounds": ("amount", "life", "max_life")}
    kind: str = "healed"
    rule: str | None = "E17"
    amount: int
    part: Label | None
    life: int
    max_life: int


class Bandaged(Event):
    OUTCOME = ("part",)
    kind: str = "bandaged"
    rule: str | None = "E16"
    part: Label


class TimePassed(Event):
    OUTCOME = ("minutes",)
    kind: str = "time_passed"
    rule: str | None = "E17"
    minutes: int


class Experience(Event):
    NEEDS = "sheet"
    DETAILS = {"sheet": ("skill", "outcome", "points", "sides")}
    INDENT = 2
    kind: str = "experience"
    rule: str | None = "E20"
    skill: Label
    points: int
    sides: int
    outcome: str


class ActionBegun(Event):
    OUTCOME = ()
    DETAILS = {"plans": ("name", "done_in", "target")}
    kind: str = "action_begun"
    rule: str | None = "E21"
    name: str
    done_in: int


class ActionDone(Event):
    OUTCOME = ("name",)
    kind: str = "action_done"
    rule: str | None = "E21"
    name: str


class Opposed(Event):
    OUTCOME = ("outcome",)
    DETAILS = {"rolls": ("attack",), "other_rolls": ("defence",)}
    kind: str = "opposed"
    rule: str | None = "E21"
    attack: Thrown | None
    defence: Thrown | None
    outcome: str
