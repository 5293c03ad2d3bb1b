"""What a system tells the tools that prepare a fight, which its records' types cannot."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from kampfrunde.core.base.records import Label

Data = dict[str, Any]


@dataclass(frozen=True)
class Ambush:
    """`side` lies in wait. If nobody notices, the fighter whom the file calls `opener` strikes."""

    side: str
    opener: str | None = None
    spotting: bool = True


@dataclass(frozen=True)
class Preparation:
    """The keys are those of the system's own entries. A system may leave any of this out."""

    # For the editors.
    chief_keys: tuple[str, ...] = ()  # as the book lists them; the others follow
    scene_keys: tuple[str, ...] = ()  # they hold for one fight, so no editor has them
    cared_keys: tuple[str, ...] = ()  # the party's page looks after these
    level_keys: tuple[str, ...] = ()  # they take one of the vocabulary's `levels`
    skill_keys: tuple[str, ...] = ("skills",)  # they hold a value for each skill
    picked_from: Mapping[str, str] = field(default_factory=dict)  # the kind that a key names one of
    body_key: str = ""  # the key that names a fighter's body, if there are values by body part

    # For the builder.
    lay_ambush: Callable[[Data, Ambush], Data] | None = None  # takes and gives a file's data
    has_opener: bool = False
    victim_flags: tuple[str, ...] = ()  # what each victim of an ambush may be
    map_numbers: tuple[str, ...] = ()  # what each fighter may begin with on a map

    # For balancing.
    weapon_condition: tuple[str, ...] = ()  # what a fighter's entry may say of a carried weapon
    skills_apart: Mapping[str, Label] = field(default_factory=dict)  # with a key of their own too
