"""The Python API: a fight at the table, its exact odds and its simulation."""

import os
from collections.abc import Callable, Mapping
from concurrent.futures import Executor
from itertools import islice
from typing import Any, Literal, get_args

from kampfrunde.analysis import simulation
from kampfrunde.analysis.odds import one_attack, study_of
from kampfrunde.analysis.results import WordedSimulation
from kampfrunde.analysis.simulation import Situation
from kampfrunde.campaign.history.answers import PastRoll
from kampfrunde.campaign.history.changes import Update
from kampfrunde.campaign.history.journal import Journal
from kampfrunde.core.base.errors import IllegalAnswer, KampfrundeError, UnknownName
from kampfrunde.core.base.names import unknown
from kampfrunde.core.base.records import Label, Message
from kampfrunde.core.content.encounter import Encounter
from kampfrunde.core.content.roster import sheet_directory
from kampfrunde.core.model.answers import Seat
from kampfrunde.core.model.events import Event
from kampfrunde.core.model.questions import Choice, Decision, Option, Question
from kampfrunde.core.model.snapshot import Sheet, Snapshot
from kampfrunde.core.overrides.apply import override_options
from kampfrunde.core.schema.field_types import seed_or_fresh
from kampfrunde.core.schema.validation import read
from kampfrunde.core.system.odds import Odds
from kampfrunde.formats.encounter.reading import load_encounter
from kampfrunde.wording.catalogues import choose_language
from kampfrunde.wording.words import Words

DiceMode = Literal["digital", "players", "typed"]
Opponents = Literal["tactics", "person"]
_OnWork = Callable[[int], object] | None

KampfrundeError.put_into_words = staticmethod(lambda error: Words(choose_language()).error(error))


def load(
    source: str | os.PathLike[str],
    *,
    seed: int | None = None,
    lang: str | None = None,
    dice: DiceMode = "digital",
    opponents: Opponents = "tactics",
) -> "Fight":
    """Start the fight of an encounter file or a bundled example, and run it to its first question.

    `dice` says whose rolls are asked for: nobody's, the players', or everyone's. `opponents` says
    who decides for fighters that are not marked `player`.
    """
    encounter = load_encounter(os.fspath(source), choose_language(lang))
    return Fight(start_journal(encounter, seed, dice, opponents))


def check_dice(dice: str) -> None:
    if dice not in get_args(DiceMode):
        raise UnknownName(unknown("what.value", dice, get_args(DiceMode)))


def start_journal(
    encounter: Encounter, seed: int | None, dice: str, opponents: str, on_work: _OnWork = None
) -> Journal:
    check_dice(dice)
    player = Seat(dice="digital" if dice == "digital" else "typed")
    routes = {"actions": opponents, "defence": opponents}
    opponent = read(Seat, {"dice": "typed" if dice == "typed" else "digital", **routes})
    return Journal(encounter, seed_or_fresh(seed), player, opponent, on_work=on_work)


def journal_for_a_gm(
    encounter: Encounter, seed: int | None, dice: str, opponents: str, on_work: _OnWork = None
) -> Journal:
    """With no player and everyone on tactics, the fight would be over before it is seen."""
    anyone_plays = any(sheet.player for sheet in encounter.start.fighters)
    return start_journal(encounter, seed, dice, opponents if anyone_plays else "person", on_work)


def simulate(
    fight: "Fight | str | os.PathLike[str]",
    fights: int = 10_000,
    *,
    seed: int | None = None,
    lang: str | None = None,
    executor: Executor | None = None,
    progress: Callable[[int], object] | None = None,
    stop: Callable[[], bool] | None = None,
) -> WordedSimulation:
    """Let tactics play a file's fight, or a live one from where it stands, many times.

    The work is shared out on `executor` if there is one, which does not change the result.
    `progress` is told the number of fights done; once `stop` returns True, those are the result.
    """
    if isinstance(fight, Fight):
        step = fight._journal.checkpoint.step
        situation = Situation(step.start, step.answers)
        words = fight._words if lang is None else Words(choose_language(lang))
    else:
        words = Words(choose_language(lang))
        situation = Situation(load_encounter(os.fspath(fight), words.language).start)
    result = simulation.simulate(situation, fights, seed_or_fresh(seed), executor, progress, stop)
    return result.worded(words.message)


def odds(
    fight: "Fight | str | os.PathLike[str]",
    attacker: str,
    defender: str,
    *,
    defence: str | None = None,
    aim: str | None = None,
    mode: str | None = None,
    lang: str | None = None,
) -> Odds:
    """The exact odds of one attack; by default against the defence that the tactics choose."""
    language = choose_language(lang)
    if isinstance(fight, Fight):
        snapshot, fighters = fight.state, sheet_directory(fight.state.fighters)
    else:
        encounter = load_encounter(os.fspath(fight), language)
        snapshot, fighters = encounter.start, encounter.fighters()
    study = study_of(snapshot, fighters.find(attacker), fighters.find(defender), mode)
    return one_attack(study, defence, aim)


def journal_of(fight: "Fight") -> Journal:
    """For the package itself: the public class offers no member that is not promised."""
    return fight._journal


class Fight:
    """A fight at the table. Get one from `load`. Whatever is refused changes nothing."""

    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        self._words = Words(journal.encounter.language)

    @property
    def state(self) -> Snapshot:
        """Everything about the fight as it stands, as a read-only record."""
        return self._journal.checkpoint.snapshot

    @property
    def over(self) -> bool:
        return self.state.over

    @property
    def winner(self) -> str | None:
        """The winning side; None for a draw, and while the fight goes on."""
        return self.state.winner

    @property
    def seed(self) -> int:
        return self._journal.seed

    @property
    def questions(self) -> list[Question]:
        """All that are open. They may be answered in any order."""
        return self._journal.questions

    @property
    def question(self) -> Question | None:
        """The first open question; None once the fight is over."""
        return next(iter(self.questions), None)

    @property
    def events(self) -> list[Event]:
        return self._journal.events()

    @property
    def overrides(self) -> tuple[Option, ...]:
        """What `override` accepts, besides the edits of the map in docs/drawing.md."""
        encounter = self._journal.encounter_now()
        return override_options(encounter, encounter.system.restore(self.state))

    def fighter(self, name: str) -> Sheet:
        """A fighter's current sheet, by name or id."""
        return sheet_directory(self.state.fighters).find(name)

    def describe(self, subject: Event | Question | KampfrundeError | Message | Label | str) -> str:
        """An event, a question, an error, a reason or a label in the fight's language."""
        if isinstance(subject, Message | Label | str):
            return self._words.show(subject)
        if isinstance(subject, KampfrundeError):
            return self._words.error(subject)
        names = self._journal.checkpoint.names()
        if isinstance(subject, Event):
            return self._words.event(subject, names)
        return self._words.question(subject, names)

    def answer(
        self,
        value: object = None,
        /,
        *,
        question: Question | str | None = None,
        allow: bool = False,
        **details: Any,
    ) -> Update:
        """Answer a question, by default the first.

        A roll takes its faces, their sum or a grade. A decision takes a verb and its details:
        `answer("attack", target="Ork 2")`. With no value the dice are rolled digitally, or the
        suggestion is taken. `allow` is the GM's leave for what the rules forbid.
        """
        asked = self.question if question is None else question
        if asked is None:
            raise IllegalAnswer("error.fight_over")
        if details or allow:
            if value is None and isinstance(asked, Decision):
                value = asked.suggestion.verb
            value = Choice(verb=str(value), details=details, allow=allow)
        return self._journal.answer(asked if isinstance(asked, str) else asked.id, value)

    def override(self, verb: str, /, **details: Any) -> Update:
        """Step in as the GM: `override("set", fighter="Ork 1", key="life", value=3)`."""
        return self._journal.override(Choice(verb=verb, details=details))

    def rolls(self, count: int = 10) -> list[PastRoll]:
        """The last rolls, the latest first."""
        return list(islice(self._journal.past_rolls(), max(0, count)))

    def correct(self, roll: PastRoll, value: object) -> Update:
        """Change one of `rolls`. Later choices and dice are kept, as long as they are legal."""
        return self._journal.correct(roll, value)

    def seat(self, *fighters: str, **routes: str) -> Update:
        """Change who answers for some fighters, or for all.

        `dice` is "digital" or "typed"; `actions` is "person" or "tactics"; `defence` is either of
        those or a standing defence such as "dodge".
        """
        everyone = sheet_directory(self.state.fighters)
        sheets = [everyone.find(name) for name in fighters] or self.state.fighters
        defences = ("person", "tactics", *self._journal.encounter.system.defences)
        if routes.get("defence", "person") not in defences:
            raise UnknownName(unknown("what.value", routes["defence"], defences))
        current: Mapping[str, Seat] = self._journal.seats
        seats = {sheet.id: read(Seat, dict(current[sheet.id]) | routes) for sheet in sheets}
        return self._journal.change_seats(seats)

    def undo(self, *, whole_action: bool = False) -> Update:
        """Take back the last answer or override, or every answer of the last attack."""
        return self._journal.undo(whole_action)

    def redo(self) -> Update:
        """Reverse an undo, with the same dice."""
        return self._journal.redo()

    def play(self) -> Update:
        """Play the rest of the fight with tactics and digital dice."""
        return self._journal.play_out()
