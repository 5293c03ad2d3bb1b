"""The simulator's speed on one core, in calls of `random.randint(1, 20)`, and on two cores.

    scripts/benchmark speed [FRACTION OF THE USUAL NUMBER OF FIGHTS]

The checksum covers every figure of a run, so a change that only tunes must leave it alone.
"""

import hashlib
import platform
import random
import sys
import time
from collections.abc import Callable
from concurrent.futures import Executor
from pathlib import Path

from kampfrunde.analysis.odds import every_attack, one_attack, study_of
from kampfrunde.analysis.simulation import Situation, simulate
from kampfrunde.analysis.variation import varied
from kampfrunde.analysis.workers import worker_pool
from kampfrunde.core.content.encounter import Encounter
from kampfrunde.core.system.odds import AttackStudy
from kampfrunde.formats.encounter.reading import build_encounter, load_encounter

REPEATS = 5
# What varies between runs, and what 0.1.0 lacks, so that its checksums can be compared.
OUTSIDE_THE_CHECKSUM = {
    **dict.fromkeys(("seconds", "compiled", "left_out"), True),
    "rules": {"distance", "cover_penalty"},
}
# What 0.1.0 calls `balanced` is `ruthless`, so it goes into the checksum under that name.
CLEVER = ("ruthless", "balanced")
BRIDGE = Path(__file__).parents[1] / "tests" / "fixtures" / "encounters" / "ennya-bruecke.toml"

ENNYA = {
    "life": 30,
    "skills": {"Sword": "W12"},
    "weapons": ["Sword", "Dolch"],
    "armour": {"chest": "Kette", "head": "Leder"},
}
TRAUMA = {
    "life": 16,
    "attributes": {"RA": 60, "SE": 50},
    "skills": {"Sword": 60},
    "dodge": 35,
    "armour": 2,
    "weapons": ["Sword"],
}
SWORDS = {
    "ennya": {"name": "Sword", "ak": 4, "pk": "B", "ha": 12, "damage": "2W6"},
    "trauma": {"name": "Sword", "delay": 15, "damage": "2W6+2"},
}
# A deed is an attack or the use of an ability, with its share of the ticks.
WITH_EFFECTS = {"ennya": "ennya-hexer", "trauma": "trauma-krake"}


def lines(system: str, each_side: int, *tactics: str) -> Encounter:
    keys = ENNYA if system == "ennya" else TRAUMA
    fighters = [
        keys | {"name": side, "side": side, "count": each_side, "tactics": chosen}
        for side, chosen in zip(("Red", "Blue"), (tactics[0], tactics[-1]), strict=True)
    ]
    data = {"system": system, "fighters": fighters, "weapons": [SWORDS[system]]}
    return build_encounter(data, "Benchmark", "en")


def ambush(tactics: str) -> Encounter:
    return varied(load_encounter("trauma-hinterhalt", "en"), "all.tactics", tactics)


def baseline_seconds(calls: int = 200_000) -> float:
    started = time.process_time()
    for _ in range(calls):
        random.randint(1, 20)
    return (time.process_time() - started) / calls


def measure(name: str, encounter: Encounter, fights: int, target: float | None, unit: str) -> float:
    """The best of several runs, and of as many baselines taken between them."""
    situation = Situation(encounter.start)
    baselines, runs = [], []
    for _ in range(REPEATS):
        baselines.append(baseline_seconds())
        started = time.process_time()
        result = simulate(situation, fights, seed=1)
        runs.append(time.process_time() - started)
    seconds = min(runs) / (result.attacks if unit != "fight" else fights)
    cost = seconds / min(baselines)
    figures = result.model_dump_json(exclude=OUTSIDE_THE_CHECKSUM)
    figures = figures.replace('"ruthless"', '"balanced"')
    checksum = hashlib.sha256(figures.encode()).hexdigest()[:8]
    verdict = "" if target is None else f"{'within' if cost <= target else 'MISSES'} {target:.5g}"
    print(f"{name:<34}{cost:>9.2f} per {unit:<7}{seconds * 1e6:>9.2f} µs  {checksum}  {verdict}")
    return cost


def two_cores(encounter: Encounter, fights: int) -> None:
    """Beside the machine's own limit: two processes that each run the baseline."""
    situation = Situation(encounter.start)
    with worker_pool(2) as pool:
        assert pool
        alone = min(simulate(situation, fights, seed=1).seconds for _ in range(3))
        both = min(simulate(situation, fights, seed=1, executor=pool).seconds for _ in range(3))
        one, two = (min(baselines_at_once(pool, jobs) for _ in range(3)) for jobs in (1, 2))
    print(f"Two cores give {alone / both:.2f} times one, on {fights} fights (at least 1.7);")
    print(f"  on the baseline they give {2 * one / two:.2f}.")


def baselines_at_once(pool: Executor, jobs: int) -> float:
    started = time.perf_counter()
    list(pool.map(baseline_seconds, [3_000_000] * jobs))
    return time.perf_counter() - started


def odds() -> None:
    """W30 against W30 with an aim and 3W6 damage, from the snapshot on."""
    giants = lines("ennya", 1, "guarded")
    for key, value in (("all.skills.Sword", "W30"), ("all.dodge", "W30"), ("Sword.damage", "3W6")):
        giants = varied(giants, key, value)
    works: dict[str, Callable[[AttackStudy], object]] = {
        "one aimed attack": lambda study: one_attack(study, "parry", "head"),
        "every defence and aim": every_attack,
    }
    for name, work in works.items():
        times = []
        for _ in range(REPEATS):
            started = time.process_time()
            work(study_of(giants.start, *giants.start.fighters))
            times.append(time.process_time() - started)
        print(f"Exact odds, W30 v W30, {name}: {min(times) * 1000:.1f} ms (under 50).")


def main(scale: float) -> None:
    compiled = simulate(Situation(lines("ennya", 1, "guarded").start), 1, seed=1).compiled
    print(f"Python {platform.python_version()}, {'compiled' if compiled else 'interpreted'}.")
    print(f"Baseline: {1e-6 / min(baseline_seconds() for _ in range(REPEATS)):.2f} million calls/s")
    many, few = max(1, round(6000 * scale)), max(1, round(600 * scale))
    for system, fixed, target in (
        ("ennya", ("aggressive", "guarded"), 2),
        ("trauma", ("aggressive",), 4),
    ):
        for name, tactics, factor in (("fixed", fixed, 1), *((it, (it,), 3) for it in CLEVER)):
            title = f"{system}, {name}"
            cost = measure(
                f"{title}, 4 v 4", lines(system, 4, *tactics), many, target * factor, "attack"
            )
            measure(f"{title}, 40 v 40", lines(system, 40, *tactics), few, 3 * cost, "attack")
            example = varied(load_encounter(WITH_EFFECTS[system], "en"), "all.tactics", tactics[0])
            measure(f"{WITH_EFFECTS[system]}, {name}", example, many, 3 * cost, "deed")
    measure("trauma-hinterhalt, fixed", ambush("aggressive"), few, 2000, "fight")
    for name in CLEVER:
        measure(f"trauma-hinterhalt, {name}", ambush(name), few, 6000, "fight")
    bridge = load_encounter(str(BRIDGE), "en")
    measure("ennya-bruecke, fixed", varied(bridge, "all.tactics", "aggressive"), few, 3000, "fight")
    # Without the wolves' morale, so that the checksum can be compared with earlier ones.
    ruthless = varied(varied(bridge, "all.tactics", "ruthless"), "all.morale", "none")
    measure("ennya-bruecke, ruthless", ruthless, few, 3000, "fight")
    measure("ennya-bruecke, balanced", bridge, few, 3000, "fight")
    two_cores(lines("ennya", 4, "aggressive", "guarded"), many * 25)
    odds()


if __name__ == "__main__":
    main(float(sys.argv[1]) if len(sys.argv) > 1 else 1)
