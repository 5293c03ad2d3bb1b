"""Which opponents the fog hides. One who acts on someone seen shows until they move."""

from weakref import WeakKeyDictionary

from kampfrunde.campaign.history.steps import Step
from kampfrunde.core.battlemap import fog
from kampfrunde.core.model.events import Event
from kampfrunde.core.model.snapshot import Snapshot

Exposed = frozenset[tuple[str, int]]  # ids, each with the cell from which they acted

_EXPOSED: WeakKeyDictionary[Step, Exposed] = WeakKeyDictionary()


def exposed_after(last: Step) -> Exposed:
    unread = []
    for step in last.backwards():
        if step in _EXPOSED:
            break
        unread.append(step)
    for step in reversed(unread):
        exposed = _EXPOSED[step.previous] if step.previous else frozenset()
        for event in (each for each in step.told() if each.fogged and _is_an_open_deed(each)):
            if all(each[0] == event.fighter for each in set(event.fogged) - exposed):
                exposed |= set(event.fogged)
        _EXPOSED[step] = exposed
    return _EXPOSED[last]


def _is_an_open_deed(event: Event) -> bool:
    on_another = event.target not in (None, event.fighter)
    return on_another and event.is_told(lambda _: False) and not (event.unseen or event.concealed)


def hidden_by_fog(snapshot: Snapshot, exposed: Exposed) -> set[str]:
    if snapshot.map is None or not snapshot.map.fog:
        return set()
    rows, grid = fog.fog_rows(snapshot.map), snapshot.map.cells()
    return {
        each.id
        for each in snapshot.fighters
        if each.position and not each.player and fog.is_set(rows, each.position)
        if (each.id, grid.cell(*each.position)) not in exposed
    }
