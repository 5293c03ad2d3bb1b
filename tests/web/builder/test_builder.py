"""The encounter builder, through its routes."""

import asyncio
import json
import re
import threading
import time
from contextlib import nullcontext
from copy import copy
from functools import partial
from types import SimpleNamespace

import pytest

from brawl.system import BRAWL
from kampfrunde.analysis.simulation import Situation
from kampfrunde.campaign.campaign import Campaign
from kampfrunde.campaign.drafts import Drafts
from kampfrunde.core.base.errors import KampfrundeError
from kampfrunde.core.geometry.grid import grid_of
from kampfrunde.formats.encounter.reading import load_encounter, parse_encounter
from kampfrunde.systems import SYSTEMS
from kampfrunde.web.builder import difficulty
from kampfrunde.web.session import simulation_worker
from kampfrunde.web.session.simulation_worker import Budget, Forecaster, SimulationJob
from kampfrunde.wording.catalogues import catalogue
from support.drafts import FOE, FRIEND, HOSTILE, OneThread, character, draft, post
from support.web import SECRET, body, client_for, problem

TRAUMA_ADA = {"name": "Ada", "life": 12, "attributes": {"RA": 50, "SE": 50}}


@pytest.fixture(autouse=True)
def _quick(monkeypatch):
    """A thread stands in for the worker process, which takes a second to start."""
    monkeypatch.setattr(simulation_worker, "Workers", lambda *_, **__: OneThread(1))
    monkeypatch.setattr(simulation_worker, "exit_after", nullcontext)
    monkeypatch.setitem(difficulty.BUDGETS, "first", Budget(20, 60, 20))
    monkeypatch.setitem(difficulty.BUDGETS, "closer", Budget(13, 60, 13))
    monkeypatch.setattr(difficulty, "BUDGET_PER_COUNT", Budget(12, 60, 12))


def begin(client, campaign, draft, system="ennya", **keys):
    return campaign.open(body(post(client, "begin", draft, system, anyway=True, **keys)))


@pytest.mark.parametrize(("system", "language"), [("ennya", "de"), ("trauma", "en")])
def test_every_ready_made_fighter_on_both_sides(client, campaign, system, language):
    client.cookies["lang"] = language
    troops = [{"name": each.record.name.en} for each in campaign.library(system).items("opponents")]
    everyone = {"allies": troops, "opponents": troops}
    assert post(client, "draft", everyone, system).is_success
    assert client.get(f"/builder/{system}").text.count("troop present") == 2 * len(troops)
    fighters = begin(client, campaign, everyone, system).encounter.start.fighters
    assert [each.player for each in fighters] == [True] * len(troops) + [False] * len(troops)
    assert client.get("/fights/1").is_success


def test_those_who_can_fight_go_in_wounded_and_keep_their_wounds(client, campaign):
    hedda, stays = character(campaign, "Goblin", wounds=3), character(campaign, "Bo")
    character(campaign, "Down", status="down", wounds=20)
    wanted = draft(characters=[{"id": stays, "name": "Bo", "chosen": False}])
    library = campaign.library("ennya")
    begin(client, campaign, wanted, trial=True)
    assert library.item(hedda).fight is None
    fighters = begin(client, campaign, wanted).encounter.start.fighters
    assert [(each.name, each.player) for each in fighters] == [
        ("Goblin", True),
        ("Bandit", False),
        ("Goblin (Opponents)", False),
    ]
    assert fighters[0].life == 17
    assert [each.fight for each in library.items("characters")] == [2, None, None]
    blow = {"do": "override", "verb": "set", "details": {"fighter": "goblin"}}
    blow["details"] |= {"key": "life", "value": 11}
    body(client.post("/api/v1/fights/2/commands", json=blow))
    assert begin(client, campaign, wanted).encounter.start.fighters[0].life == 11


def test_begin_warns_of_a_running_fight_unless_told_to_begin_anyway(client, campaign):
    character(campaign, "Ada")
    body(post(client, "begin", draft(title="Bridge")))
    for _ in range(2):  # a double tap
        assert 'Ada in "Bridge"' in post(client, "begin", draft()).json()["error"]
    assert len(campaign.fights()) == 1
    body(post(client, "begin", draft(), trial=True))
    second = body(post(client, "begin", draft(), anyway=True))
    assert campaign.library("ennya").items("characters")[0].fight == second


def test_a_tile_says_for_whom_its_fight_counts(client, campaign):
    character(campaign, "Ada")
    character(campaign, "<Bo>")
    for _ in range(2):
        begin(client, campaign, draft())
    tiles = dict(re.findall(r'href="/fights/(\d)">(.*?)</a>', client.get("/").text, re.DOTALL))
    assert "Counts for: Ada, &lt;Bo&gt;" in tiles["2"]
    assert "Counts for" not in tiles["1"]


@pytest.mark.parametrize("by", ["party", "enemies"])
def test_either_side_can_lie_in_wait(client, campaign, by):
    lurks = [by == "party", by == "enemies"]
    ennya = begin(client, campaign, draft(ambush=by)).encounter.start
    assert [not each.unaware for each in ennya.fighters] == lurks
    trauma = begin(client, campaign, draft("trauma", ambush=by), "trauma").encounter.start
    assert [each.lurking for each in trauma.fighters] == lurks


@pytest.mark.parametrize("opener", ["Thug", "Schläger", "Mercenary"])
def test_an_assassination_begins_with_the_openers_attack(client, campaign, opener):
    foes = [{"name": "Thug", "count": 2}, {"name": "Mercenary", "count": 2}]
    scene = {"ambush": "enemies", "opener": opener, "assassination": True}
    journal = begin(
        client, campaign, draft("trauma", opponents=foes, **scene), "trauma", dice="typed"
    )
    (question,) = journal.questions
    expected = journal.encounter.start.fighters[3 if opener == "Mercenary" else 1]
    assert (question.purpose, question.fighter) == ("opening", expected.id)


@pytest.mark.parametrize(("count", "lookouts"), [(1, 9), (3, 1), (3, 2)])
def test_some_of_a_troop_keep_a_lookout(client, campaign, count, lookouts):
    troop = {"name": "Thug", "count": count, "alias": "Man", "start": {"lookout": lookouts}}
    wanted = draft("trauma", opponents=[troop], ambush="party", grid="hex")
    _, *foes = begin(client, campaign, wanted, "trauma").encounter.start.fighters
    assert [each.lookout for each in foes] == [number < lookouts for number in range(count)]
    numbers = [f" {number + 1}" for number in range(count)] if count > 1 else [""]
    assert [(each.name, each.alias) for each in foes] == [(f"Thug{n}", f"Man{n}") for n in numbers]


def test_a_lookout_and_a_speed_hold_for_one_fight_with_an_ambush_and_a_map(client, campaign):
    ada = campaign.library("trauma").save("characters", TRAUMA_ADA)

    def wanted(speed, **scene):
        pick = {"id": ada, "name": "Ada", "start": {"lookout": 1, "speed": speed, "armour": 9}}
        return draft("trauma", characters=[pick], **scene)

    for scene, start in (({"ambush": "enemies", "grid": "hex"}, (True, 3)), ({}, (False, 0))):
        sheet = begin(client, campaign, wanted(3, **scene), "trauma").encounter.start.fighters[0]
        assert (sheet.lookout, sheet.speed, sheet.armour) == (*start, 0)
    refusal = body(post(client, "begin", wanted(50, grid="hex"), "trauma"), 422)["error"]
    assert "'Ada', Speed" in refusal


def test_an_untitled_fight_is_named_after_its_opponents(client, campaign):
    foes = [{"name": "Orc", "count": 3}, *({"name": each} for each in ("Wolf", "Troll", "Bear"))]
    wanted, title = draft(opponents=foes), "Against 3 × Orc, Wolf, Troll, …"
    assert body(post(client, "draft", wanted)) == title
    assert begin(client, campaign, wanted).encounter.start.title.en == title
    post(client, "saved", wanted)
    assert Drafts(campaign, "ennya").saved()[0].draft.title == title


def test_a_system_needs_no_weapons_and_no_ambush(client, campaign, monkeypatch):
    client.get("/builder/ennya")  # The templates keep their list of systems.
    for name, value in vars(SYSTEMS).items():  # On copies, so that Brawl leaves with this test.
        monkeypatch.setattr(SYSTEMS, name, copy(value))
    SYSTEMS.add(["brawl"], BRAWL)
    monkeypatch.setitem(catalogue("en"), "system.brawl", "Brawl")
    campaign.library("brawl").save("characters", {"name": "Ada", "life": 9})
    assert 'name="ambush"' not in client.get("/builder/brawl").text
    assert 'name="guard"' in client.get("/library/brawl/characters/1").text
    fight = begin(client, campaign, {"opponents": [{"name": "Ruffian"}]}, "brawl")
    assert [each.name for each in fight.encounter.start.fighters] == ["Ada", "Ruffian"]


def test_a_character_opens_an_ambush_that_can_be_spotted(client, campaign):
    campaign.library("trauma").save("characters", TRAUMA_ADA)
    wanted = draft("trauma", ambush="party", opener="Ada")
    ambush = begin(client, campaign, wanted, "trauma").encounter.start.ambush
    assert (ambush.opener, ambush.spotting) == ("ada", True)
    refused = post(client, "begin", wanted | {"ambush": "enemies"}, "trauma")
    assert refused.is_client_error
    assert "Ada" in refused.text


@pytest.mark.parametrize("grid", ["hex", "square"])
@pytest.mark.parametrize("distance", [1, 11])
def test_the_sides_begin_as_far_apart_as_asked(client, campaign, grid, distance):
    wanted = draft("trauma", 7, grid=grid, width=12, height=7, distance=distance)
    ally, *foes = begin(client, campaign, wanted, "trauma").encounter.start.fighters
    cells = grid_of(grid, 12, 7)
    gaps = [cells.distance(cells.cell(*ally.position), cells.cell(*each.position)) for each in foes]
    assert min(gaps) == distance


def test_an_opponents_options_and_the_dice_reach_the_fight(client, campaign):
    troop = {"name": "Orc", "hidden": True, "alias": "Shadow", "tactics": "guarded"}
    journal = begin(client, campaign, draft(opponents=[troop]), dice="typed")
    orc = journal.encounter.start.fighters[1]
    assert (orc.hidden, orc.alias, orc.tactics) == (True, "Shadow", "guarded")
    assert journal.first_seats[False].dice == "typed"


@pytest.mark.parametrize(
    ("keys", "code"),
    [
        ({"opponents": []}, "empty_side"),
        ({"allies": []}, "empty_side"),
        ({"count": 51}, "too_large"),
        ({"count": "1.5"}, "not_whole"),
        ({"opponents": [{"name": "Dragon"}]}, "fighters_gone"),
        ({"grid": "hex", "width": 10}, "too_far_apart"),
        ({"grid": "hex", "width": 2, "height": 1, "distance": 1, "count": 2}, "map_full"),
    ],
)
def test_a_draft_that_cannot_be_fought_is_explained(client, campaign, keys, code):
    assert problem(post(client, "begin", draft(**keys)), 422) == code
    assert campaign.fights() == []


def test_an_error_names_the_field_as_the_page_does(client):
    refusal = body(post(client, "draft", draft(count=77)), 422)["error"]
    assert refusal.startswith("Opponents, 'Goblin', Number: 77")
    picks = [{"id": 1, "name": "Ada", "start": {"speed": -1}}]
    refusal = body(post(client, "draft", {"characters": picks}), 422)["error"]
    assert refusal.startswith("Party, 'Ada', At the start, Speed")


@pytest.mark.parametrize("system", FOE)
def test_more_opponents_lower_the_chance(client, system):
    few, many = (body(post(client, "figures", draft(system, n), system)) for n in (1, 8))
    few_ends, many_ends = ([*map(int, re.findall(r"\d+", it["chance"]))] for it in (few, many))
    assert min(few_ends) > 50 > max(many_ends)
    assert f'data-risk="{FRIEND[system]}"' in many["risks"]
    assert "<svg" in many["charts"]
    assert "Balanced" in many["charts"]
    assert "style" not in many["charts"] + many["risks"]


def test_a_deadly_fight_has_more_opponents_than_an_easy_one_if_they_fit(client):
    def suggested(difficulty, **keys):
        wanted = draft(opponents=[], allies=[{"name": "Knight"}], **keys)
        return body(post(client, "suggestion", wanted, difficulty=difficulty, opponent="Orc"))

    easy, deadly = suggested("easy"), suggested("deadly")
    assert easy["count"] < deadly["count"]
    assert "25 %" in deadly["suggestion"]
    assert "from 13 fights" in deadly["figures"]["risks"]
    found = re.search(r"is then ([\d.]+) %", deadly["suggestion"])[1]
    assert deadly["suggestion"].count(f"{found} %") >= 2  # its bar, and the note
    assert f"plain {round(float(found))} %" in deadly["figures"]["risks"]
    assert suggested("deadly", grid="hex", width=2, height=1, distance=1)["count"] == 1


def test_a_search_that_runs_out_of_time_suggests_nothing(client, monkeypatch):
    monkeypatch.setattr(difficulty, "SEARCH_SECONDS", -1)
    reply = body(post(client, "suggestion", draft(), difficulty="even", opponent="Goblin"))
    assert reply["count"] is None


@pytest.mark.anyio
async def test_hanging_up_ends_the_simulation(evening, monkeypatch):
    started, ended = threading.Event(), threading.Event()

    def endless(job, *_):
        started.set()
        if job.cancelled.wait(20):
            ended.set()

    monkeypatch.setattr(SimulationJob, "simulate", endless)
    unread = [{"type": "http.request", "body": json.dumps({"draft": draft()}).encode()}]

    async def receive():
        if unread:
            return unread.pop()
        await asyncio.to_thread(started.wait, 20)
        return {"type": "http.disconnect"}

    headers = {"host": "127.0.0.1", "authorization": f"Bearer {SECRET}"}
    headers["content-type"] = "application/json"
    scope = {"type": "http", "method": "POST", "path": "/builder/ennya/figures"}
    scope |= {
        "query_string": b"",
        "headers": [(a.encode(), b.encode()) for a, b in headers.items()],
    }
    await evening.app(scope, receive, asyncio.Queue().put)
    assert await asyncio.to_thread(ended.wait, 20)


def test_a_running_fights_forecast_goes_first():
    situation, forecaster = Situation(load_encounter("ennya-duell", "en").start), Forecaster()

    def fights_played():
        def work(job):
            return job.simulate(situation, Budget(10**6, 60, 1)).fights

        return asyncio.run(forecaster.in_spare_time(work, 0.3))

    assert fights_played() > 1
    forecaster.live_forecasts = 1
    assert fights_played() == 1
    forecaster.close()


def test_a_fight_that_takes_too_long_ends_the_worker_and_is_explained(monkeypatch):
    monkeypatch.undo()
    monkeypatch.setattr(simulation_worker, "LONGEST_BATCH_SECONDS", 0.05)
    forecaster = Forecaster()

    def fights_played(situation):
        return asyncio.run(
            forecaster.in_spare_time(lambda job: job.simulate(situation, Budget(1, 60, 1)), 60)
        ).fights

    with pytest.raises(KampfrundeError, match="too long"):
        fights_played(SimpleNamespace(answers=(), build=partial(time.sleep, 20)))
    monkeypatch.undo()
    duel = Situation(load_encounter("ennya-duell", "en").start)
    assert fights_played(duel) == 1  # on a new worker
    forecaster.close()


def test_saved_encounters_come_back_and_leave_the_librarys_undo_alone(client, campaign):
    character(campaign, "Hedda")
    change, drafts = campaign.library("ennya").last_change(), Drafts(campaign, "ennya")

    def counts(listed):
        return [each.draft.opponents[0].count for each in listed]

    def do(verb, saved, system="ennya"):
        return client.post(f"/builder/{system}/saved/{saved}", json={"do": verb})

    assert problem(post(client, "saved", {}), 422) == "needs_title"
    for count in (2, 3, 3):
        assert post(client, "saved", draft(count=count, title="Brücke")).is_success
    assert (counts(drafts.saved()), counts(drafts.deleted())) == ([3], [2])
    first = drafts.deleted()[0].id
    do("restore", first)
    assert (counts(drafts.saved()), counts(drafts.deleted())) == ([2], [3])
    client.post("/builder/ennya/open", json={"saved": first})
    assert drafts.current() == drafts.saved()[0].draft
    do("delete", first)
    assert drafts.saved() == []
    problem(do("restore", first, "trauma"), 404)
    problem(do("delete", 1), 404)
    assert campaign.library("ennya").last_change() == change


def test_replacing_a_saved_encounter_is_said_and_taken_back(client, campaign):
    def button(page):
        assert "replaced the earlier encounter &#34;Brücke&#34;" in page.text
        return re.search(r'id="unreplace" data-do="restore" value="(\d+)"', page.text)[1]

    assert "replaced the" not in post(client, "saved", draft(count=2, title="Brücke")).text
    page = post(client, "saved", draft(count=3, title="Brücke"))
    for count in (2, 3):
        page = client.post(f"/builder/ennya/saved/{button(page)}", json={"do": "restore"})
        (saved,) = Drafts(campaign, "ennya").saved()
        assert saved.draft.opponents[0].count == count


@pytest.mark.parametrize("afresh", [False, True])
def test_an_unsaved_draft_is_set_aside_and_comes_back(client, campaign, afresh):
    def opened(saved):
        return body(client.post("/builder/ennya/open", json={"saved": saved}))

    drafts, picks = Drafts(campaign, "ennya"), [{"id": character(campaign, "Bo"), "name": "Bo"}]
    post(client, "saved", draft(count=2))
    saved = drafts.saved()[0].id
    assert opened(saved) is None  # An empty draft is no loss,
    post(client, "draft", draft(count=2, characters=picks))
    assert opened(saved) is None  # and neither is a saved one.
    post(client, "draft", draft(count=5, grid="hex"))
    set_aside = opened(None if afresh else saved)
    assert [each.count for each in drafts.current().opponents] == ([] if afresh else [2])
    page = client.get("/builder/ennya", params={"set_aside": set_aside}).text
    assert f'id="back-to-draft" data-do="reopen" value="{set_aside}"' in page
    assert opened(set_aside) is None
    assert (drafts.current().opponents[0].count, drafts.current().grid) == (5, "hex")
    assert opened(saved) == set_aside
    assert len(drafts.deleted()) == 1


def test_whoever_has_gone_is_named_and_a_renamed_character_is_not(client, campaign):
    library = campaign.library("ennya")
    picks = [{"id": character(campaign, name), "name": name} for name in ("Hedda", "Bo")]
    beast = library.save("opponents", {"name": "Drache", "life": 90})
    post(client, "draft", draft(characters=picks, opponents=[{"name": "Drache"}, {"name": "Ork"}]))
    library.delete(beast)
    library.delete(picks[0]["id"])
    library.save("characters", {"name": "Bodo", "life": 9}, picks[1]["id"])
    page = client.get("/builder/ennya").text
    assert "left out: Hedda, Drache." in page
    assert 'value="1" data-opponent="Orc"' in page


def test_names_stay_text(client, campaign):
    character(campaign, HOSTILE)
    campaign.library("ennya").save("opponents", {"name": HOSTILE, "life": 30})
    wanted = {"title": HOSTILE, "opponents": [{"name": HOSTILE, "alias": HOSTILE}]}
    post(client, "draft", wanted)
    shown = [post(client, "saved", wanted).text, client.get("/builder/ennya").text]
    figures = body(post(client, "figures", wanted))
    search = body(post(client, "suggestion", wanted, difficulty="easy", opponent=HOSTILE))
    for html in (*shown, figures["risks"], figures["charts"], search["suggestion"]):
        assert "&lt;xss" in html
        assert "<xss" not in html
        assert 'onxss="' not in html


@pytest.mark.parametrize("system", FOE)
def test_a_draft_and_its_stored_fight_give_the_same_file(tmp_path, system):
    wanted = draft(system, 2, title='Die "Brücke"/Süd', ambush="enemies", grid="hex")
    with Campaign(tmp_path / "c.sqlite3") as campaign, client_for(campaign) as client:
        start = begin(client, campaign, wanted, system).encounter.start
        file = post(client, "encounter.toml", wanted, system)
    with Campaign(tmp_path / "c.sqlite3") as campaign, client_for(campaign) as client:
        assert client.get("/fights/1/encounter.toml").text == file.text
    assert file.headers["content-disposition"].startswith("attachment")
    assert parse_encounter(file.text, "", "en").start == start


def test_a_saved_encounter_and_its_file_have_all_that_its_fighters_need(client, campaign):
    library = campaign.library("trauma")
    rows = [{"range": "1-6", "text": "Kopf", "effects": {"kind": "condition", "name": "Ruß"}}]
    library.save_all("conditions", [{"name": name} for name in ("Ruß", "Glut", "Unbenutzt")])
    library.save("tables", {"name": "Zonen", "dice": "1W6", "rows": rows})
    library.save("hits", {"zones": "Zonen", "wounds": "Zonen"})
    library.save("rules", {"resolution": "tables"})
    library.save("abilities", {"name": "Funke", "effects": {"kind": "condition", "name": "Glut"}})
    library.save("opponents", TRAUMA_ADA | {"name": "Hexe", "abilities": "Funke"})
    post(client, "saved", draft("trauma", opponents=[{"name": "Hexe"}]), "trauma")
    (saved,) = Drafts(campaign, "trauma").saved()
    wanted = saved.draft.model_dump()
    start = begin(client, campaign, wanted, "trauma").encounter.start
    assert (start.conditions.keys(), start.hits.zones) == ({"russ", "glut"}, "Zonen")
    file = post(client, "encounter.toml", wanted, "trauma").text
    assert parse_encounter(file, "", "en").start == start
    assert "Unbenutzt" not in file
