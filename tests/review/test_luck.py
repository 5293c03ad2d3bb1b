"""Luck is centred with fair dice, and loaded dice show."""

import math
import random

import pytest

from kampfrunde.campaign.visibility.fighters import SHARED_SCREEN
from kampfrunde.core.model.questions import Roll
from kampfrunde.review.luck import Example, luck_of
from support.fights import at_table
from support.history import brawl, duel
from support.review import story_of


def until(fight, purpose):
    while not (isinstance(fight.question, Roll) and fight.question.purpose == purpose):
        fight.answer()


@pytest.mark.parametrize("make", [duel, brawl])
def test_with_digital_dice_it_is_centred_and_has_the_variance_that_it_claims(make):
    start, found = make(), []
    for seed in range(150):
        fight = at_table(start, "digital", "tactics", seed)
        fight.play()
        found += luck_of(story_of(fight)).values()
    rolls = sum(each.rolls for each in found)
    assert rolls > 2000
    assert abs(sum(each.score for each in found)) < 3 * math.sqrt(rolls)
    assert sum(each.score**2 for each in found) / rolls == pytest.approx(1, abs=0.3)
    shares = [each.luckier_than for each in found if each.luckier_than is not None]
    assert 0.04 < sum(each > 0.9 for each in shares) / len(shares) < 0.17
    assert 0.04 < sum(each < 0.1 for each in shares) / len(shares) < 0.17


@pytest.mark.parametrize("lucky", [True, False])
@pytest.mark.parametrize(("make", "high_is_good"), [(duel, True), (brawl, False)])
def test_loaded_dice_show(make, high_is_good, lucky):
    """Each of Ada's dice is the better, or the worse, of four."""
    rng, fight = random.Random(1), at_table(make(), seed=1)
    while not fight.over:
        roll = fight.question
        if isinstance(roll, Roll) and roll.fighter == "ada":
            pick = max if (high_is_good or roll.purpose == "damage") == lucky else min
            faces = [pick(rng.randint(1, roll.sides) for _ in range(4)) for _ in range(roll.count)]
            fight.answer(faces)
        else:
            fight.answer()
    for story in (story_of(fight), story_of(fight, SHARED_SCREEN)):
        share = luck_of(story)["ada"].luckier_than
        assert share > 0.97 if lucky else share < 0.03


def test_a_typed_sum_counts_and_the_location_does_not():
    fight = at_table(duel())
    fight.answer("attack", target="bo")
    for purpose, total in (("attack", 11), ("defence", 2), ("location", 5), ("damage", 9)):
        until(fight, purpose)
        fight.answer(total)
    luck = luck_of(story_of(fight))["ada"]
    assert luck.rolls == 2
    assert luck.score == pytest.approx(4.5 / math.sqrt(143 / 12) + 2 / math.sqrt(35 / 6))
    assert luck.example == Example(1, 12, True, rolls=1, mean=11, expected=6.5)
    assert luck.luckier_than is None


def test_grades_given_as_words_and_corrected_dice_are_left_out():
    fight = at_table(brawl())
    until(fight, "initiative")
    for given in ("EE", 10, 50):
        fight.answer(given)
    fight.correct(next(each for each in fight.rolls() if each.key.fighter == "bo"), 20)
    found = luck_of(story_of(fight))
    assert [(each.rolls, each.left_out) for each in found.values()] == [(0, 1), (0, 1)]
