"""Trying changes on a draft, through the builder's routes."""

import sqlite3
from contextlib import closing, nullcontext

import pytest

from kampfrunde.campaign.campaign import Campaign
from kampfrunde.web.builder import difficulty
from kampfrunde.web.session import simulation_worker
from kampfrunde.web.session.simulation_worker import Budget, SimulationJob
from support.drafts import FOE, FRIEND, HOSTILE, OneThread, character, draft, post
from support.web import body, client_for


@pytest.fixture(autouse=True)
def _quick(monkeypatch):
    monkeypatch.setattr(simulation_worker, "Workers", lambda *_, **__: OneThread(1))
    monkeypatch.setattr(simulation_worker, "exit_after", nullcontext)
    monkeypatch.setitem(difficulty.BUDGETS, "first", Budget(40, 60, 40))
    monkeypatch.setitem(difficulty.BUDGETS, "closer", Budget(1, 60, 1))


@pytest.fixture
def starts(monkeypatch):
    """Of all that is simulated."""
    found, simulate = [], SimulationJob.simulate

    def noted(job, situation, *others):
        found.append(situation.snapshot)
        return simulate(job, situation, *others)

    monkeypatch.setattr(SimulationJob, "simulate", noted)
    return found


def tried(client, wanted, changes, system="ennya", status=200, **keys):
    changes = [{"key": key, "value": value} for key, value in changes]
    return body(post(client, "what-if", wanted, system, changes=changes, **keys), status)


@pytest.mark.parametrize(("system", "language"), [("ennya", "de"), ("trauma", "en")])
def test_everything_that_is_offered_changes_the_fight(client, starts, system, language):
    client.cookies["lang"] = language
    wanted = draft(system, 2, grid="hex", groups=[{"name": FRIEND[system], "side": "enemies"}])
    offers = body(post(client, "settings", wanted, system))
    settings = [each for subject in offers["subjects"] for each in subject["settings"]]
    assert {each["kind"] for each in settings} == {"weapon", "tactics", "value", "rule"}
    for each in settings:
        assert each["label"] != each["key"].rpartition(".")[2], "It has no words."
        if each["choices"]:
            choices = offers["lists"][each["choices"]]
            value = [value for value, label in choices if label != each["now"]][-1]
        else:
            unusual = {"damage": "7W6", "pk": "F", "round_seconds": "2"}
            value = unusual.get(each["key"].rpartition(".")[2], "17")
        known = len(starts)
        tried(client, wanted, [(each["key"], value)], system, look="closer")
        assert len(starts) > known, each


@pytest.mark.parametrize("system", FOE)
def test_no_change_and_a_real_one(client, system):
    wanted, life = draft(system), f"{FOE[system]}.life"
    same = tried(client, wanted, [(f"{FOE[system]}.tactics", "balanced")], system)
    assert same["verdict"] == "No difference: all 40 fights end exactly as before."
    worse = tried(client, wanted, [(life, "200"), (f"{FOE[system]}.count", "3")], system)
    assert worse["verdict"].startswith("Worse for the party")
    assert all(each in worse["charts"] for each in (f"{FRIEND[system]} goes down", "in rounds"))


def test_the_draft_itself_is_simulated_only_once(client, starts):
    body(post(client, "figures", draft()))
    for life in ("30", "31"):
        tried(client, draft(), [("Goblin.life", life)])
    assert [each.fighters[0].tactics for each in starts[:2]] == ["balanced", "ruthless"]
    assert [each.fighters[1].life for each in starts[2:]] == [30, 31]


def test_the_order_of_the_lines_does_not_matter(client, campaign, starts):
    character(campaign, "Ada")
    changes = [("Ada.weapon", "Axe"), ("Ada.skills.Dolch", "W20"), ("Ada.tactics", "guarded")]
    tried(client, draft(), [*changes, ("Party.tactics", "aggressive")])
    ada, bandit, _ = starts[-1].fighters
    assert (ada.tactics, bandit.tactics) == ("guarded", "aggressive")
    assert (ada.weapons[0].name.en, ada.skills[ada.weapons[0].skill.de]) == ("Axe", "W20")


def test_nothing_is_stored_and_an_unused_weapon_of_the_catalogue_can_be_tried(tmp_path, starts):
    def stored():
        with closing(sqlite3.connect(tmp_path / "c.sqlite3")) as file:
            return list(file.iterdump())

    with Campaign(tmp_path / "c.sqlite3") as campaign, client_for(campaign) as client:
        character(campaign, "Ada")
        library = campaign.library("ennya")
        library.save("conditions", {"name": "Ruß"})
        flail = {"name": "Glutflegel", "ak": 2, "pk": "B", "damage": "9W6", "ha": 9}
        library.save("weapons", flail | {"on_hit": {"kind": "condition", "name": "Ruß"}})
        post(client, "draft", draft())
    before = stored()
    with Campaign(tmp_path / "c.sqlite3") as campaign, client_for(campaign) as client:
        usual = post(client, "encounter.toml", draft()).text
        offers = body(post(client, "settings", draft(count=3)))
        assert ["Glutflegel", "Glutflegel"] in offers["lists"]["weapons"]
        changes = [("Ada.weapon", "Glutflegel"), ("rules.table_results", "ignore")]
        tried(client, draft(count=3), [*changes, ("weapons.Dagger.damage", "5W6")])
        assert starts[-1].fighters[0].weapons[0].name.de == "Glutflegel"
        assert post(client, "encounter.toml", draft()).text == usual
    assert stored() == before


@pytest.mark.parametrize(
    ("changes", "told"),
    [
        ([("Goblin.life", "viel")], ("Goblin, Life: ", "viel")),
        ([("Goblin.life", "0")], ("Goblin, Life: ", "0")),
        ([("Goblin.weapon", "Laser")], ("Goblin, Weapon: ", "Laser")),
        ([("Goblin.weapon", "x" * 101)], ("Goblin, Weapon: ", "100")),
        ([("Goblin.weapon", " ")], ("Goblin, Weapon: ", "")),
        ([("Goblin.life", "5"), ("Goblin.life", "6")], ("Goblin, Life: ", "twice")),
        ([("Troll.life", "5")], ("'Troll.life'", "cannot be changed")),
        ([("Goblin.life", "5")] * 13, ("", "12")),
    ],
)
def test_a_bad_change_is_named_as_the_page_names_it(client, starts, changes, told):
    error = tried(client, draft(), changes, status=422)["error"]
    assert error.startswith(told[0])
    assert told[1] in error
    assert not starts


@pytest.mark.parametrize("name", [HOSTILE, "Dr. Zahn", "All", "Dagger", "Party", "Rules"])
def test_any_name_can_be_changed_and_stays_text(client, campaign, starts, name):
    character(campaign, name)
    subject = body(post(client, "settings", draft()))["subjects"][0]
    life = next(each["key"] for each in subject["settings"] if each["label"] == "Life")
    shown = tried(client, draft(), [(life, "77"), ("rules.failed_aim", "miss")])["charts"]
    assert starts[-1].rules.failed_aim == "miss"
    assert [each.life == 77 for each in starts[-1].fighters] == [True, False, False]
    assert "<xss" not in shown
