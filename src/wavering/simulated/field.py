"""A square table with fighters on it, and the moves that they can make there."""

from cmath import rect
from collections.abc import Iterable
from itertools import pairwise
from math import cos, radians

from wavering.engine.tape import SLACK
from wavering.model.battle import Fighter
from wavering.model.records import record
from wavering.simulated.geometry import BASE, CLOSE, JUST_BEYOND, NOT_WORTH_IT, RADIUS, blocked, path_to, until_within
from wavering.simulated.ruins import Ruins
from wavering.simulated.survey import Survey

_SWERVES = [rect(1, radians(angle)) for angle in (0, 15, -15, 30, -30, 50, -50, 75, -75)]
_SIDES = [(rect(1, radians(angle)), cos(radians(angle))) for angle in (0, 31, -31, 62, -62, 80, -80)]
_COMPASS = [rect(1, radians(angle)) for angle in range(0, 360, 30)]
_FOOTHOLDS = [0j, *(out * heading for out in (1.02, 1.45) for heading in _COMPASS)]


@record
class Opening:
    """Where a charge could end."""

    target: Fighter
    point: complex
    among: Iterable[Fighter]  # all the foes who might then be close


class Field(Survey):
    def _around(
        self, fighter: Fighter, point: complex, among: Iterable[Fighter], reach: float = CLOSE
    ) -> list[Fighter]:
        """Those who would be close to him, if he stood there."""
        limit, found = reach + BASE + SLACK, []
        for other in among:
            if not other.out and abs(other.at - point) <= limit and other is not fighter:
                found.append(other)
        return found

    def _taken(self, fighter: Fighter, point: complex, others: Iterable[Fighter]) -> bool:
        for other in others:  # noqa: SIM110 (a generator is slower)
            if abs(other.at - point) < BASE and other is not fighter and not other.out:
                return True
        return False

    def _room(self, fighter: Fighter, point: complex) -> bool:
        """Whether the point is on the table, and no friend stands there."""
        for friend in fighter.warband.fighters:
            if abs(friend.at - point) < BASE and friend is not fighter and not friend.out:
                return False
        most = self.size - RADIUS
        return RADIUS <= point.real <= most and RADIUS <= point.imag <= most

    def _on_table(self, point: complex) -> bool:
        most = self.size - RADIUS
        return RADIUS <= point.real <= most and RADIUS <= point.imag <= most

    def advance(self, fighter: Fighter, goal: complex, inches: float, clear: float) -> float:
        """Move towards the goal, swerving if there is no room, and keeping `clear` of foes. Returns the inches."""
        start = fighter.at
        if (far := abs(goal - start)) < NOT_WORTH_IT:
            return 0
        straight, inches = (goal - start) / far, inches if inches < far else far
        if (ruins := self.ruins) and not ruins.passable(start, start + straight * inches):
            return self._detour(ruins, fighter, goal, inches, clear)
        in_the_way = self._ahead(fighter, inches)
        for swerve in _SWERVES:
            heading, length = straight * swerve, inches * swerve.real
            if in_the_way:
                length = until_within(heading, length, in_the_way.values(), clear)
            point = start + heading * length
            # The run has stopped short of every foe, so only a friend can be standing there.
            if length >= NOT_WORTH_IT and self._room(fighter, point):
                if ruins and swerve.imag and not ruins.passable(start, point):
                    continue
                kept_clear = clear > CLOSE and not self._close[fighter]
                self.move(fighter, point, "moves", () if kept_clear else in_the_way)
                return length
        return 0

    def _detour(self, ruins: Ruins, fighter: Fighter, goal: complex, inches: float, clear: float) -> float:
        """As `advance`, round the buildings. He stops short if there is no room."""
        foes = [foe.at for foe in self._ahead(fighter, inches)]
        path = path_to(ruins, fighter.at, goal, inches, foes, clear)
        while path[1:]:
            point, last = path[-1], path[-1] - path[-2]
            if self._room(fighter, point):
                self.move(fighter, point, "moves", None if foes else [], path[1:-1])
                return sum(abs(to - start) for start, to in pairwise(path))
            path[-1:] = [point - last / abs(last) * RADIUS] if abs(last) > BASE else []
        return 0

    def foothold(self, fighter: Fighter, marker: complex, inches: float) -> complex | None:
        """A free point within 1 inch of a marker. He may come close only to foes whom a friend is fighting."""
        start = fighter.at
        if abs(marker - start) > inches + CLOSE + RADIUS:
            return None
        ahead = self._ahead(fighter, inches)
        pinned = [offset for foe, offset in ahead.items() if any(not f.out for f in self._close[foe])]
        free = [offset for offset in ahead.values() if offset not in pinned]
        about = self._around(fighter, marker, self._everyone, 2 * BASE)
        for offset in _FOOTHOLDS:
            if not SLACK < (far := abs(way := (point := marker + offset) - start)) <= inches:
                continue
            if self._taken(fighter, point, about) or (self.ruins and not self.ruins.passable(start, point)):
                continue
            if not (blocked(way, far, free, BASE + CLOSE) or blocked(way, far, pinned, BASE)) and self._on_table(point):
                return point
        return None

    def retreat(self, fighter: Fighter, goal: complex, inches: float) -> bool:
        """Out of a fight, as nearly towards the goal as he can go and end clear of every foe."""
        start, foes = fighter.at, self._ahead(fighter, inches).values()
        for way in sorted((inches * heading for heading in _COMPASS), key=lambda way: abs(start + way - goal)):
            point = start + way
            if blocked(way, inches, foes, BASE) or any(abs(foe - way) <= BASE + JUST_BEYOND for foe in foes):
                continue
            if self._room(fighter, point) and (not self.ruins or self.ruins.passable(start, point)):
                self.move(fighter, point, "retreats", [])
                return True
        return False

    def opening(self, fighter: Fighter, targets: Iterable[Fighter], inches: float, gap: float) -> Opening | None:
        """The first target with a free point at this gap, which a straight move reaches past every other foe."""
        ahead, berth, start = self._ahead(fighter, inches), BASE + gap, fighter.at
        for target in targets:
            centre, fighting = target.at, self._close[target]
            spoke = (start - centre) * (berth / (apart := abs(start - centre)))
            for side, facing in _SIDES:
                point = centre + spoke * side
                if apart * facing < berth - SLACK or (far := abs(way := point - start)) > inches:
                    break  # round the back, or too far
                for friend in fighting:  # the likeliest to be standing there
                    if abs(friend.at - point) < BASE and not friend.out and friend is not fighter:
                        break
                else:
                    barred = far >= SLACK and blocked(way, far, ahead.values(), berth - 1e-7)
                    if (
                        not barred
                        and self._room(fighter, point)
                        and (not self.ruins or self.ruins.passable(start, point))
                    ):
                        return Opening(target, point, ahead)
        return None

    def charge(self, fighter: Fighter, opening: Opening) -> None:
        self.move(fighter, opening.point, "charges", opening.among)

    def flee(self, fighter: Fighter, heading: complex, inches: float) -> bool:
        """Run past everyone, and on until he is clear of them. True if that takes him off the table."""
        start = fighter.at
        while True:
            path = [start, start + heading * inches]
            if self.ruins:
                path = path_to(self.ruins, start, start + heading * 2 * self.size, inches, (), 0)
            if not self._on_table(point := path[-1]) or inches > 2 * self.size:
                return True
            around = self._around(fighter, point, self._everyone)
            if not self._taken(fighter, point, around) and all(other.warband is fighter.warband for other in around):
                self.move(fighter, point, "flees", around, path[1:-1])
                return False
            inches += 0.5

    def way_off(self, fighter: Fighter) -> complex:
        """The heading to the nearest edge."""
        x, y = fighter.at.real, fighter.at.imag
        return min((y, -1j), (self.size - y, 1j), (x, -1 + 0j), (self.size - x, 1 + 0j), key=lambda way: way[0])[1]
