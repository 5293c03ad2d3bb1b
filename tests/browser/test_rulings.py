"""Nothing that the GM types into a ruling is lost."""

import pytest
from playwright.sync_api import expect

NOTE = "deep cut across the sword arm"


def hit_by_the_book(tab):
    tab.upload("trauma", changes={'resolution = "house"': 'resolution = "gm"'})
    tab.accept_until("outcome")
    tab.page.fill('#question [name="note"]', NOTE)


def rulings(tab):
    return [(it["outcome"], it["note"]) for it in tab.api("/events") if it["kind"] == "ruled"]


@pytest.mark.parametrize("outcome", ["down", "dead"])
def test_a_note_typed_before_down_or_dead_is_logged(tab, outcome):
    hit_by_the_book(tab)
    tab.click(f'#question button:has-text("{outcome}")')
    assert rulings(tab) == [(outcome, NOTE)]


def test_the_card_shows_a_ruled_wound_with_its_note(tab):
    hit_by_the_book(tab)
    tab.page.fill('#question [name="modifier"]', "-10")
    tab.enter()
    assert rulings(tab) == [("wound", NOTE)]
    tab.accept_until("declaration")
    expect(tab.page.locator(".card li", has_text=NOTE)).to_have_text(f"-10 to all checks ({NOTE})")
