"""The range that play makes, and what a simulation says it leaves out."""

from dataclasses import replace

import pytest

from kampfrunde.analysis.outlook import outlook_of
from kampfrunde.analysis.simulation import Situation, simulate
from kampfrunde.analysis.variation import varied
from kampfrunde.core.model.snapshot import party_side
from kampfrunde.formats.encounter.reading import load_encounter
from kampfrunde.reports.outlook import chances, outlook_report, sentence, span
from support.fights import WORDS

RUN = "--fights", 40, "--seed", 3, "--jobs", 1


def looked_at(encounter, started=None, **keys):
    def run(start):
        if started is not None:
            started.append([each.tactics for each in start.fighters])
        return simulate(Situation(start), 10, 1)

    return outlook_of(encounter.start, party_side(encounter.start.fighters), run, **keys)


@pytest.mark.parametrize("system", ["ennya", "trauma"])
def test_each_end_is_the_fight_with_the_party_set_so(answer, fight_file, system):
    path = fight_file(system)
    found = answer("simulate", path, *RUN)
    assert found["fighters"]["hedda"]["tactics"] == "aggressive"
    assert found["play_range"]["side"] == "Heroes"
    for play, tactics in (("plain", "balanced"), ("ruthless", "ruthless")):
        alone = answer("simulate", path, *RUN, "--set", f"Heroes.tactics={tactics}")
        assert found["play_range"][play].items() < alone["sides"]["Heroes"].items()


@pytest.mark.parametrize(
    ("own", "played"),
    [
        ("balanced", ["balanced", "ruthless"]),
        ("ruthless", ["ruthless", "balanced"]),
        ("guarded", ["guarded", "balanced", "ruthless"]),
    ],
)
def test_nothing_is_simulated_twice_and_the_opponents_stay_as_set(fight_file, own, played):
    started = []
    outlook = looked_at(varied(load_encounter(fight_file(), "en"), "Hedda.tactics", own), started)
    assert started == [[each, "aggressive", "aggressive"] for each in played]
    assert (span(WORDS["en"], outlook).other is not None) == (own == "guarded")


def test_the_party_is_the_players_side_or_else_the_first(fight_file):
    nobody = varied(load_encounter(fight_file(), "en"), "Hedda.player", False)
    assert party_side(nobody.start.fighters) == "Heroes"
    assert party_side(varied(nobody, "Imp.player", True).start.fighters) == "Pack"


@pytest.mark.parametrize(("plain", "ruthless"), [(0.3, 0.6), (0.6, 0.3)])
def test_either_play_may_be_the_better(fight_file, plain, ruthless):
    outlook = looked_at(load_encounter(fight_file(), "en"))

    def winning(chance):
        side = outlook.as_set.sides["Heroes"].model_copy(update={"chance": chance})
        return outlook.as_set.model_copy(update={"sides": {"Heroes": side}})

    outlook = replace(outlook, plays={"plain": winning(plain), "ruthless": winning(ruthless)})
    assert chances(outlook) == "30–60 %"
    assert f"{plain * 100:.0f} % if they fight plainly" in sentence(WORDS["en"], outlook)
    picture = span(WORDS["en"], outlook)
    assert (picture.low.value, picture.high.value) == (0.3, 0.6)
    assert picture.low.label == ("plain" if plain < ruthless else "ruthless")


def test_the_range_comes_before_the_sampling_error(printed, fight_file, tmp_path):
    page = tmp_path / "report.html"
    terminal = printed("simulate", fight_file(), *RUN, "--report", page)
    for text in (terminal, page.read_text(encoding="utf-8")):
        parts = "plainly", "The range that play", "Sampling error", "Not simulated", "confidence"
        places = [" ".join(text.split()).index(each) for each in parts]
        assert places == sorted(places)


def test_a_stopped_run_has_the_fight_as_set_and_no_range(fight_file):
    started = []
    outlook = looked_at(load_encounter(fight_file(), "en"), started, stop=lambda: True)
    assert (len(started), outlook.plays) == (1, {})
    assert "Stopped before" in outlook_report(WORDS["en"], "", outlook, ()).headline[-1]


def test_only_what_this_fight_has_is_named_as_left_out(fight_file):
    def omitted(encounter, **keys):
        found = looked_at(encounter, **keys).omissions
        assert all(WORDS["de"].message(each) for each in found)
        return [WORDS["en"].message(each) for each in found]

    plain = load_encounter(fight_file(), "en")
    assert omitted(plain) == ["distances", "clever play, such as tricks or talking"]
    assert "W100" in omitted(varied(plain, "rules.table_results", "ask"))[0]
    assert "(Imp 1, Imp 2)" in omitted(varied(plain, "Imp.arrives", "gm"))[0]
    asking = varied(plain, "Pricker.on_hit", '[{kind = "ask", text = "Poison?"}]')
    assert omitted(asking)[0] == "the GM's rulings on Pricker"
    lane = load_encounter(fight_file("trauma"), "en")
    assert "distances" not in omitted(lane)
    assert "rulings on hits" in omitted(varied(lane, "rules.resolution", "gm"))[0]
    assert "all count as open" in omitted(lane, doors_opened=True)[0]
