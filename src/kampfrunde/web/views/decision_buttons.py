"""A decision's options as buttons, each with its exact odds where it has any."""

from collections import Counter
from dataclasses import dataclass, field, replace
from typing import Any

from kampfrunde.analysis.labels import OptionOdds
from kampfrunde.campaign.visibility.viewer import ViewerKnowledge, stem
from kampfrunde.core.model.questions import Candidate, Choice, Decision, Field, Option
from kampfrunde.web.battlemap.measuring import OutlookLine, outlook_lines
from kampfrunde.web.battlemap.scene import AIMED_VERBS
from kampfrunde.wording.labels import choice_label, verb_label, whole_percent
from kampfrunde.wording.words import Words

_MOST_BUTTONS = 15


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
    """`forms` are the options that have details to fill in. A player is suggested only a habit.

    `open_form` stands in for the suggestion's button, where that is a ruling to be filled in.
    """

    suggestion: Button | None
    takes_cell: bool
    takes_aim: bool
    open_form: Option | None = None
    buttons: list[Button] = field(default_factory=list)
    rows: list[Row] = field(default_factory=list)
    forms: list[Option] = field(default_factory=list)
    forbidden: list[Option] = field(default_factory=list)


def decision_view(
    knowledge: ViewerKnowledge, decision: Decision, words: Words, every_odds: bool
) -> DecisionView:
    """The odds of a dozen attacks take longer than the rest of the screen, so they may follow."""
    buttons = _Buttons(knowledge, decision, words, every_odds)
    suggested = decision.suggestion if knowledge.viewer.gm else decision.habit
    fields = [each for option in decision.options if not option.forbidden for each in option.fields]
    view = DecisionView(
        suggestion=None,
        takes_cell=any(each.kind == "cell" for each in fields),
        takes_aim=any(each.name == "aim" for each in fields),
    )
    if suggested:
        label = choice_label(suggested, decision.options, words)
        view.suggestion = buttons.make(label, suggested, in_full=True)
    for option in decision.options:
        if option.forbidden:
            view.forbidden += [option] if option.allowable else []
            continue
        if _gets_a_row(option, decision):
            view.rows += buttons.rows(option)
        elif not _needed(option) and Choice(verb=option.verb) != suggested:
            plain = f"page.plain_{option.verb}"
            label = words.say(plain) if words.has(plain) else verb_label(option.verb, words)
            view.buttons.append(buttons.make(label, Choice(verb=option.verb)))
        if option.fields and decision.topic == "ruling" and Choice(verb=option.verb) == suggested:
            view.open_form = option
        elif _gets_a_form(option, decision, buttons):
            view.forms.append(option)
    _add_outlooks(knowledge, decision, words, view)
    return view


def _needed(option: Option) -> list[Field]:
    return [each for each in option.fields if each.required and each.default is None]


def _gets_a_row(option: Option, decision: Decision) -> bool:
    """Of buttons, one for each likely candidate of its first field."""
    if not option.fields or option.fields[0].kind != "pick":
        return False
    acts = decision.topic == "action" or option.verb in AIMED_VERBS
    return acts and _needed(option) in ([], [option.fields[0]])


def _gets_a_form(option: Option, decision: Decision, buttons: "_Buttons") -> bool:
    """Not if its buttons say it all."""
    if len(option.fields) != 1:
        return bool(option.fields)
    (only,) = option.fields
    if _gets_a_row(option, decision):
        return not (only.required and buttons.offer_all(only))
    return only.name != "note" or option.verb == decision.suggestion.verb


def _add_outlooks(
    knowledge: ViewerKnowledge, decision: Decision, words: Words, view: DecisionView
) -> None:
    """Notes distance and reach on the buttons that attack."""

    def target_of(button: Button) -> str:
        details = button.command["details"]
        attacks = button.command["verb"] == "attack" and "aim" not in details
        if not (attacks and _uses_weapon_in_hand(knowledge, decision, details)):
            return ""
        return knowledge.id_of(details.get("target")) or ""

    lists = [[view.suggestion] if view.suggestion else [], *(row.buttons for row in view.rows)]
    targets = {target_of(button) for buttons in lists for button in buttons} - {""}
    lines = outlook_lines(knowledge, words, decision.fighter or "", targets)

    def with_outlook(button: Button) -> Button:
        line = lines.get(target_of(button), OutlookLine())
        return replace(button, outlook=line.text, odds="" if line.in_vain else button.odds)

    for buttons in lists if lines else ():
        buttons[:] = map(with_outlook, buttons)
    view.suggestion = next(iter(lists[0]), None)


def _uses_weapon_in_hand(
    knowledge: ViewerKnowledge, decision: Decision, details: dict[str, Any]
) -> bool:
    sheet = knowledge.sheets.get(decision.fighter or "")
    return sheet is not None and sheet.would_use_weapon_in_hand(details)


def following_odds(knowledge: ViewerKnowledge, decision: Decision, words: Words) -> list[str]:
    """The texts for the buttons whose odds follow, in their order."""
    rows = decision_view(knowledge, decision, words, True).rows
    return [each.odds for row in rows for each in row.buttons if each.command["verb"] == "attack"]


class _Buttons:
    def __init__(
        self, knowledge: ViewerKnowledge, decision: Decision, words: Words, every_odds: bool
    ) -> None:
        self._every_odds = every_odds
        self._knowledge = knowledge
        self._decision = decision
        self._words = words
        self._odds = OptionOdds(knowledge.snapshot, decision)

    def make(self, label: str, choice: Choice, in_full: bool = False) -> Button:
        command = {"do": "answer", "question": self._decision.id, "verb": choice.verb}
        if choice.verb == "attack" and not (in_full or self._every_odds):
            return Button(label, command | {"details": choice.details}, odds_follow=True)
        return Button(
            label, command | {"details": choice.details}, self._odds_text(choice, in_full)
        )

    def rows(self, option: Option) -> list[Row]:
        """A button for each likely candidate, and for each aim at the suggested target."""
        lead = option.fields[0]
        likely = self._likely(lead)
        choices = [(each.label, {lead.name: each.value}) for each in likely]
        rows = [self._row(verb_label(option.verb, self._words), option, choices)]
        aimed_at = self._knowledge.figure_of(lead.default or (likely[0].value if likely else None))
        aim = next((each for each in option.fields if each.name == "aim"), None)
        if aim and aimed_at:
            target = aimed_at.handle
            suited = [each for each in aim.candidates if target in (each.only_for or [target])]
            choices = [(each.label, {lead.name: target, "aim": each.value}) for each in suited]
            label = self._words.say("page.aim_at", name=aimed_at.name)
            rows.append(self._row(label, option, choices))
        return [row for row in rows if row.buttons]

    def offer_all(self, lead: Field) -> bool:
        return len(self._likely(lead)) == len(lead.candidates)

    def _likely(self, lead: Field) -> list[Candidate]:
        """Of too many, the wounded and the first few of each kind, so that no troll is missed."""
        likely = [
            each
            for each in lead.candidates
            if not each.forbidden and self._is_likely(lead, each.value)
        ]
        so_far, ranks = Counter[str](), {}
        for each in likely:
            figure = self._knowledge.figure_of(each.value)
            kind = stem(figure.name) if figure else ""
            so_far[kind] += 1
            is_wounded = figure is not None and figure.state == "hurt"
            ranks[each.value] = min(so_far[kind], 2) if is_wounded else so_far[kind]
        chosen = set(sorted(ranks, key=ranks.__getitem__)[:_MOST_BUTTONS])
        return [each for each in likely if each.value in chosen]

    def _row(self, label: str, option: Option, choices: list[tuple[Any, dict[str, str]]]) -> Row:
        made = (
            self.make(self._words.show(name), Choice(verb=option.verb, details=details))
            for name, details in choices
        )
        return Row(label, list(made))

    def _is_likely(self, field: Field, value: str) -> bool:
        """Companions and the fallen can be attacked too, but through the form."""
        figure = self._knowledge.figure_of(value) if field.name == "target" else None
        return figure is None or figure.is_enemy_of(
            self._knowledge.figures[self._decision.fighter or ""]
        )

    def _odds_text(self, choice: Choice, in_full: bool) -> str:
        words = self._words
        opponent = self._decision.against or self._knowledge.id_of(choice.details.get("target"))
        if opponent is None or not self._knowledge.knows_odds(opponent):
            return ""
        if self._decision.topic == "defence":
            stop = self._odds.defence(choice.verb)
            return "" if stop is None else words.say("page.odds_stop", chance=whole_percent(stop))
        in_hand = _uses_weapon_in_hand(self._knowledge, self._decision, choice.details)
        if choice.verb != "attack" or not in_hand or choice.details.get("modifier"):
            return ""
        odds = self._odds.attack(opponent, choice.details.get("aim"))
        if odds is None:
            return ""
        hit = whole_percent(odds[0])
        knock_out = whole_percent(odds[1]) if round(odds[1] * 100) else 0  # A zero is left unsaid.
        if (aim := choice.details.get("aim")) and not in_full:
            there = whole_percent(self._odds.on_aim(opponent, aim))
            return words.say("page.odds_aim", hit=there, knock_out=knock_out)
        key = "page.odds_attack" if in_full else "page.odds_attack_short"
        return words.say(key, hit=hit, knock_out=knock_out)
