"""A Close Combat phase: who strikes when, and at whom."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from operator import attrgetter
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


_PLACE = attrgetter("place")
Targeting = Callable[[Battle[Any], Tape, Fighter], Fighter | None]


@dataclass(frozen=True)
class Combat:
    """A game's part in the phase."""

    strikes: Callable[[Battle[Any], Tape, Fighter], Sequence[Strike]]
    target: Targeting  # it must pick a foe whom he may strike
    blow: Callable[[Strike, Fighter, Battle[Any], Table], Iterator[Fact]]

    def fight(self, fighters: Iterable[Fighter], battle: Battle[Any], table: Table) -> Iterator[Fact]:
        """One melee's blows. Each fighter picks a foe as he first strikes, and puts all his attacks on that one."""
        tape = table.tape
        waiting: list[Strike] = []
        for fighter in fighters:
            waiting += self.strikes(battle, tape, fighter)
        waiting.sort(key=_PLACE)
        targets: dict[Fighter, Fighter | None] = {}
        while waiting:
            strike = waiting[0]
            level = next_up(waiting) if len(waiting) > 1 and waiting[1].place == strike.place else ()
            if level and any(self.target(battle, tape, tied.fighter) for tied in level):
                roll = table.roll(lot(len(level)), 1, "a roll-off")
                strike = level[roll.outcomes[0]]
                if table.wordy:
                    says = f"{listing(tied.fighter.name for tied in level)} roll off, on a D{len(level)} in that order."
                    yield Fact("melee.order", says, f"Rolled {roll}: {strike.fighter} strikes.")
            if strike.fighter not in targets:
                targets[strike.fighter] = self.target(battle, tape, strike.fighter)
            yield from self.land(strike, targets[strike.fighter], battle, table)
            if len(waiting) == 1:
                return
            waiting = [other for other in waiting if other is not strike and other.fighter.standing]

    def land(self, strike: Strike, target: Fighter | None, battle: Battle[Any], table: Table) -> Iterator[Fact]:
        """The blow, unless its target is gone."""
        return self.blow(strike, target, battle, table) if target and not target.out else iter(())


def next_up(waiting: Sequence[Strike]) -> list[Strike]:
    """The strikes that are level for the next blow. Each is as likely as another to win the roll-off."""
    first = min(map(_PLACE, waiting)) if waiting else None
    return [strike for strike in waiting if strike.place == first]


@cache
def lot(count: int) -> Die[int]:
    """A die that picks one of `count`, from 0."""
    return Die(count, lambda face: face - 1)
