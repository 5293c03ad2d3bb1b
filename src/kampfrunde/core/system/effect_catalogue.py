"""The conditions, abilities and tables that a fight can draw on, and the check that they fit."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, TypeVar

from kampfrunde.core.base import limits
from kampfrunde.core.base.errors import InputError, located
from kampfrunde.core.base.names import Directory, fold
from kampfrunde.core.base.records import updated
from kampfrunde.core.model.abilities import Ability, KnownAbility, Pool
from kampfrunde.core.model.conditions import BorneCondition, Condition, ConditionEntry
from kampfrunde.core.model.effects import Effect, Trigger
from kampfrunde.core.model.file_model import FighterEntry
from kampfrunde.core.model.snapshot import Snapshot
from kampfrunde.core.model.tables import Table

AnySnapshot = TypeVar("AnySnapshot", bound=Snapshot)


class EffectCatalogue:
    def __init__(
        self,
        file: Any,
        directories: tuple[Directory[Condition], Directory[Ability], Directory[Table]],
        skills: Directory[str],
        parts: Directory[str],
    ) -> None:
        """`parts` has the keys of all bodies."""
        self.conditions, self.abilities, self.tables = directories
        self._file = file
        self.parts = parts
        self._skills = skills

    def check(self) -> None:
        """Refuse what the file defines, if it names something unknown or cannot apply."""
        walk = _Walk(self, None)
        for key in ("conditions", "abilities", "tables", "weapons"):
            with located("place.key", name=key):
                for definition in getattr(self._file, key):
                    walk.definition(definition)

    def completed(self, snapshot: AnySnapshot) -> AnySnapshot:
        """With a copy of each condition and table that its effects can come to name."""
        walk = _Walk(self, snapshot)
        for sheet in snapshot.fighters:
            held = (
                *(it.definition for it in sheet.conditions),
                *(it.definition for it in sheet.abilities),
            )
            with located("place.fighter", name=sheet.name):
                for definition in (*held, *getattr(sheet, "weapons", ())):
                    walk.definition(definition)
        for key, trigger, effects in snapshot.own_effects():
            with located("place.key", name=key):
                walk.effects(effects, trigger)
        for name, trigger in snapshot.own_tables():
            walk.table(name, trigger)
        return walk.copied_into(snapshot)

    def with_effects(
        self, snapshot: AnySnapshot, effects: Sequence[Effect], trigger: Trigger
    ) -> AnySnapshot:
        """The same for effects that the GM is about to apply."""
        walk = _Walk(self, snapshot)
        walk.effects(effects, trigger)
        return walk.copied_into(snapshot)

    def with_table(self, snapshot: AnySnapshot, name: str, trigger: Trigger | None) -> AnySnapshot:
        walk = _Walk(self, snapshot)
        walk.table(name, trigger)
        return walk.copied_into(snapshot)

    def sheet_values(self, entry: FighterEntry) -> dict[str, Any]:
        """The conditions, abilities and pools of a sheet that begins in round 0."""
        with located("place.key", name="conditions"):
            conditions = tuple(map(self._borne, entry.conditions))
            for name, count in Counter(each.name for each in conditions).items():
                if count > limits.STACKED:
                    with located("place.entry", name=name):
                        raise InputError("error.too_many", limit=limits.STACKED)
        pools = _pools(entry)
        with located("place.key", name="abilities"):
            abilities = tuple(self._known(entry, {fold(pool.name) for pool in pools}))
        return {"conditions": conditions, "abilities": abilities, "pools": pools}

    def _borne(self, entry: ConditionEntry) -> BorneCondition:
        condition = self.conditions.find(entry.name)
        until = condition.rounds if entry.rounds is None else entry.rounds
        tick_in = (entry.tick_in or condition.every) if condition.on_tick else None
        return BorneCondition(definition=condition, until=until, tick_in=tick_in)

    def _known(self, entry: FighterEntry, pools: set[str]) -> Iterator[KnownAbility]:
        used = {fold(name): count for name, count in entry.used.items()}
        seen: set[str] = set()
        for listed in entry.abilities:
            ability = self.abilities.find(listed.name)
            if ability.name.de in seen:
                raise InputError("error.twice", name=ability.name)
            seen.add(ability.name.de)
            for pool in ability.cost:
                if fold(pool) not in pools:
                    raise InputError("error.lacks_pool", name=ability.name, pool=pool)
            uses = listed.uses or ability.uses
            spent = max(used.get(fold(each), 0) for each in ability.name.spellings())
            left = None if uses is None else max(0, uses - spent)
            yield KnownAbility(definition=self._with_listed_skills(ability), uses=uses, left=left)

    def _with_listed_skills(self, ability: Ability) -> Ability:
        """A weapon's name stands for its skill, as it does among a fighter's skills."""
        skill, against = ability.skill, ability.against
        if skill is not None:
            skill = updated(skill, {"de": self._skills.get(skill.de) or skill.de})
        return updated(
            ability, {"skill": skill, "against": self._skills.get(against or "") or against}
        )


def _pools(entry: FighterEntry) -> tuple[Pool, ...]:
    """What was spent of a pool that is gone is forgotten."""
    spent = {fold(name): amount for name, amount in entry.spent.items()}
    pools: dict[str, Pool] = {}
    for name, full in entry.pools.items():
        if fold(name) in pools:
            with located("place.key", name="pools"):
                raise InputError("error.twice", name=name)
        pools[fold(name)] = Pool(name=name, full=full, left=max(0, full - spent.get(fold(name), 0)))
    return tuple(pools.values())


class _Walk:
    """Follows effects to all that they name. What it already has outranks the catalogue."""

    _DEEPEST = 100  # definitions that name the next, well within Python's limit on recursion

    def __init__(self, catalogue: EffectCatalogue, snapshot: Snapshot | None) -> None:
        self.conditions = dict(snapshot.conditions) if snapshot else {}
        self.tables = dict(snapshot.tables) if snapshot else {}
        self._catalogue = catalogue
        self._done: set[object] = set()
        self._giving: list[Condition] = []  # each gives the next
        self._tables_deep = 0

    def copied_into(self, snapshot: AnySnapshot) -> AnySnapshot:
        return updated(snapshot, {"conditions": self.conditions, "tables": self.tables})

    def definition(self, definition: Any) -> None:
        if isinstance(definition, Condition):
            self._condition(definition)
        elif isinstance(definition, Table):
            self._rows(definition, None)
        elif id(definition) not in self._done:
            self._done.add(id(definition))
            with located("place.entry", name=definition.name):
                if isinstance(definition, Ability):
                    self.effects(definition.effects, Trigger.ABILITY)
                else:
                    self.effects(definition.on_hit, Trigger.HIT)

    def effects(self, effects: Iterable[Effect], trigger: Trigger | None) -> None:
        """Without a `trigger`, as in a table by itself, any kind of effect may yet make sense."""
        for effect in effects:
            if trigger is not None:
                effect.check_fit_for(trigger)
            if part := effect.named_part():
                self._catalogue.parts.find(part)
            name = effect.name or ""
            if effect.kind == "table":
                if self.table(name, trigger).dice is None:
                    raise InputError("error.table_without_dice", name=name)
            elif effect.kind == "condition":
                self._condition(_copied(name, self.conditions, self._catalogue.conditions))
            elif effect.kind == "end":
                _copied(name, self.conditions, self._catalogue.conditions)

    def table(self, name: str, trigger: Trigger | None) -> Table:
        table = _copied(name, self.tables, self._catalogue.tables)
        self._rows(table, trigger)
        return table

    def _rows(self, table: Table, trigger: Trigger | None) -> None:
        """Tables may roll on each other. Each condition walks its own, to find itself in them."""
        visit = id(table), trigger, id(self._giving[-1]) if self._giving else None
        if visit in self._done or visit[:2] in self._done:
            return
        self._check_depth()
        self._done.add(visit)
        self._tables_deep += 1
        with located("place.entry", name=table.name):
            for row in table.rows:
                self.effects(row.effects, trigger)
        self._tables_deep -= 1
        if not self._tables_deep:  # All that it leads to is done, so no other condition is in it.
            self._done.add(visit[:2])

    def _condition(self, condition: Condition) -> None:
        if any(each.name.de == condition.name.de for each in self._giving):
            raise InputError("error.condition_gives_itself", name=condition.name)
        if id(condition) in self._done:
            return
        self._check_depth()
        self._giving.append(condition)
        with located("place.entry", name=condition.name):
            self.effects((*condition.on_tick, *condition.on_end), Trigger.CONDITION)
        self._giving.pop()
        self._done.add(id(condition))

    def _check_depth(self) -> None:
        if len(self._giving) + self._tables_deep >= self._DEEPEST:
            raise InputError("error.effects_too_deep", limit=self._DEEPEST)


_Named = TypeVar("_Named", Condition, Table)


def _copied(name: str, copies: dict[str, _Named], known: Directory[_Named]) -> _Named:
    if fold(name) not in copies:
        found = known.find(name)
        # The fight may have copied it under its other name.
        alike = (each for each in copies.values() if each.name.de == found.name.de)
        copies[fold(name)] = next(alike, found)
    return copies[fold(name)]
