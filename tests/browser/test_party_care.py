"""Conditions, pools and wounds on the party's page."""

from playwright.sync_api import expect


def test_a_bleeding_character_is_cared_for(tab, faults):
    page = tab.page
    page.goto(f"{tab.origin}/library/trauma/characters/new")
    for name, value in {
        "name": "Marit",
        "life": "18",
        "attributes.RA": "70",
        "attributes.SE": "60",
    }.items():
        page.fill(f'[name="{name}"]', value)
    page.keyboard.press("Enter")
    page.wait_for_url("**/party/trauma")
    card = page.locator('[data-character="Marit"]')
    for name in ("Bleeding", "Hexed"):
        card.get_by_label("Condition").fill(name)
        page.keyboard.press("Enter")
        expect(card.locator(".condition summary").last).to_have_text(name)

    page.get_by_role("button", name="10 min").click()
    expect(page.locator("#time .error")).to_contain_text("Marit would fall of Bleeding")
    assert ["422" in each for each in faults] == [True]
    faults.clear()
    page.click("#deadly")
    expect(card.locator(".life")).not_to_have_text("18/18")
    page.get_by_role("button", name="Undo").click()
    expect(card.locator(".life")).to_have_text("18/18")

    card.get_by_role("button", name="First aid").click()
    expect(card.locator(".condition summary")).to_have_text(["Hexed"])
    card.locator(".condition summary").click()
    card.get_by_role("button", name="End").click()
    expect(card.locator(".condition")).to_have_count(0)
