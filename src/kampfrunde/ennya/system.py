"""Ennya, as the rest of the program sees it."""

from kampfrunde.core.spellings import spellings_in
from kampfrunde.core.system import ForPlayers, Shortcuts, System
from kampfrunde.ennya.actions import MODIFIER_SCOPES
from kampfrunde.ennya.assumptions import automatic_rules, house_rules
from kampfrunde.ennya.commands import commands
from kampfrunde.ennya.defences import Defence
from kampfrunde.ennya.entries import EnnyaFighterEntry, EnnyaFile
from kampfrunde.ennya.fight import Fight
from kampfrunde.ennya.lasting import after_fight
from kampfrunde.ennya.odds import Study
from kampfrunde.ennya.outfitter import EnnyaOutfitter, starter
from kampfrunde.ennya.sheets import EnnyaSnapshot
from kampfrunde.ennya.stored_names import STORED_NAMES
from kampfrunde.ennya.summary import summary

ENNYA = System(
    name="ennya",
    file_model=EnnyaFile,
    fighter_model=EnnyaFighterEntry,
    snapshot_model=EnnyaSnapshot,
    outfitter=EnnyaOutfitter,
    restore=Fight,
    commands=commands,
    modifier_scopes=MODIFIER_SCOPES,
    defences=tuple(defence.value for defence in Defence),
    summary=summary,
    study=Study,
    automatic_rules=automatic_rules,
    house_rules=house_rules,
    arenas=lambda: starter().arenas,
    starter=starter,
    stored_names=STORED_NAMES,
    after_fight=after_fight,
    spellings=lambda: spellings_in("kampfrunde.ennya"),
    care=("set", "lift", "damage", "heal", "first_aid", "bandage", "time", "repair", "rise"),
    shortcuts=Shortcuts(rolled_at_once=("attack",), harming=("damage",)),
    for_players=ForPlayers(
        details=("target", "aim", "weapon", "until", "name", "rounds", "text"),
        roll_values=("part",),
        decision_values={"turn": ("weapon",), "defence": ("attacker", "weapon", "attack")},
    ),
)
