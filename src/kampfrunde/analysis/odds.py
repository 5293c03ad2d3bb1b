"""The exact odds of one fighter's attack on another, and of an open question's options."""

from fractions import Fraction
from typing import Protocol, runtime_checkable

from kampfrunde.analysis.ability_odds import ability_odds
from kampfrunde.core.base import limits
from kampfrunde.core.base.errors import InputError, located
from kampfrunde.core.base.names import Directory
from kampfrunde.core.base.records import Label
from kampfrunde.core.model.questions import Decision
from kampfrunde.core.model.snapshot import Sheet, Snapshot
from kampfrunde.core.schema.field_tags import Tag, tagged
from kampfrunde.core.system.odds import AbilityOdds, AttackStudy, Odds
from kampfrunde.systems import SYSTEMS

_CLEAR_GAIN = Fraction(15, 100)


@runtime_checkable
class _StudyWithModes(Protocol):
    modes: list[Label]

    def use_mode(self, manner: str) -> None:
        """A manner that names none of them leaves the first."""


def study_of(
    snapshot: Snapshot, attacker: Sheet, defender: Sheet, mode: str | None = None
) -> AttackStudy:
    if attacker.id == defender.id:
        raise InputError("error.same_fighter", name=attacker.name)
    study = SYSTEMS.find(snapshot.system).study(snapshot, attacker.id, defender.id)
    if mode is not None:
        if not isinstance(study, _StudyWithModes) or not study.modes:
            raise InputError("error.no_modes", name=study.weapon)
        modes: Directory[str] = Directory("what.mode")
        for each in study.modes:
            modes.add(each.spellings(), each.de)
        study.use_mode(modes.find(mode))
    return study


def modes_of(study: AttackStudy) -> list[Label]:
    return study.modes if isinstance(study, _StudyWithModes) else []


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


@runtime_checkable
class _AimingStudy(Protocol):
    def chance_on_aim(self, defence: str, aim: str) -> Fraction:
        """One of the odds' `parts`, without working out the damage."""


class OptionOdds:
    """None stands for odds that cannot be had, such as those of a weapon with too many dice."""

    def __init__(self, snapshot: Snapshot, decision: Decision) -> None:
        self._snapshot = snapshot
        self._decision = decision
        self._studies: dict[tuple[str, str, str], AttackStudy] = {}
        self._attacks: dict[tuple[str, str | None, str], tuple[Fraction, Fraction] | None] = {}
        self._abilities: dict[tuple[str, str], AbilityOdds] = {}
        self._too_many_rolls: set[str] = set()  # abilities

    def attack(
        self, target: str, aim: str | None = None, manner: str = ""
    ) -> tuple[Fraction, Fraction] | None:
        """To hit and to knock out, against the defence that the target's tactics would choose."""
        key = self._likeness(target), aim, manner
        if key not in self._attacks:
            try:
                study = self._study(self._decision.fighter or "", target, manner)
                self._attacks[key] = study.hit_and_knock_out(study.usual_defence, aim)
            except InputError:
                self._attacks[key] = None
        return self._attacks[key]

    def ability(self, ability: str, target: str) -> AbilityOdds:
        """`ability` is a candidate's value. `ability_odds.on_a_button` puts them into words."""
        user = self._decision.fighter or ""
        key = ability, user if target == user else self._likeness(target)
        if key not in self._abilities:
            # What had too many dice for one target is not tried again for each of the others.
            most = 0 if ability in self._too_many_rolls else limits.EXACT_ROLLS_FOR_A_BUTTON
            self._abilities[key] = ability_odds(
                self._snapshot, user, ability, target, attended=True, most_rolls=most
            )
            if self._abilities[key].knock_out is None:
                self._too_many_rolls.add(ability)
        return self._abilities[key]

    def _likeness(self, fighter: str) -> str:
        """Copies of one fighter have the same odds until something sets them apart."""
        sheet = next(each for each in self._snapshot.fighters if each.id == fighter)
        return sheet.model_dump_json(exclude={"name", "alias", *tagged(type(sheet), Tag.FIXED)})

    def on_aim(self, target: str, aim: str) -> Fraction:
        """To hit the very part that is aimed at. Only where `attack` has odds."""
        study = self._study(self._decision.fighter or "", target)
        if isinstance(study, _AimingStudy):
            return study.chance_on_aim(study.usual_defence, aim)
        return study.odds(study.usual_defence, aim).parts[aim]

    def aim_that_pays(self, target: str) -> str | None:
        """The aim that is likeliest to knock out, if it is clearly likelier than a plain attack."""
        aims = self._study(self._decision.fighter or "", target).aims
        knock_out = {aim: odds[1] for aim in (None, *aims) if (odds := self.attack(target, aim))}
        best = max(knock_out, key=knock_out.__getitem__, default=None)
        return best if best and knock_out[best] - knock_out.get(None, 0) >= _CLEAR_GAIN else None

    def defence(self, verb: str) -> Fraction | None:
        """The chance to stop the attack, given what has been rolled so far."""
        decision = self._decision
        if decision.against is None or decision.fighter is None:
            return None
        return self._study(decision.against, decision.fighter).chance_to_stop(
            verb, decision.prompt.values
        )

    def _study(self, attacker: str, defender: str, manner: str = "") -> AttackStudy:
        key = attacker, defender, manner
        if key not in self._studies:
            study = SYSTEMS.find(self._snapshot.system).study(self._snapshot, attacker, defender)
            if manner and isinstance(study, _StudyWithModes):
                study.use_mode(manner)
            self._studies[key] = study
        return self._studies[key]
