"""The exact odds of one fighter's attack on another, for any system."""

from kampfrunde.core.base.errors import InputError, located
from kampfrunde.core.base.names import Directory
from kampfrunde.core.model.snapshot import Sheet, Snapshot
from kampfrunde.core.system.odds import AttackStudy, Odds
from kampfrunde.systems import SYSTEMS


def study_of(snapshot: Snapshot, attacker: Sheet, defender: Sheet) -> AttackStudy:
    if attacker.id == defender.id:
        raise InputError("error.same_fighter", name=attacker.name)
    return SYSTEMS.find(snapshot.system).study(snapshot, attacker.id, defender.id)


def one_attack(study: AttackStudy, defence: str | None, aim: str | None) -> Odds:
    """Without a defence, the one that the defender's tactics choose."""
    defences: Directory[str] = Directory("what.defence")
    for verb in study.defences:
        defences.add([verb], verb)
    verb = study.usual_defence if defence is None else defences.find(defence)
    if reason := study.defences[verb]:
        with located("place.defence", name=verb):
            raise InputError(reason)
    if aim is None:
        return study.odds(verb, None)
    if not study.aims:
        raise InputError("error.no_aiming")
    parts: Directory[str] = Directory("what.part")
    for key, name in study.aims.items():
        parts.add([*name.spellings(), key], key)
    return study.odds(verb, parts.find(aim))


def every_attack(study: AttackStudy) -> list[Odds]:
    """Each defence that the rules allow, against each aim."""
    allowed = [verb for verb, reason in study.defences.items() if reason is None]
    return [study.odds(verb, aim) for verb in allowed for aim in (None, *study.aims)]
