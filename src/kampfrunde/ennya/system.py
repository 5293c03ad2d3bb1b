"""Ennya, as the rest of the program sees it."""

from functools import partial

from kampfrunde.core.battlemap.reach_preview import MapRules
from kampfrunde.core.effects.area_preview import area
from kampfrunde.core.system.column_names import spellings_in
from kampfrunde.core.system.contract import ForPlayers, Shortcuts, System
from kampfrunde.ennya.dialogue.gm_commands import commands
from kampfrunde.ennya.dialogue.timed_action_question import MODIFIER_SCOPES
from kampfrunde.ennya.dialogue.walk_preview import outlooks, plans
from kampfrunde.ennya.engine.ability_odds import EnnyaAbilityStudy
from kampfrunde.ennya.engine.fight import EnnyaEngine
from kampfrunde.ennya.engine.odds import Study
from kampfrunde.ennya.model.file_model import EnnyaFighterEntry, EnnyaFile
from kampfrunde.ennya.model.sheets import EnnyaSnapshot
from kampfrunde.ennya.model.stored_names import STORED_NAMES
from kampfrunde.ennya.rules.defences import Defence
from kampfrunde.ennya.setup.carry_over import after_fight
from kampfrunde.ennya.setup.house_rules_used import TABLE_RULES, automatic_rules, house_rules
from kampfrunde.ennya.setup.sheet_builder import EnnyaSheetBuilder, starter
from kampfrunde.ennya.setup.summary import summary
from kampfrunde.ennya.setup.telling import TELLING

ENNYA = System(
    name="ennya",
    file_model=EnnyaFile,
    fighter_model=EnnyaFighterEntry,
    snapshot_model=EnnyaSnapshot,
    sheet_builder=EnnyaSheetBuilder,
    restore=EnnyaEngine,
    commands=commands,
    modifier_scopes=MODIFIER_SCOPES,
    defences=tuple(defence.value for defence in Defence),
    summary=summary,
    telling=TELLING,
    study=Study,
    ability_study=EnnyaAbilityStudy,
    weapons_house_rules=(*TABLE_RULES, "house.failed_aim"),
    automatic_rules=automatic_rules,
    house_rules=house_rules,
    starter=starter,
    stored_names=STORED_NAMES,
    after_fight=after_fight,
    spellings=lambda: spellings_in("kampfrunde.ennya"),
    map_rules=MapRules(plans, outlooks, partial(area, EnnyaEngine), has_phases=False),
    care=(
        "set",
        "lift",
        "damage",
        "heal",
        "first_aid",
        "bandage",
        "time",
        "repair",
        "rise",
        "condition",
        "cure",
        "pool",
        "refill",
    ),
    shortcuts=Shortcuts(
        rolled_at_once=("attack", "use"),
        attack_verb="attack",
        part_detail="aim",
        target_verbs=("attack",),
        rare_verbs=("draw", "flee", "yield"),
    ),
    for_players=ForPlayers(
        details=(
            "target",
            "aim",
            "weapon",
            "until",
            "to",
            "cell",
            "name",
            "rounds",
            "text",
            "ability",
            "targets",
        ),
        gm_verbs=("strike",),
        roll_values=("part", "name"),
        decision_values={
            "turn": ("weapon",),
            "defence": ("attacker", "weapon", "attack"),
            "new_targets": ("ability",),
        },
        cut_in="call",
    ),
)
