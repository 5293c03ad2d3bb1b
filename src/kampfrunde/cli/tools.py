"""The small subcommands: `check`, `roll` and `examples`."""

from collections.abc import Callable
from typing import Annotated, Any

import typer

from kampfrunde.cli.options import Json, Lang, Seed, console, print_json
from kampfrunde.cli.status import status_table
from kampfrunde.core.chance import Chance, fresh_seed
from kampfrunde.core.dice import parse_dice
from kampfrunde.core.names import Directory
from kampfrunde.formats import encounters
from kampfrunde.wording.words import Words


def _check_encounter(file: str, words: Words, as_json: bool) -> None:
    encounter = encounters.load_encounter(file, words.language)
    start = encounter.start
    if as_json:
        print_json(start.model_dump(mode="json"), indent=2)
        return
    print(
        words.say("cli.checked", title=start.title, system=start.system, count=len(start.fighters))
    )
    console().print(status_table(encounter.system, start, words))


_CHECKS: Directory[Callable[[str, Words, bool], None]] = Directory("what.kind")
_CHECKS.add(["encounter"], _check_encounter)


def check(
    context: typer.Context,
    file: Annotated[str, typer.Argument(metavar="FILE")],
    kind: Annotated[
        str, typer.Option("--as", metavar="KIND", help="What the file is.")
    ] = "encounter",
    as_json: Json = False,
    lang: Lang = None,
) -> None:
    """Validate a file, and show what was read."""
    words = context.obj.speak(lang)
    _CHECKS.find(kind)(file, words, as_json)


def roll(
    context: typer.Context,
    expression: Annotated[list[str], typer.Argument(metavar="EXPRESSION", help="Such as 2W6+1.")],
    seed: Seed = None,
    as_json: Json = False,
    lang: Lang = None,
) -> None:
    """Roll dice."""
    context.obj.speak(lang)
    dice = parse_dice(" ".join(expression))
    chance = Chance(fresh_seed() if seed is None else seed)
    faces = [term.sign * chance.roll(term.sides) for term in dice.terms for _ in range(term.count)]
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
    """List the bundled examples, or print one as a start for a file of your own."""
    words: Words = context.obj.speak(lang)
    bundled = encounters.examples()
    if name is not None:
        if as_json:
            print_json({"name": name, "text": bundled.find(name)})
        else:
            print(bundled.find(name), end="")
        return
    listed: list[dict[str, Any]] = []
    for each in bundled.spellings():
        start = encounters.parse_encounter(bundled.find(each), each, words.language).start
        listed.append({"name": each, "system": start.system, "title": words.show(start.title)})
    if as_json:
        print_json(listed)
        return
    width = max(len(each["name"]) for each in listed)
    for example in listed:
        print(f"{example['name']:<{width}}  {example['title']}")
