"""What an Ennya GM can do at any moment, beyond the overrides of every system."""

from kampfrunde.core import limits, offers
from kampfrunde.core.dice import parse_dice
from kampfrunde.core.errors import IllegalAnswer
from kampfrunde.core.questions import Field, Option, optional_pick, pick
from kampfrunde.core.system import Command, Occasion
from kampfrunde.ennya import clock, dying, events, experience, picks, wear, wounds
from kampfrunde.ennya.fight import Fight
from kampfrunde.ennya.fighter import Fighter


def commands(fight: Fight) -> list[Command]:
    anyone = pick(
        "fighter", offers.named(each for each in fight.fighters if each.status != "removed")
    )
    standing = pick("fighter", offers.named(each for each in fight.fighters if each.active))
    parts = picks.parts(fight.fighters)
    amount = Field(name="amount", kind="number", required=True, minimum=0)
    points = Field(name="amount", kind="number", required=True, minimum=1)
    armour = Field(name="armour", kind="flag", default=True)
    round_number = Field(
        name="round", kind="number", minimum=1, maximum=fight.round + limits.ROUNDS
    )
    minutes = Field(name="minutes", kind="minutes", required=True, minimum=1)
    listed = [
        ("call", (standing, round_number), _call),
        ("damage", (anyone, points, pick("part", parts), armour), _damage),
        ("heal", (anyone, amount, optional_pick("part", parts)), _heal),
        ("first_aid", (anyone,), _first_aid),
        ("bandage", (anyone,), _bandage),
        ("time", (minutes, Field(name="deadly", kind="flag")), _pass_time),
        ("dead", (anyone,), _declare_dead),
        ("repair", (anyone, pick("item", picks.items(fight.fighters)), points), _repair),
        ("rise", (anyone, pick("skill", picks.skills(fight.fighters))), _rise),
    ]
    return [Command(Option(verb=verb, fields=fields), run) for verb, fields, run in listed]


def _fighter(fight: Fight, occasion: Occasion) -> Fighter:
    return fight.fighter(occasion.details["fighter"])


def _call(fight: Fight, occasion: Occasion) -> None:
    if fight.over:
        raise IllegalAnswer("error.fight_over")
    round_number = occasion.details.get("round", max(fight.round, 1))
    earliest = clock.earliest_call(fight, occasion.mid_step)
    if round_number < earliest:
        raise IllegalAnswer("error.round_gone", found=round_number, limit=earliest)
    clock.call(fight, _fighter(fight, occasion), round_number, occasion.mid_step)


def _damage(fight: Fight, occasion: Occasion) -> None:
    victim, details = _fighter(fight, occasion), occasion.details
    part, dice = picks.chosen_part(victim, details["part"]), parse_dice(str(details["amount"]))
    fight.tell(occasion.host, events.GmDamage(fighter=victim.id))
    wounds.hit(fight, occasion.host, victim, victim, part, dice, 0, details["armour"])


def _heal(fight: Fight, occasion: Occasion) -> None:
    patient = _fighter(fight, occasion)
    part = picks.chosen_part(patient, occasion.details.get("part"))
    dying.heal(fight, occasion.host, patient, occasion.details["amount"], part)


def _first_aid(fight: Fight, occasion: Occasion) -> None:
    dying.give_first_aid(fight, occasion.host, _fighter(fight, occasion))


def _bandage(fight: Fight, occasion: Occasion) -> None:
    dying.bandage(fight, occasion.host, _fighter(fight, occasion))


def _pass_time(fight: Fight, occasion: Occasion) -> None:
    minutes = occasion.details["minutes"]
    if not occasion.details.get("deadly"):
        dying.check_nobody_dies(fight, minutes)
    dying.pass_time(fight, occasion.host, minutes)


def _declare_dead(fight: Fight, occasion: Occasion) -> None:
    dying.declare_dead(fight, occasion.host, _fighter(fight, occasion))


def _repair(fight: Fight, occasion: Occasion) -> None:
    owner = _fighter(fight, occasion)
    pieces = picks.chosen_pieces(owner, occasion.details["item"])
    # Destroyed pieces of a suit are passed over. If all are destroyed, the first is refused.
    for piece in [each for each in pieces if each.ha > 0] or pieces:
        wear.repair(fight, occasion.host, owner, piece, occasion.details["amount"])


def _rise(fight: Fight, occasion: Occasion) -> None:
    fighter = _fighter(fight, occasion)
    skill = picks.chosen_skill(fighter, occasion.details["skill"])
    experience.rise(fight, occasion.host, fighter, skill)
