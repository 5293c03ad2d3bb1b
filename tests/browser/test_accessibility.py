"""axe-core on the main pages, and what it cannot see: announcements, the focus and motion."""

import re
from contextlib import contextmanager

import pytest
from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import expect

from support.web import Script, running_server

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
# Every default rule in the light theme, and the colours once more in the dark one.
AUDIT = """async () => {
  const found = [];
  const quick = { resultTypes: ["violations"], preload: false };
  const colours = { runOnly: ["color-contrast", "link-in-text-block"] };
  for (const [theme, options] of [["dark", colours], ["light", {}]]) {
    document.documentElement.dataset.theme = theme;
    const { violations } = await axe.run(document, { ...options, ...quick });
    for (const { id, nodes } of violations) {
      found.push(...nodes.map((node) => `${theme} ${id} ${node.target}: ${node.failureSummary}`));
    }
  }
  return found;
}"""
LOG_LINES = """() => [...document.querySelectorAll("#log article")].reverse().flatMap(
  (deed) => [...deed.querySelectorAll(":scope > p")].map((p) => p.firstChild.textContent.trim())
)"""
REGION_IN_FOCUS = """() => (document.activeElement.id === "all-choices" ? "question" :
  document.activeElement.closest(
    "header, #timeline, #question, #line-form, #log, #board, #duel, #fighters"
  ).id || "header")"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """A campaign of its own, since a character and a seated phone stay behind."""
    with running_server(tmp_path_factory.mktemp("campaign")) as server:
        yield server


@pytest.fixture(scope="module")
def link(server):
    return server.link


def violations(page):
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE_SCRIPT)
    return page.evaluate(AUDIT)


def announced(page):
    return page.locator('#told[aria-live="polite"] > p')


@contextmanager
def seated_phone(tab, new_tab, character):
    tab.page.click("#open-phones")
    tab.page.click("#phones button[data-phones*='show']")
    with new_tab(tab.page.get_attribute("#guest-link", "href"), **PHONE) as phone:
        phone.page.tap(f'[data-seat="{character}"]')
        phone.page.wait_for_selector("#own .card")
        yield phone.page


@pytest.mark.parametrize(
    ("path", "ready"),
    [
        ("/", ".tile"),
        ("/builder/trauma", 'main[aria-busy="false"]'),
        ("/library/ennya/characters/new", "#editor"),
        ("/library/ennya/abilities/house?name=Feuerball", "#sentence:not(:empty)"),
    ],
)
def test_a_page_between_fights(tab, path, ready):
    tab.page.goto(tab.origin + path)
    tab.page.wait_for_selector(ready)
    assert violations(tab.page) == []


def test_the_party(tab):
    page = tab.page
    page.goto(f"{tab.origin}/library/ennya/characters/new")
    page.fill('[name="name"]', "Wiebke")
    page.fill('[name="life"]', "30")
    page.select_option('[name="weapons.0.name"]', "Axt")
    page.click("#save")
    page.wait_for_url("**/party/ennya")
    assert violations(page) == []


def test_an_import_with_a_faulty_row(tab):
    page = tab.page
    page.goto(f"{tab.origin}/import/ennya")
    page.check('[name="kind"][value="weapons"]')
    page.fill("#pasted", "Waffe\tAK\tPK\tHA\tSchaden\nPike\t3\tB\t11\t1W6\nLöffel\tx\tA\t2\t1W2\n")
    page.wait_for_selector(".cells")
    assert violations(page) == []


def test_an_ennya_fight_a_dialog_and_the_sheets(tab):
    page = tab.page
    tab.example("ennya-duell")
    for _ in range(3):
        tab.enter()
    assert violations(page) == []
    page.locator(".card .name").first.click()
    expect(page.get_by_role("dialog")).to_have_accessible_name(page.inner_text("#dialog h2"))
    assert violations(page) == []
    page.fill('[data-path="life"]', "5")
    page.keyboard.press("Enter")
    expect(page.locator('dialog [aria-live="polite"] > p').first).to_contain_text("→ 5")
    page.keyboard.press("Escape")
    expect(page.locator("#line")).to_be_focused()

    page.goto(page.url + "/sheets")
    page.evaluate("document.documentElement.dataset.theme = 'dark'")
    expect(page.locator("html")).to_have_css("color-scheme", "light")


def test_a_trauma_fight_with_its_map(tab):
    page = tab.page
    tab.example("trauma-hinterhalt")
    page.evaluate("() => { Element.prototype.animate = () => (window.glided = new Animation()); }")
    for motion, cell in (("reduce", "2,2"), ("no-preference", "2,3")):
        page.emulate_media(reduced_motion=motion)
        tab.enter(f"set ritter position {cell}")
        expect(page.locator('[data-token="ritter"]')).to_have_attribute("data-at", cell)
        assert page.evaluate("'glided' in window") == (motion != "reduce")
    page.emulate_media(reduced_motion="reduce")
    assert violations(page) == []

    page.focus("header a")
    regions = ["header"]
    while regions[-1] != "fighters":
        page.keyboard.press("Tab")
        if (region := page.evaluate(REGION_IN_FOCUS)) != regions[-1]:
            regions.append(region)
    play = ["question", "line-form", "log"]
    assert regions == ["header", "timeline", *play, "board", "duel", "fighters"]


@pytest.mark.parametrize("example", ["ennya-hexer", "trauma-krake"])
def test_the_start_page_and_every_dialog_in_german(new_tab, example):
    with new_tab(locale="de-DE", has_touch=True) as tab:
        page = tab.page
        assert violations(page) == []
        tab.example(example)
        assert violations(page) == []
        for opener, ready in (
            ('[data-dialog="add"]', "#dialog h2"),
            ('[data-dialog="table"]', ".switches"),
            ("#open-phones", "#phones"),
            (".card .name >> nth=0", "#quick"),
        ):
            page.keyboard.press("Escape")
            page.click(opener)
            page.wait_for_selector(ready)
            assert (opener, violations(page)) == (opener, [])
        page.click("#quick summary")
        page.fill("#find-value", "LP")
        assert violations(page) == []
        page.click("#quick [data-portray]")
        expect(page.get_by_role("dialog", name="Porträt")).to_be_visible()
        assert violations(page) == []
        page.goto(tab.origin)
        expect(page.locator(".go-on").first).to_be_visible()
        assert violations(page) == []


@pytest.mark.parametrize(
    ("example", "purpose"), [("ennya-orks", "turn"), ("trauma-lagerhalle", "move")]
)
def test_phones_and_the_shared_screen_in_german(server, new_tab, example, purpose):
    script = Script(server.client, example, dice="players", opponents="tactics", seed=3)
    while script.fight["round"] < 2 or script.question["purpose"] != purpose:
        script.answer()
    fighter, panel = script.question["fighter"], f"/fights/{script.fight['id']}/phones"
    server.client.post(panel, json={"do": "show"})
    links = dict(re.findall(r'id="(\w+)-link" href="([^"]*)"', server.client.get(panel).text))
    with new_tab(links["guest"], locale="de-DE", **PHONE) as phone:
        page = phone.page
        page.wait_for_selector(".characters")
        assert violations(page) == []
        page.tap(f'.characters button:not([data-seat="{fighter}"])')
        page.wait_for_selector(".waiting-for")
        if purpose == "move":
            page.tap("#prepare")
            page.wait_for_selector(".plan")
        assert violations(page) == []
        page.tap('[data-seat=""]')
        page.tap(f'[data-seat="{fighter}"]')
        expect(page.locator("#ask h2")).to_have_text(re.compile(r"Was nun\?|^\w+: Wohin\?"))
        assert violations(page) == []
        while "sides" not in script.question or script.question["fighter"] != fighter:
            script.answer()
        page.wait_for_selector("[data-roll]")
        assert violations(page) == []
        page.tap('[data-seat=""]')
        page.wait_for_selector(".characters")
    with new_tab(links["screen"], locale="de-DE") as screen:
        screen.page.wait_for_selector(".member")
        script.do("override", verb="damage", details={"fighter": fighter, "amount": "99"})
        screen.page.wait_for_selector(".member.out")
        assert violations(screen.page) == []


def test_a_phone_and_what_it_and_the_gm_hear(tab, new_tab):
    gm = tab.page
    tab.upload("ennya")
    with seated_phone(tab, new_tab, "alrik") as phone:
        gm.keyboard.press("Escape")
        expect(phone.locator("#ask h2")).to_have_text("Alrik (Blade): what now?")
        assert violations(phone) == []

        def check_heard(action, *pages):
            before = {page: page.evaluate(LOG_LINES) for page in pages}
            action()
            for page, old in before.items():
                page.wait_for_function(f"(count) => ({LOG_LINES})().length > count", arg=len(old))
                new = page.evaluate(LOG_LINES)[len(old) :]
                expect(announced(page)).to_have_text([*new, page.text_content(".ask h2")])

        for _ in range(2):  # The same line again is news again.
            check_heard(lambda: tab.enter("note Thunder"), gm)
        check_heard(lambda: phone.locator("#ask .row button").first.press("Enter"), gm, phone)
        expect(phone.locator("#ask h2")).to_be_focused()
        tab.click("#undo")
        expect(announced(gm).first).to_have_text("Taken back")
