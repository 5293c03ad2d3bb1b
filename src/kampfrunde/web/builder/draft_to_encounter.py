"""The encounter that a draft makes: its fighters, their places, and the ambush."""

from dataclasses import dataclass
from itertools import groupby

from kampfrunde.campaign.drafts import Draft, Troop
from kampfrunde.core.base.errors import InputError
from kampfrunde.core.base.names import fold, slug
from kampfrunde.core.base.records import Data
from kampfrunde.core.battlemap.model import Map
from kampfrunde.core.battlemap.placement import Placer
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


class _Stage:
    def __init__(self, draft: Draft, available: AvailableFighters) -> None:
        self._draft, self._available = draft, available
        self._lurking = {"party": available.party_side, "enemies": available.enemy_side}.get(
            draft.ambush
        )
        self._ids: set[str] = set()
        self._fighters: list[_Fighter] = []
        self._add_characters()
        the_players_own = not self._fighters
        for troop in draft.allies:
            self._add_troop(troop, available.party_side, the_players_own)
        for troop in draft.opponents:
            self._add_troop(troop, available.enemy_side, False)

    def data(self) -> Data:
        draft, available = self._draft, self._available
        data: Data = {"system": available.system.name, "title": title_of(draft, available.words)}
        data["fighters"] = [each.entry for each in self._fighters]
        if draft.grid != "none":
            data["map"] = {"grid": draft.grid, "width": draft.width, "height": draft.height}
            self._place(Map(**data["map"]))
        if self._lurking and available.sheet_builder.has_ambush:
            opener = draft.opener and self._opener(draft.opener)
            ambush = Ambush(self._lurking, opener, spotting=not (opener and draft.assassination))
            return available.sheet_builder.with_ambush(data, ambush)
        return data

    def _add_characters(self) -> None:
        side = self._available.party_side
        for member, pick in self._available.chosen(self._draft):
            record = member.item.record
            entry = self._available.party.entry(member.id) | {"side": side}
            if slug(record.id or record.name.de) in self._ids:
                entry["id"] = member.sheet.id
            self._ids |= {slug(entry.get("id", record.name.de)), slug(member.sheet.name)}
            self._fighters.append(_Fighter(record, entry | self._start(pick.start, side, 1)))

    def _add_troop(self, troop: Troop, side: str, player: bool) -> None:
        record = self._available.sheet_builder.templates.find(troop.name)
        name = self._available.words.show(record.name)
        entry = {"template": name, "side": side, "player": player}
        entry |= troop.model_dump(exclude={"name", "start"}, exclude_none=True)
        own_ids = {slug(each) for each in record.name.spellings()}
        if own_ids & self._ids:
            entry["name"] = name = f"{name} ({side})"
        self._ids |= own_ids
        alias = entry.get("alias") or (record.alias and self._available.words.show(record.alias))
        numbers = range(1, troop.count + 1)
        for start, alike in groupby(numbers, lambda n: self._start(troop.start, side, n)):
            first, *others = alike
            part = entry | start | {"count": 1 + len(others)}
            if troop.count > 1 and not others:
                # An entry of one gets no number by itself.
                part["name"] = f"{name} {first}"
                part |= {"alias": f"{alias} {first}"} if alias else {}
            self._fighters.append(_Fighter(record, part))

    def _start(self, given: dict[str, int], side: str, number: int) -> Data:
        """Of a troop's fighter with this number. What the scene has no use for is left out."""
        model = self._available.system.fighter_model
        flags = tagged(model, Tag.IF_AMBUSHED) if self._lurking not in (None, side) else ()
        numbers = self._available.numbers_on_a_map() if self._draft.grid != "none" else ()
        start: Data = {key: True for key in flags if given.get(key, 0) >= number}
        return start | {key: given[key] for key in numbers if given.get(key)}

    def _opener(self, name: str) -> str:
        """Its name in the file, which differs if both sides have such a fighter."""
        for each in self._fighters:
            if each.entry["side"] == self._lurking and fold(name) in names_of(each.record):
                return str(each.entry.get("name", name) if "template" in each.entry else name)
        raise InputError("error.ambush_opener", name=name, side=self._lurking)

    def _place(self, battle_map: Map) -> None:
        """The sides' fronts face each other across the middle of the map."""
        distance = self._draft.distance
        if distance >= battle_map.width:
            raise InputError("error.too_far_apart", distance=distance, width=battle_map.width)
        placer, row = Placer(battle_map, []), battle_map.height // 2
        left = (battle_map.width - 1 - distance) // 2
        right = left + distance
        entries = (each.entry for each in self._fighters)
        # The hidden come last, since a gap in the ranks would give them away.
        for entry in sorted(entries, key=lambda entry: bool(entry.get("hidden"))):
            side = entry["side"]
            entry["positions"] = [
                placer.place_near(side, (left, row), lambda cell: cell[0] <= left)
                if side == self._available.party_side
                else placer.place_near(side, (right, row), lambda cell: cell[0] >= right)
                for _ in range(entry["count"])
            ]
