"""Runs fights for the role-playing games Ennya and TRAUMA. Only the names below are public."""

from kampfrunde.analysis.results import WordedSimulation as Simulation
from kampfrunde.api import Fight, load, odds, simulate
from kampfrunde.campaign.history import Update
from kampfrunde.core.errors import IllegalAnswer, InputError, KampfrundeError, StaleQuestion
from kampfrunde.core.events import Event
from kampfrunde.core.odds import Odds
from kampfrunde.core.questions import Decision, Question, Roll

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
