"""The counts of a run's batches added up, and turned into its result."""

import math
from collections import Counter
from dataclasses import dataclass, field

from kampfrunde.analysis.counting import tally as tally_module
from kampfrunde.analysis.counting.tally import COLUMNS, Tally
from kampfrunde.analysis.results import Z_95, FighterResult, SideResult, Simulation, share
from kampfrunde.core.model.snapshot import Sheet, Snapshot
from kampfrunde.systems import SYSTEMS

COMPILED = not tally_module.__file__.endswith(".py")


@dataclass
class Totals:
    """A tally that can be sent between processes. The earliest fights stay the examples."""

    fights: int = 0
    attacks: int = 0
    party_fell: int = 0
    any_player_fell: int = 0
    wins: list[int] = field(default_factory=list)
    fighters: list[int] = field(default_factory=list)
    rounds: Counter[int] = field(default_factory=Counter)
    first_win: list[int] = field(default_factory=list)
    first_of_length: dict[int, int] = field(default_factory=dict)
    first_party_fell: int = 0
    # Only of one batch, and if they were asked for.
    endings: list[tuple[str | None, int, list[str]]] = field(default_factory=list)

    @classmethod
    def of(cls, tally: Tally, fights: int) -> "Totals":
        counts = {
            name: getattr(tally, name) for name in cls.__dataclass_fields__ if name != "fights"
        }
        return cls(fights, rounds=Counter(counts.pop("rounds")), **counts)

    def followed_by(self, later: "Totals") -> "Totals":
        if not self.fights:
            return later
        return Totals(
            fights=self.fights + later.fights,
            attacks=self.attacks + later.attacks,
            party_fell=self.party_fell + later.party_fell,
            any_player_fell=self.any_player_fell + later.any_player_fell,
            wins=[a + b for a, b in zip(self.wins, later.wins, strict=True)],
            fighters=[a + b for a, b in zip(self.fighters, later.fighters, strict=True)],
            rounds=self.rounds + later.rounds,
            first_win=[a or b for a, b in zip(self.first_win, later.first_win, strict=True)],
            first_of_length=later.first_of_length | self.first_of_length,
            first_party_fell=self.first_party_fell or later.first_party_fell,
        )

    def mean_rounds(self) -> tuple[float, float]:
        """The mean, and the margin of its 95 % interval."""
        total = sum(length * count for length, count in self.rounds.items())
        squares = sum(length**2 * count for length, count in self.rounds.items())
        if self.fights < 2:
            return total, 0
        variance = (squares * self.fights - total**2) / (self.fights * (self.fights - 1))
        return total / self.fights, Z_95 * math.sqrt(variance / self.fights)


def as_result(
    snapshot: Snapshot, totals: Totals, seed: int, seconds: float, stopped: bool
) -> Simulation:
    system = SYSTEMS.find(snapshot.system)
    sides = {
        name: SideResult(
            wins=wins,
            first_win=first or None,
            **share(wins, totals.fights).model_dump(exclude={"count"}),
        )
        for name, wins, first in zip(snapshot.sides(), totals.wins, totals.first_win, strict=False)
    }
    mean, margin = totals.mean_rounds()
    examples = {
        "party_fell": totals.first_party_fell,
        "draw": totals.first_win[-1],
        "shortest": totals.first_of_length[min(totals.rounds)],
        "longest": totals.first_of_length[max(totals.rounds)],
    }
    return Simulation(
        fights=totals.fights,
        seed=seed,
        attacks=totals.attacks,
        seconds=seconds,
        compiled=COMPILED,
        stopped=stopped,
        sides=sides,
        draws=totals.wins[-1],
        draw_share=share(totals.wins[-1], totals.fights),
        mean_rounds=mean,
        mean_rounds_interval=(mean - margin, mean + margin),
        rounds=dict(sorted(totals.rounds.items())),
        party_fell=share(totals.party_fell, totals.fights),
        any_player_fell=share(totals.any_player_fell, totals.fights),
        fighters=_fighter_results(snapshot, totals),
        examples={name: number for name, number in examples.items() if number},
        rules=system.automatic_rules(snapshot),
        house_rules=tuple(system.house_rules(snapshot)),
        left_out=tuple([each.name for each in snapshot.fighters if _is_left_out(each)]),
    )


def _is_left_out(sheet: Sheet) -> bool:
    return sheet.status == "awaited" and sheet.arrives == "gm"


def _fighter_results(snapshot: Snapshot, totals: Totals) -> dict[str, FighterResult]:
    results, width = {}, len(COLUMNS)
    for index, sheet in enumerate(snapshot.fighters):
        if sheet.status == "removed" or _is_left_out(sheet):
            continue
        counts = zip(COLUMNS, totals.fighters[index * width :], strict=False)
        figures = {
            name: count / totals.fights
            if name.startswith("damage")
            else share(count, totals.fights)
            for name, count in counts
        }
        identity = sheet.model_dump(include={"name", "side", "player", "tactics"})
        results[sheet.id] = FighterResult.model_validate(identity | figures)
    return results
