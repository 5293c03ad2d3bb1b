"""T9: the reaction check, and the phases that it earns."""

from typing import Final

from kampfrunde.core.live.host import Host
from kampfrunde.trauma.live import grades
from kampfrunde.trauma.live.declared import Deed
from kampfrunde.trauma.live.fight import Stage, TraumaFight
from kampfrunde.trauma.live.fighter import Fighter
from kampfrunde.trauma.model import events
from kampfrunde.trauma.model.sheets import PHASES
from kampfrunde.trauma.rules import checks

# A set of phases has one bit for each.
PHASE_0: Final = 1
PHASE_1: Final = 2
PHASE_2: Final = 4
PHASE_3: Final = 8


def phases_earned(grade: int, *, early: bool) -> int:
    """`early` is the choice on EE of a single attack in phase 0."""
    if grade == grades.SPECIAL_SUCCESS:
        return PHASE_0 if early else PHASE_1 | PHASE_3
    if grade == grades.GOOD_SUCCESS:
        return PHASE_1
    if grade == grades.SUCCESS:
        return PHASE_2
    return PHASE_3 if grade == grades.FAILURE else 0


def _rolls(fighter: Fighter) -> bool:
    """Nobody is asked for a roll that can change nothing."""
    if fighter.does(Deed.ATTACK) or fighter.does(Deed.OTHER):
        return fighter.active
    own = fighter.declared_ability()
    return own is not None and fighter.active and own.is_prepared()


def _delay(fighter: Fighter) -> int:
    declaration = fighter.declaration
    if declaration is not None and declaration.deed is Deed.ATTACK:
        return fighter.weapons[declaration.weapon].mode_for(declaration.manner).delay
    own = fighter.declared_ability()
    return 0 if own is None else own.delay


def _most_attacks(fighter: Fighter) -> int:
    """T4, T11: one for a spotter, for one load, and for anything but an attack."""
    declaration = fighter.declaration
    if declaration is None or declaration.deed is not Deed.ATTACK or fighter.spotter:
        return 1
    weapon = fighter.weapons[declaration.weapon]
    return 1 if weapon.load > 0 or weapon.ammunition == 1 else 2


def roll(fight: TraumaFight, host: Host) -> None:
    fight.enter(Stage.CHOOSE_PHASES)
    if fight.sides_standing <= 1:
        return
    if host.asking:
        rollers = [fighter for fighter in fight.fighters if _rolls(fighter)]
        host.expect(
            [
                checks.question(each, "initiative", _value(fight, host, each), "initiative")
                for each in rollers
            ]
        )
    for fighter in fight.fighters:
        if not _rolls(fighter):
            continue
        roll_for(fight, host, fighter)
        if fighter.initiative == grades.SPECIAL_SUCCESS:
            fight.queue.append(fighter)
        else:
            fighter.phases = phases_earned(fighter.initiative, early=False)


def roll_for(fight: TraumaFight, host: Host, fighter: Fighter) -> None:
    delay = _delay(fighter)
    fighter.initiative = checks.check(
        fight, host, fighter, "initiative", fighter.reaction, scope="initiative", situation=-delay
    )
    fighter.attacks_left = _most_attacks(fighter)


def _value(fight: TraumaFight, host: Host, fighter: Fighter) -> int:
    return fighter.reaction + checks.condition(fight, host, fighter, "initiative") - _delay(fighter)


def tell_order(fight: TraumaFight, host: Host) -> None:
    rolled = [each for each in fight.fighters if each.active and each.initiative != grades.UNROLLED]
    if rolled:
        phases = [tuple([each.id for each in rolled if each.acts_in(phase)]) for phase in PHASES]
        left_out = [each.id for each in rolled if not each.phases]
        fight.tell(host, events.AttackOrder(phases=tuple(phases), left_out=tuple(left_out)))
