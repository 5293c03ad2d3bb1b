"""The web table in Chromium. It is one module, so that one browser serves it."""

import re

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.server

SHORT = {"ennya": {"count = 2": "count = 1", '"W8"\nlife = 60': '"W4"\nlife = 12'}, "trauma": {}}
HOSTILE = "<img src=x onerror=alert(1)>'&"


def play(tab, answer):
    """Calls `answer` with each question's heading until the fight is over."""
    heading = tab.page.locator("#question h2")
    for _ in range(150):
        if heading.get_attribute("data-purpose") is None:
            break
        answer(heading)
    fight = tab.api()
    assert fight["over"]
    expect(heading).to_have_text(f"Victory for {fight['winner']}")


def typed_attack(tab):
    tab.upload("ennya", "typed")
    tab.enter("attack Ogre 1")
    assert tab.page.get_attribute("#question h2", "data-roll") == "1W12"


class TestWholeFights:
    @pytest.mark.parametrize("system", ["ennya", "trauma"])
    def test_typed_dice_by_keyboard_alone(self, tab, system):
        typed = []

        def answer(heading):
            if roll := heading.get_attribute("data-roll"):
                count, sides = map(int, roll.split("W"))
                typed.append(20 if sides == 100 else count * (sides - 1))
            tab.enter(str(typed[-1]) if roll else "")

        tab.upload(system, "typed", SHORT[system])
        play(tab, answer)
        assert typed
        assert tab.rolls() == typed[-10:]

    def test_ennya_with_digital_dice_by_touch_alone(self, new_tab):
        def answer(heading):
            assert heading.get_attribute("data-roll") is None
            tab.page.tap("#suggestion")
            tab.settle()

        tablet = {"width": 820, "height": 1180}
        with new_tab(has_touch=True, is_mobile=True, viewport=tablet) as tab:
            tab.upload("ennya", changes=SHORT["ennya"])
            play(tab, answer)
            expect(tab.page.locator("#line")).not_to_be_focused()

    def test_trauma_with_digital_dice_by_mouse(self, tab):
        def answer(heading):
            assert heading.get_attribute("data-roll") is None
            tab.click("#suggestion")

        tab.upload("trauma")
        play(tab, answer)


class TestBudgets:
    def test_first_roll_of_an_example(self, tab):
        with tab.interactions(2):
            tab.example("ennya-duell")
            tab.click("#suggestion")
        assert tab.rolls()

    def test_new_target_and_the_same_attack_again(self, tab):
        def attacks():
            events = tab.api("/events")
            return [each["target"] for each in events if each["kind"] == "attack"]

        tab.upload("ennya")
        with tab.interactions(1):
            tab.click('#question button:not(#suggestion)[data-command*="ogre-2"]')
        expect(tab.page.locator("#dialog")).to_be_hidden()
        assert attacks() == ["ogre-2"]
        with tab.interactions(1):
            tab.click("#suggestion")
        assert attacks() == ["ogre-2", "ogre-2"]
        assert tab.question()["purpose"] == "turn"

    def test_real_dice_and_a_defence_on_tactics(self, tab):
        tab.upload("ennya", "typed")
        tab.click("#suggestion")
        expect(tab.page.locator("#line")).to_be_focused()
        with tab.interactions(1):
            tab.enter("9")
        assert tab.rolls() == [9]
        defence = tab.question()
        assert (defence["fighter"], defence["purpose"], defence["sides"]) == (
            "ogre-1",
            "defence",
            8,
        )

    def test_whole_attack_and_the_idle_round_after_it(self, tab):
        typed_attack(tab)
        before = tab.api()["round"]
        with tab.interactions(1):
            tab.enter("9 4 14 7")
        assert tab.rolls() == [9, 4, 14, 7]
        assert tab.life("ogre-1") == 53
        assert (tab.api()["round"], tab.question()["purpose"]) == (before + 2, "turn")

    def test_correcting_a_die(self, tab):
        typed_attack(tab)
        tab.enter("9 4 14 7")
        with tab.interactions(2):
            tab.click('#log [data-as="roll"][value="7"]')
            tab.enter("2")
        assert tab.rolls() == [9, 4, 14, 2]
        assert tab.life("ogre-1") == 58

    def test_undo_and_redo_of_an_attack(self, tab):
        typed_attack(tab)
        for face in ("9", "4", "14", "7"):
            tab.enter(face)
        with tab.interactions(1):
            tab.click("#undo")
        assert (tab.life("ogre-1"), tab.rolls(), tab.question()["purpose"]) == (60, [], "turn")
        with tab.interactions(1):
            tab.click("#redo")
        assert (tab.life("ogre-1"), tab.rolls()) == (53, [9, 4, 14, 7])

    def test_holding_until_attacked_and_a_players_defence(self, tab):
        tab.upload("ennya")
        with tab.interactions(1):
            tab.click("#question button[data-command*='\"hold\"']")
        asked = tab.question()
        assert (asked["fighter"], asked["purpose"]) == ("alrik", "defence")
        with tab.interactions(1):
            tab.click("#question button[data-command*='\"dodge\"']")
        assert tab.question()["id"] != asked["id"]
        assert len(tab.rolls()) >= 2

    def test_holding_until_a_round(self, tab):
        tab.upload("ennya")
        with tab.interactions(1):
            tab.enter("hold 7")
        assert (tab.api()["round"], tab.question()["purpose"]) == (7, "turn")

    def test_keeping_declarations_and_rolling_opponents_initiative(self, tab):
        tab.choose_dice("typed")
        tab.example("trauma-taverne")
        tab.click("#keep-all")
        with tab.interactions(1):
            tab.click("#roll-opponents")
        assert {each["fighter"] for each in tab.api()["questions"]} == {"marit", "ulf"}
        tab.click('[data-dialog="table"]')
        tab.click("#dialog button[data-command*='\"digital\"']")
        tab.accept_until("declaration")
        assert tab.api()["round"] == 2
        tab.click('[data-dialog="table"]')
        tab.click("#dialog button[data-command*='\"typed\"']")
        with tab.interactions(1):
            tab.click("#keep-all")
        assert (tab.api()["round"], tab.question()["purpose"]) == (2, "initiative")

    def test_changing_a_value(self, tab):
        tab.upload("ennya")
        with tab.interactions(2 + 1):
            tab.click('[data-dialog="fighter"][data-subject="alrik"]')
            tab.click('#dialog [data-path="life"]')
            tab.enter("17")
        assert tab.life("alrik") == 17

    def test_adding_six_bandits(self, tab):
        tab.upload("ennya")
        tab.enter()
        with tab.interactions(3):
            tab.click('[data-dialog="add"]')
            expect(tab.page.locator('#dialog [name="count"]')).to_be_focused()
            tab.enter("6")
            tab.click('#dialog [name="who"][value="Bandit"]')
        expect(tab.page.locator("[data-fighter]", has_text="Bandit")).to_have_count(6)


class TestAnswersCountOnce:
    def test_double_click(self, tab):
        typed_attack(tab)
        tab.page.dblclick("#suggestion", delay=100)
        tab.settle()
        assert len(tab.rolls()) == 1

    def test_double_click_on_the_lines_button(self, tab):
        typed_attack(tab)
        tab.page.keyboard.type("9")
        tab.page.dblclick("#line-form button", delay=100)
        tab.settle()
        assert tab.rolls() == [9]

    def test_stale_tab(self, tab):
        typed_attack(tab)
        stale = tab.twin(hears_news=False)
        tab.enter("9")
        stale.enter("3")
        assert tab.rolls() == [9]
        expect(stale.page.locator("#notices")).not_to_be_empty()
        expect(stale.page.locator("#question h2")).to_have_attribute("data-roll", "1W8")

    def test_two_tabs_at_once(self, tab):
        typed_attack(tab)
        other = tab.twin(hears_news=True)
        held = []
        for each in (tab, other):
            each.page.route(re.compile(r"/screen\?"), lambda route: held.append(route), times=1)
            each.page.click("#suggestion")
        while len(held) < 2:
            expect(other.page.locator("main")).to_have_attribute("aria-busy", "true")
        for route in held:
            route.continue_()
        for each in (tab, other):
            each.settle()
            expect(each.page.locator('#log [data-as="roll"]')).to_have_count(1)
        assert len(tab.rolls()) == 1

    def test_the_same_die_typed_in_two_tabs(self, tab):
        typed_attack(tab)
        other = tab.twin(hears_news=True)
        other.page.fill("#line", "7")
        tab.enter("7")
        expect(other.page.locator('#log [data-as="roll"]')).to_have_count(1)
        other.page.press("#line", "Enter")
        expect(other.page.locator("#notices")).to_contain_text("did not count again")
        assert len(tab.rolls()) == 1


def test_every_attack_button_gets_its_odds(tab):
    tab.example("ennya-duell")
    tab.enter()
    tab.accept_until("turn")
    odds = tab.page.locator("#question .row small")
    expect(odds).to_have_text([re.compile(r"\d+ %")] * 7)


class TestTyping:
    def test_impossible_die(self, tab):
        typed_attack(tab)
        before = tab.api()
        tab.enter("13")
        expect(tab.page.locator("#line-form #line-error")).to_contain_text("12")
        assert tab.api() == before
        tab.enter("9")
        expect(tab.page.locator("#line-error")).to_be_empty()
        assert tab.rolls() == [9]

    def test_fast_typing_loses_no_key(self, tab):
        tab.upload("ennya", "typed")
        tab.enter("attack Ogre 1\n9\n4\n14\n7\nattack Ogre 2\n10\n3\n12\n5")
        assert tab.rolls() == [9, 4, 14, 7, 10, 3, 12, 5]

    def test_hostile_names_and_notes_stay_text(self, tab):
        tab.upload("ennya", changes={"Alrik": HOSTILE, "Heroes": HOSTILE, '"Ogres"': "'\"><u>x'"})
        note = f"<script>alert(2)</script>{HOSTILE}"
        tab.enter()
        tab.click('[data-dialog="table"]')
        form = "#dialog details:has(form[data-command*='\"note\"'])"
        tab.click(f"{form} summary")
        tab.page.focus(f"{form} input")
        tab.enter(note)
        expect(tab.page.locator("#log")).to_contain_text(note)
        tab.click('[data-dialog="fighter"]')
        for region in ("#question", "#timeline", "#fighters", "#forecast", "#dialog h2"):
            expect(tab.page.locator(region)).to_contain_text(HOSTILE)
        injected = tab.page.locator("[onerror], body script, u")
        expect(injected).to_have_count(0)
        tab.page.reload()
        expect(injected).to_have_count(0)


class TestScreens:
    def test_language_follows_the_browser_and_the_switch(self, new_tab):
        with new_tab(locale="de-DE") as tab:
            expect(tab.page.locator("html")).to_have_attribute("lang", "de")
            tab.example("ennya-duell")
            expect(tab.page.locator("h1")).to_have_text("Florett gegen Langschwert")
            tab.page.click('[data-language="en"]')
            expect(tab.page.locator("h1")).to_have_text("Foil against long sword")

    def test_laptop_shows_everything_and_the_win_chance(self, tab):
        tab.example("ennya-orks")
        expect(tab.page.locator("#forecast")).to_contain_text("%")
        cards = tab.page.locator("[data-fighter]").all()
        assert len(cards) == 8
        regions = [tab.page.locator(each) for each in ("#timeline", "#question", "#line")]
        for part in regions + cards:
            expect(part).to_be_in_viewport(ratio=0.99)

    def test_gm_rules_on_a_hit(self, tab):
        tab.upload("trauma", changes={'"house"': '"gm"'})
        tab.accept_until("outcome")
        form = "#question details:has(form[data-command*='\"wound\"'])"
        tab.click(f'{form} [name="note"]')
        tab.enter("Cut across the brow")
        expect(tab.page.locator("#log")).to_contain_text("Cut across the brow")

    def test_rule_number_opens_its_explanation(self, tab):
        typed_attack(tab)
        tab.enter("9 4 14 7")
        number = tab.page.locator('#log [data-dialog="rule"]').first
        number.click()
        expect(tab.page.locator("#dialog h2")).to_contain_text(number.inner_text())
        expect(tab.page.locator("#dialog .explanation").first).to_be_visible()
