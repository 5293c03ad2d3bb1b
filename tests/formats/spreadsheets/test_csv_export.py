import csv
import io
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kampfrunde.core.base.errors import InputError
from kampfrunde.core.content.kinds import kinds_of, names_of
from kampfrunde.core.schema.validation import as_written, read
from kampfrunde.formats.spreadsheets.importing import export_csv, importable
from kampfrunde.systems import SYSTEMS
from support.imports import entries

PIECES = [
    *"äÖß\"'=+-@;,:()|–# 0x",
    *("<b>", "&amp;", "1-5", "01. Mai", "Waffe", "Axt", "ja", "#REF!", "()", "4,0", "all", "sep="),
    "Summe",
]
names = st.lists(st.sampled_from(PIECES), min_size=1, max_size=4).map("".join).filter(str.strip)
labels = names | st.fixed_dictionaries({"de": names, "en": names})
counts, numbers, flags = st.integers(1, 99), st.integers(-99, 99), st.booleans()
dice = st.sampled_from(["1W6", "2W8-1", "3", "-1W4+9"])
levels = st.sampled_from(["W4", "W12+1", "W8-2"])
sources = st.sampled_from(["house", "own"])


def keys(required=None, **optional):
    return st.fixed_dictionaries(required or {}, optional=optional)


def some(values):
    return st.lists(values, max_size=2)


def by_name(values):
    return st.dictionaries(names, values, max_size=2)


def defined(required, **optional):
    marks = {"source": sources, "published": some(st.just("name")), "own": some(st.just("name"))}
    return keys({"name": labels, **required}, **marks, **optional)


def fighters(**optional):
    modifier = keys({"value": numbers}, applies=st.just("attack"), note=labels, until=counts)
    return keys(
        {"name": labels, "life": counts},
        alias=labels,
        status=st.sampled_from(["down", "dead"]),
        tactics=st.sampled_from(["balanced", "aggressive"]),
        modifiers=some(modifier),
        source=sources,
        abilities=some(keys({"name": names}, uses=counts)),
        conditions=some(keys({"name": names}, rounds=counts, tick_in=counts)),
        **dict.fromkeys(("pools", "used", "spent"), by_name(counts)),
        notes=names,
        **optional,
    )


gear = keys({"name": names}, ha=counts)


def effect(kind, needed, **optional):
    return keys({"kind": st.just(kind), **needed}, who=st.just("self"), **optional)


sentences = st.just("Der Helm fliegt in hohem Bogen davon.") | labels
shared_effects = st.one_of(
    effect("damage", {"dice": dice}, armour=st.just(False)),
    effect("heal", {"dice": dice}),
    effect("condition", {"name": names | st.sampled_from(["tot", "Runden 2"])}, rounds=counts),
    effect("end", {"name": names}),
    effect("status", {"to": st.sampled_from(["down", "dead"])}),
    effect("pool", {"name": names, "amount": numbers}),
    effect("table", {"name": names}),
    effect("ask", {"text": sentences}),
    effect("modifier", {"value": numbers, "rounds": counts}),
)
parts = st.sampled_from(["rolled", "head", "Schwanz"])
on_a_part = effect("damage", {"dice": dice, "part": parts}, armour=flags)
effects = (
    shared_effects
    | on_a_part
    | st.sampled_from(
        [
            "drop_weapon",
            {"kind": "wound_self", "dice": "1W4+1"},
            {"kind": "wear", "item": "shield", "amount": 2, "who": "self"},
            {"kind": "prone", "rounds": 3, "value": -2},
        ]
    )
)


@st.composite
def tables(draw):
    ends = [0, *sorted(draw(st.sets(st.integers(1, 99), max_size=3))), 100]
    when = some(st.sampled_from(["melee", "ally_near", "shield"]))
    row = keys({"text": labels}, when=when, effects=some(effects), source=sources)
    rows = [draw(row) | {"range": [ends[at] + 1, last]} for at, last in enumerate(ends[1:])]
    return draw(keys(source=sources)) | {"rows": draw(st.permutations(rows))}


@st.composite
def own_tables(draw):
    ends = sorted(draw(st.sets(st.integers(-9, 120), min_size=2, max_size=4)))
    ranges = [[first + 1, last] for first, last in pairwise(ends)]
    ranges += draw(st.sampled_from([[], [f"{ends[-1] + 1}+"]])) if ends[-1] >= 0 else []
    row = keys({"text": labels}, when=some(st.just("melee")), effects=some(shared_effects))
    rows = [draw(row) | {"range": each} for each in ranges]
    return draw(defined({}, dice=dice)) | {"rows": draw(st.permutations(rows))}


conditions = defined(
    {},
    text=sentences,
    rounds=st.integers(3, 9),
    every=st.integers(1, 3),
    modifier=numbers,
    applies=st.just("defence"),
    prevents=some(st.sampled_from(["acting", "defending", "moving"])),
    again=st.sampled_from(["renew", "stack", "ignore"]),
    ended_by=some(st.sampled_from(["first_aid", "bandage", "heal", "damage"])),
    **dict.fromkeys(("on_tick", "on_end"), some(shared_effects)),
    **dict.fromkeys(("lasting", "secret"), flags),
)


def abilities(**optional):
    return defined(
        {"skill": labels, "rounds": counts},
        text=sentences,
        at=st.sampled_from(["enemy", "ally"]),
        against=st.just("W6"),
        **dict.fromkeys(("targets", "uses", "recharge", "range", "radius"), counts),
        **optional,
    )


ENTRIES = {
    "ennya conditions": conditions,
    "trauma conditions": conditions,
    "ennya abilities": abilities(
        effects=some(effects), cost=by_name(counts), swing=flags, needs=names
    ),
    "trauma abilities": abilities(effects=some(shared_effects), cost=by_name(counts), delay=counts),
    "ennya tables": own_tables(),
    "trauma tables": own_tables(),
    "ennya weapons": defined(
        {"ak": counts, "pk": st.just("B"), "damage": dice},
        on_hit=some(effects),
        ha=counts,
        skill=labels,
        missile=flags,
    ),
    "ennya armours": defined({"rs": counts}, ha=counts),
    "ennya shields": defined({"pk": st.just("C")}, ha=counts),
    "ennya characters": fighters(
        skills=by_name(levels),
        experience=by_name(counts),
        wounds=counts | by_name(counts),
        bandaged=some(names),
        damage_bonus=numbers,
        weapons=some(keys({"name": names}, ha=counts, ammunition=counts)),
        shield=gear,
        armour=names | by_name(gear),
        minutes_to_live=counts,
    ),
    "ennya fumble_table": tables(),
    "trauma weapons": defined(
        {"damage": dice, "range": counts},
        delay=numbers,
        load=counts,
        type=names,
        pierce=counts,
        parry=numbers,
        on_hit=some(shared_effects),
        modes=st.lists(
            keys({"name": labels}, damage=dice, type=names, delay=counts, pierce=counts), max_size=1
        ),
    ),
    "trauma mounts": defined(dict.fromkeys(("top_speed", "accelerate", "brake"), counts)),
    "trauma characters": fighters(
        attributes=keys(RA=counts, SE=counts, ST=numbers),
        skills=by_name(numbers),
        wounds=counts,
        mount=names,
        armour=counts,
        protection=some(keys({"armour": counts}, zone=names, type=names)),
        injuries=some(keys({"text": labels}, zone=labels)),
        weapons=some(keys({"name": names}, loaded=flags, ammunition=counts)),
    ),
}


def exported(kind, written, language):
    name, key = kind.split()
    system = SYSTEMS.find(name)
    records = [read(kinds_of(system)[key].model, each) for each in written]
    distinct = []
    for record in records:
        if all(names_of(record).isdisjoint(names_of(each)) for each in distinct):
            distinct.append(record)
    return export_csv(system, key, distinct, language), as_written(distinct)


@pytest.mark.parametrize("kind", ENTRIES)
@settings(max_examples=20)
@given(data=st.data(), language=st.sampled_from(["de", "en"]))
def test_every_export_imports_to_the_same_data(kind, data, language):
    written = data.draw(st.lists(ENTRIES[kind], min_size=1, max_size=2))
    content, expected = exported(kind, written, language)
    assert entries(content, kind) == expected


@pytest.mark.parametrize("language", ["de", "en"])
@pytest.mark.parametrize("system", list(SYSTEMS), ids=lambda system: system.name)
def test_every_house_entry_comes_back_as_it_was(system, language):
    for key in importable(system):
        house = kinds_of(system)["opponents" if key == "characters" else key].house
        content = export_csv(system, key, house, language)
        if house:
            assert entries(content, f"{system.name} {key}") == as_written(house)
        else:  # a form to fill
            with pytest.raises(InputError, match="no row below"):
                entries(content, f"{system.name} {key}")


def test_the_file_suits_german_excel():
    table = {"rows": [{"range": [1, 5], "text": "Übel; sehr"}, {"range": [6, 100], "text": "Gut"}]}
    content, _ = exported("ennya fumble_table", [table], "de")
    assert content.decode() == '\ufeffvon;bis;Text\r\n1;5;"Übel; sehr"\r\n6;100;Gut\r\n'


@pytest.mark.parametrize(
    "name", ["=1+1", "+A1", "-A1", "@x", "'=1", "1-5", "1/2", "3. Mai", "007", "1e5", "5%", "WAHR"]
)
def test_text_stays_text(name):
    content, _ = exported("ennya armours", [{"name": name, "rs": 1}], "de")
    assert list(csv.reader(io.StringIO(content.decode()), delimiter=";"))[1] == [f"'{name}", "1"]
