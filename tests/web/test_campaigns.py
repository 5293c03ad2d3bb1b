"""The page of campaigns: switching, export and import; deleted fights; the log as a file."""

import asyncio
import hashlib
import html
import re
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path
from urllib.parse import unquote

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from kampfrunde.campaign.campaign import Campaign
from kampfrunde.campaign.folder import Folder
from kampfrunde.core.base import limits
from kampfrunde.web.http.access import Keys
from support.fights import WORDS
from support.players import Device, settle
from support.web import PATIENCE, Script, body, client_for, problem

PIECES = ["Jörg", "ß", '"', "'", "<b>", "&amp;", "*x*", "[a](b)", "`", "\\", "/", "⚔", "%s", " - "]
names = st.lists(st.sampled_from(PIECES), max_size=5).map(lambda pieces: f"Ä{''.join(pieces)}z")


def first_id(campaign):
    return Folder(campaign.path.parent).campaigns(campaign.path)[0].id


def stamp_of(page):
    return re.search('data-campaign="([0-9a-f]+)"', page.text)[1]


@pytest.mark.anyio
async def test_after_a_switch_nothing_of_the_old_campaign_reaches_the_new(evening, campaign):
    gm = evening.gm

    async def switch(campaign_id):
        assert (await gm.post(f"/campaigns/{campaign_id}", {"do": "open"})).status_code == 204

    await evening.start(example="ennya-orks")
    phone, screen = await evening.phone("hedda"), await evening.open("screen")
    await gm.connect("/fights/1/watch")
    old = stamp_of(await gm.client.get("/fights/1"))
    await switch(body(await gm.post("/campaigns", {"name": "Zweite"})))
    assert [each.closed_with for each in (gm, phone, screen)] == [4002] * 3
    heard = [len(each.received) for each in (phone, screen)]
    await evening.start(example="ennya-orks")
    assert evening.fight == 1
    assert [len(each.received) for each in (phone, screen)] == heard
    problem(await phone.client.get("/play"), 401)
    problem(await screen.client.get("/screen"), 401)

    before, stale = await evening.state(), {"X-Campaign": old}
    for refused in (
        await gm.client.post("/fights/1/screen", json={"do": "play"}, headers=stale),
        await gm.client.post("/fights/1/deleted", json={"deleted": True}, headers=stale),
        await gm.client.get("/party/ennya", headers=stale),
        await gm.client.get(f"/fights/1/log.md?campaign={old}"),
    ):
        assert problem(refused, 409) == "other_campaign"
    assert await evening.state() == before
    tab = Device(lambda scope, *rest: evening.app(scope | {"query_string": query}, *rest))
    tab.client.headers["Authorization"] = gm.client.headers["Authorization"]
    query = f"campaign={old}".encode()
    await tab.connect("/fights/1/watch")
    assert (tab.closed_with, tab.view) == (4002, {})

    # A phone that has joined both campaigns keeps its seat in each.
    await phone.client.get(await evening.link("guest"))
    await switch(first_id(campaign))
    await phone.connect("/play/watch")
    async with asyncio.timeout(PATIENCE):  # The fight is read from the file first.
        while not phone.view:
            await asyncio.sleep(0.01)
    assert "Hedda" in phone.text("own")
    followed = await gm.client.get(f"/fights/1?lang=de&campaign={old}")
    assert (followed.status_code, followed.url.query, stamp_of(followed)) == (200, b"lang=de", old)


def test_create_rename_delete_and_bring_back(client, campaign):
    def do(campaign_id, do, **keys):
        return client.post(f"/campaigns/{campaign_id}", json={"do": do, **keys})

    def titles():
        return re.findall("<h([23])>(&lt;[^ <]*)", client.get("/campaigns").text)

    first, second = first_id(campaign), body(client.post("/campaigns", json={"name": "x"}))
    assert "<b>First campaign</b>" in client.get("/").text
    do(first, "rename", name=" <1> ")
    do(second, "rename", name="<2>")
    assert "<b>&lt;1&gt;</b>" in client.get("/").text
    assert problem(do(first, "delete"), 422) == "campaign_is_open"
    do(second, "delete")
    assert titles() == [("2", "&lt;1&gt;"), ("3", "&lt;2&gt;")]
    assert problem(do(second, "open"), 404) == "no_such_campaign"
    do(second, "restore")
    assert titles() == [("2", "&lt;1&gt;"), ("2", "&lt;2&gt;")]
    with Campaign(Folder(campaign.path.parent).find(second)):
        assert "is already open" in client.get("/campaigns").text
        assert problem(do(second, "open"), 507) == "campaign_in_use"
    Script(client).answer()


@pytest.mark.anyio
async def test_a_deleted_fight_is_gone_for_everyone_until_it_is_brought_back(evening):
    await evening.start(example="ennya-orks")
    phone, before = await evening.phone("hedda"), await evening.state()
    await evening.gm.post("/fights/1/deleted", {"deleted": True})
    await settle()
    assert "Hedda" not in str(phone.view)
    assert body(await evening.gm.client.get("/api/v1/fights")) == []
    assert 'href="/fights/1"' not in (await evening.gm.client.get("/")).text
    assert problem(await evening.gm.client.get("/fights/1"), 404) == "fight_deleted"
    assert (
        problem(await evening.gm.post("/fights/1/screen", {"do": "play"}), 404) == "fight_deleted"
    )
    assert problem(await evening.gm.post("/fights/2/deleted", {"deleted": True}), 404)
    await evening.gm.post("/fights/1/deleted", {"deleted": False})
    assert "Hedda" in phone.text("own")
    assert await evening.state() | {"revision": ""} == before | {"revision": ""}


def rows(path):
    with closing(sqlite3.connect(path)) as connection:
        return {line for line in connection.iterdump() if "'invitations'" not in line}


@settings(max_examples=4, deadline=None)
@given(names, names, st.binary(max_size=9000), st.booleans())
@example("""Die "Bären" <script>'""", "Jörg <b>'\"", b"picture", True)
def test_export_and_import_give_the_same_data_without_the_keys(title, name, picture, deleted):
    with tempfile.TemporaryDirectory() as here, tempfile.TemporaryDirectory() as there:
        with Campaign(Path(here, "campaign.sqlite3")) as campaign, client_for(campaign) as client:
            campaign.rename(title)
            script, library = Script(client), campaign.library("ennya")
            script.do("override", verb="note", details={"text": name})
            script.answer()
            script.do("undo")
            campaign.set_deleted(1, deleted)
            library.delete(library.save("characters", {"name": name, "life": 9}))
            library.save("characters", {"name": name, "life": 10})
            with campaign.pictures.adding(
                hashlib.sha256(picture).hexdigest(), "image/webp", picture
            ):
                keys = Keys(campaign, "")
            secrets = [keys.take_seat("ada", None), keys.invitations.guest, keys.invitations.screen]
            exported = client.get(f"/campaigns/{first_id(campaign)}/export")
        assert not [each for each in secrets if each.encode() in exported.content]
        assert re.search('[^/"<]+.sqlite3$', unquote(exported.headers["content-disposition"]))
        assert [each.name for each in Path(here).iterdir()] == ["campaign.sqlite3"]
        with Campaign(Path(there, "campaign.sqlite3")) as other, client_for(other) as client:
            new = body(client.post("/campaigns/import", content=exported.content))
        assert rows(Folder(Path(there)).find(new)) == rows(campaign.path)


@pytest.mark.parametrize("name", ["Runde", None])
def test_an_import_beside_its_original_gets_a_name_of_its_own(client, campaign, name):
    if name:
        campaign.rename(name)
    title = name or "First campaign"
    exported = client.get(f"/campaigns/{first_id(campaign)}/export").content
    body(client.post(f"/campaigns/import?name={title}.sqlite3", content=exported))
    assert f"<h2>{title} (2)</h2>" in client.get("/campaigns").text


def with_sql(script):
    def spoil(path):
        with closing(sqlite3.connect(path)) as connection:
            connection.executescript(script)
        return path.read_bytes()

    return spoil


EMPTY_HASH = hashlib.sha256(b"").hexdigest()
UNFIT = [
    ("foreign", lambda _: b""),
    ("foreign", lambda _: b"x"),
    ("foreign", lambda _: b"Dear diary\n" * 500),
    ("foreign", with_sql("PRAGMA application_id = 0; PRAGMA journal_mode = WAL")),
    ("damaged", lambda path: path.read_bytes()[:-10]),
    ("damaged", lambda path: path.read_bytes()[:5000]),
    ("damaged", lambda path: path.read_bytes().replace(b"CREATE TABLE", b"CREATE \xffABLE")),
    ("damaged", with_sql("DROP TABLE changes")),
    ("damaged", with_sql("INSERT INTO fights VALUES (9223372036854775807, 1, '', 1, NULL)")),
    ("damaged", with_sql("INSERT INTO fights VALUES (1, 'today', '', 1, NULL)")),
    (
        "damaged",
        with_sql("INSERT INTO entries (system, kind, data) VALUES ('ennya', 'rules', '{')"),
    ),
    ("damaged", with_sql(f"INSERT INTO pictures VALUES ('{EMPTY_HASH}', 'text/html', x'')")),
    ("damaged", with_sql(f"INSERT INTO pictures VALUES ('{EMPTY_HASH}', 'image/webp', x'00')")),
    ("newer", with_sql("PRAGMA user_version = 99")),
    ("extra", with_sql("CREATE TABLE recipes (name)")),
    ("extra", with_sql("CREATE INDEX quick ON fights (updated)")),
    ("extra", with_sql("ALTER TABLE fights ADD more")),
    ("extra", with_sql("ALTER TABLE fights DROP deleted; ALTER TABLE fights ADD deleted AS (1)")),
    ("extra", with_sql("DROP TABLE settings; CREATE VIEW settings AS SELECT 1 name, 2 value")),
    ("extra", with_sql("CREATE TRIGGER t AFTER INSERT ON commits BEGIN DELETE FROM entries; END")),
    ("too_large", lambda _: bytes(200_001)),
    ("too_large", lambda _: iter([bytes(100_000)] * 3)),  # with no declared length
]


def test_an_unfit_upload_is_refused_with_its_cause_and_leaves_nothing(
    client, campaign, monkeypatch
):
    monkeypatch.setattr(limits, "CAMPAIGN_BYTES", 200_000)
    campaign.database.copy_to(sample := campaign.path.with_name("sample"))
    before = set(sample.parent.iterdir())
    for number, (cause, spoil) in enumerate(UNFIT):
        campaign.database.copy_to(sample)
        response = client.post("/campaigns/import?name=Würfel.db", content=spoil(sample))
        assert problem(response, 422) == f"import_{cause}", number
        assert "Würfel.db" in response.json()["error"]
        assert set(sample.parent.iterdir()) == before


@pytest.mark.parametrize("language", WORDS)
def test_the_log_as_markdown_has_every_event_as_plain_text(client, campaign, language):
    script = Script(client)
    for name in ("1. <img> *a* _b_ ~~c~~", "- [x](y) `z` &amp; \\"):
        fighter = script.fight["fighters"][name[0] == "-"]["id"]
        script.do(
            "override", verb="set", details={"fighter": fighter, "key": "name", "value": name}
        )
    script.do("override", verb="note", details={"text": "# <!-- | --> <http://localhost> ![a](b)"})
    script.do("play")
    response = client.get(f"/fights/1/log.md?lang={language}")
    assert response.headers["content-type"] == "text/markdown; charset=utf-8"
    page = MarkdownIt().enable(["table", "strikethrough"]).render(response.text)
    assert set(re.findall(r"<(\w+)", page)) == {"h1", "h2", "ul", "li", "p"}
    events = body(client.get(f"{script.url}/events?lang={language}"))
    told = [each["text"] + (f" ({each['rule']})" if each["rule"] else "") for each in events]
    assert [html.unescape(each) for each in re.findall("<li>([^<\n]*)", page)] == told
    assert f"<h2>{WORDS[language].say('cli.round', number=2)}</h2>" in page
