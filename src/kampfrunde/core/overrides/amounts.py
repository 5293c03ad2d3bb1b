"""The amount of an override, given as a number or as dice."""

from typing import Any

from kampfrunde.core.base.errors import IllegalAnswer, located
from kampfrunde.core.dice.notation import Dice, parse_dice
from kampfrunde.core.model.questions import Choice


def with_whole_amount(given: Choice) -> Choice:
    """A script may send 5.0 for 5, which is no dice notation."""
    amount = given.details.get("amount")
    if not (isinstance(amount, float) and amount.is_integer()):
        return given
    return given.model_copy(update={"details": given.details | {"amount": int(amount)}})


def dice_of(details: dict[str, Any], name: str, least: int) -> Dice:
    """Refuses an amount that cannot reach `least`."""
    dice = parse_dice(details[name])
    if dice.maximum < least:
        with located("place.detail", name=name):
            raise IllegalAnswer("error.too_small", found=details[name], limit=least)
    return dice
