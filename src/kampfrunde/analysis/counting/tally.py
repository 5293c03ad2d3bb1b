"""Playing many fights and counting what happens. Whole numbers only, so order cannot matter."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Final, final

from kampfrunde.core.dice.rng import Rng
from kampfrunde.core.hosts.automatic import AutomaticHost
from kampfrunde.core.live.combatant import Status
from kampfrunde.core.live.fight import LiveFight

# What is counted for each fighter, in this order.
COLUMNS: Final = (
    "down",
    "dead",
    "gave_up",
    "lost_limb",
    "lost_weapon",
    "damage_dealt",
    "damage_taken",
)
_WIDTH: Final = 7
_STEPS_PER_CHECK: Final = 128


@final
class Tally:
    def __init__(self, start: LiveFight, keeps_endings: bool = False) -> None:
        self._keeps_endings: Final = keeps_endings
        self._start: Final = start
        self._limbs_lost: Final = [each.limbs_lost() for each in start.combatants]
        self._weapons_lost: Final = [each.weapons_lost() for each in start.combatants]
        self._players: Final = len(
            [
                each
                for each in start.combatants
                if each.player and (each.active or each.is_expected())
            ]
        )
        self.attacks = 0
        self.party_fell = 0
        self.any_player_fell = 0
        self.wins: Final = [0] * (len(start.sides) + 1)  # the last place counts the draws
        self.rounds: Final[dict[int, int]] = {}
        self.fighters: Final = [0] * (_WIDTH * len(start.combatants))
        # The number of the first fight with each winner, each length, and with the party down.
        self.first_win: Final = [0] * (len(start.sides) + 1)
        self.first_of_length: Final[dict[int, int]] = {}
        self.first_party_fell = 0
        # Of each fight: the winner, the rounds, and the ids of those who are down.
        self.endings: Final[list[tuple[str | None, int, list[str]]]] = []

    def add(self, number: int, end: LiveFight) -> None:
        self.attacks += end.attacks_made
        winner = end.winner
        side = end.sides.index(winner) if winner in end.sides else len(end.sides)
        self.wins[side] += 1
        self.first_win[side] = self.first_win[side] or number
        count = self.rounds.get(end.round, 0)
        self.rounds[end.round] = count + 1
        if count == 0:
            self.first_of_length[end.round] = number
        if self._keeps_endings:
            down = [
                each.id
                for each in end.combatants
                if each.status is Status.DOWN or each.status is Status.DEAD
            ]
            self.endings.append((winner, end.round, down))
        fallen_players = self._add_fighters(end)
        if fallen_players:
            self.any_player_fell += 1
            if fallen_players == self._players:
                self.party_fell += 1
                self.first_party_fell = self.first_party_fell or number

    def _add_fighters(self, end: LiveFight) -> int:
        counts, fallen_players = self.fighters, 0
        for fighter in end.combatants:
            start, row = self._start.combatants[fighter.index], fighter.index * _WIDTH
            status = fighter.status
            if status is Status.DOWN or status is Status.DEAD:
                counts[row] += 1
                fallen_players += (
                    1 if fighter.player and (start.active or start.is_expected()) else 0
                )
            if status is Status.DEAD:
                counts[row + 1] += 1
            if status is Status.FLED or status is Status.YIELDED:
                counts[row + 2] += 1
            if fighter.limbs_lost() > self._limbs_lost[fighter.index]:
                counts[row + 3] += 1
            if fighter.weapons_lost() > self._weapons_lost[fighter.index]:
                counts[row + 4] += 1
            counts[row + 5] += fighter.damage_dealt - start.damage_dealt
            counts[row + 6] += fighter.damage_taken - start.damage_taken
        return fallen_players


def play_many(
    build: Callable[[], LiveFight],
    resume: Callable[[LiveFight, Rng], Any] | None,
    seed: int,
    first: int,
    count: int,
    keeps_endings: bool,
    check: Callable[[], None],
) -> Tally:
    """Fight number n rolls stream n of the seed. `resume` finishes a step that was under way.

    `check` is called now and then, and may end the batch by raising.
    """
    start, fight = build(), build()
    tally, steps = Tally(start, keeps_endings), 0
    for number in range(first, first + count):
        rng = Rng(seed, number)
        if resume is not None:
            resume(fight, rng)
        host = AutomaticHost(rng)
        while not fight.over:
            fight.step(host)
            steps += 1
            if steps % _STEPS_PER_CHECK == 0:
                check()
        tally.add(number, fight)
        if not fight.rewind(start):
            fight = build()
    return tally
