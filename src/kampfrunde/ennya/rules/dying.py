"""E17: the death clock, first aid and healing."""

from typing import Final

from kampfrunde.core.base.errors import IllegalAnswer
from kampfrunde.core.effects import conditions, passing_time
from kampfrunde.core.live.combatant import Status
from kampfrunde.core.live.host import Host
from kampfrunde.core.model.events import TimePassed
from kampfrunde.ennya.live.fight import EnnyaFight
from kampfrunde.ennya.live.fighter import NOT_DYING, Fighter
from kampfrunde.ennya.live.gear import Part
from kampfrunde.ennya.model import events
from kampfrunde.ennya.model.sheets import EnnyaSnapshot

MINUTES_TO_LIVE: Final = 60
MINUTES_PER_TOUGHNESS: Final = 10
FIRST_AID_MINUTES: Final = 24 * 60


def start_clock(fight: EnnyaFight, host: Host, patient: Fighter) -> None:
    """A new wound undoes first aid, but does not wind back a clock that is running."""
    if patient.minutes_to_live == NOT_DYING:
        toughness = max(0, patient.toughness_bonus)
        patient.minutes_to_live = MINUTES_TO_LIVE + MINUTES_PER_TOUGHNESS * toughness
    elif patient.first_aid_minutes == 0 or fight.ticking:  # X3: a tick leaves first aid alone.
        return
    patient.first_aid_minutes = 0
    if host.listening:
        fight.tell(host, _clock_event(patient))


def _stop_clock(patient: Fighter) -> None:
    patient.minutes_to_live = NOT_DYING
    patient.first_aid_minutes = 0


def wake(fight: EnnyaFight, host: Host, patient: Fighter) -> None:
    _stop_clock(patient)
    fight.set_status(host, patient, Status.FIGHTING, "E17")


def is_dying(patient: Fighter) -> bool:
    return patient.status is Status.DOWN and patient.minutes_to_live != NOT_DYING


def needs_first_aid(patient: Fighter) -> bool:
    return is_dying(patient) or bool(conditions.ended_by(patient, "first_aid"))


def give_first_aid(fight: EnnyaFight, host: Host, patient: Fighter) -> None:
    """Pauses the clock for a day, and restores no points."""
    if not needs_first_aid(patient):
        raise IllegalAnswer("error.not_dying", name=patient.name)
    if is_dying(patient):
        patient.first_aid_minutes = FIRST_AID_MINUTES
        fight.tell(host, _clock_event(patient))
    conditions.end_by(fight, host, patient, "first_aid")


def heal(fight: EnnyaFight, host: Host, patient: Fighter, amount: int, part: Part | None) -> None:
    """A healer or a spell ends the danger. Points go to the total, and to one part or to all."""
    if patient.status is Status.DEAD:
        raise IllegalAnswer("error.dead", name=patient.name)
    patient.status_ruled = False
    patient.life = min(patient.max_life, patient.life + amount)
    patient.healing_rolled += amount
    for each in patient.parts:
        if part is None or each is part:
            each.life = min(each.max_life, each.life + amount)
            each.bandaged = each.bandaged and each.life == 0
    if host.listening:
        healed = events.Healed(
            fighter=patient.id,
            amount=amount,
            part=None if part is None else part.name,
            life=patient.life,
            max_life=patient.max_life,
        )
        fight.tell(host, healed)
    if is_dying(patient):
        _stop_clock(patient)
        if host.listening:
            fight.tell(host, _clock_event(patient))
    conditions.end_by(fight, host, patient, "heal")


def unbandaged(patient: Fighter) -> list[Part]:
    return [part for part in patient.parts if part.life == 0 and not part.bandaged]


def needs_bandage(patient: Fighter) -> bool:
    return bool(unbandaged(patient) or conditions.ended_by(patient, "bandage"))


def bandage(fight: EnnyaFight, host: Host, patient: Fighter) -> None:
    """E16: a part at 0 needs a bandage, and stays unusable until it is healed."""
    if not needs_bandage(patient):
        raise IllegalAnswer("error.nothing_to_bandage", name=patient.name)
    for part in unbandaged(patient):
        part.bandaged = True
        fight.tell(host, events.Bandaged(fighter=patient.id, part=part.name))
    conditions.end_by(fight, host, patient, "bandage")


def pass_time(fight: EnnyaFight, host: Host, minutes: int, deadly: bool) -> None:
    """Unless it may be `deadly`, a mistyped span does not cost a player character's life."""
    fight.tell(host, TimePassed(minutes=minutes))
    left = {
        patient.name: patient.first_aid_minutes + patient.minutes_to_live
        for patient in fight.fighters
        if is_dying(patient) and patient.player
    }
    falls = passing_time.pass_time(fight, host, minutes, EnnyaSnapshot.seconds_after(1))
    for patient in fight.fighters:
        if not is_dying(patient):
            continue
        passed = minutes - falls.after_minutes.get(patient.id, 0)
        covered = min(passed, patient.first_aid_minutes)
        patient.first_aid_minutes -= covered
        patient.minutes_to_live = max(0, patient.minutes_to_live - (passed - covered))
        if patient.minutes_to_live == 0:
            declare_dead(fight, host, patient)
        else:
            fight.tell(host, _clock_event(patient))
    if deadly:
        return
    falls.refuse_any()
    doomed = [name for name in left if left[name] <= minutes]
    if doomed:
        raise IllegalAnswer("error.would_die", names=doomed, minutes=min(left.values()))


def declare_dead(fight: EnnyaFight, host: Host, fighter: Fighter) -> None:
    _stop_clock(fighter)
    fighter.action = None
    fight.set_status(host, fighter, Status.DEAD, "E17")


def _clock_event(patient: Fighter) -> events.DeathClock:
    safe, aided = patient.minutes_to_live == NOT_DYING, patient.first_aid_minutes > 0
    return events.DeathClock(
        fighter=patient.id,
        outcome="out_of_danger" if safe else "first_aid" if aided else "dying",
        minutes_to_live=None if safe else patient.minutes_to_live,
        first_aid_minutes=patient.first_aid_minutes,
    )
