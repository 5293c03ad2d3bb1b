"""The evening's page, through its routes."""

import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext

import pytest

from kampfrunde.campaign.drafts import Draft, Drafts
from kampfrunde.core.schema.validation import read
from kampfrunde.web.evening import figures
from kampfrunde.web.session import simulation_worker
from kampfrunde.web.session.simulation_worker import Budget
from support.party import Group
from support.web import body

HOSTILE = "<xss a='1'>"
ADA = {"name": "Ada", "life": 60, "level": "W20", "weapons": ["Langschwert"]}


class OneThread(ThreadPoolExecutor):
    abandon = ThreadPoolExecutor.shutdown


@pytest.fixture(autouse=True)
def _quick(monkeypatch):
    monkeypatch.setattr(simulation_worker, "Workers", lambda *_, **__: OneThread(1))
    monkeypatch.setattr(simulation_worker, "exit_after", nullcontext)
    monkeypatch.setitem(figures.BUDGETS, "first", Budget(8, 60, 8))


def saved(campaign, title, system="ennya", foe="Goblin", **keys):
    drafts = Drafts(campaign, system)
    drafts.save(read(Draft, {"title": title, "opponents": [{"name": foe}]} | keys))
    return next(each.id for each in drafts.saved() if each.draft.title == title)


def ask(client, ids, care=None, system="ennya", **keys):
    fights = [{"saved": each, "care": care or {}} for each in ids]
    return client.post(f"/evening/{system}/figures", json={"fights": fights, **keys})


def row(html, name, label):
    table = html.split(f'data-character="{name}"')[1].split("</table>")[0]
    return re.findall(r"<td>([^<]*)", table.split(f">{label}</th>")[1].split("</tr>")[0])


def test_it_starts_from_the_party_as_it_is_and_stores_nothing(client, campaign):
    group = Group(campaign, "ennya", ADA | {"wounds": {"total": 7}})
    fight = saved(campaign, HOSTILE)
    before = group.party().revision(), group.library.last_change()
    html = body(ask(client, [fight, fight], {"heal": "9"}, tactics="ruthless"))["html"]
    assert row(html, "Ada", "Life")[0] == "53"
    assert "From 8 simulated evenings. The party plays: Ruthless." in html
    assert "<xss" not in html + client.get("/evening/ennya").text
    assert (group.party().revision(), group.library.last_change()) == before
    assert not campaign.fights()


def test_someone_who_is_down_sits_out_until_healed_or_dies_with_time(client, campaign):
    down = {"name": "Bo", "status": "down", "wounds": {"total": 60}, "minutes_to_live": 60}
    Group(campaign, "ennya", ADA, ADA | down)
    fights = [saved(campaign, "One")] * 2

    def bo(label, **care):
        return row(body(ask(client, fights, care))["html"], "Bo", label)

    assert bo("Is down") == ["yes", "100 %", "100 %"]
    assert bo("Is down", heal="60") == ["yes", "100 %", "0 %"]
    assert bo("Is dead", time="60") == ["no", "0 %", "100 %"]
    assert bo("Is down", first_aid=True, time="60") == ["yes", "100 %", "100 %"]


def test_a_character_may_take_part_in_only_some_fights(client, campaign):
    group = Group(campaign, "ennya", ADA, ADA | {"name": "Bo"})
    ids = zip(group.ids, ("Ada", "Bo"), strict=True)
    ada, bo = ({"id": each, "name": name, "chosen": False} for each, name in ids)
    fights = saved(campaign, "Ada's", characters=[bo]), saved(campaign, "Bo's", characters=[ada])
    html = body(ask(client, fights))["html"]
    life = row(html, "Ada", "Life")
    assert (life[1], row(html, "Bo", "Life")[1]) == (life[2], "60.0")
    assert "Not in fight 1: Bo." in html
    refusal = ask(client, [saved(campaign, "Nobody's", characters=[ada, bo])])
    assert "none of the party's living characters" in refusal.json()["error"]


def test_without_characters_the_ready_made_allies_are_the_party(client, campaign):
    keys = {"allies": [{"name": "Mercenary", "count": 2}], "grid": "hex", "ambush": "enemies"}
    fight = saved(campaign, "Lane", "trauma", "Thug", **keys)
    html = body(ask(client, [fight, fight], {"heal": "1W6"}, "trauma"))["html"]
    assert re.findall('data-character="(.*?)"', html) == ["Mercenary 1", "Mercenary 2"]


@pytest.mark.parametrize(
    ("keys", "told"),
    [
        ({"care": {"heal": "lots"}}, "care after fight 1, Heal (points or dice)"),
        ({"care": {"time": "-5"}}, "care after fight 1, Minutes that pass"),
        ({"tactics": "sly"}, "unknown tactics 'sly'"),
    ],
)
def test_refusals_name_the_field(client, campaign, keys, told):
    Group(campaign, "ennya", ADA)
    refusal = ask(client, [saved(campaign, "One")] * 2, **keys)
    assert refusal.is_client_error
    assert told in refusal.json()["error"]
