"""S5 in both games: fighters who arrive later. And a side that gives up."""

import pytest

from kampfrunde import odds, simulate
from kampfrunde.campaign.campaign import Campaign
from kampfrunde.cli.terminal.status import status_table
from kampfrunde.core.base.errors import IllegalAnswer, InputError
from kampfrunde.core.model.questions import choice
from kampfrunde.reports.simulation import simulation_report
from kampfrunde.typed_lines.interpreter import Lines
from support.fights import WORDS, Scene, at_table, encounter
from support.party import Group

HERO = {"name": "Hedda", "side": "Heroes", "life": 30, "player": True}
ORC = {"name": "Orc", "side": "Orcs", "life": 30}
WOLF = {"name": "Wolf", "side": "Orcs", "life": 9, "arrives": 3}
OWN_KEYS = {"ennya": {"level": "W10"}, "trauma": {"attributes": {"RA": 60, "SE": 50}}}
FIELD = {"grid": "square", "width": 8, "height": 5}


@pytest.fixture(params=["ennya", "trauma"])
def system(request):
    return request.param


def fight_of(system, *fighters, **keys):
    return encounter(system, *(OWN_KEYS[system] | each for each in fighters), **keys)


def table(system, *fighters, **keys):
    return at_table(fight_of(system, *fighters, **keys), dice="digital")


def wait_until(fight, round_number):
    """Nobody strikes a blow."""
    while fight.state.round < round_number:
        verbs = [option.verb for option in fight.question.options]
        fight.answer(next(each for each in ("hold", "wait", "stay", verbs[0]) if each in verbs))


def arrivals(fight):
    return [(each.fighter, each.round) for each in fight.events if each.kind == "joined"]


def test_s5_a_wave_joins_at_the_start_of_its_round_and_no_lull_comes_before(system):
    fight = table(system, HERO, ORC, WOLF | {"arrives": 9})
    assert fight.fighter("Wolf").status == "awaited"
    wait_until(fight, 9)
    assert arrivals(fight) == [("wolf", 9)]
    assert (fight.fighter("Wolf").status, fight.fighter("Wolf").arrives) == ("fighting", None)
    fight.undo()
    assert (fight.fighter("Wolf").status, fight.fighter("Wolf").arrives) == ("awaited", 9)


def test_s5_a_side_is_not_beaten_while_a_wave_is_due(system):
    fight = table(system, HERO, ORC, WOLF | {"arrives": 12})
    fight.override("remove", fighter="Orc")
    assert not fight.over
    fight.play()
    assert arrivals(fight) == [("wolf", 12)]


def test_s5_a_wave_at_the_gms_word_keeps_no_fight_going_but_opens_it_again(system):
    fight = table(system, HERO, ORC, WOLF | {"arrives": "gm"})
    fight.override("remove", fighter="Orc")
    assert fight.winner == "Heroes"
    fight.override("bring_in", fighters=["Wolf"])
    assert (fight.over, fight.winner, fight.fighter("Wolf").status) == (False, None, "fighting")


def test_s5_a_wave_that_came_early_does_not_come_again(system):
    fight = table(system, HERO, ORC, WOLF | {"arrives": 9})
    now = fight.state.round
    fight.override("bring_in", fighters=["Wolf"])
    fight.play()
    assert arrivals(fight) == [("wolf", now)]


def test_s5_calling_off_the_last_wave_decides_the_fight(system):
    fight = table(system, HERO, ORC, WOLF | {"arrives": 40})
    fight.override("remove", fighter="Orc")
    fight.override("call_off", fighters=["Wolf"])
    assert (fight.winner, arrivals(fight)) == ("Heroes", [])


def test_s5_the_gm_can_move_a_wave_to_another_round(system):
    fight = table(system, HERO, ORC, WOLF | {"arrives": "gm"})
    fight.override("set", fighter="Wolf", key="arrives", value="8")
    wait_until(fight, 8)
    assert arrivals(fight) == [("wolf", 8)]


@pytest.mark.parametrize(
    ("who", "key", "value"), [("Wolf", "status", "fighting"), ("Orc", "arrives", 9)]
)
def test_s5_setting_a_value_takes_nobody_in_or_out(system, who, key, value):
    with pytest.raises(IllegalAnswer, match="arrives"):
        table(system, HERO, ORC, WOLF | {"arrives": 40}).override(
            "set", fighter=who, key=key, value=value
        )


def test_s5_a_wave_blocks_no_cell_and_spreads_out_on_its_side_of_a_wall(system):
    wave = WOLF | {"arrives": "gm", "count": 3, "position": [3, 2]}
    walled = FIELD | {"walls": [[[3, 0], [3, 5]]], "obstacles": [[3, 1]], "danger": [[3, 3]]}
    fight = table(system, HERO | {"position": [3, 2]}, ORC | {"position": [7, 4]}, wave, map=walled)
    fight.override("bring_in", fighters=["Wolf 1", "Wolf 2", "Wolf 3"])
    assert {each.position for each in fight.state.fighters[2:]} == {(4, 1), (4, 2), (4, 3)}


def test_s5_a_wave_has_no_bearing_on_where_others_are_placed(system):
    def places(*wave):
        start = fight_of(system, *wave, HERO, ORC, map=FIELD).start
        return [(each.position, each.heading) for each in start.fighters[len(wave) :]]

    assert places(WOLF) == places(WOLF | {"position": [0, 0]}) == places()


def test_s5_a_newcomers_conditions_count_from_their_arrival(system):
    dazed = {"name": "Dazed", "modifier": -1, "rounds": 4}
    keys = {"conditions": [dazed]}
    wolf = WOLF | {"conditions": ["Dazed"]}
    from_the_start = fight_of(system, HERO, wolf | {"arrives": None}, **keys).start.fighters[1]
    fight = table(system, HERO, ORC, wolf | {"arrives": 9}, **keys)
    fight.override("time", minutes=5)
    wait_until(fight, 9)
    assert fight.fighter("Wolf").conditions[0].until == from_the_start.conditions[0].until + 9


def test_s5_in_ennya_the_timer_starts_on_arrival_and_winding_back_repeats_nothing():
    scene = Scene(fight_of("ennya", HERO, WOLF | {"arrives": 24}))
    ak = scene["Wolf"].weapons[0].ak
    scene.play(choice("hold", until=24))
    assert (scene.state.round, scene["Wolf"].ready_in) == (24, 24 + ak)
    scene.override("call", fighter="Hedda", round=20).play(choice("hold", until=25))
    assert [each.round for each in scene.told("joined")] == [24]


def test_s5_in_trauma_a_wave_is_no_part_of_an_ambush():
    ambush = {"side": "Orcs"}
    start = fight_of("trauma", HERO, ORC, WOLF, ambush=ambush).start
    assert [each.hidden for each in start.fighters] == [False, True, False]
    with pytest.raises(InputError, match="Wolf"):
        fight_of("trauma", HERO, ORC, WOLF, ambush=ambush | {"opener": "Wolf"})


def test_s5_a_wave_may_bear_the_name_of_those_before_it(system):
    start = fight_of(system, HERO, ORC, ORC | {"arrives": 5}).start
    assert [each.name for each in start.fighters] == ["Hedda", "Orc", "Orc 2"]


@pytest.mark.parametrize("keys", [{"arrives": 0}, {"arrives": "soon"}, {"status": "dead"}])
def test_s5_a_bad_arrival_is_refused(system, keys):
    with pytest.raises(InputError, match="arrives"):
        fight_of(system, HERO, ORC, WOLF | keys)


@pytest.mark.parametrize(("verb", "status"), [("side_yields", "yielded"), ("side_flees", "fled")])
def test_a_side_gives_up_in_one_action_and_its_wave_stays_away(system, verb, status):
    fight = table(system, HERO, ORC | {"count": 2}, WOLF | {"arrives": 40})
    before = fight.state
    fight.override(verb, side="Orcs")
    assert [each.status for each in fight.state.fighters] == ["fighting", status, status, "removed"]
    assert fight.winner == "Heroes"
    fight.undo()
    assert fight.state == before


def test_whoever_cannot_run_yields_when_the_side_flees(system):
    bound = ORC | {"name": "Chief", "conditions": ["Bound"]}
    fight = table(system, HERO, ORC, bound, conditions=[{"name": "Bound", "prevents": ["moving"]}])
    fight.override("side_flees", side="Orcs")
    assert [each.status for each in fight.state.fighters[1:]] == ["fled", "yielded"]


def test_s5_a_wave_changes_no_die_and_no_lot_before_it_comes(system):
    def played(*wave):
        fight = table(system, *wave, HERO, ORC | {"count": 3}, map=FIELD)
        for _ in range(40):
            if not fight.over:
                fight.answer()
        return fight.events

    assert played(WOLF | {"arrives": "gm", "count": 20, "side": "Beasts"}) == played()


def test_s5_the_simulator_plays_set_rounds_and_says_whom_it_left_out(system):
    def simulated(arrives):
        fight = table(system, HERO, ORC | {"life": 1}, WOLF | {"arrives": arrives})
        return simulate(fight, 30, seed=1)

    due, untold = simulated(60), simulated("gm")
    assert (min(due.rounds) >= 60, due.left_out, "wolf" in due.fighters) == (True, (), True)
    assert (min(untold.rounds) < 60, untold.left_out) == (True, ("Wolf",))
    assert "wolf" not in untold.fighters
    report = simulation_report(WORDS["en"], "", untold.model_copy(update={"house_rules": ()}), ())
    assert "Left out, since they only come when the GM says: Wolf." in report.headline


def test_s5_the_odds_against_a_wave_are_those_after_its_arrival(system):
    fight = table(system, HERO, ORC, WOLF | {"arrives": "gm", "life": 2})
    before = odds(fight, "Hedda", "Wolf")
    fight.override("bring_in", fighters=["Wolf"])
    assert before.knock_out > 0
    assert before == odds(fight, "Hedda", "Wolf")


def test_s5_the_terminal_says_when_a_wave_comes(system):
    made = fight_of(system, HERO, ORC, WOLF, WOLF | {"arrives": "gm"})
    *_, due, untold = status_table(made.system, made.start, WORDS["en"]).columns[3].cells
    assert due.plain.startswith("arrives in round 3")
    assert untold.plain.startswith("arrives when the GM says")


def test_s5_a_character_who_never_arrived_is_unchanged(system, tmp_path):
    hero = OWN_KEYS[system] | {"name": "Hedda", "life": 30, "conditions": ["Fever"]}
    with Campaign(tmp_path / "campaign.sqlite3", durable=False) as campaign:
        fever = {"name": "Fever", "rounds": 50, "lasting": True, "modifier": -1}
        campaign.library(system).save("conditions", fever)
        group = Group(campaign, system, hero)
        before = group.entry()
        fight = group.fight(arrives="gm")
        fight.play()
        fight.override("time", minutes=60, deadly=True)
        assert group.entry() == before
        fight.override("bring_in", fighters=["Hedda"])
        fight.override("set", fighter="Hedda", key="life", value=20)
        assert (group.sheet().life, group.sheet().status) == (20, "fighting")


@pytest.mark.parametrize(
    ("line", "statuses"),
    [
        ("bring in Wolf 1-2", "fighting fighting fighting"),
        ("hereinholen Wolf 2", "fighting awaited fighting"),
        ("call off Wolf 1, Wolf 2", "fighting removed removed"),
        ("side yields Orcs", "yielded awaited awaited"),
        ("Seite ergibt sich Orcs", "yielded awaited awaited"),
        ("seite flieht orcs", "fled awaited awaited"),
    ],
)
def test_waves_and_sides_are_ruled_by_a_typed_line(system, line, statuses):
    fight = table(system, HERO, ORC, WOLF | {"arrives": "gm", "count": 2})
    Lines(fight, WORDS["en"], lambda _: None).act(line.split())
    assert [each.status for each in fight.state.fighters[1:]] == statuses.split()
