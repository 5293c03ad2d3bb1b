"""X7: rolling on a group's table."""

from kampfrunde.core.base import limits
from kampfrunde.core.live.combatant import Combatant
from kampfrunde.core.live.definitions import Effect, Row, Table
from kampfrunde.core.live.fight import LiveFight
from kampfrunde.core.live.host import Host
from kampfrunde.core.live.occasion import Occasion
from kampfrunde.core.model import effect_events as events


def roll(fight: LiveFight, host: Host, effect: Effect, occasion: Occasion) -> None:
    table = fight.table(effect.name)
    if occasion.depth >= limits.TABLE_DEPTH or occasion.table_rolls >= limits.TABLE_ROLLS:
        if host.listening:
            fight.tell(host, events.TableVoid(fighter=occasion.roller.id, name=table.name))
        return
    occasion.table_rolls += 1
    host.expect_spans("table", table.ends, table.dice.bonus)
    number = occasion.roll(host, effect, table.dice, "table", table.name) + table.dice.bonus
    look_up(fight, host, table, number, occasion.affected_by(effect), occasion)


def look_up(
    fight: LiveFight, host: Host, table: Table, number: int, subject: Combatant, occasion: Occasion
) -> None:
    row, before = table.row(number), occasion.subject
    occasion.subject = subject
    fitting = fits(fight, row, occasion)
    if host.listening:
        fight.tell(host, result(table, number, occasion.roller.id, subject.id, fitting))
    if fitting:
        apply_row(fight, host, row, occasion)
    occasion.subject = before


def result(
    table: Table, number: int, roller: str | None, subject: str | None, fitting: bool
) -> events.TableResult:
    return events.TableResult(
        fighter=roller,
        target=None if subject == roller else subject,
        name=table.name,
        dice=table.dice.notation() if table.dice.terms else None,
        number=number,
        result=table.row(number).text,
        fits=fitting,
        concealed=roller is None,  # Without a fighter, it is the GM's own business.
    )


def fits(fight: LiveFight, row: Row, occasion: Occasion) -> bool:
    for word in row.when:
        if not fight.holds(word, occasion):
            return False
    return True


def apply_row(fight: LiveFight, host: Host, row: Row, occasion: Occasion) -> None:
    source = occasion.source
    occasion.source = row.text
    occasion.depth += 1
    fight.apply_all(host, row.effects, occasion)
    occasion.depth -= 1
    occasion.source = source
