"""How a side is played. These are habits, not rules: the game refuses whatever they wish that it forbids."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from math import inf
from operator import attrgetter
from typing import Any, NamedTuple

from wavering.kit.skirmish import Skirmish
from wavering.model.battle import Battle, Fighter, Warband
from wavering.simulated.field import Field
from wavering.simulated.geometry import BASE, CLOSE
from wavering.simulated.survey import ABOUT

_WORTH_STANDING_FOR = 12  # a missile weapon of shorter range is fired on the way in
AT_HAND = 3
ON_MARKER = CLOSE + BASE / 2
_PATIENCE = 8  # turns, after which a side gives up on shooting from afar
_CHAMPION = 1.5  # a wizard who fights so many times as well as his side does on average is not kept back
_DOWN = attrgetter("down")


class Tactic(NamedTuple):
    about: str
    shooters_stand: bool
    others_wait: bool
    weighs: bool = False  # it is played by `Shrewd`


TACTICS = {
    "shrewd": Tactic("fighters contest markers, gang up, and pick their fights", True, False, True),
    "mixed": Tactic("shooters stand once in range, and the rest rush", True, False),
    "rush": Tactic("everyone makes for the enemy, and charges", False, False),
    "hold": Tactic("hold and shoot: the rest wait with the shooters until a fight begins", True, True),
}
USUAL_TACTIC = "shrewd"


@dataclass(frozen=True)
class Habits:
    """What holds for a side in every battle."""

    tactic: Tactic
    ranges: Mapping[Fighter, float]  # of those who stand and shoot
    stupid: Sequence[Fighter]
    may_withdraw: bool
    # The rest are for a tactic that weighs its fights.
    threats: Mapping[tuple[Fighter, Fighter], float] = field(default_factory=dict)  # of the first to the second
    might: Mapping[Fighter, float] = field(default_factory=dict)  # the sum of his threats
    wizards: Sequence[Fighter] = ()  # those who are no great fighters
    marksmen: Sequence[Fighter] = ()  # the shooters who stay out of the melee
    paces: Mapping[Fighter, float] = field(default_factory=dict)
    charge_ranges: Mapping[Fighter, float] = field(default_factory=dict)  # the foes'
    wary_within: float = 0  # further from every foe, no move ends in reach of a charge

    @classmethod
    def of(cls, skirmish: Skirmish, battle: Battle[Any], warband: Warband, name: str, may_withdraw: bool) -> "Habits":
        tactic, ranges = TACTICS[name], {fighter: skirmish.range_of(fighter) for fighter in warband.fighters}
        shooters = {f: reach for f, reach in ranges.items() if tactic.shooters_stand and reach >= _WORTH_STANDING_FOR}
        stupid = [fighter for fighter in warband.fighters if skirmish.minders(battle, fighter)]
        if not tactic.weighs:
            return cls(tactic, shooters, stupid, may_withdraw)
        ours, foes = warband.on_table, [f for side in battle.warbands if side is not warband for f in side.on_table]
        threats = {pair: skirmish.threat(*pair) for f in ours for foe in foes for pair in ((f, foe), (foe, f))}
        might = {fighter: sum(threats[fighter, foe] for foe in foes) for fighter in ours}
        wizards = [f for f in ours if f.counts_as("wizard") and might[f] * len(ours) < _CHAMPION * sum(might.values())]
        reaches = {f: skirmish.charge_range(f) for f in (*ours, *foes)} if skirmish.charge_range else {}
        wary = 2 * max(reaches.values(), default=0) + BASE
        marksmen, paces = [*filter(skirmish.marksman, shooters)], {f: max(1, skirmish.pace(f)) for f in ours}
        return cls(tactic, shooters, stupid, may_withdraw, threats, might, wizards, marksmen, paces, reaches, wary)


class General:
    """Plays one side through one battle."""

    cunning = False

    def __init__(
        self, habits: Habits, skirmish: Skirmish, battle: Battle[Any], field: Field, ours: Warband, theirs: Warband
    ) -> None:
        self._habits, self._skirmish, self._battle, self._field = habits, skirmish, battle, field
        self._ours, self._theirs = ours, theirs
        self._ranges = habits.ranges
        self._markers = list(field.markers.items())
        self._leader: Fighter | None = None
        self._minder: Fighter | None = None
        self._waiting, self._turns = False, 0

    def marching_order(self, fighters: Sequence[Fighter]) -> list[Fighter]:
        """The minder and the leader go last, to see where the others end up."""
        self._turns += 1
        if self._turns > _PATIENCE:
            self._ranges = {}
        if self._markers:
            self._markers = [(name, self._field.markers[name]) for name in self._skirmish.in_play(self._battle)]
        self._leader, self._minder = self._ours.leader, self._pick_minder()
        self._waiting = self._habits.tactic.others_wait and self._shooting_undisturbed()
        order = list(fighters)
        for last in (self._minder, self._leader):
            if last and last in order:
                order.remove(last)
                order.append(last)
        return order

    def _pick_minder(self) -> Fighter | None:
        for ward in self._habits.stupid:
            if not ward.out:
                able = [f for f in self._skirmish.minders(self._battle, ward) if f not in self._habits.stupid]
                heroes = self._field.by_distance(ward, able, self._field.size)
                return next((hero for hero in heroes if hero is not self._leader), heroes[0] if heroes else None)
        return None

    def _shooting_undisturbed(self) -> bool:
        near, foes = self._field.near, self._theirs.fighters
        shooting = any(f.standing and near(f.name, foes, reach) for f, reach in self._ranges.items())
        return shooting and not any(near(f.name, foes, CLOSE) for f in self._ours.on_table)

    def quarry(self, fighter: Fighter, reach: float) -> list[Fighter]:
        """The nearest who stands, and then the fallen. A shooter charges only those who are upon him."""
        field, reach = self._field, AT_HAND if fighter in self._ranges else reach
        if not self._markers and not field.foe_within(fighter, reach):
            return []  # he will make for the nearest foe, so finding him is no waste
        if not (foes := field.foes_by_distance(fighter, reach)) or (self._markers and self._keeps_objective(fighter)):
            return []
        if fighter is self._minder:
            foes = list(filter(self._threatens_ward, foes))
        foes.sort(key=_DOWN)
        return foes

    def _threatens_ward(self, foe: Fighter) -> bool:
        return bool(self._field.near(foe.name, self._habits.stupid, AT_HAND))

    def goal(self, fighter: Fighter) -> complex | None:
        if fighter is self._minder and (wards := self._places(self._habits.stupid)):
            return self._beside(fighter, wards)
        if self._markers and fighter not in self._ranges and not self._waiting:
            keeps = self._keeps_objective(fighter) and self._nearest_foe(fighter)
            return None if keeps else self._objective(fighter) or self._nearest_foe(fighter)
        if (nearest := self._field.nearest(fighter)[1]) is None:
            return self._objective(fighter)
        foe = nearest.at
        way = foe - fighter.at
        if fighter in self._ranges:
            if self._markers and (unclaimed := self._unclaimed(fighter)):
                return unclaimed
            short = abs(way) - BASE - self._ranges[fighter]
            if short <= 0:
                return None if self._field.sees(fighter, nearest) else foe
            foe = fighter.at + way / abs(way) * (short + 1)
        elif self._waiting:
            return None
        if self._field.markers:
            return None if self._keeps_objective(fighter) else self._objective(fighter) or foe
        if fighter is self._leader and fighter not in self._ranges and abs(way) > 2 * AT_HAND:
            people = self._advancing(fighter)
            if len(people) > 1:
                return sum(people) / len(people)
        return foe

    def _places(self, fighters: Sequence[Fighter]) -> list[complex]:
        return [fighter.at for fighter in fighters if not fighter.out]

    def _advancing(self, leader: Fighter) -> list[complex]:
        return self._places(
            [f for f in self._ours.fighters if f.standing and f is not leader and f not in self._ranges]
        )

    def _beside(self, fighter: Fighter, points: Sequence[complex]) -> complex | None:
        """The middle of some friends, but a step nearer the enemy, so that nobody waits for ever on another."""
        middle, foe = sum(points) / len(points), self._nearest_foe(fighter)
        return middle if foe is None or foe == middle else middle + (foe - middle) / abs(foe - middle) * 2 * BASE

    def _nearest_foe(self, fighter: Fighter) -> complex | None:
        _, foe = self._field.nearest(fighter)
        return foe.at if foe else None

    def _objective(self, fighter: Fighter) -> complex | None:
        """The nearest that his side does not have to itself."""
        field, here = self._field, fighter.at
        nearest, least = None, inf
        for name, point in self._markers:
            if (far := abs(point - here)) < least and (
                not field.anyone_at(name, self._ours, CLOSE) or field.anyone_at(name, self._theirs, AT_HAND)
            ):
                nearest, least = point, far
        return nearest

    def _unclaimed(self, fighter: Fighter) -> complex | None:
        """An objective that is his for the walk, with nobody else at hand."""
        field = self._field
        for name, point in self._markers:
            if CLOSE < abs(point - fighter.at) < field.size / 2 - AT_HAND and not (
                field.anyone_at(name, self._ours, ABOUT, fighter) or field.anyone_at(name, self._theirs, ABOUT)
            ):
                return point
        return None

    def _keeps_objective(self, fighter: Fighter) -> bool:
        """The only one of his side on an objective stays there."""
        here = fighter.at
        for name, point in self._markers:
            if abs(point - here) <= ON_MARKER:
                return not self._field.anyone_at(name, self._ours, CLOSE, fighter)
        return False

    def claim(self, fighter: Fighter) -> complex | None:
        return None

    def withdraws(self) -> bool:
        """When outnumbered two to one with nothing to hope from the scenario, and a round still to be spared."""
        if not self._habits.may_withdraw or self._battle.round >= self._battle.scenario.rounds:
            return False
        outnumbered = 0 < 2 * len(self._ours.on_table) <= len(self._theirs.on_table)
        return outnumbered and not self._skirmish.hopeful(self._battle, self._ours)
