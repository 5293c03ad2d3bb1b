"""Settling the rows of an import in its preview."""

from playwright.sync_api import expect

from support.imports import xlsx

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
WEAPONS = [
    ["Waffe", "Schaden", "Reichweite"],
    ["Wurfstern", "1W4", 4.5],
    ["Hippe", "viel", "weit"],
    ["Löffel", "?", 1],
    ["Sense", "1W8", 2],
]


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def test_the_rows_of_a_workbook_are_settled_and_imported(tab):
    page = tab.page
    page.goto(f"{tab.origin}/import/trauma?kind=weapons")
    file = {"name": "w.xlsx", "mimeType": "application/zip", "buffer": xlsx({"a": WEAPONS})}
    page.set_input_files("#file", file)
    expect(page.locator(".row-card")).to_have_count(3)
    expect(page.locator("#import")).to_be_disabled()
    press(page, "Read as Reach")
    expect(page.locator("#row-2")).to_have_count(0)
    press(page, "Take back the last correction")
    press(page, "Read as Range")
    expect(page.locator("#row-2")).to_have_count(0)

    # What is typed into the next field outlasts the answer about the one before.
    held = []
    page.route("**/preview?*", lambda route: held.append(route), times=1)
    page.locator("#row-3").get_by_label("Schaden").fill("1W6")
    page.keyboard.press("Tab")
    page.keyboard.press("Control+A")
    page.keyboard.type("2")
    while not held:
        page.wait_for_timeout(20)
    held[0].continue_()
    expect(page.locator("#row-3 .error")).to_have_count(1)
    page.keyboard.type(" m\n")
    expect(page.locator("#row-3 .error")).to_have_count(0)
    expect(page.locator("#row-3").get_by_label("Reichweite")).to_have_value("2 m")

    page.locator("#row-4").get_by_role("button", name="Leave this row out").click()
    expect(page.locator("#import")).to_be_focused()
    press(page, "Correct row 5")
    expect(page.locator("#row-5").get_by_label("Waffe")).to_be_focused()
    page.locator("#row-5").get_by_label("Waffe").fill("Kriegssense")
    with page.expect_navigation():
        page.click("#import")
    exported = page.request.get(f"{tab.origin}/export/trauma/weapons.csv").text()
    assert "Löffel" not in exported
    expect(page.locator("tr", has_text="Wurfstern")).to_contain_text("5")
    expect(page.locator("tr", has_text="Hippe")).to_contain_text("1W6")
    expect(page.locator("tr", has_text="Kriegssense")).to_contain_text("1W8")


def test_two_tables_side_by_side_are_split_on_a_phone(new_tab):
    with new_tab(**PHONE) as tab:
        page = tab.page
        page.goto(f"{tab.origin}/import/ennya?kind=fumble_table")
        page.fill("#pasted", "1 Daneben 3 Sturz\n2 Riemen reißt 4 Waffe fällt")
        expect(page.locator("#row-1")).to_be_visible()
        assert page.evaluate("document.documentElement.scrollWidth") == 360
        press(page, "Split into separate rows (4 rows)")
        press(page, "Mend it")
        expect(page.locator("#import")).to_be_enabled()
        with page.expect_navigation():
            page.click("#import")
        expect(page.locator('[name="rows.3.text"]')).to_have_value("Waffe fällt")


def test_corrections_do_not_pass_to_another_text(tab):
    page = tab.page
    page.goto(f"{tab.origin}/import/trauma?kind=weapons")
    page.fill("#pasted", "Waffe;Schaden\nAxt;viel")
    press(page, "Leave this row out")
    expect(page.locator(".problems")).to_contain_text("all rows are left out")
    page.fill("#pasted", "Waffe;Schaden\nBeil;1W4")
    expect(page.locator(".cells")).to_contain_text("Beil")
