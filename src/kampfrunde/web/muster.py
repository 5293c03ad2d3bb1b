"""Who is there to fight, and the encounter that a draft makes of them."""

from collections.abc import Iterable
from typing import Any

from kampfrunde.campaign.drafts import Draft, Pick, Troop
from kampfrunde.campaign.library import Item, Library
from kampfrunde.campaign.party import Member, Party
from kampfrunde.core.encounter import Encounter
from kampfrunde.core.errors import InputError
from kampfrunde.core.kinds import OPPONENTS, names_of
from kampfrunde.core.maps import Map
from kampfrunde.core.names import fold, slug
from kampfrunde.core.placement import Placer
from kampfrunde.core.records import Label
from kampfrunde.core.roster import Roster
from kampfrunde.core.snapshot import Sheet
from kampfrunde.formats.encounters import build_encounter
from kampfrunde.wording.words import Words

Data = dict[str, Any]


class Muster:
    """It reads the campaign only when it is made, so any thread may use it afterwards."""

    def __init__(self, library: Library, words: Words) -> None:
        party = Party(library, words.language)
        self.system = library.system
        self.members = party.members()
        self.catalogue = library.items(OPPONENTS)
        self.party_side, self.enemy_side = words.say("page.party"), words.say("page.enemies")
        self._words = words
        self._entries = {each.item.id: party.entry(each.item.id or 0) for each in self.members}
        self._definitions = library.definitions()
        self._outfitter = library.outfitter()

    def sheet(self, item: Item) -> Sheet:
        """Of one of the catalogue's fighters."""
        alone = item.record.model_copy(update={"side": Label.plain(self.enemy_side), "count": 1})
        return Roster(self._outfitter, None, self._words.language).sheets([alone])[0]

    def troop_of(self, item: Item, troops: Iterable[Troop]) -> Troop | None:
        return next((each for each in troops if fold(each.name) in names_of(item.record)), None)

    def is_wanted(self, member: Member, draft: Draft) -> bool:
        return all(pick.chosen for pick in draft.characters if self._member(pick) is member)

    def chosen(self, draft: Draft) -> list[Member]:
        """They are the encounter's first fighters."""
        able = (each for each in self.members if each.sheet.status == "fighting")
        return [each for each in able if self.is_wanted(each, draft)]

    def gone(self, draft: Draft) -> list[str]:
        """Whom the draft wants, but the campaign no longer has."""
        troops = *draft.allies, *draft.opponents
        names = [pick.name for pick in draft.characters if pick.chosen and not self._member(pick)]
        names += [each.name for each in troops if not self._outfitter.templates.get(each.name)]
        return list(dict.fromkeys(names))

    def lacks_a_side(self, draft: Draft) -> bool:
        return not (draft.opponents and (draft.allies or self.chosen(draft)))

    def encounter(self, draft: Draft) -> Encounter:
        if gone := self.gone(draft):
            raise InputError("error.fighters_gone", names=gone)
        if self.lacks_a_side(draft):
            raise InputError("error.empty_side")
        data: Data = {"system": self.system.name, "fighters": self._fighters(draft)}
        data["title"] = draft.title or self._words.say("page.own_fight")
        if draft.grid != "none":
            data["map"] = {"grid": draft.grid, "width": draft.width, "height": draft.height}
            self._place(data["fighters"], Map(**data["map"]), draft.distance)
        if draft.ambush != "none":
            side = self.party_side if draft.ambush == "party" else self.enemy_side
            opener = draft.opener and self._opener(draft, draft.opener, data["fighters"], side)
            model = self.system.file_model
            data = model.with_ambush(data, side)
            data = model.with_ambush_terms(data, opener, not draft.assassination, draft.lookout)
        return build_encounter(data, "", self._words.language, lambda _: self._definitions)

    def _opener(self, draft: Draft, name: str, fighters: list[Data], side: str) -> str:
        """Its name in the file, which differs if both sides have such a fighter."""
        records = [each.item.record for each in self.chosen(draft)]
        troops = *draft.allies, *draft.opponents
        records += [self._outfitter.templates.find(troop.name) for troop in troops]
        for record, entry in zip(records, fighters, strict=True):
            if entry["side"] == side and fold(name) in names_of(record):
                return str(entry.get("name", name) if "template" in entry else name)
        raise InputError("error.ambush_opener", name=name, side=side)

    def _member(self, pick: Pick) -> Member | None:
        named = (each for each in self.members if fold(pick.name) in names_of(each.item.record))
        renamed = (each for each in self.members if each.item.id == pick.id)
        return next(named, None) or next(renamed, None)

    def _fighters(self, draft: Draft) -> list[Data]:
        fighters: list[Data] = []
        ids: set[str] = set()
        chosen = self.chosen(draft)
        for member in chosen:
            entry = self._entries[member.item.id] | {"side": self.party_side}
            record = member.item.record
            if slug(record.id or record.name.de) in ids:
                entry["id"] = member.sheet.id
            ids |= {slug(entry.get("id", record.name.de)), slug(member.sheet.name)}
            fighters.append(entry)
        for side, troops in ((self.party_side, draft.allies), (self.enemy_side, draft.opponents)):
            for troop in troops:
                # Without characters, the players take the allies.
                player = side == self.party_side and not chosen
                name = self._outfitter.templates.find(troop.name).name
                entry = {"template": self._words.show(name), "side": side, "player": player}
                entry |= troop.model_dump(exclude={"name"}, exclude_none=True)
                own_ids = {slug(each) for each in name.spellings()}
                if own_ids & ids:
                    entry["name"] = f"{entry['template']} ({side})"
                ids |= own_ids
                fighters.append(entry)
        return fighters

    def _place(self, fighters: list[Data], battle_map: Map, distance: int) -> None:
        """The sides' fronts face each other across the middle of the map."""
        if distance >= battle_map.width:
            raise InputError("error.too_far_apart", distance=distance, width=battle_map.width)
        placer, row = Placer(battle_map, []), battle_map.height // 2
        left = (battle_map.width - 1 - distance) // 2
        right = left + distance
        # The hidden come last, since a gap in the ranks would give them away.
        for entry in sorted(fighters, key=lambda entry: bool(entry.get("hidden"))):
            side = entry["side"]
            entry["positions"] = [
                placer.place_near(side, (left, row), lambda cell: cell[0] <= left)
                if side == self.party_side
                else placer.place_near(side, (right, row), lambda cell: cell[0] >= right)
                for _ in range(entry["count"])
            ]
