"""Who dealt and took what, what stays, and what the players are not told."""

import pytest

from kampfrunde.campaign.visibility.fighters import SHARED_SCREEN, Viewer
from kampfrunde.core.model.questions import Roll
from kampfrunde.review.facts import Blow, Outcome, facts
from kampfrunde.review.turning import turning_moments
from support.fights import at_table, encounter
from support.history import WEAPONS, brawl, duel
from support.review import answered_to_the_end, fighters_of, story_of

ADA = Viewer(character="ada")


def kinds(fighter):
    return {each.kind for each in fighter.stays}


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("make", [duel, brawl])
def test_the_damage_agrees_with_the_sheets(make, seed):
    """The sheets leave out what a last blow does beyond the life that was left."""
    fight = at_table(make(), "digital", "tactics", seed)
    fight.play()
    found = fighters_of(fight)
    for sheet in fight.state.fighters:
        own = found[sheet.name]
        assert own.taken == sheet.damage_taken or (own.taken > sheet.damage_taken >= sheet.max_life)
        assert own.dealt >= sheet.damage_dealt
        assert own.hits <= own.attacks
        assert (own.fell is not None) == (sheet.status in ("down", "dead"))
    assert sum(it.hits for it in found.values()) == sum(it.blows_taken for it in found.values()) > 0


def one_blow():
    """Bo takes Ada's 12 points of damage on a head of 9."""
    ada = {"name": "Ada", "side": "A", "player": True, "skills": {"Quick": "W12"}, "life": 30}
    bo = {"name": "Bo", "side": "B", "life": 12, "weapons": ["Slow"], "tactics": "aggressive"}
    fight = at_table(encounter("ennya", ada | {"weapons": ["Quick"]}, bo, weapons=WEAPONS))
    dice = {"attack": 11, "defence": 2, "location": 5, "damage": 12}
    fight.answer("attack", target="bo")
    while not fight.over:
        fight.answer(dice.get(fight.question.purpose) if isinstance(fight.question, Roll) else None)
    return fight


def test_a_spell_that_does_damage_is_a_blow_for_players_who_do_not_know_how_much():
    bolt = {"name": "Bolt", "recharge": 2, "effects": [{"kind": "damage", "dice": "20"}]}
    ada = {"name": "Ada", "side": "A", "player": True, "life": 30, "abilities": ["Bolt"]}
    bo = {"name": "Bo", "side": "B", "life": 12}
    fight = at_table(encounter("ennya", ada, bo, abilities=[bolt]))
    fight.answer("use", ability="Bolt", targets=["bo"])
    caster, victim = facts(story_of(fight, SHARED_SCREEN)).fighters
    assert (caster.dealt, caster.hits, caster.blows, victim.blows_taken) == (None, 0, 1, 1)


def test_a_fight_of_one_blow():
    fight = one_blow()
    found = facts(story_of(fight))
    ada, bo = found.fighters
    assert found.outcome == Outcome("A", "victory", 2)
    assert (ada.attacks, ada.hits, ada.dealt, ada.taken) == (1, 1, 12, 0)
    assert (bo.attacks, bo.blows_taken, bo.dealt, bo.taken) == (0, 1, 0, 12)
    assert found.hardest == ada.hardest == Blow("Ada", "Bo", 12, round=2, moment=1)
    assert ada.felled == (bo.fell,) == (Blow("Ada", "Bo", None, 2, 1),)
    assert kinds(bo) == {"dying", "life", "part"}
    assert bo.stays[0].after == fight.fighter("Bo").minutes_to_live


def test_a_stacked_condition_stays_with_its_count():
    fight = one_blow()
    for name in ("Blutung", "Blutung", "Vergiftet"):
        fight.override("condition", fighters=["Ada"], name=name)
    stays = fighters_of(fight)["Ada"].stays
    assert [each.after for each in stays if each.kind == "condition"] == [2, None]


def test_the_players_learn_who_fell_but_no_damage_to_an_opponent():
    story = story_of(one_blow(), ADA)
    ada, bo = facts(story).fighters
    assert (ada.hits, ada.dealt, ada.hardest, bo.taken, bo.stays) == (1, None, None, None, ())
    assert ada.felled == (Blow("Ada", "Bo", None, 2, 1),)
    assert [(it.reason, it.by, it.on) for it in turning_moments(story)] == [("fall", "Ada", "Bo")]


def test_an_open_sheet_shows_its_damage():
    fight = one_blow()
    fight.override("set", fighter="Bo", key="open", value=True)
    assert fighters_of(fight, SHARED_SCREEN)["Bo"].taken == 12


def test_care_after_the_end_changes_what_stays_and_makes_no_moment():
    fight = one_blow()
    before = story_of(fight)
    fight.override("time", minutes=7)
    after = story_of(fight)
    assert len(after.moments) == len(before.moments)
    minutes = [facts(each).fighters[1].stays[0].after for each in (before, after)]
    assert minutes[1] == minutes[0] - 7


def test_only_its_player_learns_of_a_characters_gear_and_experience():
    fight = one_blow()
    fight.override("set", fighter="Ada", key="life", value=20)
    fight.override("set", fighter="Ada", key="weapons.1.ha", value=2)
    assert kinds(fighters_of(fight, ADA)["Ada"]) >= {"life", "wear"}
    assert kinds(fighters_of(fight, SHARED_SCREEN)["Ada"]) == {"life"}


def test_nobody_has_felled_one_whom_the_gm_takes_out():
    fight = at_table(duel())
    fight.override("set", fighter="Bo", key="status", value="down")
    falls = [each.fell for each in fighters_of(fight).values() if each.fell]
    assert [(each.by, each.on) for each in falls] == [(None, "Bo")]


@pytest.mark.parametrize("status", ["down", "dead"])
@pytest.mark.parametrize("system", ["ennya", "trauma"])
def test_players_know_of_a_fall_by_the_gms_word_if_they_see_it(system, status):
    own = {"life": 200} | ({"attributes": {"RA": 50, "SE": 50}} if system == "trauma" else {})
    ada = {"name": "Ada", "side": "A", "player": True, **own}
    foes = [{"name": name, "side": "B", **own} for name in ("Bo", "Cy", "Lurker")]
    fight = at_table(encounter(system, ada, *foes), "digital")
    while fight.state.round < 2:
        fight.answer()
    fight.override("set", fighter="Lurker", key="hidden", value=True)
    for name in ("Lurker", "Bo", "Cy"):
        fight.override("set", fighter=name, key="status", value=status)
    answered_to_the_end(fight)

    def falls(*viewer):
        fell = (each.fell for each in fighters_of(fight, *viewer).values())
        return [(it.by, it.on, it.round) for it in fell if it]

    assert [name for _, name, _ in falls()] == ["Bo", "Cy", "Lurker"]
    assert falls(SHARED_SCREEN) == falls(ADA) == falls()[:2]
    assert not fighters_of(fight, SHARED_SCREEN)["Bo"].dead


def masked(system, with_secrets):
    """The same fight for the players. The ogre goes down by the GM's word after some rounds."""
    own = {"attributes": {"RA": 50, "SE": 50}} if system == "trauma" else {}
    ada = {"name": "Ada", "side": "A", "player": True, "life": 200, **own}
    ogre = {"name": "Ogre", "side": "B", "life": 300, "tactics": "aggressive", **own}
    fighters, keys = [ada, ogre], {}
    if with_secrets:
        ogre |= {"name": "Prince", "alias": "Ogre", "life": 400, "notes": "Cursed"}
        ada["conditions"] = ["Curse"]
        lurker = {"name": "Lurker", "side": "B", "life": 9, "hidden": True, **own}
        fighters = [lurker, ada, ogre, {"name": "Wave", "side": "B", "arrives": "gm", **own}]
        fighters[-1]["life"] = 9
        keys["conditions"] = [{"name": "Curse", "secret": True, "lasting": True}]
    fight = at_table(encounter(system, *fighters, **keys))
    foe = "prince" if with_secrets else "ogre"
    while fight.state.round < 9:
        question = fight.question
        if isinstance(question, Roll):
            fight.answer([question.sides // 3 + (question.fighter == "ada")] * question.count)
        elif question.fighter == "lurker":
            fight.answer("hold" if system == "ennya" else "wait")
        elif question.purpose in ("turn", "declaration"):
            if question.fighter == foe and system == "ennya":
                fight.answer("hold")
            else:
                fight.answer("attack", target=foe if question.fighter == "ada" else "ada")
            if with_secrets:
                fight.override("note", text="Cursed")
        else:
            fight.answer()
    fight.override("end")
    return answered_to_the_end(fight)


@pytest.mark.parametrize("viewer", [ADA, SHARED_SCREEN])
@pytest.mark.parametrize("system", ["ennya", "trauma"])
def test_secrets_change_nothing_in_the_players_review(system, viewer):
    def shown(fight):
        story = story_of(fight, viewer)
        points = [(it.round, it.seen, list(it.knowledge.figures.values())) for it in story.moments]
        turns = [(it.moment.number, it.reason, it.by, it.on) for it in turning_moments(story)]
        return points, facts(story), turns

    plain, secret = masked(system, False), masked(system, True)
    assert len(story_of(secret).moments) >= len(story_of(plain).moments) > 3
    assert set(fighters_of(secret)) == {"Ada", "Prince", "Lurker"}
    assert shown(secret) == shown(plain)


def test_an_opponent_under_fog_is_in_no_moment_before_it_lifts():
    ada = {"name": "Ada", "side": "A", "player": True, "life": 60, "position": [0, 0]}
    rat = {"name": "Rat", "side": "B", "life": 60, "position": [1, 0]}
    bat = {"name": "Bat", "side": "B", "life": 60, "position": [7, 0]}
    battle_map = {"grid": "square", "width": 8, "height": 1, "fog": [[5, 0, 7, 0]]}
    fight = at_table(encounter("ennya", ada, rat, bat, map=battle_map), "digital")

    def play(answers):
        for _ in range(answers):
            is_bats_turn = (fight.question.fighter, fight.question.purpose) == ("bat", "turn")
            fight.answer("hold" if is_bats_turn else None)

    def with_the_bat():
        return ["bat" in each.knowledge.figures for each in story_of(fight, ADA).moments]

    play(6)
    before = with_the_bat()
    assert before[1:]
    assert not any(before)
    assert set(fighters_of(fight, ADA)) == {"Ada", "Rat"}
    fight.override("uncover", all=True)
    play(6)
    assert with_the_bat()[: len(before)] == before
    assert with_the_bat()[-1]
