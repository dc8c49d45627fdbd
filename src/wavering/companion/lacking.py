"""The characteristics that the rosters lack, gathered so that one form can ask for all that are about to be needed."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from typing import NamedTuple

from wavering.companion.groups import may_be_several
from wavering.companion.record.position import Position
from wavering.model.battle import MissingStat
from wavering.model.faults import Lacking
from wavering.model.roster import Entry, Roster, stem


class Blanks(NamedTuple):
    """What a fighter lacks, or some alike henchmen."""

    side: int
    entries: list[Entry]
    keys: list[str]

    @property
    def name(self) -> str:
        return stem(self.entries[0].name) if self.entries[1:] else self.entries[0].name

    def field(self, key: str) -> str:
        return f"{self.entries[0].id} {key}".lower()


def _alike(roster: Roster) -> list[list[Entry]]:
    """Henchmen of one name and type share a profile, whatever they carry. A Hero has his own."""
    groups: dict[object, list[Entry]] = {}
    for entry in roster.fighters:
        kind = stem(entry.name), entry.profile, frozenset(entry.stats)
        groups.setdefault(kind if may_be_several(entry) else entry.name, []).append(entry)
    return list(groups.values())


def all_blanks(position: Position) -> list[Blanks]:
    stats = position.game.lists.stats
    return [
        Blanks(side, entries, [key for key in stats if key not in entries[0].stats])
        for side, roster in enumerate(position.rosters)
        for entries in _alike(roster)
    ]


def blanks_for(position: Position, missed: Iterable[MissingStat | Lacking]) -> list[Blanks]:
    """In the order of the rosters, and of a profile."""
    wanted = {(each.fighter, each.key) for each in missed}
    return [
        blanks._replace(keys=keys)
        for blanks in all_blanks(position)
        if (keys := [key for key in blanks.keys if any((entry.name, key) in wanted for entry in blanks.entries)])
    ]


def filled(position: Position, blanks: Blanks, numbers: Mapping[str, int]) -> Position:
    rosters = list(position.rosters)
    roster = rosters[blanks.side]
    given = {entry.id: replace(entry, stats={**numbers, **entry.stats}) for entry in blanks.entries}
    rosters[blanks.side] = replace(roster, fighters=tuple(given.get(entry.id, entry) for entry in roster.fighters))
    return replace(position, rosters=tuple(rosters))


def needed_by(work: Callable[[Position], object], position: Position) -> list[Blanks]:
    """Rehearses the work, making up a middling number for each that it misses, until it gets through."""
    missed, supposed = list[MissingStat](), position
    while True:
        try:
            work(supposed)
        except MissingStat as missing:
            missed.append(missing)
            (blanks,), stat = blanks_for(supposed, [missing]), position.game.lists.stats[missing.key]
            supposed = filled(supposed, blanks, {missing.key: (stat.least + stat.most) // 2})
        else:
            return blanks_for(position, missed)
