"""X6: the exact odds of an ability."""

from fractions import Fraction
from functools import partial
from typing import final

from kampfrunde.core.effects.abilities import apply
from kampfrunde.core.hosts.exact import ExactHost
from kampfrunde.core.system.odds import Result
from kampfrunde.trauma.engine.trial import Trial
from kampfrunde.trauma.model.sheets import TraumaSnapshot
from kampfrunde.trauma.rules import abilities


@final
class TraumaAbilityStudy:
    """The check and the resistance depend on each other through the grade alone."""

    def __init__(
        self, snapshot: TraumaSnapshot, user: str, ability: int, target: str, attended: bool
    ) -> None:
        self._trial = Trial(snapshot, user, target)
        self._own = self._trial.actor.own_abilities[ability]
        self._attended = attended

    def chance_to_work(self) -> Fraction:
        trial, own, host = self._trial, self._own, ExactHost(self._attended)
        rolled = host.chances(partial(abilities.own_grade, trial.fight, host, trial.actor, own))
        works = Fraction(0)
        for grade, chance in rolled.items():
            resisting = partial(abilities.works_on, trial.fight, host, own, trial.target, grade)
            works += chance * host.chances(resisting).get(True, Fraction(0))
        return works

    def results(self, most_rolls: int) -> dict[Result, Fraction]:
        trial, host = self._trial, ExactHost(self._attended, most_rolls)

        def result() -> Result:
            apply(trial.fight, host, trial.actor, self._own.ability, [trial.target])
            return trial.result(host)

        return host.chances(result)
