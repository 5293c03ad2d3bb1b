"""A fight copies a catalogue entry when it first uses it, and from then on keeps to its copy."""

from collections.abc import Callable, Sequence
from functools import cached_property

from kampfrunde.campaign.history.steps import Step
from kampfrunde.core.content.encounter import Encounter
from kampfrunde.core.content.kinds import over_definitions
from kampfrunde.core.content.used_definitions import Definitions, used_at_the_start


class CatalogueCopies:
    """Those made at the start are in the encounter. Each later one is with its override."""

    def __init__(self, encounter: Encounter) -> None:
        self.encounter = encounter
        # Gives the group's definitions as they are now: the same object while they are unchanged.
        self.catalogue: Callable[[], Definitions] | None = None
        self._latest: tuple[Sequence[Definitions], Encounter] = (), encounter

    @cached_property
    def _used_at_the_start(self) -> Definitions:
        return used_at_the_start(self.encounter)

    def encounter_at(self, step: Step, *more_copies: Definitions) -> Encounter:
        """With the fight's copies, and the catalogue's entries for all that it has not used."""
        if self.catalogue is None:
            return self.encounter
        later = [it.copies for each in step.backwards() for it in each.overrides if it.copies]
        layers = [self._used_at_the_start, *later, *more_copies, self.catalogue()]
        if list(map(id, layers)) != list(map(id, self._latest[0])):
            file = self.encounter.file
            for layer in layers:
                lists = {key: each for key, each in layer.items() if isinstance(each, tuple)}
                file = over_definitions(file, lists)
            self._latest = layers, self.encounter.with_definitions(file)
        return self._latest[1]
