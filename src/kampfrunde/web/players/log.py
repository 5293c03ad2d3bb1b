"""The log in words, as a player may read it."""

from kampfrunde.campaign.visibility.events import SeenEvent
from kampfrunde.wording.words import Words


def by_action(log: list[SeenEvent], words: Words) -> list[list[tuple[SeenEvent, str]]]:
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
