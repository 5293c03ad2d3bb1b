"""The questions within an attack: the defence, and whether a W100's result applies."""

from typing import Any

from kampfrunde.core.base import limits
from kampfrunde.core.base.records import Message, message
from kampfrunde.core.live import question_builders
from kampfrunde.core.live.definitions import Effect, Row
from kampfrunde.core.live.host import Host
from kampfrunde.core.model.questions import Choice, Field, Option
from kampfrunde.ennya.live.fight import EnnyaFight
from kampfrunde.ennya.live.fighter import Fighter
from kampfrunde.ennya.live.gear import Weapon
from kampfrunde.ennya.live.result_tables import AfterBlow
from kampfrunde.ennya.model import events
from kampfrunde.ennya.model.effects import EnnyaEffect
from kampfrunde.ennya.rules.defences import Defence, Reason, why_no_parry, why_no_shield
from kampfrunde.ennya.rules.exchange import Blow, secret_in_contest


def defence_options(fight: EnnyaFight, defender: Fighter, against: Weapon) -> list[Option]:
    no_shield = why_no_shield(defender, against)
    no_parry = why_no_parry(defender, against, fight.round)
    options = [
        Option(
            verb="parry",
            forbidden=_in_words(no_parry, defender, defender.weapon, against),
            allowable=no_parry is not Reason.NO_WEAPON,
        ),
        Option(
            verb="shield",
            forbidden=_in_words(no_shield, defender, defender.shield, against),
            allowable=no_shield is not Reason.NO_SHIELD,
        ),
    ]
    return [*options, Option(verb="dodge"), Option(verb="none")]


def _in_words(
    reason: Reason | None, defender: Fighter, piece: Any, against: Weapon
) -> Message | None:
    if reason is None:
        return None
    if reason is Reason.CLASS_TOO_LOW:
        classes = {"pk": chr(piece.pk), "other_pk": chr(against.pk)}
        return message("reason.class_too_low", weapon=piece.name, other=against.name, **classes)
    if reason is Reason.NOT_READY:
        return message("reason.not_ready", weapon=piece.name, round=defender.ready_in)
    return message(f"reason.{reason.value}")


def ask_defence(fight: EnnyaFight, host: Host, blow: Blow) -> Defence:
    attacker, defender = blow.attacker, blow.defender
    asked = question_builders.decision(
        defender,
        "defence",
        "defence",
        defence_options(fight, defender, attacker.weapon),
        Choice(verb=blow.defence.value),
        against=attacker,
        secret_shares=secret_in_contest(attacker, defender),
        attacker=attacker.name,
        weapon=attacker.weapon.name,
        attack=blow.thrown_attack(),
    )
    return host.decide(asked, lambda given: Defence(given.verb))


def ask_result(
    fight: EnnyaFight, host: Host, occasion: AfterBlow, row: Row, *, fits: bool
) -> list[Effect] | None:
    """The effects that the GM settles on, or None for a dropped result."""
    pending = occasion.blow
    mishap = (
        Field(name="note", kind="text"),
        Field(name="rounds", kind="number", minimum=1, maximum=limits.ROUNDS),
        Field(name="damage", kind="dice"),
    )
    options = [Option(verb="apply"), Option(verb="drop")]
    if not pending.critical:
        options.append(Option(verb="mishap", fields=mishap))
    asked = question_builders.decision(
        pending.roller,
        "result" if fits else f"unfit_{pending.table_name()}",
        "ruling",
        options,
        Choice(verb="apply" if fits else options[-1].verb),
        text=row.text,
        effects=[_effect_in_words(occasion, effect) for effect in row.effects],
    )
    ruling = host.decide(asked, lambda given: given)
    if ruling.verb == "apply":
        return row.effects
    if not ruling.details:
        return None
    fight.tell(host, events.Mishap(fighter=pending.roller.id, note=ruling.details.get("note")))
    effects = []
    if rounds := ruling.details.get("rounds"):
        effects.append(EnnyaEffect(kind="lose_rounds", rounds=rounds))
    if damage := ruling.details.get("damage"):
        effects.append(EnnyaEffect(kind="wound_self", dice=damage))
    return [Effect(effect) for effect in effects]


def _effect_in_words(occasion: AfterBlow, effect: Effect) -> Message:
    values = dict(effect.record) | {"amount": effect.amount, "named": effect.record.name}
    return message(f"effect.{effect.kind}", **values | {"name": occasion.affected_by(effect).name})
