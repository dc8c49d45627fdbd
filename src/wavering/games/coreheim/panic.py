"""Panic: a warrior who is alone against two or more may lose his blows."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from wavering.engine.calls import forced_test
from wavering.engine.influences import influences
from wavering.engine.table import Table, take_tests
from wavering.engine.tape import Tape
from wavering.engine.test import Cause, Consequence, Test
from wavering.games.coreheim.engagement import engaged_with, friends_in_the_fight, linked_to
from wavering.games.coreheim.leadership import LD, unaided
from wavering.games.coreheim.options import CoreheimBattle, Options
from wavering.model.battle import Fighter, Mark
from wavering.model.effects import Does
from wavering.model.facts import Fact, Gains, Loses, citing
from wavering.model.words import listing

SCORCHED = Mark("panicked", "warpscorch")  # spell.warpscorch: this panic may strike in an enemy's turn


def make_panic_tests(battle: CoreheimBattle, table: Table, among: Sequence[Fighter] | None = None) -> Iterator[Fact]:
    """panic.when: the tests open the Close Combat phase, before any blow is struck."""
    yield from expire(battle)
    yield from table.say(lambda: _explain(battle, table.tape.unasked()))
    scorched = [forced_test(LD, f, spell) for f, spell in battle.under("scorched", Does.FORCE) if f.standing]
    tests = panic_tests(battle, battle.active.on_table if among is None else among)
    yield from take_tests(table, [*scorched, *tests])


def test_the_outnumbered(battle: CoreheimBattle, table: Table, among: Sequence[Fighter]) -> Iterator[Fact]:
    return take_tests(table, panic_tests(battle, among))


def panic_tests(battle: CoreheimBattle, among: Iterable[Fighter]) -> list[Test]:
    """panic.active: only the warriors of the side whose turn it is test, and none if it has not two foes left."""
    ours = (fighter for fighter in among if fighter.warband is battle.active and can_panic(fighter))
    return [panic_test(fighter) for fighter in ours if two_or_more(battle.options, battle.foes(fighter))]


def can_panic(fighter: Fighter) -> bool:
    return fighter.standing and not fighter.immune_to("panic")


def outnumbered(options: Options, fighter: Fighter, tape: Tape) -> bool:
    """panic.trigger: he is fighting two or more enemies, and no friend is in that fight."""
    if not two_or_more(options, engaged_with(tape, fighter)):
        return False
    mount_is_a_friend = warriors(options, fighter) > 1
    return not mount_is_a_friend and not any(warriors(options, f) for f in friends_in_the_fight(tape, fighter))


def two_or_more(options: Options, models: Iterable[Fighter]) -> bool:
    """It stops at two, so the odds need not look at the rest."""
    count = 0
    for model in models:
        count += warriors(options, model)
        if count >= 2:
            return True
    return False


def warriors(options: Options, model: Fighter) -> int:
    """How many warriors a model counts as. One who is down, and a rider with his mount, go by our rulings."""
    if model.out or (not options.downed_count_for_panic and model.down):
        return 0
    return 2 if options.mounts == "always-two" and model.counts_as("mounted") else 1


def panic_test(fighter: Fighter) -> Test:
    """An Ld test, which is due only if he proves to be outnumbered."""
    cause = Cause("panic.trigger", "fighting two or more, with no friend in that fight" + unaided(fighter))
    effect = fighter.lists.conditions["panicked"].effect
    fails = Consequence(f"panicked, {effect}", (Gains(fighter.name, "panicked"),))
    return Test(
        "panic", fighter, LD, cause, Consequence(""), fails, influences(fighter, "panic"), partial(_due, fighter)
    )


def _due(fighter: Fighter, tape: Tape) -> Cause | None:
    """Why he must test, once the distances are known. None if he need not."""
    options = fighter.battle.options
    if SCORCHED in fighter.marks or not outnumbered(options, fighter, tape):
        return None
    foes = [foe for foe in engaged_with(tape, fighter) if warriors(options, foe)]
    mounts = any(model.counts_as("mounted") for model in (fighter, *linked_to(tape, fighter)))
    rests_on = citing({"open.panic-scope": True, "open.mounts": mounts})
    return Cause("panic.trigger", f"alone against {listing(foes)}{unaided(fighter)}", rests_on)


def loses_his_blows(fighter: Fighter) -> bool:
    """panic.fail: one who has failed may not strike in this turn. He does not flee."""
    return fighter.has("panicked") and (fighter.warband is fighter.battle.active or SCORCHED in fighter.marks)


def expire(battle: CoreheimBattle) -> Iterator[Fact]:
    """panic.expires: it lasts only the turn, so he fights as usual in the opponent's."""
    for fighter in battle.marked("panicked"):
        if SCORCHED not in fighter.marks:
            says = f"{fighter.subject}'s panic from an earlier turn is over."
            yield Fact("panic.expires", says, changes=(Loses(fighter.name, "panicked"),))


def _explain(battle: CoreheimBattle, tape: Tape) -> Iterator[Fact]:
    """Why a warrior who faces two takes no test, and the rulings that would have changed whether he does."""
    options = battle.options
    otherwise = {
        "open.panic-down": replace(options, downed_count_for_panic=not options.downed_count_for_panic),
        "open.mounts": replace(options, mounts="always-one" if options.mounts == "always-two" else "always-two"),
    }
    for fighter in battle.active.on_table:
        foes, due = engaged_with(tape, fighter), outnumbered(options, fighter, tape)
        if due and not can_panic(fighter):
            why = f"is {fighter.status.words}" if fighter.down else "cannot panic"
            says = f"{fighter.subject} is alone and outnumbered, but {why}: no test."
            yield Fact("panic.trigger", says, rests_on=citing({"open.moot": fighter.down}))
        elif foes and can_panic(fighter):
            friend = next(friends_in_the_fight(tape, fighter), None) if foes[1:] and not due else None
            rests_on = citing({key: due != outnumbered(other, fighter, tape) for key, other in otherwise.items()})
            says = f"No panic test for {fighter}: {friend} is in the same fight." if friend else ""
            yield Fact("panic.trigger", says, rests_on=rests_on)
