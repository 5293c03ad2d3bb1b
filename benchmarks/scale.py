"""CPU time and peak memory at a usual size and at ten times that, through the server's routes.

    scripts/benchmark scale [PART OF A CASE'S NAME]

Each case and size has a process of its own. Memory is its peak above the idle server's.
"answer" is the mean of ten, each with all that tactics do until the next question.
A larger fight is also longer: "rounds" are the simulated fight's, "log entries" the played one's.
"""

import gc
import multiprocessing
import platform
import resource
import sqlite3
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing, contextmanager
from functools import partial
from math import isqrt
from pathlib import Path

from fastapi.testclient import TestClient

from battles import PLAYERS, SYSTEMS, battle
from kampfrunde.analysis.simulation import Situation, simulate
from kampfrunde.campaign.campaign import Campaign
from kampfrunde.campaign.storage.import_export import write_export
from kampfrunde.core.live import fight as live_fight
from kampfrunde.web.app import create_app
from kampfrunde.web.players import views
from kampfrunde.web.session.open_fights import OpenFight
from kampfrunde.wording.words import Words

SECRET = "0" * 32
ANSWERS = 10  # enough for a whole TRAUMA round, on a map too


class Server:
    """A server in this process, so that its CPU time can be read."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.seconds: dict[str, float] = {}
        self.counts: dict[str, float] = {}
        self.open()

    def open(self) -> None:
        self.campaign = Campaign(self.path)
        app = create_app(self.campaign, SECRET, False)
        self.open_campaign = app.campaigns.current  # type: ignore[attr-defined]
        headers = {"Authorization": f"Bearer {SECRET}"}
        self.client = TestClient(app, base_url="http://127.0.0.1:8642", headers=headers)

    @contextmanager
    def timing(self, task: str, times: int = 1) -> Iterator[None]:
        gc.collect()
        started = time.process_time()
        yield
        self.seconds[task] = (time.process_time() - started) / times

    def get(self, route: str) -> None:
        self.client.get(route).raise_for_status()

    def start(self, encounter: str, **seats: str) -> OpenFight:
        wanted = {"encounter": encounter, "seed": 1} | seats
        started = self.client.post("/fights/example", json=wanted).raise_for_status()
        fight: OpenFight = self.open_campaign.fights.get(started.json())
        return fight

    def do(self, fight: OpenFight, command: str, **keys: object) -> None:
        """As the page does it, so the reply has the screen's changes."""
        sent = {"do": command, "revision": fight.revision} | keys
        route = f"/fights/{fight.id}/screen?since={fight.revision}"
        reply = self.client.post(route, json=sent).raise_for_status().json()
        assert not reply["refused"], reply["error"]

    def answer(self, fight: OpenFight) -> None:
        self.do(fight, "line", text="")

    def phone(self, fight: OpenFight) -> None:
        self.open_campaign.keys.show(fight.id)
        assert views.phone(self.open_campaign.viewers, "hero-1", Words("en"))["own"]

    def reopen(self, fight: OpenFight) -> OpenFight:
        self.campaign.close()
        self.open()
        self.get("/api/v1/examples")  # A new server's first request sets up its routes.
        with self.timing("reopen"):
            self.get(f"/fights/{fight.id}")
        reopened: OpenFight = self.open_campaign.fights.get(fight.id)
        return reopened


def one_fight(server: Server, encounter: str) -> None:
    with server.timing("start"):
        fight = server.start(encounter)
    with server.timing("screen"):
        server.get(f"/fights/{fight.id}")
    with server.timing("phone"):
        server.phone(fight)
    with server.timing("answer", ANSWERS):
        for _ in range(ANSWERS):
            server.answer(fight)
    with server.timing("undo"):
        server.do(fight, "undo")
    fight = server.reopen(fight)
    with server.timing("simulate"):
        simulated = simulate(Situation(fight.journal.encounter.start), 1, seed=1)
    with server.timing("play out"):
        server.do(fight, "play")
    server.counts = {"rounds": simulated.mean_rounds, "log entries": len(fight.events)}


def crowd(system: str, mapped: bool, server: Server, fighters: int) -> None:
    """The map has twenty cells for each fighter."""
    one_fight(server, battle(system, fighters, isqrt(20 * fighters) if mapped else 0))


def wide_map(server: Server, cells: int) -> None:
    one_fight(server, battle("trauma", 2 * PLAYERS, isqrt(cells)))


def long_fight(system: str, server: Server, answers: int) -> None:
    fight = server.start(battle(system, 2 * PLAYERS, life=20_000))
    with server.timing("all answers"):
        for _ in range(answers):
            fight.answer()
    fight.changed()
    fight = server.reopen(fight)
    with server.timing("phone"):
        server.phone(fight)
    with server.timing("answer", ANSWERS):
        for _ in range(ANSWERS):
            server.answer(fight)
    with server.timing("undo"):
        server.do(fight, "undo")


def copy_fight(path: Path, copies: int) -> None:
    """Playing them all would take minutes."""
    with closing(sqlite3.connect(path)) as connection, connection:
        for number in range(2, 2 + copies):
            row = "SELECT ?, updated, summary, checksum, deleted FROM fights WHERE id = 1"
            connection.execute(f"INSERT INTO fights {row}", [number])
            rows = "SELECT ?, number, lines FROM commits WHERE fight = 1"
            connection.execute(f"INSERT INTO commits {rows}", [number])


def many_fights(server: Server, fights: int) -> None:
    encounter = battle("ennya", 2 * PLAYERS)
    fight = server.start(encounter)
    while not fight.over:
        fight.answer()
    server.campaign.close()
    copy_fight(server.path, fights - 1)
    with server.timing("open"):
        Campaign(server.path).close()
    server.open()
    server.get("/api/v1/examples")
    routes = {"start page": "/", "list": "/api/v1/fights", "party": "/party/ennya"}
    for task, route in routes.items():
        with server.timing(task):
            server.get(route)
    with server.timing("export"):  # Not by its route: this client would hold all of it in memory.
        server.campaign.database.copy_to(copy := server.path.with_name("copy"))
        write_export(copy, server.path.with_name("exported"))
    with server.timing("one more"):
        server.start(encounter)


Case = Callable[[Server, int], None]
CASES: dict[str, tuple[Case, int, str]] = {
    "ennya": (partial(crowd, "ennya", False), 50, "fighters"),
    "ennya, map": (partial(crowd, "ennya", True), 50, "fighters"),
    "trauma": (partial(crowd, "trauma", False), 50, "fighters"),
    "trauma, map": (partial(crowd, "trauma", True), 50, "fighters"),
    "wide map": (wide_map, 25_000, "cells"),
    "long ennya": (partial(long_fight, "ennya"), 150, "answers"),
    "long trauma": (partial(long_fight, "trauma"), 150, "answers"),
    "campaign": (many_fights, 100, "fights"),
}


def peak_megabytes() -> float:
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak / (1e6 if sys.platform == "darwin" else 1e3)


def warm_up(path: Path) -> None:
    """Templates, catalogues and validators are built at their first use."""
    server = Server(path)
    for system in SYSTEMS:
        one_fight(server, battle(system, 2 * PLAYERS, 10))
    server.get("/")
    server.get("/party/ennya")
    server.campaign.close()


def measure(name: str, size: int) -> dict[str, float]:
    with tempfile.TemporaryDirectory() as folder:
        warm_up(Path(folder, "warm", "campaign.sqlite3"))
        idle, server = peak_megabytes(), Server(Path(folder, "campaign.sqlite3"))
        CASES[name][0](server, size)
        server.campaign.close()
        figures = {f"{task}, ms": seconds * 1000 for task, seconds in server.seconds.items()}
        sizes = {
            "memory, MB": peak_megabytes() - idle,
            "file, MB": server.path.stat().st_size / 1e6,
        }
        return figures | sizes | server.counts


def in_a_new_process(name: str, size: int) -> dict[str, float]:
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(measure, name, size).result()


def shown(figure: float) -> str:
    return f"{figure:,.0f}" if figure >= 10 else f"{figure:.1f}"


def main(wanted: str) -> None:
    build = "interpreted" if live_fight.__file__.endswith(".py") else "compiled"
    print(f"Python {platform.python_version()}, {build}. Each figure: usual size / ten times that.")
    for name, (_, size, unit) in CASES.items():
        if wanted in name:
            usual, tenfold = (in_a_new_process(name, each) for each in (size, 10 * size))
            print(f"{name}: {size:,} / {10 * size:,} {unit}")
            cells = [
                f"{key} {shown(usual[key])} / {shown(tenfold[key])}".ljust(32) for key in usual
            ]
            for first in range(0, len(cells), 3):
                print("  " + " ".join(cells[first : first + 3]).rstrip(), flush=True)


if __name__ == "__main__":
    main(sys.argv[1] if len(sys.argv) > 1 else "")
