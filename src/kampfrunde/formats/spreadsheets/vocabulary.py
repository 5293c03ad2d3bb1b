"""The spellings that hold for one kind of entry."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache

from kampfrunde.core.base.names import fold
from kampfrunde.core.base.records import LANGUAGES, Language
from kampfrunde.core.content.kinds import kinds_of
from kampfrunde.core.schema.field_tags import Shape, Tag, shapes_of, tagged
from kampfrunde.core.schema.validation import Entry
from kampfrunde.core.system.column_names import Spelling, spellings_in
from kampfrunde.core.system.contract import System
from kampfrunde.wording.catalogues import catalogue

TABLE = "table"
TABLES = "tables"  # the kind of a group's own, which have names


def squeezed(text: str) -> str:
    """Folded, and without the spaces and dots that people set as they please."""
    return fold(text).replace(" ", "").replace(".", "").strip(":*")


class Terms:
    """Each key answers to itself too, so a key without spellings is still read and written."""

    def __init__(self, *layers: dict[str, Spelling]) -> None:
        """A later layer's spellings come first."""
        self._spellings: dict[str, Spelling] = {}
        for layer in layers:
            for key, spelling in layer.items():
                if earlier := self._spellings.get(key):
                    both = {
                        "de": f"{spelling.de},{earlier.de}",
                        "en": f"{spelling.en},{earlier.en}",
                    }
                    spelling = spelling.model_copy(update=both)
                self._spellings[key] = spelling
        self._known: dict[tuple[str, ...], dict[str, str]] = {}

    def __getitem__(self, key: str) -> Spelling:
        return self._spellings.get(key) or Spelling(de=key, en=key)

    def __iter__(self) -> Iterator[str]:
        return iter(self._spellings)

    def say(self, key: str, language: Language) -> str:
        return self[key].listed(language)[0] if key in self._spellings else key

    def all_of(self, keys: Iterable[str]) -> list[str]:
        return [word for each in LANGUAGES for key in keys for word in self[key].listed(each)]

    def find(self, text: str, among: Iterable[str]) -> str | None:
        keys = tuple(among)
        if keys not in self._known:
            self._known[keys] = {
                squeezed(word): key for key in keys for word in (key, *self.all_of([key]))
            }
        return self._known[keys].get(squeezed(text))


@dataclass(frozen=True)
class Vocabulary:
    keys: Terms
    words: Terms


@cache
def vocabulary(system: System | None, kind: str) -> Vocabulary:
    layers = [spellings_in("kampfrunde.formats"), *([system.spellings()] if system else [])]
    kinds = (TABLE, TABLES) if kind == TABLES else (kind,)
    keys = [each.keys for each in layers]
    keys += [each.kinds.get(name, {}) for name in kinds for each in layers]
    listed = {key for layer in keys for key in layer}
    fields = in_a_row(kinds_of(system)[kind].model) if system and TABLE not in kinds else {}
    return Vocabulary(
        Terms(_by_label(fields.keys() - listed), *keys), Terms(*(each.words for each in layers))
    )


def in_a_row(model: type[Entry]) -> dict[str, Shape]:
    """The fields that a spreadsheet can hold."""
    left_out = ("template", "portrait", *tagged(model, Tag.ONE_FIGHT))
    return {key: shape for key, shape in shapes_of(model).items() if key not in left_out}


def _by_label(keys: Iterable[str]) -> dict[str, Spelling]:
    """A field that no `spellings.toml` lists is headed by its label."""
    de, en = catalogue("de"), catalogue("en")
    texts = ((key, f"field.{key}") for key in sorted(keys))
    return {key: Spelling(de=de[text], en=en[text]) for key, text in texts if text in de}
