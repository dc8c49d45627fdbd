"""Where everyone stands: a tape that knows every distance, and keeps at hand those that are asked for most."""

from collections.abc import Iterable, Sequence
from math import inf
from operator import attrgetter
from typing import Any

from wavering.engine.tape import SLACK, Tape
from wavering.model.battle import Battle, Fighter, Warband
from wavering.simulated.geometry import BASE, CLOSE, JUST_BEYOND, RADIUS
from wavering.simulated.ruins import Ruins

ABOUT = 6  # those this near each marker are kept in an index
_UNMEASURED = 0.0, None  # a foe might be at any distance
_STANDS = attrgetter("standing")


class Survey(Tape):
    """Whoever is not a friend is a foe."""

    def __init__(self, battle: Battle[Any], engaged: float = CLOSE) -> None:
        """Each fighter's foes within `engaged`, at most `CLOSE`, are kept in an index, since most rules ask no more."""
        super().__init__()
        size, markers, fighters = battle.scenario.size, battle.scenario.objectives, battle.fighters
        self._engaged = engaged
        self.ruins: Ruins | None = None
        self.size, self.markers, self._fighters = size, markers, fighters
        self._everyone = everyone = list(fighters.values())
        self._unplaced = complex(-size, -size)
        for fighter in everyone:
            fighter.at = self._unplaced
        self._close: dict[Fighter, list[Fighter]] = {fighter: [] for fighter in everyone}
        warbands = battle.warbands
        self._foes = {ours: [f for f in everyone if f.warband is not ours] for ours in warbands}
        self._surveyed: Warband | None = None  # whose nearest foes are known, until one of those moves
        self._nearest: dict[Fighter, tuple[float, Fighter | None]] = {}
        self._from_marker: dict[Warband, dict[str, dict[Fighter, float]]] = {
            ours: {name: {} for name in markers} for ours in warbands
        }
        ys = [marker.imag for marker in markers.values()]
        self._marked = min(ys, default=inf) - ABOUT - BASE, max(ys, default=-inf) + ABOUT + BASE  # the markers' strip
        self._place = {fighter: n for n, fighter in enumerate(everyone)}.__getitem__

    def gap(self, one: str, other: str) -> float:
        fighters = self._fighters
        if one in self.markers:
            return max(0.0, abs(self.markers[one] - fighters[other].at) - BASE / 2)
        return abs(fighters[one].at - fighters[other].at) - BASE

    def within(self, one: str, other: str, reach: float) -> bool:
        if one in self.markers:
            return self.gap(one, other) <= reach + SLACK
        fighters = self._fighters
        return abs(fighters[one].at - fighters[other].at) - BASE <= reach + SLACK

    def near(self, name: str, others: Iterable[Fighter], reach: float) -> list[Fighter]:
        fighter = self._fighters.get(name)
        if fighter is None:
            here, limit = self.markers[name], reach + BASE / 2 + SLACK
        else:
            here, limit = fighter.at, reach + BASE + SLACK
        found = []
        for other in others:
            if not other.out and abs(other.at - here) <= limit:
                found.append(other)
        return found

    def foes_near(self, fighter: Fighter, reach: float, but: Fighter | None = None) -> list[Fighter]:
        if reach > self._engaged:
            within = self._foes_within(fighter, reach + BASE + SLACK)
            if but in within:
                del within[but]
            return [*within]
        foes: list[Fighter] = []
        for other in self._close[fighter]:
            if not other.out and other is not but:
                foes.append(other)
        return foes if not foes or reach == self._engaged else self.near(fighter.name, foes, reach)

    def friends_at(self, fighter: Fighter, foe: Fighter, reach: float) -> list[Fighter]:
        return self.foes_near(foe, reach, fighter)

    def in_combat(self, warband: Warband, foes: int = 1) -> list[Fighter]:
        close, near = self._close, []
        for fighter in warband.fighters:
            if (about := close[fighter]) and not fighter.out and len(about) >= foes:
                near.append(fighter)
        return [] if near and warband.left else near

    def unengaged(self, warband: Warband) -> list[Fighter]:
        """Those who are standing, with no foe to fight."""
        return self.unbeset(filter(_STANDS, warband.fighters))

    def unbeset(self, fighters: Iterable[Fighter]) -> list[Fighter]:
        """Those of them whom no foe is fighting."""
        close, free = self._close, []
        for fighter in fighters:
            if not (foes := close[fighter]) or (foes[0].out and all(foe.out for foe in foes)):
                free.append(fighter)
        return free

    def at_marker(self, marker: str, warband: Warband, reach: float) -> list[Fighter]:
        about = self._from_marker[warband][marker]
        if reach > ABOUT:
            return super().at_marker(marker, warband, reach)
        return sorted(self.near(marker, about, reach), key=self._place) if about else []

    def anyone_at(self, marker: str, warband: Warband, reach: float, but: Fighter | None = None) -> bool:
        """Whether any of the warband is within reach of the marker. The reach is at most `ABOUT`."""
        limit = reach + RADIUS + SLACK
        for fighter, far in self._from_marker[warband][marker].items():
            if far <= limit and not fighter.out and fighter is not but:
                return True
        return False

    def nearest(self, fighter: Fighter) -> tuple[float, Fighter | None]:
        """How far it is between his centre and the nearest foe's, and who that is."""
        if (found := self._nearest.get(fighter)) and not (found[1] and found[1].out):
            return found
        if fighter.warband is not self._surveyed:
            self._surveyed, self._nearest = fighter.warband, {}
        here, least, nearest = fighter.at, inf, None
        for foe in self._foes[fighter.warband]:
            if (far := abs(foe.at - here)) < least and not foe.out:
                least, nearest = far, foe
        found = self._nearest[fighter] = least, nearest
        return found

    def foe_within(self, fighter: Fighter, reach: float) -> bool:
        limit, (far, foe) = reach + BASE + SLACK, self._nearest.get(fighter) or self.nearest(fighter)
        return far <= limit and (not (foe and foe.out) or self.nearest(fighter)[0] <= limit)

    def _foes_within(self, fighter: Fighter, limit: float) -> dict[Fighter, float]:
        """With their distances, all between centres."""
        found: dict[Fighter, float] = {}
        if self._nearest.get(fighter, _UNMEASURED)[0] <= limit:
            here = fighter.at
            for foe in self._foes[fighter.warband]:
                if (far := abs(foe.at - here)) <= limit and not foe.out:
                    found[foe] = far
        return found

    def foes_by_distance(self, fighter: Fighter, reach: float) -> list[Fighter]:
        """Those within reach, the nearest first."""
        found = self._foes_within(fighter, reach + BASE + SLACK)
        foes = [*found]
        if len(foes) > 1:
            foes.sort(key=found.__getitem__)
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
        limit, here = reach + BASE + SLACK, fighter.at
        found = {other: far for other in others if not other.out and (far := abs(other.at - here)) <= limit}
        return sorted(found, key=found.__getitem__) if found else []

    def place(self, fighter: Fighter, point: complex, apart: bool = False) -> None:
        """Set him down. If the sides are `apart`, no foe need be looked for."""
        if apart and fighter.at is self._unplaced and not self.markers:
            fighter.at = point  # no index has anything on him
        else:
            Survey.move(self, fighter, point, "", () if apart else None)

    def sees(self, one: Fighter, other: Fighter) -> bool:
        return not self.ruins or self.ruins.sight(one.at, other.at)

    def move(
        self,
        fighter: Fighter,
        point: complex,
        how: str,
        among: Iterable[Fighter] | None = None,
        via: Sequence[complex] = (),
    ) -> None:
        """`how` and `via`, the corners that he turns, are for a log. `among` are all who may end close to him."""
        close, foes, ours, limit = self._close, [], fighter.warband, self._engaged + BASE + SLACK
        for other in close[fighter]:
            close[other].remove(fighter)
        for other in self._foes[ours] if among is None else among:
            if abs(other.at - point) <= limit and not other.out and other.warband is not ours:
                foes.append(other)
                (his := close[other]).append(fighter)
                if len(his) > 1:
                    his.sort(key=self._place)  # in file order, as any tape gives them
        start = fighter.at
        fighter.at, close[fighter] = point, foes
        if ours is self._surveyed:
            self._nearest.pop(fighter, None)
        elif self._surveyed:
            self._surveyed, self._nearest = None, {}
        south, north = self._marked
        if self.markers and (south <= point.imag <= north or south <= start.imag <= north):
            from_marker = self._from_marker[ours]
            for name, marker in self.markers.items():
                if (far := abs(marker - point)) <= ABOUT + BASE:
                    from_marker[name][fighter] = far
                elif fighter in from_marker[name]:
                    del from_marker[name][fighter]

    def _ahead(self, fighter: Fighter, inches: float) -> dict[Fighter, complex]:
        """The foes who could stop a move of this length, and where they stand from its start."""
        found: dict[Fighter, complex] = {}
        limit = inches + BASE + JUST_BEYOND
        if self._nearest.get(fighter, _UNMEASURED)[0] <= limit:
            start = fighter.at
            for foe in self._foes[fighter.warband]:
                if abs(offset := foe.at - start) < limit and not foe.out:
                    found[foe] = offset
        return found
