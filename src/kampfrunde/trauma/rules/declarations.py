"""T7: who declares when."""

from kampfrunde.trauma.live.fight import Stage, TraumaFight
from kampfrunde.trauma.live.fighter import Fighter


def default_order(fighters: list[Fighter]) -> list[Fighter]:
    """T7: the GM's characters, then the players from the least overview to the most."""
    players = sorted([each for each in fighters if each.player], key=lambda each: each.overview)
    return [each for each in fighters if not each.player] + players


def queue_up(fight: TraumaFight, stage: Stage) -> None:
    """Enter a stage of declaring. Whoever the GM has called on goes first."""
    fight.enter(stage)
    for fighter in fight.declaration_order:
        undeclared = fighter.declaration is None if stage is Stage.DECLARE else fighter.move is None
        if undeclared and fighter.declares():
            if fighter is fight.called:
                fight.queue.insert(0, fighter)
            else:
                fight.queue.append(fighter)
