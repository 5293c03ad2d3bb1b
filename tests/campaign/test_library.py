"""A group's own definitions, over the house ones."""

import pytest

from kampfrunde import InputError
from kampfrunde.api import Fight, start_journal
from kampfrunde.campaign.campaign import Campaign
from kampfrunde.campaign.drafts import Draft, Drafts
from kampfrunde.campaign.library.party import Party
from kampfrunde.core.base.errors import StaleQuestion
from kampfrunde.core.schema.validation import as_written, read
from kampfrunde.formats.encounter.reading import build_encounter
from kampfrunde.systems import SYSTEMS

BLADE = {"name": "Klinge", "ak": 3, "pk": "B", "damage": "1W8", "ha": 9}
DAGGER = BLADE | {"name": "dagger"}
ADA = {"name": "Ada", "life": 30, "weapons": ["Klinge"]}


@pytest.fixture
def library(campaign):
    return campaign.library("ennya")


def names(library, kind):
    return [item.record.name.de for item in library.items(kind) if item.id]


def duel(campaign, **keys):
    fighters = [{"template": "Goblin", "name": side, "side": side, "player": True} for side in "AB"]
    data = {"system": "ennya", "fighters": fighters, **keys}
    return build_encounter(data, "Duel", "de", campaign.definitions)


@pytest.mark.parametrize("system", [each.name for each in SYSTEMS])
def test_every_house_entry_can_be_written_and_saved_as_it_is(campaign, system):
    library = campaign.library(system)
    for key, kind in library.kinds.items():
        for record in kind.house:
            assert read(kind.model, as_written(record)) == record
        library.save_all(key, [as_written(each) for each in kind.house])
        assert [item.record for item in library.items(key)] == list(kind.house)


def test_an_entry_replaces_the_house_one_of_its_name_until_it_is_deleted(campaign, library):
    count, house = len(library.items("weapons")), duel(campaign).start.fighters[0].weapons[0]
    item = library.item(library.save("weapons", DAGGER))
    assert (item.house.name, item.record.name) == (house.name, house.name)
    assert len(library.items("weapons")) == count
    own = duel(campaign).start.fighters[0].weapons[0]
    assert (own.damage, own.source, house.source) == ("1W8", "own", "house")
    library.delete(item.id)
    assert duel(campaign).start.fighters[0].weapons[0] == house
    library.restore(library.deleted()[0].id)
    assert duel(campaign).start.fighters[0].weapons[0] == own


def test_a_file_outranks_the_group_and_the_group_the_house(campaign, library):
    library.save("weapons", DAGGER)
    library.save("rules", {"failed_aim": "miss", "first_ready": "at_once"})
    library.save("opponents", {"name": "Goblin", "life": 3, "weapons": ["Dolch"]})
    own = {"weapons": [BLADE | {"name": "Dolch", "ak": 7}], "rules": {"first_ready": "after_ak"}}
    start = duel(campaign, **own).start
    assert (start.fighters[0].weapons[0].ak, start.fighters[0].life) == (7, 3)
    assert (start.rules.failed_aim, start.rules.first_ready) == ("miss", "after_ak")


def test_editing_an_entry_changes_no_fight_that_is_running_or_finished(tmp_path):
    with Campaign(tmp_path / "campaign.sqlite3") as campaign:
        dagger = campaign.library("ennya").save("weapons", DAGGER)
        running, finished = (start_journal(duel(campaign), 1, "digital", "tactics") for _ in "ab")
        ids = [campaign.add(each) for each in (running, finished)]
        Fight(finished).play()
        before = running.checkpoint.snapshot, finished.checkpoint.snapshot, finished.events()
        campaign.library("ennya").save("weapons", DAGGER | {"damage": "9W20", "ak": 1}, dagger)
        campaign.library("ennya").save("fumble_table", [{"range": "1-100", "text": "Oops"}])
    with Campaign(tmp_path / "campaign.sqlite3") as campaign:
        running, finished = map(campaign.open, ids)
        assert (
            running.checkpoint.snapshot,
            finished.checkpoint.snapshot,
            finished.events(),
        ) == before
        Fight(running).override("equip", fighter="A", weapon="Dolch")
        assert running.checkpoint.snapshot.fighters[0].weapons[-1].damage == "1W8"


def test_what_a_character_needs_cannot_be_taken_away(library):
    with pytest.raises(InputError, match=r"Ada.*Klinge"):
        library.save("characters", ADA)
    blade = library.save("weapons", BLADE)
    library.save("characters", ADA)
    with pytest.raises(InputError, match="Ada has 'Klinge'"):
        library.delete(blade)
    with pytest.raises(InputError, match="already has an entry"):
        library.save("weapons", BLADE | {"name": "KLINGE"})
    assert names(library, "weapons") == ["Klinge"]


def test_many_are_saved_all_or_nothing_and_undone_together(library):
    library.save("weapons", BLADE)
    good = [BLADE | {"ak": 5}, BLADE | {"name": "Beil"}]
    for bad in (BLADE | {"name": "Stock", "ak": 0}, BLADE):
        with pytest.raises(InputError, match="entry 3"):
            library.save_all("weapons", [*good, bad])
    library.save_all("weapons", good, dry_run=True)
    assert names(library, "weapons") == ["Klinge"]
    library.save_all("weapons", good)
    assert names(library, "weapons") == ["Klinge", "Beil"]
    change = library.last_change()
    library.undo(change.id)
    assert [item.record.ak for item in library.items("weapons") if item.id] == [3]
    assert [item.record.name.de for item in library.deleted()] == ["Beil"]
    with pytest.raises(StaleQuestion):
        library.undo(change.id)


def test_what_is_undone_is_redone_in_order_until_the_next_change(campaign, library):
    blade = library.save("weapons", BLADE)
    library.save("weapons", BLADE | {"ak": 5}, blade)
    second = library.last_change().id
    library.undo(second)
    library.undo(first := library.last_change().id)
    campaign.library("trauma").save(
        "characters", {"name": "Bo", "life": 12, "attributes": {"RA": 50, "SE": 50}}
    )
    with pytest.raises(StaleQuestion):
        library.redo(second)
    library.redo(first)
    assert [item.record.ak for item in library.items("weapons") if item.id] == [3]
    library.redo(second)
    assert (library.item(blade).record.ak, library.last_undone()) == (5, None)
    library.undo(second)
    library.save("weapons", BLADE | {"name": "Beil"})
    assert library.last_undone() is None


def test_a_fumble_table_with_an_effect_that_needs_a_hit_is_refused(library):
    row = {"range": "1-100", "text": "Ouch", "effects": ["ignore_armour"]}
    with pytest.raises(InputError, match="critical table"):
        library.save("fumble_table", [row])


def test_a_new_name_reaches_those_who_carry_the_weapon_and_one_undo_takes_all_back(library):
    blade = library.save("weapons", BLADE)
    worn = {"weapons": [{"name": "klinge", "ha": 2}], "skills": {"Klinge": "W12"}}
    library.save("armours", {"name": "Klinge", "rs": 1})
    worn |= {"experience": {"Klinge": 3}, "armour": {"all": {"name": "Klinge"}}}
    ada = library.save("characters", ADA | worn)
    library.save("weapons", BLADE | {"name": "Schneide"}, blade)
    written = as_written(library.item(ada).record)
    assert written["weapons"] == [{"name": "Schneide", "ha": 2}]
    assert (written["skills"], written["experience"]) == ({"Schneide": "W12"}, {"Schneide": 3})
    assert written["armour"] == worn["armour"]
    library.undo(library.last_change().id)
    assert as_written(library.item(ada).record) == ADA | worn


def test_the_rows_are_read_from_the_file_only_once(campaign, library):
    assert names(library, "weapons") == []
    campaign.database.connection.set_trace_callback((statements := []).append)
    campaign.library("ennya").save("weapons", BLADE)
    library.save("characters", ADA)
    assert names(library, "characters") == ["Ada"]
    assert not [each for each in statements if "FROM entries" in each]


def test_a_batch_is_checked_without_the_campaign_and_again_if_that_has_changed(campaign, library):
    batch = library.batch("weapons", [BLADE | {"ak": 5}])
    campaign.database.connection.set_trace_callback((statements := []).append)
    batch.check()
    assert statements == []
    blade = library.save("weapons", BLADE)
    library.save_batch(batch)
    assert [(it.id, it.record.ak) for it in library.items("weapons") if it.id] == [(blade, 5)]


def test_a_skill_is_known_through_a_weapon_that_nobody_carries(library):
    library.save("weapons", BLADE | {"skill": {"de": "Langschwerter", "en": "Blades"}})
    library.save("characters", {"name": "Ada", "life": 30, "skills": {"Blades": "W12"}})
    assert Party(library, "en").members()[0].sheet.skills == {"Langschwerter": "W12"}


def test_drafts_follow_a_renamed_opponent_and_its_undo(campaign, library):
    drafts, troops = Drafts(campaign, "ennya"), [{"name": "grunt", "count": 2}, {"name": "Ork"}]
    grunt = library.save("opponents", {"name": "Grunt", "life": 9})
    draft = read(Draft, {"title": "A", "opponents": troops, "ambush": "enemies", "opener": "Grunt"})
    drafts.save(draft)
    drafts.keep(draft)

    def named():
        everywhere = [drafts.current(), *(each.draft for each in drafts.saved())]
        return {(each.opener, *(troop.name for troop in each.opponents)) for each in everywhere}

    library.save("opponents", {"name": "Brute", "life": 9}, grunt)
    assert named() == {("Brute", "Brute", "Ork")}
    drafts.save(drafts.current().model_copy(update={"title": "Saved since"}))
    library.undo(library.last_change().id)
    assert named() == {("Grunt", "Grunt", "Ork")}
    library.redo(library.last_undone().id)
    assert (named(), len(drafts.saved())) == ({("Brute", "Brute", "Ork")}, 2)


def test_the_definitions_are_one_object_until_they_change(campaign, library):
    blade = library.save("weapons", BLADE)
    first = campaign.definitions("ennya")
    library.save("characters", ADA)
    journal = start_journal(duel(campaign), 1, "digital", "person")
    campaign.add(journal)
    Fight(journal).play()
    assert campaign.definitions("ennya") is first
    library.save("weapons", BLADE | {"ak": 5}, blade)
    assert campaign.definitions("ennya")["weapons"][0].ak == 5
    library.undo(library.last_change().id)
    assert campaign.definitions("ennya") == first
