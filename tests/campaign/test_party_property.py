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
from typing import ClassVar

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
BLADE = {"ak": 3, "pk": "B", "damage": "1W8", "ha": WHOLE}
PIECES = 3  # in Ennya: two equal blades, and a helmet
DEFINITIONS = {
    "conditions": {"rounds": 900, "again": "stack", "lasting": True},
    "abilities": {"rounds": 1, "uses": WHOLE},
}
NAMES = {
    "weapons": ("Klinge", "Schneide"),
    "conditions": ("Aussatz", "Krätze"),
    "abilities": ("Bann", "Fluch"),
}
anyone, amounts, any_number = st.integers(0, 1), st.integers(1, 3), st.integers(0, 11)


@dataclass
class Hero:
    name: str
    pieces: list  # the number of each
    own: Counter  # wounds and the other amounts, and the wear of each piece by its number
    dodge: int = 8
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
    """Each game's subclass adds what only its characters have."""

    def __init__(self):
        super().__init__()
        self.folder = tempfile.TemporaryDirectory()
        self.campaign = Campaign(Path(self.folder.name, "campaign.sqlite3"), durable=False)
        self.numbers, self.battles, self.undoable = count(), {}, []
        self.stacks_left = [19, 19]  # that each can gain before the limit
        self.definitions = DEFINITIONS | self.DEFINITIONS
        self.names = {kind: NAMES.get(kind, ["Helm"])[0] for kind in self.definitions}
        self.defined = {
            kind: self.library.save(kind, data | {"name": self.names[kind]})
            for kind, data in self.definitions.items()
        }
        self.heroes, self.ids = [], []
        for name in ("Ada", "Cy"):
            pieces = [next(self.numbers) for _ in range(PIECES)]
            own = Counter(wounds=300, experience=300, spent=300, used=300, stacks=1, injuries=50)
            own.update(dict.fromkeys(pieces, WHOLE - WORN))
            self.heroes.append(Hero(name, pieces, own))
            entry = {"name": name, "life": 1000, "wounds": 300, "dodge": self.rating(8)}
            entry |= {"pools": {"Mana": WHOLE}, "spent": {"Mana": 300}, "conditions": ["Aussatz"]}
            entry |= {"abilities": ["Bann"], "used": {"Bann": 300}}
            self.ids.append(self.library.save("characters", entry | self.ENTRY))

    def teardown(self):
        self.campaign.close()
        self.folder.cleanup()

    @property
    def library(self):
        return self.campaign.library(self.SYSTEM)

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
        before = deepcopy((self.heroes, self.names))
        yield
        if (self.heroes, self.names) != before:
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
        foe = {"template": self.library.items("opponents")[0].record.name.de, "side": "Them"}
        data = {"system": self.SYSTEM, "fighters": [*heroes, foe]}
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
    @rule(number=any_number, who=anyone, what=any_number, amount=amounts)
    def suffer(self, number, who, what, amount):
        battle = self.battles[fight := self.a_fight(number)]
        if battle.has(who):
            played = Fight(self.campaign.open(fight))
            sheet = played.fighter(battle.fighters[who])
            harms = [
                ("wounds", amount, "life", sheet.life - amount),
                ("spent", amount, "pools.1.left", sheet.pools[0].left - amount),
                ("used", amount, "abilities.1.left", sheet.abilities[0].left - amount),
                *self.own_harms(sheet, battle.pieces[who], amount),
            ]
            kind, amount, key, value = harms[what % len(harms)]
            played.override("set", fighter=sheet.id, key=key, value=value)
            self.happened(fight, who, kind, amount)

    @precondition(has_a_fight)
    @rule(number=any_number, who=anyone, lasting=st.booleans())
    def gain_a_condition(self, number, who, lasting):
        battle = self.battles[fight := self.a_fight(number)]
        if battle.has(who) and self.stacks_left[who]:
            self.stacks_left[who] -= lasting
            played = Fight(self.campaign.open(fight))
            sheet = played.fighter(battle.fighters[who])
            name = sheet.conditions[0].name.de if lasting else "Schluckauf"
            played.override("condition", name=name, fighters=[sheet.id])
            self.happened(fight, who, "stacks", lasting)

    @precondition(has_a_fight)
    @rule(number=any_number, who=anyone, amount=amounts)
    def suffer_in_every_way(self, number, who, amount):
        for what in range(7):
            self.suffer(number, who, what, amount)
        self.gain_a_condition(number, who, lasting=True)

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
            hero.dodge = 20 - hero.dodge
            hero.name = f"Held {'x' * next(self.numbers)}"[:90] + "ab"[who] if rename else hero.name
        changes = {"name": hero.name, "dodge": self.rating(hero.dodge)}
        self.library.save("characters", self.entry(who) | changes, self.ids[who])

    @rule(who=anyone)
    def write_in_a_condition(self, who):
        if self.stacks_left[who]:
            self.stacks_left[who] -= 1
            entry = self.entry(who)
            entry["conditions"].append({"name": self.names["conditions"], "rounds": 7})
            self.library.save("characters", entry, self.ids[who])
            with self.undoably():
                self.heroes[who].own["stacks"] += 1

    @rule(kind=st.sampled_from(list(NAMES)))
    def rename(self, kind):
        if kind in self.names:
            with self.undoably():
                (self.names[kind],) = set(NAMES[kind]) - {self.names[kind]}
            data = self.definitions[kind] | {"name": self.names[kind]}
            self.library.save(kind, data, self.defined[kind])

    @rule(who=anyone, heal=st.booleans(), amount=amounts)
    def heal_or_rest(self, who, heal, amount):
        if heal:
            self.care(who, "wounds", amount, "heal", amount=amount)
        else:
            self.care(who, "spent", amount, "pool", name="Mana", amount=amount)

    def care(self, who, what, less, verb, **details):
        given = Choice(verb=verb, details=details | {"fighter": f"c{self.ids[who]}"})
        if self.is_fighting(who):
            with pytest.raises(IllegalAnswer, match="still in"):
                self.party().care(given)
        else:
            self.party().care(given)
            with self.undoably():
                self.heroes[who].own[what] -= less

    @precondition(lambda self: self.undoable)
    @rule(redo=st.booleans())
    def undo_in_the_library(self, redo):
        self.library.undo(self.library.last_change().id)
        if redo:
            self.library.redo(self.library.last_undone().id)
        else:
            self.heroes, self.names = self.undoable.pop()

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
            self.library.save("characters", self.entry(who) | {"life": 999}, self.ids[who])
        with pytest.raises(StorageError):
            self.begin({who}, trial=False)
        if self.has_a_fight() and self.battles[self.a_fight(number)].has(who):
            with pytest.raises(StorageError):
                self.suffer(number, who, 0, 1)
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
            assert (sheet.name, member.item.fight) == (hero.name, hero.fight)
            assert sheet.dodge == self.rating(hero.dodge)
            assert sheet.max_life - sheet.life == expected["wounds"]
            (pool,), (known,) = sheet.pools, sheet.abilities
            assert (WHOLE - pool.left, WHOLE - known.left) == (expected["spent"], expected["used"])
            assert known.name.de == self.names["abilities"]
            borne = [each.name.de for each in sheet.conditions]
            assert borne == [self.names["conditions"]] * expected["stacks"]
            self.check_own_values(sheet, hero, expected)

    @invariant()
    def the_catalogue_gains_nothing(self):
        for kind, name in self.names.items():
            assert [it.record.name.de for it in self.library.items(kind) if it.id] == [name]

    @invariant()
    def each_fight_names_those_for_whom_it_does_not_count(self):
        assert len(self.campaign.fights()) == sum(not it.deleted for it in self.battles.values())
        for fight, battle in self.battles.items():
            there = (hero for who, hero in enumerate(self.heroes) if battle.has(who))
            named = [each.de for each in self.library.participants.not_counted(fight)]
            assert named == [hero.name for hero in there if hero.fight != fight]


class EnnyaParty(PartyLife):
    SYSTEM = "ennya"
    DEFINITIONS: ClassVar = {"weapons": BLADE, "armours": {"rs": 1, "ha": WHOLE}}
    ENTRY: ClassVar = {
        "skills": {"Klinge": "W8"},
        "experience": {"Klinge": 300},
        "weapons": [{"name": "Klinge", "ha": WORN}] * 2,
        "armour": {"all": "Leder", "head": {"name": "Helm", "ha": WORN}},
    }

    def rating(self, number):
        return f"W{number}"

    def own_harms(self, sheet, pieces, amount):
        ((skill, points),) = sheet.experience.items()
        return [
            (pieces[0], amount, "weapons.1.ha", sheet.weapons[0].ha - amount),
            (pieces[1], amount, "weapons.2.ha", sheet.weapons[1].ha - amount),
            (pieces[2], amount, "parts.head.armour.ha", sheet.parts[-1].armour.ha - amount),
            ("experience", amount, f"experience.{skill}", points + amount),
        ]

    @rule(who=anyone, place=st.integers(0, PIECES - 1))
    def replace_a_worn_piece_by_the_same_kind(self, who, place):
        hero, entry = self.heroes[who], self.entry(who)
        if self.expected(who)[hero.pieces[place]]:
            del [*entry["weapons"], entry["armour"]["head"]][place]["ha"]
            self.library.save("characters", entry, self.ids[who])
            with self.undoably():
                hero.pieces[place] = next(self.numbers)

    @rule(who=anyone, amount=amounts)
    def repair(self, who, amount):
        hero = self.heroes[who]
        if hero.pieces[2] in hero.own:  # A new one might become whole.
            self.care(who, hero.pieces[2], amount, "repair", item="head", amount=amount)

    def check_own_values(self, sheet, hero, expected):
        blade = self.names["weapons"]
        assert sheet.experience == {blade: expected["experience"]}
        pieces = *sheet.weapons[:2], sheet.parts[-1].armour
        assert [WHOLE - each.ha for each in pieces] == [expected[it] for it in hero.pieces]
        assert [each.name.de for each in pieces] == [blade, blade, "Helm"]


class TraumaParty(PartyLife):
    SYSTEM = "trauma"
    DEFINITIONS: ClassVar = {}
    ENTRY: ClassVar = {
        "attributes": {"RA": 50, "SE": 50},
        "armour": {"all": 1, "Kopf": 3},
        "injuries": ["Kratzer"] * 50,
    }

    def rating(self, number):
        return number

    def own_harms(self, sheet, pieces, amount):
        injuries = [*as_written(sheet.injuries), "Kratzer"]
        return [("injuries", 1, "injuries", injuries)]

    @rule(who=anyone)
    def mend(self, who):
        self.care(who, "injuries", 1, "mend")

    def check_own_values(self, sheet, hero, expected):
        assert [each.text.de for each in sheet.injuries] == ["Kratzer"] * expected["injuries"]
        assert (sheet.armour, as_written(sheet.protection)) == (1, [{"zone": "Kopf", "armour": 3}])


TestEnnyaParty, TestTraumaParty = EnnyaParty.TestCase, TraumaParty.TestCase
TestEnnyaParty.settings = TestTraumaParty.settings = settings(
    max_examples=25,
    stateful_step_count=40,
    deadline=None,
    derandomize=True,
    suppress_health_check=list(HealthCheck),
)
