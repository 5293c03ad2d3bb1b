"""The GM's drawing tools, by mouse and by touch."""

import io
from urllib.parse import urlsplit

import pytest
from PIL import Image
from playwright.sync_api import expect

ON_SCREEN = """(points) => points.map(([x, y]) => {
  const view = document.querySelector(".map-view");
  const point = new DOMPoint(x, y).matrixTransform(view.getScreenCTM());
  return { x: point.x, y: point.y };
})"""


def terrain(tab):
    return tab.page.request.get(f"{tab.origin}{urlsplit(tab.page.url).path}/terrain").json()


def blank_map(tab, grid="square"):
    tab.example("trauma-taverne")
    tab.click("#add-map")
    tab.page.select_option("#map-grid", grid)
    tab.page.fill("#map-width", "12")
    tab.page.fill("#map-height", "12")
    tab.click("#apply-map")
    expect(tab.page.locator("#drawing-bar")).to_be_visible()
    for _ in range(3):
        tab.page.locator('[data-map-do="out"]').dispatch_event("click")


def drag(tab, tool, *metres):
    """In single jumps, as the fastest of hands would."""
    if tool:
        tab.click(f'[data-tool="{tool}"]')
    start, *rest = tab.page.evaluate(ON_SCREEN, metres)
    tab.page.mouse.move(**start)
    tab.page.mouse.down()
    for point in rest:
        tab.page.mouse.move(**point)
    tab.page.mouse.up()
    expect(tab.page.locator(".sketch")).to_have_count(0)


def test_paint_build_open_and_erase(tab):
    blank_map(tab)
    drag(tab, "cover", (1.5, 1.5), (6.5, 1.5))
    assert terrain(tab)["cover"] == [[column, 1] for column in range(1, 7)]
    expect(tab.page.locator("#log")).to_contain_text("GM: cover on 6 cells")
    drag(tab, "wall", (6.1, 2.2), (5.8, 8.9))
    drag(tab, "door", (6.1, 4.1), (5.9, 5.2))
    assert terrain(tab)["walls"] == [[[6, 2], [6, 4]], [[6, 5], [6, 9]]]
    drag(tab, None, (6.2, 4.5))
    assert terrain(tab)["doors"] == [{"bounds": [[6, 4], [6, 5]], "closed": False}]
    tab.page.keyboard.press("Escape")
    tab.page.mouse.click(**tab.page.evaluate(ON_SCREEN, [(6.1, 4.5)])[0])  # with no tool
    expect(tab.page.locator(".door-closed")).to_have_attribute("d", "M6 4L6 5")
    tab.page.focus(".map-view")
    tab.page.mouse.move(**tab.page.evaluate(ON_SCREEN, [(5.5, 4.5)])[0])
    tab.page.keyboard.press("d")
    expect(tab.page.locator(".door-open")).to_have_attribute("d", "M6 4L6 5")
    drag(tab, "erase", (5.2, 7.5), (6.8, 7.5))
    drag(tab, None, (2.5, 1.5))
    ground = terrain(tab)
    assert ground["walls"][1:] == [[[6, 5], [6, 7]], [[6, 8], [6, 9]]]
    assert [column for column, _ in ground["cover"]] == [1, 3, 4, 5, 6]
    tab.click("#undo")
    assert len(terrain(tab)["cover"]) == 6


def test_a_picture_is_aligned_with_one_drag(tab):
    blank_map(tab)
    Image.new("RGB", (120, 120), "tan").save(file := io.BytesIO(), "PNG")
    tab.click('[data-tool="picture"]')
    upload = {"name": "yard.png", "mimeType": "image/png", "buffer": file.getvalue()}
    tab.page.set_input_files("#map-file", upload)
    expect(tab.page.locator(".map-picture")).to_have_attribute("width", "12")
    drag(tab, "picture", (3, 3), (3.5, 2))
    picture = terrain(tab)["picture"]
    assert (picture["x"], picture["y"]) == pytest.approx((0.5, -1), abs=0.05)
    drag(tab, "measure", (2, 2), (6, 2))  # the five metres that are preset
    ground = terrain(tab)
    expected = {"x": 2 - 1.5 * 1.25, "y": 4 - 3 * 1.25, "width": 15, "height": 15}
    assert {key: ground["picture"][key] for key in expected} == pytest.approx(expected, abs=0.1)
    assert (ground["width"], ground["height"]) == (15, 15)


def test_a_finger_paints_hexagons(new_tab):
    with new_tab(has_touch=True, viewport={"width": 1024, "height": 768}) as tab:
        blank_map(tab, "hex")
        tab.page.tap('[data-tool="danger"]')
        start, end = tab.page.evaluate(ON_SCREEN, [(2, 1.44), (5, 1.44)])
        screen = tab.page.context.new_cdp_session(tab.page)
        for kind, points in (("touchStart", [start]), ("touchMove", [end]), ("touchEnd", [])):
            screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        expect(tab.page.locator("#log")).to_contain_text("dangerous spot on 4 cells")
        assert terrain(tab)["danger"] == [[1, 1], [2, 1], [3, 1], [4, 1]]


def test_a_window_is_drawn_and_erased_and_a_side_without_a_way_is_warned_of(tab):
    blank_map(tab)
    expect(tab.page.locator("#cut-off")).to_be_hidden()
    drag(tab, "wall", (6, 0), (6, 12))
    drag(tab, "window", (6.1, 4.1), (5.9, 6.1))
    assert terrain(tab)["walls"] == [[[6, 0], [6, 4]], [[6, 6], [6, 12]]]
    expect(tab.page.locator(".window-glass")).to_have_attribute("d", "M6 4L6 6")
    tab.page.keyboard.press("Escape")
    expect(tab.page.locator("#cut-off")).to_be_visible()
    drag(tab, "erase", (6, 4.4), (6, 4.6))
    assert terrain(tab)["windows"] == [[[6, 5], [6, 6]]]
    expect(tab.page.locator("#cut-off")).to_be_hidden()
