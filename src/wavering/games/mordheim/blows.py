"""Before the dice: how many attacks each weapon makes, at what Strength, and what they need to hit."""

from dataclasses import dataclass
from functools import lru_cache

from wavering.core.battle import Fighter
from wavering.core.bearers import bonus, modifiers
from wavering.core.memory import remembered
from wavering.core.orders import Attack
from wavering.core.tape import Tape
from wavering.core.words import signed
from wavering.games.mordheim.lists import FIST, Gear, carried
from wavering.games.mordheim.melee import first_round, frenzied, other_hand
from wavering.games.mordheim.options import MordheimBattle


@dataclass(slots=True, eq=False)
class Blows:
    """A warrior's attacks with one weapon."""

    weapon: Gear
    melee: bool
    count: int
    strength: int
    injury: int
    words: str  # the Strength, and what went into it


@remembered
def melee_blows(attacker: Fighter, main: Gear, extra: bool | None) -> list[Blows]:
    if "pistol" in main.rules:
        held = [(main, min(2, attacker.gear.count(main.id)))]
    else:
        attacks = attacker.stat("a") * (2 if frenzied(attacker) else 1)
        held = [(main, min(attacks, 1) if main is FIST else attacks)]
        if (second := other_hand(attacker, main, extra)) and second.kind != "shield":
            held = [(main, attacks + 1)] if second is main else [*held, (second, 1)]
    return [_in_melee(attacker, weapon, count) for weapon, count in held if count]


def _in_melee(attacker: Fighter, weapon: Gear, count: int) -> Blows:
    base, added = weapon.strength, list[tuple[int, str]]()
    if weapon.kind == "melee":
        tired = "tiring" in weapon.rules and not first_round(attacker)
        base = attacker.stat("s")
        added = [(0 if tired else weapon.strength, str(weapon)), *modifiers(attacker, "strength", ("melee",))]
    strength = base + sum(amount for amount, _ in added)
    return Blows(weapon, True, count, strength, bonus(attacker, "injury"), f"S {base}{signed(added)}")


def to_hit(battle: MordheimBattle, attacker: Fighter, target: Fighter, weapon: Gear) -> tuple[int, str]:
    """The roll that a blow needs, and why."""
    least = battle.options.afraid_needs if attacker.has("afraid") else 0
    return (least, "afraid") if least == 6 else _by_skill(attacker.stat("ws"), target.stat("ws"), weapon, least)


@lru_cache(maxsize=1024)
def _by_skill(ours: int, theirs: int, weapon: Gear, least: int) -> tuple[int, str]:
    need = 3 if ours > theirs else 5 if theirs > 2 * ours else 4
    if least > need - weapon.hit:
        return least, "afraid"
    return need - weapon.hit, f"WS {ours} against {theirs}{signed([(weapon.hit, str(weapon))]) if weapon.hit else ''}"


def shots(tape: Tape, attacker: Fighter, target: Fighter, weapon: Gear, order: Attack) -> tuple[Blows, int, str]:
    """The shots, the roll that each needs, and why."""
    placed = tape.placed(attacker.name, target.name)
    far = not tape.within(attacker.name, target.name, weapon.reach / 2) if placed else attacker.has("long-range")
    return _shots(attacker, weapon, bool(order.extra), far, target.has("in-cover"), *modifiers(target, "hit-taken"))


@remembered
def _shots(
    attacker: Fighter, weapon: Gear, extra: bool, far: bool, covered: bool, *theirs: tuple[int, str]
) -> tuple[Blows, int, str]:
    moved = attacker.has("moved")
    twice = "twice" in weapon.rules and extra and not moved and not far
    every = (
        (weapon.hit, str(weapon)),
        (-covered, "cover"),
        (-far, "long range"),
        (-moved, "moved"),
        (-twice, "two shots"),
        *theirs,
    )
    need = 7 - attacker.stat("bs") - sum(amount for amount, _ in every)
    blows = Blows(weapon, False, 1 + twice, weapon.strength, 0, f"S {weapon.strength}")
    return blows, need, f"BS {attacker.stat('bs')}{signed(every)}"


def has_brace(fighter: Fighter, weapon: Gear) -> bool:
    return "pistol" in weapon.rules and carried(fighter, "ranged").count(weapon) > 1
