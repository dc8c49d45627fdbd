"""The SQLite file. A method that returns has its write on disk."""

import secrets
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from wavering.core.faults import BadInput, Fault
from wavering.store.codec import FORMAT

_SCHEMA = f"""
BEGIN;
CREATE TABLE secrets (name TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE battles (
    id TEXT PRIMARY KEY, owner TEXT NOT NULL, game TEXT NOT NULL, title TEXT NOT NULL, stage TEXT NOT NULL,
    played TEXT NOT NULL
);
CREATE TABLE events (
    battle TEXT NOT NULL REFERENCES battles ON DELETE CASCADE, number INTEGER NOT NULL, event TEXT NOT NULL,
    PRIMARY KEY (battle, number)
) WITHOUT ROWID;
CREATE TABLE warbands (id TEXT PRIMARY KEY, owner TEXT NOT NULL, number INTEGER NOT NULL, kept TEXT NOT NULL);
PRAGMA user_version = {FORMAT};
COMMIT;
"""


class Stale(Exception):
    """Somebody else's action took this state number first."""


class NotSaved(Exception):
    """The disk refused the write, and nothing changed."""


class Listing(NamedTuple):
    id: str
    owner: str
    game: str
    title: str
    stage: str
    played: str


def unguessable() -> str:
    return secrets.token_urlsafe(16)


class Database:
    def __init__(self, path: Path, journal: str = "WAL") -> None:
        try:
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            path.touch(mode=0o600)  # it holds every battle's link
            self.connection = db = sqlite3.connect(path, check_same_thread=False)
            (version,) = db.execute("PRAGMA user_version").fetchone()
            if version > FORMAT:
                db.close()
                raise BadInput(Fault("", "It was written by a newer wavering.", "Upgrade to open it.", str(path)))
            db.executescript(f"PRAGMA journal_mode = {journal}; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON")
            if version == 0:
                db.executescript(_SCHEMA)
        except (OSError, sqlite3.Error) as error:
            fix = "Choose another folder with --data."
            raise BadInput(Fault("", f"Battles cannot be kept here ({error}).", fix, str(path))) from None

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        try:
            with self.connection:
                yield self.connection
        except sqlite3.IntegrityError:
            raise Stale from None
        except sqlite3.OperationalError as error:
            raise NotSaved(str(error)) from None

    def secret(self, name: str) -> str:
        """A random key that lasts as long as the file, so that links survive a restart."""
        query = "SELECT value FROM secrets WHERE name = ?"
        if not self.connection.execute(query, (name,)).fetchone():
            with self.writing() as db:
                db.execute("INSERT OR IGNORE INTO secrets VALUES (?, ?)", (name, unguessable()))
        return str(self.connection.execute(query, (name,)).fetchone()[0])

    def listing(self, battle: str) -> Listing | None:
        row = self.connection.execute("SELECT * FROM battles WHERE id = ?", (battle,)).fetchone()
        return Listing(*row) if row else None

    def listings(self, owner: str | None) -> list[Listing]:
        """One owner's battles, or everyone's; the latest first."""
        query = "SELECT * FROM battles WHERE :owner IS NULL OR owner = :owner ORDER BY played DESC"
        return [Listing(*row) for row in self.connection.execute(query, {"owner": owner})]

    def events(self, battle: str, after: int = 0) -> list[str]:
        query = "SELECT event FROM events WHERE battle = ? AND number > ? ORDER BY number"
        return [event for (event,) in self.connection.execute(query, (battle, after))]

    def append(self, listing: Listing, after: int, events: Sequence[str]) -> None:
        """Add events that follow number `after`; with 0, the battle is new."""
        played = listing._replace(played=datetime.now(UTC).isoformat(timespec="milliseconds"))
        with self.writing() as db:
            if after == 0:
                db.execute("INSERT INTO battles VALUES (?, ?, ?, ?, ?, ?)", played)
            db.execute(
                "UPDATE battles SET title = :title, stage = :stage, played = :played WHERE id = :id", played._asdict()
            )
            db.executemany(
                "INSERT INTO events VALUES (?, ?, ?)", ((listing.id, n, e) for n, e in enumerate(events, after + 1))
            )

    def delete(self, battle: str) -> None:
        with self.writing() as db:
            db.execute("DELETE FROM battles WHERE id = ?", (battle,))
