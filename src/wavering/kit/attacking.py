"""What a game tells the companion of one attack before its dice. It asks the functions that the attack itself asks."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from wavering.engine.table import Table
from wavering.engine.tape import Tape
from wavering.engine.test import Consequence, Test
from wavering.model.battle import Fighter, Status
from wavering.model.facts import Change, Fact, Gains
from wavering.model.orders import Attack

UNROLLED, NEVER = "auto", "none"


class Need(NamedTuple):
    """One step of an attack: "Hit", "4+"."""

    step: str
    shown: str
    why: str = ""
    moved: bool = False  # by fear, panic, hatred or frenzy
    besides: str = ""  # what the number does not tell: "re-roll a failure"
    by_hand: bool = False  # what it does to others is not marked with a result that the players tap


class Line(NamedTuple):
    """The dice of one weapon."""

    weapon: str
    dice: int
    noun: tuple[str, str]  # one, and many
    needs: tuple[Need, ...]
    also: tuple[Need, ...] = ()  # the steps that are not read at a glance
    moved: bool = False  # their number is, by frenzy


class StandIn(NamedTuple):
    """One who takes a blow that would fell the target, as far as he can."""

    name: str
    left: int  # of his Health


class Numbers(NamedTuple):
    lines: tuple[Line, ...] = ()
    minds: tuple[str, ...] = ()  # what fear, panic, hatred or frenzy has changed
    first: Need | None = None  # a test that comes before the dice
    also: tuple[Need, ...] = ()  # what the target may do about any of the weapons
    says: str = ""  # in place of dice
    barred: str = ""  # why the attack may not be made
    spared: tuple[Status, ...] = ()  # the states that it cannot put the target in
    wounds: bool = True  # else it fells the target and takes no Wound
    stand_in: StandIn | None = None

    @property
    def by_hand(self) -> list[Need]:
        every = (*self.also, *(need for line in self.lines for need in line.also))
        return list(dict.fromkeys(need for need in every if need.by_hand))


class Result(NamedTuple):
    """The harm that the players' own dice did."""

    status: Status
    lost: int  # Wounds or Health


class Arm(NamedTuple):
    id: str
    words: str
    melee: bool


class Circumstance(NamedTuple):
    """Something that only the players can see: a condition of either fighter or of a friend, or a part of the order."""

    key: str  # the condition, or the field of `Attack`
    words: str
    of: Literal["attacker", "target", "friend", "order"] = "attacker"
    lasts: bool = False  # the condition outlives this attack, and so goes on the board
    caused: bool = False  # by the target, whom its mark then names
    brings: str = ""  # a part of the order may leave the attacker with this condition
    ends: str = ""  # and without this one
    after: str = ""  # it is taken to be so in a turn in which the target has failed this kind of test
    friend: Fighter | None = None  # of the target. Only one of them has the condition at a time.


SECOND_WEAPON = Circumstance("extra", "Second weapon", "order")
TWO_SHOTS = Circumstance("extra", "Two shots", "order")
FLAMING = Circumstance("flaming", "Flaming", "order")
IN_COVER = Circumstance("in-cover", "In cover", "target")
OTHERS_TOO = Need("May hit others too:", "mark those yourself", by_hand=True)
ATTACKS, SHOTS, DICE = ("attack", "attacks"), ("shot", "shots"), ("die", "dice")


@dataclass(frozen=True)
class Attacking:
    arms: Callable[[Fighter], Sequence[Arm]] = lambda _: ()  # the usual one first
    # All that might bear on an attack with this weapon. The players are asked only about those that do.
    circumstances: Callable[[Fighter, Fighter, Arm], Iterable[Circumstance]] = lambda *_: ()
    numbers: Callable[[Tape, Fighter, Fighter, Attack], Numbers] = lambda *_: Numbers()
    # What else their dice must have done, to come to this result. It is asked before the harm is marked.
    implied: Callable[[Tape, Fighter, Fighter, Attack, Result], Iterable[Change]] = lambda *_: ()
    # What follows once the players have marked the harm that their own dice did.
    harmed: Callable[[Tape, Fighter, Fighter, Attack], Iterable[Fact]] = lambda *_: ()
    # The game's own rule for damage that has got through, if more can come of it than a loss of Health.
    dealt: Callable[[Table, Tape, Fighter, int], Iterator[Fact]] | None = None
    turns_on: Callable[[Fighter], Iterable[Fighter]] = lambda _: ()  # the friends whom he may attack

    def targets(self, attacker: Fighter) -> list[Fighter]:
        every = (*self.turns_on(attacker), *attacker.battle.foes(attacker))
        return [fighter for fighter in every if fighter in fighter.warband.on_table]


def free_to_shoot(fighter: Fighter) -> bool:
    """It is his own turn, and nothing on the board says that he is in a fight."""
    return fighter.warband is fighter.battle.active and not {"charged", "first-round", "afraid"} & {*fighter.conditions}


def may_not_attack(attacker: Fighter, why: str, target: Fighter | None = None) -> str:
    """Why an attack is barred, naming the attacker once."""
    barred = f"may not attack {target}" if target else "may not attack"
    if (own := why.removeprefix(f"{attacker} ")) != why and own.startswith(("is ", "has ", "only ", "dared ")):
        return f"{attacker.subject} {own}, and so {barred}."
    return f"{attacker.subject} {barred}: {why}."


def at_least(need: int | None, sides: int = 6) -> str:
    return NEVER if need is None or need > sides else f"{max(1, need)}+"


def where(*rows: tuple[object, Need]) -> tuple[Need, ...]:
    """The steps that this attack has."""
    return tuple(need for holds, need in rows if holds)


def charging(test: Test, even_if_failed: bool) -> Test:
    """A test that only a charger takes. At the table, its result is all that tells of the charge."""

    def charged(follows: Consequence) -> Consequence:
        return follows._replace(changes=(*follows.changes, Gains(test.fighter.name, "charged")))

    failed = charged(test.if_failed) if even_if_failed else test.if_failed
    return replace(test, if_passed=charged(test.if_passed), if_failed=failed)
