"""One hit by a group's tables, taken from a duel that the real rules play."""

from typing import Any

from kampfrunde.campaign.library.library import Library
from kampfrunde.core.base.errors import InputError
from kampfrunde.core.content.encounter import Encounter
from kampfrunde.core.content.kinds import RULES
from kampfrunde.core.dice.rng import Rng
from kampfrunde.core.hosts.automatic import AutomaticHost
from kampfrunde.core.model.events import Event
from kampfrunde.core.schema.field_tags import Tag, tagged
from kampfrunde.core.schema.validation import as_written
from kampfrunde.formats.encounter.reading import build_encounter
from kampfrunde.web.library.hit_guide import BY_TABLES
from kampfrunde.wording.words import Words

_ATTACKER = "attacker"
_DUELS = 200
_STEPS = 100  # of each
_AFTER_A_PHASE = ("phase_began", "round_began", "ended")


def sample_hit(library: Library, weapon: Any, target: Any, seed: int, words: Words) -> list[str]:
    """The log's lines, from the strike to what it has done at the end of its phase."""
    duel = _duel(library, weapon, target, words)
    names = {sheet.id: sheet.name for sheet in duel.start.fighters}
    for number in range(_DUELS):
        if events := _first_hit(duel, Rng(seed, number)):
            return [words.event(each, names) for each in events]
    raise InputError("error.no_sample_hit")


def _duel(library: Library, weapon: Any, target: Any, words: Words) -> Encounter:
    arena = library.system.starter().arenas[0]
    attacker = arena.fighter | {"id": _ATTACKER, "name": words.say("guide.attacker"), "side": "A"}
    attacker |= {"weapons": [weapon.name.de], "skills": {weapon.name.de: arena.skill}}
    left_out = (
        "abilities",
        "conditions",
        "own",
        *tagged(library.system.fighter_model, Tag.NOT_COPIED),
    )
    unhurt = {key: it for key, it in as_written(target).items() if key not in left_out}
    data: dict[str, Any] = {"system": library.system.name, RULES: BY_TABLES}
    data["fighters"] = [attacker, unhurt | {"id": "target", "side": "B"}]
    return build_encounter(data, "", words.language, lambda _: library.definitions())


def _first_hit(duel: Encounter, rng: Rng) -> list[Event]:
    """Nothing unless it is the attacker's, and the only one of its phase."""
    fight, found = duel.system.restore(duel.start), list[Event]()
    for _ in range(_STEPS):
        events: list[Event] = []
        fight.step(AutomaticHost(rng, events.append))
        told = {dict(each)["kind"]: each for each in events}
        if hit := told.get("table_hit"):
            if found or dict(hit)["rolled_by"] != _ATTACKER:
                return []
            found = events
        elif found and "strike" not in told:
            for event in events:
                if dict(event)["kind"] in _AFTER_A_PHASE:
                    return found
                found.append(event)
        if fight.over:
            break
    return found
