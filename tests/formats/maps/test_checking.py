"""What `check` says of maps, and whether the sides on them can meet."""

import json
from pathlib import Path

import pytest

SAMPLES = Path(__file__).parent / "samples"
ROOMS = (SAMPLES / "separate-rooms.toml").read_text(encoding="utf-8")


def written(folder, name, text):
    (folder / name).write_text(text, encoding="utf-8")
    return str(folder / name)


def positions(command, file):
    status, out, warning = command("check", file, "--json")
    assert (status, warning) == (0, "")
    return [each["position"] for each in json.loads(out)["fighters"]]


@pytest.mark.parametrize("name", ["corridor-hex.toml", "separate-rooms.toml"])
def test_the_sides_meet_and_one_wins(command, name):
    assert positions(command, str(SAMPLES / name))
    out = command(
        "simulate", str(SAMPLES / name), "--fights", "10", "--seed", "1", "--jobs", "1", "--json"
    )[1]
    assert json.loads(out)["draws"] == 0


def test_a_side_joins_an_enemy_who_has_a_position(command, tmp_path):
    file = written(tmp_path, "a.toml", ROOMS + "position = [16, 1]\n")
    assert all(column >= 9 for column, _ in positions(command, file))


def test_nobody_is_placed_in_a_cupboard(command, tmp_path):
    cupboard = "[[[5, 3], [7, 3], [7, 4], [5, 4], [5, 3]]]"
    file = written(tmp_path, "a.toml", ROOMS.replace("[[[9, 0], [9, 6]]]", cupboard))
    assert not any(at in ([5, 3], [6, 3]) for at in positions(command, file))


@pytest.mark.parametrize(
    "words", [["check"], ["play", "--auto"], ["simulate", "--fights", "2", "--jobs", "1"]]
)
def test_sides_that_cannot_meet_get_a_warning(command, tmp_path, words):
    text = ROOMS.replace('"West"', '"West"\nposition = [1, 1]') + "position = [16, 1]\n"
    status, _, warning = command(*words, written(tmp_path, "a.toml", text))
    assert status == 0
    assert "no way leads to an enemy for West, Ost" in warning


def with_open_portal(folder):
    data = json.loads((SAMPLES / "corridor.uvtt").read_text(encoding="utf-8"))
    data["portals"] = [{"bounds": [{"x": 3, "y": 3}, {"x": 4, "y": 3}], "closed": False}]
    return written(folder, "corridor.uvtt", json.dumps(data))


def test_what_a_map_holds(command, tmp_path):
    file = with_open_portal(tmp_path)
    out = command("check", file)[1]
    assert "7 × 10 squares, without a picture. Walls: 2, closed doors: 0, open portals: 1." in out
    found = json.loads(command("check", file, "--json")[1])
    assert (found["width"], found["height"], found["picture"]) == (7, 10, False)
    assert found["doors"] == [{"bounds": [[3, 3], [4, 3]], "closed": False}]


def test_a_file_that_is_no_map_is_refused(command, tmp_path):
    status, _, error = command("check", written(tmp_path, "a.DD2VTT", "{}"))
    assert status != 0
    assert "Universal VTT" in error


def test_an_encounter_says_what_open_portals_are(command, tmp_path):
    with_open_portal(tmp_path)

    def checked(key):
        text = (SAMPLES / "corridor-hex.toml").read_text(encoding="utf-8")
        file = written(tmp_path, "a.toml", text.replace("[map]", f"[map]\n{key}"))
        return command("check", file, "--json")

    assert json.loads(checked("")[1])["map"]["windows"] == []
    found = json.loads(checked('open_portals = "windows"')[1])["map"]
    assert (found["windows"], found["doors"]) == ([[[3, 3], [4, 3]]], [])
    assert "open_portals" in checked('open_portals = "gates"')[2]
