"""A GM prepares a dungeon on one day, and plays it with a phone on another."""

import io
from contextlib import ExitStack
from types import SimpleNamespace

import pytest
from PIL import Image
from playwright.sync_api import expect

from support.web import running_server

from .test_accessibility import seated_phone, violations
from .test_drawing import ON_SCREEN, drag

TABLET = {"viewport": {"width": 820, "height": 1180}, "has_touch": True}
NOTES = "The orcs are playing dice.\nThe wolf comes when they shout."


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("campaign")
    with ExitStack() as stack:
        first = stack.enter_context(running_server(folder))

        def restart():
            stack.close()
            return stack.enter_context(running_server(folder, first.port)).link

        yield SimpleNamespace(link=first.link, restart=restart)


@pytest.fixture(scope="module")
def link(server):
    return server.link


def token(page, name):
    return page.locator("[data-token]", has_text=name)


def on_screen(page, *cells):
    page.locator(".map-view").scroll_into_view_if_needed()
    return page.evaluate(ON_SCREEN, [(column + 0.5, row + 0.5) for column, row in cells])


def move(page, name, cell, by_touch=False):
    page.locator(".map-view").scroll_into_view_if_needed()
    at = map(int, token(page, name).get_attribute("data-at").split(","))
    start, end = on_screen(page, at, cell)
    if by_touch:
        screen = page.context.new_cdp_session(page)
        for kind, points in (("touchStart", [start]), ("touchMove", [end]), ("touchEnd", [])):
            screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    else:
        page.mouse.move(**start)
        page.mouse.down()
        page.mouse.move(**end)
        page.mouse.up()


def place(page, name, cell, by_touch=False):
    with page.expect_response("**/draft"):
        move(page, name, cell, by_touch)
    expect(token(page, name)).to_have_attribute("data-at", "{},{}".format(*cell))


def scene_ids(tab):
    tab.page.goto(f"{tab.origin}/scenes/trauma")
    return [each.get_attribute("value") for each in tab.page.locator('[data-do="delete"]').all()]


def draw_the_dungeon(tab):
    page = tab.page
    page.click('[data-builder="ennya"]')
    page.get_by_role("link", name="Scenes").first.click()
    page.click("#new-scene")
    page.fill("#scene-name", "Crypt")
    page.fill("#scene-notes", NOTES)
    page.click("#open-map-setup")
    page.fill("#map-width", "14")
    page.fill("#map-height", "8")
    page.click("#apply-map")
    expect(page.locator(".map-ground")).to_have_attribute("d", "M0 0L14 0L14 8L0 8z")
    page.click('[data-tool="wall"]')
    drag(tab, None, (6, 0.1), (6, 7.9))
    page.click('[data-tool="door"]')
    drag(tab, None, (6, 3), (6, 4))
    page.click('[data-tool="chasm"]')
    drag(tab, None, (9.5, 6.5), (11.5, 6.5))
    page.click('[data-tool="fog"]')
    drag(tab, None, (9.5, 2.5))
    fog = page.locator(".map-fog")
    expect(fog).to_have_attribute("d", "M6 0L14 0L14 8L6 8z")
    page.click("#undo")
    expect(fog).to_have_attribute("d", "")
    page.keyboard.press("Control+y")
    expect(fog).to_have_attribute("d", "M6 0L14 0L14 8L6 8z")
    assert violations(page) == []


def build_the_fight(page):
    page.click("#build")
    expect(page.locator("[name=map_rules]")).to_be_checked()
    page.click('[data-ally="Knight"] + button')
    page.click('[data-opponent="Orc"] + button', click_count=2)
    page.click('[data-add-group="wave"]')
    page.select_option('[data-part="name"]', "Wolf")
    expect(token(page, "Wolf")).to_be_visible()
    place(page, "Knight", (4, 3))
    place(page, "Orc 1", (11, 3))
    place(page, "Orc 2", (12, 5))
    place(page, "Wolf", (13, 0))
    move(page, "Orc 1", (10, 6))
    expect(page.locator(".map-note")).to_contain_text("no room")
    expect(token(page, "Orc 1")).to_have_attribute("data-at", "11,3")
    expect(page.locator("#cut-off")).to_contain_text("all doors open")
    expect(page.locator("main:not(.stale) #chance")).to_contain_text("%", timeout=60_000)
    assert violations(page) == []
    page.fill("#title", "Into the crypt")
    page.click("#save")
    expect(page.locator("#told")).to_contain_text("Saved")
    with page.expect_navigation():
        page.click("#clear")


def test_a_dungeon_is_prepared_and_after_a_restart_played_with_a_phone(tab, new_tab, server):
    page = tab.page
    draw_the_dungeon(tab)
    build_the_fight(page)
    page.goto("about:blank")
    link = server.restart()

    with new_tab(link, **TABLET) as tablet:
        with tablet.page.expect_navigation():  # Its buttons do nothing until it has loaded.
            tablet.page.tap('[data-builder="ennya"]')
        with tablet.page.expect_navigation():
            tablet.page.get_by_role("button", name="Into the crypt").tap()
        expect(token(tablet.page, "Wolf")).to_have_attribute("data-at", "13,0")
        place(tablet.page, "Knight", (5, 3), by_touch=True)
        tablet.page.goto(f"{tab.origin}/scenes/ennya")
        assert violations(tablet.page) == []
        tablet.page.get_by_role("link", name="Crypt").tap()
        expect(tablet.page.locator("#scene-notes")).to_have_value(NOTES)
        expect(tablet.page.locator("#drawing-bar")).to_be_visible()

    page.goto(link)
    page.click('[data-builder="ennya"]')
    expect(token(page, "Knight")).to_have_attribute("data-at", "5,3")
    tab.start(lambda: page.click("#begin"))
    expect(page.locator("#gm-notes")).to_contain_text("playing dice")
    with seated_phone(tab, new_tab, "ritter") as phone:
        page.keyboard.press("Escape")
        expect(phone.locator(".token")).to_have_count(1)
        expect(phone.locator("#own .ready")).to_have_text("ready in round 4")
        assert not any(secret in phone.content() for secret in ("Orc 1", "Wolf", "dice."))

        (door,) = page.evaluate(ON_SCREEN, [(6, 3.5)])
        page.mouse.click(**door)
        with tab.interactions(1):
            tab.click("#uncover-behind")
        expect(phone.locator(".token")).to_have_count(3)
        assert "Wolf" not in phone.content()

        # One order, and no question until the knight has walked up and struck.
        phone.evaluate("sessionStorage.interactions = 0")
        phone.locator("#ask button", has_text="Orc 1").first.tap()
        expect(page.locator("#log")).to_contain_text("Knight attacks Orc 1")
        assert phone.evaluate("sessionStorage.interactions") == "1"
        expect(token(phone, "Knight")).not_to_have_attribute("data-at", "5,3")

        with tab.interactions(1):
            tab.click("#timeline .awaited")
        expect(token(phone, "Wolf")).to_be_visible()

    with tab.interactions(1):
        page.click("#keep-map")
    expect(page.locator("#drawing-hint")).to_contain_text('Kept as the scene "Into the crypt"')
    as_prepared, as_played = (
        page.request.get(f"{tab.origin}/scene/{each}/terrain").json() for each in scene_ids(tab)
    )
    assert (as_prepared["fog"], as_played["fog"]) == ([[6, 0, 13, 7]], [])


def test_a_picture_is_laid_under_a_scene_and_three_sides_are_placed_on_it(tab):
    page, picture = tab.page, io.BytesIO()
    Image.new("RGB", (300, 200), "tan").save(picture, "PNG")
    page.goto(f"{tab.origin}/scenes/trauma")
    page.click("#new-scene")
    page.click("#open-map-setup")
    file = {"name": "yard.png", "mimeType": "image/png", "buffer": picture.getvalue()}
    page.set_input_files("#map-file", file)
    expect(page.locator(".map-picture")).to_have_attribute("width", "24")
    page.click("#build")
    page.click('[data-ally="Mercenary"] + button')
    page.click('[data-opponent="Thug"] + button')
    page.click('[data-add-group="third"]')
    page.select_option('[data-part="name"]', "Thug")
    page.fill("[name=third_side]", "Rivals")
    expect(page.locator(".token.side-2")).to_contain_text("Thug (R")
    ours, theirs = (page.get_attribute(f".token.side-{side}", "data-at") for side in (0, 2))
    place(page, "Mercenary", [int(each) for each in theirs.split(",")])
    expect(page.locator(".token.side-2")).to_have_attribute("data-at", ours)
    tab.start(lambda: page.click("#begin"))
    assert [each["side"] for each in tab.api()["fighters"]] == ["Party", "Opponents", "Rivals"]
    expect(page.locator(".token.side-2")).to_have_attribute("data-at", ours)
    expect(page.locator(".map-picture")).to_have_attribute("width", "24")
