"""Turning a rendered page into one file that needs no server."""

import base64
import hashlib
import posixpath
import re
from functools import cache
from importlib.resources import files

_STYLE_SHEET = re.compile(r'<link rel="stylesheet" href="/static/([^"]+)">')
_SCRIPT = re.compile(r'<script( type="module")? src="/static/([^"]+)"></script>')
_ICON = re.compile(r'(<link rel="icon" href|<img src)="/static/([^"]+\.svg)"')
_CHARSET = '<meta charset="utf-8">'
# The only forms of import and export that the static modules use.
_IMPORT = re.compile(r'^import (\{[^}]*\}) from "([^"]+)";$', re.MULTILINE)
_EXPORT = re.compile(r"^export (?=(?:async )?(?:const|class|function) (\w+))", re.MULTILINE)
_PASSED_ON = re.compile(r"^export \{ ([^}]*) \};$", re.MULTILINE)
_COMMENT = re.compile(r"^ *(?://.*|/\*(?:[^*]|\*(?!/))*\*/)\n", re.MULTILINE)


def data_address(media_type: str, data: bytes) -> str:
    return f"data:{media_type};base64,{base64.b64encode(data).decode()}"


def self_contained(page: str) -> str:
    """Users' text cannot be taken for one of these tags, since its brackets are escaped."""
    scripts: list[str] = []

    def script(found: re.Match[str]) -> str:
        scripts.append(_bundle(found[2]) if found[1] else _source(found[2]))
        return f"<script{found[1] or ''}>{scripts[-1]}</script>"

    def icon(found: re.Match[str]) -> str:
        return f'{found[1]}="{data_address("image/svg+xml", _source(found[2]).encode())}"'

    page = _ICON.sub(icon, page)
    page = _STYLE_SHEET.sub(lambda found: f"<style>{_source(found[1])}</style>", page)
    page = _SCRIPT.sub(script, page)
    hashes = (base64.b64encode(hashlib.sha256(each.encode()).digest()).decode() for each in scripts)
    allowed = " ".join(f"'sha256-{each}'" for each in hashes)
    policy = f"default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src {allowed}"
    rule = f'<meta http-equiv="Content-Security-Policy" content="{policy}">'
    return page.replace(_CHARSET, f"{_CHARSET}\n{rule}", 1)


@cache
def _source(path: str) -> str:
    return _COMMENT.sub("", (files("kampfrunde.web") / "static" / path).read_text(encoding="utf-8"))


@cache
def _bundle(entry: str) -> str:
    """A module with all that it imports, each in a function of its own."""
    wrapped: dict[str, str] = {}

    def add(path: str) -> None:
        def imported(found: re.Match[str]) -> str:
            other = posixpath.normpath(posixpath.join(posixpath.dirname(path), found[2]))
            if other not in wrapped:
                add(other)
            return f'const {found[1].replace(" as ", ": ")} = modules["{other}"];'

        source = _IMPORT.sub(imported, _source(path))
        names = ", ".join([*_EXPORT.findall(source), *_PASSED_ON.findall(source)])
        body = _PASSED_ON.sub("", _EXPORT.sub("", source))
        wrapped[path] = f'modules["{path}"] = (() => {{\n{body}return {{ {names} }};\n}})();'

    add(entry)
    return "\n".join(["const modules = {};", *wrapped.values()])
