"""What `odds`, `simulate` and `balance` share: options, the progress bar, and the output."""

import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import wraps
from inspect import Signature, signature
from pathlib import Path
from typing import Annotated, Any

import typer
from rich.progress import Progress

from kampfrunde.analysis.counting.totals import COMPILED
from kampfrunde.analysis.simulation import Run, checked_fights
from kampfrunde.analysis.variation import varied
from kampfrunde.analysis.workers import worker_pool
from kampfrunde.cli.options import INTERRUPTED, Json, Lang, console, number_option, print_json
from kampfrunde.cli.terminal.charts import print_report
from kampfrunde.cli.terminal.cut_off import warn_if_cut_off
from kampfrunde.core.base import limits
from kampfrunde.core.base.errors import InputError, located
from kampfrunde.core.base.names import quoted
from kampfrunde.core.content.encounter import Encounter
from kampfrunde.core.schema.field_types import seed_or_fresh
from kampfrunde.formats.encounter.reading import load_encounter
from kampfrunde.formats.spreadsheets.csv_safety import csv_bytes
from kampfrunde.reports.model import Report
from kampfrunde.wording.words import Words

Fights = Annotated[int, number_option((1, limits.FIGHTS))]
Jobs = Annotated[int | None, number_option((1, limits.JOBS))]
Changes = Annotated[list[str] | None, typer.Option("--set", metavar="KEY=VALUE")]
ReportFile = Annotated[Path | None, typer.Option(metavar="FILE.html")]
CsvFile = Annotated[Path | None, typer.Option(metavar="FILE.csv")]


def changed(encounter: Encounter, changes: Sequence[str], fighters: bool = True) -> Encounter:
    for change in changes:
        key, equals, value = change.partition("=")
        if not equals:
            with located("place.setting", name=quoted(change)):
                raise InputError("error.not_a_setting")
        encounter = varied(encounter, key.strip(), value.strip(), fighters)
    return encounter


@dataclass(frozen=True)
class Analysis:
    """One run of `odds`, `simulate` or `balance`. `changes` are those of `--set`."""

    words: Words
    changes: Sequence[str]
    as_json: bool
    page: Path | None
    csv: Path | None

    def __post_init__(self) -> None:
        """Checked before the run, so that a wrong path does not cost its result."""
        for path, suffixes in ((self.page, (".html", ".htm")), (self.csv, (".csv",))):
            if path is not None:
                with located("place.file", name=str(path)):
                    _check_writable(path, suffixes)

    def load(self, fight: str) -> Encounter:
        encounter = changed(load_encounter(fight, self.words.language), self.changes)
        warn_if_cut_off(encounter, self.words)
        return encounter

    @contextmanager
    def long_run(self, fights: int, seed: int | None, jobs: int | None) -> Iterator[Run]:
        """The first Ctrl-C asks the run to stop with what it has; a second one does not wait."""
        fights, interrupted = checked_fights(fights), threading.Event()

        def interrupt(*_: object) -> None:
            if interrupted.is_set():
                raise KeyboardInterrupt
            interrupted.set()

        screen = console(stderr=True)
        previous = signal.signal(signal.SIGINT, interrupt)
        try:
            # The workers start before the progress bar's thread does, which a fork must not copy.
            with (
                worker_pool(jobs) as pool,
                Progress(console=screen, transient=True, disable=not screen.is_terminal) as bar,
            ):
                task = bar.add_task(self.words.say("report.progress"))
                note_is_due = not COMPILED

                def show(done: int, total: int | None) -> None:
                    nonlocal note_is_due
                    if note_is_due:  # Only now, so that a refusal stays the only line.
                        note_is_due = False
                        screen.print(uncompiled_note(self.words), soft_wrap=True)
                    bar.update(task, completed=done, total=total or 2 * done)

                yield Run(fights, seed_or_fresh(seed), pool, show, interrupted.is_set)
        finally:
            signal.signal(signal.SIGINT, previous)

    def deliver(self, data: Any, report: Report, stopped: bool = False) -> None:
        # The files come first, since a reader such as `head` may cut the printing short.
        try:
            self._write_files(report)
        finally:
            if self.as_json:
                print_json(data, indent=2)
            else:
                print_report(report, console())
        if stopped:
            raise typer.Exit(INTERRUPTED)

    def _write_files(self, report: Report) -> None:
        if self.page:
            from kampfrunde.reports.page import page  # Jinja is slow to import.

            _write(self.page, page(report, self.words).encode())
        if self.csv:
            _write(self.csv, csv_bytes(report.csv, self.words.language))


def uncompiled_note(words: Words) -> str:
    script = r".\start.bat" if sys.platform == "win32" else "scripts/start"
    return words.say("report.uncompiled", command=f"{script} --compile")


def _analysis(
    context: typer.Context,
    changes: Changes = None,
    report: ReportFile = None,
    csv: CsvFile = None,
    as_json: Json = False,
    lang: Lang = None,
) -> Analysis:
    return Analysis(context.obj.speak(lang), changes or (), as_json, report, csv)


def with_analysis(command: Callable[..., None]) -> Callable[..., None]:
    """Typer gets the options of `_analysis` in place of the command's first parameter."""
    shared = signature(_analysis).parameters

    @wraps(command)
    def run(**given: Any) -> None:
        command(_analysis(**{name: given.pop(name) for name in shared}), **given)

    _, *own = signature(command).parameters.values()
    context, *options = shared.values()
    vars(run)["__signature__"] = Signature([context, *own, *options])
    run.__annotations__ = command.__annotations__ | _analysis.__annotations__
    return run


def _check_writable(path: Path, suffixes: tuple[str, ...]) -> None:
    if os.path.isdir(path):
        raise InputError("error.is_folder")
    # A slip such as `--csv fight.toml` must not overwrite the encounter.
    if path.suffix.lower() not in suffixes:
        raise InputError("error.suffix", suffix=suffixes[0])
    if not os.path.isdir(path.parent):
        raise InputError("error.no_folder")


def _write(path: Path, content: bytes) -> None:
    try:
        path.write_bytes(content)
    except OSError as error:
        with located("place.file", name=str(path)):
            raise InputError("error.unwritable", cause=error.strerror) from None
