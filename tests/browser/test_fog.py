"""The GM lifts the fog, and a phone follows."""

import io

from PIL import Image, ImageDraw
from playwright.sync_api import expect

from .test_drawing import ON_SCREEN, drag, terrain
from .test_phones import join  # noqa: F401

CELLAR = """
system = "ennya"
fighters = [
  { name = "Ada", side = "Us", player = true, life = 30, level = "W12", position = [1, 3] },
  { name = "Ork", side = "Them", life = 30, level = "W12", position = [11, 3] },
]
[map]
grid = "square"
width = 14
height = 8
walls = [[[7, 3], [7, 0], [0, 0], [0, 8], [14, 8], [14, 0], [7, 0]], [[7, 4], [7, 8]]]
doors = [{ bounds = [[7, 3], [7, 4]] }]
"""


def floor_plan():
    image = Image.new("RGB", (1400, 800), "#b99c6b")
    draw = ImageDraw.Draw(image)
    for x in range(0, 1400, 25):
        draw.line((x, 0, x, 800), "#8a6f43", 3)
    draw.ellipse((150, 250, 450, 550), "#2f6f8f")
    draw.rectangle((900, 200, 1250, 600), "#a02828")
    image.save(file := io.BytesIO(), "PNG")
    return {"name": "plan.png", "mimeType": "image/png", "buffer": file.getvalue()}


def tap(tab, *point):
    tab.page.mouse.click(**tab.page.evaluate(ON_SCREEN, [point])[0])


def test_rooms_are_uncovered_one_by_one(tab, join, tmp_path):  # noqa: F811
    (path := tmp_path / "cellar.toml").write_text(CELLAR)
    phone = join(path, "ada").phones["ada"].page
    tokens = phone.locator(".token")
    tab.click('[data-tool="picture"]')
    tab.page.set_input_files("#map-file", floor_plan())
    expect(phone.locator(".map-picture")).to_have_attribute("width", "14")
    expect(tokens).to_have_count(2)
    tab.page.locator('[data-map-do="out"]').dispatch_event("click")
    tab.click('[data-tool="fog"]')
    tab.click("#cover-all")
    expect(tokens).to_have_count(1)
    expect(phone.locator(".map-terrain .walls")).to_have_attribute("d", "")
    expect(phone.locator("image[href]")).to_have_count(0)
    tab.page.keyboard.press("Escape")
    with tab.interactions(1):
        tap(tab, 2.5, 2.5)
        expect(phone.locator(".door-closed")).to_have_attribute("d", "M7 3L7 4")
    expect(phone.locator(".map-tiles image")).to_have_count(4)
    tap(tab, 7.1, 3.5)
    expect(tab.page.locator("#uncover-behind")).to_be_visible()
    expect(tokens).to_have_count(1)
    tab.click("#uncover-behind")
    expect(tokens).to_have_count(2)
    expect(tab.page.locator("#uncover-behind")).to_be_hidden()
    tab.click("#undo")
    expect(tokens).to_have_count(1)
    tab.click('[data-tool="fog"]')
    drag(tab, "uncover", (8.5, 3.5), (10.5, 3.5))
    expect(tokens).to_have_count(2)
    assert terrain(tab)["fog"] == [[7, 0, 13, 1], [7, 5, 13, 7], [12, 2, 13, 4]]
    tab.click("#uncover-all")
    expect(phone.locator(".map-tiles image")).to_have_count(0)
    expect(phone.locator(".map-picture")).to_have_attribute("width", "14")
