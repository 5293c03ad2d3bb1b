"""A newcomer's hints, and a returning GM's prepared fights."""

import pytest
from playwright.sync_api import expect

from browser.test_accessibility import violations
from support.drafts import draft
from support.web import running_server

COVERED = """() => {
  const hint = document.querySelector("#first-hint").getBoundingClientRect();
  return ["#question", "#line", "#undo", "#timeline"].filter((selector) => {
    const box = document.querySelector(selector).getBoundingClientRect();
    const across = hint.left < box.right && box.left < hint.right;
    return across && hint.top < box.bottom && box.top < hint.bottom;
  });
}"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with running_server(tmp_path_factory.mktemp("campaign")) as server:
        yield server


@pytest.fixture(scope="module")
def link(server):
    return server.link


def test_the_first_example_explains_itself_once(tab):
    page, hint = tab.page, tab.page.locator("#first-hint p:visible")
    with tab.interactions(2):
        tab.example("ennya-orks")
        expect(hint).to_contain_text("The large button")
        expect(page.locator("#line")).to_be_focused()
        tab.enter()
    assert tab.rolls()
    expect(hint).to_have_attribute("data-anchor", "log")
    assert violations(page) == []
    for width, height in ((820, 1180), (1024, 768), (1366, 768)):
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")
        expect(hint).to_be_visible()
        assert page.evaluate(COVERED) == []
    page.click('#first-hint [value="next"]')
    expect(hint).to_have_attribute("data-anchor", "timeline")
    expect(page.locator("#line")).to_be_focused()
    page.reload()
    expect(hint).to_have_attribute("data-anchor", "line")
    page.click('#first-hint [value="enough"]')
    expect(page.locator("#first-hint")).to_have_count(0)
    page.reload()
    expect(page.locator("#first-hint")).to_have_count(0)


def test_a_prepared_fight_is_one_tap_from_beginning_or_opening(tab, server, faults):
    page = tab.page
    tab.page.goto(f"{tab.origin}/library/ennya/characters/new")
    page.fill('[name="name"]', "Wiebke")
    page.fill('[name="life"]', "30")
    page.click("#save")
    page.wait_for_url("**/party/ennya")
    for title in ("Bridge", "Mill"):
        server.client.post("/builder/ennya/saved", json={"draft": draft(title=title)})
    page.goto(tab.origin)
    with tab.interactions(1):
        tab.start(lambda: page.get_by_role("button", name="Begin: Bridge").click())
    assert [each["name"] for each in tab.api()["fighters"]] == ["Wiebke", "Bandit", "Goblin"]

    page.goto(tab.origin)
    expect(page.locator(".go-on")).to_contain_text("Bridge")
    page.get_by_role("button", name="Begin: Mill").click()
    expect(page.locator(".prepared .error:visible")).to_contain_text('Wiebke in "Bridge"')
    assert ["422" in each for each in faults] == [True]
    faults.clear()
    assert violations(page) == []
    tab.start(lambda: page.get_by_role("button", name="Begin anyway").click())
    expect(page.locator("h1")).to_have_text("Mill")

    page.goto(tab.origin)
    with tab.interactions(1), page.expect_navigation():
        page.get_by_role("button", name="Open: Bridge").click()
    expect(page.locator("#title")).to_have_value("Bridge")
