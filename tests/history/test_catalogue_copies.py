"""A fight copies a catalogue entry when it first uses it."""

import pytest

from kampfrunde.api import Fight, start_journal
from kampfrunde.campaign.campaign import Campaign
from kampfrunde.formats.encounter.reading import build_encounter
from support.history import answer_all

AXE = {"name": "Beil", "ak": 4, "pk": "B", "damage": "1W8"}
GHOUL = {"name": "Ghul", "life": 20, "weapons": ["Beil"]}


def begin(campaign, **keys):
    ada = {"name": "Ada", "side": "A", "player": True, "life": 40, "weapons": ["Dolch"]}
    data = {"system": "ennya", "fighters": [ada, {"template": "Ork", "side": "B"}], **keys}
    journal = start_journal(
        build_encounter(data, "-", "de", campaign.definitions), 1, "typed", "person"
    )
    campaign.add(journal)
    return Fight(journal)


def save(campaign, kind, data, item_id=None):
    return campaign.library("ennya").save(kind, data, item_id)


def test_what_is_made_in_mid_fight_can_be_brought_in(campaign):
    fight = begin(campaign)
    save(campaign, "weapons", AXE)
    save(campaign, "opponents", GHOUL)
    equip = next(each for each in fight.overrides if each.verb == "equip")
    assert "Beil" in [each.value for each in equip.fields[1].candidates]
    fight.override("equip", fighter="Ada", weapon="Beil")
    fight.override("add", who="Ghul")
    assert (
        fight.fighter("Ada").weapons[-1].damage == fight.fighter("Ghul").weapons[0].damage == "1W8"
    )


def test_an_edit_never_changes_what_the_fight_has_used(tmp_path):
    with Campaign(tmp_path / "campaign", durable=False) as campaign:
        fight = begin(campaign)
        axe, ghoul = save(campaign, "weapons", AXE), save(campaign, "opponents", GHOUL)
        answer_all(fight, "attack", "dodge", 2, 6)
        fight.override("add", who="Ghul")
        save(campaign, "weapons", AXE | {"damage": "3W6"}, axe)
        campaign.library("ennya").delete(ghoul)
        save(campaign, "opponents", {"name": "Ork", "life": 99, "weapons": ["Beil"]})
    with Campaign(tmp_path / "campaign", durable=False) as campaign:
        fight = Fight(campaign.open(1))
        fight.correct(fight.rolls()[0], 5)
        fight.override("add", who="Ghul")
        fight.override("add", who="Ork")
        assert [fight.fighter(it).weapons[0].damage for it in ("Ghul 1", "Ghul 2")] == ["1W8"] * 2
        assert fight.fighter("Ork 2").max_life == fight.fighter("Ork 1").max_life != 99


def test_an_arrival_that_is_undone_has_used_nothing(campaign):
    fight = begin(campaign)
    axe = save(campaign, "weapons", AXE)
    fight.override("equip", fighter="Ada", weapon="Beil")
    fight.undo()
    save(campaign, "weapons", AXE | {"damage": "3W6"}, axe)
    fight.override("equip", fighter="Ada", weapon="Beil")
    assert fight.fighter("Ada").weapons[-1].damage == "3W6"


def test_a_files_own_definitions_stay_although_unused(campaign):
    save(campaign, "weapons", AXE | {"damage": "3W6"})
    fight = begin(campaign, weapons=[AXE], opponents=[GHOUL])
    fight.override("add", who="Ghul")
    assert fight.fighter("Ghul").weapons[0].damage == "1W8"


@pytest.mark.parametrize("weapons", [1, 300])
def test_a_fights_size_does_not_depend_on_the_catalogue(campaign, weapons):
    begin(campaign)
    campaign.library("ennya").save_all("weapons", [AXE | {"name": f"B{n}"} for n in range(weapons)])
    begin(campaign)
    (first,), (second,) = campaign.database.rows("SELECT length(lines) FROM commits ORDER BY fight")
    assert second < first + 100
