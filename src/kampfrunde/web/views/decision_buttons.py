"""A decision's options as buttons, each with its exact odds where it has any."""

from dataclasses import dataclass, field, replace
from typing import Any

from kampfrunde.analysis.odds import OptionOdds
from kampfrunde.campaign.visibility.fighters import ViewerKnowledge
from kampfrunde.core.base.records import Message
from kampfrunde.core.effects.ability_questions import VERB as USE
from kampfrunde.core.model.questions import Candidate, Choice, Decision, Field, Option
from kampfrunde.core.system.contract import Shortcuts
from kampfrunde.systems import SYSTEMS
from kampfrunde.web.battlemap.measuring import outlook_lines
from kampfrunde.web.views.ability_buttons import AbilityButton, AbilityButtons
from kampfrunde.web.views.buttons import Button, answer_command, life_of, ranked, state_of, thinned
from kampfrunde.wording.labels import choice_label, verb_label, whole_percent
from kampfrunde.wording.words import Words


@dataclass(frozen=True)
class Row:
    label: str
    buttons: list[Button]
    aims: bool = False


@dataclass
class DecisionView:
    """`forms` are the options that have details to fill in. Players are suggested only attacks.

    `open_form` stands in for the suggestion's button, where that is a ruling to be filled in.
    """

    shortcuts: Shortcuts
    takes_cell: bool
    takes_part: bool
    takes_any_cell: bool
    has_enemies: bool = False
    suggestion: Button | None = None
    open_form: Option | None = None
    buttons: list[Button] = field(default_factory=list)
    abilities: list[AbilityButton] = field(default_factory=list)
    new_targets: AbilityButton | None = None
    rows: list[Row] = field(default_factory=list)
    forms: list[Option] = field(default_factory=list)
    forbidden: list[Option] = field(default_factory=list)


def decision_view(
    knowledge: ViewerKnowledge, decision: Decision, words: Words, every_odds: bool
) -> DecisionView:
    """A dozen buttons' odds are slow, so without `every_odds` the page fetches them later."""
    return _ViewBuilder(knowledge, decision, words, every_odds).view()


def following_odds(knowledge: ViewerKnowledge, decision: Decision, words: Words) -> list[str]:
    """The odds that the page fetches later, in the order of their buttons."""
    view = decision_view(knowledge, decision, words, every_odds=True)
    verb = view.shortcuts.attack_verb
    attacks = [each for row in view.rows for each in row.buttons if each.command["verb"] == verb]
    uses = [each for ability in view.abilities for each in ability.buttons_with_odds()]
    return [each.odds for each in (*uses, *attacks)]


def _needed(option: Option) -> list[Field]:
    return [each for each in option.fields if each.required and each.default is None]


def _open_form(
    options: list[Option], suggested: Choice | None
) -> tuple[Option | None, dict[str, str]]:
    """The suggested ruling's form, and by verb the detail that another option's button fills in.

    So what is typed into the form of a wound also counts when the GM presses "Down".
    """
    option = next((it for it in options if it.fields and Choice(verb=it.verb) == suggested), None)
    if option is None:
        return None, {}
    verbs = {each.verb for each in options}
    details = {
        each.value: detail.name
        for detail in option.fields
        if all(
            each.value in verbs and isinstance(each.label, Message) for each in detail.candidates
        )
        for each in detail.candidates
    }
    typed = tuple(each for each in option.fields if each.name not in details.values())
    return option.model_copy(update={"fields": typed}), details


class _ViewBuilder:
    def __init__(
        self, knowledge: ViewerKnowledge, decision: Decision, words: Words, every_odds: bool
    ) -> None:
        self._every_odds = every_odds
        self._knowledge = knowledge
        self._decision = decision
        self._words = words
        self._odds = OptionOdds(knowledge.snapshot, decision)
        self._abilities = AbilityButtons(knowledge, decision, words, self._odds)
        self._shortcuts = SYSTEMS.find(knowledge.snapshot.system).shortcuts

    def view(self) -> DecisionView:
        decision, words = self._decision, self._words
        suggested = decision.suggestion if self._knowledge.viewer.gm else decision.habit
        allowed = [option for option in decision.options if not option.forbidden]
        fields = [each for option in allowed for each in option.fields]
        marked_cells = [each for each in fields if each.kind == "cell" and each.candidates]
        view = DecisionView(
            self._shortcuts,
            takes_cell=bool(marked_cells),
            takes_part=any(each.name == self._shortcuts.part_detail for each in fields),
            takes_any_cell=any(
                it.kind == "cell" and it.required and not it.candidates for it in fields
            ),
            forbidden=[each for each in decision.options if each.forbidden and each.allowable],
        )
        if suggested:
            label = choice_label(suggested, decision.options, words)
            if any(each.name in suggested.details for each in marked_cells):
                label = words.say("page.to_the_marked_cell", deed=verb_label(suggested.verb, words))
            view.suggestion = self._button(label, suggested, in_full=True)
        if decision.topic == "ruling":
            view.open_form, form_details = _open_form(allowed, suggested)
        else:
            form_details = {}
        for option in allowed:
            if view.open_form and option.verb == view.open_form.verb:
                continue
            if option.verb == USE:
                view.abilities = self._abilities.buttons(option, self._every_odds)
                view.forms += [option] if self._knowledge.viewer.gm else []
                continue
            if [each.kind for each in option.fields] == ["picks"]:
                view.new_targets = self._abilities.new_targets(option)
                barred = any(each.forbidden for each in option.fields[0].candidates)
                view.forms += [option] if barred and self._knowledge.viewer.gm else []
                continue
            bare, has_form = Choice(verb=option.verb), self._gets_a_form(option)
            if option.verb in form_details:
                button = self._button(verb_label(option.verb, words), bare)
                view.buttons.append(replace(button, form_detail=form_details[option.verb]))
                continue
            # A ruling with details has one button, which asks for them.
            only_asks = has_form and decision.topic == "ruling"
            if self._gets_a_row(option):
                view.rows += self._rows(option)
            elif not _needed(option) and bare != suggested and not only_asks:
                plain = f"page.plain_{option.verb}"
                label = words.say(plain) if words.has(plain) else verb_label(option.verb, words)
                view.buttons.append(self._button(label, bare))
            if has_form:
                view.forms.append(option)
        in_rows = [each for row in view.rows for each in row.buttons]
        view.has_enemies = any("target" in each.command["details"] for each in in_rows)
        self._add_outlooks(view.suggestion, in_rows)
        return view

    def _gets_a_row(self, option: Option) -> bool:
        """A row has a button for each likely candidate of the option's first field."""
        if not option.fields or option.fields[0].kind != "pick":
            return False
        acts = self._decision.topic == "action" or option.verb in self._shortcuts.target_verbs
        return acts and _needed(option) in ([], [option.fields[0]])

    def _gets_a_form(self, option: Option) -> bool:
        """Not if its buttons already offer every possible answer."""
        if len(option.fields) != 1 or not self._gets_a_row(option):
            return bool(option.fields)
        (only,) = option.fields
        return not (only.required and len(self._likely(only)) == len(only.candidates))

    def _add_outlooks(self, suggestion: Button | None, in_rows: list[Button]) -> None:
        """Notes distance and reach on those that attack a whole figure."""
        buttons = [suggestion, *in_rows] if suggestion else in_rows
        targets, rules = [], self._knowledge.map_rules()
        # S3: the suggestion must say that it sets the fighter walking, even if it aims.
        telling = suggestion if rules and not rules.has_phases else None
        for button in buttons:
            verb, details = button.command["verb"], button.command["details"]
            is_noted = button is telling or self._shortcuts.part_detail not in details
            known = is_noted and self._has_odds(verb, details)
            targets.append(self._knowledge.id_of(details.get("target")) if known else None)
        fighter = self._decision.fighter or ""
        lines = outlook_lines(self._knowledge, self._words, fighter, set(filter(None, targets)))
        for button, target in zip(buttons, targets, strict=True):
            if line := lines.get(target or ""):
                button.outlook, button.odds = line.text, "" if line.in_vain else button.odds

    def _has_odds(self, verb: str, details: dict[str, Any]) -> bool:
        """Odds and reach are known only for an attack with the weapon that is held."""
        sheet = self._knowledge.sheets.get(self._decision.fighter or "")
        attacks = verb == self._shortcuts.attack_verb
        return attacks and sheet is not None and sheet.would_use_weapon_in_hand(details)

    def _button(self, label: str, choice: Choice, in_full: bool = False) -> Button:
        later = choice.verb == self._shortcuts.attack_verb and not (in_full or self._every_odds)
        odds = "" if later else self._odds_text(choice, in_full)
        explained = f"page.means_{choice.verb}"
        is_explained = self._words.has(explained) and not choice.details
        is_aimed = self._shortcuts.part_detail in choice.details and not in_full
        target = None if is_aimed else choice.details.get("target")
        state = state_of(target, self._knowledge, self._words)
        note = self._words.say(explained) if is_explained else state
        command, life = answer_command(self._decision, choice), life_of(target, self._knowledge)
        return Button(label, command, odds, odds_follow=later, note=note, life=life)

    def _rows(self, option: Option) -> list[Row]:
        """A button for each likely candidate, and for each body part of the suggested target."""
        lead = option.fields[0]
        likely = self._likely(lead)
        choices = [(each.label, {lead.name: each.value}) for each in likely]
        rows = self._rows_by_mode(option, choices) or [
            self._row(verb_label(option.verb, self._words), option, choices)
        ]
        order = ranked(likely, self._knowledge, self._decision.fighter)
        for button in (each for row in rows for each in row.buttons):
            button.rank = order.index(button.command["details"][lead.name])
        figure = self._knowledge.figure_of(lead.default or (likely[0].value if likely else None))
        parts = next((it for it in option.fields if it.name == self._shortcuts.part_detail), None)
        if parts and figure:
            target = figure.handle
            suited = [each for each in parts.candidates if target in (each.only_for or [target])]
            choices = [(each.label, {lead.name: target, parts.name: each.value}) for each in suited]
            label = self._words.say("page.aim_at", name=figure.name)
            rows.append(replace(self._row(label, option, choices), aims=True))
        return [row for row in rows if row.buttons]

    def _rows_by_mode(self, option: Option, choices: list[tuple[Any, dict[str, str]]]) -> list[Row]:
        """A text with candidates, such as a weapon's modes, has a row of targets for each."""
        return [
            self._row(
                self._words.show(mode.label),
                option,
                [(name, details | {manner.name: mode.value}) for name, details in choices],
            )
            for manner in option.fields
            if manner.kind == "text"
            for mode in manner.candidates
        ]

    def _likely(self, lead: Field) -> list[Candidate]:
        open_ones = (each for each in lead.candidates if not each.forbidden)
        likely = [it for it in open_ones if self._is_likely(lead, it.value)]
        return thinned(likely, self._knowledge, self._decision.fighter)

    def _row(self, label: str, option: Option, choices: list[tuple[Any, dict[str, str]]]) -> Row:
        made = (
            self._button(self._words.show(name), Choice(verb=option.verb, details=details))
            for name, details in choices
        )
        return Row(label, list(made))

    def _is_likely(self, field: Field, value: str) -> bool:
        """Companions and the fallen can be attacked too, but through the form."""
        figure = self._knowledge.figure_of(value) if field.name == "target" else None
        fighter = self._decision.fighter or ""
        return figure is None or figure.is_enemy_of(self._knowledge.figures[fighter])

    def _odds_text(self, choice: Choice, in_full: bool) -> str:
        words = self._words
        if choice.verb == USE:
            return self._abilities.odds_in_full(choice)
        opponent = self._decision.against or self._knowledge.id_of(choice.details.get("target"))
        if opponent is None or not self._knowledge.knows_odds(opponent):
            return ""
        if self._decision.topic == "defence":
            stop = self._odds.defence(choice.verb)
            return "" if stop is None else words.say("page.odds_stop", chance=whole_percent(stop))
        if not self._has_odds(choice.verb, choice.details) or choice.details.get("modifier"):
            return ""
        part = choice.details.get(self._shortcuts.part_detail)
        odds = self._odds.attack(opponent, part, choice.details.get("manner") or "")
        if odds is None:
            return ""
        hit = whole_percent(odds[0])
        knock_out = whole_percent(odds[1]) if round(odds[1] * 100) else 0  # A zero is left unsaid.
        if part and not in_full:
            there = whole_percent(self._odds.on_aim(opponent, part))
            pays = part == self._odds.aim_that_pays(opponent)
            key = "page.odds_aim_pays" if pays else "page.odds_aim"
            return words.say(key, hit=there, knock_out=knock_out)
        key = "page.odds_attack" if in_full else "page.odds_attack_short"
        return words.say(key, hit=hit, knock_out=knock_out)
