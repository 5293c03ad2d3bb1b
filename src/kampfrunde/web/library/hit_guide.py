"""The steps that lead through a book's tables of hits, and what each stores in the library."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from kampfrunde.campaign.library.batch import new_row
from kampfrunde.campaign.library.catalogue import ReadRow
from kampfrunde.campaign.library.library import Item, Library
from kampfrunde.core.base.errors import InputError, NotFound
from kampfrunde.core.base.names import Directory, fold
from kampfrunde.core.content.kinds import CHARACTERS, OPPONENTS, RULES, names_of
from kampfrunde.core.schema.field_tags import shapes_of
from kampfrunde.core.schema.field_types import label
from kampfrunde.core.schema.validation import as_written, read
from kampfrunde.formats.spreadsheets.columns import zones_in
from kampfrunde.formats.spreadsheets.vocabulary import TABLES

HITS = "hits"
BY_TABLES = {"resolution": "tables"}
STEPS = ("zones", "armour", "weapons", "wounds", "grades", "defence", "death", "finish")


class HitGuide:
    """It keeps nothing of its own: how far the GM has come is read from the library."""

    def __init__(self, library: Library) -> None:
        if HITS not in library.kinds:
            raise NotFound("error.no_such_page")
        self.library = library
        self.hits: Any = library.items(HITS)[0].record
        self.shapes = shapes_of(library.kinds[HITS].model)
        self.rules: Any = library.items(RULES)[0].record
        self.tables = library.items(TABLES)

    def table(self, name: str | None) -> Item | None:
        return next((it for it in self.tables if fold(name or "") in names_of(it.record)), None)

    def fighters(self) -> list[Item]:
        return [*self.library.items(CHARACTERS), *self.library.items(OPPONENTS)]

    def types(self) -> list[str]:
        """Of damage, as weapons, their modes and the wound rules name them."""
        weapons = [item.record for item in self.library.items("weapons")]
        typed = (*weapons, *(mode for each in weapons for mode in each.modes), *self.hits.wounds)
        return sorted({each.type for each in typed if each.type})

    def zone_named_by(self, name: str) -> str | None:
        """`Kopfwunden` names the zone Kopf, unless it is a table that is in use already."""
        if any(fold(each.table) == fold(name) for each in self.hits.wounds):
            return None
        zones = zones_in(self.library.definitions())
        return max((it for it in zones if fold(it) in fold(name)), key=len, default=None)

    def is_switched_on(self) -> bool:
        return BY_TABLES.items() <= dict(self.rules).items()

    def done(self) -> list[str]:
        given = self.hits.model_fields_set
        filled = {
            "zones": self.hits.zones,
            "armour": any(it.id and it.record.protection for it in self.fighters()),
            "weapons": any(it.id and it.record.type for it in self.library.items("weapons")),
            "wounds": self.hits.wounds,
            "grades": "add" in given,
            "defence": "defence" in given,
            "death": "life" in given,
            "finish": self.is_switched_on(),
        }
        return [step for step in STEPS if filled[step]]

    def save(self, step: str, fields: Mapping[str, Sequence[str]]) -> None:
        """`fields` has the values of a step's form, by their names."""

        def value(name: str) -> str:
            return "".join(fields.get(name, ())).strip()

        def by_grade(key: str) -> dict[str, str]:
            return {it: given for it in self.hits.GRADES if (given := value(f"{key}.{it}"))}

        changes: dict[str, Any]
        match step:
            case "zones":
                changes = {"zones": value("zones") or None}
            case "wounds":
                changes = {"wounds": _wound_rules(fields, value("up"))}
            case "grades":
                changes = {key: by_grade(key) for key in ("add", "multiply")}
            case "defence":
                changes = {"defence": value("defence")}
            case "death":
                changes = {"life": bool(value("life")), "dead_at": value("dead_at") or None}
            case "finish":
                self.library.save(RULES, as_written(self.rules) | BY_TABLES)
                return
            case _:
                raise NotFound("error.no_such_page")
        self.library.save(HITS, as_written(self.hits) | changes)

    def check_known(self, kind: str, entries: Sequence[Any]) -> None:
        """Armour alone makes no new fighter, so a name that is not there yet is a mistake."""
        known: Directory[Item] = Directory("what.fighter")
        for item in self.library.items(kind):
            known.add(item.record.name.spellings(), item)
        for entry in (each for each in entries if "life" not in each):
            known.find(label(entry["name"]).de)

    def using(self, step: str, tables: Sequence[Any], zone: str, kind: str) -> list[ReadRow]:
        """The changed hits, which use these `tables` that a step imports."""
        names = [label(each["name"]).de for each in tables]
        hits = self.hits
        if step == "zones":
            if names[1:]:
                raise InputError("error.one_zone_table", names=names)
            hits = hits.model_copy(update={"zones": names[0]})
        for name in names if step == "wounds" else ():
            given = {"zone": zone.strip(), "type": kind.strip(), "table": name}
            # A table that is pasted again stays where it is used.
            if zone or kind or all(fold(each.table) != fold(name) for each in hits.wounds):
                rule = read(self.shapes["wounds"].item().model, _filled(given))
                hits = hits.model_copy(update={"wounds": hits.wounds_with(rule)})
        library = self.library
        new = new_row(library.system, library.kinds[HITS], as_written(hits))
        old = library.reader.contents().of_kind(HITS)
        return [new.in_row(replace(old[-1].row, data=new.row.data)) if old else new]


def _wound_rules(fields: Mapping[str, Sequence[str]], up: str) -> list[dict[str, str]]:
    """A row without a table is dropped. The one at the place `up` goes before the one above."""
    keys = ("zone", "type", "table")
    rows = zip(*(fields.get(key, ()) for key in keys), strict=False)
    rules = [_filled(dict(zip(keys, row, strict=True))) for row in rows]
    for at in (each for each in range(1, len(rules)) if str(each) == up):
        rules[at - 1], rules[at] = rules[at], rules[at - 1]
    return [rule for rule in rules if "table" in rule]


def _filled(values: dict[str, str]) -> dict[str, str]:
    return {key: value for key, value in values.items() if value.strip()}
