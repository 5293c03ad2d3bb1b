"""What each viewer is told of Ennya's walks, and that it comes true."""

import pytest

from kampfrunde import api
from kampfrunde.campaign.visibility.events import seen_events
from kampfrunde.campaign.visibility.fighters import GM, SHARED_SCREEN, Viewer, ViewerKnowledge
from kampfrunde.campaign.visibility.questions import as_seen
from kampfrunde.web.battlemap.measuring import area, outlook, outlook_lines
from kampfrunde.web.battlemap.scene import scene
from kampfrunde.web.views.decision_buttons import decision_view
from support.fights import WORDS, at_table, encounter

ADA, ENGLISH = Viewer(character="ada"), WORDS["en"]
GEAR = {
    "weapons": [
        {"name": "Club", "ak": 2, "pk": "B", "damage": "1W4"},
        {"name": "Maul", "ak": 9, "pk": "B", "damage": "1W4"},
        {"name": "Sling", "ak": 1, "pk": "A", "damage": "1W4", "missile": True},
    ],
    "abilities": [
        {
            "name": "Burst",
            "range": 4,
            "radius": 1,
            "recharge": 2,
            "effects": [{"kind": "damage", "dice": "1"}],
        },
        {"name": "Dart", "range": 9, "recharge": 2, "effects": [{"kind": "damage", "dice": "1"}]},
    ],
}


def figure(name, side, column, weapon="Club", row=1, **keys):
    return {
        "name": name,
        "side": side,
        "life": 30,
        "weapons": [weapon],
        "position": [column, row],
        **keys,
    }


def field(*others, weapon="Maul", terrain=None, distance="map", **own):
    """The orc is asked before Ada, and the ogre after her."""
    ada = figure("Ada", "Us", 0, weapon, player=True, **own)
    battle_map = {"grid": "square", "width": 20, "height": 3, **(terrain or {})}
    fighters = ada, figure("Orc", "Them", 12), *others
    return encounter("ennya", *fighters, map=battle_map, rules={"distance": distance}, **GEAR)


def knows(fight, viewer):
    return ViewerKnowledge(api.journal_of(fight).checkpoint, viewer)


def line(fight, viewer):
    return outlook_lines(knows(fight, viewer), ENGLISH, "ada", ["orc"])["orc"].text


def all_that_ada_gets(fight):
    knowledge = knows(fight, ADA)
    seen = as_seen(fight.question, knowledge)
    return (
        scene(knowledge, seen, ENGLISH, (), 1),
        decision_view(knowledge, seen, ENGLISH, every_odds=True),
        outlook(knowledge, ENGLISH, "f1", "f2"),
        knows(fight, SHARED_SCREEN).plans(),
    )


def test_the_attack_comes_in_the_round_that_the_button_names():
    fight = at_table(field(pace=1))
    fight.answer("hold")
    assert line(fight, GM) == line(fight, ADA) == "12 m · walk up, ≈ round 12"
    fight.answer("attack", target="orc")
    assert fight.state.round == 12


def test_only_the_gms_forecast_counts_on_the_opponents_walk():
    fight = at_table(field(pace=1))
    fight.answer("attack", target="ada")
    assert (line(fight, GM), line(fight, ADA)) == (
        "12 m · walk up, ≈ round 9",
        "12 m · walk up, ≈ round 12",
    )
    plan = knows(fight, GM).plans()["orc"]
    assert (len(plan.steps), plan.steps[-1][2], plan.due_in) == (11, 7, 7)
    assert not knows(fight, ADA).plans()


@pytest.mark.parametrize("side", ["Us", "Them"])
def test_neither_an_opponents_order_nor_a_hidden_figure_in_the_way_shows(side):
    plain = at_table(field())
    plain.answer("hold")
    secret = at_table(field(figure("Lurker", side, 11, hidden=True, unaware=True)))
    secret.answer("walk", to="19,0")
    while secret.question.fighter != "ada":
        secret.answer("hold")
    told = [repr(all_that_ada_gets(it)).replace(it.question.id, "") for it in (plain, secret)]
    assert told[0] == told[1]


def test_the_way_follows_the_gms_hand_and_an_undo():
    fight = at_table(field(weapon="Sling"))
    while fight.question.fighter == "ada":
        fight.answer("hold", until=2)
    fight.answer("walk", to="6,1")

    def way():
        plan = knows(fight, GM).plans()["orc"]
        return [step[:2] for step in plan.steps], plan.blocked

    straight = way()
    assert straight == ([(9, 1), (8, 1), (7, 1), (6, 1)], False)
    fight.override("wall", points=[[8, 0], [8, 2]])
    assert any(row == 2 for _, row in way()[0])
    fight.override("wall", points=[[8, 2], [8, 3]])
    assert way() == ([], True)
    fight.undo()
    fight.undo()
    assert way() == straight
    fight.override("set", fighter="Orc", key="position", value=[5, 1])
    assert way() == ([(6, 1)], False)


def test_a_forecast_tells_a_player_nothing_of_what_lies_under_fog():
    fog = [[4, 0, 7, 2]]
    told = []
    for terrain in ({}, {"obstacles": [[5, 0], [5, 1], [5, 2]]}):
        fight = at_table(field(terrain={"fog": fog, **terrain}))
        fight.answer("hold")
        told.append(
            (line(fight, GM), repr(all_that_ada_gets(fight)).replace(fight.question.id, ""))
        )
    assert told[0][0] != told[1][0]
    assert told[0][1] == told[1][1]


def test_a_chasm_leaves_no_way():
    fight = at_table(field(terrain={"chasm": [[5, 0], [5, 1], [5, 2]]}))
    assert line(fight, GM) == "12 m · no free way"


def test_cover_is_named_and_counted():
    open_field, covered = (field(weapon="Sling", terrain={"cover": it}) for it in ([], [[12, 1]]))
    assert line(at_table(covered), ADA).endswith("cover -2 (house rule S2)")
    studies = [it.system.study(it.start, "ada", "orc") for it in (open_field, covered)]
    assert studies[0].odds("dodge", None).hit > studies[1].odds("dodge", None).hit
    assert "Orc is in cover, so the shot is at -2 (house rule S2)." in map(
        ENGLISH.message, studies[1].remarks
    )


def test_only_the_gm_is_offered_the_strike():
    fight = at_table(field())
    fight.answer("hold")
    questions = fight.question, as_seen(fight.question, knows(fight, ADA))
    assert ["strike" in [it.verb for it in each.options] for each in questions] == [True, False]


def test_an_area_is_shown_before_it_is_chosen():
    knowledge = knows(at_table(field(abilities=["Burst"])), GM)
    near, far = (area(knowledge, ENGLISH, "ada", "Burst", it) for it in ("3,1", "12,1"))
    assert ((2, 1) in near["cells"], near["in_range"], far["in_range"]) == (True, True, False)


def at_adas_turn(fight):
    while fight.question.fighter != "ada":
        fight.answer("hold")
    return fight


def buttons_for(fight, viewer):
    knowledge = knows(fight, viewer)
    question = fight.question if viewer.gm else as_seen(fight.question, knowledge)
    return decision_view(knowledge, question, ENGLISH, every_odds=True)


def test_the_button_that_repeats_an_area_says_who_stands_there_now():
    others = figure("Imp", "Them", 3), figure("Bo", "Us", 6, player=True)
    fight = at_adas_turn(at_table(field(*others, abilities=["Burst"])))
    fight.answer("use", ability="Burst", cell="4,1")
    fight.override("set", fighter="Bo", key="position", value=[5, 1])
    at_adas_turn(fight)
    assert buttons_for(fight, GM).suggestion.odds.startswith("In the area now: Imp, Bo · 100")
    fight.override("set", fighter="Imp", key="position", value=[9, 1])
    told = [buttons_for(fight, each).suggestion.odds for each in (GM, ADA)]
    assert told == ["In the area now: Bo"] * 2
    fight.override("map", width=4)
    assert not buttons_for(fight, GM).suggestion.odds


def test_a_player_can_aim_at_a_cell_with_no_enemy_in_view():
    fight = at_adas_turn(at_table(field(abilities=["Burst"], terrain={"fog": [[8, 0, 19, 2]]})))
    (burst,) = buttons_for(fight, ADA).abilities
    assert (burst.radius, burst.targets, burst.forbidden) == (1, (), "")


def test_a_players_abilities_do_not_tell_whether_an_enemy_under_the_fog_is_in_range():
    def offered(*others):
        fog = {"fog": [[8, 0, 19, 2]]}
        fight = at_adas_turn(at_table(field(*others, abilities=["Dart"], terrain=fog)))
        return as_seen(fight.question, knows(fight, ADA)).options

    assert offered(figure("Imp", "Them", 8)) == offered(figure("Imp", "Them", 15))


def test_only_the_gm_reads_that_an_area_was_empty():
    fight = at_adas_turn(at_table(field(abilities=["Burst"])))
    fight.answer("use", ability="Burst", cell="4,1")
    assert "ability_lost" in [each.kind for each in fight.events]
    seen = [
        each.kind for each in seen_events(api.journal_of(fight).checkpoint.step, knows(fight, ADA))
    ]
    assert ("ability_used" in seen, "ability_lost" in seen) == (True, False)


def test_without_the_switch_there_is_no_forecast_and_no_cutting_in():
    fight = at_table(field(distance="ignore"))
    assert (line(fight, GM), fight.fighter("Ada").can_cut_in(fight.state)) == ("12 m", False)
