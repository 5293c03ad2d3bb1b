"""The fighters of a review, as its page lists them."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from kampfrunde.campaign.visibility.fighters import Figure
from kampfrunde.core.base.names import named_together, stem
from kampfrunde.core.system.telling import Change
from kampfrunde.review.facts import Facts, FighterFacts

_MOST_IN_FULL = 8
_MOST_SINGLY = 12


class Amount(NamedTuple):
    """Damage; or hits, where the viewer does not know the damage. `share` is a bar's length."""

    unit: Literal["damage", "hits"]
    value: int
    share: float


@dataclass(frozen=True)
class Entry:
    """One fighter, or in a crowd all of one name, with the `facts` of the first."""

    name: str
    figure: Figure
    facts: FighterFacts
    count: int
    out: int
    dealt: Amount
    taken: Amount

    @property
    def felled(self) -> list[str]:
        kinds: dict[str, list[str]] = {}
        for name in sorted({each.on for each in self.facts.felled}, key=lambda it: (len(it), it)):
            kinds.setdefault(stem(name), []).append(name)
        return list(map(named_together, kinds.values()))

    @property
    def dying(self) -> Change | None:
        return self.change("dying")

    def change(self, kind: str) -> Change | None:
        alone = self.count == 1
        return next((each for each in self.facts.stays if alone and each.kind == kind), None)


def entries(facts: Facts) -> tuple[list[Entry], list[Entry]]:
    """Those who are shown in full, and the others."""
    party = [
        each for each in facts.fighters if each.figure.player or each.figure.side == facts.party
    ]
    if len(party) > _MOST_IN_FULL:
        party = [each for each in party if each.figure.player]
    portrayed = set(map(id, party))
    rest = [each for each in facts.fighters if id(each) not in portrayed]
    kinds: dict[object, list[FighterFacts]] = {}
    for each in rest:
        kind = (each.figure.side, stem(each.figure.name)) if rest[_MOST_SINGLY:] else id(each)
        kinds.setdefault(kind, []).append(each)
    return _entries([[each] for each in party]), _entries(list(kinds.values()))


def line_up(facts: Facts) -> dict[str, list[Entry]]:
    """By side. Those of one name who ended alike are named together."""
    kinds: dict[object, list[FighterFacts]] = {}
    for each in facts.fighters:
        figure = each.figure
        name = figure.name if figure.player else stem(figure.name)
        kind = figure.side, name, figure.is_fighting() or figure.state, each.dead
        kinds.setdefault(kind, []).append(each)
    sides: dict[str, list[Entry]] = {}
    for entry in _entries(list(kinds.values())):
        sides.setdefault(entry.figure.side, []).append(entry)
    return sides


def _entries(groups: list[list[FighterFacts]]) -> list[Entry]:
    columns = _column(groups, "dealt", "blows"), _column(groups, "taken", "blows_taken")
    most = {
        unit: max([1, *(it for kind, values in columns if kind == unit for it in values)])
        for unit, _ in columns
    }
    dealt, taken = (
        [Amount(unit, it, it / most[unit]) for it in values] for unit, values in columns
    )
    return [
        Entry(
            named_together([each.figure.name for each in group]),
            group[0].figure,
            group[0],
            len(group),
            sum(not each.figure.is_fighting() for each in group),
            *amounts,
        )
        for group, *amounts in zip(groups, dealt, taken, strict=True)
    ]


def _column(
    groups: list[list[FighterFacts]], damage: str, hits: str
) -> tuple[Literal["damage", "hits"], list[int]]:
    """In one unit for all, so that their bars can be compared."""
    is_known = all(getattr(each, damage) is not None for group in groups for each in group)
    totals = [sum(getattr(each, damage if is_known else hits) for each in it) for it in groups]
    return "damage" if is_known else "hits", totals
