"""Conditions that the GM has made up in mid-fight."""

from kampfrunde.core.base.records import Label
from kampfrunde.core.model.conditions import Condition
from kampfrunde.web.session.open_fights import OpenFight


def made_up_conditions(fight: OpenFight) -> dict[Label, Condition]:
    """Those that someone bears, and that neither the encounter nor the catalogue defines."""
    borne = {it.name: it.definition for sheet in fight.state.fighters for it in sheet.conditions}
    catalogue = fight.journal.encounter_now().sheet_builder.effects if borne else None
    if catalogue is None:
        return {}
    return {name: it for name, it in borne.items() if not catalogue.conditions.get(name.de)}
