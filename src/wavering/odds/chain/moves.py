"""What one rule can do to the board: its every path, run once and kept as a few masks."""

from collections import defaultdict
from collections.abc import Callable
from random import Random

from wavering.engine.rolling import RollingTable
from wavering.engine.table import Decisions, Rule, Table
from wavering.engine.tape import Tape
from wavering.model.battle import Fighter, Warband
from wavering.model.facts import Fact
from wavering.odds.branching import BranchingTable
from wavering.odds.chain.board import Board, Key, Memo
from wavering.odds.chain.effort import Effort, TooBig

Edit = tuple[Key, Key]  # the bits of a key to keep, and those to set
Move = tuple[Key, Key, float]  # an edit, and its chance

_MOST_PATHS = 50_000
_MOST_PATHS_WHEN_SAMPLING = 200  # past this, to roll the rule's dice each time is cheaper than to list them
_CROWD = 30  # fighters; among more, a rule is slow to list and seldom finds them standing the same way twice


class Stage:
    """Where the rules are run. It collects their small print."""

    def __init__(self, board: Board, tape: Tape, decisions: Decisions, effort: Effort) -> None:
        self.board, self.tape, self.decisions, self.effort = board, tape, decisions, effort
        self.random: Random | None = None  # set once the melee is being sampled
        self.rests_on: dict[str, None] = {}
        self.assumed: dict[str, None] = {}

    def run(self, rule: Rule, table: Table) -> None:
        for fact in rule(self.board.battle, table):
            self.apply(fact)

    def apply(self, fact: Fact) -> None:
        fact.apply(self.board.battle)
        if fact.rests_on or fact.assumed:
            self.rests_on |= dict.fromkeys(fact.rests_on)
            self.assumed |= dict.fromkeys(fact.assumed)


class _Listing:
    """The stage, while one rule's paths are listed."""

    def __init__(self, stage: Stage) -> None:
        self._stage, self._paths, self.apply, self.mark = stage, 0, stage.apply, stage.board.mark

    def tick(self) -> None:
        self._paths += 1
        if self._paths > (_MOST_PATHS_WHEN_SAMPLING if self._stage.random else _MOST_PATHS):
            raise TooBig(f"one rule's dice can fall in more than {_MOST_PATHS:,} ways")
        self._stage.effort.tick()


class Compiled:
    """A rule, in one warband's turn. `record` turns the fighters that it changed into an edit."""

    def __init__(self, stage: Stage, active: Warband, rule: Rule, record: Callable[[list[Fighter]], Edit]) -> None:
        self._stage, self._active, self._rule, self._record = stage, active, rule, record
        self._unwieldy = len(stage.board.slots) > _CROWD
        self.memo = Memo(stage.board, self._every_path)
        self.moves = self.memo.at

    def _every_path(self, key: Key) -> list[Move]:
        table = BranchingTable(self._stage.tape, self._stage.decisions, _Listing(self._stage))
        chances = defaultdict[Edit, float](float)
        for _ in table.paths():
            edit = self._one_path(key, table)
            chances[edit] += float(table.chance)
        return [(*edit, chance) for edit, chance in chances.items()]

    def _one_path(self, key: Key, table: Table) -> Edit:
        board = self._stage.board
        board.load(key)
        board.battle.active = self._active
        self._stage.run(self._rule, table)
        return self._record(board.changed)

    def sample(self, key: Key, random: Random) -> Key:
        """The key after the rule, by one fall of the dice."""
        if not self._unwieldy:
            try:
                moves = self.moves(key)
            except TooBig:
                self._unwieldy = True
            else:
                keep, put, _ = random.choices(moves, [move[2] for move in moves])[0] if moves[1:] else moves[0]
                return key & keep | put
        table = RollingTable(self._stage.tape, self._stage.decisions, lambda sides, _: random.randint(1, sides))
        keep, put = self._one_path(key, table)
        return key & keep | put
