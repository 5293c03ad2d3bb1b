"""The results that a correction or an override has changed, in words for the GM."""

from dataclasses import dataclass
from typing import NamedTuple

from kampfrunde.campaign.history.changes import ChangedResult, LogEntry, report_at
from kampfrunde.campaign.history.journal import Journal
from kampfrunde.core.model.events import Ended, StatusChanged
from kampfrunde.wording.words import Words


class Difference(NamedTuple):
    """`heading` is what both have alike, such as who attacks whom."""

    heading: str
    was: str
    now: str


@dataclass(frozen=True)
class WordedReport:
    """`fates` are about who falls and who wins. So many later entries are `waiting`."""

    fates: list[str]
    changed: list[Difference]
    waiting: int


def changed_results(journal: Journal, words: Words) -> WordedReport:
    report, names = report_at(journal.checkpoint), journal.checkpoint.names()

    def fates(entries: list[LogEntry]) -> list[str]:
        events = (each for entry in entries for each in entry)
        return [words.event(it, names) for it in events if isinstance(it, StatusChanged | Ended)]

    def difference(result: ChangedResult) -> Difference:
        if result.was[:1] != result.now[:1]:
            return Difference("", *(words.log_entry(it, names) for it in (result.was, result.now)))
        was, now = (
            " ".join(words.event(each, names) for each in one if each not in other)
            for one, other in ((result.was, result.now), (result.now, result.was))
        )
        nothing = words.say("changed.nothing")
        return Difference(words.log_entry(result.was[:1], names), was or nothing, now or nothing)

    old, new = fates([it.was for it in report.changed]), fates([it.now for it in report.changed])
    lead = [words.say("changed.no_longer", text=each) for each in old if each not in new]
    lead += [f"{words.say('changed.now')} {each}" for each in new if each not in old]
    return WordedReport(lead, list(map(difference, report.changed)), len(report.waiting))
