"""What the log says of the GM's edits of the map. None of it is for the players."""

from kampfrunde.core.model.events import Event


class MapSet(Event):
    kind: str = "map_set"
    grid: str
    width: int
    height: int


class MapRemoved(Event):
    kind: str = "map_removed"


class PictureSet(Event):
    kind: str = "picture_set"
    outcome: str  # "laid", "aligned" or "removed"


class Painted(Event):
    kind: str = "painted"
    terrain: str
    cells: int


class WallDrawn(Event):
    kind: str = "wall_drawn"
    door: bool
    metres: float


class Erased(Event):
    kind: str = "erased"


class DoorMoved(Event):
    kind: str = "door_moved"
    closed: bool
    at: tuple[int, int]
