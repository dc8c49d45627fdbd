"""The table: what a rule asks for whatever it cannot know."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Generator, Hashable, Iterable, Iterator, Mapping, Sequence
from typing import Any, TypeVar

from wavering.engine.influences import Influence
from wavering.engine.tape import Tape
from wavering.engine.test import Cause, Test
from wavering.model.battle import Battle, Fighter
from wavering.model.dice import Die, Outcome, Roll
from wavering.model.facts import Change, Fact
from wavering.model.records import record

T = TypeVar("T")
Decisions = Mapping[tuple[str, str], str]  # by a choice's key and the warband that makes it
WITHDRAW, HEIR = "withdraw", "heir"  # those keys


@record
class Stage:
    """Part of a rule. It takes the last stage's result."""

    run: Callable[["Table", Any], Generator[Fact, None, Any]]
    summary: Callable[[Any], Hashable]  # of its own result, with all that later stages read
    when: Callable[[Any], object] | None = None  # whether the last result leaves it anything to do


@record
class Again:
    """What a stage returns to be run once more, on this."""

    result: Any


@record
class Choice:
    """A player's decision. `default` stands when nobody is there to ask; None leaves it open."""

    key: str
    warband: str
    question: str
    answers: tuple[str, ...]
    default: str | None


@record
class Check:
    """A matter of distance with no dice in it. People say whether it is so; other tables measure."""

    fighter: Fighter
    words: str  # "has no Hero within 7 inches"
    if_so: Fact
    if_not: Fact
    measure: Callable[[Tape], Fact]


class Table(ABC):
    def __init__(self, tape: Tape, decisions: Decisions) -> None:
        self.tape, self.decisions = tape, decisions

    @abstractmethod
    def roll(self, die: Die[Outcome], count: int, purpose: str) -> Roll[Outcome]:
        """Throw the die `count` times."""

    def roll_for(self, fighter: Fighter, die: Die[Outcome], purpose: str) -> Roll[Outcome]:
        """One throw that is this fighter's own."""
        return self.roll(die, 1, purpose)

    def pool(
        self,
        die: Die[Outcome],
        count: int,
        purpose: str,
        summary: Callable[..., Hashable],
        terms: tuple[Hashable, ...] = (),
    ) -> Roll[Outcome]:
        """A roll of which only `summary(outcomes, *terms)` matters. Rolls that agree must do so with a die more."""
        return self.roll(die, count, purpose)

    def say(self, words: Callable[[], Fact | Iterable[Fact]], changes: tuple[Change, ...] = ()) -> Iterable[Fact]:
        """Facts that only explain, or one that explains these changes. A rule must yield them at once.

        A table that nobody reads never words them.
        """
        said = words()
        if not isinstance(said, Fact):
            return said
        return [said.making(changes) if changes or said.changes else said]

    def choose(self, choice: Choice) -> str | None:
        return self.decisions.get((choice.key, choice.warband), choice.default)

    def test(self, test: Test) -> Iterator[Fact]:
        """Take a test, if it is due."""
        if cause := test.due(self.tape):
            terms = test.terms(self.tape)
            roll = test.take(terms, self.roll)
            yield test.record(cause, terms, roll, self.tape)

    def excuse(self, test: Test, cause: Cause, sure: Influence) -> Fact:
        return test.excused(cause, sure)

    def batch(self, tests: Iterable[Test]) -> Iterator[Fact]:
        """Take tests that do not bear on each other. They may be put off, so a batch ends its rule."""
        for test in tests:
            yield from self.test(test)

    def stages(self, start: Any, stages: Sequence[Stage]) -> Generator[Fact, None, Any]:
        """Run stages in turn. Odds merge the paths whose summaries agree, so no stage may alter what it is given."""
        for stage in stages:
            if stage.when is None or stage.when(start):
                start = yield from stage.run(self, start)
                while type(start) is Again:
                    start = yield from stage.run(self, start.result)
        return start

    def check(self, checks: Iterable[Check]) -> Iterator[Fact]:
        for check in checks:
            yield check.measure(self.tape)


Rule = Callable[[Battle[Any], Table], Iterator[Fact]]


def take_tests(table: Table, tests: Iterable[Test]) -> Iterator[Fact]:
    """A batch that troubles nobody with the tests that are passed wherever the fighter stands."""
    rolled = []
    for test in tests:
        sure = test.sure_anywhere()
        if not sure or (sure.effect.spends and test.only_if):
            rolled.append(test)
        elif cause := test.due(table.tape.unasked()):
            yield table.excuse(test, cause, sure)
    yield from table.batch(rolled)


def play(rules: Iterable[Rule], battle: Battle[Any], table: Table) -> Iterator[Fact]:
    """Run rules in turn. Each fact takes effect before its rule goes on."""
    battle.effects.tape = table.tape
    for rule in rules:
        for fact in rule(battle, table):
            fact.apply(battle)
            yield fact
