"""Battles, shelved warbands and club rules are stored alike: a listing, and a list of events that grows at its end."""

import sqlite3
from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from typing import Any, Literal, NamedTuple

from wavering.store.database import Database, Stale

Kind = Literal["battle", "warband", "ruleset"]
KINDS: tuple[Kind, ...] = ("warband", "battle", "ruleset")  # in the order of a backup
CALLED = {"battle": ("battle",), "warband": ("warband",), "ruleset": ("set of club rules", "sets of club rules")}
APART = "apart-"  # opens the id of an event that only gives a record a name that no other here has
HOST = "host"  # the owner of what is made on the machine that runs the app


class Listing(NamedTuple):
    id: str
    kind: Kind
    owner: str
    game: str
    title: str = ""
    stage: str = ""
    started: str = ""
    played: str = ""
    seed: str = ""  # a battle's, for the dice that are rolled for the players
    deleted: bool = False  # it is in the bin, and can be had back
    damaged: bool = False  # an event cannot be read, so it is set aside

    @property
    def under_way(self) -> bool:
        return self.stage.startswith("round") and not self.over

    @property
    def over(self) -> bool:
        return self.kind == "battle" and (self.stage == "over" or self.stage.endswith(" won"))


class Stored(NamedTuple):
    """An event as it is stored."""

    id: str
    text: str


def now(less_seconds: int = 0) -> str:
    return (datetime.now(UTC) - timedelta(seconds=less_seconds)).isoformat(timespec="milliseconds")


class Records:
    def __init__(self, database: Database) -> None:
        self.database = database

    def listing(self, key: str) -> Listing | None:
        return next((_listing(row) for row in self.database.rows("SELECT * FROM records WHERE id = ?", (key,))), None)

    def listings(self, kind: Kind, owner: str | None) -> list[Listing]:
        """One owner's, or everyone's; the latest first."""
        query = "SELECT * FROM records WHERE kind = ?1 AND (?2 IS NULL OR owner = ?2) ORDER BY played DESC, id"
        return [_listing(row) for row in self.database.rows(query, (kind, owner))]

    def mentioning(self, kind: Kind, owner: str, text: str) -> list[Listing]:
        """Those of one owner's with this text in an event. None has to be opened to tell."""
        mentions = "SELECT 1 FROM events WHERE record = records.id AND instr(CAST(event AS TEXT), ?)"
        query = f"SELECT * FROM records WHERE kind = ? AND owner = ? AND EXISTS ({mentions}) ORDER BY played DESC, id"
        return [_listing(row) for row in self.database.rows(query, (kind, owner, text))]

    def events(self, key: str, after: int = 0) -> list[Stored]:
        query = "SELECT id, CAST(event AS TEXT) FROM events WHERE record = ? AND number > ? ORDER BY number"
        return [Stored(*row) for row in self.database.rows(query, (key, after))]

    def event_ids(self, key: str) -> list[str]:
        return [row[0] for row in self.database.rows("SELECT id FROM events WHERE record = ? ORDER BY number", (key,))]

    def save(self, listing: Listing, after: int = 0, events: Sequence[Stored] = ()) -> None:
        """Write the listing, and add events that follow number `after`."""
        changes = ", ".join(f"{column} = excluded.{column}" for column in Listing._fields[1:])
        marks = ", ".join("?" * len(listing))
        with self.database.writing() as db:
            db.execute(f"INSERT INTO records VALUES ({marks}) ON CONFLICT (id) DO UPDATE SET {changes}", listing)
            try:
                numbered = ((listing.id, number, *event) for number, event in enumerate(events, after + 1))
                db.executemany("INSERT INTO events VALUES (?, ?, ?, ?)", numbered)
            except sqlite3.IntegrityError:
                raise Stale from None

    def cut_back(self, key: str, number: int) -> None:
        with self.database.writing() as db:
            db.execute("DELETE FROM events WHERE record = ? AND number > ?", (key, number))

    def forget(self, key: str) -> None:
        with self.database.writing() as db:
            db.execute("DELETE FROM records WHERE id = ?", (key,))


def _listing(row: Sequence[Any]) -> Listing:
    listing = Listing(*row)  # SQLite has no booleans
    return listing._replace(damaged=bool(listing.damaged), deleted=bool(listing.deleted))
