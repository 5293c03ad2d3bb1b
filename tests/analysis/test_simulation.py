import contextlib
import json
import multiprocessing
import random
import statistics
from collections import Counter
from concurrent.futures import Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor

import pytest

import kampfrunde
from kampfrunde.analysis import batches, simulation
from kampfrunde.analysis.simulation import Situation, replay, simulate
from kampfrunde.api import journal_of
from kampfrunde.core.dice.rng import Rng
from kampfrunde.core.hosts.automatic import AutomaticHost
from support.ennya import GEAR, HEAD, ennya, hedda, jorin, ork
from support.fights import at_table, encounter
from support.random_fights import RANDOM_ENCOUNTERS, random_answer
from support.trauma import blue, red, trauma

both_systems = pytest.mark.parametrize("system", ["ennya", "trauma"])


def figures(result):
    return result.model_dump(exclude={"seconds"})


@both_systems
def test_no_executor_changes_the_result(fight_file, system):
    path = fight_file(system)
    alone = figures(kampfrunde.simulate(path, 60, seed=5))
    assert figures(kampfrunde.simulate(path, 60, seed=6))["rounds"] != alone["rounds"]
    spawned = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"))
    for executor in (ThreadPoolExecutor(3), spawned):
        with executor:
            assert figures(kampfrunde.simulate(path, 60, seed=5, executor=executor)) == alone


@both_systems
def test_jobs_do_not_change_the_result(answer, fight_file, system):
    arguments = "simulate", fight_file(system), "--fights", 61, "--seed", 5, "--jobs"
    one, three = (answer(*arguments, jobs) | {"seconds": 0} for jobs in (1, 3))
    assert one == three
    assert sum(side["wins"] for side in one["sides"].values()) + one["draws"] == one["fights"] == 61


def played(fight, number, steps=250):
    """Events and the last snapshot. Some random fights are very long, so they are cut short."""
    events = []
    host = AutomaticHost(Rng(7, number), events.append)
    for _ in range(steps):
        if not fight.over:
            fight.step(host)
    return events, fight.snapshot(), fight.attacks_made


@both_systems
@pytest.mark.parametrize("seed", range(8))
def test_a_rewound_fight_equals_a_fresh_one(system, seed):
    rng = random.Random(seed)
    an_encounter = RANDOM_ENCOUNTERS[system](rng)
    restore = an_encounter.system.restore
    later = [played(restore(an_encounter.start), 0, rng.randint(2, 40))[1] for _ in range(2)]
    for snapshot in (an_encounter.start, *later):
        start, fight = restore(snapshot), restore(snapshot)
        played(fight, 1)
        assert fight.rewind(start)
        assert fight.snapshot() == start.snapshot() == restore(snapshot).snapshot()
        assert played(fight, 2) == played(restore(snapshot), 2)


def brittle_ennya():
    fighters = (
        hedda({"name": "Flail", "ha": 1}, life=12, tactics="guarded"),
        jorin("Knife", life=10),
        ork("Cudgel", life=12, count=2),
    )
    return encounter("ennya", *fighters, **GEAR)


def deadly_trauma():
    players = (red(name, life=7, player=True) for name in ("Ada", "Cy"))
    return trauma(*players, blue(life=7, count=2))


def recount(sheets):
    """One fighter's figures, from their sheet at the end of each fight."""

    def lost_limb(sheet):
        parts = getattr(sheet, "parts", ())
        return any(part.life == 0 and part.role in ("arm", "leg") for part in parts)

    def lost_weapon(sheet):
        return any(getattr(weapon, "ha", None) == 0 for weapon in sheet.weapons)

    return {
        "down": sum(sheet.status in ("down", "dead") for sheet in sheets),
        "dead": sum(sheet.status == "dead" for sheet in sheets),
        "gave_up": sum(sheet.status in ("fled", "yielded") for sheet in sheets),
        "lost_limb": sum(map(lost_limb, sheets)),
        "lost_weapon": sum(map(lost_weapon, sheets)),
        "damage_dealt": sum(sheet.damage_dealt for sheet in sheets) / len(sheets),
        "damage_taken": sum(sheet.max_life - max(0, sheet.life) for sheet in sheets) / len(sheets),
    }


@pytest.mark.parametrize("build", [brittle_ennya, deadly_trauma])
def test_the_figures_are_those_of_the_replays(build):
    situation, fights, events = Situation(build().start), 80, []
    result = simulate(situation, fights, 2)
    ends = [replay(situation, 2, number, events.append) for number in range(1, fights + 1)]
    winners, lengths = [end.winner for end in ends], [end.round for end in ends]
    for name, side in result.sides.items():
        assert (side.wins, side.first_win) == (winners.count(name), winners.index(name) + 1)
    assert result.draws == winners.count(None)
    assert result.attacks == sum(event.kind in ("attack", "strike") for event in events)
    assert result.rounds == Counter(lengths)
    mean, margin = statistics.mean(lengths), 1.959964 * statistics.stdev(lengths) / fights**0.5
    assert result.mean_rounds == pytest.approx(mean)
    assert result.mean_rounds_interval == pytest.approx((mean - margin, mean + margin))
    for sheets in zip(*(end.fighters for end in ends), strict=True):
        expected, found = recount(sheets), dict(result.fighters[sheets[0].id])
        assert {key: getattr(found[key], "count", found[key]) for key in expected} == expected
    fallen = [
        sum(each.player and each.status != "fighting" for each in end.fighters) for end in ends
    ]
    assert result.party_fell.count == fallen.count(2)
    assert result.any_player_fell.count == fights - fallen.count(0)
    assert result.examples == {
        "party_fell": fallen.index(2) + 1,
        "shortest": lengths.index(min(lengths)) + 1,
        "longest": lengths.index(max(lengths)) + 1,
    } | ({"draw": winners.index(None) + 1} if result.draws else {})


@both_systems
def test_the_replay_of_a_fallen_party_shows_it(answer, printed, fight_file, system):
    arguments = "simulate", fight_file(system), "--seed", 4
    number = answer(*arguments, "--fights", 60, "--jobs", 1)["examples"]["party_fell"]
    log = printed(*arguments, "--replay", number, "--json")
    events = [json.loads(line) for line in log.splitlines()]
    fall = next(each for each in events if (each["kind"], each["fighter"]) == ("status", "hedda"))
    assert fall["outcome"] in ("down", "dead")
    assert events[-1]["winner"] != "Heroes"
    assert fall["text"] in printed(*arguments, "--replay", number)


def test_ennya_dice_that_fell_are_kept():
    fight = at_table(ennya(hedda("Knife", life=5), ork("Sword", life=3, level="W30")))
    fight.answer("attack", target="Ork")
    for value in ("dodge", 8, HEAD):
        fight.answer(value)
    before = fight.state, fight.questions, fight.events
    with ProcessPoolExecutor(1) as pool:
        result = kampfrunde.simulate(fight, 40, seed=1, executor=pool)
    # Only the damage is still open, and any will do.
    assert result.sides["Heroes"].wins == result.attacks == 40
    assert 2 < result.fighters["ork"].damage_taken < 3
    assert (fight.state, fight.questions, fight.events) == before


def test_trauma_dice_that_fell_are_kept():
    fight = at_table(trauma(red(weapons=["Maul"]), blue(life=10)))
    fight.answer("attack", target="Bo")
    fight.answer("attack", target="Ada")
    for value in ("Ee", "F", "EE", "none"):
        fight.answer(value)
    assert fight.question.purpose == "damage"
    before = fight.state, fight.questions, fight.events
    result = kampfrunde.simulate(fight, 40, seed=1)
    assert result.sides["Red"].wins == result.attacks == 40
    assert 0 < result.fighters["bo"].dead.count < 40
    assert (fight.state, fight.questions, fight.events) == before


@both_systems
@pytest.mark.parametrize("seed", range(4))
def test_any_moment_of_a_live_fight_can_be_simulated(system, seed):
    rng = random.Random(seed)
    fight = at_table(RANDOM_ENCOUNTERS[system](rng))
    for _ in range(rng.randint(1, 25)):
        if not fight.over:
            with contextlib.suppress(kampfrunde.IllegalAnswer):
                fight.answer(random_answer(rng, fight.question))
    step = journal_of(fight).checkpoint.step
    situation = Situation(step.start, step.answers)
    ends = [replay(situation, 1, number, lambda event: None) for number in (1, 2, 3)]
    assert kampfrunde.simulate(fight, 3, seed=1).rounds == Counter(end.round for end in ends)


def test_a_finished_fight_stays_as_it_ended():
    fight = at_table(deadly_trauma())
    fight.play()
    result = kampfrunde.simulate(fight, 5, seed=1)
    assert (result.attacks, result.rounds) == (0, {fight.state.round: 5})
    assert (result.sides[fight.winner].wins if fight.winner else result.draws) == 5


def test_a_stopped_run_is_the_start_of_the_whole_one(fight_file):
    path, done = fight_file(), []
    with ThreadPoolExecutor(2) as pool:
        hooks = {"progress": done.append, "stop": lambda: done[-1] >= 20}
        partial = kampfrunde.simulate(path, 10**9, seed=1, executor=pool, **hooks)
    assert done == sorted(set(done))
    assert done[-2] < 20 <= done[-1] == partial.fights
    whole = kampfrunde.simulate(path, partial.fights, seed=1)
    assert figures(partial) == figures(whole) | {"stopped": True}
    assert not whole.stopped


class Counting(Executor):
    """Works at once, and notes how many results were ever waiting to be fetched."""

    _max_workers = 2

    def __init__(self):
        self.submitted = self.fetched = self.most_waiting = 0

    def submit(self, function, *arguments):
        executor = self

        class Result(Future):
            def result(self, timeout=None):
                executor.fetched += 1
                return super().result(timeout)

        self.submitted += 1
        self.most_waiting = max(self.most_waiting, self.submitted - self.fetched)
        future = Result()
        future.set_result(function(*arguments))
        return future


def test_only_a_few_batches_are_held_at_a_time(monkeypatch):
    monkeypatch.setattr(batches, "BATCH_SECONDS", 0)
    situation, executor = Situation(deadly_trauma().start), Counting()
    assert simulate(situation, 100, 1, executor).fights == 100
    assert len(list(simulation.simulate_each([situation] * 50, 1, 1, executor))) == 50
    assert executor.submitted == 150
    assert executor.most_waiting <= 4


@pytest.mark.parametrize(
    "build",
    [
        lambda: ennya(hedda("Knife", damage_bonus=-10), ork("Knife", damage_bonus=-10)),
        lambda: trauma(red(armour=500), blue(armour=500)),
    ],
    ids=["ennya", "trauma"],
)
def test_a_fight_in_which_nobody_can_be_hurt_is_a_draw_at_once(build):
    result = simulate(Situation(build().start), 20, 1)
    assert (result.draws, result.attacks, result.examples["draw"]) == (20, 0, 1)
    assert max(result.rounds) <= 1
