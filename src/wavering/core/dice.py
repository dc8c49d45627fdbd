"""Dice as rules see them: a few outcomes, not a dozen faces."""

from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import product
from typing import Generic, TypeVar

from wavering.core.records import record

Outcome = TypeVar("Outcome", bound=Hashable)
_MOST_LISTED = 216
_NEVER = Fraction(0)


@dataclass(frozen=True, eq=False)
class Die(Generic[Outcome]):
    """One throw of `thrown` dice, scored by the highest (or by their sum), and how a score is read."""

    sides: int
    read: Callable[[int], Outcome]
    thrown: int = 1
    summed: bool = False

    def score(self, faces: Sequence[int]) -> int:
        return sum(faces) if self.summed else max(faces)

    @cached_property
    def chances(self) -> dict[Outcome, Fraction]:
        faces, n = range(1, self.sides + 1), self.thrown
        if self.summed:
            ways = Counter(map(self.score, product(faces, repeat=n)))
        else:
            ways = Counter({face: face**n - (face - 1) ** n for face in faces})
        chances: dict[Outcome, Fraction] = {}
        for score, count in ways.items():
            outcome = self.read(score)
            chances[outcome] = chances.get(outcome, 0) + Fraction(count, self.sides**n)
        return chances

    def showing(self, faces: tuple[int, ...]) -> "Roll[Outcome]":
        return Roll((self.read(self.score(faces)),), (faces,))

    @cached_property
    def throws(self) -> "list[Roll[Outcome]]":
        """Every way that it can fall, to pick from at random; none if they are too many to list."""
        few = self.sides**self.thrown <= _MOST_LISTED
        return list(map(self.showing, product(range(1, self.sides + 1), repeat=self.thrown))) if few else []

    def chance(self, *outcomes: Outcome) -> Fraction:
        if len(outcomes) == 1:  # adding fractions is slow
            return self.chances.get(outcomes[0], _NEVER)
        return sum((self.chances.get(outcome, _NEVER) for outcome in outcomes), _NEVER)


@record
class Roll(Generic[Outcome]):
    """Some throws of one die. Count the outcomes: their order means nothing, and faces may be unseen."""

    outcomes: tuple[Outcome, ...]
    faces: tuple[tuple[int, ...], ...] = ()

    def count(self, *wanted: Outcome) -> int:
        return self.outcomes.count(wanted[0]) if len(wanted) == 1 else sum(map(self.outcomes.count, wanted))

    def __str__(self) -> str:
        return ", ".join(" and ".join(map(str, throw)) for throw in self.faces)
