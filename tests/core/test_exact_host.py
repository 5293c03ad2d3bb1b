from fractions import Fraction

import pytest

from kampfrunde.core.dice.notation import parse_dice
from kampfrunde.core.hosts.exact import ExactHost
from support.trauma import fight


@pytest.mark.parametrize("notation", ["3", "1W2", "3W6-1W4", "100W10"])
@pytest.mark.parametrize("limits", [(), (2,), (1, 5, 6), (500, 560, 1000)])
def test_spans_give_the_chances_of_every_sum_in_a_few_runs(notation, limits):
    scene = fight()
    roller = scene.encounter.system.restore(scene.state).combatants[0]
    host, runs = ExactHost(), []

    def limits_reached():
        runs.append(host.roll_faces(roller, "damage", parse_dice(notation)))
        return sum(runs[-1] >= limit for limit in limits)

    by_spans = host.chances_by_spans(limits_reached)
    assert len(runs) <= 2 + 11 * len(limits)
    assert by_spans == host.chances(limits_reached)
    assert sum(by_spans.values()) == Fraction(1)
