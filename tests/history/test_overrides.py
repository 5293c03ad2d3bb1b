import pytest

from kampfrunde import IllegalAnswer
from support.fights import at_table, encounter
from support.history import answer_all, asked, brawl, duel


def names(fight):
    return [sheet.name for sheet in fight.state.fighters]


@pytest.mark.parametrize(
    ("key", "value", "read_back", "expected"),
    [
        ("life", "12", lambda bo: bo.life, 12),
        ("Parts.Kopf.life", 3, lambda bo: bo.parts[5].life, 3),
        ("weapons.slow.ha", 1, lambda bo: bo.weapons[0].ha, 1),
        ("weapons.1.damage", "2d4 + 1", lambda bo: bo.weapons[0].damage, "2W4+1"),
        ("skills.Fist", "gut", lambda bo: bo.skills["Faust"], "W12"),
        ("tactics", "Guarded", lambda bo: bo.tactics, "guarded"),
        ("name", "Bodo", lambda bo: bo.name, "Bodo"),
        ("shield", '{ name = "Lid", pk = "A" }', lambda bo: bo.shield.name.en, "Lid"),
    ],
)
def test_any_value_can_be_set(key, value, read_back, expected):
    fight = at_table(duel())
    (event,) = fight.override("set", fighter="Bo", key=key, value=value).events
    assert read_back(fight.fighter("bo")) == expected
    assert (event.kind, event.audience) == ("value_set", "gm")


def test_a_switch_can_be_set_in_mid_fight():
    fight = at_table(duel())
    fight.override("set", key="rules.defence_declared", value="after_roll")
    fight.answer("attack")
    assert asked(fight) == [("ada", "attack")]


@pytest.mark.parametrize(
    ("key", "value", "reason"),
    [
        ("lief", 3, "did you mean 'life'"),
        ("life", 61, "more than the full amount of 60"),
        ("life", "much", "expected a whole number"),
        ("parts.tail.life", 1, "unknown key 'tail'"),
        ("id", "x", "bookkeeping"),
        ("name", "ada", "already called 'ada'"),
        ("weapons", "[]", "bookkeeping"),
        ("position", "1,1", "needs a [map]"),
    ],
)
def test_a_wrong_value_is_refused_and_changes_nothing(key, value, reason):
    fight = at_table(duel())
    before = fight.state, fight.questions, fight.events
    with pytest.raises(IllegalAnswer) as refusal:
        fight.override("set", fighter="Bo", key=key, value=value)
    assert reason in fight.describe(refusal.value)
    assert (fight.state, fight.questions, fight.events) == before


def test_a_changed_value_no_longer_passes_as_published():
    fight = at_table(duel())
    fight.override("equip", fighter="Ada", weapon="long sword")
    assert fight.fighter("Ada").weapons[-1].published == ("ak", "pk")
    fight.override("set", fighter="Ada", key="weapons.Langschwert.ak", value=3)
    assert fight.fighter("Ada").weapons[-1].published == ("pk",)


@pytest.mark.parametrize("build", [duel, brawl])
def test_life_set_to_zero_has_its_consequences(build):
    fight = at_table(build())
    loser = fight.state.fighters[-1]
    fight.override("set", fighter=loser.name, key="life", value=0)
    assert (fight.fighter(loser.name).status, fight.winner) == ("down", "A")
    fight.undo()
    assert (fight.fighter(loser.name), fight.over) == (loser, False)


def test_an_override_in_mid_attack_keeps_the_answers_that_still_match():
    fight = at_table(duel())
    answer_all(fight, "attack", "dodge", 5, 4)
    assert asked(fight) == [("ada", "location")]
    update = fight.override("modifier", fighter="Bo", value=2, rounds=1)
    assert [event.outcome for event in update.events if event.kind == "contest"] == ["stopped"]
    assert update.dropped == ()


def test_a_die_of_another_size_is_asked_for_again_and_the_old_one_is_shown():
    fight = at_table(duel())
    answer_all(fight, "attack", "dodge", 5)
    fight.override("set", fighter="Ada", key="skills.Quick", value="W20")
    assert (asked(fight), fight.question.sides) == ([("ada", "attack")], 20)
    (dropped,) = answer_all(fight, 2, 7).dropped
    assert (dropped.key.sides, dropped.value.total) == (12, 5)


def test_a_timed_modifier_counts_the_current_round_and_then_ends():
    fight = at_table(duel())
    fight.override("modifier", fighter="Ada", value=3, rounds=2, applies="attack", note="blessed")
    for _ in range(3):
        answer_all(fight, "attack", "dodge", 2, 7)
    assert [event.attack.bonus for event in fight.events if event.kind == "contest"] == [3, 0, 0]
    assert [event.round for event in fight.events if event.kind == "modifier_ended"] == [4]


def test_numbers_are_never_reused_or_shifted():
    fight = at_table(duel())
    fight.override("add", who="Bandit", count=2)
    fight.override("remove", fighter="Bandit 2")
    fight.override("add", who="räuber")
    fight.override("add", who="Bo")
    fight.override("add", who="Troll", side="Wild")
    assert names(fight) == ["Ada", "Bo", "Bandit 1", "Bandit 2", "Bandit 3", "Bo 2", "Troll"]
    assert [sheet.side for sheet in fight.state.fighters[2:]] == ["B", "B", "B", "B", "Wild"]


def test_a_latecomer_readies_the_weapon_from_the_current_round():
    fight = at_table(duel())
    fight.override("add", who={"name": "Di", "life": 9, "weapons": ["Slow"]})
    assert fight.fighter("Di").ready_in == 2 + 3


def test_a_latecomer_declares_if_declarations_are_still_open():
    fight = at_table(brawl())
    fight.answer()
    fight.override("add", who="Cy")
    assert asked(fight) == [("cy-2", "declaration")]


def test_a_latecomer_reopens_a_finished_fight():
    fight = at_table(duel())
    fight.override("remove", fighter="Bo")
    assert fight.winner == "A"
    fight.override("add", who="Bo")
    assert (fight.over, fight.winner) == (False, None)


def test_removing_the_target_in_mid_attack_drops_the_answers():
    fight = at_table(duel())
    fight.override("add", who="Bo")
    fight.answer("attack", target="Bo")
    update = fight.override("remove", fighter="Bo")
    assert asked(fight) == [("ada", "turn")]
    assert [answer.value.verb for answer in update.dropped] == ["attack"]


def test_the_limit_on_fighters_holds_in_mid_fight():
    fight = at_table(duel())
    with pytest.raises(IllegalAnswer) as refusal:
        fight.override("add", who="Bo", count=499)
    assert "the limit is 500" in fight.describe(refusal.value)


def test_a_figure_can_be_put_on_any_free_cell():
    ada, bo = ({"name": name, "side": name, "life": 9} for name in ("Ada", "Bo"))
    terrain = {"grid": "hex", "width": 5, "height": 5, "obstacles": [[0, 0]]}
    fight = at_table(encounter("ennya", ada, bo | {"position": [4, 4]}, map=terrain))
    fight.override("set", fighter="Ada", key="position", value="3,4")
    assert fight.fighter("Ada").position == (3, 4)
    for cell in ("0,0", "4,4", "5,0"):
        with pytest.raises(IllegalAnswer):
            fight.override("set", fighter="Ada", key="position", value=cell)


def test_the_gm_can_end_the_fight_in_mid_attack():
    fight = at_table(duel())
    answer_all(fight, "attack", "dodge", 5)
    fight.override("end", winner="b")
    assert (fight.winner, fight.question, fight.events[-1].outcome) == ("B", None, "called_off")


def test_putting_a_value_right_undoes_a_victory_but_healing_a_prisoner_does_not():
    fight = at_table(duel())
    fight.override("set", fighter="Bo", key="life", value=0)
    fight.override("heal", fighter="Bo", amount=5)
    assert fight.winner == "A"
    fight.undo()
    fight.override("set", fighter="Bo", key="life", value=5)
    assert (fight.over, fight.winner) == (False, None)


def test_a_misspelt_side_is_refused():
    fight = at_table(duel())
    fight.override("add", who="Troll", side="Wilderness")
    with pytest.raises(IllegalAnswer, match="did you mean 'Wilderness'"):
        fight.override("add", who="Troll", side="Wildernes")
