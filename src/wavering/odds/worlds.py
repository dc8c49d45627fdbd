"""All the ways that a battle can stand after some rules, kept small.

A world fixes what the warbands share (wavering, the winner). Within it, fighters' fates are independent
until a rule makes one depend on another; only then do they share a joint table of outcomes.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from itertools import product
from math import prod
from typing import Any, NamedTuple, NoReturn

from wavering.engine.table import Decisions, Rule
from wavering.engine.tape import Tape
from wavering.engine.test import Test
from wavering.model.battle import Battle, Fighter, State, WarbandState
from wavering.model.facts import Fact, FighterChange
from wavering.model.faults import BadInput, Fault
from wavering.odds.branching import Alike, Ending, Heard, Leg, PuttingOff, Said

MOST_PATHS = 60_000
_FATE = (*State._fields, "standing", "down", "out")


class Shared(NamedTuple):
    warbands: tuple[WarbandState, ...]
    winner: str | None


@dataclass(frozen=True, eq=False)
class Fates:
    """The joint outcomes of some fighters."""

    names: tuple[str, ...]
    outcomes: dict[tuple[State, ...], Fraction]

    @cached_property
    def settled(self) -> list[dict[str, Any]]:
        """For each fighter, the parts of his state that are the same in every outcome."""
        return [
            {
                key: values[0]
                for key, values in zip(State._fields, zip(*states, strict=True), strict=True)
                if len(set(values)) == 1
            }
            for states in zip(*self.outcomes, strict=True)
        ]


class World(NamedTuple):
    chance: Fraction
    shared: Shared
    fates: dict[str, Fates]  # by fighter

    def independent(self) -> Iterable[Fates]:
        return dict.fromkeys(self.fates.values())


class TooManyWays(BadInput):
    """The dice can fall in more ways than the explorer will follow."""


class _Depends(Exception):
    """A rule looked at a fate that had not been drawn."""


class _Undrawn(Fighter):
    """A fighter whose uncertain attributes are unset, so that looking at one is noticed."""

    __slots__ = ()

    def __getattr__(self, key: str) -> NoReturn:
        raise _Depends(self.name) if key in _FATE else AttributeError(key)


class _Path(NamedTuple):
    chance: Fraction
    shared: Shared
    put_off: tuple[Test, ...]
    states: dict[str, State]
    leg: Leg


@dataclass
class Told:
    """What a rule can say: each different fact, and the chance of each saying or finding."""

    facts: list[Fact] = field(default_factory=list)
    chances: dict[Said, Fraction] = field(default_factory=lambda: defaultdict(Fraction))


class Explorer:
    """Runs rules over every world. It takes the battle for its own use."""

    def __init__(self, battle: Battle[Any], tape: Tape, decisions: Decisions) -> None:
        self._battle, self._tape, self._decisions, self._paths = battle, tape, decisions, 0
        self._before: dict[str, State] = {}  # as the rule found those who were drawn, or whom it has changed
        battle.effects.tape = tape
        fates = {name: _certain(name, fighter.state) for name, fighter in battle.fighters.items()}
        self.worlds = [World(Fraction(1), self._shared(), fates)]
        for fighter in battle.fighters.values():
            fighter.__class__ = _Undrawn

    def run(self, rule: Rule) -> Told:
        """Advance the worlds by one rule."""
        told = Told()
        self.worlds = [after for world in self.worlds for after in self._advance(world, rule, told)]
        return told

    def start_afresh(self) -> None:
        """The paths followed so far no longer count towards the limit."""
        self._paths = 0

    def apply(self, fact: Fact) -> None:
        for change in fact.changes:
            if isinstance(change, FighterChange) and change.fighter not in self._before:
                self._before[change.fighter] = self._battle.fighters[change.fighter].state
            change.apply(self._battle)

    def mark(self) -> Callable[[], None]:
        shared, states = self._shared(), self._states()
        return lambda: self._restore(shared, self._before | states)

    def tick(self) -> None:
        self._spend(1)

    def _advance(self, world: World, rule: Rule, told: Told) -> list[World]:
        drawn: list[Fates] = []
        while True:
            try:
                paths = list(self._explore(world, rule, drawn, heard := Heard()))
                break
            except _Depends as dependence:
                drawn.append(world.fates[dependence.args[0]])
        every = Alike(path.leg for path in paths).merged()
        told.facts += heard.facts
        for what, ways in every.said.items():
            told.chances[what] += world.chance * Fraction(ways, every.of)
        if not any(path.put_off or path.leg.changes for path in paths):
            return [world]
        groups: dict[tuple[Shared, tuple[Test, ...]], list[_Path]] = defaultdict(list)
        for path in paths:
            groups[path.shared, path.put_off].append(path)
        after = []
        for (_, tests), group in groups.items():
            worlds = [_merged(world, group)]
            for test in tests:
                worlds = [new for old in worlds for new in self._advance(old, _taking(test), told)]
            after += worlds
        return after

    def _explore(self, world: World, rule: Rule, drawn: list[Fates], heard: Heard) -> Iterator[_Path]:
        table = PuttingOff(self._tape, self._decisions, self, heard)
        self._spend(0, ahead=prod(len(fates.outcomes) for fates in drawn))
        self._set_up(world)
        for place, draw in enumerate(product(*(fates.outcomes.items() for fates in drawn))):
            chance = prod((p for _, p in draw), start=Fraction(1))
            self._before = {
                n: s
                for fates, (states, _) in zip(drawn, draw, strict=True)
                for n, s in zip(fates.names, states, strict=True)
            }
            for _ in table.paths(Ending(None, chance.numerator, chance.denominator, {}, trail=(place,))):
                self._restore(world.shared, self._before)
                leg = table.follow(iter(rule(self._battle, table)))
                yield _Path(table.chance, self._shared(), tuple(table.put_off), self._states(), leg)
            self._restore(world.shared, self._before)

    def _states(self) -> dict[str, State]:
        return {name: self._battle.fighters[name].state for name in self._before}

    def _set_up(self, world: World) -> None:
        for fates in world.independent():
            for name, settled, state in zip(fates.names, fates.settled, next(iter(fates.outcomes)), strict=True):
                fighter = self._battle.fighters[name]
                fighter.state = state
                for key in State._fields:
                    if key not in settled:
                        delattr(fighter, key)

    def _restore(self, shared: Shared, states: dict[str, State]) -> None:
        self._battle.winner = shared.winner
        for warband, held in zip(self._battle.warbands, shared.warbands, strict=True):
            warband.state = held
        for name, state in states.items():
            self._battle.fighters[name].state = state

    def _shared(self) -> Shared:
        return Shared(tuple(warband.state for warband in self._battle.warbands), self._battle.winner)

    def _spend(self, paths: int, ahead: int = 0) -> None:
        self._paths += paths
        if self._paths + ahead > MOST_PATHS:
            problem = f"The dice can fall in more than {MOST_PATHS:,} ways that bear on each other."
            raise TooManyWays(Fault("", problem, "Ask about fewer attacks at once."))


def _taking(test: Test) -> Rule:
    return lambda _, table: table.test(test)


def _certain(name: str, state: State) -> Fates:
    return Fates((name,), {(state,): Fraction(1)})


def _merged(world: World, paths: list[_Path]) -> World:
    """The world that these paths lead to, given that one of them is taken."""
    total = sum((path.chance for path in paths), Fraction(0))
    seen: dict[str, set[State]] = defaultdict(set)
    for name in dict.fromkeys(name for path in paths for name in path.states):
        seen[name] = {_state(world, path, name) for path in paths}
    names = tuple(name for name, states in seen.items() if len(states) > 1)
    outcomes: dict[tuple[State, ...], Fraction] = defaultdict(Fraction)
    for path in paths:
        outcomes[tuple(_state(world, path, name) for name in names)] += path.chance / total
    joint = Fates(names, dict(outcomes))
    fates = {name: joint if name in names else _certain(name, *states) for name, states in seen.items()}
    return World(world.chance * total, paths[0].shared, world.fates | fates)


def _state(world: World, path: _Path, name: str) -> State:
    # A fighter whom some path leaves untouched was not drawn, so he is certain.
    return path.states.get(name) or next(iter(world.fates[name].outcomes))[0]
