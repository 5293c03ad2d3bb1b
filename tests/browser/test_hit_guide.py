"""X8: a zone table and two wound tables are pasted, and a hit is played with them."""

from playwright.sync_api import expect

from browser.test_accessibility import PHONE, violations

HEAD = "Head wounds\nDamage\tWound\tEffects\n1-4\tGash\tBleeding\n5+\tCracked skull\tdown"


def follow(page, selector):
    with page.expect_navigation():
        page.click(selector)


def paste(page, text):
    page.fill("#pasted", text)
    follow(page, "#import")


def test_the_tables_are_pasted_and_played_with(tab):
    page = tab.page
    page.goto(f"{tab.origin}/library/trauma")
    follow(page, "#hit-guide")
    page.fill("#pasted", "2-9 Body\n10-12 Head")
    expect(page.get_by_label("Dice", exact=True)).to_have_value("2W6")
    expect(page.locator("#next")).to_be_hidden()
    page.get_by_label("Name of the table").fill("Where it lands")
    follow(page, "#import")
    expect(page.locator(".entered")).to_contain_text("Where it lands")
    follow(page, ".steps a:has-text('Wounds')")
    paste(page, "Other wounds\n1-4 Scratch\n5+ Deep cut")
    page.locator("#source").get_by_label("Zone").select_option("Head")
    paste(page, HEAD)
    expect(page.locator(".entered h3")).to_contain_text(["Head wounds", "Other wounds"])
    assert violations(page) == []

    follow(page, "a:has-text('Give the rows effects')")
    expect(page.locator("#editor [name=name]")).to_have_value("Other wounds")
    follow(page, "#hit-guide")
    page.fill("[name='multiply.EE']", "2")
    follow(page, "#save")
    page.check("[value=none]")
    for _ in ("defence", "death", "switching on"):
        follow(page, "#save")
    expect(page.locator("#switched-on")).to_be_visible()
    expect(page.locator("#sample ol")).to_contain_text("damage")

    page.goto(tab.origin)
    tab.upload("trauma", dice="typed", changes={'resolution = "house"': ""})
    tab.accept_until("initiative")
    while (question := tab.question())["purpose"] != "hit":
        tab.enter("20" if question["purpose"] == "initiative" else "")
    tab.enter("80 11 2")
    expect(page.locator("#log")).to_contain_text("11: Head")
    expect(page.locator("#log")).to_contain_text("Gash")


def test_each_step_suits_a_phone(new_tab):
    with new_tab(**PHONE) as tab:
        page = tab.page
        for step in (
            "zones",
            "armour",
            "weapons",
            "wounds",
            "grades",
            "defence",
            "death",
            "finish",
        ):
            page.goto(f"{tab.origin}/import/trauma/hits?step={step}")
            assert page.evaluate("document.documentElement.scrollWidth") == 360
            expect(page.locator(".steps [aria-current]")).to_be_in_viewport(ratio=0.9)
