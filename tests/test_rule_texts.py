"""The rules are worded in the manual and, shorter, for the browser. The two must not drift apart.

Above each text in `rules.po` stands a checksum of that text and of the manual's wording of the same
rule and mark. After a change to either, bring the other into line and enter the new checksum.
"""

import re
import zlib
from collections import defaultdict
from pathlib import Path

import pytest
from babel.messages.pofile import read_po

ROOT = Path(__file__).parent.parent
SECTION = re.compile(r"^#+ ([ETXS]\d+) (.*?)\n(.*?)(?=^#|\Z)", re.MULTILINE | re.DOTALL)
ROW = re.compile(r"^\| \*\*(Published|Reading|House)\*\* \| (.*) \|$", re.MULTILINE)

both_languages = pytest.mark.parametrize("language", ["de", "en"])


def manual():
    """Its wording by the browser's keys, such as `rule.E8.reading`."""
    rows = defaultdict(list)
    for game in ("ennya", "trauma", "effects", "distance"):
        page = (ROOT / "docs" / f"{game}.md").read_text("utf-8")
        for rule, title, body in SECTION.findall(page):
            rows[f"rule.{rule}.title"].append(title)
            for mark, text in ROW.findall(body):
                rows[f"rule.{rule}.{mark.lower()}"].append(text)
    return {key: " ".join(texts) for key, texts in rows.items()}


def browser(language):
    with (ROOT / "src/kampfrunde/wording/locales" / language / "rules.po").open("rb") as file:
        return {entry.id: entry for entry in read_po(file) if entry.id}


def checksum(in_manual, in_browser):
    return f"checksum {zlib.crc32(f'{in_manual} {in_browser}'.encode()):08x}"


@both_languages
def test_each_rule_has_the_same_marks_in_both_places(language):
    assert len(manual()) > 100
    assert browser(language).keys() == manual().keys()


@both_languages
def test_neither_wording_changes_without_the_other(language):
    texts = manual()
    changed = [
        f"{key}\n  manual:  {texts[key]}\n  browser: {entry.string}\n  if they agree: #. {wanted}"
        for key, entry in browser(language).items()
        if entry.auto_comments != [wanted := checksum(texts[key], entry.string)]
    ]
    assert not changed, "\n".join(changed)
