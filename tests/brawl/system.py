"""Brawl, as the rest of the program sees it."""

from brawl.fight import Brawl, Swung
from brawl.odds import Study
from brawl.records import (
    BrawlEntry,
    BrawlFile,
    BrawlSheet,
    BrawlSheetBuilder,
    BrawlSnapshot,
    Switches,
    starter,
)
from kampfrunde.core.base.records import message
from kampfrunde.core.content import carry_over
from kampfrunde.core.system.column_names import Spellings
from kampfrunde.core.system.contract import Shortcuts, System


def after_fight(entry, start, now):
    wounds = {"wounds": now.max_life - now.life or None}
    return carry_over.without_nothing(carry_over.after_fight(entry, start, now) | wounds)


BRAWL = System(
    name="brawl",
    file_model=BrawlFile,
    fighter_model=BrawlEntry,
    snapshot_model=BrawlSnapshot,
    sheet_builder=BrawlSheetBuilder,
    restore=Brawl,
    commands=lambda state: [],
    modifier_scopes=("all", "attack"),
    defences=(),
    summary=lambda snapshot, sheet: [message("summary.brawl_guard", guard=sheet.guard)],
    study=Study,
    automatic_rules=lambda snapshot: snapshot.rules.model_dump(),
    house_rules=lambda snapshot: [message("house.brawl")],
    starter=starter,
    shortcuts=Shortcuts(attack_verb="attack", target_verbs=("attack",)),
    stored_names={
        "brawl.Entry": BrawlEntry,
        "brawl.File": BrawlFile,
        "brawl.Sheet": BrawlSheet,
        "brawl.Snapshot": BrawlSnapshot,
        "brawl.Switches": Switches,
        "brawl.Swung": Swung,
    },
    after_fight=after_fight,
    care=("set", "lift"),
    spellings=Spellings,
)
