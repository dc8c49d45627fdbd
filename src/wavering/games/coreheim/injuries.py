"""What unsaved wounds do."""

from collections.abc import Iterator, Sequence
from functools import cache

from wavering.core.battle import Fighter, Status
from wavering.core.bearers import immunity
from wavering.core.dice import Die
from wavering.core.facts import Becomes, Damaged, Fact, citing
from wavering.core.memory import innate
from wavering.core.table import Table
from wavering.core.words import counted, signed
from wavering.games.coreheim.lists import GEAR, Gear, wounds_of

# An enum's members are slow to look up.
_SEVERITY = _STANDING, _KNOCKED_DOWN, _STUNNED, _OUT = (
    Status.STANDING,
    Status.KNOCKED_DOWN,
    Status.STUNNED,
    Status.OUT,
)


@cache
def _injury_die(dice: int, bonus: int) -> Die[Status]:
    return Die(12, lambda score: _SEVERITY[min(3, (score + bonus + 3) // 4)], dice)


def injure(table: Table, target: Fighter, wounds: Sequence[tuple[Gear, int]]) -> Iterator[Fact]:
    """Apply wounds that land together."""
    if target.down:
        rule = "injury.kd" if target.status is _KNOCKED_DOWN else "injury.stunned"
        words = f"{target.subject} is wounded while {target.status.words}" if table.wordy else ""
        yield _worsen(target, wounds[0][0], _OUT, rule, words, ())
        return
    lost, spare = _loses(target, target.has("stood-up"), target.damage, sum([count for _, count in wounds]))
    yield lost
    for weapon, dice in () if spare is None else _injury_dice(wounds, spare):
        roll = table.roll(_injury_die(dice, weapon.injury), 1, f"{target.called}'s injury")
        words = ""
        rests_on: tuple[str, ...] = ()
        if table.wordy:
            edge = signed([(weapon.injury, " with ".join((str(weapon), *weapon.skills)))])
            words, rests_on = (
                f"Injury roll for {target}: {roll}{edge}",
                citing({"open.hammers": GEAR[weapon.id].injury}),
            )
        yield _worsen(target, weapon, roll.outcomes[0], "injury.roll", words, rests_on)


@innate
def _loses(target: Fighter, just_up: bool, damage: int, total: int) -> tuple[Fact, int | None]:
    """The loss of Wounds; and if none is left, how many wounds went before the last."""
    whole = wounds_of(target)
    left = 0 if just_up else max(0, whole - damage)
    lost = (Damaged(target.name, min(whole, damage + total)),)
    if total < left:
        then = f"{target.subject} loses {counted(total, 'Wound')}, and has {left - total} left."
        return Fact("injury.roll", then=then, changes=lost), None
    return Fact("injury.roll", changes=lost, rests_on=citing({"open.batch": total > 1 or not left})), max(0, left - 1)


def _injury_dice(wounds: Sequence[tuple[Gear, int]], spare: int) -> list[tuple[Gear, int]]:
    """The wounds that roll for injury. The mildest weapons use up the `spare` Wounds, as an attacker would wish."""
    if len(wounds) == 1:
        return [(wounds[0][0], wounds[0][1] - spare)]
    dice = [count for _, count in wounds]
    for i in sorted(range(len(wounds)), key=lambda i: (wounds[i][0].injury, "concussion" in wounds[i][0].rules)):
        absorbed = min(spare, dice[i])
        dice[i], spare = dice[i] - absorbed, spare - absorbed
    pools: dict[tuple[int, bool], tuple[Gear, int]] = {}
    for (weapon, _), count in zip(wounds, dice, strict=True):
        alike = weapon.injury, "concussion" in weapon.rules
        pools[alike] = weapon, pools.get(alike, (weapon, 0))[1] + count
    return [(weapon, count) for weapon, count in pools.values() if count]


def _worsen(target: Fighter, weapon: Gear, result: Status, rule: str, words: str, rests_on: tuple[str, ...]) -> Fact:
    """Follow `words` with the result, after the rules that soften it. The worst result stands."""
    aside = ""
    if result is _OUT:
        if "resists-shots" in target.traits and not weapon.melee and "rifle" not in weapon.rules:
            result, rule, aside = _KNOCKED_DOWN, "injury.zombies", ", as only a rifle's shot could do worse"
            rests_on += ("open.zombies",)
    else:
        concussed = "concussion" in weapon.rules and not immunity(target, "concussion")
        numb = result is _STUNNED and immunity(target, "stun")
        if numb and concussed:
            rule, aside = "injury.concussion", ", as concussion cancels No Pain"
        elif numb:
            result, rule, aside = _KNOCKED_DOWN, "injury.no-pain", ", not stunned (No Pain)"
        elif result is _KNOCKED_DOWN and not concussed and immunity(target, "knock-down"):
            result, rule, aside = _STANDING, "skill.other", ", not knocked down (Jump Up)"
    if not target.standing and _SEVERITY.index(result) < _SEVERITY.index(target.status):
        result, aside = target.status, " already"
    return _ruling(target, result, rule, words, aside, rests_on)


@innate
def _ruling(target: Fighter, result: Status, rule: str, words: str, aside: str, rests_on: tuple[str, ...]) -> Fact:
    then = f"{words}. {target.subject} is {result.words}{aside}."
    return Fact(rule, then=then, changes=(Becomes(target.name, result),), rests_on=rests_on)
