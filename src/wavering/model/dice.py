"""Dice as rules see them: a few outcomes, not a dozen faces."""

from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache
from itertools import product
from operator import ge, sub
from typing import Any, Generic, TypeVar

from wavering.model.records import record

Outcome = TypeVar("Outcome", bound=Hashable)
_MOST_LISTED = 216
_NEVER = Fraction(0)


@dataclass(frozen=True, eq=False)
class Die(Generic[Outcome]):
    """One throw of `thrown` dice, and how its score is read. The highest die scores, unless they are summed."""

    sides: int
    read: Callable[[int], Outcome]
    thrown: int = 1
    summed: int = 0  # they are added up so many at a time, and the lowest total scores

    def score(self, faces: Sequence[int]) -> int:
        if not self.summed:
            return max(faces)
        return min(sum(faces[first : first + self.summed]) for first in range(0, len(faces), self.summed))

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


@lru_cache(maxsize=4096)
def reading(sides: int, read: Callable[..., Any], *terms: Hashable, thrown: int = 1, summed: int = 0) -> Die[Any]:
    """The die whose score means `read(score, *terms)`. The same terms give the same die, so its odds are found once."""
    return Die(sides, lambda score: read(score, *terms), thrown, summed)


def d6(need: int, thrown: int = 1) -> Die[bool]:
    """It succeeds on `need` or more."""
    return reading(6, ge, need, thrown=thrown)


def lot(count: int) -> Die[int]:
    """It picks one of `count`, from 0."""
    return reading(count, sub, 1)


@record
class Roll(Generic[Outcome]):
    """Some throws of one die. Count the outcomes: their order means nothing, and faces may be unseen."""

    outcomes: tuple[Outcome, ...]
    faces: tuple[tuple[int, ...], ...] = ()

    def count(self, *wanted: Outcome) -> int:
        return self.outcomes.count(wanted[0]) if len(wanted) == 1 else sum(map(self.outcomes.count, wanted))

    def __str__(self) -> str:
        return ", ".join(" and ".join(map(str, throw)) for throw in self.faces) if self.faces else ""
