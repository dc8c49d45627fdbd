"""A Close Combat phase: who strikes when, and at whom."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple

from wavering.core.battle import Battle, Fighter
from wavering.core.dice import Die
from wavering.core.facts import Fact
from wavering.core.table import Table
from wavering.core.tape import Tape
from wavering.core.words import listing


class Strike(NamedTuple):
    """A fighter's place in the order of blows. The lowest place goes first."""

    place: tuple[int, int]
    fighter: Fighter
    weapons: tuple[str, ...] = ()  # those that strike now; none means all


Targeting = Callable[[Battle[Any], Tape, Fighter], Fighter | None]


@dataclass(frozen=True)
class Combat:
    """A game's part in the phase."""

    strikes: Callable[[Battle[Any], Tape, Fighter], Sequence[Strike]]
    target: Targeting  # it must pick a foe whom he may strike
    blow: Callable[[Strike, Fighter, Battle[Any], Table], Iterator[Fact]]

    def fight(self, fighters: Iterable[Fighter], battle: Battle[Any], table: Table) -> Iterator[Fact]:
        """One melee's blows. Each fighter picks a foe as he first strikes, and puts all his attacks on that one."""
        waiting = [strike for fighter in fighters for strike in self.strikes(battle, table.tape, fighter)]
        targets: dict[Fighter, Fighter | None] = {}
        while level := next_up(waiting):
            strike = level[0]
            if level[1:] and any(self.target(battle, table.tape, tied.fighter) for tied in level):
                roll = table.roll(lot(len(level)), 1, "a roll-off")
                strike = level[roll.outcomes[0]]
                says = f"{listing(tied.fighter.name for tied in level)} roll off, on a D{len(level)} in that order."
                yield Fact("melee.order", says, f"Rolled {roll}: {strike.fighter} strikes.")
            if strike.fighter not in targets:
                targets[strike.fighter] = self.target(battle, table.tape, strike.fighter)
            yield from self.land(strike, targets[strike.fighter], battle, table)
            waiting = [other for other in waiting if other is not strike and other.fighter.standing]

    def land(self, strike: Strike, target: Fighter | None, battle: Battle[Any], table: Table) -> Iterator[Fact]:
        """The blow, unless its target is gone."""
        if target and not target.out:
            yield from self.blow(strike, target, battle, table)


def next_up(waiting: Sequence[Strike]) -> list[Strike]:
    """The strikes that are level for the next blow. Each is as likely as another to win the roll-off."""
    first = min((strike.place for strike in waiting), default=None)
    return [strike for strike in waiting if strike.place == first]


@cache
def lot(count: int) -> Die[int]:
    """A die that picks one of `count`, from 0."""
    return Die(count, lambda face: face - 1)
