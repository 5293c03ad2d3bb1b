"""The characters, opponents and scenes that the builder can offer."""

from collections.abc import Iterable

from kampfrunde.campaign.drafts import Draft, Pick, Troop
from kampfrunde.campaign.library.library import Item, Library
from kampfrunde.campaign.library.party import Member, Party
from kampfrunde.campaign.scenes import Scene, Scenes
from kampfrunde.core.base.names import fold
from kampfrunde.core.battlemap.model import Map
from kampfrunde.core.content.kinds import OPPONENTS, names_of
from kampfrunde.core.content.lone_sheet import lone_sheet
from kampfrunde.core.model.snapshot import Sheet
from kampfrunde.core.schema.field_tags import Tag, tagged
from kampfrunde.web.views.searching import MATCHES_SHOWN, matching
from kampfrunde.wording.words import Words

_NAMED_IN_A_TITLE = 3


class AvailableFighters:
    """It reads the campaign only when it is made, so any thread may ask it afterwards."""

    def __init__(self, library: Library, scenes: Scenes, words: Words) -> None:
        self.scenes, self.deleted_scenes = scenes.all(), scenes.all(deleted=True)
        self.system, self.words = library.system, words
        self.party = Party(library, words.language)
        self.members = self.party.members()
        self.catalogue = library.items(OPPONENTS)
        needed = library.needed_by_fighters(opponents=True)
        self.definitions, self.sheet_builder = needed.definitions, needed.sheet_builder
        self.party_side, self.enemy_side = words.say("page.party"), words.say("page.enemies")
        self._by_id = {each.id: each for each in self.members}
        self._by_name = {name: each for each in self.members for name in names_of(each.item.record)}

    def scene(self, draft: Draft) -> Scene | None:
        return self.scenes.get(draft.scene or 0) or self.deleted_scenes.get(draft.scene or 0)

    def map(self, draft: Draft) -> Map | None:
        if scene := self.scene(draft):
            return scene.map
        if draft.grid == "none":
            return None
        return Map(grid=draft.grid, width=draft.width, height=draft.height)

    def numbers_on_a_map(self) -> list[str]:
        """The keys with which a fighter can begin one fight there, such as a speed."""
        model = self.system.fighter_model
        return [key for key in tagged(model, Tag.ON_MAP) if key not in tagged(model, Tag.LASTING)]

    def sheet(self, item: Item) -> Sheet:
        """Of one of the catalogue's fighters."""
        return lone_sheet(self.sheet_builder, item.record, self.words.language)

    def offered(self, draft: Draft, search: str) -> tuple[list[Item], int]:
        """The first matches and those in the draft, and the number of all matches."""
        found = matching(self.catalogue, lambda item: item.record.name.spellings(), search)
        named = {fold(each.name) for each in (*draft.allies, *draft.opponents, *draft.groups)}
        drafted = [item for item in self.catalogue if not named.isdisjoint(names_of(item.record))]
        shown = {id(item): item for item in (*found[:MATCHES_SHOWN], *drafted)}
        return list(shown.values()), len(found)

    def troop_of(self, item: Item, troops: Iterable[Troop]) -> Troop | None:
        names = names_of(item.record)
        return next((each for each in troops if fold(each.name) in names), None)

    def picks(self, draft: Draft) -> list[tuple[Member, Pick]]:
        """Every character, with what the draft says of them."""
        listed = {member.id: pick for pick in draft.characters if (member := self._member(pick))}
        return [
            (each, listed.get(each.id) or Pick(id=each.id, name=each.sheet.name))
            for each in self.members
        ]

    def chosen(self, draft: Draft) -> list[tuple[Member, Pick]]:
        """They are the encounter's first fighters."""
        return [
            (member, pick)
            for member, pick in self.picks(draft)
            if pick.chosen and member.sheet.status == "fighting"
        ]

    def gone(self, draft: Draft) -> list[str]:
        """The names in the draft that the campaign no longer has."""
        troops = *draft.allies, *draft.opponents, *draft.groups
        names = [pick.name for pick in draft.characters if pick.chosen and not self._member(pick)]
        names += [each.name for each in troops if not self.sheet_builder.templates.get(each.name)]
        return list(dict.fromkeys(names))

    def lacks_a_side(self, draft: Draft) -> bool:
        return not (draft.opponents and (draft.allies or self.chosen(draft)))

    def _member(self, pick: Pick) -> Member | None:
        return self._by_name.get(fold(pick.name)) or self._by_id.get(pick.id)


def title_of(draft: Draft, words: Words) -> str:
    """An untitled one is named after its opponents."""
    foes = [
        f"{each.count} × {each.name}" if each.count > 1 else each.name for each in draft.opponents
    ]
    if draft.title or not foes:
        return draft.title
    foes[_NAMED_IN_A_TITLE:] = ["…"] if foes[_NAMED_IN_A_TITLE:] else []
    return words.say("page.against_foes", foes=foes)
