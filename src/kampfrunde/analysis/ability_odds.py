"""The exact odds of one fighter's ability on one target."""

from fractions import Fraction

from kampfrunde.core.base import limits
from kampfrunde.core.base.errors import InputError
from kampfrunde.core.base.names import Directory
from kampfrunde.core.base.records import Message, message, updated
from kampfrunde.core.model.abilities import Ability
from kampfrunde.core.model.snapshot import Sheet, Snapshot
from kampfrunde.core.system.odds import AbilityOdds, damage_figures, left_out, result_figures
from kampfrunde.systems import SYSTEMS
from kampfrunde.wording.labels import whole_percent
from kampfrunde.wording.words import Words


def ability_odds(
    snapshot: Snapshot,
    user: str,
    ability: str,
    target: str,
    *,
    attended: bool = False,
    most_rolls: int = limits.EXACT_ROLLS,
) -> AbilityOdds:
    """`user` and `target` are ids, and may be the same. `attended`: a GM is there to rule (T16)."""
    sheet = next(each for each in snapshot.fighters if each.id == user)
    known = sheet.abilities
    places: Directory[int] = Directory("what.ability")
    for place, each in enumerate(known):
        places.add(each.name.spellings(), place)
    place, make_study = places.find(ability), SYSTEMS.find(snapshot.system).ability_study
    assert make_study is not None
    # A study sets up every ability that it finds, and a page asks for a study of each.
    alone = tuple(
        updated(each, {"abilities": (known[place],)}) if each is sheet else each
        for each in snapshot.fighters
    )
    study = make_study(updated(snapshot, {"fighters": alone}), user, 0, target, attended)
    definition = known[place].definition
    works = study.chance_to_work()
    remarks = (message("odds.ability_ready"), *left_out(snapshot, definition.effects))
    if known[place] in sheet.untrained_abilities():
        remarks = (*remarks, untrained(sheet, definition))
    try:
        results = [(each, works * chance) for each, chance in study.results(most_rolls).items()]
    except InputError:
        remarks = (*remarks, message("odds.only_the_check"))
        return AbilityOdds(ability=definition.name, works=works, remarks=remarks)
    healing = damage_figures(((each.healing, chance) for each, chance in results), "healing")
    figures = result_figures(results) | healing
    return AbilityOdds(ability=definition.name, works=works, remarks=remarks, **figures)


def every_ability(snapshot: Snapshot, user: Sheet, other: Sheet) -> list[tuple[Sheet, AbilityOdds]]:
    """Each with its target: the user where it is not meant for the other, unless it is hostile."""
    found = []
    for known in user.abilities:
        at = known.definition.at
        target = other if at == "enemy" or (at == "ally" and other.side == user.side) else user
        most = limits.EXACT_ROLLS // len(user.abilities)
        found.append(
            (target, ability_odds(snapshot, user.id, known.name.de, target.id, most_rolls=most))
        )
    return found


def untrained(user: Sheet, ability: Ability) -> Message:
    return message("odds.untrained", name=user.name, skill=ability.skill, ability=ability.name)


def on_a_button(odds: AbilityOdds, words: Words, in_full: bool = False) -> str:
    """Such as "62 % · Ø 3.1 · KO 8 %". It names no condition, so it gives away no secret one."""

    def mean(points: Fraction | None) -> str:
        return words.number(float(points), 1) if points and round(points, 1) else ""

    knock_out = odds.knock_out or 0
    return words.say(
        "odds.button",
        long=in_full,
        works=whole_percent(odds.works),
        damage=mean(odds.mean_damage),
        healing=mean(odds.mean_healing),
        knock_out=whole_percent(knock_out) if round(knock_out * 100) else 0,
    )
