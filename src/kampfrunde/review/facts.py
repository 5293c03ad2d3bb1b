"""What a review shows at once, without a simulation. All of it may be shown to its viewer."""

from collections import Counter, defaultdict
from dataclasses import dataclass

from kampfrunde.campaign.visibility.fighters import Figure
from kampfrunde.core.model.events import Ended
from kampfrunde.core.model.snapshot import Sheet
from kampfrunde.core.system.telling import Change
from kampfrunde.review.deeds import KnownDeed, deeds_of, total
from kampfrunde.review.luck import Luck, luck_of
from kampfrunde.review.moments import Story


@dataclass(frozen=True)
class Outcome:
    """`how` is the `outcome` of the event `ended`. Without a `winner` it is a draw."""

    winner: str | None
    how: str
    rounds: int


@dataclass(frozen=True)
class Blow:
    """With the names as shown. `by` is None if no enemy is known to have done it."""

    by: str | None
    on: str
    damage: int | None  # None for a fall
    round: int
    moment: int


@dataclass(frozen=True)
class FighterFacts:
    """Damage is after armour, and `dealt` only that to enemies. None: the viewer may not know."""

    figure: Figure  # as last seen: its handle, name, side, colour, player and state
    attacks: int
    hits: int
    criticals: int
    fumbles: int
    abilities_used: int  # and other special actions
    blows: int  # hits on enemies, by a weapon or an ability
    blows_taken: int
    dealt: int | None
    taken: int | None
    hardest: Blow | None  # of their blows whose damage the viewer knows
    felled: tuple[Blow, ...]
    fell: Blow | None  # the last time
    dead: bool  # as far as the viewer knows
    stays: tuple[Change, ...]  # as it stands now, so with the care after the end
    luck: Luck | None  # for player characters


@dataclass(frozen=True)
class Facts:
    """`has_gaps`: a played-out part is one moment, and its dice count for nobody's luck."""

    outcome: Outcome | None  # None while the fight runs
    party: str
    fighters: tuple[FighterFacts, ...]  # the party's first
    hardest: Blow | None
    has_gaps: bool


def facts(story: Story) -> Facts:
    deeds, luck, stays = deeds_of(story), luck_of(story), _what_stays(story)
    done: dict[str | None, list[KnownDeed]] = defaultdict(list)
    suffered: dict[str | None, list[KnownDeed]] = defaultdict(list)
    for deed in deeds:
        done[deed.by].append(deed)
        suffered[deed.on].append(deed)
    fighters = [
        _of_fighter(story, key, figure, done[key], suffered[key], stays[key], luck.get(key))
        for key, figure in _last_seen(story).items()
    ]
    fighters.sort(key=lambda each: each.figure.side != story.party)
    return Facts(
        _outcome(story),
        story.party,
        tuple(fighters),
        _hardest(story, deeds),
        story.course.has_gaps(),
    )


def _outcome(story: Story) -> Outcome | None:
    ends = [each for each in story.moments[-1].events if isinstance(each, Ended)]
    if not (ends and story.knowledge.snapshot.over):
        return None
    return Outcome(ends[-1].winner, ends[-1].outcome, ends[-1].rounds)


def _last_seen(story: Story) -> dict[str, Figure]:
    """Also those who have left the fight or the players' sight, but none who never came."""
    knowledge = story.knowledge
    found = dict(knowledge.figures)
    missing = {each for each in knowledge.names if knowledge.sheets[each].has_arrived()}
    for moment in reversed(story.moments):
        missing -= found.keys()
        if not missing:
            break
        found = moment.knowledge.figures | found
    return {each: found[each] for each in knowledge.names if each in found}


def _of_fighter(
    story: Story,
    fighter: str,
    figure: Figure,
    done: list[KnownDeed],
    suffered: list[KnownDeed],
    stays: tuple[Change, ...],
    luck: Luck | None,
) -> FighterFacts:
    counts, falls = Counter(each.kind for each in done), _falls(story, suffered)
    knows_wounds = story.knowledge.knows_wounds(fighter)
    return FighterFacts(
        figure=figure,
        attacks=counts["attack"],
        hits=counts["hit"],
        criticals=counts["critical"],
        fumbles=counts["fumble"],
        abilities_used=counts["use"],
        blows=counts["harm"],
        blows_taken=sum(each.kind == "harm" for each in suffered),
        dealt=_damage(done),
        taken=_damage(suffered),
        hardest=_hardest(story, done),
        felled=_falls(story, done),
        fell=falls[-1] if falls else None,
        dead=knows_wounds and story.knowledge.sheets[fighter].status == "dead",
        stays=stays,
        luck=luck,
    )


def _damage(deeds: list[KnownDeed]) -> int | None:
    return total([each.damage for each in deeds if each.kind == "harm"])


def _blow(story: Story, deed: KnownDeed) -> Blow:
    names = story.knowledge.names
    return Blow(
        names.get(deed.by or ""), names[deed.on or ""], deed.damage, deed.round, deed.moment
    )


def _hardest(story: Story, deeds: list[KnownDeed]) -> Blow | None:
    blows = [each for each in deeds if each.damage and each.by]
    return _blow(story, max(blows, key=lambda each: each.damage or 0)) if blows else None


def _falls(story: Story, deeds: list[KnownDeed]) -> tuple[Blow, ...]:
    return tuple(_blow(story, each) for each in deeds if each.kind == "fall")


def _what_stays(story: Story) -> dict[str, tuple[Change, ...]]:
    knowledge, system = story.knowledge, story.course.system
    first: dict[str, Sheet] = {}
    for start in (*(each.step.start for each in story.course.pieces), knowledge.snapshot):
        first |= {each.id: each for each in start.fighters[len(first) :]}
    live = system.restore(knowledge.snapshot)
    found: dict[str, tuple[Change, ...]] = defaultdict(tuple)
    for fighter in filter(knowledge.knows_wounds, knowledge.figures):
        glance = live.at_a_glance(live.by_id[fighter])
        changes = system.telling.changes(first[fighter], knowledge.sheets[fighter], glance)
        whole = knowledge.knows_sheet(fighter)
        found[fighter] = tuple(each for each in changes if whole or each.needs() == "wounds")
    return found
