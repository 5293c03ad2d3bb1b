"""Any value of an entry in one cell: `Schwert (HA 5), Dolch` or `Bogen: W12, Axt: W8`.

Commas separate a list, a colon follows a key, brackets hold details, and double quotes protect a
name that has any of these. `()` is a list that is empty on purpose.
"""

import re
from dataclasses import dataclass
from typing import Any

from kampfrunde.core.base import limits
from kampfrunde.core.base.errors import InputError
from kampfrunde.core.base.names import quoted, unknown
from kampfrunde.core.base.records import Language
from kampfrunde.core.schema.field_tags import Shape, shapes_of
from kampfrunde.formats.spreadsheets.cells import FAILED_FORMULA, is_blank
from kampfrunde.formats.spreadsheets.vocabulary import Vocabulary

_EMPTY = "()"
_SEPARATORS = ",;\n"
_MARKS = re.compile(r'[,;():="]')
_TOKEN = re.compile(r'"(?:[^"]|"")*+"|.', re.DOTALL)
_QUOTED = re.compile(r'"(?:[^"]|"")*+"')
_DECIMAL_COMMA = re.compile(r"(?<=[0-9]),(?=[0-9])")
_EXPONENT = re.compile(r"-?[0-9](?:[.,][0-9]{1,9})?E\+[0-9]{1,2}", re.IGNORECASE)
_WITH_UNIT = re.compile(r"([0-9][0-9.,]*+)\s*(.+)")
_RATING = re.compile(r"\s(\S+?(?:\s?[+-]\s?[0-9]+|\s%)?)$")
_AROUND_A_NAME = re.compile(r"(?:\*\*?|\[\[)([^*\[\]]+)(?:\*\*?|\]\])")
_FOOTNOTE_MARK = re.compile(r"(?:[*†‡]{1,3}|⁽?[¹²³⁰⁴-⁹]{1,2}[)⁾]?|\[\^\w{1,20}\)?\]|\[[0-9]\])$")
_LONGEST_TERM_IN_WORDS = 4
_FLAGS = ("true", "false")
# A key such as `tactics` is plain text in an entry, and only its sheet knows the words.
_WORDS_OF_TEXT = {"tactics"}


@dataclass(frozen=True)
class CellSyntax:
    vocabulary: Vocabulary
    language: Language

    def read(self, cell: str, key: str, shape: Shape) -> Any:
        """Plain data, which the model has yet to validate."""
        if shape.form in ("list", "mapping", "record"):
            return self._read(cell, key, shape)
        return self._scalar(cell, key, shape)

    def write(self, value: Any, key: str, shape: Shape, nested: bool = False) -> str:
        """`value` is as `as_written` gives it."""
        if shape.inner:
            items = value.items() if shape.form == "mapping" else ((None, each) for each in value)
            listed = ", ".join(self._item(name, each, key, shape.inner) for name, each in items)
            return listed or _EMPTY
        if isinstance(value, dict):
            return self._write_record(value, shape)
        if shape.form in ("flag", "word") or key in _WORDS_OF_TEXT:
            word = str(value).lower() if shape.form == "flag" else value
            value = self.vocabulary.words.say(word, self.language)
        if key == "name" and without_marks(str(value)) != str(value):
            return _in_quotes(str(value))
        return _protected(str(value), nested)

    def _item(self, name: str | None, value: Any, key: str, shape: Shape) -> str:
        text = self.write(value, key, shape, nested=True)
        bare = name is None or name == self.vocabulary.keys[key].bare
        return text if bare else f"{_protected(str(name))}: {text}"

    def _write_record(self, data: dict[str, Any], shape: Shape) -> str:
        shapes = shapes_of(shape.model)
        head = next(iter(shapes))
        details = []
        for key, value in data.items():
            if key != head:
                text = self.write(value, key, shapes[key], nested=True)
                name = self.vocabulary.keys.say(key, self.language)
                details.append(f"{name}: {text}")
        text = self.write(data[head], head, shapes[head], nested=True)
        return f"{text} ({', '.join(details)})" if details else text

    def _read(self, text: str, key: str, shape: Shape) -> Any:
        if shape.inner:
            pieces = enumerate(text.split('"'))
            text = '"'.join(
                each if at % 2 else _DECIMAL_COMMA.sub(".", each) for at, each in pieces
            )
            items = [] if text == _EMPTY else _split(text, _SEPARATORS)
            if len(items) > limits.KEYS:
                raise InputError("error.too_many", limit=limits.KEYS)
            if shape.form == "mapping":
                return self._read_mapping(items, key, shape.inner)
            return [self._read(item, key, shape.inner) for item in items]
        if shape.form == "record" or (shape.form == "label" and _bracketed(text)[1]):
            return self._read_record(text, shape)
        return self._scalar(text, key, shape)

    def _scalar(self, text: str, key: str, shape: Shape) -> str:
        text, words = _unquoted(text), self.vocabulary.words
        if shape.form == "word":
            return self._word(text, shape)
        if shape.form == "plain" and _EXPONENT.fullmatch(text):
            return f"{float(text.replace(',', '.')):.15g}"
        if (unit := self.vocabulary.keys[key].unit) and (amount := _WITH_UNIT.fullmatch(text)):
            return amount[1] if words.find(amount[2], [unit]) else text
        if shape.form == "flag":
            return words.find(text, _FLAGS) or text
        return (key in _WORDS_OF_TEXT and words.find(text, words)) or text

    def _word(self, text: str, shape: Shape) -> str:
        words = self.vocabulary.words
        if word := words.find(text, shape.words):
            return word
        known = [words.say(each, self.language) for each in shape.words]
        raise InputError(unknown("what.value", text, known))

    def _read_mapping(self, items: list[str], key: str, inner: Shape) -> dict[str, Any]:
        found: dict[str, Any] = {}
        for item in items:
            name, value = _key_and_value(item, inner.form != "record")
            if name is None and (name := self.vocabulary.keys[key].bare) is None:
                raise InputError("error.import_pair", found=quoted(item))
            if name in found:
                raise InputError("error.twice", name=quoted(item))
            found[name] = self._read(value, key, inner)
        return found

    def _read_record(self, text: str, shape: Shape) -> dict[str, Any]:
        """The model's first key is the head: a name, or a word that details may follow."""
        shapes = dict(shapes_of(shape.model))
        head_key = next(iter(shapes))
        head_shape = shapes.pop(head_key)
        head, details = _bracketed(text)
        bare = None
        if head_shape.form == "word":
            head, rest = self._leading_word(head, head_shape)
            details = [rest, *details] if rest else details
            bare = self.vocabulary.words[head].bare
        data = {head_key: self._scalar(head, head_key, head_shape)}
        for detail in details:
            key, value = self._detail(detail, shapes, bare)
            if key in data:
                raise InputError("error.twice", name=self.vocabulary.keys.say(key, self.language))
            data[key] = self._read(value, key, shapes[key])
        return data

    def _leading_word(self, text: str, shape: Shape) -> tuple[str, str]:
        parts = text.replace(":", " ").split()
        for length in range(min(len(parts), _LONGEST_TERM_IN_WORDS), 0, -1):
            if word := self.vocabulary.words.find(" ".join(parts[:length]), shape.words):
                return word, " ".join(parts[length:])
        return self._word(text, shape), ""

    def _detail(self, text: str, shapes: dict[str, Shape], bare: str | None) -> tuple[str, str]:
        """`Runden: 2`, `Runden 2`, `2 Runden`, or a word that only one key can take."""
        keys, words = self.vocabulary.keys, self.vocabulary.words
        name, value = _key_and_value(text, False)
        first, _, rest = text.partition(" ")
        start, _, last = text.rpartition(" ")
        for term, other in ((name or "", value), (first, rest), (last, start)):
            if (key := keys.find(term, shapes)) and (other or shapes[key].form == "flag"):
                return key, other or "true"
        for key, shape in shapes.items():
            if words.find(text, shape.words):
                return key, text
        if bare and name is None:
            return bare, text
        known = [keys.say(key, self.language) for key in shapes]
        raise InputError(unknown("what.detail", name or text, known))


def without_marks(name: str) -> str:
    """A name without the marks of bold type, of a link or of a footnote."""
    inside = _AROUND_A_NAME.fullmatch(name)
    return _FOOTNOTE_MARK.sub("", inside[1] if inside else name).strip() or name


def _protected(text: str, nested: bool = True) -> str:
    marked = _MARKS.search(text) if nested else _QUOTED.fullmatch(text)
    if marked or is_blank(text) or FAILED_FORMULA.fullmatch(text):
        return _in_quotes(text)
    return text


def _in_quotes(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'


def _unquoted(text: str) -> str:
    return text[1:-1].replace('""', '"') if _QUOTED.fullmatch(text) else text


def _outer_marks(text: str, marks: str) -> list[int]:
    """The positions of these marks outside of quotes and brackets."""
    places, depth = [], 0
    for token in _TOKEN.finditer(text):
        depth -= token[0] == ")"
        if depth == 0 and len(token[0]) == 1 and token[0] in marks:
            places.append(token.start())
        depth += token[0] == "("
        if depth < 0:
            break
    if depth:
        raise InputError("error.import_brackets", found=quoted(text))
    return places


def _split(text: str, separators: str) -> list[str]:
    cuts = _outer_marks(text, separators)
    parts = (text[a + 1 : b] for a, b in zip([-1, *cuts], [*cuts, len(text)], strict=True))
    return [part.strip() for part in parts if part.strip()]


def _bracketed(text: str) -> tuple[str, list[str]]:
    """What stands before a closing pair of brackets, and the list in it."""
    if not text.endswith(")") or not (opened := _outer_marks(text, "(")):
        return text, []
    return text[: opened[-1]].strip(), _split(text[opened[-1] + 1 : -1], _SEPARATORS)


def _key_and_value(text: str, rating: bool) -> tuple[str | None, str]:
    """A `rating` needs no colon: `Bogen W12` and `Bogen (W12)`."""
    if colons := _outer_marks(text, ":="):
        return _unquoted(text[: colons[0]].strip()), text[colons[0] + 1 :].strip()
    if rating:
        name, details = _bracketed(text)
        if len(details) == 1:
            return _unquoted(name), details[0]
        if match := _RATING.search(text):
            return _unquoted(text[: match.start()].strip()), match[1]
    return None, text
