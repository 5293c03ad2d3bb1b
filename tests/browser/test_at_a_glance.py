"""Everyone in sight and the question first: a crowd on the GM's screen."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from .test_accessibility import violations

pytestmark = pytest.mark.server

FORD = (Path(__file__).parents[1] / "fixtures/encounters/ennya-furt.toml").read_text("utf-8")
ON_A_MAP = FORD + '\n[map]\ngrid = "square"\nwidth = 24\nheight = 18\n'
SIZES = [(1366, 768), (1024, 768), (820, 1180)]
# What is laid out but reaches beyond the window or a box that clips it, and what would scroll.
CUT_OFF = """async () => {
  await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  const isWhole = (element) => {
    const own = element.getBoundingClientRect();
    const boxes = [new DOMRect(0, 0, innerWidth, innerHeight)];
    for (let each = element.parentElement; each; each = each.parentElement) {
      if (getComputedStyle(each).overflow !== "visible") boxes.push(each.getBoundingClientRect());
    }
    return own.width > 0 && boxes.every((box) => own.top >= box.top - 1 && own.left >= box.left - 1
      && own.bottom <= box.bottom + 1 && own.right <= box.right + 1);
  };
  const all = (selector) => [...document.querySelectorAll(selector)];
  const needed = all(".card .life, .card .name, #question h2, #suggestion, #line");
  const choices = all("#question :is(button, summary), #all-choices")
    .filter((it) => it.offsetParent);
  const scrolls = all("html, #question, #fighters")
    .filter((it) => it.scrollHeight > it.clientHeight + 1);
  return [...[...needed, ...choices].filter((it) => !isWhole(it)), ...scrolls]
    .map((it) => it.id || it.textContent);
}"""


@pytest.fixture(scope="module")
def tablet(new_tab):
    """In German and with a finger's larger buttons, which need the most room."""
    with new_tab(locale="de-DE", has_touch=True) as tab:
        # No win chance is worked out for a fight that nobody watches.
        tab.page.route_web_socket(re.compile(r"/watch\?"), lambda _: None)
        yield tab


def open_fight(tab, **wanted):
    fight = tab.page.request.post(f"{tab.origin}/api/v1/fights", data=wanted | {"seed": 1}).json()
    tab.page.goto(f"{tab.origin}/fights/{fight['id']}")


def type_in(tab, text=""):
    tab.page.focus("#line")
    tab.enter(text)


def go_on_to(tab, purpose):
    tab.page.focus("#line")
    tab.accept_until(purpose)


def resize(tab, width, height):
    tab.page.set_viewport_size({"width": width, "height": height})


@pytest.mark.parametrize("encounter", [FORD, ON_A_MAP], ids=["without a map", "with a map"])
def test_the_life_of_all_and_the_whole_question_are_in_sight(tablet, encounter):
    page = tablet.page
    open_fight(tablet, encounter=encounter, dice="digital")
    expect(page.locator(".card .life")).to_have_count(24)
    type_in(tablet, "condition Blutung Goblin 2")
    expect(page.locator(".card .condition")).to_be_visible()
    for purpose in ("defence", "turn"):
        go_on_to(tablet, purpose)
        for size in SIZES:
            resize(tablet, *size)
            assert (purpose, size, page.evaluate(CUT_OFF)) == (purpose, size, [])


def test_attacker_and_defender_are_marked_everywhere_and_opened_out(tablet):
    page = tablet.page
    resize(tablet, 1024, 768)
    open_fight(tablet, encounter=ON_A_MAP, dice="digital")
    for role, name, fighter in (
        ("attacker", "Goblin 9", "goblin-9"),
        ("defender", "Hedda", "hedda"),
    ):
        for place in (".card{} .name", ".chip{}", "#duel {} .name"):
            expect(page.locator(place.format(f'[data-role="{role}"]'))).to_have_text(name)
        expect(page.locator(f".token.is-{role}")).to_have_attribute("data-token", fighter)

    go_on_to(tablet, "turn")
    assert violations(page) == []
    target = tablet.question()["suggestion"]["details"]["target"]
    with tablet.interactions(1):
        tablet.click('#duel [data-role="defender"] [data-zone="head"]')
    aimed = [it for it in tablet.api("/events") if it["kind"] == "attack" and it["aim"]]
    assert (target, "Kopf") in [(it["target"], it["aim"]["de"]) for it in aimed]


def test_what_is_put_away_is_one_tap_away(tablet):
    page = tablet.page
    resize(tablet, 1024, 768)
    open_fight(tablet, encounter=ON_A_MAP, dice="digital")
    go_on_to(tablet, "turn")
    expect(page.locator("#question .aims")).to_be_hidden()
    page.tap("#all-choices")
    expect(page.locator("#question .row >> nth=0 >> button:visible")).to_have_count(12)
    expect(page.locator("#question .aims")).to_be_visible()

    body = page.locator('.card[data-fighter="sigrun"] .body')
    expect(body).to_be_hidden()
    page.tap("#whole-cards")
    expect(body).to_be_visible()


def test_a_w100_is_tapped_on_the_number_pad(tablet):
    open_fight(tablet, example="trauma-taverne", dice="typed")
    tablet.click("#keep-all")
    for digit in ("4", "9", "", "4"):
        tablet.page.tap(f'[data-digit="{digit}"]')
    tablet.click(".digits [form]")
    assert tablet.rolls() == [44]


def test_the_number_pad_answers_the_roll_whose_box_was_tapped(tablet):
    open_fight(tablet, example="trauma-taverne", dice="typed")
    tablet.click("#keep-all")
    first, second = (each["fighter"] for each in tablet.api()["questions"][:2])
    tablet.page.tap(".waiting input >> nth=1")
    for key in ('[data-digit="4"]', '[data-digit="7"]', ".digits [form]"):
        tablet.page.tap(key)
    tablet.settle()
    still_asked = [each["fighter"] for each in tablet.api()["questions"]]
    assert tablet.rolls() == [47]
    assert first in still_asked
    assert second not in still_asked


def test_an_opened_card_holds_all_parts_of_a_body_without_a_silhouette(tablet):
    page = tablet.page
    page.set_viewport_size({"width": 1024, "height": 768})
    with_scorpion = ON_A_MAP.replace('"Orkhäuptling"', '"Riesenskorpion"')
    open_fight(tablet, encounter=with_scorpion, opponents="person")
    parts = page.locator('#duel [data-role="attacker"] .listed')
    expect(parts.locator("[data-zone]")).to_have_count(5)
    box = parts.bounding_box()
    for part in parts.locator("[data-zone]").all():
        own = part.bounding_box()
        assert box["y"] - 1 <= own["y"] <= box["y"] + box["height"] - own["height"] + 1
