"""A roster written out."""

from typing import Any

from wavering.core.lists import Lists
from wavering.core.roster import Entry, Roster
from wavering.core.words import owned
from wavering.games import game_named


def all_notes(roster: Roster) -> list[str]:
    ignored = game_named(roster.game).lists.ignored(roster.fighters)
    return [*roster.notes, *([f"Not modelled: {owned(ignored)}."] if ignored else [])]


def roster_json(roster: Roster) -> dict[str, Any]:
    lists = game_named(roster.game).lists
    return {
        "game": roster.game,
        "name": roster.name,
        "faction": roster.faction,
        **{key: roster.settings.get(key, stat.default) for key, stat in lists.settings.items()},
        "fighters": [_fighter(entry, lists) for entry in roster.fighters],
        "notes": all_notes(roster),
    }


def _fighter(entry: Entry, lists: Lists) -> dict[str, Any]:
    return {
        "name": entry.name,
        "role": entry.role.value,
        **({"profile": entry.profile} if entry.profile else {}),
        **{key: entry.stats[key] for key in lists.stats if key in entry.stats},
        "traits": list(lists.traits_of(entry)),
        "hates": list(entry.hates),
        "gear": list(entry.gear),
        "skills": list(entry.skills),
    }
