"""Takes the manual's pictures from a real server, into docs/pictures.

scripts/benchmark pictures
"""

import io
import os
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import Browser, Page

from chromium import launched
from support.web import Script, running_server

ROOT = Path(__file__).parent.parent
DESK = {"width": 1366, "height": 768}
PHONE = {"width": 390, "height": 768}
WEAPONS = "Waffe\tAK\tPK\tHA\tSchaden\nRabenschnabel\t4\tB\t11\t2W6\nHirschfänger\t2\tA\t9\t1W6\n"
CHARACTERS = "Name\tLeben\tWaffen\nMarla\t34\tRabenschnabel\nTorben\t28\tHirschfänger\n"
AFTERMATH = (
    ("damage", {"fighter": "Marla", "part": "left_arm", "amount": 7}),
    ("damage", {"fighter": "Torben", "part": "chest", "amount": 14}),
    ("end", {}),
)
FIGURES_MS = 6000  # The odds and the win chance follow the page.


def open_page(browser: Browser, link: str, language: str = "de", size: dict = DESK) -> Page:
    page = browser.new_context(viewport=size, locale=language, reduced_motion="reduce").new_page()
    page.goto(link)
    return page


def save(name: str, *pages: Page) -> None:
    """Side by side, and with few colours, which keeps the repository small."""
    shots = [Image.open(io.BytesIO(page.screenshot())) for page in pages]
    gap = 16
    whole = Image.new(
        "RGB", (sum(shot.width + gap for shot in shots) - gap, DESK["height"]), "gray"
    )
    for number, shot in enumerate(shots):
        whole.paste(shot, (sum(each.width + gap for each in shots[:number]), 0))
    reduced = whole.quantize(method=Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE)
    reduced.save(ROOT / "docs" / "pictures" / f"{name}.png", optimize=True)


def fight_at(server, page: Page, example: str, language: str, round_: int, purpose: str) -> Script:
    server.client.params = {"lang": language}
    script = Script(server.client, example, dice="players", opponents="tactics", seed=3)
    while script.fight["round"] < round_ or script.question["purpose"] != purpose:
        script.answer()
    page.goto(f"{server.client.base_url}/fights/{script.fight['id']}")
    page.wait_for_timeout(FIGURES_MS)
    return script


def main() -> None:
    os.environ["LANGUAGE"] = "de"  # for the file picker's own words
    with (
        tempfile.TemporaryDirectory() as folder,
        running_server(folder) as server,
        launched() as browser,
    ):
        origin, link = str(server.client.base_url), server.link
        page = open_page(browser, link)
        save("start", page)
        fight_at(server, english := open_page(browser, link, "en"), "ennya-orks", "en", 8, "turn")
        save("fight-screen", english)
        fight_at(server, page, "ennya-orks", "de", 8, "turn")
        save("ennya", page)

        ambush = fight_at(server, page, "trauma-hinterhalt", "de", 2, "move")
        save("trauma", page)
        page.click("#open-phones")
        page.click("#phones button[data-phones*='show']")
        invitation = page.get_attribute("#guest-link", "href")
        newcomer, player = (open_page(browser, invitation, size=PHONE) for _ in range(2))
        player.click(f'[data-seat="{ambush.question["fighter"]}"]')
        player.wait_for_timeout(FIGURES_MS)
        save("handy", newcomer, player)

        for kind, cells in (("weapons", WEAPONS), ("characters", CHARACTERS)):
            page.goto(f"{origin}/import/ennya")
            page.check(f'[name="kind"][value="{kind}"]')
            page.fill("#pasted", cells)
            page.wait_for_selector(".cells")
            if kind == "weapons":
                save("import", page)
            with page.expect_navigation():
                page.click("#import")
        page.goto(f"{origin}/builder/ennya")
        page.fill('[data-opponent="Ork"]', "2")
        page.wait_for_timeout(FIGURES_MS * 2)
        save("begegnung", page)
        with page.expect_navigation():
            page.click("#begin")
        fight = page.url.partition("/fights/")[2].partition("?")[0]
        for verb, details in AFTERMATH:
            command = {"do": "override", "verb": verb, "details": details}
            server.client.post(f"/api/v1/fights/{fight}/commands", json=command).raise_for_status()
        page.goto(f"{origin}/party/ennya")
        save("gruppe", page)


if __name__ == "__main__":
    main()
