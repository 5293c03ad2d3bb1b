"""TOML, with errors that point at the line."""

import re
import tomllib
from typing import Any

from kampfrunde.core.base.errors import InputError, located
from kampfrunde.core.base.names import quoted
from kampfrunde.core.base.records import Message, message

_POSITION = re.compile(r"(.*) \(at (?:line (\d+), column \d+|end of document)\)", re.DOTALL)
_ODD_SPACES = re.compile("[\u00a0\u202f\u2009]")
_DEEPEST = 20
_LONGEST_NUMBER = 100
_LONGEST_HINTED = 300
# The closing quotes are optional, so that an unfinished string is scanned only once.
_STRING_OR_COMMENT = re.compile(
    r"""
      \"{3} (?: [^"\\] | \\. | "(?!"") )*+ "{0,5}
    | '{3} (?: [^'] | '(?!'') )*+ '{0,5}
    | " (?: [^"\\\n] | \\[^\n] )*+ "?
    | ' [^'\n]*+ '?
    | \# [^\n]*+
    """,
    re.VERBOSE | re.DOTALL,
)
# tomllib needs quadratic time for a long dotted key, and Python cannot print a huge number.
_LIMITS = {
    "error.too_deep": re.compile(rf"(?:\.[ \t]*+[\w-]++[ \t]*+){{{_DEEPEST}}}"),
    "error.number_too_long": re.compile(rf"\b[0-9]\w{{{_LONGEST_NUMBER}}}"),
}


def parse_toml(text: str) -> dict[str, Any]:
    # Text pasted from a web page has no-break spaces, which nobody can see.
    text = _ODD_SPACES.sub(" ", text)
    _check_limits(text)
    try:
        data = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise _syntax_error(text, str(error)) from None
    except RecursionError:
        raise InputError("error.too_deep") from None
    _check_depth(data)
    return data


def _check_depth(data: object) -> None:
    level = [data]
    for _ in range(_DEEPEST):
        level = [
            inner
            for outer in level
            if isinstance(outer, dict | list)
            for inner in (outer.values() if isinstance(outer, dict) else outer)
        ]
    if level:
        raise InputError("error.too_deep")


def _check_limits(text: str) -> None:
    code = _STRING_OR_COMMENT.sub(lambda match: "s" + "\n" * match[0].count("\n"), text)
    for problem, pattern in _LIMITS.items():
        if match := pattern.search(code):
            with located("place.line", number=code.count("\n", 0, match.start()) + 1):
                raise InputError(problem)


def _syntax_error(text: str, complaint: str) -> InputError:
    match = _POSITION.fullmatch(complaint)
    lines = text.rstrip("\n").split("\n")
    number = min(int(match[2]), len(lines)) if match and match[2] else len(lines)
    cause, line = match[1] if match else complaint, lines[number - 1].strip()
    error = InputError("error.toml", line=quoted(line), hint=_hint(line[:_LONGEST_HINTED], cause))
    error.places.append(message("place.line", number=number))
    return error


def _hint(line: str, cause: str) -> Message:
    code = re.sub(r'"[^"]*"|\'[^\']*\'', '""', line).partition("#")[0]
    if re.search("[„“”‚‘’]", code):
        return message("hint.curly_quotes")
    if line.startswith("```"):
        return message("hint.code_fence")
    if "\\" in line and ("Unescaped" in cause or "hex value" in cause):
        return message("hint.backslash")
    if "overwrite" in cause or "twice" in cause or "Duplicate" in cause:
        return message("hint.key_twice")
    if key := re.search(r"([\w/]*[^\x00-\x7f][\w/]*|\w+[ /]\w[\w /]*?)\s*=", code):
        return message("hint.quote_key", key=key[1])
    if re.search(r"=\s*-?\d+,\d+\s*$", code):
        return message("hint.decimal_point")
    if re.search(r"=\s*(True|False|TRUE|FALSE)\b", code):
        return message("hint.lower_case_flag")
    word = re.search(r"[=\[,]\s*(?!true\b|false\b)(\d*[^\W\d][\w+-]*)\s*(?:[,\]}]|$)", code)
    if word and not code.startswith("["):
        return message("hint.quote_text", text=word[1])
    return message("hint.toml", cause=cause)
