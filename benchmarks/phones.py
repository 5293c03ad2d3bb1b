"""From an answer until everyone is updated: 100 figures, 100 by 100 cells, 10 players, on loopback.

    scripts/benchmark phones

"Delivered" is until the GM's reply and every player's update have arrived. "Drawn" has the GM's
screen and one of the phones in Chromium, which then shares this machine with the server.

"Uncovered" is from the GM's stroke on one of 36 rooms, under a picture of 4,096 pixels a side,
until 5 phones have the update, the terrain and all new tiles. `phones fog` measures only that.
"""

import gc
import io
import json
import sys
import tempfile
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path
from statistics import median, quantiles

import httpx
from PIL import Image
from playwright.sync_api import Browser, Page
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import ClientConnection, connect

from chromium import launched
from kampfrunde.api import start_journal
from kampfrunde.campaign.campaign import Campaign
from kampfrunde.formats.encounter.reading import build_encounter
from kampfrunde.web.http.access import Keys
from screen import ANSWER, SYSTEMS, open_fight, verdict
from speed import SWORDS
from support.web import running_server

PLAYERS, FIGURES, CELLS = 10, 100, 100
ANSWERS = 100
FOG_PHONES, ROOMS, ROOM_METRES, PIXELS = 5, 6, 10, 4096  # ROOMS a side
QUIET_SECONDS = 0.5  # between answers; every update has arrived by then
# Else it is chance whether the start of the win chance's process falls on the first answer.
STARTING_SECONDS = 3

NOTE_DRAWING = """new MutationObserver(() => {
  requestAnimationFrame(() => setTimeout(() => (window.drawnAt = Date.now())));
}).observe(document.body, { subtree: true, childList: true, attributes: true })"""


def store_fight(
    campaign: Campaign, system: str, ground: dict[str, object] | None = None
) -> tuple[int, str]:
    """Gives the fight's id, and the key of the players' link."""
    keys = SYSTEMS[system] | {"life": 60, "tactics": "aggressive"}
    fighters = [
        keys | {"name": "Hero", "side": "Red", "count": PLAYERS, "player": True},
        keys | {"name": "Ally", "side": "Red", "count": FIGURES // 2 - PLAYERS},
        keys | {"name": "Foe", "side": "Blue", "count": FIGURES // 2},
    ]
    scattered = [[column, row] for column in range(0, CELLS, 7) for row in range(0, CELLS, 9)]
    ground = ground or {"grid": "hex", "width": CELLS, "height": CELLS, "obstacles": scattered}
    data = {"system": system, "fighters": fighters, "weapons": [SWORDS[system]], "map": ground}
    journal = start_journal(build_encounter(data, "Benchmark", "en"), 1, "digital", "tactics")
    invitations = Keys(campaign, "")
    invitations.show(fight_id := campaign.add(journal))
    return fight_id, invitations.invitations.guest


def real_phone(browser: Browser, link: str, character: str) -> Page:
    page = browser.new_page(viewport={"width": 360, "height": 740})
    page.goto(link)
    page.click(f'[data-seat="{character}"]')
    page.wait_for_selector("#own .card")
    page.evaluate(NOTE_DRAWING)
    return page


def socket_phone(stack: ExitStack, link: str, character: str, arrivals: list[float]) -> None:
    with httpx.Client(trust_env=False) as client:
        client.get(link)
        base = link.partition("?")[0]
        client.post(f"{base}/seat", json={"character": character}).raise_for_status()
        listen(stack, f"{base}/watch", client, arrivals)


def watching(stack: ExitStack, address: str, client: httpx.Client) -> ClientConnection:
    cookies = {"Cookie": "; ".join(f"{name}={key}" for name, key in client.cookies.items())}
    address = address.replace("http", "ws", 1)
    socket = stack.enter_context(connect(address, additional_headers=cookies, proxy=None))
    socket.recv()
    return socket


def listen(stack: ExitStack, address: str, client: httpx.Client, arrivals: list[float]) -> None:
    socket = watching(stack, address, client)

    def note_arrivals() -> None:
        with suppress(ConnectionClosed):
            for _ in socket:
                arrivals.append(now())

    threading.Thread(target=note_arrivals, daemon=True).start()


def now() -> float:
    return time.time() * 1000


def plain_gm(stack: ExitStack, link: str, fight_id: int) -> Callable[[], tuple[float, float]]:
    """Like the page, it watches the fight, which keeps the win chance being simulated."""
    client = stack.enter_context(httpx.Client(trust_env=False))
    client.get(link)
    base = f"{link.partition('/?')[0]}/fights/{fight_id}"
    listen(stack, f"{base}/watch", client, [])
    screen = client.get(f"{base}/screen").json()

    def answer() -> tuple[float, float]:
        command = {"do": "line", "text": "", "revision": screen["revision"]}
        started = now()
        reply = client.post(f"{base}/screen?since={screen['revision']}", json=command).json()
        assert not reply["refused"], reply["error"]
        screen.update(reply)
        return started, now()

    return answer


def measure(browser: Browser | None, system: str) -> list[float]:
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        with Campaign(Path(folder, "campaign.sqlite3")) as campaign:
            fight_id, key = store_fight(campaign, system)
        link = stack.enter_context(running_server(folder)).link
        invitation = f"{link.partition('/?')[0]}/play?key={key}"
        characters = [f"hero-{number + 1}" for number in range(PLAYERS)]
        arrivals: list[float] = []
        if browser:
            phone = stack.enter_context(real_phone(browser, invitation, characters.pop(0)))
            answer = partial(on_the_page, stack.enter_context(open_fight(browser, link, fight_id)))
        else:
            answer = plain_gm(stack, link, fight_id)
        for character in characters:
            socket_phone(stack, invitation, character, arrivals)
        gc.collect()  # Or this process's own full collection adds 100 ms to some answer.
        time.sleep(STARTING_SECONDS)
        times = []
        for _ in range(ANSWERS):
            started, done = answer()
            time.sleep(QUIET_SECONDS)
            drawn = phone.evaluate("window.drawnAt ?? 0") if browser else 0
            times.append(max(done, drawn, *arrivals) - started)
    assert len(arrivals) > ANSWERS * len(characters) / 2, "The phones heard too little."
    return times


def on_the_page(gm: Page) -> tuple[float, float]:
    started, (_, drawn) = gm.evaluate(f"async () => [Date.now(), await ({ANSWER})()]")
    return started, started + drawn


def fetching_phone(stack: ExitStack, link: str, character: str) -> Callable[[], float]:
    """Gives what waits for the next change of the map, and fetches what the page would."""
    client, base = stack.enter_context(httpx.Client(trust_env=False)), link.partition("?")[0]
    client.get(link)
    client.post(f"{base}/seat", json={"character": character}).raise_for_status()
    socket, known = watching(stack, f"{base}/watch", client), set[str]()
    client.get(f"{base}/terrain")

    def follow() -> float:
        while "map" not in json.loads(socket.recv(10)):
            pass
        terrain = client.get(f"{base}/terrain").json()
        new = {each["name"] for each in terrain["tiles"]} - known
        assert new, "No part of the picture came."
        for name in new:
            client.get(f"{base}/picture/{terrain['picture']['id']}/{name}").raise_for_status()
        known.update(new)
        return now()

    return follow


def measure_uncovering(system: str) -> list[float]:
    side = ROOMS * ROOM_METRES
    marks = range(0, side + 1, ROOM_METRES)
    walls = [line for at in marks for line in ([[at, 0], [at, side]], [[0, at], [side, at]])]
    ground = {"grid": "square", "width": side, "height": side, "walls": walls}
    noise = [Image.effect_noise((PIXELS // 4,) * 2, 40) for _ in "RGB"]
    Image.merge("RGB", noise).resize((PIXELS, PIXELS)).save(picture := io.BytesIO(), "JPEG")
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        with Campaign(Path(folder, "campaign.sqlite3")) as campaign:
            fight_id, key = store_fight(
                campaign, system, ground | {"fog": [[0, 0, side - 1, side - 1]]}
            )
        link = stack.enter_context(running_server(folder)).link
        origin, gm = link.partition("/?")[0], stack.enter_context(httpx.Client(trust_env=False))
        gm.get(link)
        base = f"{origin}/fights/{fight_id}"
        gm.post(f"{base}/map-file", content=picture.getvalue(), timeout=60).raise_for_status()
        listen(stack, f"{base}/watch", gm, [])
        invitation = f"{origin}/play?key={key}"
        phones = [fetching_phone(stack, invitation, f"hero-{n + 1}") for n in range(FOG_PHONES)]
        pool, times = stack.enter_context(ThreadPoolExecutor(FOG_PHONES)), []
        revision = gm.get(f"{base}/screen").json()["revision"]
        # The last room stays covered, since a map without fog has no tiles.
        for room in [[column, row] for row in marks[:-1] for column in marks[:-1]][:-1]:
            time.sleep(QUIET_SECONDS)
            waiting, started = [pool.submit(each) for each in phones], now()
            command = {"do": "override", "verb": "uncover", "details": {"room": room}}
            reply = gm.post(
                f"{base}/screen?since={revision}", json=command | {"revision": revision}
            )
            revision = reply.json()["revision"]
            times.append(max(each.result() for each in waiting) - started)
    return times


def report(name: str, times: list[float], budget: int = 200) -> None:
    slow = quantiles(times, n=20, method="inclusive")[-1]
    figures = f"median {median(times):.0f} ms, 95th percentile {slow:.0f} ms"
    print(f"{name}: {figures}  {verdict(slow, budget)}")


if __name__ == "__main__":
    for each in SYSTEMS:
        report(f"{each}, uncovered", measure_uncovering(each), 300)
    if sys.argv[1:] == ["fog"]:
        sys.exit()
    for each in SYSTEMS:
        report(f"{each}, delivered", measure(None, each))
    with launched() as chromium:
        for each in SYSTEMS:
            report(f"{each}, drawn", measure(chromium, each))
