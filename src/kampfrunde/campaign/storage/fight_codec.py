"""A fight as numbered lines of JSON, each written once. docs/storage.md describes them.

Records are rebuilt without validation: the checksum vouches for them, and a stricter rule must
not lock a group out of its own history.
"""

import json
import weakref
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import replace
from enum import Enum
from typing import Any

from kampfrunde.campaign.history.steps import Setup, Step
from kampfrunde.campaign.history.undo import JournalState, Stack
from kampfrunde.campaign.storage.stored_names import StoredClass, stored_classes
from kampfrunde.core.base.records import Record
from kampfrunde.core.model.answers import Key

# What reading raises if the data is not as it was written.
DAMAGE = (ValueError, LookupError, TypeError, AttributeError, RecursionError)
_PLAIN = frozenset({str, int, bool, float, type(None)})
_LONG = 8  # from this length on, a tuple or a dict gets a line of its own, and so is shared
MOST_IN_MEMORY = 20_000  # objects; more would make the garbage collector's pauses felt
_NO_MORE = {"__pydantic_extra__": None, "__pydantic_private__": None}
_to_json = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


class FightCodec:
    def __init__(self, lines: list[str], guard: Callable[[], AbstractContextManager[None]]) -> None:
        """`guard` surrounds all reading, some of which is put off until an undo needs it."""
        self.guard = guard
        self._lines = lines
        self._by_text = {line: number for number, line in enumerate(lines)}
        # Holding each object keeps its id from being used again.
        self._by_id: dict[int, tuple[int, object]] = {}
        self._objects: dict[int, Any] = {}
        # The same for the steps and the setup, which always stay in memory.
        self._kept_by_id: dict[int, tuple[int, object]] = {}
        self._kept: dict[int, Any] = {}
        self._shapes: dict[tuple[StoredClass, frozenset[str]], tuple[int, tuple[str, ...]]] = {}
        self._builders: dict[int, tuple[type, Callable[[list[Any]], Any]]] = {}
        self._newly_known: list[int] = []
        self._by_name = stored_classes()
        self._by_class = {each.kind: each for each in reversed(self._by_name.values())}
        self._by_class[_StoredStack] = self._by_class[Stack]

    @contextmanager
    def appending(self, setup: Setup, state: JournalState) -> Iterator[list[str]]:
        """The lines that are new. They are forgotten again if the block fails to store them."""
        length = len(self._lines)
        self._newly_known = []
        try:
            # The last line always says where the fight stands, so it is never shared.
            head = {"setup": self._line_of(setup), "standing": self._line_of(state)}
            self._lines.append(_to_json(head))
            yield self._lines[length:]
        except BaseException:
            for line in self._lines[length:]:
                self._by_text.pop(line, None)
            for identity in self._newly_known:
                del self._by_id[identity]
            del self._lines[length:]
            self._shapes.clear()
            raise

    def latest(self) -> tuple[Setup, JournalState]:
        with self.guard():
            head = json.loads(self._lines[-1])
            return self._object(head["setup"]), self._object(head["standing"])

    def release_memory(self, state: JournalState) -> JournalState:
        """The state just stored. Now and then old checkpoints leave memory; their lines stay."""
        if len(self._by_id) < MOST_IN_MEMORY:
            return state
        stacks = self.encode(state.undoable), self.encode(state.redoable)
        for identity, (number, value) in self._by_id.items():
            if type(value) in (Step, Setup):
                self._kept_by_id[identity], self._kept[number] = (number, value), value
        self._by_id, self._objects = {}, {}
        return replace(state, undoable=self.decode(stacks[0]), redoable=self.decode(stacks[1]))

    # Writing

    def _known(self, value: object) -> tuple[int, object] | None:
        return self._by_id.get(id(value)) or self._kept_by_id.get(id(value))

    def encode(self, value: Any) -> Any:
        if type(value) in _PLAIN:
            return value
        if known := self._known(value):
            return [known[0]]
        if type(value) in self._by_class:
            return [self._line_of(value)]
        if isinstance(value, Key):
            return {"key": value}
        if isinstance(value, dict):
            pairs = [[self.encode(key), self.encode(each)] for key, each in value.items()]
            return {"dict": pairs} if len(pairs) < _LONG else [self._add({"dict": pairs})]
        if isinstance(value, tuple):
            # Most of a crowd's sheets are unchanged, and a call for each would be felt.
            found = [(each, self._by_id.get(id(each))) for each in value]
            items = {"tuple": [[line[0]] if line else self.encode(each) for each, line in found]}
            return items if len(value) < _LONG else [self._know(value, self._add(items))]
        if isinstance(value, list):
            return {"list": [self.encode(each) for each in value]}
        if isinstance(value, Enum):
            return self.encode(value.value)
        raise TypeError(f"{type(value).__qualname__} is not among the stored names")

    def _line_of(self, record: Any) -> int:
        # Chains are written from their far end, since they are too long for recursion.
        if known := self._known(record):
            return known[0]
        chain, link = [], record
        while link is not None and not self._known(link):
            chain.append(link)
            if isinstance(link, Step):
                link = link.previous
            else:
                link = link.below if isinstance(link, Stack) else None
        for link in reversed(chain):
            shape, names = self._shape(link)
            values = [self.encode(getattr(link, name)) for name in names]
            self._know(link, self._add([shape, *values]))
        return self._by_id[id(record)][0]

    def _shape(self, record: Any) -> tuple[int, tuple[str, ...]]:
        stored = self._by_class[type(record)]
        # A template fills the keys that an entry left out, so those are remembered.
        given = frozenset(record.model_fields_set if isinstance(record, Record) else stored.fields)
        if (stored, given) not in self._shapes:
            names = list(stored.fields.values())
            unset = [name for own, name in stored.fields.items() if own not in given]
            line = self._add({"class": stored.name, "fields": names, "unset": unset})
            self._shapes[stored, given] = line, tuple(stored.fields)
        return self._shapes[stored, given]

    def _add(self, data: Any) -> int:
        line = _to_json(data)
        number = self._by_text.setdefault(line, len(self._lines))
        if number == len(self._lines):
            self._lines.append(line)
        return number

    def _know(self, value: object, number: int) -> int:
        self._by_id[id(value)] = number, value
        self._newly_known.append(id(value))
        return number

    # Reading

    def decode(self, data: Any) -> Any:
        if type(data) is list:
            return self._object(data[0])
        if type(data) is not dict:
            return data
        ((tag, items),) = data.items()
        if tag == "dict":
            return {self.decode(key): self.decode(each) for key, each in items}
        values = [self.decode(each) for each in items]
        return Key(*values) if tag == "key" else tuple(values) if tag == "tuple" else values

    def _object(self, number: int) -> Any:
        if number in self._objects:
            return self._objects[number]
        if number in self._kept:
            return self._kept[number]
        chain = [(number, data := json.loads(self._lines[number]))]
        while type(data) is list and self._builder(data[0])[0] is Step:
            previous = data[1]
            if previous is None or previous[0] in self._objects or previous[0] in self._kept:
                break
            if previous[0] >= chain[-1][0]:
                raise ValueError("a line refers to a later one")
            chain.append((previous[0], data := json.loads(self._lines[previous[0]])))
        for line, data in reversed(chain):
            made = self._builder(data[0])[1](data[1:]) if type(data) is list else self.decode(data)
            self._objects[line] = made
            self._by_id[id(made)] = line, made
        return made

    def _builder(self, shape: int) -> tuple[type, Callable[[list[Any]], Any]]:
        if shape not in self._builders:
            data = json.loads(self._lines[shape])
            stored = self._by_name[data["class"]]
            in_code = {name: own for own, name in stored.fields.items()}
            kind, names = stored.kind, [in_code.get(each, each) for each in data["fields"]]
            make = _maker(kind, names, set(names) - {in_code.get(each) for each in data["unset"]})
            # In a cycle, a closed fight would wait for a full garbage collection, which is rare.
            codec = weakref.proxy(self)

            def build(values: list[Any]) -> Any:
                if kind is Stack:
                    return _StoredStack(codec, *values)
                decoded = [each if type(each) in _PLAIN else codec.decode(each) for each in values]
                return make(dict(zip(names, decoded, strict=True)))

            self._builders[shape] = kind, build
        return self._builders[shape]


def _maker(kind: type, names: list[str], given: set[str]) -> Callable[[dict[str, Any]], Any]:
    if not issubclass(kind, Record):
        return lambda values: kind(**values)
    if names != list(kind.model_fields):
        # The class has changed since: new fields take their defaults, and old ones are ignored.
        if any(
            each.is_required() and name not in names for name, each in kind.model_fields.items()
        ):
            raise ValueError(f"{kind.__name__} lacks a value")
        return lambda values: kind.model_construct(given & kind.model_fields.keys(), **values)

    def make(values: dict[str, Any]) -> Record:
        """Several times as fast as `model_construct`."""
        record = kind.__new__(kind)
        record.__setstate__({"__dict__": values, "__pydantic_fields_set__": set(given), **_NO_MORE})
        return record

    return make


class _StoredStack(Stack[Any]):
    """Read when undo reaches it: old checkpoints are most of a fight, and are seldom needed."""

    def __init__(self, codec: FightCodec, height: int, top: Any, below: Any) -> None:
        vars(self).update(height=height, codec=codec, unread={"top": top, "below": below})

    def __getattr__(self, name: str) -> Any:
        own = vars(self)
        if name not in own["unread"]:
            raise AttributeError(name)
        with own["codec"].guard():
            own[name] = own["codec"].decode(own["unread"][name])
        return own[name]
