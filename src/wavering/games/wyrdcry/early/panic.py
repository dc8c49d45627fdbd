"""Step 2 of the Morale Phase, and the tokens that it hands out."""

from collections.abc import Iterator

from wavering.core.battle import Fighter
from wavering.core.bearers import immunity
from wavering.core.facts import Fact, Gains, Loses, citing
from wavering.core.memory import remembered
from wavering.core.nerve import Cause, Test, Upshot, influences
from wavering.core.table import Table
from wavering.core.tape import Tape
from wavering.core.words import listing
from wavering.games.wyrdcry.early.options import EarlyBattle
from wavering.games.wyrdcry.lists import BRAVERY
from wavering.games.wyrdcry.options import causes_fear

FEAR_REACH = 1


def clear_tokens(battle: EarlyBattle, _: Table) -> Iterator[Fact]:
    if panicked := [fighter for fighter in battle.fighters.values() if fighter.marks and fighter.has("panicked")]:
        changes = tuple(Loses(fighter.name, "panicked") for fighter in panicked)
        yield Fact("panic.clear", f"Remove the panic tokens from {listing(panicked)}.", changes=changes)


def make_panic_tests(battle: EarlyBattle, table: Table) -> Iterator[Fact]:
    if battle.winner:
        return
    tests = []
    for warband in battle.in_order():
        unasked = table.tape.unasked()
        exposed = warband.on_table if "wavering" in warband.conditions else table.tape.at_close_quarters(warband)
        spared = []
        for fighter in exposed:
            immune = never_panics(fighter)
            if (table.wordy or not immune) and (test := panic_test(battle, fighter, table.tape)):
                if not immune:
                    tests.append(test)
                elif test.due(unasked):
                    spared.append(fighter)
        if spared:
            says = f"No panic roll for {listing(spared)}, who cannot fail it."
            yield Fact("immune.tests", says, rests_on=("open.auto-pass",))
    yield from table.batch(tests)


def never_panics(fighter: Fighter) -> bool:
    return bool(immunity(fighter, "panic"))


def dreaded_by(battle: EarlyBattle, fighter: Fighter, tape: Tape | None = None) -> list[Fighter]:
    """The enemies on the table whose nearness would make the fighter test."""
    if immunity(fighter, "fear") or (battle.options.fear_causers_immune and causes_fear(battle, fighter)):
        return []
    foes = tape.facing(battle, fighter, FEAR_REACH) if tape and tape.complete else battle.foes(fighter)
    return [foe for foe in foes if causes_fear(battle, foe) and not foe.out]


def panic_test(battle: EarlyBattle, fighter: Fighter, tape: Tape | None = None) -> Test | None:
    """The one test that the fighter may have to take, whatever the number of causes."""
    dreaded, leader = dreaded_by(battle, fighter, tape), fighter.warband.leader
    wavering = "wavering" in fighter.warband.conditions
    if not wavering and not dreaded:
        return None
    lends = leader is not None and leader is not fighter
    unaided = citing({"open.no-aura": lends and not battle.options.leader_aura})

    def cause(tape: Tape) -> Cause | None:
        if wavering:
            twice = tape.unasked().near(fighter.name, dreaded, FEAR_REACH)
            return Cause("panic.wavering", f"{fighter.warband} is wavering", unaided + citing({"open.twice": twice}))
        near = tape.near(fighter.name, dreaded, FEAR_REACH)
        return _frightened(fighter, battle, unaided, *near) if near else None

    return Test(
        "panic",
        fighter,
        BRAVERY,
        Cause("panic.wavering", f"{fighter.warband} is wavering", unaided)
        if wavering
        else Cause("panic.fear", "within 1 inch of an enemy who causes fear", unaided),
        Upshot(""),
        Upshot(f"panicked ({battle.bearers.lists.conditions['panicked'].effect})", (Gains(fighter.name, "panicked"),)),
        influences(fighter, "panic"),
        cause,
    )


@remembered
def _frightened(fighter: Fighter, battle: EarlyBattle, unaided: tuple[str, ...], *near: Fighter) -> Cause:
    rests_on = citing(
        {
            "open.distance": True,
            "open.twice": len(near) > 1,
            "open.immune": causes_fear(battle, fighter),
            "open.data": all("fear" not in foe.traits for foe in near),
        }
    )
    return Cause("panic.fear", f"within 1 inch of {listing(near)}", unaided + rests_on)
