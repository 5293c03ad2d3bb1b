"""Answers and overrides that no longer fit. They come back if another correction makes room."""

from collections.abc import Sequence

from kampfrunde.campaign.history.steps import DeferredAnswers, Item, Override, Step
from kampfrunde.core.live.fight import LiveFight
from kampfrunde.core.model.answers import Answer, Key


class SetAside:
    """`dropped` has what this run has newly set aside, for telling the GM."""

    def __init__(self, engine: type[LiveFight], items: Sequence[Item]) -> None:
        self.dropped: list[Answer] = []
        self._engine = engine
        self._overrides = [each for each in items if isinstance(each, Override)]
        answers = (each for each in items if isinstance(each, DeferredAnswers))
        self._by_place = {self._place(each.round, each.name): each for each in answers}
        self._taken: list[Answer] = []

    def to_store(self) -> tuple[Item, ...]:
        return *self._by_place.values(), *self._overrides

    def add(self, unused: DeferredAnswers) -> None:
        if not unused.answers:
            return
        self.dropped += [each for each in unused.answers if each not in self._taken]
        place = self._place(unused.round, unused.name)
        earlier = self._by_place[place].answers if place in self._by_place else ()
        by_key = {each.key: each for each in (*earlier, *unused.answers)}
        self._by_place[place] = DeferredAnswers(unused.round, unused.name, tuple(by_key.values()))

    def add_override(self, override: Override) -> None:
        key = Key(override.choice.details.get("fighter"), "override")
        self.dropped.append(Answer(key=key, value=override.choice, source="person"))
        self._overrides.append(override)

    def take(self, step: Step) -> tuple[Answer, ...]:
        """Those of this very step, for the questions to which it has no newer answer."""
        place = self._place(step.start.round, step.name)
        if place not in self._by_place or step.start.over:
            return ()
        found = self._by_place.pop(place)
        answered = {each.key for each in (*step.answers, *step.kept)}
        taken = tuple(each for each in found.answers if each.key not in answered)
        self._taken += taken
        return taken

    def take_overrides(self, first_round: int) -> list[Override]:
        taken = [each for each in self._overrides if each.met_at[0] >= first_round]
        self._overrides = [each for each in self._overrides if each.met_at[0] < first_round]
        return taken

    def _place(self, round_number: int, name: str) -> str:
        shared = self._engine.shares_answers(name)
        return self._engine.step_kind(round_number, name) if shared else f"{round_number}/{name}"
