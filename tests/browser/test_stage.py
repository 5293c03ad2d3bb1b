"""The shared screen on a television: everything in sight, and each moment only once."""

import re
from contextlib import contextmanager
from pathlib import Path

import pytest
from playwright.sync_api import expect

from .test_accessibility import violations

FORD = (Path(__file__).parents[1] / "fixtures/encounters/ennya-furt.toml").read_text("utf-8")
MAP = '\n[map]\ngrid = "hex"\nwidth = 24\nheight = 16\n'
CUT_OFF = """() => [document.documentElement, ...document.querySelectorAll("[data-fitted]")]
  .filter((each) => getComputedStyle(each).overflowY === "hidden" || !each.parentElement)
  .filter((it) => it.scrollHeight > it.clientHeight + 1 || it.scrollWidth > it.clientWidth + 1)
  .map((each) => each.id || each.localName)"""
SMALLEST_NAME = """() => Math.min(...[...document.querySelectorAll(".member h2, .rough b")].map(
  (each) => parseFloat(getComputedStyle(each).fontSize) / innerHeight
))"""
RECORD_MOMENTS = """window.moments = [];
new MutationObserver((changes) => {
  for (const node of changes.flatMap((each) => [...each.addedNodes])) {
    if (node.matches?.(".moment")) moments.push(node.querySelector("b").textContent);
  }
}).observe(document, { childList: true, subtree: true });"""


class Table:
    def __init__(self, tab, fight):
        self.request, self.origin = tab.page.request, tab.origin
        wanted = {"seed": 3, "dice": "digital", "opponents": "tactics"} | fight
        self.path = f"/fights/{self.post('/api/v1/fights', wanted).json()['id']}"
        self.post(f"{self.path}/phones", {"do": "show"})

    def post(self, path, data):
        response = self.request.post(self.origin + path, data=data)
        assert response.ok, response.text()
        return response

    def do(self, do, **keys):
        self.post(f"/api/v1{self.path}/commands", {"do": do, **keys})

    def answer(self):
        state = self.request.get(f"{self.origin}/api/v1{self.path}").json()
        self.do("answer", question=state["questions"][0]["id"])

    @contextmanager
    def screen(self, new_tab, **options):
        panel = self.request.get(f"{self.origin}{self.path}/phones").text()
        with new_tab(re.search('id="screen-link" href="([^"]*)"', panel)[1], **options) as tab:
            expect(tab.page.locator(".member").first).to_be_visible()
            yield tab.page


@pytest.mark.parametrize(
    ("fight", "answers"),
    [
        ({"encounter": FORD}, 8),
        ({"encounter": FORD + MAP}, 8),
        ({"example": "ennya-duell"}, 1),
        ({"example": "trauma-lagerhalle"}, 8),
    ],
    ids=["a crowd", "a crowd on a map", "a duel", "trauma"],
)
def test_everything_is_in_sight_and_large_in_german(tab, new_tab, fight, answers):
    table = Table(tab, fight)
    for _ in range(answers):
        table.answer()
    with table.screen(new_tab, locale="de-DE") as page:
        expect(page.locator(".result")).to_be_visible()
        for width, height in ((1920, 1080), (1280, 720)):
            page.set_viewport_size({"width": width, "height": height})
            page.evaluate("new Promise(requestAnimationFrame)")
            assert page.evaluate(CUT_OFF) == []
            assert page.evaluate(SMALLEST_NAME) > 1 / 45
        assert violations(page) == []


def test_a_moment_comes_once_and_holds_still_if_motion_is_unwanted(tab, new_tab):
    table = Table(tab, {"example": "ennya-orks"})
    fighters = table.request.get(f"{tab.origin}/api/v1{table.path}").json()["fighters"]
    first, second = [each["id"] for each in fighters if not each["player"]][:2]
    with table.screen(new_tab) as page:
        fallen, moment = page.locator(".rough .down"), page.locator(".moment")
        page.evaluate(RECORD_MOMENTS)
        table.do("override", verb="damage", details={"fighter": first, "amount": "99"})
        expect(moment).to_be_visible()
        assert page.evaluate("document.getAnimations().length") == 0
        table.do("undo")
        expect(fallen).to_have_count(0)
        assert moment.count() == 0
        table.do("redo")
        expect(fallen).to_have_count(1)
        with page.expect_websocket() as reconnected:
            page.evaluate("dispatchEvent(new Event('online'))")
        assert not reconnected.value.is_closed()
        table.do("override", verb="condition", details={"name": "Schlaf", "fighters": second})
        expect(page.locator(".rough")).to_contain_text("Asleep")
        assert len(page.evaluate("moments")) == 1

        page.reload()
        expect(fallen).to_have_count(1)
        assert moment.count() == 0
        page.emulate_media(reduced_motion="no-preference")
        table.do("override", verb="damage", details={"fighter": second, "amount": "99"})
        expect(moment).to_have_css("animation-name", "descend")


def test_the_partys_deeds_are_shown_in_turn_until_newer_ones_come(tab, new_tab):
    fighter = '[[fighters]]\nname = "{}"\nside = "{}"\nplayer = {}\nlife = 900\n'
    values = 'weapons = ["Dolch"]\nattributes = { RA = 60, SE = 60 }\nskills = { Dolch = 60 }\n'
    sides = ("Ada", "Us", "true"), ("Bo", "Us", "true"), ("Thief", "Them", "false")
    file = 'system = "trauma"\n' + "".join(fighter.format(*each) + values for each in sides)
    table = Table(tab, {"encounter": file})
    table.do("seat", defence="tactics")

    def play_a_round():
        """Gives the attackers in their order."""
        table.post(f"{table.path}/screen", {"do": "accept_all"})
        log = table.request.get(f"{tab.origin}{table.path}/log.md").text()
        return re.findall(r"(\w+) attacks", log.split("## Round")[-2])

    with table.screen(new_tab) as page:
        page.clock.install(time=0)
        page.clock.pause_at(60_000)
        heading = page.locator("#result h2")
        first = next(each for each in play_a_round() if each != "Thief")
        expect(heading).to_contain_text(f"{first} attacks")
        *earlier, last = play_a_round()
        expect(page.locator("#status")).to_have_text("Round 3")
        assert {"Ada", "Bo"} <= {*earlier, last}
        for name in [*(each for each in earlier if each != "Thief"), last]:
            expect(heading).to_contain_text(f"{name} attacks")
            page.clock.run_for(3000)
        expect(heading).to_contain_text(f"{last} attacks")
