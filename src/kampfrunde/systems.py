"""The game systems, by the name that an encounter file gives."""

from kampfrunde.core.base.names import Directory
from kampfrunde.core.system.contract import System
from kampfrunde.ennya.system import ENNYA
from kampfrunde.trauma.system import TRAUMA

SYSTEMS: Directory[System] = Directory("what.system")
for _system in (ENNYA, TRAUMA):
    SYSTEMS.add([_system.name], _system)
