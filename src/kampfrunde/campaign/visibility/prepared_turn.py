"""What a player prepares while they wait. It is no part of the fight until they confirm it.

It is asked and checked against what the player knows, so neither an offer nor a refusal tells more.
"""

import secrets
from dataclasses import dataclass, field, replace
from itertools import takewhile

from kampfrunde.campaign.history.steps import Step
from kampfrunde.campaign.visibility.fighters import ViewerKnowledge
from kampfrunde.campaign.visibility.questions import as_seen, true_choice, with_shown_names
from kampfrunde.core.base.errors import IllegalAnswer, StaleQuestion
from kampfrunde.core.base.records import Message, updated
from kampfrunde.core.hosts.asking import Waiting
from kampfrunde.core.model.questions import Choice, Decision, read_choice
from kampfrunde.systems import SYSTEMS


@dataclass(frozen=True)
class Part:
    """A question and its answer, both as the player sees them."""

    question: Decision
    choice: Choice


@dataclass(frozen=True)
class PreparedTurn:
    since: int  # the number of the step in which it was begun
    parts: dict[str, Part] = field(default_factory=dict)  # by purpose
    known: tuple[str, ...] = ()  # whom the handles in the parts mean, in their order
    id: str = field(default_factory=lambda: secrets.token_hex(8))

    def question_id(self, purpose: str) -> str:
        return f"{self.id}-{purpose}"


@dataclass
class Rehearsed:
    """A prepared turn as things stand now. `knowledge` supposes that `possible` is declared."""

    knowledge: ViewerKnowledge
    possible: list[Part] = field(default_factory=list)
    open: Decision | None = None  # the first question without a possible answer
    impossible: Part | None = None  # what had been prepared for that
    refusal: Message | None = None


def may_prepare(knowledge: ViewerKnowledge) -> bool:
    rehearsal = SYSTEMS.find(knowledge.snapshot.system).for_players.rehearsal
    own = knowledge.viewer.character or ""
    if rehearsal is None or knowledge.snapshot.over or own not in knowledge.figures:
        return False
    return rehearsal.is_ahead(knowledge.sheets[own])


def has_lapsed(turn: PreparedTurn, last: Step, knowledge: ViewerKnowledge) -> bool:
    """The character has declared, by whoever's hand. A whole round may have passed since.

    Or an undo has freed a handle for someone else, who would become the target unasked.
    """
    rehearsal = SYSTEMS.find(knowledge.snapshot.system).for_players.rehearsal
    if rehearsal is None or not may_prepare(knowledge):
        return True
    if any(then != now for then, now in zip(turn.known, knowledge.names, strict=False)):
        return True
    steps = takewhile(lambda it: it.number >= turn.since, last.backwards())
    ending = knowledge.viewer.character, rehearsal.last_purpose
    return any(each.key[:2] == ending for step in steps for each in step.answers)


def rehearse(turn: PreparedTurn, knowledge: ViewerKnowledge) -> Rehearsed:
    rehearsal = SYSTEMS.find(knowledge.snapshot.system).for_players.rehearsal
    assert rehearsal
    found, tried = Rehearsed(knowledge), list[Part]()

    def choose(asked: Decision) -> Choice:
        part = turn.parts.get(asked.purpose)
        named = updated(asked, {"id": turn.question_id(asked.purpose)})
        seen = as_seen(named, found.knowledge, suggesting=part is None)
        assert isinstance(seen, Decision)
        tried.append(Part(seen, part.choice if part else seen.suggestion))
        if part is None:
            raise Waiting([asked])
        return true_choice(seen, part.choice, found.knowledge)

    own = knowledge.viewer.character or ""
    try:
        for snapshot in rehearsal.run(knowledge.snapshot, knowledge.in_view(), own, choose):
            found.knowledge = knowledge.supposing(snapshot)
    except Waiting:
        found.open = tried.pop().question
    except IllegalAnswer as refusal:
        found.open, found.refusal = tried.pop().question, refusal.message
        found.impossible = turn.parts[found.open.purpose]
    found.possible = tried
    return found


def with_answer(
    turn: PreparedTurn, question: str, given: Choice, knowledge: ViewerKnowledge
) -> PreparedTurn:
    """To its open question. Defaults are filled in now, so that no target changes unasked."""
    asked = rehearse(turn, knowledge).open
    if asked is None or asked.id != question:
        raise StaleQuestion("error.stale")
    part = Part(asked, read_choice(asked.options, given)[0])
    longer = replace(turn, parts=turn.parts | {asked.purpose: part}, known=tuple(knowledge.names))
    tried = rehearse(longer, knowledge)
    if tried.refusal and tried.impossible is part:
        raise IllegalAnswer(with_shown_names(tried.refusal, knowledge))
    return longer


def without_last_part(turn: PreparedTurn, knowledge: ViewerKnowledge) -> PreparedTurn:
    """It has a new id, so that a late answer to an earlier question is refused."""
    kept = rehearse(turn, knowledge).possible[:-1]
    return PreparedTurn(turn.since, {each.question.purpose: each for each in kept}, turn.known)
