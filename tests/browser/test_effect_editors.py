"""A GM who has never seen a file enters a poison and an area spell, and fights with them."""

from playwright.sync_api import expect


def fill_in(page, values):
    for name, value in values.items():
        field = page.locator(f'[name="{name}"]')
        if field.evaluate("it => it.tagName") == "SELECT":
            field.select_option(label=value)
        else:
            field.fill(value)


def save(page):
    with page.expect_navigation():
        page.click("#save")


def test_a_poisoned_blade_and_an_area_spell(tab):
    page, library = tab.page, f"{tab.origin}/library/ennya"
    sentence = page.locator("#sentence")

    page.goto(f"{library}/conditions/new")
    page.click('[data-path="on_tick"] > [data-add]')
    fill_in(page, {"name": "Adder venom", "rounds": "12", "every": "4"})
    fill_in(page, {"on_tick.0.kind": "Damage", "on_tick.0.dice": "1W3"})
    expect(sentence).to_have_text("Lasts 12 rounds and causes 1W3 damage every 4 rounds.")
    save(page)

    page.goto(f"{library}/weapons/new")
    page.click('[data-path="on_hit"] > [data-add]')
    fill_in(page, {"name": "Fang", "ak": "2", "pk": "A", "damage": "1W4"})
    fill_in(page, {"on_hit.0.kind": "Gives a condition", "on_hit.0.name": "Adder venom"})
    expect(page.locator('[name="on_hit.0.dice"]')).to_be_hidden()
    expect(sentence).to_have_text("Each hit that does damage also causes “Adder venom”.")
    save(page)

    page.goto(f"{library}/abilities/new")
    fill_in(page, {"name": "Hail", "targets": "3", "skill": "Weather", "against": "Dodge"})
    fill_in(page, {"effects.0.kind": "Damage", "effects.0.dice": "1W6"})
    fill_in(page, {"cost.0.name": "Breath", "cost.0.value": "2", "rounds": "1"})
    fill_in(page, {"radius": "2"})
    page.click(".panel > .rare > summary")
    fill_in(page, {"uses": "none"})
    page.click(".panel > .rare > summary")
    page.click("#save")
    expect(page.locator('[name="uses"]')).to_be_focused()
    errors = page.locator("#editor .error:not(:empty)")
    expect(errors).to_have_count(2)
    fill_in(page, {"uses": "5"})
    expect(errors).to_have_count(0)
    expect(sentence).to_contain_text("everyone within 2 m of a cell")
    page.click("#trial summary")
    expect(page.locator("#figures")).to_contain_text("Mean damage")
    save(page)

    page.goto(f"{library}/characters/new")
    fill_in(page, {"name": "Wiebke", "life": "300", "weapons.0.name": "Fang"})
    fill_in(page, {"abilities.0.name": "Hail"})
    warning = page.locator('[data-path="abilities.0"] .told b')
    expect(warning).to_contain_text("Untrained: Weather")
    expect(page.locator('[name="pools.0.name"]')).to_have_value("Breath")
    fill_in(page, {"skills.0.value": "W20", "skills.1.value": "W20", "pools.0.value": "2"})
    fill_in(page, {"tactics": "Aggressive"})
    expect(warning).to_be_empty()
    save(page)

    page.goto(f"{tab.origin}/builder/ennya")
    page.click('[data-opponent="Wolf"] + button', click_count=3)
    expect(page.locator("#chance")).to_contain_text("%")
    tab.start(lambda: page.click("#begin"))
    address = page.url.replace("/fights/", "/api/v1/fights/")
    assert page.request.post(f"{address}/commands", data={"do": "play"}).ok
    events = page.request.get(f"{address}/events").json()
    told = " ".join(each["text"] for each in events)
    assert "Wiebke uses Hail" in told
    assert "Adder venom" in told
