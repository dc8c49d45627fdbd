"""A mission in one battle: who attacks, what it asks of each side, and when it is won."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from wavering.kit.missions import SHARDS, Mission, has_hands
from wavering.kit.scoring import Scoring
from wavering.model.battle import Battle, Fighter, Warband
from wavering.model.facts import Fact, Wins
from wavering.model.words import listing
from wavering.simulated.arena import Arena, Player
from wavering.simulated.geometry import BASE

BUILDING = 6  # inches across, of the one that holds a find
_SALLY = 2  # how far beyond what they hold the defenders of a find will charge
_CUNNING_SALLY = 16  # or how far from its centre
_LINE = 16  # how far from their edge the defenders go to meet a breakthrough
_GUARDED = 10  # a cunning side leaves a shard that has a foe so near
_RUNNERS = 2  # whom a cunning attacker sends round a flank
_DASH = 16  # from this near the edge, an attacker runs for it
_SPOTS = [1.1 * complex(x, y + 1) for x in range(-10, 11) for y in range(10)]  # north of a find, a base apart


@dataclass
class Contest:
    """It keeps the score as the players would, and the game's `Scoring` says when that wins. A rout ends any first."""

    mission: Mission
    scoring: Scoring
    battle: Battle[Any]
    arena: Arena
    attacker: Warband
    defender: Warband
    cunning: Sequence[Warband]  # the sides that go out of their way to win it

    def __post_init__(self) -> None:
        self.field = self.arena.field

    def take_over(self) -> None:
        """In a battle that is under way, bring the table into line with the score."""

    def take_stock(self, side: Warband) -> None:
        """As its turn opens."""

    def would_charge(self, fighter: Fighter, foe: Fighter) -> bool:
        return True

    def goal(self, fighter: Fighter, player: Player) -> complex | None:
        return player.goal(fighter)

    def there(self, side: Warband) -> list[Fighter]:
        """Those who stand where the score counts them."""
        return []

    def turn_ends(self, side: Warband) -> Iterator[Fact]:
        scoring, battle = self.scoring, self.battle
        self.attacker.score = len(self.there(self.attacker))
        if self.attacker.score:
            self.defender.score = len(self.there(self.defender))
            if (verdict := scoring.judge(scoring, battle)) and verdict.due and verdict.winner:
                score = listing(f"{name} {points}" for name, points in scoring.points(battle).items())
                yield Fact("", f"{scoring.counts}: {score}. {verdict.winner} wins.", changes=(Wins(verdict.winner),))

    def ahead(self) -> Warband | None:
        """Who wins if the rounds run out."""
        return self.defender if self.scoring.defended else None


class Hunt(Contest):
    """A shard is picked up by touching it, and dropped where its carrier goes out of action. Only a rout wins."""

    def __post_init__(self) -> None:
        super().__post_init__()
        self._loose = list(self.mission.shards(SHARDS[self.arena.luck.draw("the shards", len(SHARDS))]))
        self._carriers: list[Fighter] = []
        self._sent: dict[Fighter, complex] = {}

    def take_over(self) -> None:
        holders = (f for side in (self.attacker, self.defender) for f in self.scoring.holders(side))
        self._carriers = [fighter for fighter in holders for _ in fighter.marks_of(self.scoring.mark)]
        del self._loose[: len(self._carriers)]

    def take_stock(self, side: Warband) -> None:
        self._sent = {}
        free = [f for f in self.field.unengaged(side) if has_hands(f)] if self._loose else []
        foes = (self.defender if side is self.attacker else self.attacker).on_table
        for shard in self._loose[: len(free)]:
            ways = {fighter: abs(fighter.at - shard) for fighter in free if fighter not in self._sent}
            nearest = min(ways, key=ways.__getitem__)
            if side not in self.cunning or all(abs(foe.at - shard) > _GUARDED for foe in foes):
                self._sent[nearest] = shard

    def goal(self, fighter: Fighter, player: Player) -> complex | None:
        return self._sent.get(fighter) or player.goal(fighter)

    def turn_ends(self, side: Warband) -> Iterator[Fact]:
        for fighter in [carrier for carrier in self._carriers if carrier.out]:
            self._carriers.remove(fighter)
            if not fighter.has("fled"):
                self._loose.append(fighter.at)
                yield Fact("", f"{fighter.subject} drops a shard.")
        for shard in self._loose.copy():
            for fighter in side.fighters:
                if abs(fighter.at - shard) <= BASE and fighter.standing and has_hands(fighter):
                    self._loose.remove(shard)
                    self._carriers.append(fighter)
                    yield Fact("", f"{fighter.subject} picks up a shard.")
                    break


class Find(Contest):
    """The building is taken to be round."""

    def __post_init__(self) -> None:
        super().__post_init__()
        self._find = self.mission.places[0]
        self._reach = BUILDING / 2 + self.scoring.within + BASE / 2  # to the centre of a base that counts

    def _off(self, fighter: Fighter) -> float:
        """How far he is from where he would count."""
        return abs(fighter.at - self._find) - self._reach

    def there(self, side: Warband) -> list[Fighter]:
        find, reach = self._find, self._reach
        return [f for f in side.fighters if f.standing and abs(f.at - find) <= reach]

    def take_over(self) -> None:
        """If a score is kept, so many of each side stand at the find, and the rest as near as they may."""
        find, everyone = self._find, self.battle.fighters.values()
        for side in (self.attacker, self.defender) if self.attacker.score or self.defender.score else ():
            for place, fighter in enumerate(sorted((f for f in side.fighters if f.standing), key=self._off)):
                if (counts := place < side.score) != (self._off(fighter) <= 0):
                    facing, here = 1 if fighter.at.imag > find.imag else -1, fighter.at
                    spots = [find + facing * spot for spot in _SPOTS if (abs(spot) <= self._reach) == counts]
                    spots.sort(key=lambda spot: abs(spot - here))
                    free = (spot for spot in spots if all(abs(spot - other.at) >= BASE for other in everyone))
                    self.field.place(fighter, next(free, here))

    def would_charge(self, fighter: Fighter, foe: Fighter) -> bool:
        sally = max(_SALLY, _CUNNING_SALLY - self._reach) if self.defender in self.cunning else _SALLY
        return fighter.warband is self.attacker or self._off(foe) <= sally

    def goal(self, fighter: Fighter, player: Player) -> complex | None:
        find = self._find
        if fighter.warband is self.attacker:
            needed = self.attacker in self.cunning and self._off(fighter) > 0 and self.field.in_combat(self.attacker)
            return find if needed else player.goal(fighter)
        if side_step := self.defender in self.cunning and player.goal(fighter):
            return find + (side_step - find) * min(1, (self._reach - 1) / (abs(side_step - find) or 1))
        return find if self._off(fighter) > 0 else None


class Breakthrough(Contest):
    def __post_init__(self) -> None:
        super().__post_init__()
        size = self.field.size
        self._edge = size if self.defender.on_table[0].at.imag > size / 2 else 0
        self._runners: list[Fighter] = []
        self._flank = 0.0
        self._marks: dict[Fighter, Fighter] = {}  # whom each guard is to stop

    def take_over(self) -> None:
        standing = [fighter for fighter in self.attacker.fighters if fighter.standing]
        for place, fighter in enumerate(standing[::-1][: max(0, self.attacker.score)], 1):
            self.field.place(fighter, self._inside(complex(2 * place), BASE))

    def take_stock(self, side: Warband) -> None:
        field = self.field
        if side not in self.cunning:
            return
        if side is self.defender:
            self._marks, free = {}, field.unengaged(side)
            for runner in self._runners:
                if runner.standing and free and self._to_go(runner.at) <= 2 * _DASH:
                    ways = {guard: abs(guard.at - runner.at) for guard in free}
                    free.remove(guard := min(ways, key=ways.__getitem__))
                    self._marks[guard] = runner
        elif not self._flank and len(side.on_table) > 3 * _RUNNERS:
            self._flank = 3 * BASE
            able = [f for f in side.on_table if f is not side.leader and not f.barred_from("running")]
            self._runners = sorted(able, key=lambda f: (-f.stat("m"), f.at.real))[:_RUNNERS]

    def _to_go(self, point: complex) -> float:
        return abs(self._edge - point.imag) - BASE / 2

    def _inside(self, point: complex, inches: float) -> complex:
        """Level with the point, so far from the edge."""
        return complex(point.real, abs(self._edge - inches))

    def would_charge(self, fighter: Fighter, foe: Fighter) -> bool:
        if fighter.warband is self.defender:
            return True
        return fighter not in self._runners and self._to_go(foe.at) < self._to_go(fighter.at)

    def goal(self, fighter: Fighter, player: Player) -> complex | None:
        here = fighter.at
        if fighter.warband is self.attacker and self._to_go(here) <= _DASH:
            return self._inside(here, BASE) if self._to_go(here) > self.scoring.within else None
        if fighter in self._runners:
            return self._inside(complex(self._flank), _DASH / 2)
        if runner := self._marks.get(fighter):
            ahead = runner.at
            return self._inside(ahead, max(BASE, min(_LINE, self._to_go(ahead)) - _LINE / 2))
        goal = player.goal(fighter)
        if fighter.warband is self.defender and goal is not None and self._to_go(goal) > _LINE:
            return self._inside(goal, _LINE)
        return goal

    def there(self, side: Warband) -> list[Fighter]:
        edge, reach = self._edge, self.scoring.within + BASE / 2
        return [f for f in side.fighters if f.standing and abs(edge - f.at.imag) <= reach and side is self.attacker]


CONTESTS = {"shards": Hunt, "find": Find, "edge": Breakthrough}


@dataclass
class OnMission:
    """A player who puts the mission first, and leaves the rest to the side's tactic."""

    contest: Contest
    side: Warband
    player: Player

    @property
    def cunning(self) -> bool:
        return self.player.cunning

    def marching_order(self, fighters: Sequence[Fighter]) -> list[Fighter]:
        self.contest.take_stock(self.side)
        return self.player.marching_order(fighters)

    def quarry(self, fighter: Fighter, reach: float) -> list[Fighter]:
        foes = self.player.quarry(fighter, reach)
        return [foe for foe in foes if self.contest.would_charge(fighter, foe)] if foes else foes

    def goal(self, fighter: Fighter) -> complex | None:
        return self.contest.goal(fighter, self.player)

    def claim(self, fighter: Fighter) -> complex | None:
        return None

    def withdraws(self) -> bool:
        return self.player.withdraws()
