"""The encounter builder, as a newcomer with an empty campaign meets it."""

import tomllib

from playwright.sync_api import expect


def test_from_ready_made_fighters_to_a_fight(tab):
    page = tab.page
    with tab.interactions(5):
        page.click('[data-builder="ennya"]')
        page.wait_for_load_state()
        page.click('[data-ally="Knight"] + button')
        page.click('[data-opponent="Wolf"] + button', click_count=3)
    expect(page.locator("#chance")).to_contain_text("%")
    expect(page.locator('[data-risk="Knight"]')).to_be_visible()
    page.reload()
    expect(page.locator('[data-opponent="Wolf"]')).to_have_value("3")
    page.fill("#title", "Wölfe")
    with page.expect_download() as download:
        page.click("#download")
    assert download.value.suggested_filename == "Wölfe.toml"
    assert tomllib.loads(download.value.path().read_text(encoding="utf-8"))["title"] == "Wölfe"
    tab.start(lambda: page.click("#begin"))
    assert [each["player"] for each in tab.api()["fighters"]] == [True, False, False, False]
    expect(page.locator("[data-fighter]", has_text="Wolf")).to_have_count(3)


def test_only_an_ambusher_can_open_the_fight(tab):
    page = tab.page
    page.click('[data-builder="trauma"]')
    page.click('[data-ally="Mercenary"] + button')
    page.click('[data-opponent="Thug"] + button')
    page.check("[name=ambush][value=enemies]")
    expect(page.locator("[name=opener]")).to_have_value("Thug")
    page.locator("[data-start=lookout]:visible").fill("1")
    page.check("[name=assassination]")
    with page.expect_download() as download:
        page.click("#download")
    file = tomllib.loads(download.value.path().read_text(encoding="utf-8"))
    assert (file["ambush"]["opener"], file["ambush"]["spotting"]) == ("Thug", False)
    assert [each.get("lookout") for each in file["fighters"]] == [True, None]
    page.check("[name=ambush][value=party]")
    expect(page.locator("[name=opener] option")).to_have_text(["nobody", "Mercenary"])
    page.select_option("[name=opener]", "")
    expect(page.locator("[name=assassination]")).not_to_be_checked()


def test_a_draft_survives_a_lost_connection_and_a_saved_one_opened_over_it(tab, faults):
    page = tab.page
    page.click('[data-builder="ennya"]')
    page.wait_for_load_state()  # A loading page rewrites its address, which counts as navigating.
    with page.expect_navigation():
        page.click("#clear")
    page.click('[data-opponent="Orc"] + button')
    page.click("#save")
    expect(page.locator("#told")).to_contain_text("Saved")
    page.route("**/builder/ennya/*", lambda route: route.abort())
    page.click("#save")
    expect(page.locator("#toolbar-error")).to_contain_text("Not saved")
    expect(page.locator("#told")).to_be_empty()
    page.click('[data-opponent="Goblin"] + button')
    expect(page.locator("#unkept")).to_contain_text("not saved")
    page.unroute_all()
    expect(page.locator("#unkept")).to_be_empty()
    assert all("ERR_FAILED" in each for each in faults)
    faults.clear()

    goblins = page.locator('[data-opponent="Goblin"]')
    with page.expect_navigation():
        page.get_by_role("button", name="Against Orc").click()
    expect(goblins).to_have_value("")
    with tab.interactions(1), page.expect_navigation():
        page.click("#back-to-draft")
    expect(goblins).to_have_value("1")
