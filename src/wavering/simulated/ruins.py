"""Ruins on a flat table: buildings that block sight and movement, and rubble that only gives cover."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import product
from math import ceil, inf
from random import Random
from typing import NamedTuple

from wavering.engine.tape import MM_PER_INCH

_RADIUS = 12.5 / MM_PER_INCH  # of a base
_ROUNDING = _RADIUS + 0.15  # how wide of a corner a fighter walks
_BESIDE = 1 + _RADIUS  # from his centre, for a piece to give him cover
_STREET = 3  # the least gap between buildings, so that none shuts anybody in
_TRIES = 60
LAYOUTS = 256


class Box(NamedTuple):
    west: float
    south: float
    east: float
    north: float

    @classmethod
    def about(cls, centre: complex, wide: float, deep: float) -> "Box":
        return cls(centre.real - wide / 2, centre.imag - deep / 2, centre.real + wide / 2, centre.imag + deep / 2)

    @property
    def centre(self) -> complex:
        return complex(self.west + self.east, self.south + self.north) / 2

    @property
    def corners(self) -> list[complex]:
        return [complex(x, y) for x in (self.west, self.east) for y in (self.south, self.north)]

    @property
    def inches(self) -> list[tuple[int, int]]:
        """The points of a one-inch grid that it covers."""
        return list(product(range(ceil(self.west), ceil(self.east)), range(ceil(self.south), ceil(self.north))))

    def grown(self, by: float) -> "Box":
        return Box(self.west - by, self.south - by, self.east + by, self.north + by)

    def holds(self, point: complex) -> bool:
        return self.west < point.real < self.east and self.south < point.imag < self.north

    def meets(self, other: "Box") -> bool:
        return (
            self.west < other.east and other.west < self.east and self.south < other.north and other.south < self.north
        )


def _first_crossed(boxes: Iterable[Box], start: complex, end: complex) -> Box | None:
    x, y, to_x, to_y = start.real, start.imag, end.real, end.imag
    left, right = (x, to_x) if x < to_x else (to_x, x)
    low, high = (y, to_y) if y < to_y else (to_y, y)
    first, least = None, inf
    for box in boxes:
        west, south, east, north = box
        if south < high and low < north and west < right and left < east:
            # The bounds overlap, so it is crossed unless it lies all to one side of the line.
            dx, dy, off_x, off_y = to_x - x, to_y - y, (west + east) / 2 - x, (south + north) / 2 - y
            crossed = 2 * abs(dx * off_y - dy * off_x) <= abs(dx) * (north - south) + abs(dy) * (east - west)
            if crossed and (along := dx * off_x + dy * off_y) < least:
                first, least = box, along
    return first


class Ruins:
    def __init__(self, buildings: Sequence[Box], rubble: Sequence[Box] = ()) -> None:
        self.buildings, self.rubble = buildings, rubble
        self._barred = [box.grown(_RADIUS) for box in buildings]  # to the centre of a base
        self._corners = {bar: box.grown(_ROUNDING).corners for bar, box in zip(self._barred, buildings, strict=True)}
        self._shelters = [(box.grown(_BESIDE), box.grown(_RADIUS)) for box in (*buildings, *rubble)]
        self.heaps = [box.centre for box in rubble]

    def sight(self, one: complex, other: complex) -> bool:
        return _first_crossed(self.buildings, one, other) is None

    def passable(self, start: complex, end: complex) -> bool:
        return _first_crossed(self._barred, start, end) is None

    def covers(self, shooter: complex, target: complex) -> bool:
        """Whether a piece within 1 inch of the target, and not of the shooter, hides part of his base."""
        for beside, screen in self._shelters:
            if beside.holds(target) and not beside.holds(shooter):
                front = target + (shooter - target) / abs(shooter - target) * _RADIUS  # what is behind hides nothing
                if _first_crossed((screen,), shooter, front):
                    return True
        return False

    def corner(self, start: complex, goal: complex) -> complex | None:
        """Where to make for first, if a building is in the way."""
        corner = None
        for _ in range(3):  # another may be in the way of that corner
            if (box := _first_crossed(self._barred, start, goal)) is None:
                break
            goal = corner = self._round(box, start, goal)
        return corner

    def _round(self, box: Box, start: complex, goal: complex) -> complex:
        """By the side that juts out less, to the corner that he would see last."""
        corners, way = self._corners[box], goal - start
        if box.holds(goal):
            goal = min(corners, key=lambda corner: abs(corner - goal))
            if _first_crossed((box,), start, goal) is None:
                return goal
            way = goal - start
        seen = {corner: (corner - start) / way for corner in corners if corner != start}
        across = [offset.imag for offset in seen.values()]
        side = 1 if max(across) < -min(across) else -1
        return min(seen, key=lambda c: seen[c].real / abs(seen[c]) if seen[c].imag * side > 0 else inf)


@lru_cache(maxsize=8 * LAYOUTS)
def layout(number: int, size: float, depth: float, clear: tuple[Box, ...], rubble: tuple[Box, ...]) -> Ruins:
    """The same from either edge. Buildings keep out of the deployment zones and of `clear`; `rubble` is laid first."""
    uniform, middle = Random(number).random, complex(size, size) / 2
    buildings: list[Box] = []
    heaps = list(rubble)
    pairs = max(1, round(size / 16))
    for pieces, longest, gap in ((buildings, 6, _STREET), (heaps, 4, 1)):
        wanted = len(pieces) + 2 * pairs
        for _ in range(_TRIES):
            wide, deep = (2 + (longest - 2) * uniform() for _ in range(2))
            room = complex(size - 2 * _STREET - wide, size - 2 * depth - 2 - deep)
            offset = complex((uniform() - 0.5) * room.real, (uniform() - 0.5) * room.imag)
            one, twin = Box.about(middle + offset, wide, deep), Box.about(middle - offset, wide, deep)
            taken = any(map(one.grown(gap).meets, (twin, *buildings, *heaps)))
            barred = pieces is buildings and any(box.meets(one) or box.meets(twin) for box in clear)
            if room.imag > 0 and not taken and not barred:
                pieces += (one, twin)
                if len(pieces) == wanted:
                    break
    return Ruins(buildings, heaps)
