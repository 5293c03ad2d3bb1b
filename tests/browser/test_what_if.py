"""The builder's forecast, and trying changes on it."""

import pytest
from playwright.sync_api import expect

from .test_accessibility import violations

SLOW = 90_000


@pytest.mark.parametrize(
    ("locale", "width", "names", "words"),
    [
        ("en-GB", 1366, ("Knight", "Wolf"), ("plain", "Worse", "Wolf, Life")),
        ("de-DE", 375, ("Ritter", "Wolf"), ("schlicht", "Schlechter", "Wolf, LP")),
    ],
)
def test_a_change_is_tried_and_forgotten(new_tab, faults, locale, width, names, words):
    with new_tab(locale=locale, viewport={"width": width, "height": 768}) as tab:
        page, (friend, foe) = tab.page, names
        page.click('[data-builder="ennya"]')
        page.fill(f'[data-ally="{friend}"]', "1")
        page.fill(f'[data-opponent="{foe}"]', "1")
        expect(page.locator("#range")).to_contain_text(words[0], timeout=SLOW)
        expect(page.locator("#risks .span")).to_be_visible()
        expect(page.locator("main")).to_have_attribute("aria-busy", "false", timeout=SLOW)
        sent = []
        page.on("request", lambda request: sent.append(request.url.rpartition("/")[2]))

        page.click('[data-try="value"]')
        page.select_option('[data-part="subject"]', label=foe)
        page.fill('[data-part="typed"]', "x")
        expect(page.locator("#what-if-error")).to_contain_text(words[2])
        assert all("422" in each for each in faults)
        faults.clear()
        page.fill('[data-part="typed"]', "400")
        page.click('[data-try="tactics"]')
        page.select_option('#changes li:last-child [data-part="picked"]', "aggressive")
        expect(page.locator("#verdict")).to_contain_text(words[1], timeout=SLOW)
        expect(page.locator("#what-if-error")).to_be_empty()
        expect(page.locator("#what-if.busy")).to_have_count(0, timeout=SLOW)
        assert set(sent) == {"settings", "what-if"}
        assert violations(page) == []
        assert page.evaluate("document.documentElement.scrollWidth") <= width

        # A line about somebody who leaves the draft goes with them.
        page.fill('[data-opponent="Goblin"]', "1")
        page.fill(f'[data-opponent="{foe}"]', "")
        expect(page.locator("#changes li")).to_have_count(1, timeout=SLOW)
        expect(page.locator('[data-part="picked"]')).to_have_value("aggressive")
        page.click("#changes [data-remove]")
        expect(page.locator("#compared")).to_be_empty()
        with page.expect_navigation():
            page.click("#clear")
