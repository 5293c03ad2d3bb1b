"""T3 and T4: hiding, spotting an ambush, and surprise."""

from kampfrunde.core.live.host import Host
from kampfrunde.trauma.live import grades
from kampfrunde.trauma.live.fight import Stage, TraumaFight
from kampfrunde.trauma.live.fighter import Fighter
from kampfrunde.trauma.model import events
from kampfrunde.trauma.model.sheets import AmbushRecord
from kampfrunde.trauma.rules import checks


def lurkers(fight: TraumaFight) -> list[Fighter]:
    return [fighter for fighter in fight.fighters if fighter.active and fighter.lurking]


def victims(fight: TraumaFight) -> list[Fighter]:
    ambush = fight.ambush
    side = None if ambush is None else ambush.side
    return [
        each
        for each in fight.fighters
        if each.active and not each.lurking and fight.sides[each.side] != side
    ]


def _skill(fighter: Fighter, purpose: events.Purpose) -> int:
    if purpose == "sight":
        return fighter.sight
    return fighter.hide if purpose == "hide" else fighter.search


def _value(fight: TraumaFight, host: Host, fighter: Fighter, purpose: events.Purpose) -> int:
    return _skill(fighter, purpose) + checks.condition(fight, host, fighter, "all")


def roll(fight: TraumaFight, host: Host, fighter: Fighter, purpose: events.Purpose) -> int:
    return checks.check(fight, host, fighter, purpose, _skill(fighter, purpose), scope="all")


def hide(fight: TraumaFight, host: Host, ambush: AmbushRecord) -> None:
    """T3: the worst of the ambushers' grades counts."""
    fight.enter(Stage.SPOTTING)
    if not ambush.spotting:
        return
    hiders = lurkers(fight)
    if host.asking:
        host.expect(
            [
                checks.question(each, "hide", _value(fight, host, each, "hide"), "all")
                for each in hiders
            ]
        )
    worst = grades.SPECIAL_SUCCESS
    for lurker in hiders:
        worst = min(worst, roll(fight, host, lurker, "hide"))
    fight.worst_hiding = worst
    if host.listening:
        laid = events.AmbushLaid(
            search_grade=grades.NAMES[needed_grade(worst, "search")],
            sight_grade=grades.NAMES[needed_grade(worst, "sight")],
        )
        fight.tell(host, laid)


def needed_grade(worst_hiding: int, purpose: events.Purpose) -> int:
    """T3: searching must match the worst hiding and sight must beat it, but EE always suffices."""
    return worst_hiding if purpose == "search" else min(worst_hiding + 1, grades.SPECIAL_SUCCESS)


def _spotting_rolls(
    fight: TraumaFight, host: Host, victim: Fighter, worst: int, purpose: events.Purpose
) -> int:
    """How many of the 100 rolls would spot the ambush."""
    value = _value(fight, host, victim, purpose)
    return checks.rolls_reaching(needed_grade(worst, purpose), value, fight.doubles)


def spotting_check(fight: TraumaFight, host: Host, victim: Fighter, worst: int) -> events.Purpose:
    """T3: a lookout uses whichever check gives the better chance. Everyone else uses sight."""
    if not victim.lookout:
        return "sight"
    by_search = _spotting_rolls(fight, host, victim, worst, "search")
    by_sight = _spotting_rolls(fight, host, victim, worst, "sight")
    return "search" if by_search >= by_sight else "sight"


def spot(fight: TraumaFight, host: Host, ambush: AmbushRecord) -> None:
    ambushed = victims(fight)
    noticed = ambush.spotting and _roll_to_spot(fight, host, ambushed)
    for victim in ambushed:
        victim.surprised = not victim.spotter  # T4
    if host.listening:
        spotters = tuple([each.id for each in ambushed if each.spotter])
        surprised = tuple([each.id for each in ambushed if each.surprised])
        who: events.Spotted = "unnoticed" if not spotters else "some" if surprised else "all"
        fight.tell(host, events.AmbushSprung(outcome=who, spotters=spotters, surprised=surprised))
    if noticed:
        for fighter in fight.fighters:
            if fighter.lurking:
                leave_hiding(fight, host, fighter)
    fight.enter(Stage.NEXT_ROUND if noticed or ambush.opener is None else Stage.OPENING)


def _roll_to_spot(fight: TraumaFight, host: Host, ambushed: list[Fighter]) -> bool:
    worst = fight.worst_hiding
    attempts = [(victim, spotting_check(fight, host, victim, worst)) for victim in ambushed]
    if host.asking:
        host.expect(
            [
                checks.question(victim, purpose, _value(fight, host, victim, purpose), "all")
                for victim, purpose in attempts
            ]
        )
    for victim, purpose in attempts:
        victim.spotter = roll(fight, host, victim, purpose) >= needed_grade(worst, purpose)
    return any(victim.spotter for victim in ambushed)


def leave_hiding(fight: TraumaFight, host: Host, lurker: Fighter) -> None:
    """An ambush is over once it is spotted, and with its first round at the latest."""
    lurker.lurking = False
    fight.reveal(host, lurker)
