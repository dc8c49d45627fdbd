"""One player's shelf of warbands, and the rosters that wait on a question before they join it."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from wavering.companion.entries import unused
from wavering.companion.record.events import Sequel
from wavering.companion.record.ids import new_id
from wavering.companion.record.match import Match
from wavering.companion.record.position import Position
from wavering.companion.shelf.arrivals import Arrival, Outcome, from_battle, named_apart_from, outcome, resemblance
from wavering.companion.shelf.differences import differences
from wavering.companion.shelf.history import History, KeptFrom
from wavering.companion.shelf.homecoming import as_fought, as_given, as_played, same_fighters
from wavering.companion.shelf.renamings import remembering_names
from wavering.companion.shelf.warband import Shelved, Stamp
from wavering.companion.treating import recalled
from wavering.kit.game import Game
from wavering.model.faults import BadInput, Fault
from wavering.model.roster import Roster
from wavering.store import codec
from wavering.store.database import unguessable
from wavering.store.records import APART, Listing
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

    @property
    def stamp(self) -> Stamp:
        return Stamp(self.history.events[0].id, self.history.number, self.listing.played, self.now.heirs_rank)


class Twin(NamedTuple):
    kept: OnShelf
    would: Outcome


class Keeping(NamedTuple):
    """Where a side of a battle was last kept."""

    home: OnShelf
    source: KeptFrom
    roster: Roster  # the side as it then stood


class Tally(NamedTuple):
    """How many of a battle's sides have been kept."""

    kept: int
    sides: int


class Picked(NamedTuple):
    """What the shelf knows of a side at a set-up."""

    listing: Listing | None = None  # the warband that it was picked from, or has been kept as
    newer: bool = False  # that has changed since
    unkept: Listing | None = None  # a battle whose result it lacks
    heirless: str = ""  # the verdict, if its leader is dead and the rules leave nobody to follow
    vacancy: str = ""  # the verdict, if its leader is dead and nobody has followed yet


class Shelf:
    def __init__(self, store: Store, owner: str) -> None:
        self._store, self._owner = store, owner

    def all(self) -> list[OnShelf]:
        """Those that can be used, the latest first."""
        return self._opened(self._store.listings("warband", self._owner))

    def _opened(self, listings: Iterable[Listing]) -> list[OnShelf]:
        return [OnShelf(*each) for each in usable(listings, self._store.history)]

    def _found(self, key: str) -> OnShelf | None:
        listing = self._store.listing(key)
        ours = [listing] if listing and (listing.kind, listing.owner) == ("warband", self._owner) else []
        return next(iter(self._opened(ours)), None)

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

    def battles_of(self, sources: Collection[KeptFrom]) -> list[Listing]:
        """The battles that these keepings were from, or the player's own copies of them."""
        seeds, tables = {source.seed for source in sources}, {source.table for source in sources}
        battles = (each for each in self._store.listings("battle", None) if not each.deleted) if sources else ()
        return [each for each in battles if each.id in tables or (each.owner == self._owner and each.seed in seeds)]

    def tallies(self, battles: Iterable[Listing]) -> dict[str, Tally]:
        """By id, for each finished battle that is the player's own or that he has kept a side of."""
        over = [each for each in battles if each.over and not (each.deleted or each.damaged)]
        sides = {
            source.battle: source.seed for each in (self.all() if over else ()) for source in each.history.keepings
        }
        kept = Counter(sides.values())
        ours = [each for each in over if each.owner == self._owner or kept[each.seed]]
        # A replay is slow on a phone, and a title that names just two warbands spares it.
        crowded = usable((each for each in ours if each.title.count(" v ") != 1), self._store.match)
        sizes = {each.id: len(match.position.rosters) for each, match in crowded}
        return {each.id: Tally(kept[each.seed], sizes.get(each.id, 2)) for each in ours}

    def last_if_unkept(self, game: Game) -> Listing | None:
        """The player's last finished battle of the game, if a side of it is not on the shelf."""
        battles = (each for each in self._store.listings("battle", self._owner) if each.game == game.name)
        last = list(islice((each for each in battles if each.over and not each.deleted), 1))
        return next((last[0] for tally in self.tallies(last).values() if tally.kept < tally.sides), None)

    def _fielding(self, kept: OnShelf, since: str) -> Iterator[tuple[Listing, Match, str]]:
        """The battles of any member's in which this warband has lately been picked, and its id there."""
        battles = self._store.listings("battle", None)
        named = (each for each in battles if each.played > since and kept.listing.title in each.title)
        for listing, match in usable(named, self._store.match):
            for side, source in match.position.sources.items():
                last = None if source.shelf else self._came_from(source.after)[1]
                if (last.home.listing.id if last else source.shelf) == kept.listing.id:
                    yield listing, match, side

    def set_up_with(self, kept: OnShelf, since: str) -> Listing | None:
        """A battle that is waiting to begin with this warband."""
        return next((each for each, match, _ in self._fielding(kept, since) if not match.position.started), None)

    def unkept_battle(self, kept: OnShelf) -> Listing | None:
        """The first of its recent battles of which the shelf has not been told what it did to the warband."""
        for listing, match, side in sorted(self._fielding(kept, self._fielded_since(kept)), key=lambda b: b[0].started):
            if (position := match.position).over:
                last = self.keeping_of(listing.seed, match, side)
                known = last.roster if last else as_given(position, side)
                if differences(known, as_played(position, side), position.lists):
                    return listing
        return None

    def _fielded_since(self, kept: OnShelf) -> str:
        """The date of its last change here, but for the keeping of battles that it fought as it was before."""
        versions = kept.history.events
        battle = self._store.listing(versions[-1].kept_from.table) if versions[-1].kept_from else None
        if not battle:
            return kept.listing.played
        return max((v.date for v in versions if v.date <= battle.started or not v.kept_from), default="")

    def picked(self, position: Position, roster: Roster) -> Picked | None:
        source = position.sources[roster.id]
        earlier, last = self._came_from(source.after)
        if not (kept := last.home if last else self._found(source.shelf)):
            return Picked(unkept=earlier) if earlier else None
        same = kept.listing.id == source.shelf and same_fighters(kept.now.fielded(position.game), position, roster.id)
        vacancy = kept.now.succession().words if kept.now.vacant else ""
        return Picked(kept.listing, not same, self.unkept_battle(kept) or earlier, kept.now.heirless(), vacancy)

    def _came_from(self, after: Sequel | None) -> tuple[Listing | None, Keeping | None]:
        """That battle, if the shelf has not been told all that it did to the side; and where the side was kept."""
        found = self._store.listing(after.battle) if after and self._owner else None
        for listing, match in usable([found] if found and found.kind == "battle" else [], self._store.match):
            position = match.position
            if fought := next((r for r in position.rosters if after and r.id == after.side), None):
                last = self.keeping_of(listing.seed, match, fought.id)
                known = last.roster if last else as_fought(position, fought)
                return listing if differences(known, as_played(position, fought.id), position.lists) else None, last
        return None, None

    def home_of(self, seed: str, match: Match, warband: str) -> OnShelf | None:
        """Where a side was kept, or else where it was picked from, unless it has been changed at the table."""
        if last := self.keeping_of(seed, match, warband):
            return last.home
        position = match.position
        unchanged = any(roster == position.given[warband] for roster in position.rosters if roster.id == warband)
        return self._found(position.sources[warband].shelf) if unchanged else None

    def keeping_of(self, seed: str, match: Match, warband: str) -> Keeping | None:
        """If it went to more than one warband, the latest keeping counts, and then the newest warband."""
        numbers, side = {event.id: number for number, event in enumerate(match.events, 1)}, f"{seed} {warband}"
        found = [
            (numbers[last.event], each, last)
            for each in self._opened(self._store.mentioning("warband", self._owner, codec.as_text(side)))
            if (last := each.history.last_kept(side)) and last.event in numbers
        ]
        if not found:
            return None
        number, home, last = max(found, key=lambda one: (one[0], one[1].listing.started))
        return Keeping(home, last, as_played(match.positions[number], warband))

    def name_apart(self, listing: Listing) -> str:
        """Give the warband a new name if another has its own. Returns the name that it then has."""
        kept = self.get(listing.id)
        roster = kept.now.roster
        if (name := unused(roster.name, self.names(but=kept))) != roster.name:
            renamed = replace(kept.now, roster=replace(roster, name=name))
            self.change(kept, renamed, "Renamed, as another warband has its name", APART + new_id())
        return name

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
        new = replace(new, roster=remembering_names(old.now.roster, new.roster))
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
