"""The house rules that several games share: the breaking point, retesting after a new loss, and gradual flight."""

from collections.abc import Iterator
from math import ceil
from typing import Any, Literal

from wavering.engine.influences import influences
from wavering.engine.morale_stat import MoraleStat
from wavering.engine.table import Table, take_tests
from wavering.engine.test import Cause, Consequence, Test
from wavering.kit.endings import leaving
from wavering.kit.guide import Standing
from wavering.kit.options import house_rule
from wavering.model.battle import Battle, Fighter, Status, Warband
from wavering.model.facts import Becomes, Fact, Gains, Held, WarbandGains

Retest = Literal["every-time", "after-a-new-loss"]
Flight = Literal["at-once", "gradual"]
BROKEN = "broken"


def retest_rule() -> Retest:
    names = {"every-time": "a test for losses every time", "after-a-new-loss": "a retest only after a new loss"}
    return house_rule(
        "every-time", "When does a warband that has passed its test for losses take it again?", names=names
    )


def flight_rule() -> Flight:
    asks = "Does a warband that fails its rout test leave at once, or warrior by warrior?"
    return house_rule("at-once", asks, names={"at-once": "a rout at once", "gradual": "gradual flight"})


def leader_range_rule(inches: int, proviso: str = "") -> int:
    asks = f"Within how many inches may others use the leader's number? {proviso}".strip()
    return house_rule(inches, asks, (0, 48), names="a leader's range of {} inches")


def psychology_rule(tests: str) -> bool:
    return house_rule(True, f"Are {tests} played?", names={True: "psychology", False: "no psychology"})


def breaking_point(size: int, percent: int) -> int:
    """The losses that make up this share of a warband, rounded up."""
    return max(1, ceil(size * percent / 100))


def _lost(warband: Warband) -> int:
    return sum(fighter.is_casualty for fighter in warband.fighters)


def holding(warband: Warband, retest: Retest) -> Consequence:
    """What follows a passed test for losses. The warband remembers how many it had, if that will matter."""
    if retest == "every-time":
        return Consequence(f"{warband} holds")
    return Consequence(f"{warband} holds, until its next loss", (Held(warband.name, _lost(warband)),))


def losses_to_retest(warband: Warband, retest: Retest) -> int:
    """How many more losses a warband that has held must take before it tests again."""
    if retest == "every-time" or warband.held_at is None:
        return 0
    return max(0, warband.held_at + 1 - _lost(warband))


def still_holds(warband: Warband) -> Fact:
    return Fact("house.retest", f"{warband} has lost nobody since it passed its test, and takes none.")


def routing(battle: Battle[Any], warband: Warband, flight: Flight) -> Consequence:
    """What follows a failed rout test."""
    if flight == "at-once":
        return leaving(battle, warband, "routed", "routs")
    return Consequence(
        f"{warband} is broken, and each warrior must test or flee", (WarbandGains(warband.name, BROKEN),)
    )


def flight_test(stat: MoraleStat, fighter: Fighter) -> Test | None:
    """The test that each standing warrior of a broken warband takes in its Recovery phase."""
    if BROKEN not in fighter.warband.conditions or not fighter.standing:
        return None
    cause = Cause("house.flight", f"{fighter.warband} is broken")
    flees = Consequence("flees the table", (Gains(fighter.name, "fled"), Becomes(fighter.name, Status.OUT)))
    return Test("flight", fighter, stat, cause, Consequence("stays"), flees, influences(fighter, "leadership"))


def take_flight(stat: MoraleStat, battle: Battle[Any], table: Table) -> Iterator[Fact]:
    if BROKEN in battle.active.conditions and not battle.winner:
        return take_tests(table, [t for fighter in battle.active.on_table if (t := flight_test(stat, fighter))])
    return iter(())


def shaken(flight: Flight) -> str:
    return BROKEN if flight == "gradual" else ""


def broken_standing(out: int, of: int) -> Standing:
    note = "Broken: each standing warrior tests as its Recovery phase ends, and flees on a failure."
    return Standing(out, of, None, "a rout test", "as its turn opens", None, note, may_leave=True)


def scattered(battle: Battle[Any]) -> Iterator[Fact]:
    """A broken warband has routed once the last of it is gone."""
    for warband in battle.warbands:
        if BROKEN in warband.conditions and not (battle.winner or warband.left or warband.on_table):
            end = leaving(battle, warband, "routed", "has nobody left")
            yield Fact("house.flight", f"{end.words}.", changes=end.changes)
