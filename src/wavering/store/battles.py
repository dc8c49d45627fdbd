"""The battles in a database, with those in play kept in memory."""

from collections import OrderedDict

from wavering.companion.events import Event
from wavering.companion.match import MOST_EVENTS, Match
from wavering.companion.position import Position
from wavering.core.faults import BadInput, Fault
from wavering.games import game_named
from wavering.store import codec
from wavering.store.database import Database, Listing, Stale, unguessable

_KEPT_IN_MEMORY = 64


class Battles:
    def __init__(self, database: Database) -> None:
        self.database = database
        self._open: OrderedDict[str, Match] = OrderedDict()

    def open(self, listing: Listing) -> Match:
        """The battle, caught up with whatever another process has added."""
        match = self._open.pop(listing.id, None) or Match(game_named(listing.game))
        for text in self.database.events(listing.id, after=match.number):
            match.add(codec.loads(text, Event))
        self._open[listing.id] = match
        if len(self._open) > _KEPT_IN_MEMORY:
            self._open.popitem(last=False)
        return match

    def create(self, owner: str, match: Match) -> Listing:
        listing = _described(Listing(unguessable(), owner, match.game.name, "", "", ""), match.position)
        self.database.append(listing, 0, [codec.dumps(event) for event in match.events])
        return listing

    def record(self, listing: Listing, match: Match, based_on: int, event: Event) -> None:
        """Save the event, and only then let it count."""
        if based_on != match.number:
            raise Stale
        if match.number >= MOST_EVENTS:
            raise BadInput(
                Fault("", f"This battle has reached the limit of {MOST_EVENTS:,} actions.", "Start another.")
            )
        position = match.following(event)
        self.database.append(_described(listing, position), based_on, [codec.dumps(event)])
        match.add(event, position)


def _described(listing: Listing, position: Position) -> Listing:
    if position.over:
        stage = f"{position.winner} won" if position.winner else "over"
    else:
        stage = f"round {position.clock.round}" if position.started else "setting up"
    return listing._replace(title=position.title, stage=stage)
