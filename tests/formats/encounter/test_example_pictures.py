"""The pictures that come with bundled examples."""

import pytest

from kampfrunde.formats.encounter.reading import example_with_picture, examples, parse_encounter


@pytest.mark.parametrize("name", ["ennya-schlucht", "Trauma-Lagerhalle"])
def test_a_picture_fits_its_map_and_changes_nothing_else(name):
    kept = []
    drawn = parse_encounter(example_with_picture(name), name, "en", keep_picture=kept.append).start
    plain = parse_encounter(examples().find(name), name, "en").start
    (picture,), box = kept, drawn.map.picture
    assert len(picture.data) < 300_000
    assert (box.x, box.y, box.width, box.height) == (0, 0, plain.map.width, plain.map.height)
    assert picture.aspect == pytest.approx(box.width / box.height)
    assert drawn.map.model_copy(update={"picture": None}) == plain.map
    assert drawn.fighters == plain.fighters


def test_an_example_without_a_picture_is_its_text():
    assert example_with_picture("ennya-duell") == examples().find("ennya-duell")
