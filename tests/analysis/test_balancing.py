import statistics
from concurrent.futures import ThreadPoolExecutor

import pytest

from kampfrunde.analysis import balancing
from kampfrunde.analysis.simulation import Run
from kampfrunde.analysis.tournament import pit_weapons
from kampfrunde.analysis.variation import varied
from kampfrunde.cli.analysing import changed
from kampfrunde.formats.encounter.reading import load_encounter
from kampfrunde.reports.balancing import series_report
from support.ennya import ennya, hedda, ork, part, troll
from support.fights import WORDS, encounter
from support.trauma import battle_map, blue, red, trauma

QUICK = "--fights", 30, "--seed", 1, "--jobs", 1

both_systems = pytest.mark.parametrize("system", ["ennya", "trauma"])


@pytest.fixture
def after(fight_file):
    def start(system, *changes, language="en", **replacements):
        fight = load_encounter(fight_file(system, **replacements), language)
        return changed(fight, list(changes)).start

    return start


@both_systems
@pytest.mark.parametrize("language", ["de", "en"])
def test_the_subject_of_a_change_in_either_language(after, system, language):
    lives = {"Imp": [0, 1, 1], "wicht": [0, 1, 1], "Helden": [1, 0, 0], "Pack": [0, 1, 1]}
    for subject, expected in (lives | {"all": [1, 1, 1], "alle": [1, 1, 1]}).items():
        start = after(system, f"{subject}.life = 33", language=language)
        assert [sheet.max_life == 33 for sheet in start.fighters] == expected


def test_a_side_is_one_side_however_its_entries_spell_it():
    fight = ennya(hedda(), ork() | {"side": {"de": "Orks", "en": "Orcs"}}, troll())
    for side in ("Orks", "Orcs"):
        assert [each.life for each in varied(fight, f"{side}.life", 7).start.fighters] == [
            100,
            7,
            7,
        ]


def test_a_name_may_hold_a_full_stop():
    fight = ennya(hedda(), ork() | {"name": "Dr. Zahn"})
    start = varied(fight, "Dr. Zahn.skills.Beam", "W20").start
    assert start.fighters[1].skills["Beam"] == "W20"


@pytest.mark.parametrize(("system", "old", "new"), [("ennya", "W12", "W4"), ("trauma", 70, 15)])
def test_another_weapon_keeps_the_skill_unless_it_is_trained(after, system, old, new):
    sheet = after(system, "Hedda.weapon=Crusher").fighters[0]
    assert (sheet.weapons[0].name.de, sheet.skills["Malmer"]) == ("Malmer", old)
    sheet = after(system, f"Hedda.skills.Malmer={new}", "Hedda.weapon=Crusher").fighters[0]
    assert sheet.skills == {"Malmer": new, "Hauer": old}
    assert after(system, f"Hedda.skills.Chopper={new}").fighters[0].skills == {"Hauer": new}


def test_another_weapon_leaves_the_spare_ones_as_they_were(after):
    assert (
        after("ennya", "Hedda.weapon=Crusher").fighters[0].weapons[1:]
        == after("ennya").fighters[0].weapons[1:]
    )


def test_changes_to_weapons_and_switches_add_up(after):
    start = after("ennya", "Pricker.ak=7", "Stecher.damage=2W4", "rules.failed_aim=miss")
    weapon = start.fighters[2].weapons[0]
    assert (weapon.ak, weapon.damage) == (7, "2W4")
    assert (start.rules.failed_aim, start.rules.table_results) == ("miss", "ignore")


def test_a_catalogue_weapon_changes_for_this_fight_only():
    fight = ennya(hedda("Langschwert"), ork())
    assert varied(fight, "Langschwert.ak", 9).start.fighters[0].weapons[0].ak == 9
    assert ennya(hedda("Langschwert"), ork()).start.fighters[0].weapons[0].ak == 4


def test_a_template_keeps_what_is_not_changed():
    template = next(each for each in ennya(hedda(), ork()).sheet_builder.templates if each.armour)
    fight = ennya(hedda(), {"template": template.name.de, "side": "Orcs"})
    old = fight.start.fighters[1]
    for key, value in (("armour.head", "Mail"), ("weapons.1.name", "Sword"), ("count", 2)):
        fight = varied(fight, f"{template.name.en}.{key}", value)
    new = fight.start.fighters[2]
    assert (part(new, "head").armour.name.de, new.weapons[0].name.de) == ("Mail", "Sword")
    assert [each for each in new.parts if each.key != "head"] == [
        each for each in old.parts if each.key != "head"
    ]
    assert (new.skills, new.dodge, new.max_life) == (old.skills, old.dodge, old.max_life)


def test_one_attribute_of_a_template():
    template = next(iter(trauma(red(), blue()).sheet_builder.templates))
    fight = trauma(red(), {"template": template.name.en, "side": "Blue"})
    sheet = varied(fight, f"{template.name.de}.attributes.ra", 77).start.fighters[1]
    assert sheet.attributes == template.attributes | {"RA": 77}


@pytest.mark.parametrize(("count", "opener"), [(1, "Imp"), (2, "Imp 2"), (5, "Imp 2")])
def test_a_count_keeps_the_positions_and_an_opener(after, count, opener):
    start = after("trauma", f"Imp.count={count}")
    positions = [sheet.position for sheet in start.fighters]
    assert positions[:3] == [(1, 1), (2, 0), (2, 1)][: count + 1]
    assert len(set(positions)) == count + 1
    names = start.names()
    assert (names[start.ambush.opener], start.ambush.target) == (opener, "hedda")


def test_the_opener_stays_the_same_when_others_are_added_before(after):
    start = after("trauma", "Hedda.count=3")
    assert (start.ambush.opener, start.ambush.target) == ("wicht-2", "hedda-1")


def test_new_positions(after):
    start = after("trauma", "Imp.positions=[[4, 0], [4, 2]]", "Hedda.positions=[[0, 0]]")
    assert [sheet.position for sheet in start.fighters] == [(0, 0), (4, 0), (4, 2)]


@both_systems
def test_each_value_is_simulated_like_the_changed_file(answer, fight_file, system):
    path = fight_file(system)
    series = answer("balance", "vary", path, "Wicht.count", "1..2", 5, *QUICK)
    assert series["side"] == "Heroes"
    assert [each["value"] for each in series["trials"]] == ["1", "2", "5"]
    assert series["trials"][0]["chance"] > series["trials"][2]["chance"] + 0.3
    alone = answer("simulate", path, "--set", "Imp.count=5", *QUICK)
    del alone["play_range"], alone["not_simulated"]  # They are not figures of the fight as set.
    assert series["trials"][2]["result"] | {"seconds": 0} == alone | {"seconds": 0}


def test_negative_values_and_another_side(answer, fight_file):
    arguments = "Hedda.damage_bonus", "-8..-9", 9, "--side", "Meute"
    series = answer("balance", "vary", fight_file(), *arguments, *QUICK)
    chances = {each["value"]: each["chance"] for each in series["trials"]}
    assert (series["side"], list(chances)) == ("Pack", ["-8", "-9", "9"])
    assert chances["-9"] > chances["9"] + 0.3


@pytest.mark.parametrize(
    ("system", "chance"), [("ennya", "30"), ("ennya", "0,3"), ("trauma", "30 %")]
)
def test_the_number_of_opponents_nearest_to_a_chance(answer, fight_file, system, chance):
    series = answer("balance", "opponents", fight_file(system), "Imp", "--chance", chance, *QUICK)
    chances = {int(each["value"]): each["chance"] for each in series["trials"]}
    assert series["wanted"] == 0.3
    assert any(chances[count] > 0.3 >= chances.get(count + 1, 1) for count in chances)
    assert abs(chances[series["best"]] - 0.3) == min(abs(each - 0.3) for each in chances.values())


def test_the_search_ends_when_the_map_is_full():
    terrain = battle_map(width=3, height=2, obstacles=[[1, 0]])
    hero = red(armour=500, weapons=["Sling"], skills={"Sling": 300})
    fight = trauma(hero, blue(life=1, dodge=0), map=terrain)
    series = balancing.match_opponents(fight, "Bo", 0.5, None, Run(5, 1))
    assert (series.best, series.trials[-1].value) == (4, "4")


@both_systems
def test_a_ready_made_opponent_joins_the_other_side(fight_file, system):
    fight = load_encounter(fight_file(system), "en")
    name = next(iter(fight.sheet_builder.templates)).name
    series = balancing.match_opponents(fight, name.de, 0.9, None, Run(10, 1))
    newcomer = list(series.trials[0].result.fighters.values())[-1]
    assert (newcomer.name, newcomer.side, series.side) == (name.en, "Pack", "Heroes")


@both_systems
def test_the_far_better_weapon_wins_the_tournament(answer, fight_file, system):
    arguments = "balance", "weapons", fight_file(system), "Stecher", "Crusher", "Hauer"
    one, two = (answer(*arguments, "--fights", 12, "--seed", 1, "--jobs", jobs) for jobs in (1, 2))
    assert one == two
    assert list(one["weapons"]) == ["Stecher", "Malmer", "Hauer"]
    assert statistics.mean(each["against"]["Malmer"]["Stecher"] for each in one["rankings"]) > 0.6
    for ranking in one["rankings"]:
        against = ranking["against"]
        assert against["Stecher"]["Hauer"] + against["Hauer"]["Stecher"] == pytest.approx(1)
        scores = {weapon: score["chance"] for weapon, score in ranking["scores"].items()}
        means = {weapon: sum(chances.values()) / 2 for weapon, chances in against.items()}
        assert scores == pytest.approx(means, abs=0.03)
        assert list(scores.values()) == sorted(scores.values(), reverse=True)


def test_long_duels_are_split_up_with_the_same_result(fight_file, monkeypatch):
    arguments = load_encounter(fight_file(), "en"), ["Crusher", "Chopper"], Run(15, 1)
    whole = pit_weapons(*arguments)
    monkeypatch.setattr("kampfrunde.analysis.tournament.SHORT_RUN", 1)
    assert pit_weapons(*arguments) == whole


def test_a_system_stands_for_its_whole_catalogue(answer):
    catalogue = trauma(red(weapons=[]), blue(weapons=[]), weapons=[]).sheet_builder.weapons
    found = answer("balance", "weapons", "trauma", "--fights", 1, "--seed", 1, "--jobs", 1)
    assert set(found["weapons"]) == {each.name.de for each in catalogue if not each.natural}


def test_every_duel_has_dice_of_its_own(fight_file):
    seeds = []

    class Recording(ThreadPoolExecutor):
        def submit(self, play, situation, seed, *fights):
            seeds.append(seed)
            return super().submit(play, situation, seed, *fights)

    with Recording(1) as executor:
        for seed in (1, 2):
            fight = load_encounter(fight_file(), "en")
            pit_weapons(fight, ["Pricker", "Chopper", "Crusher"], Run(1, seed, executor))
    assert len(set(seeds)) == len(seeds) == 24


@pytest.mark.parametrize("number", ["2.500", "2,500", "2_500", "2500"])
def test_thousands_may_be_set_off(answer, fight_file, number):
    found = answer("simulate", fight_file(), "--fights", 1, "--jobs", 1, "--seed", number)
    assert found["seed"] == 2500


def test_armour_shields_and_mounts_change_like_weapons(after):
    assert part(after("ennya", "Quilt.rs=5").fighters[1], "head").armour.rs == 5
    fight = ennya(hedda(), ork())
    shield = next(iter(fight.sheet_builder.shields)).name.de
    fight = changed(fight, [f"Hedda.shield={shield}", f"{shield}.ha=77"])
    assert fight.start.fighters[0].shield.ha == 77
    mount = next(iter(trauma(red(), blue()).sheet_builder.mounts)).name.de
    start = after("trauma", f"Hedda.mount={mount}", f"{mount}.top_speed=9")
    assert start.fighters[0].mount.top_speed == 9


def test_armour_can_be_taken_off(after):
    assert not any(each.armour for each in after("ennya", "Imp.armour=none").fighters[1].parts)
    assert after("trauma", "Imp.armour=3", "Imp.armour=none").fighters[1].armour == 0


@pytest.mark.parametrize(("system", "old", "new"), [("ennya", "W4", "W12"), ("trauma", 20, 70)])
def test_dodging_may_be_named_as_a_skill(after, system, old, new):
    start = after(system, f"Hedda.dodge={old}", f"Hedda.skills.Ausweichen={new}")
    assert start.fighters[0].dodge == new


def test_a_series_says_what_its_figures_do_not_show(printed, fight_file):
    def said(*arguments):
        return " ".join(printed("balance", *arguments, *QUICK).split())

    path = fight_file()
    assert "changes nothing" in said("vary", path, "Crusher.ak", 2, 3)
    rearmed = said("vary", path, "Hedda.weapon", "Crusher", "Langschwert", "Pricker")
    assert "carries over" in rearmed
    assert "changes nothing" not in rearmed
    outnumbered = said("opponents", path, "Wolf", "--chance", 99, "--set", "Hedda.life=1")
    assert "Wolf joins the side Pack" in outnumbered
    assert "far from" in outnumbered


def test_a_series_names_the_house_values_of_every_trial(fight_file):
    fight, weapons = load_encounter(fight_file(), "en"), ["Crusher", "Axt", "Pricker"]
    series = balancing.vary(fight, "Hedda.weapon", weapons, "Heroes", Run(1, 1))
    notes = series_report(WORDS["en"], "Title", series, ()).sections[-1].lines
    assert {WORDS["en"].message(each) for each in series.trials[1].result.house_rules} <= {*notes}


def test_a_tournament_names_the_house_values_of_every_weapon_and_arena():
    fight = encounter("ennya", *({"template": "Goblin", "name": n, "side": n} for n in "AB"))
    gear = pit_weapons(fight, ["Axt", "Speer", "Keule"], Run(1, 1)).house_rules[0]
    named = {name.de for name in gear.values["names"]}
    assert named >= {"Axt", "Speer", "Keule", "Leder", "Kette", "Rundschild", "Platte"}


def test_a_fighter_is_varied_by_an_explicit_id():
    duel = ennya(hedda("Sword", id="Our Hero"), ork())
    for name in ("Our Hero", duel.start.fighters[0].id):
        assert [each.life for each in varied(duel, f"{name}.life", 7).start.fighters] == [7, 100]
