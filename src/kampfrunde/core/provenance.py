"""Which of a fight's values are our stand-ins, for figures that rest on them."""

from collections.abc import Iterable

from kampfrunde.core.reading import Definition
from kampfrunde.core.records import Message, message


def house_values(definitions: Iterable[Definition | None]) -> list[Message]:
    names = dict.fromkeys(each.name for each in definitions if each and each.source == "house")
    return [message("house.values", names=list(names))] if names else []
