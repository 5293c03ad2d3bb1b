"""Whom the GM's screen marks while the dice of an attack or an ability are asked for."""

import pytest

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
