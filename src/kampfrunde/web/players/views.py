"""What a phone shows, as regions of HTML."""

from itertools import islice
from typing import Any

from kampfrunde.campaign.visibility.events import seen_events, shown_round
from kampfrunde.campaign.visibility.fighters import ViewerKnowledge
from kampfrunde.campaign.visibility.questions import is_for_a_player
from kampfrunde.core.base.errors import StorageError
from kampfrunde.core.model.answers import Seat
from kampfrunde.web.battlemap.scene import scene
from kampfrunde.web.http.rendering import render
from kampfrunde.web.players.cards import Card, detailed_cards, rough_cards
from kampfrunde.web.players.log import by_action
from kampfrunde.web.players.turn import turn_view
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
    character, step = knowledge.viewer.character or "", fight.journal.checkpoint.step
    asked = {each.fighter or "" for each in fight.questions if is_for_a_player(each, knowledge)}
    log = list(islice(seen_events(step, knowledge), _LOG_LINES))
    round_number = shown_round(step, knowledge, anyone_is_asked=bool(asked))
    cards = detailed_cards(fight, knowledge, asked, round_number, words)
    own = cards.pop(character, None)
    waiting = [figure.name for each, figure in knowledge.figures.items() if each in asked]
    own_sheet = knowledge.sheets.get(character)
    turn = turn_view(viewers, fight, knowledge, waiting, words)
    return {
        "status": render("players/status.html", words, round=round_number, own=own_sheet),
        "ask": turn.html,
        "own": _own(knowledge, own, fight.journal.seats[character], words) if own else "",
        "detailed": _by_side(list(cards.values()), True, words),
        "rough": knowledge.alike(
            ("rough", words.language), lambda: _rough(knowledge, round_number, words)
        ),
        "log": knowledge.alike(
            ("log", words.language, *map(id, log)),
            lambda: render("players/log.html", words, actions=by_action(log, words)),
        ),
        "map": scene(turn.knowledge, turn.decision, words, asked, round_number),
        "review": viewers.reviewed_fight() and {"curve": viewers.keys.invitations.review_curve},
    }


def _own(knowledge: ViewerKnowledge, card: Card, seat: Seat, words: Words) -> str:
    sheet = knowledge.sheets[knowledge.viewer.character or ""]
    sentences = sheet.abilities and Sentences.in_fight(knowledge.snapshot, words, for_the_gm=False)
    values = {"card": card, "seat": seat, "sheet": sheet, "sentences": sentences}
    return render("players/own_card.html", words, **values)


def _rough(knowledge: ViewerKnowledge, round_number: int, words: Words) -> str:
    unknown = [each for each in knowledge.figures if not knowledge.knows_wounds(each)]
    return _by_side(rough_cards(unknown, knowledge, round_number, words), False, words)


def _by_side(cards: list[Card], detailed: bool, words: Words) -> str:
    sides: dict[str, list[Card]] = {}
    for card in sorted(cards, key=lambda each: not each.figure.player):
        sides.setdefault(card.figure.side, []).append(card)
    for listed in sides.values():
        listed.sort(key=lambda each: not (each.figure.player or each.figure.is_fighting()))
    return render("players/figures.html", words, sides=sides, cards=detailed)
