import pytest

import kampfrunde
from kampfrunde.analysis.odds import every_attack, one_attack, study_of
from kampfrunde.analysis.variation import varied
from kampfrunde.formats.encounter.reading import load_encounter
from kampfrunde.reports.odds import odds_report
from support.fights import WORDS


@pytest.mark.parametrize(("lang", "side"), [("de", "Helden"), ("en", "Heroes")])
def test_python_gives_what_the_command_gives(answer, fight_file, lang, side):
    path = fight_file("trauma")
    result = kampfrunde.simulate(path, 2, seed=1, lang=lang)
    printed = answer("simulate", path, "--fights", 2, "--jobs", 1, "--lang", lang)
    assert isinstance(result, kampfrunde.Simulation)
    assert side in result.sides
    assert list(result.house_rules) == printed["house_rules"] != []
    assert kampfrunde.odds(path, "Hedda", "Wicht 1", lang=lang).hit > 0


@pytest.mark.parametrize("seed", ["x", 1.5, True, [1]])
def test_a_bad_seed_is_refused_before_any_fight(fight_file, seed):
    with pytest.raises(kampfrunde.InputError, match="seed"):
        kampfrunde.simulate(fight_file(), 5, seed=seed, progress=pytest.fail)


@pytest.mark.parametrize("pending", [{"coming_damage": 50}, {"coming_status": "down"}])
def test_pending_effects_are_not_credited_to_an_attack(fight_file, pending):
    start = load_encounter(fight_file("trauma"), "en").start
    hedda, imp, other = start.fighters
    later = start.model_copy(update={"fighters": (hedda, imp.model_copy(update=pending), other)})
    before, after = (one_attack(study_of(each, hedda, imp), None, None) for each in (start, later))
    assert before == after


def test_a_fumble_wears_only_a_weapon_that_can_wear(fight_file):
    fight = load_encounter(fight_file(), "en")
    for start, wears in ((fight.start, 1), (varied(fight, "Hedda.weapon", "Faust").start, 0)):
        odds = one_attack(study_of(start, *start.fighters[:2]), None, None)
        assert odds.wear["attack"] == wears * odds.fumble


def test_the_defences_are_compared_with_the_chosen_aim(fight_file):
    start, words = load_encounter(fight_file(), "en").start, WORDS["en"]
    study, names = study_of(start, *start.fighters[:2]), {"attacker": "A", "defender": "B"}
    chosen = one_attack(study, "none", "head")
    report = odds_report(words, names, study, chosen, every_attack(study), ())
    listing = next(each for each in report.sections if each.title.startswith("Every defence, aim"))
    assert words.percent(float(chosen.knock_out)) == listing.rows[-1][3]
