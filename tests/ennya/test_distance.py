"""S1 to S4 in Ennya: reach, walking and size."""

import random

import pytest

from kampfrunde.analysis.simulation import Situation, simulate
from kampfrunde.core.dice.rng import Rng
from kampfrunde.core.hosts.automatic import AutomaticHost
from kampfrunde.core.model.questions import Choice, choice
from kampfrunde.formats.encounter.reading import load_encounter
from support.effects import CARRY_ON, damage, use, why_not
from support.ennya import (
    CHEST,
    DODGE,
    GEAR,
    HOLD,
    NO_DEFENCE,
    attack,
    attacks,
    fighter,
    hedda,
    jorin,
    miss,
    now,
    ork,
    refused,
    table,
    troll,
)
from support.fights import Scene, encounter
from support.fixtures import FIXTURES
from support.random_fights import random_map
from support.scripted_host import ByTactics

WEAPONS = [
    *GEAR["weapons"],
    {"name": "Pike", "ak": 4, "pk": "B", "damage": "1W10", "reach": 2},
    {"name": "Bow", "ak": 2, "pk": "A", "damage": "1W10", "missile": True, "range": 8},
]
FAR = {"position": [19, 6], "unaware": True, "pace": 0}
WALL = [[[5, 0], [5, 6]]]  # with a gap in the last row


def at(column, row=0, **keys):
    return {"position": [column, row], **keys}


def ground(*fighters, terrain=None, rules=None, **keys):
    battle_map = {"grid": "square", "width": 20, "height": 7, **(terrain or {})}
    switches = {"distance": "map", "table_results": "ignore", **(rules or {})}
    return encounter("ennya", *fighters, map=battle_map, rules=switches, weapons=WEAPONS, **keys)


def on_map(*fighters, **keys):
    """An orc with a Beam stands still: he holds in round 1 if nobody is in his reach."""
    return Scene(ground(*fighters, **keys))


def walk(column, row=0):
    return choice("walk", to=f"{column},{row}")


def ends(fight):
    return [(each.round, each.to, each.outcome) for each in fight.told("walked")]


def test_s1_without_the_switch_a_map_only_shows_positions():
    fight = on_map(hedda("Sword", **at(0)), ork(**at(15)), rules={"distance": "ignore"}).play(
        *miss()
    )
    assert (attacks(fight), fight["Hedda"].position) == ([(4, "hedda")], (0, 0))


def test_s1_the_switch_without_a_map_changes_nothing():
    duel = encounter("ennya", hedda("Sword"), ork(), rules={"distance": "map"}, weapons=WEAPONS)
    assert attacks(Scene(duel).play(*miss())) == [(4, "hedda")]


def test_s3_an_ordinary_fight_has_no_more_questions():
    assert now(on_map(hedda("Sword", **at(0)), ork("Maul", **at(1)))) == (4, "hedda", "turn")


@pytest.mark.parametrize(
    ("weapon", "target", "terrain", "reached"),
    [
        ("Sword", at(5), {}, True),
        ("Sword", at(6), {}, False),
        ("Pike", at(6), {}, True),
        ("Pike", at(6), {"obstacles": [[5, 0]]}, False),
        ("Pike", at(6), {"chasm": [[5, 0]]}, True),
        ("Sword", at(5), {"walls": WALL}, False),
        ("Sword", at(5), {"doors": [{"bounds": [[5, 0], [5, 1]]}]}, False),
        ("Sword", at(5), {"doors": [{"bounds": [[5, 0], [5, 1]], "closed": False}]}, True),
        ("Bow", at(12), {}, True),
        ("Bow", at(13), {}, False),
        ("Sling", at(19), {}, True),
        ("Sword", at(6, size=3), {}, True),
        ("Sword", at(7, size=3), {}, False),
    ],
)
def test_s2_s4_what_a_weapon_reaches(weapon, target, terrain, reached):
    fight = on_map(hedda(weapon, **at(4, pace=0)), ork(pace=0, **target), terrain=terrain)
    forbidden = fight.option("attack").fields[0].candidates[0].forbidden
    assert (forbidden and forbidden.key) == (None if reached else "reason.out_of_reach")


@pytest.mark.parametrize(
    ("weapon", "rules", "bonus"),
    [("Bow", {}, -2), ("Bow", {"cover_penalty": 3}, -3), ("Sword", {}, 0)],
)
def test_s2_cover_counts_against_shots(weapon, rules, bonus):
    fight = on_map(hedda(weapon, **at(0)), ork(**at(1)), terrain={"cover": [[1, 0]]}, rules=rules)
    assert fight.play(*miss()).told("contest")[0].attack.bonus == bonus


def test_s2_the_gm_may_allow_an_attack_out_of_reach():
    fight = on_map(hedda("Needle", **at(0)), ork(pace=0, **at(9)))
    with refused("reason.out_of_reach"):
        fight.play(choice("strike", target="Ork"))
    fight.play(
        Choice(verb="strike", details={"target": "Ork"}, allow=True), NO_DEFENCE, 2, CHEST, 5
    )
    assert fight["Ork"].life == 95


@pytest.mark.parametrize(
    ("weapon", "ally", "life"),
    [
        ("Needle", at(0, 1), 97),
        ("Needle", at(0, 2), 100),
        ("Bow", at(0, 1), 100),
        ("Bow", at(2), 97),
    ],
)
def test_s2_a_stray_blow_goes_by_reach_and_a_stray_shot_by_the_target(weapon, ally, life):
    fumble = table({"kind": "hit_companion", "dice": "3"}, when=["ally_near"])
    fighters = (
        hedda(weapon, **at(0)),
        ork(**at(1 if weapon == "Needle" else 3, pace=0)),
        jorin(pace=0, **ally),
    )
    fight = on_map(*fighters, fumble_table=fumble, rules={"table_results": "apply"})
    fight.play(attack(), DODGE, 1, 50, *([CHEST] if life < 100 else []))
    assert fight["Jorin"].life == life


@pytest.mark.parametrize(("column", "round_number"), [(3, 4), (7, 4), (8, 5), (15, 8)])
def test_s3_one_order_walks_up_and_attacks_once_ready_and_in_reach(column, round_number):
    fight = on_map(hedda("Sword", **at(0)), ork(pace=0, **at(column))).play(attack(aim="head"))
    assert (now(fight), fight["Hedda"].position) == (
        (round_number, "ork", "defence"),
        (column - 1, 0),
    )
    assert fight.told("attack")[0].aim.de == "Kopf"


def test_s3_a_walk_to_a_cell_asks_again_on_arriving_and_diagonals_cost_more():
    fight = on_map(hedda("Maul", **at(0, pace=3)), ork(**FAR)).play(walk(4, 4))
    assert (now(fight), ends(fight)) == ((3, "hedda", "turn"), [(3, (4, 4), "arrived")])


def test_s3_a_way_goes_round_walls_and_chasms():
    for terrain in {"walls": WALL}, {"chasm": [[5, row] for row in range(6)]}:
        fight = on_map(hedda("Maul", **at(4)), ork(**FAR), terrain=terrain).play(walk(6))
        assert (fight["Hedda"].position, fight.state.round > 6) == ((6, 0), True)


def test_s3_who_cannot_stand_cannot_walk():
    fight = on_map(hedda("Sword", wounds={"left_leg": 40}, **at(0)), ork(**FAR))
    assert fight.option("walk").forbidden.key == "reason.cannot_move"


def test_s3_nobody_shoots_or_prepares_in_a_round_in_which_they_walk():
    assert now(on_map(hedda("Bow", **at(0)), ork(pace=0, **at(12))).play(attack())) == (
        4,
        "ork",
        "defence",
    )
    spell = {"name": "Spell", "rounds": 2, "effects": [damage(1)]}
    fight = on_map(hedda("Maul", abilities=["Spell"], **at(0)), ork(**FAR), abilities=[spell]).play(
        walk(2)
    )
    assert why_not(fight, "Spell") == "has_walked"


CORRIDOR = {"height": 1}


def test_s3_an_ally_can_be_passed_but_not_stood_on():
    fighters = hedda("Maul", **at(0)), jorin(pace=0, **at(2)), ork(**FAR | at(19))
    assert ends(on_map(*fighters, terrain=CORRIDOR).play(walk(3))) == [(3, (3, 0), "arrived")]
    assert ends(on_map(*fighters, terrain=CORRIDOR).play(walk(2))) == [(3, (1, 0), "blocked")]


@pytest.mark.parametrize(
    ("others", "goal", "round_number"),
    [
        ([jorin(pace=0, **at(1, 1))], (2, 2), 3),  # Two diagonal steps are 3 m.
        ([jorin(pace=0, **at(1)), fighter("Bo", "Heroes", "Maul", pace=0, **at(2))], (3, 0), 3),
        ([fighter("Ox", "Heroes", "Maul", pace=0, size=2, **at(2, 2))], (4, 4), 5),
    ],
)
def test_s3_a_way_goes_round_those_who_cannot_be_passed_in_one_round(others, goal, round_number):
    fight = on_map(hedda("Maul", **at(0)), *others, ork(**FAR)).play(walk(*goal))
    assert ends(fight) == [(round_number, goal, "arrived")]


@pytest.mark.parametrize(("gap", "end"), [(2, ((7, 0), "arrived")), (6, ((3, 0), "blocked"))])
def test_s3_behind_two_allies_in_a_passage_one_takes_a_short_detour_or_queues(gap, end):
    rock = [[column, row] for column in (4, 5) for row in range(1, 7) if row != gap]
    allies = jorin(pace=0, **at(4)), fighter("Bo", "Heroes", "Maul", pace=0, **at(5))
    fight = on_map(hedda("Maul", **at(3)), *allies, ork(**FAR), terrain={"obstacles": rock})
    assert [each[1:] for each in ends(fight.play(walk(7)))] == [end]


def test_s3_an_enemy_blocks_and_a_fallen_one_does_not():
    def behind(**keys):
        return ends(
            on_map(
                hedda("Maul", **at(0)),
                ork(**at(3, pace=0), **keys),
                troll(**FAR | at(19)),
                terrain=CORRIDOR,
            ).play(walk(5))
        )

    assert behind() == [(3, (2, 0), "blocked")]
    assert behind(wounds=100) == [(4, (5, 0), "arrived")]


def test_s3_a_hidden_figure_is_not_planned_round_and_is_revealed_when_run_into():
    fight = on_map(
        hedda("Maul", **at(0, 3)), ork(hidden=True, **at(2, 3, pace=0)), troll(**FAR)
    ).play(walk(6, 3))
    assert (ends(fight), fight["Ork"].hidden) == ([(2, (1, 3), "blocked")], False)


@pytest.mark.parametrize(
    ("ruling", "position", "life"),
    [
        ((choice("pass"),), (4, 0), 100),
        ((choice("stop"),), (1, 0), 100),
        ((choice("damage", amount="4"), CHEST), (1, 0), 96),
    ],
)
def test_s3_a_dangerous_spot_asks_the_gm(ruling, position, life):
    fight = on_map(
        hedda("Maul", **at(0)), ork(**FAR | at(19)), terrain=CORRIDOR | {"danger": [[1, 0]]}
    )
    fight.play(walk(4), *ruling)
    assert (fight["Hedda"].position, fight["Hedda"].life) == (position, life)


@pytest.mark.parametrize("order", [1, -1])
def test_s3_the_order_of_the_file_never_decides_a_chase(order):
    fighters = [hedda("Needle", **at(0)), ork("Maul", **at(3))][::order]
    fight = on_map(*fighters, terrain=CORRIDOR).play(attack(), walk(19))
    assert now(fight) == (2, "ork", "defence")


def test_s3_a_walker_is_asked_again_when_attacked_and_may_carry_on():
    fight = on_map(hedda("Maul", **at(0)), ork("Sling", **at(19, 6))).play(
        walk(16), attack("Hedda"), DODGE, 2, 3
    )
    assert (now(fight), fight["Hedda"].position) == ((2, "hedda", "turn"), (2, 0))
    assert fight.play(CARRY_ON, HOLD)["Hedda"].position == (16, 0)


def test_s3_a_walker_is_asked_again_when_the_target_is_gone_or_the_way_closes():
    def under_way():
        fighters = (
            hedda("Maul", **at(0)),
            ork(pace=0, **at(15)),
            troll("Cudgel", pace=0, **at(19, 6)),
        )
        return on_map(*fighters).play(attack())

    assert ends(under_way().override("remove", fighter="Ork").play(HOLD)) == [
        (4, (4, 0), "target_gone")
    ]
    walled = under_way().override("wall", points=[[9, 0], [9, 7]]).play(HOLD)
    assert (ends(walled), walled.asked) == ([(4, (4, 0), "blocked")], ("hedda", "turn"))


def test_s3_a_hold_ends_when_an_enemy_walks_into_reach():
    fight = on_map(hedda("Knife", **at(0)), ork("Maul", **at(5))).play(HOLD, attack("Hedda"))
    assert now(fight) == (3, "hedda", "turn")


def test_s3_after_a_kill_one_can_walk_while_the_weapon_gets_ready():
    fight = on_map(hedda("Maul", **at(0)), ork(life=1, **at(1)), troll(**FAR)).play(
        attack(), NO_DEFENCE, 2, CHEST, 5
    )
    assert now(fight) == (7, "hedda", "turn")


def test_s3_fixed_tactics_take_the_weakest_in_reach_or_else_the_nearest_by_way():
    near = ork(**at(1)), troll(life=50, **at(1, 1)), fighter("Imp", "Orcs", life=5, **FAR)
    assert on_map(hedda("Needle", **at(0)), *near).question.by_tactics == attack("troll")
    behind_a_wall = ork(life=5, **at(6)), troll(**at(0, 5))
    assert on_map(
        hedda("Needle", **at(4)), *behind_a_wall, terrain={"walls": WALL}
    ).question.by_tactics == attack("troll")


def test_s3_balanced_holds_a_narrow_place_only_against_greater_numbers_who_come():
    bridge = {"chasm": [[column, row] for column in (5, 6) for row in range(7) if row != 3]}
    guard, enemies = (
        hedda("Needle", tactics="balanced", **at(5, 3)),
        (ork(**at(15, 3, pace=0)), troll(**at(15, 4, pace=0))),
    )
    assert on_map(guard, enemies[0], terrain=bridge).question.by_tactics.verb == "attack"
    assert on_map(guard, *enemies).question.by_tactics.verb == "attack"
    fight = on_map(guard, *enemies, terrain=bridge)
    assert fight.question.by_tactics.verb == "watch"
    assert (now(fight.play(ByTactics())), fight.question.by_tactics.verb) == (
        (4, "hedda", "turn"),
        "attack",
    )


@pytest.mark.parametrize(("column", "verb"), [(2, "attack"), (1, "draw")])
def test_s3_balanced_shoots_until_somebody_is_upon_them(column, verb):
    archer = hedda("Bow", "Knife", tactics="balanced", **at(0))
    assert on_map(archer, ork(pace=0, **at(column))).question.by_tactics.verb == verb


def test_s4_nobody_ends_a_move_inside_a_large_figure():
    fight = on_map(hedda("Maul", **at(0, 3)), jorin(size=3, pace=0, **at(5, 3)), ork(**FAR)).play(
        walk(4, 3)
    )
    assert ends(fight)[0][1:] == ((3, 3), "blocked")


@pytest.mark.parametrize(("own", "other"), [(1, 3), (3, 1)])
def test_s4_a_hidden_figure_is_run_into_where_the_bodies_meet(own, other):
    lurker = ork(hidden=True, size=other, pace=0, **at(5, 3))
    fight = on_map(hedda("Maul", size=own, **at(0, 3)), lurker, troll(**FAR)).play(walk(4, 3))
    assert (ends(fight), fight["Ork"].hidden) == ([(3, (3, 3), "blocked")], False)


def test_s4_the_distance_to_walk_up_goes_from_edge_to_edge():
    fight = on_map(hedda("Maul", **at(0, 3)), ork(size=5, pace=0, **at(9, 3)))
    assert fight.option("attack").fields[0].candidates[0].note.values == {"metres": 7}


def test_x5_range_and_radius_count_in_ennya_too():
    spell = {"name": "Spell", "recharge": 9, "range": 5, "effects": [damage(4)]}
    others = ork(**at(6, pace=0)), troll(**at(9, pace=0)), jorin(**at(5, 1, pace=0))
    caster = hedda("Maul", abilities=["Spell"], **at(0))
    assert why_not(on_map(caster, *others, abilities=[spell]), "Spell") == "nobody_in_range"
    fight = on_map(caster, *others, abilities=[spell | {"radius": 1}]).play(
        use("Spell", cell="5,0")
    )
    assert [each.life for each in fight.state.fighters] == [100, 96, 100, 96]


def test_the_orcs_queue_at_the_bridge_the_archer_shoots_and_the_wolf_comes_in_round_24():
    bridge = load_encounter(str(FIXTURES / "encounters" / "ennya-bruecke.toml"), "de")
    for seed in range(10):
        live, told = bridge.system.restore(bridge.start), []
        live.play_out(AutomaticHost(Rng(seed), told.append))
        blows = [each for each in told if each.kind == "attack"]
        orcs_so_far = [
            each for each in blows if each.fighter.startswith("ork") and each.round <= 13
        ]
        assert {each.target for each in orcs_so_far} == {"hedda"}
        assert (blows[0].fighter, blows[0].round) == ("sela", 5)
        assert [each.round for each in told if each.kind == "joined"] == [24] or live.round < 24


def random_ground(rng):
    def figure(number):
        weapon = rng.choice(["Sword", "Pike", "Bow", "Knife"])
        keys = {
            "life": 12,
            "pace": rng.randint(1, 4),
            "tactics": rng.choice(["balanced", "aggressive"]),
        }
        return fighter(
            f"F{number}", "AB"[number % 2], weapon, "Knife", hidden=rng.random() < 0.1, **keys
        )

    terrain = random_map(rng)
    return ground(
        *map(figure, range(rng.randint(2, 7))), terrain=terrain, rules={"table_results": "apply"}
    )


@pytest.mark.parametrize("seed", range(40))
def test_on_random_maps_nobody_strikes_out_of_reach_or_passes_a_wall_and_the_fight_ends(seed):
    made = random_ground(random.Random(seed))
    live, told = made.system.restore(made.start), []
    board, host = live.board, AutomaticHost(Rng(seed), told.append)
    passed, number = {}, 0
    while not live.over:
        before, seen = {each.id: each.cell for each in live.fighters}, len(told)
        reach = {each.id: each.weapon.reach for each in live.fighters}
        live.step(host)
        if live.round != number:
            passed, number = {each.id: [each.cell] for each in live.fighters}, live.round
        for each in live.fighters:
            if each.cell != before[each.id]:
                assert (each.trail[0], each.trail[-1]) == (before[each.id], each.cell)
                assert board.grid.distance(each.trail[0], each.cell) <= each.pace
                for cell, following in zip(each.trail, each.trail[1:], strict=False):
                    assert following in [
                        board.step(cell, way) for way in range(board.grid.directions)
                    ]
                passed[each.id] = each.trail
        cells = [each.cell for each in live.fighters if each.stands_on_map()]
        assert len(set(cells)) == len(cells)
        for blow in (each for each in told[seen:] if each.kind == "attack"):
            pairs = [(one, other) for one in passed[blow.fighter] for other in passed[blow.target]]
            assert any(
                board.grid.distance(*it) <= reach[blow.fighter] and board.in_sight(*it)
                for it in pairs
            )
    assert told[-1].outcome != "too_long"


@pytest.mark.parametrize("grid", ["square", "hex"])
@pytest.mark.parametrize("tactics", ["aggressive", "balanced"])
@pytest.mark.parametrize("order", [1, -1])
def test_mirrored_sides_win_equally_often_whichever_is_listed_first(grid, tactics, order):
    """Within 3.5 standard deviations of 400 fights."""

    def side(name, columns):
        weapons = "Sword", "Pike", "Bow"
        return [
            fighter(f"{name} {weapon}", name, weapon, life=14, tactics=tactics, **at(column, row))
            for weapon, column, row in zip(weapons, columns, (2, 4, 0), strict=True)
        ]

    fighters = [
        each
        for own in [side("West", (3, 2, 0)), side("East", (16, 17, 19))][::order]
        for each in own
    ]
    result = simulate(Situation(ground(*fighters, terrain={"grid": grid}).start), 400, seed=1)
    assert abs(result.sides["West"].chance - result.sides["East"].chance) < 0.175
