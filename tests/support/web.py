"""The server in this process or in one of its own, and a script that talks to it."""

import os
import re
import subprocess
import sys
from contextlib import contextmanager

import httpx
from fastapi.testclient import TestClient

from kampfrunde.web.app import create_app

SECRET = "0123456789abcdef0123456789abcdef"
EXAMPLES = {"ennya": "ennya-duell", "trauma": "trauma-taverne"}
PATIENCE = 60  # Seconds. Only a failing test waits for so long.
LINK = r"http://127\.0\.0\.1:(\d+)/\?key=(\w+)"
SERVE = [sys.executable, "-c", "from kampfrunde.cli.main import main; main()", "serve"]
OUTSIDE = "127.0.0.2"  # It stands in for this computer's address on the local network.
_MOCK = (
    f"from kampfrunde.web.http import addresses; addresses.lan_addresses = lambda: ['{OUTSIDE}']"
)
SERVE_WITH_OUTSIDE = [*SERVE[:2], f"{_MOCK}; {SERVE[2]}", "serve"]


def client_for(campaign, lan=False):
    app = create_app(campaign, SECRET, lan)
    headers = {"Authorization": f"Bearer {SECRET}"}
    return TestClient(app, base_url="http://127.0.0.1:8642", headers=headers)


def body(response, status=200):
    assert response.status_code == status, response.text
    return response.json()


def problem(response, *statuses):
    """The code of a refusal, which must be in the documented form."""
    assert response.status_code in statuses, response.text
    refusal = response.json()
    assert refusal.keys() == {"error", "code"}
    assert refusal["error"]
    return refusal["code"]


class Script:
    """One fight through `/api/v1`. It keeps the log from the changes that it is told."""

    def __init__(self, client, example="ennya-duell", **settings):
        self.client = client
        wanted = {"example": example, "seed": 1, "dice": "typed", "opponents": "person"} | settings
        self.fight = body(client.post("/api/v1/fights", json=wanted), 201)
        self.url = f"/api/v1/fights/{self.fight['id']}"
        self.log = self.stored()[1]

    @property
    def question(self):
        return self.fight["questions"][0]

    def stored(self):
        return body(self.client.get(self.url)), body(self.client.get(f"{self.url}/events"))

    def post(self, do, **keys):
        return self.client.post(f"{self.url}/commands", json={"do": do, **keys})

    def do(self, do, **keys):
        change = body(self.post(do, **keys))
        self.fight = change["fight"]
        self.log = self.log[: len(self.log) - change["retracted"]] + change["events"]
        return change

    def answer(self, **keys):
        return self.do("answer", question=self.question["id"], **keys)

    def until_a_roll(self):
        while "sides" not in self.question:
            self.answer()
        return self.question


@contextmanager
def running_server(folder, port=0, command=SERVE, **process):
    """Gives the process, with its `port`, its `secret`, the GM's `link` and a `client`."""
    arguments = [*command, "--data", str(folder), "--port", str(port), "--no-browser"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"} | process
    with subprocess.Popen(arguments, **pipes, start_new_session=os.name == "posix") as server:
        try:
            links = (re.search(LINK, line) for line in server.stdout)
            link = next(filter(None, links), None)
            assert link, server.stderr.read()
            server.link, server.port, server.secret = link[0], int(link[1]), link[2]
            with httpx.Client(
                base_url=f"http://127.0.0.1:{server.port}",
                headers={"Authorization": f"Bearer {server.secret}"},
                timeout=PATIENCE,
                trust_env=False,
                verify=False,  # There is no TLS here, and loading the certificates is slow.
            ) as server.client:
                yield server
        finally:
            server.kill()
