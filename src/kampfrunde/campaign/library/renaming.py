"""Entries refer to each other by name, so a new name has to be passed on."""

from dataclasses import dataclass
from typing import Any

from kampfrunde.core.base.names import fold
from kampfrunde.core.base.records import Data, Label
from kampfrunde.core.content.character_state import NewName
from kampfrunde.core.content.kinds import ABILITIES, CONDITIONS, TABLES
from kampfrunde.core.model.abilities import Ability
from kampfrunde.core.model.effects import Effect
from kampfrunde.core.schema.field_tags import PickedFrom, shapes_of
from kampfrunde.core.schema.validation import Entry

_NAMED_BY_EFFECTS = {"condition": CONDITIONS, "end": CONDITIONS, "table": TABLES}


@dataclass(frozen=True)
class Renaming:
    """`entry` is of this `kind`, and no longer has the `lost` names, which are folded."""

    kind: str
    old_name: Label
    entry: Any
    lost: set[str]

    def new_name(self) -> NewName:
        """A weapon without a skill of its own gives its name to the skill too."""
        names_a_skill = self.kind != ABILITIES and getattr(self.entry, "skill", True) is None
        return NewName(self.kind, self.old_name.de, self.entry.name.de, names_a_skill)

    def passed_on(self, written: Data, model: type[Entry]) -> Data:
        """Any entry as it is written, with the new name wherever it means this one."""
        keyed_by_it, data = self.new_name().keys_in(model), dict(written)
        for key, value in written.items():
            shape = shapes_of(model)[key]
            if PickedFrom(self.kind) in shape.tags or self._is_named_by(key, written, model):
                data[key] = self._renamed(value)
            elif key in keyed_by_it:
                data[key] = {self._renamed(name): each for name, each in value.items()}
            elif shape.form == "list" and shape.item().form == "record":
                data[key] = [self.passed_on(each, shape.item().model) for each in value]
        return data

    def _is_named_by(self, key: str, written: Data, model: type[Entry]) -> bool:
        if issubclass(model, Effect):
            return key == "name" and _NAMED_BY_EFFECTS.get(written["kind"]) == self.kind
        is_a_skill = issubclass(model, Ability) and key in ("skill", "against")
        return is_a_skill and self.new_name().names_a_skill

    def _renamed(self, value: Any) -> Any:
        if isinstance(value, dict):
            return {key: self._renamed(each) for key, each in value.items()}
        if isinstance(value, list):
            return [self._renamed(each) for each in value]
        return self.entry.name.de if isinstance(value, str) and fold(value) in self.lost else value
