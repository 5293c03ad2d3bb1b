"""The contract of a live fight, and the bookkeeping that every system needs."""

from __future__ import annotations

from typing import Any

from mypy_extensions import mypyc_attr

from kampfrunde.core.battlemap.fog import fog_rows, is_set
from kampfrunde.core.battlemap.model import board_of
from kampfrunde.core.geometry.board import Board
from kampfrunde.core.geometry.grid import NOWHERE
from kampfrunde.core.live.combatant import Combatant, Modifier, Status
from kampfrunde.core.live.definitions import NEVER, Condition, Effect, Table
from kampfrunde.core.live.free_cells import nearest_free_cell
from kampfrunde.core.live.holdings import Borne
from kampfrunde.core.live.host import Host
from kampfrunde.core.live.occasion import Occasion
from kampfrunde.core.model import events
from kampfrunde.core.model.events import Event
from kampfrunde.core.model.snapshot import Snapshot


@mypyc_attr(allow_interpreted_subclasses=True)
class LiveFight:
    """A fight in progress, built from a snapshot. Between steps, all progress is in here."""

    def __init__(self, snapshot: Snapshot) -> None:
        self.title = snapshot.title
        self.round = snapshot.round
        self.begun = snapshot.begun
        self.over = snapshot.over
        self.winner = snapshot.winner
        self.patient_until = snapshot.patient_until
        self.board: Board | None = None if snapshot.map is None else board_of(snapshot.map)
        self.ground = self.board  # the same, unless a system ignores distances
        self._fog = fog_rows(snapshot.map) if snapshot.map and snapshot.map.fog else ()
        self.sides = snapshot.sides()
        self.combatants: list[Combatant] = []
        self.by_id: dict[str, Combatant] = {}
        self.sides_standing = 0
        self._standing_by_side = [0] * len(self.sides)
        self._out_by_side = [0] * len(self.sides)
        # By side: how many of its standing fighters have someone as their foe.
        self.crowding: list[dict[str, int]] = [{} for _ in self.sides]
        self.remembers_foes = False  # only `balanced` has a use for them
        self._next_expiry = 0
        self.attacks_made = 0  # and abilities used, since it was built, for the simulator
        self.definitions = snapshot  # for its conditions and tables, which no step changes
        self._conditions: dict[str, Condition] = {}
        self._tables: dict[str, Table] = {}
        # X3: the first rounds in which any condition ticks, and in which one ends.
        self.next_tick = self.next_end = NEVER
        self.next_arrival = NEVER  # S5: the first round in which anyone is expected
        self.ticking = False  # while a condition's effects apply
        self.in_secret = False  # the same, if it is a secret one

    def enlist(self, combatant: Combatant) -> None:
        self.combatants.append(combatant)
        self.by_id[combatant.id] = combatant
        self.remembers_foes = self.remembers_foes or combatant.is_balanced
        self._count_for_tactics(combatant, 1)
        if self._fog and not combatant.player:
            combatant.fog = self._fog
        if combatant.active:
            self._count_standing(combatant.side, 1)
        elif combatant.is_expected():
            self._count_standing(combatant.side, 1)
            self.next_arrival = min(self.next_arrival, combatant.arrives)
        self._note_clocks_of(combatant)

    # What a system provides

    def step(self, host: Host) -> None:
        """Advance by one declaration, one attack or one third of movement."""
        raise NotImplementedError

    def step_name(self) -> str:
        """Names the next step, so that its answers are found again when history is corrected.

        A step that will do nothing must not have the name of one that asks something.
        """
        raise NotImplementedError

    @staticmethod
    def step_kind(round_number: int, name: str) -> str:
        """After a correction, a step can take over the answers of another of the same kind."""
        return f"{round_number}/{name}"

    def step_comes_again(self) -> bool:
        """Whether it is certain that another step of the next one's kind will follow."""
        return False

    @staticmethod
    def shares_answers(name: str) -> bool:
        """Whether steps of this kind may divide their answers among them in any way."""
        return False

    @staticmethod
    def continues_action(name: str) -> bool:
        """Whether this step belongs to the same action as the one before it."""
        return False

    def snapshot(self) -> Snapshot:
        raise NotImplementedError

    def reconcile(self, host: Host) -> None:
        """Draw the consequences of values that the GM has set, such as life at 0."""
        raise NotImplementedError

    def anyone_can_be_hurt(self, host: Host) -> bool:
        raise NotImplementedError

    def apply_effect(self, host: Host, effect: Effect, occasion: Occasion) -> None:
        """X1. This and the next two are for a system whose sheet builder has `effects`."""
        raise NotImplementedError

    def holds(self, word: str, occasion: Occasion) -> bool:
        """X7: one word of a row's `when`."""
        raise NotImplementedError

    def interrupt(self, host: Host, combatant: Combatant) -> None:
        """X2: cancel what a condition now prevents."""
        raise NotImplementedError

    def admit(self, host: Host, combatant: Combatant) -> None:
        """S5: start the timers of someone who has just arrived."""

    def can_flee(self, combatant: Combatant) -> bool:
        return not (combatant.cannot_move or combatant.cannot_act)

    def at_a_glance(self, combatant: Combatant) -> dict[str, Any]:
        """What a screen shows of a fighter that takes a rule to work out."""
        return {}

    def rewind(self, start: LiveFight) -> bool:
        """Become equal again to `start`, an unplayed fight of the same snapshot.

        It only saves the simulator from building a new fight, so a system may decline with False.
        """
        return False

    # What a system uses

    def rewind_shared(self, start: LiveFight) -> None:
        self.round = start.round
        self.begun = start.begun
        self.over = start.over
        self.winner = start.winner
        self.patient_until = start.patient_until
        self.sides_standing = start.sides_standing
        for side in range(len(self.sides)):
            self._standing_by_side[side] = start._standing_by_side[side]
            self._out_by_side[side] = start._out_by_side[side]
            if self.remembers_foes:
                self.crowding[side] = start.crowding[side].copy()
        self._next_expiry = self.attacks_made = 0
        self.next_tick = start.next_tick
        self.next_end = start.next_end
        self.next_arrival = start.next_arrival

    def condition(self, name: str) -> Condition:
        """By the folded name that an effect gives."""
        condition = self._conditions.get(name)
        if condition is None:
            condition = self._conditions[name] = Condition(self.definitions.conditions[name])
        return condition

    def table(self, name: str) -> Table:
        table = self._tables.get(name)
        if table is None:
            record = self.definitions.tables[name]
            table = self._tables[name] = Table(record.name, record.dice, record.rows, record.source)
        return table

    def apply_all(self, host: Host, effects: list[Effect], occasion: Occasion) -> None:
        for effect in effects:
            self.apply_effect(host, effect, occasion)

    def set_conditions(self, combatant: Combatant, conditions: list[Borne]) -> None:
        combatant.bear(conditions)
        self._note_clocks()

    def _note_clocks(self) -> None:
        self.next_tick = self.next_end = NEVER
        for combatant in self.combatants:
            self._note_clocks_of(combatant)

    def _note_clocks_of(self, combatant: Combatant) -> None:
        if combatant.conditions and combatant.is_alive_here():
            for borne in combatant.conditions:
                self.next_tick = min(self.next_tick, borne.next_tick())
                self.next_end = min(self.next_end, borne.until)

    def play_out(self, host: Host) -> None:
        while not self.over:
            self.step(host)

    def shared_values(self) -> dict[str, Any]:
        """The changing values of the snapshot's shared part, without the fighters."""
        return {
            "round": self.round,
            "begun": self.begun,
            "over": self.over,
            "winner": self.winner,
            "patient_until": self.patient_until,
        }

    def tell(self, host: Host, event: Event) -> None:
        """Date an event, settle its audience and pass it on."""
        involved = [each for each in (event.fighter, event.target) if each is not None]
        unseen = tuple([each for each in involved if self.by_id[each].is_unseen()])
        concealed = event.concealed or (self.in_secret and not event.SHOWS_LIFE)
        if self._fog:
            those = [self.by_id[each] for each in involved]
            fogged = tuple([(each.id, each.cell) for each in those if each.is_under_fog()])
            event = event.model_copy(update={"fogged": fogged})
        is_secret = unseen or concealed or event.fogged
        audience = "all" if event.is_told(lambda _: False) and not is_secret else "gm"
        stamp = {"round": self.round, "audience": audience, "unseen": unseen}
        host.tell(event.model_copy(update=stamp | {"concealed": concealed}))

    def is_next_to(self, one: Combatant, other: Combatant) -> bool:
        """With no wall between them. Where distances do not count, everyone is."""
        board = self.ground
        return board is None or board.reaches(one.cell, other.cell, 1 + one.bulk_with(other))

    def leads_into_fog(self, cell: int, path: list[int]) -> bool:
        """Walls aside. Players must not be told where such a way really ends."""
        if self.board is None or not self._fog:
            return False
        grid = self.board.grid
        for heading in path:
            cell = grid.neighbour(cell, heading)
            if cell == NOWHERE or is_set(self._fog, grid.position(cell)):
                return cell != NOWHERE
        return False

    def begin(self, host: Host) -> None:
        self.begun = True
        if host.listening:
            self.tell(host, events.Began(title=self.title))

    def set_status(
        self, host: Host, combatant: Combatant, status: Status, rule: str | None
    ) -> None:
        if combatant.status is status:
            return
        self._count_for_tactics(combatant, -1)
        if combatant.status is Status.AWAITED:
            self._stop_awaiting(combatant, status)
        active = status is Status.FIGHTING
        if active != combatant.active:
            self._count_standing(combatant.side, 1 if active else -1)
        combatant.status = status
        combatant.active = active
        self._count_for_tactics(combatant, 1)
        if combatant.conditions:
            self._note_clocks()
        if host.listening:
            changed = events.StatusChanged(fighter=combatant.id, outcome=status.value, rule=rule)
            self.tell(host, changed)

    def bring_in(self, host: Host, combatant: Combatant) -> None:
        """S5: someone who was awaited joins as a latecomer does."""
        if self.board is not None:
            combatant.cell = nearest_free_cell(self.board, combatant, self.combatants)
        self._stop_awaiting(combatant, Status.FIGHTING)
        self._count_standing(combatant.side, 1)
        combatant.active = True
        self._count_for_tactics(combatant, 1)
        combatant.arrives = 0
        if combatant.conditions:
            self.set_conditions(combatant, [it.later_by(self.round) for it in combatant.conditions])
        if host.listening:
            side = self.sides[combatant.side]
            self.tell(host, events.Joined(fighter=combatant.id, side=side, rule="S5"))
        self.admit(host, combatant)

    def _stop_awaiting(self, combatant: Combatant, status: Status) -> None:
        if combatant.is_expected():
            self._count_standing(combatant.side, -1)
        combatant.status = status
        self.next_arrival = NEVER
        for each in self.combatants:
            if each.is_expected():
                self.next_arrival = min(self.next_arrival, each.arrives)

    def _count_standing(self, side: int, change: int) -> None:
        before = self._standing_by_side[side]
        self._standing_by_side[side] = before + change
        if before == 0 or before + change == 0:
            self.sides_standing += change

    def _count_for_tactics(self, combatant: Combatant, change: int) -> None:
        """Kept up to date, so that a decision costs no more in a crowd."""
        foe = combatant.foe
        if combatant.is_out():
            self._out_by_side[combatant.side] += change
        elif combatant.active and foe is not None:
            crowding = self.crowding[combatant.side]
            crowding[foe] = crowding.get(foe, 0) + change

    def set_foe(self, combatant: Combatant, foe: str) -> None:
        self._count_for_tactics(combatant, -1)
        combatant.foe = foe
        self._count_for_tactics(combatant, 1)

    def percent_lost(self, side: int) -> int:
        """Of a side's fighters, with those who are expected."""
        out = self._out_by_side[side]
        return out * 100 // max(1, out + self._standing_by_side[side])

    def reveal(self, host: Host, combatant: Combatant) -> None:
        if combatant.hidden:
            combatant.hidden = False
            if host.listening:
                self.tell(host, events.Revealed(fighter=combatant.id))

    def add_modifier(self, host: Host, combatant: Combatant, modifier: Modifier) -> None:
        combatant.modifiers = [*combatant.modifiers, modifier]
        self._next_expiry = min(self._next_expiry, modifier.until)
        if host.listening:
            self.tell(host, events.Modified(fighter=combatant.id, **dict(modifier.record())))

    def begin_round(self, host: Host, number: int) -> None:
        """Move the clock on, bring in who is due, and end the modifiers whose time is up."""
        self.round = number
        if self.next_arrival <= number:
            for combatant in self.combatants:
                if combatant.is_expected() and combatant.arrives <= number:
                    self.bring_in(host, combatant)
        if self._next_expiry >= number:
            return
        self._next_expiry = NEVER
        for combatant in self.combatants:
            if not combatant.modifiers:
                continue
            lasting: list[Modifier] = []
            for modifier in combatant.modifiers:
                if modifier.until >= number:
                    lasting.append(modifier)
                    self._next_expiry = min(self._next_expiry, modifier.until)
                elif host.listening and combatant.active:
                    value, note = modifier.value, modifier.note
                    ended = events.ModifierEnded(fighter=combatant.id, value=value, note=note)
                    self.tell(host, ended)
            combatant.modifiers = lasting

    def end(self, host: Host, winner: str | None, outcome: Any) -> None:
        self.over = True
        self.winner = winner
        if host.listening:
            self.tell(host, events.Ended(winner=winner, rounds=self.round, outcome=outcome))

    def end_as_decided(self, host: Host) -> None:
        """End a fight in which at most one side is left."""
        for side in range(len(self.sides)):
            if self._standing_by_side[side]:
                self.end(host, self.sides[side], "victory")
                return
        self.end(host, None, "nobody_left")
