"""Foundry's HTML, inline rolls and links as the words that its chat would show."""

import html
import re

_INSIDE = r"((?:[^\[\]]|\[[^\[\]]{0,60}+\]){0,200}+)"  # may hold `1d6[fire]`
_LABEL = r"(?:\{([^{}]{0,200})\})?"
_INLINE_ROLL = re.compile(rf"\[\[(?:/([a-zA-Z]+) )?{_INSIDE}\]\]{_LABEL}")
_LINK = re.compile(rf"[@&](\w{{1,30}})\[{_INSIDE}\]{_LABEL}")
# html.parser takes minutes over a long text full of unclosed tags.
_TAG = re.compile(r"<(/?[a-zA-Z][a-zA-Z0-9]*+|!--)[^<>]*+>")
_LONG_ENTITY = re.compile(r"&#[0-9]{9,};?")
_BLOCKS = {"p", "br", "div", "li", "tr", "td", "th", "hr", "h1", "h2", "h3", "h4", "h5", "h6"}
_ID = re.compile(r"(?=.*[0-9]|.+[A-Z])[a-zA-Z0-9]{16}")
_OPTION = re.compile(r"([a-zA-Z]+)[=:](.*)")
_TESTS = {"save": "save", "check": "check", "skill": "check", "tool": "check"}
# Options whose value speaks for itself, and those that only steer Foundry.
_SELF_EVIDENT = {"type", "ability", "skill", "tool", "formula", "condition", "rule"}
_TECHNICAL = {"apply", "average", "format", "activity", "showdc", "traits", "options", "name"}
UNNAMED_LINK = "[…]"


def paragraphs(markup: object) -> list[str]:
    first, *rest = _TAG.split("" if markup is None else str(markup).replace("\n", " "))
    pieces = [first]
    for tag, after in zip(rest[::2], rest[1::2], strict=True):
        if tag.lower() not in ("script", "style"):
            pieces += ["\n" * (tag.lower().lstrip("/") in _BLOCKS), after]
    text = _INLINE_ROLL.sub(_roll, html.unescape(_LONG_ENTITY.sub("", "".join(pieces))))
    return [" ".join(each.split()) for each in _LINK.sub(_link, text).split("\n") if each.strip()]


def _roll(match: re.Match[str]) -> str:
    command, inside, label = match.groups()
    words = _readable(inside.partition("#")[0], _TESTS.get(command))
    return words if not label else label if words in label else f"{label} ({words})"


def _link(match: re.Match[str]) -> str:
    kind, inside, label = match.groups()
    if label:
        return str(label)
    if kind.lower() in ("uuid", "compendium", "embed") or _ID.fullmatch(inside):
        name = re.split(r"#| \w+=", inside)[0].rpartition(".")[2]
        return UNNAMED_LINK if _ID.fullmatch(name) else name
    return _readable(inside, _TESTS.get(kind.lower()))


def _readable(inside: str, test: str | None) -> str:
    """`dex dc=12` gives `dex save (DC 12)`, and `1d6[fire]` gives `1d6 fire`."""
    words, details = [], []
    for word in re.sub(r"[|\[\]]", " ", inside).split():
        option = _OPTION.fullmatch(word)
        if not option:
            is_difficulty = test and word.isdecimal()
            details += [f"DC {word}"] if is_difficulty else []
            words += [] if is_difficulty else [word]
        elif (key := option[1].lower()) in _SELF_EVIDENT:
            words.append(option[2])
        elif key not in _TECHNICAL and option[2] != "false":
            name = "DC" if key == "dc" else key
            details.append(name if option[2] == "true" else f"{name} {option[2]}")
    return " ".join(filter(None, [*words, test, f"({', '.join(details)})" if details else ""]))
