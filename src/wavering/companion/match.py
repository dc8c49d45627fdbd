"""A battle's events, and the positions that undo and redo move between."""

from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple

from wavering.companion.events import Event
from wavering.companion.position import Position
from wavering.core.game import Game

MOST_EVENTS = 20_000


class Moment(NamedTuple):
    event: Event
    position: Position


class Match:
    def __init__(self, game: Game, events: Iterable[Event] = ()) -> None:
        self.game = game
        self.events: list[Event] = []
        self.done: list[Moment] = []
        self.undone: list[Moment] = []
        for event in events:
            self.add(event)

    @property
    def number(self) -> int:
        """The state number: it rises with every event, undo included."""
        return len(self.events)

    @property
    def position(self) -> Position:
        return self.done[-1].position if self.done else Position(self.game)

    @property
    def can_undo(self) -> bool:
        return len(self.done) > 1  # the first event lays out the empty sides

    def seed(self, battles_own: str) -> str:
        """For dice that are rolled for the players. Each test that they call for has dice of its own."""
        if not self.position.clock.called:
            return battles_own
        runs = groupby(bool(moment.position.clock.called) for moment in self.done)
        return f"{battles_own} {sum(called for called, _ in runs)}"

    def following(self, event: Event) -> Position:
        """The position that the event would lead to."""
        if event.rewinds:
            return (self.done[-2] if event.rewinds == "undo" else self.undone[-1]).position
        return self.position.after(event)

    def add(self, event: Event, position: Position | None = None) -> None:
        """Take in an event. `position` saves working out `following(event)` twice."""
        position = position or self.following(event)
        if event.rewinds == "undo":
            self.undone.append(self.done.pop())
        elif event.rewinds == "redo":
            self.done.append(self.undone.pop())
        else:
            self.done.append(Moment(event, position))
            self.undone.clear()
        self.events.append(event)
