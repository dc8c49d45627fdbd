"""The table for battles that nobody reads: the same dice and the same changes as a replay, and no words."""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from typing import Any

from wavering.engine.influences import Terms
from wavering.engine.test import Test
from wavering.model.battle import Battle
from wavering.model.dice import Die, Outcome, Roll
from wavering.model.facts import Change, Fact, Tested
from wavering.simulated.arena import Arena

_MOST = 20_000
_NOTHING: Iterator[Fact] = iter(())


class UnreadArena(Arena):
    battle: Battle[Any]
    taken: dict[Any, tuple[Terms, dict[tuple[bool, ...], Tested | None]]]  # kept from one battle to the next

    def say(self, words: Callable[[], Fact | Iterable[Fact]], changes: tuple[Change, ...] = ()) -> Iterable[Fact]:
        """A rule yields what is said at once, so the changes may as well be made here."""
        if changes:
            for change in changes:
                change.apply(self.battle)
        return _NOTHING

    def roll(self, die: Die[Outcome], count: int, purpose: str) -> Roll[Outcome]:
        """Of several throws, only the outcomes are kept."""
        if not (throws := die.throws):
            return super().roll(die, count, purpose)
        if count == 1:
            return throws[self.luck.draw(purpose, len(throws))]
        outcomes: tuple[Outcome, ...] = ()
        for _ in range(count):
            outcomes += throws[self.luck.draw(purpose, len(throws))].outcomes
        return Roll(outcomes)

    def pool(self, die: Die[Outcome], count: int, purpose: str, summary: object, terms: object = ()) -> Roll[Outcome]:
        if count == 1 and (throws := die.throws):
            return throws[self.luck.draw(purpose, len(throws))]
        return self.roll(die, count, purpose)

    def test(self, test: Test) -> Iterator[Fact]:
        if not test.due(self.field):
            return _NOTHING
        # Every distance is known, so the terms follow from which of the influences hold.
        key: tuple[object, ...] = test.kind, test.fighter, test.morale_stat
        for influence in test.influences:
            if influence.holds(self.field):
                key += (influence,)
        if (known := self.taken.get(key)) is None:
            if len(self.taken) > _MOST:
                self.taken.clear()
            known = self.taken[key] = test.terms(self.field), {}
        terms, results = known
        roll = test.take(terms, self.roll)
        if roll.outcomes not in results:
            results[roll.outcomes] = None if terms.sure else test.tested(terms, Roll(roll.outcomes))
        return iter((Fact("", "", "", test.changes(terms, roll), test=results[roll.outcomes]),))

    def batch(self, tests: Iterable[Test]) -> Iterator[Fact]:
        return chain.from_iterable(map(self.test, tests)) if tests else _NOTHING
