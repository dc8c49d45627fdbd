"""Rout tests, and routing by choice."""

from collections.abc import Iterator

from wavering.engine.influences import influences
from wavering.engine.table import Table
from wavering.engine.test import Cause, Test
from wavering.games.coreheim.leadership import LD
from wavering.games.coreheim.options import CoreheimBattle
from wavering.kit import house
from wavering.kit.endings import leaving, wants_to_leave
from wavering.model.battle import Fighter, Warband
from wavering.model.facts import Fact, citing
from wavering.model.records import record
from wavering.model.roster import Role

LAST_FEW = 3  # so few left on the table bring a test, whatever the losses
CONCEDE_AT = 3


@record
class Losses:
    out: int
    left: int
    of: int
    threshold: int
    rests_on: tuple[str, ...]

    @property
    def heavy(self) -> bool:
        """rout.trigger: its losses have reached its threshold, or it has three left at most."""
        return self.out >= self.threshold or self.left <= LAST_FEW


def counted(battle: CoreheimBattle, warband: Warband) -> tuple[list[Fighter], list[Fighter]]:
    """rout.count: animals, mounts and Hired Swords all count. The models, and the riders among them."""
    riders = [fighter for fighter in warband.fighters if fighter.counts_as("mounted")]
    return warband.fighters + ([] if battle.options.mounts == "always-one" else riders), riders


def losses(battle: CoreheimBattle, warband: Warband) -> Losses:
    models, riders = counted(battle, warband)
    gone = [model for model in models if model.out]
    out, left = len([model for model in gone if model.is_casualty]), len(models) - len(gone)
    threshold = battle.options.rout_at or warband.settings["rout_threshold"]
    if battle.options.break_at:
        threshold = house.breaking_point(len(models), battle.options.break_at)
    rests_on = citing({"open.mounts": riders, "open.rout-trigger": out < threshold and left <= LAST_FEW})
    return Losses(out, left, len(models), threshold, rests_on)


def stand_in(warband: Warband) -> Fighter | None:
    """Who rolls for rout when the leader cannot."""
    able = (f for f in warband.fighters if f.standing and f.role not in (Role.HIRED, Role.LEADER))
    return next(iter(LD.best(able)), None)


def rout_test(battle: CoreheimBattle, warband: Warband, lost: Losses) -> Test | None:
    """rout.roller: on the leader's Ld, or a stand-in's. rout.result: a failure loses. None if nobody can roll it."""
    why = f"{warband} has lost {lost.out}" if lost.out >= lost.threshold else f"{warband} has only {lost.left} left"
    if roller := next((f for f in warband.fighters if f.role is Role.LEADER and f.standing), None):
        cause = Cause("rout.trigger", why, lost.rests_on)
    elif roller := stand_in(warband):
        hired = any(f.standing and f.role is Role.HIRED for f in warband.fighters)
        rests_on = lost.rests_on + citing({"open.rout-roller": True, "open.hired": hired})
        cause = Cause("rout.roller", f"{why}; no leader is standing, so the best Ld rolls", rests_on)
    else:
        return None
    if roller.counts_as("unbreakable"):
        cause = cause._replace(rests_on=(*cause.rests_on, "open.unbreakable"))
    holds, routs = house.holding(warband, battle.options.retest), house.routing(battle, warband, battle.options.flight)
    return Test("rout", roller, LD, cause, holds, routs, influences(roller, "rout"))


def bars_rout(battle: CoreheimBattle, warband: Warband) -> str | None:
    """rout.voluntary: why it may not concede now."""
    if warband is not battle.active:
        return "A warband may rout only as its own turn opens."
    lost = losses(battle, warband)
    if lost.out >= CONCEDE_AT or lost.heavy or house.BROKEN in warband.conditions:
        return None
    return f"It has lost {lost.out}, and may rout by choice only at {CONCEDE_AT}, or after passing a rout test."


def concession(battle: CoreheimBattle, warband: Warband) -> Fact:
    end = leaving(battle, warband, "routed", "routs by choice")
    return Fact("rout.voluntary", then=f"{end.words}.", changes=end.changes)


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
        yield from table.say(lambda: _no_test(warband, lost))
    elif test := rout_test(battle, warband, lost):
        yield from table.test(test)
        if warband.left:
            return
        if wants_to_leave(table, warband, question):
            yield concession(battle, warband)
        else:
            yield Fact("rout.voluntary", assumed=(f"{warband} could rout by choice after passing, and stays.",))
    else:
        end = house.routing(battle, warband, battle.options.flight)
        says = f"{warband} must test for rout, but nobody who may roll is standing: {end.words}."
        yield Fact("rout.roller", says, changes=end.changes, rests_on=(*lost.rests_on, "open.rout-roller"))
        yield from house.scattered(battle)
