"""A live TRAUMA weapon."""

from typing import Final, final

from kampfrunde.core.base.names import fold
from kampfrunde.core.base.records import updated
from kampfrunde.core.dice.notation import parse_dice
from kampfrunde.core.live.definitions import live_effects
from kampfrunde.trauma.model import equipment
from kampfrunde.trauma.model.equipment import CarriedWeapon

UNLIMITED: Final = -1


@final
class Mode:
    """X8: one manner of striking with a weapon. A weapon without modes has a nameless one."""

    def __init__(self, weapon: CarriedWeapon, mode: equipment.Mode | None) -> None:
        own = {} if mode is None else {key: each for key, each in mode if each is not None}
        self.name: Final = None if mode is None else mode.name
        self.damage: Final = parse_dice(own.get("damage", weapon.damage))
        self.type: Final = fold(own.get("type", weapon.type) or "")
        self.delay: Final[int] = own.get("delay", weapon.delay)
        self.pierce: Final[int] = own.get("pierce", weapon.pierce)


@final
class Weapon:
    def __init__(self, record: CarriedWeapon, number: int, skill: int) -> None:
        self._record = record
        self.number: Final = number
        self.name: Final = record.name
        self.skill: Final = skill
        self.modes: Final = [Mode(record, each) for each in record.modes] or [Mode(record, None)]
        self.mode: Final = self.modes[0]  # the one that tactics take
        self.delay: Final = self.mode.delay
        self.load: Final = record.load
        self.damage: Final = self.mode.damage
        self.parry: Final = skill + record.parry
        self.on_hit: Final = live_effects(record.on_hit)
        self.missile: Final = record.range is not None
        self.reach: Final = record.metres()
        self.natural: Final = record.natural
        self.loaded = record.loaded or record.load == 0
        self.rounds_loading = record.rounds_loading
        shots = record.ammunition if self.missile else None
        self.ammunition = UNLIMITED if shots is None else shots

    def mode_for(self, manner: str) -> Mode:
        """X8: the mode is T8's manner. Any other manner leaves the first."""
        for mode in self.modes if manner else ():
            name = mode.name
            if name is not None and fold(manner) in (fold(name.de), fold(name.en)):
                return mode
        return self.mode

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
