"""Rout tests, and routing by choice."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from wavering.core import house
from wavering.core.battle import Fighter, Warband
from wavering.core.endings import leaving, wants_to_leave
from wavering.core.facts import Fact, citing
from wavering.core.nerve import Cause, Test, influences
from wavering.core.roster import Role
from wavering.core.table import Table
from wavering.games.coreheim.leadership import LD
from wavering.games.coreheim.options import CoreheimBattle

LAST_FEW = 3  # so few left on the table bring a test, whatever the losses
CONCEDE_AT = 3


class Losses(NamedTuple):
    out: int
    left: int
    threshold: int
    rests_on: tuple[str, ...]

    @property
    def heavy(self) -> bool:
        return self.out >= self.threshold or self.left <= LAST_FEW


def losses(battle: CoreheimBattle, warband: Warband) -> Losses:
    mounts = [f for f in warband.fighters if "mounted" in f.traits] if "mounted" in battle.bearers.traits else []
    models = warband.fighters + ([] if battle.options.mounts == "always-one" else mounts)
    out, threshold = sum([model.out for model in models]), battle.options.rout_at or warband.settings["rout_threshold"]
    if battle.options.break_at:
        threshold = house.breaking_point(len(models), battle.options.break_at)
    return _losses(out, len(models) - out, threshold, bool(mounts))


@lru_cache(maxsize=1024)
def _losses(out: int, left: int, threshold: int, mounts: bool) -> Losses:
    rests_on = citing({"open.mounts": mounts, "open.rout-trigger": out < threshold and left <= LAST_FEW})
    return Losses(out, left, threshold, rests_on)


def stand_in(warband: Warband) -> Fighter | None:
    """Who rolls for rout when the leader cannot."""
    able = (f for f in warband.fighters if f.standing and f.role not in (Role.HIRED, Role.LEADER))
    return next(iter(LD.best(able)), None)


def rout_test(battle: CoreheimBattle, warband: Warband) -> Test | None:
    """The test that the warband would take; None if nobody can roll it."""
    lost = losses(battle, warband)
    why = f"{warband} has lost {lost.out}" if lost.out >= lost.threshold else f"{warband} has only {lost.left} left"
    if roller := next((f for f in warband.fighters if f.role is Role.LEADER and f.standing), None):
        cause = Cause("rout.trigger", why, lost.rests_on)
    elif roller := stand_in(warband):
        hired = any(f.standing and f.role is Role.HIRED for f in warband.fighters)
        rests_on = lost.rests_on + citing({"open.rout-roller": True, "open.hired": hired})
        cause = Cause("rout.roller", f"{why}; no leader is standing, so the best Ld rolls", rests_on)
    else:
        return None
    if "unbreakable" in roller.traits:
        cause = cause._replace(rests_on=(*cause.rests_on, "open.unbreakable"))
    holds, routs = house.holding(warband, battle.options.retest), house.routing(battle, warband, battle.options.flight)
    return Test("rout", roller, LD, cause, holds, routs, influences(roller, "rout"))


def bars_rout(battle: CoreheimBattle, warband: Warband) -> str | None:
    if warband is not battle.active:
        return "A warband may rout only as its own turn opens."
    lost = losses(battle, warband)
    if lost.out >= CONCEDE_AT or lost.heavy or house.BROKEN in warband.conditions:
        return None
    return f"It has lost {lost.out}, and may rout by choice only at {CONCEDE_AT}, or after passing a rout test."


def concession(battle: CoreheimBattle, warband: Warband) -> Fact:
    upshot = leaving(battle, warband, "routed", "routs by choice")
    return Fact("rout.voluntary", then=f"{upshot.words}.", changes=upshot.changes)


def _no_test(warband: Warband, lost: Losses) -> Fact:
    says = (
        f"{warband} has lost {lost.out} and has {lost.left} left: no rout test until it has lost "
        f"{lost.threshold}, or has {LAST_FEW} left."
    )
    stays = (f"{warband} could rout by choice, and stays.",) if lost.out >= CONCEDE_AT else ()
    return Fact("rout.trigger", says, rests_on=lost.rests_on, assumed=stays)


def check_rout(battle: CoreheimBattle, table: Table) -> Iterator[Fact]:
    warband = battle.active
    lost, question = losses(battle, warband), f"Does {warband.name} rout by choice, and lose the battle?"
    yield from house.scattered(battle)
    if warband.left or battle.winner:
        return
    broken = house.BROKEN in warband.conditions
    holds = lost.heavy and house.losses_to_retest(warband, battle.options.retest) > 0
    if (lost.out >= CONCEDE_AT or broken or holds) and wants_to_leave(table, warband, question):
        yield concession(battle, warband)
    elif broken:
        yield Fact("house.flight", f"{warband} is broken already, and takes no rout test.")
    elif holds:
        yield house.still_holds(warband)
    elif not lost.heavy:
        if table.wordy:
            yield _no_test(warband, lost)
    elif test := rout_test(battle, warband):
        yield from table.test(test)
        if warband.left:
            return
        if wants_to_leave(table, warband, question):
            yield concession(battle, warband)
        else:
            yield Fact("rout.voluntary", assumed=(f"{warband} could rout by choice after passing, and stays.",))
    else:
        upshot = house.routing(battle, warband, battle.options.flight)
        says = f"{warband} must test for rout, but nobody who may roll is standing: {upshot.words}."
        yield Fact("rout.roller", says, changes=upshot.changes, rests_on=(*lost.rests_on, "open.rout-roller"))
        yield from house.scattered(battle)
