import pytest

from kampfrunde import IllegalAnswer, InputError, StaleQuestion
from kampfrunde.core.base.records import message
from kampfrunde.core.model.questions import Roll, read_roll
from kampfrunde.typed_lines.interpreter import take_roll
from support.fights import at_table
from support.history import answer_all, asked, brawl, duel


def roll(count, sides, words=()):
    prompt = message("roll.damage")
    return Roll(fighter="a", purpose="p", prompt=prompt, count=count, sides=sides, words=words)


@pytest.mark.parametrize(
    ("count", "sides", "given", "total"),
    [
        (1, 12, 12, 12),
        (1, 12, " 7 ", 7),
        (1, 100, "00", 100),
        (1, 100, "05", 5),
        (1, 10, "0", 10),
        (2, 6, "3 4", 7),
        (2, 6, "3+4", 7),
        (2, 6, [6, 6], 12),
        (2, 6, 11, 11),
        (2, 10, "0, 0", 20),
    ],
)
def test_dice_are_read_singly_or_as_their_sum(count, sides, given, total):
    assert read_roll(roll(count, sides), given).total == total


@pytest.mark.parametrize(
    ("count", "sides", "given", "key"),
    [
        (1, 12, 13, "error.no_such_face"),
        (1, 12, 0, "error.no_such_face"),
        (2, 6, "3 7", "error.no_such_face"),
        (2, 6, 1, "error.no_such_sum"),
        (2, 6, 13, "error.no_such_sum"),
        (3, 6, "1 2", "error.face_count"),
        *[(1, 12, given, "error.not_a_roll") for given in (-1, 2.5, True, "", "seven", "9" * 5000)],
    ],
)
def test_an_impossible_roll_is_refused(count, sides, given, key):
    with pytest.raises(IllegalAnswer) as refusal:
        read_roll(roll(count, sides), given)
    assert refusal.value.message.key == key


def test_a_grade_may_be_typed_in_any_case_that_is_unambiguous():
    check = roll(1, 100, ("EE", "Ee", "E", "F", "FF"))
    assert [read_roll(check, word).word for word in ("Ee", "EE", "ff", "e")] == [
        "Ee",
        "EE",
        "FF",
        "E",
    ]
    with pytest.raises(IllegalAnswer):
        read_roll(check, "ee")


@pytest.mark.parametrize(
    ("line", "taken", "left"),
    [
        ("3 4 9", "3+4", "9"),
        ("7 4", "7", "4"),
        ("5", "5", ""),
        ("=5 3", "5", "3"),
        ("5 77", "5", "77"),
    ],
)
def test_a_line_gives_two_dice_singly_if_it_can(line, taken, left):
    assert take_roll(roll(2, 6), line.split()) == (taken, left.split())


@pytest.mark.parametrize(
    ("verb", "details", "reason"),
    [
        ("atack", {}, "did you mean 'attack'"),
        ("attack", {"target": "Bob"}, "did you mean 'Bo'"),
        ("attack", {"aim": "haed"}, "did you mean 'head'"),
        ("attack", {"trget": "Bo"}, "did you mean 'target'"),
        ("hold", {"until": 2}, "the least is 3"),
        ("draw", {}, "needs: weapon"),
        (7, {}, "unknown answer '7'"),
    ],
)
def test_an_illegal_answer_is_refused_with_its_reason_and_changes_nothing(verb, details, reason):
    fight = at_table(duel())
    before = fight.state, fight.questions, fight.events
    with pytest.raises(IllegalAnswer) as refusal:
        fight.answer(verb, **details)
    assert reason in fight.describe(refusal.value)
    assert (fight.state, fight.questions, fight.events) == before
    with pytest.raises(IllegalAnswer, match="nothing to undo"):
        fight.undo()


def test_names_in_answers_may_be_in_either_language_and_any_case():
    fight = at_table(duel())
    (attack,) = fight.answer("ATTACK", target="bo", aim="Rechter Arm").events
    assert (attack.target, attack.aim.en) == ("bo", "right arm")


def test_the_gm_can_allow_what_is_forbidden_and_the_log_says_so():
    fight = at_table(duel())
    fight.answer("hold")
    fight.answer("attack")
    with pytest.raises(IllegalAnswer) as refusal:
        fight.answer("parry")
    assert fight.describe(refusal.value) == "Quick, PK A, cannot parry Slow, PK B"
    (allowed,) = fight.answer("parry", allow=True).events
    assert "cannot parry" in fight.describe(allowed)
    fight.answer(5)
    assert fight.question.sides == 12
    fight.undo(whole_action=True)
    fight.answer("attack")
    with pytest.raises(IllegalAnswer):
        fight.answer("shield", allow=True)


def test_several_questions_are_open_at_once_and_keep_their_ids():
    fight = at_table(brawl())
    answer_all(fight, None, None, None)
    assert asked(fight) == [("ada", "initiative"), ("bo", "initiative"), ("cy", "initiative")]
    ada, bo, cy = fight.questions
    fight.answer("F", question=cy)
    assert fight.questions == [ada, bo]
    with pytest.raises(StaleQuestion):
        fight.answer("E", question=cy)
    fight.answer(20, question=bo.id)
    fight.answer(40, question=ada)
    assert asked(fight) == [("bo", "hit")]


def test_an_id_is_never_reused_not_even_after_undo():
    fight = at_table(duel())
    first = fight.question
    fight.answer()
    fight.undo()
    assert fight.question.id != first.id
    with pytest.raises(StaleQuestion):
        fight.answer(question=first)


def test_the_last_attack_is_preselected():
    fight = at_table(duel(), opponents="tactics")
    fight.answer("attack", aim="left leg")
    while asked(fight) != [("ada", "turn")]:
        fight.answer(3 if isinstance(fight.question, Roll) else None)
    assert fight.question.suggestion.details == {"target": "bo", "aim": "left_leg"}


def test_seats_route_each_question():
    fight = at_table(duel(table_results="ignore"))
    fight.answer("attack")
    assert asked(fight) == [("bo", "defence")]
    fight.seat("Bo", defence="none", dice="digital")
    assert asked(fight) == [("ada", "attack")]
    assert fight.answer(2).events[0].defended_by == "none"
    fight.seat(dice="digital", actions="tactics", defence="tactics")
    assert fight.over


def test_a_standing_defence_that_is_forbidden_gives_way_to_the_tactics():
    fight = at_table(duel())
    fight.seat("Bo", defence="shield")
    assert answer_all(fight, "attack", 2, 5).events[0].defended_by == "dodge"


@pytest.mark.parametrize("routes", [{"dice": "wooden"}, {"defence": "duck"}, {"dcie": "typed"}])
def test_an_unknown_route_is_refused(routes):
    with pytest.raises(InputError):
        at_table(duel()).seat("Bo", **routes)


def test_play_finishes_from_the_middle_of_an_attack_and_can_be_undone():
    fight = at_table(duel())
    answer_all(fight, "attack", "dodge", 11)
    before = fight.state, asked(fight)
    contest = fight.play().events[0]
    assert (contest.attack.face, fight.over, fight.question) == (11, True, None)
    with pytest.raises(IllegalAnswer):
        fight.answer()
    fight.undo()
    assert (fight.state, asked(fight)) == before
