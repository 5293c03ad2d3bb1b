"""A program or a file that was written for a release keeps working."""

import json
from importlib.metadata import version

import pytest

from support.fixtures import FIXTURES
from support.surface import broken, surface

PINNED = {
    path.parent.name: json.loads(path.read_text(encoding="utf-8"))
    for path in FIXTURES.glob("*/surface.json")
}


def test_the_surface_keeps_every_promise_and_makes_none_by_accident():
    offered = surface()
    for release, promised in PINNED.items():
        assert not list(broken(promised, offered)), f"Release {release} promised these."
    assert offered == PINNED.get(version("kampfrunde")), (
        "What is added can never be withdrawn. If it is meant, raise the version (unless that is "
        "not released yet) and run tests/fixtures/write_campaign.py."
    )


@pytest.mark.parametrize(
    ("offered", "expected"),
    [
        ({"roll": ["--json", "--seed", "--new"], "roll needs": []}, []),
        ({"roll": ["--json"], "roll needs": ["DICE"]}, ["roll lost --seed"]),
        ({"roll": ["--json", "--seed"], "roll needs": ["DICE", "WHY"]}, ["roll needs WHY now"]),
    ],
)
def test_offering_less_or_needing_more_is_a_break(offered, expected):
    promised = {"roll": ["--json", "--seed"], "roll needs": ["DICE"]}
    assert list(broken(promised, offered)) == expected
