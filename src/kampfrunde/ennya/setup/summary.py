"""An Ennya fighter's condition in a few phrases."""

from kampfrunde.core.base.records import Message, message
from kampfrunde.ennya.model.sheets import EnnyaSheet, EnnyaSnapshot


def summary(snapshot: EnnyaSnapshot, sheet: EnnyaSheet) -> list[Message]:
    phrases = [
        message("summary.part", name=part.name, life=part.life, max_life=part.max_life)
        for part in sheet.parts
        if part.life < part.max_life
    ]
    if sheet.status == "down" and sheet.minutes_to_live is not None:
        minutes = {"minutes": sheet.minutes_to_live, "aid": sheet.first_aid_minutes or None}
        phrases.append(message("summary.dying", **minutes))
    if sheet.status != "fighting":
        return phrases
    if sheet.in_hand is None:
        phrases.append(message("summary.empty_handed"))
    else:
        weapon = sheet.weapons[sheet.in_hand - 1]
        ready_in = sheet.ready_in if sheet.ready_in > snapshot.round else None
        trained = sheet.skills.get((weapon.skill or weapon.name).de)
        skill = {"level": trained or sheet.level, "untrained": trained is None}
        phrases.append(message("summary.ennya_weapon", **dict(weapon), **skill, ready_in=ready_in))
    if sheet.shield:
        phrases.append(message("summary.shield", **dict(sheet.shield)))
    if sheet.action:
        phrases.append(message("summary.action", **dict(sheet.action)))
    if sheet.walk:
        phrases.append(sheet.walk.in_words(snapshot.names().get(sheet.walk.target or "")))
    if sheet.holding or sheet.watching or sheet.holding_until > snapshot.round:
        phrases.append(message("summary.holding", until=sheet.holding_until))
    if sheet.prone_until >= max(1, snapshot.round):
        phrases.append(message("summary.prone"))
    if sheet.unaware:
        phrases.append(message("summary.unaware"))
    return phrases
