"""What a file said when the shelf last knew it, so that only what has changed since is taken for news."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise

from wavering.companion.shelf.differences import differences
from wavering.companion.shelf.history import History
from wavering.companion.shelf.injuries import same_rows
from wavering.companion.shelf.warband import Shelved, Stamp
from wavering.model.faults import BadInput
from wavering.model.roster import Entry, Roster
from wavering.rosters.export import to_csv
from wavering.rosters.reader import parse_roster

_MOST_REREAD = 8  # versions: each costs as much as reading a file


def last_seen(past: Sequence[Shelved], file: Roster) -> Roster | None:
    """The same export, if we have had it before; or else the last."""
    same = (state.export for state in reversed(past) if state.export and same_rows(state.export, file))
    return next(same, past[-1].export)


def long_dead(past: Sequence[Shelved]) -> set[str]:
    """Those who were dead already when the last export was taken in."""
    then = [old for old, new in pairwise(past) if new.export is not old.export]
    return {entry.id for state in then[-1:] for entry in state.roster.dead}


def is_old_news(past: Sequence[Shelved], stamp: Stamp) -> bool:
    """Whether that link or file has been taken in already, or a later one from the same place."""
    return any(state.stamp and state.stamp.covers(stamp) for state in past)


def is_older(history: History, file: Roster, own: bool, stamp: Stamp | None) -> bool:
    """Whether it is of an earlier version, which the warband has since moved on from."""
    past, now = history.lineage, history.now
    if stamp and history.made(stamp):
        then = history.states[stamp.number - 1]
        versions = [then] if any(state is then for state in past) else []
    elif stamp:
        versions = [state for state in past if state.stamp and state.stamp.covers(stamp)]
        if any(state.stamp != stamp for state in versions):
            return True
    elif own:
        latest = now.settled().roster
        current = any(same_rows(each, file) for each in (latest, _through_csv(latest)))
        return not current and same_rows(written_from(past, file, False, None), file)
    else:
        taken_in = (past[0], *(new for old, new in pairwise(past) if new.export is not old.export))
        versions = [state for state in taken_in if state.export and same_rows(state.export, file)][-1:]
    return bool(versions and differences(versions[0].settled().roster, now.settled().roster, now.game.lists))


def written_from(past: Sequence[Shelved], file: Roster, lists_injuries: bool, stamp: Stamp | None) -> Roster:
    """The version that one of our own files was written from: the one that it differs from least."""
    since = _since_last_stamp(past, stamp) if stamp else ()
    past = since or _since_last_met(past, file)
    known = {entry.id for entry in (*past[-1].roster.fighters, *past[-1].roster.dead)}
    with_ids = any(entry.id in known for entry in file.fighters)

    def served(entry: Entry) -> list[tuple[str, int]]:
        return [(injury.id, injury.served) for injury in entry.injuries if lists_injuries]

    def facts(roster: Roster) -> set[object]:
        return {roster.name, roster.faction, roster.absent, *roster.settings.items()} | {
            (e.id if with_ids else e.name, fact)
            for e in roster.fighters
            for fact in (
                e.name,
                e.role,
                *e.stats.items(),
                *e.traits,
                *e.hates,
                *enumerate(e.gear),
                *e.skills,
                *served(e),
            )
        }

    def distance(version: Roster) -> int:
        return len(facts(version) ^ theirs)

    theirs, last = facts(file), past[0 if since else -1].own_file
    versions = [*([last] if last else []), *(state.settled().roster for state in past)]
    nearest = sorted(versions, key=distance)[:_MOST_REREAD]
    return min((*nearest, *map(_through_csv, nearest)), key=distance)


def _since_last_stamp(past: Sequence[Shelved], stamp: Stamp) -> Sequence[Shelved]:
    """What is stamped has moved on from the last that came from the same place, however like an earlier one it is."""
    stamps = [state.stamp for state in past]
    earlier = [each for each in stamps if each and each.source == stamp.source]
    return past[stamps.index(earlier[-1]) :] if earlier else ()


def _since_last_met(past: Sequence[Shelved], file: Roster) -> Sequence[Shelved]:
    """A copy that lives elsewhere has an id of its own. It has moved on from its last visit, unless it is stale."""
    visits = [
        (number, new.own_file)
        for number, (old, new) in enumerate(pairwise(past), 1)
        if new.own_file and new.own_file is not old.own_file and new.own_file.id == file.id != new.roster.id
    ]
    stale = any(then.fighters == file.fighters for _, then in visits[:-1])
    return past[visits[0 if stale else -1][0] :] if visits else past


def _through_csv(roster: Roster) -> Roster:
    """Reading a CSV gives each fighter his type's traits and gear again, which is no change of the player's."""
    with suppress(BadInput):
        read = parse_roster(to_csv(roster))
        injuries = {entry.id: entry.injuries for entry in roster.fighters}  # which its numbers include
        return replace(read, fighters=tuple(replace(e, injuries=injuries.get(e.id, ())) for e in read.fighters))
    return roster
