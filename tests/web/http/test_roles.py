"""Every route against every role."""

import re

import pytest
from starlette.routing import Mount, WebSocketRoute

from kampfrunde.campaign.campaign import Campaign
from support.players import Device, open_evening
from support.web import problem

pytestmark = pytest.mark.anyio

GM = {"gm"}
INVITED = {"gm", "guest", "player"}
SEATED = {"player"}
SCREEN = {"gm", "screen"}
# Who is served. A new route needs its line here.
ROLES = {
    "GET /static/{path}": {"gm", "guest", "player", "screen"},
    "GET /api/v1/openapi.json": GM,
    "GET /api/v1/examples": GM,
    "GET /api/v1/fights": GM,
    "POST /api/v1/fights": GM,
    "GET /api/v1/fights/{fight_id}": GM,
    "GET /api/v1/fights/{fight_id}/events": GM,
    "GET /api/v1/fights/{fight_id}/overrides": GM,
    "POST /api/v1/fights/{fight_id}/commands": GM,
    "GET /": GM,
    "POST /fights/example": GM,
    "POST /fights/file": GM,
    "GET /fights/{fight_id}": GM,
    "GET /fights/{fight_id}/screen": GM,
    "POST /fights/{fight_id}/screen": GM,
    "GET /fights/{fight_id}/odds": GM,
    "GET /fights/{fight_id}/dialog/{kind}": GM,
    "SOCKET /fights/{fight_id}/watch": GM,
    "SOCKET /jobs/{name}/progress/{work}": GM,
    "POST /jobs/{name}/stop": GM,
    "GET /fights/{fight_id}/phones": GM,
    "POST /fights/{fight_id}/phones": GM,
    "GET /fights/{fight_id}/phones/code.png": GM,
    "GET /fights/{fight_id}/terrain": GM,
    "GET /fights/{fight_id}/measure": GM,
    "GET /fights/{fight_id}/outlook": GM,
    "GET /fights/{fight_id}/area": GM,
    "GET /fights/{fight_id}/picture/{alias}/{name}": GM,
    "GET /fights/{fight_id}/picture/{picture_id}": GM,
    "POST /fights/{fight_id}/map-file": GM,
    "POST /fights/{fight_id}/portrait": GM,
    "POST /portrait-files": GM,
    "POST /portrait-files/preview": GM,
    "GET /portraits/{portrait}": INVITED | SCREEN,
    "GET /fights/{fight_id}/sheets": GM,
    "GET /fights/{fight_id}/encounter.toml": GM,
    "GET /evening/{system}": GM,
    "POST /evening/{system}/figures": GM,
    "GET /fights/{fight_id}/review": GM,
    "GET /fights/{fight_id}/review/chart": GM,
    "GET /fights/{fight_id}/review/picture/{number}": GM,
    "GET /fights/{fight_id}/review/players": GM,
    "GET /fights/{fight_id}/review/players/chart": GM,
    "GET /fights/{fight_id}/review/players/picture/{number}": GM,
    "GET /fights/{fight_id}/review/players/file": GM,
    "POST /fights/{fight_id}/review/sharing": GM,
    "GET /builder/{system}": GM,
    "POST /builder/{system}/draft": GM,
    "POST /builder/{system}/layout": GM,
    "POST /builder/{system}/figures": GM,
    "POST /builder/{system}/settings": GM,
    "POST /builder/{system}/what-if": GM,
    "POST /builder/{system}/suggestion": GM,
    "POST /builder/{system}/begin": GM,
    "POST /builder/{system}/open": GM,
    "POST /builder/{system}/saved": GM,
    "POST /builder/{system}/saved/{saved_id}": GM,
    "POST /builder/{system}/encounter.toml": GM,
    "GET /scenes/{system}": GM,
    "GET /scenes/{system}/{scene_id}": GM,
    "POST /scenes": GM,
    "POST /fights/{fight_id}/scene": GM,
    "POST /scene/{scene_id}": GM,
    "POST /scene/{scene_id}/map-file": GM,
    "GET /scene/{scene_id}/terrain": GM,
    "GET /scene/{scene_id}/measure": GM,
    "GET /scene/{scene_id}/picture/{alias}/{name}": GM,
    "GET /scene/{scene_id}/picture/{picture_id}": GM,
    "GET /blank-map/{grid}/{width}/{height}/terrain": GM,
    "GET /blank-map/{grid}/{width}/{height}/measure": GM,
    "GET /blank-map/{grid}/{width}/{height}/picture/{alias}/{name}": GM,
    "GET /blank-map/{grid}/{width}/{height}/picture/{picture_id}": GM,
    "GET /import/{system}": GM,
    "POST /import/{system}": GM,
    "POST /import/{system}/preview": GM,
    "GET /import/{system}/hits": GM,
    "POST /import/{system}/hits": GM,
    "GET /export/{system}/{kind}.csv": GM,
    "GET /party/{system}": GM,
    "POST /party/{system}": GM,
    "GET /party/{system}/sheets": GM,
    "POST /library/{system}/undo": GM,
    "POST /library/{system}/redo": GM,
    "GET /library/{system}": GM,
    "GET /library/{system}/offers": GM,
    "GET /library/{system}/{kind}": GM,
    "GET /library/{system}/{kind}/{which}": GM,
    "POST /library/{system}/{kind}/{which}": GM,
    "POST /library/{system}/{kind}/{which}/read-back": GM,
    "POST /library/{system}/deleted": GM,
    "GET /fights/{fight_id}/log.md": GM,
    "POST /fights/{fight_id}/deleted": GM,
    "GET /campaigns": GM,
    "POST /campaigns": GM,
    "POST /campaigns/import": GM,
    "POST /campaigns/{campaign_id}": GM,
    "GET /campaigns/{campaign_id}/export": GM,
    "GET /play": INVITED,
    "SOCKET /play/watch": INVITED,
    "POST /play/seat": INVITED,
    "POST /play/command": SEATED,
    "GET /play/terrain": SEATED,
    "GET /play/measure": SEATED,
    "GET /play/outlook": SEATED,
    "GET /play/area": SEATED,
    "GET /play/picture/{alias}/{name}": SEATED,
    "GET /play/picture/{picture_id}": SEATED,
    "GET /play/review": SEATED,
    "GET /play/review/chart": SEATED,
    "GET /play/review/picture/{number}": SEATED,
    "GET /play/review/file": SEATED,
    "GET /screen": SCREEN,
    "GET /screen/review": SCREEN,
    "GET /screen/review/chart": SCREEN,
    "GET /screen/review/picture/{number}": SCREEN,
    "GET /screen/terrain": SCREEN,
    "GET /screen/measure": SCREEN,
    "GET /screen/picture/{alias}/{name}": SCREEN,
    "GET /screen/picture/{picture_id}": SCREEN,
    "SOCKET /screen/watch": SCREEN,
}
VALUES = {"fight_id": "1", "path": "shared/base.css", "kind": "table", "system": "ennya"}
VALUES |= {"work": "playing"}


def routes_of(routes, prefix=""):
    for route in routes:
        if included := getattr(route, "original_router", None):
            yield from routes_of(included.routes, prefix)
        elif isinstance(route, Mount):
            yield f"GET {route.path}/{{path}}"
        elif isinstance(route, WebSocketRoute):
            yield f"SOCKET {route.path}"
        else:
            yield from (f"{method} {route.path}" for method in route.methods - {"HEAD"})


async def test_every_route_has_a_stated_role(evening):
    assert set(routes_of(evening.app.app.routes)) == set(ROLES)


async def is_served(device, route):
    method, path = route.split()
    path = re.sub(r"\{(\w+)\}", lambda name: VALUES.get(name[1], "1"), path)
    if method == "SOCKET":
        await device.connect(path)
        await device.disconnect()
        return device.closed_with is None
    # A body that no route takes, so that nothing changes.
    response = await device.client.request(method, path, json=[] if method == "POST" else None)
    assert response.status_code < 500
    refusals = ("not_let_in", "no_secret", "no_invitation", "no_seat")
    return response.is_success or response.json()["code"] not in refusals


async def test_each_role_is_served_by_its_routes_and_no_other(evening, tmp_path):
    await evening.start(example="trauma-hinterhalt")
    devices = {
        "gm": evening.gm,
        "stranger": Device(evening.app),
        "player": await evening.phone("ritter"),
    }
    devices |= {"guest": await evening.open("guest"), "screen": await evening.open("screen")}
    with Campaign(tmp_path / "other" / "campaign.sqlite3") as campaign:
        async with open_evening(campaign) as other:
            await other.start(example="trauma-hinterhalt")
            devices["another campaign's player"] = Device(evening.app)
            visitor = await other.phone("ritter")
            devices["another campaign's player"].client.cookies = visitor.client.cookies
    for route, roles in ROLES.items():
        served = {role for role, device in devices.items() if await is_served(device, route)}
        assert served == roles, route


async def test_paths_that_only_look_like_a_players_are_the_gms(evening):
    await evening.start(example="ennya-orks")
    phone = await evening.phone("hedda")
    for path in ("/playground", "/fights/1/play", "/Play", "/%2Fplay", "/screen", "/nowhere"):
        problem(await phone.client.get(path), 401)
    for path in (
        "/play/%2E%2E/fights/1",
        "/static/%2E%2E/templates/gm/page.html",
        "/play/fights/1",
    ):
        problem(await phone.client.get(path), 404)
