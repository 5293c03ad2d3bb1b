"""Exact odds, from running the rules with every possible roll."""

from fractions import Fraction
from functools import partial
from math import prod
from typing import Any

from kampfrunde.core.base import limits
from kampfrunde.core.base.errors import InputError
from kampfrunde.core.base.names import fold
from kampfrunde.core.base.records import Label, Message, message
from kampfrunde.core.hosts.exact import ExactHost
from kampfrunde.core.model.effects import Effect
from kampfrunde.core.system.odds import (
    Chances,
    Odds,
    Result,
    hindrance,
    left_out,
    named_chances,
    result_figures,
    summed,
)
from kampfrunde.trauma.dialogue import questions
from kampfrunde.trauma.engine.attack import wound
from kampfrunde.trauma.engine.trial import Trial
from kampfrunde.trauma.live import grades
from kampfrunde.trauma.live.declared import Declaration, Deed
from kampfrunde.trauma.live.fight import LAST_PHASE, TraumaFight
from kampfrunde.trauma.live.fighter import Fighter
from kampfrunde.trauma.live.gear import Weapon
from kampfrunde.trauma.model.sheets import PHASES, TraumaSnapshot
from kampfrunde.trauma.movement import reach
from kampfrunde.trauma.rules import ambush, initiative, table_hits
from kampfrunde.trauma.rules.hit_and_defence import Defence, can_defend, defence_works, hit_roll
from kampfrunde.trauma.tactics import choices

_TOO_LATE = LAST_PHASE + 1


class TraumaStudy:
    """The hit roll, the defence and the damage depend on each other through the grade alone."""

    def __init__(self, snapshot: TraumaSnapshot, attacker: str, defender: str) -> None:
        self._whole = snapshot
        self._trial = trial = Trial(snapshot, attacker, defender)
        self._start, self._fight = trial.start, trial.fight
        self._attacker, self._defender = trial.actor, trial.target
        self._host = ExactHost()
        weapon = self._attacker.weapon
        self.weapon: Label = weapon.name
        self.aims: dict[str, Label] = {}
        self.modes: list[Label] = [each.name for each in weapon.modes if each.name is not None]
        self._mode = weapon.mode
        self._results: dict[int, dict[Result, Fraction]] = {}  # by grade
        by_tables, zones = self._fight.by_tables, self._fight.hits.zones
        rows = self._fight.table(zones).rows if by_tables and zones else []
        self.zones: dict[str, Label] = {row.text.de: row.text for row in rows}
        self.remarks: list[Message] = hindrance(self._attacker)
        self.remarks += left_out(snapshot, _effects_of_a_hit(snapshot, weapon))
        self.unused_house_rules: tuple[str, ...] = ()
        situation = reach.best_moment(self._fight, self._attacker, weapon, self._defender)
        self._situation = situation or 0
        if situation is None:
            self.remarks.append(message("odds.once_in_reach"))
        elif situation:
            self.remarks.append(message("odds.position", value=situation))
        options = questions.defence_options(self._defender, weapon)
        self.defences: dict[str, Message | None] = {each.verb: each.forbidden for each in options}
        self.usual_defence: str = choices.choose_defence(self._defender, weapon).value
        setting = self._fight.hits.defence if by_tables else "house"
        self._gm_settles = self._fight.gm_resolves or setting == "gm"
        if setting == "gm":
            self.remarks.append(message("odds.defence_by_the_gm"))
        if setting == "none" or not can_defend(self._defender):
            why = "no_defences" if setting == "none" else "defenceless"
            reason = message(f"reason.{why}", name=self._defender.name)
            self.defences = {verb: None if verb == "none" else reason for verb in self.defences}
            self.usual_defence = Defence.NONE.value

    def use_mode(self, manner: str) -> None:
        self._mode = self._attacker.weapon.mode_for(manner)
        self._results = {}

    def odds(self, defence: str, aim: str | None) -> Odds:
        rolled = self._hit_grades(self._host)
        through = self._unwarded(defence, rolled)
        hit, hits = sum(through.values(), Fraction(0)), self._hits(through, limits.EXACT_ROLLS)
        in_zone = self._host.chances(self._zone) if self.zones else {}
        mode = self._mode.name
        return Odds(
            defence=defence,
            mode=None if mode is None else mode.de,
            hit=hit,
            critical=through.get(grades.SPECIAL_SUCCESS, Fraction(0)),
            fumble=rolled.get(grades.SPECIAL_FAILURE, Fraction(0)),
            parts={zone: hit * in_zone.get(zone, Fraction(0)) for zone in self.zones},
            wounds=named_chances([(each.wounds, chance) for each, chance in hits]),
            **result_figures(hits),
        )

    def hit_and_knock_out(self, defence: str, aim: str | None) -> tuple[Fraction, Fraction]:
        """For a played fight. Where the GM settles hits or defences, only the hit roll is known."""
        if not self._gm_settles:
            through = self._unwarded(defence, self._hit_grades(self._host))
            return sum(through.values(), Fraction(0)), self._knock_out(through)
        rolled = self._hit_grades(ExactHost(attended=True))
        hits = (rolled[grade] for grade in filter(grades.succeeds, rolled))
        return sum(hits, Fraction(0)), Fraction(0)

    def _unwarded(self, defence: str, rolled: dict[int, Fraction]) -> dict[int, Fraction]:
        """By grade, the chance of a hit that the defence does not stop."""
        return {
            grade: rolled[grade] * (1 - self._chance_to_ward(defence, grade))
            for grade in filter(grades.succeeds, rolled)
        }

    def _knock_out(self, through: dict[int, Fraction]) -> Fraction:
        """With too many dice in tables or effects it gives 0, which a button leaves unsaid."""
        if not self._fight.by_tables and not self._attacker.weapon.on_hit:
            felling = [chance * self._chance_to_fell(grade) for grade, chance in through.items()]
            return sum(felling, Fraction(0))
        try:
            hits = self._hits(through, limits.EXACT_ROLLS_FOR_A_BUTTON)
        except InputError:
            self._trial.rewind()
            return Fraction(0)
        return sum([chance for each, chance in hits if each.knocks_out], Fraction(0))

    def _chance_to_fell(self, grade: int) -> Fraction:
        """T18: more damage never fells less."""
        felled = self._host.chances_by_spans(lambda: self._wound(self._host, grade).knocks_out)
        return felled.get(True, Fraction(0))

    def _hits(self, through: dict[int, Fraction], most_rolls: int) -> list[tuple[Result, Fraction]]:
        for grade in through:
            if grade not in self._results:
                host = ExactHost(False, most_rolls // len(through))
                self._results[grade] = host.chances(partial(self._wound, host, grade))
        return [
            (result, chance * given_a_hit)
            for grade, chance in through.items()
            for result, given_a_hit in self._results[grade].items()
        ]

    def _zone(self) -> str:
        number = table_hits.roll_zone(self._fight, self._host, self._attacker)
        return self._fight.table(self._fight.hits.zones).row(number).text.de

    def _hit_grades(self, host: ExactHost) -> dict[int, Fraction]:
        fight, attacker = self._fight, self._attacker
        return host.chances(
            partial(hit_roll, fight, host, attacker, attacker.weapon, self._situation)
        )

    def chance_to_stop(self, defence: str, prompt: dict[str, Any]) -> Fraction:
        return self._chance_to_ward(defence, grades.NAMES.index(prompt["grade"]))

    def _chance_to_ward(self, defence: str, grade: int) -> Fraction:
        fight, host = self._fight, self._host
        warding = partial(defence_works, fight, host, self._defender, Defence(defence), grade)
        return host.chances(warding).get(True, Fraction(0))

    def _wound(self, host: ExactHost, grade: int) -> Result:
        fight, attacker = self._fight, self._attacker
        damage = wound(fight, host, attacker, attacker.weapon, self._mode, self._defender, grade)
        return self._trial.result(host, damage if fight.by_tables and not fight.hits.life else 0)

    def further_chances(self) -> dict[str, Chances]:
        own = self._host.chances(partial(self._phases, self._attacker, self._defender))
        other = self._host.chances(partial(self._phases, self._defender, self._attacker))
        order = dict.fromkeys(("before", "together", "after", "neither"), Fraction(0)) | summed(
            (_order(phases, other_phases), chance * other_chance)
            for phases, chance in own.items()
            for other_phases, other_chance in other.items()
        )
        chances = {"phases": _by_phase(own), "defender_phases": _by_phase(other), "strikes": order}
        if self._fight.ambush and self._fight.ambush.spotting and not self._fight.round:
            chances |= self._spotting()
        return chances

    def _phases(self, fighter: Fighter, target: Fighter) -> tuple[int, ...]:
        """On EE the fighter's tactics choose."""
        mode = self._mode.name if fighter is self._attacker else None
        manner = "" if mode is None else mode.de
        fighter.declaration = Declaration(Deed.ATTACK, fighter.weapon.number, target.index, manner)
        initiative.roll_for(self._fight, self._host, fighter)
        early = choices.strikes_early(self._fight, fighter)
        fighter.phases = initiative.phases_earned(fighter.initiative, early=early)
        phases = fighter.phase_list()[: fighter.attacks_left]
        fighter.rewind(self._start.fighters[fighter.index])
        return phases

    def _chance_to_spot(self, fight: TraumaFight, victim: Fighter, worst_hiding: int) -> Fraction:
        purpose = ambush.spotting_check(fight, self._host, victim, worst_hiding)
        rolled = self._host.chances(partial(ambush.roll, fight, self._host, victim, purpose))
        needed = ambush.needed_grade(worst_hiding, purpose)
        return sum((chance for grade, chance in rolled.items() if grade >= needed), Fraction(0))

    def _spotting(self) -> dict[str, Chances]:
        fight, host = TraumaFight(self._whole), self._host
        worst = {grades.SPECIAL_SUCCESS: Fraction(1)}
        for lurker in ambush.lurkers(fight):
            hiding = host.chances(partial(ambush.roll, fight, host, lurker, "hide"))
            worst = summed((min(a, b), worst[a] * hiding[b]) for a in worst for b in hiding)
        victims = ambush.victims(fight)
        spots: list[tuple[str, Fraction]] = []
        outcomes = dict.fromkeys(("all", "some", "unnoticed"), Fraction(0))
        for worst_hiding, chance in worst.items():
            each = [self._chance_to_spot(fight, victim, worst_hiding) for victim in victims]
            spots += [
                (victim.name, chance * own) for victim, own in zip(victims, each, strict=True)
            ]
            outcomes["all"] += chance * prod(each)
            outcomes["unnoticed"] += chance * prod(1 - own for own in each)
        outcomes["some"] = 1 - outcomes["all"] - outcomes["unnoticed"]
        return {"spots_ambush": summed(spots), "ambush": outcomes} if victims else {}


def _effects_of_a_hit(snapshot: TraumaSnapshot, weapon: Weapon) -> list[Effect]:
    effects = [each.record for each in weapon.on_hit]
    for name, _ in snapshot.own_tables():
        for row in snapshot.tables[fold(name)].rows:
            effects.extend(row.effects)
    return effects


def _by_phase(chances: dict[tuple[int, ...], Fraction]) -> Chances:
    """They add up to more than 1 where EE gives two attacks."""
    acting = summed((str(phase), chance) for phases, chance in chances.items() for phase in phases)
    never = chances.get((), Fraction(0))
    return {str(phase): acting.get(str(phase), Fraction(0)) for phase in PHASES} | {"none": never}


def _order(own: tuple[int, ...], other: tuple[int, ...]) -> str:
    first, other_first = min(own, default=_TOO_LATE), min(other, default=_TOO_LATE)
    if first == other_first:
        return "neither" if first == _TOO_LATE else "together"
    return "before" if first < other_first else "after"
