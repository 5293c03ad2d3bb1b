"""Takes the pictures of the README and the manual from a real server, into docs/pictures.

    scripts/benchmark pictures

They show this computer's fonts; the present ones have Roboto and P052, a Palatino.
"""

import io
import os
import re
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import Browser, Page

from chromium import launched
from support.web import Script, running_server

ROOT = Path(__file__).parent.parent
DESK = {"width": 1366, "height": 768}
PHONE = {"viewport": {"width": 390, "height": 768}, "has_touch": True}
WEAPONS = "Waffe\tAK\tPK\tHA\tSchaden\nRabenschnabel\t4\tB\t11\t2W6\nHirschfänger\t2\tA\t9\t1W6\n"
GUIDE = (ROOT / "docs" / "anleitung.md").read_text("utf-8")
CHARACTERS = re.findall(r"```text\n(Name; LP.*?)```", GUIDE, re.DOTALL)[0]
EVENING = (
    ("Goblins am Weg", "Goblin", 4),
    ("Das Rudel", "Wolf", 3),
    ("Orks im Zollhaus", "Ork", 3),
)
FOG = [[column, row] for column in range(18, 26) for row in range(14)]
AFTERMATH = (
    ("damage", {"fighter": "Hedda", "part": "left_arm", "amount": 7}),
    ("damage", {"fighter": "Jorin", "part": "chest", "amount": 14}),
    ("pool", {"fighter": "Mirja", "name": "Mana", "amount": -12}),
    ("end", {}),
)
SETTLE_MS = 1500  # The odds and the map's picture follow the page.
PATIENCE_MS = 300_000  # for simulations with the interpreted rules


def open_page(browser: Browser, link: str, language: str, **options) -> Page:
    usual = {"viewport": DESK, "locale": language, "reduced_motion": "reduce"}
    page = browser.new_context(**usual | options).new_page()
    page.set_default_timeout(PATIENCE_MS)
    page.goto(link)
    return page


def shot(page: Page) -> Image.Image:
    page.wait_for_timeout(SETTLE_MS)
    return Image.open(io.BytesIO(page.screenshot()))


def save(name: str, *shots: Image.Image) -> None:
    """Side by side."""
    step = shots[0].width + 24
    whole = Image.new("RGBA", (step * (len(shots) - 1) + shots[0].width, shots[0].height))
    for number, each in enumerate(shots):
        whole.paste(each, (step * number, 0))
    whole.save(ROOT / "docs" / "pictures" / f"{name}.webp", quality=70, method=6)


def fight_at(server, example: str, round_: int, purpose: str) -> Script:
    script = Script(server.client, example, dice="players", opponents="tactics", seed=3)
    while script.fight["round"] < round_ or script.question["purpose"] != purpose:
        script.answer()
    return script


def address(script: Script, rest: str = "") -> str:
    return f"{script.client.base_url}/fights/{script.fight['id']}{rest}"


def save_fight(name: str, page: Page, script: Script) -> None:
    page.goto(address(script))
    page.wait_for_selector("#forecast b")
    save(name, shot(page))
    page.goto("about:blank")  # Its win chance would hold up the next one.


def invitation(script: Script, kind: str) -> str:
    script.client.post(address(script, "/phones"), json={"do": "show"}).raise_for_status()
    panel = script.client.get(address(script, "/phones")).text
    return re.findall(f'id="{kind}-link" href="([^"]*)"', panel)[0]


def save_phones(name: str, browser: Browser, script: Script, language: str) -> None:
    """One whose turn it is, one that prepares its turn, and the first again at its next roll."""
    link = invitation(script, "guest")
    asked, waiting = (open_page(browser, link, language, **PHONE) for _ in range(2))
    fighter = script.question["fighter"]
    asked.tap(f'[data-seat="{fighter}"]')
    waiting.wait_for_selector("[data-seat]:disabled")
    waiting.tap("[data-seat]:enabled")
    waiting.tap("#prepare")
    waiting.emulate_media(color_scheme="dark")
    shots = [shot(asked), shot(waiting)]
    while "sides" not in script.question or script.question["fighter"] != fighter:
        script.answer()
    save(name, *shots, shot(asked))


def for_the_readme(server, browser: Browser) -> None:
    server.client.params = {"lang": "en"}
    page = open_page(browser, server.link, "en")
    bridge = fight_at(server, "ennya-schlucht", 10, "turn")
    save_fight("fight-screen", page, bridge)
    screen = open_page(browser, invitation(bridge, "screen"), "en", color_scheme="dark")
    save("stage", shot(screen))
    screen.close()
    save_phones("phones", browser, fight_at(server, "trauma-lagerhalle", 2, "move"), "en")

    orcs = fight_at(server, "ennya-orks", 1, "turn")
    while not orcs.fight["over"]:
        orcs.answer()
    page.goto(address(orcs, "/review"))
    page.wait_for_selector(".pending", state="detached")
    page.locator(".turns button").last.click()
    page.set_viewport_size(DESK | {"height": 1000})
    page.evaluate("scrollTo(0, 0)")
    top, bottom = (page.locator(each).bounding_box()["y"] for each in (".outcome", ".stage"))
    save("review", shot(page).crop((0, round(top), DESK["width"], round(bottom) - 4)))


def save_correction(page: Page, script: Script) -> None:
    """Of the last damage roll."""
    page.goto(address(script))
    damage = page.locator('.dice label[title*="Schaden"] input').first
    damage.fill("1" if damage.input_value() == "2" else "2")
    damage.press("Enter")
    page.wait_for_selector("aside.changed")
    page.wait_for_selector("#forecast b")
    save("korrektur", shot(page))
    page.goto("about:blank")


def enter_the_party(page: Page, origin: str) -> None:
    for kind, cells in (("weapons", WEAPONS), ("characters", CHARACTERS)):
        page.goto(f"{origin}/import/ennya")
        page.check(f'[name="kind"][value="{kind}"]')
        page.fill("#pasted", cells)
        page.wait_for_selector(".cells")
        if kind == "weapons":
            save("import", shot(page))
        with page.expect_navigation():
            page.click("#import")
    page.goto(f"{origin}/party/ennya")
    page.get_by_role("link", name="Mirja").click()
    page.set_viewport_size(DESK | {"height": 1000})
    save("charakter", shot(page))
    page.set_viewport_size(DESK)


def draw_a_scene(server, page: Page, origin: str) -> None:
    bridge = Script(server.client, "ennya-schlucht", dice="typed", seed=3)
    bridge.do("override", verb="fog", details={"cells": FOG})
    server.client.post(address(bridge, "/scene")).raise_for_status()
    page.goto(f"{origin}/scenes/ennya")
    page.click(".scene-list a")
    page.fill("#scene-notes", "Der Lärm weckt den Troll.")
    page.click('[data-tool="fog"]')
    save("szene", shot(page))


def prepare_the_evening(page: Page, origin: str) -> None:
    """Leaves the last fight in the builder."""
    page.goto(f"{origin}/builder/ennya")
    for title, opponent, count in EVENING:
        with page.expect_navigation():
            page.click("#clear")
        page.fill(f'[data-opponent="{opponent}"]', str(count))
        page.fill("#title", title)
        page.click("#save")
        page.wait_for_selector(f'[data-saved="{title}"]')
    page.wait_for_selector('main[aria-busy="false"] #risks .span')
    save("begegnung", shot(page))
    page.click("#to-evening")
    for title, *_ in EVENING:
        page.locator("#offered").get_by_role("button", name=title).click()
    page.locator('#order [name="refill"]').nth(1).check()
    page.locator('#order [name="heal"]').nth(1).fill("2W6")
    page.wait_for_selector("#outcome:not(.busy) #verdict:not(:empty)")
    save("abend", shot(page))


def for_the_guide(server, browser: Browser) -> None:
    server.client.params = {"lang": "de"}
    origin, page = str(server.client.base_url), open_page(browser, server.link, "de")
    save("start", shot(page))
    orcs = fight_at(server, "ennya-orks", 8, "turn")
    save_fight("ennya", page, orcs)
    save_correction(page, orcs)
    warehouse = fight_at(server, "trauma-lagerhalle", 2, "move")
    save_fight("trauma", page, warehouse)
    save_phones("handy", browser, warehouse, "de")

    enter_the_party(page, origin)
    draw_a_scene(server, page, origin)
    prepare_the_evening(page, origin)
    page.goto(f"{origin}/builder/ennya")
    with page.expect_navigation():
        page.click("#begin")
    fight = page.url.partition("/fights/")[2].partition("?")[0]
    for verb, details in AFTERMATH:
        command = {"do": "override", "verb": verb, "details": details}
        server.client.post(f"/api/v1/fights/{fight}/commands", json=command).raise_for_status()
    page.goto(f"{origin}/party/ennya")
    save("gruppe", shot(page))


def main() -> None:
    os.environ["LANGUAGE"] = "de"  # for the file picker's own words
    for take in (for_the_readme, for_the_guide):
        with (
            tempfile.TemporaryDirectory() as folder,
            running_server(folder) as server,
            launched() as browser,
        ):
            take(server, browser)


if __name__ == "__main__":
    main()
