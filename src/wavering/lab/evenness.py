"""Whether a set of rules draws a club's warbands together, or apart."""

from typing import NamedTuple

from wavering.lab.club import WINS, Club
from wavering.lab.tally import Estimate


class Gap(NamedTuple):
    """Between the best warband's share of wins and the worst's."""

    before: float
    after: float
    growth: Estimate


def gap(club: Club, rules: int) -> Gap:
    """The growth's range holds whichever of the warbands that could be best, or worst, really is."""
    old, new = ([club.share(warband, n) for warband in club.judged] for n in (club.baseline, rules))
    changes = [club.gains(warband, rules).change(*WINS) for warband in club.judged]
    before, after = _spread(old), _spread(new)
    # It grows by no less than the old best gains on the old worst, and by no more than the new best gained on the new
    # worst. Those are measured battle by battle, so they are the surer bounds unless the order has turned over.
    low = max(_gained(old, changes)[0], after.low - before.high)
    high = min(_gained(new, changes)[1], after.high - before.low)
    return Gap(before.value, after.value, Estimate(after.value - before.value, low, high))


def _spread(shares: list[Estimate]) -> Estimate:
    values, lows, highs = zip(*shares, strict=True)
    return Estimate(max(values) - min(values), max(0, max(lows) - min(highs)), max(highs) - min(lows))


def _gained(shares: list[Estimate], changes: list[Estimate]) -> tuple[float, float]:
    """The least and the most that the best of these can have gained on the worst."""
    _, lows, highs = zip(*shares, strict=True)
    best = [change for high, change in zip(highs, changes, strict=True) if high >= max(lows)]
    worst = [change for low, change in zip(lows, changes, strict=True) if low <= min(highs)]
    return (
        min(change.low for change in best) - max(change.high for change in worst),
        max(change.high for change in best) - min(change.low for change in worst),
    )
