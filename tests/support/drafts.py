"""Drafts for the builder's routes."""

from concurrent.futures import ThreadPoolExecutor

HOSTILE = "<xss a='1'>\" onxss=\"{{x}}"
FOE = {"ennya": "Goblin", "trauma": "Thug"}
FRIEND = {"ennya": "Bandit", "trauma": "Mercenary"}


class OneThread(ThreadPoolExecutor):
    abandon = ThreadPoolExecutor.shutdown


def draft(system="ennya", count=1, **keys):
    opponents = [{"name": FOE[system], "count": count}]
    return {"allies": [{"name": FRIEND[system]}], "opponents": opponents} | keys


def post(client, path, draft, system="ennya", **keys):
    return client.post(f"/builder/{system}/{path}", json={"draft": draft, **keys})


def character(campaign, name, **keys):
    entry = {"name": name, "life": 20, "weapons": ["Dolch"]} | keys
    return campaign.library("ennya").save("characters", entry)
