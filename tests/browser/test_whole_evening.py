"""Chaining saved fights into a whole evening."""

from playwright.sync_api import expect

from browser.test_accessibility import violations


def test_from_the_builder_to_an_evenings_forecast(tab, faults):
    page = tab.page
    page.goto(f"{tab.origin}/builder/ennya")
    page.click('[data-ally="Knight"] + button')
    for title, foe in (("Goblin", "Goblin"), ("Wolf too", "Wolf")):
        page.click(f'[data-opponent="{foe}"] + button')
        page.fill("#title", title)
        page.click("#save")
        expect(page.locator(f'[data-saved="{title}"]')).to_be_visible()
    page.click("#to-evening")
    for title in ("Wolf too", "Goblin"):
        page.locator("#offered").get_by_text(title).click()
    heal = page.locator("#order [name=heal]:visible")
    heal.fill("lots")
    expect(page.locator("#problem")).to_contain_text("lots")
    assert ["422" in each for each in faults] == [True]
    faults.clear()
    heal.fill("2W6")
    page.locator("#order [data-do=earlier]:visible").click()
    page.select_option("#tactics", "ruthless")
    page.reload()
    expect(page.locator("#order b")).to_have_text(["Goblin", "Wolf too"])
    expect(page.locator("#figures")).to_contain_text("after fight 1: each is healed by 2W6.")
    expect(page.locator("#figures")).to_contain_text("The party plays: Ruthless.")
    expect(page.locator("#verdict")).to_contain_text("%")
    expect(page.locator('[data-character="Knight"]')).to_contain_text("After 2")
    assert violations(page) == []
    for _ in range(2):
        page.locator("#order [data-do=remove]").first.click()
    expect(page.locator("#waiting")).to_be_visible()
    expect(page.locator("#figures")).to_be_empty()
