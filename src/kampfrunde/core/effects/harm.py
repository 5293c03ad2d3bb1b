"""X3: whether abilities and conditions can still decide a fight."""

from kampfrunde.core.live.combatant import Combatant
from kampfrunde.core.live.definitions import NEVER, Ability, Effect
from kampfrunde.core.live.fight import LiveFight


def can_harm(fight: LiveFight, effects: list[Effect], attended: bool) -> bool:
    """By themselves, or through the conditions and tables that they name."""
    lists, seen = [effects], set[str]()
    while lists:
        for effect in lists.pop():
            kind = effect.kind
            if effect.harms or (attended and kind == "ask"):
                return True
            if kind in ("condition", "table") and kind + effect.name not in seen:
                seen.add(kind + effect.name)
                if kind == "table":
                    lists += [row.effects for row in fight.table(effect.name).rows]
                else:
                    condition = fight.condition(effect.name)
                    lists += [condition.on_tick, condition.on_end]
    return False


def by_conditions(fight: LiveFight, attended: bool) -> bool:
    """Whether one will harm someone who is standing, or give them back their turns."""
    for bearer in fight.combatants:
        for borne in bearer.conditions if bearer.active else ():
            condition = borne.condition
            if borne.next_tick() < NEVER and can_harm(fight, condition.on_tick, attended):
                return True
            if borne.until < NEVER and (
                condition.prevents_acting or can_harm(fight, condition.on_end, attended)
            ):
                return True
    return False


def by_abilities(fight: LiveFight, user: Combatant, attended: bool) -> bool:
    """Ticks may fill a pool again, so someone who has any is not counted out for lack of points."""
    refilled = any(borne.next_tick() < NEVER for borne in user.conditions)
    for known in user.abilities:
        usable = known.begun or (known.left != 0 and (refilled or known.unpaid_cost() is None))
        if usable and by_ability(fight, known.ability, attended):
            return True
    return False


def by_ability(fight: LiveFight, ability: Ability, attended: bool) -> bool:
    return ability.at_enemies and can_harm(fight, ability.effects, attended)


def will_act_again(fighter: Combatant) -> bool:
    """Not if a condition prevents it that has no end of its own."""
    if fighter.cannot_act:
        for borne in fighter.conditions:
            if borne.condition.prevents_acting and borne.until >= NEVER:
                return False
    return fighter.active
