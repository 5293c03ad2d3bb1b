"""Abilities, conditions and tables on the GM's fight screen, with the budgets for them."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from support.web import running_server

from .conftest import Tab
from .test_accessibility import violations
from .test_fight_screen import open_fight, play

pytestmark = pytest.mark.server

ENCOUNTERS = Path(__file__).parents[1] / "fixtures" / "encounters"
LINDWURM, HARBOUR = "ennya-lindwurm", "trauma-tabellen"
FOES = "lindwurm", "goblin-1", "goblin-2"
# Nobody falls, so the same targets are there for a second spell.
STURDY = {
    "count = 2": "count = 2\nlife = 200",
    "life = 22": "life = 200",
    "life = 36": "life = 200",
}
BLAST = """
system = "trauma"
map = { grid = "square", width = 12, height = 8 }
abilities = [
  { name = "Blast", radius = 1, effects = [{ kind = "damage", dice = "3" }] },
  { name = "Darts", targets = 2, effects = [{ kind = "damage", dice = "2" }] },
]
fighters = [
  { name = "Ada", side = "A", position = [2, 4], player = true, abilities = ["Blast", "Darts"], * },
  { name = "Bo", side = "B", position = [8, 3], * },
  { name = "Cy", side = "B", position = [8, 5], * },
  { name = "Di", side = "B", position = [11, 7], * },
]
""".replace("*", "life = 20, attributes = { RA = 50, SE = 50 }")


@pytest.fixture
def tab(_shared_tab):
    return _shared_tab


def begin(tab, name, dice="digital", changes=None, **more):
    text = (ENCOUNTERS / f"{name}.toml").read_text(encoding="utf-8")
    for old, new in (changes or {}).items():
        assert old in text
        text = text.replace(old, new)
    open_fight(tab, encounter=text, dice=dice, **more)


def card(fighter):
    return f'.card[data-fighter="{fighter}"]'


def ability(name):
    return f'.abilities > button:has-text("{name}"), .abilities summary:has-text("{name}")'


def target(fighter):
    return f'details[open] .picks input[value="{fighter}"]'


def sheet(tab, fighter):
    return next(each for each in tab.api()["fighters"] if each["id"] == fighter)


def told(tab, kind, fighter):
    return [it for it in tab.api("/events") if (it["kind"], it["fighter"]) == (kind, fighter)]


def until(tab, is_there):
    """Everyone else holds, or takes the suggestion."""
    for _ in range(60):
        if is_there(question := tab.question()):
            return
        tab.enter()
    pytest.fail(f"It stopped at {question['text']}")


def until_the_turn_of(tab, fighter):
    until(tab, lambda it: (it["fighter"], it["purpose"]) == (fighter, "turn"))


def cast_on_all_three(tab):
    tab.click(ability("Funkenregen"))
    tab.click(card("lindwurm"))
    tab.click(target("goblin-1"))
    tab.click(f"{card('goblin-2')} .name")


class TestAbilities:
    def test_a_spell_on_three_targets_and_the_same_again(self, tab):
        begin(tab, LINDWURM, changes=STURDY)
        with tab.interactions(4):
            cast_on_all_three(tab)
        expect(tab.page.locator("#timeline .lane", has_text="✦ Funkenregen")).to_contain_text("6")
        until_the_turn_of(tab, "mirja")
        with tab.interactions(1):
            tab.click("#suggestion")
        until_the_turn_of(tab, "mirja")
        targets = [each["target"] for each in told(tab, "ability_check", "mirja")]
        assert targets == ["lindwurm", "goblin-1", "goblin-2"] * 2
        left = sheet(tab, "mirja")["pools"][0]["left"]
        assert left < 24
        expect(tab.page.locator(card("mirja"))).to_contain_text(f"Magiepunkte {left}/24")

    def test_fewer_targets_are_confirmed(self, tab):
        begin(tab, LINDWURM, changes=STURDY)
        tab.click(ability("Funkenregen"))
        for fighter in ("lindwurm", "goblin-2", "lindwurm"):
            tab.click(target(fighter))
        expect(tab.page.locator('.card[data-pick="picked"] .name')).to_have_text("Goblin 2")
        tab.click("details[open] .primary")
        expect(tab.page.locator("[data-pick]")).to_have_count(0)
        until_the_turn_of(tab, "mirja")
        assert [each["target"] for each in told(tab, "ability_check", "mirja")] == ["goblin-2"]

    def test_a_name_that_is_typed_is_for_the_open_ability(self, tab):
        begin(tab, LINDWURM)
        tab.click(ability("Wundsegen"))
        expect(tab.page.locator("#question .row")).to_be_hidden()
        tab.enter("hedda")
        assert [each["name"]["de"] for each in told(tab, "ability_begun", "mirja")] == ["Wundsegen"]

    def test_an_opponent_cuts_in_once_the_gm_plays_it(self, tab):
        begin(tab, LINDWURM)
        expect(tab.page.locator(f"{card('lindwurm')} .cut-in")).to_be_hidden()
        tab.click(f'{card("lindwurm")} [data-key="tactics"]')
        tab.click(f"{card('lindwurm')} .cut-in button")
        assert tab.question()["fighter"] == "lindwurm"

    @pytest.mark.parametrize(
        ("taps", "line", "expected"),
        [
            ([target("lindwurm"), "details[open] .primary"], None, {"lindwurm"}),
            ([card("lindwurm"), card("goblin-2")], None, {"lindwurm", "goblin-2"}),
            ([card("goblin-2")], "", {"goblin-2"}),
            ([], "Goblin 2", {"goblin-2"}),
            ([], "", {"lindwurm"}),
        ],
    )
    def test_new_targets_when_one_has_gone(self, tab, taps, line, expected):
        begin(tab, LINDWURM, changes=STURDY)
        tab.enter("Funkenregen Goblin 1")
        tab.enter("remove Goblin 1")
        until(tab, lambda it: it["purpose"] == "new_targets")
        expect(tab.page.locator("#suggestion")).to_contain_text("New targets: ")
        for each in taps:
            tab.click(each)
        if line is not None:
            tab.enter(line)
        assert {each["target"] for each in told(tab, "ability_check", "mirja")} == expected
        expect(tab.page.locator("[data-pick]")).to_have_count(0)

    def test_escape_forgets_the_targets(self, tab):
        begin(tab, LINDWURM)
        tab.click(ability("Funkenregen"))
        tab.click(card("lindwurm"))
        tab.page.keyboard.press("Escape")
        expect(tab.page.locator("[data-pick], .picks :checked")).to_have_count(0)
        tab.click(f"{card('lindwurm')} .name")
        expect(tab.page.locator("#dialog h2")).to_have_text("Lindwurm")

    def test_buttons_have_cost_and_odds_after_an_answer_as_after_a_reload(self, tab):
        begin(tab, LINDWURM)
        buttons = tab.page.locator(".abilities :is(summary, .picks label)")
        loaded = buttons.all_text_contents()
        assert "4 Magiepunkte" in loaded[4]
        assert all("%" in each for each in loaded)
        tab.enter("hold")
        tab.click("#undo")
        expect(buttons).to_have_text(loaded)

    def test_a_potion_out_of_turn(self, tab):
        begin(tab, LINDWURM)
        assert tab.question()["fighter"] != "hedda"
        with tab.interactions(2):
            tab.click(f"{card('hedda')} .cut-in button")
            tab.click(ability("Heiltrank"))
        expect(tab.page.locator(card("hedda"))).to_contain_text("Heiltrank 1/2")

    def test_tripping_the_last_target(self, tab):
        begin(tab, LINDWURM, changes=STURDY)
        attacks = '.row button:has-text("Goblin 2")'
        until(tab, lambda it: it["fighter"] == "hedda" and it["suggestion"]["verb"] == "attack")
        tab.click(attacks)
        until(tab, lambda it: it["fighter"] == "hedda" and it["suggestion"]["verb"] == "attack")
        expect(tab.page.locator(ability("Umreißen"))).to_contain_text("Goblin 2:")
        with tab.interactions(2):
            tab.click(ability("Umreißen"))
            tab.click(target("goblin-2"))
        assert [each["target"] for each in told(tab, "ability_check", "hedda")] == ["goblin-2"]

    def test_the_gm_is_told_why_not_and_allows_it(self, tab):
        begin(tab, LINDWURM, changes={"Magiepunkte = 24": "Magiepunkte = 3"})
        barred = tab.page.locator(".forbidden", has_text="Wundsegen needs 4 Magiepunkte")
        barred.get_by_text("Allow anyway").click()
        tab.click(target("hedda"))
        assert [each["name"]["de"] for each in told(tab, "ability_begun", "mirja")] == ["Wundsegen"]

    def test_the_whole_form_reaches_a_friend(self, tab):
        begin(tab, LINDWURM, changes=STURDY)
        tab.click('[data-option="use"] summary')
        for box in (target("hedda"), target("lindwurm"), "details[open] [data-allow]"):
            tab.click(box)
        tab.click("details[open] .primary")
        until_the_turn_of(tab, "mirja")
        assert {it["target"] for it in told(tab, "ability_check", "mirja")} == {"hedda", "lindwurm"}

    @pytest.mark.parametrize(
        ("name", "cells", "declared", "lives"),
        [
            ("Blast", [(8, 4)], "Blast → 8,4", [17, 17, 20]),
            ("Darts", [(8, 3), (11, 7)], "Darts → Bo, Di", [18, 20, 18]),
        ],
    )
    def test_cells_and_tokens_on_a_map(self, tab, name, cells, declared, lives):
        open_fight(tab, encounter=BLAST, opponents="person", dice="players")
        while (question := tab.question())["purpose"] != "declaration" or question[
            "fighter"
        ] != "ada":
            tab.enter("wait" if question["purpose"] == "declaration" else "stand")
        bo, cy = (
            tab.page.locator(f'[data-token="{it}"] .shape').bounding_box() for it in ("bo", "cy")
        )
        cell = (cy["y"] - bo["y"]) / 2
        with tab.interactions(1 + len(cells)):
            tab.click(ability(name))
            for column, row in cells:
                x, y = bo["x"] + (column - 8) * cell, bo["y"] + (row - 3) * cell
                tab.page.mouse.click(x + bo["width"] / 2, y + bo["height"] / 2)
        tab.settle()
        expect(tab.page.locator(card("ada"))).to_contain_text(declared)
        while tab.api()["round"] == 1:
            tab.enter({"declaration": "wait", "move": "stand"}.get(tab.question()["purpose"], ""))
        assert [tab.life(each) for each in ("bo", "cy", "di")] == lives


class TestConditions:
    def test_giving_ticking_and_ending(self, tab):
        begin(tab, LINDWURM, changes=STURDY)
        with tab.interactions(3):
            tab.click(f"{card('goblin-1')} .name")
            tab.click('dialog summary:has-text("Condition")')
            tab.click('dialog button[value="Wurmgift"]')
        badge = tab.page.locator(f"{card('goblin-1')} .condition")
        expect(badge.locator("summary")).to_have_text("Wurmgift · 16 rounds")
        expect(tab.page.locator(".lane", has_text="↻ Wurmgift").locator("h2")).to_contain_text("5")
        while tab.api()["round"] < 6:
            assert tab.question()["purpose"] in ("turn", "defence", "result")
            tab.enter()
        assert [each["round"] for each in told(tab, "ticked", "goblin-1")] == [5]
        with tab.interactions(2):
            badge.locator("summary").click()
            expect(badge.locator("p")).to_contain_text("1 damage every 4 rounds")
            tab.click(f"{card('goblin-1')} .condition button")
        expect(badge).to_have_count(0)

    def test_a_new_one_is_given_to_several_and_kept(self, tab):
        begin(tab, LINDWURM)
        tab.click(f"{card('hedda')} .name")
        tab.click('dialog summary:has-text("Condition")')
        tab.click(target("mirja"))
        tab.page.select_option('.give [name="secret"]', "true")
        tab.page.fill('.give [name="modifier"]', "-2")
        tab.page.focus('.give input[name="name"]')
        tab.enter("<b>Hexed")
        expect(tab.page.locator(".condition.secret summary")).to_have_text(
            ["<b>Hexed · secret"] * 2
        )
        with tab.interactions(1):
            tab.click(f'{card("mirja")} button:has-text("keep")')
        expect(tab.page.locator('.card button:has-text("keep")')).to_have_count(0)
        begin(tab, LINDWURM)
        tab.enter("condition <b>Hexed Lindwurm")
        expect(tab.page.locator(".condition.secret p")).to_contain_text("-2")

    def test_stacks_and_time_that_would_fell(self, tab):
        begin(tab, HARBOUR)
        for line in ("condition Blutung Marit", "condition Blutung Marit", "end"):
            tab.enter(line)
        expect(tab.page.locator(".condition summary")).to_have_text("Blutung ×2")
        tab.click('[data-dialog="table"]')
        tab.click('dialog summary:has-text("Time passes")')
        tab.enter("10")
        expect(tab.page.locator("details[open] .error")).to_contain_text("Marit would fall")
        tab.page.select_option('[name="deadly"]', "true")
        tab.click("details[open] .primary")
        assert sheet(tab, "marit")["status"] != "fighting"


class TestTables:
    def test_a_mode_a_whole_hit_in_one_line_and_its_wound(self, tab):
        begin(tab, HARBOUR, "typed")
        expect(tab.page.locator(card("marit"))).to_contain_text("Rumpf 3, Rumpf against Stich 1")
        with tab.interactions(1):
            tab.click('.row:has-text("Stoß") button:has-text("Schauermann 2")')
        for line in ("Marit 30", "Schauermann 1 90", "Schauermann 2 90"):
            tab.enter(line)
        until(tab, lambda it: it["kind"] == "roll")
        with tab.interactions(1):
            tab.enter("60 95 10 6")
        (hit,) = told(tab, "table_hit", "schauermann-2")
        assert hit["text"].startswith("10: Rumpf. 1W8: 6 - armour 1 + pierce 1 = 6 damage")
        wounds = tab.page.locator(f"{card('schauermann-2')} .injury")
        until(tab, lambda _: wounds.count())
        expect(wounds).to_contain_text("Tiefe Wunde (Rumpf)")
        tab.click(".injury button")
        assert sheet(tab, "schauermann-2")["injuries"] == []

    def test_the_gm_looks_up_real_dice(self, tab):
        begin(tab, HARBOUR)
        tab.click('[data-dialog="table"]')
        tab.click('dialog summary:has-text("Roll on a table")')
        tab.page.select_option('details[open] [name="name"]', "Trefferzonen")
        tab.page.focus('[name="result"]')
        tab.enter("19")
        expect(tab.page.locator("#log article").first).to_contain_text("19. Kopf")


@pytest.mark.parametrize(("name", "kind"), [(LINDWURM, "ticked"), (HARBOUR, "table_hit")])
def test_a_whole_fight_with_real_dice(tab, name, kind):
    typed = []

    def answer(heading):
        dice = []
        if roll := heading.get_attribute("data-roll"):
            count, sides = map(int, roll.split("W"))
            is_defence = heading.get_attribute("data-purpose") in ("defence", "parry", "dodge")
            face = {100: (20, 90)}.get(sides, (sides - 1, 2))[is_defence]
            typed.append(count * face)
            dice = [str(face)] * count
        tab.enter(" ".join(dice))

    begin(tab, name, "typed")
    play(tab, answer)
    assert tab.rolls() == typed[-10:]
    assert kind in {each["kind"] for each in tab.api("/events")}


def test_a_restart_a_corrected_die_and_undo_in_the_middle_of_a_spell(new_profile, tmp_path):
    """With a context of its own, since the failing requests are errors in the console."""
    with new_profile() as context:
        with running_server(tmp_path) as server:
            tab = Tab(context.new_page(), f"http://127.0.0.1:{server.port}")
            tab.page.goto(server.link)
            begin(tab, LINDWURM, changes=STURDY)
            tab.click(f'{card("mirja")} [data-key="dice"]')
            cast_on_all_three(tab)
            until(tab, lambda it: it["purpose"] == "ability")
            before = [tab.life(each) for each in FOES]
            tab.enter("12")
            asked = tab.question()
        with running_server(tmp_path, server.port):
            tab.page.reload()
            assert tab.question() == asked
            until(tab, lambda it: it["kind"] == "decision")
            assert all(tab.life(each) < life for each, life in zip(FOES, before, strict=True))
            tab.page.locator('#log label[title*="Funkenregen"] input[value="12"]').first.click()
            tab.enter("1")
            assert [tab.life(each) for each in FOES] == before
            expect(tab.page.locator(".side-1 .condition")).to_have_count(0)
            tab.click(".changed button")
            tab.click("#undo")
            assert tab.question()["purpose"] == "ability"
            assert [tab.life(each) for each in FOES] == before
            expect(tab.page.locator(card("mirja"))).to_contain_text("Magiepunkte 24/24")


def test_targets_badges_and_the_form_for_conditions_pass_axe(tab):
    begin(tab, LINDWURM)
    for line in ("condition Wurmgift Hedda", "condition Cursed Hedda secret=yes"):
        tab.enter(line)
    tab.click(".condition summary")
    tab.click(ability("Funkenregen"))
    assert violations(tab.page) == []
    tab.page.keyboard.press("Escape")
    tab.click(f"{card('mirja')} .name")
    tab.click('dialog summary:has-text("Condition")')
    assert violations(tab.page) == []
