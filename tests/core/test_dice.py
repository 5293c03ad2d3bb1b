from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kampfrunde.core.base.errors import InputError
from kampfrunde.core.dice.notation import parse_dice
from support.fights import WORDS


@pytest.mark.parametrize(
    ("expression", "notation", "minimum", "maximum"),
    [
        ("2W6+1", "2W6+1", 3, 13),
        ("w8", "1W8", 1, 8),
        ("1d8 + 1", "1W8+1", 2, 9),
        (" 2 D 6 ", "2W6", 2, 12),
        ("W%", "1W100", 1, 100),
        ("1W6 \u2212 2", "1W6-2", -1, 4),
        ("1W6\u20132", "1W6-2", -1, 4),
        ("2+1W8-1W4-2", "1W8-1W4", -3, 7),
        ("1d6 + -1", "1W6-1", 0, 5),
        ("1W6+-1", "1W6-1", 0, 5),
        ("1d6 - -2 + +1", "1W6+3", 4, 9),
        ("d8 + -1d4", "1W8-1W4", -3, 7),
        ("-W6", "-1W6", -6, -1),
        ("3", "3", 3, 3),
        ("0", "0", 0, 0),
        ("100W1000", "100W1000", 100, 100_000),
        ("1+" * 99 + "10", "109", 109, 109),
    ],
)
def test_notation_and_bounds(expression, notation, minimum, maximum):
    dice = parse_dice(expression)
    assert (dice.notation(), dice.minimum, dice.maximum) == (notation, minimum, maximum)


@pytest.mark.parametrize(
    ("expression", "words"),
    [
        *((each, "write it like 2W6+1") for each in ("", " ", "W", "2W", "(1W6)", "W٦")),
        ("2W6+", "at '+'"),
        ("2W6 1", "at '1'"),
        ("2W6*2", "at '*2'"),
        ("1W6+1,5", "at ',5'"),
        ("1W6--1", "at '--1'"),
        ("1W6 --1", "at '--1'"),
        ("1W6+-+1", "at '+-+1'"),
        ("+-1", "write it like 2W6+1"),
        ("4d6kh3", "at 'kh3'"),
        ("0W6", "1 to 100 dice"),
        ("60W6-41W6", "1 to 100 dice"),
        ("W1", "2 to 1000 sides"),
        ("W1001", "2 to 1000 sides"),
        ("W6+1000001", "at most 1000000"),
        ("1+" * 100 + "1", "at most 200 characters"),
    ],
)
def test_refusals(expression, words):
    with pytest.raises(InputError) as refused:
        parse_dice(expression)
    assert words in WORDS["en"].error(refused.value)


TERMS = st.tuples(st.sampled_from([1, -1]), st.integers(1, 2), st.integers(2, 4))


@settings(max_examples=50, deadline=None)
@given(st.lists(TERMS, min_size=1, max_size=3), st.integers(-9, 9))
def test_bounds_are_those_of_all_possible_rolls(terms, bonus):
    text = " ".join(f"{sign * count:+d}d{sides}" for sign, count, sides in terms)
    dice = parse_dice(f"{text} {bonus:+d}")
    faces = [
        [sign * face for face in range(1, sides + 1)]
        for sign, count, sides in terms
        for _ in range(count)
    ]
    totals = [sum(roll) + bonus for roll in product(*faces)]
    assert (dice.minimum, dice.maximum) == (min(totals), max(totals))


@settings(deadline=None)
@given(st.text("0123456789wWd%+- ", max_size=8))
def test_any_text_is_refused_or_has_a_stable_notation(text):
    try:
        notation = parse_dice(text).notation()
    except InputError:
        return
    assert parse_dice(notation).notation() == notation


@pytest.mark.parametrize("extra", range(-8, 3))
def test_the_rough_mean_of_one_die_is_exact(extra):
    total = sum(max(0, face + extra) for face in range(1, 7))
    assert parse_dice("W6").rough_mean(extra) == total * 10 // 6
