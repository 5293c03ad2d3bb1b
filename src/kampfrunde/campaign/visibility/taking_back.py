"""When a player may take back their own entry: while it has shown them nothing new.

The offer goes by what the player sees. If a secret step ended it, its going would tell of that.
"""

from dataclasses import dataclass
from itertools import islice, takewhile

from kampfrunde.campaign.history.steps import Checkpoint
from kampfrunde.campaign.visibility import events
from kampfrunde.campaign.visibility.fighters import ViewerKnowledge
from kampfrunde.campaign.visibility.questions import is_for_a_player, own_question
from kampfrunde.core.model.questions import Decision, Question, Roll

_COMPARED_EVENTS = 30


@dataclass(frozen=True)
class LastEntry:
    """`revision` and `seen` are the fight and what the player saw of it, just after the entry."""

    question: Roll | Decision
    given: tuple[object, ...]  # a roll as it was typed, or the verb of each answer
    revision: str
    seen: object


def all_that_is_seen(now: Checkpoint, knowledge: ViewerKnowledge) -> object:
    """To be compared. It holds no step's number, which secret steps shift."""
    log = islice(events.seen_events(now.step, knowledge), _COMPARED_EVENTS)
    asked = [it for it in now.questions.values() if is_for_a_player(it, knowledge)]
    return (
        [(each.kind, each.round, each.values) for each in log],
        [(each.fighter, each.purpose) for each in asked],
        _things(knowledge),
    )


def _things(knowledge: ViewerKnowledge) -> object:
    lives = [knowledge.sheets[it].life for it in knowledge.figures if knowledge.knows_wounds(it)]
    return knowledge.figures, lives, knowledge.snapshot.map, knowledge.snapshot.over


def has_revealed_nothing(
    answered: Question,
    before: Checkpoint,
    knew: ViewerKnowledge,
    now: Checkpoint,
    knows: ViewerKnowledge,
) -> bool:
    """Whether the player has seen only the echo of their entry, which was no digital roll.

    Dice that fell unseen do no harm: after an undo the same numbers come again.
    """
    own, following = knows.viewer.character, own_question(now.questions.values(), knows)
    anyone_is_asked = any(is_for_a_player(each, knows) for each in now.questions.values())
    time_has_passed = anyone_is_asked and now.snapshot.round != before.snapshot.round
    is_attacked = isinstance(following, Decision) and following.topic == "defence"
    if time_has_passed or is_attacked or _things(knew) != _things(knows):
        return False
    for step in takewhile(lambda it: it.number >= before.step.number, now.step.backwards()):
        is_first = step.number == before.step.number
        earlier = {each.key for each in before.step.answers} if is_first else set()
        told = step.events[len(before.step.events) if is_first else 0 :]
        shown = [(it, seen) for it in told if (seen := events.as_seen(it, knows, step))]
        for event, seen in shown:
            if event.fighter != own or not seen.whole or "other_rolls" in event.DETAILS:
                return False
        rollers = {
            each.key.fighter
            for each in step.answers
            if each.source == "digital" and each.key not in earlier
            if each.roll and "secret" not in each.roll.prompt.values
        }
        if own in rollers and (shown or following):
            return False
        # Being asked for damage tells how the other's die fell.
        if isinstance(answered, Roll) and following and rollers & knows.figures.keys():
            return False
    return True
