"""A reader's notes, less those that the player has since seen to. This goes by the roster as it now is, so a note
comes back if the change is undone, and stays away if the same file is taken in again."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from wavering.catalogue import game_for
from wavering.model.roster import Entry, Role, Roster, stem, untagged
from wavering.model.words import slug
from wavering.rosters.doubts import FOR_ALL, MAY_CAUSE, NOT_APPLIED, TOUCHES, UNCOUNTED
from wavering.rosters.finishing import leader_notes

_QUOTED = r"""['"](?P<what>.+)['"]"""
_BETWEEN_THINGS = re.compile(r"[,;+&]| and ")


@dataclass(frozen=True)
class _Note:
    roster: Roster
    who: str = ""
    what: str = ""

    @property
    def about(self) -> list[Entry]:
        """A note is written before namesakes are numbered."""
        fighters = self.roster.fighters
        return [e for e in fighters if self.who in ("", e.name, untagged(e.name), untagged(stem(e.name)))]

    def has(self, entry: Entry, text: str) -> bool:
        lists, injuries = game_for(self.roster).lists, (slug(injury.name) for injury in entry.injuries)
        return bool(lists.find(text, (*entry.gear, *lists.traits_of(entry), *injuries)))


def _given(note: _Note) -> bool:
    things = [thing for thing in _BETWEEN_THINGS.split(note.what) if thing.strip()]
    return any(all(note.has(entry, thing) for thing in things) for entry in note.about)


def _corrected(note: _Note) -> bool:
    written = (thing for entry in note.about for thing in (*entry.gear, *entry.skills, *entry.hates))
    return bool(note.about) and slug(note.what) not in map(slug, written)


def _trait_added(note: _Note) -> bool:
    """One that the words name, and that his type did not bring."""
    lists, words = game_for(note.roster).lists, f"-{slug(note.what)}"
    for entry in note.about:
        born = lists.profile(entry.profile).traits if entry.profile and entry.profile in lists.profiles else ()
        if any(trait not in born and f"-{trait}" in words for trait in entry.traits):
            return True
    return False


def _counted(note: _Note) -> bool:
    key = game_for(note.roster).lists.find_type(note.what, note.roster.faction)
    return bool(key) and sum(entry.profile == key for entry in note.roster.fighters) > 1


_SEEN_TO: dict[str, Callable[[_Note], object]] = {
    MAY_CAUSE.pattern: _given,
    f"(?P<who>.+): the note {_QUOTED} is {NOT_APPLIED}": _given,
    "(?P<who>.+): (?P<what>.+) is not yet paid for": _given,
    f"{_QUOTED}, at .+, {FOR_ALL}": _given,
    r"(?P<who>.+): .+ is not understood \(did you mean (?P<what>.+)\?\)": _given,
    f"(?P<who>.+): {_QUOTED} is not understood": _corrected,
    f"(?P<who>.+): hating {_QUOTED} applies only": _corrected,
    f"(?P<who>.+): {_QUOTED} {TOUCHES}": _trait_added,
    f"{_QUOTED}, at .+, {UNCOUNTED}": _counted,
    "(?P<who>.+) has a Hatred, but": lambda note: any(entry.hates for entry in note.about),
    "Nobody is marked as a Hero": lambda note: any(entry.role is Role.HERO for entry in note.roster.fighters),
    ".+ Say who leads:": lambda note: not leader_notes(note.roster.fighters),
    "The warband's type is not one in the lists": lambda note: note.roster.faction,
}


def open_notes(roster: Roster) -> list[str]:
    def seen_to(note: str) -> bool:
        matches = ((re.match(pattern, note), test) for pattern, test in _SEEN_TO.items())
        return any(test(_Note(roster, **found.groupdict())) for found, test in matches if found)

    return [note for note in roster.notes if not seen_to(note)]
