"""The encounter that a draft makes: its fighters, their places, and the ambush."""

import math
from collections import Counter
from dataclasses import dataclass
from itertools import groupby

from kampfrunde.campaign.drafts import Draft, Group, Troop
from kampfrunde.core.base.errors import InputError
from kampfrunde.core.base.names import fold, slug
from kampfrunde.core.base.records import Data
from kampfrunde.core.battlemap.starting_places import Cells, Figure, cells_for
from kampfrunde.core.content.encounter import Encounter
from kampfrunde.core.content.kinds import names_of
from kampfrunde.core.schema.field_tags import Tag, tagged
from kampfrunde.core.schema.validation import Entry
from kampfrunde.core.system.sheet_builder import Ambush
from kampfrunde.formats.encounter.reading import build_encounter
from kampfrunde.web.builder.available_fighters import AvailableFighters, title_of
from kampfrunde.web.forms.errors import labelled


@dataclass(frozen=True)
class _Fighter:
    """An `entry` of the file, and the library's `record` that it was made from."""

    record: Entry
    entry: Data
    figures: list[Figure]


def encounter_of(draft: Draft, available: AvailableFighters) -> Encounter:
    if gone := available.gone(draft):
        raise InputError("error.fighters_gone", names=gone)
    if available.lacks_a_side(draft):
        raise InputError("error.empty_side")
    data = _Stage(draft, available).data()
    try:
        return build_encounter(data, "", available.words.language, lambda _: available.definitions)
    except InputError as error:
        raise labelled(error, available.words) from None


def cells_of(draft: Draft, available: AvailableFighters) -> Cells:
    """Also while a side is lacking."""
    return _Stage(draft, available).cells()


class _Stage:
    def __init__(self, draft: Draft, available: AvailableFighters) -> None:
        self._draft, self._available = draft, available
        self._lurking = {"party": available.party_side, "enemies": available.enemy_side}.get(
            draft.ambush
        )
        self._map = available.map(draft)
        self._ids: set[str] = set()
        self._names: dict[tuple[str, str], str] = {}  # by the catalogue's name and the side
        self._counts: Counter[str] = Counter()
        self._fighters: list[_Fighter] = []
        self._add_characters()
        the_players_own = not self._fighters
        for index, troop in enumerate(draft.allies):
            self._add_troop(troop, ("allies", index), available.party_side, the_players_own)
        for index, troop in enumerate(draft.opponents):
            self._add_troop(troop, ("opponents", index), available.enemy_side)
        sides = {"party": available.party_side, "enemies": available.enemy_side}
        third = draft.third_side or available.words.say("builder.side_third")
        # Those who come later get the higher numbers.
        for index, group in sorted(enumerate(draft.groups), key=lambda each: _due(each[1])):
            self._add_troop(group, ("groups", index), sides.get(group.side, third))

    def cells(self) -> Cells:
        if self._map is None:
            return {}
        figures = [figure for each in self._fighters for figure in each.figures]
        apart = None if self._available.scene(self._draft) else self._draft.distance
        return cells_for(figures, self._map, self._available.party_side, apart)

    def data(self) -> Data:
        draft, available = self._draft, self._available
        data: Data = {"system": available.system.name, "title": title_of(draft, available.words)}
        data["fighters"] = [each.entry for each in self._fighters]
        if self._map:
            data["map"], cells = self._map, self.cells()
            for each in self._fighters:
                each.entry["positions"] = [cells[figure] for figure in each.figures]
            if draft.map_rules:
                data["rules"] = dict(available.sheet_builder.rules_on_a_map)
        if (scene := available.scene(draft)) and scene.notes:
            data["notes"] = scene.notes
        if self._lurking and available.sheet_builder.has_ambush:
            opener = draft.opener and self._opener(draft.opener)
            ambush = Ambush(self._lurking, opener, spotting=not (opener and draft.assassination))
            return available.sheet_builder.with_ambush(data, ambush)
        return data

    def _add_characters(self) -> None:
        side = self._available.party_side
        gathers_at = next((it.places[1] for it in self._draft.characters if 1 in it.places), None)
        for member, pick in self._available.chosen(self._draft):
            record = member.item.record
            entry = self._available.party.entry(member.id) | {"side": side}
            if slug(record.id or record.name.de) in self._ids:
                entry["id"] = member.sheet.id
            self._ids |= {slug(entry.get("id", record.name.de)), slug(member.sheet.name)}
            handle, sheet = ("characters", member.id, 1), member.sheet
            places = pick.places.get(1), gathers_at
            figure = Figure(handle, sheet.name, side, sheet.size, False, None, *places)
            entry |= self._start(pick.start, side, 1)
            self._fighters.append(_Fighter(record, entry, [figure]))

    def _add_troop(
        self, troop: Troop, listed: tuple[str, int], side: str, player: bool = False
    ) -> None:
        record = self._available.sheet_builder.templates.find(troop.name)
        template = self._available.words.show(record.name)
        entry = {"template": template, "side": side, "player": player}
        entry |= troop.model_dump(exclude={"name", "start", "places", "side"}, exclude_none=True)
        own_ids = {slug(each) for each in record.name.spellings()}
        on_this_side = f"{template} ({side})" if own_ids & self._ids else template
        name = self._names.setdefault((template, side), on_this_side)
        if name != template:
            entry["name"] = name
        self._ids |= own_ids
        earlier = self._counts[name]
        self._counts[name] += troop.count
        numbered = self._counts[name] > 1
        alias = entry.get("alias") or (record.alias and self._available.words.show(record.alias))

        def figure(number: int) -> Figure:
            shown = f"{name} {earlier + number}" if numbered else name
            unseen = bool(troop.hidden), troop.arrives if isinstance(troop, Group) else None
            places = troop.places.get(number), next(iter(troop.places.values()), None)
            return Figure((*listed, number), shown, side, record.size, *unseen, *places)

        numbers = range(1, troop.count + 1)
        for start, alike in groupby(numbers, lambda n: self._start(troop.start, side, n)):
            first, *others = alike
            part = entry | start | {"count": 1 + len(others)}
            if numbered and not others and "arrives" not in entry:
                # An entry of one gets no number by itself.
                part["name"] = figure(first).name
                part |= {"alias": f"{alias} {earlier + first}"} if alias else {}
            self._fighters.append(_Fighter(record, part, [*map(figure, (first, *others))]))

    def _start(self, given: dict[str, int], side: str, number: int) -> Data:
        """Of a troop's fighter with this number. What the scene has no use for is left out."""
        model = self._available.system.fighter_model
        flags = tagged(model, Tag.IF_AMBUSHED) if self._lurking not in (None, side) else ()
        numbers = self._available.numbers_on_a_map() if self._map else ()
        start: Data = {key: True for key in flags if given.get(key, 0) >= number}
        return start | {key: given[key] for key in numbers if given.get(key)}

    def _opener(self, name: str) -> str:
        """Its name in the file, which differs if both sides have such a fighter."""
        for each in self._fighters:
            if each.entry["side"] == self._lurking and fold(name) in names_of(each.record):
                return str(each.entry.get("name", name) if "template" in each.entry else name)
        raise InputError("error.ambush_opener", name=name, side=self._lurking)


def _due(group: Group) -> float:
    return math.inf if isinstance(group.arrives, str) else group.arrives or 0
