"""S3: the way to someone who is surrounded."""

import pytest

from kampfrunde.core.live import free_ways
from kampfrunde.core.live.free_ways import Figures, Goal
from support.fights import encounter

RING = [[x, y] for x in (29, 30, 31) for y in (29, 30, 31) if (x, y) != (30, 30)]


@pytest.mark.parametrize(
    ("allies", "terrain", "is_free"),
    [(8, {}, False), (7, {}, True), (7, {"chasm": RING[7:]}, False)],
)
def test_s3_the_last_place_is_found_and_its_lack_without_searching_the_map(
    monkeypatch, allies, terrain, is_free
):
    fight = encounter(
        "ennya",
        {"template": "Wolf", "side": "Pack", "position": [10, 10]},
        {"template": "Ork", "side": "Orcs", "position": [30, 30]},
        {"template": "Goblin", "side": "Pack", "count": allies, "positions": RING[:allies]},
        map={"grid": "square", "width": 60, "height": 60, **terrain},
        rules={"distance": "map"},
    )
    live = fight.system.restore(fight.start)
    wolf, ork = live.combatants[:2]
    looked_at, least_cost = set(), free_ways.least_cost

    def noting(grid, cell, goal):
        looked_at.add(cell)
        return least_cost(grid, cell, goal)

    monkeypatch.setattr(free_ways, "least_cost", noting)  # Only the source notices.
    way = Figures(live.ground, live.combatants).way_for(wolf, [Goal(ork.cell, 1)], 2)
    assert way.free is is_free
    assert len(looked_at) < 1_000
