"""Building blocks for the questions of any system."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from kampfrunde.core.base import limits
from kampfrunde.core.base.errors import IllegalAnswer
from kampfrunde.core.base.records import SecretShares, message, updated
from kampfrunde.core.live.combatant import Combatant, Status
from kampfrunde.core.live.fight import LiveFight
from kampfrunde.core.live.host import Host
from kampfrunde.core.model.questions import (
    Candidate,
    Choice,
    Decision,
    Field,
    Option,
    pick,
    read_choice,
)


def decision(
    who: Combatant | None,
    purpose: str,
    topic: Any,
    options: Iterable[Option],
    by_tactics: Choice,
    habit: Choice | None = None,
    against: Combatant | None = None,
    secret_shares: SecretShares = (),
    plain: Choice | None = None,
    **prompt_values: Any,
) -> Decision:
    """It preselects `habit`, such as the last attack, or else `plain`, as far as they are legal."""
    offered = tuple(options)
    habit, plain = (each if each and is_legal(offered, each) else None for each in (habit, plain))
    return Decision(
        fighter=who.id if who else None,
        purpose=purpose,
        prompt=message(f"ask.{purpose}", **prompt_values),
        secret_shares=secret_shares,
        topic=topic,
        against=against.id if against else None,
        options=offered,
        by_tactics=by_tactics,
        habit=habit,
        suggestion=habit or plain or by_tactics,
    )


def plain_attack(fight: LiveFight, who: Combatant, by_tactics: Choice) -> Choice | None:
    """For a player, who decides unprompted when to aim or to give up."""
    if not who.player or by_tactics.verb not in ("attack", "flee", "yield"):
        return None
    first_enemy = next((each.id for each in fight.combatants if who.sees_as_enemy(each)), None)
    details = {key: value for key, value in by_tactics.details.items() if key != "aim"}
    return Choice(verb="attack", details={"target": first_enemy} | details)


def is_legal(options: Iterable[Option], given: Choice) -> bool:
    try:
        read_choice(tuple(options), given)
    except IllegalAnswer:
        return False
    return True


def ask_ruling(host: Host, about: Combatant | None, purpose: str, likely: str, other: str) -> bool:
    """Ask the GM to choose between two verbs. True for the likely one."""
    options = Option(verb=likely), Option(verb=other)
    ruling = decision(about, purpose, "ruling", options, Choice(verb=likely))
    return host.decide(ruling, lambda given: given.verb == likely)


def named(combatants: Iterable[Combatant]) -> list[Candidate]:
    return [_candidate(each.id, each.name) for each in combatants]


@lru_cache(maxsize=2 * limits.FIGHTERS)
def _candidate(fighter: str, name: str) -> Candidate:
    """The same object in every question, so that it is built and stored once."""
    return Candidate(value=fighter, label=name)


def present(fight: LiveFight) -> list[Candidate]:
    return named(each for each in fight.combatants if each.is_present())


def active(fight: LiveFight) -> list[Candidate]:
    return named(each for each in fight.combatants if each.active)


def words(prefix: str, choices: Iterable[str]) -> list[Candidate]:
    return [Candidate(value=word, label=message(f"{prefix}.{word}")) for word in choices]


def targets(fight: LiveFight, attacker: Combatant) -> list[Candidate]:
    """Whom a fighter can attack: standing enemies first, then anyone else who is there alive."""
    others = [
        each
        for each in fight.combatants
        if each is not attacker and each.is_present() and each.status is not Status.DEAD
    ]
    others.sort(key=lambda each: not attacker.sees_as_enemy(each))
    return [_as_target(attacker, each) for each in others]


def _as_target(attacker: Combatant, target: Combatant) -> Candidate:
    candidate = _candidate(target.id, target.name)
    if target.hidden and target.side != attacker.side:
        return updated(candidate, {"forbidden": message("reason.hidden", name=target.name)})
    return candidate


def modifier_fields(scopes: Iterable[str]) -> tuple[Field, ...]:
    return (
        Field(name="value", kind="number", required=True),
        Field(name="rounds", kind="number", minimum=1),
        pick("applies", words("scope", scopes), default="all"),
        Field(name="note", kind="text"),
    )
