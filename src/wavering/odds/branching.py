"""A table that answers each roll with every outcome in turn, by running the rule again.

Chances are whole numbers, so many `ways` out `of` so many, which are far quicker than fractions.
"""

from collections import defaultdict
from collections.abc import Callable, Generator, Hashable, Iterable, Iterator, Sequence
from fractions import Fraction
from math import lcm
from typing import Any, NamedTuple, Protocol

from wavering.engine.table import Again, Decisions, Stage, Table
from wavering.engine.tape import Tape
from wavering.engine.test import Test
from wavering.model.dice import Die, Outcome, Roll
from wavering.model.facts import Change, Fact, Finding
from wavering.odds.throws import throws

Said = str | Finding  # a fact's words before its dice, or something that it found
Trail = tuple[int, ...]  # a step for each roll and fact. Trails sort as if no paths had been merged


class Ground(Protocol):
    """The battle on which the rules are run."""

    def apply(self, fact: Fact) -> None: ...

    def mark(self) -> Callable[[], None]:
        """A way back to how things stand now, in the middle of a rule."""

    def tick(self) -> None:
        """Another path begins. It raises if there have been too many."""


class Ending(NamedTuple):
    """Some paths that end alike. The first of them gives the result and the trail."""

    result: Any
    ways: int
    of: int
    said: dict[Said, int]  # in how many of the ways each is said at least once
    changes: tuple[Change, ...] = ()
    trail: Trail = ()


def merged(paths: Sequence[tuple[Hashable, Ending]]) -> list[Ending]:
    """One ending for each key."""
    of = lcm(*{path.of for _, path in paths})
    groups: dict[Hashable, list[Ending]] = defaultdict(list)
    for alike, path in paths:
        groups[alike].append(path)
    endings = []
    for group in groups.values():
        ways, said, first = 0, defaultdict[Said, int](int), group[0]
        for path in group:
            scale = of // path.of
            ways += path.ways * scale
            for what, some in path.said.items():
                said[what] += some * scale
        endings.append(Ending(first.result, ways, of, said, first.changes, first.trail))
    return endings


class Heard:
    """Each different fact, in the order in which a walk down every path would meet them."""

    def __init__(self) -> None:
        self._first: dict[Hashable, tuple[Trail, Fact]] = {}

    def add(self, fact: Fact, trail: Trail) -> None:
        alike = fact.says, fact.rests_on, fact.assumed, fact.findings
        if (first := self._first.get(alike)) is None or trail < first[0]:
            self._first[alike] = trail, fact

    @property
    def facts(self) -> list[Fact]:
        return [fact for _, fact in sorted(self._first.values(), key=lambda first: first[0])]


class BranchingTable(Table):
    """`follow` a rule once for each step of `paths()`. It goes on only once from stages that end alike.

    Without `heard`, it keeps no account of what is said.
    """

    def __init__(self, tape: Tape, decisions: Decisions, ground: Ground, heard: Heard | None = None) -> None:
        super().__init__(tape, decisions)
        self._ground, self._heard = ground, heard
        self._ways = self._of = 1
        self._taken: list[int] = []
        self._widths: list[int] = []
        self._trail: Trail = ()
        self._said: list[Said] = []
        self._changes: tuple[Change, ...] = ()
        self._through: list[Ending] = []  # those of the stages on this path

    @property
    def chance(self) -> Fraction:
        return Fraction(self._ways, self._of)

    def paths(self, start: Ending | None = None) -> Iterator[None]:
        start = start or Ending(None, 1, 1, {})
        self._taken, self._staged = [], dict[tuple[int, ...], list[Ending]]()
        while True:
            self._ground.tick()
            _, self._ways, self._of, _, self._changes, self._trail = start
            self._widths, self._said, self._through = [], [], [start]
            yield
            while self._taken and self._taken[-1] + 1 == self._widths[len(self._taken) - 1]:
                self._taken.pop()
            if not self._taken:
                return
            self._taken[-1] += 1

    def follow(self, facts: Iterator[Fact]) -> Ending:
        """Let a rule's facts take effect, to the end of this path."""
        try:
            while True:
                self._ground.apply(fact := next(facts))
                self._changes += fact.changes
                if self._heard:
                    self._trail += (0,)
                    self._heard.add(fact, self._trail)
                    self._said += (fact.says, *fact.findings) if fact.says else fact.findings
        except StopIteration as end:
            return Ending(end.value, self._ways, self._of, self._all_said(), self._changes, self._trail)

    def _all_said(self) -> dict[Said, int]:
        ways, said = self._ways, dict[Said, int]()
        for ending in self._through:
            rest = ways // ending.ways
            for what, some in ending.said.items():
                # Once their endings are given, what is said in one stage has no bearing on another.
                said[what] = said[what] + (ways - said[what]) // ending.ways * some if what in said else some * rest
        for what in self._said:
            said[what] = ways
        return said

    def roll(self, die: Die[Outcome], count: int, purpose: str) -> Roll[Outcome]:
        return self._branch(throws(die, count, None))  # type: ignore[no-any-return]

    def pool(
        self,
        die: Die[Outcome],
        count: int,
        purpose: str,
        summary: Callable[..., Hashable],
        terms: tuple[Hashable, ...] = (),
    ) -> Roll[Outcome]:
        return self._branch(throws(die, count, summary, *terms))  # type: ignore[no-any-return]

    def _branch(self, branches: Sequence[tuple[Any, ...]]) -> Any:
        depth = len(self._widths)
        self._widths.append(len(branches))
        if depth == len(self._taken):
            self._taken.append(0)
        taken = branches[self._taken[depth]]
        self._trail += (self._taken[depth],)
        self._ways *= taken[1]
        self._of *= taken[2]
        return taken[0]

    def stages(self, start: Any, stages: Sequence[Stage]) -> Generator[Fact, None, Any]:
        depth = len(self._widths)
        if (where := tuple(self._taken[:depth])) not in self._staged:
            self._staged[where] = self._endings(start, stages)
        self._branch(self._staged[where])
        ending = self._staged[where][self._taken[depth]]
        self._trail = ending.trail
        self._through.append(ending)
        yield Fact("", changes=ending.changes)
        return ending.result

    def _endings(self, start: Any, stages: Iterable[Stage]) -> list[Ending]:
        table, go_back = BranchingTable(self.tape, self.decisions, self._ground, self._heard), self._ground.mark()
        endings, made = [Ending(start, 1, 1, {}, (), self._trail)], tuple[Change, ...]()
        for stage in stages:
            run, summary, when = stage.run, stage.summary, stage.when
            done = [((idle.changes, summary(idle.result)), idle) for idle in endings if when and not when(idle.result)]
            endings = [ending for ending in endings if not when or when(ending.result)]
            while endings:
                unfinished: list[tuple[Hashable, Ending]] = []
                for before in endings:
                    for _ in table.paths(before):
                        if made != before.changes:
                            go_back()
                            self._ground.apply(Fact("", changes=before.changes))
                        path = table.follow(run(table, before.result))
                        if again := type(path.result) is Again:
                            path = path._replace(result=path.result.result)
                        (unfinished if again else done).append(((made := path.changes, summary(path.result)), path))
                endings = merged(unfinished)
            endings = merged(sorted(done, key=lambda path: path[1].trail))
        go_back()
        return endings


class PuttingOff(BranchingTable):
    """Forty tests are forty small sums afterwards, not 2**40 paths now."""

    def paths(self, start: Ending | None = None) -> Iterator[None]:
        for _ in super().paths(start):
            self.put_off: list[Test] = []
            yield

    def batch(self, tests: Iterable[Test]) -> Iterator[Fact]:
        self.put_off += tests
        return iter(())
