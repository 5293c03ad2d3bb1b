import json
import re

import pytest

from support.uncompiled import without_note

ENNYA = """
system = "ennya"
title = { de = "Am Steg", en = "At the jetty" }
rules = { table_results = "ignore" }
weapons = [
  { name = { de = "Stecher", en = "Pricker" }, ak = 2, pk = "A", damage = "1W6", ha = 5 },
  { name = { de = "Hauer", en = "Chopper" }, ak = 3, pk = "B", damage = "1W10", ha = 5 },
  { name = { de = "Malmer", en = "Crusher" }, ak = 3, pk = "C", damage = "6W10", ha = 5 },
]
armours = [{ name = "Quilt", rs = 1, ha = 2 }]

[[fighters]]
name = "Hedda"
side = { de = "Helden", en = "Heroes" }
player = true
life = 24
skills = { Hauer = "W12" }
weapons = ["Hauer", { name = "Stecher", ha = 1 }]
tactics = "aggressive"

[[fighters]]
name = { de = "Wicht", en = "Imp" }
side = { de = "Meute", en = "Pack" }
count = 2
life = 8
level = "W6"
weapons = ["Stecher"]
armour = "Quilt"
tactics = "aggressive"
"""

TRAUMA = """
system = "trauma"
title = { de = "Im Hohlweg", en = "In the lane" }
map = { grid = "square", width = 5, height = 3 }
ambush = { side = "Meute", opener = "Wicht 2", target = "Hedda" }
weapons = [
  { name = { de = "Stecher", en = "Pricker" }, delay = 5, damage = "1W6" },
  { name = { de = "Hauer", en = "Chopper" }, delay = 10, damage = "2W6" },
  { name = { de = "Malmer", en = "Crusher" }, delay = 10, damage = "6W10" },
]

[[fighters]]
name = "Hedda"
side = { de = "Helden", en = "Heroes" }
player = true
life = 14
attributes = { RA = 60, SE = 50 }
skills = { Hauer = 70 }
weapons = ["Hauer"]
position = [1, 1]
tactics = "aggressive"

[[fighters]]
name = { de = "Wicht", en = "Imp" }
side = { de = "Meute", en = "Pack" }
count = 2
life = 6
attributes = { RA = 50, SE = 40 }
skills = { Stecher = 60 }
weapons = ["Stecher"]
positions = [[2, 0], [2, 1]]
tactics = "aggressive"
"""


@pytest.fixture
def fight_file(tmp_path):
    """Writes Hedda's fight against two imps. Each keyword replaces that text in the file."""

    def write(system="ennya", **replacements):
        text = {"ennya": ENNYA, "trauma": TRAUMA}[system]
        for old, new in replacements.items():
            assert old in text
            text = text.replace(old, new)
        path = tmp_path / f"{system}.toml"
        path.write_text(text, encoding="utf-8")
        return path

    return write


@pytest.fixture
def printed(command):
    """The output of a command that must succeed."""

    def run_command(*arguments):
        status, out, err = command(*arguments)
        assert (status, without_note(err)) == (0, "")
        return re.sub(r"[\u00a0\u202f]", " ", out)

    return run_command


@pytest.fixture
def answer(command):
    """The JSON of a command that must succeed."""

    def run_command(*arguments):
        status, out, err = command(*arguments, "--json")
        assert (status, without_note(err)) == (0, "")
        return json.loads(out)

    return run_command
