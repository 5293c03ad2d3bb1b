"""A campaign's characters, their fights and their care."""

from kampfrunde.api import Fight, start_journal
from kampfrunde.campaign.library.party import Party
from kampfrunde.core.model.questions import Choice
from kampfrunde.core.schema.validation import as_written
from kampfrunde.formats.encounter.reading import build_encounter


class Group:
    def __init__(self, campaign, system, *characters):
        self.campaign, self.system = campaign, system
        self.library = campaign.library(system)
        self.ids = [self.library.save("characters", each) for each in characters]

    def party(self):
        return Party(self.library, "en")

    def sheet(self):
        return self.party().members()[0].sheet

    def edit(self, **changes):
        self.library.save("characters", self.entry() | changes, self.ids[0])

    def entry(self):
        return as_written(self.library.item(self.ids[0]).record)

    def not_counted(self, fight_id):
        return [each.de for each in self.library.participants.not_counted(fight_id)]

    def fight(self, trial=False, arrives=None, **definitions):
        party = self.party()
        foe = {
            "template": next(iter(self.library.sheet_builder().templates)).name.de,
            "name": "Foe",
        }
        fighters = [party.entry(each) | {"side": "Us"} for each in self.ids]
        if arrives:
            fighters = [
                fighters[0] | {"arrives": arrives},
                *fighters[1:],
                foe | {"name": "Friend", "side": "Us"},
            ]
        data = {"system": self.system, "fighters": [*fighters, foe | {"side": "Them", "count": 3}]}
        encounter = build_encounter(data | definitions, "Test", "en", self.campaign.definitions)
        journal = start_journal(encounter, 1, "digital", "person")
        sheets = (sheet.id for sheet in encounter.start.fighters)
        sent = dict(zip(self.ids, sheets, strict=False))
        self.campaign.add(journal, lambda new: party.send_into(new, sent, trial))
        return Fight(journal)

    def care(self, verb, **details):
        name = "Ada" if self.system == "ennya" else "Bo"
        key = "fighters" if verb in ("condition", "cure") else "fighter"
        who = {} if verb == "time" else {key: name}
        self.party().care(Choice(verb=verb, details=who | details))
        return self.sheet()

    def undo(self):
        self.library.undo(self.library.last_change().id)
        return self.sheet()
