"""A whole evening: its agreement with a campaign's party, and its command."""

from collections import Counter
from contextlib import suppress

import pytest

from kampfrunde.analysis.evening.forecast import forecast
from kampfrunde.analysis.evening.plan import plan_of
from kampfrunde.analysis.evening.playing import seed_of_fight
from kampfrunde.analysis.evening.supplies import levels_of
from kampfrunde.analysis.results import share
from kampfrunde.analysis.simulation import Run
from kampfrunde.api import start_journal
from kampfrunde.campaign.campaign import Campaign
from kampfrunde.core.base.errors import IllegalAnswer
from kampfrunde.core.model.questions import Choice
from kampfrunde.core.overrides.care import Care
from kampfrunde.formats.encounter.reading import build_encounter
from kampfrunde.reports.evening import course_note, verdict
from kampfrunde.wording.words import Words
from support.party import Group

EVENINGS, SEED = 4, 4
ENNYA = {"life": 40, "level": "W12", "armour": "Leder", "tactics": "aggressive"}
TRAUMA = {"life": 24, "attributes": {"RA": 60, "SE": 55}, "dodge": 35, "tactics": "aggressive"}
ARCHER = {"name": "Bo", "life": 2, "weapons": [{"name": "Bogen", "ammunition": 9}, "Dolch"]}
MAGE = {"name": "Cy", "weapons": ["Dolch"], "abilities": ["Pfeil"], "pools": {"Mana": 9}}
PARTIES = {
    "ennya": [{"name": "Ada", "weapons": ["Langschwert"], "shield": "Rundschild"}, ARCHER, MAGE],
    "trauma": [{"name": "Ada", "weapons": ["Schwert"], "skills": {"Schwert": 75}}, ARCHER, MAGE],
}
RAT = {"name": "Rat", "side": "Them", "life": 9, "weapons": ["Fang"]}
RATS = (4, 3, 2)
FEVER = {"name": "Fever", "lasting": True, "rounds": 40, "modifier": -1, "ended_by": ["bandage"]}
FANG = {"name": "Fang", "damage": "1W8", "on_hit": [{"kind": "condition", "name": "Fever"}]}
BOLT = {"name": "Pfeil", "cost": {"Mana": 2}, "effects": [{"kind": "damage", "dice": "2W6"}]}
OF_THE_GAME = {
    "ennya": {
        "fighter": ENNYA,
        "rat": {"level": "W8", "armour": {}},
        "fang": {"ak": 3, "pk": "B", "ha": 5},
        "bolt": {"rounds": 4},
    },
    "trauma": {
        "fighter": TRAUMA,
        "rat": {"skills": {"Fang": 50}},
        "fang": {"delay": 5},
        "bolt": {},
    },
}
CARE = {"first_aid": True, "bandage": True, "heal": "5", "refill": True, "time": 90}


def group_in(campaign, system):
    library, own = campaign.library(system), OF_THE_GAME[system]
    library.save("conditions", FEVER)
    library.save("weapons", FANG | own["fang"])
    library.save("abilities", BOLT | own["bolt"])
    return Group(campaign, system, *(own["fighter"] | each for each in PARTIES[system]))


def encounter_for(group, characters, rats):
    party = group.party()
    fighters = [party.entry(each) | {"side": "Us"} for each in characters]
    own = OF_THE_GAME[group.system]
    fighters.append(own["fighter"] | RAT | own["rat"] | {"count": rats})
    data = {"system": group.system, "fighters": fighters}
    return build_encounter(data, "Rats", "en", group.campaign.definitions)


def give_on_the_partys_page(group, care):
    def give(verb, **details):
        with suppress(IllegalAnswer):
            group.party().care(Choice(verb=verb, details=details))

    sheets = [each.sheet for each in group.party().members()]
    for verb in care.verbs():
        for sheet in sheets if verb != "time" else ():
            if verb == "repair":
                gear = {each.name.de: each for each in (*sheet.weapons, sheet.shield) if each}
                gear |= {part.key: part.armour for part in sheet.parts}
                for item in (item for item, piece in gear.items() if piece.ha != piece.max_ha):
                    give(verb, fighter=sheet.id, item=item, amount=99)
            else:
                give(verb, fighter=sheet.id, **{"amount": care.heal} if verb == "heal" else {})
    if care.time:
        give("time", minutes=care.time, deadly=True)


def really_played(group, evening, care):
    """The party's sheets after each fight that it wins."""
    for place, rats in enumerate(RATS):
        party = group.party()
        able = [each.id for each in party.members() if each.sheet.status == "fighting"]
        encounter = encounter_for(group, able, rats)
        journal = start_journal(encounter, seed_of_fight(SEED, evening, place), "digital", "person")
        sent = dict(zip(able, (each.id for each in encounter.start.fighters), strict=False))
        group.campaign.add(journal, lambda new, party=party, sent=sent: party.send_into(new, sent))
        journal.play_out()
        if journal.checkpoint.snapshot.winner != "Us":
            return
        yield [each.sheet for each in group.party().members()]
        give_on_the_partys_page(group, care)


@pytest.mark.parametrize("with_care", [False, True])
@pytest.mark.parametrize("system", ["ennya", "trauma"])
def test_the_figures_are_exactly_those_of_a_campaigns_party(campaign, tmp_path, system, with_care):
    care = Care(**CARE, repair=system == "ennya") if with_care else Care()
    group = group_in(campaign, system)
    encounters = [encounter_for(group, group.ids, rats) for rats in RATS]
    result = forecast(plan_of(encounters, [care]), Run(EVENINGS, SEED))
    won = [[] for _ in encounters]
    for evening in range(1, EVENINGS + 1):
        with Campaign(tmp_path / f"{evening}.sqlite3", durable=False) as fresh:
            for place, sheets in enumerate(really_played(group_in(fresh, system), evening, care)):
                won[place].append(sheets)
    assert [each.standing.count for each in result.fights] == [len(each) for each in won]
    assert won[-1]
    assert any(sheet.conditions for party in won[0] for sheet in party)
    changing = Counter()
    for number, character in enumerate(result.characters):
        for place, parties in enumerate(won):
            sheets = [each[number] for each in parties]
            levels = [levels_of(group.library.system, each).values() for each in sheets]
            means = [sum(it.left for it in row) / len(sheets) for row in zip(*levels, strict=True)]
            assert [each.after[place] for each in character.supplies] == means
            assert means[0] == sum(max(0, each.life) for each in sheets) / len(sheets)
            down = sum(each.status != "fighting" for each in sheets)
            assert character.down[place] == down / len(sheets)
        changing.update(each.kind for each in character.supplies if each.changes())
    worn = {"wear", "armour"} if system == "ennya" else set()
    assert set(changing) == {"life", "ammunition", "pool"} | worn
    assert any(any(each.down[:-1]) for each in result.characters)


@pytest.fixture
def two(fight_file):
    """Hedda's fight, and a second file with some of its text replaced."""

    def write(system="ennya", **replacements):
        second = fight_file(system, **replacements)
        second = second.rename(second.with_name("second.toml"))
        return fight_file(system), second

    return write


def figures(answer, *arguments):
    found = answer("evening", "--evenings", 20, "--seed", 1, "--jobs", 1, *arguments)
    return found | {"seconds": None}


def test_a_seed_gives_the_same_on_any_number_of_cores(answer, two):
    files = (*two("trauma"), "--care", "heal=1W6")
    found = figures(answer, *files)
    assert found == figures(answer, *files, "--jobs", 2) != figures(answer, *files, "--seed", 2)
    falls = sum(each["falls"]["count"] for each in found["fights"])
    assert falls + found["fights"][-1]["standing"]["count"] == 20


def test_a_stopped_run_is_the_start_of_a_whole_one(campaign):
    group = group_in(campaign, "trauma")
    plan, done = plan_of([encounter_for(group, group.ids, 2)] * 2), []
    stopped = forecast(plan, Run(1000, 1, None, lambda n, _: done.append(n), lambda: len(done) > 1))
    whole = forecast(plan, Run(done[-1], 1))
    assert (stopped.stopped, whole.stopped, stopped.evenings) == (True, False, done[-1])
    assert (stopped.fights, stopped.characters) == (whole.fights, whole.characters)


@pytest.mark.parametrize("system", ["ennya", "trauma"])
def test_the_party_takes_the_place_of_other_players_and_of_its_namesakes(answer, two, system):
    same = figures(answer, *two(system))
    assert figures(answer, *two(system, Hedda="Gunda")) == same
    assert figures(answer, *two(system, **{"player = true": "player = true\nwounds = 5"})) == same


def test_numbered_copies_are_characters_of_their_own(answer, two):
    found = figures(answer, *two(Hedda="Gunda"), "--set", "Hedda.count=2")
    assert [each["name"] for each in found["characters"]] == ["Hedda 1", "Hedda 2"]
    assert found["fights"][1]["tactics"] == {"aggressive": ["Hedda 1", "Hedda 2", "Imp 1", "Imp 2"]}


def test_a_setting_changes_each_fight_that_knows_its_name(answer, two):
    found = figures(answer, *two(Imp="Rat"), "--set", "Rat.count=1")
    foes = [each["tactics"]["aggressive"][1:] for each in found["fights"]]
    assert foes == [["Imp 1", "Imp 2"], ["Rat"]]


def test_each_gap_has_its_own_care_in_either_language(printed, two, tmp_path):
    first, second = two()
    page, csv = tmp_path / "evening.html", tmp_path / "evening.csv"
    care = "--care", "none", "--care", "erste-hilfe, heal=2W6,zeit=30"
    flags = "--evenings", 5, "--jobs", 1, "--report", page, "--csv", csv, "--lang", "en"
    out = printed("evening", first, second, first, *care, *flags)
    assert "Not simulated: distances; clever play" in out
    assert "Care after fight 1: none." in out
    assert "Care after fight 2: first aid, each is healed by 2W6, 30 min pass." in out
    assert "3. At the jetty" in page.read_text(encoding="utf-8")
    assert "Hedda;Life;24;" in csv.read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("changes", "arguments", "told"),
    [
        ({}, ["trauma-taverne"], "is a fight in TRAUMA, but the evening begins in Ennya"),
        ({"player = true": ""}, [], "fight 'At the jetty': nobody has player = true"),
        ({"count = 2": "player = true"}, [], "on several sides (Heroes, Pack)"),
        ({}, ["--care", "none", "--care", "none"], "care is given 2 times"),
        ({}, ["--care", "heal"], "'heal' needs an amount"),
        ({}, ["--care", "heal=lots"], "lots"),
        ({}, ["--care", "bandge"], "did you mean 'bandage'?"),
        ({}, ["--set", "Nobody.life=3"], "unknown fighter, side or definition 'Nobody'"),
        ({}, ["ennya-orks"], "in the first fight's party, but not Jorin"),
        ({}, ["ennya-duell"] * 11, "1 to 12 fights, not 13"),
    ],
)
def test_refusals(command, two, changes, arguments, told):
    status, out, err = command("evening", *two(**changes), *arguments, "--lang", "en")
    assert (status, out) == (2, "")
    assert told in err


def test_trauma_has_no_repairs(command, two):
    status, _, err = command("evening", *two("trauma"), "--care", "repair", "--lang", "en")
    assert (status, err.strip()) == (2, 'TRAUMA has no care "repair"')


@pytest.mark.parametrize(("falls", "is_close"), [((30, 25), True), ((30, 10), False)])
def test_the_verdict_says_when_two_fights_are_too_close_to_tell(campaign, falls, is_close):
    group = group_in(campaign, "trauma")
    result = forecast(plan_of([encounter_for(group, group.ids, 2)] * 2), Run(1, 1))
    pairs = zip(result.fights, falls, strict=True)
    fights = [each.model_copy(update={"falls": share(count, 100)}) for each, count in pairs]
    told = verdict(Words("en"), result.model_copy(update={"fights": fights, "likeliest_fall": 1}))
    assert 'falls in fight 1, "Rats" (30 %)' in told
    assert ("from fight 2" in told) == is_close


def test_a_forecast_from_few_evenings_says_how_little_it_rests_on(campaign):
    group = group_in(campaign, "trauma")
    result = forecast(plan_of([encounter_for(group, group.ids, 2)] * 2), Run(1, 1))
    fights = [
        each.model_copy(update={"falls": share(fell, 16), "standing": share(stood, 16)})
        for each, fell, stood in zip(result.fights, (0, 1), (16, 15), strict=True)
    ]
    result = result.model_copy(update={"fights": fights, "likeliest_fall": 2})
    assert "too close to tell from fight 1" in verdict(Words("en"), result)
    assert "(fight 1: 16 · fight 2: 15)" in course_note(Words("en"), result)
