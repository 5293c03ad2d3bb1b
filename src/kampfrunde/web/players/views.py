"""What a phone shows, as regions of HTML."""

from itertools import islice
from typing import Any

from kampfrunde.campaign.visibility.events import SeenEvent, seen_events
from kampfrunde.campaign.visibility.fighters import ViewerKnowledge
from kampfrunde.campaign.visibility.questions import is_for_a_player
from kampfrunde.core.base.errors import StorageError
from kampfrunde.core.model.answers import Seat
from kampfrunde.web.battlemap.scene import scene
from kampfrunde.web.http.rendering import render
from kampfrunde.web.players.cards import Card, detailed_cards, rough_lines
from kampfrunde.web.players.turn import Turn, turn_view
from kampfrunde.web.session.open_fights import OpenFight
from kampfrunde.web.session.viewers import Viewers
from kampfrunde.wording.sentences import Sentences
from kampfrunde.wording.words import Words

_LOG_LINES = 30
_EMPTY = dict.fromkeys(("own", "detailed", "rough", "log"), "") | {"map": None, "review": None}


def phone(viewers: Viewers, character: str | None, words: Words) -> dict[str, Any]:
    try:
        if character and (seen := viewers.knowledge(character)):
            return _in_a_fight(viewers, *seen, words)
        taken = viewers.keys.invitations.seats
        listed = [(each.id, each.name, each.id in taken) for each in viewers.free_to_take()]
    except StorageError:
        listed = []
    return _lobby(words, listed)


def _lobby(words: Words, characters: list[tuple[str, str, bool]]) -> dict[str, Any]:
    return _EMPTY | {
        "status": render("players/status.html", words, round=0, own=None),
        "ask": render("players/lobby.html", words, characters=characters),
    }


def _in_a_fight(
    viewers: Viewers, fight: OpenFight, knowledge: ViewerKnowledge, words: Words
) -> dict[str, Any]:
    snapshot, character = knowledge.snapshot, knowledge.viewer.character or ""
    asked = {each.fighter or "" for each in fight.questions if is_for_a_player(each, knowledge)}
    log = list(islice(seen_events(fight.journal.checkpoint.step, knowledge), _LOG_LINES))
    # While only the GM is asked, the current round would give away when an opponent acts.
    round_number = snapshot.round if asked or snapshot.over else log[0].round if log else 0
    cards = detailed_cards(fight, knowledge, asked, round_number, words)
    own = cards.pop(character, None)
    waiting = [figure.name for each, figure in knowledge.figures.items() if each in asked]
    own_sheet = knowledge.sheets.get(character)
    if character:
        turn = turn_view(viewers, fight, knowledge, waiting, words)
    else:
        ending = {"over": snapshot.over, "winner": snapshot.winner}
        turn = Turn(render("players/wait.html", words, on=waiting, **ending), None, knowledge)
    return {
        "status": render("players/status.html", words, round=round_number, own=own_sheet),
        "ask": turn.html,
        "own": _own(knowledge, own, fight.journal.seats[character], words) if own else "",
        "detailed": _by_side(list(cards.values()), True, words),
        "rough": knowledge.alike(
            ("rough", words.language),
            lambda: _by_side(rough_lines(knowledge, round_number, words), False, words),
        ),
        "log": knowledge.alike(
            ("log", words.language, *map(id, log)),
            lambda: render("players/log.html", words, actions=_by_action(log, words)),
        ),
        "map": scene(turn.knowledge, turn.decision, words, asked, round_number),
        "review": viewers.reviewed_fight() and {"curve": viewers.keys.invitations.review_curve},
    }


def _own(knowledge: ViewerKnowledge, card: Card, seat: Seat, words: Words) -> str:
    sheet = knowledge.sheets[knowledge.viewer.character or ""]
    sentences = sheet.abilities and Sentences.in_fight(knowledge.snapshot, words, for_the_gm=False)
    values = {"card": card, "seat": seat, "sheet": sheet, "sentences": sentences}
    return render("players/own_card.html", words, **values)


def _by_side(cards: list[Card], detailed: bool, words: Words) -> str:
    sides: dict[str, list[Card]] = {}
    for card in sorted(cards, key=lambda each: not each.figure.player):
        sides.setdefault(card.figure.side, []).append(card)
    for listed in sides.values():  # If a television has no room for all, it loses the fallen.
        listed.sort(key=lambda each: not (each.figure.player or each.figure.is_fighting()))
    return render("players/figures.html", words, sides=sides, cards=detailed)


def _by_action(log: list[SeenEvent], words: Words) -> list[list[tuple[SeenEvent, str]]]:
    """The latest action first, and each with its details in their order."""
    actions: list[list[tuple[SeenEvent, str]]] = []
    for event in reversed(log):
        if not actions or event.indent < 2 or event.step != actions[-1][0][0].step:
            actions.append([])
        actions[-1].append((event, in_words(event, words)))
    return actions[::-1]


def in_words(event: SeenEvent, words: Words) -> str:
    in_part = not event.whole and words.has(f"seen.{event.kind}")
    return words.say(f"{'seen' if in_part else 'event'}.{event.kind}", **event.values)
