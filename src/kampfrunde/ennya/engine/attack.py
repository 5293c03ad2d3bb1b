"""The course of one attack, and of a roll on the critical or fumble table that follows it."""

from kampfrunde.core.effects import tables
from kampfrunde.core.live import foes
from kampfrunde.core.live.host import Host
from kampfrunde.ennya.dialogue import attack_questions
from kampfrunde.ennya.live.fight import EnnyaFight
from kampfrunde.ennya.live.fighter import Fighter
from kampfrunde.ennya.live.gear import Part
from kampfrunde.ennya.live.result_tables import AfterBlow, PendingRoll
from kampfrunde.ennya.model import events
from kampfrunde.ennya.model.result_tables import TABLE_DIE
from kampfrunde.ennya.rules import exchange
from kampfrunde.ennya.rules.defences import can_defend
from kampfrunde.ennya.rules.exchange import Blow
from kampfrunde.ennya.tactics import fixed


def attack(
    fight: EnnyaFight, host: Host, attacker: Fighter, defender: Fighter, aim: Part | None
) -> None:
    fight.attacks_made += 1
    fight.reveal(host, attacker)
    if fight.remembers_foes:
        foes.take_on(fight, attacker, defender)
        foes.note_attack(fight, attacker, defender)
    blow = Blow(attacker, defender, aim)
    if host.listening:
        fight.tell(host, exchange.attack_event(blow))
    if fight.rules.defence_after_roll:
        exchange.roll_attack(host, blow)
        if blow.attack_face != 1:
            _choose_defence(fight, host, blow)
    else:
        _choose_defence(fight, host, blow)
        exchange.roll_attack(host, blow)
    exchange.roll_defence(fight, host, blow)
    if host.listening:
        fight.tell(host, exchange.contest_event(blow))
    exchange.apply_outcome(fight, host, blow)


def _choose_defence(fight: EnnyaFight, host: Host, blow: Blow) -> None:
    if can_defend(blow.defender):
        blow.defence = fixed.choose_defence(fight, blow)
        if host.asking:
            blow.defence = attack_questions.ask_defence(fight, host, blow)


def roll_on_table(fight: EnnyaFight, host: Host, pending: PendingRoll) -> None:
    roller, opponent = pending.roller, pending.opponent
    # E19: a fumbled parry counts even if the blow that it let through was a knockout.
    if not roller.is_present() or not opponent.is_present():
        return
    table = fight.critical_table if pending.critical else fight.fumble_table
    face = host.roll(roller, pending.table_name(), 1, TABLE_DIE)
    row = table.row(face)
    occasion = AfterBlow(pending, row.text, pending.rule())
    fits = tables.fits(fight, row, occasion)
    if host.listening:
        rolled = events.TableRoll(
            fighter=roller.id,
            target=opponent.id,
            rule=pending.rule(),
            table=pending.table_name(),
            face=face,
            result=row.text,
            source=row.source,
        )
        fight.tell(host, rolled)
    effects = row.effects if fits else None
    if fits and not row.effects and row.source == "house":
        return  # Nothing to confirm. A row of the group's own may mean more than its effects say.
    # If a fumble does not fit, the GM may invent a mishap, whatever the switch says.
    if host.asking and (fight.rules.confirms_results or not (fits or pending.critical)):
        effects = attack_questions.ask_result(fight, host, occasion, row, fits=fits)
    if effects is not None:
        fight.apply_all(host, effects, occasion)
    elif host.listening:
        dropped = events.ResultDropped(
            fighter=roller.id, target=opponent.id, rule=pending.rule(), fits=fits
        )
        fight.tell(host, dropped)
