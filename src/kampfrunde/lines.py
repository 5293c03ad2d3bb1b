"""Acting on a typed line, as the terminal and the web table both take them."""

import re
from collections.abc import Callable, Sequence

from kampfrunde.api import Fight
from kampfrunde.campaign.history import Update
from kampfrunde.campaign.typed_dice import take_roll
from kampfrunde.core.errors import IllegalAnswer
from kampfrunde.core.names import fold, unknown
from kampfrunde.core.questions import Choice, Decision, Option, Question, Roll
from kampfrunde.wording import phrases
from kampfrunde.wording.words import Words


class Lines:
    """`show` gets each update as it happens, so those before a refusal are not lost."""

    def __init__(self, fight: Fight, words: Words, show: Callable[[Update], object]) -> None:
        self._fight = fight
        self._words = words
        self._show = show

    def is_answer(self, typed: list[str]) -> bool:
        return (
            phrases.find_verb(phrases.join_verb(typed, self._offered())[0], self._offered())
            is not None
        )

    def act(self, typed: list[str], other_words: Sequence[str] = ()) -> list[str]:
        """An answer, dice or an override. Returns the dice that no roll was asked for."""
        question = self._fight.question
        if not typed:
            self._show(self._fight.answer())
        elif self.is_answer(typed):
            self.decide(typed)
        elif isinstance(question, Roll) and typed[0][:1].isdecimal():
            return self._roll(typed)
        elif phrases.find_verb(
            phrases.join_verb(typed, overrides := self._fight.overrides)[0], overrides
        ):
            self.override(typed)
        elif isinstance(question, Roll):
            return self._roll(typed)
        elif question is None:
            raise IllegalAnswer("error.fight_over")
        elif _are_dice_for_the_suggested_attack(typed, question):
            self._show(self._fight.answer())
            return self._roll(typed)
        elif isinstance(question, Decision) and phrases.lacks_verb(typed, question, self._words):
            self.decide([question.suggestion.verb, *typed])
        else:
            self.decide(typed, other_words=other_words)
        return []

    def decide(
        self, typed: list[str], allow: bool = False, other_words: Sequence[str] = ()
    ) -> None:
        typed = phrases.join_verb(typed, self._offered())
        option = self.option(typed, self._offered(), other_words)
        details = phrases.read_details(option, typed[1:], self._words)
        self._show(self._fight.answer(Choice(verb=option.verb, details=details, allow=allow)))

    def override(self, typed: list[str]) -> None:
        overrides = self._fight.overrides
        typed = phrases.join_verb(typed, overrides)
        option = self.option(typed, overrides)
        details = phrases.read_details(option, typed[1:], self._words)
        self._show(self._fight.override(option.verb, **details))

    def option(
        self, typed: list[str], offered: Sequence[Option], others: Sequence[str] = ()
    ) -> Option:
        word = typed[0] if typed else ""
        option = phrases.find_verb(word, offered, self._words)
        if option is None:
            verbs = [self._words.say(f"verb.{each.verb}") for each in offered]
            raise IllegalAnswer(unknown("what.option", word, [*verbs, *others]))
        return option

    def _offered(self) -> tuple[Option, ...]:
        question = self._fight.question
        return question.options if isinstance(question, Decision) else ()

    def _roll(self, typed: list[str]) -> list[str]:
        """A line may answer several rolls. A name in front picks one of several that are open."""
        question: Question | None = self._fight.question
        names = self._fight.state.names()
        for each in self._fight.questions:
            name = names.get(each.fighter or "", "").split()
            if 0 < len(name) < len(typed) and fold(" ".join(typed[: len(name)])) == fold(
                " ".join(name)
            ):
                question, typed = each, typed[len(name) :]
                break
        typed = _without_commas(typed)
        while typed and isinstance(question, Roll):
            answer, typed = take_roll(question, typed)
            self._show(self._fight.answer(answer, question=question))
            question = self._fight.question
        return typed


def _without_commas(typed: list[str]) -> list[str]:
    """`9, 4, 14` is as good as `9 4 14`."""
    return [
        part
        for word in typed
        for part in (word.split(",") if re.fullmatch(r"\d[\d,]*", word) else [word])
        if part
    ]


def _are_dice_for_the_suggested_attack(typed: list[str], question: Question) -> bool:
    """So that one line is a whole attack. A declared attack is not rolled until later."""
    if not isinstance(question, Decision) or question.purpose != "turn":
        return False
    is_a_cell = re.fullmatch(r"\d+,\d+", " ".join(typed))
    are_numbers = all(word.isdecimal() for word in _without_commas(typed))
    return question.suggestion.verb == "attack" and are_numbers and not is_a_cell
