"""The fight screen, as regions of HTML that the page swaps in."""

from collections.abc import Mapping
from functools import cache, partial
from itertools import groupby
from typing import Any

from markupsafe import escape

from kampfrunde.campaign.history.glances import Glances, glances_at
from kampfrunde.campaign.visibility.shown_names import shown_names
from kampfrunde.core.base.errors import StaleQuestion
from kampfrunde.core.base.names import quoted
from kampfrunde.core.effects.ability_questions import VERB as USE
from kampfrunde.core.model.questions import Decision, Question, Roll, find_candidate
from kampfrunde.core.model.snapshot import Sheet, Snapshot
from kampfrunde.typed_lines.interpreter import TypedRoll
from kampfrunde.web.battlemap.scene import scene
from kampfrunde.web.battlemap.waves import waves
from kampfrunde.web.gm.changed_results import changed_results
from kampfrunde.web.gm.known_parts import without_known_entries, without_known_forms
from kampfrunde.web.gm.log import has_older_entries, log_entries
from kampfrunde.web.gm.new_conditions import made_up_conditions
from kampfrunde.web.gm.party_notices import party_notices
from kampfrunde.web.gm.roles import roles
from kampfrunde.web.http.rendering import render
from kampfrunde.web.session.commands import Outcome
from kampfrunde.web.session.open_fights import OpenFight
from kampfrunde.web.views.decision_buttons import decision_view
from kampfrunde.web.views.grouping import by_side, chips
from kampfrunde.web.views.ticks import ticks_until
from kampfrunde.wording.fighter_effects import badges
from kampfrunde.wording.sentences import Sentences
from kampfrunde.wording.words import Words

LOG_STEPS = 12


def screen(fight: OpenFight, words: Words, whole_page: bool = False) -> dict[str, Any]:
    """Each card is a region of its own within "fighters", so that few have to be swapped."""
    journal, snapshot, question = fight.journal, fight.state, fight.question
    present = [sheet for sheet in snapshot.fighters if sheet.takes_part()]
    asked = {each.fighter for each in fight.questions}
    # From the step's start, so that a fighter in mid-turn is still shown as due.
    glances = glances_at(journal.checkpoint.step.start, fight.system)
    sides = by_side(present)
    places = {sheet.id: f"card-{number}" for number, sheet in enumerate(snapshot.fighters)}
    all_cards = _cards(fight, words, glances, places) | _tallies(sides, words)
    knowledge = fight.gm_knowledge()
    decision = question if isinstance(question, Decision) else None
    marked = roles(question, journal.checkpoint.step)
    colours = {side: knowledge.colour_of(side) for side in snapshot.sides()}
    values = {
        "fight_id": fight.id,
        "snapshot": snapshot,
        "journal": journal,
        "names": knowledge.names,
        "present": present,
        "standing": [sheet for sheet in present if sheet.status == "fighting"],
        "question": question,
        "asked": asked,
        "glance": glances,
        "plans": knowledge.plans(),
        "roles": marked,
        "chips": chips,
        "ticks_until": ticks_until,
        "colours": colours,
        "waves": waves(snapshot),
        "has_party": snapshot.over and fight.has_party,
        "decision": decision and decision_view(knowledge, decision, words, whole_page),
        "report": changed_results(journal, words),
        "entries": log_entries(journal, words, LOG_STEPS),
        "has_older_entries": has_older_entries(journal, LOG_STEPS),
    }
    regions = {
        name: render(f"gm/{name}.html", words, **values) for name in ("clock", "question", "log")
    }
    listed = _list_values(snapshot, sides, places) | {"colours": colours, "waves": values["waves"]}
    as_html = partial(render, "gm/fighters.html", words, **listed)
    regions["fighters"] = fight.reused(("list", words.language), (listed,), as_html)
    timeline = f"{snapshot.system}/timeline.html"
    regions["timeline"] = "" if snapshot.over else render(timeline, words, **values)
    notices = [words.message(notice) for notice in journal.notices]
    battle_map = scene(knowledge, decision, words, asked, snapshot.round, marked)
    # Last, since a job keeps the campaign from when it first asks for it.
    regions["question"] = party_notices(fight, words) + regions["question"]
    return {
        "revision": fight.revision,
        "regions": regions | all_cards,
        "list_with_cards": as_html(cards=all_cards) if whole_page else None,
        "asked": sorted(filter(None, asked)),
        "roles": marked,
        "notices": notices,
        "line_hint": _line_hint(question, words),
        "map": battle_map,
    }


def changes_since(
    revision: str, fight: OpenFight, words: Words, whole_page: bool = False
) -> dict[str, Any]:
    """The screen, without the regions that a tab at this revision has already."""
    whole = screen(fight, words, whole_page)
    regions = whole["regions"]
    had = fight.last_screen[1] if fight.last_screen[0] == (revision, words.language) else {}
    fight.last_screen = (fight.revision, words.language), regions
    if had.get("fighters") != regions["fighters"]:  # That region is swapped, so its cards go too.
        return whole
    changed = {name: html for name, html in regions.items() if had.get(name) != html}
    for name, shortened in (("log", without_known_entries), ("question", without_known_forms)):
        if name in changed:
            changed[name] = shortened(changed[name], had[name])
    return whole | {"regions": changed}


def _cards(
    fight: OpenFight, words: Words, glances: Glances, places: dict[str, str]
) -> dict[str, str]:
    """Each card's HTML, by its element's id. Only cards whose inputs changed are rendered."""
    snapshot = fight.state
    # A card reads only these of the snapshot. The hash saves comparing 500 names 500 times.
    names = hash(tuple(sheet.name for sheet in snapshot.fighters))
    shared = snapshot.over, snapshot.counts_distance(), names
    known_as = shown_names(fight.journal.checkpoint)
    sentences = cache(lambda: Sentences.in_fight(snapshot, words, for_the_gm=True))
    made_up = made_up_conditions(fight).keys()
    card = partial(render, "gm/card.html", words, snapshot=snapshot, sentences=sentences)
    rendered = {}
    for sheet in snapshot.fighters:
        if not sheet.takes_part():
            continue
        values = {
            "sheet": sheet,
            "seat": fight.journal.seats[sheet.id],
            "glance": glances[sheet.id] | {"due": None},
            "known_as": known_as.get(sheet.id, sheet.name),
            "conditions": sheet.conditions and badges(sheet, snapshot.round, with_secrets=True),
            "made_up": sheet.conditions and set(made_up),
        }
        slot, inputs = (words.language, sheet.id), (values, shared)
        rendered[places[sheet.id]] = fight.reused(slot, inputs, partial(card, **values))
    return rendered


def _list_values(
    snapshot: Snapshot, sides: dict[str, list[Sheet]], places: dict[str, str]
) -> dict[str, Any]:
    """The sides, with an empty place for each card. So the list seldom changes."""
    return {
        "sides": {side: [places[each.id] for each in sheets] for side, sheets in sides.items()},
        "may_give_up": {
            side
            for side, sheets in sides.items()
            if not snapshot.over and any(each.status == "fighting" for each in sheets)
        },
        "cards": {},
    }


def _line_hint(question: Question | None, words: Words) -> str:
    if question is None:
        return words.say("page.line_over")
    if isinstance(question, Roll):
        return words.say("page.line_roll")
    if isinstance(question, Decision) and question.suggestion.verb == USE:
        # A name alone is then for that ability, where it would otherwise be an attack.
        use = next(each for each in question.options if each.verb == USE)
        ability = find_candidate(use.fields[0], question.suggestion.details["ability"])
        return words.say("page.line_ability", name=ability.label)
    is_defence = isinstance(question, Decision) and question.topic == "defence"
    own = f"page.line_{'defence' if is_defence else question.purpose}"
    return words.say(own if words.has(own) else "page.line_decision")


def _tallies(sides: dict[str, list[Sheet]], words: Words) -> dict[str, str]:
    """How many of each side still stand: regions of their own, like the cards."""
    tallies: dict[str, str] = {}
    for number, sheets in enumerate(sides.values()):
        standing = sum(sheet.status == "fighting" for sheet in sheets)
        text = words.say("page.standing", count=len(sheets), standing=standing)
        tallies[f"card-side-{number}"] = escape(text)
    return tallies


def _dice_taken(rolls: list[TypedRoll], names: Mapping[str, str], words: Words) -> str:
    """Says who rolled only where that changes."""
    taken = []
    for fighter, own in groupby(rolls, lambda each: each.roll.fighter):
        dice = [
            words.say("page.die_taken", roll=each.roll.prompt, typed=each.typed) for each in own
        ]
        taken.append(words.say("page.dice_taken", fighter=names.get(fighter or ""), dice=dice))
    return " ".join(taken)


def feedback(fight: OpenFight, outcome: Outcome) -> dict[str, Any]:
    """`error` belongs beside the field that was used; `notices` are about the fight."""
    words, error = outcome.words, outcome.error
    names = fight.state.names()
    dropped = [words.answer(each, names) for update in outcome.updates for each in update.dropped]
    notices = [words.say("cli.dropped", answers="; ".join(dropped))] if dropped else []
    rolls = [each for each in outcome.updates if isinstance(each, TypedRoll)]
    if rolls and len(outcome.updates) > 1:  # The GM never saw these questions.
        notices.insert(0, _dice_taken(rolls, names, words))
    if outcome.unused:
        notices.append(words.say("cli.unused", found=quoted(" ".join(outcome.unused))))
    if outcome.notice:
        notices.append(outcome.notice)
    if isinstance(error, StaleQuestion):
        notices.append(words.say("page.came_too_late"))
    return {
        "error": words.error(error) if error and not isinstance(error, StaleQuestion) else None,
        "refused": error is not None,
        "changed": bool(outcome.updates),
        "notices": notices,
    }
