"""What a release promises to programs and files: for each place, the names that it offers.

A place that ends in NEEDS lists what a caller must give. Later releases may need less, and may
offer more.
"""

import contextlib
import dataclasses
import inspect
import io
import json
import tempfile
from collections import defaultdict
from pathlib import Path
from unittest import mock

import typer
from pydantic import TypeAdapter

import kampfrunde
from kampfrunde.campaign.campaign import Campaign
from kampfrunde.campaign.history.answers import PastRoll
from kampfrunde.campaign.storage.stored_names import stored_classes
from kampfrunde.cli import usage
from kampfrunde.cli.main import application, run
from kampfrunde.core.content.kinds import kinds_of
from kampfrunde.core.model.abilities import KnownAbility, Pool
from kampfrunde.core.model.answers import Answer
from kampfrunde.core.model.conditions import BorneCondition
from kampfrunde.core.model.questions import Candidate, Choice, Field, Option, Rolled
from kampfrunde.core.model.snapshot import Sheet, Snapshot
from kampfrunde.formats.encounter.reading import examples
from kampfrunde.formats.spreadsheets.importing import importable
from kampfrunde.formats.spreadsheets.vocabulary import TABLE, vocabulary
from kampfrunde.systems import SYSTEMS
from kampfrunde.trauma.model.hits import Injury
from kampfrunde.wording.catalogues import catalogue
from support.web import EXAMPLES, Script, client_for

NEEDS = " needs"
# The records have further fields, which docs/python-api.md does not promise.
PUBLIC_FIELDS = {
    "Question": "id fighter purpose",
    "Roll": "count sides words",
    "Decision": "options suggestion",
    "Event": "kind round audience rule fighter target",
}
REACHED_FIELDS = {
    "option": (Option, "verb fields forbidden"),
    "field": (Field, "name kind required default candidates maximum"),
    "candidate": (Candidate, "value label forbidden only_for most note"),
    "suggestion": (Choice, "verb details"),
    "state": (Snapshot, "round fighters"),
    "fighter": (Sheet, "id name side player status life max_life conditions abilities pools notes"),
    "condition": (BorneCondition, "until tick_in"),
    "ability": (KnownAbility, "uses left ready_in"),
    "pool": (Pool, "name left full"),
    "injury": (Injury, "text zone"),
    "past roll": (PastRoll, "roll rolled"),
    "rolled": (Rolled, "total faces word"),
    "dropped answer": (Answer, "value"),
}
FEW = "--fights 2 --seed 1 --jobs 1"
JSON_RUNS = {
    "roll": "1W6",
    "examples": "",
    "examples ennya-duell": "",
    "check ennya-orks": "",
    "check ennya-hexer": "",
    "check trauma-krake": "",
    "check trauma-hinterhalt": "",
    "check --as ennya-weapons": "weapons.csv",
    "check --as table": "table.csv",
    "play ennya-duell": "--seed 1 --dice digital",
    "odds ennya-duell": "Isaura Gernot",
    "odds ennya-hexer": "Mirja Hedda",
    "odds ennya-hexer --ability Heilzauber": "Mirja Hedda",
    "odds trauma-hinterhalt": "Ritter Knappe",
    "simulate ennya-duell": FEW,
    "evening ennya-orks ennya-orks": "--care bandage --evenings 2 --seed 1 --jobs 1",
    "balance vary ennya-duell": f"Gernot.count 1 {FEW}",
    "balance opponents ennya-duell": f"Gernot {FEW}",
    "balance weapons ennya": f"Axt Dolch {FEW}",
}
FILES = {"weapons.csv": "Waffe;AK;PK;Schaden\nAxt;4;B;1W8", "table.csv": "Wurf;Text\n1-6;Regen"}
ONLY_TEXTS = ("ask.roll", "roll.damage_to", "roll.resistance", "verb.person", "verb.tactics")
TYPED = "\nundo\nfinish\n"
# Their keys are a file's or a run's own, such as names and numbers.
FREE_KEYS = ("damage", "parts", "disable", "wear", "rounds", "examples", "skills", "attributes")
FREE_KEYS += ("healing", "tactics", "conditions", "tables", "cost", "multiply")
FREE_KEYS += ("forbidden", "sides", "fighters", "scores", "against", "weapons", "spots_ambush")


def surface():
    found = defaultdict(set)
    for source in (_python, _commands, _printed_json, _web_api, _events, _verbs, _files):
        for place, names in source():
            found[place].update(names)
    return {place: sorted(names) for place, names in sorted(found.items()) if names}


def broken(promised, offered):
    for place, names in promised.items():
        if not place.endswith(NEEDS):
            yield from (f"{place} lost {n}" for n in names if n not in offered.get(place, ()))
    for place, names in offered.items():
        if place.endswith(NEEDS) and place.removesuffix(NEEDS) in promised:
            yield from (f"{place} {n} now" for n in names if n not in promised.get(place, ()))


def _python():
    yield "python", kampfrunde.__all__
    members = {name: each for name, each in vars(kampfrunde.Fight).items() if name[0] != "_"}
    yield "python Fight", members
    callables = {f"Fight.{name}": each for name, each in members.items()}
    for name, each in (callables | {n: getattr(kampfrunde, n) for n in kampfrunde.__all__}).items():
        if inspect.isfunction(each):
            yield f"python {name}()", ["()"]
            yield from _signature(f"python {name}()", each)
        elif inspect.isclass(each):
            bases = [base for base in each.__mro__[1:] if base in vars(kampfrunde).values()]
            yield f"python {name}", [f"is a {base.__name__}" for base in bases]
    named = {name: (getattr(kampfrunde, name), fields) for name, fields in PUBLIC_FIELDS.items()}
    for name, (kind, fields) in (named | REACHED_FIELDS).items():
        yield f"python {name}", kind.__annotations__.keys() & fields.split()
    yield "python Odds", kampfrunde.Odds.model_fields
    yield "python Simulation", kampfrunde.Simulation.model_fields
    yield "python Update", [each.name for each in dataclasses.fields(kampfrunde.Update)]


def _signature(place, function):
    parameters = inspect.signature(function).parameters.values()
    for number, each in enumerate(each for each in parameters if each.name != "self"):
        bare = str(each.replace(annotation=each.empty))
        yield place, [f"{number}: {bare}" if each.kind <= each.POSITIONAL_OR_KEYWORD else bare]
        if each.default is each.empty and not bare.startswith("*"):
            yield place + NEEDS, [each.name]


def _commands():
    for name, command in usage.commands(typer.main.get_command(application())):
        yield name, getattr(command, "commands", ())
        parameters = usage.parameters(command)
        arguments = [each for each in parameters if each.param_type_name == "argument"]
        yield name, [f"{number}: {each.metavar}" for number, each in enumerate(arguments)]
        yield name, [flag for each in parameters if each not in arguments for flag in each.opts]
        yield name + NEEDS, [each.metavar for each in parameters if each.required]


def _printed_json():
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        for name, text in FILES.items():
            Path(name).write_text(text, encoding="utf-8")
        for command, rest in JSON_RUNS.items():
            printed = _output_of([*command.split(), *rest.split(), "--json", "--lang", "en"])
            if not command.startswith("play"):
                yield from _keys(f"json {command}", json.loads(printed))
                continue
            for line in map(json.loads, printed.splitlines()):
                if line["kind"] in ("began", "retracted", "ended"):
                    yield f"json play {line['kind']}", line


def _output_of(arguments):
    with (
        mock.patch("sys.stdin", io.StringIO(TYPED)),
        contextlib.redirect_stderr(io.StringIO()),
        contextlib.redirect_stdout(io.StringIO()) as out,
    ):
        assert run(arguments) == 0, arguments
    return out.getvalue()


def _keys(place, value, free=False):
    if isinstance(value, list):
        for each in value:
            yield from _keys(f"{place} []", each)
    elif isinstance(value, dict) and value.keys() != {"de", "en"}:
        if not free:
            yield place, value
        for key, each in value.items():
            if free:
                yield from _keys(f"{place} *", each)
            else:
                yield from _keys(f"{place} {key}", each, key in FREE_KEYS)


def _schema(place, schema, root, is_input):
    """By path, so that classes may be renamed."""
    while "$ref" in schema:
        target = root
        for part in schema["$ref"].split("/")[1:]:
            target = target[part]
        schema = target
    for each in (*schema.get("anyOf", ()), *schema.get("oneOf", ())):
        yield from _schema(place, each, root, is_input)
    if words := schema.get("enum") or ("const" in schema and [schema["const"]]):
        yield place, [f"={word}" for word in words]
    for key, mark in (("items", "[]"), ("additionalProperties", "*")):
        if isinstance(schema.get(key), dict):
            yield from _schema(f"{place} {mark}", schema[key], root, is_input)
    fields = schema.get("properties", {})
    if fields and fields.keys() != {"de", "en"}:
        if variant := fields.get("do"):
            place += " " + "|".join(variant.get("enum") or [variant["const"]])
        yield place, fields
        if is_input:
            yield place + NEEDS, schema.get("required", ())
        for key, each in fields.items():
            yield from _schema(f"{place} {key}", each, root, is_input)


def _web_api():
    with (
        tempfile.TemporaryDirectory() as folder,
        Campaign(Path(folder, "campaign.sqlite3")) as campaign,
        client_for(campaign) as client,
    ):
        description = client.get("/api/v1/openapi.json").json()
        for system, example in (EXAMPLES | {"trauma": "trauma-hinterhalt"}).items():
            for option in client.get(f"{Script(client, example).url}/overrides").json():
                place = f"{system} override {option['verb']}"
                yield f"{system} overrides", [option["verb"]]
                yield place, [each["name"] for each in option["fields"]]
                yield place + NEEDS, [each["name"] for each in option["fields"] if each["required"]]
    for path, methods in description["paths"].items():
        for method, route in methods.items():
            place = f"{method.upper()} {path}"
            yield place, [*route["responses"], *(p["name"] for p in route.get("parameters", ()))]
            parts = {"body": route.get("requestBody")} | route["responses"]
            for name, part in parts.items():
                if part:
                    schema = part["content"]["application/json"]["schema"]
                    where = "refusal" if name[0] in "45" else f"{place} {name}"
                    yield from _schema(where, schema, description, name == "body")


def _events():
    for stored in stored_classes().values():
        package, kind = stored.name.split(".")[0], stored.kind
        name = _event_kind(kind)
        if name and package in ("core", *(system.name for system in SYSTEMS)):
            yield f"{package} events", [name]
            schema = kind.model_json_schema(mode="serialization")
            for shared in kampfrunde.Event.model_fields:
                schema["properties"].pop(shared, None)
            schema["properties"] = {
                key: {} if "Message" in json.dumps(each) else each  # It is printed as text.
                for key, each in schema["properties"].items()
            }
            yield from _schema(f"{package} event {name}", schema, schema, False)


def _event_kind(kind):
    field = issubclass(kind, kampfrunde.Event) and kind.model_fields["kind"]
    return field.default if field and not field.is_required() else None


def _verbs():
    """No list has the verbs, details and purposes of all questions, but each has its text."""
    groups = {"verb": "verbs", "detail": "details", "ask": "purposes", "roll": "purposes"}
    for key in catalogue("en"):
        group, _, name = key.partition(".")
        if group in groups and key not in ONLY_TEXTS:
            yield f"question {groups[group]}", [name.removesuffix("_of")]


def _files():
    yield "examples", examples().spellings()
    for system in SYSTEMS:
        schema = TypeAdapter(system.file_model).json_schema()
        del schema["$defs"]["Map"]["properties"]["picture"]  # Only a campaign can hold one.
        yield from _schema(f"{system.name} file", schema, schema, True)
        for key, kind in kinds_of(system).items():
            if not kind.single:
                names = [name for each in kind.house for name in each.name.spellings()]
                yield f"{system.name} house {key}", names
        yield f"{system.name} imports", importable(system)
    for system, kind in [(None, TABLE), *((s, k) for s in SYSTEMS for k in importable(s))]:
        terms = vocabulary(system, kind).keys
        yield f"{system.name if system else 'table'} headers", terms.all_of(terms)
