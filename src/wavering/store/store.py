"""The battles, warbands and club rules in a database, with those in use kept in memory."""

from collections import OrderedDict
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import TypeVar, cast

from wavering.companion.club_history import RulesHistory
from wavering.companion.record.events import Event
from wavering.companion.record.ids import new_id
from wavering.companion.record.match import MOST_EVENTS, Match
from wavering.companion.shelf.history import History
from wavering.model.faults import BadInput, Fault
from wavering.store import codec
from wavering.store.database import Database, unguessable
from wavering.store.records import Kind, Listing, Records, Stored, now
from wavering.store.replay import Damaged, Recorded, Replayed, blank, described, replay, salvaged, take_in

T = TypeVar("T")
_KEPT_IN_MEMORY = 128


def usable(listings: Iterable[Listing], opened: Callable[[Listing], T]) -> Iterator[tuple[Listing, T]]:
    """Each that is neither in the bin nor damaged, with what it holds. None is read until it is wanted."""
    for listing in listings:
        if not listing.deleted:
            with suppress(Damaged):
                yield listing, opened(listing)


class Store(Records):
    def __init__(self, database: Database) -> None:
        super().__init__(database)
        self._open: OrderedDict[str, Replayed] = OrderedDict()

    def _opened(self, listing: Listing) -> Replayed:
        """Caught up with whatever another process has added. One that proves damaged is set aside."""
        known = self._open.pop(listing.id, None)
        events = self.events(listing.id, after=known.number - 1 if known else 0)
        if known and not (events and events.pop(0).id == known.events[-1].id):  # a restore has replaced its last
            known, events = None, self.events(listing.id)
        try:
            replayed = replay(listing, events, known)
        except Damaged:
            if not listing.damaged:
                self.save(listing._replace(damaged=True))
            raise
        self._open[listing.id] = replayed
        if len(self._open) > _KEPT_IN_MEMORY:
            self._open.popitem(last=False)
        return replayed

    def asked_for(self, key: str, kind: Kind, owners: Collection[str], not_here: str) -> Listing:
        """It is refused if it is another's, or in the bin."""
        listing = self.listing(key)
        if listing is None or listing.kind != kind or listing.owner not in owners:
            raise BadInput(Fault("", not_here, ""))
        if listing.deleted:
            raise BadInput(Fault("", f"{listing.title} was deleted.", "It can be brought back on the front page."))
        return listing

    def match(self, listing: Listing) -> Match:
        return cast(Match, self._opened(listing))

    def history(self, listing: Listing) -> History:
        return cast(History, self._opened(listing))

    def rules(self, listing: Listing) -> RulesHistory:
        return cast(RulesHistory, self._opened(listing))

    def record(self, listing: Listing, event: Recorded) -> None:
        """Save the event, which makes a new record if the listing has no date yet. Only then does it count."""
        replayed = self._opened(listing) if listing.started else blank(listing)
        if (number := replayed.number) >= MOST_EVENTS:
            raise BadInput(Fault("", f"It has reached the limit of {MOST_EVENTS:,} actions.", "Start another."))
        event, date = replace(event, id=event.id or new_id()), now()
        event = event if isinstance(event, Event) else replace(event, date=date)
        self._open.pop(listing.id, None)  # until it is saved, the copy in memory is ahead of the file
        try:
            take_in(replayed, event)
        except codec.GARBLED:
            raise BadInput(Fault("", "That cannot be recorded, as it would not open again.", "")) from None
        listing = described(listing, replayed)._replace(started=listing.started or date, played=date)
        self.save(listing, number, [Stored(event.id, codec.dumps(event))])
        self._open[listing.id] = replayed

    def salvage(self, listing: Listing) -> Listing:
        """A copy of a damaged record with all of it that can be read. The original goes to the bin."""
        replayed = salvaged(listing, self.events(listing.id))
        if not replayed.number:
            raise BadInput(Fault("", "None of it can be read.", "Import a backup that has it."))
        copy = described(listing, replayed)._replace(id=unguessable(), damaged=False, deleted=False)
        with self.database.writing():
            self.save(copy, 0, [Stored(event.id, codec.dumps(event)) for event in replayed.events])
            self.save(listing._replace(deleted=True))
        return copy

    def forget(self, key: str) -> None:
        self._open.pop(key, None)
        super().forget(key)
