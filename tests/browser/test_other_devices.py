"""Tablets and old browsers: what the lint cannot see."""

import pytest
from playwright.sync_api import expect

TABLET = {"viewport": {"width": 1024, "height": 768}, "has_touch": True, "is_mobile": True}
AWKWARD_FIELDS = """() => [...document.querySelectorAll("input, select, textarea")].filter(
  (field) => parseFloat(getComputedStyle(field).fontSize) < 16
    || (field.type === "number" && !field.inputMode)
    || field.accept
).map((field) => field.outerHTML)"""
AS_SAFARI_15_0 = """
delete HTMLDialogElement.prototype.showModal;
delete Array.prototype.at;
const { supports } = CSS;
CSS.supports = (text) => !text.includes(":focus-visible") && supports(text);
const { matches } = Element.prototype;
Element.prototype.matches = function (selector) {
  if (selector.includes(":focus-visible")) throw new SyntaxError(selector);
  return matches.call(this, selector);
};
"""
LIGHT, DARK = "rgb(243, 238, 227)", "rgb(23, 22, 20)"


@pytest.fixture(scope="module")
def tablet(new_tab):
    with new_tab(**TABLET) as tab:
        yield tab


@pytest.mark.parametrize(
    "path", ["/", "/builder/trauma", "/import/ennya", "/library/ennya/characters/new"]
)
def test_fields_suit_a_tablet(tablet, path):
    tablet.page.goto(tablet.origin + path)
    assert tablet.page.evaluate(AWKWARD_FIELDS) == []


def test_a_fights_fields_suit_a_tablet(tablet):
    tablet.page.goto(tablet.origin)
    tablet.choose_dice("digital")
    tablet.example("ennya-duell")
    tablet.click("#suggestion")  # Only once, since a single blow can end the duel.
    expect(tablet.page.locator(".dice input").first).to_have_attribute("inputmode", "numeric")
    assert tablet.page.evaluate(AWKWARD_FIELDS) == []


def test_the_theme_follows_the_system_until_one_is_chosen(new_tab):
    with new_tab(color_scheme="dark") as tab:
        page, body = tab.page, tab.page.locator("body")
        expect(body).to_have_css("background-color", DARK)
        page.emulate_media(color_scheme="light")
        expect(body).to_have_css("background-color", LIGHT)
        page.click("[data-theme-switch]")
        expect(body).to_have_css("background-color", DARK)
        page.reload()
        expect(body).to_have_css("background-color", DARK)


def test_the_shared_screen_does_without_what_safari_15_0_lacks(tab, new_tab):
    tab.example("trauma-lagerhalle")
    tab.page.click("#open-phones")
    tab.page.click("#phones button[data-phones*='show']")
    with new_tab(tab.page.get_attribute("#screen-link", "href")) as screen:
        page = screen.page
        page.add_init_script(AS_SAFARI_15_0)
        page.reload()
        expect(page.locator(".token").first).to_be_in_viewport()
        assert page.locator("#board").bounding_box()["height"] > page.viewport_size["height"] / 2
        page.evaluate("import('/static/shared/campaign_stamp.js').then(({ cover }) => cover())")
        expect(page.locator(".other-campaign button")).to_be_in_viewport()
