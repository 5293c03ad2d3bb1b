import json
import subprocess
import sys

import pytest
import typer

from kampfrunde.cli import usage
from kampfrunde.cli.main import application
from kampfrunde.formats.encounter.reading import examples
from support.uncompiled import without_note

EXAMPLES = examples().spellings()


@pytest.mark.parametrize("example", EXAMPLES)
def test_automatic_play_repeats_exactly_and_ends_with_the_winner(command, example):
    status, out, err = command("play", example, "--auto", "--seed", 1, "--json")
    lines = [json.loads(line) for line in out.splitlines()]
    sides = {
        each["side"] for each in json.loads(command("check", example, "--json")[1])["fighters"]
    }
    assert (status, err, lines[0]["seed"]) == (0, "", 1)
    assert lines[-1]["winner"] in sides
    assert lines[-1]["rounds"] == lines[-2]["round"] > 0
    assert command("play", example, "--auto", "--seed", 1, "--json")[1] == out
    assert command("play", example, "--auto", "--seed", 2, "--json")[1] != out


def test_a_fight_without_a_seed_names_the_one_that_repeats_it(command):
    out = command("play", "ennya-duell", "--auto")[1]
    seed = out.split("Seed ")[1].split(".")[0]
    assert command("play", "ennya-duell", "--auto", "--seed", seed)[1] == out


@pytest.mark.parametrize("arguments", [("--lang", "de", "examples"), ("examples", "--lang", "DE")])
def test_lang_outranks_the_locale(command, arguments):
    assert "Florett gegen Langschwert" in command(*arguments)[1]


def test_a_german_locale_gives_german(command, monkeypatch):
    monkeypatch.setenv("LANGUAGE", "de_AT.UTF-8")
    assert "Runde 1\n" in command("play", "ennya-duell", "--auto")[1]


def test_each_system_has_three_examples_and_a_printed_one_is_a_valid_file(command, tmp_path):
    systems = [each["system"] for each in json.loads(command("examples", "--json")[1])]
    assert min(systems.count("ennya"), systems.count("trauma")) >= 3
    file = tmp_path / "mine.toml"
    file.write_text(command("examples", "ENNYA-ORKS")[1], encoding="utf-8")
    status, out, _ = command("check", file)
    assert (status, out.splitlines()[0]) == (
        0,
        '"Orcs at the forest\'s edge" is a valid Ennya encounter with 8 fighters.',
    )


def test_roll_shows_its_arithmetic(command):
    rolled = json.loads(command("roll", "2w6 - 1d4 + 3", "--seed", 5, "--json")[1])
    first, second, third = rolled["faces"]
    assert (rolled["min"], rolled["max"], rolled["total"]) == (1, 14, first + second + third + 3)
    expected = f"2W6-1W4+3: {first} + {second} - {-third} + 3 = {rolled['total']}\n"
    assert command("roll", "2W6", "-", "1W4", "+3", "--seed", 5)[1] == expected


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("roll", "1D20+4 text"), "at 'text'"),
        (("roll", "100000d6"), "1 to 100 dice"),
        (("play", "enya-orks"), "did you mean 'ennya-orks'"),
        (("play", "ennya-orks", "--dice", "wooden"), "choose from: digital, players, typed"),
        (("play", "ennya-orks", "--auto", "--seed", "x"), "--seed"),
        (("play",), "FIGHT"),
        (("check", "ennya-orks", "--as", "poem"), "choose from: encounter"),
        (("examples", "trauma-tavern"), "did you mean 'trauma-taverne'"),
        (("examples", "--lang", "fr"), "choose from: de, en"),
        (("fight",), "fight"),
    ],
)
def test_bad_input_gets_one_message_and_status_2(command, arguments, cause):
    status, out, err = command(*arguments)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert cause in err


def test_a_reader_that_stops_early_causes_no_traceback():
    arguments = [
        sys.executable,
        "-m",
        "kampfrunde",
        "play",
        "trauma-hinterhalt",
        "--auto",
        "--json",
    ]
    with subprocess.Popen(arguments, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 1)


def test_a_closed_pipe_is_known_by_windows_name_for_it_too():
    program = """
import errno, sys
from kampfrunde.cli import main

def write_to_closed_pipe(_):
    sys.platform = "win32"
    raise OSError(errno.EINVAL, "Invalid argument")

main.run = write_to_closed_pipe
main.main()
"""
    ended = subprocess.run([sys.executable, "-c", program], capture_output=True)
    assert (ended.stderr, ended.returncode) == (b"", 1)


@pytest.mark.parametrize(("language", "title"), [("de", "Optionen"), ("en", "Options")])
def test_every_command_has_help_in_both_languages(command, language, title):
    for name, _ in usage.commands(typer.main.get_command(application())):
        status, out, _ = command(f"--lang={language}", *name.split()[1:], "-h")
        assert (status, f" {title} " in out, "<bool>" in out) == (0, True, False), name


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ("play", "FIGHT fehlt. Siehe: kampfrunde play --help"),
        ("play x --sed 1", "Die Option --sed gibt es nicht. Ist --seed gemeint?"),
        ("balance", "Der Befehl fehlt."),
        ("simulat", "Den Befehl „simulat“ gibt es nicht. Ist simulate gemeint?"),
        ("odds x Ork 1 Hedda", "„Hedda“ ist zu viel."),
        ("play x --seed", "Die Option --seed braucht einen Wert."),
        ("play x --auto=1", "Die Option --auto nimmt keinen Wert."),
        ("simulate x --fights 0", "Option --fights: 0 ist zu klein"),
        ("play x --dice echt", "Option --dice: unbekannter Wert"),
        ("serve --port 70000", "Option --port: 70000 ist zu groß"),
    ],
)
def test_a_malformed_command_line_is_explained_in_german(command, arguments, expected):
    status, out, err = command("--lang", "de", *arguments.split())
    assert (status, out) == (2, "")
    assert err.startswith(expected)


def test_a_change_finds_a_fighters_weapon_by_its_name(command):
    change = "Hedda.weapons.Langschwert.ha=0"
    status, _, err = command("simulate", "ennya-orks", "--set", change, "--fights", 2, "--jobs", 1)
    assert (status, without_note(err)) == (0, "")


@pytest.mark.parametrize("compiled", [False, True])
@pytest.mark.parametrize(
    "analysis", ["simulate ennya-orks", "balance vary ennya-orks Hedda.weapons.Langschwert.ha 0 1"]
)
def test_an_uncompiled_analysis_says_once_how_to_compile(command, monkeypatch, analysis, compiled):
    monkeypatch.setattr("kampfrunde.cli.analysing.COMPILED", compiled)
    status, out, err = command(*analysis.split(), "--fights", 2, "--jobs", 1, "--json")
    assert (status, type(json.loads(out))) == (0, dict)
    assert ["--compile" in line for line in err.splitlines()] == [True] * (not compiled)
