"""What unsaved wounds do."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from wavering.engine.table import Table
from wavering.games.coreheim.gear import Gear, wounds_of
from wavering.model.battle import Fighter, Status
from wavering.model.dice import Roll, reading
from wavering.model.facts import Becomes, Damaged, Fact, citing
from wavering.model.words import counted, signed

_SEVERITY = (Status.STANDING, Status.KNOCKED_DOWN, Status.STUNNED, Status.OUT)


def injury(score: int, bonus: int) -> Status:
    """injury.roll: knocked down on 1 to 4, stunned on 5 to 8, and out of action on 9 or more."""
    return _SEVERITY[min(3, (score + bonus + 3) // 4)]


def injure(table: Table, target: Fighter, wounds: Sequence[tuple[Gear, int]]) -> Iterator[Fact]:
    """Apply wounds that land together. The one that takes his last Wound rolls for injury, as does each beyond it."""
    if target.down:
        rule, was = "injury.kd" if target.status is Status.KNOCKED_DOWN else "injury.stunned", target.status.words
        yield from _suffer(
            table, target, wounds[0][0], Status.OUT, rule, lambda: f"{target.subject} is wounded while {was}"
        )
        return
    total, whole = sum([count for _, count in wounds]), wounds_of(target)
    left = 0 if target.has("stood-up") else max(0, whole - target.damage)
    lost = Damaged(target.name, min(whole, target.damage + total))
    yield from table.say(lambda: _wounds_lost(target, total, left), (lost,))
    for weapon, dice in injury_dice(wounds, spare=max(0, left - 1)) if total >= left else ():
        roll = table.roll(reading(12, injury, weapon.injury, thrown=dice), 1, f"{target.called}'s injury")
        yield from _suffer(
            table, target, weapon, roll.outcomes[0], "injury.roll", lambda: _rolled(target, weapon, roll)
        )


def _wounds_lost(target: Fighter, total: int, left: int) -> Fact:
    if total < left:
        return Fact(
            "injury.roll", then=f"{target.subject} loses {counted(total, 'Wound')}, and has {left - total} left."
        )
    return Fact("injury.roll", rests_on=citing({"open.batch": total > 1 or not left}))


def _rolled(target: Fighter, weapon: Gear, roll: Roll[Status]) -> str:
    return f"Injury roll for {target}: {roll}{signed([(weapon.injury, ' with '.join((str(weapon), *weapon.skills)))])}"


def injury_dice(wounds: Sequence[tuple[Gear, int]], spare: int) -> list[tuple[Gear, int]]:
    """The wounds that roll for injury. The mildest weapons use up the `spare` Wounds, as an attacker would wish."""
    dice = [count for _, count in wounds]
    for i in sorted(range(len(wounds)), key=lambda i: (wounds[i][0].injury, "concussion" in wounds[i][0].rules)):
        absorbed = min(spare, dice[i])
        dice[i], spare = dice[i] - absorbed, spare - absorbed
    pools: dict[tuple[int, bool], tuple[Gear, int]] = {}
    for (weapon, _), count in zip(wounds, dice, strict=True):
        alike = weapon.injury, "concussion" in weapon.rules
        pools[alike] = weapon, pools.get(alike, (weapon, 0))[1] + count
    return [(weapon, count) for weapon, count in pools.values() if count]


def _suffer(
    table: Table, target: Fighter, weapon: Gear, rolled: Status, rule: str, words: Callable[[], str]
) -> Iterable[Fact]:
    """The result, after the rules that soften it. The worst result stands."""
    result, because, why = softened(target, weapon, rolled)
    if not target.standing and _SEVERITY.index(result) < _SEVERITY.index(target.status):
        result, why = target.status, " already"

    def ruling() -> Fact:
        hammer = rule == "injury.roll" and target.lists.gear.get(weapon.id, {}).get("injury")
        rests_on = citing({"open.hammers": hammer, "open.zombies": because == "injury.zombies"})
        return Fact(because or rule, then=f"{words()}. {target.subject} is {result.words}{why}.", rests_on=rests_on)

    return table.say(ruling, (Becomes(target.name, result),))


def softened(target: Fighter, weapon: Gear, result: Status) -> tuple[Status, str, str]:
    """What the result comes to, by which rule, and why.

    injury.zombies: only a rifle's shot removes one. injury.no-pain: stunned is only knocked down.
    injury.concussion: it cancels No Pain and Jump Up.
    """
    concussed = "concussion" in weapon.rules and not target.ignores("concussion")
    if result is Status.OUT and target.counts_as("resists-shots") and not weapon.melee and "rifle" not in weapon.rules:
        return Status.KNOCKED_DOWN, "injury.zombies", ", as only a rifle's shot could do worse"
    if result is Status.STUNNED and target.ignores("stun"):
        if concussed:
            return result, "injury.concussion", ", as concussion cancels No Pain"
        return Status.KNOCKED_DOWN, "injury.no-pain", ", not stunned (No Pain)"
    if result is Status.KNOCKED_DOWN and target.ignores("knock-down", weapon.tags) and not concussed:
        return Status.STANDING, "skill.other", ", not knocked down (Jump Up)"
    return result, "", ""
