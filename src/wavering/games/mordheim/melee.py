"""Who is fighting whom, with what in hand, and in what order they strike."""

from collections.abc import Iterator
from itertools import groupby

from wavering.core.battle import Fighter, Mark, Status
from wavering.core.bearers import applying, immunity
from wavering.core.effects import Does
from wavering.core.facts import Fact, Finding
from wavering.core.memory import remembered
from wavering.core.table import Table
from wavering.core.tape import Tape
from wavering.core.words import listing
from wavering.games.mordheim.lists import Gear, carried, first_weapon
from wavering.games.mordheim.options import MordheimBattle

CONTACT = 0.05
FIRST, OTHERS, LAST, STOOD_UP = range(4)
_TIERS = ("striking first", "", "striking last", "stood up, so last of all")


def engaged_with(battle: MordheimBattle, tape: Tape, fighter: Fighter) -> list[Fighter]:
    return tape.facing(battle, fighter, CONTACT)


def apart(battle: MordheimBattle, fighter: Fighter) -> bool:
    """Whether he is out of reach wherever his model stands: he has run, or he never closed."""
    for condition, _ in fighter.marks:
        if condition == "fleeing" or (condition == "balked" and fighter.warband is battle.active):
            return True
    return False


def first_round(fighter: Fighter) -> bool:
    return fighter.has("first-round") or fighter.has("charged")


def frenzied(fighter: Fighter) -> bool:
    return bool(applying(fighter, "frenzy", Does.FORCE))


def in_charge_range(battle: MordheimBattle, tape: Tape, fighter: Fighter) -> bool:
    """Whether a foe is near enough for frenzy to override his other psychology."""
    return bool(tape.any_near(fighter.name, list(battle.foes(fighter)), 2 * fighter.stat("m")))


def cannot_strike(battle: MordheimBattle, fighter: Fighter) -> tuple[str, str] | None:
    """The rule that takes away the warrior's blows, and why."""
    if not fighter.standing:
        rule = "injury.stunned" if fighter.status is Status.STUNNED else "injury.kd"
        return rule, f"{fighter} is {fighter.status.words}"
    if not fighter.marks:
        return None
    if fighter.has("idle") and Mark("idle", "animosity") not in fighter.marks:
        return "stupid", f"{fighter} is idle"
    if fighter.has("fleeing"):
        return "flee.rally", f"{fighter} is fleeing"
    if fighter.has("balked") and fighter.warband is battle.active:
        return "fear.charging", f"{fighter} dared not charge"
    return None


@remembered
def other_hand(fighter: Fighter, main: Gear, second_weapon: bool | None = None) -> Gear | None:
    """A shield or buckler if he has one, or else a second weapon, unless the player chooses. A banner fills it."""
    if "two-handed" in main.rules or "banner" in fighter.gear:
        return None
    shields = [s for s in carried(fighter, "shield") if s.id == "shield" or "no-buckler" not in main.rules]
    weapons = sorted(carried(fighter, "melee"), key=lambda weapon: weapon.id == "dagger")
    if main in weapons:
        weapons.remove(main)
    if second_weapon and not fighter.has("pistols-used"):
        weapons += [gun for gun in carried(fighter, "ranged") if "pistol" in gun.rules]
    paired = second_weapon is not False and "alone" not in main.rules
    weapons = [weapon for weapon in weapons if paired and "alone" not in weapon.rules]
    return next(iter([*weapons, *shields] if second_weapon else [*shields, *weapons]), None)


def tier(battle: MordheimBattle, fighter: Fighter, weapon: Gear) -> int:
    if fighter.has("stood-up"):
        return STOOD_UP
    if "strikes-last" in weapon.rules and not immunity(fighter, "strikes-last"):
        return LAST
    return FIRST if fighter.has("charged") or ("strikes-first" in weapon.rules and first_round(fighter)) else OTHERS


def initiative(fighter: Fighter, weapon: Gear) -> int:
    """Higher strikes sooner. No weapon changes it in this game."""
    return fighter.stat("i")


def strike_order(battle: MordheimBattle, table: Table) -> Iterator[Fact]:
    """For each fight that involves the active warband, who strikes when."""

    def place(fighter: Fighter) -> tuple[int, int]:
        weapon = first_weapon(fighter)
        return tier(battle, fighter, weapon), -initiative(fighter, weapon)

    seen: list[Fighter] = []
    for anchor in battle.active.on_table:
        melee = [] if anchor in seen or anchor.has("balked") else [anchor]
        for member in melee:
            foes = engaged_with(battle, table.tape, member)
            melee += [f for f in foes if f not in melee and not (f.has("balked") and f.warband is battle.active)]
        if len(melee) < 2:
            continue
        seen += melee
        lines, order = [], []
        for (rank, number), group in groupby(
            sorted((f for f in melee if not cannot_strike(battle, f)), key=place), place
        ):
            level = list(group)
            why = ", ".join(filter(None, (_TIERS[rank], f"I {-number}", "roll off" if level[1:] else "")))
            lines.append(f"{listing(level)}: {why}")
            order.append(" = ".join(fighter.name for fighter in level))
        says = f"In {anchor}'s fight: {'; then '.join(lines) or 'nobody can strike'}."
        yield Fact("melee.order", says, findings=(Finding(("strike_order", anchor.name), tuple(order)),))
    if not seen:
        yield Fact("melee.engaged", f"Nobody in {battle.active} is touching an enemy.")
