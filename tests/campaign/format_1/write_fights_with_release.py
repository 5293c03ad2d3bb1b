"""Wrote fights.sqlite3.xz: running TRAUMA fights in which players decline what is suggested.

It runs only with release 0.1.0 installed.
"""

import lzma
import tempfile
from itertools import product
from pathlib import Path

import kampfrunde
from kampfrunde.campaign.store import Campaign


def play(campaign, example, answers, *overrides, **seat):
    fight = kampfrunde.load(example, seed=2, lang="en", dice="players")
    campaign.add(fight._journal)
    for verb, details in overrides:
        fight.override(verb, **details)
    if seat:
        fight.seat(**seat)
    for _ in range(answers):
        if fight.question.purpose == "declaration":
            fight.answer("wait")
        else:
            fight.answer()


with tempfile.TemporaryDirectory() as scratch:
    path = Path(scratch, "campaign.sqlite3")
    with Campaign(path) as campaign:
        play(campaign, "trauma-taverne", 14)
        separate = "set", {"key": "rules.declarations", "value": "separate"}
        play(campaign, "trauma-lagerhalle", 20, separate)
        # In a crowd, steps share their snapshots.
        crowd = [("add", {"who": "Thug", "count": 26})]
        for name, key in product(("Ulf", "Marit"), ("max_life", "life")):
            crowd.append(("set", {"fighter": name, "key": key, "value": 200}))
        play(campaign, "trauma-taverne", 14, *crowd, actions="tactics", dice="digital")
    Path(__file__).with_name("fights.sqlite3.xz").write_bytes(lzma.compress(path.read_bytes()))
