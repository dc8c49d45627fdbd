"""A foe's hatred names whom it is for, and may be kept on another phone. So a warband remembers its old names."""

from collections.abc import Iterable
from dataclasses import replace

from wavering.model.roster import Roster


def remembering_names(old: Roster, new: Roster) -> Roster:
    """The new version, which knows what it and its fighters have been called."""
    names = {entry.id: entry.name for entry in new.fighters}
    changes = {old.name: new.name} | {entry.name: names[entry.id] for entry in old.fighters if entry.id in names}
    earlier = {was: changes.get(then, then) for was, then in {**old.formerly, **new.formerly}.items()}
    current = {new.name, *names.values()}
    formerly = {was: now for was, now in (earlier | changes).items() if was != now and now in current}
    return replace(new, formerly=formerly)


def still_hated(roster: Roster, others: Iterable[Roster]) -> dict[str, str]:
    """Those of its old names that another roster's hatreds use, each with the present one."""
    hated = {name for other in others for entry in other.fighters for name in entry.hates}
    in_use = {*hated, *(part for name in hated for part in name.split(" of ", 1))}
    return {was: now for was, now in roster.formerly.items() if now and was in in_use}
