"""What a change did to the log, and which results that the table had seen are now others."""

from dataclasses import dataclass
from difflib import SequenceMatcher
from weakref import WeakKeyDictionary

from kampfrunde.campaign.history.steps import Checkpoint, Step
from kampfrunde.core.model.answers import Answer
from kampfrunde.core.model.events import Corrected, Event

LogEntry = tuple[Event, ...]  # an event with its details, such as an attack with its hit


@dataclass(frozen=True)
class ChangedResult:
    """`was` is empty for something new, and `now` for something that no longer happens."""

    was: LogEntry
    now: LogEntry


@dataclass(frozen=True)
class Update:
    """What a change did to the log: its last `retracted` events are void, and `events` follow."""

    events: tuple[Event, ...] = ()
    retracted: int = 0
    dropped: tuple[Answer, ...] = ()
    changed: tuple[ChangedResult, ...] = ()


@dataclass(frozen=True)
class Report:
    """`waiting` had been seen, and happens again once the open question is answered."""

    changed: tuple[ChangedResult, ...] = ()
    waiting: tuple[LogEntry, ...] = ()


_REPORTS: WeakKeyDictionary[Checkpoint, Report] = WeakKeyDictionary()


def compare(old: Step, new: Step) -> Update:
    """What differs between two logs. So an event is shown once, however often its step runs."""
    before, after = _since_they_parted(old, new)
    kept = 0
    while kept < min(len(before), len(after)) and before[kept] == after[kept]:
        kept += 1
    return Update(tuple(after[kept:]), len(before) - kept)


def report_at(checkpoint: Checkpoint) -> Report:
    """All that the correction or override which led here has changed so far."""
    if checkpoint.before is None:
        return Report()
    if checkpoint not in _REPORTS:
        old, new = map(_entries, _since_they_parted(checkpoint.before, checkpoint.step))
        _REPORTS[checkpoint] = _report(old, new, checkpoint.is_replaying())
    return _REPORTS[checkpoint]


def _since_they_parted(old: Step | None, new: Step | None) -> tuple[list[Event], list[Event]]:
    old_steps: list[Step] = []
    new_steps: list[Step] = []
    while old is not new:
        if old is not None and (new is None or old.number >= new.number):
            old_steps.append(old)
            old = old.previous
        elif new is not None:
            new_steps.append(new)
            new = new.previous
    before = [event for step in reversed(old_steps) for event in step.told()]
    return before, [event for step in reversed(new_steps) for event in step.told()]


def _entries(events: list[Event]) -> list[LogEntry]:
    entries: list[list[Event]] = []
    for event in (each for each in events if not isinstance(each, Corrected)):
        if not entries or event.indent() < 2:
            entries.append([])
        entries[-1].append(event)
    return list(map(tuple, entries))


def _report(old: list[LogEntry], new: list[LogEntry], is_replaying: bool) -> Report:
    keys = [[str([it.model_dump() for it in each]) for each in log] for log in (old, new)]
    blocks = SequenceMatcher(None, keys[0], keys[1], autojunk=False).get_opcodes()
    changed: list[ChangedResult] = []
    waiting: list[LogEntry] = []
    for tag, old_from, old_to, new_from, new_to in blocks:
        pairs = [] if tag == "equal" else _paired(old[old_from:old_to], new[new_from:new_to])
        if (old_to, new_to) == (len(old), len(new)):
            # At the log's end, more is no change, and less may still come.
            while pairs and _begins_with(pairs[-1].now, pairs[-1].was):
                if pairs.pop().was:
                    break
            if is_replaying:
                waiting = [each.was for each in pairs if _begins_with(each.was, each.now)]
                pairs = [each for each in pairs if not _begins_with(each.was, each.now)]
        changed += sorted(pairs, key=lambda each: (each.was or each.now)[0].round)
    return Report(tuple(changed), tuple(waiting))


def _paired(old: list[LogEntry], new: list[LogEntry]) -> list[ChangedResult]:
    """Those that are gone; then each new entry, with the next old one of its kind and fighter."""
    alike: dict[tuple[str, str | None], list[LogEntry]] = {}
    for entry in reversed(old):
        alike.setdefault((entry[0].kind, entry[0].fighter), []).append(entry)
    pairs = []
    for entry in new:
        found = alike.get((entry[0].kind, entry[0].fighter))
        pairs.append(ChangedResult(found.pop() if found else (), entry))
    left = {id(entry) for entries in alike.values() for entry in entries}
    pairs[:0] = [ChangedResult(entry, ()) for entry in old if id(entry) in left]
    # Two equal entries that only changed places show nothing that differs.
    return [each for each in pairs if each.was != each.now]


def _begins_with(entry: LogEntry, start: LogEntry) -> bool:
    return entry[: len(start)] == start
