"""The secret, Host and Origin, the content security policy and the limits on bodies."""

import pytest
from starlette.websockets import WebSocketDisconnect

from kampfrunde.core.base import limits
from support.web import SECRET, body, client_for, problem

WATCH = "ws://127.0.0.1:8642/fights/1/watch"
URLS = [
    "/",
    "/fights/1",
    "/api/v1/fights",
    "/api/v1/openapi.json",
    "/static/gm/controls.js",
    "/nowhere",
]
HOSTS = ["foreign.example", "127.0.0.1.example", "localhost.example:8642", "192.0.2.7:8642", ""]
ORIGINS = ["http://foreign.example", "null", "http://127.0.0.1:8643", "https://127.0.0.1:8642"]


def refuses_to_watch(client, headers):
    with pytest.raises(WebSocketDisconnect), client.websocket_connect(WATCH, headers=headers):
        pass


def test_nothing_is_given_without_the_secret(client, script):
    del client.headers["Authorization"]
    for url in URLS:
        assert "link" in body(client.get(url), 401)["error"]
    for wrong in ("", "x", SECRET[:-1], "ä"):
        problem(client.get("/", params={"key": wrong}), 401)
    problem(client.get("/", headers={"Authorization": "Bearer x"}), 401)
    problem(script.post("play"), 401)
    refuses_to_watch(client, {})


@pytest.mark.usefixtures("script")
def test_the_secret_becomes_a_cookie(client):
    del client.headers["Authorization"]
    welcome = client.get(f"/fights/1?key={SECRET}", follow_redirects=False)
    assert (welcome.status_code, welcome.headers["location"]) == (303, "/fights/1")
    assert {"httponly", "samesite=lax"} <= set(welcome.headers["set-cookie"].lower().split("; "))
    page = client.get("/fights/1")
    assert page.status_code == 200
    assert SECRET not in page.text
    with client.websocket_connect(WATCH, headers={"Origin": "http://127.0.0.1:8642"}) as socket:
        assert socket.receive_json()["revision"]


def test_the_welcome_never_leads_to_another_site(client):
    for path in ("//foreign.example", "/%5Cforeign.example", "/%09/foreign.example"):
        welcome = client.get(f"http://127.0.0.1:8642{path}?key={SECRET}", follow_redirects=False)
        assert welcome.headers["location"][1] not in "/\\\t"


@pytest.mark.parametrize(("name", "values"), [("Host", HOSTS), ("Origin", ORIGINS)])
def test_foreign_headers_are_refused_even_with_the_secret(client, script, name, values):
    for value in values:
        response = client.post(f"{script.url}/commands", json={"do": "play"}, headers={name: value})
        assert problem(response, 403) == "not_let_in"
        assert problem(client.get("/", headers={name: value}), 403) == f"foreign_{name.lower()}"
        refuses_to_watch(client, {name.lower(): value})
    assert script.stored() == (script.fight, script.log)


def test_every_name_of_loopback_is_taken(client):
    for host in ("localhost:8642", "LOCALHOST", "[::1]:8642"):
        body(client.get("/api/v1/fights", headers={"Host": host, "Origin": f"http://{host}"}))


def test_lan_takes_addresses_and_the_machines_name_but_no_other(campaign, monkeypatch):
    monkeypatch.setattr("socket.gethostname", lambda: "Laptop")
    with client_for(campaign, lan=True) as client:
        for host in ("192.0.2.7:8642", "laptop:8642", "laptop.local:8642", "localhost"):
            body(client.get("/api/v1/fights", headers={"Host": host}))
        for host in ("foreign.example", "laptop.example", "192.0.2.7.example"):
            problem(client.get("/api/v1/fights", headers={"Host": host}), 403)
        del client.headers["Authorization"]
        problem(client.get("/api/v1/fights", headers={"Host": "192.0.2.7"}), 401)


@pytest.mark.usefixtures("script")
def test_every_response_carries_the_policy(client):
    refused = client.get("/", headers={"Host": "foreign.example"})
    for response in (refused, *map(client.get, URLS)):
        policy = response.headers["content-security-policy"]
        assert {"default-src 'none'", "script-src 'self'"} <= set(policy.split("; "))
        assert "unsafe" not in policy
        assert response.headers["x-content-type-options"] == "nosniff"


def test_the_policy_names_the_own_socket_for_safari_15(client):
    def sources(host):
        policy = client.get("/", headers={"Host": host}).headers["content-security-policy"]
        return policy.split("connect-src ")[1]

    assert sources("localhost:8000") == "'self' ws://localhost:8000"
    assert sources("foreign.example") == "'self'"


def test_bodies_are_limited(client, script):
    commands = f"{script.url}/commands"
    assert problem(client.post(commands, content=b" " * 100_001), 413) == "too_large"
    problem(client.post(commands, content=iter([b" " * 60_000] * 2)), 413)
    for url in ("/api/v1/fights", "/fights/file?name=large.toml"):
        problem(client.post(url, content=b" " * (limits.FILE_BYTES + 1_000_001)), 413)
    problem(client.post("/fights/file?name=a.toml", content=b" " * (limits.FILE_BYTES + 1)), 422)
