"""An exported encounter is the same fight, wherever it is opened."""

import tomllib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kampfrunde.core.content.kinds import kinds_of
from kampfrunde.core.schema.validation import as_written, read
from kampfrunde.core.system.sheet_builder import Ambush
from kampfrunde.formats.encounter.reading import (
    build_encounter,
    examples,
    load_encounter,
    parse_encounter,
)
from kampfrunde.formats.encounter.writing import encounter_toml
from kampfrunde.formats.text import decode
from kampfrunde.systems import SYSTEMS

OPPONENT = {"ennya": "Ork", "trauma": "Söldner"}
SKILL = {"ennya": "W10", "trauma": 55}
SWITCH = {"ennya": {"table_results": "ignore"}, "trauma": {"resolution": "gm"}}
PIECES = [
    "ä",
    "Öß",
    '"',
    "'''",
    '"""',
    "„“",
    "<b>",
    "&amp;",
    "\\",
    "\\n",
    "#",
    "[x]",
    "=",
    " ",
    "🗡",
]
NAMES = st.lists(st.sampled_from(PIECES), max_size=5).map("".join)


def definitions(system, **entries):
    kinds = kinds_of(SYSTEMS.find(system))
    own = {
        key: read(kinds[key].model, data)
        if kinds[key].single
        else tuple(read(kinds[key].model, each) for each in data)
        for key, data in entries.items()
    }
    return lambda _: own


def house(system, kind):
    return [as_written(each) for each in kinds_of(SYSTEMS.find(system))[kind].house]


def another_campaign(system):
    """It has replaced every weapon and opponent, and in Ennya the tables."""
    weapons = [each | {"damage": "9W9", "source": "own"} for each in house(system, "weapons")]
    opponents = [each | {"life": 99} for each in house(system, "opponents")]
    tables = ("critical_table", "fumble_table") if system == "ennya" else ()
    own = {key: house(system, key)[0] | {"source": "own"} for key in tables}
    return definitions(system, weapons=weapons, opponents=opponents, rules=SWITCH[system], **own)


ELSEWHERE = {system: another_campaign(system) for system in OPPONENT}


def check_round_trip(encounter):
    text = encounter_toml(encounter)
    for own in (ELSEWHERE[encounter.system.name], None):
        again = parse_encounter(decode(text.encode()), "other", encounter.language, own=own)
        assert again.start == encounter.start
        assert as_written(again.file.fighters) == as_written(encounter.file.fighters)
    assert tomllib.loads(encounter_toml(again)) == tomllib.loads(text)
    return tomllib.loads(text)


@pytest.mark.parametrize("name", examples().spellings())
def test_every_example(name):
    check_round_trip(load_encounter(name, "en"))


@pytest.mark.parametrize("system", OPPONENT)
@settings(max_examples=10, deadline=None)
@given(names=st.tuples(*[NAMES] * 5), count=st.integers(1, 3), ambush=st.booleans())
def test_any_names(system, names, count, ambush):
    title, hero, side, weapon, beast = (f"{a}{b}{a}" for a, b in zip("THSWB", names, strict=True))
    blade = house(system, "weapons")[2] | {"name": weapon, "skill": weapon, "source": "own"}
    armed = {"life": 12, "weapons": [weapon], "skills": {weapon: SKILL[system]}}
    armed = SYSTEMS.find(system).starter().arenas[0].fighter | armed
    own = definitions(
        system,
        weapons=[blade, blade | {"name": "Unused", "skill": "Unused"}],
        opponents=[armed | {"name": {"de": beast, "en": f"The {beast}"}}],
        rules=SWITCH[system],
    )
    fighters = [
        armed | {"name": hero, "side": side, "player": True, "wounds": count},
        {"template": beast, "side": "Foes", "count": count, "alias": title},
        {"template": OPPONENT[system], "side": "Foes", "hidden": True},
    ]
    data = {"system": system, "title": title, "fighters": fighters}
    if ambush:
        plain = build_encounter(data, "", "de", own)
        data = plain.sheet_builder.with_ambush(data, Ambush(side))
        data["map"] = {"grid": "hex", "width": 9, "height": 5}
    written = check_round_trip(build_encounter(data, "", "de", own))
    sources = [each["source"] for each in written["weapons"]]
    assert (sources.count("own"), sources.count("house") > 0) == (1, True)
    assert [each.get("source", "own") for each in written["opponents"]] == ["house", "own"]


def duel(own, **keys):
    fighters = [{"name": side, "side": side, "life": 9, **keys} for side in "AB"]
    return build_encounter({"system": "ennya", "fighters": fighters}, "Duel", "en", own)


def test_a_replacement_under_one_of_the_house_names_stands_for_both():
    dagger = next(each for each in house("ennya", "weapons") if each["name"]["de"] == "Dolch")
    own = definitions("ennya", weapons=[dagger | {"name": "Dagger", "damage": "3W6"}])
    written = check_round_trip(duel(own, weapons=["Dolch"]))
    assert [each["damage"] for each in written["weapons"] if "Dagger" in str(each)] == ["3W6"]


def test_a_weapon_that_only_names_a_skill_goes_along():
    skill = {"de": "Peitschen", "en": "Whips"}
    whip = house("ennya", "weapons")[2] | {"name": "Knute", "skill": skill}
    encounter = duel(definitions("ennya", weapons=[whip]), skills={"Whips": "W10"})
    assert "Peitschen" in encounter.start.fighters[0].skills
    check_round_trip(encounter)


@pytest.mark.parametrize("resolution", ["tables", "house"])
def test_an_open_range_and_all_that_a_hit_needs_are_written(resolution):
    rows = [{"range": "1-14", "text": "a"}, {"range": "15+", "text": "b", "effects": "drop_weapon"}]
    own = definitions(
        "trauma", tables=[{"name": "Wunden", "rows": rows}], hits={"wounds": "Wunden"}
    )
    fighters = [
        {"template": "Söldner", "name": side, "side": side, "armour": {"Kopf": 1}} for side in "AB"
    ]
    data = {"system": "trauma", "rules": {"resolution": resolution}, "fighters": fighters}
    encounter = build_encounter(data, "Probe", "de", own)
    text = encounter_toml(encounter)
    assert tomllib.loads(text)["tables"][0]["rows"][1]["range"] == "15+"
    assert parse_encounter(text, "", "de").start == encounter.start
