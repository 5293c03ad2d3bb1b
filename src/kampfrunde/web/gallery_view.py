"""What a phone and a shared screen show, as regions of HTML."""

from itertools import islice
from typing import Any

from kampfrunde.campaign.seen_events import SeenEvent, seen_events
from kampfrunde.campaign.seen_questions import is_for_a_player
from kampfrunde.campaign.sight import Sight
from kampfrunde.core.errors import StorageError
from kampfrunde.core.questions import Decision, Roll
from kampfrunde.web.gallery import Gallery
from kampfrunde.web.gallery_cards import Card, detailed_cards, rough_lines
from kampfrunde.web.map_scene import scene
from kampfrunde.web.question_view import decision_view
from kampfrunde.web.rendering import render
from kampfrunde.web.rooms import Room
from kampfrunde.wording.words import Words

_LOG_LINES = 30
_EMPTY = dict.fromkeys(("own", "detailed", "rough", "log"), "") | {"map": None}


def shared_screen(gallery: Gallery, words: Words) -> dict[str, Any]:
    try:
        seen = gallery.sight(None)
    except StorageError:
        seen = None
    return _in_a_fight(gallery, *seen, words) if seen else _lobby(words, [])


def phone(gallery: Gallery, character: str | None, words: Words) -> dict[str, Any]:
    try:
        if character and (seen := gallery.sight(character)):
            return _in_a_fight(gallery, *seen, words)
        taken = gallery.keys.invitations.seats
        listed = [(each.id, each.name, each.id in taken) for each in gallery.free_to_take()]
    except StorageError:
        listed = []
    return _lobby(words, listed)


def _lobby(words: Words, characters: list[tuple[str, str, bool]]) -> dict[str, Any]:
    return _EMPTY | {
        "status": render("gallery/status.html", words, round=0, own=None),
        "ask": render("gallery/lobby.html", words, characters=characters),
    }


def _in_a_fight(gallery: Gallery, room: Room, sight: Sight, words: Words) -> dict[str, Any]:
    state, character = sight.state, sight.viewer.character or ""
    asked = {each.fighter or "" for each in room.fight.questions if is_for_a_player(each, sight)}
    log = list(islice(seen_events(room.journal.moment.step, sight), _LOG_LINES))
    # While the GM is asked, the clock would tell whose weapon is ready.
    round_number = state.round if asked or state.over else log[0].round if log else 0
    question = gallery.question(room, sight)
    cards = detailed_cards(room, sight, asked, words)
    own = cards.pop(character, None)
    waiting = [figure.name for each, figure in sight.figures.items() if each in asked]
    own_sheet, seat = sight.sheets.get(character), room.journal.seats.get(character)
    return {
        "status": render("gallery/status.html", words, round=round_number, own=own_sheet),
        "ask": _ask(sight, question, waiting, words),
        "own": render("gallery/own.html", words, card=own, seat=seat) if own else "",
        "detailed": _by_side(list(cards.values()), True, words),
        "rough": sight.alike(
            ("rough", words.language), lambda: _by_side(rough_lines(sight, words), False, words)
        ),
        "log": sight.alike(
            ("log", words.language, *map(id, log)),
            lambda: render("gallery/log.html", words, deeds=_by_deed(log, words)),
        ),
        "map": scene(sight, question if isinstance(question, Decision) else None, asked),
    }


def _ask(sight: Sight, question: Roll | Decision | None, waiting: list[str], words: Words) -> str:
    if question is None:
        state = sight.state
        return render("gallery/wait.html", words, over=state.over, winner=state.winner, on=waiting)
    prompt = words.question(question, sight.names)
    if isinstance(question, Roll):
        return render("gallery/roll.html", words, prompt=prompt, question=question)
    choices = decision_view(sight, question, words, every_odds=True)
    return render("gallery/decision.html", words, prompt=prompt, question=question, choices=choices)


def _by_side(cards: list[Card], detailed: bool, words: Words) -> str:
    sides: dict[str, list[Card]] = {}
    for card in sorted(cards, key=lambda each: not each.figure.player):
        sides.setdefault(card.figure.side, []).append(card)
    for listed in sides.values():  # If a television has no room for all, it loses the fallen.
        listed.sort(key=lambda each: not (each.figure.player or each.figure.is_fighting()))
    return render("gallery/figures.html", words, sides=sides, cards=detailed)


def _by_deed(log: list[SeenEvent], words: Words) -> list[list[tuple[SeenEvent, str]]]:
    """The latest deed first, and each with its details in their order."""
    deeds: list[list[tuple[SeenEvent, str]]] = []
    for event in reversed(log):
        if not deeds or event.indent < 2 or event.step != deeds[-1][0][0].step:
            deeds.append([])
        in_part = not event.whole and words.has(f"seen.{event.kind}")
        key = f"{'seen' if in_part else 'event'}.{event.kind}"
        deeds[-1].append((event, words.say(key, **event.values)))
    return deeds[::-1]
