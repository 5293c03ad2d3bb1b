"""A GM and two phones play whole fights."""

import re
from collections import Counter
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
SHOWS_QUESTION = "(id) => document.querySelector('#ask').innerHTML.includes(id)"
RULINGS = ("result", "unfit_critical", "unfit_fumble", "danger", "target_gone", "out_of_reach")
SEATED = "#own .card"


class Party:
    def __init__(self, gm, phones):
        self.gm = gm
        self.phones = phones
        self.answered = Counter()

    def phone_for(self, question):
        """Once it shows that question. None if the question is the GM's."""
        phone = self.phones.get(question["fighter"])
        if phone is None or question["purpose"] in RULINGS:
            return None
        phone.page.wait_for_function(SHOWS_QUESTION, arg=question["id"])
        return phone

    def play(self, on_phone, until=lambda _: False):
        for _ in range(400):
            fight = self.gm.api()
            if fight["over"] or until(question := fight["questions"][0]):
                return fight
            if phone := self.phone_for(question):
                on_phone(phone.page, question)
                phone.page.wait_for_function(f"(id) => !({SHOWS_QUESTION})(id)", arg=question["id"])
                self.answered[question["purpose"]] += 1
            else:
                self.gm.page.wait_for_selector(f'main[data-revision="{fight["revision"]}"]')
                self.gm.enter()
        pytest.fail("The fight does not end.")

    def check_the_end(self, fight):
        for phone in self.phones.values():
            expect(phone.page.locator("[data-over]")).to_have_text(f"Victory for {fight['winner']}")
            assert phone.page.evaluate("document.documentElement.scrollWidth") == 360


@pytest.fixture
def join(tab, new_tab):
    """Starts an example, and seats two phones."""
    with ExitStack() as stack:

        def seat(example, *characters):
            tab.choose_dice("players")
            tab.example(example)
            tab.page.click("#open-phones")
            tab.page.click("#phones button[data-phones*='show']")
            link = tab.page.get_attribute("#guest-link", "href")
            phones = {each: stack.enter_context(new_tab(link, **PHONE)) for each in characters}
            for character, phone in phones.items():
                with phone.interactions(1):
                    phone.page.tap(f'[data-seat="{character}"]')
                    phone.page.wait_for_selector(SEATED)
            expect(tab.page.locator("#phones")).to_contain_text(
                re.compile("(● connected.*){2}", re.S)
            )
            tab.page.keyboard.press("Escape")
            return Party(tab, phones)

        yield seat
        tab.page.click("#open-phones")
        for _ in range(2):
            with tab.page.expect_response(re.compile(r"/phones\?")):
                tab.page.get_by_text("Free the seat").first.click()


def play_trauma(page, question):
    """As the tactics would, and with lucky dice. Buttons are clicked: taps this fast are double."""
    wanted = question.get("suggestion", {"verb": None, "details": {}})
    if question.get("words"):
        page.fill("#ask input", "1" if question["purpose"] == "hit" else "20")
        page.click("#ask form button")
    elif "to" in wanted["details"]:
        cell = page.locator(f'[data-cell="{wanted["details"]["to"]}"]')
        cell.scroll_into_view_if_needed()
        cell.tap(force=True)
        expect(page.locator(".map-note")).to_contain_text(f"{wanted['details']['to']} · speed")
        page.get_by_role("button", name="Move", exact=True).click()
    elif wanted["verb"] == "attack":
        name = "Sniper" if wanted["details"]["target"] == "heckenschuetze" else "Rogue"
        page.locator("#ask .row button", has_text=name).first.click()
    elif "sides" in question:
        page.click("#suggestion")
    else:
        page.locator("#ask .plain button").first.click()


def test_the_ambush_from_the_spotting_rolls_to_the_end(join):
    party = join("trauma-hinterhalt", "ritter", "knappe")
    ritter, knappe = (phone.page for phone in party.phones.values())
    for page in (ritter, knappe):
        expect(page.locator("#ask h2")).to_contain_text("W100")
        assert "Rogue" not in page.content()
    party.play(
        play_trauma,
        until=lambda question: question["fighter"] == "knappe" and "options" in question,
    )

    # The phone is gone while the GM answers for it, and comes back to the next question.
    address = knappe.url
    knappe.goto("about:blank")
    expect(party.gm.page.locator("#open-phones")).to_have_text("Phones: 1 · Squire offline")
    party.gm.page.wait_for_selector(f'main[data-revision="{party.gm.api()["revision"]}"]')
    party.gm.enter()
    knappe.goto(address)
    expect(knappe.locator("#ask h2")).to_have_text("Squire (Spear): declare.")

    for number in (1, 2, 3):  # Riding them down too would treble the time.
        party.gm.enter(f"remove Schurke {number}")
    party.check_the_end(party.play(play_trauma))
    assert party.answered.keys() >= {"sight", "search", "move", "declaration", "initiative", "hit"}


def play_ennya(page, question):
    if "sides" in question:
        page.locator(
            "#ask .faces button" if question["sides"] < 100 else "#suggestion"
        ).last.click()
    elif question["purpose"] == "turn":
        page.locator("#ask button", has_text="Head").first.click()
    else:
        page.locator("#ask button", has_text="Dodge").click()


def test_an_ennya_fight_with_a_connection_that_breaks(join):
    party = join("ennya-orks", "hedda", "jorin")
    jorin, sockets, reachable = party.phones["jorin"].page, [], [True]

    def relay(socket):
        sockets.append(socket)
        if reachable[0]:
            socket.connect_to_server()
        else:
            socket.close()

    jorin.route_web_socket(re.compile(r"/watch\?"), relay)
    jorin.reload()
    expect(jorin.locator("#ask h2")).to_have_text("Jorin (Foil): what now?")
    reachable[0] = False
    sockets[-1].close()
    expect(jorin.locator("#notices")).to_contain_text("No connection")
    party.gm.enter()
    reachable[0] = True
    expect(jorin.locator("#ask h2")).to_have_text("Jorin, attack: W20")
    expect(jorin.locator("#notices")).to_be_empty()

    for number in range(2, 7):
        party.gm.enter(f"remove Ork {number}")
    party.check_the_end(party.play(play_ennya))
    assert party.answered.keys() >= {"turn", "attack", "damage"}
