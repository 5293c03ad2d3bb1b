"""T3 to T5: the steps of an ambush, up to the unnoticed attack that opens the fight."""

from kampfrunde.core.live import question_builders
from kampfrunde.core.live.host import Host
from kampfrunde.trauma.dialogue import questions
from kampfrunde.trauma.engine import attack, declaring
from kampfrunde.trauma.live.declared import WAITING, Declaration, Deed
from kampfrunde.trauma.live.fight import Stage, TraumaFight
from kampfrunde.trauma.live.fighter import Fighter
from kampfrunde.trauma.model.sheets import AmbushRecord
from kampfrunde.trauma.movement import reach
from kampfrunde.trauma.rules import ambush, wounds
from kampfrunde.trauma.tactics import targets


def step(fight: TraumaFight, host: Host) -> None:
    record = fight.ambush
    assert record is not None
    if fight.stage is Stage.HIDING:
        ambush.hide(fight, host, record)
    elif fight.stage is Stage.SPOTTING:
        ambush.spot(fight, host, record)
    elif fight.stage is Stage.OPENING:
        _open(fight, host, record)
    elif host.asking and not question_builders.ask_ruling(
        host, None, "after_opening", "continue", "end"
    ):
        fight.end(host, record.side if record.side in fight.sides else None, "called_off")
    else:
        declaring.begin(fight, host)


def _open(fight: TraumaFight, host: Host, record: AmbushRecord) -> None:
    """T5: no initiative, no defence, and all that the opener does in round 1."""
    assert record.opener is not None
    opener = fight.fighter(record.opener)
    fight.begin_round(host, 1)
    declaration = _opening_attack(fight, host, opener, record)
    attacks = declaration.deed is Deed.ATTACK
    opener.opened = attacks and attack.attempt(fight, host, opener, declaration)
    wounds.take_effect(fight, host)
    if opener.opened:
        fight.enter(Stage.AFTER_OPENING)
    else:  # The opener has done nothing yet, and declares as usual.
        declaring.begin(fight, host)


def _opening_attack(
    fight: TraumaFight, host: Host, opener: Fighter, record: AmbushRecord
) -> Declaration:
    """With the weapon held ready, on the victim that the file names, or on one within reach."""
    weapon = opener.weapon
    if not opener.active or not weapon.is_ready():
        return WAITING
    if record.target is not None:
        return Declaration(Deed.ATTACK, weapon.number, fight.fighter(record.target).index)
    target = targets.choose_target(fight, opener)
    if target is None or not reach.is_within(fight, opener, weapon, target):
        return WAITING
    declaration = Declaration(Deed.ATTACK, weapon.number, target.index)
    return questions.ask_opening(fight, host, opener, declaration) if host.asking else declaration
