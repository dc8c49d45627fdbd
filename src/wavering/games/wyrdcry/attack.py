"""The hit dice and their damage."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from wavering.core.battle import Battle, Fighter, Status
from wavering.core.dice import Die
from wavering.core.facts import Becomes, Change, Damaged, Fact, Gains
from wavering.core.table import Table
from wavering.core.tape import Tape
from wavering.core.words import counted
from wavering.games.wyrdcry.aim import ENGAGED, Aim

MISS, HIT, CRITICAL = range(3)
_NEVER = 99
_BLAST_DAMAGE = 2


class Handicap(NamedTuple):
    """What an edition does to the hit dice themselves."""

    lower: int = 0
    spares_six: bool = False
    words: str = ""
    rests_on: tuple[str, ...] = ()


class Face(NamedTuple):
    result: int
    misfires: bool
    blasts: bool


def hit_table(value: int, defense: int) -> tuple[int, int]:
    """The least die that hits, and the least that is critical."""
    if value >= 2 * defense:
        return 3, 5
    if value > defense:
        return 3, 6
    if value == defense:
        return 4, 6
    return 5, 6 if 2 * value > defense else _NEVER


@cache
def _hit_die(hit: int, critical: int, unreliable: bool, blast: bool) -> Die[Face]:
    return Die(6, lambda face: Face((face >= hit) + (face >= critical), unreliable and face == 1, blast and face == 6))


def strike(
    battle: Battle[object], table: Table, tape: Tape, aim: Aim, handicap: Handicap, hatred: bool = False
) -> Iterator[Fact]:
    attacker, target, weapon = aim.attacker, aim.target, aim.weapon
    hit, critical = hit_table(aim.value, aim.defense)
    six_stays = handicap.spares_six and critical == 6
    hit, critical = hit + handicap.lower, critical + (0 if six_stays else handicap.lower)
    bystanders = _bystanders(battle, tape, aim)
    die = _hit_die(hit, critical, "unreliable" in weapon.rules, bool(bystanders))
    needs = f"hits on {hit}+ for {weapon.damage[0]}, "
    needs += f"critical on {critical}+ for {weapon.damage[1]}" if critical <= 6 else "no criticals"
    says = f"{attacker.subject} attacks {target} ({weapon}, {aim.dice} dice; {aim.words}{handicap.words}): {needs}."
    roll = table.roll(die, aim.dice, f"{attacker}'s attack on {target}")
    used: tuple[Change, ...] = tuple(
        Gains(attacker.name, condition, weapon.id)
        for rule, condition in (("reload", "unloaded"), ("one-use", "spent"))
        if rule in weapon.rules
    )
    rests_on = aim.rests_on + handicap.rests_on
    if any(face.misfires for face in roll.outcomes):
        yield Fact("weapon.unreliable", says, f"Rolled {roll}: a 1 misfires, so nothing hits.", used, rests_on)
        return
    results = [face.result for face in roll.outcomes]
    hits, criticals = results.count(HIT), results.count(CRITICAL)
    if hated := hatred and hits > 0:
        hits, criticals = hits - 1, criticals + 1
    scored = counted(hits, "hit") + (f" and {counted(criticals, 'critical')}" if criticals else "")
    scored += ", as hatred makes one hit critical" if hated else ""
    yield Fact("attack.table", says, f"Rolled {roll}: {scored}.", used, rests_on)
    if damage := hits * weapon.damage[0] + criticals * weapon.damage[1]:
        yield _damage("attack.damage", target, damage)
    for _ in range(sum(face.blasts for face in roll.outcomes)):
        if caught := next((fighter for fighter in bystanders if not fighter.out), None):
            choice = (f"The blast catches {caught}, the first in range.",) if len(bystanders) > 1 else ()
            yield _damage("weapon.blast", caught, _BLAST_DAMAGE, choice)


def _bystanders(battle: Battle[object], tape: Tape, aim: Aim) -> list[Fighter]:
    if "blast" not in aim.weapon.rules:
        return []
    others = (foe for foe in battle.foes(aim.attacker) if foe is not aim.target)
    return tape.near(aim.target.name, others, ENGAGED)


def _damage(rule: str, fighter: Fighter, amount: int, assumed: tuple[str, ...] = ()) -> Fact:
    health = fighter.stat("health")
    total = min(health, fighter.damage + amount)
    changes: tuple[Change, ...] = (Damaged(fighter.name, total),)
    state = f"has {health - total} of {health} Health left"
    if total == health:
        changes, state = (*changes, Becomes(fighter.name, Status.OUT)), "is out of action"
    return Fact(rule, then=f"{fighter.subject} takes {amount} damage and {state}.", changes=changes, assumed=assumed)
