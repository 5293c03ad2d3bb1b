"""The report on a simulation."""

from collections.abc import Sequence

from kampfrunde.analysis.results import FighterResult, Simulation
from kampfrunde.reports import pieces
from kampfrunde.reports.model import Bars, CsvRow, Histogram, Listing, Notes, Report, Section
from kampfrunde.wording.words import Words

_WHO = ("fighter", "side", "tactics", "fights")
_OUTCOME = ("wins", "low", "high", "draws", "rounds")
_RISKS = ("down", "dead", "gave_up", "lost_limb", "lost_weapon")
_DAMAGE = ("damage_dealt", "damage_taken")


def simulation_report(
    words: Words, title: str, result: Simulation, changes: Sequence[str], replays: bool = True
) -> Report:
    outcomes = [pieces.share_bar(words, name, side) for name, side in result.sides.items()]
    outcomes.append(pieces.share_bar(words, words.say("report.draw"), result.draw_share))
    sections: list[Section] = [
        Bars(words.say("report.wins"), outcomes, words.say("report.intervals"))
    ]
    players = [fighter for fighter in result.fighters.values() if fighter.player]
    if players:
        risks = [pieces.share_bar(words, fighter.name, fighter.down) for fighter in players]
        if len(players) > 1:
            groups = {"any_player": result.any_player_fell, "all_players": result.party_fell}
            for key, share in groups.items():
                risks.append(pieces.share_bar(words, words.say(f"report.{key}"), share, True))
        sections.append(Bars(words.say("report.player_risk"), risks))
    low, high = (words.number(bound, 1) for bound in result.mean_rounds_interval)
    length = words.say(
        "report.mean_rounds", mean=words.number(result.mean_rounds, 1), low=low, high=high
    )
    lengths = {rounds: count / result.fights for rounds, count in result.rounds.items()}
    sections += [
        _fighters(words, list(result.fighters.values())),
        Histogram(words.say("report.length"), pieces.binned(words, lengths, True), length),
        *([_replays(words, result)] if replays else []),
        pieces.assumptions(
            words, pieces.tactics_of(result), result.rules, result.house_rules, changes
        ),
    ]
    return Report(title, _headline(words, result, players), sections, _csv(words, result))


def _headline(words: Words, result: Simulation, players: list[FighterResult]) -> list[str]:
    side = players[0].side if players else next(iter(result.sides))
    verdict = words.say(
        "report.verdict",
        side=side,
        chance=words.percent(result.sides[side].chance),
        any=words.percent(result.any_player_fell.chance) if len(players) > 1 else None,
        all=words.percent(result.party_fell.chance),
    )
    return [
        verdict,
        pieces.basis(words, "report.basis", result.fights, result.seed, result.stopped),
        *pieces.left_out(words, result),
    ]


def _fighters(words: Words, fighters: list[FighterResult]) -> Listing:
    risks = [
        risk
        for risk in _RISKS
        if risk == "down" or any(getattr(each, risk).count for each in fighters)
    ]
    rows = [
        [
            fighter.name,
            *(words.percent(getattr(fighter, risk).chance) for risk in risks),
            *(words.number(getattr(fighter, damage), 1) for damage in _DAMAGE),
        ]
        for fighter in fighters
    ]
    columns = pieces.columns(words, "fighter", *risks, *_DAMAGE)
    return Listing(
        words.say("report.fighters"), columns, rows, note=words.say("report.fighter_note")
    )


def _replays(words: Words, result: Simulation) -> Notes:
    cases = {
        words.say("replay.win", side=name): side.first_win for name, side in result.sides.items()
    }
    cases |= {words.say(f"replay.{case}"): number for case, number in result.examples.items()}
    lines = [
        f"{case}: --seed {result.seed} --replay {number}"
        for case, number in cases.items()
        if number
    ]
    return Notes(words.say("report.replays"), lines)


def _csv(words: Words, result: Simulation) -> list[CsvRow]:
    rows: list[CsvRow] = [pieces.columns(words, *_WHO, *_OUTCOME, *_RISKS, *_DAMAGE)]
    for fighter in result.fighters.values():
        side = result.sides[fighter.side]
        tactics = pieces.choice_name(words, "tactics", fighter.tactics)
        rows.append(
            [
                *(fighter.name, fighter.side, tactics, result.fights),
                *(side.chance, side.low, side.high, result.draw_share.chance, result.mean_rounds),
                *(getattr(fighter, risk).chance for risk in _RISKS),
                *(getattr(fighter, damage) for damage in _DAMAGE),
            ]
        )
    return rows
