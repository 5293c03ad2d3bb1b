"""T16: what the GM ruled by the book still holds between fights."""

import pytest

from kampfrunde.campaign.library.party import Party
from kampfrunde.core.model.questions import choice

BO = {"name": "Bo", "life": 12, "attributes": {"RA": 50, "SE": 50}}


@pytest.mark.parametrize(("status", "wounds"), [("fighting", 12), ("fighting", 24), ("down", 24)])
def test_life_points_put_no_character_down(campaign, status, wounds):
    library = campaign.library("trauma")
    library.save("characters", BO | {"status": status, "wounds": wounds})
    assert Party(library, "en").members()[0].sheet.status == status
    events, _ = Party(library, "en").care(choice("heal", fighter="Bo", amount=2))
    assert [(each.kind, each.penalty) for each in events] == [("life_changed", 0)]
    sheet = Party(library, "en").members()[0].sheet
    assert (sheet.status, sheet.life) == (status, 14 - wounds)
