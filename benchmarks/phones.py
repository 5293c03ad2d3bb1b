"""From an answer until everyone is updated: 100 figures, 100 by 100 cells, 10 players, on loopback.

    scripts/benchmark phones [PHONES IN CHROMIUM]

The GM's screen and by default one phone are real pages, timed until they are drawn. The other
phones are sockets, timed until the update has arrived, since real ones have their own processors.
"""

import sys
import tempfile
import threading
import time
from contextlib import ExitStack, suppress
from pathlib import Path
from statistics import median, quantiles

import httpx
from playwright.sync_api import Browser, Page, sync_playwright
from speed import SWORDS
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from kampfrunde.api import start_journal
from kampfrunde.campaign.store import Campaign
from kampfrunde.formats.encounters import build_encounter
from kampfrunde.web.keys import Keys
from table import ANSWER, SYSTEMS, launch, open_fight, serving, verdict

PLAYERS, FIGURES, CELLS = 10, 100, 100
ANSWERS = 120
QUIET_SECONDS = 0.2  # Players take longer than this over an answer.

NOTE_DRAWING = """new MutationObserver(() => {
  requestAnimationFrame(() => setTimeout(() => (window.drawnAt = Date.now())));
}).observe(document.body, { subtree: true, childList: true, attributes: true })"""


def store_fight(campaign: Campaign, system: str) -> tuple[int, str]:
    """Gives the fight's id, and the key of the players' link."""
    keys = SYSTEMS[system] | {"life": 60, "tactics": "aggressive"}
    fighters = [
        keys | {"name": "Hero", "side": "Red", "count": PLAYERS, "player": True},
        keys | {"name": "Ally", "side": "Red", "count": FIGURES // 2 - PLAYERS},
        keys | {"name": "Foe", "side": "Blue", "count": FIGURES // 2},
    ]
    scattered = [[column, row] for column in range(0, CELLS, 7) for row in range(0, CELLS, 9)]
    ground = {"grid": "hex", "width": CELLS, "height": CELLS, "obstacles": scattered}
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
        cookies = {"Cookie": "; ".join(f"{name}={key}" for name, key in client.cookies.items())}
    address = f"{base.replace('http', 'ws', 1)}/watch"
    socket = stack.enter_context(connect(address, additional_headers=cookies, proxy=None))
    socket.recv()

    def listen() -> None:
        with suppress(ConnectionClosed):
            for _ in socket:
                arrivals.append(time.time() * 1000)

    threading.Thread(target=listen, daemon=True).start()


def measure(browser: Browser, system: str, real: int) -> None:
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        with Campaign(Path(folder, "campaign.sqlite3")) as campaign:
            fight_id, key = store_fight(campaign, system)
        link = stack.enter_context(serving(folder))
        invitation = f"{link.partition('/?')[0]}/play?key={key}"
        characters = [f"hero-{number + 1}" for number in range(PLAYERS)]
        phones = [real_phone(browser, invitation, each) for each in characters[:real]]
        arrivals: list[float] = []
        for character in characters[real:]:
            socket_phone(stack, invitation, character, arrivals)
        gm = open_fight(browser, link, fight_id)
        times = []
        for _ in range(ANSWERS):
            time.sleep(QUIET_SECONDS)
            started, (_, on_gm_screen) = gm.evaluate(
                f"async () => [Date.now(), await ({ANSWER})()]"
            )
            time.sleep(QUIET_SECONDS)
            drawn = [page.evaluate("window.drawnAt ?? 0") for page in phones]
            times.append(max(on_gm_screen, max(*drawn, *arrivals[-1:], 0, started) - started))
            if not gm.query_selector("[data-purpose]"):
                break
        assert len(arrivals) >= len(times) * (PLAYERS - real) / 2, "The phones heard too little."
        for page in (gm, *phones):
            page.close()
    slow = quantiles(times, n=20, method="inclusive")[-1]
    print(
        f"{system}, {len(times)} answers: median {median(times):.0f} ms,"
        f" 95th percentile {slow:.0f} ms  {verdict(slow, 200)}"
    )


if __name__ == "__main__":
    with sync_playwright() as playwright:
        chromium = launch(playwright)
        for name in SYSTEMS:
            measure(chromium, name, int(sys.argv[1]) if len(sys.argv) > 1 else 1)
