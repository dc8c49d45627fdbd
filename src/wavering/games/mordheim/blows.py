"""Before the dice: how many attacks each weapon makes, at what Strength, and what they need to hit."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from wavering.engine.tape import Tape
from wavering.games.mordheim.engagement import first_round, was_charged
from wavering.games.mordheim.frenzy import frenzied
from wavering.games.mordheim.gear import CLAWS, FIST, GEAR, Gear, carried, times
from wavering.games.mordheim.hands import held
from wavering.model.battle import Fighter, Mark
from wavering.model.words import signed

_LIMBS = [gear for gear in GEAR.values() if gear.kind == "limb" and "free" not in gear.rules]
_BLUNTED_STING = 2


@dataclass(slots=True, eq=False)
class Blows:
    """A warrior's attacks with one weapon."""

    weapon: Gear
    melee: bool
    count: int
    strength: int
    injury: int
    words: str  # the Strength, and what went into it
    coated: bool = False  # his poisons are on this weapon
    lotus: bool = False  # a 6 to hit wounds this foe unrolled
    sure: bool = False  # these are such hits
    crack: bool = False  # the whipcrack of one who was charged


def melee_blows(attacker: Fighter, main: Gear, extra: bool | None) -> list[Blows]:
    """gear.melee: his Attacks go with the main weapon, and each other weapon or limb adds one."""
    if "innate" in main.rules:
        return [innate(attacker, main, _attacks(attacker, main) if "hugs" in main.rules else 1)]
    beside = [] if "pistol" in main.rules else [item for item in held(attacker, main, extra) if item.kind != "shield"]
    coated = main.kind == "melee" and (attacker.counts_as("black-lotus") or attacker.counts_as("dark-venom"))
    counts = {main: _attacks(attacker, main)}
    apart = [(weapon, 1) for weapon in beside if coated]  # a vial coats one weapon
    for weapon in [] if coated else beside:
        counts[weapon] = counts.get(weapon, 0) + 1
    limbs = [(limb, times(attacker, limb.id)) for limb in _LIMBS if attacker.counts_as(limb.id)]
    limbs = [(limb, count) for limb, count in limbs if "charging" not in limb.rules or attacker.has("charged")]
    every = [_in_melee(attacker, weapon, count) for weapon, count in (*counts.items(), *apart, *limbs)]
    every[0].coated = coated
    if whip := next((blows for blows in every if "whip" in blows.weapon.rules), None):
        if attacker.has("charged"):
            whip.count += 1
        elif was_charged(attacker):
            every.insert(0, replace(whip, count=1, crack=True))
    return [blows for blows in (*every, *_of_mount(attacker)) if blows.count]


def _of_mount(rider: Fighter) -> list[Blows]:
    """gear.mounted: a mount strikes with its rider, at its own WS and Strength."""
    mounts = carried(rider, "mount")[:1] if rider.has("mounted") else ()
    strengths = ((m, m.strength + 2 * ("tusks" in m.rules and rider.has("charged"))) for m in mounts)
    return [Blows(mount, True, mount.attacks, strength, 0, f"S {strength}") for mount, strength in strengths]


def _attacks(attacker: Fighter, main: Gear) -> int:
    if "pistol" in main.rules:
        return min(2, carried(attacker, "ranged").count(main))
    doubled = frenzied(attacker) or attacker.may("doubling")
    attacks = max(0, attacker.stat("a") * (2 if doubled else 1) + attacker.bonus("attacks", main.in_melee))
    if main is FIST:
        return min(attacks, 1)
    flurry = 2 if "flurry" in main.rules and first_round(attacker) else 0
    return attacks + ("pair" in main.rules) + flurry + (times(attacker, "extra-arm") if main is CLAWS else 0)


def innate(attacker: Fighter, weapon: Gear, count: int = 1) -> Blows:
    """An attack that owes nothing to his skills."""
    strength = weapon.strength if "own-strength" in weapon.rules else attacker.stat("s")
    return Blows(weapon, True, count, strength, 0, f"S {strength}")


def tired(attacker: Fighter, weapon: Gear) -> bool:
    return "tiring" in weapon.rules and not first_round(attacker) and not attacker.ignores("tiring")


def _in_melee(attacker: Fighter, weapon: Gear, count: int) -> Blows:
    base, added = weapon.strength, list[tuple[int, str]]()
    if weapon.kind != "ranged" and "own-strength" not in weapon.rules:
        halted = "cavalry" in weapon.rules and not attacker.has("charged")
        base = attacker.stat("s")
        added = [(0 if tired(attacker, weapon) or halted else weapon.strength, str(weapon))]
        added += attacker.modifiers("strength", weapon.in_melee)
    strength = base + sum(amount for amount, _ in added)
    return Blows(weapon, True, count, strength, attacker.bonus("injury"), f"S {base}{signed(added)}")


def blows_at(attacker: Fighter, target: Fighter, main: Gear, extra: bool | None) -> list[Blows]:
    return against(attacker, target, melee_blows(attacker, main, extra))


def against(attacker: Fighter, target: Fighter, every: Sequence[Blows]) -> list[Blows]:
    """skill.foes: the Sign of Sigmar takes away the first attack, and a tentacle the strongest; but never the last."""
    left = [_poisoned(attacker, target, blows) for blows in every]
    for by_choice in [False] * signed_against(attacker, target) + [True] * grapples(target, attacker):
        if sum(blows.count for blows in left) > 1:
            lost = max(left, key=lambda blows: blows.strength) if by_choice else left[0]
            left = [replace(blows, count=blows.count - 1) if blows is lost else blows for blows in left]
            left = [blows for blows in left if blows.count]
    return left


def signed_against(attacker: Fighter, target: Fighter) -> bool:
    return target.counts_as("sign-of-sigmar") and attacker.counts_as("unholy") and first_round(attacker)


def grappled(attacker: Fighter, target: Fighter, every: Sequence[Blows]) -> bool:
    """A tentacle is kept for a foe who has an attack to spare."""
    left = sum(blows.count for blows in every) - signed_against(attacker, target)
    return left > 1 and grapples(target, attacker) > 0


def grapples(mutant: Fighter, foe: Fighter) -> int:
    """With how many tentacles. They hold one foe in a phase."""
    if not mutant.counts_as("tentacle") or not mutant.standing:
        return 0
    return (
        times(mutant, "tentacle") if not mutant.has("grappling") or Mark("grappling", foe.name) in mutant.marks else 0
    )


def _poisoned(attacker: Fighter, target: Fighter, blows: Blows) -> Blows:
    """item.poison: Black Lotus wounds on a 6 to hit, and Dark Venom adds 1 Strength, but not against the immune."""
    rules = blows.weapon.rules
    if target.counts_as("immune-to-poison"):
        return replace(blows, strength=_BLUNTED_STING, words=f"S {_BLUNTED_STING}") if "sting" in rules else blows
    if "lotus" in rules or (blows.coated and attacker.counts_as("black-lotus")):
        return replace(blows, lotus=True)
    if blows.coated:
        return replace(blows, strength=blows.strength + 1, words=blows.words + signed([(1, "dark venom")]))
    return blows


def _skill(fighter: Fighter, weapon: Gear | None = None) -> int:
    return fighter.stat("ws") + fighter.bonus("weapon-skill") + (weapon is not None and "masterly" in weapon.rules)


def to_hit(attacker: Fighter, target: Fighter, weapon: Gear) -> tuple[int, str]:
    """melee.hit: the roll that a blow needs, and why. fear.charged: one who is afraid hits only on 6s."""
    least = attacker.battle.options.afraid_needs if attacker.has("afraid") else 0
    if least == 6:
        return least, "afraid"
    ours, theirs = weapon.ws or _skill(attacker, weapon), _skill(target)
    every = (
        (weapon.hit, str(weapon)),
        *(() if weapon.kind == "mount" else attacker.modifiers("hit", weapon.in_melee)),
        *target.modifiers("hit-taken", weapon.in_melee),
        (-(target.counts_as("foul-odour") and not attacker.counts_as("unholy")), "foul odour"),
    )
    need = (3 if ours > theirs else 5 if theirs > 2 * ours else 4) - sum(amount for amount, _ in every)
    return (least, "afraid") if least and least > need else (need, f"WS {ours} against {theirs}{signed(every)}")


def reach(fighter: Fighter, weapon: Gear) -> float:
    return weapon.reach if "line" in weapon.rules else weapon.reach + fighter.bonus("range", weapon.at_range)


def shots(tape: Tape, attacker: Fighter, target: Fighter, weapon: Gear, extra: bool | None) -> tuple[Blows, int, str]:
    """The shots, the roll that each needs, and why."""
    placed = tape.placed(attacker.name, target.name)
    half = reach(attacker, weapon) / 2
    far = not tape.within(attacker.name, target.name, half) if placed else attacker.has("long-range")
    return shots_at(attacker, target, weapon, extra, far)


def shots_at(attacker: Fighter, target: Fighter, weapon: Gear, extra: bool | None, far: bool) -> tuple[Blows, int, str]:
    """skill.shooting: a skill's extra shots cost nothing, so they are taken unless the player declines."""
    rules, moved = weapon.rules, attacker.has("moved")
    hasty = ("twice" in rules) + 2 * ("thrice" in rules) if extra else 0
    if "twice-near" in rules and (moved or far):
        hasty = 0
    skilled = 0 if extra is False or ("move-or-fire" in rules and moved) else attacker.bonus("shots", weapon.at_range)
    if is_pistol(weapon) and not has_brace(attacker, weapon):
        skilled = 0
    close = point_blank(attacker, weapon)
    every = (
        (weapon.hit, str(weapon)),
        (-(target.has("in-cover") and not attacker.ignores("cover", weapon.at_range)), "cover"),
        (-(far and "any-range" not in rules and not attacker.ignores("long-range", weapon.at_range)), "long range"),
        (-(moved and "on-the-move" not in rules), "moved"),
        (-bool(hasty), "two shots" if hasty == 1 else "three shots"),
        (-2 * close, "in close combat"),
        *attacker.modifiers("hit", weapon.at_range),
        *target.modifiers("hit-taken", weapon.at_range),
    )
    need = 7 - attacker.stat("bs") - sum(amount for amount, _ in every)
    base = weapon.strength + (attacker.stat("s") if "thrown" in rules else 0)
    added = attacker.modifiers("shot-strength", weapon.at_range)
    coated = not {"gun", "innate"} & {*rules} and any(map(attacker.counts_as, ("black-lotus", "dark-venom")))
    blows = Blows(
        weapon,
        False,
        1 if close else 1 + max(hasty, skilled),
        base + sum(amount for amount, _ in added),
        attacker.bonus("shot-injury", weapon.at_range),
        f"S {base}{signed(added)}",
        coated,
    )
    return _poisoned(attacker, target, blows), need, f"BS {attacker.stat('bs')}{signed(every)}"


def point_blank(fighter: Fighter, weapon: Gear) -> bool:
    """gear.special: a crossbow pistol shoots once in a combat's first round, before any blow."""
    return "point-blank" in weapon.rules and first_round(fighter)


def is_pistol(weapon: Gear) -> bool:
    return "pistol" in weapon.rules or "point-blank" in weapon.rules


def has_brace(fighter: Fighter, weapon: Gear) -> bool:
    return is_pistol(weapon) and carried(fighter, "ranged").count(weapon) > 1


def must_reload(fighter: Fighter, weapon: Gear, shots: int) -> bool:
    """A brace of pistols fires in every turn, unless both were fired together."""
    return shots > 1 and "gun" in weapon.rules if has_brace(fighter, weapon) else reloads(fighter, weapon)


def reloads(fighter: Fighter, weapon: Gear) -> bool:
    """Whether a shot costs it the next turn."""
    return ("gun" in weapon.rules or "slow" in weapon.rules) and not fighter.ignores("reloading", weapon.at_range)
