"""The review in a browser: the GM's page, the shared screen, a phone and the file."""

import re

import pytest
from playwright.sync_api import expect

from .test_accessibility import PHONE, violations

TELEVISION = {"viewport": {"width": 1920, "height": 1080}}


def play_out(tab, example):
    tab.example(example)
    fight = tab.page.url.removeprefix(tab.origin)
    assert tab.page.request.post(f"{tab.origin}/api/v1{fight}/commands", data={"do": "play"}).ok
    tab.page.click("#to-review")
    return fight


def shown(page):
    return [page.inner_html(each) for each in ("#lines", "#figures", ".map-tokens")]


def test_the_slider_the_keys_and_the_curve_step_through_the_fight(tab):
    page, fight = tab.page, play_out(tab, "ennya-duell")
    slider = page.locator("#slider")
    expect(page.locator("h1")).to_contain_text("Victory for")
    expect(page.locator("#when")).to_have_text("The start")
    expect(slider).to_have_attribute("aria-valuetext", "The start")  # Its script has run.
    page.keyboard.press("ArrowRight")
    expect(slider).to_have_value("1")
    expect(page.locator("#lines")).to_contain_text("attacks")
    slider.press("End")
    expect(page.locator("#figures .card:not(.fighting)")).to_have_count(1)
    expect(page.locator("figcaption")).to_contain_text("would win", timeout=60_000)
    page.locator(".chart").click(position={"x": 2, "y": 2})
    expect(slider).to_have_value("0")
    turn = page.locator(".turns button").last
    turn.click()
    expect(slider).to_have_value(turn.get_attribute("data-frame"))
    expect(turn).to_have_attribute("aria-pressed", "true")
    assert violations(page) == []
    page.request.post(f"{tab.origin}/api/v1{fight}/commands", data={"do": "undo"})
    expect(page.locator("main")).to_contain_text("This fight is not over")
    page.request.post(f"{tab.origin}/api/v1{fight}/commands", data={"do": "redo"})
    expect(page.locator("h1")).to_contain_text("Victory for")


def test_one_tap_shows_it_on_the_screen_and_the_phones_and_takes_it_away(tab, new_tab):
    page, fight = tab.page, play_out(tab, "trauma-lagerhalle")
    page.request.post(f"{tab.origin}{fight}/phones", data={"do": "show"})
    panel = page.request.get(f"{tab.origin}{fight}/phones").text()
    links = dict(re.findall(r'id="(\w+)-link" href="([^"]*)"', panel))
    with (
        new_tab(links["screen"], **TELEVISION) as screen,
        new_tab(links["guest"], **PHONE) as phone,
    ):
        phone.page.locator("[data-seat]").first.click()
        expect(phone.page.locator("#own .card")).to_be_visible()
        page.click("#show")
        for device in (screen.page, phone.page):
            expect(device.locator(".portrait").first).to_be_visible()
            assert violations(device) == []
            assert device.evaluate("document.documentElement.scrollWidth <= innerWidth")
        assert screen.page.evaluate("document.documentElement.scrollHeight <= innerHeight")
        page.click("#show")
        for device in (screen.page, phone.page):
            expect(device.locator("#ask")).to_contain_text("Victory for")


@pytest.mark.parametrize("example", ["ennya-schlucht", "trauma-lagerhalle"])
def test_the_file_works_without_a_server(tab, browser, tmp_path, example):
    play_out(tab, example)
    with tab.page.expect_download() as download:
        tab.page.click("#download")
    download.value.save_as(file := tmp_path / download.value.suggested_filename)
    assert file.stat().st_size < 600_000
    with browser.new_context(offline=True, reduced_motion="reduce") as context:
        page, heard = context.new_page(), []
        page.on("request", lambda it: it.url.startswith("data:") or heard.append(it.url))
        page.on("console", lambda it: heard.append(it.text))
        page.on("pageerror", lambda it: heard.append(str(it)))
        page.goto(file.as_uri())
        expect(page.locator(".map-tiles image")).to_have_attribute("href", re.compile("^data:"))
        at_first = shown(page)
        page.locator("#slider").press("End")
        assert all(then != now for then, now in zip(at_first, shown(page), strict=True))
        page.click("#play")
        expect(page.locator("#play")).to_have_attribute("aria-pressed", "true")
        assert heard == [file.as_uri()]
