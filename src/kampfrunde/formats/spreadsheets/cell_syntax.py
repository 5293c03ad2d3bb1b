"""Any value of an entry in one cell: `Schwert (HA 5), Dolch` or `Bogen: W12, Axt: W8`.

Commas separate a list, a colon follows a key, brackets hold details, and double quotes protect a
name that has any of these. `()` is a list that is empty on purpose.
"""

import re
from dataclasses import dataclass
from itertools import islice
from typing import Any

from kampfrunde.core.base import limits
from kampfrunde.core.base.errors import InputError
from kampfrunde.core.base.names import fold, quoted, unknown
from kampfrunde.core.base.records import Language
from kampfrunde.core.model.effects import Effect
from kampfrunde.core.schema.field_tags import Shape, shapes_of
from kampfrunde.formats.spreadsheets.cells import FAILED_FORMULA, is_blank
from kampfrunde.formats.spreadsheets.vocabulary import Vocabulary

ARMOUR, PROTECTION = "armour", "protection"  # the second is armour by zone and type
_OTHER_LANGUAGE = {"en": Shape("text")}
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
# These are plain text in an entry, and only its sheet knows the words.
_WORDS_OF_TEXT = {
    "tactics": ("balanced", "ruthless", "aggressive", "guarded"),
    "part": ("none", "rolled", "hit", "all"),
}
_FREE_TEXT = ("name", "text")  # of an effect
_AMOUNT_FIRST = re.compile(r"([0-9]+) +([^\W0-9]+)")
_AMOUNT_LAST = re.compile(r"(.+?):? *([-+–−] ?[0-9]+)")
_TIMES = re.compile(r"([0-9]+) ?[x×]")
_TIME = r"(?:(?:für|for) )?(?P<time>[0-9]+ (?P<unit>\w+))"
_TIMED = [re.compile(rf"(?P<effect>.+?) {_TIME}"), re.compile(rf"{_TIME} (?P<effect>.+)")]
DICE = re.compile(r"[0-9]* ?[wd][0-9]", re.IGNORECASE)


@dataclass(frozen=True)
class CellSyntax:
    """The name of one of the `conditions`, which are folded, is an effect by itself."""

    vocabulary: Vocabulary
    language: Language
    conditions: frozenset[str] = frozenset()

    def read(self, cell: str, key: str, shape: Shape) -> Any:
        """Plain data, which the model has yet to validate."""
        if shape.form in ("list", "mapping", "record"):
            return self._read(cell, key, shape)
        return self._scalar(cell, key, shape)

    def read_effects_of(self, kind: str, cell: str, key: str, shape: Shape) -> Any:
        """The cell's header gives their `kind`, as `Schaden` does for `2W6`."""
        items = _split(cell, _SEPARATORS)
        return self._read(", ".join(f"{kind} {each}" for each in items), key, shape)

    def write(self, value: Any, key: str, shape: Shape, nested: bool = False) -> str:
        """`value` is as `as_written` gives it."""
        if key == PROTECTION:
            return ", ".join(map(_write_protection, value)) or _EMPTY
        if shape.inner:
            items = value.items() if shape.form == "mapping" else ((None, each) for each in value)
            listed = ", ".join(self._item(name, each, key, shape.inner) for name, each in items)
            return listed or _EMPTY
        if isinstance(value, dict):
            return self._write_record(value, shape)
        if shape.form in ("flag", "word") or value in _WORDS_OF_TEXT.get(key, ()):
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
        if isinstance(data[head], dict):
            shapes = shapes | _OTHER_LANGUAGE
            data = data | {head: data[head]["de"], "en": data[head]["en"]}
        texts = {key: self.write(each, key, shapes[key], nested=True) for key, each in data.items()}
        text = texts.pop(head)
        bare = self.vocabulary.words[data[head]].bare if shapes[head].form == "word" else None
        if bare in (*_FREE_TEXT, "to", "dice") and isinstance(data.get(bare), str):
            # Without quotes, a long one would be taken for a sentence.
            free = bare in _FREE_TEXT and not data[bare].isalpha()
            text += " " + (_in_quotes(data[bare]) if free else texts[bare])
            del texts[bare]
        keys = self.vocabulary.keys
        details = [f"{keys.say(key, self.language)}: {each}" for key, each in texts.items()]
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
            if key == PROTECTION:
                return [row for item in items for row in self._read_protection(item)]
            return [self._read(item, key, shape.inner) for item in items]
        if shape.form == "record" or (shape.form == "label" and _bracketed(text)[1]):
            return self._read_record(text, key, shape)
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
        return words.find(text, _WORDS_OF_TEXT.get(key, ())) or text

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

    def _read_protection(self, text: str) -> list[dict[str, str]]:
        """`Kopf: 2`, `Rumpf: 3 (Stich: 1)`, or without a zone `2` and `(Stich: 1)`."""

        def row(key: str, name: str | None) -> dict[str, str]:
            return {key: name} if name is not None else {}

        def pair(item: str) -> tuple[str | None, str]:
            name, value = _key_and_value(item, not _QUOTED.fullmatch(item))
            for_all = name and '"' not in item and self.vocabulary.words.find(name, ["all"])
            return None if for_all else name, value

        head, details = _bracketed(text)
        zone, armour = pair(head)
        if zone is None and details and armour and not armour.isdecimal():
            zone, armour = _unquoted(armour), ""
        values = [*([(None, armour)] if armour or not details else []), *map(pair, details)]
        return [row("zone", zone) | row("type", kind) | {ARMOUR: it} for kind, it in values]

    def _read_record(self, text: str, outer: str, shape: Shape) -> dict[str, Any]:
        """The model's first key is the head: a name, or a word that details may follow."""
        shapes = dict(shapes_of(shape.model))
        head_key = next(iter(shapes))
        head_shape = shapes.pop(head_key)
        head, details = _bracketed(text)
        bare: str | None = self.vocabulary.keys[outer].bare
        bare = bare if bare in shapes else None
        data: dict[str, Any] = {}
        if head_shape.form == "word":
            if issubclass(shape.model, Effect):
                head, times = self._without_time(head)
                head, details = self._with_kind(head), [*times, *details]
            head, rest = self._leading_word(head, head_shape)
            bare = self.vocabulary.words[head].bare
            if rest and bare in _FREE_TEXT:
                if head == "pool" and (with_amount := _AMOUNT_LAST.fullmatch(rest)):
                    rest, data["amount"] = with_amount.groups()
                data[bare] = _unquoted(rest)
                bare = {"condition": "rounds", "pool": "amount"}.get(head)
            elif rest:
                details = [" ".join(rest.replace(":", " ").split()), *details]
        data[head_key] = self._scalar(head, head_key, head_shape)
        shapes |= _OTHER_LANGUAGE if head_shape.form == "label" else {}
        for detail in details:
            key, value = self._detail(detail, shapes, bare)
            if key in data:
                raise InputError("error.twice", name=self.vocabulary.keys.say(key, self.language))
            data[key] = self._read(value, key, shapes[key])
        if head_shape.form == "label" and "en" in data:
            data[head_key] = {"de": data[head_key], "en": data.pop("en")}
        return data

    def _without_time(self, effect: str) -> tuple[str, list[str]]:
        """`Benommen für 3 Runden` and `3 Runden benommen` have a detail outside of brackets."""
        keys, words = self.vocabulary.keys, self.vocabulary.words
        if fold(effect) in self.conditions:
            return effect, []
        for timed in (each.fullmatch(effect) for each in _TIMED):
            if timed and keys.find(timed["unit"], ["rounds"]):
                kind = self._with_kind(timed["effect"]).partition(" ")[0]
                if words.find(kind, ("condition", "modifier")):
                    return timed["effect"], [timed["time"]]
        return effect, []

    def _with_kind(self, effect: str) -> str:
        """`Blutung`, `tot` and `1W6 Schaden` leave their kind out, or put it last."""
        words = self.vocabulary.words
        if fold(effect) in self.conditions:
            return f"condition {effect}"
        if words.find(effect, ("down", "dead")):
            return f"status {effect}"
        amount, _, last = effect.rpartition(" ")
        is_amount = amount.isdecimal() or DICE.match(amount)
        return f"{last} {amount}" if is_amount and words.find(last, ("damage", "heal")) else effect

    def _leading_word(self, text: str, shape: Shape) -> tuple[str, str]:
        parts = islice(re.finditer(r"[^\s:]+", text), _LONGEST_TERM_IN_WORDS)
        for end in reversed([each.end() for each in parts]):
            if word := self.vocabulary.words.find(text[:end].replace(":", " "), shape.words):
                return word, text[end:].lstrip(": \t\xa0")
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
        if name is None and "damage" in shapes and DICE.match(text):
            return "damage", text
        if bare and name is None:
            return bare, times[1] if (times := _TIMES.fullmatch(text)) else text
        known = [keys.say(key, self.language) for key in shapes]
        raise InputError(unknown("what.detail", name or text, known))


def without_marks(name: str) -> str:
    """A name without the marks of bold type, of a link or of a footnote."""
    inside = _AROUND_A_NAME.fullmatch(name)
    return _FOOTNOTE_MARK.sub("", inside[1] if inside else name).strip() or name


def _write_protection(row: dict[str, Any]) -> str:
    zone, kind = (row.get(key) for key in ("zone", "type"))
    if kind:
        return (
            f"{_zone_or_type(zone) if zone else ''} ({_zone_or_type(kind)}: {row[ARMOUR]})".strip()
        )
    return f"{_zone_or_type(zone)}: {row[ARMOUR]}" if zone else str(row[ARMOUR])


def _zone_or_type(name: str) -> str:
    return name if name.isalpha() and not fold(name).startswith("all") else _in_quotes(name)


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
    """A `rating` needs no colon: `Bogen W12`, `Bogen (W12)` and `3 Mana`."""
    if colons := _outer_marks(text, ":="):
        return _unquoted(text[: colons[0]].strip()), text[colons[0] + 1 :].strip()
    if rating:
        name, details = _bracketed(text)
        if len(details) == 1:
            return _unquoted(name), details[0]
        if match := _AMOUNT_FIRST.fullmatch(text):
            return match[2], match[1]
        if match := _RATING.search(text):
            return _unquoted(text[: match.start()].strip()), match[1]
    return None, text
