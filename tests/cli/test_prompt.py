import json
from pathlib import Path

import pytest

DUEL = """
system = "ennya"
weapons = [{ name = "Quick blade", ak = 2, pk = "A", damage = "1W8+2" }]
[[fighters]]
name = "Ada"
side = "A"
player = true
level = "W12"
life = 40
weapons = ["Quick blade"]
[[fighters]]
name = "[red]Ork"
count = 2
side = "B"
life = 40
armour = "Padding"
weapons = ["Langschwert"]
tactics = "aggressive"
[[armours]]
name = "Padding"
rs = 3
"""


@pytest.fixture
def play(command, tmp_path):
    file = tmp_path / "duel.toml"
    file.write_text(DUEL, encoding="utf-8")

    def play_with(*typed, flags=("--dice", "typed"), fight=file):
        status, out, err = command("play", fight, "--seed", 1, *flags, typed=typed)
        assert status == 0
        return (out, err) if "--json" in flags else out

    return play_with


def test_one_line_answers_a_whole_attack_and_the_log_has_its_arithmetic(play):
    out = play("attack [red]ork 2", "9 4 14 7")
    assert (
        "    W12: 9 against dodge W8: 4, hit.\n"
        "    W20: 14, right arm. 1W8: 7 + 2 - RS 3 = 6 damage.\n"
        "    [red]Ork 2: life 34/40, right arm 6/12.\n"
    ) in out
    assert out.endswith("The fight is left unfinished.\n")


def test_the_same_in_german(play):
    out = play("ang [red]ork 2", "9 4 14 7", flags=("--dice", "typed", "--lang", "de"))
    assert "W12: 9 gegen Ausweichen W8: 4, Treffer." in out
    assert "W20: 14, rechter Arm. 1W8: 7 + 2 - RS 3 = 6 Schaden." in out


@pytest.mark.parametrize(
    "line",
    [
        "attack [red]Ork 2 left leg",
        "a linkes bein [red]ork 2",
        "angreifen zone=left_leg target=[red]Ork 2",
        '"[red]Ork 2" left leg',
    ],
)
def test_details_come_in_any_order_with_or_without_their_names(play, line):
    assert "Ada attacks [red]Ork 2 (Quick blade, aiming: left leg)." in play(line)


def test_a_wrong_die_gets_a_message_and_is_asked_for_again(play):
    out = play("a [red]Ork 1", "13", "2 7 5")
    assert "a W12 cannot show 13" in out
    assert "W12: 2 against dodge W8: 7, stopped." in out
    assert "Not used, since no further roll is asked for: 5" in out


def test_undo_redo_and_fix(play):
    attack = "a [red]Ork 1", "9 4 14 7"
    assert "34/40" not in play(*attack, "undo all", "status").split("> status")[1]
    assert "34/40" in play(*attack, "undo all", "redo", "status").split("> status")[1]
    listed, fixed = play(*attack, "fix", "fix 1 8").split("> fix")[1:]
    assert "  1  Ada, damage (right arm): W8: 7\n" in listed
    assert "life 33/40" in fixed
    assert "No longer used: Ada, hit location: W20: 14" in play(*attack, "fix 4 2")


@pytest.mark.parametrize(
    ("line", "logged"),
    [
        ("set Ada life 5", "GM: Ada, Life: 40 → 5"),
        ("set [red]Ork 2 parts.head.life 2", "head, Life: 12 → 2"),
        ('set Ada "skills.Quick blade" W20 + 1', "→ W20+1"),
        ("set rules.failed_aim miss", "Failed aim: Hits a random part → Misses"),
        ("add 2 Town guard side=A", "Town guard 2 joins the side A."),
        ("add Troll 2", "Troll 2 joins the side B."),
        (
            'modifier Ada -2 6 attack "sand in 2 eyes"',
            "-2 to attacks through round 7 (sand in 2 eyes)",
        ),
        ("gm remove [red]Ork 1", "[red]Ork 1 is taken out of the fight."),
        ("damage Ada 5 head", "Ada: life 35/40, head 7/12."),
        ("note It's raining, 3 x", "GM: It's raining, 3 x"),
        ("begin Ball of fire 6 [red]Ork 1", 'begins "Ball of fire" on [red]Ork 1, done in round 8'),
        ("add 2 Troll a", "Troll 2 joins the side A."),
        ("modifier Ada -2 6 dodge", "nothing can be made of 'dodge' here; the form is: modifier"),
        ("first aid Ada", "Ada is not dying"),
        ("time 1 day", "Time passes: 24 h"),
        ("warten", "Ada holds."),
        ("remove Adda", "did you mean 'Ada'?"),
        ("hold 9 9", "nothing can be made of '9'"),
        ("stauts", "did you mean 'status'?"),
        ("map", "this fight has no map"),
        ("?", "attack [TARGET] [AIM]"),
    ],
)
def test_typed_commands(play, line, logged):
    assert logged in play(line).split(f"> {line}\n")[1]


def test_a_forbidden_defence_says_why_and_can_be_allowed(play):
    out = play("hold", "parry", "allow parry")
    assert "> parry\nQuick blade, PK A, cannot parry Long sword, PK B\n" in out
    assert "The GM allows it although" in out


def test_dice_and_tactics_can_change_at_any_time(play):
    assert "    W12: " in play("digital", "a [red]Ork 1")
    assert "which defence against" not in play("defence dodge Ada", "hold")
    assert "which defence against" in play("manual [red]Ork 1", "a [red]Ork 1")
    assert "Victory for" in play("finish")


@pytest.mark.parametrize("example", ["ennya-orks", "trauma-hinterhalt", "trauma-lagerhalle"])
def test_enter_alone_plays_a_whole_fight_and_json_holds_only_events(play, example):
    out, err = play(*[""] * 3000, flags=("--json",), fight=example)
    assert json.loads(out.splitlines()[-1])["kind"] == "ended"
    assert all("kind" in json.loads(line) for line in out.splitlines())
    assert "Enter:" in err


def test_trauma_takes_grades_in_any_order_and_shows_the_map(play):
    out = play(
        "Servant EE",
        "EE EE",
        "3,6",
        'attack Schurke 2 "from above" - 10%',
        flags=(),
        fight="trauma-hinterhalt",
    )
    assert out.index("> Servant EE") < out.index("Servant, SE: against 50, special success (EE).")
    assert "C Servant" in out
    assert "Servant: move to 3,6 at speed 2, heading E." in out
    assert "Servant: attack Rogue 2 (Dagger, from above, -10)." in out


@pytest.mark.parametrize("line", ["attack 3", "Thug 2 with Fist", "Thug 2 Fsit", "Thug 2 above 10"])
def test_loose_words_never_become_a_manner_or_a_modifier(play, line):
    assert "Ulf: attack" not in play(line, fight="trauma-taverne")


def test_in_a_ruled_wound_a_signed_number_is_the_modifier_and_a_bare_one_the_damage(play):
    until_the_ruling = "set rules.resolution gm", "", "wait", "Ee", "FF FF FF FF", "E"
    out = play(
        *until_the_ruling,
        "dead Marit",
        'wound 5 -10 "a cut"',
        flags=("--dice", "typed"),
        fight="trauma-taverne",
    )
    assert "nothing can be made of 'Marit'" in out
    assert "is wounded, 5 damage, -10 (a cut)." in out


def test_a_total_of_zero_keeps_its_arithmetic(play):
    assert "W12: 3 - 3 = 0 against" in play("modifier Ada -3", "a", "3 4")


def test_a_spell_is_settled_without_naming_its_target_again(play):
    out = play(
        "begin Fire 1 [red]Ork 1", "oppose W12 dodge", "9 2", "damage 2W6 armour=no", "8 3 4"
    )
    assert "Ada W12: 9 against [red]Ork 1 W8: 2, success." in out
    assert "2W6: 7 = 7 damage." in out


def test_dice_typed_at_a_turn_make_the_suggested_attack(play):
    out = play("2 7").split("> 2 7\n")[1]
    assert out.startswith("  Ada attacks [red]Ork 1")
    assert "W12: 2 against dodge W8: 7, stopped." in out


@pytest.mark.parametrize(
    ("name", "lines", "shown"),
    [
        (
            "ennya-lindwurm",
            ["Wundsegen Hedda", "condition Wurmgift Hedda", "set Lindwurm notes Shy", "?"],
            ["Magiepunkte 20/24", "Wurmgift · 16 rounds", "note: Shy", "Heiltrank (2 left"],
        ),
        (
            "trauma-tabellen",
            ["condition Blutung Marit", "condition Blutung Marit", "finish"],
            ["Blutung ×2", "Kopf 0", "Bewusstlos (Kopf)"],
        ),
    ],
)
def test_the_status_has_conditions_pools_notes_and_wounds(play, monkeypatch, name, lines, shown):
    monkeypatch.setenv("COLUMNS", "400")
    file = Path(__file__).parents[1] / "fixtures" / "encounters" / f"{name}.toml"
    out = play(*lines[:-1], "status", lines[-1], flags=("--dice", "digital"), fight=file)
    assert [each for each in shown if each not in out] == []
