"""Format 1 has no record of what tactics declared, so that is worked out again."""

from itertools import groupby

from kampfrunde.campaign.history.recorded_steps import run_again, uses_any_of
from kampfrunde.core.model.answers import Answer
from kampfrunde.core.model.snapshot import Snapshot, with_tactics
from kampfrunde.core.system.contract import System


def with_first_release_tactics(snapshot: Snapshot) -> Snapshot:
    """What release 0.1.0 calls `balanced` is now `ruthless`."""
    renamed = {each.id: "ruthless" for each in snapshot.fighters if each.tactics == "balanced"}
    return with_tactics(snapshot, renamed)


def all_declarations(system: System, start: Snapshot) -> tuple[Answer, ...]:
    """For everyone who is still to declare."""
    return run_again(system.restore(with_first_release_tactics(start)), ())


def declarations_until(system: System, start: Snapshot, step_name: str) -> tuple[Answer, ...]:
    """Tactics declared for one fighter after another, until a person was asked in this step."""
    fight, answers = system.restore(start), list[Answer]()
    for _, of_one in groupby(all_declarations(system, start), lambda each: each.key.fighter):
        if fight.step_name() == step_name:
            break
        answers += (own := list(of_one))
        uses_any_of(fight, own)
    return tuple(answers)
