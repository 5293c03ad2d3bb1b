"""Trying an ability before it is saved: its exact odds between two of the catalogue's fighters."""

from typing import Any

from kampfrunde.analysis.ability_odds import ability_odds
from kampfrunde.campaign.library.library import Library
from kampfrunde.core.base.errors import InputError
from kampfrunde.core.base.names import Directory
from kampfrunde.core.base.records import Label
from kampfrunde.core.content.encounter import Encounter
from kampfrunde.core.content.kinds import CHARACTERS, OPPONENTS, over_definitions
from kampfrunde.core.model.abilities import Ability, AbilityEntry
from kampfrunde.core.model.snapshot import Snapshot
from kampfrunde.core.schema.field_tags import Tag, tagged
from kampfrunde.core.schema.validation import read
from kampfrunde.core.system.odds import AbilityOdds
from kampfrunde.web.forms.fields import Flat, Input
from kampfrunde.web.forms.known_names import KnownNames
from kampfrunde.wording.words import Words


def trial_fields(known: KnownNames, ability: Ability | None, words: Words) -> list[Input]:
    """The user is someone who has this ability, or else any, and the target an opponent."""
    fighters = list(known.records(CHARACTERS, OPPONENTS))
    options = {each.name.de: words.show(each.name) for each in fighters}
    names = ability.name.spellings() if ability else ()
    user = max(
        fighters, key=lambda it: (any(a.name in names for a in it.abilities), bool(it.pools))
    )
    return [
        Input(
            key=key,
            label=words.say(f"editor.trial.{key}"),
            control="choice",
            options=options,
            source=OPPONENTS,
            default=each.name.de,
        )
        for key, each in (("user", user), ("target", next(known.records(OPPONENTS))))
    ]


class Trial:
    """Reads the library when it is made, so that `told` may run in any thread."""

    def __init__(self, library: Library, known: KnownNames, words: Words) -> None:
        self._system, self._definitions = library.system, library.definitions()
        self._builder, self._words = library.sheet_builder(), words
        self._fighters: Directory[Any] = Directory("what.fighter")
        for each in known.records(OPPONENTS, CHARACTERS):
            self._fighters.add(each.name.spellings(), each)

    def told(self, ability: Ability, form: Flat) -> dict[str, list[Any]]:
        """`figures` are pairs of a label and a number, and `remarks` sentences."""
        words = self._words
        try:
            user, target = (
                self._fighters.find(form.get(it, "")) for it in ("trial.user", "trial.target")
            )
            aimed_at = "user" if ability.at == "self" else "target"
            start = self._start(ability, user, target, aimed_at)
            odds = ability_odds(start, "user", ability.name.de, aimed_at)
        except InputError as error:
            return {"figures": [], "remarks": [words.error(error)]}
        remarks = [words.message(each) for each in odds.remarks]
        if ability.at != "enemy":
            remarks.append(words.say(f"editor.trial.hurt.{ability.at}"))
        if start.fighters[0].untrained_abilities():
            remarks.insert(
                0, words.say("editor.trial.untrained", name=user.name, skill=ability.skill)
            )
        return {"figures": self._figures(odds), "remarks": remarks}

    def _start(self, ability: Ability, user: Any, target: Any, aimed_at: str) -> Snapshot:
        """The user is given the ability, and the pools that it costs."""
        pools = {
            pool: amount if isinstance(amount, int) else 1000
            for pool, amount in ability.cost.items()
        }
        given = {"abilities": (AbilityEntry(name=ability.name.de),), "pools": pools}
        fighters = self._unhurt(user, "user", given), self._unhurt(target, "target", {})
        keys: dict[str, Any] = {
            "system": self._system.name,
            "fighters": fighters,
            "abilities": (ability,),
        }
        file = over_definitions(self._system.file_model.model_construct(**keys), self._definitions)
        start = Encounter(self._system, file, "-", self._words.language).start
        if ability.at != "enemy":  # so that healing shows
            sheets = (
                it.model_copy(update={"life": 1}) if it.id == aimed_at else it
                for it in start.fighters
            )
            start = start.model_copy(update={"fighters": tuple(sheets)})
        return start

    def _unhurt(self, entry: Any, role: str, given: dict[str, Any]) -> Any:
        entry = self._builder.fitted(entry)
        kept = entry.model_fields_set.difference(tagged(self._system.fighter_model, Tag.NOT_COPIED))
        keys = {key: getattr(entry, key) for key in kept} | {"id": role, "side": Label.plain(role)}
        return read(self._system.fighter_model, keys | {"abilities": ()} | given)

    def _figures(self, odds: AbilityOdds) -> list[tuple[str, str]]:
        words = self._words
        figures = [(words.say("editor.trial.works"), words.percent(odds.works))]
        for key in ("mean_damage", "mean_healing"):
            if mean := getattr(odds, key):
                figures.append((words.say(f"editor.trial.{key}"), words.number(float(mean), 1)))
        if odds.knock_out:
            figures.append((words.say("choice.status.down"), words.percent(odds.knock_out)))
        return figures + [(words.show(it.name), words.percent(it.chance)) for it in odds.conditions]
