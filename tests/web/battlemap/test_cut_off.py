"""However a fight with walls begins, its page warns if the sides cannot meet."""

import pytest

from kampfrunde.formats.encounter.reading import examples, load_encounter

ENCOUNTER = """
system = "trauma"
map = {{ grid = "square", width = {size}, height = {size}, {barrier} }}
fighters = [
    {{ template = "Archer", name = "Nora", side = "West", position = [0, 0] }},
    {{ template = "Archer", name = "Sven", side = "Ost", position = [9, 1] }},
]
"""
BARRIERS = {
    "walls = [[[5, 0], [5, 200]]]": True,
    "windows = [[[5, 0], [5, 200]]]": True,
    "doors = [{ bounds = [[5, 0], [5, 200]] }]": True,
    "chasm = [[0, 1], [1, 1], [1, 0]]": True,
    "obstacles = [[0, 1], [1, 1], [1, 0]]": True,
    "walls = [[[5, 0], [5, 11]]]": False,
}


@pytest.mark.parametrize("size", [12, 200])
@pytest.mark.parametrize(("barrier", "warned"), BARRIERS.items())
def test_a_file_from_the_start_page(client, size, barrier, warned):
    text = ENCOUNTER.format(size=size, barrier=barrier)
    fight = client.post("/fights/file?name=a.toml", content=text).json()
    page = client.get(f"/fights/{fight}")
    assert page.status_code == 200
    assert ("cut_off" in page.text) == warned


@pytest.mark.parametrize("name", examples().spellings())
def test_the_sides_of_each_example_can_meet(name):
    assert load_encounter(name, "en").start.sides_cut_off() == []
