"""The bar that shows a long command, and its Stop button."""

from playwright.sync_api import expect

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
