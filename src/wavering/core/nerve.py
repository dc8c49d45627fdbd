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
from wavering.core.words import inches, percent


@dataclass(frozen=True)
class Scale:
    """How a game tests nerve."""

    stat: str
    label: str
    die: Callable[[int, int], Die[bool]]  # from the target, and how many throws to keep the best of
    roll_high: bool
    sure_rests_on: tuple[str, ...] = ()  # the ruling that lets a test be certain to pass or to fail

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
        """Settle the number, measuring only to those who could change it."""
        terms = Terms(self.fighter.stat(self.scale.stat), self.fighter)
        for influence in self.influences:
            changed = self.under(terms, influence)
            if changed is terms:
                continue
            one, other, reach = self.fighter.name, influence.source.name, influence.within
            if reach is None or tape.within(one, other, reach):
                terms = changed
        return terms

    def outlook(self) -> str:
        """The number for players who have not measured: "8+ (42%), or 4+ within 7 inches of the Captain (75%)"."""
        unmeasured = Tape()
        base = self.terms(unmeasured)
        cases = [f"{self._briefly(base)} ({percent(self.chance(base))})"]
        for question in unmeasured.missing:
            terms = self.terms(Tape(told={question: True}))
            source = next(i.source for i in self.influences if i.source.name == question.other)
            where = f"within {inches(question.within or 0)} of {source}"
            cases.append(f"{self._briefly(terms)} {where} ({percent(self.chance(terms))})")
        return ", or ".join(cases)

    def _briefly(self, terms: Terms) -> str:
        return ", ".join((self.scale.needs(terms.target), *terms.reasons))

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

    def take(self, terms: Terms, roll: Callable[[Die[bool], int, str], Roll[bool]]) -> Roll[bool]:
        """Roll it. The last outcome is the one that stands."""
        return roll(self.die(terms), 1, f"{self.fighter}'s {self.kind} test")

    def record(self, cause: Cause, terms: Terms, roll: Roll[bool], tape: Tape | None) -> Fact:
        """The fact that this test was taken. Without a tape, nobody measured, and every number is told."""
        fighter, passed = self.fighter, roll.outcomes[-1]
        upshot = self.if_passed if passed else self.if_failed
        score = self.die(terms).score(roll.faces[-1]) if roll.faces else None
        verdict = "passed" if passed else "failed"
        parts = (f"Rolled {roll}", upshot.words or verdict) if roll.faces else (verdict.capitalize(), upshot.words)
        lent, chance = terms.using is not fighter, self.chance(terms)
        return Fact(
            cause.rule,
            f"{fighter.subject} tests for {self.kind} ({cause.words}). "
            f"Needs {self._needs(terms, tape) if tape else self.outlook()}.",
            f"{': '.join(filter(None, parts))}.",
            upshot.changes,
            cause.rests_on + terms.rests_on + upshot.rests_on + (self.scale.sure_rests_on if chance in (0, 1) else ()),
            (f"{fighter.subject} chooses to use {terms.using}'s {self.scale.label}.",) if lent else (),
            test=Tested(self.kind, fighter.name, terms.target, terms.using.name, chance, score, passed),
        )

    def _needs(self, terms: Terms, tape: Tape) -> str:
        whose = f"own {self.scale.label}"
        if terms.using is not self.fighter:
            whose = f"{terms.using}'s {self.scale.label}"
            reach = next(i.within for i in self.influences if i.does is Does.LEND and i.source is terms.using)
            whose += "" if reach is None else f" ({tape.away(self.fighter.name, terms.using.name, reach)})"
        return f"{', '.join((self.scale.needs(terms.target), whose, *terms.reasons))}: {percent(self.chance(terms))}"
