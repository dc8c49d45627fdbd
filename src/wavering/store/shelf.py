"""One player's kept warbands."""

from typing import NamedTuple

from wavering.companion.shelf import Kept
from wavering.core.faults import BadInput, Fault
from wavering.core.roster import Roster
from wavering.store import codec
from wavering.store.database import Database, Stale, unguessable


class Shelved(NamedTuple):
    id: str
    number: int  # rises with each change, as a battle's does
    kept: Kept


class Shelf:
    def __init__(self, database: Database, owner: str) -> None:
        self._database, self._owner = database, owner

    def all(self) -> list[Shelved]:
        rows = self._database.connection.execute(
            "SELECT id, number, kept FROM warbands WHERE owner = ?", (self._owner,)
        )
        shelved = [Shelved(key, number, codec.loads(text, Kept)) for key, number, text in rows]
        return sorted(shelved, key=lambda each: each.kept.roster.name)

    def get(self, key: str) -> Shelved:
        if shelved := next((each for each in self.all() if each.id == key), None):
            return shelved
        raise BadInput(Fault("", "That warband is not on your shelf.", "It may have been deleted."))

    def same_as(self, roster: Roster) -> Shelved | None:
        return next((each for each in self.all() if each.kept.is_same(roster)), None)

    def add(self, kept: Kept) -> str:
        key = unguessable()
        with self._database.writing() as db:
            db.execute("INSERT INTO warbands VALUES (?, ?, 1, ?)", (key, self._owner, codec.dumps(kept)))
        return key

    def replace(self, old: Shelved, kept: Kept) -> str:
        query = "UPDATE warbands SET number = number + 1, kept = ? WHERE id = ? AND number = ?"
        with self._database.writing() as db:
            if not db.execute(query, (codec.dumps(kept), old.id, old.number)).rowcount:
                raise Stale
        return old.id

    def delete(self, old: Shelved) -> None:
        with self._database.writing() as db:
            db.execute("DELETE FROM warbands WHERE id = ?", (old.id,))
