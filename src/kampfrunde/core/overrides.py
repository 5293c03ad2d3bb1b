"""The game master's overrides. Each takes a snapshot and gives a new, validated one."""

from collections.abc import Callable
from functools import partial
from typing import Any

from kampfrunde.core import events, limits, map_edits, offers
from kampfrunde.core.asking import AskingHost
from kampfrunde.core.combatant import Status
from kampfrunde.core.encounter import Encounter
from kampfrunde.core.errors import IllegalAnswer, InputError, located
from kampfrunde.core.events import Event
from kampfrunde.core.names import fold, nearest, unknown
from kampfrunde.core.patching import patched
from kampfrunde.core.questions import (
    Candidate,
    Choice,
    Field,
    Option,
    optional_pick,
    pick,
    read_choice,
)
from kampfrunde.core.reading import read
from kampfrunde.core.snapshot import Sheet, Snapshot
from kampfrunde.core.state import State
from kampfrunde.core.system import Command, Occasion

Edited = tuple[Snapshot, list[Event]]


def override_options(encounter: Encounter, state: State) -> tuple[Option, ...]:
    everyone = offers.named(state.combatants)
    present = pick("fighter", offers.present(state))
    weapons = [
        Candidate(value=each.name.de, label=each.name) for each in encounter.outfitter.weapons
    ]
    key = Field(name="key", kind="text", required=True)
    newcomers = (
        Field(name="who", kind="any", required=True),
        Field(name="count", kind="number", default=1, minimum=1, maximum=limits.FIGHTERS),
        Field(name="side", kind="text", candidates=_sides(state)),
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
        *(command.option for command in _commands(encounter, state)),
    )


def apply_override(
    encounter: Encounter, snapshot: Snapshot, given: Choice, mid_step: bool
) -> Edited:
    state = encounter.system.restore(snapshot)
    override, _ = read_choice(override_options(encounter, state) + map_edits.OPTIONS, given)
    told: list[Event] = []
    was_decided = state.over and state.sides_standing <= 1
    if edit := _EDITS.get(override.verb):
        try:
            snapshot, told = edit(encounter, snapshot, override.details)
        except InputError as error:
            refusal = IllegalAnswer(error.message)
            refusal.places = error.places
            raise refusal from None
        state = encounter.system.restore(snapshot)
    host = AskingHost(state)
    for event in told:
        state.tell(host, event)
    for command in _commands(encounter, state):
        if command.option.verb == override.verb:
            command.carry_out(state, Occasion(host, override.details, mid_step))
    state.reconcile(host)
    # Putting a value right can undo a victory. Healing a prisoner afterwards does not.
    if was_decided and override.verb == "set" and state.sides_standing > 1:
        state.over, state.winner = False, None
    return state.snapshot(), host.events


def _sides(state: State) -> tuple[Candidate, ...]:
    return tuple(Candidate(value=side, label=side) for side in state.sides)


def _with(snapshot: Snapshot, **values: Any) -> Snapshot:
    return read(type(snapshot), dict(snapshot) | values)


def _with_sheet(snapshot: Snapshot, sheet: Sheet) -> Snapshot:
    sheets = tuple(sheet if each.id == sheet.id else each for each in snapshot.fighters)
    return _with(snapshot, fighters=sheets)


def _sheet(snapshot: Snapshot, fighter_id: str) -> Any:
    return next(sheet for sheet in snapshot.fighters if sheet.id == fighter_id)


def _set(_: Encounter, snapshot: Snapshot, details: dict[str, Any]) -> Edited:
    fighter, key = details.get("fighter"), details["key"]
    if fighter is None:
        snapshot, before, after = patched(snapshot, key, details.get("value"))
    else:
        sheet = _sheet(snapshot, fighter)
        with located("place.fighter", name=sheet.name):
            changed, before, after = patched(sheet, key, details.get("value"))
        if any(
            fold(each.name) == fold(changed.name) for each in snapshot.fighters if each is not sheet
        ):
            raise InputError("error.name_in_use", name=changed.name)
        snapshot = _with_sheet(snapshot, changed)
        if changed.position != sheet.position:
            snapshot.check_room_for([changed])
    return snapshot, [events.ValueSet(fighter=fighter, key=key, before=before, after=after)]


def _add(encounter: Encounter, snapshot: Snapshot, details: dict[str, Any]) -> Edited:
    changes = {key: value for key, value in details.items() if key != "who"}
    if changes["count"] == 1:
        del changes["count"]
    side, sides = details.get("side", ""), snapshot.sides()
    if fold(side) not in map(fold, sides) and nearest(side, sides, likeness=0.8):
        raise InputError(unknown("what.side", side, sides))  # A typo would make a new enemy.
    sheets = encounter.recruits(snapshot, details["who"], changes)
    joined = tuple(sheet.joining_in(snapshot) for sheet in sheets)
    grown = _with(snapshot, fighters=snapshot.fighters + joined, over=False, winner=None)
    grown.check_room_for(joined)
    return grown, [events.Joined(fighter=sheet.id, side=sheet.side) for sheet in sheets]


def _equip(encounter: Encounter, snapshot: Snapshot, details: dict[str, Any]) -> Edited:
    sheet, weapon = (
        _sheet(snapshot, details["fighter"]),
        encounter.outfitter.weapon(details["weapon"]),
    )
    sheet = read(type(sheet), dict(sheet) | {"weapons": (*sheet.weapons, weapon)})
    return _with_sheet(snapshot, sheet), [events.Equipped(fighter=sheet.id, weapon=weapon.name)]


def _edit_map(verb: str, _: Encounter, snapshot: Snapshot, details: dict[str, Any]) -> Edited:
    snapshot, event = map_edits.edited(snapshot, verb, details)
    return snapshot, [event]


_EDITS: dict[str, Callable[[Encounter, Snapshot, dict[str, Any]], Edited]] = {
    "set": _set,
    "add": _add,
    "equip": _equip,
    **{option.verb: partial(_edit_map, option.verb) for option in map_edits.OPTIONS},
}


def _commands(encounter: Encounter, state: State) -> list[Command]:
    fighter = pick("fighter", offers.present(state))
    modifier = (fighter, *offers.modifier_fields(encounter.system.modifier_scopes))
    sides = optional_pick("winner", _sides(state))
    which = Field(name="number", kind="number", default=1, minimum=1)
    note = Field(name="text", kind="text", required=True)
    return [
        Command(Option(verb="modifier", fields=modifier), _modify),
        Command(Option(verb="lift", fields=(fighter, which)), _lift),
        Command(Option(verb="remove", fields=(fighter,)), _remove),
        Command(Option(verb="reveal", fields=(fighter,)), _reveal),
        Command(Option(verb="note", fields=(note,)), _note),
        Command(Option(verb="end", fields=(sides,)), _end),
        *encounter.system.commands(state),
    ]


def _modify(state: State, occasion: Occasion) -> None:
    fighter = state.by_id[occasion.details["fighter"]]
    state.add_modifier(occasion.host, fighter, offers.read_modifier(state, occasion.details))


def _lift(state: State, occasion: Occasion) -> None:
    fighter, number = state.by_id[occasion.details["fighter"]], occasion.details["number"]
    if number > len(fighter.modifiers):
        raise IllegalAnswer(
            "error.no_such_modifier", name=fighter.name, count=len(fighter.modifiers)
        )
    lifted = fighter.modifiers[number - 1]
    fighter.modifiers = [each for each in fighter.modifiers if each is not lifted]
    ended = events.ModifierEnded(fighter=fighter.id, value=lifted.value, note=lifted.note)
    state.tell(occasion.host, ended)


def _remove(state: State, occasion: Occasion) -> None:
    state.set_status(occasion.host, state.by_id[occasion.details["fighter"]], Status.REMOVED, None)


def _reveal(state: State, occasion: Occasion) -> None:
    state.reveal(occasion.host, state.by_id[occasion.details["fighter"]])


def _note(state: State, occasion: Occasion) -> None:
    state.tell(occasion.host, events.Noted(note=occasion.details["text"]))


def _end(state: State, occasion: Occasion) -> None:
    if state.over:
        raise IllegalAnswer("error.fight_over")
    state.end(occasion.host, occasion.details.get("winner"), "called_off")
