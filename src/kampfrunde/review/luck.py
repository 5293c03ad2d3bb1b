"""How each player character's own dice fell, against their exact expectation."""

import math
from collections import Counter, defaultdict
from dataclasses import dataclass
from statistics import NormalDist, fmean

from kampfrunde.core.model.answers import Answer
from kampfrunde.core.model.questions import Rolled
from kampfrunde.core.system.telling import HIGH, Telling
from kampfrunde.review.course import Piece
from kampfrunde.review.moments import Story

FEWEST_ROLLS = 5  # for the normal curve to be near enough
_FOR_THE_GM = {"secret", "for_the_gm"}  # values by which a prompt stays off the phones


@dataclass(frozen=True)
class Example:
    """The kind of roll that was made most: `rolls` times `count` dice with so many `sides`."""

    count: int
    sides: int
    high_is_good: bool
    rolls: int
    mean: float
    expected: float


@dataclass(frozen=True)
class Luck:
    """`score` sums how many standard deviations each roll lay on its good side of the mean.

    With fair dice its expectation is exactly 0, and its variance is the number of `rolls`.
    `left_out` counts grades that were given as words, and corrected dice.
    """

    rolls: int
    score: float
    example: Example | None
    left_out: int

    @property
    def luckier_than(self) -> float | None:
        """The share of evenings with as many fair rolls that go worse. None with too few."""
        if self.rolls < FEWEST_ROLLS:
            return None
        return NormalDist().cdf(self.score / math.sqrt(self.rolls))


def luck_of(story: Story) -> dict[str, Luck]:
    """By the true id, for each player character whom the viewer knows."""
    telling, knowledge = story.course.system.telling, story.knowledge
    rolls: dict[str, list[Answer]] = {
        each: [] for each in knowledge.names if knowledge.sheets[each].player
    }
    told = {id(each.event) for moment in story.moments for each in moment.told}
    for piece in story.course.pieces:
        for answer in piece.step.answers:
            roller, purpose, _, sides, _ = answer.key
            counts = roller in rolls and purpose in telling.good_rolls and sides > 1
            if not counts or _harms_a_friend(answer, piece, story):
                continue
            if knowledge.viewer.gm or _is_known(answer, piece, told):
                rolls[roller or ""].append(answer)
    return {each: _luck(own, telling) for each, own in rolls.items()}


def _harms_a_friend(answer: Answer, piece: Piece, story: Story) -> bool:
    """As a fumble or a bleeding wound does, where high damage is no good."""
    sheets, roller = story.knowledge.sheets, answer.key.fighter or ""
    return answer.key.purpose == "damage" and any(
        deed.by == roller and sheets[event.fighter or roller].side == sheets[roller].side
        for event in piece.step.events
        for deed in story.course.system.telling.deeds(event)
    )


def _is_known(answer: Answer, piece: Piece, told: set[int]) -> bool:
    """Even the number of rolls must not tell of a secret condition or a hidden fighter."""
    if answer.roll and _FOR_THE_GM & answer.roll.prompt.values.keys():
        return False
    roller = answer.key.fighter
    own = [
        each
        for each in piece.step.events
        if roller in (each.fighter, each.target, each.other_roller())
    ]
    if answer.roll:  # Its prompt has said so if it was secret. A played-out roll has none.
        return any(id(each) in told for each in own)
    secret = (each for each in own if each.concealed or each.unseen or each.fogged)
    untold = (each for each in secret if id(each) not in told and each.OUTCOME is not None)
    return any(id(each) in told for each in own) and not any(untold)


def _luck(answers: list[Answer], telling: Telling) -> Luck:
    totals: dict[tuple[int, int, int], list[int]] = defaultdict(list)
    for answer in answers:
        key, rolled = answer.key, answer.value
        if isinstance(rolled, Rolled) and rolled.word is None and answer.was is None:
            totals[key.dice, key.sides, telling.good_rolls[key.purpose]].append(rolled.total)
    score = sum(
        good * (each - _mean(count, sides)) / math.sqrt(count * (sides**2 - 1) / 12)
        for (count, sides, good), rolled in totals.items()
        for each in rolled
    )
    numbers = Counter({kind: len(rolled) for kind, rolled in totals.items()})
    example = None
    for (count, sides, good), number in numbers.most_common(1):
        mean = fmean(totals[count, sides, good])
        example = Example(count, sides, good == HIGH, number, mean, _mean(count, sides))
    return Luck(numbers.total(), score, example, len(answers) - numbers.total())


def _mean(count: int, sides: int) -> float:
    return count * (sides + 1) / 2
