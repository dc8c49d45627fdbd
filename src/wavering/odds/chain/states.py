"""The states of a melee, one for each moment between blows, and the chances of going from one to the next."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache, partial
from random import Random
from typing import Any, NamedTuple

from wavering.engine.table import Decisions, Rule
from wavering.engine.tape import Tape
from wavering.kit.combat import Strike, next_up
from wavering.kit.whole_melee import Melee
from wavering.model.battle import Battle, Fighter, State, Status, Warband
from wavering.model.effects import Reach
from wavering.model.orders import Orders
from wavering.odds.chain.board import Board, Key, Memo, Slot
from wavering.odds.chain.effort import Effort
from wavering.odds.chain.moves import Compiled, Edit, Stage

# A key's lowest bits. Each fighter's state follows, and then the strikes that each has still to make.
SIDE = 1  # whose turn it is, or is about to be
RESTING = 2  # between two turns

Spread = Iterable[tuple[Key, float]]
Aim = Callable[[Key], Compiled]  # from the board, a striker's blow at the foe whom he picks
_MOST_SEARCHED = 20_000
_ABOVE_ALL = 1 << 16  # the rank of a pause, which comes before every blow


class Waiting(NamedTuple):
    strikes: tuple[Strike, ...] = ()
    target: Fighter | None = None  # once he has picked one


class _Level(NamedTuple):
    """Who may strike next."""

    rank: int
    strikes: list[Strike]
    twins: Key  # the states of those who may be interchangeable
    aims: dict[Key, list[tuple[Aim, float]]]  # by those states


class Chain:
    """It takes the battle for its own use. Key 0 is the battle as it was given."""

    def __init__(self, melee: Melee, battle: Battle[Any], tape: Tape, decisions: Decisions, effort: Effort) -> None:
        self.melee, self.sides = melee, melee.sides(battle)
        self.fighters = [
            fighter for warband in battle.warbands if warband in self.sides for fighter in warband.fighters
        ]
        board = self.board = Board(battle, self.fighters, RESTING.bit_length())
        battle.effects.tape = tape
        self.stage = Stage(board, tape, decisions, effort)
        self._queue, shift = dict[Fighter, Slot[Waiting]](), board.end
        for fighter in self.fighters:
            self._queue[fighter] = Slot(shift, Waiting())
            shift = self._queue[fighter].end
        self._unnamed = {fighter: replace(fighter.entry, name="") for fighter in self.fighters}
        self._levels: dict[Key, _Level] = {}
        self._queued = ~((1 << board.end) - 1) | SIDE | RESTING
        self._upkeep = [self._compile(side, melee.upkeep(self.fighters)) for side in self.sides]
        self._closing = [self._compile(side, melee.closing(self.fighters)) for side in self.sides]
        self._places = [[Memo(board, partial(self._place, s, f)).at for f in self.fighters] for s in self.sides]
        self._gone = [Memo(board, partial(self._is_gone, fighter)).at for fighter in self.fighters]
        # Those who have run count as out from the next turn on, which makes far fewer states. The tally undoes it.
        self.leavers = {f: Memo(board, partial(self._has_left, f)).at for f in self.fighters if melee.flight}
        self._left = Memo(board, lambda _: [s for s in self.sides if not all(map(melee.gone, s.fighters))]).at
        self._aim, self._blow, self.stuck = cache(self._new_aim), cache(self._new_blow), cache(self._is_stuck)

    def opening(self, orders: Orders) -> list[Compiled]:
        battle = self.board.battle
        self.board.load(0)
        battle.active = self.sides[0]
        return self._compile(self.sides[0], self.melee.opening(battle, orders))

    def winner(self, key: Key) -> Warband | None:
        left = self._left(key)
        return left[0] if len(left) == 1 else None

    def nobody_left(self, key: Key) -> bool:
        return not self._left(key)

    # Every way forward.

    def first_blows(self, opening: Sequence[Compiled], key: Key = 0) -> Spread:
        return [(self._lined_up(after), chance) for after, chance in _through(opening, key)]

    def ahead(self, key: Key) -> tuple[int, Spread]:
        """The states that can follow, and this one's rank. Within a turn, each move is to a lower rank."""
        side = key & SIDE
        level = self._levels.get(key & self._queued) or self._new_level(key)
        if key & RESTING:
            for fighter, has_left in self.leavers.items():
                if has_left(key):
                    slot = self.board.slots[fighter]
                    key = key & ~slot.mask | slot.bits(State(Status.OUT))
            return level.rank, self.first_blows(self._upkeep[side], key ^ RESTING)
        if not level.rank:
            return 0, _through(self._closing[side], key ^ SIDE ^ RESTING)
        aims = level.aims.get(key & level.twins) or self._new_aims(level, key)
        return level.rank, [
            (key & keep | put, share * chance) for aim, share in aims for keep, put, chance in aim(key).moves(key)
        ]

    def _is_stuck(self, start: Key) -> bool:
        """Whether it is certain that nobody can ever leave the fight, from this pause between turns."""
        gone, seen, stack = [is_gone(start) for is_gone in self._gone], {start}, [start]
        while stack and len(seen) < _MOST_SEARCHED:
            key = stack.pop()
            if gone != [is_gone(key) for is_gone in self._gone]:
                return False
            fresh = set(self._conceivable(key)) - seen
            seen |= fresh
            stack += fresh
        return not stack

    def _conceivable(self, key: Key) -> Iterator[Key]:
        """What could follow if blows came in any order and any number: a crowd has too many true orders to search."""
        if key & RESTING:
            yield from (after for after, _ in self.ahead(key)[1])
            return
        side, queue = key & SIDE, key & self._queued & ~SIDE
        yield from (after for after, _ in _through(self._closing[side], key ^ queue ^ SIDE ^ RESTING))
        for fighter, slot in self._queue.items():
            if self.board.slots[fighter].read(key).status is Status.STANDING:
                for strike in slot.read(key).strikes:
                    moves = self._aim(side, Waiting((strike,)))(key).moves(key)
                    yield from (key & keep | put | queue for keep, put, _ in moves)

    # One way forward.

    def sample_opening(self, rules: Sequence[Compiled], key: Key, random: Random) -> Key:
        for rule in rules:
            key = rule.sample(key, random)
        return self._lined_up(key)

    def sample_upkeep(self, key: Key, random: Random) -> Key:
        return self.sample_opening(self._upkeep[key & SIDE], key ^ RESTING, random)

    def sample_blows(self, key: Key, random: Random) -> Key:
        """From the first blow of a turn to the pause after it."""
        while (level := self._levels.get(key & self._queued) or self._new_level(key)).rank:
            striker = random.choice(level.strikes).fighter
            key = self._aim(key & SIDE, self._queue[striker].read(key))(key).sample(key, random)
        for rule in self._closing[key & SIDE]:
            key = rule.sample(key, random)
        return key ^ SIDE ^ RESTING

    # The order of blows.

    def _lined_up(self, key: Key) -> Key:
        lined = key & (SIDE | RESTING)
        for place in self._places[key & SIDE]:
            lined |= place(key)
        return lined

    def _place(self, side: Warband, fighter: Fighter, _: Key) -> Key:
        battle = self.board.battle
        battle.active = side
        strikes = sorted(self.melee.combat.strikes(battle, fighter), key=lambda strike: strike.place)
        return self.board.slots[fighter].bits(self.melee.simplified(fighter)) | self._queue[fighter].bits(
            Waiting(tuple(strikes))
        )

    def _new_level(self, key: Key) -> _Level:
        waiting = [strike for slot in self._queue.values() for strike in slot.read(key).strikes]
        strikes = next_up(waiting)
        # While only friends strike, nobody can tell in which order those who are alike did so.
        friendly = len({strike.fighter.warband for strike in strikes}) == 1 and len(strikes) > 1
        twins = sum(self.board.slots[strike.fighter].mask for strike in strikes) if friendly else 0
        level = _Level(_ABOVE_ALL if key & RESTING else len(waiting), strikes, twins, {})
        return self._levels.setdefault(key & self._queued, level)

    def _new_aims(self, level: _Level, key: Key) -> list[tuple[Aim, float]]:
        kinds: list[object] = []
        shares = defaultdict[Aim, float](float)
        aims: list[Aim] = []
        for _, fighter, weapons in level.strikes:
            waiting = self._queue[fighter].read(key)
            likeness = self._unnamed[fighter], self.board.slots[fighter].read(key), weapons, waiting.target
            kinds.append(likeness if level.twins and len(waiting.strikes) == 1 else fighter)
            aims.append(self._aim(key & SIDE, waiting))
            shares[aims[kinds.index(kinds[-1])]] += 1 / len(level.strikes)
        return level.aims.setdefault(key & level.twins, list(shares.items()))

    # The blows.

    def _new_aim(self, side: int, waiting: Waiting) -> Aim:
        def aim(_: Key) -> Compiled:
            battle = self.board.battle
            battle.active = self.sides[side]
            target = waiting.target or self.melee.combat.target(battle, self.stage.tape, waiting.strikes[0].fighter)
            return self._blow(side, waiting.strikes, target)

        return Memo(self.board, aim).at

    def _new_blow(self, side: int, strikes: tuple[Strike, ...], target: Fighter | None) -> Compiled:
        striker = strikes[0].fighter
        later = Waiting(strikes[1:], target) if strikes[1:] and target else Waiting()

        def record(changed: list[Fighter]) -> Edit:
            fallen = [fighter for fighter in changed if not fighter.standing]
            keep, put = self._edit(changed, simplify=True)
            keep &= ~sum(self._queue[fighter].mask for fighter in {striker, *fallen})
            return keep, put | (0 if striker in fallen else self._queue[striker].bits(later))

        return Compiled(self.stage, self.sides[side], partial(self.melee.combat.land, strikes[0], target), record)

    # The rest of the turn.

    def _compile(self, side: Warband, rules: Iterable[Rule]) -> list[Compiled]:
        return [Compiled(self.stage, side, rule, self._edit) for rule in rules]

    def _edit(self, changed: list[Fighter], simplify: bool = False) -> Edit:
        slots = self.board.slots
        states = (
            slots[fighter].bits(self.melee.simplified(fighter) if simplify else fighter.state) for fighter in changed
        )
        return ~sum(slots[fighter].mask for fighter in changed), sum(states)

    def _is_gone(self, fighter: Fighter, _: Key) -> bool:
        return self.melee.gone(fighter)

    def _has_left(self, fighter: Fighter, _: Key) -> bool:
        """Whether he has run, and nothing of his, such as a banner, still reaches the fight."""
        if fighter.out or not self.melee.gone(fighter):
            return False
        return all(effect.reaches is Reach.SELF for effect in fighter.battle.effects.borne_by(fighter))


def _through(rules: Sequence[Compiled], key: Key) -> Spread:
    """Where a run of rules can lead."""
    for rule in rules:
        moves = (memo := rule.memo).recent.get(key & memo.mask) or memo.at(key)  # this loop is most of a large melee
        if len(moves) > 1:
            spread, rest = defaultdict[Key, float](float), rules[rules.index(rule) + 1 :]
            for keep, put, chance in moves:
                for after, further in _through(rest, key & keep | put):
                    spread[after] += chance * further
            return spread.items()
        keep, put, _ = moves[0]
        key = key & keep | put
    return ((key, 1.0),)
