"""Takes in a newer export of a kept warband, without losing what only we know."""

from collections import Counter
from dataclasses import replace
from typing import TypeVar

from wavering.companion.entries import BY_NAME, identified, unused
from wavering.companion.shelf import Kept
from wavering.core.roster import Entry, Role, Roster, stem
from wavering.core.words import listing

T = TypeVar("T")


def updated(kept: Kept, export: Roster) -> Kept:
    """What the export has changed since the last one wins; whatever else was changed here stays."""
    export = identified(replace(export, game=kept.roster.game))
    last, ours = ({e.source_id: e for e in roster.fighters} for roster in (kept.imported, identified(kept.roster)))
    was, now = (Counter(stem(entry.name) for entry in roster.fighters) for roster in (kept.imported, export))
    merged, leaders, dead = list[Entry](), list[Entry](), list[str]()
    for new in export.fighters:
        key = new.source_id
        # Numbered henchmen have no identity of their own, so a changed count is taken at its word.
        recounted = key.startswith(BY_NAME) and was[stem(new.name)] != now[stem(new.name)]
        if key in ours:
            merged.append(_merged(last.get(key, new), ours[key], new))
        elif key in last and not recounted:
            dead.append(new.name)
        else:
            (leaders if new.role is Role.LEADER else merged).append(new)
    known = {entry.source_id for entry in export.fighters} | last.keys()
    merged += [entry for key, entry in ours.items() if key not in known]
    fighters: list[Entry] = []
    for entry in merged:
        fighters.append(replace(entry, name=unused(entry.name, [other.name for other in fighters])))
    notes = [note for note in export.notes if "leader" not in note.lower() or not kept.roster.leaders]
    notes += [f"Left off, as dead or dismissed here: {listing(dead)}."] if dead else []
    faction, settings = (
        _either(*(getattr(r, key) for r in (kept.imported, kept.roster, export))) for key in ("faction", "settings")
    )
    roster = replace(export, fighters=tuple(fighters), notes=tuple(notes), faction=faction, settings=settings)
    result = replace(kept, roster=roster, imported=export)
    for recruit in leaders:
        result = result.recruiting(
            replace(recruit, name=unused(recruit.name, [e.name for e in result.roster.fighters]))
        )
    return result


def _either(last: T, ours: T, new: T) -> T:
    return ours if new == last else new


def _both(last: tuple[str, ...], ours: tuple[str, ...], new: tuple[str, ...]) -> tuple[str, ...]:
    kept = [thing for thing in new if thing in ours or thing not in last]
    return (*kept, *(thing for thing in ours if thing not in last and thing not in new))


def _merged(last: Entry, ours: Entry, new: Entry) -> Entry:
    stats = {
        key: _either(last.stats.get(key), ours.stats.get(key), new.stats.get(key))
        for key in {**ours.stats, **new.stats}
    }
    # A builder knows nothing of succession, so promotion there does not unseat a successor.
    successor = ours.role is Role.LEADER and last.role is not Role.LEADER
    return replace(
        new,
        name=_either(last.name, ours.name, new.name),
        role=ours.role if successor else _either(last.role, ours.role, new.role),
        stats={key: number for key, number in stats.items() if number is not None},
        gear=_either(last.gear, ours.gear, new.gear),
        traits=_both(last.traits, ours.traits, new.traits),
        hates=_both(last.hates, ours.hates, new.hates),
    )
