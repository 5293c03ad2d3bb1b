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


def _repairable(owner: Fighter) -> list[tuple[str, Label, Piece]]:
    """Armour is listed under its name, meaning all such pieces, and under each part it covers."""
    carried = [*owner.weapons, owner.shield, *(part.armour for part in owner.parts)]
    named = [(piece.name.de, piece.name, piece) for piece in carried if piece]
    named += [(part.key, part.name, part.armour) for part in owner.parts if part.armour]
    return [(value, label, piece) for value, label, piece in named if piece.ha != UNLIMITED]


def items(fighters: list[Fighter]) -> list[Candidate]:
    return _candidates(fighters, lambda each: (named[:2] for named in _repairable(each)))


def chosen_pieces(owner: Fighter, item: str) -> list[Piece]:
    repairable = _repairable(owner)
    pieces = [piece for value, _, piece in repairable if value == item]
    if not pieces:
        raise IllegalAnswer(unknown("what.item", item, [value for value, _, _ in repairable]))
    return pieces


def skills(fighters: list[Fighter]) -> list[Candidate]:
    return _candidates(fighters, lambda each: ((one.name.de, one.name) for one in each.skills))


def chosen_skill(fighter: Fighter, name: str) -> Skill:
    skill = fighter.skill_named(name)
    if skill is None:
        raise IllegalAnswer(unknown("what.skill", name, [each.name.de for each in fighter.skills]))
    return skill
