"""T10, T14 to T16: what the GM is asked to settle in TRAUMA."""

from typing import cast

from kampfrunde.core.base import limits
from kampfrunde.core.base.records import Label, message
from kampfrunde.core.effects.shared_kinds import ruled_modifier
from kampfrunde.core.geometry.board import Board
from kampfrunde.core.live import question_builders, rulings
from kampfrunde.core.live.combatant import Combatant
from kampfrunde.core.live.host import Host
from kampfrunde.core.live.occasion import Occasion
from kampfrunde.core.model.events import Noted
from kampfrunde.core.model.questions import Choice, Field, Option, optional_pick, pick
from kampfrunde.trauma.dialogue import questions
from kampfrunde.trauma.live import grades
from kampfrunde.trauma.live.declared import NONE, Declaration
from kampfrunde.trauma.live.fight import TraumaFight
from kampfrunde.trauma.live.fighter import Fighter
from kampfrunde.trauma.live.gear import Weapon
from kampfrunde.trauma.model import events
from kampfrunde.trauma.movement import reach
from kampfrunde.trauma.rules import effects

_NOTE = Field(name="note", kind="text")
_UNDESCRIBED = Label(de="Wunde", en="wound")


def _harm_options(*first: Field) -> list[Option]:
    wound = (
        Field(name="modifier", kind="number"),
        _NOTE,
        Field(name="damage", kind="number", minimum=0),
        Field(name="rounds", kind="number", minimum=1, maximum=limits.ROUNDS),
        optional_pick("outcome", question_builders.words("verb", ("down", "dead"))),
    )
    return [
        Option(verb="wound", fields=(*first, *wound)),
        Option(verb="down", fields=(*first, _NOTE)),
        Option(verb="dead", fields=(*first, _NOTE)),
    ]


def _apply_harm(
    fight: TraumaFight, host: Host, cause: Fighter, target: Fighter, ruling: Choice
) -> None:
    """Like any wound, it takes effect when the phase ends."""
    details = ruling.details
    outcome, damage = details.get("outcome", ruling.verb), details.get("damage", 0)
    ruled = events.Ruled(
        fighter=target.id,
        outcome=cast(events.Harm, outcome),
        note=details.get("note"),
        modifier=details.get("modifier"),
        damage=details.get("damage"),
    )
    fight.tell(host, ruled)
    ruled_effects = [effects.ruled("damage", dice=str(damage))]
    if outcome != "wound":
        ruled_effects.append(effects.ruled("status", to=outcome))
    # A wound that costs no life points needs a modifier to show it, even one of 0.
    if details.get("modifier") or (outcome == "wound" and (details.get("note") or not damage)):
        wound = ruled_modifier(details | {"value": details.get("modifier", 0), "applies": "all"})
        wound.note = wound.note or (None if wound.value else _UNDESCRIBED)
        ruled_effects.append(wound)
    fight.apply_all(host, ruled_effects, Occasion(cause, target, None, "T16"))


def ask_warded(host: Host, attacker: Fighter, weapon: Weapon, target: Fighter, grade: int) -> bool:
    """X8, with `defence = "gm"`."""
    asked = question_builders.decision(
        attacker,
        "warding",
        "ruling",
        [Option(verb="lands"), Option(verb="warded")],
        Choice(verb="lands"),
        weapon=weapon.name,
        target=target.name,
        grade=grades.NAMES[grade],
    )
    return host.decide(asked, lambda given: given.verb == "warded")


def resolve_hit(
    fight: TraumaFight, host: Host, attacker: Fighter, weapon: Weapon, target: Fighter, grade: int
) -> None:
    """T16: the outcome comes from the book, and the program applies no rule of its own."""
    asked = question_builders.decision(
        attacker,
        "outcome",
        "ruling",
        [Option(verb="warded"), *_harm_options()],
        Choice(verb="wound"),
        weapon=weapon.name,
        target=target.name,
        armour=target.armour,
        grade=grades.NAMES[grade],
        surprised=target.surprised or None,
    )
    ruling = host.decide(asked, lambda given: given)
    if ruling.verb == "warded":
        fight.tell(host, events.NoHit(fighter=attacker.id, target=target.id, outcome="warded_off"))
        return
    _apply_harm(fight, host, attacker, target, ruling)
    if weapon.on_hit and ruling.details.get("damage") != 0:  # X4: any wound, unless it is ruled 0
        fight.apply_all(host, weapon.on_hit, Occasion(attacker, target, weapon.name, "X4"))


def settle_action(
    fight: TraumaFight, host: Host, fighter: Fighter, declaration: Declaration
) -> None:
    """T8: something that the GM settles."""
    if host.listening:
        fight.tell(host, events.Acted(fighter=fighter.id, manner=declaration.manner))
    if host.asking:
        named = None if declaration.target == NONE else fight.fighters[declaration.target]
        settle(fight, host, fighter, declaration.manner, named)


def settle(
    fight: TraumaFight,
    host: Host,
    fighter: Fighter,
    name: Label | str | None,
    named: Combatant | None,
) -> None:
    likely = named.id if named and named.is_present() else None
    options = [
        Option(verb="done", fields=(_NOTE,)),
        *_harm_options(pick("target", question_builders.present(fight), likely)),
    ]
    asked = question_builders.decision(
        fighter, "settle", "ruling", options, Choice(verb="done"), name=name
    )
    ruling = host.decide(asked, lambda given: given)
    if ruling.verb != "done":
        _apply_harm(fight, host, fighter, fight.fighter(ruling.details["target"]), ruling)
    elif note := ruling.details.get("note"):
        fight.tell(host, Noted(note=note))


def ask_new_target(
    fight: TraumaFight, host: Host, attacker: Fighter, weapon: Weapon, cause: str
) -> Fighter | None:
    """T10: asked only if another enemy is within reach."""
    candidates = []
    for candidate in questions.active_targets(fight, attacker):
        near = reach.is_within(fight, attacker, weapon, fight.fighter(candidate.value))
        too_far = {"forbidden": message("reason.out_of_reach", name=candidate.label)}
        candidates.append(candidate if near else candidate.model_copy(update=too_far))
    in_reach = [
        each.value
        for each in candidates
        if not each.forbidden and attacker.sees_as_enemy(fight.by_id[each.value])
    ]
    if not in_reach:
        return None
    options = (
        Option(verb="lapse"),
        Option(verb="retarget", fields=(pick("target", candidates, in_reach[0]),)),
    )
    asked = question_builders.decision(attacker, cause, "ruling", options, Choice(verb="lapse"))
    target = host.decide(asked, lambda given: given.details.get("target"))
    return None if target is None else fight.fighter(target)


def rule_on_danger(fight: TraumaFight, host: Host, board: Board, fighter: Fighter) -> bool:
    """T14: whether the figure stops."""
    position = board.grid.position(fighter.cell)
    harm = _harm_options() if host.asking else []
    ruling = rulings.ask_about_danger(fight, host, fighter, position, "T14", harm)
    if ruling.verb not in ("pass", "stop"):
        _apply_harm(fight, host, fighter, fighter, ruling)
    return ruling.verb != "pass"
