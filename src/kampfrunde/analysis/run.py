"""The settings that all simulations of one comparison share."""

from collections.abc import Callable
from concurrent.futures import Executor
from dataclasses import dataclass

from kampfrunde.analysis.results import Simulation
from kampfrunde.analysis.simulation import Situation, simulate
from kampfrunde.core.content.encounter import Encounter


@dataclass(frozen=True)
class Run:
    """How to simulate. `progress` is told how much is done, and of how much if that is known."""

    fights: int
    seed: int
    executor: Executor | None = None
    progress: Callable[[int, int | None], object] = lambda done, total: None
    stop: Callable[[], bool] = lambda: False

    def of(self, encounter: Encounter, done: int, total: int | None) -> Simulation:
        """`done` and `total` count simulations."""

        def tell(fights: int) -> None:
            self.progress(done * self.fights + fights, total and total * self.fights)

        return simulate(
            Situation(encounter.start), self.fights, self.seed, self.executor, tell, self.stop
        )
