"""The ways to start a fight: an example or a file's text."""

from functools import cache
from typing import Annotated, Literal

from pydantic import Field, Strict, model_validator

from kampfrunde.api import journal_for_a_gm
from kampfrunde.campaign.campaign import Campaign
from kampfrunde.campaign.history.journal import Journal
from kampfrunde.core.base import limits
from kampfrunde.core.base.errors import InputError
from kampfrunde.core.base.records import Language
from kampfrunde.core.content.encounter import Encounter
from kampfrunde.formats.encounter import reading
from kampfrunde.formats.pictures import CleanPicture
from kampfrunde.formats.text import check_size, decode
from kampfrunde.web.session import jobs
from kampfrunde.web.session.dependencies import RequestBody
from kampfrunde.wording.words import Words

Seed = Annotated[int, Field(ge=0, lt=2**63)]


class Seats(RequestBody):
    dice: Literal["digital", "players", "typed"] = Field(
        "digital", description="Whose rolls are asked for."
    )
    opponents: Literal["tactics", "person"] = "tactics"
    seed: Seed | None = None

    def journal(self, encounter: Encounter) -> Journal:
        return journal_for_a_gm(encounter, self.seed, self.dice, self.opponents, jobs.report)


class NewFight(Seats):
    """Give either `example` or `encounter`."""

    seed: Annotated[Seed, Strict()] | None = None
    example: str | None = Field(None, description="The name of a bundled example.")
    encounter: str | None = Field(None, description="The text of an encounter file.")

    @model_validator(mode="after")
    def _check_source(self) -> "NewFight":
        if (self.example is None) == (self.encounter is None):
            raise InputError("error.either_or", one="example", other="encounter")
        return self

    def start(self, campaign: Campaign, words: Words) -> Journal:
        text = (
            self.encounter if self.example is None else reading.example_with_picture(self.example)
        )
        content = (text or "").encode(errors="replace")
        return self.journal(from_file(content, self.example or "Kampfrunde", campaign, words))


@cache
def example(name: str, language: Language) -> Encounter:
    return reading.parse_encounter(reading.examples().find(name), name, language)


def from_file(content: bytes, title: str, campaign: Campaign, words: Words) -> Encounter:
    check_size(content, limits.FILE_BYTES)

    def keep(picture: CleanPicture) -> None:
        campaign.pictures.add(picture.id, picture.media_type, picture.data)

    text = decode(content)
    return reading.parse_encounter(text, title, words.language, None, campaign.definitions, keep)
