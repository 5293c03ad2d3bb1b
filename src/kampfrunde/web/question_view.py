"""A decision's options as buttons, each with its exact odds where it has any."""

from dataclasses import dataclass, field, replace
from typing import Any

from kampfrunde.analysis.labels import OptionOdds
from kampfrunde.campaign.sight import Sight
from kampfrunde.core.questions import Choice, Decision, Field, Option
from kampfrunde.web.map_readings import short_outlooks
from kampfrunde.wording import phrases
from kampfrunde.wording.words import Words

_MOST_BUTTONS = 6


@dataclass(frozen=True)
class Button:
    label: str
    command: dict[str, Any]
    odds: str = ""
    odds_follow: bool = False
    outlook: str = ""


@dataclass(frozen=True)
class Row:
    label: str
    buttons: list[Button]


@dataclass
class DecisionView:
    """`forms` are the options that have details to fill in. A player is suggested only a habit."""

    suggestion: Button | None
    buttons: list[Button] = field(default_factory=list)
    rows: list[Row] = field(default_factory=list)
    forms: list[Option] = field(default_factory=list)
    forbidden: list[Option] = field(default_factory=list)


def decision_view(sight: Sight, decision: Decision, words: Words, every_odds: bool) -> DecisionView:
    """The odds of a dozen attacks take longer than the rest of the screen, so they may follow."""
    buttons = _Buttons(sight, decision, words, every_odds)
    suggested = decision.suggestion if sight.viewer.gm else decision.habit
    view = DecisionView(None)
    if suggested:
        label = phrases.choice_as_words(suggested, decision.options, words, " · ")
        view.suggestion = buttons.make(label, suggested, in_full=True)
    for option in decision.options:
        verb = words.say(f"verb.{option.verb}")
        if option.forbidden:
            view.forbidden += [option] if option.allowable else []
            continue
        lead = option.fields[0] if option.fields else None
        needed = [each for each in option.fields if each.required and each.default is None]
        if lead and lead.kind == "pick" and decision.topic == "action" and needed in ([], [lead]):
            view.rows += buttons.rows(option, lead, verb)
        elif not needed and Choice(verb=option.verb) != suggested:
            plain = f"page.plain_{option.verb}"
            label = words.say(plain) if words.has(plain) else verb
            view.buttons.append(buttons.make(label, Choice(verb=option.verb)))
        # A row of buttons says it all, unless there is something for the GM to allow.
        only_a_pick = lead and needed == [*option.fields] == [lead] and lead.kind == "pick"
        if lead and (not only_a_pick or any(each.forbidden for each in lead.candidates)):
            view.forms.append(option)
    _add_outlooks(sight, decision, words, view)
    return view


def _add_outlooks(sight: Sight, decision: Decision, words: Words, view: DecisionView) -> None:
    """Notes distance and reach on the buttons that attack."""

    def target_of(button: Button) -> str:
        details, own = button.command["details"], sight.sheets.get(decision.fighter or "")
        in_hand = str(getattr(own, "in_hand", ""))
        plain = button.command["verb"] == "attack" and details.get("weapon", in_hand) == in_hand
        return sight.id_of(details.get("target")) or "" if plain and "aim" not in details else ""

    lists = [[view.suggestion] if view.suggestion else [], *(row.buttons for row in view.rows)]
    targets = {target_of(button) for buttons in lists for button in buttons} - {""}
    lines = short_outlooks(sight, words, decision.fighter or "", targets)
    for buttons in lists if lines else ():
        buttons[:] = [replace(each, outlook=lines.get(target_of(each), "")) for each in buttons]
    view.suggestion = next(iter(lists[0]), None)


def following_odds(sight: Sight, decision: Decision, words: Words) -> list[str]:
    """The texts for the buttons whose odds follow, in their order."""
    rows = decision_view(sight, decision, words, True).rows
    return [each.odds for row in rows for each in row.buttons if each.command["verb"] == "attack"]


class _Buttons:
    def __init__(self, sight: Sight, decision: Decision, words: Words, every_odds: bool) -> None:
        self._every_odds = every_odds
        self._sight = sight
        self._decision = decision
        self._words = words
        self._odds = OptionOdds(sight.state, decision)

    def make(self, label: str, choice: Choice, in_full: bool = False) -> Button:
        command = {"do": "answer", "question": self._decision.id, "verb": choice.verb}
        if choice.verb == "attack" and not (in_full or self._every_odds):
            return Button(label, command | {"details": choice.details}, odds_follow=True)
        return Button(
            label, command | {"details": choice.details}, self._odds_text(choice, in_full)
        )

    def rows(self, option: Option, lead: Field, verb: str) -> list[Row]:
        """A button for each likely candidate, and for each aim at the suggested target."""
        likely = [
            each
            for each in lead.candidates
            if not each.forbidden and self._is_likely(lead, each.value)
        ]
        choices = [(each.label, {lead.name: each.value}) for each in likely[:_MOST_BUTTONS]]
        rows = [self._row(verb, option, choices)]
        aimed_at = self._sight.figure_of(lead.default or (likely[0].value if likely else None))
        aim = next((each for each in option.fields if each.name == "aim"), None)
        if aim and aimed_at:
            target = aimed_at.handle
            suited = [each for each in aim.candidates if target in (each.only_for or [target])]
            choices = [(each.label, {lead.name: target, "aim": each.value}) for each in suited]
            label = self._words.say("page.aim_at", name=aimed_at.name)
            rows.append(self._row(label, option, choices))
        return [row for row in rows if row.buttons]

    def _row(self, label: str, option: Option, choices: list[tuple[Any, dict[str, str]]]) -> Row:
        made = (
            self.make(self._words.show(name), Choice(verb=option.verb, details=details))
            for name, details in choices
        )
        return Row(label, list(made))

    def _is_likely(self, field: Field, value: str) -> bool:
        """Companions and the fallen can be attacked too, but through the form."""
        figure = self._sight.figure_of(value) if field.name == "target" else None
        return figure is None or figure.is_enemy_of(
            self._sight.figures[self._decision.fighter or ""]
        )

    def _odds_text(self, choice: Choice, in_full: bool) -> str:
        words = self._words
        opponent = self._decision.against or self._sight.id_of(choice.details.get("target"))
        if opponent is None or not self._sight.knows_odds(opponent):
            return ""
        if self._decision.topic == "defence":
            stop = self._odds.defence(choice.verb)
            return (
                ""
                if stop is None
                else words.say("page.odds_stop", chance=words.percent(float(stop)))
            )
        if choice.verb != "attack" or not self._is_plain(choice):
            return ""
        odds = self._odds.attack(opponent, choice.details.get("aim"))
        if odds is None:
            return ""
        hit, knock_out = (round(chance * 100) for chance in odds)
        key = "page.odds_attack" if in_full else "page.odds_attack_short"
        return words.say(key, hit=hit, knock_out=knock_out)

    def _is_plain(self, choice: Choice) -> bool:
        """The odds are those of the weapon in hand, with no modifier for the manner."""
        own = self._sight.sheets[self._decision.fighter or ""]
        in_hand = str(getattr(own, "in_hand", ""))
        same_weapon = choice.details.get("weapon", in_hand) == in_hand
        return same_weapon and not choice.details.get("modifier")
