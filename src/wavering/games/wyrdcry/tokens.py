"""Wyrdstone tokens in a simulated battle: where they lie, who fetches them, and where a carrier goes.

Nothing is kept here between rounds. A token's mark names where it came from.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from wavering.games.wyrdcry.losses import fallen
from wavering.games.wyrdcry.objectives import CONTROL_REACH, can_carry, strengths
from wavering.model.battle import Battle, Fighter
from wavering.model.facts import Fact, Gains, Loses
from wavering.model.scenario import most_points
from wavering.simulated.arena import Arena, Player
from wavering.simulated.geometry import BASE

TOKEN = "wyrdstone"
AT_HAND = CONTROL_REACH + BASE / 2  # from a fighter's centre to a token, a marker or an edge


def sources(fighters: Sequence[Fighter], condition: str) -> list[str | None]:
    return [mark.source for fighter in fighters for mark in fighter.marks if mark.condition == condition]


class Token(NamedTuple):
    point: complex
    name: str | None
    dropped_by: Fighter | None = None


@dataclass
class Fetcher:
    """A player who puts the tokens first, for one activation, and leaves the rest to the side's own."""

    battle: Battle[Any]
    arena: Arena
    player: Player
    lying: list[Token]  # those that this fighter could carry
    hero_counts: int = 1

    @property
    def cunning(self) -> bool:
        return self.player.cunning

    def marching_order(self, fighters: Sequence[Fighter]) -> list[Fighter]:
        return self.player.marching_order(fighters)

    def withdraws(self) -> bool:
        return self.player.withdraws()

    def claim(self, fighter: Fighter) -> complex | None:
        return None

    def quarry(self, fighter: Fighter, reach: float) -> list[Fighter]:
        """Nobody if he has a token, or is nearer to one than to any foe. The cunning go for carriers first."""
        field = self.arena.field
        if fighter.has(TOKEN):
            return []
        if (point := self._wanted(fighter)) and AT_HAND < abs(point - fighter.at) < field.nearest(fighter)[0]:
            return []
        foes = self.player.quarry(fighter, reach)
        return sorted(foes, key=lambda foe: not foe.has(TOKEN)) if self.cunning else foes

    def goal(self, fighter: Fighter) -> complex | None:
        """A loose token, or else for the cunning a foe who carries one, unless their side has more."""
        field = self.arena.field
        if fighter.has(TOKEN):
            return self._safety(fighter)
        if point := self._wanted(fighter):
            return point if abs(point - fighter.at) > AT_HAND else None
        if (goal := self.player.goal(fighter)) is None or not self.cunning:
            return goal
        holders = (f for f in self.battle.marked(TOKEN) if f.warband is not fighter.warband and not f.warband.left)
        theirs = field.by_distance(fighter, holders, field.size)
        ours = sum(friend.has(TOKEN) for friend in fighter.warband.on_table)
        return theirs[0].at if theirs and len(theirs) >= ours else goal

    def _wanted(self, fighter: Fighter) -> complex | None:
        here = fighter.at
        return min((token.point for token in self.lying), key=lambda point: abs(point - here), default=None)

    def _safety(self, carrier: Fighter) -> complex | None:
        """Away from the nearest foe, as far as the table allows."""
        field = self.arena.field
        if (foe := field.nearest(carrier)[1]) is None:
            return None
        point = 2 * carrier.at - foe.at
        return complex(*(min(max(n, BASE), field.size - BASE) for n in (point.real, point.imag)))

    def take(self, fighter: Fighter) -> Fact | None:
        """objective.carry: a token that the side controls is picked up from within 1 inch."""
        for point, name, dropped_by in self.lying:
            if abs(point - fighter.at) <= AT_HAND:
                near = [f for side in self.battle.warbands for f in side.on_table if abs(f.at - point) <= AT_HAND]
                if most_points(strengths(near, self.hero_counts)) == fighter.warband.name:
                    self.lying = []
                    taken = (Loses(dropped_by.name, TOKEN),) if dropped_by else ()
                    changes = (*taken, Gains(fighter.name, TOKEN, name))
                    return Fact("objective.carry", f"{fighter.subject} picks up a token.", changes=changes)
        return None


def lying_for(fighter: Fighter, places: Sequence[complex]) -> list[Token]:
    """The loose tokens, if he has a hand for one. `places` are where they lay as the battle opened."""
    if not places or fighter.has(TOKEN) or not can_carry(fighter):
        return []
    holders = fighter.battle.marked(TOKEN)
    taken = sources(holders, TOKEN)
    untouched = [Token(point, name) for n, point in enumerate(places, 1) if (name := f"token {n}") not in taken]
    dropped = (Token(f.at, sources([f], TOKEN)[0], f) for f in holders if fallen(f))
    return [*untouched[: max(0, len(places) - len(taken))], *dropped]
