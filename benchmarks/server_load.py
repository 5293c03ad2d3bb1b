"""What long work costs a real server on loopback: memory, other clients' waiting, and its end.

    scripts/benchmark server_load [PART OF A CASE'S NAME]

"memory" reopens a TRAUMA fight of 1,500 answers 30 times, each time after ten other fights.
Each "wait" is the longest that another client waits while one job runs. That client answers in a
small fight of its own, 20 ms after each reply, and every answer is written to disk.
"end" is the time from a signal until server and worker are gone. It needs Linux or macOS.
"""

import os
import signal
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache, partial
from pathlib import Path
from typing import Any

from websockets.sync.client import connect

from battles import PLAYERS, battle
from kampfrunde.api import Fight, start_journal
from kampfrunde.campaign.campaign import Campaign
from kampfrunde.formats.encounter.reading import load_encounter, parse_encounter
from support.web import running_server

ANSWERS, REOPENINGS, OTHERS, WEAPONS = 1500, 30, 10, 4999
LONGEST_WAIT_MS, LONGEST_END_MS = 200, 2000
# The last ten reopenings may peak this far above the first ten. The allocator keeps and gives back
# about 40 MB now and then; a leak of the fight would add twice that at each reopening.
LEVEL_MB = 50
PAUSE_SECONDS = 0.02


def verdict(figure: float, target: float) -> str:
    return f"(target {target:,}: {'met' if figure <= target else 'MISSED'})"


@cache
def stored_campaign() -> bytes:
    """Fight 1 is the long one, and the others are short."""
    with tempfile.TemporaryDirectory() as folder:
        with Campaign(path := Path(folder, "campaign.sqlite3"), durable=False) as campaign:
            long = parse_encounter(battle("trauma", 2 * PLAYERS, life=20_000), "Long", "en")
            campaign.add(journal := start_journal(long, 1, "digital", "tactics"))
            for _ in range(ANSWERS):
                Fight(journal).answer()
            short = load_encounter("ennya-duell", "en")
            for seed in range(OTHERS):
                campaign.add(start_journal(short, seed, "typed", "person"))
        return path.read_bytes()


@contextmanager
def serving(with_long_fight: bool = False) -> Iterator[Any]:
    with tempfile.TemporaryDirectory() as folder:
        if with_long_fight:
            Path(folder, "campaign.sqlite3").write_bytes(stored_campaign())
        with running_server(folder) as server:
            server.client.timeout = 600
            yield server


def get(server: Any, route: str) -> None:
    """In pieces, so that this process does not hold up its own other client."""
    with server.client.stream("GET", route) as response:
        for _ in response.raise_for_status().iter_raw():
            pass


def start(server: Any, encounter: str) -> int:
    started = server.client.post("/fights/example", json={"encounter": encounter, "seed": 1})
    return int(started.raise_for_status().text)


def command(server: Any, fight: int, status: int = 200, **keys: object) -> None:
    with server.client.stream("POST", f"/api/v1/fights/{fight}/commands", json=keys) as response:
        assert response.status_code == status, response.read()[:500]
        for _ in response.iter_raw():
            pass


def memory() -> None:
    with serving(with_long_fight=True) as server:
        sizes = []
        for _ in range(REOPENINGS):
            get(server, "/fights/1")
            resident = subprocess.check_output(["ps", "-o", "rss=", "-p", str(server.pid)])
            sizes.append(int(resident) / 1000)
            for other in range(2, 2 + OTHERS):
                get(server, f"/api/v1/fights/{other}")
    shown = ", ".join(f"{sizes[at - 1]:.0f} MB after {at}" for at in (1, 2, 10, 20, REOPENINGS))
    growth = max(0, max(sizes[-10:]) - max(sizes[:10]))
    print(f"memory: {shown}; growth {growth:.0f} MB {verdict(growth, LEVEL_MB)}")


class OtherClient:
    def __init__(self, server: Any) -> None:
        self._client = server.client
        encounter = battle("ennya", 2 * PLAYERS, life=20_000)
        self._fight = self._client.get(f"/api/v1/fights/{start(server, encounter)}").json()
        self._answer()

    def _answer(self) -> float:
        answer = {"do": "answer", "question": self._fight["questions"][0]["id"]}
        started = time.perf_counter()
        reply = self._client.post(f"/api/v1/fights/{self._fight['id']}/commands", json=answer)
        waited = time.perf_counter() - started
        self._fight = reply.raise_for_status().json()["fight"]
        return waited * 1000

    def during(self, name: str, job: Callable[[], object]) -> None:
        waits: list[float] = []
        done = threading.Event()

        def keep_answering() -> None:
            waits.append(self._answer())
            while not done.wait(PAUSE_SECONDS):
                waits.append(self._answer())

        (answering := threading.Thread(target=keep_answering)).start()
        started = time.perf_counter()
        try:
            job()
            seconds = time.perf_counter() - started
        finally:
            done.set()
            answering.join()
        longest = f"{max(waits):.0f} ms {verdict(max(waits), LONGEST_WAIT_MS)}"
        print(f"wait, {name}: {longest}, of {len(waits)} answers in {seconds:.1f} s", flush=True)


def wait_idle() -> None:
    with serving() as server:
        OtherClient(server).during("nothing else", partial(time.sleep, 2))


def wait_endless() -> None:
    with serving() as server:
        fight = start(server, battle("trauma", 20, life=1_000_000))
        play = partial(command, server, fight, 422, do="play")
        OtherClient(server).during("play refused, life 1,000,000", play)


def wait_crowd() -> None:
    with serving() as server:
        other, crowd = OtherClient(server), battle("trauma", 500, 100)
        other.during("starting 500 fighters on a map", partial(start, server, crowd))
        other.during("their screen", partial(get, server, "/fights/2"))
        other.during("playing them out", partial(command, server, 2, do="play"))
        other.during("their events", partial(get, server, "/api/v1/fights/2/events"))
        other.during("their log", partial(get, server, "/fights/2/log.md"))


def wait_long_fight() -> None:
    with serving(with_long_fight=True) as server:
        other = OtherClient(server)
        other.during("opening 1,500 answers", partial(get, server, "/fights/1"))
        other.during("their whole log", partial(get, server, "/fights/1/dialog/log"))
        fight = start(server, battle("trauma", 20, life=600))
        seat = partial(command, server, fight, do="seat", actions="tactics", defence="tactics")
        other.during("giving a long fight to tactics", seat)


def wait_import() -> None:
    rows = "".join(f"Blade {number};1W6+{number % 5};3;B\n" for number in range(WEAPONS))
    table = f"name;damage;ak;pk\n{rows}".encode()

    def send(route: str) -> None:
        sent = server.client.post(f"/import/ennya{route}?kind=weapons", content=table)
        assert sent.is_success, sent.text

    with serving() as server:
        other = OtherClient(server)
        other.during("previewing 4,999 weapons", partial(send, "/preview"))
        other.during("importing them", partial(send, ""))
        other.during("listing them", partial(get, server, "/library/ennya/weapons"))
        other.during("starting a fight with them", partial(start, server, battle("ennya", 8)))


def wait_odds_and_moves() -> None:
    def answer(fight: int, times: int) -> None:
        get(server, route := f"/fights/{fight}")
        for _ in range(times):
            revision = server.client.get(f"{route}/screen").json()["revision"]
            get(server, f"{route}/odds?revision={revision}")
            line = {"do": "line", "text": "", "revision": revision}
            assert not server.client.post(f"{route}/screen", json=line).json()["refused"]

    with serving() as server:
        other = OtherClient(server)
        heavy = battle("ennya", 8, life=20_000, weapon={"damage": "100W10"})
        other.during("odds of 100W10", partial(answer, start(server, heavy), 3))
        wide = battle("trauma", 8, 500, fighter={"mount": "Horse"})
        other.during("moves on 500 by 500 cells", partial(answer, start(server, wide), 10))


def end() -> None:
    for name in ("SIGINT", "SIGTERM", "SIGKILL"):
        with serving() as server:
            fight = start(server, battle("trauma", 500, 100, life=300))
            address = f"ws://127.0.0.1:{server.port}/fights/{fight}/watch?key={server.secret}"
            with connect(address, proxy=None):
                time.sleep(3)  # By now the worker is in its first fight.
                started = time.perf_counter()
                # A terminal sends Ctrl-C to the whole group.
                (os.killpg if name == "SIGINT" else os.kill)(server.pid, getattr(signal, name))
                server.communicate()  # The worker shares the pipes, which close when it has ended.
                waited = (time.perf_counter() - started) * 1000
        print(f"end, {name}: {waited:.0f} ms {verdict(waited, LONGEST_END_MS)}", flush=True)


CASES = {
    "memory": memory,
    "wait, idle": wait_idle,
    "wait, endless": wait_endless,
    "wait, crowd": wait_crowd,
    "wait, long fight": wait_long_fight,
    "wait, import": wait_import,
    "wait, odds and moves": wait_odds_and_moves,
    "end": end,
}

if __name__ == "__main__":
    wanted = sys.argv[1] if len(sys.argv) > 1 else ""
    for case in [wanted] if wanted in CASES else [each for each in CASES if wanted in each]:
        CASES[case]()
