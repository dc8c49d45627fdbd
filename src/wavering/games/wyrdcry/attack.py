"""The hit dice and their damage."""

from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from wavering.core.battle import Battle, Fighter, Status
from wavering.core.dice import Die
from wavering.core.facts import Becomes, Change, Damaged, Fact, Gains
from wavering.core.memory import innate
from wavering.core.records import record
from wavering.core.table import Table
from wavering.core.tape import Tape
from wavering.core.words import counted
from wavering.games.wyrdcry.aim import ENGAGED, Aim

MISS, HIT, CRITICAL = range(3)
_NEVER = 99
_BLAST_DAMAGE = 2
_USED_UP = (("reload", "unloaded"), ("one-use", "spent"))  # a weapon's rule, and the condition that a use brings


@record
class Handicap:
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


@lru_cache(maxsize=1024)
def _needs(value: int, defense: int, lower: int, spares_six: bool) -> tuple[int, int]:
    hit, critical = hit_table(value, defense)
    return hit + lower, critical + (0 if spares_six and critical == 6 else lower)


def strike(
    battle: Battle[object], table: Table, tape: Tape, aim: Aim, handicap: Handicap, hatred: bool = False
) -> Iterator[Fact]:
    attacker, target, weapon = aim.attacker, aim.target, aim.weapon
    hit, critical = _needs(aim.value, aim.defense, handicap.lower, handicap.spares_six)
    bystanders = _bystanders(battle, tape, aim) if "blast" in weapon.rules else []
    die = _hit_die(hit, critical, "unreliable" in weapon.rules, bool(bystanders))
    roll = table.roll(die, aim.dice, f"{attacker.called}'s attack on {target.called}")
    scores, misfired, blasts = [0, 0, 0], False, 0
    for result, misfires, bursts in roll.outcomes:
        scores[result] += 1
        if misfires or bursts:
            misfired, blasts = misfired or misfires, blasts + bursts
    hits, criticals = scores[HIT], scores[CRITICAL]
    if hated := hatred and hits > 0:
        hits, criticals = hits - 1, criticals + 1
    used: tuple[Change, ...] = ()
    for rule, mark in _USED_UP if weapon.rules else ():
        if rule in weapon.rules:
            used += (Gains(attacker.name, mark, weapon.id),)
    rule, says, scored = "attack.table", "", ""
    if table.wordy:
        says, scored = _about(aim, handicap, hit, critical), counted(hits, "hit")
        scored += f" and {counted(criticals, 'critical')}" if criticals else ""
        scored += ", as hatred makes one hit critical" if hated else ""
    if misfired:
        rule, scored = "weapon.unreliable", "a 1 misfires, so nothing hits"
    if says or used:
        yield Fact(rule, says, says and f"Rolled {roll}: {scored}.", used, aim.rests_on + handicap.rests_on)
    if misfired:
        return
    if damage := hits * weapon.damage[0] + criticals * weapon.damage[1]:
        yield _damage(target, "attack.damage", target.damage, damage)
    for _ in range(blasts):
        if caught := next((fighter for fighter in bystanders if not fighter.out), None):
            choice = (f"The blast catches {caught}, the first in range.",) if len(bystanders) > 1 else ()
            yield _damage(caught, "weapon.blast", caught.damage, _BLAST_DAMAGE, choice)


def _about(aim: Aim, handicap: Handicap, hit: int, critical: int) -> str:
    weapon = aim.weapon
    needs = f"hits on {hit}+ for {weapon.damage[0]}, "
    needs += f"critical on {critical}+ for {weapon.damage[1]}" if critical <= 6 else "no criticals"
    made_up = f"{weapon}, {aim.dice} dice; {aim.words}{handicap.words}"
    return f"{aim.attacker.subject} attacks {aim.target} ({made_up}): {needs}."


def _bystanders(battle: Battle[object], tape: Tape, aim: Aim) -> list[Fighter]:
    others = (foe for foe in battle.foes(aim.attacker) if foe is not aim.target)
    return tape.near(aim.target.name, others, ENGAGED)


@innate
def _damage(fighter: Fighter, rule: str, before: int, amount: int, assumed: tuple[str, ...] = ()) -> Fact:
    health = fighter.stat("health")
    total = min(health, before + amount)
    changes: tuple[Change, ...] = (Damaged(fighter.name, total),)
    state = f"has {health - total} of {health} Health left"
    if total == health:
        changes, state = (*changes, Becomes(fighter.name, Status.OUT)), "is out of action"
    return Fact(rule, then=f"{fighter.subject} takes {amount} damage and {state}.", changes=changes, assumed=assumed)
