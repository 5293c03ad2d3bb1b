"""Runs a fight on from the start of a step until a person is needed."""

from collections.abc import Container, Iterable, Mapping
from contextlib import suppress
from dataclasses import replace

from kampfrunde.campaign.history.shared_snapshots import can_pass_on_start, with_own_start
from kampfrunde.campaign.history.steps import Checkpoint, DeferredAnswers, Override, Step, with_ids
from kampfrunde.core.base import limits
from kampfrunde.core.base.errors import IllegalAnswer, KampfrundeError
from kampfrunde.core.content.encounter import Encounter
from kampfrunde.core.dice.rng import Rng
from kampfrunde.core.hosts.asking import Waiting
from kampfrunde.core.hosts.automatic import AutomaticHost
from kampfrunde.core.hosts.interactive import InteractiveHost
from kampfrunde.core.live.fight import LiveFight
from kampfrunde.core.model.answers import ASKED_EVERYTHING, Answer, Key, Seat
from kampfrunde.core.model.events import Event
from kampfrunde.core.model.questions import Choice, Question
from kampfrunde.core.overrides.apply import apply_override

# In place of a step's name, so that care for the losers is never replayed before they have lost.
_AFTER_THE_END = ""


class Runner:
    """One run. It changes nothing outside itself, so a refused answer leaves no trace."""

    def __init__(
        self,
        encounter: Encounter,
        seats: Mapping[str, Seat] | None,
        rng: Rng,
        deferred: Iterable[DeferredAnswers] = (),
        later_overrides: Iterable[Override] = (),
    ) -> None:
        """Without `seats` nobody is at the table. A correction passes what came after it."""
        self.dropped: list[Answer] = []
        self._encounter = encounter
        self._seats = seats
        self._rng = rng
        self._deferred = list(deferred)
        self._later_overrides = list(later_overrides)
        self._entries = 0

    def overridden(self, step: Step, given: Choice, mid_step: bool) -> Step:
        """The step with a changed start. If another step now comes first, its answers are kept."""
        step = with_own_start(self._encounter.system, step)
        start, events = apply_override(self._encounter, step.start, given, mid_step)
        met_at = step.start.round, _AFTER_THE_END if step.start.over else step.name
        override = Override(given, met_at, mid_step, tuple(events))
        name = self._encounter.system.restore(start).step_name()
        patched = replace(step, start=start, name=name, overrides=(*step.overrides, override))
        if (start.round, name) == override.met_at and not start.over:
            return patched
        self._deferred.append(DeferredAnswers(*override.met_at, step.answers))
        return replace(patched, answers=self._take_deferred(start.round, name))

    def run(
        self, step: Step, on_trial: Key | None = None, accepted: Container[str] = ()
    ) -> Checkpoint:
        """`accepted` has the purposes whose suggestions are taken, until the round ends."""
        system, first_round = self._encounter.system, step.start.round
        step = with_own_start(system, step)
        fight = system.restore(step.start)
        while True:
            if self._override_is_due(step):
                step, fight = self._override_again(step)
                continue
            host = InteractiveHost(fight, step.answers, self._seats, self._rng, on_trial)
            host.accepted = accepted if fight.round == first_round else ()
            step = self._attempt(step, host)
            if host.open or (step.start.over and not self._later_overrides):
                return self._moment(with_own_start(system, step), fight, host.open)
            if step.start.over:
                step, fight = self._override_again(step)
            elif self._seats is None and not fight.over and not self._later_overrides:
                step = self._following(self._play_out(self._following(step, fight), fight), fight)
            else:
                # After a person's answer the next step is likely to wait too.
                routine = host.attended and on_trial is None and host.answers_tell_all()
                step = self._following(step, fight, routine and can_pass_on_start(step, fight))
            on_trial = None

    def try_step(self, step: Step) -> tuple[Step, dict[Key, Question]]:
        """Run this one step only. No questions means that it came to its end."""
        fight = self._encounter.system.restore(step.start)
        host = InteractiveHost(fight, step.answers, self._seats, self._rng)
        return self._attempt(step, host), host.open

    def _attempt(self, step: Step, host: InteractiveHost) -> Step:
        if not host.fight.over:
            with suppress(Waiting):
                host.fight.step(host)
        # An unfinished step may still come to need the answers that it has not used so far.
        unused = list(host.unused.values())
        self.dropped += host.refused if host.open else host.refused + unused
        answers = host.used + unused if host.open else host.used
        self._count(1 + len(answers) + len(host.events))
        return replace(step, answers=tuple(answers), events=tuple(host.events))

    def _play_out(self, step: Step, fight: LiveFight) -> Step:
        """The rest of the fight as one step, since nobody answers anything in it."""
        events: list[Event] = []

        def listen(event: Event) -> None:
            self._count(1)
            events.append(event)

        fight.play_out(AutomaticHost(self._rng, listen))
        self.dropped += step.answers
        return replace(step, answers=(), events=tuple(events), played_out=True)

    def _count(self, entries: int) -> None:
        """A crowd that cannot finish each other off would fill the memory long before the draw."""
        self._entries += entries
        if self._entries > limits.LOG_ENTRIES:
            raise IllegalAnswer("error.log_too_long", limit=limits.LOG_ENTRIES)

    def _following(self, step: Step, fight: LiveFight, same_start: bool = False) -> Step:
        name, number = fight.step_name(), step.number + 1
        worth_keeping = step.answers or step.events or step.overrides or step.taken_back
        return Step(
            previous=step if worth_keeping else step.previous,
            number=number,
            action=step.action if fight.continues_action() else number,
            name=name,
            start=step.start if same_start else fight.snapshot(),
            behind=step.behind + 1 if same_start else 0,
            answers=self._take_deferred(fight.round, name),
        )

    def _take_deferred(self, round_number: int, name: str) -> tuple[Answer, ...]:
        for index, answers_of_step in enumerate(self._deferred):
            if (answers_of_step.round, answers_of_step.name) == (round_number, name):
                # Tactics choose afresh, since the fight may look different by now.
                answers = self._deferred.pop(index).answers
                return tuple(answer for answer in answers if answer.source != "tactics")
        return ()

    def _override_is_due(self, step: Step) -> bool:
        if not self._later_overrides:
            return False
        met_at = self._later_overrides[0].met_at
        now = step.start.round, step.name
        is_there = step.start.over if met_at[1] == _AFTER_THE_END else met_at == now
        return is_there or met_at[0] < step.start.round

    def _override_again(self, step: Step) -> tuple[Step, LiveFight]:
        """What the GM set after a corrected die still holds after the correction."""
        override = self._later_overrides.pop(0)
        system, given = self._encounter.system, override.choice
        # Care after the end does not suit a fight that has now outlasted it.
        outlasted = override.met_at[1] == _AFTER_THE_END and not step.start.over
        if not (outlasted and given.verb in system.care):
            with suppress(IllegalAnswer):
                step = self.overridden(step, given, override.mid_step)
                return step, system.restore(step.start)
        key = Key(given.details.get("fighter"), "override")
        self.dropped.append(Answer(key=key, value=given, source="person"))
        step = replace(step, taken_back=step.taken_back + override.events)
        return step, system.restore(step.start)

    def _moment(self, step: Step, fight: LiveFight, questions: dict[Key, Question]) -> Checkpoint:
        deferred = []
        for answers_of_step in self._deferred:
            if fight.over or answers_of_step.round < fight.round:
                self.dropped += answers_of_step.answers
            elif answers_of_step.answers:
                deferred.append(answers_of_step)
        later, position = tuple(self._later_overrides), self._rng.position()
        return Checkpoint(step, fight.snapshot(), questions, tuple(deferred), later, position)


def checked_against_rules(encounter: Encounter, old: Checkpoint, rng: Rng) -> Checkpoint | None:
    """A stored checkpoint with today's wording of its questions. None if they no longer fit."""
    if not old.questions:
        return old
    # Whatever the seats are by now, nothing may be answered here that was left open.
    seats = {sheet.id: ASKED_EVERYTHING for sheet in old.snapshot.fighters}
    runner = Runner(encounter, seats, rng)
    try:
        step, questions = runner.try_step(old.step)
    except KampfrundeError:
        return None
    if questions.keys() != old.questions.keys() or runner.dropped:
        return None
    checkpoint = with_ids(replace(old, questions=questions), old)
    return old if checkpoint.questions == old.questions else replace(checkpoint, step=step)
