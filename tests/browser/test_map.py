"""The battle map on the GM's screen."""

import pytest
from playwright.sync_api import expect


def with_map(grid, first, second):
    """Changes to a test encounter: a map, and a cell for each of its two fighters."""
    section = f'[map]\ngrid = "{grid}"\nwidth = 14\nheight = 9\nobstacles = [[5, 6]]\n'
    opening = f'[[fighters]]\nname = "{first}"'
    return {
        opening: f"{section}{opening}\nposition = [3, 4]",
        f'name = "{second}"': f'position = [7, 4]\nname = "{second}"',
    }


def pixel(tab, column, row, grid="square"):
    """The middle of a cell, by the browser's own transform."""
    metres = [column + 0.5, row + 0.5]
    if grid == "hex":
        metres = [column + 0.5 + row % 2 / 2, row * 0.866 + 0.577]
    return tab.page.locator(".map-view").evaluate(
        """async (view, [x, y]) => {
          await new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)));
          const point = new DOMPoint(x, y).matrixTransform(view.getScreenCTM());
          return [point.x, point.y];
        }""",
        metres,
    )


def drag(tab, start, end):
    start, end, mouse = pixel(tab, *start), pixel(tab, *end), tab.page.mouse
    mouse.move(*start)
    mouse.down()
    mouse.move(*end, steps=3)
    mouse.up()


def token(tab, fighter):
    return tab.page.locator(f'[data-token="{fighter}"]')


def open_trauma(tab, grid="square"):
    rules = {
        'resolution = "house"': 'movement = "thirds"',
        'side = "Thugs"': 'side = "Thugs"\nplayer = true',
    }
    tab.upload("trauma", changes=with_map(grid, "Marit", "Thug") | rules)
    expect(token(tab, "thug")).to_be_visible()


def test_a_token_that_no_question_takes_opens_its_fighter(tab):
    tab.upload("ennya", changes=with_map("square", "Alrik", "Ogre") | {"count = 2": ""})
    tab.page.mouse.click(*pixel(tab, 3, 4))
    expect(tab.page.locator("#quick h2")).to_have_text("Alrik")


@pytest.mark.parametrize("grid", ["hex", "square"])
def test_one_tap_declares_a_move_and_two_an_attack(tab, grid):
    open_trauma(tab, grid)
    page = tab.page
    with tab.interactions(3):
        page.mouse.click(*pixel(tab, 4, 4, grid))
        expect(page.locator('[data-plan="thug"] text')).to_have_text(["1", "2", "3"])
        page.mouse.click(*pixel(tab, 3, 4, grid))
        expect(page.locator(".map-note")).to_contain_text("4 m · line of sight · reach 1 m")
        expect(page.locator(".map-note .yes")).to_have_text(["Phase 3 ✓"])
        page.mouse.click(*pixel(tab, 3, 4, grid))
    expect(page.locator('[data-plan="thug"] .to-target')).to_be_attached()
    tab.enter("stand")
    tab.enter("wait")
    tab.accept_until("move")
    expect(token(tab, "thug")).to_have_attribute("data-at", "4,4")
    assert page.evaluate("document.documentElement.scrollHeight <= innerHeight")


def test_a_figure_glides_along_its_declared_path(tab):
    tab.upload("trauma", changes=with_map("square", "Marit", "Thug"))
    tab.accept_until("move")
    tab.enter('move path="E SE"')
    tab.page.emulate_media(reduced_motion="no-preference")
    noting = "(frames) => { window.glide = frames; return new Animation(); }"
    token(tab, "marit").evaluate(f"(node) => {{ node.animate = {noting}; }}")
    tab.enter("wait")
    tab.accept_until("move")
    tab.page.emulate_media(reduced_motion="reduce")
    stops = tab.page.evaluate("glide.transform")[1:]
    assert stops == ["translate(4.5px, 4.5px)", "translate(5.5px, 5.5px)"]


def test_the_gm_drags_a_figure_and_a_refusal_puts_it_back(tab):
    open_trauma(tab)
    drag(tab, (3, 4), (4, 2))
    expect(token(tab, "marit")).to_have_attribute("data-at", "4,2")
    drag(tab, (4, 2), (5, 6))
    expect(tab.page.locator(".map-note .error")).to_contain_text("obstacle")
    drag(tab, (4, 2), (7, 4))
    expect(tab.page.locator(".map-note .error")).to_contain_text("Thug already stands on 7,4")
    expect(token(tab, "marit")).to_have_css("transform", "matrix(1, 0, 0, 1, 4.5, 2.5)")


def test_ruler_keyboard_and_folding(tab):
    open_trauma(tab)
    page = tab.page
    page.click('[data-map-do="ruler"]')
    drag(tab, (3, 6), (8, 6))
    expect(page.locator(".map-note")).to_contain_text("5 m · no line of sight")
    page.click('[data-map-do="ruler"]')
    page.focus(".map-view")
    for key in ("ArrowDown", "ArrowUp", "m", "ArrowUp", "Enter"):
        page.keyboard.press(key)
    expect(token(tab, "thug")).to_have_attribute("data-at", "7,3")
    expect(page.locator(".map-place")).to_contain_text("7,3")
    page.click('[data-map-size="folded"]')
    expect(page.locator(".map-view")).to_be_hidden()
    page.click('[data-map-size="normal"]')
    expect(token(tab, "thug")).to_be_in_viewport()


def test_two_fingers_pinch_and_choose_nothing(tab):
    open_trauma(tab)
    question = tab.question()
    (x, y), (next_x, _) = pixel(tab, 6, 4), pixel(tab, 7, 4)
    touch = tab.page.context.new_cdp_session(tab.page)
    for kind, gaps in (("Start", [-30, 30]), ("Move", [-60, 60]), ("End", [])):
        points = [{"x": x + gap, "y": y, "id": number} for number, gap in enumerate(gaps)]
        touch.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
    assert pixel(tab, 7, 4)[0] - x == pytest.approx(2 * (next_x - x), abs=2)
    assert tab.question() == question


def test_the_view_closes_in_and_in_ennya_a_tap_on_an_enemy_attacks(tab):
    far_apart = {"count = 2": "", "width = 14": "width = 40", "[7, 4]": "[33, 4]"}
    tab.upload("ennya", "typed", changes=with_map("square", "Alrik", "Ogre") | far_apart)
    tab.accept_until("turn")
    expect(tab.page.locator(".map-view.distant")).to_be_visible()
    tab.enter("set Ogre position 7,4")
    expect(tab.page.locator(".map-view:not(.distant)")).to_be_visible()
    target = tab.page.locator(".token.is-target")
    column, row = map(int, target.get_attribute("data-at").split(","))
    with tab.interactions(1):
        tab.page.mouse.click(*pixel(tab, column, row))
        expect(tab.page.locator('[data-purpose="turn"]')).to_have_count(0)
    assert tab.question()["purpose"] == "attack"


def test_in_a_crowd_initials_differ_and_a_cell_on_offer_shows_only_its_speed(tab):
    tab.upload("crowd")
    initials = tab.page.locator(".token .initials").all_text_contents()
    assert {"Sö1", "Sc1", "B1"} < set(initials)
    assert len(set(initials)) == len(initials)
    spots = """(labels) => labels.map((each) => {
      const { x, y, width, height } = each.getBoundingClientRect();
      return `${Math.round((x + width / 2) / 4)},${Math.round((y + height / 2) / 4)}`;
    })"""
    speeds, stops = (
        set(tab.page.locator(f".map-{each} text").evaluate_all(spots))
        for each in ("cells", "plans")
    )
    assert (bool(speeds), bool(stops), speeds & stops) == (True, True, set())
