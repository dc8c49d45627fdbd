"""What a game tells the lab, so that whole battles can be played with no rules there."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from wavering.core.arena import Arena
from wavering.core.battle import Battle, Fighter, Warband
from wavering.core.facts import Fact
from wavering.core.field import CLOSE
from wavering.core.nerve import Test
from wavering.core.table import Rule

OBJECTIVES = "objectives"  # where a finding says who holds each
Stage = Callable[[Battle[Any], Arena], Iterator[Fact]]


@dataclass(frozen=True)
class Stakes:
    """What hangs on staying in the battle."""

    # What a turn or round does to a warband's morale after its opening, if nobody fights.
    trial: Callable[[Battle[Any], Warband], Sequence[Rule]]
    broken: tuple[str, ...]  # the warband's conditions once it has failed
    gives_up: str  # by leaving
    # The test that a fighter takes in each round once the warband has failed, if it stays on the table.
    afterwards: Callable[[Battle[Any], Fighter], Test | None]


@dataclass(frozen=True)
class Skirmish:
    """A warband's turn is `opening`, `morale` and `action`. A round that all share is `action`, then `morale`."""

    morale: Stage
    action: Stage
    stakes: Stakes
    size: float  # of the table's side, in inches
    depth: float  # of a deployment zone
    last_round: int
    contact: float  # the gap at which a fighter is placed to fight
    needs: Callable[[Fighter], Sequence[str]]  # the characteristics that a battle may read
    range_of: Callable[[Fighter], float]  # of his best missile weapon
    minders: Callable[[Battle[Any], Fighter], Sequence[Fighter]]  # who could help him, if he is stupid
    left_out: tuple[str, ...]
    engaged: float = CLOSE  # the greatest gap at which two are fighting
    terrain: tuple[str, ...] = ()  # conditions that nobody has on an open table
    opening: Rule = lambda *_: iter(())  # ends the last turn's conditions
    sidearms: tuple[str, ...] = ()  # weapons that nobody prefers, wherever his roster lists them
    objectives: Mapping[str, complex] = field(default_factory=dict)
