"""Rout tests, and routing by choice."""

from collections.abc import Iterator
from math import ceil

from wavering.engine.influences import Influence, influences
from wavering.engine.table import Table, take_tests
from wavering.engine.test import Cause, Consequence, Test
from wavering.games.mordheim.hatred import is_of_kind
from wavering.games.mordheim.leadership import LD, ld_for
from wavering.games.mordheim.options import MordheimBattle
from wavering.kit import house
from wavering.kit.endings import leaving, wants_to_leave
from wavering.model.battle import Fighter, Status, Warband
from wavering.model.effects import Does
from wavering.model.facts import Becomes, Fact, Gains, citing
from wavering.model.records import record
from wavering.model.roster import Role

_GRUDGES = {"norse-enmity": "norse-explorers", "remasen-grudge": "dark-elves"}
_MERCENARIES = ("mercenaries", "averlanders", "ostlanders", "tileans")


@record
class Losses:
    out: float  # in an Orc Mob, some casualties are halves
    of: int
    percent: int  # the share that brings a test
    rests_on: tuple[str, ...]

    @property
    def to_go(self) -> int:
        return max(0, ceil(self.of * self.percent / 100 - self.out))

    @property
    def heavy(self) -> bool:
        return 100 * self.out >= self.of * self.percent > 0

    @property
    def share(self) -> str:
        return "a quarter" if self.percent == 25 else f"{self.percent}%"

    def __str__(self) -> str:
        return f"{self.out:g} of {self.of}"


def counted(warband: Warband) -> list[Fighter]:
    """rout.lists: a mob of Snotlings is one model, which stands or falls with the last of them."""
    mob = [fighter for fighter in warband.fighters if fighter.counts_as("snotling-mob")]
    others = [fighter for fighter in warband.fighters if not fighter.counts_as("not-counted") and fighter not in mob]
    return others + sorted(mob, key=lambda fighter: fighter.out)[:1]


def casualties(warband: Warband) -> list[Fighter]:
    """rout.lists: a Swabbie is one of the starting models, but never a loss."""
    return [fighter for fighter in counted(warband) if fighter.is_casualty and not fighter.counts_as("ignored")]


def lesser(warband: Warband) -> set[Fighter]:
    orcs = any(fighter.counts_as("orc") and fighter.role is not Role.HIRED for fighter in warband.fighters)
    kinds = ("half-counted", "goblin", "squig") if orcs else ("half-counted",)
    return {fighter for fighter in warband.fighters if any(map(fighter.counts_as, kinds))}


def losses(battle: MordheimBattle, warband: Warband) -> Losses:
    """rout.count: a Gnoblar is neither a model nor a loss. To Orcs, a Goblin or a Squig is half a loss."""
    models, gone = counted(warband), casualties(warband)
    fled = [fighter for fighter in gone if fighter.has("fled")]
    lost = [fighter for fighter in gone if battle.options.fled_count or fighter not in fled]
    halves = len(lesser(warband).intersection(lost))
    rests_on = citing({"open.fled": fled, "open.orcs": halves})
    return Losses(len(lost) - halves / 2, len(models), battle.options.break_at, rests_on)


def _steady(fighter: Fighter) -> bool:
    """rout.lists: no rout test is taken on a Saurus's Ld, nor on a Nutta's while any other is on the table."""
    if fighter.counts_as("savage"):
        return all(other.counts_as("savage") for other in fighter.warband.on_table)
    return not fighter.counts_as("saurus")


def _faces(battle: MordheimBattle, warband: Warband, grudge: str) -> bool:
    return any(warband.opposes(other) and is_of_kind(other, _GRUDGES[grudge]) for other in battle.in_order())


def _serves(battle: MordheimBattle, warband: Warband, influence: Influence) -> bool:
    """rout.reroll: silk is for Mercenaries, and a grudge for one foe."""
    effect = influence.effect
    if effect.name == "cathayan-silk":
        return any(map(warband.kinds.__contains__, _MERCENARIES)) if warband.kinds else is_of_kind(warband, "human")
    if effect.name == "norse-enmity" and any(f.has("resolve-spent") for f in warband.fighters):
        return False
    if effect.name in _GRUDGES:
        return _faces(battle, warband, effect.name)
    return effect.does is not Does.LEND or _steady(influence.source)


def helps(battle: MordheimBattle, fighter: Fighter) -> tuple[Influence, ...]:
    """All that bears on a rout test that he rolls."""
    return tuple(influence for influence in influences(fighter, "rout") if _serves(battle, fighter.warband, influence))


def may_choose(battle: MordheimBattle, warband: Warband) -> bool:
    """rout.lists: Amazons do not choose to rout from the Norse while their leader is on the table."""
    leader = warband.leader
    return not (leader and leader.counts_as("norse-enmity") and _faces(battle, warband, "norse-enmity"))


def _can_roll(fighter: Fighter) -> bool:
    return fighter.status is not Status.STUNNED and fighter.role is not Role.HIRED and _steady(fighter)


def roller(warband: Warband) -> Fighter | None:
    if (leader := warband.leader) and not warband.left and _can_roll(leader):
        return leader
    return next(iter(LD.best(filter(_can_roll, warband.on_table))), None)


def rout_test(battle: MordheimBattle, warband: Warband, lost: Losses) -> Test | None:
    """The test that the warband would take; None if nobody can roll it."""
    fighter = roller(warband)
    if fighter is None:
        return None
    stunned = any(f.status is Status.STUNNED for f in warband.fighters if f.role is Role.LEADER)
    rests_on = citing({"open.roller": fighter.down or fighter.has("fleeing"), "open.timing": stunned})
    cause = Cause("rout.trigger", f"{warband} has lost {lost}", lost.rests_on + rests_on)
    if fighter.role is not Role.LEADER:
        cause = cause._replace(rule="rout.roller", words=f"{cause.words}; no leader can roll, so the highest Ld does")
    holds, routs = house.holding(warband, battle.options.retest), house.routing(battle, warband, battle.options.flight)
    return Test("rout", fighter, ld_for(fighter, "rout"), cause, holds, routs, helps(battle, fighter))


def bars_rout(battle: MordheimBattle, warband: Warband) -> str | None:
    if warband is not battle.active:
        return "A warband may rout only as its own turn opens."
    if not may_choose(battle, warband):
        return "Amazons do not rout by choice from the Norse until their leader is out of action."
    lost = losses(battle, warband)
    if lost.heavy or house.BROKEN in warband.conditions:
        return None
    return f"It has lost {lost}, and may rout by choice only once it has lost {lost.share}."


def concession(battle: MordheimBattle, warband: Warband) -> Fact:
    follows = leaving(battle, warband, "routed", "routs by choice")
    return Fact("rout.voluntary", then=f"{follows.words}.", changes=follows.changes)


def _no_test(warband: Warband, lost: Losses) -> Fact:
    says = f"{warband} has lost {lost}, which is under {lost.share}: no rout test."
    return Fact("rout.trigger", says, rests_on=lost.rests_on)


def check_rout(battle: MordheimBattle, table: Table) -> Iterator[Fact]:
    warband = battle.active
    yield from house.scattered(battle)
    if warband.left or battle.winner:
        return
    lost, broken = losses(battle, warband), house.BROKEN in warband.conditions
    if not lost.heavy and not broken:
        yield from table.say(lambda: _no_test(warband, lost))
    elif may_choose(battle, warband) and wants_to_leave(
        table, warband, f"Does {warband} rout by choice, and lose the battle?"
    ):
        yield concession(battle, warband)
    elif broken:
        yield Fact("house.flight", f"{warband} is broken already, and takes no rout test.")
    elif house.losses_to_retest(warband, battle.options.retest):
        yield house.still_holds(warband)
    elif test := rout_test(battle, warband, lost):
        if may_choose(battle, warband):
            yield from table.say(
                lambda: Fact("rout.voluntary", assumed=(f"{warband} could rout by choice, and stays.",))
            )
        yield from take_tests(table, [test])
    else:
        follows = house.routing(battle, warband, battle.options.flight)
        says = f"{warband} must test for rout, but nobody is fit to roll: {follows.words}."
        yield Fact("rout.roller", says, changes=follows.changes, rests_on=(*lost.rests_on, "open.roller"))
        yield from house.scattered(battle)


def offer_rout(battle: MordheimBattle, table: Table) -> Iterator[Fact]:
    """scenario.table: where no rout test is taken, a warband may still rout by choice once one would be due."""
    warband = battle.active
    if not bars_rout(battle, warband) and wants_to_leave(table, warband, f"Does {warband} rout by choice?"):
        yield concession(battle, warband)


def check_instability(battle: MordheimBattle, table: Table) -> Iterator[Fact]:
    """rout.instability: when the warband routs, each Daemon on the table tests, and is destroyed if it fails."""
    if not battle.active.left:
        return iter(())
    bound = (f for f in battle.active.fighters if f.counts_as("daemonic-instability"))
    return take_tests(table, [_instability_test(f) for f in bound if not f.out and not f.has("held-on")])


def _instability_test(daemon: Fighter) -> Test:
    cause = Cause("rout.instability", "a Daemon whose warband has routed", ("open.instability",))
    passed = Consequence("it stays with the warband", (Gains(daemon.name, "held-on"),))
    failed = Consequence("it is destroyed", (Becomes(daemon.name, Status.DEAD),))
    return Test("leadership", daemon, LD, cause, passed, failed, influences(daemon, "instability"))
