"""The seed that a fight or a simulation begins with."""

import secrets

from kampfrunde.core.base.errors import located
from kampfrunde.core.schema.field_types import whole_number


def seed_or_fresh(given: object) -> int:
    """The given seed, or a new one that is short enough to read aloud."""
    with located("place.key", name="seed"):
        return secrets.randbelow(1_000_000_000) if given is None else whole_number(given)
