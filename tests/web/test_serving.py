"""The real server: killed, interrupted, and refused a start."""

import asyncio
import json
import os
import random
import signal
import socket
import subprocess
import sys
import threading
from contextlib import contextmanager

import httpx
import pytest
from websockets.sync.client import connect

from kampfrunde.api import Fight, start_journal
from kampfrunde.campaign.campaign import Campaign
from kampfrunde.formats.encounter.reading import load_encounter
from support.web import EXAMPLES, PATIENCE, SERVE, Script, body, running_server

pytestmark = pytest.mark.server
KILLS = 3


@contextmanager
def watch(server):
    """Opens a tab, and waits for a win chance, so that the worker is running."""
    link = socket.create_connection(("127.0.0.1", server.port))
    url = f"ws://127.0.0.1:{server.port}/fights/1/watch?key={server.secret}"
    with connect(url, sock=link) as tab:
        while not json.loads(tab.recv(PATIENCE))["forecast"]:
            pass
        yield


def checkpoint(fight, log):
    return log, [each["text"] for each in fight["questions"]], [r["rolled"] for r in fight["rolls"]]


def twin_moment(twin):
    log = [each.model_dump(mode="json") | {"text": twin.describe(each)} for each in twin.events]
    rolls = [each.rolled.total for each in twin.rolls()]
    return log, [twin.describe(each) for each in twin.questions], rolls


def answer_until_killed(server, rng, scripts, twins):
    """Gives the fight whose answer was on its way."""
    killer = threading.Timer(rng.uniform(0, 0.05), server.kill)
    fuse = rng.randint(4, 16)
    for count in range(10_000):
        name = rng.choice(list(scripts))
        if count == fuse:
            killer.start()
        try:
            scripts[name].answer()
        except httpx.TransportError:
            assert count >= fuse
            return name
        twins[name].answer()
    pytest.fail("the server outlived its killing")


def test_no_acknowledged_answer_is_lost_to_a_kill(tmp_path):
    """A twin of each fight, with the same seed, is given every answer that was acknowledged."""
    rng = random.Random(4)
    scripts, twins, unanswered = {}, {}, None
    for life in range(KILLS + 1):
        with running_server(tmp_path) as server:
            for name, script in scripts.items():
                script.client = server.client
                fight, log = script.stored()
                if name == unanswered and fight["questions"] != script.fight["questions"]:
                    twins[name].answer()  # It was stored, but its reply was lost.
                else:
                    assert fight | {"revision": ""} == script.fight | {"revision": ""}
                    assert log == script.log
                assert checkpoint(fight, log) == twin_moment(twins[name])
                script.fight, script.log = fight, log
            for name in EXAMPLES.values() if life == 0 else ():
                scripts[name] = Script(server.client, name)
                twins[name] = Fight(start_journal(load_encounter(name, "en"), 1, "typed", "person"))
                for sheet in twins[name].state.fighters:  # So that the fight lasts.
                    for key in ("max_life", "life"):
                        details = {"fighter": sheet.id, "key": key, "value": 900}
                        scripts[name].do("override", verb="set", details=details)
                        twins[name].override("set", **details)
            if life < KILLS:
                unanswered = answer_until_killed(server, rng, scripts, twins)


def test_the_worker_ends_with_a_killed_server(tmp_path):
    with running_server(tmp_path) as server:
        Script(server.client)
        with watch(server):
            server.kill()
            # The worker shares these pipes, so they close only when it has ended too.
            server.communicate(timeout=PATIENCE)
    Campaign(tmp_path / "campaign.sqlite3").close()


# The worker stands in a call that lets no other thread run, as a compiled fight does.
STUCK = """
import ctypes, os, sys
from kampfrunde.analysis import simulation
from kampfrunde.cli.main import main

def play_for_ever(*_):
    os.write(1, b"stuck\\n")
    ctypes.PyDLL(None).sleep(3600)

simulation.play_many = play_for_ever
if __name__ == "__main__":
    main()
"""


@pytest.mark.skipif(os.name != "posix", reason="needs signals")
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP", "SIGKILL"])
def test_a_busy_worker_ends_with_the_server(tmp_path, name):
    (program := tmp_path / "stuck.py").write_text(STUCK)
    with running_server(tmp_path, command=[sys.executable, program, "serve"]) as server:
        Script(server.client)
        url = f"ws://127.0.0.1:{server.port}/fights/1/watch?key={server.secret}"
        try:
            with connect(url, proxy=None):
                assert "stuck\n" in server.stdout
                server.send_signal(getattr(signal, name))
                # The worker shares these pipes, so they close only when it has ended too.
                _, errors = server.communicate(timeout=PATIENCE)
        except subprocess.TimeoutExpired:
            os.killpg(server.pid, signal.SIGKILL)
            raise
    if name != "SIGKILL":
        assert (server.returncode, errors) == (130, "")
        assert not list(tmp_path.glob("*-journal"))


@pytest.mark.skipif(os.name != "posix", reason="needs signals")
def test_busy_workers_end_with_a_killed_simulation(tmp_path):
    (program := tmp_path / "stuck.py").write_text(STUCK)
    arguments = [sys.executable, program, "simulate", "ennya-duell", "--jobs", "2"]
    with subprocess.Popen(arguments, stdout=subprocess.PIPE, start_new_session=True) as run:
        assert [run.stdout.readline() for _ in range(2)] == [b"stuck\n"] * 2
        run.kill()
        try:
            assert run.communicate(timeout=PATIENCE)[0] == b""
        except subprocess.TimeoutExpired:
            os.killpg(run.pid, signal.SIGKILL)
            raise


@pytest.mark.skipif(os.name != "posix", reason="needs signals")
def test_a_busy_port_a_second_server_and_ctrl_c(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        with running_server(tmp_path, port) as server:
            assert server.port != port
            script = Script(server.client)
            arguments = [*SERVE, "--data", str(tmp_path), "--port", "0", "--no-browser"]
            second = subprocess.run(arguments, capture_output=True, text=True, timeout=PATIENCE)
            assert (second.returncode, second.stdout) == (2, "")
            (message,) = second.stderr.splitlines()
            assert "campaign.sqlite3" in message
            script.answer()
            body(server.client.get("/api/v1/openapi.json"))
            with watch(server):
                os.killpg(server.pid, signal.SIGINT)  # A terminal tells the whole group.
                _, errors = server.communicate(timeout=PATIENCE)
    assert server.returncode in (0, 130)
    (message,) = errors.splitlines()
    assert f"{port}" in message
    assert f"{server.port}" in message


@pytest.mark.parametrize("damage", [lambda data: data[:5000], lambda data: b"Not a campaign" * 99])
def test_a_damaged_file_is_refused_untouched(tmp_path, command, damage):
    path = tmp_path / "campaign.sqlite3"
    Campaign(path).close()
    path.write_bytes(damaged := damage(path.read_bytes()))
    status, output, errors = command("serve", "--data", tmp_path, "--port", 0, "--no-browser")
    assert (status, output) == (2, "")
    (message,) = errors.splitlines()
    assert str(path) in message
    assert path.read_bytes() == damaged


def test_it_listens_on_loopback_only_and_keeps_its_secret(tmp_path, command, monkeypatch):
    addresses = []

    async def serve(_, listeners):
        for listener in listeners:
            with listener:
                addresses.append(listener.getsockname()[0])

    monkeypatch.setattr("uvicorn.Server.serve", serve)
    runs = [command("serve", "--data", tmp_path, "--port", 0, "--no-browser") for _ in range(2)]
    assert addresses == ["127.0.0.1"] * 2
    assert all(f"?key={(tmp_path / 'secret').read_text()}" in output for _, output, _ in runs)
    if os.name == "posix":  # Windows has no such modes.
        assert (tmp_path / "secret").stat().st_mode & 0o077 == 0


def test_the_loop_is_a_selector_whatever_the_system_prefers(tmp_path, command, monkeypatch):
    loops = []

    async def serve(_, listeners):
        listeners[0].close()
        loops.append(asyncio.get_running_loop())

    monkeypatch.setattr("uvicorn.Server.serve", serve)
    for preference in ("asyncio.events.new_event_loop", "uvicorn.Config.get_loop_factory"):
        monkeypatch.setattr(preference, lambda *_: pytest.fail("It was asked."), raising=False)
    command("serve", "--data", tmp_path, "--port", 0, "--no-browser")
    assert [type(each) for each in loops] == [asyncio.SelectorEventLoop]
