"""The GM's commands for conditions, pools and tables, in any system that has them."""

from collections.abc import Iterable
from typing import Any

from kampfrunde.core.base.errors import IllegalAnswer, located
from kampfrunde.core.base.names import Directory, fold
from kampfrunde.core.base.records import Label, updated
from kampfrunde.core.content.encounter import Encounter
from kampfrunde.core.content.kinds import kinds_of
from kampfrunde.core.effects import abilities, conditions, shared_kinds, tables
from kampfrunde.core.live import question_builders
from kampfrunde.core.live.combatant import Combatant
from kampfrunde.core.live.definitions import Effect
from kampfrunde.core.live.fight import LiveFight
from kampfrunde.core.live.occasion import Occasion
from kampfrunde.core.model import effect_events, effects
from kampfrunde.core.model.effects import Trigger
from kampfrunde.core.model.questions import Candidate, Field, Option, optional_pick, pick, read_face
from kampfrunde.core.model.snapshot import Snapshot
from kampfrunde.core.schema.validation import Definition, read
from kampfrunde.core.system.contract import Command, OverrideContext

_OF_A_NEW_CONDITION = ("modifier", "secret", "lasting")


def commands(encounter: Encounter, fight: LiveFight) -> list[Command]:
    catalogue = encounter.sheet_builder.effects
    if catalogue is None:
        return []
    alive = question_builders.named(each for each in fight.combatants if each.is_alive_here())
    present = question_builders.present(fight)
    known = _candidates([*catalogue.conditions, *fight.definitions.conditions.values()])
    borne = _by_owner(
        (it, each.condition.name) for it in fight.combatants for each in it.conditions
    )
    pools = _by_owner((it, Label.plain(each.name)) for it in fight.combatants for each in it.pools)
    rollable = _candidates([*catalogue.tables, *fight.definitions.tables.values()])
    giving = (
        Field(name="name", kind="text", required=True, candidates=known),
        Field(name="fighters", kind="picks", required=True, candidates=tuple(alive)),
        Field(name="modifier", kind="number"),
        Field(name="rounds", kind="number", minimum=1),
        Field(name="secret", kind="flag"),
        Field(name="lasting", kind="flag"),
    )
    bearers = Field(name="fighters", kind="picks", required=True, candidates=tuple(present))
    fighter, amount = pick("fighter", present), Field(name="amount", kind="number", required=True)
    rolling = (
        pick("name", rollable),
        optional_pick("fighter", alive),
        Field(name="result", kind="number", minimum=0),
    )
    listed = [
        ("condition", giving, _give),
        ("cure", (pick("name", borne), bearers), _cure),
        ("pool", (fighter, pick("name", pools), amount), _change_pool),
        ("refill", (fighter,), _refill),
        ("table", rolling, _roll_on_table),
    ]
    return [Command(Option(verb=verb, fields=fields), run) for verb, fields, run in listed]


def _candidates(definitions: Iterable[Definition]) -> tuple[Candidate, ...]:
    names = {each.name.de: each.name for each in definitions}
    return tuple(Candidate(value=value, label=label) for value, label in names.items())


def _by_owner(owned: Iterable[tuple[Combatant, Label]]) -> list[Candidate]:
    owners: dict[Label, dict[str, None]] = {}
    for owner, name in owned:
        owners.setdefault(name, {})[owner.id] = None
    return [Candidate(value=it.de, label=it, only_for=tuple(ids)) for it, ids in owners.items()]


def with_condition(encounter: Encounter, snapshot: Snapshot, details: dict[str, Any]) -> Snapshot:
    """With a copy of the condition that is to be given. An unknown name makes a new one."""
    catalogue, name = encounter.sheet_builder.effects, details["name"]
    assert catalogue
    copied: Directory[Any] = Directory("what.condition")
    for each in (
        *(it.definition for s in snapshot.fighters for it in s.conditions),
        *snapshot.conditions.values(),
    ):
        copied.add(each.name.spellings(), each)
    condition = (
        snapshot.conditions.get(fold(name)) or copied.get(name) or catalogue.conditions.get(name)
    )
    own_keys = {key: details[key] for key in _OF_A_NEW_CONDITION if details.get(key)}
    if condition is None:
        model = kinds_of(encounter.system)["conditions"].model
        with located("place.detail", name="name"):
            condition = read(model, {"name": name, "rounds": details.get("rounds"), **own_keys})
    elif any(getattr(condition, key) != value for key, value in own_keys.items()):
        raise IllegalAnswer("error.condition_is_defined", name=condition.name)
    snapshot = updated(snapshot, {"conditions": {**snapshot.conditions, fold(name): condition}})
    return catalogue.with_effects(snapshot, [_effect("condition", name=name)], Trigger.GM)


def with_table(encounter: Encounter, snapshot: Snapshot, details: dict[str, Any]) -> Snapshot:
    """Without a fighter only the row's text counts, so it need not be fit for the GM's use."""
    assert encounter.sheet_builder.effects
    trigger = Trigger.GM if "fighter" in details else None
    return encounter.sheet_builder.effects.with_table(snapshot, details["name"], trigger)


def _effect(kind: str, **keys: Any) -> effects.Effect:
    return effects.Effect.model_construct(kind=kind, **keys)


def _give(fight: LiveFight, context: OverrideContext) -> None:
    details = context.details
    effect = Effect(
        _effect("condition", name=details["name"], rounds=details.get("rounds")), ruled=True
    )
    for fighter in details["fighters"]:
        fight.apply_effect(context.host, effect, Occasion.of_the_gm(fight.by_id[fighter], "X2"))


def _cure(fight: LiveFight, context: OverrideContext) -> None:
    name = context.details["name"]
    for bearer in map(fight.by_id.__getitem__, context.details["fighters"]):
        ended = [each for each in bearer.conditions if each.condition.key == name]
        if not ended:
            raise IllegalAnswer("error.lacks_condition", name=bearer.name, condition=name)
        conditions.take_off(fight, context.host, bearer, ended, "ended")


def _change_pool(fight: LiveFight, context: OverrideContext) -> None:
    owner, name = fight.by_id[context.details["fighter"]], context.details["name"]
    if all(pool.key != fold(name) for pool in owner.pools):
        raise IllegalAnswer("error.no_such_pool", name=owner.name, pool=name)
    effect = Effect(_effect("pool", name=name, amount=context.details["amount"]), ruled=True)
    fight.apply_effect(context.host, effect, Occasion.of_the_gm(owner, "X5"))


def _refill(fight: LiveFight, context: OverrideContext) -> None:
    owner = fight.by_id[context.details["fighter"]]
    pools = [pool for pool in owner.pools if pool.left < pool.full]
    used = [known for known in owner.abilities if known.left < known.uses]
    if not pools and not used:
        raise IllegalAnswer("error.nothing_to_refill", name=owner.name)
    for pool in pools:
        shared_kinds.change_pool(fight, context.host, owner, pool, pool.full)
    for known in used:
        known.left = known.uses
        abilities.tell_uses(fight, context.host, owner, known)


def _roll_on_table(fight: LiveFight, context: OverrideContext) -> None:
    """`result` is what real dice showed, or the number to look up in a table without dice."""
    host, details = context.host, context.details
    table, number = fight.table(fold(details["name"])), details.get("result")
    subject = fight.by_id.get(details.get("fighter", ""))
    if number is None and not table.dice.terms:
        raise IllegalAnswer("error.table_without_dice", name=table.name)
    if number is None:
        number = host.roll_faces(subject or fight.combatants[0], "table", table.dice)
    elif len(table.dice.terms) == 1 and table.dice.terms[0].count == 1:
        number = read_face(str(number), table.dice.terms[0].sides)
    number += table.dice.bonus
    fight.tell(host, effect_events.GmTableRoll(name=table.name))
    if subject is None:
        fight.tell(host, tables.result(table, number, None, None, True))
    else:
        tables.look_up(fight, host, table, number, subject, Occasion.of_the_gm(subject, "X7"))
