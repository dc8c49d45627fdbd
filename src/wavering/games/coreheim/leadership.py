"""The D12 test, and whose Ld a warrior may use."""

from functools import cache

from wavering.core.battle import Fighter
from wavering.core.dice import Die
from wavering.core.memory import innate
from wavering.core.nerve import Scale
from wavering.core.roster import Role


def passes(score: int, need: int) -> bool:
    """A natural 12 always passes, and a natural 1 always fails."""
    return score == 12 or score >= max(need, 2)


@cache
def _test_die(need: int, throws: int) -> Die[bool]:
    return Die(12, lambda score: passes(score, need), throws)


LD = Scale("ld", "Ld", _test_die, roll_high=True)


@innate
def _leader_of(fighter: Fighter) -> Fighter | None:
    return next((f for f in fighter.warband.fighters if f.role is Role.LEADER and f is not fighter), None)


def unaided(fighter: Fighter) -> str:
    """Why the leader is of no help, to follow the cause of a test."""
    if (leader := _leader_of(fighter)) is None:
        return ""
    if not leader.standing:
        return f"; {leader} is {leader.status.words} and lends no Ld"
    return "; animals cannot use the leader's Ld" if fighter.role is Role.ANIMAL else ""
