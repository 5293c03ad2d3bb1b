"""The limits of conditions and tables that are checked when a fight is read."""

import pytest

from kampfrunde import InputError
from kampfrunde.core.base import limits
from support.effects import ennya_with, gives, rolls_on, row
from support.ennya import hedda, ork


def stacked(count):
    cut = {"name": "Cut", "again": "stack"}
    return ennya_with(hedda(conditions=["Cut"] * count), ork(), conditions=[cut])


def test_a_fighter_begins_with_no_more_stacks_than_play_could_give():
    assert len(stacked(limits.STACKED).start.fighters[0].conditions) == limits.STACKED
    with pytest.raises(InputError, match=r"'Hedda', key 'conditions', 'Cut': .* the most is 20"):
        stacked(limits.STACKED + 1)


def chain(count):
    links = [{"name": f"c{at}", "on_tick": gives(f"c{at + 1}")} for at in range(1, count)]
    last = {"name": f"c{count}"}
    return ennya_with(hedda(conditions=["c1"]), ork(), conditions=[*links, last])


def test_the_refusal_of_a_long_chain_names_its_ends_and_the_cause():
    assert "c100" in chain(100).start.conditions
    with pytest.raises(InputError, match=r"'c1', .*…, .*'c100': more than 100") as refusal:
        chain(101)
    assert "'c50'" not in str(refusal.value)


def test_a_condition_is_found_in_tables_that_another_has_gone_through():
    tables = [
        {"name": "Outer", "dice": "1W2", "rows": [row("1-2", "-", rolls_on("Inner"), gives("B"))]},
        {"name": "Inner", "dice": "1W2", "rows": [row("1-2", "-", rolls_on("Outer"))]},
    ]
    conditions = [
        {"name": "A", "on_tick": rolls_on("Outer")},
        {"name": "B", "on_tick": rolls_on("Inner")},
    ]
    with pytest.raises(InputError, match="'B' gives itself"):
        ennya_with(hedda(), ork(), conditions=conditions, tables=tables)
