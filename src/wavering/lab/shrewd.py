"""The tactic that tries to win."""

from collections import Counter
from collections.abc import Sequence
from math import inf
from typing import Any

from wavering.kit.skirmish import Skirmish
from wavering.lab.tactics import AT_HAND, ON_MARKER, General, Habits
from wavering.model.battle import Battle, Fighter, Status, Warband
from wavering.simulated.field import Field
from wavering.simulated.geometry import BASE, CLOSE, until_within

_HOPELESS = 3  # he will not charge alone a foe who deals so many times what he does
# What each adds to a charge's worth, in foes felled.
_FINISHING = {Status.STUNNED: 1.2, Status.KNOCKED_DOWN: 0.7}
_RESCUE, _GANGING_UP, _LEADER, _HURT = 0.6, 0.3, 0.3, 0.2
_EACH_GUARD, _EACH_INCH = -0.1, -0.03  # for a free foe beside the target, and for the way there
_WAITS = 4  # the most turns for which a side keeps out of reach of a foe who is coming on
_MARGIN = 0.3  # inches, by which it does
_STEP = 1  # the least that is worth a move, while he waits
_JOIN_WITHIN = 20  # of a foe, a shooter who is no marksman falls in with the rest
_INSIDE = 1.5  # how far within his own charge range he stops, when the side has done waiting
_BEHIND = 4  # how far a wizard keeps behind the others
_TO_COVER = 4  # how far out of his way a shooter goes for it


def _middle(points: Sequence[complex]) -> complex:
    return sum(points) / len(points)


class Shrewd(General):
    cunning = True

    def __init__(
        self, habits: Habits, skirmish: Skirmish, battle: Battle[Any], field: Field, ours: Warband, theirs: Warband
    ) -> None:
        super().__init__(habits, skirmish, battle, field, ours, theirs)
        self._posts: dict[Fighter, str] = {}  # the marker that each is bound for in this round
        self._lurking: list[tuple[complex, float]] = []  # the foes who could charge, and from how far
        self._waited, self._held_back = 0, False
        self._coming = False  # the foe, with no fight yet begun
        self._too_few = False  # of the line could charge now, so none does

    def marching_order(self, fighters: Sequence[Fighter]) -> list[Fighter]:
        order = super().marching_order(fighters)
        if self._skirmish.charge_range:
            self._take_stock(order)
            # The best fighters pick their foes while there is room.
            might, wizards = self._habits.might, self._habits.wizards
            return sorted(order, key=lambda fighter: (fighter in wizards or fighter is self._minder, -might[fighter]))
        self._posts = {}
        return sorted(self._post(order) if self._markers else order, key=self._urgency)

    def _urgency(self, fighter: Fighter) -> tuple[int, float]:
        """Where the sides act by turns, the fights that one blow may end come first. Then tokens, and then charges."""
        field, pace = self._field, self._habits.paces[fighter]
        if foes := field.foes_near(fighter, CLOSE):
            return 0, -max(self._fells(fighter, foe) + self._fells(foe, fighter) for foe in foes)
        if any(abs(token - fighter.at) <= pace + ON_MARKER for token in self._skirmish.loose(fighter)):
            return 1, 0
        return (2, -self._habits.might[fighter]) if field.foe_within(fighter, pace + CLOSE) else (3, 0)

    def _fells(self, fighter: Fighter, foe: Fighter) -> float:
        """Roughly the chance of that, in one activation, were each of his actions a blow."""
        return min(1, self._skirmish.actions * self._habits.threats[fighter, foe] / self._skirmish.health(foe))

    def _take_stock(self, free: Sequence[Fighter]) -> None:
        """Until a fight begins, the side charges together, and at first it keeps out of reach."""
        field, reach = self._field, self._habits.charge_ranges
        self._coming = self._they_come()
        if self._held_back:
            self._waited += 1 if self._coming else _WAITS
        self._held_back, self._too_few, self._lurking = False, False, []
        if field.in_combat(self._ours):
            self._coming = False
            return
        line = [f for f in free if f not in self._ranges and f not in self._habits.wizards]
        able = sum(map(self._can_charge, line))
        if self._waited < _WAITS:
            self._lurking = [(foe.at, reach[foe]) for foe in self._theirs.fighters if foe.standing]
            self._too_few = 2 * able < len(line)
        else:
            self._too_few = 3 * able < len(line) and not any(map(self._exposed, line))

    def _can_charge(self, fighter: Fighter) -> bool:
        field, reach, gap = self._field, self._habits.charge_ranges[fighter], self._skirmish.contact
        if not field.foe_within(fighter, reach):
            return False
        return field.opening(fighter, field.foes_by_distance(fighter, reach), reach - gap, gap) is not None

    def _exposed(self, fighter: Fighter) -> bool:
        far, foe = self._field.nearest(fighter)
        return foe is not None and far - BASE <= self._habits.charge_ranges[foe]

    def _they_come(self) -> bool:
        """Whether the foe's front has come a step nearer since our last turn."""
        ours, now = self._places(self._ours.fighters), self._places(self._theirs.fighters)
        before = [point for point, _ in self._lurking]
        if not (ours and now and before):
            return False
        middle = _middle(ours)
        return min(abs(foe - middle) for foe in now) <= min(abs(foe - middle) for foe in before) - _STEP

    def _post(self, fighters: Sequence[Fighter]) -> list[Fighter]:
        """Share the side out, the quickest there first: one to each marker, and then more than the foe has."""
        markers, paces = self._markers, self._habits.paces
        wanted = Counter(min(markers, key=lambda m: abs(m[1] - foe.at))[0] for foe in self._theirs.on_table)
        moves = {f: [(abs(point - f.at) / paces[f], name) for name, point in markers] for f in fighters}
        order = sorted(fighters, key=lambda f: min(moves[f])[0] + (f in self._ranges))
        sent: Counter[str] = Counter()
        for fighter in order:
            least = inf
            for far, name in moves[fighter]:
                if (cost := far + bool(sent[name]) + 2 * (sent[name] > wanted[name])) < least:
                    least, self._posts[fighter] = cost, name
            sent[self._posts[fighter]] += 1
        return order

    def claim(self, fighter: Fighter) -> complex | None:
        """His marker, unless the side holds it safely without him."""
        if not (name := self._posts.get(fighter)):
            return None
        field, early = self._field, self._battle.round < self._battle.scenario.rounds - 1
        kept_back = early and (fighter in self._ranges or fighter in self._habits.wizards)
        if kept_back and field.anyone_at(name, self._ours, AT_HAND, fighter):
            return None
        if not field.anyone_at(name, self._ours, CLOSE, fighter):
            return field.markers[name]
        if not field.anyone_at(name, self._theirs, AT_HAND):
            return None
        ours = sum(friend is not fighter for friend in field.at_marker(name, self._ours, CLOSE))
        return field.markers[name] if ours <= len(field.at_marker(name, self._theirs, AT_HAND)) else None

    def quarry(self, fighter: Fighter, reach: float) -> list[Fighter]:
        """The best bargain first."""
        field = self._field
        if self._too_few or not field.foe_within(fighter, reach):
            return []
        foes = field.foes_by_distance(fighter, reach)
        if (marker := self.claim(fighter)) is not None:
            # Once he is there, he turns only on those whom he can fight without leaving it.
            within = ON_MARKER if abs(marker - fighter.at) <= ON_MARKER else AT_HAND
            foes = [foe for foe in foes if abs(foe.at - marker) <= within]
        elif fighter in self._habits.marksmen and self._has_a_shot(fighter):
            return []
        if fighter is self._minder:
            foes = list(filter(self._threatens_ward, foes))
        bargains = {foe: worth for foe in foes if (worth := self._bargain(fighter, foe, reach)) is not None}
        return sorted(bargains, key=bargains.__getitem__, reverse=True)

    def _bargain(self, fighter: Fighter, foe: Fighter, reach: float) -> float | None:
        """What the charge is worth, or None if he declines it."""
        field, threats, engaged = self._field, self._habits.threats, self._skirmish.engaged
        friends = field.foes_near(foe, engaged)
        fighting = [friend for friend in friends if friend.standing]
        if foe.down:
            seen_to = any(not any(f.standing for f in field.foes_near(friend, engaged)) for friend in fighting)
            return _FINISHING[foe.status] / (4 if seen_to else 1)
        deals, takes = threats[fighter, foe], threats[foe, fighter]
        if not friends and fighter in self._habits.wizards:
            return None
        outfought = takes > deals and fighter in self._habits.marksmen and not self._skirmish.charge_range
        if outfought and self.claim(fighter) is None:  # a charge brings him no first blow, so only a marker is worth it
            return None
        if not friends and takes > _HOPELESS * deals and not field.foes_near(foe, reach, but=fighter):
            return None
        helping = _GANGING_UP * (len(fighting) < 3) if fighting else _RESCUE * bool(friends)
        prize = _LEADER * (foe is self._theirs.leader) + _HURT * bool(foe.damage)
        guards = [
            guard for guard in field.unbeset(field.near(foe.name, foe.warband.fighters, AT_HAND)) if guard.standing
        ]
        return deals + helping + prize + _EACH_GUARD * len(guards) + _EACH_INCH * abs(foe.at - fighter.at)

    def goal(self, fighter: Fighter) -> complex | None:
        field, here = self._field, fighter.at
        if fighter is self._minder and (wards := self._places(self._habits.stupid)):
            return self._beside(fighter, wards)
        if (marker := self.claim(fighter)) is not None:
            return marker if abs(marker - here) > ON_MARKER else None
        far, nearest = field.nearest(fighter)
        if nearest is None:
            return None
        foe = nearest.at
        if self._coming and fighter in self._ranges and not self._exposed(fighter) and self._has_a_shot(fighter):
            return None
        if fighter in self._ranges and (far > _JOIN_WITHIN or fighter in self._habits.marksmen):
            return self._firing_place(fighter, foe, far)
        if fighter in self._habits.wizards and (people := self._advancing(fighter)):
            middle = _middle(people)
            place = middle + (middle - foe) / (abs(middle - foe) or 1) * _BEHIND
            return place if abs(place - here) > _BEHIND / 2 else None
        if self._markers:
            post = field.markers.get(self._posts.get(fighter, ""), foe)
            return foe if far < abs(post - here) + 2 * AT_HAND else post
        if self._lurking and far < self._habits.wary_within:
            if not field.in_combat(self._ours):
                return self._out_of_reach(here, foe)
            self._lurking = []  # friends have charged, so the rest follow
        if self._skirmish.charge_range and (self._waited >= _WAITS or field.in_combat(self._ours)):
            # No nearer than he needs for a charge, so that few of the foe can charge first.
            spare = far - BASE - self._habits.charge_ranges[fighter]
            if (spare > 0 or self._too_few) and field.sees(fighter, nearest):
                return here + (foe - here) / far * (spare + _INSIDE) if spare > 0 else None
        return foe

    def withdraws(self) -> bool:
        """Not while the foe may rout first."""
        return super().withdraws() and not self._skirmish.shaken(self._battle, self._theirs)

    def _advancing(self, leader: Fighter) -> list[complex]:
        ranges, wizards = self._ranges, self._habits.wizards
        return [f.at for f in self._ours.fighters if f.standing and not (f is leader or f in ranges or f in wizards)]

    def _out_of_reach(self, here: complex, goal: complex) -> complex | None:
        """He stops where no foe can charge him, or steps back to there."""
        if not (inches := abs(goal - here)):
            return None
        heading, safe = (goal - here) / inches, here
        for foe, reach in self._lurking:
            if 0 < (apart := abs(safe - foe)) < reach + BASE:
                safe = foe + (safe - foe) / apart * (reach + BASE + _MARGIN)
            inches = until_within(heading, inches, (foe - here,), reach + _MARGIN)
        self._held_back |= safe != here or inches < _STEP
        return safe if safe != here else here + heading * inches if inches >= _STEP else None

    def _has_a_shot(self, fighter: Fighter) -> bool:
        field, engaged = self._field, self._skirmish.engaged
        targets = field.foes_by_distance(fighter, self._ranges[fighter]) if fighter in self._ranges else ()
        return any(not field.foes_near(target, engaged) and field.sees(fighter, target) for target in targets)

    def _firing_place(self, fighter: Fighter, foe: complex, far: float) -> complex | None:
        """He stands only for a shot that he can take, and makes for rubble if there is any on the way."""
        field, reach, here = self._field, self._ranges[fighter], fighter.at
        if far - BASE <= reach:
            return None if self._has_a_shot(fighter) else foe
        goal = here + (foe - here) / far * (far - BASE - reach + 1)
        for heap in field.ruins.heaps if field.ruins else ():
            if abs(heap - goal) <= _TO_COVER and abs(heap - foe) <= reach:
                return heap
        return goal
