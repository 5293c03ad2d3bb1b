"""Conditions, abilities, and what fighters and weapons have of them."""

import pytest

from kampfrunde.campaign.library.merge_import import laid_over
from kampfrunde.core.content.kinds import kinds_of
from kampfrunde.core.schema.validation import read
from kampfrunde.systems import SYSTEMS
from support.imports import entries, imported, notes, problems

BLEEDING = {"kind": "condition", "name": "Blutung"}


@pytest.mark.parametrize(
    ("cell", "effect"),
    [
        ("Schaden 1W6", {"kind": "damage", "dice": "1W6"}),
        ("1d6 damage", {"kind": "damage", "dice": "1W6"}),
        (
            "Schaden 2 (Rüstung, Körperteil: ausgewürfelt)",
            {"kind": "damage", "dice": "2", "armour": True, "part": "rolled"},
        ),
        ("Heilung: 2W4 (selbst)", {"kind": "heal", "dice": "2W4", "who": "self"}),
        ("Blutung", BLEEDING),
        ("Blutung (3 Runden)", BLEEDING | {"rounds": 3}),
        ("Blutung 3 Runden", BLEEDING | {"rounds": 3}),
        ("Zustand Blutung für 3 KR", BLEEDING | {"rounds": 3}),
        ("1 Runde Blutung", BLEEDING | {"rounds": 1}),
        ("Blutung for 3 rounds (self)", BLEEDING | {"rounds": 3, "who": "self"}),
        ("Modifikator -2 für 4 Runden", {"kind": "modifier", "value": -2, "rounds": 4}),
        ("Frage Steht er 3 Runden", {"kind": "ask", "text": "Steht er 3 Runden"}),
        ("bewusstlos", {"kind": "status", "to": "down"}),
        ("condition Blutung (3)", BLEEDING | {"rounds": 3}),
        ("Zustand Schild", {"kind": "condition", "name": "Schild"}),
        ("Beendet In Flammen", {"kind": "end", "name": "In Flammen"}),
        ("tot", {"kind": "status", "to": "dead"}),
        ("Status kampfunfähig", {"kind": "status", "to": "down"}),
        ("Vorrat Mana -2", {"kind": "pool", "name": "Mana", "amount": -2}),
        ("Wurf auf Patzer", {"kind": "table", "name": "Patzer"}),
        ("Frage: Hält der Helm?", {"kind": "ask", "text": "Hält der Helm?"}),
        ("Aussetzen 2", {"kind": "lose_rounds", "rounds": 2}),
    ],
)
def test_an_effect_in_a_cell(cell, effect):
    (table,) = entries(f"Wurf\tText\tEffekte\n1\ta\t{cell}", "ennya tables")
    assert table["rows"][0]["effects"] == [effect]


def test_a_sentence_is_no_condition():
    (table,) = entries("Wurf;Text;Effekt\n1;a;Zustand wird schlimmer.", "ennya tables")
    assert table["rows"] == [{"range": [1, 1], "text": "a: Zustand wird schlimmer."}]


@pytest.mark.parametrize(
    "content",
    [
        "Zustand;Dauer;Mod;Intervall;Schaden;Endet durch;Geheim\n"
        "Gift;6 Runden;-10;2;1W4;Erste Hilfe, Heilung;x\nTaub",
        "Condition,Duration,Modifier,Every,Effects,Ended by,Secret\n"
        'Gift,6,-10,2,damage 1d4,"first aid, healing",yes\nTaub,,,,,,',
    ],
)
def test_conditions(content):
    poison = {"name": "Gift", "rounds": 6, "modifier": -10, "every": 2, "secret": True}
    poison |= {"on_tick": [{"kind": "damage", "dice": "1W4"}], "ended_by": ["first_aid", "heal"]}
    assert entries(content, "trauma conditions") == [poison, {"name": "Taub"}]


@pytest.mark.parametrize(
    "content", ["Zustand\nTaub\nStumm", "```csv\nZustand;Text\nTaub\nStumm\n```"]
)
def test_a_list_of_names(content):
    assert entries(content, "ennya conditions") == [
        {"name": "Taub"},
        {"name": "Stumm"},
    ]


@pytest.mark.parametrize(
    "content",
    [
        "Zauber;Zauberdauer;Kosten;Reichweite;Ziel;Probe;Schaden;Zustand\n"
        "Dorn;2 KR;3 Mana;2 m;Gegner;Zaubern;2W6;Blutung",
        "Spell;Casting time;Cost (Mana);Range;Target;Skill;Effect\n"
        "Dorn;2;3;2;enemy;Zaubern;damage 2d6, Blutung",
    ],
)
@pytest.mark.parametrize("system", ["ennya", "trauma"])
def test_abilities(content, system):
    thorn = {"name": "Dorn", "rounds": 2, "cost": {"Mana": 3}, "range": 2, "at": "enemy"}
    thorn |= {"skill": "Zaubern", "effects": [{"kind": "damage", "dice": "2W6"}, BLEEDING]}
    assert entries(content, f"{system} abilities") == [thorn]


def test_a_column_of_prose_is_settled_as_the_text():
    content = "Zauber;Wirkung\nLicht;Es wird hell."
    ((reading,),) = (each.readings for each in imported(content, "trauma abilities").problems)
    settled = entries(content, "trauma abilities", assigned=reading.columns)
    assert settled == [{"name": "Licht", "text": "Es wird hell."}]


def test_an_unknown_effect_is_settled_as_part_of_the_text():
    content = "Schaden;Wunde;Effekt\n1;Schnitt;hinkt\n2;Stich;Blutung"
    ((reading,),) = (each.readings for each in imported(content, "trauma tables").problems)
    (table,) = entries(content, "trauma tables", corrections=reading.rows)
    assert table["rows"][0] == {"range": [1, 1], "text": "Schnitt: hinkt"}


def test_a_caster():
    content = "Name;LP;Zauber;Mana;Vorrat Wut;Zustände;Notizen\n"
    content += "Mirja;9;Feuerball, Heiltrank (2x);20;3;Blutung (4 Runden);feige, aber klug"
    (mirja,) = entries(content, "ennya characters")
    assert mirja["abilities"] == [{"name": "Feuerball"}, {"name": "Heiltrank", "uses": 2}]
    assert mirja["pools"] == {"Mana": 20, "Wut": 3}
    assert mirja["conditions"] == [{"name": "Blutung", "rounds": 4}]
    assert mirja["notes"] == "feige, aber klug"


@pytest.mark.parametrize(
    "content",
    [
        "Rüstung\nAda;9;2, Kopf: 0, Rumpf: 3 (Stich: 1)",
        "RS\nAda;9;alles 2, Kopf 0, Rumpf 3 (Stich 1)",
        "RS;RS Kopf;Rüstung: Rumpf\nAda;9;2;0;3 (Stich 1)",
        "RS;RS Kopf;RS Rumpf;RS Arm\nAda;9;2;0;3, Stich: 1;-",
    ],
)
def test_armour_by_zone(content):
    (ada,) = entries(f"Name;LP;{content}", "trauma characters")
    assert ada["armour"] == 2
    assert ada["protection"] == [
        {"zone": "Kopf", "armour": 0},
        {"zone": "Rumpf", "armour": 3},
        {"zone": "Rumpf", "type": "Stich", "armour": 1},
    ]


def test_the_name_of_an_armour_is_no_zone():
    (problem,) = problems(imported("Name;LP;Rüstung\nAda;9;Leder 3", "trauma characters"))
    assert "'Leder'" in problem


def test_a_weapon():
    content = "Waffe;Schaden;Typ;Durchschlag;Parade;Angriffsarten;Bei Treffer\n"
    content += "Säbel;1W10;Schnitt;1;+5;Hieb, Stoß (1W8, Stich, Durchschlag 2);Blutung"
    thrust = {"name": "Stoß", "damage": "1W8", "type": "Stich", "pierce": 2}
    sabre = {"name": "Säbel", "damage": "1W10", "type": "Schnitt", "pierce": 1, "parry": 5}
    sabre |= {"modes": [{"name": "Hieb"}, thrust], "on_hit": [BLEEDING]}
    assert entries(content, "trauma weapons") == [sabre]


def test_a_weapons_new_effect_keeps_nothing_of_the_old_one():
    model = kinds_of(SYSTEMS.find("trauma"))["weapons"].model
    old = read(model, {"name": "Axt", "damage": "1W6", "on_hit": BLEEDING | {"rounds": 3}})
    assert laid_over(old, {"name": "Axt", "on_hit": [BLEEDING]}, ["on_hit"])["on_hit"] == [BLEEDING]


@pytest.mark.parametrize(
    ("kind", "header", "cell"),
    [
        *(("weapons", header, "Nahkampf") for header in ("Typ", "Art", "Type")),
        ("weapons", "Parade", "45"),
        ("weapons", "Durchschlag", "hoch"),
        ("weapons", "Effekt", "leuchtet im Dunkeln"),
        ("weapons", "Notizen", "rostig"),
        ("opponents", "Typ", "Untoter"),
        ("opponents", "Kopf", "5"),
        ("opponents", "Rüstung Gewicht", "5"),
        ("opponents", "Vorräte", "Brot und Käse"),
        ("opponents", "Mana", "2W6"),
        ("opponents", "Zauber", "Licht (Stufe 2)"),
        ("opponents", "Notizen", "x" * 2001),
        ("opponents", "Notiz;Bemerkung", "a;b"),
    ],
    ids=lambda each: each[:20],
)
def test_a_column_that_was_ignored_and_means_something_else_stays_unused(kind, header, cell):
    needed = "Schaden" if kind == "weapons" else "LP"
    content, kind = f"Name;{needed};{header}\nAda;9;{cell}", f"trauma {kind}"
    assert entries(content, kind) == entries(f"Name;{needed}\nAda;9", kind)
    assert any(f"'{header.split(';')[-1]}'" in each for each in notes(imported(content, kind)))


def test_chosen_by_hand_it_is_read_or_refused():
    content = "Waffe;Schaden;Typ;Durchschlag\nAxt;1W6;Hacken;hoch"
    assert entries(content, "trauma weapons", assigned={2: "type"})[0]["type"] == "Hacken"
    (problem,) = problems(imported(content, "trauma weapons", assigned={3: "pierce"}))
    assert "'hoch'" in problem


@pytest.mark.parametrize(
    ("content", "kind", "expected"),
    [
        ("Typ;Schaden\nAxt;2", "weapons", {"name": "Axt", "damage": "2"}),
        ("Name;LP;Zustand\nAda;9;tot", "opponents", {"name": "Ada", "life": 9, "status": "dead"}),
        ("Name;LP;RS (Rumpf)\nAda;9;2", "opponents", {"name": "Ada", "life": 9, "armour": 2}),
    ],
)
def test_a_header_keeps_its_old_meaning(content, kind, expected):
    assert entries(content, f"trauma {kind}") == [expected]
