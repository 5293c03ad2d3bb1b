"""Exact odds, from running the rules of an exchange with every possible roll."""

from fractions import Fraction
from typing import Any, Final, NamedTuple, final

from kampfrunde.core.base import limits
from kampfrunde.core.base.errors import InputError
from kampfrunde.core.base.records import Label, Message, message
from kampfrunde.core.hosts.exact import ExactHost
from kampfrunde.core.system.odds import (
    DEFENDING_PIECE,
    Chances,
    Odds,
    Result,
    damage_figures,
    hindrance,
    left_out,
    result_figures,
    summed,
)
from kampfrunde.ennya.dialogue import attack_questions
from kampfrunde.ennya.engine.trial import Trial
from kampfrunde.ennya.live.gear import Part
from kampfrunde.ennya.live.result_tables import PendingRoll
from kampfrunde.ennya.model.sheets import EnnyaSnapshot
from kampfrunde.ennya.rules import exchange, wear, wounds
from kampfrunde.ennya.rules.defences import Defence, can_defend
from kampfrunde.ennya.rules.exchange import Blow
from kampfrunde.ennya.rules.verdict import Verdict
from kampfrunde.ennya.setup.house_rules_used import TABLE_RULES
from kampfrunde.ennya.tactics import fixed

_NO_CHANCE: Final = Fraction(0)


class Contest(NamedTuple):
    verdict: Verdict
    lands: bool
    aim_held: bool
    wears_attack: bool
    wears_defence: bool


class Wound(NamedTuple):
    """More damage never takes one of these back."""

    disables: bool
    knocks_out: bool
    wears_armour: bool


class Aftermath(NamedTuple):
    """Of a hit by a weapon with effects, which may reach other parts than the one hit."""

    result: Result
    disabled: tuple[str, ...]
    wears_armour: bool


@final
class Study:
    """The contest and the wound are independent, so each is enumerated by itself."""

    def __init__(self, snapshot: EnnyaSnapshot, attacker: str, defender: str) -> None:
        self._trial = trial = Trial(snapshot, attacker, defender)
        self._start, self._fight = trial.start, trial.fight
        self._attacker, self._defender = trial.actor, trial.target
        if not self._attacker.armed:
            raise InputError("error.unarmed", name=self._attacker.name)
        if not snapshot.begun:
            self._defender.ready_in = self._start.fighter(defender).ready_in = 0
        self._host = ExactHost()
        self._contests: dict[tuple[str, int | None], dict[Contest, Fraction]] = {}
        self._wounds: dict[int, dict[Wound, Fraction]] = {}
        self._damage_by_rs: dict[int, dict[int, Fraction]] = {}
        self._aftermaths: dict[int, dict[Aftermath, Fraction]] = {}
        self._too_slow_for_buttons = False
        self._rolled_parts: Chances = {}
        self.weapon: Label = self._attacker.weapon.name
        self.aims: dict[str, Label] = {part.key: part.name for part in self._defender.parts}
        self.zones: dict[str, Label] = self.aims
        self.remarks: list[Message] = [message("odds.without_tables"), *hindrance(self._attacker)]
        self.remarks += left_out(snapshot, [each.record for each in self._attacker.weapon.on_hit])
        if self._attacker.weapon.missile and self._defender.shelter():
            name, penalty = self._defender.name, self._defender.shelter()
            self.remarks.append(message("odds.in_cover", name=name, penalty=penalty))
        self.unused_house_rules: tuple[str, ...] = TABLE_RULES
        options = attack_questions.defence_options(
            self._fight, self._defender, self._attacker.weapon
        )
        self.defences: dict[str, Message | None] = {each.verb: each.forbidden for each in options}
        self.usual_defence: str = Defence.NONE.value
        if can_defend(self._defender):
            blow = Blow(self._attacker, self._defender, None)
            self.usual_defence = fixed.choose_defence(self._fight, blow).value
        else:
            reason = message("reason.defenceless", name=self._defender.name)
            self.defences = {verb: None if verb == "none" else reason for verb in self.defences}

    def further_chances(self) -> dict[str, Chances]:
        return {}

    def hit_and_knock_out(self, defence: str, aim: str | None) -> tuple[Fraction, Fraction]:
        parts = self._parts(defence, aim)
        if self._attacker.weapon.on_hit:
            return sum(parts.values(), _NO_CHANCE), self._knock_out_with_effects(parts)
        hit = knock_out = _NO_CHANCE
        for part in self._defender.parts:
            hit += parts[part.key]
            for wound, chance in self._wound(part).items():
                knock_out += parts[part.key] * chance if wound.knocks_out else _NO_CHANCE
        return hit, knock_out

    def _knock_out_with_effects(self, parts: Chances) -> Fraction:
        """With too many dice it gives 0, which a button leaves unsaid."""
        if not self._too_slow_for_buttons:
            try:
                hits = self._hits_with_effects(parts, limits.EXACT_ROLLS_FOR_A_BUTTON)
                return sum([chance for each, chance in hits if each.result.knocks_out], _NO_CHANCE)
            except InputError:
                self._trial.rewind()
                self._too_slow_for_buttons = True
        return _NO_CHANCE

    def chance_on_aim(self, defence: str, aim: str) -> Fraction:
        return self._parts(defence, aim)[aim]

    def _parts(self, defence: str, aim: str | None) -> Chances:
        """The chance of a hit on each part."""
        aimed = None if aim is None else self._defender.part_named(aim)
        on_aim = on_rolled_part = _NO_CHANCE
        for contest, chance in self._contest(defence, aimed).items():
            if contest.lands and contest.aim_held:
                on_aim += chance
            elif contest.lands:
                on_rolled_part += chance
        if not self._rolled_parts:
            self._rolled_parts = self._host.chances(self._roll_part)
        parts = {
            part.key: on_rolled_part * self._rolled_parts[part.key] for part in self._defender.parts
        }
        if aimed is not None:
            parts[aimed.key] += on_aim
        return parts

    def chance_to_stop(self, defence: str, prompt: dict[str, Any]) -> Fraction:
        blow, seen = Blow(self._attacker, self._defender, None), prompt.get("attack")
        blow.defence = Defence(defence)

        def lands() -> bool:
            if seen is None:
                exchange.roll_attack(self._host, blow)
            else:
                blow.attack_face = dict(seen)["face"]
            exchange.roll_defence(self._fight, self._host, blow)
            return blow.lands()

        return self._host.chances(lands).get(False, _NO_CHANCE)

    def odds(self, defence: str, aim: str | None) -> Odds:
        aimed = None if aim is None else self._defender.part_named(aim)
        verdicts = dict.fromkeys(Verdict, _NO_CHANCE)
        attack_wears = defence_wears = _NO_CHANCE
        for contest, chance in self._contest(defence, aimed).items():
            verdicts[contest.verdict] += chance
            attack_wears += chance if contest.wears_attack else _NO_CHANCE
            defence_wears += chance if contest.wears_defence else _NO_CHANCE
        parts = self._parts(defence, aim)
        has_effects = len(self._attacker.weapon.on_hit) > 0
        figures = self._effect_figures(parts) if has_effects else self._wound_figures(parts)
        piece = wear.used_piece(self._defender, Defence(defence) is Defence.SHIELD)
        figures["wear"] |= {
            "attack": attack_wears if self._attacker.weapon.can_wear() else _NO_CHANCE,
            DEFENDING_PIECE: defence_wears if piece.can_wear() else _NO_CHANCE,
        }
        return Odds(
            defence=defence,
            aim=aim,
            hit=sum(parts.values(), _NO_CHANCE),
            critical=verdicts[Verdict.CRITICAL],
            fumble=verdicts[Verdict.FUMBLE],
            parts=parts,
            **figures,
        )

    def _effect_figures(self, parts: Chances) -> dict[str, Any]:
        hits = self._hits_with_effects(parts, limits.EXACT_ROLLS)
        disabling = summed([(key, chance) for each, chance in hits for key in each.disabled])
        armour_wears = sum([chance for each, chance in hits if each.wears_armour], _NO_CHANCE)
        figures = result_figures([(each.result, chance) for each, chance in hits])
        figures["disable"] = {key: disabling.get(key, _NO_CHANCE) for key in parts}
        figures["wear"] = {"armour": armour_wears}
        return figures

    def _hits_with_effects(
        self, parts: Chances, most_rolls: int
    ) -> list[tuple[Aftermath, Fraction]]:
        body = self._defender.parts
        return [
            (aftermath, parts[part.key] * given_a_hit)
            for part in body
            for aftermath, given_a_hit in self._aftermath(part, most_rolls // len(body)).items()
        ]

    def _aftermath(self, part: Part, most_rolls: int) -> dict[Aftermath, Fraction]:
        if part.number in self._aftermaths:
            return self._aftermaths[part.number]
        host, victim = self._trial.host(most_rolls), self._defender
        usable, armour = [each for each in victim.parts if each.life > 0], _durability(victim.parts)

        def aftermath() -> Aftermath:
            blow = PendingRoll(self._attacker, victim, critical=True)
            exchange.strike_with_effects(self._fight, host, blow, part)
            disabled = tuple([each.key for each in usable if each.life == 0])
            wears_armour = _durability(victim.parts) < armour
            return Aftermath(self._trial.result(), disabled, wears_armour)

        self._aftermaths[part.number] = host.chances(aftermath)
        return self._aftermaths[part.number]

    def _wound_figures(self, parts: Chances) -> dict[str, Any]:
        disabling: list[tuple[str, Fraction]] = []
        knock_out = armour_wears = _NO_CHANCE
        for part in self._defender.parts:
            for wound, given_a_hit in self._wound(part).items():
                chance = parts[part.key] * given_a_hit
                disabling.append((part.key, chance if wound.disables else _NO_CHANCE))
                knock_out += chance if wound.knocks_out else _NO_CHANCE
                armour_wears += chance if wound.wears_armour else _NO_CHANCE
        figures = {
            "knock_out": knock_out,
            "disable": summed(disabling),
            "wear": {"armour": armour_wears},
        }
        return {**damage_figures(self._hits(parts)), **figures}

    def _hits(self, parts: Chances) -> list[tuple[int, Fraction]]:
        """Parts with the same RS take the same damage, so one of them stands for all."""
        body = self._defender.parts
        for part in body:
            if part.rs() not in self._damage_by_rs:
                self._damage_by_rs[part.rs()] = self._damage(part)
        by_rs = summed([(part.rs(), parts[part.key]) for part in body])
        return [
            (damage, chance * given_a_hit)
            for rs, chance in by_rs.items()
            for damage, given_a_hit in self._damage_by_rs[rs].items()
        ]

    def _damage(self, part: Part) -> dict[int, Fraction]:
        def damage() -> int:
            dealt = wounds.strike(self._fight, self._host, self._attacker, self._defender, part)
            self._fight.rewind(self._start)
            return dealt

        return self._host.chances(damage)

    def _roll_part(self) -> str:
        return self._defender.part_at(wounds.roll_location(self._host, self._attacker)).key

    def _contest(self, defence: str, aim: Part | None) -> dict[Contest, Fraction]:
        blow = Blow(self._attacker, self._defender, aim)
        blow.defence = Defence(defence)

        def contest() -> Contest:
            exchange.roll_attack(self._host, blow)
            exchange.roll_defence(self._fight, self._host, blow)
            return Contest(
                verdict=blow.verdict,
                lands=blow.lands(),
                aim_held=blow.aim_held,
                wears_attack=blow.fumbled(),
                wears_defence=blow.wears_defence(),
            )

        key = defence, None if aim is None else aim.aim_penalty
        if key not in self._contests:
            self._contests[key] = self._host.chances(contest)
        return self._contests[key]

    def _wound(self, part: Part) -> dict[Wound, Fraction]:
        fight, victim, armour = self._fight, self._defender, part.armour

        def wound() -> Wound:
            life, status, ha = part.life, victim.status, 0 if armour is None else armour.ha
            wounds.strike(fight, self._host, self._attacker, victim, part)
            outcome = Wound(
                disables=life > 0 and part.life == 0,
                knocks_out=victim.status is not status,
                wears_armour=armour is not None and armour.ha != ha,
            )
            fight.rewind(self._start)
            return outcome

        if part.number not in self._wounds:
            self._wounds[part.number] = self._host.chances_by_spans(wound)
        return self._wounds[part.number]


def _durability(parts: list[Part]) -> int:
    return sum([0 if part.armour is None else part.armour.ha for part in parts])
