"""Whatever a GM does with a party, in any order, nothing is lost.

The model: a character has what edits and care gave them, plus what each fight had done to them
when it last counted. The amounts are chosen so that no value reaches a limit.
"""

import tempfile
from collections import Counter
from contextlib import contextmanager
from copy import deepcopy
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from kampfrunde import IllegalAnswer
from kampfrunde.api import Fight, start_journal
from kampfrunde.campaign.campaign import Campaign
from kampfrunde.campaign.library.party import Party
from kampfrunde.core.base.errors import StorageError
from kampfrunde.core.model.questions import Choice
from kampfrunde.core.schema.validation import as_written
from kampfrunde.formats.encounter.reading import build_encounter

WHOLE, WORN = 1000, 500
BLADE = {"name": "Klinge", "ak": 3, "pk": "B", "damage": "1W8", "ha": WHOLE}
PIECES = 3  # two equal blades, and a helmet
anyone, amounts, any_number = st.integers(0, 1), st.integers(1, 3), st.integers(0, 11)


@dataclass
class Hero:
    name: str
    pieces: list  # the number of each
    own: Counter  # wounds, experience, and the wear of each piece by its number
    level: str = "W8"
    fight: int | None = None
    fights: list = field(default_factory=list)
    taken: dict = field(default_factory=dict)  # by fight, what it had done when it last counted


@dataclass
class Battle:
    pieces: dict = field(default_factory=dict)  # by hero, those that they brought
    fighters: dict = field(default_factory=dict)
    history: list = field(default_factory=list)  # each is (hero, what, amount)
    undone: list = field(default_factory=list)
    deleted: bool = False

    def done_to(self, who):
        done = Counter()
        for hero, what, amount in self.history:
            done[what] += amount * (hero == who)
        return done

    def has(self, who):
        arrival = who, "arrival", 0
        return who in self.pieces and arrival not in self.undone and self.fighters[who] is not None

    def is_running(self):
        return not self.deleted and all(what != "end" for _, what, _ in self.history)


class PartyLife(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder = tempfile.TemporaryDirectory()
        self.campaign = Campaign(Path(self.folder.name, "campaign.sqlite3"), durable=False)
        self.numbers, self.battles, self.undoable = count(), {}, []
        self.blade_name, self.blade = "Klinge", self.library.save("weapons", BLADE)
        self.library.save("armours", {"name": "Helm", "rs": 1, "ha": WHOLE})
        self.heroes, self.ids = [], []
        for name in ("Ada", "Cy"):
            pieces = [next(self.numbers) for _ in range(PIECES)]
            own = Counter({"wounds": 300, "experience": 300} | dict.fromkeys(pieces, WHOLE - WORN))
            self.heroes.append(Hero(name, pieces, own))
            entry = {"name": name, "life": 1000, "wounds": 300, "skills": {"Klinge": "W8"}}
            entry["experience"] = {"Klinge": 300}
            entry["weapons"] = [{"name": "Klinge", "ha": WORN}] * 2
            entry["armour"] = {"all": "Leder", "head": {"name": "Helm", "ha": WORN}}
            self.ids.append(self.library.save("characters", entry))

    def teardown(self):
        self.campaign.close()
        self.folder.cleanup()

    @property
    def library(self):
        return self.campaign.library("ennya")

    def party(self):
        return Party(self.library, "de")

    # The model

    def expected(self, who):
        hero = self.heroes[who]
        total = Counter(hero.own)
        for fight, taken in hero.taken.items():
            total.update(self.battles[fight].done_to(who) if fight == hero.fight else taken)
        return total

    def let_count(self, who, fight, latest=True):
        hero = self.heroes[who]
        if hero.fight:
            hero.taken[hero.fight] = self.battles[hero.fight].done_to(who)
        hero.fight, hero.taken[fight] = fight, Counter()
        if latest:
            hero.fights = [*(each for each in hero.fights if each != fight), fight]

    @contextmanager
    def undoably(self):
        before = deepcopy(self.heroes), self.blade_name
        yield
        if (self.heroes, self.blade_name) != before:
            self.undoable.append(before)

    def a_fight(self, number, deleted=False):
        ids = [key for key, each in self.battles.items() if each.deleted == deleted]
        return ids[number % len(ids)]

    def has_a_fight(self):
        return any(not each.deleted for each in self.battles.values())

    def happened(self, fight, *what):
        battle = self.battles[fight]
        for who, kind, _ in battle.undone:
            if kind == "arrival":
                battle.fighters[who] = None
        battle.history.append(what)
        battle.undone.clear()

    def is_fighting(self, who):
        battle = self.battles.get(self.heroes[who].fight)
        return bool(battle and battle.is_running() and battle.has(who))

    # Fights

    @initialize(chosen=st.sets(anyone, min_size=1), amount=amounts)
    def begin_with_a_fight_under_way(self, chosen, amount):
        self.begin(chosen, trial=False)
        self.suffer_in_every_way(0, min(chosen), amount)

    @rule(chosen=st.sets(anyone, min_size=1), trial=st.sampled_from([False, False, True]))
    def begin(self, chosen, trial):
        party, chosen = self.party(), sorted(chosen)
        for who in chosen:
            assert bool(party.running_fight(self.ids[who])) == self.is_fighting(who)
        heroes = [party.entry(self.ids[who]) | {"side": "Us"} for who in chosen]
        data = {"system": "ennya", "fighters": [*heroes, {"template": "Goblin", "side": "Them"}]}
        encounter = build_encounter(data, "Test", "de", self.campaign.definitions)
        ids = {who: sheet.id for who, sheet in zip(chosen, encounter.start.fighters, strict=False)}
        fighters = {self.ids[who]: fighter for who, fighter in ids.items()}
        journal = start_journal(encounter, 1, "typed", "person")
        fight = self.campaign.add(journal, lambda new: party.send_into(new, fighters, trial))
        self.battles[fight] = Battle({who: list(self.heroes[who].pieces) for who in chosen}, ids)
        with self.undoably():
            for who in [] if trial else chosen:
                self.let_count(who, fight)

    @precondition(has_a_fight)
    @rule(number=any_number, who=anyone)
    def arrive_late(self, number, who):
        battle = self.battles[fight := self.a_fight(number)]
        counts = any(each.fight == fight for each in self.heroes)
        if who not in battle.pieces and counts and battle.is_running():
            journal = self.campaign.open(fight)
            self.party().bring_in(self.ids[who], fight, journal)
            self.happened(fight, who, "arrival", 0)
            battle.pieces[who] = list(self.heroes[who].pieces)
            battle.fighters[who] = journal.checkpoint.snapshot.fighters[-1].id
            with self.undoably():
                self.let_count(who, fight)

    @precondition(has_a_fight)
    @rule(number=any_number, who=anyone, what=st.integers(0, PIECES + 1), amount=amounts)
    def suffer(self, number, who, what, amount):
        battle = self.battles[fight := self.a_fight(number)]
        if battle.has(who):
            played = Fight(self.campaign.open(fight))
            sheet = played.fighter(battle.fighters[who])
            ((skill, points),) = sheet.experience.items()
            kind, key, value = [
                (battle.pieces[who][0], "weapons.1.ha", sheet.weapons[0].ha - amount),
                (battle.pieces[who][1], "weapons.2.ha", sheet.weapons[1].ha - amount),
                (battle.pieces[who][2], "parts.head.armour.ha", sheet.parts[-1].armour.ha - amount),
                ("wounds", "life", sheet.life - amount),
                ("experience", f"experience.{skill}", points + amount),
            ][what]
            played.override("set", fighter=sheet.id, key=key, value=value)
            self.happened(fight, who, kind, amount)

    @precondition(has_a_fight)
    @rule(number=any_number, who=anyone, amount=amounts)
    def suffer_in_every_way(self, number, who, amount):
        for what in range(PIECES + 2):
            self.suffer(number, who, what, amount)

    @precondition(has_a_fight)
    @rule(number=any_number)
    def end(self, number):
        if self.battles[fight := self.a_fight(number)].is_running():
            Fight(self.campaign.open(fight)).override("end")
            self.happened(fight, None, "end", 0)

    @precondition(has_a_fight)
    @rule(number=any_number, redo=st.booleans(), steps=amounts)
    def undo_or_redo_in_a_fight(self, number, redo, steps):
        battle, journal = self.battles[fight := self.a_fight(number)], self.campaign.open(fight)
        source, target = (
            (battle.undone, battle.history) if redo else (battle.history, battle.undone)
        )
        for _ in range(min(steps, len(source))):
            journal.redo() if redo else journal.undo()
            target.append(source.pop())

    @precondition(has_a_fight)
    @rule(number=any_number)
    def make_count(self, number):
        self.library.participants.make_count(fight := self.a_fight(number))
        with self.undoably():
            for who, hero in enumerate(self.heroes):
                if self.battles[fight].has(who) and hero.fight != fight:
                    self.let_count(who, fight)

    @precondition(lambda self: self.battles)
    @rule(number=any_number)
    def delete_or_restore(self, number):
        battle = self.battles[fight := list(self.battles)[number % len(self.battles)]]
        battle.deleted = not battle.deleted
        self.campaign.set_deleted(fight, battle.deleted)
        switches = {}
        for who, hero in enumerate(self.heroes):
            left = [each for each in hero.fights if not self.battles[each].deleted]
            if left and left[-1] != hero.fight and fight in (left[-1], hero.fight):
                switches.setdefault(left[-1], []).append(who)
        for latest, heroes in switches.items():
            with self.undoably():
                for who in heroes:
                    self.let_count(who, latest, latest=False)

    # The library

    def entry(self, who):
        return as_written(self.library.item(self.ids[who]).record)

    @rule(who=anyone, rename=st.booleans())
    def edit(self, who, rename):
        hero = self.heroes[who]
        with self.undoably():
            hero.level = "W12" if hero.level == "W8" else "W8"
            hero.name = f"Held {'x' * next(self.numbers)}"[:90] + "ab"[who] if rename else hero.name
        changes = {"name": hero.name, "level": hero.level}
        self.library.save("characters", self.entry(who) | changes, self.ids[who])

    @rule(who=anyone, place=st.integers(0, PIECES - 1))
    def replace_a_worn_piece_by_the_same_kind(self, who, place):
        hero, entry = self.heroes[who], self.entry(who)
        if self.expected(who)[hero.pieces[place]]:
            del [*entry["weapons"], entry["armour"]["head"]][place]["ha"]
            self.library.save("characters", entry, self.ids[who])
            with self.undoably():
                hero.pieces[place] = next(self.numbers)

    @rule()
    def rename_the_weapon(self):
        with self.undoably():
            self.blade_name = "Schneide" if self.blade_name == "Klinge" else "Klinge"
        self.library.save("weapons", BLADE | {"name": self.blade_name}, self.blade)

    @rule(who=anyone, repair=st.booleans(), amount=amounts)
    def care(self, who, repair, amount):
        hero, details = self.heroes[who], {"fighter": f"c{self.ids[who]}", "amount": amount}
        if repair and hero.pieces[2] not in hero.own:
            return  # A new one might become whole.
        given = Choice(verb="heal", details=details)
        if repair:
            given = Choice(verb="repair", details=details | {"item": "head"})
        if self.is_fighting(who):
            with pytest.raises(IllegalAnswer, match="still in"):
                self.party().care(given)
        else:
            self.party().care(given)
            with self.undoably():
                hero.own[hero.pieces[2] if repair else "wounds"] -= amount

    @precondition(lambda self: self.undoable)
    @rule(redo=st.booleans())
    def undo_in_the_library(self, redo):
        self.library.undo(self.library.last_change().id)
        if redo:
            self.library.redo(self.library.last_undone().id)
        else:
            self.heroes, self.blade_name = self.undoable.pop()

    @rule(who=anyone, number=any_number)
    def fail_to_write(self, who, number):
        """Each fails at its last write. It must say so, and change nothing."""
        database = self.campaign.database
        for table in ("changes", "participants"):
            database.rows(
                f"CREATE TEMP TRIGGER no_{table} AFTER INSERT ON {table} "
                "BEGIN SELECT RAISE(ABORT, 'no room'); END"
            )
        with pytest.raises(StorageError):
            self.library.save("characters", self.entry(who) | {"level": "W20"}, self.ids[who])
        with pytest.raises(StorageError):
            self.begin({who}, trial=False)
        if self.has_a_fight() and self.battles[self.a_fight(number)].has(who):
            with pytest.raises(StorageError):
                self.suffer(number, who, PIECES, 1)
        for table in ("changes", "participants"):
            database.rows(f"DROP TRIGGER no_{table}")

    @rule()
    def restart(self):
        self.campaign.close()
        self.campaign = Campaign(self.campaign.path, durable=False)

    @invariant()
    def the_party_is_as_the_model_says(self):
        for who, (hero, member) in enumerate(zip(self.heroes, self.party().members(), strict=True)):
            sheet, expected = member.sheet, self.expected(who)
            assert (sheet.name, sheet.level, member.item.fight) == (
                hero.name,
                hero.level,
                hero.fight,
            )
            assert sheet.max_life - sheet.life == expected["wounds"]
            assert sheet.experience == {self.blade_name: expected["experience"]}
            pieces = *sheet.weapons[:2], sheet.parts[-1].armour
            assert [WHOLE - each.ha for each in pieces] == [expected[it] for it in hero.pieces]
            assert [each.name.de for each in pieces] == [self.blade_name, self.blade_name, "Helm"]

    @invariant()
    def each_fight_names_those_for_whom_it_does_not_count(self):
        assert len(self.campaign.fights()) == sum(not it.deleted for it in self.battles.values())
        for fight, battle in self.battles.items():
            there = (hero for who, hero in enumerate(self.heroes) if battle.has(who))
            named = [each.de for each in self.library.participants.not_counted(fight)]
            assert named == [hero.name for hero in there if hero.fight != fight]


TestPartyLife = PartyLife.TestCase
TestPartyLife.settings = settings(
    max_examples=25,
    stateful_step_count=40,
    deadline=None,
    derandomize=True,
    suppress_health_check=list(HealthCheck),
)
