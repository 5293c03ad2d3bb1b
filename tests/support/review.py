"""Finished fights and their reviews."""

from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import dataclass

from kampfrunde.api import journal_of
from kampfrunde.campaign.visibility.fighters import GM
from kampfrunde.review.course import course_of
from kampfrunde.review.facts import facts
from kampfrunde.review.moments import moments


@dataclass
class Here:
    """A job that simulates in this process."""

    is_over_after_waiting: Callable[[], bool] = lambda: False
    pool = None
    around_batch = nullcontext


def story_of(fight, viewer=GM):
    return moments(course_of(journal_of(fight)), viewer)


def fighters_of(fight, viewer=GM):
    return {each.figure.name: each for each in facts(story_of(fight, viewer)).fighters}


def answered_to_the_end(fight):
    while not fight.over:
        fight.answer()
    return fight
