"""X1 and E21: the table of Ennya's effects, and the GM's rulings as uses of it."""

from typing import Final, cast

from kampfrunde.core.effects import shared_kinds
from kampfrunde.core.live.definitions import Effect
from kampfrunde.core.live.host import Host
from kampfrunde.core.live.occasion import Occasion
from kampfrunde.core.model.events import Noted
from kampfrunde.core.model.questions import Choice
from kampfrunde.ennya.dialogue import candidates, timed_action_question
from kampfrunde.ennya.live.fight import EnnyaFight
from kampfrunde.ennya.live.fighter import Fighter
from kampfrunde.ennya.rules import actions, dying, effects


def asks_again(ruling: Choice) -> bool:
    """After an opposed roll, or an effect marked `more`."""
    return ruling.verb == "oppose" or bool(ruling.details.get("more"))


def apply_ruling(fight: EnnyaFight, host: Host, fighter: Fighter, ruling: Choice) -> None:
    details = ruling.details
    if ruling.verb == "done":
        if note := details.get("note"):
            fight.tell(host, Noted(note=note))
        return
    target = fight.fighter(details["target"])
    occasion = Occasion(fighter, target, None, "E21")
    if ruling.verb == "oppose":
        own = fighter.skill_or_level(details["level"])
        actions.oppose(fight, host, fighter, own, target, target.skill_or_level(details["against"]))
    elif ruling.verb == "first_aid":
        dying.give_first_aid(fight, host, target)
    elif ruling.verb == "modifier":
        fight.apply_effect(host, shared_kinds.ruled_modifier(details), occasion)
    else:
        if ruling.verb == "damage":
            target.notice_attack()
        part = candidates.chosen_part(target, details.get("part"))
        effect = effects.ruled(ruling.verb, details["amount"], part, details.get("armour"))
        fight.apply_effect(host, effect, occasion)


def _ask(fight: EnnyaFight, host: Host, effect: Effect, occasion: Occasion) -> None:
    cause, subject = cast(Fighter, occasion.cause), occasion.affected_by(effect)
    asks = shared_kinds.leave_to_the_gm(fight, host, effect, occasion)
    while asks:
        ruling = timed_action_question.ask_ruling(
            fight, host, cause, effect.record.text, subject.id
        )
        apply_ruling(fight, host, cause, ruling)
        asks = asks_again(ruling)


KINDS: Final[shared_kinds.EffectFunctions] = effects.KINDS | {"ask": _ask}
