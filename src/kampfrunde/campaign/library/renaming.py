"""Entries refer to each other by name, so a new name has to be passed on."""

from dataclasses import dataclass
from typing import Any

from kampfrunde.core.base.names import fold
from kampfrunde.core.base.records import Data, Label
from kampfrunde.core.content.character_state import NewName
from kampfrunde.core.schema.field_tags import PickedFrom, Tag, shapes_of
from kampfrunde.core.schema.validation import Entry


@dataclass(frozen=True)
class Renaming:
    """`entry` is of this `kind`, and no longer has the `lost` names, which are folded."""

    kind: str
    old_name: Label
    entry: Any
    lost: set[str]

    def new_name(self) -> NewName:
        """A weapon without a skill of its own gives its name to the skill too."""
        names_a_skill = getattr(self.entry, "skill", True) is None
        return NewName(self.kind, self.old_name.de, self.entry.name.de, names_a_skill)

    def passed_on(self, fighter: Data, model: type[Entry]) -> Data:
        names_a_skill = self.new_name().names_a_skill
        data = dict(fighter)
        for key, value in fighter.items():
            tags = shapes_of(model)[key].tags
            if PickedFrom(self.kind) in tags:
                data[key] = self._renamed(value)
            elif names_a_skill and Tag.BY_SKILL in tags:
                data[key] = {self._renamed(skill): each for skill, each in value.items()}
        return data

    def _renamed(self, value: Any) -> Any:
        if isinstance(value, dict):
            return {key: self._renamed(each) for key, each in value.items()}
        if isinstance(value, list):
            return [self._renamed(each) for each in value]
        return self.entry.name.de if isinstance(value, str) and fold(value) in self.lost else value
