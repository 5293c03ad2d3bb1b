"""What a GM can try on a draft, in their words, each with its key of `analysis.variation`."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, Literal

from kampfrunde.analysis.variation import entry_directory, with_sheets
from kampfrunde.core.base.records import Label, Record
from kampfrunde.core.content.encounter import Encounter
from kampfrunde.core.content.kinds import RULES
from kampfrunde.core.content.roster import entry_name
from kampfrunde.core.schema.field_tags import Prominent, Shape, Tag, shapes_of
from kampfrunde.reports.pieces import choice_name
from kampfrunde.web.forms.from_model import tactics_of
from kampfrunde.wording.words import Words

Kind = Literal["weapon", "tactics", "value", "rule"]


@dataclass(frozen=True)
class Setting:
    """`choices` names one of the pick lists. Without one the value is typed."""

    key: str
    label: str
    now: str
    kind: Kind = "value"
    choices: str | None = None


@dataclass(frozen=True)
class Subject:
    group: str
    label: str
    settings: list[Setting]


def _fields(record: Record) -> Iterable[tuple[str, Shape]]:
    return shapes_of(type(record)).items()


class Settings:
    """`gear` has the names in the whole catalogue, by kind. `lists` has values and labels."""

    def __init__(self, encounter: Encounter, gear: Mapping[str, list[Label]], words: Words) -> None:
        self._encounter, self._words, self._gear = encounter, words, gear
        self.lists: dict[str, list[tuple[str, str]]] = {}
        for kind, names in gear.items():
            nothing = [] if kind == "weapons" else [("none", words.say("what_if.nothing"))]
            self.lists[kind] = nothing + [(it, it) for it in sorted(map(words.show, names))]
        levels = encounter.sheet_builder.vocabulary().get("levels", ())
        self._levels = self._list("levels", map(words.show, levels)) if levels else None
        self._tactics = self._list("tactics", tactics_of(encounter.system))
        self.subjects = [*self._fighters(), *self._weapons(), *self._rules()]

    def _list(self, field: str, values: Iterable[object]) -> str:
        self.lists[field] = [(str(each), choice_name(self._words, field, each)) for each in values]
        return field

    def _label(self, field: str) -> str:
        key = f"field.{field}"
        return self._words.say(key) if self._words.has(key) else field

    def _fighters(self) -> Iterator[Subject]:
        """Side by side; those of one name change together."""
        entries, places = with_sheets(self._encounter), entry_directory(self._encounter)
        for side in self._encounter.start.sides():
            named = {
                self._words.show(entry_name(entry, self._encounter.sheet_builder)): (entry, sheets)
                for entry, sheets in reversed(entries)
                if sheets[0].side == side
            }
            for name, (entry, sheets) in reversed(named.items()):
                settings = [*self._of_fighter(name, sheets[0])]
                if entry.template and len(places.find(name)) == 1:
                    count = self._words.say("builder.count")
                    settings.append(Setting(f"{name}.count", count, str(entry.count)))
                yield Subject(side, name, settings)
            if len(named) > 1 and side not in named:
                sheets = [each for each in self._encounter.start.fighters if each.side == side]
                label = self._words.say("what_if.whole_side", side=side)
                yield Subject(side, label, [self._tactics_of(side, sheets)])

    def _tactics_of(self, name: str, sheets: Iterable[Any]) -> Setting:
        now = dict.fromkeys(choice_name(self._words, "tactics", each.tactics) for each in sheets)
        label = self._label("tactics")
        return Setting(f"{name}.tactics", label, ", ".join(now), "tactics", self._tactics)

    def _of_fighter(self, name: str, sheet: Any) -> Iterator[Setting]:
        show = self._words.show
        weapons = getattr(sheet, "weapons", ())
        if weapons:
            label, now = self._label("weapon"), show(weapons[0].name)
            yield Setting(f"{name}.weapon", label, now, "weapon", "weapons")
        yield self._tactics_of(name, [sheet])
        yield Setting(f"{name}.life", self._label("life"), str(sheet.max_life))
        for skill in dict.fromkeys(
            [*(it.skill.de for it in weapons[:1]), *getattr(sheet, "skills", ())]
        ):
            label = self._words.say("what_if.skill", name=sheet.skill_label(skill))
            now = str(sheet.skills.get(skill, getattr(sheet, "level", "")))
            yield Setting(f"{name}.skills.{skill}", label, now, choices=self._levels)
        for field, shape in shapes_of(self._encounter.system.fighter_model).items():
            key, label, value = f"{name}.{field}", self._label(field), getattr(sheet, field, None)
            can_be_tried = field == "morale" or (Tag.LASTING in shape.tags and field != "portrait")
            if f"{field}s" in self._gear:
                wearers = (sheet, *getattr(sheet, "parts", ()))
                worn = dict.fromkeys(
                    show(it) for each in wearers if (it := getattr(each, field, None))
                )
                now = ", ".join(worn) or self._words.say("what_if.nothing")
                yield Setting(key, label, now, choices=f"{field}s")
            elif Tag.BY_SKILL in shape.tags or not can_be_tried:
                continue
            elif shape.form == "mapping":
                yield from (
                    Setting(f"{key}.{code}", f"{label}: {code}", str(number))
                    for code, number in sheet.__dict__[field].items()
                )
            elif Tag.LEVEL in shape.tags:
                yield Setting(key, label, str(value or sheet.level), choices=self._levels)
            elif shape.numeric and (Tag.ON_MAP not in shape.tags or self._encounter.start.map):
                yield Setting(key, label, "" if value is None else str(value))

    def _weapons(self) -> Iterator[Subject]:
        """Those in hand, for everyone who has one, with the numbers that they have."""
        fighters = self._encounter.start.fighters
        names = (it.name for each in fighters for it in getattr(each, "weapons", ())[:1])
        for name in dict.fromkeys(map(self._words.show, names)):
            weapon = self._encounter.sheet_builder.weapons.find(name)
            settings = [
                self._of_record(f"weapons.{name}", weapon, field, shape, "value")
                for field, shape in _fields(weapon)
                if shape.form != "label"
                if shape.tag(Prominent) or (shape.numeric and getattr(weapon, field))
            ]
            if settings:
                yield Subject(self._label("weapons"), name, settings)

    def _rules(self) -> Iterator[Subject]:
        rules, label = getattr(self._encounter.start, RULES), self._words.say("kind.rules")
        if settings := [self._of_record(RULES, rules, *each, "rule") for each in _fields(rules)]:
            yield Subject(self._words.say("what_if.rules"), label, settings)

    def _of_record(
        self, subject: str, record: Any, field: str, shape: Shape, kind: Kind
    ) -> Setting:
        values = (True, False) if shape.form == "flag" else shape.words
        now = choice_name(self._words, field, getattr(record, field))
        choices = self._list(field, values) if values else None
        return Setting(f"{subject}.{field}", self._label(field), now, kind, choices)
