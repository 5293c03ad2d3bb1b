"""Every key of an encounter file reaches the fight."""

import pytest

from kampfrunde.formats.encounter.reading import examples


def values(record, keys):
    return tuple(getattr(record, key) for key in keys.split())


def by_key(sheet):
    return {part.key: part for part in sheet.parts}


def test_the_orcs_example(files):
    start = files.load(examples().find("ennya-orks"))
    hedda, jorin, *orcs = start.fighters
    assert values(hedda, "id player life level dodge") == ("hedda", True, 36, "W8", "W8")
    assert values(hedda, "skills toughness_bonus damage_bonus") == ({"Langschwert": "W12+1"}, 2, 2)
    assert [each.name.de for each in hedda.weapons] == ["Langschwert", "Dolch", "Faust", "Fuß"]
    assert hedda.shield.name.de == "Rundschild"
    worn = {part.key: part.armour.name.de for part in hedda.parts if part.armour}
    assert worn == {"chest": "Kette", "head": "Nieten", "right_arm": "Nieten"}
    assert values(jorin, "level skills") == ("W8", {"Florett": "W20"})
    assert (by_key(jorin)["head"].life, by_key(jorin)["chest"].life) == (10, 15)
    assert {values(part.armour, "rs ha") for part in jorin.parts} == {(1, 4)}
    assert [values(orc, "name id") for orc in orcs] == [(f"Orc {n}", f"ork-{n}") for n in "123456"]
    assert values(orcs[3].weapons[0], "ak pk ha damage") == (4, "B", 5, "1W8+1")


def test_the_ambush_example(files):
    start = files.load(examples().find("trauma-hinterhalt"))
    knight, squire, _, sniper, *bandits = start.fighters
    assert values(start.ambush, "side opener target spotting") == (
        "Rogues",
        "heckenschuetze",
        "ritter",
        True,
    )
    assert start.rules.movement == "thirds"
    assert values(start.map, "grid width height danger") == ("hex", 30, 13, ((20, 7), (21, 7)))
    assert values(knight, "attributes dodge armour speed") == ({"RA": 68, "SE": 55}, 35, 4, 2)
    assert (knight.mount.name.de, knight.hidden, squire.lookout) == ("Reitpferd", False, True)
    assert values(sniper.weapons[0], "delay load range damage") == (20, 4, 60, "2W8+2")
    assert sniper.skills[sniper.weapons[0].skill.de] == 65
    assert [each.position for each in bandits] == [(16, 3), (15, 9), (17, 10)]
    assert all(each.hidden for each in bandits)


def test_defaults(files):
    start = files.load(files.duel())
    hedda = start.fighters[1]
    assert (start.title.en, start.map) == ("fight", None)
    assert values(hedda, "player hidden alias tactics") == (False, False, None, "balanced")
    assert values(hedda, "level dodge toughness_bonus damage_bonus") == ("W8", None, 0, 0)
    assert (hedda.weapons[0].name.en, hedda.anatomy.name.de) == ("Fist", "Mensch")


@pytest.mark.parametrize(
    ("system", "keys", "key", "value"),
    [
        ("ennya", 'id = "Die Rote"', "id", "die-rote"),
        ("ennya", 'alias = { de = "Fremde", en = "Stranger" }', "alias", "Stranger"),
        ("ennya", "hidden = true", "hidden", True),
        ("ennya", 'hidden = "nein"', "hidden", False),
        ("ennya", 'tactics = "guarded"', "tactics", "guarded"),
        ("ennya", 'level = "Masterly - 1"', "level", "W30-1"),
        ("ennya", 'skills = { dodge = "gut" }', "dodge", "W12"),
        ("ennya", 'skills = { Reiten = "W6" }', "skills", {"Reiten": "W6"}),
        ("ennya", "experience = { dagger = 7 }", "experience", {"Dolch": 7}),
        ("ennya", "wounds = 4", "life", 26),
        ("ennya", "wounds = { head = 2, chest = 3 }", "life", 25),
        ("ennya", "wounds = { head = 2, total = 9 }", "life", 21),
        ("ennya", "left_handed = true", "left_handed", True),
        ("ennya", "unaware = true", "unaware", True),
        ("trauma", 'skills = { sword = "65 %" }', "skills", {"Schwert": 65}),
        ("trauma", 'skills = { "Search/Hide" = 5 }', "skills", {"Suchen/Verstecken": 5}),
        ("trauma", "wounds = 4", "life", 26),
        ("trauma", "overview = 7", "overview", 7),
        ("trauma", "surprised = true", "surprised", True),
        ("trauma", "top_speed = 7", "top_speed", 7),
        ("trauma", "accelerate = 1", "accelerate", 1),
        ("trauma", "brake = 2", "brake", 2),
    ],
)
def test_a_fighters_key(files, system, keys, key, value):
    assert getattr(files.hedda(keys, system), key) == value


@pytest.mark.parametrize(("language", "name"), [("de", "Wache"), ("en", "Guard")])
def test_the_language_picks_the_name_but_not_the_id(files, language, name):
    text = files.duel().replace('"Hedda"', '{ de = "Wache", en = "Guard" }')
    assert values(files.load(text, language).fighters[1], "name id") == (name, "wache")


def test_a_side_in_another_letter_case_is_the_same_side(files):
    start = files.load(files.duel('[[fighters]]\ntemplate = "Wolf"\nside = "FOES"'))
    assert [each.side for each in start.fighters] == ["Foes", "Friends", "Foes"]


def test_own_keys_outrank_the_template(files):
    def thug(keys):
        entry = f'[[fighters]]\ntemplate = "schlaeger"\nside = "Foes"\n{keys}'
        return files.load(files.duel(entry, "trauma")).fighters[2]

    plain = thug("")
    changed = thug("life = 99\nattributes = { ra = 1, KK = 2 }\nskills = { club = 3, Reiten = 4 }")
    assert values(changed, "name life dodge weapons") == ("Thug", 99, plain.dodge, plain.weapons)
    assert changed.attributes == plain.attributes | {"RA": 1, "KK": 2}
    assert changed.skills == plain.skills | {"Keule": 3, "Reiten": 4}
    assert values(thug("skills = { Ausweichen = 5 }"), "dodge skills") == (5, plain.skills)
    assert thug("dodge = 6\nskills = { club = 3 }").dodge == 6


def test_ennya_gear(files):
    hedda = files.hedda("""
        weapons = [{ name = "Sling", ha = 2, ammunition = 8 }, "Sling", "Tail"]
        shield = { name = "Lid", ha = 1 }
        armour = { all = "Coat", head = { name = "Coat", ha = 1 } }
        [[weapons]]
        name = { de = "Schleuder", en = "Sling" }
        ak = 6
        pk = "C"
        ha = 3
        damage = 2
        missile = true
        two_handed = true
        ammunition = 20
        source = "House"
        published = "AK"
        [[weapons]]
        name = "Tail"
        ak = 1
        pk = "A"
        damage = "W2"
        natural = "body"
        [[shields]]
        name = "Lid"
        pk = "B"
        ha = 2
        [[armours]]
        name = "Coat"
        rs = 2
        ha = 4
    """)
    used, fresh, tail = hedda.weapons[:3]
    assert values(used, "ha max_ha ammunition") == (2, 3, 8)
    assert values(fresh, "ha ammunition missile two_handed damage") == (3, 20, True, True, "2")
    assert values(fresh, "source published") == ("house", ("ak",))
    assert values(tail, "ha natural source published") == (None, "body", "own", ())
    assert values(hedda.shield, "pk ha max_ha") == ("B", 1, 2)
    assert (by_key(hedda)["head"].armour.ha, by_key(hedda)["chest"].armour.ha) == (1, 4)


def test_a_definition_replaces_the_catalogues_under_both_names(files):
    hedda = files.hedda("""
        weapons = ["Dagger"]
        skills = { Dolch = "W20" }
        [[weapons]]
        name = "dolch"
        skill = "Messer"
        ak = 77
        pk = "Z"
        damage = "W2"
    """)
    assert values(hedda.weapons[0], "ak pk ha source") == (77, "Z", None, "own")
    assert hedda.skills[hedda.weapons[0].skill.de] == "W20"


def test_an_anatomy(files):
    hedda = files.hedda("""
        anatomy = "Crab"
        wounds = { Schere = 2 }
        [[anatomies]]
        name = "Crab"
        [[anatomies.parts]]
        key = "shell"
        range = "1-19"
        share = 100
        [[anatomies.parts]]
        key = "claw"
        name = "Schere"
        range = 20
        share = 11
        role = "arm"
        hand = "left"
        aim = -3
    """)
    shell, claw = hedda.parts
    assert values(shell, "range life role hand aim") == ((1, 19), 30, "other", None, 0)
    assert values(claw, "max_life life role hand aim") == (4, 2, "arm", "left", 3)
    assert [each.name.en for each in hedda.weapons] == ["Fist"]


def test_w100_tables(files):
    start = files.load(
        files.duel("""
        [critical_table]
        source = "house"
        [[critical_table.rows]]
        range = "01-00"
        text = { de = "Au", en = "Ouch" }
        when = ["melee", "missile", "armoured", "held", "shield"]
        effects = [
          { kind = "extra_damage", dice = "d4" },
          { kind = "wear", item = "armour", amount = 2, who = "self" },
          { kind = "prone", rounds = 3, value = -1 },
          { kind = "modifier", rounds = 1, value = 2, who = "opponent" },
          { kind = "lose_rounds", rounds = 1 },
          { kind = "break", item = "shield" },
          "ignore_armour", "drop_weapon", "wound_self",
        ]
        [[fumble_table]]
        range = [1, 100]
        text = "Oops"
        when = "Ally near"
        effects = "hit_companion"
        """)
    )
    (critical,), (fumble,) = start.critical_table.rows, start.fumble_table.rows
    assert (start.critical_table.source, start.fumble_table.source) == ("house", "own")
    assert (critical.range, critical.text.en, critical.effects[0].dice) == ((1, 100), "Ouch", "1W4")
    assert values(critical.effects[1], "item amount who") == ("armour", 2, "self")
    assert values(critical.effects[2], "rounds value") == (3, -1)
    assert (fumble.when, fumble.effects[0].kind) == (("ally_near",), "hit_companion")


@pytest.mark.parametrize(
    ("keys", "key", "value"),
    [
        *((f"delay = {each}", "delay load", (20, 0)) for each in (20, -20, '"-20%"')),
        ('delay = "(2) -20"\nrange = 9', "delay load range", (20, 2, 9)),
        ("range = 9\nammunition = 3", "ammunition loaded", (3, True)),
        ("reach = 2", "reach range delay", (2, None, 0)),
        ("natural = true", "natural", (True,)),
    ],
)
def test_a_trauma_weapon(files, keys, key, value):
    text = f'weapons = "X"\n[[weapons]]\nname = "X"\ndamage = "W6"\n{keys}'
    assert values(files.hedda(text, "trauma").weapons[0], key) == value


def test_an_unloaded_weapon_a_mount_and_an_assassination(files):
    keys = """
        weapons = { name = "Armbrust", loaded = false, ammunition = 5 }
        mount = "mule"
        [[mounts]]
        name = "Mule"
        top_speed = 10
        accelerate = 2
        brake = 3
        [ambush]
        side = "foes"
        opener = "FOE"
        spotting = false
    """
    start = files.load(files.duel(keys, "trauma"))
    assert values(start.fighters[1].weapons[0], "loaded ammunition") == (False, 5)
    assert values(start.fighters[1].mount, "top_speed accelerate brake") == (10, 2, 3)
    assert values(start.ambush, "side opener target spotting") == ("Foes", "foe", None, False)
