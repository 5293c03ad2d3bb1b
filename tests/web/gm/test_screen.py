"""What the GM's fight screen shows, and what its line takes."""

import re
from html import unescape
from pathlib import Path
from types import SimpleNamespace

import pytest

from kampfrunde.campaign.drafts import Draft, Drafts, Pick
from kampfrunde.campaign.library.party import Party
from kampfrunde.web.gm import screen
from kampfrunde.web.http.rendering import render
from kampfrunde.web.session.simulation_worker import Forecast
from kampfrunde.web.views.grouping import chips
from kampfrunde.wording.words import Words
from support.fights import WORDS
from support.web import Script, body

# Alrik (W12, 1W8) strikes first and every second round, at two slow ogres who dodge with a W8.
OGRES = (Path(__file__).parents[2] / "browser" / "encounters" / "ennya.toml").read_text("utf-8")


class Page:
    def __init__(self, client, language="en", example=None):
        client.headers["Accept-Language"] = language
        self.client = client
        self.script = Script(
            client, example, encounter=None if example else OGRES, opponents="tactics"
        )
        self.url = f"/fights/{self.script.fight['id']}"
        self.screen = body(client.get(f"{self.url}/screen"))

    def do(self, do, **keys):
        command = {"do": do, "revision": self.screen["revision"], **keys}
        self.screen = body(self.client.post(f"{self.url}/screen", json=command))

    def type(self, *lines):
        for line in lines:
            self.do("line", text=line)
            assert self.screen["error"] is None

    def texts(self, region, tag):
        found = re.findall(rf"<{tag}\b[^>]*>(.*?)</{tag}>", self.screen["regions"][region], re.S)
        return [" ".join(unescape(re.sub("<[^>]*>", " ", each)).split()) for each in found]

    def dialog(self, kind, subject=""):
        return self.client.get(f"{self.url}/dialog/{kind}", params={"subject": subject}).text

    def fight(self):
        return self.script.stored()[0]

    def rolls(self):
        return [each["rolled"] for each in reversed(self.fight()["rolls"])]


@pytest.fixture
def page(client):
    return Page(client)


class TestAnAbilityOnTheScreen:
    def test_the_line_says_when_a_name_alone_is_for_it(self, client):
        page = Page(client, "de", example="ennya-hexer")
        assert page.screen["line_hint"] == "Enter, Ziele für Zweiter Dolch, oder: angreifen NAME"

    def test_the_card_names_its_targets_while_it_is_under_way(self, client):
        page = Page(client, example="ennya-hexer")
        page.type("call Mirja", "Feuerball Goblin 1-2")
        cards = body(client.get(f"{page.url}/screen"))["regions"].values()
        (mirja,) = (each for each in cards if 'data-fighter="mirja" aria-label' in each)
        assert re.search(r"until round \d+ → Goblin 1, Goblin 2</li>", mirja)

    def test_german_has_one_word_for_life_and_another_for_status(self, client):
        page = Page(client, "de", example="ennya-hexer")
        assert "<span>Status</span>" in page.dialog("fighter", "mirja")
        said = Words("de").say("event.life_now", fighter="Mirja", life=3, max_life=24)
        assert said == "Mirja: LP 3/24."


@pytest.mark.parametrize("lines", [["9, 4, 7"], ["Ogre 1 head", "9,4", "7,"]])
def test_commas_may_part_the_dice(page, lines):
    page.type(*lines)
    assert page.rolls() == [9, 4, 7]


def test_undo_and_redo_can_be_typed(page):
    page.type("Ogre 1", "9", "4 14", "7", "Undo")
    assert page.rolls() == []
    page.type("wieder")
    assert page.rolls() == [9, 4, 14, 7]


def test_the_line_says_what_it_takes_now(page):
    assert "a target" in page.screen["line_hint"]
    page.type("Ogre 1")
    assert "The face" in page.screen["line_hint"]
    page.type("end")
    assert "heal" in page.screen["line_hint"]
    page.do("line", text="attack")
    assert page.screen["error"] == "the fight is over"


def test_a_line_of_several_dice_says_where_each_went(page):
    page.type("Ogre 1 9 4 14")
    assert page.screen["notices"] == [
        "Alrik: attack = 9. Ogre 1: defence = 4. Alrik: hit location = 14."
    ]
    page.type("7")
    assert page.screen["notices"] == []


def test_a_hit_to_be_ruled_has_one_button_for_its_wound(client):
    page = Page(client, "de", example="trauma-taverne")
    page.type("setzen rules.resolution gm")
    assert 'value="1,5"' in page.dialog("table")
    while "Was sagt das Buch?" not in page.screen["regions"]["question"]:
        page.type("")
    assert page.texts("question", "button").count("Wunde") == 1
    assert re.search(r'name="damage"(?:(?!</form>).)*id="suggestion"', str(page.screen["regions"]))
    assert "Tot" in page.texts("question", "button")
    assert "Für tot erklären" not in page.screen["regions"]["question"]


def test_the_w100_is_logged_with_its_attack(page):
    page.type("Ogre 1", "12 14 7 1")
    latest = page.texts("log", "article")[0]
    assert re.match(r"Alrik attacks Ogre 1.*critical table.*W100", latest)


def test_older_entries_are_offered_only_if_there_are_any(page, monkeypatch):
    assert 'data-dialog="log"' not in page.screen["regions"]["log"]
    monkeypatch.setattr(screen, "LOG_STEPS", 1)
    page.type("9 4 7")
    assert 'data-dialog="log"' in page.screen["regions"]["log"]


def test_log_entries_that_a_tab_has_already_arrive_empty(client):
    page = Page(client, example="ennya-duell")
    while len(page.texts("log", "article")) < 3:
        page.type("")
    before = page.screen["revision"]
    command = {"do": "override", "verb": "damage", "details": {"fighter": "gernot", "amount": "1"}}
    page.screen = body(client.post(f"{page.url}/screen?since={before}", json=command))
    sent = page.texts("log", "article")
    page.screen = body(client.get(f"{page.url}/screen"))
    whole = page.texts("log", "article")
    assert all(whole)
    assert sent == [*whole[:2], "", ""]  # The attack under way, the damage, and two older ones.


def test_a_changed_value_is_logged_in_the_words_of_its_field(client):
    page = Page(client, "de")
    assert 'data-path="parts.Kopf.life"' in page.dialog("fighter", "alrik")
    page.type("setzen Alrik parts.Kopf.life 3", "setzen rules.failed_aim miss")
    switch, life, *_ = page.texts("log", "article")
    assert re.fullmatch(r"SL: Alrik, Kopf, LP: \d+ → 3", life)
    assert re.match(r"SL: Misslungenes Zielen: Trifft .* → Geht daneben", switch)


def test_equal_dice_in_one_entry_are_named_by_what_they_are_for(page):
    page.type("10 2 10 3")
    labels = page.texts("log", "label")
    assert labels[:4] == ["W12", "defence", "W20", "damage (chest)"]


def test_in_a_crowd_every_kind_and_the_wounded_get_a_button(page):
    page.type("add Goblin 30", "add Troll", "set Goblin 29 life 3")
    targets = [each for each in page.texts("question", "span") if re.match("Goblin|Ogre|Tr", each)]
    assert len(targets) == 12
    assert re.findall('data-life="(.*?)/', page.screen["regions"]["question"]) == ["3"]
    assert {"Ogre 1", "Ogre 2", "Goblin 1", "Goblin 29", "Troll"} <= set(targets)
    assert "Attack …" in page.texts("question", "summary")


@pytest.mark.parametrize(
    ("names", "labels"),
    [
        ("Ork 1,Ork 2", "Ork 1|Ork 2"),
        ("Ork 1,Ork 2,Ork 3", "Ork 1\N{EN DASH}3"),
        ("Ork 1,Ork 2,Ork 3,Ork 5,Ork 6,Bo", "Ork 1\N{EN DASH}3, 5, 6|Bo"),
        ("Ork 3,Ork 2,Asked 1,Asked 2,Ork 1", "Ork 3, 2|Asked 1|Asked 2|Ork 1"),
        ("Ork,Ork 2,A,B,C", "Ork, Ork 2|A|B|C"),
    ],
)
def test_a_crowded_lane_shares_chips_and_keeps_its_order(names, labels):
    sheets = [SimpleNamespace(id=name, name=name, side="Red") for name in names.split(",")]
    assert [each.label for each in chips(sheets, {"Asked 2"})] == labels.split("|")


def test_only_the_players_roll(page):
    page.do("players_roll")
    page.type("Ogre 1", "11")
    assert page.rolls()[0] == 11
    assert (len(page.rolls()), page.fight()["questions"][0]["fighter"]) == (2, "alrik")


def test_the_end_leads_to_the_party_only_if_there_is_one(page, campaign):
    page.type("end")
    assert page.texts("question", "a") == [
        "Review the fight",
        "Build the next fight",
        "To the start page",
    ]
    campaign.library("ennya").save("characters", {"name": "Wiebke", "life": 30})
    page.type("note Rain")
    assert page.texts("question", "a")[:2] == ["Review the fight", "To the party"]


def test_what_was_taken_back_stays_struck_out(page):
    page.type("Ogre 1", "2 7", "undo")
    struck = page.texts("log", "del")
    assert struck[0] == "Alrik attacks Ogre 1 (Blade)."
    page.type("Ogre 2", "2 7")
    assert page.texts("log", "del") == struck
    latest, undone, *_ = page.texts("log", "article")
    assert (latest[:20], undone[:10]) == ("Alrik attacks Ogre 2", "Taken back")


def test_a_fighters_dialog_offers_only_what_fits_them(page):
    page.type("add Wolf")
    alrik, wolf = page.dialog("fighter", "alrik"), page.dialog("fighter", "wolf")
    for only_the_wolfs in ("hind leg", "house values"):
        assert (only_the_wolfs in alrik, only_the_wolfs in wolf) == (False, True)
    assert ("Repair" in alrik, "Repair" in wolf, "First aid</button>" in alrik) == (
        True,
        False,
        False,
    )
    assert re.search(r'mark house">[^<]*</small></span>\s*<input [^>]*parts.head.aim', alrik)


def test_after_the_fight_the_dying_get_first_aid_with_one_tap(page):
    page.type("set Alrik life 0")
    assert page.texts("card-0", "button")[1:] == ["First aid"]
    page.do("override", verb="first_aid", details={"fighter": "alrik"})
    assert page.texts("card-0", "button")[1:] == []


def test_each_rule_leads_to_its_neighbours(page):
    links = [re.findall('data-subject="(.*?)"', page.dialog("rule", each)) for each in ("E1", "E8")]
    assert links == [["E2"], ["E7", "E9"]]


def test_a_character_who_arrives_late_joins_the_party(page, campaign):
    library = campaign.library("ennya")
    alrik, wiebke = (
        library.save("characters", {"name": each, "life": 30}) for each in ("Alrik", "Wiebke")
    )
    Party(library, "en").send_into(page.script.fight["id"], {alrik: "alrik"})
    assert re.findall(">(Alrik|Wiebke)</button>", page.dialog("add")) == ["Wiebke"]
    drafts = Drafts(campaign, "ennya")
    drafts.keep(Draft(characters=[Pick(id=wiebke, name="Wiebke", chosen=False)]))
    page.screen = body(page.client.get(f"{page.url}/screen"))  # Sending Alrik was a change.
    page.do("arrive", character=wiebke)
    assert drafts.current().characters[0].chosen
    last = page.fight()["fighters"][-1]
    assert (last["name"], last["side"], last["player"]) == ("Wiebke", "Heroes", True)
    assert "Wiebke" not in page.dialog("add")


def test_an_aims_button_has_the_chance_to_hit_that_very_part(page):
    odds = body(page.client.get(f"{page.url}/odds", params={"revision": page.screen["revision"]}))
    anywhere, _, *parts = (int(each.split()[0]) for each in odds)
    assert all("there" in each for each in odds[2:])
    assert min(parts) == parts[-1] < max(parts) < anywhere  # The head is the last.


def test_the_button_of_an_aim_that_pays_says_so(page):
    page.do(
        "override", verb="set", details={"fighter": "Ogre 1", "key": "parts.head.life", "value": 1}
    )
    odds = body(page.client.get(f"{page.url}/odds", params={"revision": page.screen["revision"]}))
    assert [each for each in odds if each.startswith("★ pays")] == [odds[-1]]


def test_a_sheet_has_the_timelines_round_and_marks_our_gear(client):
    page = Page(client, example="ennya-duell")
    page.type("set Isaura experience.Ausweichen 3")
    name = page.fight()["questions"][0]["fighter"]
    page.type("hold 9")
    articles = client.get(f"{page.url}/sheets").text.split("<article>")
    assert "turn from round 9" in next(each for each in articles if name.title() in each[:30])
    assert "Experience: Dodge 3" in " ".join(re.sub("<[^>]+>", " ", articles[1]).split())
    assert "Foil<sup>†</sup>" in articles[1]


def test_a_card_calls_no_weapon_unusable_for_an_empty_hand(client):
    page = Page(client)
    page.type("set Alrik in_hand none")
    card = client.get(page.url).text.split('data-fighter="alrik"')[1].split("</article>")[0]
    assert ("weapon dropped" in card, "unusable" in card) == (True, False)


@pytest.mark.parametrize(("chance", "shown"), [(0.996, 99), (0.004, 1), (1.0, 100), (0.5, 50)])
def test_the_forecast_claims_no_certainty_that_it_lacks(chance, shown):
    forecast = Forecast(fights=500, chances={"A": chance})
    assert f"<b>{shown} %</b>" in render("gm/win_chance.html", WORDS["en"], forecast=forecast)


def test_a_fight_names_those_for_whom_it_does_not_count_and_can_be_made_to(page, campaign):
    library = campaign.library("ennya")
    life = page.fight()["fighters"][0]["life"]
    alrik = library.save("characters", {"name": "Alrik", "life": life})
    assert "does not count" not in page.client.get(page.url).text  # It is only his name.
    Party(library, "en").send_into(page.script.fight["id"], {alrik: "alrik"}, trial=True)
    page.type("set Alrik life 4")
    assert "does not count for: Alrik" in page.client.get(page.url).text
    page.do("make_count")
    assert "does not count" not in page.client.get(page.url).text
    assert Party(library, "en").members()[0].sheet.life == 4


def test_the_line_takes_its_buttons_words_and_explains_itself(client):
    page = Page(client, "de")
    page.type("setzen Alrik life 3", "Rückgängig", "wiederholen", "?")
    assert page.fight()["fighters"][0]["life"] == 3
    assert page.screen["notices"][0].startswith("Antworten: angreifen ")
    page.do("line", text="ausspielen")
    assert "nur im Terminal" in page.screen["error"]
