"""A GM, phones and a shared screen on one in-process server, with every byte that each receives."""

import asyncio
import html
import json
import re
from contextlib import asynccontextmanager

import httpx

from kampfrunde.web.app import create_app
from support.web import SECRET, body

HOST = "127.0.0.1:8642"


class Device:
    def __init__(self, app):
        self.app = app
        self.received = []
        self.view = {}
        self.closed_with = None
        self._socket = None
        self.client = httpx.AsyncClient(
            transport=httpx.ASGITransport(app),
            base_url=f"http://{HOST}",
            follow_redirects=True,
            event_hooks={"response": [self._record]},
        )

    async def _record(self, response):
        await response.aread()
        self.received.append(f"{response.status_code} {response.headers.raw} {response.text}")

    async def connect(self, path):
        await self.disconnect()
        self.view, self.closed_with = {}, None
        cookies = "; ".join(f"{name}={value}" for name, value in self.client.cookies.items())
        headers = [(b"host", HOST.encode()), (b"cookie", cookies.encode())]
        headers.append((b"authorization", self.client.headers.get("authorization", "").encode()))
        scope = {"type": "websocket", "path": path, "query_string": b"", "headers": headers}
        inbox = asyncio.Queue()
        inbox.put_nowait({"type": "websocket.connect"})
        self._socket = inbox, asyncio.create_task(self.app(scope, inbox.get, self._hear))
        await settle()
        async with asyncio.timeout(60):  # After a restart, a thread first reads the fight.
            while path in ("/play/watch", "/screen/watch") and not (self.view or self.closed_with):
                await asyncio.sleep(0.005)

    async def _hear(self, message):
        self.received.append(repr(message))
        if message["type"] == "websocket.send":
            changes = json.loads(message["text"])
            if "changed" in (scene := changes.get("map") or {}):
                changed, before = scene.pop("changed"), self.view["map"]["figures"]
                scene["figures"] = [changed.get(str(at), it) for at, it in enumerate(before)]
            self.view |= changes
        elif message["type"] == "websocket.close":
            self.closed_with = message.get("code", 1000)

    async def disconnect(self):
        if self._socket:
            inbox, task = self._socket
            inbox.put_nowait({"type": "websocket.disconnect", "code": 1001})
            await task
        self._socket = None

    async def post(self, path, data):
        response = await self.client.post(path, json=data)
        await settle()
        return response

    async def sit(self, character):
        response = await self.post("/play/seat", {"character": character})
        await self.connect("/play/watch")
        return response

    async def press(self, command):
        return await self.post("/play/command", command)

    def buttons(self):
        found = re.findall(r'<button[^>]* data-command="([^"]*)"', self.view["ask"])
        commands = [json.loads(html.unescape(each)) for each in found]
        return [each for each in commands if each["do"] not in ("take_back", "prepare", "discard")]

    def offers(self, button):
        return f'id="{button}"' in self.view["ask"]

    def text(self, region):
        if region == "figures":
            return f"{self.text('detailed')} {self.text('rough')}"
        return " ".join(html.unescape(re.sub("<[^>]*>", " ", self.view[region])).split())


async def settle():
    for _ in range(10):
        await asyncio.sleep(0)


class Evening:
    def __init__(self, campaign, lan):
        self.app = create_app(campaign, SECRET, lan)
        self.gm = Device(self.app)
        self.gm.client.headers["Authorization"] = f"Bearer {SECRET}"
        self.devices = [self.gm]
        self.fight = None

    async def start(self, encounter=None, **settings):
        """Starts a fight, and shows it to the players."""
        wanted = {"encounter": encounter, "seed": 1, "dice": "typed", "opponents": "person"}
        started = await self.gm.post("/api/v1/fights", wanted | settings)
        await self.show(body(started, 201)["id"])

    async def show(self, fight):
        self.fight = fight
        await self.manage("show")

    async def manage(self, do, **keys):
        response = await self.gm.post(f"/fights/{self.fight}/phones", {"do": do, **keys})
        assert response.status_code == 204, response.text

    async def panel(self):
        return (await self.gm.client.get(f"/fights/{self.fight}/phones")).text

    async def link(self, kind):
        return re.search(f'id="{kind}-link" href="([^"]*)"', await self.panel())[1]

    async def open(self, kind):
        device = Device(self.app)
        self.devices.append(device)
        assert (await device.client.get(await self.link(kind))).status_code == 200
        await device.connect("/screen/watch" if kind == "screen" else "/play/watch")
        return device

    async def phone(self, character):
        device = await self.open("guest")
        assert (await device.sit(character)).status_code == 204
        return device

    async def state(self):
        return body(await self.gm.client.get(f"/api/v1/fights/{self.fight}"))

    async def do(self, do, **keys):
        return body(await self.gm.post(f"/api/v1/fights/{self.fight}/commands", {"do": do, **keys}))

    async def override(self, verb, **details):
        return await self.do("override", verb=verb, details=details)

    async def answer(self, **keys):
        question = (await self.state())["questions"][0]
        return await self.do("answer", question=question["id"], **keys)


@asynccontextmanager
async def open_evening(campaign, lan=False):
    evening = Evening(campaign, lan)
    try:
        yield evening
    finally:
        for device in evening.devices:
            await device.disconnect()
            await device.client.aclose()
