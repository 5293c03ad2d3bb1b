"""TRAUMA, as the rest of the program sees it."""

from functools import partial

from kampfrunde.core.battlemap.reach_preview import MapRules
from kampfrunde.core.effects.area_preview import area
from kampfrunde.core.system.column_names import spellings_in
from kampfrunde.core.system.contract import ForPlayers, Rehearsal, Shortcuts, System
from kampfrunde.trauma.dialogue.gm_commands import commands
from kampfrunde.trauma.dialogue.move_questions import offered_cells
from kampfrunde.trauma.dialogue.rehearsal import has_yet_to_declare, rehearse
from kampfrunde.trauma.engine.ability_odds import TraumaAbilityStudy
from kampfrunde.trauma.engine.fight import TraumaEngine
from kampfrunde.trauma.engine.odds import TraumaStudy
from kampfrunde.trauma.model.file_model import TraumaFighterEntry, TraumaFile
from kampfrunde.trauma.model.sheets import TraumaSnapshot
from kampfrunde.trauma.model.stored_names import STORED_NAMES
from kampfrunde.trauma.movement.reach_preview import outlooks, plans
from kampfrunde.trauma.rules.hit_and_defence import Defence
from kampfrunde.trauma.setup.carry_over import after_fight
from kampfrunde.trauma.setup.house_rules_used import automatic_rules, house_rules
from kampfrunde.trauma.setup.sheet_builder import TraumaSheetBuilder, starter
from kampfrunde.trauma.setup.summary import summary
from kampfrunde.trauma.setup.telling import TELLING

TRAUMA = System(
    name="trauma",
    file_model=TraumaFile,
    fighter_model=TraumaFighterEntry,
    snapshot_model=TraumaSnapshot,
    sheet_builder=TraumaSheetBuilder,
    restore=TraumaEngine,
    commands=commands,
    modifier_scopes=("all", "attack", "defence", "damage", "initiative"),
    defences=tuple(defence.value for defence in Defence),
    summary=summary,
    telling=TELLING,
    study=TraumaStudy,
    ability_study=TraumaAbilityStudy,
    weapons_house_rules=("house.defence", "house.hit_values", "house.movement"),
    automatic_rules=automatic_rules,
    house_rules=house_rules,
    starter=starter,
    stored_names=STORED_NAMES,
    after_fight=after_fight,
    spellings=lambda: spellings_in("kampfrunde.trauma"),
    care=(
        "set",
        "lift",
        "heal",
        "first_aid",
        "bandage",
        "time",
        "mend",
        "condition",
        "cure",
        "pool",
        "refill",
    ),
    map_rules=MapRules(plans, outlooks, partial(area, TraumaEngine), offered_cells),
    shortcuts=Shortcuts(
        declared_together=("declaration", "move"),
        attack_verb="attack",
        target_verbs=("attack", "retarget"),
        bare_numbers=("speed", "damage"),
        rare_verbs=("draw", "flee", "yield"),
    ),
    for_players=ForPlayers(
        details=(
            "target",
            "weapon",
            "manner",
            "name",
            "text",
            "to",
            "speed",
            "path",
            "heading",
            "ability",
            "targets",
            "cell",
        ),
        roll_values=("value", "name"),
        decision_values={
            "opening": ("weapon",),
            "move": ("position", "heading", "speed", "low", "high"),
            "declaration": ("weapon",),
            "new_targets": ("ability",),
            "phases": (),
            "single_phase": (),
            "ward": ("attacker", "weapon", "grade", "parry", "dodge"),
        },
        rehearsal=Rehearsal(has_yet_to_declare, "declaration", rehearse),
    ),
)
