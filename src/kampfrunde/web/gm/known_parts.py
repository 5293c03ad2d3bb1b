"""Parts that a tab has already arrive empty, and so keep their content. See `patch.js`."""

import re

_PART = r"(<{0} data-region[^>]*>)(?:[^<]++|<(?!/{0}>))*+(</{0}>)"
_ENTRY, _FORM = (re.compile(_PART.format(tag)) for tag in ("article", "form"))


def without_known_forms(html: str, known: str) -> str:
    """A crowd's initiative has a form for each fighter, and browsers are slow to make them."""
    forms = {each[0] for each in _FORM.finditer(known)}
    return _FORM.sub(lambda form: form[1] + form[2] if form[0] in forms else form[0], html)


def without_known_entries(log: str, known: str) -> str:
    entries = {each[1]: each[0] for each in _ENTRY.finditer(known)}

    def shortened(entry: re.Match[str]) -> str:
        old = entries.get(entry[1], "")
        return entry[1] + entry[2] if entry[0] == old else without_known_forms(entry[0], old)

    return _ENTRY.sub(shortened, log)
