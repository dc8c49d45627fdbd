"""Step 2 of the Morale Phase: panic tests, and the tokens that they hand out."""

from collections.abc import Iterator
from functools import partial

from wavering.engine.influences import influences
from wavering.engine.table import Table
from wavering.engine.tape import Tape
from wavering.engine.test import Cause, Consequence, Test
from wavering.games.wyrdcry.bravery import BRAVERY
from wavering.games.wyrdcry.early.options import EarlyBattle
from wavering.games.wyrdcry.options import causes_fear
from wavering.model.battle import Fighter
from wavering.model.facts import Fact, Gains, Loses, citing
from wavering.model.words import listing

FEAR_REACH = 1


def clear_tokens(battle: EarlyBattle, _: Table) -> Iterator[Fact]:
    """panic.clear: every token is removed as the Morale Phase begins."""
    if panicked := battle.marked("panicked"):
        changes = tuple(Loses(fighter.name, "panicked") for fighter in panicked)
        yield Fact("panic.clear", f"Remove the panic tokens from {listing(panicked)}.", changes=changes)


def make_panic_tests(battle: EarlyBattle, table: Table) -> Iterator[Fact]:
    """panic.order: both sides test, starting with the one that has the initiative."""
    tests: list[Test] = []
    for warband in battle.in_order() if not battle.winner else ():
        theirs = [test for fighter in warband.on_table if (test := panic_test(battle, fighter))]
        yield from table.say(lambda: _spared(theirs, table.tape.unasked()))
        tests += [test for test in theirs if not test.fighter.immune_to("panic")]
    yield from table.batch(tests)


def panic_test(battle: EarlyBattle, fighter: Fighter) -> Test | None:
    """panic.test: one D6 against his own Bravery, however many causes he has.

    panic.pass: nothing happens. panic.fail: he is panicked, and takes a token.
    """
    if not (cause := wavering(fighter) or _may_be_frightened(fighter)):
        return None
    fails = Consequence(f"panicked ({battle.lists.conditions['panicked'].effect})", (Gains(fighter.name, "panicked"),))
    return Test(
        "panic", fighter, BRAVERY, cause, Consequence(""), fails, influences(fighter, "panic"), partial(_due, fighter)
    )


def wavering(fighter: Fighter) -> Cause | None:
    """panic.wavering: he tests if his warband is wavering."""
    if "wavering" in fighter.warband.conditions:
        return Cause("panic.wavering", f"{fighter.warband} is wavering", _unaided(fighter))
    return None


def frightened(fighter: Fighter, tape: Tape) -> Cause | None:
    """panic.fear: he tests if he is within 1 inch of an enemy who causes fear."""
    if near := tape.near(fighter.name, dreaded_by(fighter), FEAR_REACH):
        rests_on = {
            "open.distance": True,
            "open.twice": len(near) > 1,
            "open.immune": causes_fear(fighter),
            "open.data": not any(foe.counts_as("fear") for foe in near),
        }
        return Cause("panic.fear", f"within 1 inch of {listing(near)}", _unaided(fighter) + citing(rests_on))
    return None


def dreaded_by(fighter: Fighter) -> list[Fighter]:
    """The enemies who cause fear, unless he is immune to it."""
    if fighter.immune_to("fear") or (fighter.battle.options.fear_causers_immune and causes_fear(fighter)):
        return []
    return [foe for foe in fighter.battle.foes(fighter) if causes_fear(foe)]


def _may_be_frightened(fighter: Fighter) -> Cause | None:
    """Before anything is measured. `_due` settles it."""
    cause = Cause("panic.fear", "within 1 inch of an enemy who causes fear", _unaided(fighter))
    return cause if any(not foe.out for foe in dreaded_by(fighter)) else None


def _due(fighter: Fighter, tape: Tape) -> Cause | None:
    """Nobody need measure for fear if he tests anyway."""
    if cause := wavering(fighter):
        return cause._replace(rests_on=cause.rests_on + citing({"open.twice": frightened(fighter, tape.unasked())}))
    return frightened(fighter, tape)


def _unaided(fighter: Fighter) -> tuple[str, ...]:
    """bravery.leader: this edition's page gives the leader no aura. A ruling can (see data/early.toml)."""
    return citing(
        {"open.no-aura": fighter.warband.leader not in (None, fighter) and not fighter.battle.options.leader_aura}
    )


def _spared(tests: list[Test], tape: Tape) -> Iterator[Fact]:
    if spared := [test.fighter for test in tests if test.fighter.immune_to("panic") and test.due(tape)]:
        yield Fact(
            "immune.tests", f"No panic roll for {listing(spared)}, who cannot fail it.", rests_on=("open.auto-pass",)
        )
