"""A Close Combat phase: who is in which fight, who strikes when, and at whom."""

from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import groupby
from operator import attrgetter
from typing import Any, NamedTuple

from wavering.engine.table import Table
from wavering.engine.tape import Tape
from wavering.model.battle import Battle, Fighter
from wavering.model.dice import Roll, lot
from wavering.model.facts import Fact, Finding
from wavering.model.words import listing


class Strike(NamedTuple):
    """A fighter's place in the order of blows: his tier, and then his Initiative. The lowest place goes first."""

    place: tuple[int, int]
    fighter: Fighter
    weapons: tuple[str, ...] = ()  # those that strike now; none means all


class Verdict(NamedTuple):
    """On whether an attack may be made, with the rule that decides it."""

    allowed: bool
    rule: str = ""
    why: str = ""
    rests_on: tuple[str, ...] = ()


_PLACE = attrgetter("place")


@dataclass(frozen=True)
class Combat:
    """A game's part in the phase."""

    reach: float  # the greatest gap at which two are fighting
    tiers: Sequence[str]  # why each strikes when it does
    strikes: Callable[[Battle[Any], Fighter], Sequence[Strike]]
    target: Callable[[Battle[Any], Tape, Fighter], Fighter | None]  # it must pick a foe whom he may strike
    blow: Callable[[Strike, Fighter, Battle[Any], Table], Iterator[Fact]]
    apart: Callable[[Fighter], bool] = lambda _: False  # whether he is out of reach, wherever his model stands
    remarks: Callable[[Battle[Any], Sequence[Strike]], Iterable[Fact]] = lambda *_: ()  # on what decided an order

    def melees(self, battle: Battle[Any], tape: Tape) -> Iterator[list[Fighter]]:
        """Each fight that involves the active warband: everyone who is linked by a chain of engagements."""
        seen: set[Fighter] = set()
        for anchor in tape.in_combat(battle.active):
            melee = [] if anchor in seen or self.apart(anchor) else [anchor]
            for member in melee:
                for foe in tape.foes_near(member, self.reach):
                    if foe not in melee and not self.apart(foe):
                        melee.append(foe)
            if len(melee) > 1:
                seen.update(melee)
                yield melee

    def order(self, fighters: Iterable[Fighter], battle: Battle[Any]) -> list[Strike]:
        strikes: list[Strike] = []
        for fighter in fighters:
            strikes += self.strikes(battle, fighter)
        strikes.sort(key=_PLACE)
        return strikes

    def fight_all(self, battle: Battle[Any], table: Table) -> Iterator[Fact]:
        for melee in self.melees(battle, table.tape):
            yield from self.fight(melee, battle, table)

    def fight(self, fighters: Iterable[Fighter], battle: Battle[Any], table: Table) -> Iterator[Fact]:
        """One melee's blows. Each fighter picks a foe as he first strikes, and puts all his attacks on that one."""
        tape, waiting = table.tape, self.order(fighters, battle)
        targets: dict[Fighter, Fighter | None] = {}
        while waiting:
            strike = waiting[0]
            if len(waiting) > 1 and waiting[1].place == strike.place:
                strike = yield from self._roll_off(next_up(waiting), battle, table)
            if (fighter := strike.fighter) not in targets:
                targets[fighter] = self.target(battle, tape, fighter)
            yield from self.land(strike, targets[fighter], battle, table)
            waiting = [other for other in waiting if other is not strike and other.fighter.standing]

    def _roll_off(self, level: Sequence[Strike], battle: Battle[Any], table: Table) -> Generator[Fact, None, Strike]:
        """Which of them strikes next. No die is rolled if none of them has anyone to strike."""
        for tied in level:
            if self.target(battle, table.tape, tied.fighter):
                roll = table.roll(lot(len(level)), 1, "a roll-off")
                yield from table.say(partial(self._rolled_off, level, roll, battle, table.tape))
                return level[roll.outcomes[0]]
        return level[0]

    def _rolled_off(self, level: Sequence[Strike], roll: Roll[int], battle: Battle[Any], tape: Tape) -> Fact:
        says = f"{listing(tied.fighter.name for tied in level)} roll off, on a D{len(level)} in that order."
        first = level[roll.outcomes[0]].fighter
        does = "strikes" if self.target(battle, tape.unasked(), first) else "is first, and has no foe left to strike"
        return Fact("melee.order", says, f"Rolled {roll}: {first} {does}.")

    def land(self, strike: Strike, target: Fighter | None, battle: Battle[Any], table: Table) -> Iterator[Fact]:
        """The blow, unless its target is gone."""
        return self.blow(strike, target, battle, table) if target and not target.out else iter(())

    def tell_order(self, battle: Battle[Any], table: Table) -> Iterator[Fact]:
        """The order in which `fight` would have them strike."""
        melees = list(self.melees(battle, table.tape))
        for melee in melees:
            strikes, lines, order = self.order(melee, battle), [], []
            yield from self.remarks(battle, strikes)
            for (tier, initiative), tied in groupby(strikes, _PLACE):
                level = {
                    strike.fighter: listing(w.replace("-", " ") for w in dict.fromkeys(strike.weapons))
                    for strike in tied
                }
                why = ", ".join(filter(None, (self.tiers[tier], f"I {abs(initiative)}", "roll off" * (len(level) > 1))))
                lines.append(f"{listing(f'{who} ({arms})' if arms else who for who, arms in level.items())}: {why}")
                order.append(" = ".join(fighter.name for fighter in level))
            says = f"In {melee[0]}'s fight: {'; then '.join(lines) or 'nobody can strike'}."
            yield Fact("melee.order", says, findings=(Finding(("strike_order", melee[0].name), tuple(order)),))
        if not melees:
            yield Fact("melee.engaged", f"Nobody in {battle.active} is in close combat.")


def next_up(waiting: Sequence[Strike]) -> list[Strike]:
    """The strikes that are level for the next blow. Each is as likely as another to win the roll-off."""
    first = min(map(_PLACE, waiting)) if waiting else None
    return [strike for strike in waiting if strike.place == first]
