"""A player's decision as buttons. It has odds only against an opponent whose sheet is open."""

from dataclasses import dataclass, field
from typing import Any

from kampfrunde.analysis.labels import OptionOdds
from kampfrunde.campaign.sight import Sight
from kampfrunde.core.questions import Choice, Decision, Field, Option
from kampfrunde.web.question_view import Button, Row, add_outlooks
from kampfrunde.wording import phrases
from kampfrunde.wording.words import Words

_MOST_BUTTONS = 8


@dataclass
class PhoneChoices:
    again: Button | None = None
    rows: list[Row] = field(default_factory=list)
    buttons: list[Button] = field(default_factory=list)
    forms: list[Option] = field(default_factory=list)
    forbidden: list[Option] = field(default_factory=list)


def phone_choices(sight: Sight, decision: Decision, words: Words) -> PhoneChoices:
    """`decision` is as the player sees it."""
    maker, choices = _Buttons(sight, decision, words), PhoneChoices()
    if decision.habit:
        label = phrases.choice_as_words(decision.habit, decision.options, words, " · ")
        choices.again = maker.button(label, decision.habit)
    for option in decision.options:
        if option.forbidden:
            choices.forbidden.append(option)
            continue
        needed = [each for each in option.fields if each.required and each.default is None]
        verb = words.say(f"verb.{option.verb}")
        if not needed:
            plain = f"page.plain_{option.verb}"
            label = words.say(plain) if words.has(plain) else verb
            choices.buttons.append(maker.button(label, Choice(verb=option.verb)))
        elif len(needed) == 1 and needed[0].kind == "pick":
            choices.rows += maker.rows(verb, option, needed[0])
        if len(option.fields) > 1 or any(each.kind != "pick" for each in option.fields):
            choices.forms.append(option)
    add_outlooks(sight, decision, words, [], choices.rows)
    return choices


class _Buttons:
    def __init__(self, sight: Sight, decision: Decision, words: Words) -> None:
        self._sight = sight
        self._decision = decision
        self._words = words
        self._odds = OptionOdds(sight.state, decision)

    def button(self, label: str, choice: Choice) -> Button:
        command = {"do": "answer", "question": self._decision.id, "verb": choice.verb}
        return Button(label, command | {"details": choice.details}, self._odds_text(choice))

    def rows(self, verb: str, option: Option, lead: Field) -> list[Row]:
        """A button for each likely candidate, and for each aim at the last target."""
        likely = [each for each in lead.candidates if not each.forbidden]
        if lead.name == "target":
            likely = [each for each in likely if self._is_enemy(each.value)]
        picks = [(each.label, {lead.name: each.value}) for each in likely[:_MOST_BUTTONS]]
        rows = [self._row(verb, option, picks)]
        habit = self._decision.habit
        last: Any = habit.details.get("target") if habit else likely[0].value if likely else None
        for aim in (each for each in option.fields if each.name == "aim" and last):
            suited = (each for each in aim.candidates if last in (each.only_for or [last]))
            picks = [(each.label, {"target": last, "aim": each.value}) for each in suited]
            name = self._sight.names[self._sight.id_of(last) or ""]
            rows.append(self._row(self._words.say("page.aim_at", name=name), option, picks))
        return [row for row in rows if row.buttons]

    def _row(self, label: str, option: Option, picks: list[tuple[Any, dict[str, Any]]]) -> Row:
        choices = ((name, Choice(verb=option.verb, details=details)) for name, details in picks)
        return Row(label, [self.button(self._words.show(name), each) for name, each in choices])

    def _is_enemy(self, handle: str) -> bool:
        figures = self._sight.figures
        figure, own = figures[self._sight.id_of(handle) or ""], self._decision.fighter or ""
        return figure.is_fighting() and figure.side != figures[own].side

    def _odds_text(self, choice: Choice) -> str:
        decision = self._decision
        other = decision.against or self._sight.id_of(choice.details.get("target"))
        if other is None or not self._sight.knows_sheet(other):
            return ""
        words = self._words
        if decision.against:
            stop = self._odds.defence(choice.verb)
            return words.say("page.odds_stop", chance=words.percent(float(stop))) if stop else ""
        odds = choice.verb == "attack" and self._odds.attack(other, choice.details.get("aim"))
        if not odds:
            return ""
        hit, knock_out = (round(chance * 100) for chance in odds)
        return words.say("page.odds_attack_short", hit=hit, knock_out=knock_out)
