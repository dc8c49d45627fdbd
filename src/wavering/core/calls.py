"""Tests that the players call for: a plain one, or the one that a spell or ability forces."""

from collections.abc import Iterator
from typing import Any

from wavering.core.battle import Battle, Fighter, Status
from wavering.core.effects import CALLED, Does, Effect
from wavering.core.facts import Becomes, Change, Fact, Gains, Loses
from wavering.core.nerve import Cause, Scale, Test, Upshot, influences
from wavering.core.table import Table, take_tests


def forced_test(scale: Scale, fighter: Fighter, effect: Effect, *topics: str) -> Test:
    lists = fighter.bearers.lists
    kind = effect.test or lists.tests[0]
    over: tuple[Change, ...] = (Loses(fighter.name, effect.spends),) if effect.spends else ()
    failed = over
    if effect.gives and not fighter.has(effect.gives):
        failed += (Gains(fighter.name, effect.gives, effect.name),)
        failed += (Becomes(fighter.name, Status.OUT),) if lists.conditions[effect.gives].removes else ()
    cause = Cause(effect.rule, str(effect), effect.rests_on)
    return Test(
        kind, fighter, scale, cause, Upshot("", over), Upshot(effect.words, failed), influences(fighter, kind, *topics)
    )


def called_test(scale: Scale, fighter: Fighter) -> Test:
    """The test that a spell marked on the fighter forces, or else one on which nothing hangs."""
    for effect, *_ in fighter.bearers.reaching(fighter, CALLED):
        if effect.does is Does.FORCE:
            return forced_test(scale, fighter, effect)
    kind, cause = fighter.bearers.lists.tests[0], Cause("test.plain", "called by the players")
    return Test(kind, fighter, scale, cause, Upshot(""), Upshot(""), influences(fighter, kind))


def call_test(scale: Scale, name: str, battle: Battle[Any], table: Table) -> Iterator[Fact]:
    fighter = battle.fighters[name]
    if fighter.out or fighter.warband.left:
        yield Fact("test.plain", f"{fighter.subject} is off the table, and takes no test.")
    else:
        yield from take_tests(table, [called_test(scale, fighter)])
