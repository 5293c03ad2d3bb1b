"""A fight that the server has closed leaves memory at once, without the garbage collector."""

import gc
import weakref

import pytest

from kampfrunde.campaign.storage import fight_codec
from kampfrunde.web.session import open_fights
from support.web import EXAMPLES, Script


@pytest.fixture(autouse=True)
def _no_collector():
    gc.disable()
    yield
    gc.enable()


def traces(client, script):
    """Weak references to what holds the fight's history."""
    fight = client.app.campaigns.current.fights.get(script.fight["id"])
    journal = fight.journal
    held = [fight, journal, journal.checkpoint, *journal.checkpoint.step.backwards()]
    return [weakref.ref(each) for each in held]


def use(client, script):
    for _ in range(4):
        script.answer()
    script.do("undo")
    assert script.post("answer", question="gone").status_code == 409
    assert script.post("override", verb="dance").status_code == 422
    address = f"/fights/{script.fight['id']}"
    assert client.post(f"{address}/screen", json={"do": "undo", "revision": "old"}).json()[
        "refused"
    ]
    for page in ("", "/screen", "/dialog/log", "/log.md"):
        assert client.get(f"{address}{page}").status_code == 200


@pytest.mark.parametrize("most_in_memory", [10, fight_codec.MOST_IN_MEMORY])
@pytest.mark.parametrize("example", EXAMPLES.values())
@pytest.mark.parametrize("crowd", [0, open_fights.CROWD])
def test_a_closed_fight_is_freed(client, monkeypatch, example, most_in_memory, crowd):
    monkeypatch.setattr(open_fights, "CROWD", crowd)
    monkeypatch.setattr(fight_codec, "MOST_IN_MEMORY", most_in_memory)
    monkeypatch.setattr(open_fights, "_KEPT_OPEN", 1)
    script = Script(client, example)
    for _ in ("as it was started", "as it was read from the file"):
        script.fight = script.stored()[0]
        use(client, script)
        alive = traces(client, script)
        for _ in range(3):
            Script(client)
        assert [type(each()).__name__ for each in alive if each() is not None] == []


def test_closed_fights_that_a_cycle_holds_do_not_pile_up(client, monkeypatch):
    monkeypatch.setattr(open_fights, "_KEPT_OPEN", 1)
    fights, journals = client.app.campaigns.current.fights, weakref.WeakSet()
    for _ in range(15):
        cycle = [fights.get(Script(client).fight["id"]).journal]
        cycle.append(cycle)
        journals.add(cycle[0])
        assert len(journals) <= 7
