"""Runs fights for the role-playing games Ennya and TRAUMA. Only the names below are public."""

from kampfrunde.analysis.results import WordedSimulation as Simulation
from kampfrunde.api import Fight, load, odds, simulate
from kampfrunde.campaign.history.changes import Update
from kampfrunde.core.base.errors import IllegalAnswer, InputError, KampfrundeError, StaleQuestion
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
