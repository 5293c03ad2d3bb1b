"""No update moves the focus, loses a key or gives a number to another question."""

import json
import re
from contextlib import contextmanager
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from support.web import running_server

from .test_fight_screen import begin, open_fight, typed_attack
from .test_phones import PHONE

pytestmark = pytest.mark.server

SCREEN = re.compile(r"/screen\?")
PATCH = """async ([before, after, use]) => {
  const { patch } = await import("/static/shared/patch.js");
  const region = document.body.appendChild(document.createElement("div"));
  patch(region, before);
  const field = region.querySelector(use);
  field.focus();
  field.value = "1234";
  field.setSelectionRange(1, 2);
  const lost = patch(region, after).map(({ text }) => text);
  const now = document.activeElement;
  const values = [...region.querySelectorAll("input")].map((each) => each.value);
  const caret = now === field ? [now.selectionStart, now.selectionEnd] : now.localName;
  const html = region.innerHTML;
  region.remove();
  return { lost, values, caret, html };
}"""


@pytest.fixture(scope="module")
def link(tmp_path_factory):
    """A campaign of its own, since characters and seated phones stay behind."""
    with running_server(tmp_path_factory.mktemp("campaign")) as server:
        yield server.link


def elsewhere(tab, do, heard=True, **keys):
    """A command from another device."""
    address = f"{tab.origin}/api/v1{urlsplit(tab.page.url).path}/commands"
    reply = tab.page.request.post(address, data={"do": do, **keys})
    assert reply.ok, reply.text()
    if heard:
        tab.page.wait_for_selector(f'main[data-revision="{reply.json()["fight"]["revision"]}"]')
        tab.settle()


def note(tab, text="rain"):
    elsewhere(tab, "override", verb="note", details={"text": text})


def at_initiative(tab):
    """Gives each fighter's question."""
    open_fight(tab, example="trauma-taverne", dice="typed")
    tab.click("#keep-all")
    return {each["fighter"]: each["id"] for each in tab.api()["questions"]}


def box_for(tab, question):
    return tab.page.locator(f'.waiting [data-command*="{question}"] input')


def open_rolls(tab):
    return [each["id"] for each in tab.api()["questions"]]


def rolled_by(tab, fighter):
    return [each["rolled"] for each in tab.api()["rolls"] if f"/{fighter}/" in each["id"]]


@contextmanager
def seated(tab, new_tab, character):
    tab.page.click("#open-phones")
    tab.page.click("#phones button[data-phones*='show']")
    with new_tab(tab.page.get_attribute("#guest-link", "href"), **PHONE) as phone:
        phone.page.tap(f'[data-seat="{character}"]')
        phone.page.wait_for_selector("#own .card")
        tab.page.keyboard.press("Escape")
        yield phone.page
        phone.page.click('[data-seat=""]')
        phone.page.wait_for_selector(".characters")


def form(question):
    return f'<form data-question="{question}"><input name="roll"></form>'


class TestPatching:
    @pytest.mark.parametrize(
        ("after", "values"),
        [
            (form("b"), ["1234"]),
            (form("c") + form("a") + form("b"), ["", "", "1234"]),
            (form("b") + "text" + form("a"), ["1234", ""]),
            (f"<p>new</p><section><div>{form('b')}</div></section>", ["1234"]),
        ],
    )
    def test_a_field_follows_its_purpose(self, tab, after, values):
        got = tab.page.evaluate(PATCH, [form("a") + form("b"), after, '[data-question="b"] input'])
        assert got == {"lost": [], "values": values, "caret": [1, 2], "html": after}

    def test_a_field_in_the_same_place_gets_neither_text_nor_focus(self, tab):
        got = tab.page.evaluate(PATCH, [form("a"), form("b"), "input"])
        assert got == {"lost": ["1234"], "values": [""], "caret": "div", "html": form("b")}

    def test_a_patched_screen_equals_a_loaded_one(self, tab):
        regions = """() => ["clock", "timeline", "log", "fighters"].map((id) => {
          const all = [...document.querySelectorAll(`#${id} *`)];
          const said = (each) => [...each.attributes].map((it) => it.name + it.value).sort();
          return [document.getElementById(id).textContent.replace(/\\s+/g, " "), all.map(said)];
        })"""
        open_fight(tab, example="ennya-orks")
        for line in ["", "", "", "remove Ork 2", "", "undo", "", "", "", ""]:
            tab.enter(line)
        patched = tab.page.evaluate(regions)
        tab.page.reload()
        tab.settle()
        assert patched == tab.page.evaluate(regions)


class TestInitiative:
    def test_a_phone_answers_between_two_digits(self, tab, new_tab):
        asked = at_initiative(tab)
        opponent = list(asked)[-1]
        with seated(tab, new_tab, "marit") as phone:
            box = box_for(tab, asked[opponent])
            box.click()
            tab.page.keyboard.type("4")
            phone.fill("#ask input", "30")
            phone.press("#ask input", "Enter")
            expect(box_for(tab, asked["marit"])).to_have_count(0)
            expect(box).to_be_focused()
            tab.enter("7")
        assert (rolled_by(tab, opponent), rolled_by(tab, "marit")) == ([47], [30])
        assert rolled_by(tab, "ulf") == []

    def test_the_box_stays_when_it_becomes_the_last(self, tab):
        *others, (fighter, question) = at_initiative(tab).items()
        box_for(tab, question).click()
        tab.page.keyboard.type("4")
        for _, other in others:
            elsewhere(tab, "answer", question=other, roll=50)
        expect(box_for(tab, question)).to_be_focused()
        tab.enter("7")
        assert rolled_by(tab, fighter) == [47]

    @pytest.mark.parametrize(("before", "after"), [("4", "7"), ("", "47")])
    def test_a_number_for_a_roll_that_is_gone_answers_nothing(self, tab, before, after):
        first, *rest = at_initiative(tab).values()
        box_for(tab, first).click()
        tab.page.keyboard.type(before)
        elsewhere(tab, "answer", question=first, roll=30)
        tab.enter(after)
        assert open_rolls(tab) == rest
        expect(tab.page.locator("#line")).to_have_value("47")
        expect(tab.page.locator("#line-error")).to_contain_text("“47”. It was typed for “Marit")

    def test_the_line_keeps_to_its_question(self, tab):
        first, second, *rest = at_initiative(tab).values()
        tab.page.keyboard.type("4")
        elsewhere(tab, "answer", question=first, roll=30)
        expect(tab.page.locator("#line-error")).to_contain_text("“4”. It was typed for “Marit")
        tab.enter("7")
        assert open_rolls(tab) == [second, *rest]
        expect(tab.page.locator("#line")).to_have_value("47")
        tab.enter()
        assert (open_rolls(tab), rolled_by(tab, "ulf")) == (rest, [47])

    def test_the_line_is_not_redirected_by_the_gms_own_tap(self, tab):
        _, *rest = at_initiative(tab).values()
        tab.page.keyboard.type("47")
        tab.click("#suggestion")
        tab.enter()
        assert open_rolls(tab) == rest

    def test_an_answer_to_another_roll_that_was_not_yet_heard_refuses_nothing(self, tab):
        asked = at_initiative(tab)
        deaf = tab.twin(hears_news=False)
        elsewhere(tab, "answer", question=asked["ulf"], roll=30)
        deaf.enter("47")
        assert rolled_by(tab, "marit") == [47]

    def test_a_slow_reply_leaves_the_focus_in_the_next_box(self, tab):
        first, second, *_ = at_initiative(tab).values()
        held = []
        tab.page.route(SCREEN, lambda route: held.append(route), times=1)
        box_for(tab, first).fill("30")
        tab.page.keyboard.press("Enter")
        box_for(tab, second).click()
        tab.page.keyboard.type("4")
        held[0].continue_()
        tab.settle()
        tab.enter("7")
        assert (rolled_by(tab, "marit"), rolled_by(tab, "ulf")) == ([30], [47])

    def test_on_a_tablet_a_box_that_was_sent_leaves_the_line_alone(self, new_tab):
        with new_tab(
            has_touch=True, is_mobile=True, viewport={"width": 820, "height": 1180}
        ) as tab:
            box_for(tab, at_initiative(tab)["marit"]).tap()
            tab.enter("30")
            expect(tab.page.locator("#line")).not_to_be_focused()
            tab.page.focus("#line")
            tab.enter("47")
            assert (rolled_by(tab, "marit"), rolled_by(tab, "ulf")) == ([30], [47])

    def test_a_phone_keeps_its_digits_or_says_what_became_of_them(self, tab, new_tab):
        asked = at_initiative(tab)
        with seated(tab, new_tab, "marit") as phone:
            phone.fill("#ask input", "4")
            elsewhere(tab, "answer", question=asked["ulf"], roll=30)
            expect(phone.locator("#ask input")).to_be_focused()
            phone.keyboard.type("7")
            elsewhere(tab, "answer", question=asked["marit"], roll=20)
            expect(phone.locator("#refusal")).to_contain_text("“47”. It was typed for “Marit")


class TestDiceInTheLog:
    @pytest.fixture
    def die(self, tab):
        typed_attack(tab)
        tab.enter("9 4 14 7")
        die = tab.page.locator("#log input").last
        die.click()
        return die

    @pytest.mark.parametrize(("typed", "counts"), [("2", 2), ("99", 7), ("", 7)])
    def test_box_and_fight_agree_after_a_click_elsewhere(self, tab, die, typed, counts):
        die.fill(typed)
        tab.click("h1")
        expect(die).to_have_value(str(counts))
        assert tab.rolls() == [9, 4, 14, counts]
        expect(tab.page.locator("#log .error:visible")).to_have_count(int(typed == "99"))

    def test_escape_cancels(self, tab, die):
        die.fill("2")
        tab.page.keyboard.press("Escape")
        expect(tab.page.locator("#line")).to_be_focused()
        tab.settle()
        assert (die.input_value(), tab.rolls()[-1]) == ("7", 7)

    def test_tab_saves_and_goes_on_to_the_next_die(self, tab, die):
        tab.page.locator('#log input[value="14"]').fill("13")
        tab.page.keyboard.press("Tab")
        tab.settle()
        expect(die).to_be_focused()
        tab.enter("2")
        assert tab.rolls() == [9, 4, 13, 2]


class TestChangedResults:
    def test_they_come_into_sight_are_heard_and_stay_unfolded(self, tab):
        typed_attack(tab)
        tab.enter("9 4 14 2")
        damage = tab.api()["rolls"][0]
        for _ in range(5):
            tab.enter("attack Ogre 1 9 4 14 1")
        tab.page.locator("#log article").last.scroll_into_view_if_needed()
        elsewhere(tab, "correct", id=damage["id"], roll=1)
        expect(tab.page.locator(".changed button")).to_be_in_viewport(ratio=1)
        expect(tab.page.locator("#told")).to_contain_text(re.compile("That changed.*Was: .*Now: "))
        tab.page.click(".changed summary")
        tab.click('[data-fighter] [data-key="dice"] >> nth=0')
        expect(tab.page.locator(".changed details")).to_have_attribute("open", "")

    @pytest.mark.parametrize("anchoring", ["auto", "none"])
    def test_news_from_others_leave_a_reader_where_they_are(self, tab, anchoring):
        """Safari has no scroll anchoring of its own."""
        begin(tab, "ennya")
        for number in range(25):
            tab.enter(f"note n{number}.")
        log = tab.page.locator("#log")
        log.evaluate("(log, value) => (log.style.overflowAnchor = value)", anchoring)
        read = log.locator("article", has_text="n5.")
        read.scroll_into_view_if_needed()
        tab.page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")
        before = read.bounding_box()["y"]
        note(tab)
        assert read.bounding_box()["y"] == pytest.approx(before, abs=1)


class TestDialogsAndFolds:
    def test_escape_cancels_a_value(self, tab):
        begin(tab, "ennya")
        before = tab.api()
        tab.click('.card [data-subject="alrik"]')
        tab.click('#dialog [data-path="life"]')
        tab.page.keyboard.type("3")
        tab.page.keyboard.press("Escape")
        expect(tab.page.locator("#line")).to_be_focused()
        tab.settle()
        assert tab.api() == before

    def test_a_value_being_typed_outlasts_a_change_to_the_same_fighter(self, tab):
        begin(tab, "ennya")
        tab.click('.card [data-subject="alrik"]')
        tab.click('#dialog [data-path="life"]')
        tab.page.keyboard.type("1")
        elsewhere(
            tab, "override", verb="set", details={"fighter": "alrik", "key": "life", "value": 9}
        )
        tab.enter("7")
        assert tab.life("alrik") == 17

    def test_text_for_a_lifted_modifier_does_not_go_to_the_next(self, tab):
        begin(tab, "ennya")
        for line in ('modifier Alrik -1 "mud"', 'modifier Alrik -2 "fog"'):
            tab.enter(line)
        tab.click('.card [data-subject="alrik"]')
        field = tab.page.locator('#dialog [data-path="modifiers.1.note"]')
        field.fill("deep mud")
        elsewhere(tab, "override", verb="lift", details={"fighter": "alrik", "number": 1})
        tab.enter()
        expect(field).to_have_value("fog")
        expect(tab.page.locator("#dialog-error")).to_contain_text("deep mud")

    def test_a_fetched_form_and_the_focus_on_a_card_outlast_updates(self, tab):
        begin(tab, "ennya")
        tab.click('[data-option="hold"] summary')
        until = tab.page.locator('[data-option="hold"] [name="until"]')
        until.fill("1")
        elsewhere(tab, "seat", fighters=["ogre-1"], defence="person")
        expect(until).to_be_focused()
        tab.enter("2")
        assert tab.api()["round"] > 2
        name = tab.page.locator('.card [data-subject="ogre-2"]')
        name.focus()
        elsewhere(tab, "override", verb="remove", details={"fighter": "ogre-1"})
        expect(name).to_be_focused()

    def test_a_name_in_the_timeline_shows_the_fighter(self, tab):
        open_fight(tab, example="ennya-duell")
        before = tab.api()
        chip = tab.page.locator(".lane:has(.hold) .chip").first
        chip.click()
        expect(tab.page.locator("#dialog h2")).to_contain_text(chip.inner_text())
        assert tab.api() == before

    @pytest.mark.parametrize("width", [600, 820, 1024, 1180, 1366])
    def test_the_win_chance_and_the_phones_move_nothing_when_they_come(self, tab, width):
        open_fight(tab, example="ennya-orks")
        deaf = tab.twin(hears_news=False).page
        deaf.set_viewport_size({"width": width, "height": 650})
        before = deaf.locator("#question").bounding_box()
        expect(tab.page.locator("#forecast")).to_contain_text("%")
        news = {
            "forecast": tab.page.inner_html("#forecast"),
            "open-phones": "Phones: 1 · Jorin offline",
        }
        for place, html in news.items():
            deaf.locator(f"#{place}").evaluate("(place, html) => (place.innerHTML = html)", html)
        assert deaf.locator("#question").bounding_box() == before


def test_care_for_one_character_keeps_what_is_typed_elsewhere(tab):
    page = tab.page
    page.goto(f"{tab.origin}/library/ennya/characters/new")
    page.fill('[name="name"]', "Wiebke")
    page.fill('[name="life"]', "30")
    page.click("#save")
    span, button = page.locator('[name="minutes"]'), page.locator("#time > button").first
    span.fill("25")
    button.click()
    expect(page.locator("#told")).not_to_contain_text("aved")
    expect(button).to_be_focused()
    expect(span).to_have_value("25")
    span.press("Enter")
    expect(span).to_have_value("")
    expect(span).to_be_focused()


def test_an_outage_opens_no_sockets_and_leaves_no_notice(new_profile, tmp_path):
    """With a context of its own, since the failing requests are errors in the console."""
    sockets, probes = [], []
    with new_profile() as context, new_profile(**PHONE) as mobile:
        gm, phone = context.new_page(), mobile.new_page()
        with running_server(tmp_path) as server:
            wanted = {"example": "ennya-duell", "seed": 1, "dice": "typed"}
            fight = server.client.post("/api/v1/fights", json=wanted).json()["id"]
            gm.goto(server.link.replace("/?", f"/fights/{fight}?"))
            gm.click("#open-phones")
            gm.click("#phones button[data-phones*='show']")
            phone.goto(gm.get_attribute("#guest-link", "href"))
            gm.keyboard.press("Escape")
            phone.wait_for_selector("[data-seat]")
            for page in (gm, phone):
                page.on("websocket", lambda socket: sockets.append(socket))
            gm.on("requestfailed", lambda request: probes.append(request))
        gm.click("#suggestion")
        phone.tap("[data-seat]")
        expect(gm.locator("#line-error")).to_contain_text("No connection")
        expect(phone.locator("#notices")).to_contain_text(re.compile("Wi-Fi|WLAN"))
        expect(phone.locator("main")).not_to_contain_text(re.compile("start it again|Neustart"))
        while len(probes) < 4:
            gm.wait_for_event("requestfailed")
        assert sockets == []
        with running_server(tmp_path, server.port):
            for page in (gm, phone):
                expect(page.locator(".ask")).not_to_contain_text(
                    re.compile("connection|Verbindung")
                )
            gm.click("#suggestion")
            expect(gm.locator("#question h2")).to_have_attribute("data-roll", re.compile("W"))


def test_news_that_an_own_answer_overtakes_fetches_no_screen(tab):
    tab.upload("ennya")
    page, sockets, requests = tab.page.context.new_page(), [], []
    page.route_web_socket(re.compile(r"/watch\?"), lambda it: sockets.append(it))
    page.goto(tab.page.url)
    page.route(SCREEN, lambda it: requests.append(it))
    before = page.get_attribute("main", "data-revision")
    with page.expect_request(SCREEN):
        page.keyboard.press("Enter")
    expect(page.locator("main")).to_have_attribute("aria-busy", "true")
    sockets[0].send(json.dumps({"revision": before, "forecast": None, "phones": "Heard"}))
    expect(page.locator("#open-phones")).to_have_text("Heard")
    requests[0].continue_()
    expect(page.locator("main")).to_have_attribute("aria-busy", "false")
    assert page.get_attribute("main", "data-revision") != before
    assert [each.request.method for each in requests] == ["POST"]
