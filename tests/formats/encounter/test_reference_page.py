"""The manual names every key of an encounter file, and its examples work, even when damaged."""

import copy
import datetime
import re
import tomllib
from pathlib import Path
from typing import get_args

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kampfrunde.cli.main import run
from kampfrunde.core.base.errors import InputError
from kampfrunde.core.dice.rng import Rng
from kampfrunde.core.hosts.automatic import AutomaticHost
from kampfrunde.core.schema.validation import Entry
from kampfrunde.formats.encounter.reading import build_encounter
from kampfrunde.systems import SYSTEMS
from support.fights import WORDS

DOCS = Path(__file__).parents[3] / "docs"
PAGES = (
    (DOCS / f"{it}.md").read_text("utf-8") for it in ("encounter-files", "effects", "distance")
)
PAGE = "".join(each.partition("## Events")[0] for each in PAGES)
EXAMPLES = re.findall(r"```toml\n(system = .*?)```", PAGE, re.DOTALL)
ODD_VALUES = [
    *(0, -1, 10**30, 1.5, float("nan"), True, datetime.date(2020, 1, 1)),
    *("", "-", "x" * 3000, "{a}[b]", [], [[]], [1, 2], ["a"], {}, {"name": 1}),
]


@pytest.mark.parametrize("example", EXAMPLES, ids=range(len(EXAMPLES)))
def test_an_example_plays(files, example):
    files.write(example)
    assert run(["play", str(files.path), "--auto", "--seed", "1"]) == 0


def keys_of(kind):
    if isinstance(kind, type) and issubclass(kind, Entry):
        for key, field in kind.model_fields.items():
            yield key
            yield from keys_of(field.annotation)
    for inner in get_args(kind):
        yield from keys_of(inner)


def words_of(kind):
    if isinstance(kind, type) and issubclass(kind, Entry):
        for field in kind.model_fields.values():
            yield from words_of(field.annotation)
    for inner in get_args(kind):
        yield from [inner] if isinstance(inner, str) else words_of(inner)


def test_the_page_names_exactly_the_keys_and_words_that_are_read():
    def in_code(text):
        return set(re.findall(r"[a-z_]+", " ".join(re.findall(r"(?<!`)`([^`\n]+)`", text))))

    models = [system.file_model for system in SYSTEMS]
    read = {each for model in models for each in (*keys_of(model), *words_of(model))}
    read -= {"picture", "x", "y"}
    assert read - in_code(PAGE) == set()
    # The cells that begin a row of a table and hold nothing but keys.
    listed = re.findall(r"(?m)^\|(?:(?: (?:`[a-z_\[\]]+`,? ?)*|[\w ]+)\|){1,2}", PAGE)
    assert in_code(" ".join(listed)) - read == {"file", "open_portals", "balanced", "walk"}


def slots(data):
    for key in data if isinstance(data, dict) else range(len(data)):
        yield data, key
        if isinstance(data[key], dict | list):
            yield from slots(data[key])


@settings(max_examples=200, deadline=None, derandomize=True)
@given(st.sampled_from(EXAMPLES), st.sampled_from(ODD_VALUES), st.data())
def test_with_any_value_a_file_is_refused_in_words_or_plays(example, value, draws):
    data = tomllib.loads(example)
    places = list(slots(data))
    holder, key = places[draws.draw(st.integers(0, len(places) - 1))]
    holder[key] = copy.deepcopy(value)
    try:
        encounter = build_encounter(data, "Test", "en")
    except InputError as error:
        messages = [words.error(error) for words in WORDS.values()]
    else:
        state = encounter.system.restore(encounter.start)
        state.play_out(AutomaticHost(Rng(1), lambda event: None))
        assert state.snapshot().over
        return
    assert all(len(each) < 400 for each in messages)
