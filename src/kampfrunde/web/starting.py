"""The ways to start a fight: an example, a file's text, or ready-made fighters."""

from functools import cache
from typing import Annotated, Any, Literal

from pydantic import Field, model_validator

from kampfrunde.api import start_journal
from kampfrunde.campaign.journal import Journal
from kampfrunde.campaign.store import Campaign
from kampfrunde.core import limits
from kampfrunde.core.encounter import Encounter
from kampfrunde.core.errors import InputError
from kampfrunde.core.records import Label, Language
from kampfrunde.core.snapshot import Sheet
from kampfrunde.formats import encounters
from kampfrunde.formats.text import check_size, decode
from kampfrunde.systems import SYSTEMS
from kampfrunde.web.context import RequestBody
from kampfrunde.wording.words import Words


class Seats(RequestBody):
    dice: Literal["digital", "players", "typed"] = Field(
        "digital", description="Whose rolls are asked for."
    )
    opponents: Literal["tactics", "person"] = "tactics"
    seed: Annotated[int, Field(ge=0, lt=2**63)] | None = None

    def journal(self, encounter: Encounter) -> Journal:
        # With no player and everyone on tactics, the fight would be over before it is seen.
        anyone_plays = any(sheet.player for sheet in encounter.start.fighters)
        return start_journal(
            encounter, self.seed, self.dice, self.opponents if anyone_plays else "person"
        )


class NewFight(Seats):
    """Give either `example` or `encounter`."""

    example: str | None = Field(None, description="The name of a bundled example.")
    encounter: str | None = Field(None, description="The text of an encounter file.")

    @model_validator(mode="after")
    def _check_source(self) -> "NewFight":
        if (self.example is None) == (self.encounter is None):
            raise InputError("error.either_or", one="example", other="encounter")
        return self

    def start(self, campaign: Campaign, words: Words) -> Journal:
        if self.example is None:
            text = (self.encounter or "").encode(errors="replace")
            return self.journal(from_file(text, "Kampfrunde", campaign, words))
        text = encounters.examples().find(self.example).encode()
        return self.journal(from_file(text, self.example, campaign, words))


class Lineup(Seats):
    """How many of each ready-made fighter are on each side."""

    system: str
    players: dict[str, int | str] = {}
    enemies: dict[str, int | str] = {}

    def start(self, campaign: Campaign, words: Words) -> Journal:
        fighters = self._entries(self.players, True, words) + self._entries(
            self.enemies, False, words
        )
        if len({entry["player"] for entry in fighters}) < 2:
            raise InputError("error.empty_side")
        data = {"system": self.system, "title": words.say("page.own_fight"), "fighters": fighters}
        own = campaign.definitions
        return self.journal(encounters.build_encounter(data, "", words.language, own))

    def _entries(
        self, counts: dict[str, int | str], player: bool, words: Words
    ) -> list[dict[str, Any]]:
        side = words.say("page.party" if player else "page.enemies")
        entries = []
        for name, count in counts.items():
            entry = {"template": name, "count": count, "side": side, "player": player}
            if player and str(self.enemies.get(name, 0)) != "0":
                entry["name"] = f"{name} ({side})"
            entries += [entry] if str(count) != "0" else []
        return entries


@cache
def example(name: str, language: Language) -> Encounter:
    return encounters.parse_encounter(encounters.examples().find(name), name, language)


def from_file(content: bytes, title: str, campaign: Campaign, words: Words) -> Encounter:
    check_size(content, limits.FILE_BYTES)
    return encounters.parse_encounter(
        decode(content), title, words.language, own=campaign.definitions
    )


@cache
def ready_made(system: str, language: Language) -> list[tuple[Label, Sheet]]:
    """Each ready-made fighter's name, with a sheet to show."""
    blank = encounters.blank_encounter(SYSTEMS.find(system), language)
    names = [template.name for template in blank.outfitter.templates]
    return [(name, blank.recruits(blank.start, name.de, {})[0]) for name in names]
