"""The names that a group's catalogue uses, for the editors to offer."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Any

from kampfrunde.campaign.library.library import Library
from kampfrunde.core.base.names import fold
from kampfrunde.core.base.records import Label
from kampfrunde.core.content.kinds import CHARACTERS, OPPONENTS
from kampfrunde.core.schema.field_tags import OwnSkill, shapes_of

SKILLS = "skills"


class KnownNames:
    def __init__(self, library: Library) -> None:
        self._library = library
        self.vocabulary = library.sheet_builder().vocabulary()

    def records(self, *kinds: str) -> Iterator[Any]:
        present = (kind for kind in kinds if kind in self._library.kinds)
        return (item.record for kind in present for item in self._library.items(kind))

    @cached_property
    def own_skills(self) -> dict[str, Label]:
        """Those that have a field of their own, by its key."""
        shapes = shapes_of(self._library.system.fighter_model).items()
        return {key: tag.name for key, shape in shapes if (tag := shape.tag(OwnSkill))}

    @cached_property
    def skills(self) -> list[Label]:
        """What a fighter can list as skills: those of weapons, and those of abilities."""
        abilities, levels = list(self.records("abilities")), self.vocabulary.get("levels", ())
        dice = tuple(fold(each.de) for each in levels)
        used = [each.skill for each in abilities if each.skill]
        resisted = (each.against for each in abilities if each.against)
        used += [Label.plain(each) for each in resisted if not _is_level(each, dice)]
        elsewhere = (*self.own_skills.values(), *self.vocabulary.get("attributes", ()))
        return _distinct((*self.vocabulary.get(SKILLS, ()), *used), elsewhere)

    @cached_property
    def checks(self) -> list[Label]:
        """What an ability can be checked with, or resisted with."""
        fighters = list(self.records(CHARACTERS, OPPONENTS))
        rated = (name for it in fighters for name in (*it.skills, *getattr(it, "attributes", ())))
        attributes = self.vocabulary.get("attributes", ())
        return _distinct((*self.skills, *attributes, *_plain(rated)), self.own_skills.values())

    def pools(self) -> list[Label]:
        costs = (pool for each in self.records("abilities") for pool in each.cost)
        held = (pool for each in self.records(CHARACTERS, OPPONENTS) for pool in each.pools)
        return _distinct(_plain((*costs, *held)))

    def types(self) -> list[Label]:
        strikes = (it for each in self.records("weapons") for it in (each, *each.modes))
        return _distinct(_plain(each.type for each in strikes if each.type))

    def zones(self) -> list[Label]:
        """Until a zone table is chosen, any table with dice may become it."""
        effects = self._library.sheet_builder().effects
        chosen = [effects.tables.get(it.zones or "") for it in self.records("hits") if effects]
        tables = [*filter(None, chosen)] or [each for each in self.records("tables") if each.dice]
        return _distinct(row.text for table in tables for row in table.rows)

    def parts(self) -> dict[str, Label]:
        """Of all bodies, by key."""
        parts = [part for body in self.records("anatomies") for part in body.parts]
        first = {part.key: part for part in reversed(parts)}
        return {it.key: first[it.key].name or Label.plain(it.key) for it in parts}

    def labels(self) -> dict[str, Label]:
        """As `Sentences` takes them."""
        named = (*self.skills, *(each.name for each in self.records("tables", "conditions")))
        found = {fold(spelling): label for label in named for spelling in label.spellings()}
        return found | {fold(key): label for key, label in self.parts().items()}


def _is_level(name: str, dice: tuple[str, ...]) -> bool:
    return fold(name).removeprefix("1").replace("d", "w", 1).startswith(dice)


def _plain(names: Iterable[str]) -> Iterator[Label]:
    return map(Label.plain, names)


def _distinct(labels: Iterable[Label], left_out: Iterable[Label] = ()) -> list[Label]:
    seen = {fold(spelling) for label in left_out for spelling in label.spellings()}
    kept = []
    for label in labels:
        if fold(label.de) not in seen:
            seen.update(map(fold, label.spellings()))
            kept.append(label)
    return kept
