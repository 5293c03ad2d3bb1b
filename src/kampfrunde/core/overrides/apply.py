"""The game master's overrides. Each takes a snapshot and gives a new, validated one."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from typing import Any

from kampfrunde.core.base import limits
from kampfrunde.core.base.errors import IllegalAnswer, InputError, UnknownName, located
from kampfrunde.core.base.names import fold, nearest, unknown
from kampfrunde.core.base.records import updated
from kampfrunde.core.content.encounter import Encounter
from kampfrunde.core.content.roster import sheet_directory
from kampfrunde.core.dice.rng import Rng
from kampfrunde.core.hosts.interactive import InteractiveHost
from kampfrunde.core.live import question_builders
from kampfrunde.core.live.fight import LiveFight
from kampfrunde.core.model import events
from kampfrunde.core.model.answers import Answer
from kampfrunde.core.model.events import Event
from kampfrunde.core.model.questions import (
    Candidate,
    Choice,
    Field,
    Option,
    optional_pick,
    pick,
    read_choice,
)
from kampfrunde.core.model.snapshot import Sheet, Snapshot
from kampfrunde.core.overrides import effect_commands, map_edits
from kampfrunde.core.overrides.amounts import with_whole_amount
from kampfrunde.core.overrides.commands import commands_of, side_candidates
from kampfrunde.core.schema.field_types import seed_or_fresh
from kampfrunde.core.schema.set_by_path import patched
from kampfrunde.core.schema.validation import read
from kampfrunde.core.system.contract import OverrideContext

USES_THE_CATALOGUE = ("add", "equip", "condition", "table")
_MAY_NAME_EFFECTS = ("set", "add", "equip")

# It names a stored picture, so only the page that uploads one offers it.
_PORTRAIT = Option(
    verb="portrait",
    fields=(Field(name="fighters", kind="any", required=True), Field(name="portrait", kind="text")),
)

Edited = tuple[Snapshot, list[Event]]


@dataclass
class OverrideDice:
    """An override rolls digitally. If it is applied again, it takes what it had `rolled`."""

    rng: Rng
    rolled: tuple[Answer, ...] = ()


def override_options(encounter: Encounter, fight: LiveFight) -> tuple[Option, ...]:
    everyone = question_builders.named(fight.combatants)
    present = pick("fighter", question_builders.present(fight))
    weapons = [
        Candidate(value=each.name.de, label=each.name) for each in encounter.sheet_builder.weapons
    ]
    key = Field(name="key", kind="text", required=True)
    newcomers = (
        Field(name="who", kind="any", required=True),
        Field(name="count", kind="number", default=1, minimum=1, maximum=limits.FIGHTERS),
        Field(name="side", kind="text", candidates=side_candidates(fight)),
        Field(name="position", kind="any"),
        Field(name="hidden", kind="flag"),
    )
    return (
        Option(
            verb="set",
            fields=(optional_pick("fighter", everyone), key, Field(name="value", kind="any")),
        ),
        Option(verb="add", fields=newcomers),
        Option(verb="equip", fields=(present, pick("weapon", weapons))),
        *(command.option for command in commands_of(encounter, fight)),
    )


def apply_override(
    encounter: Encounter,
    snapshot: Snapshot,
    given: Choice,
    mid_step: bool,
    dice: OverrideDice | None = None,
) -> Edited:
    dice = dice or OverrideDice(Rng(seed_or_fresh(None)))
    fight = encounter.system.restore(snapshot)
    options = override_options(encounter, fight) + map_edits.OPTIONS + (_PORTRAIT,)
    override, _ = read_choice(options, with_whole_amount(given))
    told: list[Event] = []
    was_decided = fight.over and fight.sides_standing <= 1
    if edit := _EDITS.get(override.verb):
        with _as_illegal():
            snapshot, told = edit(encounter, snapshot, override.details)
            if override.verb in _MAY_NAME_EFFECTS:
                snapshot = encounter.sheet_builder.completed(snapshot)
        fight = encounter.system.restore(snapshot)
    host = InteractiveHost(fight, dice.rolled, {}, dice.rng)
    for event in told:
        fight.tell(host, event)
    for command in commands_of(encounter, fight):
        if command.option.verb == override.verb:
            command.carry_out(fight, OverrideContext(host, override.details, mid_step))
    fight.reconcile(host)
    # Putting a value right can undo a victory. Healing a prisoner afterwards does not.
    if was_decided and override.verb == "set" and fight.sides_standing > 1:
        fight.over, fight.winner = False, None
    dice.rolled = tuple(host.used)
    return fight.snapshot(), host.events


def apply_stroke(snapshot: Snapshot, given: Choice) -> tuple[Snapshot, Event]:
    """One of `map_edits.STROKES`. It changes only the map, so it suits a step that is half done."""
    stroke, _ = read_choice(map_edits.OPTIONS, given)
    with _as_illegal():
        drawn, event = map_edits.edited(snapshot, stroke.verb, stroke.details)
    return drawn, updated(event, {"round": snapshot.round})


@contextmanager
def _as_illegal() -> Iterator[None]:
    try:
        yield
    except InputError as error:
        refusal = IllegalAnswer(error.message)
        refusal.places = error.places
        raise refusal from error


def _with(snapshot: Snapshot, **values: Any) -> Snapshot:
    return read(type(snapshot), dict(snapshot) | values)


def _with_sheet(snapshot: Snapshot, sheet: Sheet) -> Snapshot:
    sheets = tuple(sheet if each.id == sheet.id else each for each in snapshot.fighters)
    return _with(snapshot, fighters=sheets)


def _sheet(snapshot: Snapshot, fighter_id: str) -> Any:
    return next(sheet for sheet in snapshot.fighters if sheet.id == fighter_id)


def _check_place(snapshot: Snapshot, sheets: Sequence[Sheet]) -> None:
    snapshot.check_room_for(sheets)
    for sheet in snapshot.stuck_in_walls(sheets):
        with located("place.fighter", name=sheet.name):
            raise InputError("error.in_wall", position=sheet.position)


def _set(encounter: Encounter, snapshot: Snapshot, details: dict[str, Any]) -> Edited:
    fighter, key = details.get("fighter"), details["key"]
    if fighter is None:
        old = snapshot
        snapshot, before, after = patched(snapshot, key, details.get("value"))
        standing = filter(Sheet.stands_on_map, snapshot.fighters)
        for sheet in snapshot.stuck_in_walls(standing) if snapshot.map is not old.map else ():
            if not old.stuck_in_walls([sheet]):
                raise InputError("error.figure_in_the_way", name=sheet.name)
    else:
        sheet = _sheet(snapshot, fighter)
        completed = sheet.completed_by(encounter.sheet_builder)
        with located("place.fighter", name=sheet.name):
            changed, before, after = patched(completed, key, details.get("value"))
        if any(
            fold(each.name) == fold(changed.name) for each in snapshot.fighters if each is not sheet
        ):
            raise InputError("error.name_in_use", name=changed.name)
        snapshot = _with_sheet(snapshot, changed)
        if changed.position != sheet.position or changed.size > sheet.size:
            _check_place(snapshot, [changed])
    return snapshot, [events.ValueSet(fighter=fighter, key=key, before=before, after=after)]


def _add(encounter: Encounter, snapshot: Snapshot, details: dict[str, Any]) -> Edited:
    changes = {key: value for key, value in details.items() if key != "who"}
    if changes["count"] == 1:
        del changes["count"]
    side, sides = details.get("side", ""), snapshot.sides()
    if fold(side) not in map(fold, sides) and nearest(side, sides, likeness=0.8):
        raise UnknownName(unknown("what.side", side, sides))  # A typo would make a new enemy.
    recruits = encounter.recruits(snapshot, details["who"], changes)
    sheets = [_with_portrait_of_their_kind(each, snapshot) for each in recruits]
    if not sheets[0].has_arrived():
        noted = (
            events.ValueSet(fighter=it.id, key="arrives", before=None, after=it.arrives)
            for it in sheets
        )
        return _with(snapshot, fighters=(*snapshot.fighters, *sheets)), [*noted]
    joined = tuple(sheet.joining_in(snapshot) for sheet in sheets)
    grown = _with(snapshot, fighters=snapshot.fighters + joined, over=False, winner=None)
    _check_place(grown, joined)
    return grown, [events.Joined(fighter=sheet.id, side=sheet.side) for sheet in sheets]


def _with_portrait_of_their_kind(sheet: Sheet, snapshot: Snapshot) -> Sheet:
    """A further "Ork" looks like the others, if they all look alike."""
    portraits = {each.portrait for each in snapshot.of_the_same_kind(sheet)}
    if sheet.portrait or sheet.player or len(portraits) != 1:
        return sheet
    return updated(sheet, {"portrait": portraits.pop()})


def _equip(encounter: Encounter, snapshot: Snapshot, details: dict[str, Any]) -> Edited:
    sheet = _sheet(snapshot, details["fighter"])
    weapon = encounter.sheet_builder.weapon(details["weapon"])
    sheet = read(type(sheet), dict(sheet) | {"weapons": (*sheet.weapons, weapon)})
    return _with_sheet(snapshot, sheet), [events.Equipped(fighter=sheet.id, weapon=weapon.name)]


def _portray(_: Encounter, snapshot: Snapshot, details: dict[str, Any]) -> Edited:
    named, portrait = details["fighters"], details.get("portrait")
    known = sheet_directory(snapshot.fighters)
    listed = named if isinstance(named, list | tuple) else [named]
    sheets = [known.find(str(each)) for each in listed]
    for sheet in sheets:
        snapshot = _with_sheet(snapshot, read(type(sheet), dict(sheet) | {"portrait": portrait}))
    return snapshot, [
        events.PortraitSet(fighter=it.id, others=len(sheets) - 1) for it in sheets[:1]
    ]


def _edit_map(verb: str, _: Encounter, snapshot: Snapshot, details: dict[str, Any]) -> Edited:
    snapshot, event = map_edits.edited(snapshot, verb, details)
    return snapshot, [event]


_EDITS: dict[str, Callable[[Encounter, Snapshot, dict[str, Any]], Edited]] = {
    "set": _set,
    "add": _add,
    "equip": _equip,
    "portrait": _portray,
    "condition": lambda *given: (effect_commands.with_condition(*given), []),
    "table": lambda *given: (effect_commands.with_table(*given), []),
    **{option.verb: partial(_edit_map, option.verb) for option in map_edits.OPTIONS},
}
