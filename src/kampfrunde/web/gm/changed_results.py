"""The results that a correction or an override has changed, in words for the GM."""

from dataclasses import dataclass

from kampfrunde.campaign.history.changes import report_at
from kampfrunde.campaign.history.journal import Journal
from kampfrunde.wording.words import Words


@dataclass(frozen=True)
class WordedReport:
    """`changed` has what was and what is now. So many later entries are `waiting`."""

    changed: list[tuple[str, str]]
    waiting: int


def changed_results(journal: Journal, words: Words) -> WordedReport:
    checkpoint = journal.checkpoint
    report, names = report_at(checkpoint), checkpoint.names()
    changed = [
        (words.log_entry(each.was, names), words.log_entry(each.now, names))
        for each in report.changed
    ]
    return WordedReport(changed, len(report.waiting))
