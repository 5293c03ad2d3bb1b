"""The start page and the GM's fight screen, in Chromium."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.server

SHORT = {"ennya": {"count = 2": "count = 1", '"W8"\nlife = 60': '"W4"\nlife = 12'}, "trauma": {}}
HOSTILE = "<img src=x onerror=alert(1)>'&"


@pytest.fixture
def tab(_shared_tab):
    """Wherever the last test left it: most begin their fight without the start page."""
    yield _shared_tab
    _shared_tab.page.unroute_all()
    for other in _shared_tab.page.context.pages[1:]:
        other.close()


def begin(tab, system, dice="digital", changes=None):
    text = (Path(__file__).parent / "encounters" / f"{system}.toml").read_text(encoding="utf-8")
    for old, new in (changes or {}).items():
        assert old in text
        text = text.replace(old, new)
    open_fight(tab, encounter=text, dice=dice)


def open_fight(tab, **wanted):
    fight = tab.page.request.post(f"{tab.origin}/api/v1/fights", data=wanted | {"seed": 1}).json()
    tab.page.goto(f"{tab.origin}/fights/{fight['id']}")
    tab.settle()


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
    begin(tab, "ennya", "typed")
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

        begin(tab, system, "typed", SHORT[system])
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

        begin(tab, "trauma")
        play(tab, answer)


class TestBudgets:
    def test_first_roll_of_an_example(self, tab):
        tab.page.goto(tab.origin)
        with tab.interactions(2):
            tab.example("ennya-duell")
            tab.click("#suggestion")
        assert tab.rolls()

    def test_new_target_and_the_same_attack_again(self, tab):
        def attacks():
            events = tab.api("/events")
            return [each["target"] for each in events if each["kind"] == "attack"]

        begin(tab, "ennya")
        with tab.interactions(1):
            tab.click('#question button:not(#suggestion)[data-command*="ogre-2"]')
        expect(tab.page.locator("#dialog")).to_be_hidden()
        assert attacks() == ["ogre-2"]
        with tab.interactions(1):
            tab.click("#suggestion")
        assert attacks() == ["ogre-2", "ogre-2"]
        assert tab.question()["purpose"] == "turn"

    def test_real_dice_and_a_defence_on_tactics(self, tab):
        begin(tab, "ennya", "typed")
        asked = tab.page.locator('.card.asked .name[aria-current="true"]')
        expect(asked).to_have_attribute("data-subject", "alrik")
        tab.click("#suggestion")
        expect(tab.page.locator("#line")).to_be_focused()
        with tab.interactions(1):
            tab.enter("9")
        assert tab.rolls() == [9]
        expect(asked).to_have_attribute("data-subject", "ogre-1")
        defence = tab.question()
        assert (defence["fighter"], defence["purpose"], defence["sides"]) == (
            "ogre-1",
            "defence",
            8,
        )

    def test_a_whole_attack_its_undo_and_redo_its_correction_and_its_rule(self, tab):
        typed_attack(tab)
        before = tab.api()["round"]
        with tab.interactions(1):
            tab.enter("9 4 14 7")
        assert (tab.life("ogre-1"), tab.rolls()) == (53, [9, 4, 14, 7])
        assert (tab.api()["round"], tab.question()["purpose"]) == (before + 2, "turn")

        with tab.interactions(1):
            tab.click("#undo")
        assert (tab.life("ogre-1"), tab.rolls(), tab.question()["purpose"]) == (60, [], "turn")
        with tab.interactions(1):
            tab.click("#redo")
        assert (tab.life("ogre-1"), tab.rolls()) == (53, [9, 4, 14, 7])

        with tab.interactions(2):
            tab.click('#log [data-as="roll"][value="7"]')
            tab.enter("2")
        assert (tab.life("ogre-1"), tab.rolls()) == (58, [9, 4, 14, 2])

        number = tab.page.locator('#log [data-dialog="rule"]').first
        with tab.interactions(1):
            number.click()
        expect(tab.page.locator("#dialog h2")).to_contain_text(number.inner_text())
        expect(tab.page.locator("#dialog .explanation").first).to_be_visible()

    def test_holding_until_attacked_and_a_players_defence(self, tab):
        begin(tab, "ennya")
        with tab.interactions(1):
            tab.click("#question button[data-command*='\"hold\"']")
        asked = tab.question()
        assert (asked["fighter"], asked["purpose"]) == ("alrik", "defence")
        with tab.interactions(1):
            tab.click("#question button[data-command*='\"dodge\"']")
        assert tab.question()["id"] != asked["id"]
        assert len(tab.rolls()) >= 2

    def test_holding_until_a_round_by_line_timeline_and_form(self, tab):
        begin(tab, "ennya")
        with tab.interactions(1):
            tab.enter("hold 7")
        assert (tab.api()["round"], tab.question()["purpose"]) == (7, "turn")

        tab.enter("nonsense")
        tab.page.keyboard.press("Control+z")
        tab.settle()
        first = tab.api()["round"]
        assert first < 7
        tab.page.locator(".lane").nth(1).click(position={"x": 12, "y": 12})
        tab.settle()
        assert tab.api()["round"] == first + 1

        tab.click('[data-option="hold"] summary')
        expect(tab.page.locator('[data-option="hold"] [name="until"]')).to_be_focused()
        tab.enter("9")
        assert (tab.api()["round"], tab.question()["purpose"]) == (9, "turn")

    def test_keeping_declarations_and_rolling_opponents_initiative(self, tab):
        open_fight(tab, example="trauma-taverne", dice="typed")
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

    def test_a_folded_form_opens_in_sight_on_a_small_tablet(self, new_tab):
        with new_tab(viewport={"width": 1024, "height": 650}, has_touch=True) as tab:
            tab.example("ennya-orks")
            tab.page.tap("#all-choices")
            tab.page.tap('[data-option="hold"] summary')
            expect(tab.page.locator('[data-option="hold"] button')).to_be_in_viewport(ratio=0.9)

    def test_an_open_dialog_follows_another_tab_and_its_own_marks(self, tab):
        begin(tab, "ennya")
        for line in ('modifier Alrik -1 "mud"', 'modifier Alrik -2 "fog"'):
            tab.enter(line)
        other = tab.twin(hears_news=True)
        tab.click('[data-dialog="fighter"][data-subject="alrik"]')
        other.enter("lift Alrik 1")
        expect(tab.page.locator('#dialog [data-path="modifiers.1.note"]')).to_have_value("fog")
        aim = tab.page.locator('#dialog label:has([data-path="parts.head.aim"])')
        expect(aim).to_contain_text("house")
        aim.click()
        tab.enter("1")
        expect(aim).not_to_contain_text("house")

    def test_a_dialog_that_missed_a_change_edits_nothing(self, tab):
        begin(tab, "ennya")
        deaf = tab.twin(hears_news=False)
        deaf.click('[data-dialog="fighter"][data-subject="alrik"]')
        tab.enter("set Alrik life 9")
        deaf.click('#dialog [data-path="life"]')
        deaf.enter("17")
        assert tab.api()["fighters"][0]["life"] == 9
        expect(deaf.page.locator('#dialog [data-path="life"]')).to_have_value("9")

    def test_quick_commands_do_not_refuse_each_other(self, tab):
        begin(tab, "ennya")
        for life in (9, 8, 7, 6):
            tab.enter(f"set Alrik life {life}")
        tab.page.evaluate("for (const _ of 'abc') document.querySelector('#undo').click()")
        tab.settle()
        assert tab.life("alrik") == 9
        tab.click('[data-dialog="fighter"][data-subject="ogre-1"]')
        tab.page.fill('#dialog [data-path="life"]', "5")
        tab.page.evaluate("""() => {
          document.activeElement.blur();
          document.querySelector(`#dialog button[data-command*='"dead"']`).click();
        }""")
        tab.settle()
        assert tab.api()["fighters"][1]["status"] == "dead"

    def test_a_correction_being_typed_outlasts_another_tabs_change(self, tab):
        begin(tab, "ennya")
        tab.enter()
        other = tab.twin(hears_news=True)
        die = tab.page.locator("#log input").first.element_handle()
        die.fill("77")
        other.enter("note rain")
        expect(tab.page.locator("#log")).to_contain_text("rain")
        assert die.input_value() == "77"

    def test_changing_a_value_and_adding_six_bandits(self, tab):
        begin(tab, "ennya")
        tab.enter()
        with tab.interactions(2 + 1):
            tab.click('[data-dialog="fighter"][data-subject="alrik"]')
            tab.click('#dialog [data-path="life"]')
            tab.enter("17")
        assert tab.life("alrik") == 17
        tab.page.keyboard.press("Escape")
        with tab.interactions(3):
            tab.click('[data-dialog="add"]')
            expect(tab.page.locator('#dialog [name="count"]')).to_be_focused()
            tab.enter("6")
            tab.click('#dialog [name="who"][value="Bandit"]')
        expect(tab.page.locator("[data-fighter]", has_text="Bandit")).to_have_count(6)


class TestAnswersCountOnce:
    def test_double_click_on_the_line_and_on_the_suggestion(self, tab):
        typed_attack(tab)
        tab.page.keyboard.type("9")
        tab.page.dblclick("#line-form button", delay=100)
        tab.settle()
        assert tab.rolls() == [9]
        tab.page.dblclick("#suggestion", delay=100)
        tab.settle()
        assert len(tab.rolls()) == 2

    def test_stale_tab(self, tab):
        typed_attack(tab)
        stale = tab.twin(hears_news=False)
        tab.enter("9")
        stale.enter("3")
        assert tab.rolls() == [9]
        expect(stale.page.locator("#notices")).not_to_be_empty()
        expect(stale.page.locator("#question h2")).to_have_attribute("data-roll", "1W8")

    def test_two_tabs_that_click_at_once_or_type_the_same_die(self, tab):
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

        other.page.fill("#line", "7")
        tab.enter("7")
        expect(other.page.locator('#log [data-as="roll"]')).to_have_count(2)
        expect(other.page.locator("#notices")).to_be_empty()
        other.page.press("#line", "Enter")
        expect(other.page.locator("#notices")).to_contain_text(
            "The fight had moved on, so that did not count."
        )
        assert len(tab.rolls()) == 2


def test_every_attack_button_gets_its_odds(tab):
    open_fight(tab, example="ennya-duell")
    tab.enter()
    tab.accept_until("turn")
    odds = tab.page.locator("#question .row small")
    expect(odds).to_have_text([re.compile(r"\d+ %")] * 7)


class TestTyping:
    def test_an_impossible_die_and_then_fast_typing_that_loses_no_key(self, tab):
        typed_attack(tab)
        before = tab.api()
        tab.enter("13")
        expect(tab.page.locator("#line-form #line-error")).to_contain_text("12")
        assert tab.api() == before
        tab.enter("9")
        expect(tab.page.locator("#line-error")).to_be_empty()
        assert tab.rolls() == [9]
        tab.enter("4\n14\n7\nattack Ogre 2\n10\n3\n12\n5")
        assert tab.rolls() == [9, 4, 14, 7, 10, 3, 12, 5]

    def test_hostile_names_and_notes_stay_text(self, tab):
        begin(tab, "ennya", changes={"Alrik": HOSTILE, "Heroes": HOSTILE, '"Ogres"': "'\"><u>x'"})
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
    def test_the_language_and_the_tables_habits_are_followed(self, new_tab):
        with new_tab(locale="de-DE") as tab:
            expect(tab.page.locator("html")).to_have_attribute("lang", "de")
            tab.page.check('#seats [value="typed"]')
            tab.page.check('#seats [name="opponents"]')
            tab.page.reload()
            tab.example("ennya-duell")
            expect(tab.page.locator('.seat [aria-pressed="true"]')).to_have_text(
                ["echte Würfel"] * 2
            )
            expect(tab.page.locator("h1")).to_have_text("Florett gegen Langschwert")
            tab.page.click('[data-language="en"]')
            expect(tab.page.locator("h1")).to_have_text("Foil against long sword")

    def test_laptop_shows_everything_and_the_win_chance(self, tab):
        open_fight(tab, example="ennya-orks")
        expect(tab.page.locator("#forecast")).to_contain_text("%")
        cards = tab.page.locator("[data-fighter]").all()
        assert len(cards) == 8
        regions = [tab.page.locator(each) for each in ("#timeline", "#question", "#line")]
        for part in regions + cards:
            expect(part).to_be_in_viewport(ratio=0.99)

    def test_gm_rules_on_a_hit(self, tab):
        begin(tab, "trauma", changes={'"house"': '"gm"'})
        tab.accept_until("outcome")
        tab.page.fill('#question > form [name="note"]', "Cut across the brow")
        tab.click("#line")
        tab.enter("")
        expect(tab.page.locator("#log")).to_contain_text("Cut across the brow")
