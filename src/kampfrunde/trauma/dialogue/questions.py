"""TRAUMA's combat decisions as questions."""

from kampfrunde.core.base.errors import IllegalAnswer
from kampfrunde.core.base.records import Message, message, secret_shares
from kampfrunde.core.battlemap.reach_preview import InView
from kampfrunde.core.effects import ability_questions
from kampfrunde.core.effects.abilities import likely_targets
from kampfrunde.core.geometry.board import Board
from kampfrunde.core.geometry.grid import NOWHERE
from kampfrunde.core.live import question_builders
from kampfrunde.core.live.holdings import Use
from kampfrunde.core.live.host import Host
from kampfrunde.core.model.questions import (
    Candidate,
    Choice,
    Field,
    Option,
    choice,
    optional_pick,
    pick,
)
from kampfrunde.trauma.live import grades
from kampfrunde.trauma.live.abilities import OwnAbility
from kampfrunde.trauma.live.declared import NONE, Declaration, Deed
from kampfrunde.trauma.live.fight import TraumaFight
from kampfrunde.trauma.live.fighter import Fighter
from kampfrunde.trauma.live.gear import Weapon
from kampfrunde.trauma.movement import paths, reach
from kampfrunde.trauma.movement.reach_preview import as_known, dry_run
from kampfrunde.trauma.rules import abilities, checks
from kampfrunde.trauma.rules.hit_and_defence import Defence, bar_to_parry

_MANNER = Field(name="manner", kind="text"), Field(name="modifier", kind="number")


def ask_declaration(
    fight: TraumaFight, host: Host, fighter: Fighter, by_tactics: Declaration
) -> Declaration:
    tactical, last = _as_choice(fight, fighter, by_tactics), fighter.last_declaration
    if host.takes_tactics(fighter, "declaration", tactical):
        return by_tactics
    habit = None
    if last and last.deed in (Deed.ATTACK, Deed.LOAD):
        habit = _as_choice(fight, fighter, last)
    elif last and last.use and _is_worth_repeating(fighter.own_abilities[last.use.ability]):
        habit = ability_questions.again(fight, fighter, last.use)
    plain = question_builders.plain_attack(fight, fighter, tactical)
    if plain:
        plain = choice("attack", **{"weapon": str(fighter.weapon.number + 1)} | plain.details)
    options = _options(fight, fighter, [each for each in (habit, plain, tactical) if each])
    asked = question_builders.decision(
        fighter,
        "declaration",
        "action",
        options,
        tactical,
        habit,
        plain=plain,
        weapon=fighter.weapon.name,
    )
    suggestion = _within_reach(fight, fighter, asked.suggestion, tactical)
    if suggestion != asked.suggestion:
        options = _options(fight, fighter, [suggestion])
        asked = asked.model_copy(update={"suggestion": suggestion, "options": tuple(options)})
    return host.decide(asked, lambda given: _as_deed(fight, fighter, given))


def _is_worth_repeating(own: OwnAbility) -> bool:
    return own.known.begun or own.ability.at_enemies


def _as_deed(fight: TraumaFight, fighter: Fighter, given: Choice) -> Declaration:
    """Without targets or a cell, an ability is for those whom tactics would name now."""
    if given.verb != ability_questions.VERB:
        return _as_declaration(fight, given)
    use = ability_questions.as_use(fight, fighter, given)
    board, ability = fight.board, fighter.abilities[use.ability].ability
    if use.cell is not None and board is not None:
        if board.grid.cell(use.cell[0], use.cell[1]) == NOWHERE:
            raise IllegalAnswer("error.cell_off_the_map", position=use.cell)
    elif not use.targets:
        likely = abilities.likely_targets(fight, fighter, ability) or likely_targets(
            fight, fighter, ability
        )
        use = Use(use.ability, [each.id for each in likely], None)
    return Declaration(Deed.USE, use=use)


def ask_opening(
    fight: TraumaFight, host: Host, opener: Fighter, by_tactics: Declaration
) -> Declaration:
    """T5: this choice can decide the fight, so the GM makes it even for an opener on tactics."""
    weapon, likely = opener.weapon, fight.fighters[by_tactics.target].id
    victims = [
        each
        for each in active_targets(fight, opener)
        if reach.is_within(fight, opener, weapon, fight.fighter(each.value))
    ]
    asked = question_builders.decision(
        opener,
        "opening",
        "action" if opener.player else "ruling",
        [
            Option(verb="attack", fields=(pick("target", victims, likely), *_MANNER)),
            Option(verb="wait"),
        ],
        choice("attack", target=likely),
        weapon=weapon.name,
    )
    return host.decide(asked, lambda given: _as_declaration(fight, given, weapon.number))


def active_targets(fight: TraumaFight, fighter: Fighter) -> list[Candidate]:
    """T10: an attack on anyone else would lapse."""
    return [
        each for each in question_builders.targets(fight, fighter) if fight.by_id[each.value].active
    ]


def _options(fight: TraumaFight, fighter: Fighter, likely: list[Choice]) -> list[Option]:
    targets = active_targets(fight, fighter)
    open_targets = [each.value for each in targets if not each.forbidden]
    wanted = [each.details.get("target") for each in likely]
    likely_target = next((each for each in wanted if each in open_targets), None)
    in_hand = fighter.weapon
    attack = (
        pick("target", targets, likely_target),
        pick(
            "weapon",
            [_candidate(each, _bar_to_attack(fighter, each)) for each in fighter.weapons],
            default=str(in_hand.number + 1),
        ),
        Field(name="manner", kind="text", candidates=_modes(fighter)),
        _MANNER[1],
    )
    others = [_candidate(each) for each in fighter.weapons if each is not in_hand]
    reason = "no_ammunition" if in_hand.ammunition == 0 else "nothing_to_load"
    no_load = None if in_hand.can_be_loaded() else message(f"reason.{reason}", weapon=in_hand.name)
    held_fast = message("reason.cannot_move", name=fighter.name) if fighter.cannot_move else None
    described = (Field(name="text", kind="text", required=True), optional_pick("target", targets))
    return [
        Option(verb="attack", fields=attack),
        *_ability_options(fight, fighter),
        Option(verb="load", forbidden=no_load, allowable=False),
        *([Option(verb="draw", fields=(pick("weapon", others),))] if others else []),
        Option(verb="wait"),
        Option(verb="other", fields=described),
        Option(verb="flee", forbidden=held_fast),
        Option(verb="yield"),
    ]


def _ability_options(fight: TraumaFight, fighter: Fighter) -> list[Option]:
    if not fighter.abilities:
        return []
    return [ability_questions.option(fight, fighter, lambda _: None, takes_cell=bool(fight.board))]


def _modes(fighter: Fighter) -> tuple[Candidate, ...]:
    names = [mode.name for mode in fighter.weapon.modes if mode.name is not None]
    return tuple(Candidate(value=name.de, label=name) for name in names)


def _candidate(weapon: Weapon, forbidden: Message | None = None) -> Candidate:
    return Candidate(value=str(weapon.number + 1), label=weapon.name, forbidden=forbidden)


def _bar_to_attack(fighter: Fighter, weapon: Weapon) -> Message | None:
    if weapon is not fighter.weapon and not weapon.natural:
        return message("reason.not_drawn", weapon=weapon.name)
    if weapon.ammunition == 0:
        return message("reason.no_ammunition", weapon=weapon.name)
    return None if weapon.loaded else message("reason.not_loaded", weapon=weapon.name)


def _as_choice(fight: TraumaFight, fighter: Fighter, declaration: Declaration) -> Choice:
    if declaration.use is not None:
        return ability_questions.as_choice(fighter, declaration.use)
    return choice(
        declaration.deed.value,
        target=None if declaration.target == NONE else fight.fighters[declaration.target].id,
        weapon=None if declaration.weapon == NONE else str(declaration.weapon + 1),
        manner=declaration.manner or None,
        modifier=declaration.modifier or None,
    )


def _as_declaration(fight: TraumaFight, given: Choice, weapon: int = NONE) -> Declaration:
    details = given.details
    return Declaration(
        Deed(given.verb),
        int(details["weapon"]) - 1 if "weapon" in details else weapon,
        fight.by_id[details["target"]].index if "target" in details else NONE,
        details.get("manner") or details.get("text") or "",
        details.get("modifier", 0),
    )


def ask_early(host: Host, fighter: Fighter, by_tactics: bool) -> bool:
    purpose, other = ("phases", "twice") if fighter.attacks_left > 1 else ("single_phase", "later")
    options = Option(verb=other), Option(verb="early")
    suggestion = Choice(verb="early" if by_tactics else other)
    asked = question_builders.decision(fighter, purpose, "action", options, suggestion)
    return host.decide(asked, lambda given: given.verb == "early")


def defence_options(target: Fighter, against: Weapon) -> list[Option]:
    bar = bar_to_parry(target, against)
    parry = Option(verb="parry", forbidden=message(f"reason.{bar}") if bar else None)
    return [parry, Option(verb="dodge"), Option(verb="none")]


def ask_defence(
    fight: TraumaFight,
    host: Host,
    attacker: Fighter,
    weapon: Weapon,
    target: Fighter,
    grade: int,
    by_tactics: Defence,
) -> Defence:
    condition = checks.condition(fight, host, target, "defence")
    unknown = target.secret_modifier("defence")
    asked = question_builders.decision(
        target,
        "ward",
        "defence",
        defence_options(target, weapon),
        Choice(verb=by_tactics.value),
        against=attacker,
        secret_shares=secret_shares(parry=unknown, dodge=unknown),
        attacker=attacker.name,
        weapon=weapon.name,
        grade=grades.NAMES[grade],
        parry=None if bar_to_parry(target, weapon) else target.weapon.parry + condition,
        dodge=target.dodge + condition,
    )
    return host.decide(asked, lambda given: Defence(given.verb))


def _within_reach(
    fight: TraumaFight, fighter: Fighter, likely: Choice, by_tactics: Choice
) -> Choice:
    """`likely`, unless it wastes the round while an enemy can be reached.

    Habit and tactics ignore the path just chosen.
    """
    board, weapon = fight.board, fighter.weapon
    if board is None:
        return likely
    in_thirds = fight.moves_in_thirds()
    under_way = in_thirds and bool(fighter.move and fighter.move.path)
    if likely.verb == "attack":
        weapon = fighter.weapons[int(likely.details["weapon"]) - 1]
        target = fight.fighter(likely.details["target"])
        stay_put = not in_thirds or not (under_way or target.speed)
        if stay_put and reach.is_within(fight, fighter, weapon, target):
            return likely
    elif likely.verb != "wait" or weapon.missile or not under_way:
        return likely
    reached = _enemies_reached(fight, board, fighter, weapon)
    if not reached:
        # With movement in thirds, the target may yet come closer than anyone expects.
        return likely if in_thirds else by_tactics
    wanted = likely.details.get("target"), by_tactics.details.get("target"), reached[0]
    best = next(each for each in wanted if each in reached)
    return choice("attack", **likely.details | {"target": best})


def _enemies_reached(
    fight: TraumaFight, board: Board, fighter: Fighter, weapon: Weapon
) -> list[str]:
    """Going by what the fighter's side knows. Whoever is in reach in the most phases is first."""
    radius = weapon.reach + (fighter.move.speed if fighter.move else 0)
    near = [
        each
        for each in fight.fighters
        if (each.side == fighter.side or not each.hidden)
        and reach.gap(board, fighter, each) <= radius + paths.fastest(each)
    ]
    enemies = [each.id for each in near if fighter.sees_as_enemy(each)]
    if not enemies:
        return []
    known = InView(
        [each.id for each in near], {each.id for each in near if each.side == fighter.side}
    )
    copy = TraumaFight(as_known(fight.snapshot(), known))
    attacker = copy.fighter(fighter.id)
    attacker.weapon = attacker.weapons[weapon.number]
    phases = {
        enemy: len(outlook.phases_in_reach())
        for enemy, outlook in dry_run(copy, fighter.id, enemies).items()
    }
    return sorted((each for each in enemies if phases[each]), key=lambda each: -phases[each])
