"""Exact odds, from running the rules with every possible roll."""

from fractions import Fraction
from functools import partial
from math import prod
from typing import Any

from kampfrunde.core.base.records import Label, Message, message
from kampfrunde.core.hosts.exact import ExactHost
from kampfrunde.core.system.odds import Chances, Odds, damage_figures, summed
from kampfrunde.trauma.dialogue import questions
from kampfrunde.trauma.live import grades
from kampfrunde.trauma.live.declared import Declaration, Deed
from kampfrunde.trauma.live.fight import LAST_PHASE, TraumaFight
from kampfrunde.trauma.live.fighter import Fighter
from kampfrunde.trauma.model.sheets import PHASES, TraumaSnapshot
from kampfrunde.trauma.movement import reach
from kampfrunde.trauma.rules import ambush, initiative, wounds
from kampfrunde.trauma.rules.hit_and_defence import Defence, can_defend, defence_works, hit_roll
from kampfrunde.trauma.tactics import choices

_TOO_LATE = LAST_PHASE + 1


class TraumaStudy:
    """The hit roll, the defence and the damage depend on each other through the grade alone."""

    def __init__(self, snapshot: TraumaSnapshot, attacker: str, defender: str) -> None:
        self._whole = snapshot
        pair = tuple([sheet for sheet in snapshot.fighters if sheet.id in (attacker, defender)])
        snapshot = snapshot.model_copy(update={"fighters": pair, "queue": (), "called": None})
        self._start, self._fight = TraumaFight(snapshot), TraumaFight(snapshot)
        # What waits for the end of the phase is the work of other attacks.
        for fighter in (*self._start.fighters, *self._fight.fighters):
            fighter.forget_coming()
        self._attacker = self._fight.fighter(attacker)
        self._defender = self._fight.fighter(defender)
        self._host = ExactHost()
        weapon = self._attacker.weapon
        self.weapon: Label = weapon.name
        self.aims: dict[str, Label] = {}
        self.remarks: list[Message] = []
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
        if not can_defend(self._defender):
            reason = message("reason.defenceless", name=self._defender.name)
            self.defences = {verb: None if verb == "none" else reason for verb in self.defences}
            self.usual_defence = Defence.NONE.value

    def odds(self, defence: str, aim: str | None) -> Odds:
        host = self._host
        rolled = self._hit_grades(host)
        through = self._unwarded(defence, rolled)
        hits = [
            (wound, chance * given_a_hit)
            for grade, chance in through.items()
            for wound, given_a_hit in host.chances(partial(self._wound, grade)).items()
        ]
        figures = {
            "defence": defence,
            "hit": sum(through.values()),
            "critical": through.get(grades.SPECIAL_SUCCESS, 0),
            "fumble": rolled.get(grades.SPECIAL_FAILURE, 0),
            "knock_out": sum(chance for (_, knocks_out), chance in hits if knocks_out),
        }
        return Odds.model_validate(
            figures | damage_figures((wound[0], chance) for wound, chance in hits)
        )

    def hit_and_knock_out(self, defence: str, aim: str | None) -> tuple[Fraction, Fraction]:
        """For a played fight. T16: where the GM resolves hits, only the hit roll is known."""
        if not self._fight.gm_resolves:
            through = self._unwarded(defence, self._hit_grades(self._host))
            felling = [chance * self._chance_to_fell(grade) for grade, chance in through.items()]
            return sum(through.values(), Fraction(0)), sum(felling, Fraction(0))
        with_gm = ExactHost()
        with_gm.attended = True
        rolled = self._hit_grades(with_gm)
        hits = (rolled[grade] for grade in filter(grades.succeeds, rolled))
        return sum(hits, Fraction(0)), Fraction(0)

    def _unwarded(self, defence: str, rolled: dict[int, Fraction]) -> dict[int, Fraction]:
        """By grade, the chance of a hit that the defence does not stop."""
        return {
            grade: rolled[grade] * (1 - self._chance_to_ward(defence, grade))
            for grade in filter(grades.succeeds, rolled)
        }

    def _chance_to_fell(self, grade: int) -> Fraction:
        return self._host.chances_by_spans(lambda: self._wound(grade)[1]).get(True, Fraction(0))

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

    def _wound(self, grade: int) -> tuple[int, bool]:
        fight, attacker, target = self._fight, self._attacker, self._defender
        stood = target.stands_on_map()
        damage = wounds.roll_damage(
            fight, self._host, attacker, attacker.weapon.mode, target, grade
        )
        wounds.take_effect(fight, self._host)
        knocks_out = stood and not target.stands_on_map()
        fight.rewind(self._start)
        return damage, knocks_out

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
        fighter.declaration = Declaration(Deed.ATTACK, fighter.weapon.number, target.index)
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
