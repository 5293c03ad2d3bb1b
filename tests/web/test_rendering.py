"""Every page, region and dialog renders in both languages, and users' text stays text."""

import json
import random
import re
from contextlib import suppress
from html import unescape

import pytest

from kampfrunde.api import start_journal
from kampfrunde.core.base.errors import KampfrundeError
from kampfrunde.web.gm import dialogs, screen
from kampfrunde.web.session.commands import Outcome
from kampfrunde.web.session.open_fights import OpenFights
from support.fights import WORDS
from support.random_fights import RANDOM_ENCOUNTERS, random_answer, random_details
from support.web import Script, body, problem

HOSTILE = "<xss a='1'>\" onxss=\"{{x}}"
HTML = {"Accept": "text/html"}


def harmless(html):
    assert "<xss" not in html
    assert '" onxss' not in html
    assert "a='1'" not in html
    return html


def render_screen(fight, outcome):
    for words in WORDS.values():
        html = harmless("".join(screen.screen(fight, words)["regions"].values()))
        screen.feedback(fight, Outcome(words, outcome))
    folded = re.findall(r'data-option="(\w+)" data-question="([^"]*)"', html)
    render_dialogs(fight, [("option", " ".join(each)) for each in folded])
    return set(re.findall(r'data-dialog="(\w+)"(?: data-subject="([^"]*)")?', html))


def render_dialogs(fight, links):
    for words in WORDS.values():
        for kind, subject in links:
            harmless(dialogs.DIALOGS[kind](fight, words, subject))


def random_override(rng, fight):
    option = rng.choice([each for each in fight.overrides if each.verb != "end"])
    if (details := random_details(rng, option)) is not None:
        texts = {key: HOSTILE for key, value in details.items() if value == "[b]old{x}"}
        with suppress(KampfrundeError):
            return [fight.override(option.verb, **details | texts)]
    return []


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("system", RANDOM_ENCOUNTERS)
def test_random_fights_render(campaign, client, system, seed):
    rng = random.Random(seed)
    journal = start_journal(RANDOM_ENCOUNTERS[system](rng), seed, "typed", "person")
    fight = OpenFights(campaign).add(journal)
    links, seen = {("table", ""), ("add", "")}, set()
    fight.override("set", fighter="Fighter B", key="name", value=HOSTILE)
    fight.override("note", text=HOSTILE)
    for number in range(80):
        if fight.over:
            break
        question = rng.choice(fight.questions)
        updates = [fight.answer(random_answer(rng, question), question=question)]
        updates += random_override(rng, fight) if rng.random() < 0.1 else []
        purpose = fight.question and fight.question.purpose
        if purpose not in seen or number % 10 == 0:
            links |= render_screen(fight, updates)
        seen.add(purpose)
    render_dialogs(fight, links)
    if not fight.over:
        fight.override("end")
    render_dialogs(fight, render_screen(fight, []) - links | {("table", ""), ("log", "")})
    fight.override("note", text=HOSTILE)
    for language in WORDS:
        assert "&lt;xss" in harmless(client.get(f"/fights/{fight.id}?lang={language}").text)


@pytest.mark.parametrize("language", WORDS)
def test_the_pages_of_every_example(client, language):
    client.headers["Accept-Language"] = f"fr-CH, {language}-AT;q=0.9"
    assert client.get("/").status_code == 200
    for example in body(client.get("/api/v1/examples")):
        number = body(client.post("/fights/example", json={"example": example}))
        assert f'lang="{language}"' in client.get(f"/fights/{number}").text
    assert f'href="/fights/{number}"' in client.get("/").text
    missing = client.get("/fights/99", headers=HTML)
    assert (missing.status_code, missing.headers["content-type"][:9]) == (404, "text/html")


def test_the_switch_beats_the_browsers_language(client):
    assert (
        'lang="de"' in client.get("/", headers={"Accept-Language": "en", "Cookie": "lang=de"}).text
    )


@pytest.mark.parametrize("system", RANDOM_ENCOUNTERS)
def test_every_name_in_a_file_stays_text(client, system):
    name = f"'''{HOSTILE} '''"
    weapon = "ak = 4, pk = 'B'" if system == "ennya" else "delay = 15"
    values = "life = 9" if system == "ennya" else "life = 9, attributes = { RA = 60, SE = 50 }"
    text = f"""system = '{system}'
        title = {name}
        weapons = [{{ name = {name}, damage = '1W6', {weapon} }}]
        fighters = [
            {{ name = {name}, side = {name}, {values}, count = 5, weapons = [{name}] }},
            {{ name = 'Bo', side = 'Blue', {values}, player = true }},
        ]"""
    script = Script(client, None, encounter=text)
    fighter = script.fight["fighters"][0]["id"]
    kinds = ["add", "table", "log", f"fighter?subject={fighter}"]
    for _ in range(6):
        script.answer()
        harmless(client.get("/fights/1").text)
    script.do("play")
    for url in ("/", "/fights/1", *(f"/fights/1/dialog/{each}" for each in kinds)):
        response = client.get(url)
        assert response.is_success
        harmless(response.text)
    harmless(client.get("/fights/1/dialog/fighter", params={"subject": HOSTILE}, headers=HTML).text)


def test_a_folded_form_answers_the_open_question_and_no_other(client):
    script = Script(client)
    address = f"/fights/1/dialog/option?subject=attack {script.question['id']}"
    form = client.get(address).text
    command = json.loads(unescape(re.search(r'data-command="([^"]*)"', form)[1]))
    assert command == {"do": "answer", "question": script.question["id"], "verb": "attack"}
    script.answer()
    while script.question["purpose"] != "turn":
        script.answer()
    assert problem(client.get(address), 409)
