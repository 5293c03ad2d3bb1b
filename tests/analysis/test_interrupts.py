"""Ctrl-C, which a terminal sends to the whole process group."""

import contextlib
import json
import os
import signal
import subprocess
import sys
import time

import pytest

from kampfrunde.analysis import balancing
from kampfrunde.analysis.simulation import Run
from kampfrunde.analysis.tournament import pit_weapons
from kampfrunde.analysis.workers import worker_pool
from kampfrunde.formats.encounter.reading import load_encounter
from kampfrunde.reports.balancing import series_report
from kampfrunde.reports.tournament import tournament_report
from support.fights import WORDS
from support.uncompiled import without_note

# The command, which says on a pipe when it has come as far as the test wants.
PROGRAM = """
import multiprocessing, os, sys
from concurrent.futures import ProcessPoolExecutor
from rich.progress import Progress
from kampfrunde.cli.main import main

pipe, moment = int(sys.argv.pop(1)), sys.argv.pop(1)
owner, name = (Progress, "update") if moment == "running" else (ProcessPoolExecutor, "submit")
original = getattr(owner, name)

def announcing(*arguments, **keys):
    setattr(owner, name, original)
    result = original(*arguments, **keys)
    os.write(pipe, b"!")
    return result

setattr(owner, name, announcing)
if moment == "starting":
    multiprocessing.set_start_method("spawn")
main()
"""


def interrupted(moment, *arguments):
    reader, writer = os.pipe()
    with subprocess.Popen(
        [sys.executable, "-c", PROGRAM, str(writer), moment, *map(str, arguments)],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        pass_fds=[writer],
        start_new_session=True,
        text=True,
    ) as process:
        os.close(writer)
        try:
            assert os.read(reader, 1) == b"!"
            os.killpg(process.pid, signal.SIGINT)
            out, err = process.communicate(timeout=60)
        finally:
            os.close(reader)
            if process.returncode is None:
                os.killpg(process.pid, signal.SIGKILL)
    return process.returncode, out, err


@pytest.mark.skipif(sys.platform == "win32", reason="needs process groups")
@pytest.mark.parametrize(("moment", "jobs"), [("running", 2), ("starting", 2)])
def test_ctrl_c_gives_the_partial_result(fight_file, tmp_path, moment, jobs):
    options = "--fights", 10**9, "--jobs", jobs, "--json", "--csv", tmp_path / "out.csv"
    status, out, err = interrupted(moment, "simulate", fight_file(), *options)
    assert (status, without_note(err)) == (130, "")
    result = json.loads(out)
    assert result["stopped"]
    assert sum(side["wins"] for side in result["sides"].values()) + result["draws"] > 0
    assert f";{result['fights']};" in (tmp_path / "out.csv").read_text(encoding="utf-8-sig")


def test_balancing_that_is_stopped_at_once_still_reports(fight_file):
    fight, run = load_encounter(fight_file(), "en"), Run(30, 1, stop=lambda: True)
    for series in (
        balancing.vary(fight, "Imp.count", [1, 2, 3], "Heroes", run),
        balancing.match_opponents(fight, "Imp", 0.5, None, run),
    ):
        assert [(each.value, each.result.fights) for each in series.trials] == [("1", 1)]
        assert "stopped early" in series_report(WORDS["en"], "Title", series, ()).headline[-1]


def test_a_stopped_search_drops_the_trial_under_way_and_names_no_answer(fight_file):
    done = []
    run = Run(30, 1, progress=lambda count, _: done.append(count), stop=lambda: done[-1] > 30)
    series = balancing.match_opponents(load_encounter(fight_file(), "en"), "Imp", 0.1, None, run)
    assert ([each.result.fights for each in series.trials], series.best) == ([30], None)
    assert "unfinished" in series_report(WORDS["en"], "Title", series, ()).headline[0]


@pytest.mark.parametrize(("fights", "duels", "arenas"), [(10, 1, 0), (10, 4, 1), (10**9, 0, 0)])
def test_a_stopped_tournament_keeps_the_finished_arenas(fight_file, fights, duels, arenas):
    done = []
    run = Run(fights, 1, None, lambda count, _: done.append(count), lambda: len(done) >= duels)
    fight = load_encounter(fight_file(), "en")
    tournament = pit_weapons(fight, ["Pricker", "Chopper", "Crusher"], run)
    report = tournament_report(WORDS["en"], tournament, ())
    assert "stopped early" in report.headline[0]
    assert len(report.csv) == 1 + 6 * arenas


def test_a_second_ctrl_c_does_not_wait_for_busy_workers():
    started = time.monotonic()
    with contextlib.suppress(KeyboardInterrupt), worker_pool(2) as pool:
        busy = pool.submit(time.sleep, 40)
        while not busy.running():
            time.sleep(0.01)
        raise KeyboardInterrupt
    assert busy.exception(timeout=20)
    assert time.monotonic() - started < 30
