"""A table that answers each roll with every outcome in turn, by running the rule again.

Chances are whole numbers, so many `ways` out `of` so many, which are far quicker than fractions.
"""

from collections import defaultdict
from collections.abc import Callable, Generator, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import reduce
from math import lcm
from operator import attrgetter
from typing import Any, Protocol, TypeVar

from wavering.engine.table import Again, Decisions, Stage, Table
from wavering.engine.tape import Tape
from wavering.engine.test import Test
from wavering.model.dice import Die, Outcome, Roll
from wavering.model.facts import Change, Fact, Finding
from wavering.odds.throws import Throws, throws

Said = str | Finding  # a fact's words before its dice, or something that it found
Trail = tuple[int, ...]  # a step for each roll and fact. Trails sort as if no paths had been merged


class Ground(Protocol):
    """The battle on which the rules are run."""

    def apply(self, fact: Fact) -> None: ...

    def mark(self) -> Callable[[], None]:
        """A way back to how things stand now, in the middle of a rule."""

    def tick(self) -> None:
        """Another path begins. It raises if there have been too many."""


@dataclass(slots=True, eq=False)
class Ending:
    """Some paths that end alike. The first of them gives the result and the trail."""

    result: Any
    ways: int
    of: int
    said: dict[Said, int]  # in how many of the ways each is said at least once
    changes: tuple[Change, ...] = ()
    trail: Trail = ()


@dataclass(slots=True, eq=False)
class Leg:
    """A path, from the ending at which it set out."""

    start: Ending
    result: Any
    ways: int
    of: int
    said: tuple[Said, ...]  # outside any stages
    through: tuple[Ending, ...]  # those of the stages on it
    changes: tuple[Change, ...]
    trail: Trail


Branch = TypeVar("Branch", Throws, Ending)
_OUTSET = Ending(None, 1, 1, {})


class Alike:
    """Paths that end alike. They are added up as they come, and what they say is worked out once for each route."""

    def __init__(self, paths: Iterable[Leg] = ()) -> None:
        self._first: Leg | None = None
        self._routes: dict[tuple[Ending, tuple[Ending, ...], tuple[Said, ...], int], int] = {}
        for path in paths:
            self.add(path)

    def add(self, path: Leg) -> None:
        if self._first is None or path.trail < self._first.trail:
            self._first = path
        route = path.start, path.through, path.said, path.of
        self._routes[route] = self._routes.get(route, 0) + path.ways

    def merged(self) -> Ending:
        first = self._first
        assert first
        total, of = 0, lcm(*[route[-1] for route in self._routes])
        said: dict[Said, int] = defaultdict(int)
        for (start, through, own, out_of), ways in self._routes.items():
            total += (ways := ways * (of // out_of))
            if not (own or through or start.said):
                continue
            before = reduce(_followed_by, through, start)
            rest = ways // before.ways
            for what, some in before.said.items():
                said[what] += some * rest
            for what in dict.fromkeys(own):
                said[what] += ways - before.said.get(what, 0) * rest
        return Ending(first.result, total, of, said, first.changes, first.trail)


def _followed_by(one: Ending, other: Ending) -> Ending:
    """Once their endings are given, what is said in one stage has no bearing on another."""
    ways, said = one.ways * other.ways, {}
    for what in one.said | other.said:
        said[what] = ways - (one.ways - one.said.get(what, 0)) * (other.ways - other.said.get(what, 0))
    return Ending(other.result, ways, one.of * other.of, said)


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
        self._said: tuple[Said, ...] = ()
        self._changes: tuple[Change, ...] = ()
        self._start = _OUTSET
        self._through: tuple[Ending, ...] = ()

    @property
    def chance(self) -> Fraction:
        return Fraction(self._ways, self._of)

    def paths(self, start: Ending | None = None) -> Iterator[None]:
        self._start = start = start or _OUTSET
        self._taken = []
        self._staged: dict[tuple[int, ...], list[Ending]] = {}
        while True:
            self._ground.tick()
            self._ways, self._of, self._changes, self._trail = start.ways, start.of, start.changes, start.trail
            self._widths, self._said, self._through = [], (), ()
            yield
            while self._taken and self._taken[-1] + 1 == self._widths[len(self._taken) - 1]:
                self._taken.pop()
            if not self._taken:
                return
            self._taken[-1] += 1

    def follow(self, facts: Iterator[Fact]) -> Leg:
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
            return Leg(
                self._start, end.value, self._ways, self._of, self._said, self._through, self._changes, self._trail
            )

    def roll(self, die: Die[Outcome], count: int, purpose: str) -> Roll[Outcome]:
        return self._branch(throws(die, count, None)).roll

    def pool(
        self,
        die: Die[Outcome],
        count: int,
        purpose: str,
        summary: Callable[..., Hashable],
        terms: tuple[Hashable, ...] = (),
    ) -> Roll[Outcome]:
        return self._branch(throws(die, count, summary, *terms)).roll

    def _branch(self, branches: Sequence[Branch]) -> Branch:
        depth = len(self._widths)
        self._widths.append(len(branches))
        if depth == len(self._taken):
            self._taken.append(0)
        taken = branches[step := self._taken[depth]]
        self._trail += (step,)
        self._ways *= taken.ways
        self._of *= taken.of
        return taken

    def stages(self, start: Any, stages: Sequence[Stage]) -> Generator[Fact, None, Any]:
        depth = len(self._widths)
        if (where := tuple(self._taken[:depth])) not in self._staged:
            self._staged[where] = self._endings(start, stages)
        ending = self._branch(self._staged[where])
        self._trail = ending.trail
        self._through += (ending,) if self._heard else ()
        yield Fact("", changes=ending.changes)
        return ending.result

    def _endings(self, start: Any, stages: Sequence[Stage]) -> list[Ending]:
        table, go_back = BranchingTable(self.tape, self.decisions, self._ground, self._heard), self._ground.mark()
        endings, made = [Ending(start, 1, 1, {}, (), self._trail)], tuple[Change, ...]()
        for stage in stages:
            run, summary, when = stage.run, stage.summary, stage.when
            idle = [ending for ending in endings if not when(ending.result)] if when else []
            if len(idle) == len(endings) and stage is not stages[-1]:
                continue
            done: dict[Hashable, Alike] = defaultdict(Alike)
            for ending in idle:
                stay = Leg(ending, ending.result, ending.ways, ending.of, (), (), ending.changes, ending.trail)
                done[ending.changes, summary(ending.result)].add(stay)
            endings = [ending for ending in endings if when(ending.result)] if when and idle else endings
            while endings:
                unfinished: dict[Hashable, Alike] = defaultdict(Alike)
                for before in endings:
                    for _ in table.paths(before):
                        if made != before.changes:
                            go_back()
                            self._ground.apply(Fact("", changes=before.changes))
                        path = table.follow(run(table, before.result))
                        if again := type(path.result) is Again:
                            path.result = path.result.result
                        made = path.changes
                        (unfinished if again else done)[made, summary(path.result)].add(path)
                endings = list(map(Alike.merged, unfinished.values()))
            endings = sorted(map(Alike.merged, done.values()), key=attrgetter("trail"))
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
