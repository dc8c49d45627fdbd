"""The all alone tests that close the Combat phase."""

from collections.abc import Iterator, Sequence
from functools import partial

from wavering.engine.influences import influences
from wavering.engine.table import Table, take_tests
from wavering.engine.tape import Tape
from wavering.engine.test import Cause, Consequence, Test
from wavering.games.mordheim.engagement import CONTACT, apart, engaged_with
from wavering.games.mordheim.leadership import ld_for
from wavering.games.mordheim.options import MordheimBattle
from wavering.model.battle import Fighter
from wavering.model.facts import Fact, Gains, citing
from wavering.model.words import listing

COMPANY = 6


def _fighting(battle: MordheimBattle, fighter: Fighter) -> bool:
    able = fighter.standing or (battle.options.downed_count_for_alone and fighter.down)
    return able and not fighter.has("fleeing")


def company(battle: MordheimBattle, fighter: Fighter) -> Iterator[Fighter]:
    return (friend for friend in battle.friends(fighter) if friend.standing and not friend.has("fleeing"))


def alone_test(battle: MordheimBattle, fighter: Fighter) -> Test | None:
    """alone.test: he tests if he is fighting two or more, with no friend within 6 inches."""
    foes = [foe for foe in battle.foes(fighter) if _fighting(battle, foe)]
    if len(foes) < 2 or not _fighting(battle, fighter):
        return None
    friends = list(company(battle, fighter))  # those who fail with him still count
    # A friend who must be this near to help would spare him the test altogether.
    helps = tuple(i for i in influences(fighter, "alone") if not (i.source in friends and i.reaches_only(COMPANY)))
    words = "each foe lands one automatic hit, and a survivor flees 2D6 inches straight away"
    return Test(
        "alone",
        fighter,
        ld_for(fighter, "alone"),
        Cause("alone.test", f"fighting two or more, with no friend within {COMPANY} inches"),
        Consequence(""),
        Consequence(words, (Gains(fighter.name, "fleeing"),)),
        helps,
        partial(_all_alone, fighter, foes, friends),
    )


def _all_alone(fighter: Fighter, foes: list[Fighter], friends: list[Fighter], tape: Tape) -> Cause | None:
    if tape.unasked().near(fighter.name, friends, COMPANY):
        return None
    engaged = tape.near(fighter.name, foes, CONTACT)
    if len(engaged) < 2 or tape.near(fighter.name, friends, COMPANY):
        return None
    downed = any(one.down for one in (fighter, *engaged))
    return Cause("alone.test", f"alone against {listing(engaged)}", citing({"open.alone": downed}))


def make_alone_tests(battle: MordheimBattle, table: Table) -> Iterator[Fact]:
    yield from table.say(lambda: _rulings(battle, table.tape.unasked()))
    tests = (alone_test(battle, fighter) for fighter in table.tape.in_combat(battle.active, foes=2))
    yield from take_tests(table, list(filter(None, tests)))


def _rulings(battle: MordheimBattle, tape: Tape) -> Iterator[Fact]:
    for fighter in battle.active.on_table:
        foes = engaged_with(tape, fighter)
        if len(foes) > 1 and any(one.down for one in (fighter, *foes)):
            yield Fact("alone.test", rests_on=("open.alone",))


def test_in_melee(standing: bool, battle: MordheimBattle, table: Table, among: Sequence[Fighter]) -> Iterator[Fact]:
    """There, every friend is near."""
    for fighter in among:
        if fighter.warband is battle.active and fighter.standing == standing and not apart(fighter):
            test = None if any(company(battle, fighter)) else alone_test(battle, fighter)
            yield from take_tests(table, [test] if test else [])
