"""What must hold for every system, over seeded random fights. `brawl` exists only in here."""

import json
import os
import random
from dataclasses import replace
from fractions import Fraction
from importlib.resources import files
from itertools import combinations

import pytest
from babel.messages.pofile import read_po

from brawl.system import BRAWL
from kampfrunde import Decision, IllegalAnswer, odds, simulate
from kampfrunde.api import journal_of
from kampfrunde.campaign.history import shared_snapshots
from kampfrunde.campaign.history.glances import glances_at, note_glances
from kampfrunde.campaign.visibility.fighters import GM, ViewerKnowledge
from kampfrunde.cli.terminal.prompt import commands_help, question_help, short_options
from kampfrunde.cli.terminal.status import status_table
from kampfrunde.core.base.names import Directory
from kampfrunde.core.base.records import LANGUAGES, Label, Record
from kampfrunde.core.content.kinds import kinds_of
from kampfrunde.core.dice.rng import Rng
from kampfrunde.core.hosts.automatic import AutomaticHost
from kampfrunde.core.hosts.interactive import ORDER
from kampfrunde.core.model.questions import Choice
from kampfrunde.core.model.snapshot import Sheet
from kampfrunde.formats.encounter.reading import blank_encounter, build_encounter
from kampfrunde.systems import SYSTEMS
from kampfrunde.web.views.decision_buttons import decision_view
from kampfrunde.wording.catalogues import catalogue
from support.fights import WORDS, at_table
from support.random_fights import RANDOM_ENCOUNTERS, random_answer, random_brawl, random_details
from support.scripted_host import Lot, ScriptedHost

MOST_ANSWERS = 3000
EVERY_SYSTEM = [each.name for each in (*SYSTEMS, BRAWL)]


@pytest.fixture(autouse=True)
def _brawl_for_its_own_cases(system, monkeypatch):
    """In place of its lines in `systems.py` and `random_fights.py`, and its `wording/locales`."""
    if system != BRAWL.name:
        return
    with_brawl = Directory(SYSTEMS.what)
    for each in (*SYSTEMS, BRAWL):
        with_brawl.add([each.name], each)
    monkeypatch.setattr(SYSTEMS, "get", with_brawl.get)
    monkeypatch.setitem(RANDOM_ENCOUNTERS, system, random_brawl)
    for language in LANGUAGES:
        with (files("brawl") / f"{language}.po").open("rb") as stream:
            for text in filter(lambda text: text.id, read_po(stream)):
                assert text.id not in catalogue(language), "all systems share one set of keys"
                monkeypatch.setitem(catalogue(language), text.id, text.string)


def fights(count):
    """CONFORMANCE_SCALE=20 searches harder than every run has the time to."""
    seeds = range(count * int(os.environ.get("CONFORMANCE_SCALE", "1")))
    cases = [(system, seed) for system in EVERY_SYSTEM for seed in seeds]
    return pytest.mark.parametrize(("system", "seed"), cases)


def begin(system, seed):
    rng = random.Random(f"{system}{seed}")
    encounter = RANDOM_ENCOUNTERS[system](rng)
    return rng, encounter, at_table(encounter, seed=seed)


def play_to_the_end(rng, fight):
    """Yields each question before answering it at random."""
    for _ in range(MOST_ANSWERS):
        if fight.over:
            return
        yield fight.question
        if not fight.over:
            question = rng.choice(fight.questions)
            fight.answer(random_answer(rng, question), question=question)
    pytest.fail("the fight did not end")


def everything(fight):
    questions = [question.model_copy(update={"id": ""}) for question in fight.questions]
    return fight.state, questions, fight.events


def reloaded(snapshot):
    return type(snapshot).model_validate(json.loads(snapshot.model_dump_json()))


def check_invariants(fight, before):
    state = fight.state
    for sheet, earlier in zip(state.fighters, before.fighters, strict=True):
        assert sheet.id == earlier.id
        assert sheet == earlier or reloaded(sheet) == sheet, "values keep within their bounds"
    assert state.round >= before.round
    assert bool(fight.questions) != state.over
    for sheet in state.fighters:
        assert sheet.life > 0 or sheet.status != "fighting"
    cells = [sheet.position for sheet in state.fighters if sheet.stands_on_map()]
    if state.map:
        assert len(set(cells)) == len(cells)
        assert not set(cells) & state.map.impassable()
        assert overlapping(state, Sheet.stands_on_map) <= overlapping(before, bool), "S4"


def overlapping(state, counts):
    """Someone who comes to may be under a figure, but no move ends inside one."""
    pairs = combinations(filter(counts, state.fighters), 2)
    return {(one.id, other.id) for one, other in pairs if one.overlaps(other, state.map.cells())}


@fights(12)
def test_fights_end_and_no_invariant_breaks(system, seed):
    rng, _, fight = begin(system, seed)
    before = fight.state
    for _ in play_to_the_end(rng, fight):
        check_invariants(fight, before)
        before = fight.state
    check_invariants(fight, before)
    ending = fight.events[-1]
    assert [event.kind for event in fight.events].count("ended") == 1
    assert (ending.kind, ending.winner, ending.rounds) == ("ended", fight.winner, fight.state.round)
    standing = {sheet.side for sheet in fight.state.fighters if sheet.status == "fighting"}
    due = [sheet for sheet in fight.state.fighters if isinstance(sheet.arrives, int)]
    standing |= {sheet.side for sheet in due}
    assert all(sheet.arrives > fight.state.round for sheet in due)
    assert not due or ending.outcome not in ("lull", "harmless")
    if ending.outcome in ("victory", "nobody_left"):
        assert standing == {fight.winner} - {None}


@fights(4)
def test_every_offered_option_is_legal_and_undo_is_exact(system, seed):
    rng, _, fight = begin(system, seed)
    for question in play_to_the_end(rng, fight):
        before = everything(fight)
        answers = [None]
        if isinstance(question, Decision):
            answers.append(question.by_tactics)
            for option in question.options:
                details = random_details(rng, option)
                if details is None:
                    continue
                given = Choice(verb=option.verb, details=details, allow=bool(option.forbidden))
                if option.forbidden:
                    with pytest.raises(IllegalAnswer) as refusal:
                        fight.answer(given.model_copy(update={"allow": False}))
                    assert refusal.value.message == option.forbidden
                    assert everything(fight) == before
                if option.allowable or not option.forbidden:
                    answers.append(given)
        for answer in answers:
            fight.answer(answer)
            after = everything(fight)
            fight.undo()
            assert everything(fight) == before
            fight.redo()
            assert everything(fight) == after
            fight.undo()


@fights(6)
def test_a_twin_restored_after_every_answer_ends_the_same(system, seed):
    rng, encounter, twin = begin(system, seed)
    journal = journal_of(twin)
    for _ in play_to_the_end(rng, twin):
        step = replace(journal.checkpoint.step, start=reloaded(journal.checkpoint.step.start))
        journal.checkpoint = replace(journal.checkpoint, step=step)

    steps = list(journal.checkpoint.step.backwards())[::-1]
    # The order that the lots gave is noted too, but a script has only the lots.
    answers = [it for step in steps for it in step.answers if it.key.purpose != ORDER]
    script = [Lot(each.value) if each.source == "lot" else each.value for each in answers]
    never_restored = encounter.system.restore(encounter.start)
    host = ScriptedHost(never_restored, script)
    assert host.run() is None
    assert never_restored.snapshot() == twin.state
    assert host.events == twin.events


@fights(12)
def test_all_hosts_play_standing_tactics_alike(system, seed):
    _, encounter, _ = begin(system, seed)
    told = []
    listened, silent = (encounter.system.restore(encounter.start) for _ in range(2))
    listened.play_out(AutomaticHost(Rng(seed), told.append))
    silent.play_out(AutomaticHost(Rng(seed)))
    assert silent.snapshot() == listened.snapshot()
    assert told[-1].outcome != "too_long"

    # The table checks each of the tactics' choices against the options that it offers.
    if getattr(encounter.start.rules, "resolution", "house") != "gm":
        fight = at_table(encounter, dice="digital", seed=seed)
        while not fight.over:
            fight.answer(fight.question.by_tactics)
        assert fight.events == told


@fights(5)
def test_updates_publish_each_event_once(system, seed):
    rng, _, fight = begin(system, seed)
    log = fight.events
    for _ in range(150):
        if rng.random() < 0.1 and journal_of(fight).can_undo:
            update = fight.undo(whole_action=rng.random() < 0.5)
        elif rng.random() < 0.1 and fight.rolls():
            past = rng.choice(fight.rolls(12))
            update = fight.correct(past, random_answer(rng, past.roll))
        elif fight.over:
            break
        else:
            update = fight.answer(random_answer(rng, fight.question))
            assert update.retracted == 0
        log = log[: len(log) - update.retracted] + list(update.events)
        assert log == fight.events
        start = journal_of(fight).checkpoint.step.start
        rules = journal_of(fight).encounter.system
        assert glances_at(start, rules) == note_glances(start, rules.restore(start))


@fights(4)
def test_steps_that_share_a_snapshot_play_and_correct_alike(system, seed, monkeypatch):
    def story(sheets_per_step):
        monkeypatch.setattr(shared_snapshots, "SHEETS_PER_STEP", sheets_per_step)
        rng, _, fight = begin(system, seed)
        _, *others = (sheet.id for sheet in fight.state.fighters)
        fight.seat(*others, dice="digital", actions="tactics", defence="tactics")
        told = []
        for _ in range(12):
            if fight.rolls() and rng.random() < 0.4:
                fight.seat(rng.choice(others), actions=rng.choice(["person", "tactics"]))
                past = rng.choice(fight.rolls(12))
                fight.correct(past, random_answer(rng, past.roll))
            elif isinstance(fight.question, Decision) and rng.random() < 0.5:
                journal_of(fight).accept_suggestions(
                    {fight.question.purpose, "move", "declaration"}
                )
            elif not fight.over:
                fight.answer(random_answer(rng, fight.question))
            told.append(everything(fight))
        return told

    assert story(sheets_per_step=0.1) == story(sheets_per_step=1000)


def paths(value, prefix=""):
    """The path of every value in a record."""
    if isinstance(value, Record | dict) and not isinstance(value, Label):
        items = dict(value).items()
    elif isinstance(value, tuple):
        items = enumerate(value[:3], 1)
    else:
        return []
    return [
        path
        for key, each in items
        if key != "fighters"
        for path in (f"{prefix}{key}", *paths(each, f"{prefix}{key}."))
    ]


ODD_VALUES = [
    0,
    1,
    2,
    7,
    -3,
    10**6,
    "none",
    "true",
    "false",
    "W20",
    "down",
    "fighting",
    "2,3",
    "[]",
]


def random_override(rng, fight):
    option = rng.choice([*fight.overrides, *[fight.overrides[0]] * 10])
    if option.verb == "set":
        sheet = rng.choice([None, *fight.state.fighters])
        key = rng.choice(paths(sheet or fight.state))
        return "set", {"fighter": sheet and sheet.id, "key": key, "value": rng.choice(ODD_VALUES)}
    if option.verb == "add":
        return "add", {"who": "Fighter A", "count": rng.randint(1, 2)}
    return option.verb, random_details(rng, option) or {}


@fights(6)
def test_any_override_is_refused_or_leaves_a_fight_that_goes_on(system, seed):
    rng, encounter, fight = begin(system, seed)
    accepted = 0
    for _ in range(60):
        verb, details = random_override(rng, fight)
        before = everything(fight)
        try:
            fight.override(verb, **details)
        except IllegalAnswer as refusal:
            assert all(words.error(refusal) for words in WORDS.values())  # noqa: PT017
            assert everything(fight) == before
        else:
            accepted += 1
            assert reloaded(fight.state) == fight.state
            if fight.over or rng.random() < 0.3:
                fight.undo()
                assert everything(fight) == before
        if not fight.over:
            fight.answer(random_answer(rng, fight.question))
    assert accepted > 0
    for words in WORDS.values():
        assert status_table(encounter.system, fight.state, words).row_count
        assert all(words.event(event, {}) for event in fight.events)


@fights(5)
def test_everything_can_be_said_in_both_languages(system, seed):
    rng, encounter, fight = begin(system, seed)
    names = fight.state.names()
    for question in play_to_the_end(rng, fight):
        for words in WORDS.values():
            assert words.question(question, names)
            assert question_help(question, words)
            assert not isinstance(question, Decision) or short_options(question, words)
            assert status_table(encounter.system, fight.state, words).row_count == len(names)
    for words in WORDS.values():
        assert commands_help(fight.overrides, words)
        for event in fight.events:
            from_json = words.event(json.loads(event.model_dump_json()), names)
            assert from_json == words.event(event, names)


@fights(5)
def test_no_public_event_involves_a_hidden_fighter(system, seed):
    rng, encounter, fight = begin(system, seed)
    for _ in play_to_the_end(rng, fight):
        pass
    hidden = {sheet.id for sheet in encounter.start.fighters if sheet.hidden}
    for event in fight.events:
        if event.kind == "revealed":
            hidden.remove(event.fighter)
        if event.audience == "all":
            assert not hidden & {event.fighter, event.target}
            assert set(event.OUTCOME) <= set(type(event).model_fields)


@pytest.mark.parametrize("system", EVERY_SYSTEM)
def test_the_analysis_and_a_campaign_get_what_they_need(system):
    rules = SYSTEMS.find(system)
    assert blank_encounter(rules, "en").start.sides() == ["A", "B"]
    assert {"characters", "opponents", "rules"} <= kinds_of(rules).keys()
    opponent = kinds_of(rules)["opponents"].house[0].name.de
    fighters = [{"template": opponent, "name": side, "side": side} for side in "AB"]
    duel = build_encounter({"system": system, "fighters": fighters}, "Duel", "en")
    fight = at_table(duel)

    attack = odds(fight, "A", "B")
    assert sum(attack.damage.values()) == 1
    assert 0 <= attack.knock_out <= attack.hit < 1
    assert attack.mean_damage > 0
    for language, words in WORDS.items():
        assert words.say(f"system.{system}")
        result = simulate(fight, 30, seed=1, lang=language)
        assert all(0 < side.chance < 1 for side in result.sides.values())

    fight.play()
    ended = fight.state.fighters
    kept = map(rules.after_fight, duel.file.fighters, duel.start.fighters, ended)
    rematch = build_encounter({"system": system, "fighters": list(kept)}, "Rematch", "en")
    assert [each.life for each in rematch.start.fighters] == [each.life for each in ended]


@pytest.mark.parametrize("system", [BRAWL.name])
@pytest.mark.parametrize(("ties_hit", "faces"), [(True, [4, 5, 6]), (False, [5, 6])])
def test_the_worked_example_plays_by_its_own_rule(system, ties_hit, faces):
    fighters = [{"name": side, "side": side, "life": 6, "guard": 4} for side in "AB"]
    data = {"system": system, "fighters": fighters, "rules": {"ties_hit": ties_hit}}
    fight = at_table(build_encounter(data, "Duel", "en"))
    attack = odds(fight, "A", "B")
    assert (attack.hit, attack.knock_out) == (Fraction(len(faces), 6), Fraction(1, 6))
    assert attack.mean_damage == Fraction(sum(faces), 6)
    buttons = decision_view(
        ViewerKnowledge(journal_of(fight).checkpoint, GM), fight.question, WORDS["en"], True
    )
    assert f"{round(100 * len(faces) / 6)}" in buttons.suggestion.odds
    for target, face in (("B", 3), ("A", 6)):
        fight.answer("attack", target=target)
        fight.answer(face)
    assert [fight.describe(event) for event in fight.events if event.kind == "swung"] == [
        "A swings at B: a miss.",
        "B swings at A: 6 damage.",
    ]
    assert fight.winner == "B"
