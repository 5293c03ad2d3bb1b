"""Runs a fight on from the start of a step until a person is needed."""

from collections.abc import Callable, Container, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise

from kampfrunde.campaign.history.catalogue_copies import CatalogueCopies
from kampfrunde.campaign.history.deferred import Deferred, answers_of, with_overrides
from kampfrunde.campaign.history.first_release_tactics import declarations_until
from kampfrunde.campaign.history.glances import note_glances
from kampfrunde.campaign.history.recorded_steps import uses_any_of
from kampfrunde.campaign.history.set_aside import SetAside
from kampfrunde.campaign.history.shared_snapshots import can_pass_on_start, with_own_start
from kampfrunde.campaign.history.steps import (
    AFTER_THE_END,
    AFTER_THE_STEP,
    Checkpoint,
    DeferredAnswers,
    Item,
    Override,
    Step,
    with_ids,
)
from kampfrunde.core.base import limits
from kampfrunde.core.base.errors import IllegalAnswer, KampfrundeError
from kampfrunde.core.base.names import fold
from kampfrunde.core.content.used_definitions import used_by_override
from kampfrunde.core.dice.rng import Rng
from kampfrunde.core.hosts.asking import Waiting
from kampfrunde.core.hosts.automatic import AutomaticHost
from kampfrunde.core.hosts.interactive import InteractiveHost
from kampfrunde.core.live.fight import LiveFight
from kampfrunde.core.model.answers import ASKED_EVERYTHING, UNATTENDED, Answer, Key, Seat
from kampfrunde.core.model.events import Event
from kampfrunde.core.model.questions import Choice, Question
from kampfrunde.core.overrides.apply import (
    USES_THE_CATALOGUE,
    OverrideDice,
    apply_override,
    apply_stroke,
)
from kampfrunde.core.overrides.map_edits import STROKES
from kampfrunde.core.system.contract import System

_ENTRIES_BETWEEN_REPORTS = 200
_ENOUGH_TO_ESTIMATE = 10_000  # entries of the log
_DOUBT = 1.05  # by which an estimate must exceed the limit


class Runner:
    """One run. It changes nothing outside itself, so a refused answer leaves no trace."""

    def __init__(
        self,
        copies: CatalogueCopies,
        seats: Mapping[str, Seat] | None,
        rng: Rng,
        on_work: Callable[[int], object] | None = None,
        old: Checkpoint | None = None,
        repeated: Sequence[Step] = (),
    ) -> None:
        """Without `seats` nobody is at the table. `on_work` is told the round now and then.

        What the `old` checkpoint has deferred or set aside is used where it fits. So is all that
        happened after the first of the `repeated` steps, to which a correction goes back.
        """
        self._copies = copies
        self._system = system = copies.encounter.system
        self._seats = seats
        self._rng = rng
        self._aside = SetAside(system.restore, old.set_aside if old else ())
        items = with_overrides(old.deferred, old.later_overrides) if old else []
        if repeated:
            items = [*_items_of(system, repeated[1:]), *items]
            items = with_overrides(items, self._aside.take_overrides(repeated[0].start.round))
        self._deferred = Deferred(system.restore, items, self._aside)
        self._on_work = on_work
        self._entries = 0
        self.dropped = self._aside.dropped

    def with_set_aside_answers(self, step: Step) -> Step:
        return replace(step, kept=(*step.kept, *self._aside.take(step)))

    def override(self, checkpoint: Checkpoint, step: Step, given: Choice) -> Step:
        """Drawing in the middle of a step is postponed. Anything else changes the step's start."""
        if not (step.answers and fold(given.verb) in STROKES):
            return self._overridden(step, given)
        _, event = apply_stroke(checkpoint.snapshot, given)
        stroke = Override(given, (step.start.round, AFTER_THE_STEP), False, (event,))
        return replace(step, postponed=(*step.postponed, stroke))

    def run(
        self,
        step: Step,
        on_trial: Key | None = None,
        accepted: Container[tuple[str | None, str]] = (),
        dice_follow: bool = False,
    ) -> Checkpoint:
        """`accepted` has the fighters and purposes whose suggestions are taken, in this round.

        If `dice_follow`, this action asks again for typed dice that it has kept from before.
        """
        first = step = with_own_start(self._system, step)
        fight = self._system.restore(step.start)
        while True:
            withheld = self._typed_dice(step) if dice_follow and step.action == first.action else []
            offered = [*(each for each in step.kept if each not in withheld), *step.answers]
            host = InteractiveHost(fight, offered, self._seats, self._rng, on_trial)
            host.accepted = accepted if fight.round == first.start.round else ()
            host.earlier_orders = self._deferred.orders
            step = self._attempt(step, host, withheld)
            if host.open or step.start.over:
                override = self._deferred.overdue_override(step)
                if override is None:
                    return self._checkpoint(with_own_start(self._system, step), fight, host.open)
                step = self._override_again(step, override)
                if not (step.answers or step.kept):
                    step = self._with_deferred_items(step)
                step = with_own_start(self._system, step)
                fight = self._system.restore(step.start)
            elif self._seats is None and not (fight.over or self._deferred or step.postponed):
                step = self._following(self._play_out(self._following(step, fight), fight), fight)
            else:
                # After a person's answer the next step is likely to wait too.
                routine = host.attended and on_trial is None and host.can_replay_without_seats()
                step, fight = self._next(step, fight, routine and can_pass_on_start(step, fight))
            on_trial = None

    def try_step(self, step: Step) -> tuple[Step, dict[Key, Question]]:
        """Run this one step only. No questions means that it came to its end."""
        host = InteractiveHost(
            self._system.restore(step.start), step.answers, self._seats, self._rng
        )
        return self._attempt(step, host, list(step.kept)), host.open

    def _typed_dice(self, step: Step) -> list[Answer]:
        seats = self._seats or {}
        rolls = (each for each in step.kept if each.roll)
        return [it for it in rolls if seats.get(it.key.fighter or "", UNATTENDED).dice == "typed"]

    def _attempt(self, step: Step, host: InteractiveHost, withheld: list[Answer]) -> Step:
        if not host.fight.over:
            with suppress(Waiting):
                host.fight.step(host)
        given = {each.key for each in host.used} | host.unused.keys()
        unused = [*host.unused.values(), *(each for each in withheld if each.key not in given)]
        self._aside.add(DeferredAnswers(step.start.round, step.name, tuple(host.refused)))
        self._count(1 + len(host.used) + len(host.events), host.fight.round)
        step = replace(step, answers=tuple(host.used), events=tuple(host.events), kept=())
        if host.open:
            # Of rolls that are open together, some may be answered. The rest may still be needed.
            early = [it for it in unused if it.key in host.expected and it.key not in host.open]
            kept = tuple(each for each in unused if each not in early)
            return replace(step, answers=(*step.answers, *early), kept=kept)
        left = DeferredAnswers(step.start.round, step.name, tuple(unused))
        if unused and host.fight.shares_answers(step.name):
            self._deferred.put_back(left)
        else:
            self._aside.add(left)
        return step

    def _next(self, step: Step, fight: LiveFight, same_start: bool) -> tuple[Step, LiveFight]:
        """The step after this one, with the overrides and the old answers that belong to it."""
        postponed = step.postponed
        step = replace(step, postponed=()) if postponed else step
        if self._deferred and fight.round != step.start.round:
            self._deferred.drop_outdated(fight)
        following = begun = self._following(step, fight, same_start)
        for stroke in postponed:
            following = self._override_again(following, stroke)
        following = self._with_deferred_items(following)
        if following.start is not begun.start:
            fight = self._system.restore(following.start)
        if not following.behind:
            note_glances(following.start, fight)
        return following, fight

    def _following(self, step: Step, fight: LiveFight, same_start: bool = False) -> Step:
        number, name = step.number + 1, fight.step_name()
        worth_keeping = step.answers or step.events or step.overrides or step.taken_back
        return Step(
            previous=step if worth_keeping else step.previous,
            number=number,
            action=step.action if fight.continues_action(name) else number,
            name=name,
            start=step.start if same_start else fight.snapshot(),
            behind=step.behind + 1 if same_start else 0,
        )

    def _with_deferred_items(self, step: Step) -> Step:
        while override := self._deferred.due_override(step):
            step = self._override_again(step, override)
        return self._with_old_answers(step)

    def _with_old_answers(self, step: Step) -> Step:
        def may_advance(later: DeferredAnswers) -> bool:
            """Not if its choice is illegal here, or if that step is going to come as well."""
            fight = self._system.restore(with_own_start(self._system, step).start)
            return not fight.step_comes_again() and uses_any_of(fight, later.answers)

        if kept := self._deferred.take(step, may_advance):
            step = replace(step, kept=kept)
        returning = self._aside.take(step)
        return replace(step, kept=(*kept, *returning)) if returning else step

    def _overridden(self, step: Step, given: Choice, earlier: Override | None = None) -> Step:
        """Applies it, and notes where it was met, what it told and what it used.

        `earlier` is its record from before a correction.
        """
        mid_step = earlier.mid_step if earlier else bool(step.answers)
        copies = earlier.copies if earlier else {}
        dice = OverrideDice(self._rng, earlier.rolled if earlier else ())
        step, encounter = with_own_start(self._system, step), self._copies.encounter
        uses_the_catalogue = fold(given.verb) in USES_THE_CATALOGUE
        if uses_the_catalogue:
            encounter = self._copies.encounter_at(step, copies)
        start, events = apply_override(encounter, step.start, given, mid_step, dice)
        if uses_the_catalogue:
            copies = used_by_override(encounter, given.details, step.start, start)
        met_at = step.start.round, AFTER_THE_END if step.start.over else step.name
        place = met_at
        # One that is applied early, since the fight now ends sooner, remembers its true place.
        if earlier and step.start.over and earlier.met_at[1] not in (AFTER_THE_END, AFTER_THE_STEP):
            place = earlier.met_at
        override = Override(given, place, mid_step, tuple(events), dice.rolled, copies)
        name = self._system.restore(start).step_name()
        changed = replace(step, start=start, name=name, overrides=(*step.overrides, override))
        is_same_step = (start.round, name) == met_at and not start.over
        if is_same_step or not (step.answers or step.kept):
            return changed
        # Another step now comes first.
        self._deferred.put_back(answers_of(step))
        return self._with_old_answers(replace(changed, answers=(), kept=()))

    def _override_again(self, step: Step, override: Override) -> Step:
        """What the GM did still holds after a correction, as long as it is legal."""
        given, its_step = override.choice, override.met_at[1]
        if its_step == AFTER_THE_STEP and step.answers:
            return replace(step, postponed=(*step.postponed, override))
        # Care after the end does not suit a fight that has now outlasted it.
        outlasted = its_step == AFTER_THE_END and not step.start.over
        if not (outlasted and given.verb in self._system.care):
            with suppress(IllegalAnswer):
                return self._overridden(step, given, override)
        self._aside.add_override(override)
        return replace(step, taken_back=step.taken_back + override.events)

    def _play_out(self, step: Step, fight: LiveFight) -> Step:
        """The rest of the fight as one step, since nobody answers anything in it."""
        events: list[Event] = []
        host, steps = AutomaticHost(self._rng, events.append), 0
        while not fight.over:
            known = len(events)
            fight.step(host)
            steps += 1
            self._count(len(events) - known, fight.round)
            if known < _ENOUGH_TO_ESTIMATE <= len(events):
                self._refuse_if_too_long(fight, len(events) / steps)
        return replace(step, events=tuple(events), played_out=True)

    def _refuse_if_too_long(self, fight: LiveFight, events_per_step: float) -> None:
        """Without events the same fight is played many times as fast, so its length is known."""
        trial, host = self._system.restore(fight.snapshot()), AutomaticHost(self._rng.copy())
        for steps in range(int(_DOUBT * limits.LOG_ENTRIES / events_per_step)):
            if trial.over:
                return
            trial.step(host)
            if self._on_work and steps % _ENTRIES_BETWEEN_REPORTS == 0:
                self._on_work(fight.round)
        raise IllegalAnswer("error.log_too_long", limit=limits.LOG_ENTRIES)

    def _count(self, entries: int, round_number: int) -> None:
        """A crowd that cannot finish each other off would fill the memory long before the draw."""
        self._entries += entries
        if self._entries > limits.LOG_ENTRIES:
            raise IllegalAnswer("error.log_too_long", limit=limits.LOG_ENTRIES)
        if self._on_work and self._entries % _ENTRIES_BETWEEN_REPORTS < entries:
            self._on_work(round_number)

    def _checkpoint(
        self, step: Step, fight: LiveFight, questions: dict[Key, Question]
    ) -> Checkpoint:
        self._deferred.drop_outdated(fight)
        snapshot = fight.snapshot()
        for stroke in step.postponed:
            with suppress(IllegalAnswer):  # It is dropped, and the GM told, when the step ends.
                snapshot, _ = apply_stroke(snapshot, stroke.choice)
        deferred, aside = self._deferred.to_store(fight.round), self._aside.to_store()
        position = self._rng.position()
        return Checkpoint(step, snapshot, questions, deferred, (), position, None, aside)


def _items_of(system: System, steps: Sequence[Step]) -> list[Item]:
    items: list[Item] = []
    for step, following in pairwise(steps):
        items += [*step.overrides, answers_of(_with_tactics_recorded(system, step, following))]
    for last in steps[-1:]:
        items += [*last.overrides, answers_of(last), *last.postponed]
    return items


def _with_tactics_recorded(system: System, step: Step, following: Step) -> Step:
    if step.events and not step.answers and system.restore.shares_answers(step.name):
        end = following.overrides[0].met_at[1] if following.overrides else following.name
        with suppress(Waiting, KampfrundeError):
            start = with_own_start(system, step).start
            return replace(step, answers=declarations_until(system, start, end))
    return step


def checked_against_rules(copies: CatalogueCopies, old: Checkpoint, rng: Rng) -> Checkpoint | None:
    """A stored checkpoint with today's wording of its questions. None if they no longer fit."""
    if not old.questions:
        return old
    # Whatever the seats are by now, nothing may be answered here that was left open.
    seats = {sheet.id: ASKED_EVERYTHING for sheet in old.snapshot.fighters}
    runner = Runner(copies, seats, rng)
    try:
        step, questions = runner.try_step(old.step)
    except KampfrundeError:
        return None
    if questions.keys() != old.questions.keys() or runner.dropped:
        return None
    checkpoint = with_ids(replace(old, questions=questions), old)
    return old if checkpoint.questions == old.questions else replace(checkpoint, step=step)
