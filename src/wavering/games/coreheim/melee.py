"""Who is fighting whom, and in what order they strike."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from wavering.core.battle import Fighter, Mark, Status
from wavering.core.bearers import applying, immunity
from wavering.core.effects import Does
from wavering.core.facts import Fact, Finding, citing
from wavering.core.table import Table
from wavering.core.tape import Tape
from wavering.core.words import listing
from wavering.games.coreheim.lists import Gear, carried, first_weapon, wielded
from wavering.games.coreheim.options import CoreheimBattle

ENGAGED = 1
SCORCHED = Mark("panicked", "warpscorch")  # unlike other panic, it may strike in an enemy's turn
POLEARMS, CHARGERS, OTHERS, LAST = range(4)
_TIERS = ("polearm, first round", "striking first", "", "stood up, so last")


def engaged_with(battle: CoreheimBattle, tape: Tape, fighter: Fighter) -> list[Fighter]:
    return tape.facing(battle, fighter, ENGAGED)


def melee_of(battle: CoreheimBattle, tape: Tape, fighter: Fighter) -> list[Fighter]:
    """Everyone linked to the warrior by a chain of engagements, himself first."""
    return [fighter, *linked_to(battle, tape, fighter)]


def linked_to(battle: CoreheimBattle, tape: Tape, fighter: Fighter) -> Iterator[Fighter]:
    """The rest of his melee, nearest links first, measured only as far as it is followed."""
    linked = [fighter]
    for member in linked:
        for foe in tape.facing(battle, member, ENGAGED):
            if foe not in linked:
                linked.append(foe)
                yield foe


def cannot_strike(battle: CoreheimBattle, fighter: Fighter) -> tuple[str, str] | None:
    """The rule that takes away the warrior's blows, and why."""
    if not fighter.standing:
        return (
            "injury.stunned" if fighter.status is Status.STUNNED else "injury.kd",
            f"{fighter} is {fighter.status.words}",
        )
    if fighter.has("panicked") and (fighter.warband is battle.active or SCORCHED in fighter.marks):
        return "panic.fail", f"{fighter} is panicked until this turn ends"
    for effect in applying(fighter, "no-attacks", Does.FORCE):
        return effect.rule, f"{fighter} is under {effect} until this turn ends"
    return None


def weapons_in_hand(fighter: Fighter, main: Gear, both: bool = True) -> list[Gear]:
    """The main weapon, and a second if the other hand can hold one."""

    def pairs(weapon: Gear) -> bool:
        return "off-hand" in wielded(fighter, weapon).rules or not {"alone", "two-handed"} & weapon.tags

    if not both or not pairs(main):
        return [main]
    others = list(carried(fighter, "melee"))
    others.remove(main)
    return [main, *[weapon for weapon in others if pairs(weapon)][:1]]


def tier(battle: CoreheimBattle, fighter: Fighter, weapon: Gear) -> int:
    if fighter.has("stood-up"):
        return LAST
    first_round = fighter.has("first-round") or fighter.has("charged")
    if first_round and "polearm" in weapon.rules and "mounted" not in fighter.traits and not carried(fighter, "ranged"):
        return POLEARMS if battle.options.polearms == "ahead" else CHARGERS
    return CHARGERS if fighter.has("charged") else OTHERS


def initiative(fighter: Fighter, weapon: Gear) -> int:
    if weapon.i:
        return weapon.i
    burdens = [item for item in carried(fighter) if item.kind != "armour" or not immunity(fighter, "burden")]
    return fighter.stat("i") + wielded(fighter, weapon).parry + sum(item.burden for item in burdens)


def whirlwind(battle: CoreheimBattle, melee: Sequence[Fighter]) -> Fighter | None:
    """Whoever has this round of the fight run by Initiative alone, as he does if that gets him past a foe."""
    ranks = {f: tier(battle, f, first_weapon(f)) for f in melee if not cannot_strike(battle, f)}
    for fighter, rank in ranks.items():
        if fighter.has("first-round") and immunity(fighter, "strike-first"):
            speed = initiative(fighter, first_weapon(fighter))
            foes = [foe for foe in ranks if fighter.warband.opposes(foe.warband) and ranks[foe] < rank < LAST]
            if any(speed <= initiative(foe, first_weapon(foe)) for foe in foes):
                return fighter
    return None


def strike_order(battle: CoreheimBattle, table: Table) -> Iterator[Fact]:
    """For each melee that involves the active warband, who strikes when."""
    seen: list[Fighter] = []
    for anchor in battle.active.on_table:
        melee = [] if anchor in seen else melee_of(battle, table.tape, anchor)
        seen += melee
        if len(melee) < 2:
            continue
        blows = [
            (tier(battle, fighter, weapon), initiative(fighter, weapon), fighter, weapon)
            for fighter in melee
            if not cannot_strike(battle, fighter)
            for weapon in (*weapons_in_hand(fighter, first_weapon(fighter)), *carried(fighter, "mount"))
        ]
        if whirling := whirlwind(battle, melee):
            blows = [(max(rank, OTHERS), number, f, weapon) for rank, number, f, weapon in blows]
            yield Fact("skill.other", assumed=(f"{whirling.subject} uses Whirlwind, so Initiative alone decides.",))
        blows.sort(key=lambda blow: blow[:2])
        lines, order = [], []
        for (rank, number), group in groupby(blows, key=lambda blow: blow[:2]):
            level = {fighter: f"{fighter} ({weapon})" for _, _, fighter, weapon in group}
            why = ", ".join(filter(None, (_TIERS[rank], f"I {number}", "roll off" if len(level) > 1 else "")))
            lines.append(f"{listing(level.values())}: {why}")
            order.append(" = ".join(fighter.name for fighter in level))
        polearm = any("polearm" in weapon.rules and rank <= CHARGERS for rank, _, _, weapon in blows)
        yield Fact(
            "melee.order",
            f"In {anchor}'s fight: {'; then '.join(lines) or 'nobody can strike'}.",
            rests_on=citing({"open.polearm": polearm}),
            findings=(Finding(("strike_order", anchor.name), tuple(order)),),
        )
    if len(seen) == len(battle.active.on_table) and all(f.warband is battle.active for f in seen):
        yield Fact("melee.engaged", f"Nobody in {battle.active} is within 1 inch of an enemy.")
