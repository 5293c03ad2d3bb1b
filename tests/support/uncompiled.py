"""What a simulation says on standard error when the tests run against the source."""

from kampfrunde.analysis.counting.totals import COMPILED
from kampfrunde.cli.analysing import uncompiled_note
from support.fights import WORDS


def without_note(errors):
    notes = [] if COMPILED else [f"{uncompiled_note(words)}\n" for words in WORDS.values()]
    return "" if errors in notes else errors
