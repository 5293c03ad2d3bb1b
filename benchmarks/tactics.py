"""How often `balanced` beats each fixed tactic, with fighters who are otherwise the same.

scripts/benchmark tactics [FIGHTS FOR EACH CASE]
"""

import sys
from collections.abc import Iterator
from statistics import mean

from kampfrunde.analysis.simulation import Situation, simulate
from kampfrunde.analysis.workers import worker_pool
from kampfrunde.formats.encounter.reading import build_encounter
from kampfrunde.systems import SYSTEMS

WEAPONS = {
    "ennya": ("Florett", "Dolch", "Kurzschwert", "Langschwert", "Axt", "Bihänder", "Bogen"),
    "trauma": ("Dolch", "Schwert", "Speer", "Zweihandaxt", "Bogen", "Armbrust", "Pistole"),
}
SERIES = (
    ("ennya", "aggressive", {}),
    ("ennya", "guarded", {}),
    ("ennya", "aggressive", {"failed_aim": "miss"}),
    ("ennya", "guarded", {"failed_aim": "miss"}),
    ("trauma", "aggressive", {}),
)


def cases(
    system: str, fixed: str, rules: dict[str, str], size: int
) -> Iterator[tuple[str, Situation]]:
    """Every weapon in every arena without a map."""
    for arena in SYSTEMS.find(system).starter().arenas:
        for weapon in WEAPONS[system] if arena.map is None else ():
            keys = arena.fighter | {
                "weapons": [weapon],
                "skills": {weapon: arena.skill},
                "count": size,
            }
            fighters = [
                keys | {"name": each, "side": each, "tactics": each} for each in ("balanced", fixed)
            ]
            data = {"system": system, "rules": rules, "fighters": fighters}
            yield f"{weapon}, {arena.name.en}", Situation(build_encounter(data, "", "en").start)


def main(fights: int) -> None:
    print(f"balanced's share of the fights that someone wins; {fights} fights a case")
    with worker_pool(None) as pool:
        for system, fixed, rules in SERIES:
            for size in (1, 4):
                names, situations = zip(*cases(system, fixed, rules, size), strict=True)
                # A seed of its own for each case, so that their luck evens out in the mean.
                results = [
                    simulate(each, fights, seed, pool) for seed, each in enumerate(situations)
                ]
                wins = [(each.sides["balanced"].wins, each.sides[fixed].wins) for each in results]
                shares = [own / (own + other) for own, other in wins]
                worst = min(shares)
                title = (
                    f"{system}, {size} v {size}, {fixed}{', failed aim misses' if rules else ''}"
                )
                case = names[shares.index(worst)]
                print(f"{title:<46}mean {mean(shares):.1%}  worst {worst:.1%} ({case})")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 20_000)
