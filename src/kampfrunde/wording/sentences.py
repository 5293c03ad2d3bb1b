"""An ability, a condition or a weapon's effects, read back as one plain sentence."""

from collections.abc import Collection, Iterable, Mapping, Sequence

from kampfrunde.core.base.names import fold
from kampfrunde.core.base.records import Label
from kampfrunde.core.model.abilities import BY_ROLL, Ability
from kampfrunde.core.model.conditions import Condition
from kampfrunde.core.model.effects import Effect
from kampfrunde.core.model.snapshot import Snapshot
from kampfrunde.wording.words import Words


class Sentences:
    """`labels` translates the folded names of conditions, tables, skills and body parts.

    Players get the names of the `secret` conditions. Effects that name one are then left out, and
    so is what an `ask` tells the GM.
    """

    def __init__(
        self, words: Words, labels: Mapping[str, Label], secret: Collection[str] | None = None
    ) -> None:
        self._words, self._labels, self._secret = words, labels, secret

    @classmethod
    def in_fight(cls, snapshot: Snapshot, words: Words, for_the_gm: bool) -> "Sentences":
        parts = (part for sheet in snapshot.fighters for part in getattr(sheet, "parts", ()))
        labels = {fold(part.key): part.name for part in parts}
        for named in (snapshot.tables, snapshot.conditions):
            labels |= {key: it.name for key, it in named.items()}
        secret = {key for key, it in snapshot.conditions.items() if it.secret}
        return cls(words, labels, None if for_the_gm else secret)

    def ability(self, ability: Ability) -> str:
        values = dict(ability)
        costs = [
            self._say("rolled_cost" if amount == BY_ROLL else "cost", pool=pool, amount=amount)
            for pool, amount in ability.cost.items()
        ]
        values |= {"cost": self._listed(costs), "needs": self._name(values.get("needs"))}
        terms = self._clauses(values, "cost", "swing", "needs", "delay", "uses", "recharge")
        values |= {"against": self._name(ability.against), "terms": self._listed(terms)}
        values["skill"] = ability.skill and self._labels.get(fold(ability.skill.de), ability.skill)
        number = "many" if ability.targets > 1 else "one"
        whom = self._say(
            f"{number}.{ability.at}", **values | {"range": None} if ability.radius else values
        )
        values["whom"] = self._say("radius", **values, whom=whom) if ability.radius else whom
        return self._say("ability", **values | {"effects": self.effects(ability.effects)})

    def condition(self, condition: Condition) -> str:
        values = dict(condition) | {
            "on_tick": self.effects(condition.on_tick),
            "on_end": self.effects(condition.on_end),
            "prevents": self._listed(self._say(f"prevents.{it}") for it in condition.prevents),
            "ended_by": self._listed((self._say(f"by.{it}") for it in condition.ended_by), "or"),
            "stacks": condition.again == "stack",
        }
        keys = "modifier", "prevents", "on_tick", "on_end", "stacks", "ended_by", "lasting"
        clauses = [self._say("lasts", **values), *self._clauses(values, *keys, "secret")]
        return f"{self._listed(clauses)}."

    def on_hit(self, effects: Sequence[Effect]) -> str:
        """Empty for a weapon without effects."""
        return self._say("on_hit", effects=self.effects(effects))

    def effects(self, effects: Sequence[Effect]) -> str:
        """Not a sentence by itself: "2W6 damage and the condition Burning"."""
        return self._listed(self._effect(it) for it in effects if not self._is_secret(it))

    def _is_secret(self, effect: Effect) -> bool:
        if self._secret is None:
            return False
        names_one = effect.kind in ("condition", "end") and fold(effect.name or "") in self._secret
        return names_one or effect.kind == "ask"

    def _effect(self, effect: Effect) -> str:
        values = dict(effect)
        if effect.kind != "pool":
            values["name"] = self._name(effect.name)
        if part := effect.named_part():
            values["part"] = f"({self._name(part)})"
        elif (word := fold(values.get("part") or "")) in ("rolled", "hit"):
            values["part"] = self._say(f"part.{word}")
        else:
            values["part"] = None
        told = self._say(f"effect.{effect.kind}", **values)
        return self._say(f"who.{effect.who}", effect=told) if effect.who else told

    def _clauses(self, values: dict[str, object], *keys: str) -> list[str]:
        return [self._say(f"has.{key}", **values) for key in keys if values.get(key)]

    def _name(self, name: str | None) -> Label | str | None:
        if fold(name or "") in ("dodge", "ausweichen"):
            return self._words.say("field.dodge")
        return self._labels.get(fold(name or ""), name)

    def _listed(self, parts: Iterable[str], joint: str = "and") -> str:
        *others, last = [*parts] or [""]
        return self._say(joint, others=", ".join(others), last=last) if others else last

    def _say(self, key: str, /, **values: object) -> str:
        return self._words.say(f"sentence.{key}", **values)
