"""Entries refer to each other by name, so a new name has to be passed on."""

from dataclasses import dataclass
from typing import Any

from kampfrunde.core.base.names import fold
from kampfrunde.core.system.editor_hints import Data, Preparation


@dataclass(frozen=True)
class Renaming:
    """`entry` is of this `kind`, and no longer has the `lost` names, which are folded."""

    kind: str
    entry: Any
    lost: set[str]

    def passed_on(self, fighter: Data, preparation: Preparation) -> Data:
        """A weapon without a skill of its own gives its name to the skill too."""
        names_a_skill = getattr(self.entry, "skill", True) is None
        data = dict(fighter)
        for key, value in fighter.items():
            if preparation.picked_from.get(key) == self.kind:
                data[key] = self._renamed(value)
            elif names_a_skill and key in preparation.skill_keys:
                data[key] = {self._renamed(skill): each for skill, each in value.items()}
        return data

    def _renamed(self, value: Any) -> Any:
        if isinstance(value, dict):
            return {key: self._renamed(each) for key, each in value.items()}
        if isinstance(value, list):
            return [self._renamed(each) for each in value]
        return self.entry.name.de if isinstance(value, str) and fold(value) in self.lost else value
