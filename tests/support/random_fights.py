"""Random encounters of each system, and a player who answers anything at random."""

from kampfrunde.core.model.questions import Choice, Roll
from kampfrunde.ennya.setup.sheet_builder import starter as ennya_starter
from kampfrunde.trauma.setup.sheet_builder import starter as trauma_starter
from support.fights import encounter
from support.random_effects import RandomEffects


def _fighters(rng, own_keys):
    sides = ["Red", "Blue", "Green"][: rng.choice([2, 2, 3])]
    return [
        {
            "name": f"Fighter {chr(65 + number)}",
            "side": sides[number % len(sides)],
            "life": rng.randint(4, 18),
            "player": rng.random() < 0.5,
            "hidden": rng.random() < 0.1,
            **own_keys(),
        }
        for number in range(rng.randint(len(sides), 5))
    ]


def _with_waves(rng, fighters):
    """In every third fight. The first fighter of each side is there from the start."""
    if rng.random() < 0.35:
        late = fighters[-1] | {"name": "Fighter Z", "count": rng.randint(1, 2)}
        fighters = [*fighters, late]
        for fighter in [*(each for each in fighters[3:-1] if rng.random() < 0.5), late]:
            fighter["arrives"] = rng.choice([1, 2, 3, 5, 9, "gm"])
    return fighters


def _switches(rng, **values):
    return {key: rng.choice(options) for key, options in values.items()}


def _with_effects(rng, system, fighters, keys):
    """Every second encounter has none, since the rules take other paths then."""
    if rng.random() < 0.5:
        return encounter(system, *fighters, **keys)
    made = RandomEffects(rng, system)
    keys |= made.definitions()
    blade = {"name": "Fang", "damage": "1W6", "skill": "Faust", "on_hit": made.effects(on_hit=True)}
    if system == "ennya":
        blade |= {"ak": 3, "pk": "B"}
        row = {"range": [1, 100], "text": "Odd"}
        keys["critical_table"] = [row | {"effects": made.effects(on_hit=True)}]
    else:
        blade |= {"type": "Sharp", "parry": 5, "modes": ["Cut", {"name": "Jab", "pierce": 1}]}
        if rng.random() < 0.5:
            keys["hits"], tables = made.hit_tables()
            keys["tables"] += tables
            keys["rules"]["resolution"] = "tables"
            fighters[0]["armour"] = {"all": 1, "High": {"Sharp": 2}}
    for fighter in fighters:
        fighter |= made.fighter_keys()
        fighter["weapons"] = ["Fang"] * (rng.random() < 0.3) + fighter["weapons"]
    return encounter(system, *fighters, weapons=[blade], **keys)


def random_ennya(rng):
    catalogue = ennya_starter()
    levels = ["W4", "W6", "W8+1", "W10", "W12-1", "W20", "W30"]

    def own_keys():
        weapons = rng.sample(catalogue.weapons, rng.randint(0, 2))
        return {
            "level": rng.choice(levels),
            "dodge": rng.choice(levels),
            "weapons": [
                {"name": weapon.name.de}
                | ({"ha": rng.randint(0, 2)} if weapon.ha else {})
                | ({"ammunition": rng.randint(0, 2)} if weapon.missile else {})
                for weapon in weapons
            ],
            "armour": rng.choice([{}, "Leder", {"chest": {"name": "Kette", "ha": 1}}]),
            "shield": rng.choice([None, {"name": "Rundschild", "ha": 1}]),
            "anatomy": "Vierbeiner" if weapons and rng.random() < 0.15 else "Mensch",
            "left_handed": rng.random() < 0.2,
            "unaware": rng.random() < 0.1,
            "damage_bonus": rng.randint(-1, 2),
            "tactics": rng.choice(["aggressive", "guarded", "balanced"]),
        }

    rules = _switches(
        rng,
        first_ready=["after_ak", "at_once"],
        defence_declared=["before_roll", "after_roll"],
        failed_aim=["random_part", "miss"],
        table_results=["ask", "apply", "ignore"],
    ) | rng.choice([{}, {"critical_clash": "defender"}, {"defender_critical": False}])
    fighters, keys = _with_waves(rng, _fighters(rng, own_keys)), {"rules": rules}
    if rng.random() < 0.4:
        keys = {"rules": rules | {"distance": "map"}, "map": random_map(rng)}
        with_sizes(rng, fighters, keys["map"])
    return _with_effects(rng, "ennya", fighters, keys)


def random_map(rng):
    width, height = rng.randint(5, 12), rng.randint(5, 10)
    cells = [[column, row] for column in range(width) for row in range(height)]
    cover, obstacles, danger, chasm = (rng.sample(cells, 3) for _ in range(4))
    corner = [rng.randint(1, width - 1), rng.randint(1, height - 1)]
    return {
        "grid": rng.choice(["hex", "square"]),
        "width": width,
        "height": height,
        "cover": cover,
        "obstacles": obstacles,
        "danger": danger,
        "chasm": chasm[: rng.choice([0, 3])],
        "walls": [[[corner[0], 0], corner]],
        "doors": [{"bounds": [corner, [corner[0], corner[1] + 1]], "closed": rng.random() < 0.5}],
    }


def with_sizes(rng, fighters, battle_map):
    """One or two are large, if the map has room for them."""
    if battle_map and battle_map["width"] * battle_map["height"] >= 60:
        for fighter in rng.sample(fighters, 2):
            fighter["size"] = rng.choice([1, 2, 3])


def random_trauma(rng):
    catalogue = trauma_starter()

    def own_keys():
        weapons = rng.sample(catalogue.weapons, rng.randint(0, 2))
        return {
            "attributes": {"RA": rng.randint(30, 130), "SE": rng.randint(10, 80)},
            "skills": {weapon.name.de: rng.randint(40, 110) for weapon in weapons} | {"Faust": 60},
            "weapons": [
                {"name": weapon.name.de}
                | ({"loaded": rng.random() < 0.5} if weapon.load else {})
                | ({"ammunition": rng.randint(0, 3)} if weapon.range else {})
                for weapon in weapons
            ],
            "armour": rng.randint(0, 2),
            "lookout": rng.random() < 0.3,
            "mount": rng.choice([None, None, "Reitpferd"]),
            "speed": rng.choice([0, 0, 2, 8]),
            "tactics": rng.choice(["aggressive", "balanced"]),
        }

    rules = _switches(
        rng,
        special=["tenth", "doubles"],
        declarations=["merged", "separate"],
        movement=["end", "thirds"],
        resolution=["house", "house", "gm"],
    )
    ambush = {"side": "Red", "opener": "Fighter A", "spotting": rng.random() < 0.7}
    fighters = _with_waves(rng, _fighters(rng, own_keys))
    keys = {
        "rules": rules,
        "map": random_map(rng) if rng.random() < 0.6 else None,
        "ambush": ambush if rng.random() < 0.4 else None,
    }
    with_sizes(rng, fighters, keys["map"])
    return _with_effects(rng, "trauma", fighters, keys)


RANDOM_ENCOUNTERS = {"ennya": random_ennya, "trauma": random_trauma}


def random_brawl(rng):
    """Not listed above, since only the conformance suite knows the system."""

    def own_keys():
        return rng.choice([{"template": "Raufbold"}, {"guard": rng.randint(1, 7)}])

    return encounter(
        "brawl",
        *_with_waves(rng, _fighters(rng, own_keys)),
        rules=_switches(rng, ties_hit=[True, False]),
        map=random_map(rng) if rng.random() < 0.3 else None,
    )


def random_details(rng, option):
    """Values that the option offers. None if it has a field with nothing to pick."""
    if option.verb == "use":
        return _random_use(rng, option)
    details = {}
    for field in option.fields:
        subject = details.get("target") or details.get("fighter")
        open_values = [
            each.value
            for each in field.candidates
            if not each.forbidden and (each.only_for is None or subject in each.only_for)
        ]
        if option.verb == "walk":
            details[field.name] = f"{rng.randrange(5)},{rng.randrange(5)}"
        elif field.kind == "picks":
            if not open_values:
                return None
            count = rng.randint(1, min(len(open_values), field.maximum))
            details[field.name] = rng.sample(open_values, count)
        elif field.name == "name" and open_values and rng.random() < 0.8:
            details[field.name] = rng.choice(open_values)
        elif field.kind in ("pick", "cell"):
            if open_values and (field.required or field.kind == "cell" or rng.random() < 0.4):
                details[field.name] = rng.choice(open_values)
            elif field.required:
                return None
        elif "to" not in details and option.verb == "move":
            return None
        elif field.required or (
            field.kind != "headings" and option.verb != "move" and rng.random() < 0.4
        ):
            details[field.name] = _free_value(rng, field)
    return details


def _random_use(rng, option):
    usable = [each for each in option.fields[0].candidates if not each.forbidden]
    if not usable:
        return None
    ability = rng.choice(usable)
    targets = rng.sample(ability.only_for, rng.randint(1, min(ability.most, len(ability.only_for))))
    return {"ability": ability.value} | rng.choice([{}, {"targets": targets}, {"targets": targets}])


def _free_value(rng, field):
    if field.kind in ("number", "minutes"):
        lowest = max(field.minimum, -3)
        return rng.randint(lowest, min(field.maximum, lowest + 6))
    if field.kind == "flag":
        return rng.random() < 0.3
    if field.kind == "dice":
        return rng.choice(["2", "1W4", "2W6+1"])
    return "W10" if field.name in ("level", "against") else "[b]old{x}"


def random_answer(rng, question):
    """Mostly what is suggested, so that the fight gets somewhere."""
    if isinstance(question, Roll):
        if question.words and rng.random() < 0.3:
            return rng.choice(question.words)
        return [rng.randint(1, question.sides) for _ in range(question.count)]
    if rng.random() < 0.7:
        return rng.choice([question.by_tactics, question.by_tactics, question.suggestion])
    option = rng.choice([option for option in question.options if not option.forbidden])
    details = random_details(rng, option)
    return question.by_tactics if details is None else Choice(verb=option.verb, details=details)
