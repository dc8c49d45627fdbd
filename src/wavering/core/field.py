"""An open, square table with fighters on it: a tape that knows every distance, and the geometry of a move."""

from bisect import insort
from cmath import rect
from collections.abc import Iterable, Mapping, Sequence
from math import radians, sqrt

from wavering.core.battle import Battle, Fighter
from wavering.core.tape import MM_PER_INCH, SLACK, Tape

BASE = 25 / MM_PER_INCH  # every base is this wide
CLOSE = 1  # each fighter's foes this near are kept in an index, since most rules ask no more
JUST_WITHIN, JUST_BEYOND = CLOSE - 1e-6, CLOSE + 0.05
_SWERVES = [rect(1, radians(angle)) for angle in (0, 15, -15, 30, -30, 50, -50, 75, -75)]
_SIDES = [rect(1, radians(angle)) for angle in (0, 31, -31, 62, -62, 80, -80)]
_RADIUS = BASE / 2
_NOT_WORTH_IT = 0.2


def _run(heading: complex, inches: float, foes: Iterable[complex], clear: float) -> float:
    """How much of a straight move is made before a foe is only `clear` away. Friends make way."""
    berth = BASE + clear
    for foe in foes:
        ahead = foe / heading
        if -berth < (aside := ahead.imag) < berth and ahead.real > 0:
            stop = ahead.real - sqrt(berth * berth - aside * aside)
            inches = stop if stop < inches else inches
    return inches


class Field(Tape):
    """A point is a complex number of inches from one corner. Whoever is not a friend is a foe."""

    complete = True

    def __init__(self, size: float, fighters: Mapping[str, Fighter], markers: Mapping[str, complex]) -> None:
        super().__init__()
        self.size, self.markers, self._fighters = size, markers, fighters
        self.at = dict.fromkeys(fighters.values(), complex(-size, -size))  # far off, until he is placed
        self._close: dict[Fighter, list[Fighter]] = {fighter: [] for fighter in self.at}
        warbands = dict.fromkeys(fighter.warband for fighter in self.at)
        self._foes = {ours: [f for f in self.at if f.warband is not ours] for ours in warbands}
        self._place = {fighter: n for n, fighter in enumerate(self.at)}.__getitem__

    def gap(self, one: str, other: str) -> float:
        at, fighters = self.at, self._fighters
        if one in self.markers:
            return max(0.0, abs(self.markers[one] - at[fighters[other]]) - BASE / 2)
        return abs(at[fighters[one]] - at[fighters[other]]) - BASE

    def within(self, one: str, other: str, reach: float) -> bool:
        return self.gap(one, other) <= reach + SLACK

    def near(self, name: str, others: Iterable[Fighter], reach: float) -> list[Fighter]:
        at, fighter = self.at, self._fighters.get(name)
        if fighter is None:
            here, limit = self.markers[name], reach + BASE / 2 + SLACK
        else:
            here, limit = at[fighter], reach + BASE + SLACK
        return [f for f in others if not f.out and abs(at[f] - here) <= limit]

    def facing(self, battle: Battle[object], fighter: Fighter, reach: float) -> list[Fighter]:
        if reach > CLOSE:
            return self.near(fighter.name, self._foes[fighter.warband], reach)
        if not (close := self._close[fighter]):
            return []
        foes, at = [], self.at
        for other in close:
            if not other.out and (reach == CLOSE or abs(at[other] - at[fighter]) <= reach + BASE + SLACK):
                foes.append(other)
        return foes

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
        at, limit = self.at, reach + BASE + SLACK
        here = at[fighter]
        found = {other: far for other in others if not other.out and (far := abs(at[other] - here)) <= limit}
        return sorted(found, key=found.__getitem__) if found else []

    def place(self, fighter: Fighter, point: complex, apart: bool = False) -> None:
        """Set him down. If the sides are `apart`, no foe need be looked for."""
        self._put(fighter, point, [] if apart else self._around(fighter, point, self.at))

    def move(self, fighter: Fighter, point: complex, how: str, around: list[Fighter] | None = None) -> None:
        """`how` is the verb for a log. `around` saves looking again for those close to the point."""
        self._put(
            fighter, point, self._around(fighter, point, self._foes[fighter.warband]) if around is None else around
        )

    def _put(self, fighter: Fighter, point: complex, around: list[Fighter]) -> None:
        close, foes = self._close, []
        for other in close[fighter]:
            close[other].remove(fighter)
        for other in around:
            if other.warband is not fighter.warband:
                foes.append(other)
                insort(close[other], fighter, key=self._place)  # in file order, as any tape gives them
        self.at[fighter], close[fighter] = point, foes

    def _around(
        self, fighter: Fighter, point: complex, among: Iterable[Fighter], reach: float = CLOSE
    ) -> list[Fighter]:
        """Those within reach of his base, if it stood there."""
        at, limit = self.at, reach + BASE + SLACK
        return [f for f in among if not f.out and abs(at[f] - point) <= limit and f is not fighter]

    def _fits(self, point: complex, others: Iterable[Fighter]) -> bool:
        at = self.at
        for other in others:
            if abs(at[other] - point) < BASE:
                return False
        return self._on_table(point)

    def _on_table(self, point: complex) -> bool:
        most = self.size - _RADIUS
        return _RADIUS <= point.real <= most and _RADIUS <= point.imag <= most

    def _ahead(self, fighter: Fighter, inches: float) -> list[complex]:
        """Where the foes who could stop a move of this length stand, from its start."""
        at, limit = self.at, inches + BASE + JUST_BEYOND
        start, foes = at[fighter], self._foes[fighter.warband]
        return [offset for foe in foes if not foe.out and abs(offset := at[foe] - start) < limit]

    def advance(self, fighter: Fighter, goal: complex, inches: float, clear: float) -> float:
        """Move towards the goal, swerving if there is no room, and keeping `clear` of foes. Returns the inches."""
        start = self.at[fighter]
        if (far := abs(goal - start)) < _NOT_WORTH_IT:
            return 0
        straight, inches = (goal - start) / far, min(inches, far)
        in_the_way = self._ahead(fighter, inches)
        among = self.at if in_the_way else fighter.warband.fighters
        for swerve in _SWERVES:
            heading, length = straight * swerve, inches * swerve.real
            if in_the_way:
                length = _run(heading, length, in_the_way, clear)
            point = start + heading * length
            if length >= _NOT_WORTH_IT and self._fits(point, around := self._around(fighter, point, among)):
                self.move(fighter, point, "moves", around)
                return length
        return 0

    def beside(self, fighter: Fighter, target: Fighter, inches: float, gap: float) -> complex | None:
        """A free point at this gap from the target, which a straight move reaches past every other foe."""
        start, centre = self.at[fighter], self.at[target]
        spoke = (start - centre) / abs(start - centre) * (BASE + gap)
        crowd, in_the_way = self._around(fighter, centre, self.at, BASE + gap), None
        for side in _SIDES:
            point = centre + spoke * side
            if (far := abs(point - start)) > inches or ((start - point) / (spoke * side)).real < -SLACK:
                return None  # too far, or round the back
            if self._fits(point, crowd):
                in_the_way = in_the_way or self._ahead(fighter, inches)
                if far < SLACK or _run((point - start) / far, far, in_the_way, gap - 1e-7) >= far:
                    return point
        return None

    def flee(self, fighter: Fighter, heading: complex, inches: float) -> bool:
        """Run straight past everyone, and on until he is clear of them. True if that takes him off the table."""
        point = self.at[fighter] + heading * inches
        while self._on_table(point):
            around = self._around(fighter, point, self.at)
            if self._fits(point, around) and all(other.warband is fighter.warband for other in around):
                self.move(fighter, point, "flees", around)
                return False
            point += heading / 2
        return True

    def way_off(self, fighter: Fighter) -> complex:
        """The heading to the nearest edge."""
        x, y = self.at[fighter].real, self.at[fighter].imag
        return min((y, -1j), (self.size - y, 1j), (x, -1 + 0j), (self.size - x, 1 + 0j), key=lambda way: way[0])[1]
