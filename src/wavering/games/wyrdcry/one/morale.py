"""The Morale Phase: old panic ends, losses are counted, and a wavering side tests or withdraws."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from wavering.engine.durations import close_round, ending
from wavering.engine.influences import influences
from wavering.engine.table import Check, Rule, Table, take_tests
from wavering.engine.tape import Tape
from wavering.engine.test import Cause, Consequence, Test
from wavering.games.wyrdcry.aim import ENGAGED
from wavering.games.wyrdcry.losses import Losses, count
from wavering.games.wyrdcry.one.bravery import BRAVERY
from wavering.games.wyrdcry.one.harm import breaks_the_will, catch_up
from wavering.games.wyrdcry.one.options import OneBattle
from wavering.games.wyrdcry.one.scenarios import Victory, named
from wavering.games.wyrdcry.one.victory import carriers, cost, verdict
from wavering.kit.endings import wants_to_leave
from wavering.kit.house import breaking_point
from wavering.model.battle import Fighter, Warband
from wavering.model.effects import Until
from wavering.model.facts import Fact, Gains, Loses, WarbandGains, citing
from wavering.model.words import listing


def clear_panic(battle: OneBattle, _: Table) -> Iterator[Fact]:
    """panic.clear: all panic ends as the phase opens."""
    if shaken := battle.marked("panicked"):
        changes = tuple(Loses(fighter.name, "panicked") for fighter in shaken)
        present = [fighter for fighter in shaken if not fighter.out]
        yield Fact(
            "panic.clear",
            f"Panic ends for {listing(present)}." * bool(present),
            changes=changes,
            rests_on=("open.clear",),
        )


def losses(battle: OneBattle, warband: Warband) -> Losses:
    """morale.count: all who went out of action in the battle. waver.start: they must be more than half."""
    share, rounds_up = battle.options.break_at, battle.options.half == "rounded-up"
    return count(warband, lambda size: 1 + (breaking_point(size, share) if rounds_up else size * share // 100))


def count_losses(battle: OneBattle, table: Table) -> Iterator[Fact]:
    if not battle.winner:
        yield from catch_up(battle)
        for warband in battle.in_order():
            yield _count(battle, warband)


def _count(battle: OneBattle, warband: Warband) -> Fact:
    if "wavering" in warband.conditions:
        return Fact("waver.start", f"{warband} is wavering.")
    lost = losses(battle, warband)
    rests_on = citing({"open.count": lost.of < len(warband.fighters), "open.half": 2 * lost.out == lost.of + 1})
    if lost.heavy:
        says = f"{warband} has lost {lost}, and is wavering for the rest of the battle."
        return Fact("waver.start", says, changes=(WarbandGains(warband.name, "wavering"),), rests_on=rests_on)
    when = f"wavers at {lost.threshold}" if lost.threshold <= lost.of else "is too small to waver"
    return Fact("morale.count", f"{warband} has lost {lost}, and {when}.", rests_on=rests_on)


def bars_withdrawal(battle: OneBattle, warband: Warband) -> str | None:
    """withdraw.allowed: a wavering side may leave in place of its tests."""
    lost = losses(battle, warband)
    if lost.heavy or "wavering" in warband.conditions or any(map(breaks_the_will, warband.fighters)):
        return None
    return f"It has lost {lost}, and is not wavering until it has lost {lost.threshold}."


def wavering_test(_: OneBattle, fighter: Fighter) -> Test | None:
    """waver.test: each fighter of a wavering warband who is on the table. waver.fail: he is panicked."""
    if "wavering" not in fighter.warband.conditions or fighter.has("in-reserve"):
        return None
    cause = Cause("waver.test", f"{fighter.warband} is wavering")
    fails = Consequence(f"panicked ({fighter.lists.conditions['panicked'].effect})", (Gains(fighter.name, "panicked"),))
    return Test("bravery", fighter, BRAVERY, cause, Consequence(""), fails, influences(fighter, "bravery", "morale"))


def test_or_withdraw(victory: Victory | None, name: str, battle: OneBattle, table: Table) -> Iterator[Fact]:
    warband = battle.warband(name)
    if battle.winner or "wavering" not in warband.conditions or not warband.on_table:
        return
    if wants_to_leave(table, warband, f"Does {warband} withdraw, in place of its tests?"):
        yield withdrawal(warband)
        yield from drop_tokens(battle, table)
        return
    yield from table.say(lambda: _stays(victory, battle, warband))
    yield from take_tests(table, [test for fighter in warband.on_table if (test := wavering_test(battle, fighter))])


def _stays(victory: Victory | None, battle: OneBattle, warband: Warband) -> Fact:
    scoring = f" {cost(victory, battle, warband)}" if victory else ""
    return Fact("withdraw.allowed", assumed=(f"{warband} could withdraw, and stays.{scoring}",))


def withdrawal(warband: Warband) -> Fact:
    """withdraw.remove: all its fighters leave the table. withdraw.safe: they keep their status."""
    says = f"{warband} withdraws. Those who leave are not out of action, and risk no injury."
    laden = [Gains(fighter.name, "leaving") for fighter in carriers(warband)]
    return Fact(
        "withdraw.allowed", says, changes=(WarbandGains(warband.name, "withdrawn"), *laden), rests_on=("open.withdraw",)
    )


def withdrawal_at_the_table(battle: OneBattle, warband: Warband) -> Fact:
    """With the verdict too, if no dropped token could change it."""
    fact, before = withdrawal(warband), warband.state
    if carriers(warband) and not battle.options.withdrawing_loses:
        return fact
    try:
        warband.conditions += ("withdrawn",)
        won = [each for each in verdict(named(battle), battle) if each.changes]
    finally:
        warband.state = before
    changes = (*fact.changes, *(change for each in won for change in each.changes))
    return replace(fact, then=" ".join(each.says for each in won), changes=changes)


def drop_tokens(battle: OneBattle, table: Table) -> Iterator[Fact]:
    """withdraw.remove: those who leave with a foe within 1 inch drop their tokens first."""
    return table.check([_dropping(fighter) for fighter in battle.marked("leaving")])


def _dropping(fighter: Fighter) -> Check:
    gone, rule = Loses(fighter.name, "leaving"), "withdraw.remove"
    drops = Fact(rule, f"{fighter.subject} drops a token.", changes=(gone, Loses(fighter.name, "wyrdstone")))
    keeps = Fact(rule, f"{fighter.subject} leaves with a token.", changes=(gone,), rests_on=("open.withdraw",))

    def measure(tape: Tape) -> Fact:
        return drops if tape.any_near(fighter.name, fighter.battle.foes(fighter), ENGAGED) else keeps

    return Check(fighter, "withdrew with an enemy within 1 inch", drops, keeps, measure)


def closing(battle: OneBattle) -> Rule:
    """It names its fighters beforehand, so that the odds need not look at the panic which the phase hands out."""
    lasting = [fighter for fighter in battle.fighters.values() if fighter.marks or "prayer-beads" in fighter.gear]
    return partial(_close, lasting)


def _close(lasting: list[Fighter], *_: object) -> Iterator[Fact]:
    return ending(lasting, (Until.ROUND,))


def quiet_round_end(battle: OneBattle, table: Table) -> Iterator[Fact]:
    """What ends with a round in which nobody has to test."""
    yield from clear_panic(battle, table)
    yield from close_round(battle, table)
