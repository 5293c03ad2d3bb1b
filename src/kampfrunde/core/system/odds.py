"""The exact odds of an attack or an ability, and what a system provides to work them out."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from fractions import Fraction
from typing import Any, NamedTuple, Protocol, TypeVar

from kampfrunde.core.base.names import fold
from kampfrunde.core.base.records import Label, Message, Record, message
from kampfrunde.core.live.combatant import Combatant
from kampfrunde.core.model.effects import Effect
from kampfrunde.core.model.snapshot import Snapshot

Key = TypeVar("Key", bound=Hashable)
AnySnapshot = TypeVar("AnySnapshot", bound=Snapshot)
Chances = dict[str, Fraction]
DEFENDING_PIECE = "defence"  # the key of `Odds.wear` for what the defender parries or blocks with


class NamedChance(Record):
    """Of a condition that is gained or renewed, or of a wound."""

    name: Label
    chance: Fraction


class Odds(Record):
    """Every chance is per attack made, and without the results of W100 tables.

    `damage` is after armour, and its 0 includes the misses. `parts` is where the attack lands,
    `disable` which part it brings to 0, and `wear` what loses a point of durability. What the
    weapon's effects and the rows of hit tables do at once is counted; later ticks are not.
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
    conditions: tuple[NamedChance, ...] = ()
    wounds: tuple[NamedChance, ...] = ()
    mode: str | None = None


class AbilityOdds(Record):
    """Every chance is per use on one target, and counts only what happens to them at once.

    `damage` is after armour. Neither it nor `healing` is capped by the life points, and the 0 of
    each includes the failures. Where the dice can fall in too many ways, only `works` is known.
    """

    ability: Label
    works: Fraction
    damage: dict[int, Fraction] = {}
    mean_damage: Fraction | None = None
    healing: dict[int, Fraction] = {}
    mean_healing: Fraction | None = None
    knock_out: Fraction | None = None
    conditions: tuple[NamedChance, ...] = ()
    remarks: tuple[Message, ...] = ()


class Result(NamedTuple):
    """What a hit or an ability has done to its target at once."""

    damage: int
    healing: int
    knocks_out: bool
    conditions: tuple[Label, ...]
    wounds: tuple[Label, ...]


class AbilityStudy(Protocol):
    """One fighter's ability on one target, taken to be ready and in range."""

    def chance_to_work(self) -> Fraction: ...

    def results(self, most_rolls: int) -> dict[Result, Fraction]:
        """Given that it works. An InputError says that it would take more rolls than these."""


class AttackStudy(Protocol):
    """One fighter's attack on another with the weapon in hand, taken to be ready and in reach."""

    weapon: Label
    defences: dict[str, Message | None]  # each with the reason against it, if there is one
    usual_defence: str  # what the defender's tactics choose
    aims: dict[str, Label]
    zones: dict[str, Label]  # the keys of `Odds.parts`
    remarks: list[Message]
    unused_house_rules: tuple[str, ...]  # by their keys: a fight rests on them, the odds do not

    def odds(self, defence: str, aim: str | None) -> Odds: ...

    def hit_and_knock_out(self, defence: str, aim: str | None) -> tuple[Fraction, Fraction]:
        """Two of the odds, quickly enough to label many buttons."""

    def chance_to_stop(self, defence: str, prompt: dict[str, Any]) -> Fraction:
        """`prompt` holds the values of the open defence question, with any roll already seen."""

    def further_chances(self) -> dict[str, Chances]:
        """Whatever else the system can say about the pair, by topic."""


def cut_down(snapshot: AnySnapshot, actor: str, target: str, **values: Any) -> AnySnapshot:
    """With these two fighters, and with the actor's side if an effect can depend on it."""
    sheet = next(each for each in snapshot.fighters if each.id == actor)
    rows = [row for table in snapshot.tables.values() for row in table.rows]
    side = sheet.side if any("ally_near" in row.when for row in rows) else None
    kept = [each for each in snapshot.fighters if each.id in (actor, target) or each.side == side]
    arrived = {"status": "fighting", "arrives": None}  # S5: the two meet once both are there.
    for number, each in enumerate(kept):
        if each.id in (actor, target) and not each.has_arrived():
            kept[number] = each.model_copy(update=arrived)
    return snapshot.model_copy(update={"fighters": tuple(kept), **values})


def result_figures(results: Sequence[tuple[Result, Fraction]]) -> dict[str, Any]:
    """What attacks and abilities share, from the results of those that succeed."""
    return {
        "knock_out": sum((chance for each, chance in results if each.knocks_out), Fraction(0)),
        "conditions": named_chances((each.conditions, chance) for each, chance in results),
        **damage_figures((each.damage, chance) for each, chance in results),
    }


def _with_those_of_tables(snapshot: Snapshot, effects: Iterable[Effect]) -> list[Effect]:
    found, tables = list(effects), set[str]()
    for effect in found:
        name = fold(effect.name or "")
        if effect.kind == "table" and name not in tables:
            tables.add(name)
            found += [each for row in snapshot.tables[name].rows for each in row.effects]
    return found


def left_out(snapshot: Snapshot, effects: Iterable[Effect]) -> list[Message]:
    """Remarks on what these effects lead to that odds cannot count."""
    found = _with_those_of_tables(snapshot, effects)
    given = [snapshot.conditions[fold(it.name or "")] for it in found if it.kind == "condition"]
    ticking = list(dict.fromkeys(each.name for each in given if each.on_tick or each.on_end))
    remarks = [message("odds.without_ticks", names=ticking)] if ticking else []
    return remarks + [message("odds.without_rulings")] * any(it.kind == "ask" for it in found)


def hindrance(actor: Combatant) -> list[Message]:
    return [message("odds.cannot_act", name=actor.name)] if actor.cannot_act else []


def conditions_gained(before: Combatant, after: Combatant) -> tuple[Label, ...]:
    """`after` was rewound to `before`, so the two share each condition that is untouched."""
    if after.conditions is before.conditions:
        return ()
    return tuple(
        [each.condition.name for each in after.conditions if each not in before.conditions]
    )


def named_chances(chances: Iterable[tuple[Iterable[Label], Fraction]]) -> tuple[NamedChance, ...]:
    """The chance that each name occurs at all, the likeliest first."""
    sums = summed((name, chance) for names, chance in chances for name in set(names))
    ranked = sorted(sums, key=lambda name: (-sums[name], name.de))
    return tuple(NamedChance(name=name, chance=sums[name]) for name in ranked if sums[name])


def summed(chances: Iterable[tuple[Key, Fraction]]) -> dict[Key, Fraction]:
    sums: defaultdict[Key, Fraction] = defaultdict(Fraction)
    for key, chance in chances:
        sums[key] += chance
    return dict(sums)


def damage_figures(hits: Iterable[tuple[int, Fraction]], of: str = "damage") -> dict[str, Any]:
    """`damage` and `mean_damage`, or those `of` healing, from the points of what succeeds."""
    damage = summed(hits)
    damage[0] = 1 - sum((chance for points, chance in damage.items() if points), Fraction(0))
    mean = sum((points * chance for points, chance in damage.items()), Fraction(0))
    return {
        of: {points: damage[points] for points in sorted(damage) if damage[points]},
        f"mean_{of}": mean,
    }
