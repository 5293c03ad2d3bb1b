"""What a game system gives to everything above it."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from kampfrunde.core.base.records import Message
from kampfrunde.core.battlemap.reach_preview import InView, MapRules
from kampfrunde.core.live.fight import LiveFight
from kampfrunde.core.live.host import Host
from kampfrunde.core.model.file_model import EncounterFile, FighterEntry
from kampfrunde.core.model.questions import Choice, Decision, Option
from kampfrunde.core.model.snapshot import Snapshot
from kampfrunde.core.system.column_names import Spellings
from kampfrunde.core.system.odds import AbilityStudy, AttackStudy
from kampfrunde.core.system.sheet_builder import SheetBuilder
from kampfrunde.core.system.telling import Telling


@dataclass(frozen=True)
class OverrideContext:
    """An override as its command gets it. The host rolls digitally, but asks nobody."""

    host: Host
    details: dict[str, Any]
    mid_step: bool  # whether the interrupted step has answers already


@dataclass(frozen=True)
class Command:
    """Something that the GM can do at any moment, between two steps or at the start of one."""

    option: Option
    carry_out: Callable[[Any, OverrideContext], None]  # takes the system's own LiveFight


@dataclass(frozen=True)
class Rehearsal:
    """How a player's coming decisions are asked ahead of their turn, changing nothing."""

    is_ahead: Callable[[Any], bool]  # takes the sheet
    last_purpose: str  # once that is answered, the turn is over
    # Takes the snapshot, what is known, the fighter's id, and what answers. Between the
    # decisions it gives the snapshot as it would then be.
    run: Callable[[Any, InView, str, Callable[[Decision], Choice]], Iterator[Snapshot]]


@dataclass(frozen=True, eq=False)
class ForPlayers:
    """What a question may hold if it is to reach a player's phone. Any other stays with the GM."""

    details: tuple[str, ...] = ()  # that a player may give
    roll_values: tuple[str, ...] = ()  # that a roll's prompt may say
    # By purpose: the character's own values, and what a defender is let react to.
    decision_values: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    gm_verbs: tuple[str, ...] = ()  # only ever allowed by the GM, for reasons that may be secret
    cut_in: str = ""  # the override by which a player gives their character a turn
    rehearsal: Rehearsal | None = None


@dataclass(frozen=True)
class Shortcuts:
    """The verbs and purposes for which the front ends save the GM or a player a step."""

    rolled_at_once: tuple[str, ...] = ()  # verbs whose dice follow, as those of a defence do
    declared_together: tuple[str, ...] = ()  # purposes whose suggestions one button takes
    attack_verb: str = ""  # its buttons show the odds and the reach
    part_detail: str = ""  # that verb's detail for a body part, which a tap on a body gives
    target_verbs: tuple[str, ...] = ()  # that a tap on a figure answers
    bare_numbers: tuple[str, ...] = ()  # details that a typed number alone may give
    rare_verbs: tuple[str, ...] = ()  # that a phone folds away


class Renamed(NamedTuple):
    """A stored class with renamed fields. `fields` gives their stored names by today's."""

    kind: type
    fields: Mapping[str, str]


StoredNames = Mapping[str, type | Renamed]


@dataclass(frozen=True, eq=False)
class System:
    name: str
    file_model: type[EncounterFile]
    fighter_model: type[FighterEntry]
    snapshot_model: type[Snapshot]
    sheet_builder: Callable[[Any], SheetBuilder]  # takes the file's record
    restore: type[LiveFight]  # made from the snapshot
    commands: Callable[[Any], list[Command]]  # takes the live fight
    modifier_scopes: tuple[str, ...]
    defences: tuple[str, ...]
    # Plain figures on each fighter, for front ends that have no picture of the system's sheets.
    summary: Callable[[Any, Any], list[Message]]  # takes the snapshot and a sheet
    # For the analysis. The first three take the snapshot.
    study: Callable[[Any, str, str], AttackStudy]  # and the ids of attacker and defender
    automatic_rules: Callable[[Any], dict[str, Any]]  # the switches, as automatic play reads them
    house_rules: Callable[[Any], list[Message]]  # names our stand-ins
    # For a campaign. `starter` has the house entries, under their keys in a file, and `arenas`.
    starter: Callable[[], Any]
    stored_names: StoredNames
    after_fight: Callable[[Any, Any, Any], dict[str, Any]]  # of an entry, first sheet or None, last
    care: tuple[str, ...]  # the overrides that make sense between fights
    spellings: Callable[[], Spellings]  # for spreadsheets
    # Takes the snapshot, the user's id, the ability's place in their list, the target's id, and
    # whether a GM is there to rule. None in a system without abilities.
    ability_study: Callable[[Any, str, int, str, bool], AbilityStudy] | None = None
    weapons_house_rules: tuple[str, ...] = ()  # the keys of those that no ability rests on
    map_rules: MapRules | None = None  # without them, a map only shows positions
    for_players: ForPlayers = field(default_factory=ForPlayers)
    shortcuts: Shortcuts = Shortcuts()
    telling: Telling = field(default_factory=Telling)  # for the review
