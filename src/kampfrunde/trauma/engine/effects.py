"""X1: the table of TRAUMA's effects."""

from typing import Final, cast

from kampfrunde.core.effects import shared_kinds
from kampfrunde.core.live.definitions import Effect
from kampfrunde.core.live.host import Host
from kampfrunde.core.live.occasion import Occasion
from kampfrunde.trauma.dialogue import gm_rulings
from kampfrunde.trauma.live.fight import TraumaFight
from kampfrunde.trauma.live.fighter import Fighter
from kampfrunde.trauma.rules import effects


def _ask(fight: TraumaFight, host: Host, effect: Effect, occasion: Occasion) -> None:
    if shared_kinds.leave_to_the_gm(fight, host, effect, occasion):
        cause = cast(Fighter, occasion.cause)
        gm_rulings.settle(fight, host, cause, effect.record.text, occasion.affected_by(effect))


KINDS: Final[shared_kinds.EffectFunctions] = effects.KINDS | {"ask": _ask}
