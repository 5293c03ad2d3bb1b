"""The bridge, on the GM's screen and a phone."""

from playwright.sync_api import expect

from .test_map import pixel, token
from .test_phones import ENCOUNTERS, join  # noqa: F401

BRIDGE = ENCOUNTERS / "ennya-bruecke.toml"


def asked(tab, fighter, purpose="turn"):
    expect(tab.page.locator(f'h2[data-purpose="{purpose}"]')).to_contain_text(fighter)
    tab.settle()


def test_the_gm_walks_up_and_attacks_with_one_tap(tab):
    tab.choose_dice("players")
    tab.start(lambda: tab.page.set_input_files("#file", BRIDGE))
    page = tab.page
    expect(page.locator(".row .outlook").first).to_have_text("12 m · walk up, ≈ round 7")
    with tab.interactions(1):
        page.mouse.click(*pixel(tab, 22, 3))
        asked(tab, "Hedda", "attack")
    assert token(tab, "hedda").get_attribute("data-at") != "10,3"

    tab.click("#undo")
    expect(token(tab, "hedda")).to_have_attribute("data-at", "10,3")
    tab.click('[data-option="strike"] summary')
    tab.click('[data-option="strike"] .primary')
    asked(tab, "Hedda", "attack")
    assert (tab.api()["round"], token(tab, "hedda").get_attribute("data-at")) == (1, "10,3")


def test_a_player_walks_and_the_gm_steps_in(join, tab):  # noqa: F811
    party = join(BRIDGE, "hedda")
    page, phone = tab.page, party.phones["hedda"]
    phone.page.wait_for_selector(".outlook")
    phone.page.click('[data-map-do="fit"]')
    phone.page.locator(".map-view").scroll_into_view_if_needed()
    with phone.interactions(2):
        phone.page.mouse.click(*pixel(phone, 5, 0))
        phone.page.click('[data-map-do="confirm"]')
        asked(tab, "Hedda")

    # She has arrived, and sets out again while Sela shoots.
    expect(token(tab, "hedda")).to_have_attribute("data-at", "5,0")
    page.mouse.click(*pixel(tab, 16, 0))
    asked(tab, "Sela")
    expect(page.locator('[data-fighter="hedda"] .walks')).to_have_text("on the way")
    expect(phone.page.locator("#own")).to_contain_text("walks to 16,0")
    expect(phone.page.locator("[data-plan]")).to_have_count(1)
    expect(page.locator("[data-plan]")).to_have_count(4)

    with phone.interactions(1):
        phone.page.click("#cut-in")
        expect(phone.page.locator("#cut-in")).to_have_count(0)
    asked(tab, "Hedda")
    tab.enter("walk 0,0")
    expect(phone.page.locator("#own")).to_contain_text("walks to 0,0")

    party.play(None, until=lambda question: question["fighter"] == "hedda")
    phone.page.wait_for_selector('#ask [data-purpose="turn"]')
    with phone.interactions(1):
        phone.page.locator("#ask .row button", has_text="walk up").first.click()
        expect(phone.page.locator("#log")).to_contain_text("Hedda sets out for Orc")
