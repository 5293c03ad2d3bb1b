"""Random conditions, abilities and tables, for the random encounters of both games."""

SHARED_KINDS = (
    "damage damage heal condition condition end status pool table ask modifier drop_weapon"
)
ENNYA_KINDS = "lose_rounds prone wear break"
CONDITIONS = ["Itch", "Ache", "Fever", "Chill"]
TABLES = ["Luck", "Fate"]
ABILITIES = ["Zap", "Boon", "Shove", "Quaff"]


class RandomEffects:
    """A condition names only later ones, and no table, so none can give itself."""

    def __init__(self, rng, system):
        self._rng = rng
        self._is_ennya = system == "ennya"
        self._point = 1 if self._is_ennya else 10

    def definitions(self):
        return {
            "conditions": [self._condition(number) for number in range(len(CONDITIONS))],
            "abilities": [self._ability(name) for name in ABILITIES],
            "tables": [self.table(name, "2W4") for name in TABLES],
        }

    def fighter_keys(self):
        rng = self._rng
        return {
            "abilities": rng.sample(ABILITIES, rng.randint(0, 3)),
            "pools": {"Mana": rng.randint(0, 9)},
            "conditions": rng.sample(CONDITIONS, rng.choice([0, 0, 1])),
        }

    def effects(self, conditions=CONDITIONS, tables=TABLES, on_hit=False):
        kinds = f"{SHARED_KINDS} {ENNYA_KINDS * self._is_ennya}".split()
        kinds += ["extra_damage", "ignore_armour"] * (on_hit and self._is_ennya)
        unfit = ["condition"] * (not conditions) + ["table"] * (not tables)
        chosen = self._rng.choices(
            [it for it in kinds if it not in unfit], k=self._rng.randint(1, 3)
        )
        return [{"kind": kind, **self._keys(kind, conditions, tables)} for kind in chosen]

    def _keys(self, kind, conditions, tables):
        rng = self._rng
        dice, rounds = rng.choice(["1", "1W4", "2W3+1"]), rng.randint(1, 4)
        if kind in ("extra_damage", "ignore_armour"):
            return {"dice": dice} if kind == "extra_damage" else {}
        part = rng.choice([{}, {"part": "rolled", "armour": True}, {"part": "head"}])
        keys = {
            "damage": {
                "dice": dice,
                **(part if self._is_ennya else {"armour": rng.random() < 0.5}),
            },
            "heal": {"dice": rng.choice(["1", "1W2"])},
            "condition": {"name": rng.choice(conditions or [""])},
            "end": {"name": rng.choice(CONDITIONS)},
            "status": {"to": rng.choice(["down", "down", "dead"])},
            "pool": {"name": "Mana", "amount": rng.choice([-2, 1])},
            "table": {"name": rng.choice(tables or [""])},
            "ask": {"text": "[b]What{x} now?"},
            "modifier": {"value": -self._point, "rounds": rounds},
            "drop_weapon": {},
            "lose_rounds": {"rounds": rounds},
            "prone": {"rounds": rounds},
            "wear": {"item": "armour"},
            "break": {"item": "shield"},
        }[kind]
        return keys | ({"who": "self"} if rng.random() < 0.15 else {})

    def _condition(self, number):
        """Its ticks do not heal, and it always ends, so that fights do."""
        rng, later = self._rng, CONDITIONS[number + 1 :]
        rounds = rng.randint(2, 6)
        ticks = [each for each in self.effects(later, ()) if each["kind"] != "heal"]
        return {
            "name": CONDITIONS[number],
            "rounds": rounds,
            "every": rng.randint(1, rounds),
            "on_tick": rng.choice([[], ticks]),
            "on_end": rng.choice([[], [], self.effects(later, ())]),
            "modifier": rng.choice([0, -1, 1]) * self._point,
            "prevents": rng.sample(["acting", "defending", "moving"], rng.choice([0, 0, 1, 2])),
            "again": rng.choice(["renew", "stack", "ignore"]),
            "ended_by": rng.sample(["first_aid", "bandage", "heal", "damage"], rng.randint(0, 2)),
            "lasting": rng.random() < 0.3,
            "secret": rng.random() < 0.25,
        }

    def _ability(self, name):
        """Each is limited, so that the fixed tactics come to attack."""
        rng = self._rng
        at = {"Boon": "ally", "Quaff": "self"}.get(name, "enemy")
        keys = {"name": name, "at": at, "effects": self.effects(), "uses": rng.randint(1, 3)}
        keys |= {"rounds": rng.choice([0, 0, 1, 3]), "recharge": rng.randint(1, 3)}
        keys |= rng.choice([{}, {"cost": {"Mana": 2}}])
        if at != "self":
            keys |= {"targets": rng.randint(1, 3), **rng.choice([{}, {"range": 4, "radius": 1}])}
        if self._is_ennya:
            checks = [{}, {"against": "dodge"}, {"against": "W6", "cost": {"Mana": "roll"}}]
            keys |= rng.choice([{}, {"swing": True}, {"needs": "head"}])
        else:
            checks = [{}, {"against": "dodge"}, {"against": "RA", "delay": 10}]
        return keys | rng.choice([{}, *({"skill": "Faust", **each} for each in checks)])

    def table(self, name, dice):
        rows = [
            {"range": faces, "text": f"{name} {number}", "effects": self.effects()}
            | self._rng.choice([{}, {}, {"when": self._rng.choice(["melee", "armoured", "held"])}])
            for number, faces in enumerate(["2-4", 5, "6+"], 1)
        ]
        return {"name": name, "dice": dice, "rows": rows}

    def hit_tables(self):
        """TRAUMA's `hits`, and the tables that they name."""
        rng = self._rng
        zones = [{"range": "1-2", "text": "Low"}, {"range": 3, "text": "High"}]
        hits = {
            "defence": rng.choice(["house", "house", "none"]),
            "zones": "Zones",
            "add": {"Ee": 1},
            "multiply": {"EE": 2},
            "wounds": [{"zone": "High", "table": "Cuts"}, {"type": "Sharp", "table": "Luck"}],
            **rng.choice([{}, {"dead_at": -50}]),
        }
        return hits, [{"name": "Zones", "dice": "1W3", "rows": zones}, self.table("Cuts", None)]
