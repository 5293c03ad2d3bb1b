"""`balanced` fights like people, `ruthless` plays to win, and morale decides who runs."""

import hashlib
import random
from pathlib import Path
from statistics import mean

import pytest

from kampfrunde.analysis.simulation import Situation, simulate
from kampfrunde.analysis.variation import varied
from kampfrunde.core.base.errors import InputError
from kampfrunde.core.dice.rng import Rng
from kampfrunde.core.hosts.automatic import AutomaticHost
from kampfrunde.core.live import foes
from kampfrunde.core.live.combatant import Status
from kampfrunde.core.live.morale import gives_up
from kampfrunde.formats.encounter.reading import examples, load_encounter
from support.fights import Scene, encounter
from support.random_fights import RANDOM_ENCOUNTERS

FILES = Path(__file__).parent / "fixtures" / "encounters"
SOLDIER = {
    "ennya": {"life": 30, "level": "W12", "dodge": "W8", "weapons": ["Langschwert"]},
    "trauma": {
        "life": 30,
        "attributes": {"RA": 55, "SE": 50},
        "skills": {"Schwert": 60},
        "weapons": ["Schwert"],
    },
}
HOST = AutomaticHost(Rng(0))
both_systems = pytest.mark.parametrize("system", SOLDIER)


def two_sides(system, own=None, other=None, **keys):
    """Four against four: a-1 to a-4 and b-1 to b-4."""
    sides = (("A", own), ("B", other))
    four = SOLDIER[system] | {"count": 4}
    return encounter(
        system, *(four | {"name": it, "side": it} | (more or {}) for it, more in sides), **keys
    )


def live(an_encounter):
    return an_encounter.system.restore(an_encounter.start)


def played(an_encounter, seed):
    events = []
    live(an_encounter).play_out(AutomaticHost(Rng(seed), events.append))
    return events


def attacks(an_encounter, seed):
    return [each for each in played(an_encounter, seed) if each.kind in ("attack", "strike")]


@pytest.mark.parametrize(
    "name",
    [*(it for it in examples().spellings() if "ennya" in it), str(FILES / "ennya-furt.toml")],
    ids=lambda name: Path(name).stem,
)
def test_at_most_a_quarter_of_ennyas_attacks_are_aimed(name):
    fight = load_encounter(name, "en")
    made = [each for seed in range(15) for each in attacks(fight, seed)]
    assert 0 < mean(each.aim is not None for each in made) <= 0.25


@pytest.mark.parametrize(
    ("armour", "wounds", "aim"),
    [
        ({}, {}, None),
        ("Platte", {}, None),
        ({"all": "Leder", "chest": "Kette"}, {}, None),
        ({"all": "Platte", "head": "Stoff"}, {}, "head"),
        ({}, {"chest": 9}, None),
        ({}, {"chest": 10}, "chest"),
        ({"chest": "Kette"}, {"left_leg": 11}, None),
    ],
)
def test_balanced_aims_only_at_a_gap_or_a_part_that_is_nearly_out(armour, wounds, aim):
    fight = two_sides("ennya", {"count": 1, "weapons": ["Dolch"]}, {"count": 1, "armour": armour})
    scene = Scene(fight)
    for part, lost in wounds.items():
        full = next(each.max_life for each in scene["B"].parts if each.key == part)
        scene.override("set", fighter="B", key=f"parts.{part}.life", value=str(full - lost))
    assert scene.asked == ("a", "turn")
    assert scene.question.by_tactics.details.get("aim") == aim


@both_systems
@pytest.mark.parametrize("on_a_map", [False, True])
def test_the_first_four_attacks_are_spread(system, on_a_map):
    own, other, keys = {}, {}, {}
    if on_a_map:
        own, other = ({"positions": [[x, y] for y in range(3, 7)]} for x in (2, 12))
        keys = {"map": {"grid": "square", "width": 15, "height": 10}}
        keys |= {"rules": {"distance": "map"}} if system == "ennya" else {}
    fight, counts = two_sides(system, own, other, **keys), []
    for seed in range(20):
        made = attacks(fight, seed)
        for side in "ab":
            counts.append(len(set([it.target for it in made if it.fighter[0] == side][:4])))
    assert mean(counts) >= 2.5


@both_systems
def test_ruthless_beats_balanced(system):
    fight = two_sides(system, {"tactics": "ruthless"})
    assert simulate(Situation(fight.start), 300, 1).sides["A"].low > 0.55


@both_systems
def test_balanced_stays_turns_and_spreads(system):
    fight = live(two_sides(system))
    a1, a2, a3, _, b1, b2, b3, b4 = everyone = fight.combatants

    def attack(attacker, target):
        foes.take_on(fight, attacker, target)
        foes.note_attack(fight, attacker, target)

    def chosen(fighter):
        return foes.choose(fight, fighter, everyone)

    attack(a1, b3)
    b1.life = 1
    assert (chosen(a1), chosen(b3)) == (b3, a1)
    attack(b4, a1)
    assert chosen(a1) is b3  # who is fighting back
    attack(a2, b3)
    attack(b2, a2)
    assert chosen(a2) is b2  # since b3 is busy with another
    attack(a3, b1)
    assert chosen(everyone[3]) is b4
    fight.set_status(HOST, b3, Status.DOWN, None)
    assert chosen(a1) is b4
    b4.hidden = True
    assert chosen(a1) is b1


@both_systems
def test_balanced_passes_over_an_enemy_that_it_cannot_hurt(system):
    wall = {"name": "Wall", "side": "B", "armour": 90}
    keys = {}
    if system == "ennya":
        wall["armour"], keys = "Stone", {"armours": [{"name": "Stone", "rs": 90}]}
    fighters = {"name": "A", "side": "A"}, wall, {"name": "B", "side": "B"}
    fight = encounter(system, *(SOLDIER[system] | each for each in fighters), **keys)
    first = [
        [it.target for it in attacks(fight, seed) if it.fighter == "a"][:1] for seed in range(9)
    ]
    assert {target for each in first for target in each} == {"b"}


@both_systems
@pytest.mark.parametrize("seed", range(12))
def test_a_fight_rebuilt_at_every_step_plays_like_the_simulators(system, seed):
    rng = random.Random(seed)
    fight = varied(RANDOM_ENCOUNTERS[system](rng), "all.tactics", "balanced")
    if seed % 2:
        fight = varied(fight, "all.morale", str(rng.choice([30, 50, 100])))
    events, state = [], fight.start
    host = AutomaticHost(Rng(seed), events.append)
    while not state.over:
        rebuilt = fight.system.restore(state)
        rebuilt.step(host)
        state = rebuilt.snapshot()
    assert events == played(fight, seed)


@both_systems
@pytest.mark.parametrize(
    ("morale", "wounds", "fallen", "expected"),
    [
        (50, 14, 1, False),
        (50, 15, 0, True),
        (50, 1, 2, True),
        (50, 0, 3, False),
        (100, 29, 3, False),
        (None, 22, 3, False),
        (None, 23, 3, True),
        (None, 29, 2, False),
    ],
)
def test_morale_is_the_share_of_life_or_side_that_one_will_lose(
    system, morale, wounds, fallen, expected
):
    fight = live(two_sides(system, {"morale": morale}))
    fighter, *friends = fight.combatants
    fighter.life -= wounds
    for friend in friends[:fallen]:
        fight.set_status(HOST, friend, Status.DOWN, None)
    assert gives_up(fight, fighter) is expected


@both_systems
@pytest.mark.parametrize(("enemies_down", "expected"), [(2, True), (3, False)])
def test_a_side_s_losses_make_nobody_run_while_it_is_ahead(system, enemies_down, expected):
    fight = live(two_sides(system, {"morale": 50}))
    fighter, *others = fight.combatants
    fighter.life -= 2
    for fallen in others[1 : 3 + enemies_down]:
        fight.set_status(HOST, fallen, Status.DOWN, None)
    assert gives_up(fight, fighter) is expected


@pytest.mark.parametrize(
    ("system", "template", "tactics", "runs"),
    [
        ("ennya", "Wolf", "balanced", True),
        ("ennya", "Räuber", "ruthless", True),
        ("ennya", "Räuber", "aggressive", False),
        ("ennya", "Skelett", "balanced", False),
        ("trauma", "Wegelagerer", "balanced", True),
        ("trauma", "Untoter", "balanced", False),
    ],
)
def test_wolves_and_bandits_run_and_the_undead_do_not(system, template, tactics, runs):
    heroes = SOLDIER[system] | {"name": "A", "side": "A", "count": 4, "morale": 100}
    fight = encounter(
        system, heroes, {"template": template, "side": "B", "count": 4, "tactics": tactics}
    )
    told = [each for seed in range(10) for each in played(fight, seed)]
    assert any(getattr(each, "outcome", "") in ("fled", "yielded") for each in told) is runs


@pytest.mark.parametrize("morale", [0, 101, "brave"])
def test_a_morale_that_is_no_percentage_is_refused(morale):
    with pytest.raises(InputError):
        two_sides("ennya", {"morale": morale})


def course_of(name, tactics):
    """Who attacked whom, and when, in five fights."""
    fight = varied(load_encounter(str(FILES / f"{name}.toml"), "de"), "all.tactics", tactics)
    fight = varied(fight, "all.morale", "none")
    course = [
        (each.round, each.fighter, each.target, str(getattr(each, "aim", None)))
        for seed in range(5)
        for each in attacks(fight, seed)
    ]
    return hashlib.sha256(repr(course).encode()).hexdigest()[:8]


@pytest.mark.parametrize(
    ("name", "tactics", "checksum"),
    [
        ("ennya-bruecke", "ruthless", "70691535"),
        ("ennya-bruecke", "aggressive", "f188dbd4"),
        ("ennya-bruecke", "guarded", "fa955b13"),
        ("ennya-lindwurm", "ruthless", "34f281c7"),
        ("ennya-lindwurm", "aggressive", "79d3255b"),
        ("ennya-lindwurm", "guarded", "116b1367"),
        ("trauma-tabellen", "ruthless", "e60428a2"),
        ("trauma-tabellen", "aggressive", "e60428a2"),
    ],
)
def test_the_other_tactics_keep_their_fights(name, tactics, checksum):
    """Those of `ruthless` were taken from `balanced` before it fought like people."""
    assert course_of(name, tactics) == checksum
