"""The circumstances under which a list of effects applies."""

from __future__ import annotations

from mypy_extensions import mypyc_attr

from kampfrunde.core.base.records import Label, message
from kampfrunde.core.dice.notation import Dice
from kampfrunde.core.live.combatant import Combatant
from kampfrunde.core.live.definitions import Effect
from kampfrunde.core.live.host import Host


@mypyc_attr(acyclic=True)
class Occasion:
    """`subject` is hit, targeted or bearing the condition. `source` names what has the effects."""

    def __init__(
        self, cause: Combatant, subject: Combatant, source: Label | None, rule: str
    ) -> None:
        self.cause = cause
        self.subject = subject
        self.opponent = subject
        self.roller = cause
        self.source = source
        self.rule = rule
        self.at_once = False  # even in a system whose effects wait for the end of a phase
        self.is_override = False  # so nobody can be asked
        self.depth = 0  # in tables that roll on each other
        self.table_rolls = 0
        # X5: what an ability's dice showed, since they are rolled once for all its targets.
        self.rolled: dict[Effect, int] | None = None

    @staticmethod
    def of_the_gm(subject: Combatant, rule: str) -> Occasion:
        occasion = Occasion(subject, subject, None, rule)
        occasion.at_once = occasion.is_override = True
        return occasion

    def affected_by(self, effect: Effect) -> Combatant:
        if effect.on_self:
            return self.cause
        return self.opponent if effect.on_opponent else self.subject

    def roll(
        self, host: Host, effect: Effect, dice: Dice, purpose: str, about: Label | None
    ) -> int:
        """The faces of an effect's dice. The prompt names what they are `about`, or the source."""
        if not dice.terms:
            return 0
        rolled = self.rolled if self.depth == 0 else None
        if rolled is not None and effect in rolled:
            return rolled[effect]
        name = about or self.source
        if host.asking and name is not None:
            # On a phone, a roll for someone who is hidden would give them away.
            affected = self.affected_by(effect)
            aside = {"for_the_gm": True} if affected.hidden or affected.is_under_fog() else {}
            prompt = message(f"roll.{purpose}_of", name=name, **aside)
            faces = host.ask_faces(self.roller, purpose, prompt, dice)
        else:
            faces = host.roll_faces(self.roller, purpose, dice)
        if rolled is not None:
            rolled[effect] = faces
        return faces
