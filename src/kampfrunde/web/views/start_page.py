"""What the start page says of each game. No fight is opened for it."""

from contextlib import suppress
from dataclasses import dataclass, field

from kampfrunde.campaign.campaign import Campaign
from kampfrunde.campaign.drafts import Drafts, Saved
from kampfrunde.campaign.library.party import Member, Party
from kampfrunde.campaign.storage.fight_summaries import FightSummary
from kampfrunde.core.base.errors import InputError, StorageError
from kampfrunde.core.base.records import Label, Language
from kampfrunde.core.content.kinds import CHARACTERS
from kampfrunde.systems import SYSTEMS

_RECENT = 3


@dataclass
class Game:
    """`counts_for` has the characters' names, by the fight that counts for them."""

    system: str
    members: list[Member] = field(default_factory=list)
    counts_for: dict[int | None, list[Label]] = field(default_factory=dict)
    has_faults: bool = False
    prepared: list[Saved] = field(default_factory=list)
    to_go_on: FightSummary | None = None
    recent: list[FightSummary] = field(default_factory=list)

    def fights(self) -> list[FightSummary]:
        return [self.to_go_on, *self.recent] if self.to_go_on else self.recent

    def has_own_work(self) -> bool:
        return bool(self.counts_for or self.has_faults or self.prepared)

    @property
    def is_played(self) -> bool:
        return self.has_own_work() or bool(self.fights())


def games(campaign: Campaign, fights: list[FightSummary], language: Language) -> list[Game]:
    """The GM's own game first: an example of the other does not displace a party."""
    found = [_game(campaign, system.name, fights, language) for system in SYSTEMS]

    def rank(game: Game) -> tuple[bool, bool, float]:
        latest = max((each.updated.timestamp() for each in game.fights()), default=0)
        return bool(game.counts_for), game.has_own_work(), latest

    return sorted(found, key=rank, reverse=True)


def _game(campaign: Campaign, system: str, fights: list[FightSummary], language: Language) -> Game:
    game = Game(system)
    # A damaged party or draft must not lock the GM out of the fights.
    try:
        library = campaign.library(system)
        for item in library.items(CHARACTERS):
            game.counts_for.setdefault(item.fight, []).append(item.record.name)
        if game.counts_for:
            party = Party(library, language)
            game.members, game.has_faults = party.members(), bool(party.faults)
    except (StorageError, InputError):
        game.has_faults = True
    with suppress(StorageError):
        game.prepared = Drafts(campaign, system).saved()
    own = [each for each in fights if each.system == system]
    of_the_party = [each for each in own if each.id in game.counts_for]
    game.to_go_on = next((each for each in of_the_party + own[:_RECENT] if not each.over), None)
    others = [each for each in own[:_RECENT] if each is not game.to_go_on]
    # Beside one to go on with, they stand under its heading.
    game.recent = [each for each in others if not (game.to_go_on and each.over)][: _RECENT - 1]
    return game
