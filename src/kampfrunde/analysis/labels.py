"""Exact odds for the options of an open question."""

from fractions import Fraction

from kampfrunde.core.base.errors import InputError
from kampfrunde.core.model.questions import Decision
from kampfrunde.core.model.snapshot import Snapshot
from kampfrunde.core.schema.field_tags import Tag, tagged
from kampfrunde.core.system.odds import AttackStudy
from kampfrunde.systems import SYSTEMS


class OptionOdds:
    """None stands for odds that cannot be had, such as those of a weapon with too many dice."""

    def __init__(self, snapshot: Snapshot, decision: Decision) -> None:
        self._snapshot = snapshot
        self._decision = decision
        self._studies: dict[tuple[str, str], AttackStudy] = {}
        self._attacks: dict[tuple[str, str | None], tuple[Fraction, Fraction] | None] = {}

    def attack(self, target: str, aim: str | None = None) -> tuple[Fraction, Fraction] | None:
        """To hit and to knock out, against the defence that the target's tactics would choose."""
        sheet = next(each for each in self._snapshot.fighters if each.id == target)
        # Copies of one fighter have the same odds until something sets them apart.
        key = sheet.model_dump_json(exclude={"name", "alias", *tagged(type(sheet), Tag.FIXED)}), aim
        if key not in self._attacks:
            try:
                study = self._study(self._decision.fighter or "", target)
                self._attacks[key] = study.hit_and_knock_out(study.usual_defence, aim)
            except InputError:
                self._attacks[key] = None
        return self._attacks[key]

    def on_aim(self, target: str, aim: str) -> Fraction:
        """To hit the very part that is aimed at. Only where `attack` has odds."""
        study = self._study(self._decision.fighter or "", target)
        return study.odds(study.usual_defence, aim).parts[aim]

    def defence(self, verb: str) -> Fraction | None:
        """The chance to stop the attack, given what has been rolled so far."""
        decision = self._decision
        if decision.against is None or decision.fighter is None:
            return None
        return self._study(decision.against, decision.fighter).chance_to_stop(
            verb, decision.prompt.values
        )

    def _study(self, attacker: str, defender: str) -> AttackStudy:
        if (attacker, defender) not in self._studies:
            system = SYSTEMS.find(self._snapshot.system)
            self._studies[attacker, defender] = system.study(self._snapshot, attacker, defender)
        return self._studies[attacker, defender]
