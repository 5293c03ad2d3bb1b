"""TRAUMA, as the rest of the program sees it."""

from kampfrunde.core.outlook import MapRules
from kampfrunde.core.spellings import spellings_in
from kampfrunde.core.system import ForPlayers, Shortcuts, System
from kampfrunde.trauma.assumptions import automatic_rules, house_rules
from kampfrunde.trauma.commands import commands
from kampfrunde.trauma.defences import Defence
from kampfrunde.trauma.entries import TraumaFighterEntry, TraumaFile
from kampfrunde.trauma.fight import Fight
from kampfrunde.trauma.lasting import after_fight
from kampfrunde.trauma.odds import Study
from kampfrunde.trauma.outfitter import TraumaOutfitter, starter
from kampfrunde.trauma.outlook import outlooks, plans
from kampfrunde.trauma.sheets import TraumaSnapshot
from kampfrunde.trauma.stored_names import STORED_NAMES
from kampfrunde.trauma.summary import summary

TRAUMA = System(
    name="trauma",
    file_model=TraumaFile,
    fighter_model=TraumaFighterEntry,
    snapshot_model=TraumaSnapshot,
    outfitter=TraumaOutfitter,
    restore=Fight,
    commands=commands,
    modifier_scopes=("all", "attack", "defence", "damage", "initiative"),
    defences=tuple(defence.value for defence in Defence),
    summary=summary,
    study=Study,
    automatic_rules=automatic_rules,
    house_rules=house_rules,
    arenas=lambda: starter().arenas,
    starter=starter,
    stored_names=STORED_NAMES,
    after_fight=after_fight,
    spellings=lambda: spellings_in("kampfrunde.trauma"),
    care=("set", "lift", "heal"),
    map_rules=MapRules(plans, outlooks),
    shortcuts=Shortcuts(declared_together=("declaration", "move")),
    for_players=ForPlayers(
        details=("target", "weapon", "manner", "name", "text", "to", "speed", "path", "heading"),
        roll_values=("value",),
        decision_values={
            "opening": ("weapon",),
            "move": ("position", "heading", "speed", "low", "high"),
            "declaration": ("weapon",),
            "phases": (),
            "single_phase": (),
            "ward": ("attacker", "weapon", "grade", "parry", "dodge"),
        },
    ),
)
