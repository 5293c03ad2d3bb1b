"""T3 to T5: spotting an ambush, surprise, and the unnoticed attack."""

from __future__ import annotations

from typing import TYPE_CHECKING

from kampfrunde.core.live import question_builders
from kampfrunde.core.live.host import Host
from kampfrunde.trauma.dialogue import questions
from kampfrunde.trauma.live import grades
from kampfrunde.trauma.live.declared import WAITING, Declaration, Deed
from kampfrunde.trauma.live.fighter import Fighter
from kampfrunde.trauma.live.stages import Stage
from kampfrunde.trauma.model import events
from kampfrunde.trauma.model.sheets import AmbushRecord
from kampfrunde.trauma.movement import reach
from kampfrunde.trauma.rules import attack, checks, declarations, event_builders, wounds
from kampfrunde.trauma.tactics import fixed

if TYPE_CHECKING:
    from kampfrunde.trauma.live.fight import TraumaFight


def step(fight: TraumaFight, host: Host) -> None:
    ambush = fight.ambush
    assert ambush is not None
    if fight.stage is Stage.HIDING:
        _hide(fight, host, ambush)
    elif fight.stage is Stage.SPOTTING:
        _spot(fight, host, ambush)
    elif fight.stage is Stage.OPENING:
        _open(fight, host, ambush)
    elif host.asking and not question_builders.ask_ruling(
        host, None, "after_opening", "continue", "end"
    ):
        fight.end(host, ambush.side if ambush.side in fight.sides else None, "called_off")
    else:
        declarations.begin(fight, host)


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


def _value(fight: TraumaFight, host: Host, fighter: Fighter, searching: bool) -> int:
    """Searching and hiding are one skill."""
    skill = fighter.search if searching else fighter.sight
    return skill + checks.condition(fight, host, fighter, "all")


def roll_to_hide(fight: TraumaFight, host: Host, lurker: Fighter) -> int:
    condition = checks.condition(fight, host, lurker, "all")
    return checks.check(fight, host, lurker, "hide", lurker.search, condition)


def _hide(fight: TraumaFight, host: Host, ambush: AmbushRecord) -> None:
    """T3: the worst of the ambushers' grades sets the bar."""
    fight.enter(Stage.SPOTTING)
    if not ambush.spotting:
        return
    hiders = lurkers(fight)
    if host.asking:
        host.expect(
            [checks.question(each, "hide", _value(fight, host, each, True)) for each in hiders]
        )
    worst = grades.SPECIAL_SUCCESS
    for lurker in hiders:
        worst = min(worst, roll_to_hide(fight, host, lurker))
    fight.worst_hiding = worst
    if host.listening:
        fight.tell(
            host, event_builders.ambush_laid(needed_grade(worst, True), needed_grade(worst, False))
        )


def needed_grade(worst_hiding: int, searching: bool) -> int:
    """T3: searching must match the bar and sight must beat it, but EE always suffices."""
    return worst_hiding if searching else min(worst_hiding + 1, grades.SPECIAL_SUCCESS)


def _spotting_rolls(
    fight: TraumaFight, host: Host, victim: Fighter, worst: int, searching: bool
) -> int:
    """How many of the 100 rolls would spot the ambush."""
    value = _value(fight, host, victim, searching)
    return grades.rolls_reaching(needed_grade(worst, searching), value, fight.doubles)


def searches(fight: TraumaFight, host: Host, victim: Fighter, worst: int) -> bool:
    """T3: a lookout uses whichever check gives the better chance."""
    if not victim.lookout:
        return False
    by_search = _spotting_rolls(fight, host, victim, worst, True)
    return by_search >= _spotting_rolls(fight, host, victim, worst, False)


def _spot(fight: TraumaFight, host: Host, ambush: AmbushRecord) -> None:
    prey = victims(fight)
    noticed = ambush.spotting and _roll_to_spot(fight, host, prey)
    for victim in prey:
        victim.surprised = not victim.spotter  # T4
    if host.listening:
        fight.tell(host, event_builders.ambush_sprung(prey))
    if noticed:
        for fighter in fight.fighters:
            if fighter.lurking:
                come_out(fight, host, fighter)
    fight.enter(Stage.NEXT_ROUND if noticed or ambush.opener is None else Stage.OPENING)


def _roll_to_spot(fight: TraumaFight, host: Host, prey: list[Fighter]) -> bool:
    worst = fight.worst_hiding
    attempts = [(victim, searches(fight, host, victim, worst)) for victim in prey]
    if host.asking:
        host.expect(
            [
                checks.question(victim, _purpose(searching), _value(fight, host, victim, searching))
                for victim, searching in attempts
            ]
        )
    noticed = False
    for victim, searching in attempts:
        victim.spotter = spots(fight, host, victim, worst, searching)
        noticed = noticed or victim.spotter
    return noticed


def spots(fight: TraumaFight, host: Host, victim: Fighter, worst: int, searching: bool) -> bool:
    skill = victim.search if searching else victim.sight
    condition = checks.condition(fight, host, victim, "all")
    grade = checks.check(fight, host, victim, _purpose(searching), skill, condition)
    return grade >= needed_grade(worst, searching)


def _purpose(searching: bool) -> events.Purpose:
    return "search" if searching else "sight"


def _open(fight: TraumaFight, host: Host, ambush: AmbushRecord) -> None:
    """T5: no initiative, no defence, and all that the opener does in round 1."""
    assert ambush.opener is not None
    opener = fight.fighter(ambush.opener)
    fight.begin_round(host, 1)
    declaration = _opening_attack(fight, host, opener, ambush)
    opener.opened = declaration.deed is Deed.ATTACK and attack.attempt(
        fight, host, opener, declaration
    )
    wounds.take_effect(fight, host)
    if opener.opened:
        fight.enter(Stage.AFTER_OPENING)
    else:  # The opener has done nothing yet, and declares as usual.
        declarations.begin(fight, host)


def _opening_attack(
    fight: TraumaFight, host: Host, opener: Fighter, ambush: AmbushRecord
) -> Declaration:
    """With the weapon held ready, on the victim that the file names, or on one within reach."""
    weapon = opener.weapon
    if not opener.active or not weapon.is_ready():
        return WAITING
    if ambush.target is not None:
        return Declaration(Deed.ATTACK, weapon.number, fight.fighter(ambush.target).index)
    target = fixed.choose_target(fight, opener)
    if target is None or not reach.is_within(fight, opener, weapon, target):
        return WAITING
    declaration = Declaration(Deed.ATTACK, weapon.number, target.index)
    return questions.ask_opening(fight, host, opener, declaration) if host.asking else declaration


def come_out(fight: TraumaFight, host: Host, lurker: Fighter) -> None:
    """An ambush is over once it is spotted, and with its first round at the latest."""
    lurker.lurking = False
    fight.reveal(host, lurker)
