"""What stands for a fighter: their portrait, or else an emblem.

The emblem follows from a `Figure` alone, so it tells a viewer nothing that they do not know.
"""

import re
from functools import lru_cache
from typing import NamedTuple

from kampfrunde.campaign.visibility.fighters import Figure
from kampfrunde.core.base.records import Label
from kampfrunde.core.model.snapshot import Sheet

# German joins words, so most may end a longer one. The first that fits counts.
_BY_NAME = {
    "dragon": r"(drachen?|drachin|dragon|drake|wyvern|lindwurm)\b",
    "kraken": r"(kraken?|oktopus|octopus|squid)\b",
    "crawler": r"(s[ck]orpion|spinne|spider|käfer|beetle)\b",
    "skull": r"(skelett|skeleton|untoter?|undead|zombie|ghul|ghoul)\b",
    "paw": r"(bär|bärin|\bbear|löwe|\blion|tiger)\b",
    "beast": r"(wolf|wölfin|hund|\bdog|hound|\bwarg)\b",
    "staff": r"\b(hexer?|magier(in)?|zauber(er|in)|warlock|witch|wizard|mage)\b",
    "creature": r"(troll|\boger|\bogre|dämon|demon)\b",
}
_BY_WEAPON = {
    "bow": r"bogen|armbrust|bow\b",
    "gun": r"pistol|flinte|gewehr|revolver|muskete?|gun\b|rifle",
    "dagger": r"dolch|messer|dagger|knife",
    "sword": r"schwert|säbel|degen|florett|händer|klinge|sword|sab(re|er)|rapier|blade|katana",
    "axe": r"axt|beil|hellebarde|axe\b|halberd|hatchet",
    "hammer": r"hammer",
    "club": r"keule|kolben|knüppel|morgenstern|flegel|pfanne|club|mace|flail",
    "spear": r"speer|lanze|spie(ß|ss)|pike|spear|lance|javelin",
    "staff": r"stab|stock|staff|wand\b",
    "fist": r"faust|fu(ß|ss)\b|fist|foot",
    "paw": r"pranke|klaue|kralle|tatze|paw|claw",
    "beast": r"biss|bite",
}
_BY_BODY = {"four_legged": "beast", "winged": "dragon", "other": "creature"}
_NUMBER = re.compile(r" ([0-9]{1,3})(?: \(.*\))?$")


class Looks(NamedTuple):
    portrait: str | None  # its address
    emblem: str  # a key of `EMBLEMS`
    number: str


def portrait_address(portrait: str) -> str:
    return f"/portraits/{portrait}"


def looks(who: Figure | Sheet) -> Looks:
    """A sheet hides nothing, so it is for the GM's pages only."""
    if isinstance(who, Sheet):
        return _looks(who.name, who.portrait, who.body_shown(), who.weapon_shown())
    return _looks(who.name, who.portrait, who.body, who.weapon)


@lru_cache(maxsize=2000)
def _looks(name: str, portrait: str | None, body: str, weapon: Label | None) -> Looks:
    emblem = (
        _named(name, _BY_NAME)
        or _BY_BODY.get(body)
        or (weapon and _named(f"{weapon.de} {weapon.en}", _BY_WEAPON))
        or "stranger"
    )
    number = _NUMBER.search(name)
    return Looks(portrait and portrait_address(portrait), emblem, number[1] if number else "")


def _named(name: str, patterns: dict[str, str]) -> str | None:
    return next((each for each, words in patterns.items() if re.search(words, name.lower())), None)
