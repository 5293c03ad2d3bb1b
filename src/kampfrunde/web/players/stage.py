"""What the shared screen shows, as regions of HTML."""

import hashlib
import secrets
from collections import Counter
from collections.abc import Iterator
from functools import partial
from typing import Any

from kampfrunde.campaign.visibility.events import shown_round
from kampfrunde.campaign.visibility.fighters import ViewerKnowledge
from kampfrunde.campaign.visibility.questions import is_for_a_player
from kampfrunde.core.base.errors import StorageError
from kampfrunde.core.model.questions import Decision, Question
from kampfrunde.web.battlemap.scene import scene
from kampfrunde.web.http.rendering import macros
from kampfrunde.web.players.actions import Action, last_result, recent_actions, under_way
from kampfrunde.web.players.cards import rough_lines
from kampfrunde.web.players.log import in_words
from kampfrunde.web.session.open_fights import OpenFight
from kampfrunde.web.session.viewers import Viewers
from kampfrunde.wording.words import Words

_MOST_SINGLE_LINES = 8
_LOGGED_ACTIONS = 12
_MOST_IN_TURN = 6
_SALT = secrets.token_bytes(16)
_EMPTY = dict.fromkeys(("status", "timeline", "begun", "result", "detailed", "rough", "log"), "")


def view(viewers: Viewers, words: Words) -> dict[str, Any]:
    try:
        seen = viewers.knowledge(None)
    except StorageError:
        seen = None
    if seen is None:
        lobby = macros("stage/regions.html", words).lobby()
        return _EMPTY | {"ask": lobby, "cues": []} | dict.fromkeys(("map", "review", "fight"))
    fight, knowledge = seen
    shown = knowledge.alike(("stage", words.language), lambda: _in_a_fight(fight, knowledge, words))
    return shown | {
        "review": viewers.reviewed_fight() and {"curve": viewers.keys.invitations.review_curve},
        # It tells the page that another fight is shown. The id would tell how many there are.
        "fight": hashlib.blake2b(str(fight.id).encode(), key=_SALT, digest_size=8).hexdigest(),
    }


def _in_a_fight(fight: OpenFight, knowledge: ViewerKnowledge, words: Words) -> dict[str, Any]:
    snapshot, figures = knowledge.snapshot, knowledge.figures
    questions = [each for each in fight.questions if is_for_a_player(each, knowledge)]
    asked = {each.fighter or "": _task(each) for each in questions}
    step = fight.journal.checkpoint.step
    actions = recent_actions(step, knowledge)
    now = shown_round(step, knowledge, anyone_is_asked=bool(asked))
    result = last_result(actions)
    begun = None if snapshot.over else under_way(actions)
    regions, game = (
        macros(name, words) for name in ("stage/regions.html", f"{snapshot.system}/stage.html")
    )
    worded = partial(in_words, words=words)
    glances = _glances(knowledge)
    party = [each for each, figure in figures.items() if figure.player]
    opened = [each for each in figures if each not in party and knowledge.knows_wounds(each)]
    rough = [each for each in figures if not knowledge.knows_wounds(each)]
    deeds = [each for each in actions if each.is_deed() and each.fighter in party]
    key = partial(_result_key, actions=actions, knowledge=knowledge)

    def large(action: Action) -> str:
        return str(regions.result(action, key(action), figures, game, worded))

    def in_turn(deed: Action) -> dict[str, Any]:
        """The page shows it before the last result if it is new, or has gone on since."""
        return {
            "key": f"{key(deed)} {len(deed.events)}",
            "round": deed.round,
            "result": large(deed),
        }

    return {
        "status": regions.status(now),
        "ask": regions.turn(snapshot, [figures[each] for each in asked], set(asked.values())),
        "timeline": "" if snapshot.over else game.timeline(knowledge, glances, actions, asked, now),
        "begun": regions.deed(begun, figures, worded) if begun else "",
        "result": large(result) if result else "",
        "detailed": regions.detailed(knowledge, party, glances, asked, now, game),
        "rough": regions.detailed(knowledge, opened, glances, asked, now, game)
        + regions.rough(rough_lines(rough, knowledge, now, words, _MOST_SINGLE_LINES)),
        "log": regions.log(actions[::-1][:_LOGGED_ACTIONS], (result, begun), worded),
        "map": scene(
            knowledge, None, words, asked, now, {} if snapshot.over else _roles(actions, questions)
        ),
        "cues": [
            *([{"key": key(result), "round": result.round}] if result else []),
            *(in_turn(each) for each in deeds[-_MOST_IN_TURN:] if each is not begun),
            *_moments(actions, knowledge, regions),
            *_untold_falls(actions, knowledge, now, regions),
        ],
    }


def _task(question: Question) -> str:
    if not isinstance(question, Decision):
        return "rolls"
    return "defends" if question.topic == "defence" else "acts"


def _roles(actions: list[Action], questions: list[Question]) -> dict[str, str]:
    """Of the last deed that was seen, until a player is asked for something else."""
    deed = actions[-1] if actions else None
    if deed is None or deed.fighter is None or not deed.is_deed():
        return {}
    resisting = (each.fighter for each in questions if each.purpose == "resist")
    targets = filter(None, (deed.target, *resisting))
    marked = dict.fromkeys(targets, "defender") | {deed.fighter: "attacker"}
    is_past = any(each.fighter not in marked or _task(each) == "acts" for each in questions)
    return {} if is_past else marked


def _glances(knowledge: ViewerKnowledge) -> dict[str, Any]:
    """Of those who still fight and whose plans are known, by id."""
    if knowledge.snapshot.over:
        return {}
    standing = (each for each, figure in knowledge.figures.items() if figure.is_fighting())
    return {each: knowledge.at_a_glance(each) for each in standing if knowledge.knows_plans(each)}


def _result_key(result: Action, actions: list[Action], knowledge: ViewerKnowledge) -> str:
    place = [each for each in actions if each.round == result.round].index(result)
    return f"{_key(result.round, 'result', result.fighter, knowledge)} {place}"


def _moments(
    actions: list[Action], knowledge: ViewerKnowledge, regions: Any
) -> Iterator[dict[str, Any]]:
    """The page gives each its weight once, when it is new."""
    so_far = Counter[str]()
    for action in actions:
        for kind, fighter in action.moments:
            key = _key(action.round, kind, fighter, knowledge)
            so_far[key] += 1
            html = regions.moment(kind, knowledge.names[fighter], knowledge.figures.get(fighter))
            yield {"key": f"{key} {so_far[key]}", "round": action.round, "html": html}


def _untold_falls(
    actions: list[Action], knowledge: ViewerKnowledge, now: int, regions: Any
) -> Iterator[dict[str, Any]]:
    """The log may not tell of a fall by the GM's word. If it does, that has had the moment."""
    for fighter, figure in knowledge.figures.items():
        if figure.state == "down":
            is_told = any(each.has_fall_of(fighter) for each in actions)
            html = "" if is_told else regions.moment("down", figure.name, figure)
            yield {"key": _key(0, "lies", fighter, knowledge), "round": now, "html": html}


def _key(round_number: int, kind: str, fighter: str | None, knowledge: ViewerKnowledge) -> str:
    """It stays the same through undo and redo, and when a namesake changes the shown name."""
    place = list(knowledge.names).index(fighter) if fighter else ""
    return f"{round_number} {kind} {place}"
