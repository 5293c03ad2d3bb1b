"""The bar that shows long work, and its Stop button."""

import pytest
from playwright.sync_api import expect

from support.web import SERVE, running_server

# Starting a fight and checking an import last for as long as the file `held` exists.
HOLDING = """
import os, time
from kampfrunde.campaign.library.batch import Batch
from kampfrunde.web.session.new_fight import Seats
def holding(work):
    def held(*arguments):
        while os.path.exists({held!r}):
            time.sleep(0.02)
        return work(*arguments)
    return held
Seats.journal, Batch.check = holding(Seats.journal), holding(Batch.check)
"""
STOPPED = "it was stopped, and nothing was changed"
ENDLESS = """system = "ennya"
[[fighters]]
name = "Hero"
side = "Red"
player = true
life = 1000000
count = 10
[[fighters]]
name = "Foe"
side = "Blue"
life = 1000000
count = 10
"""


@pytest.fixture(scope="module")
def held(tmp_path_factory):
    return tmp_path_factory.mktemp("signal") / "held"


@pytest.fixture(scope="module")
def link(tmp_path_factory, held):
    command = [*SERVE[:2], HOLDING.format(held=str(held)) + SERVE[2], "serve"]
    with running_server(tmp_path_factory.mktemp("campaign"), command=command) as server:
        yield server.link


@pytest.fixture
def stopped(tab, held, faults):
    """Holds the work that an action begins, and presses Stop."""

    def stop(action, news, error_place):
        bar = tab.page.locator("#progress")
        held.touch()
        action()
        expect(bar).to_contain_text(news)
        expect(bar).to_be_in_viewport(ratio=1)
        bar.get_by_role("button", name="Stop").click()
        expect(tab.page.locator(error_place)).to_contain_text(STOPPED)
        expect(bar).to_be_hidden()
        held.unlink()
        assert "409" in faults.pop()

    yield stop
    held.unlink(missing_ok=True)


def fight_count(tab):
    return len(tab.page.request.get(f"{tab.origin}/api/v1/fights").json())


def test_the_start_of_an_example_can_be_stopped_and_tried_again(tab, stopped):
    before, button = fight_count(tab), tab.page.locator('[data-example="ennya-orks"]')
    stopped(button.click, "Starting the fight (", "#example-error")
    tab.start(button.click)
    assert fight_count(tab) == before + 1


def test_the_start_of_a_file_can_be_stopped_and_tried_again(tab, stopped):
    def upload():
        file = {"name": "endless.toml", "mimeType": "text/plain", "buffer": ENDLESS.encode()}
        tab.page.set_input_files("#file", file)

    before = fight_count(tab)
    stopped(upload, "Starting the fight (", "#file-error")
    tab.start(upload)
    assert fight_count(tab) == before + 1


def test_the_builders_start_can_be_stopped_and_tried_again(tab, stopped):
    page, before = tab.page, fight_count(tab)
    draft = {"allies": [{"name": "Bandit"}], "opponents": [{"name": "Goblin"}]}
    assert page.request.post(f"{tab.origin}/builder/ennya/draft", data={"draft": draft}).ok
    page.goto(f"{tab.origin}/builder/ennya")
    stopped(page.locator("#begin").click, "Starting the fight (", "#problem")
    tab.start(page.locator("#begin").click)
    assert fight_count(tab) == before + 1


def test_a_preview_and_an_import_can_be_stopped_and_tried_again(tab, stopped):
    page, news = tab.page, "Reading and checking the table ("
    weapons = f"{tab.origin}/library/ennya/weapons"
    page.set_viewport_size({"width": 390, "height": 700})
    page.goto(f"{tab.origin}/import/ennya")
    stopped(lambda: page.fill("#pasted", "name;ak;pk;damage\nSkewer;3;B;1W8"), news, "#refusal")
    expect(page.locator("#pasted")).to_be_focused()
    page.keyboard.type("+1")
    expect(page.locator("#preview")).to_contain_text("1W8+1")
    stopped(page.locator("#import").click, news, "#refusal")
    assert "Skewer" not in page.request.get(weapons).text()
    page.click("#import")
    page.wait_for_url(weapons)
    expect(page.locator("main")).to_contain_text("Skewer")
    page.set_viewport_size({"width": 1366, "height": 768})


def test_a_long_command_shows_its_round_and_can_be_stopped(tab):
    page = tab.page
    file = {"name": "endless.toml", "mimeType": "text/plain", "buffer": ENDLESS.encode()}
    tab.start(lambda: page.set_input_files("#file", file))
    before, bar = tab.api(), page.locator("#progress")
    expect(bar).to_be_hidden()
    page.evaluate("""async () => {
      const { send } = await import("/static/gm/screen.js");
      send(() => ({ do: "play" }));
    }""")
    expect(bar).to_contain_text("round")
    bar.get_by_role("button", name="Stop").click()
    expect(page.locator("#notices")).to_have_text("Stopped. Nothing was changed.")
    expect(bar).to_be_hidden()
    expect(page.locator("#line")).to_be_focused()
    assert tab.api() == before
    tab.enter()
    assert tab.api()["revision"] != before["revision"]
