"""TOML, with errors that point at the line."""

import re
import tomllib
from typing import Any

from kampfrunde.core.errors import InputError
from kampfrunde.core.names import quoted
from kampfrunde.core.records import Message, message

_POSITION = re.compile(r"(.*) \(at (?:line (\d+), column \d+|end of document)\)", re.DOTALL)
_ODD_SPACES = re.compile("[\u00a0\u202f\u2009]")
_DEEPEST_KEY = 20


def parse_toml(text: str) -> dict[str, Any]:
    # tomllib needs quadratic time and memory for a long dotted key.
    if re.search(rf"(?m)^[ \t\[]*(?:[\w\"' \t-]{{1,100}}\.){{{_DEEPEST_KEY}}}", text):
        raise InputError("error.too_deep")
    try:
        # Text pasted from a web page has no-break spaces, which nobody can see.
        return tomllib.loads(_ODD_SPACES.sub(" ", text))
    except tomllib.TOMLDecodeError as error:
        raise _syntax_error(text, str(error)) from None
    except RecursionError:
        raise InputError("error.too_deep") from None
    except ValueError:
        raise InputError("error.number_too_long") from None


def _syntax_error(text: str, complaint: str) -> InputError:
    match = _POSITION.fullmatch(complaint)
    lines = text.rstrip("\n").split("\n")
    number = min(int(match[2]), len(lines)) if match and match[2] else len(lines)
    cause, line = match[1] if match else complaint, lines[number - 1].strip()
    error = InputError("error.toml", line=quoted(line), hint=_hint(line, cause))
    error.places.append(message("place.line", number=number))
    return error


def _hint(line: str, cause: str) -> Message:
    code = re.sub(r'"[^"]*"|\'[^\']*\'', '""', line).partition("#")[0]
    if re.search("[„“”‚‘’]", code):
        return message("hint.curly_quotes")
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
