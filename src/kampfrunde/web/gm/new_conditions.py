"""Conditions that the GM has made up in mid-fight."""

from kampfrunde.core.base.names import fold
from kampfrunde.core.base.records import Label
from kampfrunde.core.content.kinds import CONDITIONS, names_of
from kampfrunde.core.model.conditions import Condition
from kampfrunde.web.session.open_fights import OpenFight


def made_up_conditions(fight: OpenFight) -> dict[Label, Condition]:
    """Those that someone bears, and that neither the encounter nor the catalogue defines."""
    borne = {it.name: it.definition for sheet in fight.state.fighters for it in sheet.conditions}
    defined, catalogue = (
        fight.journal.encounter.sheet_builder.effects,
        fight.journal.copies.catalogue,
    )
    new = {
        name: it for name, it in borne.items() if defined and not defined.conditions.get(name.de)
    }
    listed = catalogue().get(CONDITIONS, ()) if new and catalogue else ()
    kept = {name for each in listed for name in names_of(each)}
    return {name: it for name, it in new.items() if fold(name.de) not in kept}
