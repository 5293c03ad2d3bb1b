"""Two evenings of a group that has put in its own tables."""

import pytest
from playwright.sync_api import expect

from support.web import running_server

WEAPONS = "Waffe\tAK\tPK\tHA\tSchaden\nRabenschnabel\t3\tB\t11\t1W6+17\nHolzlöffel\t9\tA\t2\t1W2\n"
FUMBLES = (
    "Wurf\tText\tEffekte\n01-50\tNichts passiert.\t\n"
    "51-00\tDer Schnabel trifft einen Stein.\twear (item: weapon, amount: 4)\n"
)


@pytest.fixture(scope="module")
def link(tmp_path_factory):
    """An empty campaign."""
    with running_server(tmp_path_factory.mktemp("campaign")) as server:
        yield server.link


def paste(page, kind, cells, understood):
    page.click('a[href="/import/ennya"]')
    page.check(f'[name="kind"][value="{kind}"]')
    page.fill("#pasted", cells)
    expect(page.locator(".cells")).to_contain_text(understood)
    page.click("#import")
    page.wait_for_url(f"**/library/ennya/{kind}")


def make_character(page, name, life, weapon):
    page.click('a[href="/party/ennya"]')
    page.get_by_text("+ Character").click()
    page.wait_for_load_state()
    page.fill('[name="name"]', name)
    page.fill('[name="life"]', life)
    page.select_option('[name="weapons.0.name"]', weapon)
    page.click("#save")
    page.wait_for_url("**/party/ennya")


def begin_against_a_goblin(tab):
    page = tab.page
    page.click('.toolbar a[href="/builder/ennya"]')
    page.wait_for_load_state()
    page.fill('[data-opponent="Goblin"]', "1")
    page.select_option('.side-1 [data-name="Goblin"] [name="tactics"]', "ruthless")
    page.select_option("#dice", "typed")
    tab.start(lambda: page.click("#begin"))


def play(tab):
    """The goblin knocks Bo out; Ada fumbles once, and then fells it."""
    adas_dice = iter(["1", "7"])
    answers = {"defence": "none", "location": "8", "damage": "4", "fumble": "77", "result": "apply"}
    for _ in range(60):
        fight = tab.api()
        if fight["over"]:
            return fight
        question = fight["questions"][0]
        who, purpose = question["fighter"], question["purpose"]
        if purpose == "turn":
            tab.enter("attack Goblin")
        elif purpose == "attack":
            tab.enter(next(adas_dice) if who == "ada" else "5")
        else:
            tab.enter("2" if purpose == "defence" and "sides" in question else answers[purpose])
    pytest.fail("The fight does not end.")


def test_from_an_empty_campaign_to_the_second_fight(tab, faults):
    page = tab.page
    paste(page, "weapons", WEAPONS, "1W6+17")
    paste(page, "fumble_table", FUMBLES, "51–100")
    make_character(page, "Ada", "60", "Rabenschnabel")
    make_character(page, "Bo", "4", "Holzlöffel")

    begin_against_a_goblin(tab)
    assert play(tab)["winner"] == "Party"
    told = " ".join(event["text"] for event in tab.api("/events"))
    assert "(the group's own), W100: 77. Der Schnabel trifft einen Stein." in told
    assert "1W6: 4 + 17" in told
    adas_life = tab.life("ada")

    page.get_by_role("link", name="To the party").click()
    page.wait_for_load_state()
    bo = page.locator('[data-character="Bo"]')
    expect(bo).to_contain_text("dies in 1 h")
    page.get_by_role("button", name="24 h").click()
    expect(page.locator(".time .error")).to_contain_text("Bo would die")
    faults.clear()  # The browser reports the refusal.
    bo.get_by_role("button", name="First aid").click()
    expect(bo).to_contain_text("first aid holds for 24 h")
    page.get_by_role("button", name="24 h").click()
    expect(bo).not_to_contain_text("first aid holds")
    bo.locator('[name="amount"]').fill("1")
    bo.get_by_role("button", name="Heal").click()
    expect(bo.locator(".life")).to_have_text("1/4")
    expect(bo.get_by_role("button", name="Heal")).to_be_focused()

    begin_against_a_goblin(tab)
    assert (tab.life("bo"), tab.life("ada")) == (1, adas_life)
    assert adas_life < 60
    expect(page.locator('[data-fighter="ada"]')).to_contain_text("HA 6/11")  # 1 by E14, and 4
