"""The body parts, gear and skills that a question or a command offers, and what was picked."""

from collections.abc import Callable, Iterable

from kampfrunde.core.base.errors import IllegalAnswer
from kampfrunde.core.base.names import unknown
from kampfrunde.core.base.records import Label
from kampfrunde.core.model.questions import Candidate
from kampfrunde.ennya.live.fighter import Fighter
from kampfrunde.ennya.live.gear import UNLIMITED, Part, Piece, Skill


def _candidates(
    fighters: list[Fighter], has: Callable[[Fighter], Iterable[tuple[str, Label]]]
) -> list[Candidate]:
    """Each value once, with its owners unless everyone has it."""
    labels: dict[str, Label] = {}
    owners: dict[str, list[str]] = {}
    for fighter in fighters:
        for value, label in dict(has(fighter)).items():
            labels.setdefault(value, label)
            owners.setdefault(value, []).append(fighter.id)
    return [
        Candidate(
            value=value,
            label=label,
            only_for=tuple(owners[value]) if len(owners[value]) < len(fighters) else None,
        )
        for value, label in labels.items()
    ]


def parts(fighters: list[Fighter]) -> list[Candidate]:
    return _candidates(fighters, lambda each: ((part.key, part.name) for part in each.parts))


def chosen_part(fighter: Fighter, key: str | None) -> Part | None:
    part = None if key is None else fighter.part_named(key)
    if key is not None and part is None:
        known = [each.name for each in fighter.parts]
        raise IllegalAnswer("error.no_such_part", name=fighter.name, known=known)
    return part


def held_names(owner: Fighter) -> list[Label]:
    """Of the weapons, and then of the shield. A second dagger is "Dagger (2)"."""
    so_far, names = [], []
    for piece in _held(owner):
        name = piece.name
        so_far.append(name.de)
        if (number := so_far.count(name.de)) > 1:
            name = Label(de=f"{name.de} ({number})", en=f"{name.en} ({number})")
        names.append(name)
    return names


def _held(owner: Fighter) -> list[Piece]:
    return [piece for piece in (*owner.weapons, owner.shield) if piece]


def _repairable(owner: Fighter) -> list[tuple[str, Label, Piece]]:
    """Armour is listed under its name, meaning all such pieces, and under each part it covers."""
    held = zip(held_names(owner), _held(owner), strict=True)
    named = [(name.de, name, piece) for name, piece in held]
    worn = [(part, part.armour) for part in owner.parts if part.armour]
    named += [(armour.name.de, armour.name, armour) for _, armour in worn]
    named += [(part.key, part.name, armour) for part, armour in worn]
    return [(value, label, piece) for value, label, piece in named if piece.ha != UNLIMITED]


def items(fighters: list[Fighter]) -> list[Candidate]:
    return _candidates(fighters, lambda each: (named[:2] for named in _repairable(each)))


def chosen_pieces(owner: Fighter, item: str) -> list[Piece]:
    """One weapon or shield, or a suit's pieces. Destroyed ones only if there are no others."""
    repairable, held = _repairable(owner), _held(owner)
    pieces = [piece for value, _, piece in repairable if value == item]
    if not pieces:
        raise IllegalAnswer(unknown("what.item", item, [value for value, _, _ in repairable]))
    if pieces[0] not in held:
        return [each for each in pieces if each.ha > 0] or pieces
    # A bare name means the first of that name that needs repair.
    alike = [pieces[0], *(each for each in held if each.name.de == item)]
    return [min(alike, key=lambda each: (each.ha <= 0, each.ha == each.max_ha))]


def skills(fighters: list[Fighter]) -> list[Candidate]:
    return _candidates(fighters, lambda each: ((one.name.de, one.name) for one in each.skills))


def chosen_skill(fighter: Fighter, name: str) -> Skill:
    skill = fighter.skill_named(name)
    if skill is None:
        raise IllegalAnswer(unknown("what.skill", name, [each.name.de for each in fighter.skills]))
    return skill
