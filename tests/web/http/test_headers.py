"""What other programs expect of HTTP."""

import mimetypes
from pathlib import Path

import pytest

import kampfrunde.web
from support.web import SECRET, body, client_for


@pytest.mark.parametrize("scheme", ["Bearer ", "bearer ", "BEARER  "])
def test_the_scheme_may_have_any_case(client, scheme):
    assert body(client.get("/api/v1/fights", headers={"Authorization": scheme + SECRET})) == []


def test_a_missing_key_is_answered_with_the_scheme(client):
    for path, accept in (("/api/v1/fights", "*/*"), ("/", "text/html")):
        refused = client.get(path, headers={"Authorization": "", "Accept": accept})
        assert (refused.status_code, refused.headers["WWW-Authenticate"]) == (401, "Bearer")


def test_every_route_describes_lang_and_an_unknown_one_is_no_error(client):
    for path in body(client.get("/api/v1/openapi.json"))["paths"].values():
        for operation in path.values():
            (lang,) = [each for each in operation["parameters"] if each["name"] == "lang"]
            assert (lang["in"], lang["required"]) == ("query", False)
    assert body(client.get("/api/v1/fights?lang=fr")) == []


def test_static_files_keep_their_types_whatever_the_registry_says(campaign):
    static = Path(kampfrunde.web.__file__).with_name("static")
    examples = {each.suffix: each.relative_to(static).as_posix() for each in static.rglob("*.*")}
    for suffix in examples:
        mimetypes.add_type("text/plain", suffix)
    with client_for(campaign) as client:
        types = {client.get(f"/static/{it}").headers["Content-Type"] for it in examples.values()}
    assert {it.partition(";")[0] for it in types} == {
        "text/javascript",
        "text/css",
        "image/svg+xml",
    }
