"""What had happened after a corrected die, kept until the fight gets there again."""

from collections import Counter
from collections.abc import Callable, Iterable

from kampfrunde.campaign.history.set_aside import SetAside
from kampfrunde.campaign.history.steps import (
    AFTER_THE_END,
    AFTER_THE_STEP,
    DeferredAnswers,
    Item,
    Override,
    Step,
)
from kampfrunde.core.effects.conditions import is_a_tick
from kampfrunde.core.hosts.interactive import ORDER
from kampfrunde.core.live.fight import LiveFight
from kampfrunde.core.model.answers import Answer, Key
from kampfrunde.core.model.questions import Choice


def answers_of(step: Step) -> DeferredAnswers:
    answers = (*step.answers, *step.kept)
    return DeferredAnswers(step.start.round, step.name, answers)


def with_overrides(items: Iterable[Item], overrides: Iterable[Override]) -> list[Item]:
    """Each goes before the step that it had met, or else after its round."""
    merged, place = list(items), 0
    for override in overrides:
        while place < len(merged) and _came_before(merged[place], override):
            place += 1
        merged.insert(place, override)
        place += 1
    return merged


def _came_before(item: Item, override: Override) -> bool:
    if isinstance(item, Override):
        return item.met_at[0] <= override.met_at[0]
    if override.met_at[1] == AFTER_THE_END:
        return True
    return item.round <= override.met_at[0] and (item.round, item.name) != override.met_at


class Deferred:
    """Steps' answers and overrides in their old order. What no longer fits is set `aside`."""

    def __init__(self, engine: type[LiveFight], items: Iterable[Item], aside: SetAside) -> None:
        self._engine = engine
        self._aside = aside
        self._items: list[Item] = []
        self._kinds: Counter[str] = Counter()
        self._override_count = 0
        # Who came before whom in a round stands by itself: other steps may lead to that round.
        self.orders: dict[int, Answer] = {}
        for item in items:
            for answer in item.answers if isinstance(item, DeferredAnswers) else ():
                if answer.key.purpose == ORDER and isinstance(answer.value, Choice):
                    self.orders.setdefault(answer.value.details["round"], answer)
            if not (isinstance(item, DeferredAnswers) and item.name == ORDER):
                self._insert(len(self._items), item)

    def __bool__(self) -> bool:
        return bool(self._items)

    def to_store(self, round_number: int) -> tuple[Item, ...]:
        orders = (DeferredAnswers(it, ORDER, (order,)) for it, order in self.orders.items())
        return *self._items, *(each for each in orders if each.round > round_number)

    def put_back(self, answers: DeferredAnswers) -> None:
        self._insert(0, answers)

    def due_override(self, step: Step) -> Override | None:
        """The next one, if it had come before this step, which has not begun."""
        if not self._override_count:
            return None
        index, override = self._first_override()
        (its_round, its_step), now = override.met_at, (step.start.round, step.name)
        own = None if self._engine.shares_answers(step.name) else self._find(step)
        if own is not None and self._is_from_later(own, step):
            own = None
        if its_round < step.start.round:
            is_due = True
        elif own is None or its_step == AFTER_THE_END:
            is_due = override.met_at == now
        else:
            is_due = index < own and its_round == step.start.round
        return self._take_override(index) if is_due else None

    def overdue_override(self, step: Step) -> Override | None:
        """The next one, if this step waits or has ended the fight, and nothing else comes first."""
        if not self._override_count:
            return None
        index, override = self._first_override()
        is_new = not (step.answers or step.kept or step.continues_action())
        nothing_before = not any(self._answers_at(each).answers for each in range(index))
        is_next = nothing_before and (is_new or override.met_at[1] == AFTER_THE_STEP)
        waits_for_the_end = override.met_at[1] == AFTER_THE_END
        is_due = step.start.over or (is_next and not waits_for_the_end)
        return self._take_override(index) if is_due else None

    def take(
        self, step: Step, may_advance: Callable[[DeferredAnswers], bool]
    ) -> tuple[Answer, ...]:
        """The old answers for a step that is about to begin.

        `may_advance` says whether those of a later step can be brought forward to this one.
        """
        if not self._items or step.start.over:
            return ()
        if not step.continues_action():
            self._drop(self._sequels(0))
        index = self._find(step)
        if index is None:
            return ()
        kind = self._kind(self._answers_at(index))
        if self._engine.shares_answers(step.name):
            return self._take_shared(kind)
        if step.continues_action():
            return self._remove(index).answers
        if self._is_from_later(index, step) and not may_advance(self._answers_at(index)):
            return ()
        # Its sequels, such as a W100, come next, with the overrides that had met them.
        sequels = self._sequels(index + 1)
        end = sequels[-1] + 1 if sequels else index + 1
        self._items[:end] = [*self._items[index:end], *self._items[:index]]
        taken = self._remove(0)
        passed_over = [each for each in self._indexes_of(kind, end - 1) if each >= end - index - 1]
        self._drop_with_sequels(passed_over)
        return taken.answers

    def drop_outdated(self, fight: LiveFight) -> None:
        """Answers whose round has passed, and those of fighters who are out for good."""

        def is_outdated(item: DeferredAnswers) -> bool:
            if fight.over:
                return True
            if self._is_sequel(item) or item.round > fight.round:
                return False
            if self._kind(item) != fight.step_kind(fight.round, item.name):
                return True
            if not item.answers:
                return item.round < fight.round
            actor = fight.by_id.get(item.answers[0].key.fighter or "")
            if actor is None or self._override_count or fight.shares_answers(item.name):
                return False
            # X3: conditions go on ticking on those who are down or have yielded.
            return not (actor.is_alive_here() if is_a_tick(item.name) else actor.active)

        items = enumerate(self._items)
        self._drop_with_sequels(
            [index for index, it in items if isinstance(it, DeferredAnswers) and is_outdated(it)]
        )

    def _take_shared(self, kind: str) -> tuple[Answer, ...]:
        """Those of all steps of this kind, up to where somebody answered a second time."""
        shared: dict[Key, Answer] = {}
        for taken, index in enumerate(self._indexes_of(kind)):
            if any(each.key in shared for each in self._answers_at(index - taken).answers):
                break
            shared |= {each.key: each for each in self._remove(index - taken).answers}
        return tuple(shared.values())

    def _find(self, step: Step) -> int | None:
        """The very same step if it is there, else the earliest of its kind."""
        now = step.start.round, step.name
        kind = self._engine.step_kind(*now)
        if not self._kinds[kind]:
            return None
        if step.continues_action():
            return next(
                (it for it in self._sequels(0) if self._answers_at(it).name == now[1]), None
            )
        earliest = None
        for index, item in enumerate(self._items):
            if isinstance(item, Override) or self._is_sequel(item) or self._kind(item) != kind:
                continue
            if (item.round, item.name) == now:
                return index
            earliest = index if earliest is None else earliest
            if item.round > step.start.round:
                break
        return earliest

    def _is_from_later(self, index: int, step: Step) -> bool:
        item = self._answers_at(index)
        return not self._is_sequel(item) and (item.round, item.name) > (step.start.round, step.name)

    def _sequels(self, start: int) -> list[int]:
        """The steps from `start` on that continue an action, up to one that does not."""
        found = []
        for index in range(start, len(self._items)):
            item = self._items[index]
            if isinstance(item, DeferredAnswers):
                if not self._is_sequel(item):
                    break
                found.append(index)
        return found

    def _indexes_of(self, kind: str, end: int | None = None) -> list[int]:
        items = enumerate(self._items[:end])
        return [
            at for at, it in items if isinstance(it, DeferredAnswers) and self._kind(it) == kind
        ]

    def _first_override(self) -> tuple[int, Override]:
        return next((at, it) for at, it in enumerate(self._items) if isinstance(it, Override))

    def _is_sequel(self, item: DeferredAnswers) -> bool:
        return self._engine.continues_action(item.name)

    def _kind(self, item: DeferredAnswers) -> str:
        return self._engine.step_kind(item.round, item.name)

    def _answers_at(self, index: int) -> DeferredAnswers:
        item = self._items[index]
        assert isinstance(item, DeferredAnswers)
        return item

    def _insert(self, index: int, item: Item) -> None:
        self._items.insert(index, item)
        if isinstance(item, Override):
            self._override_count += 1
        else:
            self._kinds[self._kind(item)] += 1

    def _take_override(self, index: int) -> Override:
        override = self._items.pop(index)
        assert isinstance(override, Override)
        self._override_count -= 1
        return override

    def _remove(self, index: int) -> DeferredAnswers:
        item = self._answers_at(index)
        del self._items[index]
        self._kinds[self._kind(item)] -= 1
        return item

    def _drop_with_sequels(self, indexes: list[int]) -> None:
        self._drop(sorted({each for at in indexes for each in (at, *self._sequels(at + 1))}))

    def _drop(self, indexes: list[int]) -> None:
        removed = [self._remove(index) for index in reversed(indexes)]
        for each in reversed(removed):
            self._aside.add(each)
