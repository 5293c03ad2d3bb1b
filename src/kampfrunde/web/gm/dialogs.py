"""The contents of the screen's dialogs and folded forms, fetched when they are opened."""

from collections.abc import Callable, Iterable
from typing import Any

from kampfrunde.campaign.library.party import Party
from kampfrunde.core.base.errors import NotFound, StaleQuestion
from kampfrunde.core.base.names import fold
from kampfrunde.core.base.records import Label
from kampfrunde.core.content.roster import entry_name
from kampfrunde.core.model.questions import Decision, Option
from kampfrunde.core.model.snapshot import Sheet
from kampfrunde.web.gm.log import log_entries
from kampfrunde.web.gm.value_editor import chapters, value_sections
from kampfrunde.web.http.rendering import render
from kampfrunde.web.session.open_fights import OpenFight
from kampfrunde.web.views.searching import LONGEST_PICK_LIST, MATCHES_SHOWN, matching
from kampfrunde.wording.sentences import Sentences
from kampfrunde.wording.words import Words

_WHOLE_LOG_STEPS = 2000
_MARKS = ("published", "reading", "house")
# What is needed every evening stands above the sheet.
_QUICK = ("damage", "heal", "condition", "reveal", "call")
# Of the rest, what takes a fighter out comes last.
_RANKS = {"modifier": -1, "lift": -1, "set": 1, "dead": 2, "remove": 3}


def _fighter(fight: OpenFight, words: Words, subject: str) -> str:
    sheet = fight.fighter(subject)
    system = fight.system
    live = system.restore(fight.state)
    glance = live.at_a_glance(live.by_id[sheet.id])
    options = [own for each in fight.overrides if (own := _for_fighter(each, sheet, glance))]
    # The quick button calls for now; a call for another round needs the form.
    rest = [it for it in options if it.verb not in _QUICK or (it.verb == "call" and it.fields[1:])]
    return render(
        "gm/dialogs/fighter.html",
        words,
        sheet=sheet,
        snapshot=fight.state,
        fight_id=fight.id,
        glance=glance,
        quick={each.verb: each for each in options if each.verb in _QUICK},
        searches={"weapon": f"/fights/{fight.id}/dialog/weapons?subject="},
        seat=fight.journal.seats[sheet.id],
        defences=system.defences,
        sentences=sheet.abilities and Sentences.in_fight(fight.state, words, for_the_gm=True),
        chapters=chapters(sheet, words),
        options=sorted(rest, key=lambda each: _RANKS.get(each.verb, 0)),
    )


def _for_fighter(option: Option, sheet: Sheet, glance: dict[str, Any]) -> Option | None:
    """The override with only this fighter's parts, gear and skills, if it has any use."""
    lead = next((each for each in option.fields if each.name in ("fighter", "fighters")), None)
    offered = lead and any(each.value == sheet.id for each in lead.candidates)
    if not (offered and _is_called_for(option.verb, sheet, glance)):
        return None
    fields = []
    for field in option.fields:
        if field.kind == "picks":
            fields.append(field.model_copy(update={"default": (sheet.id,)}))
            continue
        if option.verb == "equip" and len(field.candidates) > LONGEST_PICK_LIST and field != lead:
            fields.append(field.model_copy(update={"kind": "text", "candidates": ()}))
            continue
        own = tuple(each for each in field.candidates if sheet.id in (each.only_for or [sheet.id]))
        if field.kind == "pick" and field.required and not own:
            return None
        fields.append(field.model_copy(update={"candidates": own}))
    return option.model_copy(update={"fields": tuple(fields)})


def _is_called_for(verb: str, sheet: Sheet, glance: dict[str, Any]) -> bool:
    """Conditions and wounds are taken off on the card."""
    is_spent = any(it.left < it.full for it in sheet.pools) or any(
        it.left != it.uses for it in sheet.abilities
    )
    called_for = {"reveal": sheet.hidden, "lift": sheet.modifiers, "refill": is_spent}
    called_for |= dict.fromkeys(("cure", "mend", "first_aid", "bandage"), False)
    called_for |= glance.get("calls_for", {})
    ends_a_condition = any(verb in each.definition.ended_by for each in sheet.conditions)
    return bool(called_for.get(verb, True)) or ends_a_condition


def _settings(fight: OpenFight, words: Words, _: str) -> str:
    snapshot: Any = fight.state
    sections = value_sections(snapshot.rules, words.say("page.switches"), "rules.", words)
    general = [
        each
        for each in fight.overrides
        if (lead := each.fields[0]).name not in ("fighter", "who")
        and (lead.kind not in ("pick", "picks") or lead.candidates or not lead.required)
    ]
    return render(
        "gm/dialogs/settings.html",
        words,
        snapshot=snapshot,
        sections=sections,
        options=general,
        fight_id=fight.id,
    )


def _add(fight: OpenFight, words: Words, search: str) -> str:
    encounter, snapshot = fight.journal.encounter_now(), fight.state
    # A player's character is one of a kind, and comes from the party with their wounds.
    others = (each for each in encounter.reinforcements() if not each.player)
    names = _matches((entry_name(each, encounter.sheet_builder) for each in others), search, words)
    party = Party(fight.campaign.library(snapshot.system), words.language)
    return render(
        "gm/dialogs/add_fighter.html",
        words,
        snapshot=snapshot,
        fight_id=fight.id,
        names=names[:MATCHES_SHOWN],
        left_out=len(names[MATCHES_SHOWN:]),
        absent=party.absent_from(fight.id, fight.journal.checkpoint),
    )


def _weapon_offers(fight: OpenFight, words: Words, search: str) -> str:
    weapons = fight.journal.encounter_now().sheet_builder.weapons
    names = _matches((each.name for each in weapons), search, words)
    return render("shared/offers.html", words, names=names[:MATCHES_SHOWN], suggests={})


def _matches(labels: Iterable[Label], search: str, words: Words) -> list[str]:
    in_order = sorted(labels, key=lambda label: fold(words.show(label)))
    return list(dict.fromkeys(map(words.show, matching(in_order, Label.spellings, search))))


def _option(fight: OpenFight, words: Words, subject: str) -> str:
    """The form for an option of the open decision. A forbidden one is sent with `allow`.

    `subject` is the verb and the question's id, as a tab may still show an earlier question.
    """
    verb, _, shown = subject.partition(" ")
    question = fight.question
    options = question.options if isinstance(question, Decision) else ()
    option = next((each for each in options if each.verb == verb), None)
    if question is None or question.id != shown or option is None:
        raise StaleQuestion("error.stale")
    command = {"do": "answer", "question": question.id, "verb": verb}
    allow = {"allow": True} if option.forbidden else {}
    return render("gm/dialogs/option.html", words, option=option, command=command | allow)


def _rule(_: OpenFight, words: Words, subject: str) -> str:
    if not words.has(f"rule.{subject}.title"):
        raise NotFound("error.no_such_page")
    texts = {mark: words.say(key) for mark in _MARKS if words.has(key := f"rule.{subject}.{mark}")}
    book, number = subject[:1], int(subject[1:])
    neighbours = {"prev": f"{book}{number - 1}", "next": f"{book}{number + 1}"}
    neighbours = {way: each for way, each in neighbours.items() if words.has(f"rule.{each}.title")}
    return render("gm/dialogs/rule.html", words, rule=subject, texts=texts, neighbours=neighbours)


def _log(fight: OpenFight, words: Words, _: str) -> str:
    return render(
        "gm/dialogs/log.html", words, entries=log_entries(fight.journal, words, _WHOLE_LOG_STEPS)
    )


DIALOGS: dict[str, Callable[[OpenFight, Words, str], str]] = {
    "fighter": _fighter,
    "table": _settings,
    "add": _add,
    "weapons": _weapon_offers,
    "option": _option,
    "rule": _rule,
    "log": _log,
}
