import pytest

from kampfrunde import InputError
from kampfrunde.formats.encounter.reading import build_encounter
from support.fights import encounter


@pytest.mark.parametrize("language", ["de", "en"])
@pytest.mark.parametrize(("opener", "number"), [("Thug 2", 2), ("Schläger 2", 2), ("thug", 1)])
def test_an_opener_answers_to_both_names_whatever_the_language(language, opener, number):
    fighters = [{"template": "Archer", "side": "A"}, {"template": "Thug", "side": "B", "count": 2}]
    data = {"system": "trauma", "fighters": fighters, "ambush": {"side": "B", "opener": opener}}
    assert build_encounter(data, "Test", language).start.ambush.opener == f"schlaeger-{number}"


def test_a_melee_weapon_cannot_be_defined_with_ammunition():
    stick = {"name": "Stick", "ak": 2, "pk": "A", "damage": "1W4", "ammunition": 3}
    fighters = ({"name": name, "side": name, "life": 9} for name in "AB")
    with pytest.raises(InputError, match="is for missile weapons"):
        encounter("ennya", *fighters, weapons=[stick])
