"""What a fighter has left, and who counts towards wavering in editions 0.5 and 1.0."""

from collections.abc import Callable
from typing import NamedTuple

from wavering.model.battle import Fighter, Warband
from wavering.model.roster import Role


class Losses(NamedTuple):
    out: int
    of: int
    threshold: int

    @property
    def heavy(self) -> bool:
        return self.out >= self.threshold

    def __str__(self) -> str:
        return f"{self.out} of {self.of}"


def count(warband: Warband, threshold: Callable[[int], int]) -> Losses:
    """waver.hired: Hired Swords and raised zombies are in neither figure."""
    counted = [f for f in warband.fighters if f.role is not Role.HIRED and not f.counts_as("raised")]
    return Losses(len([f for f in counted if fallen(f)]), len(counted), threshold(len(counted)))


def fallen(fighter: Fighter) -> bool:
    return fighter.is_casualty


def health_left(fighter: Fighter) -> int:
    return fighter.stat("health") - fighter.damage
