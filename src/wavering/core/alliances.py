"""Alliances between warbands. Each ally holds the other as a condition, so facts make and break them."""

from wavering.core.battle import ALLIED, Warband
from wavering.core.facts import Fact, WarbandGains, WarbandLoses


def alliance(one: Warband, other: Warband, *, allied: bool = True) -> Fact:
    change = WarbandGains if allied else WarbandLoses
    changes = (change(one.name, ALLIED + other.name), change(other.name, ALLIED + one.name))
    return Fact("multi.allies", f"{one} and {other} are {'now' if allied else 'no longer'} allies.", changes=changes)
