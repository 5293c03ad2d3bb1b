"""A GM and two phones play whole fights."""

import re
from collections import Counter
from contextlib import ExitStack
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
SHOWS_QUESTION = "(id) => document.querySelector('#ask').innerHTML.includes(id)"
RULINGS = ("result", "unfit_critical", "unfit_fumble", "danger", "target_gone", "out_of_reach")
ENCOUNTERS = Path(__file__).parents[1] / "fixtures" / "encounters"
SEATED = "#own .card"


class Party:
    def __init__(self, gm, phones):
        self.gm = gm
        self.phones = phones
        self.answered = Counter()

    def phone_for(self, question):
        """Once it shows that question. None if the question is the GM's."""
        phone = self.phones.get(question["fighter"])
        if phone is None or question["purpose"] in (*RULINGS, "difficulty"):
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

    def override(self, verb, **details):
        address = f"{self.gm.origin}/api/v1{urlsplit(self.gm.page.url).path}/commands"
        command = {"do": "override", "verb": verb, "details": details}
        assert self.gm.page.request.post(address, data=command).ok

    def check_the_end(self, fight):
        for phone in self.phones.values():
            expect(phone.page.locator("[data-over]")).to_have_text(f"Victory for {fight['winner']}")
            assert phone.page.evaluate("document.documentElement.scrollWidth") == 360


@pytest.fixture
def join(tab, new_tab):
    """Starts an example or a file, and seats phones."""
    seated = []
    with ExitStack() as stack:

        def seat(example, *characters):
            tab.choose_dice("players")
            if isinstance(example, Path):
                tab.start(lambda: tab.page.set_input_files("#file", example))
            else:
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
                re.compile(f"(● connected.*){{{len(phones)}}}", re.S)
            )
            seated.extend(phones)
            tab.page.keyboard.press("Escape")
            return Party(tab, phones)

        yield seat
        tab.page.click("#open-phones")
        for _ in seated:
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
    # In one line, "Rogue 1" and "12 m" would read as "Rogue 112 m".
    expect(knappe.locator("#suggestion small").first).to_have_css("display", "block")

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


def roll_well(page, question):
    """With real dice: high in Ennya, and low on TRAUMA's checks. A highest face brings a W100."""
    face = 1 if question.get("words") else question["count"] * question["sides"] - 1
    if page.locator("#ask input").count():
        page.fill("#ask input", str(face))
        page.click("#ask form button")
    else:
        page.locator("#ask .faces").get_by_role("button", name=str(face), exact=True).click()


def play_plainly(page, question):
    if "sides" in question:
        roll_well(page, question)
    elif question["purpose"] in ("defence", "ward"):
        page.locator("#ask button", has_text="Dodge").click()
    else:
        page.locator("#ask .row button:visible, #ask .plain button:visible").first.click()


def asks(fighter, purpose):
    return lambda question: (question["fighter"], question["purpose"]) == (fighter, purpose)


def test_the_lindwurm_with_a_spell_from_the_phone(join):
    party = join(ENCOUNTERS / "ennya-lindwurm.toml", "mirja")
    phone = party.phones["mirja"]
    page = phone.page
    # Or the dice would decide who lives to see it cast.
    party.override("condition", name="Schlaf", fighters="hedda,lindwurm,goblin-1,goblin-2")
    party.play(play_plainly, until=asks("mirja", "turn"))
    expect(page.locator("#own")).to_contain_text("Magiepunkte 24/24")
    with phone.interactions(4):
        page.locator(".ability summary", has_text="Funkenregen").click()
        page.get_by_role("checkbox", name="Goblin 1").click()
        page.locator(".rough li", has_text="Lindwurm").tap()
        expect(page.get_by_role("checkbox", name="Lindwurm")).to_be_checked()
        page.locator(".ability[open] .primary").click()
    expect(page.locator("#log")).to_contain_text("Mirja begins Funkenregen")

    party.override("remove", fighter="goblin-1")
    expect(page.locator("#ask h2")).to_contain_text("a target of Funkenregen has gone")
    with phone.interactions(2):
        page.get_by_role("checkbox", name="Goblin 2").click()
        page.locator(".rough li", has_text="Lindwurm").tap()
    expect(page.locator("#ask h2")).not_to_contain_text("has gone")
    party.play(play_plainly, until=asks("mirja", "turn"))
    assert party.answered.keys() >= {"ability", "location", "damage"}
    expect(page.locator(".rough li", has_text="Lindwurm")).to_contain_text("In Flammen")
    expect(page.locator("#own")).not_to_contain_text("Magiepunkte 24/24")
    assert "Glutodem" not in page.locator("#figures").inner_html()

    party.override("condition", name="Schlaf", fighters="lindwurm")
    party.override("cure", name="Schlaf", fighters="hedda")
    party.override("call", fighter="hedda")
    expect(page.locator("#ask h2")).to_have_text("Waiting for Hedda")
    with phone.interactions(1):
        page.click("#cut-in")
        expect(page.locator("#ask h2")).to_contain_text("what now?")
    with phone.interactions(1):
        expect(page.locator("#suggestion")).to_contain_text("Funkenregen")
        page.click("#suggestion")
    expect(page.locator("#own")).to_contain_text("Funkenregen")

    party.override("set", fighter="lindwurm", key="life", value=3)
    party.check_the_end(party.play(play_plainly))


def test_hits_by_the_tables_with_a_weapons_mode_from_the_phone(join):
    party = join(ENCOUNTERS / "trauma-tabellen.toml", "marit")
    page = party.phones["marit"].page
    party.play(play_plainly, until=asks("marit", "declaration"))
    expect(page.locator("#ask h2")).to_contain_text("declare")
    page.locator("#ask .row", has_text="Stoß").get_by_role("button").first.click()
    expect(page.locator("#own")).to_contain_text("Stoß")
    party.play(play_plainly, until=asks("marit", "declaration"))
    expect(page.locator("#log")).to_contain_text("1W8: 7")
    expect(page.locator(".rough li", has_text="Schauermann 1")).to_contain_text(
        re.compile(r"Benommen.*Platzwunde|Bewusstlos \(Kopf\)")
    )
    party.override("set", fighter="schauermann-2", key="life", value=1)
    party.check_the_end(party.play(play_plainly))
    assert party.answered.keys() >= {"initiative", "hit", "zone", "damage"}


FIREBALL = """
system = "trauma"
title = "Fire"

[map]
grid = "hex"
width = 12
height = 9
walls = [[[8, 1], [8, 3]]]

[[fighters]]
name = "Senna"
side = "Us"
player = true
attributes = { RA = 58, SE = 70 }
skills = { Zaubern = 70, Dolch = 40 }
life = 60
weapons = ["Dolch"]
pools = { Mana = 16 }
abilities = ["Burst"]
conditions = ["Benommen", "Curse"]
position = [2, 4]

[[fighters]]
name = "Rogue"
side = "Them"
attributes = { RA = 50, SE = 50 }
life = 30
weapons = ["Dolch"]
conditions = ["Blutung", "Benommen"]
position = [7, 4]
heading = "W"

[[abilities]]
name = "Burst"
range = 8
radius = 2
skill = "Zaubern"
cost = { Mana = 6 }
effects = [{ kind = "damage", dice = "2W6" }, { kind = "condition", name = "Brennend" }]

[[conditions]]
name = "Curse"
secret = true
"""


def test_an_area_is_shown_before_it_is_confirmed_and_tokens_bear_badges(join, tmp_path, new_tab):
    (file := tmp_path / "fire.toml").write_text(FIREBALL, encoding="utf-8")
    party = join(file, "senna")
    page, gm = party.phones["senna"].page, party.gm.page
    expect(gm.locator('[data-token="senna"]')).to_contain_text("Curse")
    expect(page.locator(".token.is-own")).to_contain_text("Dazed")
    assert "Curse" not in page.content()
    page.locator("#ask .plain button").first.click()
    for each, token in ((gm, '[data-token="rogue"]'), (page, ".token:not(.is-own)")):
        each.locator(".ability summary", has_text="Burst").click()
        each.locator(f"{token} .shape").hover(force=True)
        expect(each.locator(".map-note")).to_contain_text("In the area now: Rogue")
    page.locator(".token:not(.is-own) .shape").tap(force=True)
    expect(page.locator('[data-map-do="confirm"]')).to_be_visible()
    assert party.gm.question()["purpose"] == "declaration"
    page.locator('[data-map-do="confirm"]').click()
    expect(page.locator("#ask h2")).to_contain_text("initiative")
    party.play(play_plainly, until=asks("senna", "move"))
    expect(page.locator("#log")).to_contain_text("Senna uses Burst")
    expect(page.locator("#own")).to_contain_text("Mana 10/16")
    gm.click("#open-phones")
    with new_tab(gm.get_attribute("#screen-link", "href")) as screen:
        expect(screen.page.locator(".rough li")).to_contain_text("Bleeding")
        assert "Curse" not in screen.page.content()
    gm.keyboard.press("Escape")
