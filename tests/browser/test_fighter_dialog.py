"""A tap on a fighter or a token: the quick commands, and the sheet below them."""

from pathlib import Path

from playwright.sync_api import expect

ENCOUNTERS = Path(__file__).parent / "encounters"


def begin(tab, system):
    wanted = {"encounter": (ENCOUNTERS / f"{system}.toml").read_text(encoding="utf-8"), "seed": 1}
    fight = tab.page.request.post(f"{tab.origin}/api/v1/fights", data=wanted).json()
    tab.page.goto(f"{tab.origin}/fights/{fight['id']}")
    tab.settle()
    return fight["fighters"]


def name_of(fighter):
    return f'.card [data-dialog="fighter"][data-subject="{fighter["id"]}"]'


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
        for label, hidden in (("Hide", True), ("Reveal", False)):
            tab.click(name_of(hero))
            tab.click(f'#quick button:text-is("{label}")')
            assert now(tab, hero)["hidden"] is hidden


def test_on_a_tablet_a_part_is_hurt_and_the_last_value_changed(new_tab):
    with new_tab(viewport={"width": 820, "height": 1180}, has_touch=True) as tab:
        page, hero = tab.page, begin(tab, "ennya")[0]
        page.tap(name_of(hero))
        page.tap('#quick [data-zone="left_arm"] text >> nth=0')
        page.select_option('#quick [name="armour"]', "false")
        page.tap('#quick .damage [value="2"]')
        expect(page.locator("#dialog")).to_be_hidden()
        hurt = [it for it in now(tab, hero)["parts"] if it["life"] < it["max_life"]]
        assert [(it["key"], it["max_life"] - it["life"]) for it in hurt] == [("left_arm", 2)]
        with tab.interactions(2 + 1):
            page.tap(name_of(hero))
            page.locator('#dialog [data-path$=".ak"]').last.tap()
            tab.enter("9")
        assert now(tab, hero)["weapons"][-1]["ak"] == 9


def test_the_search_leads_to_a_value_and_outlasts_its_change(tab):
    page, hero = tab.page, begin(tab, "ennya")[0]
    with tab.interactions(2 + 1):
        tab.click(name_of(hero))
        tab.enter("head life")
        expect(page.locator('[data-path="parts.head.life"]')).to_be_focused()
        tab.enter("2")
    assert now(tab, hero)["parts"][-1]["life"] == 2
    expect(page.locator('[data-path="parts.chest.life"]')).to_be_hidden()
    page.fill("#find-value", "xyz")
    expect(page.locator("#no-value")).to_contain_text("Nothing")
    page.click('[data-jump="chapter-weapons"]')
    expect(page.locator("#chapter-weapons h3")).to_be_in_viewport()
    page.mouse.click(5, 400)
    expect(page.locator("#dialog")).to_be_hidden()


def test_a_token_that_no_question_takes_opens_its_fighter(tab):
    tab.example("ennya-schlucht")
    asked = tab.question()["fighter"]
    fighters = {each["id"]: each for each in tab.api()["fighters"]}
    friend = next(it for it in fighters.values() if it["player"] and it["id"] != asked)
    box = tab.page.locator(f'[data-token="{friend["id"]}"]').bounding_box()
    tab.page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    expect(tab.page.locator("#quick h2")).to_contain_text(friend["name"])
