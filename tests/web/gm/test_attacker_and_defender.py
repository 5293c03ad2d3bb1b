"""Whom the GM's screen marks while the dice of an attack or an ability are asked for."""

import pytest

from kampfrunde.core.model.questions import Decision
from kampfrunde.web.gm.roles import roles

DEFENDERS_ROLLS = {"parry", "dodge", "resist"}
ATTACKERS_ROLLS = {"hit", "zone", "wound"}


@pytest.mark.parametrize(
    ("example", "expected"),
    [("trauma-krake", {"parry", "resist", "hit", "zone", "wound"}), ("ennya-hexer", {"resist"})],
)
def test_both_keep_their_marks_whoever_rolls(client, campaign, example, expected):
    wanted = {"example": example, "seed": 5, "dice": "typed", "opponents": "person"}
    journal = campaign.open(client.post("/api/v1/fights", json=wanted).json()["id"])
    met = set()
    while not met >= expected:
        question = journal.questions[0]
        if question.purpose in DEFENDERS_ROLLS | ATTACKERS_ROLLS:
            marked = roles(question, journal.checkpoint.step)
            own = "defender" if question.purpose in DEFENDERS_ROLLS else "attacker"
            assert marked[question.fighter] == own
            assert sorted(marked.values()) == ["attacker", "defender"]
            met.add(question.purpose)
        journal.answer(question.id, None)


@pytest.mark.parametrize("example", ["ennya-hexer", "trauma-krake"])
def test_an_abilitys_targets_are_marked_while_its_user_rolls(client, campaign, example):
    wanted = {"example": example, "seed": 5, "dice": "typed", "opponents": "person"}
    journal = campaign.open(client.post("/api/v1/fights", json=wanted).json()["id"])
    named, checked = {}, 0
    while journal.questions:
        question, step = journal.questions[0], journal.checkpoint.step
        if isinstance(question, Decision):
            if "targets" in question.suggestion.details:
                named[question.fighter] = set(question.suggestion.details["targets"])
        elif any(
            it.kind == "ability_used" and it.fighter == question.fighter for it in step.events
        ):
            expected = dict.fromkeys(named[question.fighter], "defender")
            assert roles(question, step) == expected | {question.fighter: "attacker"}
            checked += bool(expected.keys() - {question.fighter})
        journal.answer(question.id, None)
    assert checked
