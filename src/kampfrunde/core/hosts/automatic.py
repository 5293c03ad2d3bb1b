"""The automatic host, which plays the simulator's fights."""

from collections.abc import Callable
from typing import final

from kampfrunde.core.dice.rng import Rng
from kampfrunde.core.live.combatant import Combatant
from kampfrunde.core.live.host import Host
from kampfrunde.core.model.events import Event


@final
class AutomaticHost(Host):
    """Seeded dice, and each fighter's tactics."""

    def __init__(self, rng: Rng, listener: Callable[[Event], object] | None = None) -> None:
        super().__init__(False, listener is not None, False)
        self.rng = rng
        self._listener = listener

    def roll(self, who: Combatant, purpose: str, count: int, sides: int) -> int:
        total = self.rng.roll(sides)
        for _ in range(count - 1):
            total += self.rng.roll(sides)
        return total

    def lot(self, choices: int) -> int:
        return self.rng.roll(choices) - 1

    def tell(self, event: Event) -> None:
        if self._listener is not None:
            self._listener(event)
