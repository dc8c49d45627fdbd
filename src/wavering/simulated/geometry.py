"""Round bases on a flat table. A point is a complex number of inches from one corner."""

from collections.abc import Iterable, Sequence
from math import sqrt

from wavering.engine.tape import MM_PER_INCH, SLACK
from wavering.simulated.ruins import Ruins

BASE = 25 / MM_PER_INCH  # every base is this wide
RADIUS = BASE / 2
CLOSE = 1  # no game engages from further
JUST_WITHIN, JUST_BEYOND = CLOSE - 1e-6, CLOSE + 0.05
NOT_WORTH_IT = 0.2  # inches, of a move


def until_within(heading: complex, inches: float, foes: Iterable[complex], clear: float) -> float:
    """How much of a straight move is made before a foe is only `clear` away. Friends make way."""
    berth = BASE + clear
    for foe in foes:
        ahead = foe / heading
        if -berth < (across := ahead.imag) < berth and ahead.real > 0:
            stop = ahead.real - sqrt(berth * berth - across * across)
            inches = stop if stop < inches else inches
    return inches


def blocked(way: complex, inches: float, foes: Iterable[complex], berth: float) -> bool:
    """Whether a move of this length would come within `berth` of a foe's centre."""
    turn = way.conjugate() / inches
    for foe in foes:
        ahead = foe * turn
        if -berth < (across := ahead.imag) < berth and 0.0 < ahead.real < inches + sqrt(
            berth * berth - across * across
        ):
            return True
    return False


def path_to(
    ruins: Ruins, start: complex, goal: complex, inches: float, foes: Sequence[complex], clear: float
) -> list[complex]:
    """From the start, by the corners, to where the inches or a foe stop him."""
    path = [start]
    while inches >= NOT_WORTH_IT and (far := abs((to := ruins.corner(start, goal) or goal) - start)) > SLACK:
        heading = (to - start) / far
        length = until_within(heading, min(inches, far), [foe - start for foe in foes], clear)
        point = to if length == far else start + heading * length
        if length <= SLACK or not ruins.passable(start, point):
            break
        path.append(start := point)
        inches = inches - far if length == far else 0
    return path
