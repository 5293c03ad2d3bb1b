"""How often one tactic beats another with fighters who are otherwise the same, and how
`balanced` aims and spreads its attacks.

scripts/benchmark tactics [FIGHTS FOR EACH CASE]
"""

import sys
from collections.abc import Iterator
from itertools import product
from pathlib import Path
from statistics import mean
from typing import Any

from kampfrunde.analysis.simulation import Situation, simulate
from kampfrunde.analysis.workers import worker_pool
from kampfrunde.core.content.encounter import Encounter
from kampfrunde.core.dice.rng import Rng
from kampfrunde.core.hosts.automatic import AutomaticHost
from kampfrunde.core.model.events import Event
from kampfrunde.formats.encounter.reading import build_encounter, examples, load_encounter
from kampfrunde.systems import SYSTEMS

WEAPONS = {
    "ennya": ("Florett", "Dolch", "Kurzschwert", "Langschwert", "Axt", "Bihänder", "Bogen"),
    "trauma": ("Dolch", "Schwert", "Speer", "Zweihandaxt", "Bogen", "Armbrust", "Pistole"),
}
MISS = {"failed_aim": "miss"}
SERIES = (
    ("ennya", "ruthless", "balanced", {}),
    ("ennya", "ruthless", "balanced", MISS),
    ("trauma", "ruthless", "balanced", {}),
    *(
        (system, clever, fixed, rules)
        for clever in ("ruthless", "balanced")
        for system, fixed, rules in (
            ("ennya", "aggressive", {}),
            ("ennya", "guarded", {}),
            ("ennya", "aggressive", MISS),
            ("ennya", "guarded", MISS),
            ("trauma", "aggressive", {}),
        )
    ),
)
FORD = Path(__file__).parents[1] / "tests" / "fixtures" / "encounters" / "ennya-furt.toml"


def cases(
    system: str, tactics: tuple[str, str], rules: dict[str, str], size: int
) -> Iterator[tuple[str, Encounter]]:
    """Every weapon in every arena without a map. The sides are "A" and "B"."""
    for arena in SYSTEMS.find(system).starter().arenas:
        for weapon in WEAPONS[system] if arena.map is None else ():
            keys = arena.fighter | {
                "weapons": [weapon],
                "skills": {weapon: arena.skill},
                "count": size,
            }
            fighters = [
                keys | {"name": side, "side": side, "tactics": each}
                for side, each in zip("AB", tactics, strict=True)
            ]
            data = {"system": system, "rules": rules, "fighters": fighters}
            yield f"{weapon}, {arena.name.en}", build_encounter(data, "", "en")


def attacks(encounter: Encounter, seed: int) -> list[Any]:
    events: list[Event] = []
    encounter.system.restore(encounter.start).play_out(AutomaticHost(Rng(seed), events.append))
    return [each for each in events if each.kind in ("attack", "strike")]


def aiming(fights: int) -> None:
    print(f"The share of Ennya's attacks that are aimed (at most 25 %); {fights} fights each")
    for name in [*(it for it in examples().spellings() if it.startswith("ennya")), str(FORD)]:
        encounter = load_encounter(name, "en")
        made = [each for seed in range(fights) for each in attacks(encounter, seed)]
        print(f"{Path(name).stem:<60}{mean(each.aim is not None for each in made):.1%}")


def spreading(fights: int) -> None:
    print(f"The enemies of a side's first four attacks (at least 2.5); {fights} fights a case")
    for system, tactics in product(WEAPONS, ("balanced", "ruthless")):
        counts = []
        for _, encounter in cases(system, (tactics, tactics), {}, 4):
            for seed in range(fights):
                own = [it.target for it in attacks(encounter, seed) if it.fighter.startswith("a")]
                counts.append(len(set(own[:4])))
        print(f"{f'{system}, 4 v 4, {tactics}':<60}{mean(counts):.2f}")


def winning(fights: int) -> None:
    print(f"The first one's share of the fights that someone wins; {fights} fights a case")
    with worker_pool(None) as pool:
        for (system, first, second, rules), size in product(SERIES, (1, 4)):
            names, encounters = zip(*cases(system, (first, second), rules, size), strict=True)
            # A seed of its own for each case, so that their luck evens out in the mean.
            results = [
                simulate(Situation(each.start), fights, seed, pool)
                for seed, each in enumerate(encounters)
            ]
            wins = [(each.sides["A"].wins, each.sides["B"].wins) for each in results]
            shares = [own / (own + other) for own, other in wins]
            worst = min(shares)
            title = f"{system}, {size} v {size}, {first} v {second}"
            title += ", failed aim misses" if rules else ""
            case = names[shares.index(worst)]
            print(f"{title:<60}mean {mean(shares):.1%}  worst {worst:.1%} ({case})")


def main(fights: int) -> None:
    logs = max(1, fights // 100)  # A log takes far longer than a result.
    aiming(logs)
    spreading(logs)
    winning(fights)


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 20_000)
