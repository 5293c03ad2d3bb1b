import ast
import re
from pathlib import Path

import pytest

from kampfrunde.wording import template
from kampfrunde.wording.catalogues import catalogue
from support.fights import WORDS

SOURCE = Path(__file__).parent.parent / "src" / "kampfrunde"
KEY = re.compile(r"(error|reason|what|place|hint|summary|cli|ask|word)\.[a-z_]+")


def keys_in_source():
    trees = (ast.parse(path.read_text(encoding="utf-8")) for path in SOURCE.rglob("*.py"))
    nodes = [node for tree in trees for node in ast.walk(tree)]
    inside_f_strings = {
        id(part) for node in nodes if isinstance(node, ast.JoinedStr) for part in node.values
    }
    texts = (
        n.value for n in nodes if isinstance(n, ast.Constant) and id(n) not in inside_f_strings
    )
    return {text for text in texts if isinstance(text, str) and KEY.fullmatch(text)}


def slot_paths(parts):
    for part in parts:
        if isinstance(part, template.Slot):
            yield part.path
        elif isinstance(part, tuple):
            yield from slot_paths(part)


def test_both_languages_have_the_same_keys_and_values():
    german, english = catalogue("de"), catalogue("en")
    assert german.keys() == english.keys()
    for key in german:
        paths = [set(slot_paths(template.parse(each[key]))) for each in (german, english)]
        assert paths[0] == paths[1], key


def test_every_key_in_the_source_has_a_text():
    used = keys_in_source()
    assert len(used) > 100
    assert used - catalogue("en").keys() == set()


@pytest.mark.parametrize(
    ("text", "values", "expected"),
    [
        ("a[ {x:sum}] b", {"x": -2}, "a - 2 b"),
        ("a[ {x:plus}] b", {"x": 0}, "a b"),
        ("[{x:any}]", {"x": 0}, "0"),
        ("[yes{x:if}][no{x:unless}]", {"x": None}, "no"),
        ("[{x}[ and {y}]]", {"x": 1}, "1"),
        (r"\[{x.y}\]", {"x": {"y": {"de": "ja", "en": "yes"}}}, "[yes]"),
        ("{x}", {"x": "{x} [y] %s"}, "{x} [y] %s"),
    ],
)
def test_templates(monkeypatch, text, values, expected):
    monkeypatch.setitem(catalogue("en"), "trial", text)
    assert WORDS["en"].say("trial", **values) == expected


def test_german_quotes_what_the_user_wrote_in_german_quotation_marks():
    assert [key for key, text in catalogue("de").items() if "'{" in text] == []
