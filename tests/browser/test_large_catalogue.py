"""Searching a catalogue that is too long to list, on each page that picks from it."""

import pytest
from playwright.sync_api import expect

from browser.conftest import Tab
from kampfrunde.campaign.campaign import Campaign
from kampfrunde.campaign.storage.campaign_name import FIRST
from support.web import running_server


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("large")
    with Campaign(folder / FIRST) as campaign:
        library = campaign.library("trauma")
        weapons = [{"name": f"Pike {n}", "damage": "1W6"} for n in range(300)]
        library.save_all("weapons", weapons)
        thug = {"life": 9, "attributes": {"RA": 50, "SE": 50}}
        library.save_all("opponents", [{"name": f"Rogue {n}x"} | thug for n in range(300)])
    with running_server(folder) as server:
        yield server


@pytest.fixture
def large(server, new_profile):
    with new_profile() as context:
        page = context.new_page()
        page.goto(server.link)
        yield Tab(page, f"http://127.0.0.1:{server.port}")


def test_a_list_is_searched_while_typing(large):
    page = large.page
    page.goto(f"{large.origin}/library/trauma/weapons")
    page.get_by_role("searchbox").press_sequentially("pike 29")
    expect(page.locator("tbody th").first).to_have_text("Pike 29")
    page.keyboard.type("9")
    expect(page.locator("tbody th")).to_have_text(["Pike 299"])
    with page.expect_navigation():
        page.get_by_role("button", name="Delete").click()
    expect(page.get_by_role("searchbox")).to_have_value("pike 299")
    expect(page.get_by_text("No name matches")).to_be_visible()


def test_a_typed_weapon_brings_its_skill(large):
    page = large.page
    page.goto(f"{large.origin}/library/trauma/characters/new")
    with page.expect_navigation():
        page.fill("#copy", "rogue 250x")
        page.keyboard.press("Tab")
    page.fill('[name="weapons.0.name"]', "pike 250")
    page.keyboard.press("Tab")
    expect(page.locator('[name="skills.0.name"]')).to_have_value("Pike 250")
    page.fill('[name="skills.0.value"]', "60")
    page.fill('[name="name"]', "Ada")
    page.click("#save")
    expect(page.locator('[data-character="Ada"]')).to_contain_text("Pike 250 60")


def test_opponents_are_found_in_the_builder_and_in_the_fight(large):
    page = large.page
    page.goto(f"{large.origin}/builder/trauma")
    page.locator("details", has=page.locator("#ally-list")).evaluate_all(
        "(folds) => folds.forEach((fold) => (fold.open = true))"
    )
    for role, name in (("ally", "Rogue 200x"), ("opponent", "Rogue 201x"), ("opponent", "Thug")):
        page.fill(f'[data-results="{role}-list"]', name)
        expect(page.locator(f"#{role}-list > :not(.present)")).to_have_count(1)
        page.click(f'[data-{role}="{name}"] + button')
    page.check("[name=ambush][value=party]")
    page.fill('[data-start="lookout"][data-role="opponent"][data-of="Rogue 201x"]', "1")
    expect(page.locator("#line-up")).to_contain_text("1 × Rogue 201x, 1 × Thug")
    page.check("[name=ambush][value=none]")
    large.start(lambda: page.click("#begin"))

    page.click('[data-dialog="add"]')
    page.get_by_role("searchbox").fill("222")
    large.click('#newcomers [value="Rogue 222x"]')
    page.click('[data-dialog="fighter"][data-subject="rogue-222x"]:visible')
    page.locator("#dialog details", has=page.locator('[name="weapon"]')).locator("summary").click()
    page.fill('#dialog [name="weapon"]', "pike 222")
    expect(page.locator("#offers-weapon option")).to_have_count(1)
    large.enter()
    expect(page.locator("#log")).to_contain_text("Pike 222")
