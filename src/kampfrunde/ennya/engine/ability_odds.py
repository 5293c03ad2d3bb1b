"""X6: the exact odds of an ability."""

from fractions import Fraction
from typing import final

from kampfrunde.core.effects.abilities import apply
from kampfrunde.core.hosts.exact import ExactHost
from kampfrunde.core.system.odds import Result
from kampfrunde.ennya.engine.trial import Trial
from kampfrunde.ennya.model.sheets import EnnyaSnapshot
from kampfrunde.ennya.rules import abilities


@final
class EnnyaAbilityStudy:
    """The check and the effects are independent, so each is enumerated by itself."""

    def __init__(
        self, snapshot: EnnyaSnapshot, user: str, ability: int, target: str, attended: bool
    ) -> None:
        self._trial = Trial(snapshot, user, target)
        self._own = self._trial.actor.own_abilities[ability]

    def chance_to_work(self) -> Fraction:
        trial, own, host = self._trial, self._own, ExactHost()

        def works() -> bool:
            affected = abilities.check(trial.fight, host, trial.actor, own, [trial.target])
            if own.has_rolled_cost:  # Nothing else that a check changes bears on the next.
                trial.rewind()
            return len(affected) > 0

        return host.chances(works).get(True, Fraction(0))

    def results(self, most_rolls: int) -> dict[Result, Fraction]:
        trial, host = self._trial, self._trial.host(most_rolls)

        def result() -> Result:
            apply(trial.fight, host, trial.actor, self._own.ability, [trial.target])
            return trial.result()

        return host.chances(result)
