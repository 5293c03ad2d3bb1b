"""Turns a typed line into answers, rolls and overrides: `attack Ork 2 9 4`."""

import re
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, suppress
from dataclasses import dataclass

from kampfrunde.api import Fight, journal_of
from kampfrunde.campaign.history.changes import Update
from kampfrunde.core.base.errors import IllegalAnswer
from kampfrunde.core.base.names import fold, unknown
from kampfrunde.core.content.roster import sheet_directory, unnumbered_firsts
from kampfrunde.core.effects.ability_questions import VERB as USE
from kampfrunde.core.model.questions import (
    Choice,
    Decision,
    Option,
    Question,
    Roll,
    open_verbs,
    read_choice,
    read_face,
)
from kampfrunde.systems import SYSTEMS
from kampfrunde.typed_lines.ability_names import (
    abbreviated_ability,
    begins_with_ability,
    offered_abilities,
)
from kampfrunde.typed_lines.fighter_names import (
    leading_fighter,
    naming_the_missing,
    spelled_out,
    with_full_names,
)
from kampfrunde.wording import phrases
from kampfrunde.wording.words import Words


@dataclass(frozen=True, kw_only=True)
class TypedRoll(Update):
    """What came of one of a line's dice, with the roll that it went to."""

    roll: Roll
    typed: str


class Lines:
    """`show` gets each update as it happens, so those before a refusal are not lost."""

    def __init__(self, fight: Fight, words: Words, show: Callable[[Update], object]) -> None:
        self._fight = fight
        self._words = words
        self._show = show
        self._bare_numbers = SYSTEMS.find(fight.state.system).shortcuts.bare_numbers

    def is_answer(self, typed: list[str]) -> bool:
        return _begins_with_verb(typed, self._offered())

    def act(self, typed: list[str], other_words: Sequence[str] = ()) -> list[str]:
        """An answer, dice or an override. Returns the dice that no roll was asked for."""
        before = journal_of(self._fight).checkpoint
        try:
            with self._naming_the_missing(typed):
                return self._act(typed, other_words)
        except IllegalAnswer:
            in_full = with_full_names(typed, self._fight.state.fighters)
            if in_full == typed or journal_of(self._fight).checkpoint is not before:
                raise
        return self._act(in_full, other_words)

    def _naming_the_missing(self, typed: list[str]) -> AbstractContextManager[None]:
        return naming_the_missing(lambda: self._from_the_name_on(typed), self._fight.state.fighters)

    def _from_the_name_on(self, typed: list[str]) -> list[str]:
        """The line without its verb, if that takes a fighter first."""
        options = (*self._offered(), *self._fight.overrides)
        joined = phrases.join_verb(typed, options)
        option = phrases.find_verb(joined[0], options) if joined else None
        takes_one = option and any(it.name in ("fighter", "target") for it in option.fields[:1])
        return joined[1:] if takes_one else typed

    def _act(self, typed: list[str], other_words: Sequence[str]) -> list[str]:
        question = self._fight.question
        if not typed:
            self._show(self._fight.answer())
        elif self._means_an_ability(typed):
            return self._decide_and_roll([USE, *typed])
        elif self.is_answer(typed):
            return self._decide_and_roll(typed)
        elif isinstance(question, Roll) and typed[0][:1].isdecimal():
            return self._roll(typed)
        elif self._is_override(typed):
            self.override(typed)
        elif isinstance(question, Roll):
            return self._roll(typed)
        elif question is None:
            raise IllegalAnswer("error.fight_over")
        elif isinstance(question, Decision) and self._are_dice_for_the_suggestion(typed, question):
            self._show(self._answer(None, typed))
            return self._roll(typed)
        elif isinstance(question, Decision) and (
            implied := phrases.implied_option(typed, question, self._bare_numbers, self._words)
        ):
            return self._decide_and_roll([implied.verb, *typed])
        elif phrases.find_verb(typed[0], self._offered(), self._words):
            return self._decide_and_roll(typed)
        else:
            return self._decide_and_roll(self._with_ability(typed), other_words=other_words)
        return []

    def _is_override(self, typed: list[str]) -> bool:
        overrides = self._fight.overrides
        option = phrases.find_verb(phrases.join_verb(typed, overrides)[0], overrides)
        is_a_name = leading_fighter(typed, self._fight.state.fighters) is not None
        return option is not None and not (is_a_name and option.verb in phrases.LATER_VERBS)

    def _means_an_ability(self, typed: list[str]) -> bool:
        """One that is named like a verb, such as "Heal", is meant only if the verb cannot be."""
        if not begins_with_ability(typed, self._offered()):
            return False
        options = (*self._offered(), *self._fight.overrides)
        verb, *rest = phrases.join_verb(typed, options)
        if option := phrases.find_verb(verb, options):
            with suppress(IllegalAnswer):
                details = phrases.read_details(option, rest, self._words)
                read_choice((option,), Choice(verb=option.verb, details=details, allow=True))
                return False
        return True

    def _with_ability(self, typed: list[str]) -> list[str]:
        """Names alone are for the suggested ability, and the start of an ability's name will do."""
        question = self._fight.question
        if named := leading_fighter(typed, self._fight.state.fighters):
            if not isinstance(question, Decision) or question.suggestion.verb != USE:
                raise IllegalAnswer("error.no_answer_here", name=named.name)
            return [USE, question.suggestion.details["ability"], *typed]
        ability = abbreviated_ability(typed[0], self._offered())
        return [USE, ability.value, *typed[1:]] if ability else typed

    def _after_the_verb(self, option: Option, typed: list[str]) -> list[str]:
        takes_several = any(field.kind == "picks" for field in option.fields)
        return spelled_out(typed[1:], self._fight.state.fighters) if takes_several else typed[1:]

    def allow(self, typed: list[str]) -> None:
        """An answer without dice, which the GM allows although the rules forbid it."""
        typed = [USE, *typed] if self._means_an_ability(typed) else typed
        typed = phrases.join_verb(typed, self._offered())
        option = self.option(typed, self._offered(), allow=True)
        with self._naming_the_missing(typed):
            details = phrases.read_details(option, self._after_the_verb(option, typed), self._words)
        self._show(self._fight.answer(Choice(verb=option.verb, details=details, allow=True)))

    def override(self, typed: list[str]) -> None:
        overrides = self._fight.overrides
        typed = phrases.join_verb(typed, overrides)
        option = self.option(typed, overrides)
        with self._naming_the_missing(typed):
            details = phrases.read_details(option, self._after_the_verb(option, typed), self._words)
            self._show(self._fight.override(option.verb, **details))

    def option(
        self,
        typed: list[str],
        offered: Sequence[Option],
        others: Sequence[str] = (),
        allow: bool = False,
    ) -> Option:
        word = typed[0] if typed else ""
        option = phrases.find_verb(word, offered, self._words)
        if option is None:
            verbs = [self._words.say(f"verb.{each}") for each in open_verbs(offered, allow)]
            abilities = [self._words.show(each.label) for each in offered_abilities(offered)]
            raise IllegalAnswer(unknown("what.option", word, [*verbs, *abilities, *others]))
        return phrases.with_other_names(option, unnumbered_firsts(self._fight.state.fighters))

    def _offered(self) -> tuple[Option, ...]:
        question = self._fight.question
        return question.options if isinstance(question, Decision) else ()

    def _decide_and_roll(self, typed: list[str], other_words: Sequence[str] = ()) -> list[str]:
        typed = phrases.join_verb(typed, self._offered())
        option = self.option(typed, self._offered(), other_words)
        details, dice = self._details_and_dice(option, self._after_the_verb(option, typed))
        self._show(self._answer(Choice(verb=option.verb, details=details), dice))
        return self._roll(dice)

    def _answer(self, given: object, dice: list[str], question: Roll | None = None) -> Update:
        """`dice` are those that follow on the line."""
        with journal_of(self._fight).dice_following(bool(dice)):
            return self._fight.answer(given, question=question)

    def _details_and_dice(
        self, option: Option, typed: list[str]
    ) -> tuple[dict[str, object], list[str]]:
        """The details take as many of the closing numbers as they can: `Ork 2 9 4`."""
        question = self._fight.question
        if isinstance(question, Decision) and self._is_rolled_at_once(question, option.verb):
            kept = self._words_up_to_a_cell(question, option, typed)
            parted = [*typed[:kept], *without_commas(typed[kept:])]
            first = dice_begin(parted)
            for end in range(min(first + 1, len(parted)), first - 1, -1):
                if parted[end:] and self._ends_in_a_shared_name(parted[:end]):
                    break
                with suppress(IllegalAnswer):
                    details = phrases.read_details(option, parted[:end], self._words)
                    if end == first or _picks_are_known(option, details):
                        return details, parted[end:]
        return phrases.read_details(option, typed, self._words), []

    def _words_up_to_a_cell(self, decision: Decision, option: Option, typed: list[str]) -> int:
        """After an ability with a radius, `9,6` is its cell and not two dice."""
        if option.verb != USE or not any(field.kind == "cell" for field in option.fields):
            return 0
        ability, taken = phrases.leading_candidate(option.fields[0], typed)
        user = self._fight.fighter(decision.fighter or "")
        has_area = ability and ability.label in user.area_abilities()
        is_cell = re.fullmatch(r"\d+,\d+", "".join(typed[taken : taken + 1]))
        return taken + 1 if has_area and is_cell else 0

    def _ends_in_a_shared_name(self, typed: list[str]) -> bool:
        """Beside an "Ork 2", the 3 of `Ork 3` is no die, even if there is no such ork."""
        fighters = self._fight.state.fighters
        firsts = unnumbered_firsts(fighters)
        names = (name for each in fighters if each.id in firsts for name in (each.id, each.name))
        return any(f" {fold(' '.join(typed))}".endswith(f" {fold(name)}") for name in names)

    def _roll(self, typed: list[str]) -> list[str]:
        """A line may answer several rolls."""
        question, typed = self._named_roll(typed)
        typed = without_commas(typed)
        while typed and isinstance(question, Roll):
            answer, typed = take_roll(question, typed)
            update = self._answer(answer, typed, question)
            self._show(TypedRoll(**vars(update), roll=question, typed=answer))
            question = self._fight.question
        return typed

    def _named_roll(self, typed: list[str]) -> tuple[Question | None, list[str]]:
        """A name in front picks one of several open rolls."""
        if dice_begin(without_commas(typed)) and len(typed) > 1:
            fighters = sheet_directory(self._fight.state.fighters)
            for end in range(min(len(typed), phrases.LONGEST_NAME_IN_WORDS), 0, -1):
                if sheet := fighters.get(" ".join(typed[:end])):
                    own = [each for each in self._fight.questions if each.fighter == sheet.id]
                    if not own:
                        raise IllegalAnswer("error.no_roll_open", name=sheet.name)
                    return own[0], typed[end:] or [" ".join(typed)]
        return self._fight.question, typed

    def _is_rolled_at_once(self, decision: Decision, verb: str) -> bool:
        """Whether dice may follow this answer. A declared attack is not rolled until later."""
        shortcuts = SYSTEMS.find(self._fight.state.system).shortcuts
        return decision.topic == "defence" or verb in shortcuts.rolled_at_once

    def _are_dice_for_the_suggestion(self, typed: list[str], decision: Decision) -> bool:
        """Bare dice take the suggestion first, so one line can be a whole attack or defence."""
        are_dice = dice_begin(without_commas(typed)) == 0
        return are_dice and self._is_rolled_at_once(decision, decision.suggestion.verb)


def _begins_with_verb(typed: list[str], options: Sequence[Option]) -> bool:
    return phrases.find_verb(phrases.join_verb(typed, options)[0], options) is not None


def _picks_are_known(option: Option, details: dict[str, object]) -> bool:
    """A named detail takes all the words after it, so `aim=head 5` would swallow a die."""
    return all(
        any(each.value == details[field.name] for each in field.candidates)
        for field in option.fields
        if field.kind == "pick" and field.name in details
    )


_DICE = re.compile(r"=?\d+(?:\+\d+)*")


def without_commas(words: list[str]) -> list[str]:
    """`9, 4, 14` is as good as `9 4 14`."""
    return [
        part
        for word in words
        for part in (word.split(",") if re.fullmatch(r"\d[\d,]*", word) else [word])
        if part
    ]


def dice_begin(words: list[str]) -> int:
    """The index from which all words could be dice."""
    return max((at for at, word in enumerate(words, 1) if not _DICE.fullmatch(word)), default=0)


def take_roll(roll: Roll, words: list[str]) -> tuple[str, list[str]]:
    """The words that answer this roll, as one answer, and the words that are left.

    Several dice are read singly if that many faces follow, else the next word is their sum.
    `=7` is always a sum.
    """
    faces = words[: roll.count]
    singly = len(faces) == roll.count and all(
        word.isdecimal() and len(word) < 5 and 1 <= read_face(word, roll.sides) <= roll.sides
        for word in faces
    )
    if singly:
        return "+".join(faces), words[roll.count :]
    return words[0].removeprefix("="), words[1:]
