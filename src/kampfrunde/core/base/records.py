"""Immutable records. They stay uncompiled, because mypyc drops the types that pydantic reads."""

from functools import lru_cache
from typing import Any, Literal, TypeVar, get_args

from pydantic import BaseModel, ConfigDict

Data = dict[str, Any]  # a record as users write it
# X2: by the name of a value, how much of it comes of secret conditions.
SecretShares = tuple[tuple[str, int], ...]
Language = Literal["de", "en"]
LANGUAGES: tuple[Language, ...] = get_args(Language)


class Record(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)


AnyRecord = TypeVar("AnyRecord", bound=Record)


def updated(record: AnyRecord, values: dict[str, Any]) -> AnyRecord:
    """The record with these values: the same object if none differs, so snapshots share it."""
    current = record.__dict__
    for name, value in values.items():
        if current[name] is not value and current[name] != value:
            return record.model_copy(update=values)
    return record


class Label(Record):
    """A name or text from data, in both languages. The German one identifies it."""

    de: str
    en: str

    @classmethod
    @lru_cache(maxsize=1024)  # Building a crowd's state asks for the same few again and again.
    def plain(cls, text: str) -> "Label":
        return cls(de=text, en=text)

    def spellings(self) -> tuple[str, str]:
        return self.de, self.en


class Message(Record):
    """Something to say, without its wording: a key of the text catalogues and its values."""

    key: str
    values: dict[str, Any] = {}


def secret_shares(**amounts: int) -> SecretShares:
    return tuple(each for each in amounts.items() if each[1])


def message(key: str, /, **values: Any) -> Message:
    return Message(key=key, values=values)
