"""What characters take from one fight to the next, and their care in between."""

import random
import re
from dataclasses import replace

import pytest

from kampfrunde import IllegalAnswer, InputError, StaleQuestion
from kampfrunde.api import Fight, journal_of
from kampfrunde.campaign.campaign import Campaign
from kampfrunde.campaign.library.batch import new_row
from kampfrunde.campaign.library.party import Party
from kampfrunde.campaign.storage.entry_table import Row
from kampfrunde.core.base.errors import StorageError
from kampfrunde.core.base.records import message
from kampfrunde.core.model.questions import Choice
from kampfrunde.core.schema.validation import as_written
from support.party import Group
from support.random_fights import RANDOM_ENCOUNTERS

ADA = {
    "name": "Ada",
    "life": 30,
    "skills": {"Bogen": "W10", "Ausweichen": "W12"},
    "experience": {"Bogen": 39},
    "weapons": [{"name": "Bogen", "ammunition": 5}, "Langschwert"],
    "armour": "Leder",
    "shield": "Rundschild",
}
BO = {"name": "Bo", "life": 12, "attributes": {"RA": 50, "SE": 50}}
FLAIL = {"name": "Flegel", "damage": "2W6", "ak": 4, "pk": "A", "ha": 8}
DAY = 24 * 60


@pytest.fixture
def group(campaign):
    return Group(campaign, "ennya", ADA)


@pytest.fixture
def dying(group):
    fight = group.fight()
    fight.override("damage", fighter="Ada", amount=20, part="head")
    assert fight.over
    return group


def random_group(campaign, system, rng):
    file, library = as_written(RANDOM_ENCOUNTERS[system](rng).file), campaign.library(system)
    definitions = [
        new_row(library.system, kind, each)
        for key, kind in library.kinds.items()
        if key in file
        for each in ([file[key]] if kind.single else file[key])
    ]
    library.edit(definitions, message("change.sent"))
    scene = ("side", "hidden", "position", "heading", "player")
    entries = ({key: it[key] for key in it if key not in scene} for it in file["fighters"])
    return Group(campaign, system, *entries)


def lasting(sheet):
    values = {"life": sheet.life, "dead": sheet.status == "dead", "skills": sheet.skills}
    values["weapons"] = [
        (each.name, getattr(each, "ha", 0), each.ammunition) for each in sheet.weapons
    ]
    for key in ("parts", "shield", "experience", "minutes_to_live", "dodge", "pools", "injuries"):
        values[key] = getattr(sheet, key, None)
    values["uses"] = [each.left for each in sheet.abilities]
    values["conditions"] = sorted(it.name.de for it in sheet.conditions if it.definition.lasting)
    return values


@pytest.mark.parametrize("system", RANDOM_ENCOUNTERS)
@pytest.mark.parametrize("seed", range(6))
def test_the_next_fight_begins_as_the_last_one_ended(campaign, system, seed):
    group = random_group(campaign, system, random.Random(seed))
    first = group.fight()
    first.play()
    ended = [lasting(sheet) for sheet in first.state.fighters if sheet.player]
    start = journal_of(group.fight()).encounter.start  # before the first ticks
    assert [lasting(sheet) for sheet in start.fighters if sheet.player] == ended


@pytest.mark.parametrize("system", RANDOM_ENCOUNTERS)
@pytest.mark.parametrize("seed", range(3))
def test_characters_are_as_their_fight_has_them_after_answers_undo_and_corrections(
    campaign, system, seed
):
    rng = random.Random(seed)
    group = random_group(campaign, system, rng)
    journal = journal_of(group.fight())
    for _ in range(60):
        rolls, chance = list(journal.past_rolls()), rng.random()
        if chance < 0.15 and journal.can_undo:
            journal.undo()
        elif chance < 0.3 and rolls:
            journal.correct(rng.choice(rolls), None)
        elif journal.questions:
            journal.answer(journal.questions[0].id, None)
        settled = journal.checkpoint.settled_snapshot()
        in_fight = [lasting(sheet) for sheet in settled.fighters if sheet.player]
        assert [lasting(each.sheet) for each in group.party().members()] == in_fight


def test_a_character_does_not_keep_the_round_in_which_they_once_arrived(campaign):
    assert Group(campaign, "ennya", ADA | {"arrives": 5}).sheet().status == "fighting"


def test_redo_brings_back_an_undone_fight_with_its_wounds(dying):
    wounded = dying.sheet()
    assert dying.undo().life == 30 > wounded.life
    dying.library.redo(dying.library.last_undone().id)
    assert dying.sheet() == wounded


@pytest.mark.parametrize(("change", "life"), [("heal", 27), ("undo", 30)])
def test_undone_care_cannot_be_redone_over_a_later_change_in_the_fight(group, change, life):
    fight = group.fight()
    fight.override("damage", fighter="Ada", amount=6, part="chest", armour=False)
    fight.override("end")
    group.care("heal", amount=1)
    group.undo()
    undone = group.library.last_undone()
    if change == "heal":
        fight.override("heal", fighter="Ada", amount=3)
    else:
        fight.undo()
        fight.undo()
    with pytest.raises(StaleQuestion):
        group.library.redo(undone.id)
    assert group.sheet().life == life


def test_a_character_follows_their_fight_and_its_undo_until_they_move_on(group):
    first = group.fight()
    first.override("damage", fighter="Ada", amount=6, part="chest", armour=False)
    assert group.sheet().life == 24
    first.undo()
    assert group.sheet().life == 30
    first.override("damage", fighter="Ada", amount=2, part="chest", armour=False)
    first.override("equip", fighter="Ada", weapon="Dolch")
    assert group.fight().fighter("Ada").life == 28
    first.undo()
    first.undo()
    assert group.sheet().life == 28
    assert [each.name.de for each in group.sheet().weapons[:3]] == ["Bogen", "Langschwert", "Dolch"]


def test_a_latecomer_keeps_the_wounds_of_the_fight_unless_the_arrival_is_undone(group):
    fight, journal = group.fight(), group.campaign.open(1)
    cy = group.library.save("characters", ADA | {"name": "Cy", "wounds": 2})
    assert [each.id for each in group.party().absent_from(1, journal.checkpoint)] == [cy]
    assert group.party().absent_from(2, journal.checkpoint) == []
    group.party().bring_in(cy, 1, journal)
    with pytest.raises(IllegalAnswer, match="cannot join"):
        group.party().bring_in(cy, 1, journal)
    fight.override("damage", fighter="Cy", amount=6, part="chest", armour=False)
    group.library.save(
        "characters", as_written(group.library.item(cy).record) | {"level": "W12"}, cy
    )
    sheet = group.party().members()[1].sheet
    assert (sheet.life, sheet.level, fight.fighter("Cy").side) == (22, "W12", "Us")
    fight.undo()
    assert group.party().members()[1].sheet.life == 28
    fight.undo()
    assert [each.id for each in group.party().absent_from(1, journal.checkpoint)] == [cy]


def _correct_so_that_it_waits(fight, journal):
    """Changes an early die, so that the fight asks something new before its later steps."""
    for each in fight.rolls(50):
        for total in {each.roll.count, each.roll.count * each.roll.sides} - {each.rolled.total}:
            fight.correct(each, total)
            if journal.checkpoint.settled_snapshot() is not journal.checkpoint.snapshot:
                return
            fight.undo()
    pytest.fail("No correction waits for an answer.")


def _with_eight_rolls(group):
    fight = group.fight()
    fight.seat(dice="typed")
    while len(fight.rolls(50)) < 8:
        fight.answer()
    return fight, group.campaign.open(1)


def test_the_party_keeps_wounds_and_latecomers_while_a_correction_waits(group):
    fight, journal = _with_eight_rolls(group)
    cy, di = (group.library.save("characters", ADA | {"name": it}) for it in ("Cy", "Di"))
    group.party().bring_in(cy, 1, journal)
    fight.override("set", fighter="Ada", key="life", value=13)
    fight.override("set", fighter="Cy", key="life", value=11)
    _correct_so_that_it_waits(fight, journal)
    assert "Cy" not in fight.state.names().values()
    assert [each.sheet.life for each in group.party().members()] == [13, 11, 30]
    assert [each.id for each in group.party().absent_from(1, journal.checkpoint)] == [di]
    with pytest.raises(IllegalAnswer, match="cannot join"):
        group.party().bring_in(cy, 1, journal)
    with pytest.raises(IllegalAnswer, match="Test"):
        group.party().care(Choice(verb="heal", details={"fighter": "Cy", "amount": 1}))
    group.party().bring_in(di, 1, journal)
    assert group.party().running_fight(di).id == 1


def test_care_goes_on_while_a_correction_to_an_ended_fight_waits(group):
    fight, journal = _with_eight_rolls(group)
    fight.override("set", fighter="Ada", key="life", value=13)
    fight.override("end")
    _correct_so_that_it_waits(fight, journal)
    assert (group.campaign.fights()[0].over, group.sheet().life) == (False, 13)
    assert group.care("heal", amount=2).life == 15


def test_a_parts_maximum_that_is_set_in_a_fight_reaches_the_character(group):
    fight, before = group.fight(), group.entry()
    fight.override("set", fighter="Ada", key="parts.chest.max_life", value=44)
    assert group.entry()["parts"] == {"chest": 44}
    assert group.sheet().parts == fight.fighter("Ada").parts
    fight.undo()
    assert group.entry() == before
    fight.redo()
    assert group.entry()["parts"] == {"chest": 44}
    group.edit(parts={"chest": 20})
    fight.override("set", fighter="Ada", key="parts.chest.max_life", value=50)
    assert group.entry()["parts"] == {"chest": 20}


def test_care_while_an_arrival_is_undone_does_not_cut_the_latecomer_off_from_the_fight(group):
    fight = group.fight()
    cy = group.library.save("characters", ADA | {"name": "Cy", "wounds": 2})
    group.party().bring_in(cy, 1, group.campaign.open(1))
    fight.undo()
    group.party().care(Choice(verb="heal", details={"fighter": "Cy", "amount": 1}))
    fight.redo()
    fight.override("damage", fighter="Cy", amount=6, part="chest", armour=False)
    assert (group.party().members()[1].sheet.life, fight.fighter("Cy").life) == (22 + 1, 22)


def test_a_latecomer_may_have_gear_that_is_newer_than_the_fight(group):
    fight = group.fight()
    group.library.save("weapons", FLAIL)
    cy = group.library.save("characters", {"name": "Cy", "life": 30, "weapons": ["Flegel"]})
    group.party().bring_in(cy, 1, group.campaign.open(1))
    fight.override("set", fighter="Cy", key="weapons.1.ha", value=2)
    weapon = group.party().members()[1].sheet.weapons[0]
    assert (weapon.name.de, weapon.ha) == ("Flegel", 2)


def test_whoever_takes_the_id_of_an_undone_arrival_is_not_that_character(group):
    fight = group.fight()
    cy = group.library.save("characters", {"name": "Cy", "life": 30})
    group.library.save("opponents", {"name": "Cy", "life": 9})
    group.party().bring_in(cy, 1, group.campaign.open(1))
    fight.undo()
    fight.override("add", who="Cy")
    fight.override("set", fighter="cy", key="life", value=4)
    assert group.party().members()[1].sheet.life == 30


def test_an_edit_in_mid_fight_keeps_both_itself_and_the_later_wounds(group):
    fight = group.fight()
    edited = as_written(group.library.item(group.ids[0]).record) | {
        "name": "Ada the Bold",
        "level": "W12",
        "weapons": ["Axt", "Bogen"],
    }
    group.library.save("characters", edited, group.ids[0])
    fight.override("damage", fighter="Ada", amount=6, part="chest", armour=False)
    sheet = group.sheet()
    assert (sheet.name, sheet.level, sheet.life) == ("Ada the Bold", "W12", 24)
    assert [each.name.de for each in sheet.weapons[:3]] == ["Axt", "Bogen", "Faust"]


def test_time_warns_before_anyone_dies_and_first_aid_holds_a_day(dying):
    with pytest.raises(IllegalAnswer, match=r"Ada would die.*1 h"):
        dying.care("time", minutes=60)
    assert dying.care("time", minutes=20).minutes_to_live == 40
    dying.care("first_aid")
    sheet = dying.care("time", minutes=DAY + 10)
    assert (sheet.status, sheet.minutes_to_live, sheet.first_aid_minutes) == ("down", 30, 0)
    assert dying.care("time", minutes=30, deadly=True).status == "dead"
    assert dying.undo() == sheet
    assert dying.undo().first_aid_minutes == DAY


def test_bandaging_healing_and_repair(dying):
    assert dying.care("bandage").parts[-1].bandaged
    sheet = dying.care("heal", amount=0)
    assert (sheet.status, sheet.minutes_to_live) == ("down", None)
    assert dying.care("time", minutes=DAY).status == "down"
    sheet = dying.care("heal", amount=3, part="head")
    assert (sheet.status, sheet.parts[-1].life) == ("fighting", 3)
    armour = sheet.parts[-1].armour
    assert armour.ha == armour.max_ha - 1
    assert dying.care("repair", item="head", amount=5).parts[-1].armour.ha == armour.max_ha


def test_a_rise_and_new_arrows_stay(group):
    with pytest.raises(IllegalAnswer, match="39"):
        group.care("rise", skill="Bogen")
    fight = group.fight()
    fight.override("set", fighter="Ada", key="experience.Bogen", value=41)
    fight.override("end")
    sheet = group.care("rise", skill="Bogen")
    assert (sheet.skills, sheet.dodge, sheet.experience) == ({"Bogen": "W12"}, "W12", {"Bogen": 1})
    assert group.care("set", key="weapons.1.ammunition", value=20).weapons[0].ammunition == 20
    with pytest.raises(IllegalAnswer, match="between fights"):
        group.care("remove")


def test_a_fight_begun_by_mistake_can_be_taken_back(group):
    first = group.fight()
    group.fight()
    group.undo()
    first.override("damage", fighter="Ada", amount=6, part="chest", armour=False)
    assert group.sheet().life == 24


def test_in_mid_fight_care_is_refused(group):
    group.fight().override("damage", fighter="Ada", amount=6, part="chest")
    with pytest.raises(IllegalAnswer, match="Ada is still in"):
        group.care("heal", amount=1)
    group.campaign.set_deleted(1, True)
    assert group.care("heal", amount=1).life == 26


@pytest.mark.parametrize("end", ["deleted first", "played out first"])
def test_deleting_a_fight_begun_by_mistake_lets_the_earlier_one_count(group, end):
    first = group.fight()
    first.override("set", fighter="Ada", key="life", value=28)
    group.fight().override("set", fighter="Ada", key="life", value=27)
    first.override("set", fighter="Ada", key="life", value=20)
    assert (group.sheet().life, group.not_counted(1), group.not_counted(2)) == (27, ["Ada"], [])
    if end == "played out first":
        first.override("end")
    group.campaign.set_deleted(2, True)
    assert (group.sheet().life, group.not_counted(1)) == (19, [])
    first.override("set", fighter="Ada", key="life", value=15)
    group.campaign.set_deleted(2, False)
    assert (group.sheet().life, group.not_counted(1)) == (14, ["Ada"])


def test_a_trial_can_be_made_to_count_once_and_that_can_be_undone(group):
    group.fight(trial=True).override("set", fighter="Ada", key="life", value=20)
    group.edit(name="Bea")
    assert (group.sheet().life, group.not_counted(1)) == (30, ["Bea"])
    for _ in range(2):
        group.library.participants.make_count(1)
        assert (group.sheet().life, group.not_counted(1)) == (20, [])
    assert (group.undo().life, group.not_counted(1)) == (30, ["Bea"])


def test_edited_skills_and_a_helmet_stay_when_armour_wears_and_a_skill_rises(group):
    fight = group.fight()
    group.edit(armour={"all": "Leder", "head": "Kette"}, skills=ADA["skills"] | {"Axt": "W20"})
    for part in ("chest", "head"):
        fight.override("set", fighter="Ada", key=f"parts.{part}.armour.ha", value=1)
    fight.override("set", fighter="Ada", key="experience.Bogen", value=41)
    fight.override("rise", fighter="Ada", skill="Bogen")
    sheet = group.sheet()
    armour = {part.key: (part.armour.name.de, part.armour.ha) for part in sheet.parts}
    assert armour["chest"] == ("Leder", 1)
    assert armour["head"] == ("Kette", sheet.parts[-1].armour.max_ha)
    assert (sheet.skills, sheet.dodge) == ({"Bogen": "W12", "Axt": "W20"}, "W12")
    assert group.library.participants.overruled(1) == []
    undone = group.undo()
    assert (undone.skills, undone.parts[-1].armour.ha) == ({"Bogen": "W12"}, 1)


def test_where_both_change_one_skill_the_edit_stays_and_the_fight_says_so(group):
    fight = group.fight()
    group.edit(skills={"Bogen": "W20"})
    fight.override("set", fighter="Ada", key="skills.Bogen", value="W12")
    assert group.sheet().skills == {"Bogen": "W20"}
    assert [(name.de, keys) for name, keys in group.library.participants.overruled(1)] == [
        ("Ada", ["skills"])
    ]


def test_destroyed_gear_and_a_worn_suit_are_replaced_in_mid_fight(group):
    whole, fight = group.sheet(), group.fight()
    for key in ("weapons.2.ha", "shield.ha", "parts.head.armour.ha"):
        fight.override("set", fighter="Ada", key=key, value=0)
    assert (group.sheet().weapons[1].ha, group.sheet().shield.ha) == (0, 0)
    group.edit(weapons=ADA["weapons"], shield="Rundschild", armour="Kette")
    fight.override("set", fighter="Ada", key="parts.chest.armour.ha", value=1)
    fight.override("set", fighter="Ada", key="weapons.2.ha", value=1)
    fight.override("set", fighter="Ada", key="weapons.1.ammunition", value=3)
    sheet = group.sheet()
    assert (sheet.weapons[1], sheet.shield) == (whole.weapons[1], whole.shield)
    assert {(it.armour.name.de, it.armour.max_ha - it.armour.ha) for it in sheet.parts} == {
        ("Kette", 0)
    }
    assert sheet.weapons[0].ammunition == 3


def test_experience_follows_a_weapon_that_is_renamed_back_and_forth_and_by_undo(campaign):
    flail = campaign.library("ennya").save("weapons", FLAIL)
    group = Group(campaign, "ennya", ADA | {"weapons": ["Flegel"], "skills": {"Flegel": "W8"}})
    fight = group.fight()
    for points, name in enumerate(("Stock", "Flegel", "Stock"), 1):
        group.library.save("weapons", FLAIL | {"name": name}, flail)
        fight.override("set", fighter="Ada", key="experience.Flegel", value=points)
        assert group.sheet().experience == {"Bogen": 39, name: points}
    group.fight(trial=True).override("set", fighter="Ada", key="experience.Stock", value=8)
    group.undo()
    group.library.participants.make_count(2)
    assert group.sheet().experience == {"Bogen": 39, "Flegel": 8}


def test_two_equal_daggers_stay_apart(campaign):
    group = Group(campaign, "ennya", ADA | {"weapons": ["Dolch", "Dolch"]})
    fight = group.fight()
    fight.override("set", fighter="Ada", key="weapons.1.ha", value=3)
    fight.override("set", fighter="Ada", key="weapons.2.ha", value=5)
    group.edit(weapons=["Axt", group.entry()["weapons"][1]])
    fight.override("set", fighter="Ada", key="weapons.1.ha", value=1)
    fight.override("set", fighter="Ada", key="weapons.2.ha", value=4)
    assert group.entry()["weapons"] == [{"name": "Axt"}, {"name": "Dolch", "ha": 4}]


def test_wounds_fit_an_anatomy_that_was_edited_in_mid_fight(group):
    fight = group.fight()
    blob = {"name": "Klumpen", "parts": [{"key": "chest", "range": "1-20", "share": 100}]}
    group.library.save("anatomies", blob)
    group.edit(anatomy="Klumpen")
    fight.override("damage", fighter="Ada", amount=6, part="head")
    fight.override("damage", fighter="Ada", amount=2, part="chest", armour=False)
    assert (group.sheet().life, group.sheet().parts[0].life) == (fight.fighter("Ada").life, 28)


def test_care_survives_undo_and_redo_in_the_old_fight_and_an_edit_between(dying):
    fight = Fight(dying.campaign.open(1))
    dying.care("bandage")
    dying.care("repair", item="head", amount=1)
    cared_for = lasting(dying.care("heal", amount=4))
    fight.undo()
    assert (dying.sheet().life, dying.sheet().status) == (30, "fighting")
    assert not any(part.bandaged for part in dying.sheet().parts)
    dying.edit(level="W12")
    fight.redo()
    assert lasting(dying.sheet()) == cared_for


def test_time_that_passes_in_the_old_fight_and_on_the_partys_page_adds_up(dying):
    dying.care("time", minutes=20)
    Fight(dying.campaign.open(1)).override("time", minutes=10)
    assert dying.sheet().minutes_to_live == 30


def test_undo_in_the_fight_gives_back_the_entry_as_it_was_written(group):
    written, fight = group.entry(), group.fight()
    fight.play()
    assert group.entry() != written
    fight.undo()
    assert group.entry() == written


def test_a_damaged_fight_takes_nothing_with_it(group):
    group.fight().override("set", fighter="Ada", key="life", value=20)
    group.campaign.database.rows("DELETE FROM commits")
    group.campaign.close()
    with Campaign(group.campaign.path) as campaign:
        with pytest.raises(StorageError):
            campaign.open(1)
        sheet = Party(campaign.library("ennya"), "en").members()[0].sheet
        assert (sheet.life, sheet.experience) == (20, {"Bogen": 39})


def test_a_commit_that_changes_no_character_writes_none(group):
    fight, statements = group.fight(), []
    group.campaign.database.connection.set_trace_callback(statements.append)
    fight.override("set", fighter="Foe 1", key="life", value=1)
    fight.override("set", fighter="Ada", key="tactics", value="guarded")
    assert not [each for each in statements if re.match(r"\w+ INTO (entries|participants)", each)]
    fight.override("set", fighter="Ada", key="life", value=1)
    assert [each for each in statements if re.match(r"\w+ INTO entries", each)]


def test_a_weapon_gained_in_a_fight_stays_playable_when_the_catalogue_has_lost_it(group):
    flail = group.library.save("weapons", FLAIL)
    fight = group.fight()
    fight.override("equip", fighter="Ada", weapon="Flegel")
    with pytest.raises(InputError, match="Ada has 'Flegel'"):
        group.library.delete(flail)
    gained = group.sheet().weapons
    fight.undo()
    group.library.delete(flail)
    fight.redo()
    assert (group.party().faults, group.sheet().weapons) == ([], gained)


def test_a_character_who_is_unplayable_blocks_nobody_else(campaign):
    group = Group(campaign, "ennya", ADA, {"name": "Cy", "life": 9})
    row = group.library.entry_table.row(group.ids[0])
    group.library.entry_table.write([replace(row, data=ADA | {"weapons": ["Flegel"]})], None)
    assert [each.name() for each in group.party().faults] == ["Ada"]
    assert group.sheet().name == "Cy"
    group.library.save("characters", {"name": "Di", "life": 9})
    group.library.save("weapons", FLAIL | {"name": "Stock"})
    group.library.save("weapons", FLAIL)
    assert group.party().faults == []


def test_a_lost_fight_and_an_unreadable_entry_are_named(group, campaign):
    row = group.library.entry_table.row(group.ids[0])
    broken = Row("ennya", "weapons", {"name": "Rost", "ak": "x"})
    _, weapon = group.library.entry_table.write(
        [replace(row, fight=77, fighter="ada", tracking=None), broken], None
    )
    faults = [(each.name(), each.readable) for each in group.party().faults]
    assert faults == [("Rost", False), ("Ada", True)]
    group.library.delete(weapon)
    group.library.save("characters", ADA, row.id)
    assert group.party().faults == []


def test_importing_the_party_again_keeps_its_condition(dying):
    dying.care("set", key="weapons.2.ha", value=3)
    before = dying.sheet()
    again = {"name": "Ada", "life": 29, "weapons": ["Bogen", "Langschwert"], "armour": "Leder"}
    dying.library.save_all("characters", [again], columns=again.keys())
    after = dying.sheet()
    assert (after.life, after.max_life, after.status) == (before.life - 1, 29, "down")
    assert (after.weapons, after.experience) == (before.weapons, before.experience)
    assert after.parts[-1].armour == before.parts[-1].armour


def test_wear_follows_a_catalogue_that_allows_less(group):
    group.fight().override("set", fighter="Ada", key="weapons.2.ha", value=9)
    group.library.save(
        "weapons", {"name": "Langschwert", "ak": 4, "pk": "B", "damage": "2W6", "ha": 5}
    )
    assert (group.sheet().weapons[1].ha, group.sheet().weapons[1].max_ha) == (5, 5)


def test_a_trauma_wound_that_the_gm_ruled_stays_until_it_is_lifted(campaign):
    group = Group(campaign, "trauma", BO)
    fight = group.fight()
    fight.override("modifier", fighter="Bo", value=-10, note="cut")
    fight.override("modifier", fighter="Bo", value=-5, rounds=2)
    fight.override("set", fighter="Bo", key="status", value="down")
    assert (group.sheet().status, [each.value for each in group.sheet().modifiers]) == (
        "down",
        [-10],
    )
    assert group.care("heal", amount=0).status == "fighting"
    assert group.care("lift").modifiers == ()
    with pytest.raises(IllegalAnswer, match="0 modifiers"):
        group.care("lift")
