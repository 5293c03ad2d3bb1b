"""A campaign in which somebody has altered how characters follow their fights."""

import sqlite3
from contextlib import closing

import pytest

from kampfrunde.api import Fight
from kampfrunde.campaign.campaign import Campaign
from kampfrunde.core.base.errors import StorageError
from support.party import Group

UNKNOWN_VALUE = """UPDATE participants SET data = replace(data, '"life"', '"luck"')"""
UNKNOWN_ANCHOR = """UPDATE entries SET tracking = replace(tracking, '"life"', '"luck"')"""
NO_CHARACTER = "UPDATE entries SET kind = 'cheese'"
USES = {
    "making it count": lambda _, library: library.participants.make_count(1),
    "the fight's notices": lambda _, library: library.participants.overruled(2),
    "an edit": lambda _, library: library.save("characters", {"name": "Ada", "life": 9}, 1),
    "a wound": lambda campaign, _: Fight(campaign.open(2)).override(
        "set", fighter="Ada", key="life", value=3
    ),
}


@pytest.mark.parametrize(
    ("altering", "use"),
    [
        *((UNKNOWN_VALUE, each) for each in ("making it count", "an edit", "a wound")),
        (UNKNOWN_ANCHOR, "an edit"),
        (UNKNOWN_ANCHOR, "the fight's notices"),
        (NO_CHARACTER, "making it count"),
    ],
)
def test_it_is_refused_as_damage(tmp_path, altering, use):
    path = tmp_path / "campaign.sqlite3"
    with Campaign(path, durable=False) as campaign:
        group = Group(campaign, "ennya", {"name": "Ada", "life": 30})
        group.fight()
        group.fight()
        group.edit(life=31)
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute(altering)
    with Campaign(path, durable=False) as campaign, pytest.raises(StorageError, match="damaged"):
        USES[use](campaign, campaign.library("ennya"))
