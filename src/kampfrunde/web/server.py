"""Starting the server: the data folder, the secret, the port and the link."""

import gc
import os
import secrets
import signal
import sys
import threading
import webbrowser
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from types import FrameType

import uvicorn

from kampfrunde.campaign.folder import Folder
from kampfrunde.campaign.storage.default_folder import default_folder
from kampfrunde.core.base.errors import InputError, located
from kampfrunde.core.base.records import LANGUAGES
from kampfrunde.web.app import create_app
from kampfrunde.web.http.addresses import lan_addresses
from kampfrunde.web.http.listening import LOOPBACK, Server, listen_near
from kampfrunde.web.session.open_campaign import opening_notices
from kampfrunde.wording.catalogues import catalogue
from kampfrunde.wording.words import Words

_SHORTEST_SECRET = 20


def run_server(data: Path | None, port: int, lan: bool, open_browser: bool, words: Words) -> None:
    folder, others = (data, []) if data else default_folder()
    for other in others:
        print(words.say("serve.other_folder", folder=other), file=sys.stderr)
    campaign, refusal = Folder(folder).open_last()
    with _closing_on_any_signal(), campaign:
        for notice in opening_notices(campaign, refusal, words):
            print(notice, file=sys.stderr)
        secret = _secret(folder / "secret")
        listener = listen_near(port, lan)
        taken = listener.getsockname()[1]
        if port not in (0, taken):
            print(words.say("serve.port_busy", port=port, other=taken), file=sys.stderr)
        link = f"http://{LOOPBACK}:{taken}/?key={secret}"
        lan_link = link.replace(LOOPBACK, lan_addresses()[0]) if lan else None
        print(words.say("serve.started", link=link, lan_link=lan_link, folder=folder), flush=True)
        if open_browser:
            # The socket is listening, so the browser's request waits until the server is up.
            threading.Thread(target=webbrowser.open, args=[link], daemon=True).start()
        app = create_app(campaign, secret, lan, refusal)
        config = uvicorn.Config(
            app,
            log_level="warning",
            proxy_headers=False,
            server_header=False,
            ws_max_size=1024,
            ws_per_message_deflate=False,
            timeout_graceful_shutdown=1,
        )
        server = Server(config, app.campaigns.stop_work)
        app.network.move_port = server.move_port
        for language in LANGUAGES:  # Or the first typed line, which may be in either, would wait.
            catalogue(language)
        # A full garbage collection takes longer than an answer may, so make them small and rare.
        gc.freeze()
        gc.set_threshold(10_000, 4, 500)
        # The loop waits this long for a job's thread after each read and write; 5 ms would add up.
        sys.setswitchinterval(0.0005)
        try:
            server.run([listener])
        finally:
            gc.freeze()  # Python would otherwise go through all that is open once more as it exits.


@contextmanager
def _closing_on_any_signal() -> Iterator[None]:
    """SIGTERM, a closed terminal and Windows' Ctrl-Break all act as Ctrl-C does."""
    known = [getattr(signal, name, None) for name in ("SIGTERM", "SIGHUP", "SIGBREAK")]
    fatal = [each for each in known if each and signal.getsignal(each) == signal.SIG_DFL]
    for each in fatal:
        signal.signal(each, _as_ctrl_c)
    try:
        yield
    finally:
        for each in fatal:
            signal.signal(each, signal.SIG_DFL)


def _as_ctrl_c(_: int, frame: FrameType | None) -> None:
    """While uvicorn runs, the handler is its own. It raises the signal again when it has ended."""
    handler = signal.getsignal(signal.SIGINT)
    (handler if callable(handler) else signal.default_int_handler)(signal.SIGINT, frame)


def _secret(path: Path) -> str:
    """It is kept, so that open tabs still work after a restart."""
    try:
        kept = path.read_text(encoding="ascii", errors="ignore").strip() if path.exists() else ""
        if len(kept) >= _SHORTEST_SECRET and kept.isalnum():
            return kept
        secret = secrets.token_hex(16)
        with open(os.open(path, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600), "w") as file:
            file.write(secret)
    except OSError as error:
        with located("place.file", name=str(path)):
            raise InputError("error.unwritable", cause=error.strerror) from None
    return secret
