"""The editors' rows and errors, which only a browser shows."""

import re

from playwright.sync_api import expect


def field(page, name):
    return page.locator(f'[name="{name}"]')


def test_a_character_is_made_and_an_error_keeps_what_was_typed(tab):
    page = tab.page
    page.goto(f"{tab.origin}/library/ennya/characters/new")
    field(page, "name").fill("Wiebke")
    field(page, "life").fill("30")
    for number, weapon in enumerate(("Keule", "Axt")):
        field(page, f"weapons.{number}.name").select_option(weapon)
    page.click('[data-path="weapons.0"] [data-remove]')
    expect(field(page, "skills.1.name")).to_have_value("Axt")
    field(page, "skills.1.value").fill("W7")
    field(page, "armour.right_arm").select_option("Kette")
    page.click("#save")
    expect(page.locator('[data-path="skills.1.value"] .error')).to_contain_text("not a level")
    expect(field(page, "skills.1.value")).to_be_focused()
    page.keyboard.press("Control+A")
    page.keyboard.type("W12+1\n")
    page.wait_for_url("**/party/ennya")

    page.goto(f"{tab.origin}/library/ennya/characters")
    row = page.locator("tr", has_text="Wiebke")
    expect(row.locator(".value")).to_have_text(["30", "Axe", "Axe W12+1", "right arm: Chain mail"])
    row.get_by_role("button", name="Delete").click()
    expect(row).to_have_count(0)


def test_a_table_gets_a_row_and_its_house_values_back(tab):
    page = tab.page
    page.goto(f"{tab.origin}/library/ennya/fumble_table")
    page.click('[data-path="rows.0"] > [data-remove]')
    page.click('[data-path="rows"] > [data-add]')
    page.keyboard.type("01-22")
    page.keyboard.press("Tab")
    page.keyboard.insert_text("Over a root.")
    row = page.locator('[data-path="rows"] > ol > li').last
    row.locator("[data-add]").click()
    row.locator('[name$=".kind"]').select_option("lose_rounds")
    expect(row.locator('[name$=".dice"]')).to_be_hidden()
    row.locator('[name$=".rounds"]').fill("3")
    page.click("#save")
    expect(field(page, "rows.0.text")).to_have_value("Over a root.")
    expect(field(page, "rows.0.effects.0.rounds")).to_have_value("3")
    page.get_by_role("button", name="Restore the house values").click()
    expect(field(page, "rows.0.text")).to_have_value("Embarrassing, but harmless.")


def test_a_picked_file_stays_when_the_chooser_is_cancelled(tab):
    page = tab.page
    page.goto(f"{tab.origin}/import/ennya?kind=weapons")
    cells = b"Waffe;AK;PK;Schaden\nFlegel;4;B;1W8"
    page.set_input_files("#file", {"name": "w.csv", "mimeType": "text/csv", "buffer": cells})
    expect(page.locator("#preview")).to_contain_text("Flegel")
    with page.expect_file_chooser():
        page.click("#file")
    page.dispatch_event("#file", "cancel")
    assert page.evaluate("document.querySelector('#file').files[0].name") == "w.csv"


def cut_off(page):
    """Requests that would change something fail, as if the server were gone."""
    page.route("**/*", lambda it: it.abort() if it.request.method == "POST" else it.fallback())


def test_without_a_connection_nothing_is_called_saved_and_the_form_is_kept(tab, faults):
    page = tab.page
    page.goto(f"{tab.origin}/library/ennya/shields/new")
    field(page, "name").fill("Topfdeckel")
    field(page, "pk").fill("A")
    page.click("#save-next")
    expect(page.locator("#told")).to_contain_text("Saved: Topfdeckel")
    field(page, "name").fill("Tür")
    field(page, "pk").fill("D")
    cut_off(page)
    page.click("#save")
    expect(page.locator("#unsaved")).to_contain_text("Not saved")
    expect(page.locator("#told")).to_be_empty()
    page.unroute_all()
    page.click("#save")
    expect(page.locator("#told")).to_contain_text("Saved: Tür")

    page.goto(f"{tab.origin}/import/ennya?kind=weapons")
    page.fill("#pasted", "Waffe;AK;PK;Schaden\nFlegel;4;B;1W8")
    expect(page.locator("#import")).to_be_enabled()
    cut_off(page)
    page.click("#import")
    expect(page.locator("#refusal")).to_contain_text("Not saved")
    expect(page.locator("#import")).to_be_enabled()

    page.goto(f"{tab.origin}/campaigns")
    page.fill("#create input", "Zweite Runde")
    page.click("#create button")
    expect(page.get_by_text("Not saved")).to_be_visible()
    expect(page.locator("#create input")).to_have_value("Zweite Runde")
    assert all("ERR_FAILED" in each for each in faults)
    faults.clear()


def test_a_destroyed_weapon_is_removed_and_picked_again(tab, faults):
    page = tab.page
    page.goto(f"{tab.origin}/import/ennya?kind=characters")
    page.fill("#pasted", "Name;Leben;Waffen\nRumo;30;Axt (HA 0), Dolch (HA 1)")
    with page.expect_navigation():
        page.click("#import")
    cut_off(page)
    page.fill('#time [name="minutes"]', "90 min")
    page.keyboard.press("Enter")
    expect(page.locator("#time .error")).to_contain_text("Not saved")
    expect(page.locator('#time [name="minutes"]')).to_have_value("90 min")
    page.unroute_all()
    faults.clear()  # The browser reports the failed request.
    page.get_by_role("link", name="Rumo").click()
    editor = page.url
    expect(page.locator(".wear b")).to_have_text(["Destroyed", re.compile("HA 1/")])
    field(page, "weapons.1.name").select_option("Keule")
    expect(page.locator(".wear:visible")).to_have_count(1)
    field(page, "weapons.1.name").select_option("Dolch")
    page.click('[data-path="weapons.0"] [data-remove]')
    field(page, "weapons.1.name").select_option("Axt")
    with page.expect_navigation():
        page.click("#save")
    page.goto(editor)
    expect(page.locator(".wear b")).to_have_text([re.compile("HA 1/")])
    page.get_by_label("Replace with new").check()
    with page.expect_navigation():
        page.click("#save")
    page.goto(editor)
    expect(page.locator(".wear")).to_have_count(0)
    with page.expect_navigation():
        page.get_by_role("button", name="Delete").click()


def test_a_weapon_picked_before_the_script_has_come_loses_the_old_ones_wear(tab):
    page, held = tab.page, []
    page.goto(f"{tab.origin}/import/ennya?kind=characters")
    page.fill("#pasted", "Name;Leben;Waffen\nEdda;30;Axt (HA 1), Dolch (HA 1)")
    with page.expect_navigation():
        page.click("#import")
    page.route("**/editor_rows.js", lambda it: held.append(it))
    with page.expect_request("**/editor_rows.js"):
        page.get_by_role("link", name="Edda").click()
    expect(page.locator(".wear:visible")).to_have_count(2)
    field(page, "weapons.1.name").evaluate("it => (it.value = 'Keule')")
    held[0].continue_()
    expect(page.locator(".wear:visible")).to_have_count(1)
