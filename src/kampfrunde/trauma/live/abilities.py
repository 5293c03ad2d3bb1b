"""What TRAUMA adds to a fighter's ability, and an effect that waits for the end of the phase."""

from __future__ import annotations

from typing import Final, cast, final

from mypy_extensions import mypyc_attr

from kampfrunde.core.base.names import fold
from kampfrunde.core.base.records import Label
from kampfrunde.core.live.definitions import Effect
from kampfrunde.core.live.holdings import Known
from kampfrunde.trauma.model.effects import TraumaAbility, TraumaEffect
from kampfrunde.trauma.model.sheets import ComingEffect


@final
class OwnAbility:
    """`skill` is the user's value, and `against` the folded name of what a target resists with."""

    def __init__(self, known: Known, record: TraumaAbility, skill: int | None) -> None:
        self.known: Final = known
        self.ability: Final = known.ability
        self.skill: Final = skill
        self.against: Final = fold(record.against or "")
        self.delay: Final = record.delay

    def is_prepared(self) -> bool:
        return self.known.prepared >= self.ability.rounds


@final
@mypyc_attr(acyclic=True)
class Coming:
    """`faces` is what its dice showed, and `cause` a place in the list of fighters."""

    def __init__(self, effect: Effect, faces: int, cause: int, source: Label | None) -> None:
        self.effect: Final = effect
        self.faces: Final = faces
        self.cause: Final = cause
        self.source: Final = source

    @staticmethod
    def restore(record: ComingEffect) -> Coming:
        return Coming(Effect(record.effect), record.faces, record.cause, record.source)

    def record(self) -> ComingEffect:
        effect = cast(TraumaEffect, self.effect.record)
        return ComingEffect(effect=effect, faces=self.faces, cause=self.cause, source=self.source)
