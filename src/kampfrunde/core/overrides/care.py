"""Care between fights: the fight's own overrides, on a fight of the party that is over."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Annotated, Any

from pydantic import Field, field_validator

from kampfrunde.core.base import limits
from kampfrunde.core.base.errors import IllegalAnswer
from kampfrunde.core.base.records import Data, Label, Language
from kampfrunde.core.content.encounter import Encounter
from kampfrunde.core.content.kinds import over_definitions
from kampfrunde.core.dice.rng import Rng
from kampfrunde.core.hosts.automatic import AutomaticHost
from kampfrunde.core.live.fight import LiveFight
from kampfrunde.core.model.questions import Option
from kampfrunde.core.model.snapshot import Sheet, Snapshot
from kampfrunde.core.overrides.amounts import dice_of
from kampfrunde.core.overrides.commands import commands_of
from kampfrunde.core.schema.field_types import WHOLE, Flag, Name
from kampfrunde.core.schema.validation import Entry, read
from kampfrunde.core.system.contract import OverrideContext, System

_SIDE = Label.plain("party")


def ended_fight(
    system: System,
    characters: Sequence[Data],
    definitions: dict[str, Any],
    language: Language,
) -> tuple[Encounter, LiveFight]:
    """The characters come first. Two placeholders follow, since a fight needs two sides."""
    placeholders = [
        system.starter().arenas[0].fighter | {"name": f"({each})", "side": each} for each in "AB"
    ]
    fighters = [*(each | {"side": _SIDE} for each in characters), *placeholders]
    file = read(system.file_model, {"system": system.name, "fighters": fighters})
    encounter = Encounter(system, over_definitions(file, definitions), "camp", language)
    return encounter, _ended(system, encounter.start)


def ended_with(camp: Encounter, sheets: Sequence[Sheet]) -> LiveFight:
    """An `ended_fight` without characters, with these put in front."""
    patients = [each.model_copy(update={"id": f"c{at}"}) for at, each in enumerate(sheets)]
    start = camp.start.model_copy(update={"fighters": (*patients, *camp.start.fighters)})
    return _ended(camp.system, camp.sheet_builder.completed(start))


def _ended(system: System, start: Snapshot) -> LiveFight:
    live = system.restore(start.model_copy(update={"begun": True, "over": True}))
    live.reconcile(AutomaticHost(Rng(0)))
    return live


class Care(Entry):
    """For everyone who has a use for it, in this order. Each key is an override's verb.

    `heal` is points or dice for each character, and `time` is in minutes. Gear is repaired fully.
    """

    first_aid: Flag = False
    bandage: Flag = False
    heal: Name | None = None
    repair: Flag = False
    refill: Flag = False
    time: Annotated[int, Field(ge=1, le=limits.NUMBER), WHOLE] | None = None

    @field_validator("heal")
    @classmethod
    def _check_dice(cls, amount: str | None) -> str | None:
        if amount is not None:
            dice_of({"amount": amount}, "amount", least=0)
        return amount

    @classmethod
    def takes_an_amount(cls, verb: str) -> bool:
        return cls.model_fields[verb].default is None

    def verbs(self) -> list[str]:
        return [verb for verb, given in self if given]

    def give(self, camp: Encounter, fight: LiveFight, patients: Sequence[str], rng: Rng) -> None:
        host = AutomaticHost(rng)
        commands = {each.option.verb: each for each in commands_of(camp, fight)}
        for command in map(commands.__getitem__, self.verbs()):
            for details in self._details(command.option, patients):
                with suppress(IllegalAnswer):  # They are dead, or have no need of it.
                    command.carry_out(fight, OverrideContext(host, details, False))
            fight.reconcile(host)

    def _details(self, option: Option, patients: Sequence[str]) -> Iterator[Data]:
        if option.verb == "time":
            yield {"minutes": self.time, "deadly": True}
        elif option.verb == "repair":
            items = next(each.candidates for each in option.fields if each.name == "item")
            for patient in patients:
                for item in (it for it in items if not it.only_for or patient in it.only_for):
                    yield {"fighter": patient, "item": item.value, "amount": limits.NUMBER}
        else:
            yield from ({"fighter": each, "amount": self.heal} for each in patients)
