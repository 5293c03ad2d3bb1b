"""A phone's last entry, which the server keeps for as long as it can be taken back."""

from collections.abc import Sequence
from typing import Any

from kampfrunde.campaign.visibility.fighters import ViewerKnowledge
from kampfrunde.campaign.visibility.taking_back import (
    LastEntry,
    all_that_is_seen,
    has_revealed_nothing,
)
from kampfrunde.core.model.questions import Decision, Roll
from kampfrunde.web.session.open_fights import OpenFight
from kampfrunde.web.session.viewers import Viewers, seat_of
from kampfrunde.wording.words import Words

_QUOTED = 60  # characters of an entry, in the GM's log


def last_entry(viewers: Viewers, fight: OpenFight, knowledge: ViewerKnowledge) -> LastEntry | None:
    """While the player has seen nothing follow it."""
    entry = viewers.last_entries.get(seat_of(fight, knowledge))
    if entry is None or entry.revision == fight.revision:
        return entry
    if entry.seen != all_that_is_seen(fight.journal.checkpoint, knowledge):
        del viewers.last_entries[seat_of(fight, knowledge)]
        return None
    return entry


def forget_entry(viewers: Viewers, fight: OpenFight, knowledge: ViewerKnowledge) -> None:
    del viewers.last_entries[seat_of(fight, knowledge)]
    viewers.wake()


def note_entry(
    viewers: Viewers,
    fight: OpenFight,
    knew: ViewerKnowledge,
    question: Roll | Decision,
    given: Sequence[Any],
) -> None:
    """Just after `given` was stored: a roll, None for a digital one, or a verb for each answer."""
    viewers.last_entries.pop(seat_of(fight, knew), None)
    seen, undoable = viewers.knowledge(knew.viewer.character), fight.journal.state().undoable
    if None in given or seen is None or seen[0] is not fight:
        return
    for _ in given[1:]:
        undoable = undoable and undoable.below
    assert undoable
    before, now, knows = undoable.top.checkpoint, fight.journal.checkpoint, seen[1]
    if has_revealed_nothing(question, before, knew, now, knows):
        viewers.last_entries[seat_of(fight, knew)] = LastEntry(
            question, tuple(given), fight.revision, all_that_is_seen(now, knows)
        )


def entry_label(entry: LastEntry, words: Words) -> str:
    if isinstance(entry.question, Roll):
        return " ".join(words.show(entry.given[0]).split())[:_QUOTED]
    return ", ".join(words.say(f"verb.{verb}") for verb in entry.given)
