"""Opening the real server to the local network. 127.0.0.2 stands in for its address there."""

import html
import json
import re
import socket
import struct
import sys
from contextlib import ExitStack, closing
from http.client import HTTPConnection

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from support.web import OUTSIDE, PATIENCE, SERVE_WITH_OUTSIDE, Script, problem, running_server

pytestmark = [
    pytest.mark.server,
    pytest.mark.skipif(sys.platform == "darwin", reason="macOS has no 127.0.0.2"),
]
PANEL = "/fights/1/phones"


@pytest.fixture
def server(tmp_path):
    with running_server(tmp_path, command=SERVE_WITH_OUTSIDE) as server:
        server.script = Script(server.client)
        manage(server, "show")
        yield server


def manage(server, do):
    assert server.client.post(PANEL, json={"do": do}).status_code == 204


def guest_key(server):
    return re.search(r"/play\?key=(\w+)", server.client.get(PANEL).text)[1]


def status_at(address, server, path="/api/v1/fights", **headers):
    """Through a new connection. None if that is refused."""
    with closing(HTTPConnection(address, server.port, timeout=PATIENCE)) as connection:
        try:
            connection.request("GET", path, headers=headers)
        except ConnectionRefusedError:
            return None
        return connection.getresponse().status


def test_it_opens_and_closes_on_the_same_port(server):
    gm = {"Authorization": f"Bearer {server.secret}"}
    assert status_at(OUTSIDE, server) is None
    for do, status in [("open_lan", 200), ("close_lan", None)] * 2:
        for _ in range(2):  # as from a second tab
            manage(server, do)
        assert status_at(OUTSIDE, server, **gm) == status
        assert status_at("127.0.0.1", server, **gm) == 200
        assert status_at("127.0.0.1", server, **gm, Host="192.0.2.7") == (status or 403)
        assert (f"http://{OUTSIDE}:{server.port}/" in server.client.get(PANEL).text) == bool(status)


def test_the_guard_stays_strict_and_only_the_gm_switches(server):
    guest = {"Authorization": f"Bearer {guest_key(server)}"}
    problem(server.client.post(PANEL, json={"do": "open_lan"}, headers=guest), 401)
    assert status_at(OUTSIDE, server) is None
    manage(server, "open_lan")
    problem(server.client.post(PANEL, json={"do": "close_lan"}, headers=guest), 401)
    assert status_at(OUTSIDE, server, "/play", **guest) == 200
    assert status_at(OUTSIDE, server, "/play") == status_at(OUTSIDE, server, **guest) == 401
    for foreign in ({"Host": "foreign.example"}, {"Origin": "http://foreign.example"}):
        assert status_at(OUTSIDE, server, "/play", **guest, **foreign) == 403


def test_closing_ends_the_phones_connections_but_not_the_gms(server):
    own = f"ws://127.0.0.1:{server.port}/fights/1/watch?key={server.secret}"
    with ExitStack() as stack:
        tab = stack.enter_context(connect(own, proxy=None))
        manage(server, "open_lan")
        idle = stack.enter_context(socket.create_connection((OUTSIDE, server.port), PATIENCE))
        link = f"ws://{OUTSIDE}:{server.port}/play/watch?key={guest_key(server)}"
        phone = stack.enter_context(connect(link, proxy=None))
        assert phone.recv(PATIENCE)
        manage(server, "close_lan")
        with pytest.raises(ConnectionClosed):
            [phone.recv(PATIENCE) for _ in range(10)]
        assert idle.recv(1) == b""
        revision = server.script.answer()["fight"]["revision"]
        while revision not in tab.recv(PATIENCE):
            pass


def test_the_flag_opens_it_and_a_restart_closes_it(tmp_path):
    with running_server(tmp_path, command=[*SERVE_WITH_OUTSIDE, "--lan"]) as server:
        Script(server.client)
        assert status_at(OUTSIDE, server) == 401
        manage(server, "close_lan")
        assert status_at(OUTSIDE, server) is None
        manage(server, "open_lan")
    with running_server(tmp_path, command=SERVE_WITH_OUTSIDE) as server:
        assert status_at(OUTSIDE, server) is None
        assert "Open the table to the local network?" in server.client.get(PANEL).text


@pytest.mark.skipif(sys.platform != "linux", reason="Other systems let both have the port")
def test_if_another_program_has_the_port_there_the_gm_keeps_it(server):
    with socket.create_server((OUTSIDE, server.port)):
        assert problem(server.client.post(PANEL, json={"do": "open_lan"}), 422) == "port_taken"
        assert status_at("127.0.0.1", server) == 401
        assert status_at("127.0.0.1", server, Host="192.0.2.7") == 403
    manage(server, "open_lan")
    assert status_at(OUTSIDE, server) == 401


def test_the_port_outlives_connections_that_are_reset(server):
    at_once = struct.pack("hh" if sys.platform == "win32" else "ii", 1, 0)
    for _ in range(50):
        with socket.create_connection(("127.0.0.1", server.port)) as dropped:
            dropped.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, at_once)
    assert status_at("127.0.0.1", server) == 401


def test_the_panel_leads_with_opening_the_table_and_then_with_showing_the_fight(server):
    def buttons():
        found = re.findall(r'class="(\w*)" data-phones="([^"]*)"', server.client.get(PANEL).text)
        return [(json.loads(html.unescape(command))["do"], style) for style, command in found]

    manage(server, "stop")
    assert buttons() == [("open_lan", "primary"), ("show", "")]
    manage(server, "open_lan")
    assert buttons() == [("show", "primary"), ("close_lan", "")]
