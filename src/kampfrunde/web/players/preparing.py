"""The turn that a phone has prepared, which the server keeps until it lapses."""

from kampfrunde.campaign.visibility.fighters import ViewerKnowledge
from kampfrunde.campaign.visibility.prepared_turn import PreparedTurn, has_lapsed, may_prepare
from kampfrunde.core.base.errors import IllegalAnswer
from kampfrunde.web.session.open_fights import OpenFight
from kampfrunde.web.session.viewers import Viewers, seat_of


def prepared_turn(
    viewers: Viewers, fight: OpenFight, knowledge: ViewerKnowledge
) -> PreparedTurn | None:
    turn = viewers.prepared.get(seat_of(fight, knowledge))
    if turn and has_lapsed(turn, fight.journal.checkpoint.step, knowledge):
        del viewers.prepared[seat_of(fight, knowledge)]
        return None
    return turn


def keep_turn(
    viewers: Viewers, fight: OpenFight, knowledge: ViewerKnowledge, turn: PreparedTurn | None
) -> None:
    if turn is None:
        viewers.prepared.pop(seat_of(fight, knowledge), None)
    elif may_prepare(knowledge):
        viewers.prepared[seat_of(fight, knowledge)] = turn
    else:
        raise IllegalAnswer("error.cannot_prepare")
    viewers.wake()


def declaring_by_phone(viewers: Viewers, fight: OpenFight) -> frozenset[str]:
    """Those whose phone is connected, or has prepared a turn before it fell asleep."""
    invitations = viewers.keys.invitations
    if invitations.fight != fight.id:
        return frozenset()
    return frozenset(
        each
        for each in invitations.seats
        if viewers.connected[each]
        or ((seen := viewers.knowledge(each)) and prepared_turn(viewers, *seen))
    )
