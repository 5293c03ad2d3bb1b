"""Runs fights for the role-playing games Ennya and TRAUMA. Only the names below are public."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from kampfrunde.analysis.results import WordedSimulation as Simulation
    from kampfrunde.api import Fight, load, odds, simulate
    from kampfrunde.campaign.history.changes import Update
    from kampfrunde.core.base.errors import (
        IllegalAnswer,
        InputError,
        KampfrundeError,
        StaleQuestion,
    )
    from kampfrunde.core.model.events import Event
    from kampfrunde.core.model.questions import Decision, Question, Roll
    from kampfrunde.core.system.odds import Odds

__all__ = [
    "Decision",
    "Event",
    "Fight",
    "IllegalAnswer",
    "InputError",
    "KampfrundeError",
    "Odds",
    "Question",
    "Roll",
    "Simulation",
    "StaleQuestion",
    "Update",
    "load",
    "odds",
    "simulate",
]

# A name is imported when it is first used, so that a small command need not wait for the games.
_MODULES = {
    "analysis.results": ["Simulation"],
    "api": ["Fight", "load", "odds", "simulate"],
    "campaign.history.changes": ["Update"],
    "core.base.errors": ["IllegalAnswer", "InputError", "KampfrundeError", "StaleQuestion"],
    "core.model.events": ["Event"],
    "core.model.questions": ["Decision", "Question", "Roll"],
    "core.system.odds": ["Odds"],
}

if not TYPE_CHECKING:  # A type checker would take any misspelt name for a good one.

    def __getattr__(name: str) -> object:
        for module, names in _MODULES.items():
            if name in names:
                own_name = "WordedSimulation" if name == "Simulation" else name
                globals()[name] = getattr(import_module(f"{__name__}.{module}"), own_name)
                return globals()[name]
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
