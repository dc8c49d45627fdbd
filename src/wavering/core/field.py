"""An open, square table with fighters on it: a tape that knows every distance, and the geometry of a move."""

from cmath import rect
from collections.abc import Iterable, Mapping, Sequence
from math import radians, sqrt

from wavering.core.battle import Fighter
from wavering.core.tape import MM_PER_INCH, SLACK, Tape

BASE = 25 / MM_PER_INCH  # every base is this wide
CLOSE = 1  # who is this near to whom is kept in an index, since most rules ask no more
JUST_WITHIN, JUST_BEYOND = CLOSE - 1e-6, CLOSE + 0.05
_SWERVES = [rect(1, radians(angle)) for angle in (0, 15, -15, 30, -30, 50, -50, 75, -75)]
_SIDES = [rect(1, radians(angle)) for angle in (0, 31, -31, 62, -62, 80, -80)]
_NOT_WORTH_IT = 0.2


class Field(Tape):
    """A point is a complex number of inches from one corner."""

    def __init__(self, size: float, fighters: Mapping[str, Fighter], markers: Mapping[str, complex]) -> None:
        super().__init__()
        self.size, self.markers, self._fighters = size, markers, fighters
        self.at: dict[Fighter, complex] = {}
        self._close: dict[str, list[Fighter]] = {name: [] for name in fighters}

    def gap(self, one: str, other: str) -> float:
        at, fighters = self.at, self._fighters
        if one in self.markers:
            return max(0.0, abs(self.markers[one] - at[fighters[other]]) - BASE / 2)
        return abs(at[fighters[one]] - at[fighters[other]]) - BASE

    def within(self, one: str, other: str, reach: float) -> bool:
        return self.gap(one, other) <= reach + SLACK

    def near(self, name: str, others: Iterable[Fighter], reach: float) -> list[Fighter]:
        at, close = self.at, self._close.get(name)
        if close is None:
            here, limit = self.markers[name], reach + BASE / 2 + SLACK
        elif reach > CLOSE:
            here, limit = at[self._fighters[name]], reach + BASE + SLACK
        elif not close:
            return []
        else:
            here, limit = at[self._fighters[name]], reach + BASE + SLACK
            return [f for f in others if f in close and abs(at[f] - here) <= limit and not f.out]
        return [f for f in others if abs(at[f] - here) <= limit and not f.out]

    def any_near(self, name: str, others: Sequence[Fighter], reach: float) -> list[Fighter]:
        return self.near(name, others, reach)

    def placed(self, *names: str) -> bool:
        return True

    def between(self, attacker: str, target: str) -> Tape:
        return self

    def unasked(self) -> Tape:
        return self

    def by_distance(self, fighter: Fighter, others: Iterable[Fighter], reach: float) -> list[Fighter]:
        """As `near`, the nearest first."""
        at, found = self.at, self.near(fighter.name, others, reach)
        if len(found) > 1:
            here = at[fighter]
            found.sort(key=lambda other: abs(at[other] - here))
        return found

    def place(self, fighter: Fighter, point: complex) -> None:
        self._put(fighter, point, self._around(fighter, point))

    def move(self, fighter: Fighter, point: complex, how: str, around: list[Fighter] | None = None) -> None:
        """`how` is the verb for a log. `around` saves looking again for those close to the point."""
        self._put(fighter, point, self._around(fighter, point) if around is None else around)

    def _put(self, fighter: Fighter, point: complex, around: list[Fighter]) -> None:
        close = self._close
        for other in close[fighter.name]:
            close[other.name].remove(fighter)
        for other in around:
            close[other.name].append(fighter)
        self.at[fighter], close[fighter.name] = point, around

    def _around(self, fighter: Fighter, point: complex) -> list[Fighter]:
        limit = CLOSE + BASE + SLACK
        return [f for f, at in self.at.items() if abs(at - point) <= limit and f is not fighter and not f.out]

    def _room(self, fighter: Fighter, point: complex) -> list[Fighter] | None:
        """Those close to the point, or None if his base does not fit there."""
        if not self._on_table(point):
            return None
        around = self._around(fighter, point)
        for other in around:
            if abs(self.at[other] - point) < BASE:
                return None
        return around

    def _on_table(self, point: complex) -> bool:
        least, most = BASE / 2, self.size - BASE / 2
        return least <= point.real <= most and least <= point.imag <= most

    def _run(self, start: complex, heading: complex, inches: float, foes: Iterable[Fighter], clear: float) -> float:
        """How much of a straight move he makes before he is only `clear` of a foe. Friends make way."""
        at, berth = self.at, BASE + clear
        for foe in foes:
            if abs(offset := at[foe] - start) < inches + berth:
                ahead = offset / heading
                if ahead.real > 0 and abs(ahead.imag) < berth and not foe.out:
                    inches = min(inches, ahead.real - sqrt(berth * berth - ahead.imag**2))
        return inches

    def advance(self, fighter: Fighter, goal: complex, inches: float, foes: Sequence[Fighter], clear: float) -> float:
        """Move towards the goal, swerving if there is no room. Returns the inches moved."""
        start = self.at[fighter]
        if (far := abs(goal - start)) < _NOT_WORTH_IT:
            return 0
        straight, inches = (goal - start) / far, min(inches, far)
        for swerve in _SWERVES:
            heading = straight * swerve
            length = self._run(start, heading, inches * swerve.real, foes, clear)
            point = start + heading * length
            if length >= _NOT_WORTH_IT and (around := self._room(fighter, point)) is not None:
                self.move(fighter, point, "moves", around)
                return length
        return 0

    def beside(
        self, fighter: Fighter, target: Fighter, inches: float, foes: Sequence[Fighter], gap: float
    ) -> complex | None:
        """A free point at this gap from the target, which a straight move reaches past every other foe."""
        start, centre = self.at[fighter], self.at[target]
        spoke = (start - centre) / abs(start - centre) * (BASE + gap)
        for side in _SIDES:
            point = centre + spoke * side
            if (far := abs(point - start)) > inches:
                return None
            in_reach = far < SLACK or self._run(start, (point - start) / far, far, foes, gap - 1e-7) >= far
            if in_reach and self._room(fighter, point) is not None:
                return point
        return None

    def flee(self, fighter: Fighter, heading: complex, inches: float) -> bool:
        """Run straight past everyone, and on until he is clear of them. True if that takes him off the table."""
        point = self.at[fighter] + heading * inches
        while self._on_table(point):
            around = self._room(fighter, point)
            if around is not None and all(other.warband is fighter.warband for other in around):
                self.move(fighter, point, "flees", around)
                return False
            point += heading / 2
        return True

    def way_off(self, fighter: Fighter) -> complex:
        """The heading to the nearest edge."""
        x, y = self.at[fighter].real, self.at[fighter].imag
        return min((y, -1j), (self.size - y, 1j), (x, -1 + 0j), (self.size - x, 1 + 0j), key=lambda way: way[0])[1]
