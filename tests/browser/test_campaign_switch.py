"""Tabs of one campaign while another is open."""

from playwright.sync_api import expect


def test_stale_tabs_are_covered_until_their_campaign_is_back(tab):
    def open_the_other():
        chooser.click("a.campaign")
        chooser.click('[data-do="open"]')
        chooser.wait_for_url(f"{tab.origin}/")

    tab.example("ennya-duell")
    party, chooser = (tab.page.context.new_page() for _ in range(2))
    party.goto(f"{tab.origin}/party/ennya")
    chooser.request.post(f"{tab.origin}/campaigns", data={"name": "<i>Zweite"})
    chooser.goto(tab.origin)
    open_the_other()
    try:
        expect(chooser.locator("a.campaign b")).to_have_text("<i>Zweite")
        expect(tab.page.locator(".other-campaign")).to_be_visible()
        party.reload()
        expect(party.locator(".other-campaign")).to_be_visible()
    finally:
        open_the_other()
    expect(tab.page.locator(".other-campaign")).to_have_count(0)
    asked = tab.question()["id"]
    tab.click("#suggestion")
    assert tab.question()["id"] != asked
