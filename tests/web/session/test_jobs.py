"""Long work. Each test holds it at some point, and uses the server meanwhile."""

import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from kampfrunde.campaign.campaign import Campaign
from kampfrunde.campaign.history import runner
from kampfrunde.campaign.library.batch import Batch
from kampfrunde.campaign.library.library import Library
from kampfrunde.campaign.storage.fight_codec import FightCodec
from kampfrunde.web import api_v1
from kampfrunde.web.gm import job_routes, screen
from kampfrunde.web.session import jobs, new_fight, open_fights
from support.web import EXAMPLES, PATIENCE, Script, body, client_for, problem

WEAPONS = "name;ak;pk;damage\nSabre;3;B;1W8\n"
RUNNING = runner.Runner, "_checkpoint"
STORING = FightCodec, "appending"


@pytest.fixture(autouse=True)
def _all_work_is_long(monkeypatch):
    monkeypatch.setattr(jobs, "BRIEF_SECONDS", -1)
    monkeypatch.setattr(runner, "_ENTRIES_BETWEEN_REPORTS", 1)
    monkeypatch.setattr(api_v1, "MANY_EVENTS", 0)


class Held:
    """A request whose work waits at its first call of a function, until `finish`."""

    def __init__(self, monkeypatch, pool, place, request):
        original, reached, self.release = getattr(*place), threading.Event(), threading.Event()

        def waiting(*arguments, **keys):
            if not reached.is_set():
                reached.set()
                assert self.release.wait(PATIENCE)
            return original(*arguments, **keys)

        monkeypatch.setattr(*place, waiting)
        self.reply = pool.submit(request)
        assert reached.wait(PATIENCE)

    def finish(self):
        self.release.set()
        return self.reply.result(PATIENCE)


@pytest.fixture
def pool():
    with ThreadPoolExecutor(3) as pool:
        yield pool


@pytest.fixture
def hold(monkeypatch, pool, client):
    held = []
    yield lambda *keys: held.append(Held(monkeypatch, pool, *keys)) or held[-1]
    for each in held:
        each.release.set()


def on_disk(campaign, script):
    campaign.database.copy_to(copy := campaign.path.with_name("copy.sqlite3"))
    with Campaign(copy) as other, client_for(other) as client:
        return body(client.get(f"{script.url}/events"))


@pytest.mark.parametrize("place", [RUNNING, STORING])
@pytest.mark.parametrize(
    "command", [{"do": "play"}, {"do": "seat", "dice": "digital", "actions": "tactics"}]
)
def test_others_are_served_and_see_no_half_made_change(client, campaign, hold, place, command):
    script, other = Script(client), Script(client)
    before = script.stored()
    held = hold(place, lambda: script.do(**command))
    other.answer()
    assert script.stored() == before
    assert client.get("/fights/1").status_code == 200
    held.finish()
    assert script.fight["revision"] != before[0]["revision"]
    assert script.stored() == (script.fight, script.log)
    assert on_disk(campaign, script) == script.log != before[1]


@pytest.mark.parametrize("example", EXAMPLES.values())
def test_a_fight_goes_the_same_way_on_the_loop_and_beside_it(client, monkeypatch, example):
    logs = []
    for seconds, crowd in ((PATIENCE, 100), (-1, 100), (-1, 0)):
        monkeypatch.setattr(jobs, "BRIEF_SECONDS", seconds)
        monkeypatch.setattr(open_fights, "BRIEF_SECONDS", PATIENCE)
        monkeypatch.setattr(open_fights, "CROWD", crowd)
        script = Script(client, example)
        for _ in range(12):
            script.answer()
        script.do("correct", id=script.fight["rolls"][-1]["id"], roll=1)
        script.do("undo")
        script.do("play")
        logs.append(script.log)
    assert logs[0] == logs[1] == logs[2]


@pytest.mark.parametrize("place", [RUNNING, STORING])
def test_a_stopped_command_changes_nothing(client, campaign, hold, place):
    script, twin = Script(client), Script(client)
    before = script.stored()
    held = hold(place, lambda: script.post("play"))
    assert client.post("/jobs/fight-1/stop").status_code == 204
    refusal = held.reply.result(PATIENCE)  # It does not wait for the work.
    assert (problem(refusal, 409), script.stored()) == ("stale", before)
    assert "stopped" in refusal.json()["error"]
    held.finish()
    script.do("play")
    twin.do("play")
    assert on_disk(campaign, script) == script.log == twin.log


def test_a_stopped_line_keeps_none_of_its_answers(client, script, monkeypatch):
    while script.question["kind"] != "roll" or script.question["purpose"] != "attack":
        script.answer()
    before, run, runs = script.stored(), runner.Runner.run, []
    job = lambda: client.app.campaigns.current.fights.get(1).job  # noqa: E731

    def stop_at_the_second_die(*arguments, **keys):
        runs.append(run(*arguments, **keys))
        if len(runs) == 2:
            client.portal.call(job().stop)
        return runs[-1]

    monkeypatch.setattr(runner.Runner, "run", stop_at_the_second_die)
    line = {"do": "line", "text": "5 3", "revision": script.fight["revision"]}
    reply = body(client.post("/fights/1/screen", json=line))
    assert (reply["refused"], reply["notices"]) == (True, ["Stopped. Nothing was changed."])
    assert (len(runs), script.stored()) == (2, before)


def test_after_a_slow_screen_the_next_is_built_beside_the_loop(client, script, hold, monkeypatch):
    monkeypatch.setattr(open_fights, "BRIEF_SECONDS", -1)
    script.stored()
    held = hold((screen, "scene"), lambda: client.get("/fights/1/screen"))
    asked_at = script.fight["revision"]
    script.answer()
    assert body(held.finish())["revision"] == asked_at


def test_a_second_command_waits_or_is_stale(client, script, hold, pool):
    held = hold(RUNNING, lambda: script.post("play"))
    late = pool.submit(script.post, "undo", revision=script.fight["revision"])
    waiting = pool.submit(script.post, "override", verb="note", details={"text": "Rain"})
    lock = client.app.campaigns.current.fights.get(1)._one_command
    while len(lock._waiters or ()) < 2:
        assert not late.done()
        assert not waiting.done()
        script.stored()
    assert body(held.finish())["fight"]["over"]
    assert problem(late.result(PATIENCE), 409) == "stale"
    assert body(waiting.result(PATIENCE))["fight"]["over"]
    assert "Rain" in script.stored()[1][-1]["text"]


def test_deleting_a_fight_stops_its_command(client, script, hold):
    held = hold(RUNNING, lambda: script.post("play"))
    client.post("/fights/1/deleted", json={"deleted": True})
    problem(held.finish(), 409)
    client.post("/fights/1/deleted", json={"deleted": False})
    assert script.stored()[1] == script.log


def test_opening_another_campaign_stops_it_too(client, campaign, script, hold):
    held = hold(STORING, lambda: script.post("play"))
    other = body(client.post("/campaigns", json={"name": "Other"}))
    assert client.post(f"/campaigns/{other}", json={"do": "open"}).status_code == 204
    problem(held.finish(), 409)
    with Campaign(campaign.path) as reopened:
        assert not reopened.open(1).checkpoint.snapshot.over


def test_a_tab_is_told_the_progress(client, script, hold, monkeypatch):
    monkeypatch.setattr(job_routes, "PROGRESS_AFTER_SECONDS", 0)
    with client.websocket_connect("ws://127.0.0.1:8642/jobs/fight-1/progress/playing") as socket:
        held = hold(STORING, lambda: script.do("play"))
        told = socket.receive_json()
        held.finish()
        while f"round {script.fight['round']} (" not in told:
            assert told
            told = socket.receive_json()
        while told:
            told = socket.receive_json()


def test_a_fight_is_read_once_for_all_who_ask(client, campaign, hold, pool, monkeypatch):
    monkeypatch.setattr(open_fights, "_KEPT_OPEN", 1)
    script, *_, other = (Script(client) for _ in range(4))
    held = hold((FightCodec, "latest"), lambda: client.get(script.url))
    second = pool.submit(client.get, script.url)
    other.answer()
    assert body(held.finish()) == body(second.result(PATIENCE))


def test_a_fight_is_listed_only_once_it_has_started(client, script, hold):
    held = hold((new_fight, "journal_for_a_gm"), lambda: Script(client))
    script.answer()
    assert len(body(client.get("/api/v1/fights"))) == 1
    assert held.finish().fight["id"] == 2


def test_a_long_log_is_that_of_the_moment_at_which_it_was_asked_for(client, script, hold):
    while not script.log:
        script.answer()
    before = script.log
    held = hold((api_v1, "event_json"), lambda: client.get(f"{script.url}/events"))
    script.do("play")
    assert body(held.finish()) == before != script.log


def own_weapons(campaign):
    return [item.record for item in campaign.library("ennya").items("weapons") if item.id]


@pytest.mark.parametrize("place", [(Batch, "check"), (Library, "batch")])
def test_an_import_builds_on_what_was_saved_meanwhile(client, campaign, script, hold, place):
    send = lambda text: client.post("/import/ennya?kind=weapons", content=text)  # noqa: E731
    held = hold(place, lambda: send(WEAPONS))
    script.answer()
    body(send("name;ak;pk;damage;ha\nSabre;1;B;1W4;7\n"))
    body(held.finish())
    assert [(each.damage, each.ha) for each in own_weapons(campaign)] == [("1W8", 7)]


def stopped_by_name(client, hold, place, path, **request):
    """Gives the request's status once its thread has ended."""
    held = hold(place, lambda: client.post(path, headers={"X-Job": "mine"}, **request))
    all_jobs = client.app.campaigns.current.fights.jobs
    (job,) = all_jobs.named("mine")
    client.post("/jobs/mine/stop")
    held.reply.result(PATIENCE)  # It does not wait for the work.
    status = held.finish().status_code
    client.portal.call(job.ended.wait)
    assert not all_jobs.named("mine")
    return status


def test_a_stopped_start_leaves_no_fight_and_the_party_at_home(client, campaign, hold):
    library = campaign.library("ennya")
    body(client.post("/import/ennya?kind=characters", content="name;life\nAda;30\n"))
    before, wanted = library.items("characters"), {"draft": {"opponents": [{"name": "Goblin"}]}}
    assert stopped_by_name(client, hold, RUNNING, "/builder/ennya/begin", json=wanted) == 409
    assert (campaign.fights(), library.items("characters")) == ([], before)
    assert body(client.post("/builder/ennya/begin", json=wanted)) == 1
    assert library.items("characters")[0].fight == 1


def test_a_stopped_import_stores_nothing(client, campaign, hold):
    path = "/import/ennya?kind=weapons"
    assert stopped_by_name(client, hold, (Batch, "check"), path, content=WEAPONS) == 409
    assert own_weapons(campaign) == []


def test_a_stop_spares_the_jobs_of_other_pages(client, campaign, hold):
    path, mine = "/import/ennya?kind=weapons", {"X-Job": "mine"}
    held = hold((Batch, "check"), lambda: client.post(path, content=WEAPONS, headers=mine))
    assert client.post("/jobs/theirs/stop").status_code == 204
    body(held.finish())
    assert len(own_weapons(campaign)) == 1


@pytest.mark.anyio
async def test_an_import_ends_when_its_page_is_left(evening, campaign, monkeypatch):
    reached, release, check = threading.Event(), threading.Event(), Batch.check

    def waiting(*arguments):
        reached.set()
        release.wait(PATIENCE)
        return check(*arguments)

    monkeypatch.setattr(Batch, "check", waiting)
    unread, sent = [{"type": "http.request", "body": WEAPONS.encode()}], []

    async def receive():
        if unread:
            return unread.pop()
        await asyncio.to_thread(reached.wait, PATIENCE)
        return {"type": "http.disconnect"}

    async def send(message):
        sent.append(message)

    key = evening.gm.client.headers["Authorization"].encode()
    headers = [(b"host", b"127.0.0.1"), (b"authorization", key)]
    request = {"method": "POST", "path": "/import/ennya", "query_string": b"kind=weapons"}
    await evening.app({"type": "http", "headers": headers} | request, receive, send)
    (job,) = evening.app.campaigns.current.fights.jobs._jobs
    release.set()
    await job.ended.wait()
    assert (sent[0]["status"], own_weapons(campaign)) == (409, [])


@pytest.mark.anyio
async def test_a_job_runs_one_piece_of_work_after_another(campaign):
    job = jobs.Jobs(campaign.database).new()
    for number in range(200):
        await job.run(lambda name=str(number): campaign.rename(name))
        assert await job.run(lambda: campaign.name) == str(number)
        assert await job.run(threading.get_ident) != threading.get_ident()
