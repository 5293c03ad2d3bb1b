"""A second fight that is begun while the party is still in the first."""

from playwright.sync_api import expect


def test_begin_warns_and_the_earlier_fight_can_be_made_to_count_again(tab, faults):
    page = tab.page
    page.goto(f"{tab.origin}/library/ennya/characters/new")
    page.fill("[name=name]", "Ada")
    page.fill("[name=life]", "30")
    page.keyboard.press("Enter")
    page.wait_for_url("**/party/ennya")
    page.goto(f"{tab.origin}/builder/ennya")
    page.click('[data-opponent="Goblin"] + button')
    page.select_option("#dice", "typed")
    tab.start(lambda: page.click("#begin"))
    first = page.url
    expect(page.locator("#not-counted")).to_have_count(0)

    watching = page.context.new_page()
    watching.goto(first)
    banner = watching.locator("#not-counted")
    page.goto(f"{tab.origin}/builder/ennya")
    expect(page.locator("#begin-anyway")).to_be_hidden()
    page.click("#begin")
    expect(page.locator("#problem")).to_contain_text('Ada in "Against Goblin"')
    assert ["422" in each for each in faults] == [True]
    faults.clear()
    tab.start(lambda: page.get_by_role("button", name="Begin anyway").click())
    second = page.url
    expect(banner).to_be_visible()
    page.goto(tab.origin)
    page.click('.stored:has(.counts-for) [data-deleted="true"]')
    expect(banner).to_have_count(0)
    with page.expect_navigation():
        page.click(".just-deleted button")
    expect(banner).to_be_visible()
    page.goto(f"{tab.origin}/party/ennya")
    page.get_by_role("button", name="Undo").click()
    expect(banner).to_have_count(0)
    page.get_by_role("button", name="Redo").click()
    expect(page.get_by_role("button", name="Redo")).to_have_count(0)
    expect(banner).to_be_visible()
    watching.goto(second)
    expect(banner).to_have_count(0)

    tab.start(lambda: page.goto(first))
    expect(page.locator("#not-counted")).to_contain_text("does not count for: Ada")
    tab.enter("set Ada life 21")
    page.get_by_role("button", name="Make it count").click()
    expect(page.locator("#not-counted")).to_have_count(0)
    expect(banner).to_be_visible()
    watching.close()
    page.goto(f"{tab.origin}/party/ennya")
    expect(page.locator('[data-character="Ada"] .life')).to_have_text("21/30")
