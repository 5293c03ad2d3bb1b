"""What a simulation found, and how sure it is."""

import math
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field

from kampfrunde.core.records import Message, Record

Z_95 = 1.959964


class Share(Record):
    """How often something happened, with the 95 % Wilson interval of its chance."""

    count: int
    chance: float
    low: float
    high: float


def share(count: int, total: int) -> Share:
    if total == 0:
        return Share(count=0, chance=0, low=0, high=1)
    chance, z_squared = count / total, Z_95**2
    centre = (chance + z_squared / (2 * total)) / (1 + z_squared / total)
    spread = math.sqrt(chance * (1 - chance) / total + z_squared / (4 * total**2))
    margin = Z_95 * spread / (1 + z_squared / total)
    low = 0 if count == 0 else centre - margin
    return Share(count=count, chance=chance, low=low, high=1 if count == total else centre + margin)


class SideResult(Record):
    """`first_win` is the number of a fight to replay."""

    wins: int
    chance: float
    low: float
    high: float
    first_win: int | None


class FighterResult(Record):
    """`down` includes `dead`. The damage is the mean, in life points lost."""

    name: str
    side: str
    player: bool
    tactics: str
    down: Share
    dead: Share
    gave_up: Share
    lost_limb: Share
    lost_weapon: Share
    damage_dealt: float
    damage_taken: float


class Simulation(Record):
    """`fights` is less than was asked for if the run was stopped."""

    fights: int
    seed: int
    attacks: int
    seconds: float
    compiled: bool
    stopped: bool
    sides: dict[str, SideResult]
    draws: int
    draw_share: Share
    mean_rounds: float
    mean_rounds_interval: tuple[float, float]
    rounds: dict[int, int]
    party_fell: Share
    any_player_fell: Share
    fighters: dict[str, FighterResult]
    # Fights to replay: "party_fell", "draw", "shortest" and "longest", where there is one.
    examples: dict[str, int]
    rules: dict[str, str | int | float | bool]
    house_rules: tuple[Message, ...]

    def worded(self, say: Callable[[Message], str]) -> "WordedSimulation":
        return WordedSimulation.model_validate(
            dict(self) | {"house_rules": tuple(map(say, self.house_rules))}
        )


class WordedSimulation(Simulation):
    """As the Python API and the JSON give it: with its house rules as plain text."""

    house_rules: tuple[str, ...]  # type: ignore[assignment]


@dataclass
class Tally:
    """The counts of a run of fights. Adding later fights keeps the earlier examples."""

    fights: int = 0
    attacks: int = 0
    party_fell: int = 0
    any_player_fell: int = 0
    wins: list[int] = field(default_factory=list)
    fighters: list[int] = field(default_factory=list)
    rounds: Counter[int] = field(default_factory=Counter)
    first_win: list[int] = field(default_factory=list)
    first_of_length: dict[int, int] = field(default_factory=dict)
    first_party_fell: int = 0

    def followed_by(self, later: "Tally") -> "Tally":
        if not self.fights:
            return later
        return Tally(
            fights=self.fights + later.fights,
            attacks=self.attacks + later.attacks,
            party_fell=self.party_fell + later.party_fell,
            any_player_fell=self.any_player_fell + later.any_player_fell,
            wins=[a + b for a, b in zip(self.wins, later.wins, strict=True)],
            fighters=[a + b for a, b in zip(self.fighters, later.fighters, strict=True)],
            rounds=self.rounds + later.rounds,
            first_win=[a or b for a, b in zip(self.first_win, later.first_win, strict=True)],
            first_of_length=later.first_of_length | self.first_of_length,
            first_party_fell=self.first_party_fell or later.first_party_fell,
        )

    def mean_rounds(self) -> tuple[float, float]:
        """The mean, and the margin of its 95 % interval."""
        total = sum(length * count for length, count in self.rounds.items())
        squares = sum(length**2 * count for length, count in self.rounds.items())
        if self.fights < 2:
            return total, 0
        variance = (squares * self.fights - total**2) / (self.fights * (self.fights - 1))
        return total / self.fights, Z_95 * math.sqrt(variance / self.fights)
