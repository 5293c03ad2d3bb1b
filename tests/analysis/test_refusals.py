import pytest

import kampfrunde

CASES = [
    ("simulate ennya --fights 0", "fights"),
    ("simulate ennya --fights -3", "fights"),
    ("simulate ennya --fights many", "--fights"),
    ("simulate ennya --fights 1000000001", "fights"),
    ("simulate ennya --jobs 0", "jobs"),
    ("simulate ennya --jobs 62", "61"),
    ("simulate ennya --replay 1", "--seed"),
    ("simulate ennya --replay 0 --seed 1", "replay"),
    ("simulate ennya --replay 1 --seed 1 --csv out.csv", "--csv"),
    ("simulate nowhere.toml", "nowhere.toml"),
    ("odds ennya Heda Imp", "Hedda"),
    ("odds ennya Hedda Nobody", "Nobody"),
    ("odds ennya Hedda hedda", "both attacker and defender"),
    ("odds ennya Hedda Imp --defence parry", "cannot parry"),
    ("odds ennya Hedda Imp --defence shield", "shield"),
    ("odds trauma Hedda Imp --defence shield", "unknown defence"),
    ("odds ennya Hedda Imp --defence hope", "unknown defence"),
    ("odds ennya Hedda Imp --aim tail", "tail"),
    ("odds trauma Hedda Imp --aim head", "no aiming"),
    ("odds ennya Hedda Imp --set Hauer.damage=100W1000", "simulate instead"),
    ("odds trauma Hedda Imp --set Hauer.damage=100W1000", "simulate instead"),
    ("odds ennya Hedda Imp --set Hauer.damage=101W6", "100"),
    ("simulate ennya --set Imp", "Ork.count=6"),
    ("simulate ennya --set count=3", "Ork.count=6"),
    ("simulate ennya --set Nobody.life=3", "unknown fighter, side or definition"),
    ("simulate ennya --fights 2.5", "whole number"),
    ("simulate ennya --fights 50%", "whole number"),
    ("simulate ennya --jobs 1.000", "61"),
    ("simulate ennya --seed 1,5 --lang de", "ganze Zahl"),
    ("simulate ennya --seed 1 --replay x", "whole number"),
    ("balance weapons ennya --set Hedda.life=3", "fighters of their own"),
    ("balance weapons trauma --set all.life=3", "fighters of their own"),
    ("simulate ennya --set Imp.lief=3", "life"),
    ("simulate ennya --set Imp.life=lots", "lots"),
    ("simulate ennya --set Imp.life=none", "life"),
    ("simulate ennya --set Imp.life.x=3", "Imp.life.x"),
    ("simulate ennya --set Imp.count=0", "Imp.count"),
    ("simulate ennya --set Imp.count=500", "500"),
    ("simulate ennya --set Imp.count.x=3", "Imp.count.x"),
    ("simulate trauma --set Imp.count=40", "Imp.count"),
    ("simulate ennya --set Imp.weapon=Spoon", "Spoon"),
    ("simulate ennya --set Imp.skills.Stecher=W7", "W7"),
    ("simulate ennya --set Imp.skills=3", "Imp.skills"),
    ("simulate ennya --set Imp.tactics=sly", "sly"),
    ("simulate ennya --set Imp.side=Heroes", "Heroes"),
    ("simulate ennya --set Imp.side=none", "side"),
    ("simulate ennya --set Imp.weapons=[", "Imp.weapons"),
    ("simulate ennya --set rules.luck=1", "luck"),
    ("simulate ennya --set rules.failed_aim=maybe", "maybe"),
    ("simulate ennya --csv ennya.toml", ".csv"),
    ("simulate ennya --report missing/out.html", "no such folder"),
    ("simulate ennya --report .", "folder"),
    ("balance vary ennya Imp.count 1 0", "Imp.count"),
    ("balance vary ennya Imp.life 1..101", "100"),
    ("balance vary ennya Imp.life 1 --fihgts 3", "--fihgts"),
    ("balance vary ennya Imp.life 1 --side Elves", "Elves"),
    ("balance vary ennya Imp.life 1 --fights 0", "fights"),
    ("balance opponents ennya Nobody", "Nobody"),
    ("balance opponents ennya all", "several entries"),
    ("balance opponents ennya Imp --side Pack", "no opponent"),
    ("balance opponents ennya Imp --chance 100", "not a chance"),
    ("balance opponents ennya Imp --chance nan", "not a chance"),
    ("balance weapons ennya Hauer Chopper", "not 1"),
    ("balance weapons ennya Hauer Spoon", "Spoon"),
]


@pytest.mark.parametrize(("line", "mention"), CASES)
def test_nonsense_gets_one_message(command, fight_file, tmp_path, monkeypatch, line, mention):
    monkeypatch.chdir(tmp_path)
    words = [fight_file(each) if each in ("ennya", "trauma") else each for each in line.split()]
    jobs = () if "odds" in words or "--jobs" in words else ("--jobs", 1)
    status, out, err = command(*words, *jobs, "--json")
    assert (status, out, len(err.splitlines())) == (2, "", 1)
    assert mention in err
    assert {path.suffix for path in tmp_path.iterdir()} <= {".toml"}


def test_a_file_that_cannot_be_written_does_not_cost_the_result(command, fight_file, tmp_path):
    path = tmp_path / f"{'x' * 300}.csv"
    status, out, err = command("odds", fight_file(), "Hedda", "Imp", "--csv", path)
    assert (status, len(err.splitlines())) == (2, 1)
    assert "cannot be written" in err
    assert "to hit" in out


@pytest.mark.parametrize("fights", [0, 1.5, None, True])
def test_python_refuses_a_bad_number_of_fights(fight_file, fights):
    with pytest.raises(kampfrunde.InputError, match="fights"):
        kampfrunde.simulate(fight_file(), fights)
