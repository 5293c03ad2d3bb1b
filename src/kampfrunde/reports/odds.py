"""The report on the odds of an attack."""

from collections.abc import Mapping, Sequence
from functools import partial

from kampfrunde.analysis.odds import modes_of
from kampfrunde.core.base.records import Label, Message
from kampfrunde.core.system.odds import DEFENDING_PIECE, AttackStudy, Odds
from kampfrunde.reports import pieces
from kampfrunde.reports.model import CsvRow, Listing, Report, Section
from kampfrunde.wording.words import Words

_CHANCES = ("hit", "critical", "fumble", "knock_out")


def odds_report(
    words: Words,
    names: dict[str, str],
    study: AttackStudy,
    chosen: Odds,
    every: list[Odds],
    remarks: Sequence[Message],
    alternatives: Sequence[Section] = (),
) -> Report:
    """`names` holds the `attacker` and the `defender`. `alternatives` follow the comparisons."""
    aim = study.aims[chosen.aim] if chosen.aim else None
    headline = words.say(
        "odds.verdict",
        defence=chosen.defence,
        aim=aim,
        hit=pieces.exactly(words, chosen.hit),
        damage=words.number(float(chosen.mean_damage), 2),
    )
    outcome = {words.say(f"column.{name}"): getattr(chosen, name) for name in _CHANCES}
    outcome |= {words.say(f"odds.wear.{name}"): chance for name, chance in chosen.wear.items()}
    sections: list[Section] = [pieces.exact_bars(words, words.say("odds.this_attack"), outcome)]
    sections += pieces.points_histogram(words, "damage", chosen.damage)
    if chosen.parts:
        sections.append(_parts(words, study, chosen))
    sections += pieces.named_bars(words, "wounds", chosen.wounds)
    sections += pieces.named_bars(words, "conditions", chosen.conditions)
    sections += [*_comparisons(words, study, every, chosen.aim), *alternatives]
    for topic, chances in study.further_chances().items():
        # A topic's keys are either words of the system's, or the names of fighters.
        labelled = {_label(words, topic, key, names): chance for key, chance in chances.items()}
        sections.append(pieces.exact_bars(words, words.say(f"odds.{topic}", **names), labelled))
    barred = [
        words.say("odds.barred", defence=words.say(f"odds.defence.{verb}"), reason=why)
        for verb, why in study.defences.items()
        if why
    ]
    lines = barred + [words.message(each) for each in (*study.remarks, *remarks)]
    sections.append(pieces.remarks(words, lines))
    mode = next((each for each in modes_of(study) if each.de == chosen.mode), None)
    weapon = words.say("odds.weapon", weapon=study.weapon, mode=mode)
    title = words.say("odds.title", **names, weapon=weapon)
    return Report(title, [headline], sections, _csv(words, study, every))


def _label(words: Words, topic: str, key: str, names: dict[str, str]) -> str:
    prefix = f"odds.{topic.removeprefix('defender_')}"
    return words.say(f"{prefix}.{key}", **names) if words.has(f"{prefix}.{key}") else key


def _parts(words: Words, study: AttackStudy, odds: Odds) -> Section:
    if not odds.disable:
        zones = {words.show(name): odds.parts[key] for key, name in study.zones.items()}
        return pieces.exact_bars(words, words.say("odds.zones"), zones)
    rows = [
        [words.show(name), *map(words.percent, (odds.parts[key], odds.disable[key]))]
        for key, name in study.zones.items()
    ]
    columns = pieces.columns(words, "part", "hit", "disable")
    return Listing(words.say("odds.parts"), columns, rows)


def modes_listing(words: Words, by_mode: Mapping[Label, Odds]) -> Listing:
    rows = [[words.show(mode), *_figures(words, odds)] for mode, odds in by_mode.items()]
    columns = pieces.columns(words, "mode", "mean_damage", "hit", "knock_out")
    return Listing(words.say("odds.modes"), columns, rows)


def _figures(words: Words, odds: Odds) -> list[str]:
    chances = (words.percent(each) for each in (odds.hit, odds.knock_out))
    return [words.number(float(odds.mean_damage), 2), *chances]


def _comparisons(
    words: Words, study: AttackStudy, every: list[Odds], chosen_aim: str | None
) -> list[Listing]:
    """The defences side by side, and for aims a column for each defence."""
    figures = partial(_figures, words)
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
