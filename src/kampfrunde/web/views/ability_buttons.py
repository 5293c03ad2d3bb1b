"""Each ability of a decision as one button, with its cost, its odds and its possible targets."""

from dataclasses import dataclass
from typing import Any

from kampfrunde.analysis.ability_odds import on_a_button
from kampfrunde.analysis.odds import OptionOdds
from kampfrunde.campaign.visibility.fighters import ViewerKnowledge
from kampfrunde.core.base.errors import InputError
from kampfrunde.core.effects.ability_questions import VERB
from kampfrunde.core.model.questions import Candidate, Choice, Decision, Option, find_candidate
from kampfrunde.web.battlemap.measuring import area
from kampfrunde.web.views.buttons import Button, answer_command, life_of, state_of, thinned
from kampfrunde.wording.labels import verb_label
from kampfrunde.wording.words import Words


@dataclass(frozen=True)
class Target:
    """Only the `likely` are listed; the others are tapped on their cards."""

    value: str
    button: Button
    likely: bool


@dataclass(frozen=True)
class AbilityButton:
    """With a `radius` its `targets` stand for their cells. With neither it goes off at once."""

    button: Button
    forbidden: str = ""
    targets: tuple[Target, ...] = ()
    most: int = 1
    radius: int | None = None

    def buttons_with_odds(self) -> list[Button]:
        listed = (each.button for each in self.targets if each.likely)
        return [] if self.forbidden else [self.button, *listed]


class AbilityButtons:
    def __init__(
        self, knowledge: ViewerKnowledge, decision: Decision, words: Words, odds: OptionOdds
    ) -> None:
        self._knowledge = knowledge
        self._decision = decision
        self._words = words
        self._odds = odds

    def buttons(self, option: Option, with_odds: bool) -> list[AbilityButton]:
        made = []
        for ability in option.fields[0].candidates:
            possible = _possible_targets(option, ability)
            item = self._button(option, ability, possible)
            if with_odds and not item.forbidden:
                self._add_odds(item, ability.value, possible)
            for button in item.buttons_with_odds():
                button.odds_follow = not with_odds
            made.append(item)
        return made

    def new_targets(self, option: Option) -> AbilityButton:
        """For an option that takes nothing but targets, since one of an ability's has gone."""
        (field,) = option.fields
        possible = [each for each in field.candidates if not each.forbidden]
        likely = {each.value for each in thinned(possible, self._knowledge)}
        targets = tuple(
            Target(each.value, Button(self._words.show(each.label), {}), each.value in likely)
            for each in possible
        )
        command = answer_command(self._decision, Choice(verb=option.verb))
        button = Button(verb_label(option.verb, self._words), command)
        return AbilityButton(button, targets=targets, most=min(field.maximum, len(targets)))

    def odds_in_full(self, choice: Choice) -> str:
        option = next(each for each in self._decision.options if each.verb == VERB)
        ability = find_candidate(option.fields[0], choice.details["ability"])
        possible = [each.value for each in _possible_targets(option, ability)]
        if cell := choice.details.get("cell"):
            return self._odds_in_the_area(ability.value, cell, possible)
        return self._odds_among(ability.value, choice.details.get("targets") or possible, True)

    def _odds_in_the_area(self, ability: str, cell: str, possible: list[str]) -> str:
        """Everyone there is named, since friends may have walked into it."""
        knowledge = self._knowledge
        user = knowledge.figures[self._decision.fighter or ""].handle
        try:
            found = area(knowledge, self._words, user, ability, cell)
        except InputError:  # The map has shrunk since the last use.
            return ""
        odds = self._odds_among(ability, [it for it in possible if it in found["figures"]], True)
        return " · ".join(filter(None, (found["text"], odds)))

    def _button(
        self, option: Option, ability: Candidate, possible: list[Candidate]
    ) -> AbilityButton:
        words, name = self._words, self._words.show(ability.label)
        forbidden = words.message(ability.forbidden) if ability.forbidden else ""
        if forbidden and name not in forbidden:
            forbidden = f"{name}: {forbidden}"
        if forbidden and not self._knowledge.viewer.gm:
            return AbilityButton(Button(name, {}), forbidden)
        if forbidden:
            possible = possible or list(option.fields[1].candidates)
        radius = self._radius(ability) if any(it.kind == "cell" for it in option.fields) else None
        at_once = len(possible) < 2 and not radius
        aim = self._aim(possible[0], None) if at_once and possible else {}
        button = Button(words.say("page.allow") if forbidden else name, self._command(ability, aim))
        button.note = words.message(ability.note) if ability.note and not forbidden else ""
        if at_once:
            return AbilityButton(button, forbidden)
        likely = {each.value for each in thinned(possible, self._knowledge)}
        targets = tuple(
            Target(
                each.value,
                Button(
                    words.show(each.label),
                    self._command(ability, self._aim(each, radius)),
                    note=state_of(each.value, self._knowledge, words),
                    life=life_of(each.value, self._knowledge),
                ),
                each.value in likely,
            )
            for each in possible
        )
        return AbilityButton(button, forbidden, targets, min(ability.most, len(targets)), radius)

    def _command(self, ability: Candidate, aim: dict[str, Any]) -> dict[str, Any]:
        details = {"ability": ability.value} | aim
        choice = Choice(verb=VERB, details=details, allow=ability.forbidden is not None)
        return answer_command(self._decision, choice)

    def _aim(self, target: Candidate, radius: int | None) -> dict[str, Any]:
        figure = self._knowledge.figure_of(target.value)
        place = figure.position if figure and radius else None
        return {"cell": f"{place[0]},{place[1]}"} if place else {"targets": [target.value]}

    def _radius(self, ability: Candidate) -> int | None:
        known = self._knowledge.sheets[self._decision.fighter or ""].abilities
        return next((it.definition.radius for it in known if it.name == ability.label), None)

    def _add_odds(self, item: AbilityButton, ability: str, possible: list[Candidate]) -> None:
        item.button.odds = self._odds_among(ability, [each.value for each in possible], False)
        for target in item.targets:
            if target.likely:
                target.button.odds = self._odds_among(ability, [target.value], False)

    def _odds_among(self, ability: str, targets: list[str], in_full: bool) -> str:
        """Against the suggested attack's target, or else the first. One of several is named."""
        attacked = self._decision.suggestion.details.get("target")
        target = self._knowledge.id_of(
            attacked if attacked in targets else next(iter(targets), None)
        )
        if target is None or not self._knowledge.knows_odds(target):
            return ""
        odds = on_a_button(self._odds.ability(ability, target), self._words, in_full)
        return f"{self._knowledge.names[target]}: {odds}" if len(targets) > 1 else odds


def _possible_targets(option: Option, ability: Candidate) -> list[Candidate]:
    meant = set(ability.only_for or ())
    return [it for it in option.fields[1].candidates if it.value in meant and not it.forbidden]
