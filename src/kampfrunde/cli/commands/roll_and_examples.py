"""The small subcommands: `roll` and `examples`."""

from typing import Annotated, Any

import typer

from kampfrunde.cli.options import Json, Lang, Seed, print_json
from kampfrunde.core.dice.notation import parse_dice
from kampfrunde.core.dice.rng import Rng
from kampfrunde.core.schema.field_types import seed_or_fresh
from kampfrunde.wording.words import Words


def roll(
    context: typer.Context,
    expression: Annotated[list[str], typer.Argument(metavar="EXPRESSION")],
    seed: Seed = None,
    as_json: Json = False,
    lang: Lang = None,
) -> None:
    context.obj.speak(lang)
    dice = parse_dice(" ".join(expression))
    rng = Rng(seed_or_fresh(seed))
    faces = [term.sign * rng.roll(term.sides) for term in dice.terms for _ in range(term.count)]
    total = sum(faces) + dice.bonus
    if as_json:
        bounds = {"min": dice.minimum, "max": dice.maximum}
        print_json({"expression": dice.notation(), "faces": faces, "total": total, **bounds})
        return
    summands = faces + [dice.bonus] * bool(dice.bonus)
    arithmetic = " + ".join(map(str, summands)).replace("+ -", "- ") + " = "
    print(f"{dice.notation()}: {arithmetic if len(summands) > 1 else ''}{total}")


def examples(
    context: typer.Context,
    name: Annotated[str | None, typer.Argument(metavar="[NAME]")] = None,
    as_json: Json = False,
    lang: Lang = None,
) -> None:
    from kampfrunde.formats.encounter import reading  # `roll` need not wait for the games.

    words: Words = context.obj.speak(lang)
    bundled = reading.examples()
    if name is not None:
        if as_json:
            print_json({"name": name, "text": bundled.find(name)})
        else:
            print(bundled.find(name), end="")
        return
    listed: list[dict[str, Any]] = []
    for each in bundled.spellings():
        start = reading.parse_encounter(bundled.find(each), each, words.language).start
        listed.append({"name": each, "system": start.system, "title": words.show(start.title)})
    if as_json:
        print_json(listed)
        return
    width = max(len(each["name"]) for each in listed)
    for example in listed:
        print(f"{example['name']:<{width}}  {example['title']}")
