"""The moments and facts of random fights, of stored ones, and of those that were played out."""

import lzma
import random
from contextlib import suppress
from dataclasses import replace

import pytest

from kampfrunde import IllegalAnswer
from kampfrunde.api import journal_of
from kampfrunde.campaign.campaign import Campaign
from kampfrunde.campaign.history import shared_snapshots
from kampfrunde.campaign.visibility.events import seen_events
from kampfrunde.campaign.visibility.fighters import SHARED_SCREEN, Viewer, ViewerKnowledge
from kampfrunde.core.model.questions import Choice
from kampfrunde.review.course import course_of
from kampfrunde.review.curve import curve
from kampfrunde.review.facts import facts
from kampfrunde.review.moments import moments
from kampfrunde.review.turning import turning_moments
from support.fights import at_table, encounter
from support.fixtures import FIXTURES
from support.history import brawl, duel
from support.random_fights import RANDOM_ENCOUNTERS, random_answer, random_details
from support.review import Here, answered_to_the_end, fighters_of, story_of

SEEDS = range(12)


def eventful(system, seed):
    """With overrides and corrections, and its rest played out."""
    rng = random.Random(f"review {system}{seed}")
    fight = at_table(RANDOM_ENCOUNTERS[system](rng), rng.choice(["typed", "digital"]), seed=seed)
    for _ in range(rng.randint(0, 80)):
        if fight.over:
            break
        with suppress(IllegalAnswer):
            if rng.random() < 0.1:
                option = rng.choice(fight.overrides)
                if (details := random_details(rng, option)) is not None:
                    journal_of(fight).override(Choice(verb=option.verb, details=details))
            elif rng.random() < 0.04 and fight.rolls():
                past = rng.choice(fight.rolls())
                fight.correct(past, random_answer(rng, past.roll))
            else:
                fight.answer(random_answer(rng, fight.question))
    fight.play()
    return fight


def check_whole(journal):
    """The moments tell the log, and each leaves the life points that it tells of."""
    course = course_of(journal)
    story = moments(course)
    told = [event for moment in story.moments for event in moment.events]
    assert told == journal.events()[: len(told)]
    assert [each.number for each in story.moments] == list(range(len(story.moments)))
    for moment in story.moments:
        if not any(each.piece.by_the_gm for each in moment.told):
            lives = {it.fighter: it.life for it in moment.events if hasattr(it, "max_life")}
            assert lives.items() <= {it.id: it.life for it in moment.snapshot.fighters}.items()
    end = journal.checkpoint.snapshot
    found = facts(story)
    assert (found.outcome is not None) == story.moments[-1].snapshot.over == end.over
    assert found.outcome is None or found.outcome.winner == end.winner
    players = [Viewer(character=each.id) for each in end.fighters if each.player]
    for viewer in (SHARED_SCREEN, *players[:1]):
        own = moments(course, viewer)
        live = seen_events(journal.checkpoint.step, ViewerKnowledge(journal.checkpoint, viewer))
        seen = [(it.kind, it.values) for moment in own.moments for it in moment.seen]
        assert seen == [(it.kind, it.values) for it in live][::-1][: len(seen)]
        assert all(each.seen for each in own.moments[1:])
        known = set(own.knowledge.names.values())
        assert {it.name for each in own.moments for it in each.knowledge.figures.values()} <= known
        assert {each.figure.name for each in facts(own).fighters} <= known
        assert len(turning_moments(own)) <= 3
    return story


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("system", ["ennya", "trauma"])
def test_any_fight_is_told_whole(system, seed, monkeypatch):
    if seed % 2:
        monkeypatch.setattr(shared_snapshots, "SHEETS_PER_STEP", 1)
    assert not check_whole(journal_of(eventful(system, seed))).course.has_gaps()


def test_fights_that_the_first_release_stored(tmp_path):
    path = tmp_path / "campaign.sqlite3"
    path.write_bytes(lzma.decompress((FIXTURES / "0.1.0" / "campaign.sqlite3.xz").read_bytes()))
    finished = 0
    with Campaign(path) as campaign:
        for summary in campaign.fights():
            story = check_whole(campaign.open(summary.id))
            assert not story.course.has_gaps()
            finished += facts(story).outcome is not None
            assert curve(story, Here(), fights=3, most_points=3).points[0].moment == 0
    assert finished


@pytest.mark.parametrize("make", [duel, brawl])
def test_a_fight_that_was_played_out_has_the_moments_of_one_played_step_by_step(make):
    at_once, by_steps = (at_table(make(), "digital", "tactics", seed=3) for _ in range(2))
    at_once.play()
    by_steps.seat(actions="tactics", defence="tactics")
    answered_to_the_end(by_steps)
    assert any(each.played_out for each in journal_of(at_once).checkpoint.step.backwards())
    first, second = (story_of(each).moments for each in (at_once, by_steps))
    assert len(first) > 5
    for one, other in zip(first, second, strict=True):
        assert one.events == other.events
        habits = {"fighters": {"__all__": {"last_target", "last_aim", "last_declaration"}}}
        assert one.snapshot.model_dump(exclude=habits) == other.snapshot.model_dump(exclude=habits)
    assert fighters_of(at_once) == fighters_of(by_steps)


def test_what_cannot_be_played_again_is_one_moment_with_the_same_figures():
    fight = at_table(duel(), "digital", "tactics")
    fight.play()
    exact = fighters_of(fight)
    journal_of(fight).seed += 1
    story = story_of(fight)
    assert facts(story).has_gaps
    assert len(story.moments) <= 3
    assert story.moments[-1].snapshot == fight.state
    for name, each in fighters_of(fight).items():
        figures = replace(each, luck=None, hardest=None, felled=(), fell=None)
        assert figures == replace(exact[name], luck=None, hardest=None, felled=(), fell=None)


def test_in_a_crowd_several_actions_make_a_moment():
    sides = ({"name": side, "side": side, "life": 14, "count": 50} for side in ("Red", "Blue"))
    fight = at_table(encounter("ennya", *(it | {"weapons": ["Dolch"]} for it in sides)))
    fight.play()
    story = story_of(fight)
    attacks = sum(each.kind == "attack" for each in fight.events)
    assert 40 < len(story.moments) <= 121 < attacks
    assert sum(each.attacks for each in facts(story).fighters) == attacks
    middle = story.moments[30]
    lives = {it.fighter: it.life for it in middle.events if it.kind == "life_left"}
    assert lives.items() <= {it.id: it.life for it in middle.snapshot.fighters}.items()
    assert story.moments[-1].snapshot == fight.state


def test_with_many_ticking_conditions_several_ticks_make_a_moment():
    names = [f"Itch {number}" for number in range(100)]
    itches = [{"name": it, "rounds": 3, "on_tick": {"kind": "heal", "dice": "1"}} for it in names]
    red, blue = ({"name": side, "side": side, "life": 14} for side in ("Red", "Blue"))
    fight = at_table(encounter("ennya", red | {"conditions": names}, blue, conditions=itches))
    fight.play()
    story = story_of(fight)
    ticks = sum(each.kind == "ticked" for moment in story.moments for each in moment.events)
    assert len(story.moments) <= 120 < ticks == 300
