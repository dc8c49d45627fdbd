"""A battle as it stands after some events."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from wavering.companion.record.clock import Clock
from wavering.companion.record.events import Aftermath, Event, Passage, Source
from wavering.companion.record.ids import Translation
from wavering.engine.tape import Tape
from wavering.kit.game import Game
from wavering.model.battle import Battle, Mark, State, Status, Warband, WarbandState
from wavering.model.effects import Effect
from wavering.model.facts import (
    Allied,
    Becomes,
    Change,
    Damaged,
    Fact,
    Gains,
    Held,
    Loses,
    Scored,
    WarbandGains,
    WarbandLoses,
    Wins,
)
from wavering.model.game_data import GameData
from wavering.model.orders import Orders
from wavering.model.roster import Roster
from wavering.model.words import whose
from wavering.situations import Situation

MOST_SIDES = 4
_FRESH = State()


@dataclass(frozen=True)
class Position:
    """Fighters and warbands are known here by id, and by name in the battle that it musters."""

    game: Game
    rosters: tuple[Roster, ...] = ()
    rulings: Mapping[str, str | bool | int] = field(default_factory=dict)
    effects: tuple[Effect, ...] = ()
    states: Mapping[str, State] = field(default_factory=dict)  # of the fighters whom something has befallen
    warbands: Mapping[str, WarbandState] = field(default_factory=dict)
    winner: str | None = None
    clock: Clock = field(default_factory=Clock)
    aftermath: Aftermath = field(default_factory=Aftermath)
    given: Mapping[str, Roster] = field(default_factory=dict)  # each roster as it came to the table
    sources: Mapping[str, Source] = field(default_factory=dict)
    club: str = ""  # the name of the club's rules that were picked
    felled_by: Mapping[str, str] = field(default_factory=dict)  # for those out of action, where the players have said

    @property
    def started(self) -> bool:
        return self.clock.round > 0

    @property
    def over(self) -> bool:
        return self.aftermath.ended or self.winner is not None

    @property
    def title(self) -> str:
        return " v ".join(roster.name for roster in self.rosters)

    @cached_property
    def names(self) -> Translation:
        return Translation.to_names(self.rosters)

    @cached_property
    def ids(self) -> Translation:
        return Translation.to_ids(self.rosters)

    def time(self, passage: Passage | None = None) -> str:
        """The turn that it is, or that the passage belongs to, in words."""
        when = passage or self.clock
        if not when.round:
            return "Setting up"
        name, round_ = self.rosters[when.active].name, f"Round {when.round}"
        if self.game.turn.alternates:
            return f"{round_}, {whose(name)} turn"
        return round_ if self.has_left(when.active) else f"{round_}, {name} with the initiative"

    def has_left(self, side: int) -> bool:
        return Warband("", "", {}, conditions=self.state_of_warband(self.rosters[side].id).conditions).left

    def place(self, round_: int, side: int) -> tuple[int, int]:
        """Puts turns in order."""
        return round_, (side - self.clock.first) % len(self.rosters)

    def state_of(self, fighter: str) -> State:
        return self.states.get(fighter, _FRESH)

    def state_of_warband(self, warband: str) -> WarbandState:
        return self.warbands.get(warband, WarbandState())

    @property
    def lists(self) -> GameData:
        """The game's, with the conditions that the club's effects bring."""
        return self.game.lists.with_conditions_of(self.effects)

    def battle(self) -> Battle[Any]:
        """A fresh battle to run rules on."""
        return self.restore(self.game.muster(self.rosters, self.rulings, self.effects))

    def restore(self, battle: Battle[Any]) -> Battle[Any]:
        names = self.names
        battle.active, battle.round = battle.warbands[self.clock.active], self.clock.round
        battle.winner = self.winner and names.warband(self.winner)
        for warband in battle.warbands:
            warband.state = names.warband_state(self.state_of_warband(warband.id))
        for fighter in battle.fighters.values():
            fighter.state = names.state(self.state_of(fighter.id))
        return battle

    def passage(self, facts: Iterable[Fact]) -> Passage:
        """Facts about this position's battle, as they are stored."""
        return Passage(self.clock.round, self.clock.active, tuple(map(self.ids.fact, facts)))

    def after(self, event: Event) -> "Position":
        parts = {key: getattr(event, key) for key in ("rulings", "effects", "club", "clock", "aftermath")}
        position = replace(self, **{key: part for key, part in parts.items() if part is not None})
        if event.edits or event.sides:
            position = position._edited(event)
        if event.edits or event.lists is not None:
            position = position._with_lists(event.lists)
        position = position.changed(change for fact in event.facts for change in fact.changes)
        return position._credited(event.felled_by or {})

    def _credited(self, said: Mapping[str, str]) -> "Position":
        """A felling is remembered while its casualty is out of action, and whoever did it is on a roster."""
        if not (fellings := {**self.felled_by, **said}):
            return self
        listed = {entry.id for roster in self.rosters for entry in roster.fighters}
        kept = {key: by for key, by in fellings.items() if by in listed and self.state_of(key).status is Status.OUT}
        return replace(self, felled_by=kept)

    def _with_lists(self, lists: Mapping[str, Any] | None) -> "Position":
        """Each roster that uses the club's lists knows them, and so takes them home."""
        game = self.game if lists is None else self.game.plain.with_lists(lists)
        given = {side: game.claiming(roster) for side, roster in self.given.items()}
        return replace(self, game=game, rosters=tuple(map(game.claiming, self.rosters)), given=given)

    def _edited(self, event: Event) -> "Position":
        rosters, given, sources = {roster.id: roster for roster in self.rosters}, dict(self.given), dict(self.sources)
        sides, fresh = event.sides or tuple(rosters), {edit.warband for edit in event.edits if edit.whole}
        for edit in event.edits:
            rosters[edit.warband] = edit.applied_to(rosters.get(edit.warband))
            if edit.whole:
                given[edit.warband], sources[edit.warband] = rosters[edit.warband], event.source or Source()
        listed = {entry.id for side in sides if side not in fresh for entry in rosters[side].fighters}
        return replace(
            self,
            rosters=tuple(rosters[side] for side in sides),
            states={key: state for key, state in self.states.items() if key in listed},
            warbands={side: has for side, has in self.warbands.items() if side in sides and side not in fresh},
            given={side: given[side] for side in sides},
            sources={side: sources[side] for side in sides},
        )

    def changed(self, changes: Iterable[Change]) -> "Position":
        """What stored changes mean. No battle is mustered for it, so an old one opens quickly."""
        if not (listed := list(changes)):
            return self
        states, warbands, winner = dict(self.states), dict(self.warbands), self.winner
        for change in listed:
            match change:
                case Gains() | Loses() | Becomes() | Damaged():
                    states[change.fighter] = _changed(states.get(change.fighter, _FRESH), change)
                case WarbandGains() | WarbandLoses() | Allied() | Held() | Scored():
                    warbands[change.warband] = change.to(warbands.get(change.warband, WarbandState()))
                case Wins():
                    winner = change.warband
        states = {key: state for key, state in states.items() if state != _FRESH}
        return replace(self, states=states, warbands=warbands, winner=winner)

    def situation(self, step: str, orders: Orders) -> Situation:
        """This moment as a situation without positions, for the referee's odds."""
        names = self.names
        return Situation(
            "",
            self.game,
            step,
            [replace(roster, fighters=tuple(roster.fielded), notes=()) for roster in self.rosters],
            self.rosters[self.clock.active].name,
            self.rulings,
            {e.name: names.state(self.state_of(e.id)) for roster in self.rosters for e in roster.fielded},
            {r.name: names.warband_state(self.state_of_warband(r.id)) for r in self.rosters},
            orders,
            {},
            Tape(),
            (),
            effects=self.effects,
            round=max(1, self.clock.round),
        )


def _changed(state: State, change: Gains | Loses | Becomes | Damaged) -> State:
    match change:
        case Gains(_, condition, source):
            return state._replace(marks=(*state.marks, Mark(condition, source)))
        case Loses(_, condition):
            return state._replace(marks=tuple(mark for mark in state.marks if mark.condition != condition))
        case Becomes(_, status):
            return state._replace(status=status)
        case Damaged(_, total):
            return state._replace(damage=total)
