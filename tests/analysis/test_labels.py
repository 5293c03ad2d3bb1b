from fractions import Fraction

import pytest

from kampfrunde import odds
from kampfrunde.analysis.odds import OptionOdds
from support.fights import at_table
from support.history import answer_all, brawl, duel


def labels(fight):
    return OptionOdds(fight.state, fight.question)


@pytest.mark.parametrize("aim", [None, "head", "left_leg"])
def test_a_button_has_the_odds_of_its_attack(aim):
    fight = at_table(duel())
    fight.override("set", fighter="Bo", key="parts.head.life", value=6)
    whole = odds(fight, "Ada", "Bo", aim=aim)
    assert labels(fight).attack("bo", aim) == (whole.hit, whole.knock_out)
    assert whole.knock_out > 0


def test_a_defence_counts_the_attack_roll_once_it_is_seen():
    fight = at_table(duel(defence_declared="after_roll"))
    answer_all(fight, "attack", 6)
    assert labels(fight).defence("dodge") == Fraction(3, 8)


def test_a_trauma_defence_must_reach_the_grade_of_the_hit():
    fight = at_table(brawl())
    answer_all(fight, None, None, None, "E", "FF", "FF", "Ee")
    assert labels(fight).defence("parry") == Fraction(25, 100)


def test_an_aim_has_the_chance_of_that_very_part():
    fight = at_table(duel(failed_aim="miss"))
    assert labels(fight).on_aim("bo", "head") == labels(fight).attack("bo", "head")[0]
    fight = at_table(duel())
    assert labels(fight).on_aim("bo", "head") < labels(fight).attack("bo", "head")[0]
