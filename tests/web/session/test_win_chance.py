"""The win chance and the revision, which the GM's tab is told over its WebSocket."""

import asyncio
import os
import threading
from concurrent.futures import CancelledError
from contextlib import closing
from queue import Queue
from types import SimpleNamespace

import pytest
from starlette.websockets import WebSocketDisconnect

from kampfrunde.analysis.simulation import Situation
from kampfrunde.analysis.workers import Workers
from kampfrunde.formats.encounter.reading import build_encounter
from kampfrunde.web.session import simulation_worker
from support.web import PATIENCE

WATCH = "ws://127.0.0.1:8642/fights/1/watch"


@pytest.fixture(autouse=True)
def _eager_and_brief(monkeypatch):
    monkeypatch.setattr(simulation_worker, "QUIET_SECONDS", 0)
    monkeypatch.setattr(
        simulation_worker, "LIVE_BUDGET", simulation_worker.Budget(20, PATIENCE, 20)
    )


@pytest.fixture
def simulations(monkeypatch):
    """Each simulation that starts. It ends when it is released, with the chance it was given."""
    started, release_all = Queue(), []

    def simulate(situation, fights, seed, executor, progress, stop, around_batch, endings):
        run = SimpleNamespace(stop=stop, release=threading.Event(), chance=0.11)
        release_all.append(run.release.set)
        started.put(run)
        run.release.wait(PATIENCE)
        return SimpleNamespace(sides={"Isaura": run}, fights=fights, left_out=())

    monkeypatch.setattr(simulation_worker, "simulate", simulate)
    yield lambda: started.get(timeout=PATIENCE)
    for release in release_all:
        release()


def test_the_win_chance_arrives(client, script):
    script.until_a_roll()
    with client.websocket_connect(WATCH) as socket:
        assert socket.receive_json() == {
            "revision": script.fight["revision"],
            "forecast": None,
            "phones": "Phones",
        }
        news = socket.receive_json()
    assert news["revision"] == script.fight["revision"]
    assert all(text in news["forecast"] for text in ("Isaura", "Gernot", "%"))


def test_sides_behind_a_closed_door_are_simulated_with_it_open(client):
    text = """system = "ennya"
    rules = { distance = "map" }
    map = { grid = "square", width = 4, height = 1, doors = [{ bounds = [[2, 0], [2, 1]] }] }
    fighters = [
      { template = "Troll", side = "Us", position = [0, 0], player = true },
      { template = "Goblin", side = "Them", position = [3, 0] },
    ]"""
    assert client.post("/fights/file?name=a.toml", content=text).is_success
    with client.websocket_connect(WATCH) as socket:
        socket.receive_json()
        forecast = socket.receive_json()["forecast"]
    assert "doors open" in forecast
    assert "draw" not in forecast


def test_it_is_cancelled_when_the_fight_moves_on(client, script, simulations):
    with client.websocket_connect(WATCH) as socket:
        socket.receive_json()
        outdated = simulations()
        assert not outdated.stop()
        script.answer()  # It does not wait for the simulation.
        assert socket.receive_json() == {
            "revision": script.fight["revision"],
            "forecast": None,
            "phones": "Phones",
        }
        current = simulations()
        assert (outdated.stop(), current.stop()) == (True, False)
        current.chance = 0.77
        outdated.release.set()
        current.release.set()
        assert "77 %" in socket.receive_json()["forecast"]


def test_a_cancelled_forecast_frees_the_worker_in_mid_fight(monkeypatch):
    """Played to its end, the batch would keep the worker, and give a result."""
    fighters = [{"template": "Troll", "side": side, "count": 50, "life": 10**6} for side in "AB"]
    encounter = build_encounter({"system": "ennya", "fighters": fighters}, "Endless", "en")
    forecaster, batches = simulation_worker.Forecaster(), Queue()
    submit = Workers.submit

    def noting_submit(*arguments):
        batches.put(batch := submit(*arguments))
        return batch

    async def begin_and_cancel():
        forecast = asyncio.create_task(forecaster.forecast(Situation(encounter.start)))
        batch = await asyncio.to_thread(batches.get, timeout=PATIENCE)
        forecast.cancel()
        return await asyncio.to_thread(batch.exception, PATIENCE)

    monkeypatch.setattr(Workers, "submit", noting_submit)
    with closing(forecaster):
        assert isinstance(asyncio.run(begin_and_cancel()), CancelledError)


def test_a_fight_that_is_not_there_cannot_be_watched(client):
    for url in (WATCH, WATCH.replace("/1/", "/x/"), "ws://127.0.0.1:8642/static/gm/controls.js"):
        with pytest.raises(WebSocketDisconnect), client.websocket_connect(url):
            pass


def test_an_idle_worker_gives_way_to_one_that_finds_the_new_build(monkeypatch, tmp_path):
    monkeypatch.setenv("KAMPFRUNDE_BUILD", str(tmp_path / "build"))
    forecaster = simulation_worker.Forecaster()

    def worker(job):
        return job.pool.submit(os.getpid).result()

    def run(work):
        return asyncio.run(forecaster.in_spare_time(work, PATIENCE))

    def build_ends_during(job):
        (tmp_path / "build").mkdir()
        return run(worker), worker(job)

    with closing(forecaster):
        first = run(worker)
        assert run(build_ends_during) == (first, first)
        assert first != run(worker) == run(worker)
