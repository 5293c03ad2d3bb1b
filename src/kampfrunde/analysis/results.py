"""What a simulation found, and how sure it is."""

import math
from collections.abc import Callable

from kampfrunde.core.base.records import Message, Record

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
    left_out: tuple[str, ...] = ()  # S5: the names of those who only come when the GM says

    def worded(self, say: Callable[[Message], str]) -> "WordedSimulation":
        return WordedSimulation.model_validate(
            dict(self) | {"house_rules": tuple(map(say, self.house_rules))}
        )


class WordedSimulation(Simulation):
    """As the Python API and the JSON give it: with its house rules as plain text."""

    house_rules: tuple[str, ...]  # type: ignore[assignment]
