"""Leaving the battle, by choice or for want of fighters."""

from collections.abc import Iterator

from wavering.core.battle import Battle, Warband
from wavering.core.endings import ENDED, leaving
from wavering.core.facts import Fact, Finding


def withdrawal(rule: str, battle: Battle[object], warband: Warband, *rests_on: str) -> Fact:
    upshot = leaving(battle, warband, "withdrawn", "withdraws")
    says = f"{upshot.words}. Those who leave are not out of action, and risk no injury."
    return Fact(rule, says, changes=upshot.changes, rests_on=rests_on)


def wiped_out(rule: str, battle: Battle[object]) -> Iterator[Fact]:
    rests_on = ("open.wiped-out",)
    if all(warband.on_table for warband in battle.warbands):
        return
    if not any(warband.on_table for warband in battle.warbands):
        says = "Nobody is left on the table, so the battle ends in a draw."
        yield Fact(rule, says, rests_on=rests_on, findings=(Finding(ENDED, "draw"),))
        return
    for warband in battle.in_order():
        if not warband.on_table and not battle.winner:
            upshot = leaving(battle, warband, "withdrawn", "has nobody left")
            yield Fact(rule, f"{upshot.words}.", changes=upshot.changes, rests_on=rests_on)
