"""What the shared screen shows, as regions of HTML."""

from typing import Any

from kampfrunde.web.players import views
from kampfrunde.web.session.viewers import Viewers
from kampfrunde.wording.words import Words

_REGIONS = "status", "ask", "detailed", "rough", "log", "map", "review"


def view(viewers: Viewers, words: Words) -> dict[str, Any]:
    whole = views.shared_screen(viewers, words)
    return {name: whole[name] for name in _REGIONS}
