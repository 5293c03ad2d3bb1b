"""X1: the kinds of effect that do the same in every game."""

from collections.abc import Callable
from typing import Any, Final

from kampfrunde.core.base.records import Label
from kampfrunde.core.dice.notation import Dice
from kampfrunde.core.effects import conditions, tables
from kampfrunde.core.live.combatant import Combatant, Modifier
from kampfrunde.core.live.definitions import NEVER, Effect
from kampfrunde.core.live.fight import LiveFight
from kampfrunde.core.live.holdings import Pool
from kampfrunde.core.live.host import Host
from kampfrunde.core.live.occasion import Occasion
from kampfrunde.core.model import effect_events as events
from kampfrunde.core.model import effects

# Each takes the system's own live fight.
EffectFunctions = dict[str, Callable[[Any, Host, Effect, Occasion], None]]


def ruled_modifier(details: dict[str, Any]) -> Effect:
    """The effect that `question_builders.modifier_fields` describe."""
    note = details.get("note")
    record = effects.Effect.model_construct(
        kind="modifier", value=details["value"], rounds=details.get("rounds")
    )
    effect = Effect(record, ruled=True)
    effect.applies, effect.note = details["applies"], Label.plain(note) if note else None
    return effect


def modifier_of(fight: LiveFight, effect: Effect, occasion: Occasion) -> Modifier:
    """The rounds of a GM's modifier include the current one. Those of any other follow it."""
    if effect.ruled:
        until = max(fight.round, 1) + effect.rounds - 1 if effect.rounds else NEVER
        return Modifier(effect.value, effect.applies, until, effect.note)
    note = None if fight.in_secret else occasion.source
    return Modifier(effect.value, "all", fight.round + effect.rounds, note)


def modify(fight: LiveFight, host: Host, effect: Effect, occasion: Occasion) -> None:
    subject = occasion.affected_by(effect)
    if effect.ruled or (subject.active and effect.value):
        fight.add_modifier(host, subject, modifier_of(fight, effect, occasion))


def _pool(fight: LiveFight, host: Host, effect: Effect, occasion: Occasion) -> None:
    owner = occasion.affected_by(effect)
    for pool in owner.pools:
        if pool.key == effect.name:
            change_pool(fight, host, owner, pool, effect.amount)


def change_pool(fight: LiveFight, host: Host, owner: Combatant, pool: Pool, amount: int) -> None:
    before = pool.left
    pool.left = max(0, min(pool.full, before + amount))
    if host.listening:
        changed = events.PoolChanged(
            fighter=owner.id,
            name=pool.name,
            amount=pool.left - before,
            left=pool.left,
            full=pool.full,
        )
        fight.tell(host, changed)


def leave_to_the_gm(fight: LiveFight, host: Host, effect: Effect, occasion: Occasion) -> bool:
    """Logs the text of an `ask`. True if the GM can be asked for a ruling now."""
    text = effect.record.text
    if host.listening and text is not None:
        fight.tell(host, events.LeftToTheGm(fighter=occasion.affected_by(effect).id, note=text))
    return host.asking and not occasion.is_override


def dice_fields(dice: Dice | None, faces: int) -> dict[str, Any]:
    """What an event says of a damage roll. A fixed amount is given as its `faces`."""
    if dice and dice.terms:
        return {"dice": dice.faces_notation(), "faces": faces, "dice_bonus": dice.bonus}
    return {"dice": None, "faces": dice.bonus if dice else 0, "dice_bonus": 0}


def roll_damage(
    fight: LiveFight, host: Host, effect: Effect, occasion: Occasion, armour: int
) -> int:
    faces = occasion.roll(host, effect, effect.dice, "damage", None)
    damage = max(0, faces + effect.dice.bonus - armour)
    if host.listening and not effect.ruled:  # A ruling has its own event.
        rolled = events.EffectDamage(
            fighter=occasion.affected_by(effect).id,
            rolled_by=occasion.roller.id,
            **dice_fields(effect.dice, faces),
            armour=armour,
            damage=damage,
        )
        fight.tell(host, rolled)
    return damage


def roll_healing(host: Host, effect: Effect, occasion: Occasion) -> int:
    return max(0, occasion.roll(host, effect, effect.dice, "healing", None) + effect.dice.bonus)


SHARED: Final[EffectFunctions] = {
    "condition": conditions.give,
    "end": conditions.end,
    "pool": _pool,
    "table": tables.roll,
    "modifier": modify,
}
