"""The report on a whole evening."""

from collections.abc import Callable, Sequence

from kampfrunde.analysis.evening.forecast import CharacterOutcome, EveningForecast, Supply
from kampfrunde.core.overrides.care import Care
from kampfrunde.reports import pieces
from kampfrunde.reports.model import Bars, CsvRow, Listing, Notes, Report, Section
from kampfrunde.wording.labels import whole_percent
from kampfrunde.wording.words import Words


def evening_report(words: Words, result: EveningForecast, changes: Sequence[str] = ()) -> Report:
    sections: list[Section] = [
        *chances(words, result),
        *(_course(words, result, each) for each in result.characters),
        meaning(words, result),
        assumptions(words, result, changes),
    ]
    basis = pieces.basis(words, "evening.basis", result.evenings, result.seed, result.stopped)
    headline = [verdict(words, result), basis, omitted(words, result)]
    return Report(words.say("navigation.evening"), headline, sections, _csv(words, result))


def titles(words: Words, result: EveningForecast) -> list[str]:
    return [f"{at}. {words.show(each.title)}" for at, each in enumerate(result.fights, 1)]


def verdict(words: Words, result: EveningForecast) -> str:
    through = words.say("evening.through", chance=whole_percent(result.fights[-1].standing.chance))
    if result.likeliest_fall is None:
        return through
    worst = result.fights[result.likeliest_fall - 1]
    where = {"number": result.likeliest_fall, "title": worst.title, "rivals": result.rivals()}
    falls = words.say("evening.worst", **where, chance=whole_percent(worst.falls.chance))
    return f"{through} {falls}"


def omitted(words: Words, result: EveningForecast) -> str:
    return f"{words.say('report.omitted')}: {'; '.join(map(words.message, result.not_simulated))}."


def chances(words: Words, result: EveningForecast) -> list[Section]:
    named = list(zip(titles(words, result), result.fights, strict=True))
    standing = [pieces.share_bar(words, title, each.standing) for title, each in named]
    falls = [
        pieces.share_bar(words, title, each.falls, at == result.likeliest_fall)
        for at, (title, each) in enumerate(named, 1)
    ]
    draws = sum(each.draws for each in result.fights) / result.evenings
    return [
        Bars(words.say("evening.standing"), standing, words.say("report.intervals")),
        Bars(
            words.say("evening.falls"),
            falls,
            words.say("evening.falls_note", draws=draws and words.percent(draws)),
        ),
    ]


def supply_name(words: Words, supply: Supply) -> str:
    return words.say(f"evening.supply.{supply.kind}", name=supply.name)


def supplies_shown(character: CharacterOutcome) -> list[Supply]:
    return [each for each in character.supplies if each.kind == "life" or each.changes()]


def risks_shown(character: CharacterOutcome) -> dict[str, list[float | None]]:
    return {"down": character.down} | ({"dead": character.dead} if any(character.dead) else {})


def course_note(words: Words, result: EveningForecast) -> str:
    """With the number of evenings behind each mean, since few may get to the last fight."""
    counts = " · ".join(
        words.say("evening.won", number=at, count=each.standing.count)
        for at, each in enumerate(result.fights, 1)
    )
    return words.say("evening.course_note", counts=counts)


def _course(words: Words, result: EveningForecast, character: CharacterOutcome) -> Listing:
    def cells(values: list[float | None], say: Callable[[float], str]) -> list[str]:
        return ["–" if each is None else say(each) for each in values]

    rows = [
        [supply_name(words, it), str(it.start), *cells(it.after, lambda n: words.number(n, 1))]
        for it in supplies_shown(character)
    ]
    rows += [
        [words.say(f"evening.{risk}"), "", *cells(values, words.percent)]
        for risk, values in risks_shown(character).items()
    ]
    is_last = character is result.characters[-1]
    note = course_note(words, result) if is_last else ""
    return Listing(character.name, ["", *_moments(words, result)], rows, note)


def _moments(words: Words, result: EveningForecast) -> list[str]:
    after = (words.say("evening.after", number=at + 1) for at in range(len(result.fights)))
    return [words.say("evening.start"), *after]


def _care(words: Words, care: Care) -> str:
    given = [
        words.say(f"evening.given.{verb}", amount=getattr(care, verb)) for verb in care.verbs()
    ]
    return ", ".join(given) or words.say("evening.no_care")


def meaning(words: Words, result: EveningForecast) -> Notes:
    gaps = [
        words.say("evening.care_after", number=at, care=_care(words, each.care))
        for at, each in enumerate(result.fights[:-1], 1)
    ]
    gaps += [
        words.say("evening.absent", number=at, names=each.absent)
        for at, each in enumerate(result.fights, 1)
        if each.absent
    ]
    return Notes(words.say("evening.between"), [*gaps, words.say("evening.who_goes_on")])


def assumptions(words: Words, result: EveningForecast, changes: Sequence[str] = ()) -> Notes:
    """A switch on which the fights differ lists its values in their order."""
    tactics: dict[str, list[str]] = {}
    for name, fighters in (each for fight in result.fights for each in fight.tactics.items()):
        tactics[name] = list(dict.fromkeys([*tactics.get(name, ()), *fighters]))
    rules = {}
    for key in dict.fromkeys(key for each in result.rules for key in each):
        values = [pieces.choice_name(words, key, each.get(key)) for each in result.rules]
        rules[key] = " / ".join(values if len(set(values)) > 1 else values[:1])
    return pieces.assumptions(words, tactics, rules, result.house_rules, changes)


def _csv(words: Words, result: EveningForecast) -> list[CsvRow]:
    head = [words.say("column.fighter"), words.say("evening.value"), words.say("evening.start")]
    rows: list[CsvRow] = [[*head, *titles(words, result)]]
    for key in ("standing", "falls"):
        shares = (getattr(each, key).chance for each in result.fights)
        rows.append(["", words.say(f"evening.{key}"), None, *shares])
    for each in result.characters:
        rows += [[each.name, supply_name(words, it), it.start, *it.after] for it in each.supplies]
        for risk in ("down", "dead"):
            rows.append([each.name, words.say(f"evening.{risk}"), None, *getattr(each, risk)])
    return rows
