"""One player's shelf of warbands, and the rosters that wait on a question before they join it."""

from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from wavering.companion.record.position import Position
from wavering.companion.shelf.arrivals import Arrival, Outcome, from_battle, named_apart_from, outcome, resemblance
from wavering.companion.shelf.history import History, KeptFrom
from wavering.companion.shelf.warband import Shelved
from wavering.companion.treating import recalled
from wavering.kit.game import Game
from wavering.model.faults import BadInput, Fault
from wavering.model.roster import Roster
from wavering.store import codec
from wavering.store.database import unguessable
from wavering.store.records import Listing
from wavering.store.replay import Damaged
from wavering.store.store import Store, usable

_MOST_WAITING = 10
_BATTLES_RECALLED = 30  # each costs a replay; an answer that is used is carried forward into the new battle


class OnShelf(NamedTuple):
    listing: Listing
    history: History

    @property
    def now(self) -> Shelved:
        return self.history.now


class Twin(NamedTuple):
    kept: OnShelf
    would: Outcome


class Shelf:
    def __init__(self, store: Store, owner: str) -> None:
        self._store, self._owner = store, owner

    def all(self) -> list[OnShelf]:
        """Those that can be used, the latest first."""
        return [OnShelf(*each) for each in usable(self._store.listings("warband", self._owner), self._store.history)]

    def get(self, key: str) -> OnShelf:
        listing = self._store.asked_for(key, "warband", [self._owner], "That warband is not on your shelf.")
        return OnShelf(listing, self._store.history(listing))

    def rosters_of(self, game: Game) -> Iterator[Roster]:
        """Those on the shelf and in the player's recent battles, the latest first. None is read until it is wanted."""
        warbands, battles = (
            [each for each in self._store.listings(kind, self._owner) if not (each.deleted or each.damaged)]
            for kind in ("warband", "battle")
        )
        recent = [listing for listing in battles if listing.game == game.name][:_BATTLES_RECALLED]
        for listing in sorted((*warbands, *recent), key=lambda listing: listing.played, reverse=True):
            with suppress(Damaged):
                if listing.kind == "battle":
                    yield from self._store.match(listing).position.rosters
                elif (shelved := self._store.history(listing).now).suits(game):
                    yield shelved.roster

    def recalling(self, shelved: Shelved) -> Shelved:
        """With its unknowns treated as the player has said, here or elsewhere."""
        return replace(shelved, roster=recalled(shelved.roster, self.rosters_of(shelved.game)))

    def likeliest(self, arrival: Arrival, but: Collection[str] = ()) -> OnShelf | None:
        """The warband that an arrival may be a version of."""
        others = (each for each in self.all() if each.listing.id not in but)
        scored = [(score, each) for each in others if (score := resemblance(each.now, arrival))]
        return max(scored, key=lambda pair: pair[0])[1] if scored else None

    def twin_of(self, position: Position, roster: Roster) -> Twin | None:
        """The shelved warband that a side's file is a version of."""
        arrival = from_battle(position, roster.id)
        if position.sources[roster.id].shelf or arrival.typed:
            return None
        kept = self.likeliest(arrival, but=[source.shelf for source in position.sources.values()])
        return Twin(kept, would) if kept and not (would := outcome(kept.history, arrival)).stranger else None

    def names(self, but: OnShelf) -> list[str]:
        """Of the other warbands of its game."""
        others = (each.now for each in self.all() if each.listing.id != but.listing.id)
        return [other.roster.name for other in others if other.suits(but.now.game)]

    def fitting(self, old: OnShelf, would: Outcome) -> Outcome:
        return named_apart_from(self.names(but=old), old.now, would)

    def alone(self, arrival: Arrival) -> Shelved:
        """As a warband of its own. One that came from the shelf remembers its dead and its builder's file."""
        shelved = arrival.alone(taken=[each.now.roster for each in self.all()])
        listing = self._store.listing(arrival.origin) if arrival.origin else None
        if listing and (listing.kind, listing.owner) == ("warband", self._owner):
            with suppress(Damaged):
                for version in reversed(self._store.history(listing).states):
                    if version.fields_as(arrival.given):
                        return shelved.with_past_of(version, arrival.given)
        return shelved

    def with_event(self, event: str) -> OnShelf | None:
        """The warband whose latest change was this one."""
        return next((each for each in self.all() if each.history.events[-1].id == event), None)

    def add(self, shelved: Shelved, title: str, event: str = "", kept_from: KeptFrom | None = None) -> str:
        listing = Listing(unguessable(), "warband", self._owner, shelved.roster.game)
        version = History().version_of(self.recalling(shelved), title)
        self._store.record(listing, replace(version, id=event, kept_from=kept_from))
        return listing.id

    def change(
        self, old: OnShelf, new: Shelved, title: str, event: str = "", kept_from: KeptFrom | None = None
    ) -> None:
        version = old.history.version_of(self.recalling(new), title)
        self._store.record(old.listing, replace(version, id=event, kept_from=kept_from))

    def hold(self, arrival: Arrival) -> str:
        key = unguessable()
        with self._store.database.writing() as db:
            db.execute("INSERT INTO arrivals VALUES (?, ?, ?)", (key, self._owner, codec.dumps(arrival)))
            latest = "SELECT rowid FROM arrivals WHERE owner = ?1 ORDER BY rowid DESC LIMIT ?2"
            db.execute(
                f"DELETE FROM arrivals WHERE owner = ?1 AND rowid NOT IN ({latest})", (self._owner, _MOST_WAITING)
            )
        return key

    def held(self, key: str) -> Arrival:
        for (text,) in self._store.database.rows(
            "SELECT arrival FROM arrivals WHERE id = ? AND owner = ?", (key, self._owner)
        ):
            with suppress(*codec.GARBLED):
                return codec.loads(text, Arrival)
        raise BadInput(Fault("", "That roster has been dealt with already.", "Your shelf is on the front page."))

    def release(self, key: str) -> None:
        with self._store.database.writing() as db:
            db.execute("DELETE FROM arrivals WHERE id = ? AND owner = ?", (key, self._owner))
