"""X8: the check that a group's hit tables, wound rules and armour fit each other."""

from collections.abc import Callable, Iterable

from kampfrunde.core.base.errors import InputError, located
from kampfrunde.core.base.names import Directory
from kampfrunde.core.model.tables import Table
from kampfrunde.trauma.model.hits import Hits
from kampfrunde.trauma.model.sheets import TraumaSheet


def check_hits(
    hits: Hits, find_table: Callable[[str], Table], sheets: Iterable[TraumaSheet] = ()
) -> None:
    """A misspelt zone would silently leave a fighter without armour, or a hit without a wound."""
    zones: Directory[bool] = Directory("what.zone")
    with located("place.key", name="hits"):
        if hits.zones:
            with located("place.key", name="zones"):
                table = find_table(hits.zones)
                if table.dice is None:
                    raise InputError("error.table_without_dice", name=table.name)
            for row in table.rows:
                zones.add(row.text.spellings(), True)
        for number, rule in enumerate(hits.wounds, 1):
            with located("place.key", name="wounds"), located("place.number", number=number):
                find_table(rule.table)
                if rule.zone and not hits.zones:
                    raise InputError("error.no_zones", name=rule.zone)
                if rule.zone:
                    zones.find(rule.zone)
    for sheet in sheets if hits.zones else ():
        with located("place.fighter", name=sheet.name), located("place.key", name="armour"):
            for zone in filter(None, (each.zone for each in sheet.protection)):
                zones.find(zone)
