"""The table for a battle with nobody at it: seeded dice, a field, and a player for each side."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from math import floor
from typing import Protocol

from wavering.core.battle import Fighter, Warband
from wavering.core.dice import Die, Outcome, Roll
from wavering.core.endings import WITHDRAW
from wavering.core.facts import Fact
from wavering.core.field import Field
from wavering.core.memory import keep
from wavering.core.nerve import Terms, Test
from wavering.core.table import Choice, Table


class Player(Protocol):
    """Tactics. They say what a fighter would like to do; the game's rules say whether he may."""

    def marching_order(self, fighters: Sequence[Fighter]) -> list[Fighter]:
        """Take stock, and say in which order these will act."""

    def quarry(self, fighter: Fighter, reach: float) -> list[Fighter]:
        """The foes within reach whom he would charge, the likeliest first."""

    def goal(self, fighter: Fighter) -> complex | None:
        """Where he would go if he does not charge, or None to stand."""

    def withdraws(self) -> bool: ...


class Arena(Table):
    def __init__(self, field: Field, uniform: Callable[[], float], wordy: bool = False) -> None:
        super().__init__(field, {})
        self.field, self.uniform, self.wordy = field, uniform, wordy
        self.players: Mapping[str, Player] = {}  # by warband
        self.withdrew = False

    def player(self, warband: Warband) -> Player:
        return self.players[warband.name]

    def roll(self, die: Die[Outcome], count: int, purpose: str) -> Roll[Outcome]:
        uniform, throws = self.uniform, die.throws
        if throws and count == 1:
            return throws[floor(uniform() * len(throws))]
        outcomes: tuple[Outcome, ...] = ()
        if throws and not self.wordy:
            ways = len(throws)
            for _ in range(count):
                outcomes += throws[floor(uniform() * ways)].outcomes
            return Roll(outcomes)
        faces: tuple[tuple[int, ...], ...] = ()
        for _ in range(count):
            throw = throws[floor(uniform() * len(throws))] if throws else die.showing(tuple(self._faces(die)))
            outcomes += throw.outcomes
            faces += throw.faces
        return Roll(outcomes, faces)

    def _faces(self, die: Die[Outcome]) -> Iterator[int]:
        return (int(self.uniform() * die.sides) + 1 for _ in range(die.thrown))

    def test(self, test: Test) -> Iterator[Fact]:
        if (memory := test.fighter.memory) is None:
            yield from super().test(test)
        elif cause := test.due(self.field):
            # Every distance is known, so the terms follow from which of the influences hold.
            key: tuple[object, ...] = (Terms,)
            for influence in test.influences:
                if influence.holds(self.field):
                    key += (influence,)
            terms = memory.get(key) or keep(memory, key, test.terms(self.field))
            rolled = test.take(terms, self.roll).outcomes
            if (fact := test.outcomes.get(way := (cause, key, rolled))) is None:
                fact = test.outcomes[way] = test.outcome(cause, terms, Roll(rolled))
            yield fact

    def choose(self, choice: Choice) -> str | None:
        if choice.key == WITHDRAW and self.players[choice.warband].withdraws():
            self.withdrew = True
            return "leave"
        return choice.default
