"""The exact odds of one fighter's ability on one target."""

from fractions import Fraction

from kampfrunde.core.base import limits
from kampfrunde.core.base.errors import InputError
from kampfrunde.core.base.names import Directory
from kampfrunde.core.base.records import message
from kampfrunde.core.model.snapshot import Snapshot
from kampfrunde.core.system.odds import AbilityOdds, damage_figures, left_out, named_chances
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
    known = next(each for each in snapshot.fighters if each.id == user).abilities
    places: Directory[int] = Directory("what.ability")
    for place, each in enumerate(known):
        places.add(each.name.spellings(), place)
    place, make_study = places.find(ability), SYSTEMS.find(snapshot.system).ability_study
    assert make_study is not None
    study, definition = make_study(snapshot, user, place, target, attended), known[place].definition
    works = study.chance_to_work()
    remarks = (message("odds.ability_ready"), *left_out(snapshot, definition.effects))
    try:
        results = [(each, works * chance) for each, chance in study.results(most_rolls).items()]
    except InputError:
        remarks = (*remarks, message("odds.only_the_check"))
        return AbilityOdds(ability=definition.name, works=works, remarks=remarks)
    figures = {
        "ability": definition.name,
        "works": works,
        "knock_out": sum((chance for each, chance in results if each.knocks_out), Fraction(0)),
        "conditions": named_chances((each.conditions, chance) for each, chance in results),
        "remarks": remarks,
        **damage_figures((each.damage, chance) for each, chance in results),
        **damage_figures(((each.healing, chance) for each, chance in results), "healing"),
    }
    return AbilityOdds.model_validate(figures)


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
