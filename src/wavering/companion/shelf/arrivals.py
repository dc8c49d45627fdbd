"""A roster that arrives at the shelf, from a file or from a battle, and what it would do to a warband there."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace

from wavering.catalogue import game_named
from wavering.companion.entries import known_as, nameless, unused
from wavering.companion.record.ids import identified
from wavering.companion.record.position import Position
from wavering.companion.shelf.differences import differences
from wavering.companion.shelf.history import History, KeptFrom
from wavering.companion.shelf.homecoming import as_given, as_played, brought_home, hired_here_too
from wavering.companion.shelf.injuries import with_injuries_shown
from wavering.companion.shelf.matching import Unsure, matched
from wavering.companion.shelf.merging import merged
from wavering.companion.shelf.origins import is_old_news, is_older, last_seen, long_dead, written_from
from wavering.companion.shelf.warband import Shelved, Stamp
from wavering.companion.treating import with_answers
from wavering.model.roster import Roster, stem


@dataclass(frozen=True)
class Arrival:
    given: Roster  # as its file had it, or as it came to the table
    own: bool = False  # it is from the shelf, or one of our own files
    played: Roster | None = None  # as it left the table, or stands there now
    rulings: Mapping[str, str | bool | int] = field(default_factory=dict)
    kept_from: KeptFrom | None = None
    earlier: Roster | None = None  # as it was when last kept from that battle
    battle_title: str = ""
    battle: str = ""  # the id of one that is being set up, and is waiting to field the result
    origin: str = ""  # the shelved warband that it was fielded from
    exact: bool = False  # it has room for injuries, so one that it does not list is not there
    stamp: Stamp | None = None  # its link's, or its file's

    @property
    def latest(self) -> Roster:
        return self.played or self.given

    @property
    def typed(self) -> bool:
        return self.given.sketch or not self.given.fighters

    @property
    def listed(self) -> Roster:
        """The roster whose fighters have to be found on the shelf."""
        if self.given.fighters:
            return self.given
        return replace(self.latest, fighters=(*self.latest.fighters, *self.latest.dead), dead=())

    def is_older_than(self, history: History) -> bool:
        """A battle brings what befell the warband there, however old the roster that it began with."""
        return not self.kept_from and is_older(history, self.given, self.own, self.stamp)

    def alone(self, taken: Sequence[Roster] = ()) -> Shelved:
        """As a warband of its own, told apart from those that are on the shelf."""
        given = identified(self.given, afresh=not self.played and any(other.id == self.given.id for other in taken))
        roster, file = self.played or given, None if self.typed else given
        rivals = [other.name for other in taken if game_named(other.game).is_edition_of(game_named(roster.game))]
        roster = replace(roster, name=unused(roster.name, rivals))
        shelved = Shelved(
            roster,
            export=None if self.own else file,
            own_file=file if self.own else None,
            rulings=self.rulings,
            stamp=self.stamp,
        )
        return shelved.bereaved().unsettled(self.stamp.heir_was if self.stamp else None)


@dataclass(frozen=True)
class Outcome:
    """What taking an arrival in would do."""

    result: Shelved
    changes: list[str]
    kept_from: KeptFrom | None = None
    unsure: Sequence[Unsure] = ()
    left_off: Sequence[str] = ()  # those whom it still lists, though they are dead here
    known: int = 0  # how many of its fighters are surely this warband's
    stranger: bool = False  # it looks like another warband altogether
    only_here: Sequence[str] = ()  # those who stay, though it does not list them


def from_battle(position: Position, warband: str) -> Arrival:
    source = position.sources[warband]
    own = source.own or bool(source.shelf)
    return Arrival(
        as_given(position, warband), own, as_played(position, warband), position.rulings, origin=source.shelf
    )


def is_its_own(shelved: Shelved, arrival: Arrival) -> bool:
    """Whether a side in a battle came from this very warband on the shelf."""
    known = {entry.id for entry in (*shelved.roster.fighters, *shelved.roster.dead)}
    ids = [entry.id for entry in arrival.listed.fighters]
    return arrival.latest.id == shelved.roster.id and 2 * sum(key in known for key in ids) >= min(len(ids), len(known))


def returning(shelved: Shelved, arrival: Arrival, base: Roster, ids: Mapping[str, str]) -> Outcome:
    """For a side whose fighters are known: by their own ids, or by those that `ids` gives them."""
    twice = hired_here_too(shelved, known_as(base, ids), known_as(arrival.latest, ids))
    ids = {old: new for old, new in {**ids, **twice}.items() if old != new}
    result = brought_home(shelved, base, arrival.latest, ids)
    if not result.vacant or result.fallen != shelved.fallen:
        result = replace(result, rulings=arrival.rulings if result.vacant else {})
    changes = differences(shelved.roster, result.roster, result.game.lists)
    return Outcome(result, changes, arrival.kept_from and replace(arrival.kept_from, known_as=ids))


def outcome(history: History, arrival: Arrival, answers: Mapping[int, str] = {}, outright: bool = False) -> Outcome:
    """With `outright`, the arrival takes the warband's place, and what was changed on the shelf is given up."""
    shelved, file, past = history.now.knowing(arrival.listed), arrival.listed, history.lineage
    stamp = None if arrival.stamp and history.made(arrival.stamp) else arrival.stamp
    if stamp and not outright and is_old_news(past, stamp):
        return Outcome(history.now, [])
    exact = arrival.exact or (arrival.own and any(entry.injuries for entry in file.fighters))
    if arrival.own:
        before: Roster | None = written_from(past, file, exact, stamp)
    else:
        before = None if arrival.typed else last_seen(past, file)
    heard_of = {entry.id for entry in shelved.roster.dead} if arrival.own else long_dead(past)
    matching = matched(shelved, file, before, heard_of, answers)
    theirs, ours = matching.roster, shelved.roster
    # What an old battle fielded is no news, though an old file that the player hands in again may be.
    base = before if arrival.own or arrival.typed or arrival.kept_from else shelved.export
    if not (exact or outright):
        theirs = with_injuries_shown(theirs, before, ours, shelved.game, arrival.own)
    result = (
        _replaced(shelved, theirs) if outright else merged(shelved, base and _renumbered(base, theirs), theirs, exact)
    )
    if arrival.own:
        result = replace(result, own_file=replace(theirs, id=file.id or theirs.id), stamp=stamp or result.stamp)
    elif not arrival.typed and (outright or base is shelved.export):
        result = replace(result, export=theirs)
    kept_from = None
    if arrival.played:
        ids = {old.id: new.id for old, new in zip(file.fighters, theirs.fighters, strict=True)}
        home = returning(result, arrival, file, ids)
        result, kept_from = home.result, home.kept_from
    buried = {entry.id for entry in ours.dead} - {entry.id for entry in result.roster.fighters}
    only_here = {entry.id for entry in ours.fighters} - {entry.id for entry in theirs.fighters}
    others = bool(ours.source_id and file.source_id and ours.source_id != file.source_id)
    newly_led = {e.id for e in result.roster.leaders}.isdisjoint(e.id for e in ours.leaders)
    return Outcome(
        result.unsettled(stamp.heir_was if stamp and newly_led else None),
        differences(ours, result.roster, result.game.lists),
        kept_from,
        matching.unsure,
        [entry.name for entry in theirs.fighters if entry.id in buried],
        matching.sure,
        others or 2 * matching.sure < min(len(file.fighters), len(ours.fighters)),
        [entry.name for entry in result.roster.fighters if entry.id in only_here],
    )


def named_apart_from(taken: Collection[str], shelved: Shelved, would: Outcome) -> Outcome:
    """The warband keeps its name, if the one that it would take is another's on the shelf."""
    roster = would.result.roster
    if roster.name not in taken:
        return would
    result = replace(would.result, roster=replace(roster, name=shelved.roster.name))
    return replace(would, result=result, changes=differences(shelved.roster, result.roster, result.game.lists))


def _replaced(shelved: Shelved, theirs: Roster) -> Shelved:
    dead = shelved.with_fighters(theirs.fighters).roster.dead
    return replace(
        shelved, roster=with_answers(replace(theirs, dead=dead), shelved.roster.treated), fallen="", rulings={}
    )


def _renumbered(base: Roster, theirs: Roster) -> Roster:
    """A sheet numbers its henchmen afresh when one is struck off, and that renames nobody."""
    now = {entry.id: entry.name for entry in theirs.fighters}
    names = {e.name: now[e.id] for e in base.fighters if e.id in now and stem(now[e.id]) == stem(e.name)}
    fighters = tuple(replace(entry, name=names.get(entry.name, entry.name)) for entry in base.fighters)
    return replace(base, fighters=fighters, absent=tuple(names.get(name, name) for name in base.absent))


def resemblance(shelved: Shelved, arrival: Arrival) -> float:
    """How likely it is that the arrival is this warband. 0 if nothing suggests so."""
    ours, theirs, export = shelved.roster, arrival.listed, shelved.export or shelved.roster
    if not shelved.suits(game_named(theirs.game)):
        return 0
    names = {entry.name for entry in (*ours.fighters, *ours.dead, *export.fighters)}
    # Any two warbands of a list share "Marksman 1", so only names that somebody chose are evidence.
    chosen = {entry.name for entry in theirs.fighters if not nameless(entry, shelved.game.lists)} - {"Leader"}
    if theirs.id == ours.id:
        evidence = 5
    elif ours.source_id and theirs.source_id:
        evidence = 4 * (ours.source_id == theirs.source_id)
    else:
        shares = 2 * len(chosen & names) > len(chosen) > 1
        evidence = 2 * shares + (not {ours.name, export.name}.isdisjoint((theirs.name, arrival.latest.name)))
    unlike = {entry.name for entry in theirs.fighters} ^ {entry.name for entry in export.fighters}
    return evidence and evidence + 1 / (2 + len(unlike))
