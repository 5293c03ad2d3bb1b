"""What one viewer may know of a fight's fighters.

Nothing here deletes a secret from something whole: each record is built from what is permitted.
"""

from collections.abc import Callable, Collection
from copy import copy
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, TypeVar

from kampfrunde.campaign.history.steps import Checkpoint
from kampfrunde.campaign.visibility.secret_conditions import for_players
from kampfrunde.campaign.visibility.shown_names import is_companion, shown_names, sides_of
from kampfrunde.campaign.visibility.uncovered_map import uncovered
from kampfrunde.campaign.visibility.under_fog import exposed_after, hidden_by_fog
from kampfrunde.core.base.records import Label, updated
from kampfrunde.core.battlemap.reach_preview import InView, MapRules, Outlook, Plan
from kampfrunde.core.model.snapshot import Body, Sheet, Snapshot
from kampfrunde.systems import SYSTEMS
from kampfrunde.wording.fighter_effects import Badge, badges

Value = TypeVar("Value")

_COLOURS = 4


@dataclass(frozen=True)
class Viewer:
    """The GM; a player, with the id of their `character`; or with neither, the shared screen."""

    gm: bool = False
    character: str | None = None


GM = Viewer(gm=True)
SHARED_SCREEN = Viewer()


class Figure(NamedTuple):
    """A fighter as someone sees them. For all but the GM, `handle` stands in for the id."""

    handle: str
    name: str
    side: str
    colour: int
    player: bool
    hidden: bool
    state: Literal["unhurt", "hurt", "down", "yielded", "fled"]
    weapon: Label | None
    position: tuple[int, int] | None
    heading: str
    speed: int
    mounted: bool
    size: int
    portrait: str | None = None
    body: Body = "human"  # also behind an alias, which another word would give away

    def is_fighting(self) -> bool:
        return self.state in ("unhurt", "hurt")

    def is_enemy_of(self, other: "Figure") -> bool:
        return self.is_fighting() and self.side != other.side


class ViewerKnowledge:
    """`figures` and `names` are keyed by the true ids, which must not leave the server."""

    def __init__(
        self, checkpoint: Checkpoint, viewer: Viewer, later: "ViewerKnowledge | None" = None
    ) -> None:
        """Looking back, those known at the checkpoint have their `later` names and faces."""
        snapshot = checkpoint.snapshot if viewer.gm else for_players(checkpoint.snapshot)
        self._fogged: set[str] = set()
        self.covered_picture: str | None = None  # its true id, if only parts of it may be sent
        if not viewer.gm and (whole := snapshot.map) and whole.fog:
            self._fogged = hidden_by_fog(snapshot, exposed_after(checkpoint.step))
            self.covered_picture = whole.picture.id if whole.picture else None
            snapshot = updated(snapshot, {"map": uncovered(whole)})
        self.viewer = viewer
        self.snapshot = snapshot
        self.sheets = {sheet.id: sheet for sheet in snapshot.fighters}
        self._own_sides = sides_of(snapshot, viewer.character)
        if viewer.gm:
            self.names = snapshot.names()
            self._handles = {each: each for each in self.names}
        else:
            self.names = shown_names(checkpoint, viewer.character)
            self._handles = {each: f"f{number}" for number, each in enumerate(self.names, 1)}
        if later:
            self.names = {each: later.names.get(each, name) for each, name in self.names.items()}
        self._ids = {handle: each for each, handle in self._handles.items()}
        self._sides = list(dict.fromkeys(self.sheets[each].side for each in self.names))
        self.figures = {each: self._figure(each) for each in self.names if self._is_in_view(each)}
        if later:
            self.figures = {it: later._with_face(it, each) for it, each in self.figures.items()}
        self._alike: dict[object, Any] = {}

    def lent_to(self, viewer: Viewer) -> "ViewerKnowledge | None":
        """The same knowledge for another viewer, if they see the same figures."""
        sides = sides_of(self.snapshot, viewer.character)
        if viewer.gm != self.viewer.gm or sides != self._own_sides:
            return None
        lent = copy(self)
        lent.viewer = viewer
        return lent

    def supposing(self, snapshot: Snapshot) -> "ViewerKnowledge":
        """The same figures, with plans that the viewer only thinks of."""
        supposed = copy(self)
        supposed.snapshot, supposed._alike = snapshot, {}
        supposed.sheets = {sheet.id: sheet for sheet in snapshot.fighters}
        return supposed

    def alike(self, key: object, make: Callable[[], Value]) -> Value:
        """Made once for all who share this knowledge, so it must not depend on the character."""
        if key not in self._alike:
            self._alike[key] = make()
        found: Value = self._alike[key]
        return found

    def id_of(self, handle: object) -> str | None:
        """None unless the handle is that of a figure in view."""
        found = self._ids.get(handle) if isinstance(handle, str) else None
        return found if found in self.figures else None

    def figure_of(self, handle: object) -> Figure | None:
        return self.figures.get(self.id_of(handle) or "")

    def colour_of(self, side: str) -> int:
        return self._sides.index(side) % _COLOURS

    def sees_while_hidden(self, fighter: str) -> bool:
        return self.viewer.gm or is_companion(self.sheets[fighter], self._own_sides)

    def is_masked(self, fighter: str) -> bool:
        """Whether an alias stands in for their name, and so for their looks."""
        sheet = self.sheets[fighter]
        return bool(sheet.alias) and not (self.viewer.gm or sheet.player or sheet.open)

    def knows_plans(self, fighter: str) -> bool:
        """Declarations, timers and phases. The GM's are secret until they are carried out."""
        return self.viewer.gm or self.sheets[fighter].player

    def knows_wounds(self, fighter: str) -> bool:
        return self.knows_sheet(fighter) or self.sheets[fighter].player

    def knows_sheet(self, fighter: str) -> bool:
        return self.viewer.gm or fighter == self.viewer.character or self.sheets[fighter].open

    def knows_odds(self, opponent: str) -> bool:
        """Of an attack between the viewer's character and this fighter."""
        return self.knows_sheet(opponent)

    def badges(self, fighter: str, round_number: int) -> list[Badge]:
        """Their time left goes with the wounds. It counts from the round that is shown."""
        sheet = self.sheets[fighter]
        if not sheet.conditions:
            return []
        found = badges(sheet, round_number, with_secrets=self.viewer.gm)
        return found if self.knows_wounds(fighter) else [it._replace(left=None) for it in found]

    def at_a_glance(self, fighter: str) -> dict[str, Any]:
        """For one whose sheet or plans are known."""
        system = SYSTEMS.find(self.snapshot.system)
        live = self.alike("live", lambda: system.restore(self.snapshot))
        return self.alike(("glance", fighter), lambda: live.at_a_glance(live.by_id[fighter]))

    def outlooks(self, attacker: str, targets: Collection[str]) -> dict[str, Outlook]:
        """By what this viewer knows. A weapon's reach is on its owner's sheet."""
        rules = self.map_rules()
        if rules is None or not self.knows_sheet(attacker):
            return {}
        known: dict[str, Outlook] = self.alike(("outlooks", attacker), dict)
        if missing := [each for each in targets if each not in known]:
            known |= rules.outlooks(self.snapshot, self.in_view(), attacker, missing)
        return {each: known[each] for each in targets if each in known}

    def plans(self) -> dict[str, Plan]:
        rules = self.map_rules()
        if rules is None or self.snapshot.over:
            return {}
        return self.alike("plans", lambda: rules.plans(self.snapshot, self.in_view()))

    def map_rules(self) -> MapRules | None:
        """None if a map only shows positions."""
        rules = SYSTEMS.find(self.snapshot.system).map_rules
        return rules if self.snapshot.counts_distance() else None

    def in_view(self) -> InView:
        return InView(list(self.figures), set(filter(self.knows_plans, self.figures)))

    def _is_in_view(self, fighter: str) -> bool:
        if fighter in self._fogged:
            return False
        sheet = self.sheets[fighter]
        return sheet.takes_part() and (not sheet.hidden or self.sees_while_hidden(fighter))

    def _with_face(self, fighter: str, earlier: Figure) -> Figure:
        now = self.figures.get(fighter)
        body = "human" if fighter in self.sheets and self.is_masked(fighter) else earlier.body
        return earlier._replace(portrait=now.portrait if now else None, body=body)

    def _figure(self, fighter: str) -> Figure:
        sheet = self.sheets[fighter]
        masked = self.is_masked(fighter)
        return Figure(
            handle=self._handles[fighter],
            name=self.names[fighter],
            side=sheet.side,
            colour=self.colour_of(sheet.side),
            player=sheet.player,
            hidden=sheet.hidden,
            state=_rough_state(sheet),
            weapon=sheet.weapon_shown(),
            position=None if sheet.status == "fled" else sheet.position,
            heading=sheet.heading,
            speed=sheet.speed_shown(),
            mounted=sheet.is_mounted(),
            size=sheet.size,
            portrait=None if masked else sheet.portrait,
            body="human" if masked else sheet.body_shown(),
        )


def _rough_state(sheet: Sheet) -> Literal["unhurt", "hurt", "down", "yielded", "fled"]:
    match sheet.status:
        case "fighting":
            return "hurt" if sheet.is_hurt() else "unhurt"
        case "yielded" | "fled":
            return sheet.status
    return "down"
