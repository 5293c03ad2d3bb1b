"""A faulty file gets one message: where, what was wrong, and what would be right."""

import pytest

WEAPON = '[[weapons]]\nname = "X"\ndamage = "W6"\n'
SWORD = WEAPON + 'ak = 1\npk = "A"\n'
ROW = '[[fumble_table]]\ntext = "Oops"\n'
MAP = '[map]\ngrid = "hex"\nwidth = 500\nheight = 4\n'
WHOLE_ROW = ROW + "range = [1, 100]\n"


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ('armor = "Kette"', ": unknown key 'armor'; did you mean 'armour'?"),
        ("Life = 3", ": 'Life' is given twice"),
        ('template = "Orkk"', "key 'template': unknown template 'Orkk'; did you mean 'Ork'?"),
        ('tactics = "agressive"', "key 'tactics': unknown value 'agressive'; did you mean"),
        ('level = "W7"', "key 'level': 'W7' is not a level; give one of W4"),
        ('skills = { Langschwret = "W8" }', "key 'skills': unknown skill 'Langschwret'; did"),
        ('skills = { Dolch = "W8", dagger = "W6" }', "'Dolch' is given twice"),
        ('skills = { Reiten = "W8", reiten = "W6" }', "'reiten' is given twice"),
        ('dodge = "W8"\nskills = { dodge = "W6" }', "either 'dodge' or"),
        ('skills = ["Dolch"]', "key 'skills': expected a table"),
        ('armour = { haed = "Kette" }', "did you mean 'head'?"),
        ('weapons = { name = "Dolch", ha = 9999 }', "9999 is more than the full amount"),
        ('weapons = { name = "Dolch", ammunition = 1 }', "is for missile weapons"),
        ('wounds = "50%"', "key 'wounds': expected a whole number, found '50%'"),
        ('wounds = "1.000"', "expected a whole number"),
        ("damage_bonus = 1.5", "expected a whole number, found '1.5'"),
        ("damage_bonus = true", "expected a whole number, found 'true'"),
        ("damage_bonus = 1000001", "the most is 1000000"),
        ("hidden = -1", "key 'hidden': expected true or false"),
        ("count = 0", "key 'count': 0 is too small; the least is 1"),
        ("count = 501", "the most is 500"),
        ('alias = " "', "must not be empty"),
        ("alias = 2020-01-01", "expected text in quotes"),
        ('alias = "\\u001b[2J"', "control character"),
        ('alias = { fr = "Elle" }', "unknown language 'fr'"),
        ('alias = { de = "a", DE = "b" }', "'DE' is given twice"),
        ('id = "foe"', "already a fighter with the id 'foe'"),
        ("position = [1, 1]", "a position needs a [map]"),
        (f'alias = "{"x" * 101}"', "at most 100 characters"),
        ("weapons = [" + '"Dolch",' * 101 + "]", "the most is 100"),
        ("modifiers = [" + "{ value = 1 }," * 201 + "]", "'modifiers': too many entries"),
        ("[fighters.skills]\n" + "".join(f's{n} = "W8"\n' for n in range(201)), "the most is 200"),
    ],
    ids=lambda text: text[:30],
)
def test_a_fault_of_a_fighter(files, keys, words):
    message = files.refusal(files.duel(keys))
    assert message.startswith(", fighter 'Hedda'")
    assert words in message


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ('system = "ennya"', "", "'system' is missing; an encounter file needs one of: ennya"),
        ('"ennya"', '"enya"', "did you mean 'ennya'?"),
        ('"ennya"', '"dsa"\nformat = 2\nnew = 1', "has format 2, and this version reads format 1"),
        ('"ennya"', '"ennya"\nambush = 1', "unknown key 'ambush'"),
        ("[[fighters]]", "[[fighter]]", "did you mean 'fighters'?"),
        ("life = 30", "", "fighter 'Hedda': the key 'life' is missing"),
        ('name = "Hedda"', "", "the key 'name' is missing"),
        ('name = "Foe"', "life = 0", "fighter 'Ork', key 'life': 0 is too small"),
        ('"Friends"', '"foes"', "at least two sides"),
        ('"Hedda"', '"FOE"', "already a fighter called 'FOE'; use 'count'"),
        ("life = 30", "life = 30\ncount = 500", "501 fighters are too many; the limit is 500"),
    ],
)
def test_a_fault_of_the_whole(files, old, new, words):
    assert words in files.refusal(files.duel().replace(old, new))


@pytest.mark.parametrize(
    ("system", "keys", "words"),
    [
        ("ennya", '[rules]\nfailed_aim = "mis"', "key 'failed_aim': unknown value 'mis'; did"),
        ("ennya", WEAPON, "key 'weapons', 'X': the key 'ak' is missing"),
        ("ennya", SWORD * 2, "'X' is given twice"),
        ("ennya", SWORD.replace("[[weapons]]", "[weapons]"), "[[name]] before each entry"),
        ("ennya", SWORD + 'published = ["damge"]', "did you mean 'damage'?"),
        ("ennya", SWORD.replace("W6", "2W"), "'X', key 'damage': '2W' is not a dice expression"),
        ("ennya", SWORD.replace('"W6"', "1.5"), "'1.5' is not a dice expression"),
        ("ennya", SWORD.replace("W6", "1+" * 2000), "at most 200 characters"),
        ("ennya", '[[opponents]]\nname = "T"\ncount = 3', "'T': 'count' holds for one fight"),
        ("trauma", MAP + "picture = {}", "unknown key 'picture'"),
        ("trauma", MAP + f"walls = {[[[0, 0], [500, 0]]] * 201}", "100000 m"),
        ("ennya", ROW + "range = [1, 99]", "key 'fumble_table': no row covers 100"),
        ("ennya", WHOLE_ROW + 'when = "mele"', "did you mean 'melee'?"),
        ("ennya", WHOLE_ROW + 'effects = "prone"', "the key 'rounds' is missing"),
        ("ennya", WHOLE_ROW + 'effects = "ignore_armour"', "belongs in the critical table"),
        ("trauma", WEAPON + "reach = 1\nrange = 9", "either 'reach' or 'range'"),
        ("trauma", WEAPON + "load = 1", "'load' is for missile weapons"),
        ("trauma", WEAPON + 'range = 9\nload = 1\ndelay = "(2) 5"', "the delay gives (2)"),
        ("trauma", 'mount = "Reitferd"', "did you mean 'Reitpferd'?"),
        ("trauma", "top_speed = 3\nspeed = 4", "key 'speed': 4 is too large; the most is 3"),
        ("trauma", '[ambush]\nside = "Fos"', "did you mean 'Foes'?"),
        ("trauma", '[ambush]\nside = "Foes"\nopener = "Hedda"', "on the ambushing side"),
        ("trauma", '[ambush]\nside = "Foes"\ntarget = "Hedda"', "'opener' is missing"),
    ],
    ids=lambda text: text[-30:],
)
def test_a_fault_of_a_definition_or_a_systems_own_key(files, system, keys, words):
    assert words in files.refusal(files.duel(keys, system))


def test_too_many_entries_are_refused_before_they_are_read(files):
    assert "the limit is 500" in files.refusal(files.duel("[[fighters]]\nnmae = 1\n" * 499))


def test_the_most_fighters(files):
    assert len(files.load(files.duel("count = 499")).fighters) == 500
