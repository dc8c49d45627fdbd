"""What unsaved wounds do."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache

from wavering.core.battle import Fighter, Status
from wavering.core.bearers import immunity
from wavering.core.dice import Die
from wavering.core.facts import Becomes, Change, Damaged, Fact, Gains, citing
from wavering.core.table import Table
from wavering.core.words import counted, signed
from wavering.games.mordheim.lists import d6
from wavering.games.mordheim.wounds import Wounds

_SEVERITY = (Status.STANDING, Status.KNOCKED_DOWN, Status.STUNNED, Status.OUT)


@cache
def _injury_die(dice: int, bonus: int, concussion: bool, dwarf: bool) -> Die[Status]:
    stuns, fells = 2 if concussion else 3, 6 if dwarf else 5
    return Die(6, lambda score: _SEVERITY[1 + (score + bonus >= stuns) + (score + bonus >= fells)], dice)


@cache
def _worst(*results: Status) -> Status:
    return max(results, key=_SEVERITY.index)


def calmed(fighter: Fighter) -> Iterator[Fact]:
    if "frenzy" in fighter.traits and fighter.down and not fighter.has("frenzy-lost"):
        says = f"{fighter.subject} is down, and loses frenzy for the rest of the game."
        yield Fact("frenzy", says, changes=(Gains(fighter.name, "frenzy-lost"),))


def injure(
    table: Table, attacker: Fighter, target: Fighter, wounds: Sequence[Wounds], helpless: bool
) -> Iterator[Fact]:
    """Apply all of one warrior's wounds together, so that he cannot both fell a foe and finish him."""
    name, whole, total = target.name, target.stat("w"), sum([lot.number for lot in wounds])
    if helpless:
        then = f"{target.subject} is wounded while knocked down, and is out of action."
        yield Fact("injury.kd", then=then, changes=(Becomes(name, Status.OUT),))
        return
    left = 0 if target.down or target.has("stood-up") else max(0, whole - target.damage)
    if total < left:
        then = f"{target.subject} loses {counted(total, 'Wound')}, and has {left - total} left."
        yield Fact("injury.roll", then=then, changes=(Damaged(name, target.damage + total),))
        return
    results, rolled = [], []
    for (bonus, concussion), dice in _injury_dice(target, wounds, spare=max(0, left - 1)).items():
        roll = table.roll(
            _injury_die(dice, bonus, concussion, "dwarf" in target.traits), 1, f"{target.called}'s injury"
        )
        results.append(roll.outcomes[0])
        if table.wordy:
            rolled.append(f"{roll}{signed([(bonus, 'to injury')])}{', concussion' if concussion else ''}")
    result, aside = _worst(*results), ""
    if result is Status.STUNNED and target.status is not Status.STUNNED:
        result, aside = _soften(table, target)
    result, melee = _worst(result, target.status), wounds[0].blows.melee
    changes: tuple[Change, ...] = (Damaged(name, whole), Becomes(name, result))
    changes += (Gains(name, "felled", attacker.name),) if melee and result is not Status.OUT else ()
    if not table.wordy:
        yield Fact("injury.roll", changes=changes)
        return
    then = f"Injury roll for {target}: {'; '.join(rolled)}. {target.subject} is {result.words}{aside}."
    yield Fact(
        "injury.roll", then=then, changes=changes, rests_on=citing({"open.shot-down": target.down and not melee})
    )


def _injury_dice(target: Fighter, wounds: Sequence[Wounds], spare: int) -> dict[tuple[int, bool], int]:
    """The dice, by bonus and concussion. The mildest wounds use up the `spare` Wounds, as an attacker would wish."""
    dice: dict[tuple[int, bool], int] = defaultdict(int)
    for lot in wounds:
        concussion = "concussion" in lot.blows.weapon.rules and not immunity(target, "concussion")
        dice[lot.blows.injury + lot.injury, concussion] += lot.number
    if not spare:
        return dice
    for kind in sorted(dice):
        absorbed = min(spare, dice[kind])
        dice[kind], spare = dice[kind] - absorbed, spare - absorbed
    return {kind: number for kind, number in dice.items() if number}


def _soften(table: Table, target: Fighter) -> tuple[Status, str]:
    """What a stun comes to."""
    if immunity(target, "stun"):
        return Status.KNOCKED_DOWN, ", not stunned (No Pain)"
    if "helmet" not in target.gear:
        return Status.STUNNED, ""
    roll = table.roll(d6(4), 1, f"{target}'s helmet")
    return Status.KNOCKED_DOWN if roll.outcomes[0] else Status.STUNNED, f" (a helmet needs 4+, and rolled {roll})"
