"""A TRAUMA fighter's condition in a few phrases."""

from kampfrunde.core.base.records import Message, message
from kampfrunde.trauma.model.sheets import TraumaSheet, TraumaSnapshot


def summary(snapshot: TraumaSnapshot, sheet: TraumaSheet) -> list[Message]:
    injuries = sheet.injuries_shown()
    if sheet.status != "fighting":
        return injuries
    weapon = sheet.weapons[sheet.in_hand - 1]
    loading = not weapon.loaded and weapon.load > 0 and weapon.ammunition != 0
    trained = sheet.skill_with(weapon)
    skill = {
        "value": snapshot.rules.untrained if trained is None else trained,
        "untrained": trained is None,
    }
    phrases = [message("summary.trauma_weapon", **dict(weapon), **skill, loading=loading)]
    if sheet.protection:
        rows = [message("summary.protection", **dict(each)) for each in sheet.protection]
        phrases.append(message("summary.armour_by_zone", armour=sheet.armour, rows=rows))
    if sheet.mount:
        phrases.append(message("summary.mounted", name=sheet.mount.name))
    if snapshot.map:
        phrases.append(message("summary.speed", speed=sheet.speed, heading=sheet.heading))
    if sheet.surprised:
        phrases.append(message("summary.surprised"))
    if sheet.this_round.phases:
        phrases.append(message("summary.phases", phases=sheet.this_round.phases))
    return phrases + injuries
