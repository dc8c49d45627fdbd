"""Tests of nerve: who rolls, on what number, and what may change that number."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from enum import StrEnum
from fractions import Fraction
from typing import NamedTuple

from wavering.core.battle import Fighter
from wavering.core.dice import Die, Roll
from wavering.core.facts import Change, Fact, Tested
from wavering.core.tape import Tape
from wavering.core.words import percent


@dataclass(frozen=True)
class Scale:
    """How a game tests nerve."""

    stat: str
    label: str
    die: Callable[[int, int], Die[bool]]  # from the target, and how many throws to keep the best of
    roll_high: bool

    def better(self, one: int, other: int) -> bool:
        return one < other if self.roll_high else one > other

    def best(self, fighters: Iterable[Fighter], worst: bool = False) -> list[Fighter]:
        """The bravest (or the least brave) of the fighters, with any who tie, in their order."""
        among = list(fighters)
        if len(among) < 2:
            return among
        pick = min if self.roll_high != worst else max
        number = pick(fighter.stat(self.stat) for fighter in among)
        return [fighter for fighter in among if fighter.stat(self.stat) == number]

    def needs(self, target: int) -> str:
        return f"{target}+" if self.roll_high else f"{target} or less"


class Does(StrEnum):
    LEND = "lend"  # the source's number may be used
    BEST_OF_TWO = "best-of-two"


@dataclass(frozen=True, slots=True)
class Influence:
    """Something that bears on a test, perhaps only within some distance of its source."""

    does: Does
    source: Fighter
    words: str = ""
    within: float | None = None
    rests_on: tuple[str, ...] = ()


class Cause(NamedTuple):
    rule: str
    words: str
    rests_on: tuple[str, ...] = ()


class Upshot(NamedTuple):
    words: str
    changes: tuple[Change, ...] = ()
    rests_on: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Terms:
    """The number and dice of a test, once its influences are settled."""

    target: int
    using: Fighter
    throws: int = 1
    reasons: tuple[str, ...] = ()
    rests_on: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True, eq=False)
class Test:
    """A test that is due, with what follows either way, so that the rule need not see the result.

    If it is due only at certain distances, `cause` words the condition for people and `only_if` measures it.
    """

    kind: str
    fighter: Fighter
    scale: Scale
    cause: Cause
    if_passed: Upshot
    if_failed: Upshot
    influences: tuple[Influence, ...] = ()
    only_if: Callable[[Tape], Cause | None] | None = None

    def due(self, tape: Tape) -> Cause | None:
        return self.only_if(tape) if self.only_if else self.cause

    def terms(self, tape: Tape) -> Terms:
        """Settle the number, measuring only to those who could improve it."""
        terms = Terms(self.fighter.stat(self.scale.stat), self.fighter)
        for influence in self.influences:
            changed = self.under(terms, influence)
            if changed is terms:
                continue
            one, other, reach = self.fighter.name, influence.source.name, influence.within
            if reach is None or tape.within(one, other, reach):
                terms = changed
        return terms

    def under(self, terms: Terms, influence: Influence) -> Terms:
        """The terms with one more influence; the very same object if it makes no difference."""
        rests_on = terms.rests_on + influence.rests_on
        if influence.does is Does.BEST_OF_TWO:
            return replace(terms, throws=2, reasons=(*terms.reasons, influence.words), rests_on=rests_on)
        lent = influence.source.stat(self.scale.stat)
        if not self.scale.better(lent, terms.target):
            return terms
        return replace(terms, target=lent, using=influence.source, rests_on=rests_on)

    def die(self, terms: Terms) -> Die[bool]:
        return self.scale.die(terms.target, terms.throws)

    def chance(self, terms: Terms) -> Fraction:
        return self.die(terms).chance(True)

    def record(self, cause: Cause, terms: Terms, roll: Roll[bool], tape: Tape) -> Fact:
        """The fact that this test was taken."""
        fighter, scale, (passed,) = self.fighter, self.scale, roll.outcomes
        whose, assumed = f"own {scale.label}", tuple[str, ...]()
        if terms.using is not fighter:
            reach = next(i.within for i in self.influences if i.does is Does.LEND and i.source is terms.using)
            whose = f"{terms.using}'s {scale.label}"
            assumed = (f"{fighter.subject} chooses to use {whose}.",)
            if reach is not None:
                whose += f" ({tape.away(fighter.name, terms.using.name, reach)})"
        chance, upshot = self.chance(terms), self.if_passed if passed else self.if_failed
        needs = ", ".join((scale.needs(terms.target), whose, *terms.reasons))
        score = self.die(terms).score(roll.faces[0]) if roll.faces else None
        rolled = f"Rolled {roll}" if roll.faces else "Passed" if passed else "Failed"
        return Fact(
            cause.rule,
            f"{fighter.subject} tests for {self.kind} ({cause.words}). Needs {needs}: {percent(chance)}.",
            f"{rolled}: {upshot.words}.",
            upshot.changes,
            cause.rests_on + terms.rests_on + upshot.rests_on,
            assumed,
            test=Tested(self.kind, fighter.name, terms.target, terms.using.name, chance, score, passed),
        )
