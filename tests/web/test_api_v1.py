"""A script plays through /api/v1."""

import json
import random
import re
from pathlib import Path

import pytest

from kampfrunde.web import api_v1
from support.web import EXAMPLES, Script, body, problem

each_system = pytest.mark.parametrize("example", EXAMPLES.values())
JSON = {"Content-Type": "application/json"}


def typed_answer(rng, question):
    if "sides" in question:
        return {"roll": [rng.randint(1, question["sides"]) for _ in range(question["count"])]}
    return question["suggestion"]


@each_system
@pytest.mark.parametrize("dice", ["typed", "digital"])
def test_a_whole_fight(client, example, dice):
    rng, script = random.Random(1), Script(client, example, dice=dice, opponents="tactics")
    for _ in range(2000):
        if script.fight["over"]:
            break
        script.answer(**typed_answer(rng, script.question) if dice == "typed" else {})
    assert script.log[-1]["kind"] == "ended"
    assert script.stored() == (script.fight, script.log)
    assert script.fight["questions"] == []
    (listed,) = body(client.get("/api/v1/fights"))
    assert (listed["over"], listed["winner"]) == (True, script.fight["winner"])
    assert body(client.get(f"{script.url}/events?start=3")) == script.log[3:]


@each_system
def test_overrides_corrections_seats_and_undo(client, example):
    script = Script(client, example)
    first = script.fight["fighters"][0]
    assert "set" in [each["verb"] for each in body(client.get(f"{script.url}/overrides"))]
    script.do("override", verb="set", details={"fighter": first["id"], "key": "life", "value": 7})
    assert script.fight["fighters"][0]["life"] == 7
    assert script.do("undo")["fight"]["fighters"][0] == first
    assert script.do("redo")["fight"]["fighters"][0]["life"] == 7

    count = script.until_a_roll()["count"]
    script.answer(roll=[2] * count)
    script.do("correct", id=script.fight["rolls"][0]["id"], roll=[3] * count)
    assert [each["rolled"] for each in script.fight["rolls"]] == [3 * count]
    script.do("undo")
    assert script.fight["rolls"][0]["rolled"] == 2 * count
    script.do("undo_action")
    assert script.fight["rolls"] == []

    script.do("seat", fighters=[first["name"]], dice="digital", defence="dodge")
    seats = [each["seat"] for each in script.fight["fighters"]]
    assert seats[0] == {"dice": "digital", "actions": "person", "defence": "dodge"}
    assert seats[1] == first["seat"]
    assert script.do("play")["fight"]["over"]
    assert script.stored() == (script.fight, script.log)


def test_a_fight_from_the_text_of_a_file_in_german(client):
    text = Path(api_v1.__file__).parents[1].joinpath("examples/ennya-duell.toml").read_text("utf-8")
    fight = body(client.post("/api/v1/fights?lang=de", json={"encounter": text}), 201)
    assert fight["title"] == "Florett gegen Langschwert"
    assert set(EXAMPLES.values()) <= set(body(client.get("/api/v1/examples")))


def test_the_description_and_the_docs_list_every_route(client):
    paths = body(client.get("/api/v1/openapi.json"))["paths"]
    routes = {(method, each.path) for each in api_v1.router.routes for method in each.methods}
    assert {(method.upper(), path) for path in paths for method in paths[path]} == routes
    docs = (Path(__file__).parents[2] / "docs/web-api.md").read_text("utf-8")
    for method, path in routes:
        assert f"`{method} {path.removeprefix('/api/v1')}`" in docs


def test_the_example_in_the_docs_ends_as_shown(client):
    docs = (Path(__file__).parents[2] / "docs/web-api.md").read_text("utf-8")
    start, command, shown = map(json.loads, re.findall(r"""(?m)(?:'|^)(\{".*?\})""", docs)[:3])
    fight = body(client.post("/api/v1/fights", json=start), 201)
    fight = body(client.post(f"/api/v1/fights/{fight['id']}/commands", json=command))["fight"]
    assert {key: fight[key] for key in shown} == shown


def test_reasons_and_labels_come_as_text(client):
    script = Script(client, dice="digital")
    while (script.question["purpose"], script.question["fighter"]) != ("defence", "isaura"):
        script.answer()
    parry = next(each for each in script.question["options"] if each["verb"] == "parry")
    assert "PK A" in parry["forbidden"]
    (allowed, *_) = script.answer(verb="parry", allow=True)["events"]
    assert (allowed["kind"], allowed["reason"]) == ("allowed", parry["forbidden"])
    german = body(client.get(f"{script.url}?lang=de"))["questions"][0]["options"][0]
    assert "Kopf" in [each["label"] for field in german["fields"] for each in field["candidates"]]


def test_a_repeated_answer_counts_once(script):
    question = script.question["id"]
    script.answer()
    assert problem(script.post("answer", question=question), 409) == "stale"
    assert script.stored() == (script.fight, script.log)
    script.do("undo")
    assert problem(script.post("answer", question=question), 409) == "stale"


def test_a_command_for_an_earlier_revision_is_refused(script):
    note = {"verb": "note", "details": {"text": "Once"}, "revision": script.fight["revision"]}
    script.do("override", **note)
    assert problem(script.post("override", **note), 409) == "stale"
    assert script.stored() == (script.fight, script.log)


def test_a_stale_tab_is_given_the_present_screen(client, script):
    line = {"do": "line", "text": "", "revision": script.fight["revision"]}
    first, second = (body(client.post("/fights/1/screen", json=line)) for _ in range(2))
    assert (first["changed"], second["changed"], second["refused"]) == (True, False, True)
    assert (second["revision"], second["regions"]) == (first["revision"], first["regions"])


@pytest.mark.parametrize("roll", [13, 0, -1, "13", "x", "", [], [1, 2], 10**30, 1.5, True, {}])
def test_an_impossible_die_changes_nothing(script, roll):
    assert script.until_a_roll()["sides"] == 12
    problem(script.post("answer", question=script.question["id"], roll=roll), 422)
    assert script.stored() == (script.fight, script.log)


def test_an_impossible_die_is_explained(client, script):
    command = {"do": "answer", "question": script.until_a_roll()["id"], "roll": 13}
    refusal = body(script.post(**command), 422)
    assert refusal["code"] == "illegal"
    assert "13" in refusal["error"]
    assert body(client.post("/fights/1/screen", json=command))["error"] == refusal["error"]


POSTS = ["/api/v1/fights", "/api/v1/fights/1/commands", "/fights/1/screen", "/builder/ennya/begin"]
MALFORMED = [b"", b"{", b"[]", b"null", b"{}", b"\xff\xfe\xfd", b"[" * 50_000, b"9" * 5000]
MALFORMED += [
    b'{"do": "fly"}',
    b'{"do": []}',
    b'{"do": "\\ud800"}',
    b'{"do": "undo", "\\ud800": 1}',
]


def test_malformed_bodies_are_explained(client, script):
    for url in POSTS:
        for content in MALFORMED:
            for headers in (JSON, {}):
                problem(client.post(url, content=content, headers=headers), 400, 422)
    assert script.stored() == (script.fight, script.log)


ODD = [None, True, -1, 10**30, 1e308, float("nan"), "", "x" * 3000, "\ud800", "\0", "²", [], [[]]]
ODD += [{}, {"name": "\ud800"}, {"name": {"de": 1}}, json.loads("[" * 400 + "]" * 400)]


def test_odd_values_are_taken_or_refused_but_break_nothing(client):
    script = Script(client, EXAMPLES["trauma"])
    fighter = script.fight["fighters"][0]["id"]
    for value in ODD:
        commands = [
            {"do": "answer", "question": value},
            {"do": "answer", "question": script.stored()[0]["questions"][0]["id"], "verb": value},
            {"do": "correct", "id": value, "roll": 1},
            {"do": "seat", "fighters": [value]},
            {"do": "seat", "defence": value},
            {"do": "override", "verb": value},
            {"do": "override", "verb": "note", "details": {"text": value}},
            {"do": "override", "verb": "add", "details": {"who": value}},
        ] + [
            {"do": "override", "verb": "set", "details": {"fighter": fighter, **details}}
            for details in ({"key": key, "value": value} for key in ("life", "name", "weapons"))
        ]
        for command in commands:
            response = client.post(POSTS[1], content=json.dumps(command), headers=JSON)
            if response.status_code != 200:
                problem(response, 400, 409, 422)
    script.stored()
    assert client.get("/fights/1").status_code == client.get("/").status_code == 200


def test_odd_ways_to_start_are_refused(client):
    for value in ODD:
        for url, wanted in (
            (POSTS[0], {"example": value}),
            (POSTS[0], {"encounter": value}),
            (POSTS[3], {"system": value, "players": {"Ork": 1}, "enemies": {"Ork": 1}}),
            (POSTS[3], {"system": "ennya", "players": {"Ork": value}, "enemies": {"Ork": 0}}),
        ):
            problem(client.post(url, content=json.dumps(wanted), headers=JSON), 400, 422)
    assert (
        "broken.toml"
        in body(client.post("/fights/file?name=broken.toml", content="="), 422)["error"]
    )
    assert body(client.get("/api/v1/fights")) == []


def test_what_is_not_there(client, script):
    assert problem(client.get("/api/v1/fights/2"), 404) == "not_found"
    assert problem(client.get("/api/v2", headers={"Accept": "text/html"}), 404) == "not_found"
    for url in ("/fights/1/dialog/x", "/fights/1/dialog/rule?subject=x", "/static/x"):
        assert problem(client.get(url), 404) == "no_such_page"
    for url in ("/api/v1/fights/x", f"/api/v1/fights/{2**64}", f"{script.url}/events?start=-1"):
        problem(client.get(url), 422)
    problem(client.get("/static/%00"), 404)
    for url, methods in ((script.url, "GET"), (POSTS[0], "GET, POST")):
        refused = client.delete(url)
        assert (problem(refused, 405), refused.headers["allow"]) == ("malformed", methods)


def test_a_value_of_the_wrong_type_is_not_converted(client, script):
    problem(client.post(POSTS[0], json={"example": "ennya-duell", "seed": False}), 422)
    problem(script.post("answer", question=script.question["id"], allow="no"), 422)


def test_a_full_disk_changes_nothing(campaign, client, script):
    connection = campaign.database.connection
    # Even the smallest commit now needs a new page, and there is none.
    connection.executescript(
        """CREATE TABLE ballast (weight);
        CREATE TRIGGER heavy AFTER INSERT ON commits
        BEGIN INSERT INTO ballast VALUES (zeroblob(20000)); END;
        PRAGMA max_page_count = 1"""
    )
    assert problem(script.post("answer", question=script.question["id"]), 507) == "storage"
    assert problem(client.post(POSTS[0], json={"example": "ennya-duell"}), 507) == "storage"
    line = {"do": "line", "text": "", "revision": script.fight["revision"]}
    screen = body(client.post("/fights/1/screen", json=line))
    assert screen["error"]
    assert screen["changed"] is False
    assert script.stored() == (script.fight, script.log)
    assert len(body(client.get("/api/v1/fights"))) == 1
    connection.execute("PRAGMA max_page_count = 100000")
    script.answer()
