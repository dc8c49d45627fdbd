"""A foe's hatred names whom it is for, and may be kept on another phone. So a warband remembers its old names."""

from dataclasses import replace

from wavering.model.roster import Roster


def remembering_names(old: Roster, new: Roster) -> Roster:
    """The new version, which knows what it and its fighters have been called."""
    names = {entry.id: entry.name for entry in new.fighters}
    changes = {old.name: new.name} | {entry.name: names[entry.id] for entry in old.fighters if entry.id in names}
    earlier = {was: changes.get(then, then) for was, then in {**old.formerly, **new.formerly}.items()}
    current = {new.name, *names.values()}
    formerly = {was: now for was, now in (earlier | changes).items() if was not in current and now in current}
    return replace(new, formerly=formerly)
