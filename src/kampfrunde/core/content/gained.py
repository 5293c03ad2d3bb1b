"""Copies of the definitions that a character takes out of a fight, for a catalogue without them."""

from kampfrunde.core.base.records import Data
from kampfrunde.core.content.kinds import CONDITIONS, TABLES
from kampfrunde.core.content.used_definitions import texts_in
from kampfrunde.core.model.snapshot import Snapshot
from kampfrunde.core.schema.validation import as_written

Gained = dict[str, dict[str, Data]]  # by kind and German name


def with_definition(gained: Gained, kind: str, definition: Data, snapshot: Snapshot) -> Gained:
    """And with the fight's conditions and tables that it leads to."""
    name = definition["name"] if isinstance(definition["name"], str) else definition["name"]["de"]
    if name in gained.get(kind, {}):
        return gained
    gained = gained | {kind: gained.get(kind, {}) | {name: definition}}
    mentioned = set(texts_in(definition))
    for key in (CONDITIONS, TABLES):
        for each in (it for folded, it in getattr(snapshot, key).items() if folded in mentioned):
            gained = with_definition(gained, key, as_written(each), snapshot)
    return gained
