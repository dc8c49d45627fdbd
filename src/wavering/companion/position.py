"""A battle as it stands after some events."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from wavering.companion.events import Aftermath, Clock, Event
from wavering.core.battle import Battle, Mark, State
from wavering.core.effects import Effect
from wavering.core.game import Game
from wavering.core.orders import Orders
from wavering.core.roster import Roster
from wavering.core.tape import Tape
from wavering.situations import Situation

_FRESH = State()


@dataclass(frozen=True)
class Position:
    game: Game
    rosters: tuple[Roster, ...] = ()
    rulings: Mapping[str, str | bool | int] = field(default_factory=dict)
    effects: tuple[Effect, ...] = ()
    states: Mapping[str, State] = field(default_factory=dict)  # of the fighters whom something has befallen
    conditions: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    winner: str | None = None
    clock: Clock = field(default_factory=Clock)
    aftermath: Aftermath = field(default_factory=Aftermath)

    @property
    def started(self) -> bool:
        return self.clock.round > 0

    @property
    def over(self) -> bool:
        return self.aftermath.ended or self.winner is not None

    @property
    def title(self) -> str:
        return " v ".join(roster.name for roster in self.rosters)

    def battle(self) -> Battle[Any]:
        """A fresh battle to run rules on."""
        return self.restore(self.game.muster(self.rosters, self.rulings, self.effects))

    def restore(self, battle: Battle[Any]) -> Battle[Any]:
        battle.active, battle.winner = battle.warbands[self.clock.active], self.winner
        battle.round = self.clock.round
        for warband in battle.warbands:
            warband.conditions = self.conditions.get(warband.name, ())
        for name, fighter in battle.fighters.items():
            fighter.state = self.states.get(name, _FRESH)
        return battle

    def taken_from(self, battle: Battle[Any]) -> "Position":
        return replace(
            self,
            states={name: self.states[name] for roster in self.rosters for name in roster.absent if name in self.states}
            | {name: state for name, f in battle.fighters.items() if (state := f.state) != _FRESH},
            conditions={warband.name: warband.conditions for warband in battle.warbands},
            winner=battle.winner,
        )

    def after(self, event: Event) -> "Position":
        parts = {key: getattr(event, key) for key in ("rosters", "rulings", "effects", "clock", "aftermath")}
        position = replace(self, **{key: part for key, part in parts.items() if part is not None})
        if new := event.renamed:
            states = {
                new.get(name, name): state._replace(
                    marks=tuple(Mark(condition, new.get(source or "", source)) for condition, source in state.marks)
                )
                for name, state in self.states.items()
            }
            position = replace(position, states=states)
        if event.rosters is None and not any(fact.changes for fact in event.facts):
            return position
        battle = position.battle()
        for fact in event.facts:
            fact.apply(battle)
        return position.taken_from(battle)

    def situation(self, step: str, orders: Orders) -> Situation:
        """This moment as a situation without positions, for the referee's odds."""
        names = [entry.name for roster in self.rosters for entry in roster.fielded]
        return Situation(
            "",
            self.game,
            step,
            [replace(roster, fighters=tuple(roster.fielded), notes=()) for roster in self.rosters],
            self.rosters[self.clock.active].name,
            self.rulings,
            {name: self.states.get(name, _FRESH) for name in names},
            {roster.name: self.conditions.get(roster.name, ()) for roster in self.rosters},
            orders,
            {},
            Tape(),
            (),
            effects=self.effects,
            round=max(1, self.clock.round),
        )
