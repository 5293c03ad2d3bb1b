"""A tap on a fighter or a token: the quick commands, and the sheet below them."""

import re
from pathlib import Path

from playwright.sync_api import expect

from support.portraits import photo

ENCOUNTERS = Path(__file__).parent / "encounters"


def begin(tab, system, heros_keys=""):
    file = (ENCOUNTERS / f"{system}.toml").read_text(encoding="utf-8")
    wanted = {"encounter": file.replace("player = true", f"player = true\n{heros_keys}"), "seed": 1}
    fight = tab.page.request.post(f"{tab.origin}/api/v1/fights", data=wanted).json()
    tab.page.goto(f"{tab.origin}/fights/{fight['id']}")
    tab.settle()
    return fight["fighters"]


def name_of(fighter):
    return f'.card [data-dialog="fighter"][data-subject="{fighter["id"]}"]'


def value(tab, path):
    """As the server has it now, for the first fighter."""
    address = f"{tab.page.url}/dialog/fighter?subject={tab.api()['fighters'][0]['id']}"
    html = tab.page.request.get(address).text()
    return re.search(f'data-path="{path}" value="(.*?)"', html)[1]


def now(tab, fighter):
    return next(each for each in tab.api()["fighters"] if each["id"] == fighter["id"])


def test_damage_healing_and_hiding_take_two_taps_in_both_games(tab):
    for system in ("ennya", "trauma"):
        hero = begin(tab, system)[0]
        with tab.interactions(2):
            tab.click(name_of(hero))
            tab.enter("3")
        hurt = now(tab, hero)["life"]
        assert hero["life"] - 3 <= hurt < hero["life"]
        with tab.interactions(2):
            tab.click(name_of(hero))
            tab.click('#quick .heal [value="1"]')
        assert now(tab, hero)["life"] == hurt + 1
        for label, hidden in (("Hide", "false"), ("Reveal", "true")):
            tab.click(name_of(hero))
            expect(tab.page.locator('[data-path="hidden"]')).to_have_value(hidden)
            tab.click(f'#quick button:text-is("{label}")')


def test_a_ready_amount_ignores_armour_and_a_typed_one_does_not(tab):
    hero = begin(tab, "ennya", 'armour = { chest = "Kette" }')[0]
    for lost, give in (
        (2, lambda: tab.click('#quick .damage [value="2"]')),
        (4, lambda: tab.enter("5")),
    ):
        tab.click(name_of(hero))
        tab.click('#quick [data-zone="chest"] text >> nth=0')
        give()
        assert now(tab, hero)["life"] == hero["life"] - lost


def test_on_a_tablet_a_part_is_hurt_and_a_value_far_down_changed(new_tab):
    with new_tab(viewport={"width": 820, "height": 1180}, has_touch=True) as tab:
        page, hero = tab.page, begin(tab, "ennya")[0]
        page.tap(name_of(hero))
        page.tap('#quick [data-zone="left_arm"] text >> nth=0')
        page.select_option('#quick [name="armour"]', "false")
        page.tap('#quick .damage [value="2"]')
        expect(page.locator("#dialog")).to_be_hidden()
        assert [value(tab, f"parts.{it} arm.life") for it in ("left", "right")] == ["16", "18"]
        with tab.interactions(2 + 1):
            page.tap(name_of(hero))
            page.tap('[data-path="weapons.Blade.ak"]')
            tab.enter("9")
        assert value(tab, "weapons.Blade.ak") == "9"


def test_the_search_leads_to_a_value_and_outlasts_its_change(tab):
    page, hero = tab.page, begin(tab, "ennya")[0]
    with tab.interactions(2 + 1):
        tab.click(name_of(hero))
        tab.enter("head life")
        expect(page.locator('[data-path="parts.head.life"]')).to_be_focused()
        tab.enter("2")
    assert value(tab, "parts.head.life") == "2"
    expect(page.locator('[data-path="parts.chest.life"]')).to_be_hidden()
    page.fill("#find-value", "xyz")
    expect(page.locator("#no-value")).to_contain_text("Nothing")
    page.click('[data-jump="chapter-weapons"]')
    expect(page.locator("#chapter-weapons h3")).to_be_in_viewport()
    page.mouse.click(5, 400)
    expect(page.locator("#dialog")).to_be_hidden()


def test_a_tap_on_the_face_gives_a_portrait_that_undo_takes_back(tab):
    page, hero = tab.page, begin(tab, "ennya")[0]
    tab.click(name_of(hero))
    page.click("#quick [data-portray]")
    file = {"name": "face.png", "mimeType": "image/png", "buffer": photo("red")}
    page.set_input_files("#portrait-picker [type=file]", file)
    page.click('[data-portrait-do="use"]')
    expect(page.locator("#quick .face img")).to_be_visible()
    page.keyboard.press("Escape")
    on_the_card = page.locator(f'.card[data-fighter="{hero["id"]}"] .face img')
    expect(on_the_card).to_have_count(1)
    page.keyboard.press("Control+z")
    expect(on_the_card).to_have_count(0)
