"""S5 on the GM's screen, and a side that gives up."""

import pytest
from playwright.sync_api import expect

WAVE = """format = 1
system = "{system}"

[[fighters]]
template = "{template}"
name = "Late"
side = "Others"
count = 2
arrives = 40
position = [1, 1]
"""
TEMPLATES = {"ennya": "Wolf", "trauma": "Thug"}
FIGHT = """
[[fighters]]
template = "{template}"
name = "Ada"
side = "Us"
player = true

[[fighters]]
template = "{template}"
name = "Foe"
side = "Them"
count = 2

[map]
grid = "square"
width = 12
height = 8
"""


@pytest.fixture(params=TEMPLATES)
def page(request, tab):
    text = (WAVE + FIGHT).format(system=request.param, template=TEMPLATES[request.param])
    tab.choose_dice("digital")
    file = {"name": "waves.toml", "mimeType": "text/plain", "buffer": text.encode()}
    tab.start(lambda: tab.page.set_input_files("#file", file))
    return tab.page


@pytest.mark.parametrize("button", ["#timeline .awaited", '.wave button:has-text("Bring in now")'])
def test_s5_one_tap_brings_a_wave_in(tab, page, button):
    expect(page.locator("#timeline .awaited")).to_contain_text("Late 1, 2 round 40")
    expect(page.locator(".entrance")).to_have_count(1)
    expect(page.locator(".token")).to_have_count(3)
    with tab.interactions(1):
        tab.click(button)
    expect(page.locator(".token")).to_have_count(5)
    expect(page.locator('.card[data-fighter="late-2"]')).to_be_visible()
    expect(page.locator(".awaited, .wave, .entrance")).to_have_count(0)


def test_s5_a_wave_is_moved_to_the_gms_word_or_called_off(tab, page):
    tab.click('.wave [data-subject="late-1"]')
    page.fill('[data-path="arrives"]', "gm")
    tab.enter()
    page.keyboard.press("Escape")
    expect(page.locator("#forecast")).to_contain_text("without Late 1", timeout=60_000)
    tab.click('.wave:has-text("round 40") button:has-text("Call off")')
    expect(page.locator(".wave h2")).to_have_text("Others arrives when the GM says")


def test_a_side_yields_with_one_tap(tab, page):
    with tab.interactions(1):
        tab.click('.side[data-key="Them"] .give-up button:has-text("All yield")')
    expect(page.locator(".card.yielded")).to_have_count(2)
    tab.enter("undo")
    expect(page.locator(".card.yielded")).to_have_count(0)


def test_side_names_and_a_far_off_wave_can_be_read_in_german_and_on_a_tablet(new_tab):
    with new_tab(locale="de-DE") as tab:
        page = tab.page
        tab.example("ennya-schlucht")
        for name in page.locator(".side-head h2").all():
            assert name.bounding_box()["height"] < 30  # one line
        expect(page.locator(".side-head h2")).to_have_text(["Gefährten", "Orks"])
        page.set_viewport_size({"width": 700, "height": 1000})
        expect(page.locator("#timeline .awaited")).to_be_in_viewport(ratio=1)
