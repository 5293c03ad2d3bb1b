"""The report on the odds of an attack."""

from collections.abc import Sequence
from fractions import Fraction

from kampfrunde.core.base.records import Message
from kampfrunde.core.system.odds import DEFENDING_PIECE, AttackStudy, Chances, Odds
from kampfrunde.reports import pieces
from kampfrunde.reports.model import Bar, Bars, CsvRow, Histogram, Listing, Notes, Report, Section
from kampfrunde.wording.words import Words

_CHANCES = ("hit", "critical", "fumble", "knock_out")
_LONGEST_FRACTION = 15


def odds_report(
    words: Words,
    names: dict[str, str],
    study: AttackStudy,
    chosen: Odds,
    every: list[Odds],
    remarks: Sequence[Message],
) -> Report:
    """`names` holds the `attacker` and the `defender`."""
    aim = study.aims[chosen.aim] if chosen.aim else None
    headline = words.say(
        "odds.verdict",
        defence=chosen.defence,
        aim=aim,
        hit=_exactly(words, chosen.hit),
        damage=words.number(float(chosen.mean_damage), 2),
    )
    outcome = {words.say(f"column.{name}"): getattr(chosen, name) for name in _CHANCES}
    outcome |= {words.say(f"odds.wear.{name}"): chance for name, chance in chosen.wear.items()}
    damage = {points: float(chance) for points, chance in chosen.damage.items() if points}
    sections: list[Section] = [_bars(words, words.say("odds.this_attack"), outcome)]
    if damage:
        note = words.say("odds.no_damage", chance=words.percent(chosen.damage.get(0, 0)))
        sections.append(Histogram(words.say("odds.damage"), pieces.binned(words, damage), note))
    if chosen.parts:
        sections.append(_parts(words, study, chosen))
    sections += _comparisons(words, study, every, chosen.aim)
    for topic, chances in study.further_chances().items():
        # A topic's keys are either words of the system's, or the names of fighters.
        labelled = {_label(words, topic, key, names): chance for key, chance in chances.items()}
        sections.append(_bars(words, words.say(f"odds.{topic}", **names), labelled))
    barred = [
        words.say("odds.barred", defence=words.say(f"odds.defence.{verb}"), reason=why)
        for verb, why in study.defences.items()
        if why
    ]
    lines = barred + [words.message(each) for each in (*study.remarks, *remarks)]
    lines.append(words.say("report.readings"))
    sections.append(Notes(words.say("report.assumptions"), lines))
    title = words.say("odds.title", **names, weapon=study.weapon)
    return Report(title, [headline], sections, _csv(words, study, every))


def _label(words: Words, topic: str, key: str, names: dict[str, str]) -> str:
    prefix = f"odds.{topic.removeprefix('defender_')}"
    return words.say(f"{prefix}.{key}", **names) if words.has(f"{prefix}.{key}") else key


def _exactly(words: Words, chance: Fraction) -> str:
    short = 1 < len(str(chance)) <= _LONGEST_FRACTION
    return words.percent(chance) + (f" ({chance})" if short else "")


def _bars(words: Words, title: str, chances: Chances) -> Bars:
    return Bars(
        title, [Bar(label, float(each), _exactly(words, each)) for label, each in chances.items()]
    )


def _parts(words: Words, study: AttackStudy, odds: Odds) -> Listing:
    rows = [
        [words.show(name), *map(words.percent, (odds.parts[key], odds.disable[key]))]
        for key, name in study.aims.items()
    ]
    columns = pieces.columns(words, "part", "hit", "disable")
    return Listing(words.say("odds.parts"), columns, rows)


def _comparisons(
    words: Words, study: AttackStudy, every: list[Odds], chosen_aim: str | None
) -> list[Listing]:
    """The defences side by side, and for aims a column for each defence."""

    def figures(odds: Odds) -> list[str]:
        chances = (words.percent(each) for each in (odds.hit, odds.knock_out))
        return [words.number(float(odds.mean_damage), 2), *chances]

    alike = [odds for odds in every if odds.aim == chosen_aim]
    defences = [words.say(f"odds.defence.{odds.defence}") for odds in alike]
    columns = pieces.columns(words, "defence", "mean_damage", "hit", "knock_out")
    rows = [[defence, *figures(odds)] for defence, odds in zip(defences, alike, strict=True)]
    if all(DEFENDING_PIECE in odds.wear for odds in alike):
        columns.append(words.say(f"odds.wear.{DEFENDING_PIECE}"))
        for row, odds in zip(rows, alike, strict=True):
            row.append(words.percent(odds.wear[DEFENDING_PIECE]))
    title = words.say("odds.defences", aim=study.aims[chosen_aim] if chosen_aim else None)
    listings = [Listing(title, columns, rows)]
    if study.aims:
        rows = [
            [
                words.show(study.aims[aim]) if aim else words.say("odds.unaimed"),
                *(f"{figures(odds)[0]} / {figures(odds)[2]}" for odds in every if odds.aim == aim),
            ]
            for aim in (None, *study.aims)
        ]
        columns = [words.say("column.aim"), *defences]
        listings.append(Listing(words.say("odds.aims"), columns, rows, words.say("odds.aims_note")))
    return listings


def _csv(words: Words, study: AttackStudy, every: list[Odds]) -> list[CsvRow]:
    header = pieces.columns(words, "defence", "aim", *_CHANCES, "mean_damage")
    header += [words.say(f"odds.wear.{name}") for name in every[0].wear]
    header += [f"{words.say('column.disable')}: {words.show(name)}" for name in study.aims.values()]
    rows: list[CsvRow] = [header]
    return rows + [
        [
            words.say(f"odds.defence.{odds.defence}"),
            words.show(study.aims[odds.aim]) if odds.aim else None,
            *(float(getattr(odds, name)) for name in (*_CHANCES, "mean_damage")),
            *(float(chance) for chance in (*odds.wear.values(), *odds.disable.values())),
        ]
        for odds in every
    ]
