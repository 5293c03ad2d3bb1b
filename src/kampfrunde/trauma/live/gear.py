"""A live TRAUMA weapon."""

from typing import Final, final

from kampfrunde.core.base.records import updated
from kampfrunde.core.dice.notation import parse_dice
from kampfrunde.trauma.model.equipment import CarriedWeapon

UNLIMITED: Final = -1


@final
class Weapon:
    def __init__(self, record: CarriedWeapon, number: int, skill: int) -> None:
        self._record = record
        self.number: Final = number
        self.name: Final = record.name
        self.skill: Final = skill
        self.delay: Final = record.delay
        self.load: Final = record.load
        self.damage: Final = parse_dice(record.damage)
        self.missile: Final = record.range is not None
        self.reach: Final = record.metres()
        self.natural: Final = record.natural
        self.loaded = record.loaded or record.load == 0
        self.rounds_loading = record.rounds_loading
        shots = record.ammunition if self.missile else None
        self.ammunition = UNLIMITED if shots is None else shots

    def is_ready(self) -> bool:
        return self.loaded and self.ammunition != 0

    def can_be_loaded(self) -> bool:
        return not self.loaded and self.ammunition != 0

    def spend_round_loading(self) -> None:
        """T11: wounds do not interrupt it, and neither does a round spent on something else."""
        self.rounds_loading += 1
        if self.rounds_loading >= self.load:
            self.loaded = True
            self.rounds_loading = 0

    def shoot(self) -> None:
        """T11: one load gives one shot."""
        self.loaded = self.load == 0
        if self.ammunition > 0:
            self.ammunition -= 1

    def record(self) -> CarriedWeapon:
        if self.missile:
            values = {
                "loaded": self.loaded,
                "rounds_loading": self.rounds_loading,
                "ammunition": None if self.ammunition == UNLIMITED else self.ammunition,
            }
            self._record = updated(self._record, values)
        return self._record
