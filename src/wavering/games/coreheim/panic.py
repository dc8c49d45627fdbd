"""The panic tests that open the Close Combat phase."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from wavering.core.battle import Fighter
from wavering.core.bearers import applying, immunity
from wavering.core.calls import forced_test
from wavering.core.effects import Does
from wavering.core.facts import Fact, Gains, Loses, citing
from wavering.core.nerve import Cause, Test, Upshot, influences
from wavering.core.table import Table, take_tests
from wavering.core.tape import Tape
from wavering.core.words import listing
from wavering.games.coreheim.leadership import LD, unaided
from wavering.games.coreheim.lists import LISTS
from wavering.games.coreheim.melee import SCORCHED, engaged_with, linked_to, melee_of
from wavering.games.coreheim.options import CoreheimBattle


def make_panic_tests(battle: CoreheimBattle, table: Table) -> Iterator[Fact]:
    for fighter in battle.fighters.values():
        if fighter.marks and fighter.has("panicked") and SCORCHED not in fighter.marks:
            says = f"{fighter.subject}'s panic from an earlier turn is over."
            yield Fact("panic.expires", says, changes=(Loses(fighter.name, "panicked"),))
    tests = []
    if "scorched" in battle.bearers.topics:
        standing = [fighter for warband in battle.in_order() for fighter in warband.fighters if fighter.standing]
        tests = [forced_test(LD, f, effect) for f in standing for effect in applying(f, "scorched", Does.FORCE)]
    # One foe is enough if he is mounted.
    for fighter in table.tape.at_close_quarters(battle.active, 1 if "mounted" in battle.bearers.traits else 2):
        if table.tape.complete and not _pressed(battle, fighter, table.tape):
            continue
        if not fighter.standing or never_panics(fighter):
            if table.wordy and _outnumbered(battle, fighter, table.tape.unasked()):
                why = f"is {fighter.status.words}" if fighter.down else "cannot panic"
                says = f"{fighter.subject} is alone and outnumbered, but {why}: no test."
                yield Fact("panic.trigger", says, rests_on=citing({"open.moot": fighter.down}))
            continue
        if table.wordy:
            yield from _remarks(battle, fighter, table.tape.unasked())
        if _due(battle, fighter, table.tape) if table.tape.complete else may_panic(battle, fighter):
            tests.append(panic_test(battle, fighter))
    if tests:
        yield from take_tests(table, tests)


def never_panics(fighter: Fighter) -> bool:
    return bool(immunity(fighter, "panic"))


def may_panic(battle: CoreheimBattle, fighter: Fighter) -> bool:
    """Whether a test could be due, before any measuring."""
    foes = (_count(battle, foe) for foe in battle.foes(fighter) if not foe.out)
    return fighter.standing and not never_panics(fighter) and sum(foes) > 1


def panic_test(battle: CoreheimBattle, fighter: Fighter) -> Test:
    return Test(
        "panic",
        fighter,
        LD,
        Cause("panic.trigger", "fighting two or more, with no friend in that fight" + unaided(fighter)),
        Upshot(""),
        Upshot(f"panicked, {LISTS.conditions['panicked'].effect}", (Gains(fighter.name, "panicked"),)),
        influences(fighter, "panic"),
        partial(_due, battle, fighter),
    )


def _due(battle: CoreheimBattle, fighter: Fighter, tape: Tape) -> Cause | None:
    return None if SCORCHED in fighter.marks else _outnumbered(battle, fighter, tape)


def _count(battle: CoreheimBattle, fighter: Fighter) -> int:
    """How many warriors this model is, for panic."""
    if not battle.options.downed_count_for_panic and fighter.down:
        return 0
    return 2 if "mounted" in fighter.traits and battle.options.mounts == "always-two" else 1


def _pressed(battle: CoreheimBattle, fighter: Fighter, tape: Tape) -> bool:
    """Whether he faces enough for there to be anything to rule on."""
    foes = engaged_with(battle, tape, fighter)
    return len(foes) > 1 or (len(foes) == 1 and "mounted" in foes[0].traits)


def _outnumbered(battle: CoreheimBattle, fighter: Fighter, tape: Tape) -> Cause | None:
    foes = {foe: count for foe in engaged_with(battle, tape, fighter) if (count := _count(battle, foe))}
    if sum(foes.values()) < 2 or _count(battle, fighter) > 1:
        return None
    for other in linked_to(battle, tape, fighter):
        if other.warband is fighter.warband and _count(battle, other):
            return None
    melee = melee_of(battle, tape, fighter)
    rests_on = citing({"open.panic-scope": True, "open.mounts": any("mounted" in f.traits for f in melee)})
    return Cause("panic.trigger", f"alone against {listing(foes)}{unaided(fighter)}", rests_on)


def _remarks(battle: CoreheimBattle, fighter: Fighter, tape: Tape) -> Iterator[Fact]:
    """Why a warrior facing two is spared, and the rulings that would have changed whether he tests."""
    foes = engaged_with(battle, tape, fighter)
    if not foes:
        return
    options, due = battle.options, bool(_outnumbered(battle, fighter, tape))
    otherwise = {
        "open.panic-down": replace(options, downed_count_for_panic=not options.downed_count_for_panic),
        "open.mounts": replace(options, mounts="always-one" if options.mounts == "always-two" else "always-two"),
    }
    rests_on = citing(
        {
            key: due != bool(_outnumbered(replace(battle, options=other), fighter, tape))
            for key, other in otherwise.items()
        }
    )
    friend = next((f for f in linked_to(battle, tape, fighter) if f.warband is fighter.warband), None)
    spared = f"No panic test for {fighter}: {friend} is in the same fight." if friend and foes[1:] and not due else ""
    yield Fact("panic.trigger", spared, rests_on=rests_on)
