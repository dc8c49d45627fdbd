"""The hit dice and their damage."""

from collections.abc import Iterator
from typing import NamedTuple

from wavering.engine.table import Table
from wavering.engine.tape import Tape
from wavering.games.wyrdcry.aim import ENGAGED, Aim
from wavering.games.wyrdcry.gear import Weapon, unlisted_weapons
from wavering.kit.unknown_weapons import HAND_WEAPON, taken_as_plain
from wavering.model.battle import Fighter, Status
from wavering.model.dice import reading
from wavering.model.facts import Becomes, Change, Damaged, Fact, Gains
from wavering.model.records import record
from wavering.model.words import counted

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
    sharper: tuple[str, ...] = ()  # each makes one hit critical
    blunter: tuple[str, ...] = ()  # and then each makes one critical hit ordinary

    def turning(self, target: Fighter, hatred: bool) -> tuple[tuple[str, ...], tuple[str, ...]]:
        """`sharper` and `blunter`, with what the two fighters add to them."""
        return ("hatred",) * hatred + self.sharper, self.blunter + ("Tough",) * bool(target.ignores("critical"))


class Face(NamedTuple):
    result: int
    misfires: bool
    blasts: bool


def hit_table(value: int, defense: int) -> tuple[int, int]:
    """attack.table: the least die that hits, and the least that is critical."""
    if value >= 2 * defense:
        return 3, 5
    if value > defense:
        return 3, 6
    if value == defense:
        return 4, 6
    return 5, 6 if 2 * value > defense else _NEVER


def face(score: int, hit: int, critical: int, unreliable: bool, blast: bool) -> Face:
    """weapon.unreliable: a 1 spoils the attack. weapon.blast: each 6 also hurts a bystander."""
    return Face((score >= hit) + (score >= critical), unreliable and score == 1, blast and score == 6)


def least_rolls(aim: Aim, handicap: Handicap) -> tuple[int, int]:
    hit, critical = hit_table(aim.value, aim.defense)
    return hit + handicap.lower, critical + (0 if handicap.spares_six and critical == 6 else handicap.lower)


def misfires(aim: Aim) -> bool:
    return "unreliable" in aim.weapon.rules and not aim.attacker.ignores("unreliable")


def strike(table: Table, tape: Tape, aim: Aim, handicap: Handicap, hatred: bool = False) -> Iterator[Fact]:
    attacker, target, weapon = aim.attacker, aim.target, aim.weapon
    hit, critical = least_rolls(aim, handicap)
    bystanders = _bystanders(tape, aim) if "blast" in weapon.rules else []
    die = reading(6, face, hit, critical, misfires(aim), bool(bystanders))
    roll = table.roll(die, aim.dice, f"{attacker.called}'s attack on {target.called}")
    scores, misfired, blasts = [0, 0, 0], False, 0
    for result, spoils, bursts in roll.outcomes:
        scores[result] += 1
        if spoils or bursts:
            misfired, blasts = misfired or spoils, blasts + bursts
    sharper, blunter = handicap.turning(target, hatred)
    sharper = sharper[: scores[HIT]]
    blunter = blunter[: scores[CRITICAL] + len(sharper)]
    hits, criticals = scores[HIT] - len(sharper) + len(blunter), scores[CRITICAL] + len(sharper) - len(blunter)

    def ruling() -> Fact:
        scored = counted(hits, "hit") + (f" and {counted(criticals, 'critical')}" if criticals else "")
        scored += "".join(f", as {why} makes one hit critical" for why in sharper)
        scored += "".join(f", as {why} makes one critical an ordinary hit" for why in blunter)
        rule, scored = ("weapon.unreliable", "a 1 misfires, so nothing hits") if misfired else ("attack.table", scored)
        says = _about(aim, handicap, hit, critical)
        plain = tuple(taken_as_plain(attacker, unlisted_weapons(attacker))) if weapon.id == HAND_WEAPON else ()
        return Fact(rule, says, f"Rolled {roll}: {scored}.", rests_on=aim.rests_on + handicap.rests_on, assumed=plain)

    yield from table.say(ruling, (*using_up(attacker, weapon), *aim.spent))
    if misfired:
        return
    if damage := hits * aim.damage[0] + criticals * aim.damage[1]:
        yield damaged(target, "attack.damage", damage)
    for _ in range(blasts):
        if caught := next((fighter for fighter in bystanders if not fighter.out), None):
            choice = (f"The blast catches {caught}, the first in range.",) if len(bystanders) > 1 else ()
            yield damaged(caught, "weapon.blast", _BLAST_DAMAGE, choice)


def using_up(attacker: Fighter, weapon: Weapon) -> list[Gains]:
    return [Gains(attacker.name, mark, weapon.id) for rule, mark in _USED_UP if rule in weapon.rules]


def _about(aim: Aim, handicap: Handicap, hit: int, critical: int) -> str:
    weapon = aim.weapon
    needs = f"hits on {hit}+ for {aim.damage[0]}, "
    needs += f"critical on {critical}+ for {aim.damage[1]}" if critical <= 6 else "no criticals"
    made_up = f"{weapon}, {aim.dice} dice; {aim.words}{handicap.words}"
    return f"{aim.attacker.subject} attacks {aim.target} ({made_up}): {needs}."


def _bystanders(tape: Tape, aim: Aim) -> list[Fighter]:
    others = (foe for foe in aim.attacker.battle.foes(aim.attacker) if foe is not aim.target)
    return tape.near(aim.target.name, others, ENGAGED)


def damaged(fighter: Fighter, rule: str, amount: int, assumed: tuple[str, ...] = ()) -> Fact:
    """attack.damage: he is out of action once it reaches his Health."""
    health = fighter.stat("health")
    total = min(health, fighter.damage + amount)
    changes: tuple[Change, ...] = (Damaged(fighter.name, total),)
    state = f"has {health - total} of {health} Health left"
    if total == health:
        changes, state = (*changes, Becomes(fighter.name, Status.OUT)), "is out of action"
    return Fact(rule, then=f"{fighter.subject} takes {amount} damage and {state}.", changes=changes, assumed=assumed)
