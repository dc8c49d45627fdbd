"""Sums over battles, and the estimates that they give. Whole numbers add up the same in any order."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import chain
from math import log, sqrt
from statistics import NormalDist
from typing import NamedTuple

from wavering.lab.fight import Counts, Measure

_Z = 1.959964  # of a 95% interval
RISK = 0.05  # that a report calls anything real where nothing differs
_PEEKING = 0.1  # of a risk: what all the looks before a run's own end may add to it
_MIXTURE = 100  # battles; bounds that hold at every look are tightest at some ten times this


class Estimate(NamedTuple):
    value: float
    low: float
    high: float

    @property
    def beyond_noise(self) -> bool:
        """For a difference: whether its interval leaves out zero."""
        return self.low > 0 or self.high < 0

    @property
    def margin(self) -> float:
        return (self.high - self.low) / 2


def _at_any_look(risk: float, steps: int) -> float:
    """The standard deviations that a random walk ever strays, but for this risk: Robbins's normal mixture."""
    return sqrt((1 + _MIXTURE / max(1, steps)) * log((1 + steps / _MIXTURE) / risk**2))


@dataclass
class Tally:
    battles: int = 0
    sums: Counts = field(default_factory=Counts)
    squares: Counts = field(default_factory=Counts)
    peeked: bool = False  # seen in mid-run by someone who may stop there, so its bounds must hold at every look

    @property
    def _z(self) -> float:
        return _at_any_look(RISK, self.battles) if self.peeked else _Z

    def add(self, battles: Sequence[Counts], less: Sequence[Counts] = ()) -> None:
        """Some battles' counts, or how they differ from those of as many others."""
        self.battles += len(battles)
        if less:
            battles = [counts.copy() for counts in battles]
            for counts, usual in zip(battles, less, strict=True):
                counts.subtract(usual)
        for (measure, count), times in Counter(chain.from_iterable(counts.items() for counts in battles)).items():
            self.sums[measure] += times * count
            self.squares[measure] += times * count * count

    def merge(self, other: "Tally") -> None:
        self.battles += other.battles
        self.sums.update(other.sums)
        self.squares.update(other.squares)

    def mean(self, *measure: str | int) -> Estimate:
        """For each battle, with the normal interval."""
        n, total = max(1, self.battles), self.sums[measure]
        spread = self._z * sqrt((self.squares[measure] - total * total / n) / max(1, n - 1) / n)
        return Estimate(total / n, total / n - spread, total / n + spread)

    def share(self, *measure: str | int) -> Estimate:
        """Of battles, with Wilson's interval, which stays honest near none and all."""
        n = max(1, self.battles)
        p, k = self.sums[measure] / n, self._z**2 / n
        middle, spread = (p + k / 2) / (1 + k), sqrt(k * p * (1 - p) + k * k / 4) / (1 + k)
        return Estimate(p, max(0, min(p, middle - spread)), min(1, max(p, middle + spread)))

    def change(self, *measure: str | int) -> Estimate:
        """Of a share. Where hardly a battle differed, it still allows for those that might have."""
        mean = self.mean(*measure)
        margin = max(mean.margin, self._z**2 / max(1, self.battles))
        return Estimate(mean.value, max(-1, mean.value - margin), min(1, mean.value + margin))

    def stands_out(self, measure: Measure, risk: float) -> bool:
        """For differences: whether luck gives so large a sum less often than `risk`.

        Where nothing differs, each is as likely to have either sign. For wins this is McNemar's test, corrected for
        continuity.
        """
        squares = self.squares[measure]
        z = _at_any_look(risk * _PEEKING, squares) if self.peeked else NormalDist().inv_cdf(1 - risk / 2)
        return abs(self.sums[measure]) - 1 > z * sqrt(squares)

    def kinds(self, what: str) -> list[Measure]:
        return sorted(measure for measure, total in self.sums.items() if measure[0] == what and total)
